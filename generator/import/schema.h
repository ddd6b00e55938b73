#ifndef LAYOUTC_IMPORT_SCHEMA_H
#define LAYOUTC_IMPORT_SCHEMA_H

#include "import/imported.h"

/* The text of a schema whose records have the bytes of the imported types. */
const char *imported_schema(Arena *arena, const Imported *imported, const char *prefix);

/* Renames the record or enum `from` or, if there is none, the fields and members of that name.
 * False if nothing has it. */
bool imported_rename(Imported *imported, const char *from, const char *to);

#endif
