/* The statements that bring a table's rows to the current version. */
#ifndef LAYOUTC_TARGETS_SQL_UPGRADE_H
#define LAYOUTC_TARGETS_SQL_UPGRADE_H

#include "data/value.h"
#include "migrate/upgrade.h"
#include "targets/sql_dialect.h"

/* A list with the UPDATEs for the old versions. It stops at the first that cannot be written, which
 * it reports. */
Value sql_updates_data(Arena *arena, Diag *diag, Dialect dialect, const Upgrade *upgrade,
                       const StorageTable *table);

/* The width of a column's record if the database has a shorter integer type of just that width, in
 * which the top bit is the sign. Otherwise 0. */
unsigned sql_tight_bits(Dialect dialect, const StorageColumn *column);

#endif
