/* How a scalar's values become codes, as template data. Each is null for a null scalar. */
#ifndef LAYOUTC_RENDER_NUMBER_DATA_H
#define LAYOUTC_RENDER_NUMBER_DATA_H

#include "model/scalar.h"

/* The integer that its bits hold. Null for a float. */
Value stored_data(Arena *arena, const Scalar *scalar);

/* Null without a bias. */
Value bias_data(Arena *arena, const Scalar *scalar);

/* The constants in a real's formulas. Null for any other scalar. */
Value scale_data(Arena *arena, const Scalar *scalar);

#endif
