/* Random edits of a sketch. Each is made blindly on a draft, which is kept only if it is valid. */
#include "support/sketch.h"

typedef struct {
    Sketch *sketch;
    Random *random;
    SketchRecord *record;
    SketchField *field; /* any one of the record's, never `reserved` */
    SketchRecordSet rewritten;
} Draft;

static SketchRecordSet only(const Sketch *sketch, const SketchRecord *record)
{
    return UINT64_C(1) << (record - sketch->records);
}

/* ---- Validity ---- */

static bool members_are_distinct(const SketchType *type)
{
    for (unsigned i = 0; i < type->member_count; i++) {
        for (unsigned j = 0; j < i; j++) {
            uint64_t one = type->members[i].value;
            uint64_t other = type->members[j].value;
            if (type->kind == SKETCH_FLAGS ? (one & other) != 0 : one == other) {
                return false;
            }
        }
    }
    return true;
}

static bool type_is_valid(const Sketch *sketch, const SketchType *type, unsigned position)
{
    SketchType tight = *type;
    tight.bits = 0;
    switch (type->kind) {
    case SKETCH_NESTED:
    case SKETCH_VARIANT:
        return sketch_parts_of(type) >> position == 0 &&
               sketch_width(sketch, &tight) <= sketch_width(sketch, type) &&
               (sketch->has_all_shapes || sketch_width(sketch, type) <= 64);
    case SKETCH_STEP:
        return type->low < type->high && sketch_width(sketch, type) <= 32 &&
               sketch_width(sketch, &tight) <= sketch_width(sketch, type);
    case SKETCH_REAL:
    case SKETCH_WRAP:
        return type->bits <= 32 && type->real_low < type->real_high;
    case SKETCH_CAPACITY:
    case SKETCH_RANGE:
    case SKETCH_ENUM:
    case SKETCH_FLAGS:
        return type->low <= type->high && members_are_distinct(type) && type->bits <= 64 &&
               sketch_width(sketch, &tight) <= sketch_width(sketch, type);
    default:
        return type->bits <= 64;
    }
}

static bool default_is_valid(const Sketch *sketch, const SketchField *field)
{
    return !field->has_default ||
           (field->default_code <= sketch_mask(sketch_width(sketch, &field->type)) &&
            sketch_allows(sketch, &field->type, field->default_code));
}

static bool suits_its_record(const Sketch *sketch, const SketchRecord *record,
                             const SketchField *field)
{
    if (field->type.kind != SKETCH_VARIANT) {
        return !field->is_swapped || sketch_covers_bytes(sketch, record, field);
    }
    const SketchField *tag = sketch_tag(record, field);
    return tag && !tag->count && !field->count && !field->is_swapped;
}

static bool record_is_valid(const Sketch *sketch, unsigned position)
{
    const SketchRecord *record = &sketch->records[position];
    unsigned end = 0;
    for (unsigned i = 0; i < record->field_count; i++) {
        const SketchField *field = &record->fields[i];
        if (!type_is_valid(sketch, &field->type, position) || !default_is_valid(sketch, field) ||
            (field->has_at && field->at < end) || !suits_its_record(sketch, record, field)) {
            return false;
        }
        end = field->has_at ? field->at : end;
        end += sketch_width(sketch, &field->type) * sketch_elements(field);
    }
    unsigned bits = sketch_record_bits(sketch, record);
    return end <= bits && bits <= SKETCH_MAX_BITS && (record->bits || !record->fill_msb);
}

static bool is_valid(const Sketch *sketch)
{
    for (unsigned i = 0; i < sketch->record_count; i++) {
        if (!record_is_valid(sketch, i)) {
            return false;
        }
    }
    return true;
}

/* ---- Steps that edits share ---- */

/* Another positive number near `number`. */
static unsigned nudge(Random *random, unsigned number)
{
    unsigned step = random_between(random, 1, random_chance(random, 70) ? 2 : 9);
    return number > step && random_chance(random, 50) ? number - step : number + step;
}

