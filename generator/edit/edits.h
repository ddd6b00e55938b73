/* A list of edits to a schema's YAML. Every pointer is into the schema as it is on the disk. */
#ifndef LAYOUTC_EDIT_EDITS_H
#define LAYOUTC_EDIT_EDITS_H

#include "model/model.h"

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

/* The YAML key that an edit is made under. */
const char *edit_key_name(EditKey key);

/* "Record.field", where a field that moves is now. */
const char *arrival_origin(Arena *arena, const Arrival *arrival);

/* One edit in words: "set `capacity` of WeaponRightHand to 4096". */
const char *value_edit_text(Arena *arena, const ValueEdit *edit);
const char *arrival_text(Arena *arena, const Arrival *arrival);

/* All of them; empty if there is nothing to do. */
Strings edits_in_words(Arena *arena, const Edits *edits);

#endif
