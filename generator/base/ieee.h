/* IEEE 754 arithmetic done on integers, so that no compiler flag or processor changes a result.
 * Operands are finite, and each result is rounded to nearest, with ties to even. */
#ifndef LAYOUTC_BASE_IEEE_H
#define LAYOUTC_BASE_IEEE_H

#include <stdint.h>

double ieee_add(double a, double b);
double ieee_subtract(double a, double b);
double ieee_multiply(double a, double b);

/* `b` is not zero. */
double ieee_divide(double a, double b);

/* C's fmod, which is exact and has the sign of `a`. `b` is not zero. */
double ieee_modulo(double a, double b);

/* The bits of the nearest float32, which may be an infinity. */
uint32_t ieee_to_float32(double value);

/* The value of a finite float32's bits. */
double ieee_from_float32(uint32_t code);

#endif
