/* make_reals SEED: writes reals.yaml, its list of records, and cases for them.
 *
 * This is the reference, so it must be built for plain IEEE doubles. A line of `cases` has a
 * record, a double's bits, whether that is allowed, its code, the bits of that code's value, and
 * both as text. A line of `floats` has a float32's bits and its text. */
#include "support/sketch.h"

#include <float.h>
#include <math.h>

enum {
    EVEN_RANGES = 40,
    RANGES = 100, /* the rest are fixed points and angles */
    CASES_PER_RANGE = 1500,
    FLOATS = 5000,
};

static const Sketch no_records;

static SketchType range_at(unsigned position, Random *random)
{
    static const SketchType known[] = {
        {.kind = SKETCH_REAL, .real_low = 0, .real_high = 1, .bits = 8},
        {.kind = SKETCH_REAL, .real_low = -30, .real_high = 60, .bits = 10},
        {.kind = SKETCH_REAL, .real_low = 0, .real_high = 6.283185307179586, .bits = 8},
        {.kind = SKETCH_REAL, .real_low = 0, .real_high = 100, .bits = 24},
        {.kind = SKETCH_REAL,
         .real_low = 0,
         .real_high = 0.002877,
         .bits = 8}, /* an x87 rounds this literal twice */
        {.kind = SKETCH_REAL, .real_low = -1e300, .real_high = 1e300, .bits = 32},
    };
    if (position < sizeof known / sizeof *known) {
        return known[position];
    }
    if (position >= EVEN_RANGES) {
        SketchType type = {.kind = position % 2 ? SKETCH_STEP : SKETCH_WRAP};
        sketch_choose_scale(&type, random);
        type.rounding = (SketchRounding)(position % SKETCH_ROUNDINGS);
        return type;
    }
    double scale = pow(10, random_between(random, 0, 12));
    SketchType type = {.kind = SKETCH_REAL, .bits = random_between(random, 1, 32)};
    type.real_low = ((double)random_between(random, 0, 2000000) - 1500000) / scale;
    type.real_high = type.real_low + random_between(random, 1000, 2000000) / scale;
    return type;
}

/* Mostly a neighbour of the border between two steps, where one rounding decides. */
static double value_at(unsigned position, const SketchType *type, Random *random)
{
    const double odd[] = {0.3,
                          0.0,
                          -0.0,
                          NAN,
                          -NAN,
                          INFINITY,
                          -INFINITY,
                          -DBL_TRUE_MIN,
                          DBL_MAX,
                          -DBL_MAX,
                          sketch_real_min(type),
                          sketch_real_max(type),
                          nextafter(sketch_real_min(type), -INFINITY),
                          nextafter(sketch_real_max(type), INFINITY)};
    if (position < sizeof odd / sizeof *odd) {
        return odd[position];
    }
    if (type->kind != SKETCH_REAL) {
        return sketch_random_real(&no_records, type, random);
    }
    double value = sketch_real(type, (double)(random_next(random) % sketch_mask(type->bits)) + 0.5);
    unsigned side = random_between(random, 0, 2);
    return side ? nextafter(value, side == 1 ? -DBL_MAX : DBL_MAX) : value;
}

static void print_case(FILE *out, unsigned record, const SketchType *type, double value)
{
    uint64_t code = sketch_real_code(&no_records, type, value);
    double step = sketch_real_of(&no_records, type, code);
    fprintf(out, "%u %" PRIx64 " %d %" PRIx64 " %" PRIx64 " %.17g x=", record,
            sketch_double_code(value), sketch_takes_real(type, value), code,
            sketch_double_code(step), value);
    sketch_print_real(out, step);
    fputs("\n", out);
}

static void print_floats(FILE *out, Random *random)
{
    static const uint32_t odd[] = {0,          1,          0x007fffff, 0x00800000,
                                   0x15ae43fd, 0x3dcccccd, 0x3fc00000, 0x7f7fffff,
                                   0x7f800000, 0x7f800001, 0x7fc00000, 0x7fffffff};
    for (unsigned i = 0; i < FLOATS; i++) {
        uint32_t code = (uint32_t)random_next(random) & (i % 4 ? UINT32_MAX : 0x807fffff);
        code = i / 2 < sizeof odd / sizeof *odd ? odd[i / 2] | i % 2 << 31 : code;
        fprintf(out, "%" PRIx32 " x=", code);
        sketch_print_float(out, code);
        fputs("\n", out);
    }
}

int main(int argc, char **argv)
{
    CHECK_EQUAL(argc, 2);
    Random random = {strtoull(argv[1], NULL, 10)};
    FILE *schema = fopen("reals.yaml", "w");
    FILE *list = fopen("records.inc", "w");
    FILE *cases = fopen("cases", "w");
    FILE *floats = fopen("floats", "w");
    CHECK(schema && list && cases && floats);
    fputs("layoutc: 1\nprefix: t_\nrecords:\n  F: {fields: [{name: x, type: float32}]}\n", schema);
    for (unsigned i = 0; i < RANGES; i++) {
        SketchType type = range_at(i, &random);
        fprintf(schema, "  R%u: {fields: [{name: x, ", i);
        sketch_print_type(schema, &no_records, &type);
        fputs("}]}\n", schema);
        fprintf(list, "RECORD(%u)\n", i);
        for (unsigned j = 0; j < CASES_PER_RANGE; j++) {
            print_case(cases, i, &type, value_at(j, &type, &random));
        }
    }
    print_floats(floats, &random);
    CHECK(!fclose(schema) && !fclose(list) && !fclose(cases) && !fclose(floats));
    return 0;
}
