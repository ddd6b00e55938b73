/* One step of a migration, carried out on terms instead of on values. */
#ifndef LAYOUTC_TARGETS_SQL_CONVERSION_H
#define LAYOUTC_TARGETS_SQL_CONVERSION_H

#include "migrate/migration.h"
#include "targets/sql_term.h"

/* A row does not convert if `condition` holds. It may only be asked of a row that has passed the
 * checks before it. */
typedef struct {
    const Term *condition;
    const char *subject; /* "Look.hat" */
} RowCheck;

typedef struct {
    const Term *word; /* null if SQL cannot work it out exactly */
    Vec(RowCheck) checks;
    const char *obstacle; /* then, why not */
} Converted;

/* `feeds` has a term for each of the conversion's feeds. */
Converted sql_convert(Arena *arena, const Conversion *conversion, const Term *const *feeds);

#endif
