/* make_case schema|probes|values SEED: prints one part of a random test case. */
#include "support/sketch.h"

enum {
    RECORD_COUNT = 40,
    SWAPPED_COUNT = 18,
    VALUES_PER_RECORD = 2,
};

static bool has_variant(const SketchRecord *record)
{
    sketch_each_field(field, record)
    {
        if (field->type.kind == SKETCH_VARIANT) {
            return true;
        }
    }
    return false;
}

static bool is_member(const Sketch *sketch, const SketchRecord *record, const SketchField *field)
{
    return sketch_record_bits(sketch, record) <= 64 && !record->is_packed && !has_variant(record) &&
           !field->count && !field->type.bias &&
           (!field->is_swapped || sketch_width(sketch, &field->type) == 8) &&
           sketch_is_integer(&field->type);
}

static void print_functions(const Sketch *sketch, const SketchRecord *record)
{
    sketch_print_probes(sketch, record);
    sketch_each_field(field, record)
    {
        if (is_member(sketch, record, field)) {
            printf("MEMBER(%s, %s)\n", record->name, field->name);
        }
    }
}

static void print_aliases(const SketchRecord *record, const SketchField *field)
{
    const SketchType *type = &field->type;
    for (unsigned i = 0; i < type->member_count; i++) {
        if (type->members[i].has_alias && type->name[0]) {
            printf(", .aliases[%u] = (Operand)t_%s_Also_%s", i, type->name, type->members[i].name);
        } else if (type->members[i].has_alias) {
            printf(", .aliases[%u] = (Operand)t_%s_%s_Also_%s", i, record->name, field->name,
                   type->members[i].name);
        }
    }
}

static void print_entries(const Sketch *sketch, const SketchRecord *record)
{
    printf("    *records++ = (RecordProbe){RECORD_PROBE(%s)};\n", record->name);
    sketch_each_field(field, record)
    {
        fputs("    *fields++ = (FieldProbe){", stdout);
        sketch_print_field_probe(record, field);
        print_aliases(record, field);
        if (is_member(sketch, record, field)) {
            printf(", WITH_MEMBER(%s, %s)", record->name, field->name);
        }
        if (field->count) {
            printf(", WITH_COUNT(%s, %s)", record->name, field->name);
        }
        if (sketch_is_integer(&field->type) || sketch_is_real(&field->type)) {
            printf(", WITH_LIMITS(%s, %s, %s)", record->name, field->name,
                   sketch_operand(&field->type));
        }
        puts("};");
    }
}

/* Each record that fits in a property gets one, whose index is the record's position. */
static void print_properties(const Sketch *sketch)
{
    puts("properties:");
    for (unsigned i = 0; i < sketch->record_count; i++) {
        const SketchRecord *record = &sketch->records[i];
        unsigned bits = sketch_record_bits(sketch, record);
        if (bits <= 64) {
            printf("  P%u: {index: %u, bits: %u, records: %s}\n", i, i, bits, record->name);
        }
    }
}

/* The C file that ties random_codec.h to probe.h. */
static void print_probes(const Sketch *sketch, uint64_t seed)
{
    puts("#include \"random_codec.h\"\n#include \"targets/c/random/probe.h\"\nSEND_FUNCTION");
    printf("const uint64_t probed_seed = UINT64_C(%" PRIu64 ");\n", seed);
    printf("const unsigned probed_record_count = %u;\n", RECORD_COUNT);
    printf("const unsigned probed_swapped_count = %u;\n", SWAPPED_COUNT);
    for (unsigned i = 0; i < sketch->record_count; i++) {
        print_functions(sketch, &sketch->records[i]);
    }
    puts("void list_probes(RecordProbe *records, FieldProbe *fields)\n{");
    for (unsigned i = 0; i < sketch->record_count; i++) {
        print_entries(sketch, &sketch->records[i]);
    }
    puts("}");
}

/* Lines of tab-separated columns: a record, a value, and its fields. */
static void print_values(const Sketch *sketch, uint64_t seed)
{
    Random random = {seed};
    for (unsigned i = 0; i < sketch->record_count * VALUES_PER_RECORD; i++) {
        const SketchRecord *record = &sketch->records[i / VALUES_PER_RECORD];
        SketchBits bits = sketch_random_value(sketch, record, &random);
        printf("%s\t", record->name);
        sketch_print_hex(stdout, &bits);
        putchar('\t');
        sketch_print_value(stdout, sketch, record, &bits, "\t");
        puts("");
    }
}

int main(int argc, char **argv)
{
    static Sketch sketch;
    CHECK_EQUAL(argc, 3);
    uint64_t seed = strtoull(argv[2], NULL, 10);
    sketch_random(&sketch, seed, RECORD_COUNT);
    sketch_add_swapped(&sketch, seed, SWAPPED_COUNT);
    sketch_open_some(&sketch, seed);
    if (strcmp(argv[1], "schema") == 0) {
        sketch_print_yaml(stdout, &sketch);
        print_properties(&sketch);
    } else if (strcmp(argv[1], "probes") == 0) {
        print_probes(&sketch, seed);
    } else {
        CHECK_TEXT(argv[1], "values");
        print_values(&sketch, seed);
    }
    return 0;
}
