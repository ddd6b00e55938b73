/* Where each new field gets its value from, when values saved under an old schema are converted. */
#ifndef LAYOUTC_MIGRATE_MIGRATION_H
#define LAYOUTC_MIGRATE_MIGRATION_H

#include "match/match.h"

/* An old record that feeds a new one: a parameter, or a part of one. */
typedef struct {
    const Record *record;
    const Record *parameter; /* itself, or the one that it is nested in */
    unsigned shift;          /* within the parameter */
    bool is_ambiguous;       /* it is nested there more than once */
} Feed;

/* How one new field is filled. */
typedef struct {
    const Field *field;
    FieldRef old;
    bool converts_nested; /* it is filled by its own record's conversion */
    const char *problem;  /* why it cannot be filled, or null */
} Step;

/* How one new record is filled. */
typedef struct {
    const Record *record;
    Vec(Step) steps;
    Vec(Feed) feeds; /* by name */
    bool has_changed;
    bool is_needed; /* it gets a function */
} Conversion;

/* What is known of an old field. */
typedef struct {
    bool is_dropped;
    bool is_opened; /* a nested record from which fields are taken to other records */
} Fate;

typedef struct {
    Arena *arena;
    Diag *diag;
    Match match;
    Conversion *conversions; /* for each new record */
    Fate **fates;            /* for each old record and field */
    bool *is_saved;          /* for each old record: stored, or nested in one that is saved */
} Migration;

/* `drops` are old fields, each as Record.field. False after reporting what would be lost. */
bool migration_plan(Arena *arena, Diag *diag, const Match *match, Strings drops,
                    Migration *migration);

/* Whether any record gets a function. */
bool migration_has_work(const Migration *migration);

/* Null if that record does not feed the conversion. */
const Feed *conversion_feed(const Conversion *conversion, const Record *old);

static inline bool feed_is_parameter(const Feed *feed)
{
    return feed->parameter == feed->record;
}

static inline Fate *fate_of(const Migration *migration, const Record *record, const Field *field)
{
    return &migration->fates[record->position][field - record->fields.items];
}

/* The record that a field holds, or null. */
static inline const Record *nested_record(const Field *field)
{
    return field ? field_record(field) : NULL;
}

/* conversions.c: fills in `conversions`, and marks the fields that they open. */
void plan_conversions(Migration *migration);

/* header.c: the data for templates/migrate/. Reports C names that are taken. */
Value migration_data(const Migration *migration, const char *name);

#endif
