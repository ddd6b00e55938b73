/* A random schema before and after random edits, and the generated code of both. */
#ifndef LAYOUTC_TESTS_DIFF_PROPERTY_CASE_H
#define LAYOUTC_TESTS_DIFF_PROPERTY_CASE_H

#include "targets/c/random/probe.h"

typedef struct {
    Sketch before, after;
    SketchRecordSet at_risk; /* an edit that may do harm reached them, or a record in them */
    SketchRecordSet edited[SKETCH_EDIT_KINDS];
} Case;

/* By the positions of records and fields in a sketch. */
typedef struct {
    RecordProbe records[SKETCH_MAX_RECORDS];
    FieldProbe fields[SKETCH_MAX_RECORDS][SKETCH_MAX_FIELDS];
} Probes;

/* A schema, and its generated code. */
typedef struct {
    const Sketch *sketch;
    const Probes *probes;
} Version;

/* make_case.c writes their definitions. */
extern const Probes before_probes, after_probes;

/* The case depends only on the seed. */
void case_from_seed(Case *edits, uint64_t seed);

/* Saves a random value of a record with the old code and loads it with the new. Returns what went
 * wrong, or null. */
const char *harm_to_random_value(Version before, Version after, unsigned position, Random *random);

#endif
