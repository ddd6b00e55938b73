#ifndef LAYOUTC_MIGRATE_LOWER_H
#define LAYOUTC_MIGRATE_LOWER_H

#include "migrate/pieces.h"

typedef struct {
    Recoder recoder;
    Store store;
    bool wants_moves;        /* without them, a conversion only says what it refuses */
    Conversion *conversions; /* by the new records' positions */
} Lowering;

/* Turns a trace into a conversion for each of its new records. They point to nothing in the trace.
 */
void lower_trace(Lowering *lowering, Arena *scratch, const Trace *trace);

/* The conversion of a record whose predecessor's bits can be read as they are. */
void lower_unchanged(Lowering *lowering, const Record *old, const Record *record);

#endif
