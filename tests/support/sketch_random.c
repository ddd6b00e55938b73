/* Random sketches. No expression draws twice, as C leaves the order of draws open. */
#include "support/sketch.h"

/* From 1 to `most`: mostly small, and often at the edge of a machine type. */
static unsigned random_width(Random *random, unsigned most)
{
    static const unsigned edges[] = {1, 7, 8, 9, 15, 16, 17, 31, 32, 33, 62, 63, 64};
    unsigned width = random_between(random, 1, random_chance(random, 80) ? 10 : 64);
    if (random_chance(random, 20)) {
        width = edges[random_between(random, 0, sizeof edges / sizeof *edges - 1)];
    }
    return width < most ? width : most;
}

static uint64_t random_number(Random *random, unsigned most_bits)
{
    uint64_t mask = sketch_mask(random_width(random, most_bits));
    return random_chance(random, 20) ? mask : random_next(random) & mask;
}

static void choose_range(SketchType *type, Random *random)
{
    int64_t start = (int64_t)random_number(random, 62);
    type->low = random_chance(random, 60) ? -start - 1 : start;
    type->high = type->low + (int64_t)random_number(random, 62);
}

/* The span is an odd number of quarters, so that 0 never lies halfway between two steps. */
static void choose_real(SketchType *type, Random *random)
{
    type->bits = random_width(random, 32);
    type->real_low = ((double)random_between(random, 0, 600) - 400) / 4;
    type->real_high = type->real_low + (double)(random_between(random, 0, 500) | 1) / 4;
}

/* A bias at the low end, within the range, or below it. */
static void choose_bias(SketchType *type, Random *random)
{
    type->low = (int64_t)random_number(random, 60);
    type->low = random_chance(random, 40) ? -type->low : type->low;
    type->high = type->low + (int64_t)random_number(random, 60);
    int64_t distance = random_chance(random, 50) ? 0 : (int64_t)random_number(random, 12);
    type->bias = type->low + (random_chance(random, 50) ? distance : -distance);
}

/* The bounds of thirds are whole, so that a decimal can spell them. */
static void choose_step(SketchType *type, Random *random)
{
    static const unsigned steps[][2] = {{1, 4},   {1, 10}, {1, 3}, {5, 1}, {3, 100},
                                        {1, 256}, {1, 1},  {5, 2}, {2, 3}, {1, 1000}};
    const unsigned *step = steps[random_between(random, 0, sizeof steps / sizeof *steps - 1)];
    int64_t unit = step[1] == 3 ? 3 : 1;
    type->numerator = step[0];
    type->denominator = step[1];
    type->low = unit * (int64_t)random_number(random, 28);
    type->low = random_chance(random, 70) ? -type->low : type->low;
    type->high = type->low + unit * (1 + (int64_t)random_number(random, 28));
    if (type->low < 0 && random_chance(random, 50)) {
        type->high = -type->low;
    }
}

static void choose_turn(SketchType *type, Random *random)
{
    static const double turns[][2] = {{0, 360},
                                      {-180, 180},
                                      {0, 1},
                                      {0, 6.283185307179586},
                                      {-3.141592653589793, 3.141592653589793},
                                      {-0.3, 0.4},
                                      {10, 34}};
    const double *turn = turns[random_between(random, 0, sizeof turns / sizeof *turns - 1)];
    type->real_low = turn[0];
    type->real_high = turn[1];
    type->bits = random_width(random, 32);
}

void sketch_choose_scale(SketchType *type, Random *random)
{
    if (type->kind == SKETCH_RANGE) {
        choose_bias(type, random);
        return;
    }
    (type->kind == SKETCH_STEP ? choose_step : choose_turn)(type, random);
    type->rounding = (SketchRounding)random_between(random, 0, SKETCH_ROUNDINGS - 1);
}

/* Shifts an enum below 0 or lets flags grow into the gaps above them, and gives second names. */
static void vary_members(SketchType *type, Random *random)
{
    bool is_varied = random_chance(random, 50);
    uint64_t shift = type->members[random_between(random, 0, type->member_count - 1)].value;
    shift += random_between(random, 0, 1);
    for (unsigned i = 0; i < type->member_count; i++) {
        SketchMember *member = &type->members[i];
        member->has_alias = random_chance(random, 15);
        if (is_varied && type->kind == SKETCH_ENUM) {
            member->value -= shift;
        } else if (is_varied) {
            uint64_t next = i + 1 < type->member_count ? member[1].value : member->value << 3;
            member->value |= random_next(random) & (next - member->value);
        }
    }
}

