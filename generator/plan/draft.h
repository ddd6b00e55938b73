/* A copy of the schema that a plan rearranges, and that remembers where each field came from. */
#ifndef LAYOUTC_PLAN_DRAFT_H
#define LAYOUTC_PLAN_DRAFT_H

#include "diag/diag.h"
#include "edit/edits.h"

typedef struct {
    Field field;
    FieldRef origin; /* in the schema on the disk; null for an added field */
    bool is_wished;  /* the user put it here */
} Piece;

typedef Vec(Piece) Pieces;

typedef struct {
    Arena *arena;
    Diag *diag;
    const Schema *original;
    Schema *schema;
    Pieces *pieces; /* by record */
    Edits edits;
} Draft;

/* A draft in which nothing has changed yet. */
Draft draft_new(Arena *arena, Diag *diag, const Schema *original);

/* Makes the schema's records follow `pieces`, and reports each default that no longer fits. */
void draft_lay_out(Draft *draft);

/* The schema to show a plan against: the original, with room made for any overflow so that it can
 * be drawn. Null if even that would not do. */
const Schema *draft_baseline(Arena *arena, const Draft *draft);

/* The newest release of the schema, or null. */
static inline const Schema *draft_last_release(const Draft *draft)
{
    size_t count = draft->original->releases.count;
    return count ? draft->original->releases.items[count - 1] : NULL;
}

#endif
