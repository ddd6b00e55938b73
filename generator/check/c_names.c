/* No two things may get one C name. This file lists the names that the templates give out.
 *
 * Nearly all of them are a record's, and start with its name and `_`. Unless some other name
 * starts that way too, they can only clash with each other, so they are checked in a small table
 * that is then forgotten. */
#include "check/checks.h"

typedef struct {
    const char *name; /* without the prefix; a struct's member is "struct.member" */
    const Definition *owner;
} Claim;

typedef struct {
    Map positions;
    Vec(Claim) claims;
} Scope;

typedef struct {
    const Checker *checker;
    const char *prefix;
    bool prefix_is_safe;
    Scope global;
    Scope bare; /* members and parameters that start with the prefix, which a macro could hit */
    const Definition *last_reported;
} Names;

static const Definition *find_owner(const Scope *scope, const char *name)
{
    size_t position = map_find(&scope->positions, name);
    return position == MAP_ABSENT ? NULL : scope->claims.items[position].owner;
}

/* Null, or the definition that has the name already. */
static const Definition *add_claim(Arena *arena, Scope *scope, const char *name,
                                   const Definition *owner)
{
    size_t position = map_add(arena, &scope->positions, name, scope->claims.count);
    if (position != MAP_ABSENT) {
        return scope->claims.items[position].owner;
    }
    vec_push(arena, &scope->claims, (Claim){name, owner});
    return NULL;
}

/* With no `other`, the name is one that C or layoutc itself has. */
static void report(Names *names, const char *name, const Definition *owner, const Definition *other)
{
    const Checker *checker = names->checker;
    if (other && owner == &checker->schema->def) { /* the fault is never with a fixed name */
        report(names, name, other, owner);
        return;
    }
    if (owner == names->last_reported) {
        return;
    }
    names->last_reported = owner;
    const char *member = strchr(name, '.');
    const char *shown = member ? member + 1 : text_join(checker->scratch, names->prefix, name);
    if (other && other != &checker->schema->def) {
        diag_error(checker->diag, checker->rule, owner->span,
                   "`%s` and `%s` would both get the C name `%s`", owner->name, other->name, shown);
        diag_related(checker->diag, other->span, "`%s` is here", other->name);
    } else {
        diag_error(checker->diag, checker->rule, owner->span, "the C name `%s` is taken by %s",
                   shown, other ? "the generated code" : "C or by the generated code");
        diag_mend(checker->diag, "%s",
                  other || member ? "rename it" : "choose a prefix such as `game_`");
    }
}

static void claim(Names *names, Scope *scope, const char *name, const Definition *owner)
{
    const Checker *checker = names->checker;
    const Definition *other = add_claim(checker->scratch, scope, name, owner);
    other = other ? other : find_owner(&names->bare, name);
    if (other) {
        report(names, name, owner, other);
    } else if (!names->prefix_is_safe &&
               c_word_is_taken_globally(&checker->schema->c_words,
                                        text_join(checker->scratch, names->prefix, name))) {
        report(names, name, owner, NULL);
    }
}

#define CLAIM(names, scope, owner, ...) \
    claim(names, scope, text_join((names)->checker->scratch, __VA_ARGS__), owner)

static void claim_suffixes(Names *names, Scope *scope, const Definition *owner, const char *stem,
                           const char *const *suffixes)
{
    for (; *suffixes; suffixes++) {
        CLAIM(names, scope, owner, stem, *suffixes);
    }
}

static void claim_members(Names *names, Scope *scope, const Definition *owner, const char *stem,
                          const Members *members)
{
    CLAIM(names, scope, owner, stem, "_name");
    vec_each(const Member, member, &members->by_value) {
        CLAIM(names, scope, &member->def, stem, "_", member->def.name);
    }
}

static void claim_field(Names *names, Scope *scope, const char *record, const Field *field)
{
    static const char *const suffixes[] = {"_SHIFT", "_BITS", "_t", NULL};
    static const char *const bounds[] = {"_MIN", "_MAX", NULL};
    const Definition *def = &field->def;
    const char *stem = text_join(names->checker->scratch, record, "_", def->name);
    claim_suffixes(names, scope, def, stem, suffixes);
    if (!field_record(field)) {
        claim_suffixes(names, scope, def, stem, bounds);
    }
    if (field_is_array(field)) {
        CLAIM(names, scope, def, stem, "_COUNT");
    }
    if (shape_members(field_element(field)) && !shape_members(field_element(field))->owner) {
        claim_members(names, scope, def, stem, shape_members(field_element(field)));
    }
    CLAIM(names, scope, def, record, "_get_", def->name);
    CLAIM(names, scope, def, record, "_set_", def->name);
    CLAIM(names, scope, def, record, "_set_", def->name, "_unchecked");
    CLAIM(names, scope, def, record, ".", field->c_member);
}

