/* Checks every record and field of one random schema. It prints each name before its checks, so
 * after a failure the last line says where. */
#include "targets/c/random/check.h"

/* What a schema must contain to be a fair test, after each SketchKind. */
enum {
    SEEN_ARRAY = SKETCH_KIND_COUNT,
    SEEN_AT,
    SEEN_DEFAULT,
    SEEN_NAMED_TYPE,
    SEEN_ACROSS_WORDS,
    SEEN_SWAPPED_SIGNED,
    SEEN_SWAPPED_NESTED,
    SEEN_SWAPPED_ARRAY,
    SEEN_SWAPPED_ACROSS_WORDS,
    SEEN_LSB_LITTLE,
    SEEN_LSB_BIG,
    SEEN_MSB_LITTLE,
    SEEN_MSB_BIG,
    SEEN_PACKED_LITTLE, /* from here on, a feature needs all shapes */
    SEEN_PACKED_BIG,
    SEEN_VARIANT_LITTLE,
    SEEN_VARIANT_BIG,
    SEEN_VARIANT_MSB,
    SEEN_WIDE_NESTED,
    SEEN_WIDE_CASE,
    SEEN_BIAS,
    SEEN_NEGATIVE_MEMBER,
    SEEN_ALIAS,
    SEEN_MASK,
    SEEN_COUNT,
};

static void note_shapes(const SketchRecord *record, const SketchType *type, unsigned width,
                        bool *seen)
{
    bool is_variant = type->kind == SKETCH_VARIANT;
    seen[SEEN_PACKED_LITTLE + record->big_endian] |= record->is_packed;
    seen[SEEN_VARIANT_LITTLE + record->big_endian] |= is_variant;
    seen[SEEN_VARIANT_MSB] |= is_variant && record->fill_msb;
    seen[is_variant ? SEEN_WIDE_CASE : SEEN_WIDE_NESTED] |= width > 64;
    seen[SEEN_BIAS] |= type->bias != 0;
    seen[SEEN_NEGATIVE_MEMBER] |= type->member_count && sketch_is_signed(type);
    for (unsigned i = 0; i < type->member_count; i++) {
        uint64_t value = type->members[i].value;
        seen[SEEN_ALIAS] |= type->members[i].has_alias;
        seen[SEEN_MASK] |= type->kind == SKETCH_FLAGS && (value & (value - 1)) != 0;
    }
}

static void note_features(const Sketch *sketch, const SketchRecord *record, bool *seen)
{
    seen[SEEN_LSB_LITTLE + 2 * record->fill_msb + record->big_endian] = true;
    for (unsigned i = 0; i < record->field_count; i++) {
        const SketchField *field = &record->fields[i];
        unsigned shift = sketch_shift(sketch, record, field, 0);
        unsigned width = sketch_width(sketch, &field->type);
        seen[field->type.kind] = true;
        note_shapes(record, &field->type, width, seen);
        seen[SEEN_ARRAY] |= field->count > 1;
        seen[SEEN_AT] |= field->has_at;
        seen[SEEN_DEFAULT] |= field->has_default;
        seen[SEEN_NAMED_TYPE] |= field->type.name[0] != '\0';
        seen[SEEN_ACROSS_WORDS] |= shift % 64 + width > 64;
        if (field->is_swapped && width > 8) {
            seen[SEEN_SWAPPED_SIGNED] |= sketch_is_signed(&field->type);
            seen[SEEN_SWAPPED_NESTED] |= field->type.kind == SKETCH_NESTED;
            seen[SEEN_SWAPPED_ARRAY] |= field->count > 1;
            seen[SEEN_SWAPPED_ACROSS_WORDS] |= shift % 64 + width > 64;
        }
    }
}

static void check_coverage(const Sketch *sketch)
{
    bool seen[SEEN_COUNT] = {false};
    for (unsigned i = 0; i < sketch->record_count; i++) {
        note_features(sketch, &sketch->records[i], seen);
    }
    for (unsigned feature = 0; feature < SEEN_COUNT; feature++) {
        bool is_later = feature >= SEEN_PACKED_LITTLE ||
                        (feature > SKETCH_RESERVED && feature < SKETCH_KIND_COUNT);
        CHECK_EQUAL(seen[feature], sketch->has_all_shapes || !is_later);
    }
}

int main(void)
{
    static Sketch sketch;
    static RecordProbe records[SKETCH_MAX_RECORDS];
    static FieldProbe fields[SKETCH_MAX_RECORDS * SKETCH_MAX_FIELDS];
    setvbuf(stdout, NULL, _IONBF, 0);
    sketch_random(&sketch, probed_seed, probed_record_count);
    sketch_add_swapped(&sketch, probed_seed, probed_swapped_count);
    sketch_open_some(&sketch, probed_seed);
    check_coverage(&sketch);
    list_probes(records, fields);

    Random random = {probed_seed};
    const FieldProbe *next_field = fields;
    for (unsigned i = 0; i < sketch.record_count; i++) {
        Trial trial = {&sketch, &sketch.records[i], &random};
        puts(trial.record->name);
        check_record(&trial, &records[i]);
        sketch_each_field(field, trial.record)
        {
            printf("%s.%s\n", trial.record->name, field->name);
            check_field(&trial, field, next_field++);
        }
    }
    return 0;
}
