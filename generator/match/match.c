/* Matches by `was` first, then by name, and for fields last by a name that is unique in a pool. */
#include "match/match.h"

/* Fields by name. A name that several have gives no field. */
typedef struct {
    Map positions;
    Vec(FieldRef) fields;
} FieldIndex;

typedef struct {
    Arena scratch;
    Diag *diag;
    Side *before, *after;
    const FieldIndex **old_pools; /* by old record: its pool's fields, while `was` is followed */
} Matcher;

static Side empty_side(Arena *arena, const Schema *schema)
{
    Side side = {schema, arena_array(arena, const Record *, schema->records.count),
                 arena_array(arena, FieldRef *, schema->records.count),
                 arena_array(arena, const Property *, schema->properties.count)};
    for (size_t i = 0; i < schema->records.count; i++) {
        side.fields[i] = arena_array(arena, FieldRef, schema->records.items[i]->fields.count);
    }
    return side;
}

/* ---- What `was` means, for any sort of definition ---- */

/* An old definition; `def` is null if there is none. */
typedef struct {
    const Definition *def;
    FormerNames was;
    const Record *record; /* itself, or the one that holds it */
    const Field *field;
    const Property *property;
} Old;

/* Finds the old definition that a name means, as written in the new record `home`. */
typedef Old Finder(const Matcher *matcher, const Record *home, const FormerName *name);

static bool lists(FormerNames names, const FormerName *wanted)
{
    vec_each(const FormerName, name, &names) {
        if (text_equal(name->name, wanted->name) &&
            (!name->record || !wanted->record || text_equal(name->record, wanted->record))) {
            return true;
        }
    }
    return false;
}

/* Whether an entry is history: the old schema had it too, under one of this definition's names. */
static bool was_carried(const Matcher *matcher, Finder *find, const Record *home,
                        const Definition *def, FormerNames was, const FormerName *entry)
{
    bool carried = lists(find(matcher, home, &(FormerName){.name = def->name}).was, entry);
    vec_each(const FormerName, other, &was) {
        carried |= other != entry && lists(find(matcher, home, other).was, entry);
    }
    return carried;
}

/* The old definition that `was` claims. `*claim` is then the entry that names it. */
static Old follow_was(const Matcher *matcher, Finder *find, const Record *home,
                      const Definition *def, FormerNames was, Span *claim)
{
    Old found = {0};
    vec_each(const FormerName, entry, &was) {
        Old old = find(matcher, home, entry);
        if (!old.def || old.def == found.def || was_carried(matcher, find, home, def, was, entry)) {
            continue;
        }
        if (found.def) {
            diag_error(matcher->diag, RULE_WAS_CLASH, entry->span,
                       "`%s` cannot have been both `%s` and `%s`: the old schema has both",
                       def->name, found.def->name, old.def->name);
            diag_mend(matcher->diag, "keep only the name that it had in the old schema");
        } else {
            found = old;
            *claim = entry->span;
        }
    }
    return found;
}

static void report_second_claim(const Matcher *matcher, Span claim, Old old,
                                const Definition *rival)
{
    diag_error(matcher->diag, RULE_WAS_CLASH, claim, "`%s` has a successor already, `%s`",
               old.def->name, rival->name);
    diag_related(matcher->diag, rival->span, "`%s` is here", rival->name);
}

/* ---- Records ---- */

static Old find_record(const Matcher *matcher, const Record *home, const FormerName *name)
{
    (void)home;
    const Record *record = schema_record(matcher->before->schema, name->name);
    return record ? (Old){&record->def, record->was, .record = record} : (Old){0};
}

static void pair_records(const Matcher *matcher, const Record *before, const Record *after)
{
    if (before && !record_counterpart(matcher->before, before) &&
        !record_counterpart(matcher->after, after)) {
        matcher->before->records[before->position] = after;
        matcher->after->records[after->position] = before;
    }
}

