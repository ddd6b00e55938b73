#include "model/scalar.h"

#include "base/ieee.h"

Scalar scalar_of_width(ScalarKind kind, unsigned bits, bool is_signed)
{
    uint64_t max = low_mask(bits - is_signed);
    return (Scalar){.kind = kind,
                    .bits = bits,
                    .is_signed = is_signed,
                    .min = is_signed ? (Int){~max, true} : int_unsigned(0),
                    .max = int_unsigned(max)};
}

Scalar scalar_of_members(ScalarKind kind, const Members *members)
{
    Scalar scalar = {.kind = kind, .members = members};
    vec_each(const Member, member, &members->by_value) {
        scalar.max.bits = member->value | (kind == SCALAR_FLAGS ? scalar.max.bits : 0);
    }
    scalar.min.bits = kind == SCALAR_ENUM ? members->by_value.items[0].value : 0;
    return scalar;
}

void scalar_open(Scalar *scalar)
{
    scalar->is_open = true;
    scalar->min = int_unsigned(0);
    scalar->max = int_unsigned(low_mask(scalar->bits));
}

typedef struct {
    const char *name;
    bool is_discrete;
    unsigned widest;
} Traits;

static Traits traits_of(ScalarKind kind)
{
    switch (kind) {
    case SCALAR_INTEGER:
        return (Traits){"integer", true, 64};
    case SCALAR_BOOL:
        return (Traits){"bool", true, 0};
    case SCALAR_ENUM:
        return (Traits){"enum", true, 64};
    case SCALAR_FLAGS:
        return (Traits){"flags", true, 64};
    case SCALAR_REAL:
        return (Traits){"real", false, MAX_REAL_BITS};
    case SCALAR_FLOAT32:
        return (Traits){"float32", false, 0};
    }
    abort();
}

const char *scalar_kind_name(ScalarKind kind)
{
    return traits_of(kind).name;
}

bool scalar_is_discrete(const Scalar *scalar)
{
    return traits_of(scalar->kind).is_discrete;
}

unsigned scalar_widest(const Scalar *scalar)
{
    return traits_of(scalar->kind).widest;
}

static unsigned magnitude_bits(Int value)
{
    return bit_length(value.negative ? ~value.bits : value.bits);
}

unsigned scalar_fewest_bits(const Scalar *scalar)
{
    unsigned low = magnitude_bits(scalar->min);
    unsigned high = magnitude_bits(scalar->max);
    unsigned bits = GREATEST(low, high) + scalar->is_signed;
    return bits ? bits : 1;
}

uint64_t scalar_capacity(const Scalar *scalar)
{
    uint64_t last = scalar->members ? low_mask(scalar->bits) : scalar->max.bits - scalar->min.bits;
    return last == UINT64_MAX ? last : last + 1;
}

Value scalar_bound(const Scalar *scalar, bool upper)
{
    switch (scalar->kind) {
    case SCALAR_INTEGER:
    case SCALAR_BOOL:
    case SCALAR_ENUM:
    case SCALAR_FLAGS:
        return value_int(upper ? scalar->max : scalar->min);
    case SCALAR_REAL:
        return value_real(upper ? scalar->high : scalar->low);
    case SCALAR_FLOAT32:
        return value_real(upper ? FLT_MAX : -FLT_MAX);
    }
    abort();
}

Int scalar_integer(const Scalar *scalar, uint64_t code)
{
    bool negative = scalar->is_signed && code > low_mask(scalar->bits - 1);
    return (Int){negative ? code | ~low_mask(scalar->bits) : code, negative};
}

uint64_t scalar_integer_code(const Scalar *scalar, Int value)
{
    return value.bits & low_mask(scalar->bits);
}

uint64_t real_to_code(const Scalar *real, double value)
{
    double span = ieee_subtract(real->high, real->low);
    double share = ieee_divide(ieee_subtract(value, real->low), span);
    return (uint64_t)ieee_add(ieee_multiply(share, (double)low_mask(real->bits)), 0.5);
}

double real_from_code(const Scalar *real, uint64_t code)
{
    uint64_t steps = low_mask(real->bits);
    double span = ieee_subtract(real->high, real->low);
    double share = ieee_divide((double)code, (double)steps);
    return code == steps ? real->high : ieee_add(real->low, ieee_multiply(span, share));
}

bool scalar_allows_integer(const Scalar *scalar, Int value)
{
    if (int_less(value, scalar->min) || int_less(scalar->max, value)) {
        return false;
    }
    switch (scalar->kind) {
    case SCALAR_ENUM:
        return scalar->is_open || member_with_value(scalar->members, value.bits) != NULL;
    case SCALAR_FLAGS:
        return (value.bits & ~scalar->max.bits) == 0;
    case SCALAR_INTEGER:
    case SCALAR_BOOL:
    case SCALAR_REAL:
    case SCALAR_FLOAT32:
        return true;
    }
    abort();
}

bool scalar_allows(const Scalar *scalar, uint64_t code)
{
    return scalar_allows_integer(scalar, scalar_integer(scalar, code));
}

bool scalar_is_constrained(const Scalar *scalar)
{
    switch (scalar->kind) {
    case SCALAR_ENUM:
        return !scalar->is_open && scalar->members->by_value.count - 1 != low_mask(scalar->bits);
    case SCALAR_INTEGER:
    case SCALAR_FLAGS:
        return scalar->max.bits - scalar->min.bits != low_mask(scalar->bits);
    case SCALAR_BOOL:
    case SCALAR_REAL:
    case SCALAR_FLOAT32:
        return false;
    }
    abort();
}

uint64_t scalar_default(const Scalar *scalar)
{
    switch (scalar->kind) {
    case SCALAR_INTEGER:
        return scalar_allows(scalar, 0) ? 0 : scalar_integer_code(scalar, scalar->min);
    case SCALAR_ENUM:
        return scalar->members->by_value.items[0].value;
    case SCALAR_REAL:
        return scalar->low <= 0 && 0 <= scalar->high ? real_to_code(scalar, 0) : 0;
    case SCALAR_BOOL:
    case SCALAR_FLAGS:
    case SCALAR_FLOAT32:
        return 0;
    }
    abort();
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
