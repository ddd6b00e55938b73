/* The meaning of {{#@if a < b}}. */
#ifndef LAYOUTC_TEMPLATE_COMPARE_H
#define LAYOUTC_TEMPLATE_COMPARE_H

#include "template/faults.h"

/* Whether the tag's comparison holds, as a boolean; null after an error. */
Value compare_values(Faults *faults, const Op *op, Value left, Value right);

#endif
