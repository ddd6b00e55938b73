/* Target `history`: converts the values saved under each release, in C.
 *
 * A function takes one stage and then calls that of the next, so the header grows only as fast as
 * the history. The newest stage comes first, as C needs. */
#include "targets/history.h"

#include "base/path.h"
#include "model/fingerprint.h"
#include "render/common_data.h"
#include "targets/c_dispatch.h"
#include "targets/c_names.h"
#include "targets/c_types.h"
#include "targets/registry.h"

#include <inttypes.h>

typedef struct {
    Arena *arena;
    const Upgrade *upgrade;
    Records wanted;  /* the current records that get functions, in the schema's order */
    Layout *layouts; /* for each stage, and then the current schema */
    Calls calls;
    Overloads overloads;
} Writer;

static Value old_record_data(Writer *writer, const Layout *layout, const Stage *stage,
                             const Record *old)
{
    Arena *arena = writer->arena;
    writer->calls.wide |= old->bits > 64;
    return OBJECT(arena, "old record", &old->def.span, {"name", value_text(old->def.name)},
                  {"c_name", value_text(layout_type(layout, old))},
                  {"raw_type", value_text(c_integer_type(old->bits, false))},
                  {"bits", value_uint(old->bits)}, {"bytes", value_uint(record_bytes(old))},
                  {"words", value_uint(record_words(old))}, {"is_wide", value_bool(old->bits > 64)},
                  {"is_packed", value_bool(old->is_packed)},
                  {"is_big_endian", value_bool(old->is_big_endian)},
                  {"fingerprint", value_if(!stage->is_ambiguous[old->position],
                                           fingerprint_data(arena, old->fingerprint))});
}

static Value call_data(Arena *arena, const char *function, Strings arguments, const char *type,
                       const char *variable)
{
    return OBJECT(arena, "call", NULL, {"function", value_text(function)},
                  {"arguments", value_strings(arena, arguments)}, {"c_type", value_text(type)},
                  {"variable", value_text(variable)},
                  {"result", value_text(variable ? text_join(arena, "&", variable) : "out")});
}

/* The function that makes the next stage's records, and hands them on. */
static Value chain_data(const Writer *writer, size_t number, const Record *record)
{
    Arena *arena = writer->arena;
    const Stage *stage = &writer->upgrade->stages.items[number];
    const Layout *layout = &writer->layouts[number];
    const Records *feeds = &stage->routes[record->position].feeds;
    Values steps = {0};
    Strings made = {0};
    vec_each(const Record *const, part, &stage[1].routes[record->position].feeds) {
        Strings arguments = {0};
        vec_each(const Record *const, feed,
                 &stage->migration.conversions[(*part)->position].feeds) {
            vec_push(arena, &arguments, parameter_name(arena, records_place(feeds, *feed)));
        }
        vec_push(arena, &made, text_format(arena, "next%zu", made.count + 1));
        vec_push(arena, &steps,
                 call_data(arena, layout_function(layout, "step", *part), arguments,
                           layout_type(layout + 1, *part), made.items[steps.count]));
    }
    return OBJECT(
        arena, "migration chain", &record->def.span, {"name", value_text(record->def.name)},
        {"c_name", value_text(layout_function(layout, "migrate", record))},
        {"c_result", value_text(text_join(arena, layout->prefix, record->def.name))},
        {"parameters", parameters_data(layout, feeds)}, {"steps", value_list(arena, steps)},
        {"onward",
         call_data(arena, layout_function(layout + 1, "migrate", record), made, NULL, NULL)});
}

/* Those of `records` that are not in the set yet, which it marks by position. */
static Records first_seen(Arena *arena, bool *seen, const Records *records)
{
    Records fresh = {0};
    vec_each(const Record *const, record, records) {
        if (!seen[(*record)->position]) {
            seen[(*record)->position] = true;
            vec_push(arena, &fresh, *record);
        }
    }
    return fresh;
}

