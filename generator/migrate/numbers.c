#include "migrate/numbers.h"

#include "migrate/line.h"

#include <math.h>

/* An old value on its way: a whole number in the word, and the value that it stands for. */
typedef struct {
    Arena *arena;
    Recode *recode;
    const Scalar *old;
    Affine value;
    Int lowest, highest; /* what the word can hold here */
    Ratio first, last;   /* those of its numbers that convert */
    bool is_code;        /* the word still is the old code */
} Reading;

static void add(Reading *reading, Operation operation)
{
    vec_push(reading->arena, &reading->recode->operations, operation);
}

static void refuse(Reading *reading, const char *what)
{
    const char **refuses = &reading->recode->refuses;
    *refuses = *refuses ? text_join(reading->arena, *refuses, " or ", what) : what;
}

static Ratio exact(const Reading *reading, Int value)
{
    return ratio_of_int(reading->arena, value);
}

static Affine times(const Reading *reading, Ratio factor)
{
    return (Affine){exact(reading, int_unsigned(0)), factor};
}

/* The values of a real's codes. */
static Affine real_values(const Reading *reading, const Scalar *real)
{
    Ratio low = ratio_of_decimal(reading->arena, real->low);
    Ratio width = ratio_subtract(ratio_of_decimal(reading->arena, real->high), low);
    return (Affine){low, ratio_divide(width, exact(reading, real->max))};
}

/* The exponent that scales numbers up to this size to just under `bits` bits. */
static int fitting_exponent(const Scalar *real, int bits)
{
    double size = LEAST(GREATEST(fabs(real->low), fabs(real->high)), FLT_MAX);
    uint64_t pattern;
    memcpy(&pattern, &size, sizeof pattern);
    return bits - ((int)(pattern >> (DBL_MANT_DIG - 1)) - (DBL_MAX_EXP - 2));
}

static void start_as(Reading *reading, Scalar word, Int first, Int last)
{
    reading->lowest = word.min;
    reading->highest = word.max;
    reading->first = exact(reading, first);
    reading->last = exact(reading, last);
}

static bool refuse_all(Reading *reading)
{
    reading->recode->operations.count = 0;
    add(reading, (Operation){.kind = RECODE_REFUSE});
    reading->recode->refuses = "has any value";
    return false;
}

enum {
    FRACTION_BITS = FLT_MANT_DIG - 1,
    INFINITE_RANK = 0xff << FRACTION_BITS
};

static Ratio float_of_rank(const Reading *reading, int64_t rank)
{
    int64_t size = rank < 0 ? -rank : rank;
    int biased = (int)GREATEST(size >> FRACTION_BITS, 1);
    int64_t digits = size - ((int64_t)(biased - 1) << FRACTION_BITS);
    return ratio_multiply(exact(reading, int_signed(rank < 0 ? -digits : digits)),
                          ratio_power(reading->arena, 2, biased + FLT_MIN_EXP - 1 - FLT_MANT_DIG));
}

