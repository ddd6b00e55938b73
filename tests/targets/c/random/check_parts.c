#include "targets/c/random/check.h"

enum {
    ROUNDS = 20
};

/* A valid value, or any bits. */
static SketchPart random_part(const Trial *trial, const SketchRecord *record)
{
    return (SketchPart){record,
                        random_chance(trial->random, 60)
                            ? sketch_random_value(trial->sketch, record, trial->random)
                            : noise(trial->random, sketch_record_bits(trial->sketch, record))};
}

static void check_nested(const Trial *trial, const SketchField *field, const FieldProbe *probe,
                         unsigned index)
{
    const SketchBits before = dirty_memory(trial);
    SketchBits bits = before;
    SketchPart held = sketch_read_part(trial->sketch, trial->record, field, index, &before);
    SketchBits got = {{0}};
    probe->access_part(ACCESS_GET, &bits, index, &got);
    CHECK_BITS(got, held.bits);

    SketchPart part = random_part(trial, held.record);
    bool is_valid = sketch_is_valid(trial->sketch, part.record, &part.bits);
    SketchBits after = before;
    sketch_write_part(trial->sketch, trial->record, field, index, &after, &part);
    CHECK_EQUAL(probe->access_part(ACCESS_SET, &bits, index, &part.bits), is_valid);
    CHECK_BITS(bits, *(is_valid ? &after : &before));

    bits = before;
    probe->access_part(ACCESS_SET_UNCHECKED, &bits, index, &part.bits);
    CHECK_BITS(bits, after);
}

static void check_past_the_end(const Trial *trial, const SketchField *field,
                               const FieldProbe *probe, size_t index)
{
    SketchPart part = random_part(trial, &trial->sketch->records[field->type.record]);
    const SketchBits before = dirty_memory(trial);
    SketchBits bits = before;
    CHECK(!probe->access_part(ACCESS_SET, &bits, index, &part.bits));
    probe->access_part(ACCESS_SET_UNCHECKED, &bits, index, &part.bits);
    probe->access_part(ACCESS_GET, &bits, index, &part.bits);
    CHECK_BITS(bits, before);
    CHECK_BITS(part.bits, (SketchBits){{0}});
}

/* The accessors of one member's case, or of `else` if the member is null. Those of `else` serve
 * every tag that selects its record. */
static void check_case(const Trial *trial, const SketchField *field, const FieldProbe *probe,
                       const SketchMember *member, const SketchBits *before)
{
    const Sketch *sketch = trial->sketch;
    const SketchField *tag = sketch_tag(trial->record, field);
    size_t position = member ? (size_t)(member - tag->type.members) : tag->type.member_count;
    const SketchMember *active = sketch_active_member(sketch, trial->record, field, before);
    SketchPart part = random_part(trial, sketch_case(sketch, &field->type, member));
    bool is_active =
        member ? member == active : sketch_case(sketch, &field->type, active) == part.record;

    SketchBits bits = *before;
    SketchBits got = part.bits;
    SketchPart held = sketch_read_part(sketch, trial->record, field, 0, before);
    CHECK_EQUAL(probe->access_part(ACCESS_GET, &bits, position, &got), is_active);
    CHECK_BITS(got, *(is_active ? &held.bits : &part.bits));

    SketchBits after = *before;
    if (member) {
        sketch_assign(sketch, trial->record, tag, 0, &after,
                      sketch_code(sketch, &tag->type, member->value));
    }
    sketch_write_part(sketch, trial->record, field, 0, &after, &part);
    bool is_allowed = (member || is_active) && sketch_is_valid(sketch, part.record, &part.bits);
    CHECK_EQUAL(probe->access_part(ACCESS_SET, &bits, position, &part.bits), is_allowed);
    CHECK_BITS(bits, *(is_allowed ? &after : before));
}

/* Tries every case on one value, whose tag is mostly a member. */
static void check_variant(const Trial *trial, const SketchField *field, const FieldProbe *probe)
{
    const SketchField *tag = sketch_tag(trial->record, field);
    SketchBits before = dirty_memory(trial);
    if (random_chance(trial->random, 80)) {
        uint64_t code = sketch_random_code(trial->sketch, &tag->type, trial->random);
        sketch_write(trial->sketch, trial->record, tag, 0, &before, code);
    }
    for (unsigned i = 0; i <= tag->type.member_count; i++) {
        const SketchMember *member = i < tag->type.member_count ? &tag->type.members[i] : NULL;
        if (sketch_case(trial->sketch, &field->type, member)) {
            check_case(trial, field, probe, member, &before);
        }
    }
}

void check_parts(const Trial *trial, const SketchField *field, const FieldProbe *probe)
{
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (field->type.kind == SKETCH_VARIANT) {
            check_variant(trial, field, probe);
        } else {
            check_nested(trial, field, probe, round % sketch_elements(field));
        }
    }
    if (field->count) {
        check_past_the_end(trial, field, probe, field->count);
        check_past_the_end(trial, field, probe, SIZE_MAX / 2 + 1);
    }
}