typedef struct {
    Values old_records, conversions, chains;
    bool *has_type, *has_step; /* by the positions of the old records, and of the next */
} Section;

static void add_function(Writer *writer, size_t number, const Record *record, Section *section)
{
    Arena *arena = writer->arena;
    const Stage *stage = &writer->upgrade->stages.items[number];
    const Conversion *conversions = stage->migration.conversions;
    const Route *route = &stage->routes[record->position];
    Layout *layout = &writer->layouts[number];
    Records types = first_seen(arena, section->has_type, &route->feeds);
    vec_each(const Record *const, old, &types) {
        vec_push(arena, &section->old_records, old_record_data(writer, layout, stage, *old));
    }
    const Route *onward =
        number + 1 < writer->upgrade->stages.count ? &stage[1].routes[record->position] : NULL;
    if (!onward || onward->is_unchanged) {
        Conversion own = conversions[(onward ? onward->ancestor : record)->position];
        own.record = record; /* it has the same bits, but may be packed where that was not */
        vec_push(arena, &section->conversions,
                 conversion_data(layout, &own, layout_function(layout, "migrate", record),
                                 text_join(arena, layout->prefix, record->def.name)));
        return;
    }
    Records parts = first_seen(arena, section->has_step, &onward->feeds);
    vec_each(const Record *const, part, &parts) {
        vec_push(arena, &section->conversions,
                 conversion_data(layout, &conversions[(*part)->position],
                                 layout_function(layout, "step", *part),
                                 layout_type(layout + 1, *part)));
    }
    vec_push(arena, &section->chains, chain_data(writer, number, record));
}

static void add_overload(Writer *writer, size_t number, const Record *record)
{
    const Stage *stage = &writer->upgrade->stages.items[number];
    const Layout *layout = &writer->layouts[number];
    Givens givens = {0};
    vec_each(const Record *const, feed, &stage->routes[record->position].feeds) {
        vec_push(writer->arena, &givens,
                 given_record(layout_type(layout, *feed), *feed, stage->heirs[(*feed)->position]));
    }
    const char *result = layout_type(&writer->layouts[writer->upgrade->stages.count], record);
    overloads_add(&writer->overloads, layout_function(layout, "migrate", record), false, givens,
                  given_record(result, record, record));
}

static Value stage_data(Writer *writer, size_t number)
{
    Arena *arena = writer->arena;
    const Migration *migration = &writer->upgrade->stages.items[number].migration;
    Section section = {.has_type = arena_array(arena, bool, migration->before->records.count),
                       .has_step = arena_array(arena, bool, migration->after->records.count)};
    vec_each(const Record *const, record, &writer->wanted) {
        add_function(writer, number, *record, &section);
        add_overload(writer, number, *record);
    }
    return OBJECT(arena, "stage", NULL, {"version", value_uint(migration->before->version)},
                  {"has_functions", value_bool(writer->wanted.count)},
                  {"old_records", value_list(arena, section.old_records)},
                  {"tables", value_list(arena, writer->layouts[number].tables)},
                  {"conversions", value_list(arena, section.conversions)},
                  {"chains", value_list(arena, section.chains)});
}

/* A later change to one of these would leave its old values without the right function. */
static Value saved_records_data(const Writer *writer)
{
    Arena *arena = writer->arena;
    const Upgrade *upgrade = writer->upgrade;
    Values records = {0};
    vec_each(Record *const, each, &upgrade->current->records) {
        const Record *record = *each;
        const Route *route = &upgrade->stages.items[0].routes[record->position];
        if (route->ancestor || route->feeds.count) {
            vec_push(arena, &records,
                     OBJECT(arena, "saved record", NULL, {"name", value_text(record->def.name)},
                            {"c_name", value_text(layout_type(
                                           &writer->layouts[upgrade->stages.count], record))},
                            {"fingerprint", fingerprint_data(arena, record->fingerprint)}));
        }
    }
    return value_list(arena, records);
}

/* `name` is that of the oldest layout, or null for a history, whose layouts go by their versions.
 */
