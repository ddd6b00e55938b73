/* judge SEED PATH...: holds the paths that the diff called `stored` against what the generated code
 * does. Prints a word for each edit and each outcome, so that the script can count them. */
#include "diff/property/case.h"

enum {
    VALUES_PER_RECORD = 64
};

static bool contains(SketchRecordSet set, unsigned position)
{
    return set >> position & 1;
}

static SketchRecordSet record_named(const Sketch *sketch, const char *name)
{
    for (unsigned i = 0; i < sketch->record_count; i++) {
        if (strcmp(sketch->records[i].name, name) == 0) {
            return UINT64_C(1) << i;
        }
    }
    return 0;
}

/* The record that a path names, the one that a moved field left, or the users of a named type. */
static SketchRecordSet records_of_path(const Sketch *after, const char *path)
{
    char owner[SKETCH_NAME_SIZE] = "";
    char name[SKETCH_NAME_SIZE] = "";
    CHECK(sscanf(path, "%15[^.].%15[^.]", owner, name) >= 1);
    SketchRecordSet set = record_named(after, owner);
    for (unsigned i = 0; i < after->record_count; i++) {
        sketch_each_field(field, &after->records[i])
        {
            if (strcmp(field->type.name, owner) == 0) {
                set |= UINT64_C(1) << i;
            } else if (strcmp(field->name, name) == 0) {
                set |= record_named(after, field->was_record);
            }
        }
    }
    return set;
}

static const char *find_harm(const Case *edits, unsigned position)
{
    Version before = {&edits->before, &before_probes};
    Version after = {&edits->after, &after_probes};
    Random random = {position};
    const char *harm = NULL;
    for (unsigned i = 0; !harm && i < VALUES_PER_RECORD; i++) {
        harm = harm_to_random_value(before, after, position, &random);
    }
    return harm;
}

/* A harmless edit counts only where no other edit could excuse a `stored`. */
static void print_edits(const Case *edits, unsigned position)
{
    for (unsigned edit = 0; edit < SKETCH_EDIT_KINDS; edit++) {
        if (contains(edits->edited[edit], position) &&
            (edit >= SKETCH_HARMLESS_EDITS || !contains(edits->at_risk, position))) {
            printf("edit-%u\n", edit);
        }
    }
}

static bool judge(const Case *edits, unsigned position, SketchRecordSet stored)
{
    const char *name = edits->after.records[position].name;
    const char *harm = find_harm(edits, position);
    bool at_risk = contains(edits->at_risk, position);
    bool warned = sketch_with_nested(&edits->after, position) & stored;
    if (harm && !warned) {
        fprintf(stderr, "%s: %s, but the diff does not say `stored`\n", name, harm);
        return false;
    }
    if (warned && !at_risk) {
        fprintf(stderr, "%s: the diff says `stored` of harmless edits\n", name);
        return false;
    }
    puts(harm ? "harmed" : warned ? "only-warned" : at_risk ? "cleared" : "harmless");
    print_edits(edits, position);
    return true;
}

int main(int argc, char **argv)
{
    static Case edits;
    CHECK(argc >= 2);
    case_from_seed(&edits, strtoull(argv[1], NULL, 10));
    SketchRecordSet stored = 0;
    for (int i = 2; i < argc; i++) {
        stored |= records_of_path(&edits.after, argv[i]);
    }
    bool passed = true;
    for (unsigned i = 0; i < edits.after.record_count; i++) {
        passed &= judge(&edits, i, stored);
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
