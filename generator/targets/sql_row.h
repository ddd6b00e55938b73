/* A row of one table, followed from an old version to the current one. */
#ifndef LAYOUTC_TARGETS_SQL_ROW_H
#define LAYOUTC_TARGETS_SQL_ROW_H

#include "migrate/upgrade.h"
#include "targets/sql_conversion.h"

#define NO_COLUMN SIZE_MAX

/* What a record holds at some version, in terms of the columns as the row has them. */
typedef struct {
    const Term *word;
    size_t origin; /* it is NULL when this column is; NO_COLUMN if it holds only defaults */
} Content;

typedef struct {
    const char *subject;
    const Term *condition;
    size_t origin;
} Refusal;

/* Two columns that share values, so that neither can be converted while the other is NULL. */
typedef struct {
    size_t one, other;
} Bond;

typedef struct {
    Content *contents;     /* by the columns' positions */
    Vec(Refusal) refusals; /* in the order in which they must be tested */
    Vec(Bond) bonds;
} RowUpgrade;

/* For the rows of the version before stage `first`. False after reporting why SQL cannot do it. */
bool sql_follow_row(Arena *arena, Diag *diag, const Upgrade *upgrade, size_t first,
                    const StorageTable *table, RowUpgrade *row);

#endif
