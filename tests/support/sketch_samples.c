/* Random values. No expression draws twice, as C leaves the order of draws open. */
#include "support/sketch.h"

#include <math.h>

static uint64_t random_integer(Random *random, uint64_t least, uint64_t greatest)
{
    if (random_chance(random, 30)) {
        return random_chance(random, 50) ? least : greatest;
    }
    uint64_t span = greatest - least;
    return span == UINT64_MAX ? random_next(random) : least + random_next(random) % (span + 1);
}

static uint64_t random_member(const SketchType *type, Random *random)
{
    return type->members[random_between(random, 0, type->member_count - 1)].value;
}

uint64_t sketch_random_code(const Sketch *sketch, const SketchType *type, Random *random)
{
    const uint64_t finite_float = 0xbfffffff; /* one bit of the exponent is clear */
    if (type->is_open && random_chance(random, 50)) {
        return random_integer(random, 0, sketch_mask(sketch_width(sketch, type)));
    }
    switch (type->kind) {
    case SKETCH_ENUM:
        return sketch_code(sketch, type, random_member(type, random));
    case SKETCH_FLAGS: {
        uint64_t some = random_next(random) & sketch_max(sketch, type);
        for (unsigned i = 0; i < type->member_count; i++) {
            some |= some & type->members[i].value ? type->members[i].value : 0;
        }
        return some | random_member(type, random);
    }
    case SKETCH_FLOAT32:
        return random_next(random) & finite_float;
    case SKETCH_NESTED:
        return sketch_random_value(sketch, &sketch->records[type->record], random).words[0];
    case SKETCH_FLOAT64:
        return random_chance(random, 30) ? sketch_double_code(random_between(random, 0, 99))
                                         : random_next(random) & ~(UINT64_C(1) << 62);
    default:
        return sketch_code(
            sketch, type,
            random_integer(random, sketch_min(sketch, type), sketch_max(sketch, type)));
    }
}

double sketch_random_real(const Sketch *sketch, const SketchType *type, Random *random)
{
    static const double offsets[] = {0, 0, -0.5, 0.5, 0.5, -0.45, 0.3, 0.9};
    uint64_t steps = sketch_integer(sketch, type, sketch_random_code(sketch, type, random));
    double offset = offsets[random_between(random, 0, sizeof offsets / sizeof *offsets - 1)];
    double real = sketch_real(type, (double)(int64_t)steps + offset);
    if (type->kind == SKETCH_WRAP && random_chance(random, 50)) {
        double turns = (double)random_between(random, 0, 6) - 3;
        turns = ldexp(turns, random_chance(random, 20) ? (int)random_between(random, 0, 1000) : 0);
        real += turns * (type->real_high - type->real_low);
    }
    unsigned side = random_between(random, 0, 2);
    return side ? nextafter(real, side == 1 ? -HUGE_VAL : HUGE_VAL) : real;
}

static void randomize_part(const Sketch *sketch, const SketchRecord *record,
                           const SketchField *field, unsigned index, SketchBits *bits,
                           Random *random)
{
    SketchPart part = sketch_read_part(sketch, record, field, index, bits);
    if (part.record) {
        part.bits = sketch_random_value(sketch, part.record, random);
    }
    sketch_write_part(sketch, record, field, index, bits, &part);
}

SketchBits sketch_random_value(const Sketch *sketch, const SketchRecord *record, Random *random)
{
    SketchBits bits = {{0}};
    sketch_each_field(field, record)
    {
        for (unsigned i = 0; i < sketch_elements(field); i++) {
            if (field->type.kind == SKETCH_NESTED) {
                randomize_part(sketch, record, field, i, &bits, random);
            } else if (field->type.kind != SKETCH_VARIANT) {
                sketch_write(sketch, record, field, i, &bits,
                             sketch_random_code(sketch, &field->type, random));
            }
        }
    }
    sketch_each_field(field, record)
    {
        if (field->type.kind == SKETCH_VARIANT) {
            randomize_part(sketch, record, field, 0, &bits, random);
        }
    }
    return bits;
}
