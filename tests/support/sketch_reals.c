/* The reference for reals. Each operation must round to double once. */
#include "support/sketch.h"

#include <math.h>

bool sketch_is_real(const SketchType *type)
{
    return type->kind == SKETCH_REAL || type->kind == SKETCH_STEP || type->kind == SKETCH_WRAP;
}

double sketch_real(const SketchType *type, double steps)
{
    if (type->kind == SKETCH_STEP) {
        return steps * type->numerator / type->denominator;
    }
    double top = (double)sketch_mask(type->bits) + (type->kind == SKETCH_WRAP);
    double above = (type->real_high - type->real_low) * (steps / top);
    return steps == top ? type->real_high : type->real_low + above;
}

double sketch_real_of(const Sketch *sketch, const SketchType *type, uint64_t code)
{
    return sketch_real(type, (double)(int64_t)sketch_integer(sketch, type, code));
}

double sketch_real_min(const SketchType *type)
{
    return type->kind == SKETCH_STEP ? sketch_real(type, (double)type->low) : type->real_low;
}

double sketch_real_max(const SketchType *type)
{
    return type->kind == SKETCH_STEP ? sketch_real(type, (double)type->high) : type->real_high;
}

static bool is_within_bounds(const SketchType *type, double real)
{
    return real >= sketch_real_min(type) && real <= sketch_real_max(type);
}

bool sketch_takes_real(const SketchType *type, double real)
{
    return type->kind == SKETCH_WRAP ? isfinite(real) != 0 : is_within_bounds(type, real);
}

static int64_t whole_steps(const SketchType *type, double steps)
{
    if (type->rounding == SKETCH_NEAREST) {
        return (int64_t)round(steps);
    }
    return (int64_t)(type->rounding == SKETCH_DOWN ? floor(steps) : trunc(steps));
}

/* The greatest number of steps whose value is at most `real`. */
static int64_t step_below(const SketchType *type, double real)
{
    int64_t steps = (int64_t)(real * type->denominator / type->numerator) + 2;
    while (sketch_real(type, (double)steps) > real) {
        steps--;
    }
    return steps;
}

static int64_t fixed_steps(const SketchType *type, double real)
{
    if (!is_within_bounds(type, real)) {
        return real > sketch_real_max(type) ? type->high : type->low;
    }
    if (type->rounding == SKETCH_NEAREST) {
        return whole_steps(type, real * type->denominator / type->numerator);
    }
    return type->rounding == SKETCH_TOWARD_ZERO && real < 0 ? -step_below(type, -real)
                                                            : step_below(type, real);
}

static int64_t angle_steps(const SketchType *type, double real)
{
    if (!isfinite(real)) {
        return 0;
    }
    double span = type->real_high - type->real_low;
    bool is_inside = real >= type->real_low && real < type->real_high;
    double angle = is_inside ? real : fmod(real, span);
    double steps = ldexp((angle - type->real_low) / span, (int)type->bits);
    bool is_on_step = is_inside && sketch_real(type, round(steps)) == real;
    return whole_steps(type, is_on_step ? round(steps) : steps);
}

static int64_t even_steps(const SketchType *type, double real)
{
    int64_t top = (int64_t)sketch_mask(type->bits);
    if (real >= type->real_high) {
        return top;
    }
    double share = (real - type->real_low) / (type->real_high - type->real_low);
    double steps = share * (double)top;
    return real > type->real_low ? (int64_t)(steps + 0.5) : 0;
}

uint64_t sketch_real_code(const Sketch *sketch, const SketchType *type, double real)
{
    int64_t steps = type->kind == SKETCH_STEP   ? fixed_steps(type, real)
                    : type->kind == SKETCH_WRAP ? angle_steps(type, real)
                                                : even_steps(type, real);
    return sketch_code(sketch, type, (uint64_t)steps);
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

double sketch_double(uint64_t code)
{
    double value;
    memcpy(&value, &code, sizeof value);
    return value;
}

uint64_t sketch_double_code(double value)
{
    uint64_t code;
    memcpy(&code, &value, sizeof code);
    return code;
}
