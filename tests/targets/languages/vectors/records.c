/* Requests about records and their fields. */
#include "vectors.h"

#include <math.h>

enum {
    TEXT_ROUNDS = 24,
    FIELD_ROUNDS = 24,
};

/* One element of a field, in a valid record. */
typedef struct {
    const SketchRecord *record;
    const SketchField *field;
    unsigned index;
    SketchBits bits;
} Place;

static void print_record(FILE *out, const Case *test, const SketchRecord *record,
                         const SketchBits *bits)
{
    uint8_t bytes[SKETCH_MAX_BITS / 8];
    print_bytes(out, bytes, sketch_to_bytes(&test->sketch, record, bits, bytes));
}

static void print_part(FILE *out, const Case *test, const SketchPart *part)
{
    fprintf(out, "%s:", part->record->name);
    print_record(out, test, part->record, &part->bits);
    fputs("\n", out);
}

static void print_real(FILE *out, double real)
{
    fprintf(out, "x%016" PRIx64 "\n", sketch_double_code(real));
}

static void print_integer(FILE *out, uint64_t integer, bool is_signed)
{
    bool is_negative = is_signed && (int64_t)integer < 0;
    fprintf(out, "%s%" PRIu64 "\n", is_negative ? "-" : "", is_negative ? -integer : integer);
}

static bool is_float(const SketchType *type)
{
    return type->kind == SKETCH_FLOAT32 || type->kind == SKETCH_FLOAT64;
}

static double float_of(const SketchType *type, uint64_t code)
{
    return type->kind == SKETCH_FLOAT32 ? (double)sketch_float(code) : sketch_double(code);
}

static uint64_t float_code(const SketchType *type, double real)
{
    return type->kind == SKETCH_FLOAT32 ? sketch_float_code((float)real) : sketch_double_code(real);
}

/* Numbers that languages spell differently, and ties in the last digit. */
static double awkward_real(Random *random)
{
    static const double reals[] = {
        0,    0.1,  1e-4,  1e-5,    1e-7,     1e-45,     5e-324,     1e5,     1e6,
        1e15, 1e16, 1e21,  3e38,    16777216, 1048576.5, 2097152.25, 0x1p-24, 1125899906842624.25,
        0.5,  1e23, 1e-40, INFINITY};
    double real = reals[random_between(random, 0, COUNT(reals) - 1)];
    return random_chance(random, 30) ? -real : real;
}

/* An awkward number, a NaN of either sort, or any bits. */
static uint64_t awkward_float_code(const SketchType *type, Random *random)
{
    uint64_t noise = random_next(random) & sketch_mask(type->kind == SKETCH_FLOAT32 ? 32 : 64);
    if (random_chance(random, 15)) {
        return random_chance(random, 30) ? float_code(type, NAN)
                                         : float_code(type, INFINITY) | noise;
    }
    return random_chance(random, 60) ? float_code(type, awkward_real(random)) : noise;
}

static void flip_a_bit(Case *test, const SketchRecord *record, SketchBits *bits)
{
    unsigned bit = random_between(&test->random, 0, sketch_record_bits(&test->sketch, record) - 1);
    sketch_put(bits, bit, 1, !sketch_get(bits, bit, 1));
}

/* A valid value, often with spare bits set. */
static SketchBits sample(Case *test, const SketchRecord *record)
{
    SketchBits bits = sketch_random_value(&test->sketch, record, &test->random);
    for (unsigned flips = random_between(&test->random, 0, 8); flips; flips--) {
        SketchBits flipped = bits;
        flip_a_bit(test, record, &flipped);
        bits = sketch_is_valid(&test->sketch, record, &flipped) ? flipped : bits;
    }
    sketch_each_field(field, record)
    {
        for (unsigned i = 0; is_float(&field->type) && i < sketch_elements(field); i++) {
            sketch_write(&test->sketch, record, field, i, &bits,
                         awkward_float_code(&field->type, &test->random));
        }
    }
    return bits;
}