static Layout *name_layouts(Writer *writer, const char *name)
{
    Arena *arena = writer->arena;
    size_t count = writer->upgrade->stages.count;
    Layout *layouts = arena_array(arena, Layout, count + 1);
    for (size_t i = 0; i <= count; i++) {
        layouts[i] = (Layout){arena, writer->upgrade->current->prefix, .calls = &writer->calls};
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t version = writer->upgrade->stages.items[i].migration.before->version;
        layouts[i].name = name && !i ? name
                                     : text_format(arena, "v%" PRIu64 "%s%s", version,
                                                   name ? "_for_" : "", name ? name : "");
    }
    return layouts;
}

static Value header_data(Arena *arena, const Upgrade *upgrade, const char *name, uint64_t identity)
{
    const Schema *schema = upgrade->current;
    Writer writer = {.arena = arena,
                     .upgrade = upgrade,
                     .overloads = overloads_new(arena, schema->prefix, name)};
    writer.layouts = name_layouts(&writer, name);
    vec_each(Record *const, record, &schema->records) {
        if (name ? migration_has_function(upgrade, *record) : (*record)->is_stored) {
            vec_push(arena, &writer.wanted, *record);
        }
    }
    Values stages = {0};
    for (size_t i = upgrade->stages.count; i-- > 0;) {
        vec_push(arena, &stages, stage_data(&writer, i));
    }
    Value upgrades =
        name ? value_null() : dispatch_data(arena, upgrade, writer.layouts, &writer.overloads);
    Value calls = OBJECT(arena, "calls", NULL, {"wide", value_bool(writer.calls.wide)},
                         {"reverse", value_bool(writer.calls.reverse)},
                         {"scale", value_bool(writer.calls.scale)},
                         {"floats", value_bool(writer.calls.floats)});
    return OBJECT(arena, "history", &schema->def.span, {"is_history", value_bool(!name)},
                  {"name", value_text(name)}, {"identity", fingerprint_data(arena, identity)},
                  {"stem", value_text(schema->def.name)},
                  {"file", value_text(path_name(schema->sources.items[0]->path))},
                  {"prefix", value_text(schema->prefix)},
                  {"guard", value_text(c_guard(arena, schema))},
                  {"version", value_uint(schema->version)},
                  {"fingerprint", fingerprint_data(arena, schema_fingerprint(schema))},
                  {"helpers", c_helpers_data(arena, schema)}, {"calls", calls},
                  {"saved_records", name ? saved_records_data(&writer) : value_null()},
                  {"stages", value_list(arena, stages)}, {"upgrades", upgrades},
                  {"overloads", overloads_data(&writer.overloads)});
}

static const char *header_template(Library *library)
{
    Strings paths = {0};
    library_list_target(library, history_target.name, &paths);
    return paths.items[0];
}

static Value history_data(Library *library, const Schema *schema)
{
    Upgrade upgrade;
    if (!upgrade_from_releases(library->arena, library->diag, schema, &upgrade)) {
        return value_null();
    }
    Value data = header_data(library->arena, &upgrade, NULL, 0);
    c_names_check_beside(library, &codec_target, header_template(library), data, schema,
                         "rename the record");
    return data;
}

const Target history_target = {
    .name = "history", .base = &c_target, .includes = &c_target, .data = history_data};

/* ---- The header of `layoutc migrate` ---- */

bool migration_has_function(const Upgrade *upgrade, const Record *record)
{
    const Route *route = &upgrade->stages.items[0].routes[record->position];
    return !route->is_unchanged && (route->ancestor || route->feeds.count);
}

void migration_write(Library *library, const Upgrade *upgrade, const char *name, Buffer *out)
{
    Arena *arena = library->arena;
    Value data = header_data(arena, upgrade, name, upgrade_identity(upgrade));
    c_names_check_beside(library, &codec_target, header_template(library), data, upgrade->current,
                         "choose another --name");
    library_render(library, header_template(library), data, out);
}
