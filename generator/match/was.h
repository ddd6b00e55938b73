/* What `was` means, for any sort of definition. */
#ifndef LAYOUTC_MATCH_WAS_H
#define LAYOUTC_MATCH_WAS_H

#include "diag/diag.h"
#include "model/record.h"

/* An old definition; `def` is null if there is none. */
typedef struct {
    const Definition *def;
    FormerNames was;
    const Record *record; /* itself, or the one that holds it */
    size_t position;      /* among its like */
} Former;

/* A new definition that has a `was`. */
typedef struct {
    const Definition *def;
    FormerNames was;
    const Record *record;
    size_t position;
    Former former; /* what it turns out to have been */
} Heir;

typedef Vec(Heir) Heirs;

/* Finds the old definition that a name means, as written in the new record `home`. */
typedef Former Finder(const void *context, const Record *home, const FormerName *name);

/* Sets each heir's `former`, and reports two claims on one definition. An entry that the
 * definition already had in the old schema is history, and claims nothing. */
void heirs_settle(Diag *diag, const Heirs *heirs, Finder *find, const void *context);

#endif
