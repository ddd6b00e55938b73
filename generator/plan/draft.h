/* A copy of the schema that a plan rearranges, and that remembers where each field came from. */
#ifndef LAYOUTC_PLAN_DRAFT_H
#define LAYOUTC_PLAN_DRAFT_H

#include "plan/wishes.h"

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

/* draft.c */

/* Starts a draft with the wishes granted, whether or not they fit. False after an error. */
bool draft_start(Arena *arena, Diag *diag, const Wishes *wishes, Draft *draft);

/* Widens the properties that have become too narrow, and completes `edits`. */
void draft_finish(Draft *draft);

/* resize.c */

/* Gives types their wished capacities, in every field that has them. */
void draft_resize(Draft *draft, const Wishes *wishes);

/* The most values that a type of this sort can have in `bits` bits; 0 if it cannot have that width.
 */
uint64_t capacity_within(const Scalar *type, unsigned bits);

#endif
