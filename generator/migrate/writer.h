/* What the files that turn a migration into template data share. */
#ifndef LAYOUTC_MIGRATE_WRITER_H
#define LAYOUTC_MIGRATE_WRITER_H

#include "migrate/migration.h"
#include "render/common_data.h"
#include "targets/c_names.h"
#include "targets/c_types.h"

/* The groups of helpers that the conversions call. */
typedef struct {
    bool wide, is_signed, real, float32, whole;
} Calls;

typedef struct {
    Arena *arena;
    const Migration *migration;
    const Schema *schema;    /* the new one */
    const char *name;        /* of the migration */
    const char **parameters; /* for each old record: its name in the function being written */
    bool uses_code;          /* that function has a variable for an old code */
    Calls calls;
    CNames *schema_names; /* the C names that the schema's own headers have */
    Map names;            /* the C names given out, without the prefix */
    Map table_positions;
    Strings table_names;
    Values tables;
} Writer;

/* names.c */

/* Takes a C name, given without the prefix, and reports it if it is not free. */
void claim_name(Writer *writer, const char *name, Span span);

/* Takes `wanted`, or a name like it that is free. Returns it with the prefix. */
const char *claim_free_name(Writer *writer, const char *wanted);

/* Both with the prefix. */
const char *old_type_name(const Writer *writer, const Record *old);
const char *function_name(const Writer *writer, const Record *record);

/* steps.c */

Value step_data(Writer *writer, const Conversion *conversion, const Step *step);

/* tables.c */

/* The function that turns a step's old member into its new value, or null if it needs none. */
const char *member_table(Writer *writer, const Record *record, const Step *step);

#endif
