#include "model/model.h"

Type type_of_width(TypeKind kind, unsigned bits, bool is_signed)
{
    uint64_t max = low_mask(bits - is_signed);
    return (Type){.kind = kind,
                  .bits = bits,
                  .is_signed = is_signed,
                  .min = is_signed ? (Int){~max, true} : int_unsigned(0),
                  .max = int_unsigned(max)};
}

const char *type_kind_name(TypeKind kind)
{
    static const char *const names[] = {"broken", "integer", "bool",    "enum",
                                        "flags",  "real",    "float32", "record"};
    return names[kind];
}

static unsigned magnitude_bits(Int value)
{
    return bit_length(value.negative ? ~value.bits : value.bits);
}

unsigned type_fewest_bits(const Type *type)
{
    unsigned low = magnitude_bits(type->min);
    unsigned high = magnitude_bits(type->max);
    unsigned bits = (low > high ? low : high) + type->is_signed;
    return bits ? bits : 1;
}

uint64_t type_capacity(const Type *type)
{
    uint64_t last = type_has_members(type) ? low_mask(type->bits) : type->max.bits - type->min.bits;
    return last == UINT64_MAX ? last : last + 1;
}

unsigned type_headroom(const Type *type)
{
    uint64_t capacity = type_capacity(type);
    uint64_t unused = capacity - type->used;
    for (; capacity > UINT64_MAX / 100; capacity /= 2) {
        unused /= 2;
    }
    return (unsigned)(unused * 100 / capacity);
}

Int type_integer(const Type *type, uint64_t code)
{
    bool negative = type->is_signed && code > low_mask(type->bits - 1);
    return (Int){negative ? code | ~low_mask(type->bits) : code, negative};
}

bool type_allows_integer(const Type *type, Int value)
{
    if (int_less(value, type->min) || int_less(type->max, value)) {
        return false;
    }
    switch (type->kind) {
    case TYPE_ENUM:
        return member_with_value(type->members, value.bits) != NULL;
    case TYPE_FLAGS:
        return (value.bits & ~type->max.bits) == 0;
    case TYPE_RECORD:
        return record_allows(type->record, &value.bits);
    default:
        return true;
    }
}

bool type_allows(const Type *type, uint64_t code)
{
    return type_allows_integer(type, type_integer(type, code));
}

bool type_is_constrained(const Type *type)
{
    switch (type->kind) {
    case TYPE_ENUM:
        return type->members->by_value.count - 1 != low_mask(type->bits);
    case TYPE_RECORD:
        return type->record->is_constrained;
    default:
        return type->max.bits - type->min.bits != low_mask(type->bits);
    }
}

uint64_t type_default(const Type *type)
{
    switch (type->kind) {
    case TYPE_REAL:
        return type->low <= 0 && 0 <= type->high ? real_to_code(type, 0) : 0;
    case TYPE_RECORD:
        return type->record->default_words[0];
    default:
        return type_allows(type, 0) ? 0 : type->min.bits & low_mask(type->bits);
    }
}

uint64_t real_to_code(const Type *type, double value)
{
    double steps = (double)low_mask(type->bits);
    return (uint64_t)((value - type->low) / (type->high - type->low) * steps + 0.5);
}

double real_from_code(const Type *type, uint64_t code)
{
    uint64_t steps = low_mask(type->bits);
    return code == steps ? type->high
                         : type->low + (type->high - type->low) * ((double)code / (double)steps);
}

static int compare_with_value(const void *value, const void *member)
{
    return COMPARE(*(const uint64_t *)value, ((const Member *)member)->value);
}

const Member *member_with_value(const Members *members, uint64_t value)
{
    return bsearch(&value, members->by_value.items, members->by_value.count, sizeof(Member),
                   compare_with_value);
}

static int compare_with_name(const void *name, const void *member)
{
    return strcmp(name, (*(const Member *const *)member)->def.name);
}

const Member *member_named(const Members *members, const char *name)
{
    const Member *const *found = bsearch(name, members->by_name.items, members->by_name.count,
                                         sizeof *found, compare_with_name);
    return found ? *found : NULL;
}

bool member_is_one_bit(const Member *member)
{
    return member->value && !(member->value & (member->value - 1));
}
