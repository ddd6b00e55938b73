#include "targets/c/random/check.h"

#include <math.h>

enum {
    ROUNDS = 40
};

/* A value to set, and what must come of it. */
typedef struct {
    Operand operand;
    bool allowed;
    uint64_t code;
} Attempt;

static void check_constants(const Trial *trial, const SketchField *field, const FieldProbe *probe)
{
    const SketchType *type = &field->type;
    unsigned width = sketch_width(trial->sketch, type);
    CHECK_EQUAL(probe->shift, sketch_shift(trial->sketch, trial->record, field, 0));
    CHECK_EQUAL(probe->bits, width);
    CHECK_EQUAL(probe->count, field->count);
    if (!type->bias && !sketch_has_parts(type)) {
        CHECK_EQUAL(probe->type_size * 8, sketch_is_real(type) ? 64 : sketch_storage_bits(width));
    }
    for (unsigned i = 0; i < type->member_count; i++) {
        CHECK_EQUAL(probe->aliases[i], type->members[i].has_alias ? type->members[i].value : 0);
    }
    if (sketch_is_real(type)) {
        CHECK(to_real(probe->min) == sketch_real_min(type));
        CHECK(to_real(probe->max) == sketch_real_max(type));
    } else if (sketch_is_integer(type)) {
        CHECK_EQUAL(probe->min, sketch_min(trial->sketch, type));
        CHECK_EQUAL(probe->max, sketch_max(trial->sketch, type));
    }
}

static void check_get(const Trial *trial, const SketchField *field, const FieldProbe *probe,
                      unsigned index, SketchBits bits)
{
    uint64_t code = sketch_read(trial->sketch, trial->record, field, index, &bits);
    Operand got = probe->access(ACCESS_GET, &bits, index, 0);
    if (sketch_is_real(&field->type)) {
        CHECK_EQUAL(got, from_real(sketch_real_of(trial->sketch, &field->type, code)));
    } else if (!field->type.bias || sketch_allows(trial->sketch, &field->type, code)) {
        CHECK_EQUAL(got, sketch_integer(trial->sketch, &field->type, code));
    }
    if (probe->member) {
        CHECK_EQUAL(probe->member(&bits), got);
    }
}

/* An allowed integer, a neighbour of one, or one with a bit flipped, perhaps above the field. */
static Attempt integer_attempt(const Trial *trial, const SketchType *type)
{
    const Sketch *sketch = trial->sketch;
    Operand value = sketch_integer(sketch, type, sketch_random_code(sketch, type, trial->random));
    if (random_chance(trial->random, 30)) {
        value ^= UINT64_C(1) << random_between(trial->random, 0, 63);
    } else if (random_chance(trial->random, 50)) {
        value += random_chance(trial->random, 50) ? 1 : UINT64_MAX;
    }
    uint64_t code = sketch_code(sketch, type, value);
    bool fits = sketch_integer(sketch, type, code) == value;
    return (Attempt){value, fits && sketch_allows(sketch, type, code), code};
}

static Attempt real_attempt(const Trial *trial, const SketchType *type)
{
    static const double odd[] = {-INFINITY, INFINITY, NAN, 0};
    double real = random_chance(trial->random, 15)
                      ? odd[random_between(trial->random, 0, 3)]
                      : sketch_random_real(trial->sketch, type, trial->random);
    return (Attempt){from_real(real), sketch_takes_real(type, real),
                     sketch_real_code(trial->sketch, type, real)};
}

/* A float: a finite one, or any bits. */
static Attempt code_attempt(const Trial *trial, const SketchType *type)
{
    uint64_t code = random_chance(trial->random, 50)
                        ? sketch_random_code(trial->sketch, type, trial->random)
                        : noise(trial->random, sketch_width(trial->sketch, type)).words[0];
    return (Attempt){code, sketch_allows(trial->sketch, type, code), code};
}

static Attempt random_attempt(const Trial *trial, const SketchType *type)
{
    if (sketch_is_real(type)) {
        return real_attempt(trial, type);
    }
    return sketch_is_integer(type) ? integer_attempt(trial, type) : code_attempt(trial, type);
}

static void check_set(const Trial *trial, const SketchField *field, const FieldProbe *probe,
                      unsigned index)
{
    Attempt attempt = random_attempt(trial, &field->type);
    SketchBits before = dirty_memory(trial);
    if (random_chance(trial->random, 50)) {
        sketch_write(trial->sketch, trial->record, field, index, &before,
                     sketch_random_code(trial->sketch, &field->type, trial->random));
    }
    SketchBits after = before;
    sketch_assign(trial->sketch, trial->record, field, index, &after, attempt.code);

    SketchBits checked = before;
    CHECK_EQUAL(probe->access(ACCESS_SET, &checked, index, attempt.operand), attempt.allowed);
    CHECK_BITS(checked, *(attempt.allowed ? &after : &before));

    SketchBits unchecked = before;
    probe->access(ACCESS_SET_UNCHECKED, &unchecked, index, attempt.operand);
    CHECK_BITS(unchecked, after);
    check_get(trial, field, probe, index, after);
}

static void check_past_the_end(const Trial *trial, const SketchField *field,
                               const FieldProbe *probe, size_t index)
{
    Operand value = random_attempt(trial, &field->type).operand;
    const SketchBits before = dirty_memory(trial);
    SketchBits bits = before;
    CHECK_EQUAL(probe->access(ACCESS_GET, &bits, index, 0), 0);
    CHECK_EQUAL(probe->access(ACCESS_SET, &bits, index, value), false);
    probe->access(ACCESS_SET_UNCHECKED, &bits, index, value);
    CHECK_BITS(bits, before);
}

void check_field(const Trial *trial, const SketchField *field, const FieldProbe *probe)
{
    check_constants(trial, field, probe);
    if (sketch_has_parts(&field->type)) {
        check_parts(trial, field, probe);
        return;
    }
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned index = round % sketch_elements(field);
        check_get(trial, field, probe, index, dirty_memory(trial));
        check_set(trial, field, probe, index);
    }
    if (field->count) {
        check_past_the_end(trial, field, probe, field->count);
        check_past_the_end(trial, field, probe, SIZE_MAX / 2 + 1);
    }
}
