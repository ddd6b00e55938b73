/* A stretch of text that need not end in NUL. */
#ifndef LAYOUTC_TEMPLATE_SLICE_H
#define LAYOUTC_TEMPLATE_SLICE_H

#include "base/text.h"

#include <ctype.h>

typedef struct {
    const char *start, *end;
} Slice;

static inline size_t slice_size(Slice slice)
{
    return (size_t)(slice.end - slice.start);
}

static inline char *slice_copy(Arena *arena, Slice slice)
{
    return text_copy(arena, slice.start, slice_size(slice));
}

static inline Slice slice_trim(Slice slice)
{
    while (slice.start < slice.end && isspace((unsigned char)slice.start[0])) {
        slice.start++;
    }
    while (slice.start < slice.end && isspace((unsigned char)slice.end[-1])) {
        slice.end--;
    }
    return slice;
}

/* Moves what precedes the first `separator` from `rest` to `head`. Without a separator, it moves
 * everything and returns false. */
static inline bool slice_cut(Slice *rest, char separator, Slice *head)
{
    const char *found = memchr(rest->start, separator, slice_size(*rest));
    *head = (Slice){rest->start, found ? found : rest->end};
    rest->start = found ? found + 1 : rest->end;
    return found != NULL;
}

#endif
