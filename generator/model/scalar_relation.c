#include "model/scalar.h"

bool scalar_has_same_sort(const Scalar *old, const Scalar *now)
{
    return old->kind == now->kind && old->is_signed == now->is_signed;
}

bool scalar_has_same_range(const Scalar *old, const Scalar *now)
{
    switch (old->kind) {
    case SCALAR_INTEGER:
        return int_equal(old->min, now->min) && int_equal(old->max, now->max);
    case SCALAR_REAL:
        return old->low == now->low && old->high == now->high;
    case SCALAR_BOOL:
    case SCALAR_ENUM:
    case SCALAR_FLAGS:
    case SCALAR_FLOAT32:
        return true;
    }
    abort();
}

bool scalar_has_same_form(const Scalar *old, const Scalar *now)
{
    return scalar_has_same_sort(old, now) && old->bits == now->bits &&
           old->is_open == now->is_open && scalar_has_same_range(old, now) &&
           (!old->members || old->members->by_value.count == now->members->by_value.count);
}

bool scalar_equal(const Scalar *old, const Scalar *now)
{
    return scalar_has_same_form(old, now) &&
           (!old->members || old->members->fingerprint == now->members->fingerprint);
}

static bool covers(const Scalar *outer, const Scalar *inner)
{
    return !int_less(inner->min, outer->min) && !int_less(outer->max, inner->max);
}

/* Whether `outer` allows each of the integers that `inner` does. One of them has no members. */
static bool allows_all(const Scalar *outer, const Scalar *inner)
{
    if (!covers(outer, inner) || !outer->members) {
        return covers(outer, inner);
    }
    if (outer->kind == SCALAR_FLAGS) {
        return (low_mask(bit_length(inner->max.bits)) & ~outer->max.bits) == 0;
    }
    /* This ends within the enum's member count. */
    uint64_t value = inner->min.bits;
    while (value < inner->max.bits && scalar_allows(outer, value)) {
        value++;
    }
    return scalar_allows(outer, value);
}

/* One that is open allows what a plain integer of its width does. */
static Scalar allowed_by(const Scalar *scalar)
{
    return scalar->is_open ? scalar_of_width(SCALAR_INTEGER, scalar->bits, scalar->is_signed)
                           : *scalar;
}

/* Whether `reader` accepts each code of `writer`, as the same number. Between two closed sets of
 * members, only the width is looked at. */
static bool reads_numbers(const Scalar *reader, const Scalar *writer)
{
    Scalar written = allowed_by(writer);
    Scalar read = reader->members && written.members
                      ? scalar_of_width(SCALAR_INTEGER, reader->bits, reader->is_signed)
                      : allowed_by(reader);
    /* A negative code is too short for a wider field, and leaves ones beside a narrower one. */
    return allows_all(&read, &written) && !(written.min.negative && reader->bits != writer->bits);
}

bool scalar_keeps_codes(const Scalar *old, const Scalar *now)
{
    if (!scalar_is_discrete(old) || !scalar_is_discrete(now)) {
        return scalar_equal(old, now);
    }
    if (old->members && now->kind != SCALAR_INTEGER) {
        return old->kind == now->kind && (!old->is_open || reads_numbers(now, old));
    }
    return reads_numbers(now, old);
}

bool scalar_fits_old_reader(const Scalar *old, const Scalar *now)
{
    return scalar_is_discrete(old) && scalar_is_discrete(now) ? reads_numbers(old, now)
                                                              : scalar_equal(old, now);
}

bool scalar_converts(const Scalar *old, const Scalar *now)
{
    return (scalar_is_discrete(old) || !now->members) && (scalar_is_discrete(now) || !old->members);
}
