/* The old and the new schema, for commands that take OLD NEW, or --against REV SCHEMA. */
#ifndef LAYOUTC_CLI_PAIR_H
#define LAYOUTC_CLI_PAIR_H

#include "cli/command.h"

typedef struct {
    const Schema *before, *after;
    bool is_new; /* the revision does not have the schema, so `before` is an empty one */
} SchemaPair;

/* Loads and checks both. `revision` is the value of --against, or null. False after any error. */
bool run_load_pair(Run *run, const char *revision, SchemaPair *pair);

#endif
