/* Assertions and seeded random numbers for tests in C or C++. A failed check ends the test. */
#ifndef LAYOUTC_TESTS_TEST_H
#define LAYOUTC_TESTS_TEST_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, #condition))
#define CHECK_EQUAL(actual, expected) \
    test_equal((uint64_t)(actual), (uint64_t)(expected), __FILE__, __LINE__, #actual)
#define CHECK_TEXT(actual, expected) test_text(actual, expected, __FILE__, __LINE__, #actual)

__attribute__((noreturn)) static inline void test_fail(const char *file, int line, const char *what)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

static inline void test_equal(uint64_t actual, uint64_t expected, const char *file, int line,
                              const char *what)
{
    if (actual != expected) {
        fprintf(stderr, "got %" PRIu64 ", expected %" PRIu64 "\n", actual, expected);
        test_fail(file, line, what);
    }
}

static inline void test_text(const char *actual, const char *expected, const char *file, int line,
                             const char *what)
{
    if (!actual || strcmp(actual, expected) != 0) {
        fprintf(stderr, "got \"%s\", expected \"%s\"\n", actual ? actual : "(null)", expected);
        test_fail(file, line, what);
    }
}

/* SplitMix64: the same numbers from the same seed on every platform. */
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ mixed >> 31;
}

/* From `low` to `high`, inclusive. */
static inline unsigned random_between(Random *random, unsigned low, unsigned high)
{
    return low + (unsigned)(random_next(random) % ((uint64_t)high - low + 1));
}

static inline bool random_chance(Random *random, unsigned percent)
{
    return random_between(random, 1, 100) <= percent;
}

#endif