/* `place` is an enum member's value or a flag's bit: either 0, 1, 2... or rising with gaps. */
static void choose_members(SketchType *type, Random *random)
{
    bool is_flags = type->kind == SKETCH_FLAGS;
    bool has_gaps = random_chance(random, 60);
    uint64_t place = 0;
    type->member_count = random_between(random, 1, SKETCH_MAX_MEMBERS);
    for (unsigned i = 0; i < type->member_count; i++, place++) {
        if (has_gaps) {
            place += is_flags ? random_between(random, 0, 9) : random_number(random, 60);
        }
        snprintf(type->members[i].name, SKETCH_NAME_SIZE, "M%u", i);
        type->members[i].value = is_flags ? UINT64_C(1) << place : place;
    }
}

/* Makes `type` one of the first `nestable` records, or else a bool. */
static void choose_nested(const Sketch *sketch, SketchType *type, Random *random, unsigned nestable)
{
    for (unsigned attempt = 0; attempt < nestable; attempt++) {
        type->record = random_between(random, 0, nestable - 1);
        if (sketch_width(sketch, type) <= (sketch->has_all_shapes ? 300 : 64)) {
            return;
        }
    }
    *type = (SketchType){.kind = SKETCH_BOOL};
}

static void maybe_add_room(const Sketch *sketch, SketchType *type, Random *random)
{
    if (random_chance(random, 30)) {
        unsigned bits = sketch_width(sketch, type) + random_between(random, 0, 5);
        unsigned most = type->kind == SKETCH_STEP ? 32 : 64;
        type->bits = bits < most ? bits : most;
    }
}

static SketchType random_type(const Sketch *sketch, Random *random, unsigned nestable)
{
    SketchKind last = sketch->has_all_shapes ? SKETCH_FLOAT64 : SKETCH_RESERVED;
    SketchType type = {.kind = (SketchKind)random_between(random, 0, last)};
    switch (type.kind) {
    case SKETCH_CAPACITY:
        type.capacity = random_number(random, 63) + 1;
        maybe_add_room(sketch, &type, random);
        break;
    case SKETCH_RANGE:
        choose_range(&type, random);
        if (sketch->has_all_shapes && random_chance(random, 70)) {
            sketch_choose_scale(&type, random);
        }
        maybe_add_room(sketch, &type, random);
        break;
    case SKETCH_STEP:
        sketch_choose_scale(&type, random);
        maybe_add_room(sketch, &type, random);
        break;
    case SKETCH_WRAP:
        sketch_choose_scale(&type, random);
        break;
    case SKETCH_ENUM:
    case SKETCH_FLAGS:
        choose_members(&type, random);
        if (sketch->has_all_shapes) {
            vary_members(&type, random);
        }
        maybe_add_room(sketch, &type, random);
        break;
    case SKETCH_REAL:
        choose_real(&type, random);
        break;
    case SKETCH_NESTED:
        choose_nested(sketch, &type, random, nestable);
        break;
    case SKETCH_BOOL:
    case SKETCH_FLOAT32:
    case SKETCH_FLOAT64:
        break;
    default:
        type.bits = random_width(random, 64);
    }
    return type;
}

/* Shares the named type of a random record, if that has one, or else gives `type` a name. */
static void choose_named_type(Sketch *sketch, SketchType *type, Random *random)
{
    const SketchRecord *other = &sketch->records[random_between(random, 0, SKETCH_MAX_RECORDS - 1)];
    sketch_each_field(field, other)
    {
        if (field->type.name[0]) {
            *type = field->type;
            return;
        }
    }
    snprintf(type->name, SKETCH_NAME_SIZE, "T%u", sketch->names_given++);
}