static bool insert(SketchRecord *record, unsigned place, SketchField field)
{
    if (record->field_count == SKETCH_MAX_FIELDS) {
        return false;
    }
    for (unsigned i = record->field_count++; i > place; i--) {
        record->fields[i] = record->fields[i - 1];
    }
    record->fields[place] = field;
    return true;
}

static bool insert_anywhere(SketchRecord *record, SketchField field, Random *random)
{
    unsigned last = record->field_count;
    return insert(record, random_chance(random, 50) ? last : random_between(random, 0, last),
                  field);
}

static SketchField new_field(Draft *draft)
{
    unsigned nestable = (unsigned)(draft->record - draft->sketch->records);
    return sketch_random_field(draft->sketch, draft->random, nestable);
}

static void remember_name(SketchField *field)
{
    if (!field->was[0]) {
        memcpy(field->was, field->name, SKETCH_NAME_SIZE);
    }
}

static void give_name(Sketch *sketch, char *name, char initial)
{
    snprintf(name, SKETCH_NAME_SIZE, "%c%u", initial, sketch->names_given++);
}

SketchRecordSet sketch_share_type(Sketch *sketch, SketchType type)
{
    SketchRecordSet users = 0;
    for (unsigned i = 0; type.name[0] && i < sketch->record_count; i++) {
        SketchRecord *record = &sketch->records[i];
        for (unsigned j = 0; j < record->field_count; j++) {
            if (strcmp(record->fields[j].type.name, type.name) == 0) {
                record->fields[j].type = type;
                users |= only(sketch, record);
            }
        }
    }
    return users;
}

static bool share_type(Draft *draft)
{
    draft->rewritten |= sketch_share_type(draft->sketch, draft->field->type);
    return true;
}

/* ---- The edits: each is false if it does not apply ---- */

static bool add_spare(Draft *draft)
{
    SketchField field = {.type.bits = random_between(draft->random, 1, 8)};
    give_name(draft->sketch, field.name, 'f');
    return draft->record->bits && insert(draft->record, draft->record->field_count, field);
}

static bool rename_field(Draft *draft)
{
    remember_name(draft->field);
    give_name(draft->sketch, draft->field->name, 'f');
    return true;
}

static bool widen_spare(Draft *draft)
{
    SketchRecord *record = draft->record;
    SketchField *last = &record->fields[record->field_count - 1];
    SketchType *type = &last->type;
    if (!record->bits || record->fill_msb || last->count || type->name[0] ||
        !sketch_is_integer(type) || sketch_code_is_signed(type) || type->kind == SKETCH_BOOL ||
        last->is_swapped) {
        return false;
    }
    type->bits = sketch_width(draft->sketch, type) + random_between(draft->random, 1, 4);
    return true;
}

static bool add_field(Draft *draft)
{
    return insert_anywhere(draft->record, new_field(draft), draft->random);
}

static bool remove_field(Draft *draft)
{
    const SketchField *last = &draft->record->fields[--draft->record->field_count];
    for (SketchField *field = draft->field; field < last; field++) {
        field[0] = field[1];
    }
    return true;
}

static bool resize(Draft *draft)
{
    SketchType *type = &draft->field->type;
    if (type->kind == SKETCH_BOOL || type->kind == SKETCH_FLOAT32 || type->kind == SKETCH_FLOAT64 ||
        type->kind == SKETCH_NESTED) {
        return false;
    }
    type->bits = nudge(draft->random, sketch_width(draft->sketch, type));
    return share_type(draft);
}

/* Keeps the width, so that nothing but the type can betray the change. */
static bool retype(Draft *draft)
{
    if (draft->field->type.kind == SKETCH_VARIANT || sketch_is_tag(draft->record, draft->field)) {
        return false;
    }
    SketchType type = new_field(draft).type;
    unsigned width = sketch_width(draft->sketch, &draft->field->type);
    if (type.bits && !type.name[0]) {
        type.bits = width;
    }
    draft->field->type = type;
    draft->field->has_default = false;
    return type.kind != SKETCH_RESERVED && sketch_width(draft->sketch, &type) == width;
}

