/* Compares generated code, reached through its probes, with the reference. */
#ifndef LAYOUTC_TESTS_CHECK_H
#define LAYOUTC_TESTS_CHECK_H

#include "targets/c/random/probe.h"

#define CHECK_BITS(actual, expected) CHECK(memcmp(&(actual), &(expected), sizeof(SketchBits)) == 0)

/* The record under test. */
typedef struct {
    const Sketch *sketch;
    const SketchRecord *record;
    Random *random;
} Trial;

/* Noise in the lowest `count` bits, and zero above. */
static inline SketchBits noise(Random *random, unsigned count)
{
    SketchBits bits = {{0}};
    for (unsigned at = 0; at < count; at += 64) {
        bits.words[at / 64] = random_next(random) & sketch_mask(count - at);
    }
    return bits;
}

/* Noise in every bit of the record's memory, even past its width. */
static inline SketchBits dirty_memory(const Trial *trial)
{
    return noise(trial->random, sketch_memory_bits(trial->sketch, trial->record));
}

/* Constants, the default, validity, bytes, text and the codec. */
void check_record(const Trial *trial, const RecordProbe *probe);

/* Constants, the getter, the member of `.fields` and both setters. */
void check_field(const Trial *trial, const SketchField *field, const FieldProbe *probe);

/* The same for a nested record, and for every case of a variant. */
void check_parts(const Trial *trial, const SketchField *field, const FieldProbe *probe);

#endif
