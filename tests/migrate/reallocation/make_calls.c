/* make_calls WHAT SEED [ORDER]: prints what the reference expects of a migration. WHAT is
 *   schema  the new schema's records
 *   fates   each old field, and `carried` or why it has to be dropped; and each member that is gone
 *   calls   C that calls the functions on standard input, each as `RECORD OLD_RECORD... out` */
#include "migrate/reallocation/migration.h"

#include <stddef.h>

static const char *fate_of(const Case *edits, const SketchField *old)
{
    const SketchField *next = sketch_find(&edits->after, old).field;
    if (!next) {
        return "field-dropped";
    }
    if (!sketch_converts(&old->type, &next->type)) {
        return "no-conversion";
    }
    return sketch_source(&edits->before, &edits->after, next).field ? "carried" : "left-behind";
}

static void print_dropped_members(const Case *edits, const SketchRecord *record,
                                  const SketchField *old)
{
    const SketchField *next = sketch_find(&edits->after, old).field;
    bool has_members = !strcmp(fate_of(edits, old), "carried") && next->type.member_count;
    for (unsigned i = 0; has_members && i < old->type.member_count; i++) {
        const char *name = old->type.members[i].name;
        if (!sketch_member_named(&next->type, name)) {
            printf("%s.%s.%s member-dropped\n", record->name, old->name, name);
        }
    }
}

static void print_fates(const Case *edits)
{
    for (unsigned i = 0; i < edits->before.record_count; i++) {
        const SketchRecord *record = &edits->before.records[i];
        sketch_each_field(field, record)
        {
            printf("%s.%s %s\n", record->name, field->name, fate_of(edits, field));
            print_dropped_members(edits, record, field);
        }
    }
}

static unsigned storage_bits(const Sketch *sketch, const SketchRecord *record)
{
    return sketch_storage_bits(sketch_record_bits(sketch, record));
}

/* An initialiser of `raw` from the SketchBits at `array[index]`. */
static void print_raw(unsigned bits, const char *array, ptrdiff_t index)
{
    if (bits <= 64) {
        printf("{.raw = (uint%u_t)%s[%td].words[0]}", bits, array, index);
        return;
    }
    fputs("{.raw = {", stdout);
    for (unsigned i = 0; i < bits / 64; i++) {
        printf("%s[%td].words[%u], ", array, index, i);
    }
    fputs("}}", stdout);
}

static void print_call(const Case *edits, const SketchRecord *record)
{
    const Sketch *before = &edits->before;
    unsigned bits = storage_bits(&edits->after, record);
    printf("static bool call_%s(const SketchBits *saved, SketchBits *out)\n{\n", record->name);
    printf("(void)saved;\nt_%s r = ", record->name);
    print_raw(bits, "out", 0);
    printf(";\nbool done = t_migrate_old_%s(", record->name);
    for (char name[SKETCH_NAME_SIZE]; scanf("%15s", name) == 1 && strcmp(name, "out") != 0;) {
        const SketchRecord *old = &before->records[position_of(before, name)];
        printf("(t_old_%s)", old->name);
        print_raw(storage_bits(before, old), "saved", old - before->records);
        fputs(", ", stdout);
    }
    puts("&r);");
    puts(bits <= 64 ? "out->words[0] = r.raw;" : "memcpy(out->words, r.raw, sizeof r.raw);");
    puts("return done;\n}");
}

static void print_calls(const Case *edits)
{
    bool has_function[SKETCH_MAX_RECORDS] = {0};
    puts("#include \"migrate.h\"\n#include \"migrate/reallocation/migration.h\"");
    for (char name[SKETCH_NAME_SIZE]; scanf("%15s", name) == 1;) {
        unsigned position = position_of(&edits->after, name);
        has_function[position] = true;
        print_call(edits, &edits->after.records[position]);
    }
    puts("Migrate *const migrations[SKETCH_MAX_RECORDS] = {");
    for (unsigned i = 0; i < edits->after.record_count; i++) {
        printf(has_function[i] ? "call_%s,\n" : "NULL, /* %s */\n", edits->after.records[i].name);
    }
    puts("};");
}

int main(int argc, char **argv)
{
    static Case edits;
    CHECK(argc >= 3);
    case_from_arguments(&edits, argv + 2);
    if (strcmp(argv[1], "schema") == 0) {
        sketch_print_yaml(stdout, &edits.after);
    } else if (strcmp(argv[1], "calls") == 0) {
        print_calls(&edits);
    } else {
        print_fates(&edits);
    }
    return 0;
}
