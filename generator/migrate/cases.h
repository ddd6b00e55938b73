/* Whether a value that counts only in some cases finds its new place active. */
#ifndef LAYOUTC_MIGRATE_CASES_H
#define LAYOUTC_MIGRATE_CASES_H

#include "match/trace.h"
#include "migrate/recoder.h"

typedef enum {
    ARRIVES_NEVER,
    ARRIVES_SOMETIMES,
    ARRIVES_ALWAYS,
    ARRIVES_IF_KEPT, /* always, but for the rows whose tag is a dropped member */
} Arriving;

/* Of the rows in which `old` holds for `source`: in how many `now` holds for the new `row`. */
Arriving cases_arriving(Recoder *recoder, const Row *source, const When *old, const Row *row,
                        const When *now);

#endif
