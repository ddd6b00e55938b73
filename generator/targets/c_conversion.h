/* One stage of an upgrade in C: the names of its types and functions, and their template data. */
#ifndef LAYOUTC_TARGETS_C_CONVERSION_H
#define LAYOUTC_TARGETS_C_CONVERSION_H

#include "migrate/upgrade.h"

/* The groups of helpers that the conversions call. */
typedef struct {
    bool wide, reverse, scale, floats;
} Calls;

typedef struct {
    Arena *arena;
    const char *prefix;
    const char *name; /* "v1", as in ry_v1_R; null for the current schema */
    Calls *calls;
    Values tables;
    Map table_positions; /* by a table's address */
    Strings table_names;
} Layout;

/* "ry_v1_R", or "ry_R". */
const char *layout_type(const Layout *layout, const Record *record);

/* "ry_migrate_v1_R", where `verb` is "migrate". */
const char *layout_function(const Layout *layout, const char *verb, const Record *record);

/* `a`, `b` and so on. */
const char *parameter_name(Arena *arena, size_t position);

/* A parameter for each of these records. */
Value parameters_data(const Layout *layout, const Records *records);

/* How a variable holds a record: as one word, several words or its bytes. */
Value storage_data(const Layout *layout, const char *variable, const Record *record);

/* The function `name`, which makes a `result` from records of `layout`. It adds the tables that it
 * needs to `layout`. */
Value conversion_data(Layout *layout, const Conversion *conversion, const char *name,
                      const char *result);

#endif