static bool swap(Draft *draft)
{
    SketchRecord *record = draft->record;
    SketchField *other = &record->fields[random_between(draft->random, 0, record->field_count - 1)];
    SketchField held = *other;
    *other = *draft->field;
    *draft->field = held;
    return other != draft->field;
}

static bool move(Draft *draft)
{
    Sketch *sketch = draft->sketch;
    SketchRecord *to = &sketch->records[random_between(draft->random, 0, sketch->record_count - 1)];
    SketchField field = *draft->field;
    remember_name(&field);
    if (!field.was_record[0]) {
        memcpy(field.was_record, draft->record->name, SKETCH_NAME_SIZE);
    }
    field.has_at = false;
    draft->rewritten |= only(sketch, to);
    return to != draft->record && remove_field(draft) && insert_anywhere(to, field, draft->random);
}

/* Adds a member, removes one, renumbers one, or lets two trade values. */
static bool edit_members(Draft *draft)
{
    SketchType *type = &draft->field->type;
    if (!type->member_count) {
        return false;
    }
    SketchMember *member = &type->members[random_between(draft->random, 0, type->member_count - 1)];
    SketchMember *last = &type->members[type->member_count - 1];
    unsigned place = random_between(draft->random, 0, 9);
    uint64_t value = type->kind == SKETCH_FLAGS ? UINT64_C(1) << place : place;
    unsigned choice = random_between(draft->random, 0, 3);
    if (choice == 0 && type->member_count < SKETCH_MAX_MEMBERS) {
        give_name(draft->sketch, last[1].name, 'N');
        last[1].value = value;
        type->member_count++;
    } else if (choice == 1 && type->member_count > 1 &&
               !sketch_is_tag(draft->record, draft->field)) {
        *member = *last;
        type->member_count--;
    } else if (choice == 2) {
        member->value = value;
    } else {
        value = member->value;
        member->value = last->value;
        last->value = value;
    }
    return share_type(draft);
}

static bool edit_range(Draft *draft)
{
    SketchType *type = &draft->field->type;
    int64_t step = (int64_t)nudge(draft->random, 10) - 10;
    bool at_low_end = random_chance(draft->random, 50);
    if (type->kind == SKETCH_RANGE && type->high < INT64_MAX - 9) {
        *(at_low_end ? &type->low : &type->high) += step;
    } else if (type->kind == SKETCH_STEP) {
        *(at_low_end ? &type->low : &type->high) += 3 * step;
    } else if (type->kind == SKETCH_REAL) {
        *(at_low_end ? &type->real_low : &type->real_high) += (double)step;
    } else if (type->kind == SKETCH_CAPACITY && (step > 0 || type->capacity > (uint64_t)-step)) {
        type->capacity += (uint64_t)step;
    } else {
        return false;
    }
    return share_type(draft);
}

static bool edit_count(Draft *draft)
{
    draft->field->count = nudge(draft->random, draft->field->count + 1) - 1;
    return true;
}

static bool edit_default(Draft *draft)
{
    SketchField *field = draft->field;
    field->has_default = !field->has_default || random_chance(draft->random, 50);
    field->default_code = sketch_random_code(draft->sketch, &field->type, draft->random);
    return !sketch_has_parts(&field->type);
}

static bool flip_endian(Draft *draft)
{
    draft->record->big_endian = !draft->record->big_endian;
    return true;
}

static bool flip_fill(Draft *draft)
{
    draft->record->bits = sketch_record_bits(draft->sketch, draft->record);
    draft->record->fill_msb = !draft->record->fill_msb;
    return true;
}

static bool resize_record(Draft *draft)
{
    draft->record->bits = nudge(draft->random, sketch_record_bits(draft->sketch, draft->record));
    return true;
}

static bool flip_packed(Draft *draft)
{
    draft->record->is_packed = !draft->record->is_packed;
    return true;
}

static bool flip_field_endian(Draft *draft)
{
    draft->field->is_swapped = !draft->field->is_swapped;
    return true;
}

