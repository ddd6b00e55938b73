/* A plan as edits to the YAML. Every pointer is into the schema as it is on the disk. */
#ifndef LAYOUTC_EDIT_EDITS_H
#define LAYOUTC_EDIT_EDITS_H

#include "match/match.h"

typedef enum {
    EDIT_BITS,      /* sets `bits`, adding the key if there is none */
    EDIT_CAPACITY,  /* sets `capacity` */
    EDIT_RANGE_END, /* sets the second bound of `range` */
} EditKey;

typedef struct {
    const Definition *def; /* a named type, a field or a property; its span is that of its name */
    const char *path;      /* "Type", "Record.field" or "PROPERTY" */
    EditKey key;
    Int value;
} ValueEdit;

/* A field that is new to a record: moved there, or added as {name: NAME, capacity: N}. */
typedef struct {
    const Record *record;
    const Field *before; /* the field with `at` that it goes in front of; null for the end */
    FieldRef from;       /* null if it is added */
    bool needs_was;      /* `was` must gain "Record.name", or diff could not follow the move */
    const char *name;
    uint64_t capacity; /* if it is added */
} Arrival;

typedef struct {
    Vec(ValueEdit) values;
    Vec(Arrival) arrivals; /* those bound for one place keep this order */
} Edits;

#endif