/* The first round's bytes are too few, and the second's have one too many. */
static void ask_for_text(Case *test, const SketchRecord *record, unsigned round)
{
    SketchBits bits = sample(test, record);
    for (unsigned flips = round % 2 ? 0 : round; flips; flips--) {
        flip_a_bit(test, record, &bits);
    }
    uint8_t bytes[SKETCH_MAX_BITS / 8 + 1] = {0};
    size_t size = sketch_to_bytes(&test->sketch, record, &bits, bytes);
    fprintf(test->requests, "text %s ", record->name);
    print_bytes(test->requests, bytes, size - (round == 0) + (round == 1));
    fputs("\n", test->requests);
    if (round > 0 && sketch_is_valid(&test->sketch, record, &bits)) {
        sketch_print_value(test->expected, &test->sketch, record, &bits, " ");
        fputs("\n", test->expected);
    } else {
        fputs("refused\n", test->expected);
    }
}

static void begin_request(Case *test, const char *verb, const Place *place)
{
    fprintf(test->requests, "%s %s ", verb, place->record->name);
    print_record(test->requests, test, place->record, &place->bits);
    fprintf(test->requests, " %s ", place->field->name);
}

/* The answer to a setter. `after` is null if it must refuse. */
static void expect_change(Case *test, const Place *place, const SketchBits *after)
{
    fputs(after ? "ok " : "refused ", test->expected);
    print_record(test->expected, test, place->record, after ? after : &place->bits);
    fputs("\n", test->expected);
}

static void ask_to_get(Case *test, const Place *at)
{
    const Sketch *sketch = &test->sketch;
    const SketchType *type = &at->field->type;
    if (type->kind == SKETCH_NESTED) {
        SketchPart part = sketch_read_part(sketch, at->record, at->field, at->index, &at->bits);
        print_part(test->expected, test, &part);
    } else {
        uint64_t code = sketch_read(sketch, at->record, at->field, at->index, &at->bits);
        if (sketch_is_integer(type)) {
            print_integer(test->expected, sketch_integer(sketch, type, code),
                          sketch_is_signed(type));
        } else if (sketch_is_real(type)) {
            print_real(test->expected, sketch_real_of(sketch, type, code));
        } else if (!isnan(float_of(type, code))) {
            print_real(test->expected, float_of(type, code));
        } else {
            return; /* A NaN need not keep its bits as a number. */
        }
    }
    begin_request(test, "get", at);
    fprintf(test->requests, "%u\n", at->index);
}

/* Prints an allowed integer, a neighbour of one, one with a bit flipped, or one of the wrong sign.
 * True if it is allowed. */
static bool offer_integer(Case *test, const SketchType *type, uint64_t *code)
{
    const Sketch *sketch = &test->sketch;
    Random *random = &test->random;
    uint64_t value = sketch_integer(sketch, type, sketch_random_code(sketch, type, random));
    unsigned harm = type->kind == SKETCH_BOOL ? 0 : random_between(random, 0, 7);
    value += harm == 1 ? 1 : harm == 2 ? UINT64_MAX : 0;
    value ^= harm == 3 ? UINT64_C(1) << random_between(random, 0, 63) : 0;
    value |= harm == 4 ? UINT64_MAX << random_between(random, 0, 63) : 0;
    print_integer(test->requests, value, sketch_is_signed(type) != (harm == 4));
    *code = sketch_code(sketch, type, value);
    return harm != 4 && sketch_integer(sketch, type, *code) == value &&
           sketch_allows(sketch, type, *code);
}

static bool offer_real(Case *test, const SketchType *type, uint64_t *code)
{
    Random *random = &test->random;
    double real = random_chance(random, 5)    ? (double)NAN
                  : random_chance(random, 20) ? awkward_real(random)
                                              : sketch_random_real(&test->sketch, type, random);
    print_real(test->requests, real);
    *code = sketch_real_code(&test->sketch, type, real);
    return sketch_takes_real(type, real);
}

