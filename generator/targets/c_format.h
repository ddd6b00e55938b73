/* How a record's `_format` goes through its fields. */
#ifndef LAYOUTC_TARGETS_C_FORMAT_H
#define LAYOUTC_TARGETS_C_FORMAT_H

#include "model/model.h"

/* The statements of `_format`, in order. `fields` is the record's list of that name. */
Value c_printing_data(Arena *arena, const Record *record, const List *fields);

#endif