SketchField sketch_random_field(Sketch *sketch, Random *random, unsigned nestable)
{
    SketchField field = {.type = random_type(sketch, random, nestable)};
    if (field.type.kind == SKETCH_RESERVED) {
        return field;
    }
    snprintf(field.name, SKETCH_NAME_SIZE, "f%u", sketch->names_given++);
    if (random_chance(random, 20)) {
        field.count = random_between(random, 1, random_chance(random, 85) ? 4 : 40);
    }
    if (field.type.kind == SKETCH_NESTED) {
        return field;
    }
    if (random_chance(random, 20)) {
        choose_named_type(sketch, &field.type, random);
    }
    if (random_chance(random, 25)) {
        field.has_default = true;
        field.default_code = sketch_random_code(sketch, &field.type, random);
    }
    return field;
}

static void add_if_it_fits(const Sketch *sketch, SketchRecord *record, SketchField field,
                           unsigned budget)
{
    record->fields[record->field_count++] = field;
    if (sketch_end(sketch, record) > budget) {
        record->field_count--;
    }
}

/* Tries a number of fields, and keeps those that end within `budget` bits. */
static void add_fields(Sketch *sketch, SketchRecord *record, Random *random, unsigned budget)
{
    for (unsigned tries = random_between(random, 2, 10); tries > 0; tries--) {
        SketchField field = sketch_random_field(sketch, random, sketch->record_count);
        if (field.type.kind != SKETCH_RESERVED && random_chance(random, 15)) {
            field.has_at = true;
            field.at = sketch_end(sketch, record) + random_between(random, 0, 9);
        }
        add_if_it_fits(sketch, record, field, budget);
    }
}

/* One of the earlier records, and mostly a narrow one. */
static unsigned random_case(const Sketch *sketch, Random *random, unsigned most_bits)
{
    unsigned position = 0;
    for (unsigned attempt = 0; attempt < 20; attempt++) {
        position = random_between(random, 0, sketch->record_count - 1);
        if (sketch_record_bits(sketch, &sketch->records[position]) <= most_bits) {
            break;
        }
    }
    return position;
}

/* Two members often select one record. */
static SketchField random_variant(Sketch *sketch, const SketchField *tag, Random *random,
                                  unsigned most_bits)
{
    SketchField field = {.type.kind = SKETCH_VARIANT};
    SketchType *type = &field.type;
    snprintf(field.name, SKETCH_NAME_SIZE, "f%u", sketch->names_given++);
    memcpy(type->tag, tag->name, SKETCH_NAME_SIZE);
    type->has_else = random_chance(random, 50);
    type->record = random_case(sketch, random, most_bits);
    unsigned position = type->record;
    for (unsigned i = tag->type.member_count; i-- > 0;) {
        if (random_chance(random, 60) || (i == 0 && !type->case_count)) {
            position =
                random_chance(random, 25) ? position : random_case(sketch, random, most_bits);
            SketchCase *added = &type->cases[type->case_count++];
            memcpy(added->member, tag->type.members[i].name, SKETCH_NAME_SIZE);
            added->record = position;
        }
    }
    if (random_chance(random, 40)) {
        type->bits = sketch_width(sketch, type) + random_between(random, 0, 9);
    }
    return field;
}

/* A tag, with a variant before it, after it, or both. Adds nothing unless all of that fits. */
static void add_variants(Sketch *sketch, SketchRecord *record, Random *random, unsigned budget)
{
    SketchField tag = {.type.kind = SKETCH_ENUM};
    snprintf(tag.name, SKETCH_NAME_SIZE, "f%u", sketch->names_given++);
    choose_members(&tag.type, random);
    vary_members(&tag.type, random);
    maybe_add_room(sketch, &tag.type, random);
    tag.has_default = random_chance(random, 40);
    tag.default_code = sketch_random_code(sketch, &tag.type, random);

    unsigned count = record->field_count;
    unsigned sides = random_between(random, 0, 4);
    unsigned most_bits = budget < 400 ? budget / 2 : 200;
    if (sides <= 2) {
        record->fields[record->field_count++] = random_variant(sketch, &tag, random, most_bits);
    }
    record->fields[record->field_count++] = tag;
    if (sides >= 2) {
        record->fields[record->field_count++] = random_variant(sketch, &tag, random, most_bits);
    }
    if (sketch_end(sketch, record) > budget) {
        record->field_count = count;
    }
}

static void swap_some(const Sketch *sketch, SketchRecord *record, Random *random)
{
    for (unsigned i = 0; i < record->field_count; i++) {
        SketchField *field = &record->fields[i];
        field->is_swapped = field->name[0] && field->type.kind != SKETCH_VARIANT &&
                            sketch_covers_bytes(sketch, record, field) && random_chance(random, 50);
    }
}