static void claim_record(Names *names, Scope *scope, const Record *record)
{
    static const char *const suffixes[] = {"_BITS",    "_USED_BITS", "_BYTES",    "_FINGERPRINT",
                                           "_default", "_is_valid",  "_to_bytes", "_from_bytes",
                                           "_format",  NULL};
    claim_suffixes(names, scope, &record->def, record->def.name, suffixes);
    each_field(field, record) {
        const Definition *twin = find_owner(
            scope, text_join(names->checker->scratch, record->def.name, ".", field->c_member));
        if (!twin || !text_equal(twin->name, field->def.name)) { /* or it is a duplicate-name */
            claim_field(names, scope, record->def.name, field);
        }
    }
}

/* A struct member or a parameter: no prefix protects it from the schema's own macros. */
static void note_bare_name(Names *names, const char *name, const Definition *owner)
{
    if (text_starts_with(name, names->prefix)) {
        add_claim(names->checker->scratch, &names->bare, name + strlen(names->prefix), owner);
    }
}

static void claim_update_member(Names *names, const Definition *owner, const char *property,
                                const char *middle, const char *end)
{
    const Checker *checker = names->checker;
    const char *name = c_word_alone(checker->scratch, &checker->schema->c_words,
                                    text_join(checker->scratch, property, middle, end));
    if (text_starts_with(name, "__")) {
        report(names, text_join(checker->scratch, "update.", name), owner, NULL);
    }
    note_bare_name(names, name, owner);
    CLAIM(names, &names->global, owner, "update.", name);
}

static void note_bare_columns(Names *names, const Columns *columns)
{
    vec_each(const Column, column, columns) {
        note_bare_name(names, column->c_name, &column->def);
    }
}

static void claim_bare_names(Names *names)
{
    const Schema *schema = names->checker->schema;
    vec_each(Record *const, record, &schema->records) {
        each_field(field, *record) {
            note_bare_name(names, field->c_member, &field->def);
        }
    }
    vec_each(const Table, table, &schema->tables) {
        note_bare_name(names, table->c_member, &table->def);
        note_bare_name(names, table->c_count, &table->def);
        note_bare_columns(names, &table->columns);
    }
    vec_each(const Lookup, lookup, &schema->lookups) {
        note_bare_columns(names, &lookup->inputs);
    }
    vec_each(const Property, property, &schema->properties) {
        const Definition *trailer = &property->trailer.def;
        if (property->list.length_bits) {
            claim_update_member(names, &property->def, property->def.name, "_", "length");
            claim_update_member(names, &property->def, property->def.name, "_", "items");
        }
        if (property->trailer.bits) {
            claim_update_member(names, trailer, property->def.name, "_has_", trailer->name);
            claim_update_member(names, trailer, property->def.name, "_", trailer->name);
        }
    }
}

static void claim_property_names(Names *names)
{
    static const char *const fixed[] = {"PROPERTY_COUNT",
                                        "property_bits",
                                        "property_thresholds",
                                        "property_text",
                                        "property_is_continuous",
                                        "register_properties",
                                        "property_set",
                                        "property_set_add",
                                        "property_set_has",
                                        "arbitrate",
                                        "update",
                                        "update_bits",
                                        "UPDATE_MAX_BITS",
                                        "write_update",
                                        "read_update",
                                        NULL};
    const Schema *schema = names->checker->schema;
    Scope *global = &names->global;
    if (schema->properties.count) {
        claim_suffixes(names, global, &schema->def, "", fixed);
    }
    if (schema->kinds.count) {
        claim(names, global, "KIND_COUNT", &schema->def);
    }
    vec_each(const Definition, kind, &schema->kinds) {
        CLAIM(names, global, kind, "KIND_", kind->name);
    }
    vec_each(const Property, property, &schema->properties) {
        CLAIM(names, global, &property->def, "PROPERTY_", property->def.name);
        vec_each(const Slot, slot, &property->slots) {
            CLAIM(names, global, &slot->def, "PROPERTY_", slot->def.name);
        }
    }
}

/* `holder` is the struct or the function that they are the members or the parameters of. */
static void claim_columns(Names *names, const char *holder, const Columns *columns)
{
    vec_each(const Column, column, columns) {
        CLAIM(names, &names->global, &column->def, holder, ".", column->c_name);
    }
}

static void claim_table(Names *names, const Table *table)
{
    Arena *scratch = names->checker->scratch;
    const Definition *def = &table->def;
    CLAIM(names, &names->global, def, def->name, "_row");
    CLAIM(names, &names->global, def, "tables.", table->c_member);
    CLAIM(names, &names->global, def, "tables.", table->c_count);
    claim_columns(names, text_join(scratch, def->name, "_row"), &table->columns);
    if (table->key.count) {
        CLAIM(names, &names->global, def, def->name, "_precedes");
    }
    for (size_t length = 1; length <= table->key.count; length++) {
        claim(names, &names->global, text_format(scratch, "%s_seek%zu", def->name, length), def);
    }
}

static void claim_lookup(Names *names, const Lookup *lookup)
{
    const char *function = text_join(names->checker->scratch, lookup->def.name, "_lookup");
    claim(names, &names->global, function, &lookup->def);
    claim_columns(names, function, &lookup->inputs);
    vec_each(const Chain, chain, &lookup->chains) {
        CLAIM(names, &names->global, &chain->def, function, "_", chain->def.name);
    }
}

