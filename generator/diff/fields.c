/* What became of each field. */
#include "diff/differ.h"
#include "model/describe.h"
#include "model/literal.h"

/* The bits that an old record's fields took. All others were saved and sent as zeros. */
typedef struct {
    const Record *record; /* or null */
    uint64_t words[MAX_RECORD_WORDS];
    const Field **vanished; /* null until it is needed */
} Taken;

static void find_taken(Taken *taken, const Record *record)
{
    *taken = (Taken){.record = record};
    if (!record) {
        return;
    }
    each_field(field, record) {
        for (unsigned i = 0; i < field->count; i++) {
            words_put(taken->words, field_shift(record, field, i), field->type.bits, UINT64_MAX);
        }
    }
}

static bool were_spare(const Taken *taken, unsigned shift, unsigned bits)
{
    return words_get(taken->words, shift, bits) == 0;
}

/* The impacts of a field's elements from `first` on, which old values and old peers lack. */
static unsigned newcomer_impacts(const Differ *differ, const Taken *taken, FieldRef ref,
                                 unsigned first)
{
    unsigned impacts = (ref.field->default_code ? IMPACT_STORED : 0U) |
                       (type_allows(&ref.field->type, 0) ? 0U : IMPACT_DATA);
    for (unsigned i = first; taken->record && i < ref.field->count; i++) {
        unsigned shift = field_shift(ref.record, ref.field, i);
        impacts |= were_spare(taken, shift, ref.field->type.bits) ? 0U : IMPACT_DATA;
        vec_each(const Property *const, carrier, &taken->record->carriers) {
            impacts |= shift + ref.field->type.bits > (*carrier)->bits ? IMPACT_WIRE : 0U;
        }
    }
    return impacts & exposure(differ, taken->record, ref.record);
}

/* The old fields that have no successor, by their shift. */
static const Field **find_vanished(const Differ *differ, const Record *before)
{
    const Field **vanished = arena_array(differ->arena, const Field *, before->bits);
    each_field(old, before) {
        if (!field_counterpart(differ->before.side, before, old).field) {
            vanished[field_shift(before, old, 0)] = old;
        }
    }
    return vanished;
}

/* A field that vanished from the very bits where this one appears was probably renamed. */
static const char *rename_hint(const Differ *differ, Taken *taken, FieldRef ref)
{
    unsigned shift = field_shift(ref.record, ref.field, 0);
    if (were_spare(taken, shift, 1)) {
        return NULL;
    }
    taken->vanished = taken->vanished ? taken->vanished : find_vanished(differ, taken->record);
    const Field *old = taken->vanished[shift];
    if (!old || field_width(old) != field_width(ref.field)) {
        return NULL;
    }
    return text_format(differ->arena, "if it is %s under a new name, add `was: %s` to it.",
                       old->def.name, old->def.name);
}

static void report_added(Differ *differ, Taken *taken, FieldRef ref)
{
    const Field *field = ref.field;
    const char *start =
        field->default_code ? code_text(differ->arena, &field->type, field->default_code) : NULL;
    Change *change =
        add_change(differ, CHANGE_FIELD_ADDED, newcomer_impacts(differ, taken, ref, 0),
                   field_subject(ref), "was added at bit%s %s%s%s", plural(field_width(field)),
                   field_describe_place(differ->arena, ref.record, field),
                   start ? "; old values lack its default, " : "", start ? start : "");
    change->hint = rename_hint(differ, taken, ref);
    *push_of(&differ->after, ref) = change;
}

void report_removed_fields(Differ *differ, const Record *old_record)
{
    const Record *record = record_counterpart(differ->before.side, old_record);
    each_field(field, old_record) {
        if (!field_counterpart(differ->before.side, old_record, field).field) {
            FieldRef ref = {old_record, field};
            *push_of(&differ->before, ref) = add_change(
                differ, CHANGE_FIELD_REMOVED, IMPACT_SOURCE | exposure(differ, old_record, record),
                subject_at(field_subject(ref), record->def.span), "was removed from bit%s %s",
                plural(field_width(field)), field_describe_place(differ->arena, old_record, field));
        }
    }
}

/* When a record's values reach a client: "sent (near; creature: never) with threshold 10000". */
static const char *travel(Arena *arena, const Schema *schema, const Record *record)
{
    Buffer out = {.arena = arena};
    vec_each(const Property *const, carrier, &record->carriers) {
        buffer_item(&out, " and ",
                    text_join(arena, "sent (", send_describe(arena, schema, *carrier), ")"));
        if ((*carrier)->has_threshold) {
            buffer_text(&out, " with threshold ");
            int_write(&out, int_unsigned((*carrier)->threshold.value));
        }
    }
    return out.size ? buffer_string(&out) : "not sent";
}

static void report_moved(Differ *differ, FieldRef before, FieldRef after)
{
    const Record *host = record_counterpart(differ->after.side, after.record);
    unsigned impacts = IMPACT_SOURCE | exposure(differ, before.record, NULL) |
                       exposure(differ, host, after.record);
    const char *was = travel(differ->arena, differ->before.schema, before.record);
    const char *now = travel(differ->arena, differ->after.schema, after.record);
    Change *change = add_change(differ, CHANGE_FIELD_MOVED, impacts, field_subject(after),
                                "moved here from %s", before.record->def.name);
    if (!text_equal(was, now)) {
        change->impacts |= IMPACT_BEHAVIOUR;
        change->text =
            text_format(differ->arena, "%s, so it is %s; it was %s", change->text, now, was);
    }
    *push_of(&differ->before, before) = *push_of(&differ->after, after) = change;
}

