/* Buffers with no byte to spare, so that ASan sees any access past their end. */
#ifndef LAYOUTC_TESTS_CODEC_EXACT_H
#define LAYOUTC_TESTS_CODEC_EXACT_H

#include "support/test.h"

/* `size` bytes of ones on the heap, for the caller to free. Null for a size of 0. */
static inline uint8_t *exact_buffer(size_t size)
{
    if (!size) {
        return NULL;
    }
    uint8_t *buffer = malloc(size);
    CHECK(buffer);
    return memset(buffer, 0xff, size);
}

/* The same, holding the first `size` of `bytes`. */
static inline uint8_t *exact_copy(const uint8_t *bytes, size_t size)
{
    return size ? memcpy(exact_buffer(size), bytes, size) : NULL;
}

/* Compares representations, so objects with padding must have been filled alike beforehand. */
static inline bool same_bytes(const void *left, const void *right, size_t size)
{
    return !size || memcmp(left, right, size) == 0;
}

#endif
