/* The reference for what a sketch's bits mean, and which values it allows. */
#include "support/sketch.h"

bool sketch_is_integer(const SketchType *type)
{
    return type->kind != SKETCH_REAL && type->kind != SKETCH_FLOAT32 &&
           type->kind != SKETCH_NESTED && type->kind != SKETCH_RESERVED;
}

bool sketch_is_signed(const SketchType *type)
{
    return type->kind == SKETCH_SIGNED || (type->kind == SKETCH_RANGE && type->low < 0);
}

uint64_t sketch_integer(const Sketch *sketch, const SketchType *type, uint64_t code)
{
    unsigned width = sketch_width(sketch, type);
    bool negative = sketch_is_signed(type) && code > sketch_mask(width - 1);
    return negative ? code | ~sketch_mask(width) : code;
}

static uint64_t least_member(const SketchType *type)
{
    uint64_t least = UINT64_MAX;
    for (unsigned i = 0; i < type->member_count; i++) {
        least = type->members[i].value < least ? type->members[i].value : least;
    }
    return least;
}

static uint64_t greatest_member(const SketchType *type)
{
    uint64_t greatest = 0;
    for (unsigned i = 0; i < type->member_count; i++) {
        greatest = type->members[i].value > greatest ? type->members[i].value : greatest;
    }
    return greatest;
}

static uint64_t all_flags(const SketchType *type)
{
    uint64_t all = 0;
    for (unsigned i = 0; i < type->member_count; i++) {
        all |= type->members[i].value;
    }
    return all;
}

static bool is_member(const SketchType *type, uint64_t code)
{
    for (unsigned i = 0; i < type->member_count; i++) {
        if (type->members[i].value == code) {
            return true;
        }
    }
    return false;
}

uint64_t sketch_min(const Sketch *sketch, const SketchType *type)
{
    switch (type->kind) {
    case SKETCH_SIGNED:
        return ~sketch_max(sketch, type);
    case SKETCH_RANGE:
        return (uint64_t)type->low;
    case SKETCH_ENUM:
        return type->is_open ? 0 : least_member(type);
    default:
        return 0;
    }
}

uint64_t sketch_max(const Sketch *sketch, const SketchType *type)
{
    if (type->is_open) {
        return sketch_mask(sketch_width(sketch, type));
    }
    switch (type->kind) {
    case SKETCH_SIGNED:
        return sketch_mask(type->bits - 1);
    case SKETCH_CAPACITY:
        return type->capacity - 1;
    case SKETCH_RANGE:
        return (uint64_t)type->high;
    case SKETCH_ENUM:
        return greatest_member(type);
    case SKETCH_FLAGS:
        return all_flags(type);
    case SKETCH_BOOL:
        return 1;
    default:
        return sketch_mask(sketch_width(sketch, type));
    }
}

double sketch_real(const SketchType *type, double steps)
{
    double top = (double)sketch_mask(type->bits);
    double above = (type->real_high - type->real_low) * (steps / top);
    return steps == top ? type->real_high : type->real_low + above;
}

uint64_t sketch_real_code(const SketchType *type, double real)
{
    if (real >= type->real_high) {
        return sketch_mask(type->bits);
    }
    double share = (real - type->real_low) / (type->real_high - type->real_low);
    double steps = share * (double)sketch_mask(type->bits);
    return real > type->real_low ? (uint64_t)(steps + 0.5) : 0;
}

float sketch_float(uint64_t code)
{
    uint32_t narrow = (uint32_t)code;
    float value;
    memcpy(&value, &narrow, sizeof value);
    return value;
}

uint64_t sketch_float_code(float value)
{
    uint32_t code;
    memcpy(&code, &value, sizeof code);
    return code;
}

bool sketch_allows(const Sketch *sketch, const SketchType *type, uint64_t code)
{
    switch (type->kind) {
    case SKETCH_RANGE: {
        int64_t value = (int64_t)sketch_integer(sketch, type, code);
        return value >= type->low && value <= type->high;
    }
    case SKETCH_CAPACITY:
        return code < type->capacity;
    case SKETCH_ENUM:
        return type->is_open || is_member(type, code);
    case SKETCH_FLAGS:
        return type->is_open || (code & ~all_flags(type)) == 0;
    case SKETCH_NESTED:
        return sketch_is_valid(sketch, &sketch->records[type->record], &(SketchBits){{code}});
    default:
        return true;
    }
}

bool sketch_is_valid(const Sketch *sketch, const SketchRecord *record, const SketchBits *bits)
{
    sketch_each_field(field, record)
    {
        for (unsigned i = 0; i < sketch_elements(field); i++) {
            if (!sketch_allows(sketch, &field->type, sketch_read(sketch, record, field, i, bits))) {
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
    if (type->kind == SKETCH_NESTED) {
        return sketch_default(sketch, &sketch->records[type->record]).words[0];
    }
    if (type->kind == SKETCH_REAL) {
        return type->real_high >= 0 ? sketch_real_code(type, 0) : 0;
    }
    if (type->kind == SKETCH_ENUM) {
        return least_member(type);
    }
    return sketch_allows(sketch, type, 0) ? 0 : sketch_min(sketch, type);
}

SketchBits sketch_default(const Sketch *sketch, const SketchRecord *record)
{
    SketchBits bits = {{0}};
    sketch_each_field(field, record)
    {
        for (unsigned i = 0; i < sketch_elements(field); i++) {
            sketch_write(sketch, record, field, i, &bits, default_code(sketch, field));
        }
    }
    return bits;
}