static void claim_lookup_names(Names *names)
{
    static const char *const for_tables[] = {"tables", "index", "tables_index", NULL};
    static const char *const for_lookups[] = {"lookup_status",       "lookup_status_text",
                                              "lookup_result",       "lookup_outcome",
                                              "LOOKUP_OK",           "LOOKUP_NO_ROW",
                                              "LOOKUP_AMBIGUOUS",    "LOOKUP_NOT_INTEGER",
                                              "LOOKUP_OUT_OF_RANGE", NULL};
    const Schema *schema = names->checker->schema;
    if (schema->tables.count || schema->lookups.count) {
        claim_suffixes(names, &names->global, &schema->def, "", for_tables);
    }
    if (schema->lookups.count) {
        claim_suffixes(names, &names->global, &schema->def, "", for_lookups);
    }
    vec_each(const Table, table, &schema->tables) {
        claim_table(names, table);
    }
    vec_each(const Lookup, lookup, &schema->lookups) {
        claim_lookup(names, lookup);
    }
}

static void claim_top_level(Names *names)
{
    const Schema *schema = names->checker->schema;
    Scope *global = &names->global;
    claim(names, global, "VERSION", &schema->def);
    claim(names, global, "FINGERPRINT", &schema->def);
    claim_property_names(names);
    claim_lookup_names(names);
    vec_each(const Constant, constant, &schema->constants) {
        if (constant->def.name) {
            claim(names, global, constant->def.name, &constant->def);
        }
    }
    vec_each(const NamedType, named, &schema->types) {
        const Shape *type = &named->shape;
        if (named->def.name && shape_members(type)) {
            claim_members(names, global, &named->def, named->def.name, shape_members(type));
        }
    }
    vec_each(Record *const, record, &schema->records) {
        claim(names, global, (*record)->def.name, &(*record)->def);
    }
}

/* For each record, whether its names must be checked against all the others. */
static const bool *find_entangled(Names *names)
{
    const Checker *checker = names->checker;
    const Map *records = &checker->schema->record_positions;
    bool *entangled = arena_array(checker->scratch, bool, checker->schema->records.count);
    vec_each(const Claim, each, &names->global.claims) {
        const char *name = each->name;
        for (const char *cut = strchr(name, '_'); cut; cut = strchr(cut + 1, '_')) {
            size_t outer =
                map_find(records, text_copy(checker->scratch, name, (size_t)(cut - name)));
            size_t inner = outer == MAP_ABSENT ? outer : map_find(records, name);
            if (outer != MAP_ABSENT) {
                entangled[outer] = true;
            }
            if (inner != MAP_ABSENT) {
                entangled[inner] = true;
            }
        }
    }
    return entangled;
}

/* Whether a field's names can be mistaken for no other in its record. Each of them ends in one
 * fixed word or starts with `get_` or `set_`, so it takes a field that looks like those parts. */
static bool is_unmistakable(const Field *field)
{
    const char *name = field->def.name;
    return !text_starts_with(name, "get") && !text_starts_with(name, "set") &&
           !text_equal(name, "USED") && !text_ends_with(name, "_unchecked") &&
           !text_ends_with(name, "_") &&
           !(shape_members(field_element(field)) && !shape_members(field_element(field))->owner);
}

static bool could_clash_within(const Names *names, const Record *record)
{
    each_field(field, record) {
        if (!is_unmistakable(field)) {
            return true;
        }
    }
    return !names->prefix_is_safe || names->bare.claims.count;
}

/* All but the names that records give their parts. */
static Names claim_outer_names(const Checker *checker)
{
    const Schema *schema = checker->schema;
    Names names = {.checker = checker, .prefix = schema->prefix ? schema->prefix : "prefix_"};
    names.prefix_is_safe = c_prefix_is_safe(&schema->c_words, names.prefix);
    claim_bare_names(&names);
    claim_top_level(&names);
    return names;
}

Map schema_c_names(Arena *arena, const Schema *schema)
{
    Checker checker = {schema, &(Diag){.arena = arena}, arena, RULE_C_NAME_CLASH};
    Names names = claim_outer_names(&checker);
    vec_each(Record *const, record, &schema->records) {
        claim_record(&names, &names.global, *record);
    }
    return names.global.positions;
}

void check_c_names(const Checker *checker)
{
    const Schema *schema = checker->schema;
    Names names = claim_outer_names(checker);
    const bool *entangled = find_entangled(&names);
    for (size_t i = 0; i < schema->records.count; i++) {
        const Record *record = schema->records.items[i];
        if (entangled[i]) {
            claim_record(&names, &names.global, record);
        } else if (could_clash_within(&names, record)) {
            ArenaMark mark = arena_mark(checker->scratch);
            Scope own = {0};
            claim_record(&names, &own, record);
            arena_rewind(checker->scratch, mark);
        }
    }
}
