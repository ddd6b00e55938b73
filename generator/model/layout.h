/* The layout pass, which the loader and `plan` share. */
#ifndef LAYOUTC_MODEL_LAYOUT_H
#define LAYOUTC_MODEL_LAYOUT_H

#include "model/model.h"

/* Places every field, and works out what follows: widths, defaults and fingerprints. It may be run
 * again after a change. It reports nothing: the checks find what overflows or overlaps. */
void schema_lay_out(Arena *arena, Schema *schema);

#endif