/* The next record, which is not counted yet, so that it cannot nest itself. */
static SketchRecord *start_record(Sketch *sketch, Random *random)
{
    SketchRecord *record = &sketch->records[sketch->record_count];
    snprintf(record->name, SKETCH_NAME_SIZE, "R%u", sketch->record_count);
    record->fill_msb = random_chance(random, 40);
    record->big_endian = random_chance(random, 50);
    record->is_packed = sketch->has_all_shapes && random_chance(random, 35);
    return record;
}

static void add_record(Sketch *sketch, Random *random)
{
    static const unsigned budgets[] = {8, 16, 32, 64, 64, 64, 128, 300, SKETCH_MAX_BITS};
    unsigned budget = budgets[random_between(random, 0, sizeof budgets / sizeof *budgets - 1)];
    SketchRecord *record = start_record(sketch, random);
    bool has_variants = sketch->has_all_shapes && sketch->record_count && random_chance(random, 50);
    bool starts_with_them = has_variants && random_chance(random, 60);
    if (starts_with_them) {
        add_variants(sketch, record, random, budget);
    }
    add_fields(sketch, record, random, budget);
    if (has_variants && !starts_with_them) {
        add_variants(sketch, record, random, budget);
    }
    if (record->fill_msb || random_chance(random, 50)) {
        unsigned least = sketch_record_bits(sketch, record);
        record->bits = random_chance(random, 50) ? budget : random_between(random, least, budget);
    }
    if (sketch->has_all_shapes) {
        swap_some(sketch, record, random);
    }
    sketch->record_count++;
}

void sketch_random(Sketch *sketch, uint64_t seed, unsigned record_count)
{
    CHECK(record_count <= SKETCH_MAX_RECORDS);
    Random random = {seed};
    memset(sketch, 0, sizeof *sketch);
    sketch->has_all_shapes = seed >= SKETCH_FIRST_FULL_SEED;
    while (sketch->record_count < record_count) {
        add_record(sketch, &random);
    }
}

void sketch_open_some(Sketch *sketch, uint64_t seed)
{
    Random random = {seed};
    for (unsigned i = 0; i < sketch->record_count; i++) {
        for (unsigned j = 0; j < sketch->records[i].field_count; j++) {
            SketchType *type = &sketch->records[i].fields[j].type;
            if (type->member_count && random_chance(&random, 33)) {
                type->is_open = true;
                sketch_share_type(sketch, *type);
            }
        }
    }
}

/* A field of whole bytes where its type can be widened, and then mostly a swapped one. */
static SketchField whole_field(Sketch *sketch, Random *random)
{
    SketchField field = sketch_random_field(sketch, random, sketch->record_count);
    SketchType *type = &field.type;
    if (!type->name[0] && type->kind != SKETCH_BOOL && type->kind != SKETCH_FLOAT32 &&
        type->kind != SKETCH_FLOAT64 && type->kind != SKETCH_NESTED) {
        unsigned bits = (sketch_width(sketch, type) + 7) / 8 * 8;
        type->bits =
            bits == 8 && random_chance(random, 80) ? 8 * random_between(random, 2, 4) : bits;
        if (field.has_default) {
            field.default_code = sketch_random_code(sketch, type, random);
        }
    }
    field.has_at = type->kind != SKETCH_RESERVED;
    field.is_swapped =
        field.has_at && sketch_width(sketch, type) % 8 == 0 && random_chance(random, 80);
    return field;
}

void sketch_add_swapped(Sketch *sketch, uint64_t seed, unsigned count)
{
    static const unsigned budgets[] = {24, 32, 64, 64, 200, 512};
    CHECK(sketch->record_count + count <= SKETCH_MAX_RECORDS);
    Random random = {seed};
    for (unsigned i = 0; i < count; i++) {
        SketchRecord *record = start_record(sketch, &random);
        record->bits = budgets[i % (sizeof budgets / sizeof *budgets)];
        for (unsigned tries = 0; tries < SKETCH_MAX_FIELDS; tries++) {
            SketchField field = whole_field(sketch, &random);
            field.at = (sketch_end(sketch, record) + 7) / 8 * 8;
            add_if_it_fits(sketch, record, field, record->bits);
        }
        sketch->record_count++;
    }
}
