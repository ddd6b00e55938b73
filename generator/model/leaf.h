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
    unsigned shift; /* from the least significant bit of the outermost record */
    const Scalar *scalar;
} Leaf;

typedef Vec(Leaf) Leaves;

/* Those of a record that is laid out and does not overflow, in the order of its fields. They are
 * made on demand, since nesting lets a short schema have very many. */
Leaves record_leaves(Arena *arena, const Record *record);

/* Its code in a value of the outermost record. */
static inline uint64_t leaf_get(const Leaf *leaf, const uint64_t *words)
{
    return words_get(words, leaf->shift, leaf->scalar->bits);
}

/* "bag.slots[2].item" */
const char *path_text(Arena *arena, const Path *path);

#endif
