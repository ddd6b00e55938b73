/* The reference for what a sketch's bits mean, and which values it allows. */
#include "support/sketch.h"

bool sketch_is_integer(const SketchType *type)
{
    return type->kind <= SKETCH_FLAGS || type->kind == SKETCH_BOOL;
}

/* The least member of an enum, or the greatest. */
static uint64_t outer_member(const SketchType *type, bool is_least)
{
    int64_t outer = (int64_t)type->members[0].value;
    for (unsigned i = 1; i < type->member_count; i++) {
        int64_t value = (int64_t)type->members[i].value;
        outer = (value < outer) == is_least ? value : outer;
    }
    return (uint64_t)outer;
}

static bool has_range(const SketchType *type)
{
    return type->kind == SKETCH_RANGE || type->kind == SKETCH_STEP;
}

bool sketch_is_signed(const SketchType *type)
{
    return type->kind == SKETCH_SIGNED || (has_range(type) && type->low < 0) ||
           (type->kind == SKETCH_ENUM && (int64_t)outer_member(type, true) < 0);
}

bool sketch_code_is_signed(const SketchType *type)
{
    return type->bias ? type->low < type->bias : sketch_is_signed(type);
}

uint64_t sketch_integer(const Sketch *sketch, const SketchType *type, uint64_t code)
{
    unsigned width = sketch_width(sketch, type);
    bool negative = sketch_code_is_signed(type) && code > sketch_mask(width - 1);
    return (negative ? code | ~sketch_mask(width) : code) + (uint64_t)type->bias;
}

uint64_t sketch_code(const Sketch *sketch, const SketchType *type, uint64_t integer)
{
    return (integer - (uint64_t)type->bias) & sketch_mask(sketch_width(sketch, type));
}

static uint64_t all_flags(const SketchType *type)
{
    uint64_t all = 0;
    for (unsigned i = 0; i < type->member_count; i++) {
        all |= type->members[i].value;
    }
    return all;
}

const SketchMember *sketch_member_at(const SketchType *type, uint64_t value)
{
    for (unsigned i = 0; i < type->member_count; i++) {
        if (type->members[i].value == value) {
            return &type->members[i];
        }
    }
    return NULL;
}

uint64_t sketch_min(const Sketch *sketch, const SketchType *type)
{
    if (type->is_open || type->kind == SKETCH_SIGNED) {
        return sketch_is_signed(type) ? ~sketch_max(sketch, type) : 0;
    }
    switch (type->kind) {
    case SKETCH_STEP:
    case SKETCH_RANGE:
        return (uint64_t)type->low;
    case SKETCH_ENUM:
        return outer_member(type, true);
    default:
        return 0;
    }
}

uint64_t sketch_max(const Sketch *sketch, const SketchType *type)
{
    if (type->is_open) {
        return sketch_mask(sketch_width(sketch, type) - sketch_is_signed(type));
    }
    switch (type->kind) {
    case SKETCH_SIGNED:
        return sketch_mask(type->bits - 1);
    case SKETCH_CAPACITY:
        return type->capacity - 1;
    case SKETCH_STEP:
    case SKETCH_RANGE:
        return (uint64_t)type->high;
    case SKETCH_ENUM:
        return outer_member(type, false);
    case SKETCH_FLAGS:
        return all_flags(type);
    case SKETCH_BOOL:
        return 1;
    default:
        return sketch_mask(sketch_width(sketch, type));
    }
}

bool sketch_allows(const Sketch *sketch, const SketchType *type, uint64_t code)
{
    switch (type->kind) {
    case SKETCH_STEP:
    case SKETCH_RANGE: {
        int64_t value = (int64_t)sketch_integer(sketch, type, code);
        return value >= type->low && value <= type->high;
    }
    case SKETCH_CAPACITY:
        return code < type->capacity;
    case SKETCH_ENUM:
        return type->is_open || sketch_member_at(type, sketch_integer(sketch, type, code));
    case SKETCH_FLAGS:
        return type->is_open || (code & ~all_flags(type)) == 0;
    default:
        return true;
    }
}

static bool element_is_valid(const Sketch *sketch, const SketchRecord *record,
                             const SketchField *field, unsigned index, const SketchBits *bits)
{
    if (sketch_has_parts(&field->type)) {
        SketchPart part = sketch_read_part(sketch, record, field, index, bits);
        return !part.record || sketch_is_valid(sketch, part.record, &part.bits);
    }
    return sketch_allows(sketch, &field->type, sketch_read(sketch, record, field, index, bits));
}

bool sketch_is_valid(const Sketch *sketch, const SketchRecord *record, const SketchBits *bits)
{
    sketch_each_field(field, record)
    {
        for (unsigned i = 0; i < sketch_elements(field); i++) {
            if (!element_is_valid(sketch, record, field, i, bits)) {
                return false;
            }
        }
    }
    return true;
}

static uint64_t default_code(const Sketch *sketch, const SketchField *field)
{
    const SketchType *type = &field->type;
    if (field->has_default) {
        return field->default_code;
    }
    if (type->kind == SKETCH_REAL || type->kind == SKETCH_WRAP) {
        return type->real_low <= 0 && type->real_high >= 0 ? sketch_real_code(sketch, type, 0) : 0;
    }
    if (type->kind == SKETCH_ENUM) {
        return sketch_member_at(type, 0) ? 0 : sketch_code(sketch, type, outer_member(type, true));
    }
    bool lacks_zero = has_range(type) && (type->low > 0 || type->high < 0);
    return sketch_code(sketch, type, lacks_zero ? (uint64_t)type->low : 0);
}

SketchBits sketch_default(const Sketch *sketch, const SketchRecord *record)
{
    SketchBits bits = {{0}};
    sketch_each_field(field, record)
    {
        for (unsigned i = 0; !sketch_has_parts(&field->type) && i < sketch_elements(field); i++) {
            sketch_write(sketch, record, field, i, &bits, default_code(sketch, field));
        }
    }
    sketch_each_field(field, record)
    {
        for (unsigned i = 0; sketch_has_parts(&field->type) && i < sketch_elements(field); i++) {
            sketch_reset_part(sketch, record, field, i, &bits);
        }
    }
    return bits;
}
