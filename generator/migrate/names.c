/* The C names of a migration, which must differ from each other and from the schema's. */
#include "migrate/writer.h"

/* Whether the schema's header may have the name RECORD_`rest`. */
static bool record_may_have(Arena *arena, const Record *record, const char *rest)
{
    static const char *const suffixes[] = {"BITS",    "USED_BITS", "BYTES",    "FINGERPRINT",
                                           "default", "is_valid",  "to_bytes", "from_bytes",
                                           "format",  NULL};
    for (const char *cut = strchr(rest, '_'); cut; cut = strchr(cut + 1, '_')) {
        if (record_field(record, text_copy(arena, rest, (size_t)(cut - rest)))) {
            return true;
        }
    }
    return text_choice(rest, suffixes) >= 0 || text_starts_with(rest, "get_") ||
           text_starts_with(rest, "set_");
}

static bool type_has(const Type *type, const char *rest)
{
    return type_has_members(type) &&
           (text_equal(rest, "name") || member_named(type->members, rest));
}

static bool properties_may_have(const char *name)
{
    static const char *const fixed[] = {"register_properties", "update_bits", "write_update",
                                        "read_update", NULL};
    return text_starts_with(name, "KIND_") || text_starts_with(name, "PROPERTY_") ||
           text_starts_with(name, "property_") || text_choice(name, fixed) >= 0;
}

static bool schema_may_have(Arena *arena, const Schema *schema, const char *name)
{
    for (const char *cut = strchr(name, '_'); cut; cut = strchr(cut + 1, '_')) {
        const char *stem = text_copy(arena, name, (size_t)(cut - name));
        const Record *record = schema_record(schema, stem);
        const NamedType *named = schema_type(schema, stem);
        if ((record && record_may_have(arena, record, cut + 1)) ||
            (named && type_has(&named->type, cut + 1))) {
            return true;
        }
    }
    return schema_record(schema, name) || schema_constant(schema, name) ||
           properties_may_have(name) ||
           c_word_is_taken_globally(&schema->c_words, text_join(arena, schema->prefix, name));
}

void claim_name(Writer *writer, const char *name, Span span)
{
    Diag *diag = writer->migration->diag;
    if (map_add(writer->arena, &writer->names, name, 0) != MAP_ABSENT) {
        diag_error(diag, RULE_C_NAME_CLASH, span, "the migration needs the C name `%s%s` twice",
                   writer->schema->prefix, name);
    } else if (schema_may_have(writer->arena, writer->schema, name)) {
        diag_error(diag, RULE_C_NAME_CLASH, span,
                   "the migration needs the C name `%s%s`, which the schema's header may use",
                   writer->schema->prefix, name);
        diag_mend(diag, "choose another --name");
    }
}

const char *claim_free_name(Writer *writer, const char *wanted)
{
    while (map_find(&writer->names, wanted) != MAP_ABSENT) {
        wanted = text_join(writer->arena, wanted, "_");
    }
    claim_name(writer, wanted, NOWHERE);
    return text_join(writer->arena, writer->schema->prefix, wanted);
}

const char *old_type_name(const Writer *writer, const Record *old)
{
    return text_join(writer->arena, writer->schema->prefix, writer->name, "_", old->def.name);
}

const char *function_name(const Writer *writer, const Record *record)
{
    return text_join(writer->arena, writer->schema->prefix, "migrate_", writer->name, "_",
                     record->def.name);
}
