/* make_case schema|probes|values SEED: prints one part of a random test case. */
#include "support/sketch.h"

enum {
    RECORD_COUNT = 40,
    SWAPPED_COUNT = 18,
    VALUES_PER_RECORD = 2,
};

static bool is_member(const Sketch *sketch, const SketchRecord *record, const SketchField *field)
{
    return sketch_record_bits(sketch, record) <= 64 && !field->count &&
           (!field->is_swapped || sketch_width(sketch, &field->type) == 8) &&
           sketch_is_integer(&field->type);
}

static void print_functions(const Sketch *sketch, const SketchRecord *record)
{
    unsigned bits = sketch_record_bits(sketch, record);
    if (bits > 64) {
        printf("WIDE_RECORD(%s)\n", record->name);
    } else {
        printf("NARROW_RECORD(%s, uint%u_t)\n", record->name, sketch_storage_bits(bits));
    }
    sketch_each_field(field, record)
    {
        printf("FIELD(%s, %s, %s, %s)\n", record->name, field->name,
               field->count ? "ELEMENT" : "SCALAR", sketch_operand(sketch, &field->type));
        if (is_member(sketch, record, field)) {
            printf("MEMBER(%s, %s)\n", record->name, field->name);
        }
    }
}

static void print_entries(const Sketch *sketch, const SketchRecord *record)
{
    printf("    *records++ = (RecordProbe){RECORD_PROBE(%s)};\n", record->name);
    sketch_each_field(field, record)
    {
        printf("    *fields++ = (FieldProbe){FIELD_PROBE(%s, %s)", record->name, field->name);
        if (is_member(sketch, record, field)) {
            printf(", WITH_MEMBER(%s, %s)", record->name, field->name);
        }
        if (field->count) {
            printf(", WITH_COUNT(%s, %s)", record->name, field->name);
        }
        if (sketch_is_integer(&field->type) || field->type.kind == SKETCH_REAL) {
            printf(", WITH_LIMITS(%s, %s, %s)", record->name, field->name,
                   sketch_operand(sketch, &field->type));
        }
        puts("};");
    }
}

/* The C file that ties random.h to probe.h. */
static void print_probes(const Sketch *sketch, uint64_t seed)
{
    puts("#include \"random.h\"\n#include \"targets/c/random/probe.h\"");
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
    } else if (strcmp(argv[1], "probes") == 0) {
        print_probes(&sketch, seed);
    } else {
        CHECK_TEXT(argv[1], "values");
        print_values(&sketch, seed);
    }
    return 0;
}
