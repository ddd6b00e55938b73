/* A record as the flat list of the scalars in it, through every array and nested record. */
#ifndef LAYOUTC_MODEL_LEAF_H
#define LAYOUTC_MODEL_LEAF_H

#include "model/record.h"

/* The way to one element of a field, from the inside out. */
typedef struct Path {
    const struct Path *outer; /* the element that `record` is; null in the outermost record */
    const Record *record;
    const Field *field;
    unsigned index;
} Path;

typedef struct {
    Path path;
    unsigned shift; /* in the outermost record, once its swaps are undone */
    const Scalar *scalar;
} Leaf;

typedef Vec(Leaf) Leaves;

/* Those of a record that is laid out and does not overflow, in the order of its fields. They are
 * made on demand, since nesting lets a short schema have very many. */
Leaves record_leaves(Arena *arena, const Record *record);

/* Its code in a value of the outermost record. */
uint64_t leaf_get(const Leaf *leaf, const uint64_t *words);

typedef Vec(BitRun) BitRuns;

/* The runs of bytes that a record holds in the other order. Reversing each in turn puts every leaf
 * at its `shift`; reversing them from the last to the first undoes that. */
BitRuns record_swaps(Arena *arena, const Record *record);

/* Whether two records have the same such runs. */
bool records_swap_alike(Arena *arena, const Record *a, const Record *b);

/* "bag.slots[2].item" */
const char *path_text(Arena *arena, const Path *path);

#endif