static bool offer_float(Case *test, const SketchType *type, uint64_t *code)
{
    double real = random_chance(&test->random, 50)
                      ? awkward_real(&test->random)
                      : float_of(type, sketch_random_code(&test->sketch, type, &test->random));
    print_real(test->requests, real);
    *code = float_code(type, real);
    return true;
}

static void ask_to_set(Case *test, const Place *at, bool is_past_the_end)
{
    const Sketch *sketch = &test->sketch;
    const SketchType *type = &at->field->type;
    begin_request(test, "set", at);
    fprintf(test->requests, "%u ", is_past_the_end ? at->field->count : at->index);
    SketchBits after = at->bits;
    bool is_allowed = true;
    if (type->kind == SKETCH_NESTED) {
        const SketchRecord *nested = &sketch->records[type->record];
        SketchPart part = {nested, sample(test, nested)};
        print_part(test->requests, test, &part);
        sketch_write_part(sketch, at->record, at->field, at->index, &after, &part);
    } else {
        uint64_t code = 0;
        is_allowed = sketch_is_integer(type) ? offer_integer(test, type, &code)
                     : sketch_is_real(type)  ? offer_real(test, type, &code)
                                             : offer_float(test, type, &code);
        sketch_assign(sketch, at->record, at->field, at->index, &after, code);
    }
    expect_change(test, at, is_allowed && !is_past_the_end ? &after : NULL);
}

/* The accessors of a member's case, or those of `else` if the member is null. */
static void ask_about_case(Case *test, const Place *at, const SketchMember *member)
{
    const Sketch *sketch = &test->sketch;
    const SketchRecord *selected = sketch_case(sketch, &at->field->type, member);
    if (!selected) {
        return;
    }
    SketchPart held = sketch_read_part(sketch, at->record, at->field, 0, &at->bits);
    bool is_held = member ? member == sketch_active_member(sketch, at->record, at->field, &at->bits)
                          : held.record == selected;
    begin_request(test, "getcase", at);
    fprintf(test->requests, "%s\n", member ? member->name : "else");
    if (is_held) {
        print_part(test->expected, test, &held);
    } else {
        fputs("none\n", test->expected);
    }

    SketchPart part = {selected, sample(test, selected)};
    begin_request(test, "setcase", at);
    fprintf(test->requests, "%s ", member ? member->name : "else");
    print_part(test->requests, test, &part);
    SketchBits after = at->bits;
    if (member) {
        const SketchField *tag = sketch_tag(at->record, at->field);
        sketch_assign(sketch, at->record, tag, 0, &after,
                      sketch_code(sketch, &tag->type, member->value));
    }
    sketch_write_part(sketch, at->record, at->field, 0, &after, &part);
    expect_change(test, at, member || is_held ? &after : NULL);
}

static void ask_about_field(Case *test, const SketchRecord *record, const SketchField *field)
{
    for (unsigned round = 0; round < FIELD_ROUNDS; round++) {
        Place place = {record, field, round % sketch_elements(field), sample(test, record)};
        if (field->type.kind == SKETCH_VARIANT) {
            const SketchType *tag = &sketch_tag(record, field)->type;
            for (unsigned i = 0; i <= tag->member_count; i++) {
                ask_about_case(test, &place, i < tag->member_count ? &tag->members[i] : NULL);
            }
        } else {
            ask_to_get(test, &place);
            ask_to_set(test, &place, field->count && round == 0);
        }
    }
}

void ask_about_records(Case *test)
{
    for (unsigned i = 0; i < test->sketch.record_count; i++) {
        const SketchRecord *record = &test->sketch.records[i];
        SketchBits initial = sketch_default(&test->sketch, record);
        fprintf(test->requests, "default %s\n", record->name);
        print_record(test->expected, test, record, &initial);
        fputs("\n", test->expected);
        for (unsigned round = 0; round < TEXT_ROUNDS; round++) {
            ask_for_text(test, record, round);
        }
        sketch_each_field(field, record)
        {
            ask_about_field(test, record, field);
        }
    }
}
