#include "diff/differ.h"
#include "model/describe.h"

const char *const impact_names[] = {"stored", "wire", "source", "behaviour", NULL};

const char *change_rule_id(ChangeRule rule)
{
    static const char *const ids[] = {
#define CHANGE(name, id) id,
        CHANGE_RULES(CHANGE)
#undef CHANGE
    };
    return ids[rule];
}

const char *subject_path(Arena *arena, Subject subject)
{
    return subject.outer ? text_join(arena, subject.outer, ".", subject.name) : subject.name;
}

const char *change_message(Arena *arena, const Change *change)
{
    if (change->text) {
        return change->text;
    }
    return text_join(arena, change->rule == CHANGE_FIELD_SHIFTED ? "shifted" : "was reordered",
                     " from bit", plural(change->from.bits), " ", run_describe(arena, change->from),
                     " to ", run_describe(arena, change->to));
}

Change *keep_change(Differ *differ, Change change)
{
    Change *kept = arena_alloc(differ->arena, sizeof *kept);
    *kept = change;
    vec_push(differ->arena, &differ->diff->changes, kept);
    return kept;
}

Change *add_change(Differ *differ, ChangeRule rule, unsigned impacts, Subject subject,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_vformat(differ->arena, format, arguments);
    va_end(arguments);
    return keep_change(differ, (Change){rule, impacts, subject, .text = text});
}

Change *add_removal(Differ *differ, ChangeRule rule, unsigned impacts, const Definition *def)
{
    return add_change(differ, rule, impacts,
                      subject_at(subject_of(def), differ->after.schema->def.span), "was removed");
}

Change *compare_texts(Differ *differ, ChangeRule rule, unsigned impacts, Subject subject,
                      const char *what, const char *before, const char *after)
{
    return text_equal(before, after) ? NULL
                                     : add_change(differ, rule, impacts, subject,
                                                  "changed %s from %s to %s", what, before, after);
}

/* For users' data, whose lists are never lazy. */
static bool same_data(Value a, Value b)
{
    if (a.kind != b.kind) {
        return false;
    }
    bool same = true;
    switch (a.kind) {
    case VALUE_TEXT:
        return text_equal(a.text, b.text);
    case VALUE_LIST:
        for (size_t i = 0; same && i < a.list->count && i < b.list->count; i++) {
            same = same_data(a.list->items[i], b.list->items[i]);
        }
        return same && a.list->count == b.list->count;
    case VALUE_OBJECT:
        for (size_t i = 0; same && i < a.object->count && i < b.object->count; i++) {
            same = text_equal(a.object->entries[i].key, b.object->entries[i].key) &&
                   same_data(a.object->entries[i].value, b.object->entries[i].value);
        }
        return same && a.object->count == b.object->count;
    default:
        return a.bits == b.bits && a.detail == b.detail;
    }
}

void compare_extras(Differ *differ, Subject subject, const Definition *before,
                    const Definition *after)
{
    if (!same_data(before->extra, after->extra)) {
        add_change(differ, CHANGE_EXTRA_CHANGED, 0, subject, "gives templates another `extra`");
    }
}

unsigned exposure(const Differ *differ, const Record *before, const Record *after)
{
    unsigned reach = before ? differ->before.reach[before->position] : 0;
    return after ? reach & (differ->after.reach[after->position] | IMPACT_STORED) : reach;
}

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
            if (field->type.kind == TYPE_RECORD) {
                version.reach[field->type.record->position] |= version.reach[i];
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
