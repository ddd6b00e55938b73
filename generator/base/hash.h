/* Hashes of numbers. Fingerprints are built on them, so they never change. */
#ifndef LAYOUTC_BASE_HASH_H
#define LAYOUTC_BASE_HASH_H

#include "base/text.h"

/* SplitMix64's finaliser, over the hash so far and one more number. */
static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    uint64_t mixed = hash * UINT64_C(0x9e3779b97f4a7c15) + number + 1;
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ mixed >> 31;
}

#define hash_numbers(hash, ...)                     \
    hash_all(hash, (const uint64_t[]){__VA_ARGS__}, \
             sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static inline uint64_t hash_all(uint64_t hash, const uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = hash_number(hash, numbers[i]);
    }
    return hash;
}

#endif
