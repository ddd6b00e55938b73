/* Growable arrays in an arena. A Vec starts as {0}; a push may move its items. */
#ifndef LAYOUTC_BASE_VEC_H
#define LAYOUTC_BASE_VEC_H

#include "base/arena.h"

#include <stdlib.h>

#define Vec(Type)               \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `wanted` items in all. */
#define vec_reserve(arena, vec, wanted)                                                      \
    ((vec)->capacity < (wanted)                                                              \
         ? (void)((vec)->capacity =                                                          \
                      (vec)->capacity * 2 > (wanted) ? (vec)->capacity * 2 : (wanted),       \
                  (vec)->items =                                                             \
                      arena_extend(arena, (vec)->items, (vec)->count * sizeof *(vec)->items, \
                                   (vec)->capacity * sizeof *(vec)->items))                  \
         : (void)0)

/* Appends an item, whose expression must not itself change the Vec. */
#define vec_push(arena, vec, ...)                      \
    do {                                               \
        if ((vec)->count == (vec)->capacity) {         \
            vec_reserve(arena, vec, (vec)->count + 4); \
        }                                              \
        (vec)->items[(vec)->count] = (__VA_ARGS__);    \
        (vec)->count++;                                \
    } while (0)

/* A loop in which `item` points at each element in turn. */
#define vec_each(Type, item, vec) \
    for (Type *item = (vec)->items; item && item != (vec)->items + (vec)->count; item++)

#define vec_sort(vec, compare) \
    ((vec)->count > 1 ? qsort((vec)->items, (vec)->count, sizeof *(vec)->items, compare) : (void)0)

/* -1, 0 or 1, as a qsort callback answers. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef Vec(const char *) Strings;

#endif