static void match_records(const Matcher *matcher)
{
    const Schema *schema = matcher->after->schema;
    vec_each(Record *const, record, &schema->records) {
        Span claim = NOWHERE;
        Old old = follow_was(matcher, find_record, NULL, &(*record)->def, (*record)->was, &claim);
        const Record *rival = old.def ? record_counterpart(matcher->before, old.record) : NULL;
        if (rival) {
            report_second_claim(matcher, claim, old, &rival->def);
        }
        pair_records(matcher, old.record, *record);
    }
    vec_each(Record *const, record, &schema->records) {
        pair_records(matcher, schema_record(matcher->before->schema, (*record)->def.name), *record);
    }
}

/* ---- Properties ---- */

static Old find_property(const Matcher *matcher, const Record *home, const FormerName *name)
{
    (void)home;
    vec_each(const Property, property, &matcher->before->schema->properties) {
        if (text_equal(property->def.name, name->name)) {
            return (Old){&property->def, property->was, .property = property};
        }
    }
    return (Old){0};
}

static void pair_properties(const Matcher *matcher, const Property *before, const Property *after)
{
    if (before && !property_counterpart(matcher->before, before) &&
        !property_counterpart(matcher->after, after)) {
        matcher->before->properties[before - matcher->before->schema->properties.items] = after;
        matcher->after->properties[after - matcher->after->schema->properties.items] = before;
    }
}

static void match_properties(const Matcher *matcher)
{
    const Schema *schema = matcher->after->schema;
    vec_each(const Property, property, &schema->properties) {
        Span claim = NOWHERE;
        Old old = follow_was(matcher, find_property, NULL, &property->def, property->was, &claim);
        const Property *rival =
            old.def ? property_counterpart(matcher->before, old.property) : NULL;
        if (rival) {
            report_second_claim(matcher, claim, old, &rival->def);
        }
        pair_properties(matcher, old.property, property);
    }
    vec_each(const Property, property, &schema->properties) {
        FormerName name = {.name = property->def.name};
        pair_properties(matcher, find_property(matcher, NULL, &name).property, property);
    }
}

/* ---- Fields ---- */

static void index_fields(Arena *arena, FieldIndex *index, const Record *record)
{
    each_field(field, record) {
        size_t twin = map_add(arena, &index->positions, field->def.name, index->fields.count);
        vec_push(arena, &index->fields, (FieldRef){record, field});
        if (twin != MAP_ABSENT) {
            index->fields.items[twin] = (FieldRef){0};
        }
    }
}

static FieldRef look_up(const FieldIndex *index, const char *name)
{
    size_t position = map_find(&index->positions, name);
    return position < index->fields.count ? index->fields.items[position] : (FieldRef){0};
}

static const FieldIndex **index_pools(Arena *arena, const Schema *schema)
{
    const FieldIndex **indices = arena_array(arena, const FieldIndex *, schema->records.count);
    vec_each(const Pool, pool, &schema->pools) {
        FieldIndex *index = arena_new(arena, FieldIndex);
        vec_each(Record *const, record, &pool->records) {
            index_fields(arena, index, *record);
            indices[(*record)->position] = index;
        }
    }
    return indices;
}

static FieldRef field_in(const Record *record, const char *name)
{
    const Field *field = record ? record_field(record, name) : NULL;
    return field ? (FieldRef){record, field} : (FieldRef){0};
}

/* `Record.name` may give the record's old name or its new one. A bare name is in the same record
 * or, failing that, the only one so named in that record's pool. */
static FieldRef former_field(const Matcher *matcher, const Record *home, const FormerName *name)
{
    if (name->record) {
        const Record *record = schema_record(matcher->before->schema, name->record);
        const Record *renamed = record ? NULL : schema_record(matcher->after->schema, name->record);
        return field_in(renamed ? record_counterpart(matcher->after, renamed) : record, name->name);
    }
    const Record *record = record_counterpart(matcher->after, home);
    FieldRef found = field_in(record, name->name);
    const FieldIndex *pool = record ? matcher->old_pools[record->position] : NULL;
    return found.field || !pool ? found : look_up(pool, name->name);
}