/* The rank of the least float32 that is not below `bound`, which may be infinity. */
static int64_t rank_from(const Reading *reading, Ratio bound)
{
    int64_t low = 1 - INFINITE_RANK;
    for (int64_t high = INFINITE_RANK; low < high;) {
        int64_t middle = low + (high - low) / 2;
        if (ratio_less(float_of_rank(reading, middle), bound)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void read_whole_float32(Reading *reading, const Scalar *now)
{
    Scalar word = scalar_of_width(SCALAR_INTEGER, 64, now->is_signed);
    add(reading, (Operation){RECODE_FLOAT_WHOLE, .is_signed = word.is_signed});
    start_as(reading, word, word.min, word.max);
    refuse(reading,
           text_format(reading->arena, "is not a whole number from %s to %s",
                       int_text(reading->arena, now->min), int_text(reading->arena, now->max)));
}

/* As a fixed-point number that is fine enough to tell the steps of the real apart. */
static bool read_fixed_float32(Reading *reading, const Scalar *real)
{
    enum {
        FIXED_BITS = 56
    };
    Arena *arena = reading->arena;
    int64_t min = rank_from(reading, ratio_of_decimal(arena, real->low));
    int64_t max = -rank_from(reading, ratio_of_decimal(arena, -real->high));
    if (min > max) {
        return refuse_all(reading);
    }
    int exponent = fitting_exponent(real, FIXED_BITS);
    add(reading, (Operation){RECODE_FLOAT_WITHIN, true,
                             .bounds = {true, true, int_signed(min), int_signed(max)}});
    add(reading, (Operation){RECODE_FLOAT_FIXED, true, .exponent = exponent});
    reading->value = times(reading, ratio_power(arena, 2, -exponent));
    reading->first = ratio_floor(affine_solve(reading->value, float_of_rank(reading, min)));
    reading->last = ratio_ceiling(affine_solve(reading->value, float_of_rank(reading, max)));
    refuse(reading, text_join(arena, "is not ", scalar_describe(arena, real)));
    return true;
}

static void read_old(Reading *reading, const Scalar *now)
{
    const Scalar *old = reading->old;
    start_as(reading, scalar_of_width(SCALAR_INTEGER, old->bits, old->is_signed), old->min,
             old->max);
    if (old->is_signed && old->bits < 64) {
        add(reading, (Operation){RECODE_EXTEND, .value = old->bits});
    }
    reading->value = times(reading, exact(reading, int_unsigned(1)));
    switch (old->kind) {
    case SCALAR_INTEGER:
    case SCALAR_BOOL:
    case SCALAR_ENUM:
    case SCALAR_FLAGS:
        break;
    case SCALAR_REAL:
    case SCALAR_FIXED:
    case SCALAR_ANGLE:
        reading->value = real_values(reading, old);
        break;
    case SCALAR_FLOAT32:
    case SCALAR_FLOAT64:
        reading->is_code = false;
        if (scalar_is_discrete(now)) {
            read_whole_float32(reading, now);
        }
        break;
    }
}

static void refuse_beyond(Reading *reading, const char *side, Ratio bound)
{
    if (reading->is_code) {
        Scalar plain =
            reading->old->members ? scalar_of_width(SCALAR_INTEGER, 64, false) : *reading->old;
        uint64_t code = scalar_integer_code(&plain, ratio_to_int(bound));
        refuse(reading, text_join(reading->arena, side, scalar_text(reading->arena, &plain, code)));
    }
}

/* Refuses the values outside these bounds, and codes that never were allowed. False if that is all.
 */
static bool keep_between(Reading *reading, Ratio low, Ratio high)
{
    Ratio first = ratio_ceiling(affine_solve(reading->value, low));
    Ratio last = ratio_floor(affine_solve(reading->value, high));
    if (ratio_less(reading->last, first) || ratio_less(last, reading->first) ||
        ratio_less(last, first)) {
        return refuse_all(reading);
    }
    if (ratio_less(reading->first, first)) {
        reading->first = first;
        refuse_beyond(reading, "is below ", first);
    }
    if (ratio_less(last, reading->last)) {
        reading->last = last;
        refuse_beyond(reading, "is above ", last);
    }
    Int min = ratio_to_int(reading->first);
    Int max = ratio_to_int(reading->last);
    Operation check = {
        RECODE_WITHIN, reading->lowest.negative,
        .bounds = {!int_equal(min, reading->lowest), !int_equal(max, reading->highest), min, max}};
    if (check.bounds.has_min || check.bounds.has_max) {
        add(reading, check);
    }
    return true;
}

static void scale(Reading *reading, Affine to_code)
{
    Line line = line_through(affine_then(reading->value, to_code), reading->first, reading->last);
    bool is_copy = line.whole == 1 && !line.numerator && int_equal(line.origin, line.base);
    if (!is_copy) {
        add(reading, (Operation){RECODE_SCALE, .line = line});
    }
}

static bool keep_wholes(Reading *reading)
{
    Ratio first = reading->first;
    Ratio period;
    if (!affine_find_wholes(reading->value, &first, &period) || ratio_less(reading->last, first)) {
        return refuse_all(reading);
    }
    if (ratio_less(exact(reading, int_unsigned(1)), period)) {
        Ratio span = ratio_subtract(reading->last, reading->first);
        if (ratio_less(span, period)) {
            add(reading, (Operation){RECODE_EQUAL, .value = ratio_to_int(first).bits});
            reading->last = first;
        } else {
            Line from = {ratio_to_int(ratio_subtract(first, period)), .denominator = 1};
            from.origin = ratio_less(reading->first, first) ? from.origin : ratio_to_int(first);
            add(reading,
                (Operation){RECODE_MULTIPLE, .value = ratio_to_int(period).bits, .line = from});
        }
        refuse(reading, "is not a whole number");
    }
    reading->first = first;
    return true;
}

static void write_integer(Reading *reading, const Scalar *now)
{
    if (keep_between(reading, exact(reading, now->min), exact(reading, now->max)) &&
        reading->old->kind == SCALAR_REAL && keep_wholes(reading)) {
        scale(reading, times(reading, exact(reading, int_unsigned(1))));
    }
}

/* To the nearest step, and upward from the middle between two. */
static void write_real(Reading *reading, const Scalar *now)
{
    Affine values = real_values(reading, now);
    Ratio one = exact(reading, int_unsigned(1));
    Ratio half = ratio_power(reading->arena, 2, -1);
    Affine to_code = {ratio_add(affine_solve(values, exact(reading, int_unsigned(0))), half),
                      ratio_divide(one, values.slope)};
    if (reading->old->kind == SCALAR_FLOAT32
            ? read_fixed_float32(reading, now)
            : keep_between(reading, values.start, affine_at(values, exact(reading, now->max)))) {
        scale(reading, to_code);
    }
}

static void write_float32(Reading *reading)
{
    enum {
        FIXED_BITS = 62
    };
    const Scalar *old = reading->old;
    if (!keep_between(reading, ratio_of_decimal(reading->arena, -FLT_MAX),
                      ratio_of_decimal(reading->arena, FLT_MAX))) {
        return;
    }
    if (scalar_is_discrete(old)) {
        add(reading, (Operation){RECODE_WHOLE_FLOAT, .is_signed = old->is_signed});
        if (scalar_fewest_bits(old) > (unsigned)FLT_MANT_DIG + old->is_signed) {
            refuse(reading, "has more than the 24 significant bits of a float32");
        }
        return;
    }
    int exponent = fitting_exponent(old, FIXED_BITS);
    scale(reading, times(reading, ratio_power(reading->arena, 2, exponent)));
    add(reading, (Operation){RECODE_FIXED_FLOAT, true, .exponent = exponent});
}

void recode_number(Arena *arena, Recode *recode, const Scalar *old, const Scalar *now)
{
    Arena scratch = {0};
    Recode draft = {0};
    Reading reading = {&scratch, &draft, old, .is_code = true};
    read_old(&reading, now);
    switch (now->kind) {
    case SCALAR_INTEGER:
    case SCALAR_BOOL:
    case SCALAR_ENUM:
    case SCALAR_FLAGS:
        write_integer(&reading, now);
        break;
    case SCALAR_REAL:
    case SCALAR_FIXED:
    case SCALAR_ANGLE:
        write_real(&reading, now);
        break;
    case SCALAR_FLOAT32:
    case SCALAR_FLOAT64:
        write_float32(&reading);
        break;
    }
    vec_each(const Operation, operation, &draft.operations) {
        vec_push(arena, &recode->operations, *operation);
    }
    recode->refuses = draft.refuses ? text_join(arena, draft.refuses) : recode->refuses;
    arena_free(&scratch);
}
