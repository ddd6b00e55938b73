/* Follows each saved value from an old schema to a new one.
 *
 * A match says which field is which. But a record may be nested in many places, so that one field
 * stands for many values. A trace says which of those is which, leaf by leaf. */
#ifndef LAYOUTC_MATCH_TRACE_H
#define LAYOUTC_MATCH_TRACE_H

#include "match/drops.h"
#include "match/match.h"

enum {
    MAX_SAVED_LEAVES = 2000000
};

typedef enum {
    SAVED_NEVER,
    SAVED_INSIDE, /* only as part of other records */
    SAVED_MAYBE,  /* as part of others, and it does not say whether it is also saved alone */
    SAVED_ALONE,
} Saving;

/* How each of a schema's records is saved. */
const Saving *schema_savings(Arena *arena, const Schema *schema);

typedef enum {
    FATE_LOST,
    FATE_CARRIED,
    FATE_DROPPED,
    FATE_CUT, /* an element past the end of a shorter array, which must hold its default */
} Fate;

typedef struct Row Row;

/* What a trace knows of one leaf. */
typedef struct {
    /* Of an old leaf. `keeper` is the new row that takes it, or took the rest of its array. */
    Fate fate;
    const Row *keeper;

    /* Of a new leaf. Without a source, it takes its default. */
    const Row *source_row;
    const Leaf *source;
} Link;

/* Reserved bits that the new row still reserves. */
typedef struct {
    const Row *source_row;
    unsigned from, to, bits;
    const When *old_when, *when;
} KeptBits;

/* A record as it is saved on its own. Its arrays are empty if it is SAVED_NEVER. */
struct Row {
    const Record *record;
    Saving saving;
    Leaves leaves;
    Link *links; /* one for each leaf */
    Vec(KeptBits) kept_bits;
    Vec(KeptBits) cut_bits; /* those of cut-off elements, which must be zero; `to` is unused */
};

/* The rows of each side, by their records' positions. */
typedef struct {
    Row *before, *after;
} Trace;

/* False after reporting a move that leaves open which value is meant, or too many leaves. Lost
 * values are no error here. */
bool trace_leaves(Arena *arena, Diag *diag, const Match *match, const Drops *drops, Trace *trace);

#endif
