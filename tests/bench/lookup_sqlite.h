/* The chains of schema/gro.yaml as prepared joins over indexed tables in in-memory SQLite. */
#ifndef LAYOUTC_BENCH_LOOKUP_SQLITE_H
#define LAYOUTC_BENCH_LOOKUP_SQLITE_H

#include <sqlite3.h>

#include "gro.h"

enum {
    CHAIN_COUNT = 5
};

typedef struct {
    sqlite3 *connection;
    sqlite3_stmt *chains[CHAIN_COUNT];
} Database;

Database database_open(const gro_tables *world);
gro_CharacterVisual database_lookup(const Database *database, uint32_t persona_id,
                                    unsigned class_id);
void database_close(Database *database);

#endif
