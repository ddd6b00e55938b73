/* The reference for records within records: nested ones, and the cases of variants. */
#include "support/sketch.h"

bool sketch_has_parts(const SketchType *type)
{
    return type->kind == SKETCH_NESTED || type->kind == SKETCH_VARIANT;
}

SketchRecordSet sketch_parts_of(const SketchType *type)
{
    SketchRecordSet set = (SketchRecordSet)(type->kind == SKETCH_NESTED || type->has_else)
                          << type->record;
    for (unsigned i = 0; i < type->case_count; i++) {
        set |= UINT64_C(1) << type->cases[i].record;
    }
    return set;
}

const SketchField *sketch_tag(const SketchRecord *record, const SketchField *variant)
{
    SketchField wanted = {.count = 0};
    memcpy(wanted.name, variant->type.tag, SKETCH_NAME_SIZE);
    return sketch_counterpart(record, &wanted);
}

static bool switches_on(const SketchRecord *record, const SketchField *field,
                        const SketchField *tag)
{
    return field->type.kind == SKETCH_VARIANT && sketch_tag(record, field) == tag;
}

bool sketch_is_tag(const SketchRecord *record, const SketchField *field)
{
    sketch_each_field(other, record)
    {
        if (switches_on(record, other, field)) {
            return true;
        }
    }
    return false;
}

const SketchCase *sketch_listed_case(const SketchType *variant, const SketchMember *member)
{
    for (unsigned i = 0; member && i < variant->case_count; i++) {
        if (strcmp(variant->cases[i].member, member->name) == 0) {
            return &variant->cases[i];
        }
    }
    return NULL;
}

const SketchRecord *sketch_case(const Sketch *sketch, const SketchType *variant,
                                const SketchMember *member)
{
    const SketchCase *listed = sketch_listed_case(variant, member);
    if (listed) {
        return &sketch->records[listed->record];
    }
    return variant->has_else ? &sketch->records[variant->record] : NULL;
}

const SketchMember *sketch_active_member(const Sketch *sketch, const SketchRecord *record,
                                         const SketchField *variant, const SketchBits *bits)
{
    const SketchField *tag = sketch_tag(record, variant);
    uint64_t code = sketch_read(sketch, record, tag, 0, bits);
    return sketch_member_at(&tag->type, sketch_integer(sketch, &tag->type, code));
}

static const SketchRecord *held_record(const Sketch *sketch, const SketchRecord *record,
                                       const SketchField *field, const SketchBits *bits)
{
    if (field->type.kind == SKETCH_NESTED) {
        return &sketch->records[field->type.record];
    }
    return sketch_case(sketch, &field->type, sketch_active_member(sketch, record, field, bits));
}

/* Copies a part into its field's element, or out of it. It starts where the holder's filling does.
 */
static void copy_part(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                      SketchPart *part, SketchBits *element, bool is_inward)
{
    unsigned bits = part->record ? sketch_record_bits(sketch, part->record) : 0;
    unsigned start = record->fill_msb ? sketch_width(sketch, &field->type) - bits : 0;
    for (unsigned i = 0; i < bits; i++) {
        if (is_inward) {
            sketch_put(element, start + i, 1, sketch_get(&part->bits, i, 1));
        } else {
            sketch_put(&part->bits, i, 1, sketch_get(element, start + i, 1));
        }
    }
}

SketchPart sketch_read_part(const Sketch *sketch, const SketchRecord *record,
                            const SketchField *field, unsigned index, const SketchBits *bits)
{
    SketchPart part = {.record = held_record(sketch, record, field, bits)};
    SketchBits element = sketch_read_wide(sketch, record, field, index, bits);
    copy_part(sketch, record, field, &part, &element, false);
    return part;
}

void sketch_write_part(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                       unsigned index, SketchBits *bits, const SketchPart *part)
{
    SketchPart source = *part;
    SketchBits element = {{0}};
    copy_part(sketch, record, field, &source, &element, true);
    sketch_write_wide(sketch, record, field, index, bits, &element);
}

void sketch_reset_part(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                       unsigned index, SketchBits *bits)
{
    SketchPart part = {.record = held_record(sketch, record, field, bits)};
    if (part.record) {
        part.bits = sketch_default(sketch, part.record);
    }
    sketch_write_part(sketch, record, field, index, bits, &part);
}

void sketch_assign(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                   unsigned index, SketchBits *bits, uint64_t code)
{
    const SketchBits before = *bits;
    sketch_write(sketch, record, field, index, bits, code);
    sketch_each_field(other, record)
    {
        if (!switches_on(record, other, field) ||
            sketch_read(sketch, record, field, 0, &before) == code) {
            continue;
        }
        const SketchRecord *held = held_record(sketch, record, other, bits);
        if (!held || held != held_record(sketch, record, other, &before)) {
            sketch_reset_part(sketch, record, other, 0, bits);
        }
    }
}

SketchRecordSet sketch_with_nested(const Sketch *sketch, unsigned position)
{
    SketchRecordSet set = UINT64_C(1) << position;
    sketch_each_field(field, &sketch->records[position])
    {
        for (unsigned i = 0; i < position; i++) {
            set |= sketch_parts_of(&field->type) >> i & 1 ? sketch_with_nested(sketch, i) : 0;
        }
    }
    return set;
}

bool sketch_is_nested(const Sketch *sketch, unsigned position)
{
    for (unsigned i = 0; i < sketch->record_count; i++) {
        sketch_each_field(field, &sketch->records[i])
        {
            if (sketch_parts_of(&field->type) >> position & 1) {
                return true;
            }
        }
    }
    return false;
}
