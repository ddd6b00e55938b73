/* The old and the new schema, for commands that take OLD NEW, or --against REV SCHEMA. */
#ifndef LAYOUTC_CLI_PAIR_H
#define LAYOUTC_CLI_PAIR_H

#include "cli/past.h"

typedef struct {
    const Schema *before, *after;
    bool is_new;          /* the revision does not have the schema, so `before` is an empty one */
    const char *revision; /* where `before` is from: an ancestor, if the one asked for is invalid */
} SchemaPair;

/* Loads and checks both. `revision` is the value of --against, or null. False after any error. */
bool run_load_pair(Run *run, const char *revision, SchemaPair *pair);

/* The same, but nothing stands in for a schema that is absent or invalid at the revision. Of the
 * releases, it loads only those after the old schema. */
bool run_load_exact_pair(Run *run, const char *revision, SchemaPair *pair);

#endif