bool field_has_shifted(FieldRef before, FieldRef after)
{
    unsigned last =
        (before.field->count < after.field->count ? before.field : after.field)->count - 1;
    return field_shift(before.record, before.field, 0) !=
               field_shift(after.record, after.field, 0) ||
           field_shift(before.record, before.field, last) !=
               field_shift(after.record, after.field, last);
}

/* The use of the old named type, if both sides name the same one. */
static TypeUse *shared_use(const Differ *differ, const NamedType *before, const NamedType *after)
{
    const Schema *schema = differ->before.schema;
    return before && after && text_equal(before->def.name, after->def.name)
               ? &differ->type_uses[schema_type(schema, before->def.name) - schema->types.items]
               : NULL;
}

/* A named type's members are compared once, for all the fields that use it. */
static void compare_field_members(Differ *differ, Subject subject, unsigned exposed,
                                  const Type *before, const Type *after)
{
    if (!type_has_members(before) || before->kind != after->kind) {
        return;
    }
    TypeUse *use = shared_use(differ, before->members->owner, after->members->owner);
    if (use) {
        use->exposure |= exposed;
    } else if (!before->members->owner ||
               before->members->fingerprint != after->members->fingerprint) {
        compare_members(differ, subject, exposed, before, after);
    }
}

/* Null if the field's values and width are as they were. */
static Change *compare_field_types(Differ *differ, const Taken *taken, FieldRef before,
                                   FieldRef after)
{
    const Type *old = &before.field->type;
    const Type *type = &after.field->type;
    unsigned exposed = exposure(differ, before.record, after.record);
    Subject subject = field_subject(after);
    TypeUse *use = shared_use(differ, old->named, type->named);
    Change *change = compare_types(
        differ, use ? subject_at(subject, type->named->def.span) : subject, exposed, old, type);
    compare_field_members(differ, subject, exposed, old, type);
    if (change && use) {
        use->is_reported = true;
    }
    if (!change || old->bits == type->bits || before.record != taken->record) {
        return NULL;
    }
    bool grew_over_data = type->bits > old->bits &&
                          !were_spare(taken, field_shift(after.record, after.field, 0) + old->bits,
                                      type->bits - old->bits);
    change->impacts |= grew_over_data || field_has_shifted(before, after) ? exposed : 0;
    return change;
}

static const char *count_text(Arena *arena, const Field *field)
{
    return field->is_array ? int_text(arena, int_unsigned(field->count)) : "none";
}

static Change *compare_counts(Differ *differ, const Taken *taken, FieldRef before, FieldRef after)
{
    const Field *old = before.field;
    const Field *field = after.field;
    if (old->count == field->count && old->is_array == field->is_array) {
        return NULL;
    }
    unsigned impacts = old->is_array != field->is_array ? IMPACT_SOURCE : 0;
    if (field->count < old->count || field_has_shifted(before, after)) {
        impacts |= exposure(differ, before.record, after.record);
    } else if (field->count > old->count) {
        impacts |= newcomer_impacts(differ, taken, after, old->count);
    }
    return compare_texts(differ, CHANGE_COUNT_CHANGED, impacts, field_subject(after), "count",
                         count_text(differ->arena, old), count_text(differ->arena, field));
}

static void compare_defaults(Differ *differ, Subject subject, const Field *before,
                             const Field *after, bool is_retyped)
{
    bool is_written = before->has_default || after->has_default;
    bool is_plain = before->type.kind == TYPE_INTEGER && after->type.kind == TYPE_INTEGER;
    /* An unwritten default follows from a real's range or a nested record, whose change is told. */
    bool may_differ = is_written || (type_is_discrete(&after->type) && !is_retyped &&
                                     (!is_plain || before->default_code || after->default_code));
    if (may_differ) {
        compare_texts(differ, CHANGE_DEFAULT_CHANGED, IMPACT_BEHAVIOUR, subject, "default",
                      code_text(differ->arena, &before->type, before->default_code),
                      code_text(differ->arena, &after->type, after->default_code));
    }
}

static void compare_field(Differ *differ, const Taken *taken, FieldRef before, FieldRef after)
{
    Subject subject = field_subject(after);
    if (!text_equal(before.field->def.name, after.field->def.name)) {
        add_change(differ, CHANGE_FIELD_RENAMED, IMPACT_SOURCE, subject, "was renamed from %s",
                   before.field->def.name);
    }
    Change *resized = compare_field_types(differ, taken, before, after);
    Change *recounted = compare_counts(differ, taken, before, after);
    *push_of(&differ->after, after) = resized ? resized : recounted;
    if (before.record != taken->record) {
        report_moved(differ, before, after);
    }
    compare_defaults(differ, subject, before.field, after.field,
                     before.field->type.kind != after.field->type.kind);
    compare_extras(differ, subject, &before.field->def, &after.field->def);
}

void compare_fields(Differ *differ, const Record *record)
{
    Taken taken;
    find_taken(&taken, record_counterpart(differ->after.side, record));
    each_field(field, record) {
        FieldRef after = {record, field};
        FieldRef before = field_counterpart(differ->after.side, record, field);
        if (before.field) {
            compare_field(differ, &taken, before, after);
        } else if (taken.record) {
            report_added(differ, &taken, after);
        }
    }
}
