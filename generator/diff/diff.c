/* Compares two schemas, part by part. */
#include "diff/differ.h"

static Version version_of(Arena *arena, const Side *side)
{
    const Schema *schema = side->schema;
    size_t count = schema->records.count;
    Version version = {side, schema, arena_array(arena, unsigned, count),
                       arena_array(arena, Change **, count)};
    /* Backwards, a record comes before those that it nests. */
    for (size_t i = count; i-- > 0;) {
        const Record *record = schema->records.items[i];
        version.pushes[i] = arena_array(arena, Change *, record->fields.count);
        version.reach[i] |=
            (record->is_stored ? IMPACT_STORED : 0U) | (record->carriers.count ? IMPACT_WIRE : 0U);
        each_field(field, record) {
            if (field_record(field)) {
                version.reach[field_record(field)->position] |= version.reach[i];
            }
        }
    }
    return version;
}

static void compare_constants(Differ *differ)
{
    const Schema *before = differ->before.schema;
    const Schema *after = differ->after.schema;
    vec_each(const Constant, old, &before->constants) {
        if (!schema_constant(after, old->def.name)) {
            add_removal(differ, CHANGE_CONSTANT_REMOVED, IMPACT_SOURCE, &old->def);
        }
    }
    vec_each(const Constant, constant, &after->constants) {
        const Constant *old = schema_constant(before, constant->def.name);
        Subject subject = subject_of(&constant->def);
        const char *value = int_text(differ->arena, constant->value);
        if (!old) {
            add_change(differ, CHANGE_CONSTANT_ADDED, 0, subject, "is a new constant, %s", value);
            continue;
        }
        compare_texts(differ, CHANGE_CONSTANT_CHANGED, IMPACT_BEHAVIOUR, subject, "value",
                      int_text(differ->arena, old->value), value);
        compare_extras(differ, subject, &old->def, &constant->def);
    }
}

bool diff_schemas(Arena *arena, Diag *diag, const Schema *before, const Schema *after, Diff *diff)
{
    *diff = (Diff){0};
    if (!match_schemas(arena, diag, before, after, &diff->match)) {
        return false;
    }
    Differ differ = {arena, diff, version_of(arena, &diff->match.before),
                     version_of(arena, &diff->match.after),
                     arena_array(arena, TypeUse, before->types.count)};
    compare_texts(&differ, CHANGE_PREFIX_CHANGED, IMPACT_SOURCE,
                  (Subject){NULL, "prefix", after->def.span}, "every C name's start",
                  before->prefix, after->prefix);
    compare_extras(&differ, (Subject){NULL, "extra", after->def.span}, &before->def, &after->def);
    compare_constants(&differ);
    compare_records(&differ);
    compare_named_types(&differ);
    compare_properties(&differ);
    compare_tables(&differ);
    compare_lookups(&differ);
    vec_each(Change *, change, &diff->changes) {
        diff->impacts |= (*change)->impacts;
    }
    return true;
}
