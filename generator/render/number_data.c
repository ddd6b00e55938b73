#include "render/number_data.h"

#include "base/ieee.h"

Value stored_data(Arena *arena, const Scalar *scalar)
{
    if (!scalar || scalar_is_float(scalar)) {
        return value_null();
    }
    Scalar stored = scalar_stored(scalar);
    return OBJECT(arena, "stored integer", NULL, {"is_signed", value_bool(stored.is_signed)},
                  {"min", value_int(stored.min)}, {"max", value_int(stored.max)});
}

Value bias_data(Arena *arena, const Scalar *scalar)
{
    if (!scalar || !scalar_is_biased(scalar)) {
        return value_null();
    }
    Int bias = scalar->bias;
    return OBJECT(arena, "bias", NULL, {"value", value_int(bias)},
                  {"is_negative", value_bool(bias.negative)},
                  {"magnitude", value_uint(bias.negative ? 0 - bias.bits : bias.bits)});
}

Value scale_data(Arena *arena, const Scalar *scalar)
{
    if (!scalar || !scalar_is_real(scalar)) {
        return value_null();
    }
    bool is_fixed = scalar->kind == SCALAR_FIXED;
    uint64_t steps = is_fixed ? scalar->max.bits - scalar->min.bits
                              : low_mask(scalar->bits) + (scalar->kind == SCALAR_ANGLE);
    return OBJECT(arena, "scale", NULL,
                  {"span", value_real(ieee_subtract(scalar->high, scalar->low))},
                  {"steps", value_uint(steps)},
                  {"numerator", value_if(is_fixed, value_uint(scalar->step.numerator))},
                  {"denominator", value_if(is_fixed, value_uint(scalar->step.denominator))},
                  {"step", value_text(is_fixed ? step_size_text(arena, scalar->step) : NULL)},
                  {"rounding", value_text(rounding_names[scalar->rounding])});
}