static Old find_field(const Matcher *matcher, const Record *home, const FormerName *name)
{
    FieldRef ref = former_field(matcher, home, name);
    return ref.field ? (Old){&ref.field->def, ref.field->was, ref.record, .field = ref.field}
                     : (Old){0};
}

static FieldRef *slot_of(const Side *side, FieldRef ref)
{
    return &side->fields[ref.record->position][ref.field - ref.record->fields.items];
}

static void pair_fields(const Matcher *matcher, FieldRef before, FieldRef after)
{
    if (before.field && after.field && !slot_of(matcher->before, before)->field &&
        !slot_of(matcher->after, after)->field) {
        *slot_of(matcher->before, before) = after;
        *slot_of(matcher->after, after) = before;
    }
}

static void match_fields_by_was(const Matcher *matcher, const Record *record)
{
    each_field(field, record) {
        Span claim = NOWHERE;
        Old old = follow_was(matcher, find_field, record, &field->def, field->was, &claim);
        FieldRef before = {old.record, old.field};
        if (old.def && slot_of(matcher->before, before)->field) {
            report_second_claim(matcher, claim, old, &slot_of(matcher->before, before)->field->def);
        }
        pair_fields(matcher, before, (FieldRef){record, field});
    }
}

static void match_fields_by_name(const Matcher *matcher, const Record *before, const Record *after)
{
    each_field(field, after) {
        /* Most fields keep their place in the list, which saves a search. */
        size_t place = (size_t)(field - after->fields.items);
        const Field *old = place < before->fields.count ? &before->fields.items[place] : NULL;
        if (!old || field_is_reserved(old) || !text_equal(old->def.name, field->def.name)) {
            old = record_field(before, field->def.name);
        }
        pair_fields(matcher, (FieldRef){before, old}, (FieldRef){after, field});
    }
}

/* The old side of a pool is its records' counterparts, and the records that left it by going. */
static void match_fields_in_pool(Matcher *matcher, const Pool *pool)
{
    FieldIndex before = {0};
    FieldIndex after = {0};
    const Pool *old_pool = NULL;
    vec_each(Record *const, record, &pool->records) {
        const Record *old = record_counterpart(matcher->after, *record);
        index_fields(&matcher->scratch, &after, *record);
        if (old) {
            index_fields(&matcher->scratch, &before, old);
            old_pool = old_pool ? old_pool : old->pool;
        }
    }
    for (size_t i = 0; old_pool && i < old_pool->records.count; i++) {
        if (!record_counterpart(matcher->before, old_pool->records.items[i])) {
            index_fields(&matcher->scratch, &before, old_pool->records.items[i]);
        }
    }
    vec_each(Record *const, record, &pool->records) {
        each_field(field, *record) {
            pair_fields(matcher, look_up(&before, field->def.name),
                        look_up(&after, field->def.name));
        }
    }
    arena_rewind(&matcher->scratch, (ArenaMark){0});
}

bool match_schemas(Arena *arena, Diag *diag, const Schema *before, const Schema *after,
                   Match *match)
{
    size_t errors = diag->errors.count;
    *match = (Match){empty_side(arena, before), empty_side(arena, after)};
    Matcher matcher = {.diag = diag, .before = &match->before, .after = &match->after};
    match_records(&matcher);
    match_properties(&matcher);
    matcher.old_pools = index_pools(&matcher.scratch, before);
    vec_each(Record *const, record, &after->records) {
        match_fields_by_was(&matcher, *record);
    }
    vec_each(Record *const, record, &after->records) {
        const Record *old = record_counterpart(&match->after, *record);
        if (old) {
            match_fields_by_name(&matcher, old, *record);
        }
    }
    vec_each(const Pool, pool, &after->pools) {
        match_fields_in_pool(&matcher, pool);
    }
    arena_free(&matcher.scratch);
    return diag->errors.count == errors;
}
