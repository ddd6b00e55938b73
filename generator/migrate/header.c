/* A migration as the data that templates/migrate/ renders. */
#include "base/path.h"
#include "migrate/writer.h"
#include "targets/registry.h"

static const char *parameter_name(Arena *arena, size_t position)
{
    static const char letters[] = "abcdefgh"; /* the next one counts loops */
    return position < strlen(letters) ? text_copy(arena, letters + position, 1)
                                      : text_format(arena, "old%zu", position + 1);
}

static Value function_data(Writer *writer, const Conversion *conversion)
{
    Arena *arena = writer->arena;
    const Record *record = conversion->record;
    Values parameters = {0};
    vec_each(const Feed, feed, &conversion->feeds) {
        if (feed_is_parameter(feed)) {
            const char *variable = parameter_name(arena, parameters.count);
            writer->parameters[feed->record->position] = variable;
            vec_push(arena, &parameters,
                     OBJECT(arena, "parameter", NULL, {"variable", value_text(variable)},
                            {"c_type", value_text(old_type_name(writer, feed->record))}));
        }
    }
    writer->uses_code = false;
    Values steps = {0};
    vec_each(const Step, step, &conversion->steps) {
        vec_push(arena, &steps, step_data(writer, conversion, step));
    }
    return OBJECT(
        arena, "function", NULL, {"name", value_text(record->def.name)},
        {"c_name", value_text(function_name(writer, record))},
        {"c_record", value_text(text_join(arena, writer->schema->prefix, record->def.name))},
        {"raw_type", value_text(c_integer_type(record->bits, false))},
        {"fingerprint", fingerprint_data(arena, record->fingerprint)},
        {"parameters", value_list(arena, parameters)}, {"steps", value_list(arena, steps)},
        {"uses_code", value_bool(writer->uses_code)});
}

static Value old_record_data(Writer *writer, const Record *old)
{
    static const char *const suffixes[] = {"", "_BYTES", "_FINGERPRINT", "_from_bytes"};
    Arena *arena = writer->arena;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        claim_name(writer, text_join(arena, writer->name, "_", old->def.name, suffixes[i]),
                   old->def.span);
    }
    writer->calls.wide |= old->bits > 64;
    return OBJECT(arena, "old record", NULL, {"name", value_text(old->def.name)},
                  {"c_name", value_text(old_type_name(writer, old))},
                  {"raw_type", value_text(c_integer_type(old->bits, false))},
                  {"bits", value_uint(old->bits)}, {"bytes", value_uint(record_bytes(old))},
                  {"words", value_uint(record_words(old))}, {"is_wide", value_bool(old->bits > 64)},
                  {"is_big_endian", value_bool(old->is_big_endian)},
                  {"fingerprint", fingerprint_data(arena, old->fingerprint)});
}

/* The old records that some function takes. */
static Value old_records_data(Writer *writer)
{
    const Schema *old = writer->migration->match.before.schema;
    bool *is_taken = arena_array(writer->arena, bool, old->records.count);
    for (size_t i = 0; i < writer->schema->records.count; i++) {
        const Conversion *conversion = &writer->migration->conversions[i];
        vec_each(const Feed, feed, &conversion->feeds) {
            is_taken[feed->parameter->position] |= conversion->is_needed;
        }
    }
    Values records = {0};
    for (size_t i = 0; i < old->records.count; i++) {
        if (is_taken[i]) {
            vec_push(writer->arena, &records, old_record_data(writer, old->records.items[i]));
        }
    }
    return value_list(writer->arena, records);
}

/* A later change to one of these would leave its old values without a function. */
static Value unchanged_data(const Writer *writer)
{
    Arena *arena = writer->arena;
    const Migration *migration = writer->migration;
    Values records = {0};
    vec_each(Record *const, each, &writer->schema->records) {
        const Record *record = *each;
        const Record *old = record_counterpart(&migration->match.after, record);
        if (old && migration->is_saved[old->position] &&
            !migration->conversions[record->position].is_needed) {
            vec_push(arena, &records,
                     OBJECT(arena, "unchanged record", NULL, {"name", value_text(record->def.name)},
                            {"c_record", value_text(text_join(arena, writer->schema->prefix,
                                                              record->def.name))},
                            {"fingerprint", fingerprint_data(arena, record->fingerprint)}));
        }
    }
    return value_list(arena, records);
}

static Value functions_data(Writer *writer)
{
    Values functions = {0};
    for (size_t i = 0; i < writer->schema->records.count; i++) {
        const Conversion *conversion = &writer->migration->conversions[i];
        const Definition *def = &conversion->record->def;
        if (conversion->is_needed) {
            claim_name(writer, text_join(writer->arena, "migrate_", writer->name, "_", def->name),
                       def->span);
            vec_push(writer->arena, &functions, function_data(writer, conversion));
        }
    }
    return value_list(writer->arena, functions);
}

Value migration_data(const Migration *migration, const char *name)
{
    Arena *arena = migration->arena;
    const Schema *schema = migration->match.after.schema;
    size_t old_count = migration->match.before.schema->records.count;
    Writer writer = {
        .arena = arena,
        .migration = migration,
        .schema = schema,
        .name = name,
        .schema_names =
            c_names_new(&(Library){.arena = arena, .diag = migration->diag}, &codec_target, schema),
        .parameters = arena_array(arena, const char *, old_count)};
    Value old_records = old_records_data(&writer);
    Value functions = functions_data(&writer);
    const char *guard = claim_free_name(&writer, text_join(arena, name, "_MIGRATION_INCLUDED"));
    Calls calls = writer.calls;
    return OBJECT(
        arena, "migration", NULL, {"stem", value_text(schema->def.name)},
        {"file", value_text(path_name(schema->sources.items[0]->path))},
        {"guard", value_text(guard)}, {"has_work", value_bool(migration_has_work(migration))},
        {"helpers", c_helpers_data(arena, schema)}, {"calls_wide", value_bool(calls.wide)},
        {"calls_signed", value_bool(calls.is_signed)}, {"calls_real", value_bool(calls.real)},
        {"calls_float32", value_bool(calls.float32)}, {"calls_whole", value_bool(calls.whole)},
        {"old_records", old_records}, {"tables", value_list(arena, writer.tables)},
        {"functions", functions}, {"unchanged", unchanged_data(&writer)});
}
