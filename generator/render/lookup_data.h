/* Tables and lookups as template data. */
#ifndef LAYOUTC_RENDER_LOOKUP_DATA_H
#define LAYOUTC_RENDER_LOOKUP_DATA_H

#include "render/view.h"

/* A table, with its columns and the searches that steps make in it. */
Value table_data(Arena *arena, const View *view, const Table *table);

/* A lookup, with its inputs and chains. */
Value lookup_data(Arena *arena, const View *view, const Lookup *lookup);

#endif