static bool rescale(Draft *draft)
{
    SketchType *type = &draft->field->type;
    if (type->kind == SKETCH_RANGE && type->high < INT64_MAX / 2) {
        type->bias += (int64_t)nudge(draft->random, 10) - 10;
    } else if (type->kind == SKETCH_REAL) {
        type->kind = SKETCH_STEP;
        type->numerator = 1;
        type->denominator = random_chance(draft->random, 50) ? 4 : 20;
        type->low = (int64_t)(type->real_low * type->denominator);
        type->high = (int64_t)(type->real_high * type->denominator);
        type->bits = 0;
    } else if (type->kind == SKETCH_STEP && type->denominator != 3 &&
               random_chance(draft->random, 60)) {
        type->numerator *= 2;
        type->low /= 2;
        type->high /= 2;
    } else if (sketch_is_real(type)) {
        type->rounding = (SketchRounding)((type->rounding + 1) % SKETCH_ROUNDINGS);
    } else {
        return false;
    }
    return share_type(draft);
}

/* For a new member, or for one that had no payload. */
static bool add_case(Draft *draft)
{
    SketchType *type = &draft->field->type;
    if (type->kind != SKETCH_VARIANT) {
        return false;
    }
    SketchRecord *record = draft->record;
    SketchType *tag = &record->fields[sketch_tag(record, draft->field) - record->fields].type;
    SketchMember *member = &tag->members[random_between(draft->random, 0, tag->member_count - 1)];
    if (sketch_case(draft->sketch, type, member)) {
        if (tag->member_count == SKETCH_MAX_MEMBERS) {
            return false;
        }
        member = &tag->members[tag->member_count++];
        give_name(draft->sketch, member->name, 'N');
        member->value = random_between(draft->random, 0, 9);
    }
    SketchCase *added = &type->cases[type->case_count];
    memcpy(added->member, member->name, SKETCH_NAME_SIZE);
    unsigned room = sketch_width(draft->sketch, type);
    added->record =
        random_between(draft->random, 0, (unsigned)(record - draft->sketch->records) - 1);
    if (sketch_record_bits(draft->sketch, &draft->sketch->records[added->record]) > room &&
        record->bits) {
        added->record = type->cases[0].record;
    }
    type->case_count++;
    return true;
}

static bool (*const edits[SKETCH_EDIT_KINDS])(Draft *) = {
    [SKETCH_ADD_SPARE] = add_spare,
    [SKETCH_RENAME] = rename_field,
    [SKETCH_WIDEN_SPARE] = widen_spare,
    [SKETCH_ADD] = add_field,
    [SKETCH_REMOVE] = remove_field,
    [SKETCH_RESIZE] = resize,
    [SKETCH_RETYPE] = retype,
    [SKETCH_SWAP] = swap,
    [SKETCH_MOVE] = move,
    [SKETCH_EDIT_MEMBERS] = edit_members,
    [SKETCH_EDIT_RANGE] = edit_range,
    [SKETCH_EDIT_COUNT] = edit_count,
    [SKETCH_EDIT_DEFAULT] = edit_default,
    [SKETCH_FLIP_ENDIAN] = flip_endian,
    [SKETCH_FLIP_FILL] = flip_fill,
    [SKETCH_RESIZE_RECORD] = resize_record,
    [SKETCH_FLIP_PACKED] = flip_packed,
    [SKETCH_FLIP_FIELD_ENDIAN] = flip_field_endian,
    [SKETCH_RESCALE] = rescale,
    [SKETCH_ADD_CASE] = add_case,
};

SketchRecordSet sketch_edit(Sketch *sketch, unsigned position, SketchEdit edit, Random *random)
{
    unsigned field_count = sketch->records[position].field_count;
    for (unsigned attempt = 0; field_count && attempt < 12; attempt++) {
        Sketch copy = *sketch;
        SketchRecord *record = &copy.records[position];
        SketchField *field = &record->fields[random_between(random, 0, field_count - 1)];
        Draft draft = {&copy, random, record, field, only(&copy, record)};
        if (field->type.kind != SKETCH_RESERVED && edits[edit](&draft) && is_valid(&copy)) {
            *sketch = copy;
            return draft.rewritten;
        }
    }
    return 0;
}
