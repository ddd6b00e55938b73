#ifndef LAYOUTC_TARGETS_C_DISPATCH_H
#define LAYOUTC_TARGETS_C_DISPATCH_H

#include "targets/c_conversion.h"
#include "targets/c_overloads.h"

/* For each stored record, the function that takes a row's version as a number. `layouts` has one
 * entry for each stage, and then the current schema's. */
Value dispatch_data(Arena *arena, const Upgrade *upgrade, const Layout *layouts,
                    Overloads *overloads);

#endif
