/* The C names of a migration, which must differ from each other and from the schema's. */
#include "migrate/writer.h"

static bool schema_has(const Writer *writer, const char *name)
{
    return c_name_is_taken(writer->schema_names,
                           text_join(writer->arena, writer->schema->prefix, name));
}

void claim_name(Writer *writer, const char *name, Span span)
{
    Diag *diag = writer->migration->diag;
    if (map_add(writer->arena, &writer->names, name, 0) != MAP_ABSENT) {
        diag_error(diag, RULE_C_NAME_CLASH, span, "the migration needs the C name `%s%s` twice",
                   writer->schema->prefix, name);
    } else if (schema_has(writer, name)) {
        diag_error(diag, RULE_C_NAME_CLASH, span,
                   "the migration needs the C name `%s%s`, which the schema's header uses",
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
