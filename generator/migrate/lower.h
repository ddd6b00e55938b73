#ifndef LAYOUTC_MIGRATE_LOWER_H
#define LAYOUTC_MIGRATE_LOWER_H

#include "match/trace.h"
#include "migrate/migration.h"
#include "migrate/recoder.h"

/* Turns a trace into a conversion for each new record. They live in the recoder's arena, and point
 * to nothing in the trace. */
Conversion *lower_trace(Recoder *recoder, Arena *scratch, const Match *match, const Trace *trace);

#endif
