/* The C that ties a sketch's generated code to targets/c/random/probe.h. */
#include "support/sketch.h"

const char *sketch_operand(const SketchType *type)
{
    if (sketch_is_real(type) || type->kind == SKETCH_FLOAT64) {
        return "real";
    }
    return type->kind == SKETCH_FLOAT32 ? "float" : sketch_is_signed(type) ? "signed" : "unsigned";
}

void sketch_print_storage(const Sketch *sketch, const SketchRecord *record)
{
    unsigned bits = sketch_memory_bits(sketch, record);
    if (record->is_packed) {
        printf("PACKED_RECORD(%s, %s)\n", record->name, record->big_endian ? "true" : "false");
    } else if (bits > 64) {
        printf("WIDE_RECORD(%s)\n", record->name);
    } else {
        printf("NARROW_RECORD(%s, uint%u_t)\n", record->name, bits);
    }
}

static void print_variant(const Sketch *sketch, const SketchRecord *record,
                          const SketchField *field)
{
    const SketchType *tag = &sketch_tag(record, field)->type;
    printf("VARIANT(%s, %s,", record->name, field->name);
    for (unsigned i = 0; i <= tag->member_count; i++) {
        const SketchMember *member = i < tag->member_count ? &tag->members[i] : NULL;
        const SketchRecord *held = sketch_case(sketch, &field->type, member);
        if (held) {
            printf(" CASE(%u, %s, %s_%s, %s)", i, record->name, field->name,
                   member ? member->name : "else", held->name);
        }
    }
    puts(")");
}

void sketch_print_probes(const Sketch *sketch, const SketchRecord *record)
{
    sketch_print_storage(sketch, record);
    printf("RECORD_FUNCTIONS(%s)\n", record->name);
    sketch_each_field(field, record)
    {
        const SketchType *type = &field->type;
        const char *where = field->count ? "ELEMENT" : "SCALAR";
        if (type->kind == SKETCH_VARIANT) {
            print_variant(sketch, record, field);
        } else if (type->kind == SKETCH_NESTED) {
            printf("NESTED(%s, %s, %s, %s)\n", record->name, field->name, where,
                   sketch->records[type->record].name);
        } else {
            printf("FIELD(%s, %s, %s, %s)\n", record->name, field->name, where,
                   sketch_operand(type));
        }
    }
}

void sketch_print_field_probe(const SketchRecord *record, const SketchField *field)
{
    printf("%s(%s, %s)", sketch_has_parts(&field->type) ? "PART_PROBE" : "FIELD_PROBE",
           record->name, field->name);
}
