/* Exact arithmetic on fractions of any size, for constants that generated code must get right. */
#ifndef LAYOUTC_BASE_RATIO_H
#define LAYOUTC_BASE_RATIO_H

#include "base/number.h"

/* A natural number, least significant limb first, without leading zeros. */
typedef struct {
    const uint32_t *limbs;
    size_t count;
} Natural;

/* Always in lowest terms. Results live in the arena of the first operand. */
typedef struct {
    Arena *arena;
    bool negative;
    Natural numerator, denominator;
} Ratio;

Ratio ratio_of_int(Arena *arena, Int value);

/* The shortest decimal that reads back as `value`, which is what a schema's author wrote. */
Ratio ratio_of_decimal(Arena *arena, double value);

/* Exactly the number that real_parse rounds. False if that fails, or if it has hundreds of digits.
 */
bool ratio_parse(Arena *arena, const char *text, Ratio *value);

/* `base` to the power of `exponent`. */
Ratio ratio_power(Arena *arena, unsigned base, int exponent);

Ratio ratio_add(Ratio a, Ratio b);
Ratio ratio_subtract(Ratio a, Ratio b);
Ratio ratio_multiply(Ratio a, Ratio b);
Ratio ratio_divide(Ratio a, Ratio b);
Ratio ratio_floor(Ratio value);
Ratio ratio_ceiling(Ratio value);

/* What ratio_floor leaves over: from 0 up to 1. */
Ratio ratio_fraction(Ratio value);

Ratio ratio_denominator(Ratio value);

static inline bool ratio_is_zero(Ratio value)
{
    return !value.numerator.count;
}

static inline bool ratio_less(Ratio a, Ratio b)
{
    return ratio_subtract(a, b).negative;
}

/* A whole number, cut to its lowest 64 bits in two's complement. */
Int ratio_to_int(Ratio value);

#endif
