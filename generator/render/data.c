#include "render/data.h"

#include "base/path.h"
#include "model/fingerprint.h"

#include <ctype.h>
#include <inttypes.h>

Value fingerprint_data(Arena *arena, uint64_t fingerprint)
{
    return value_text(text_format(arena, "0x%016" PRIx64, fingerprint));
}

Value words_data(Arena *arena, const uint64_t *words, size_t count)
{
    Values items = {0};
    for (size_t i = 0; i < count; i++) {
        if (words[i]) {
            vec_push(arena, &items,
                     OBJECT(arena, "word", NULL, {"word", value_uint(i)},
                            {"bits", value_uint(words[i])}));
        }
    }
    return value_list(arena, items);
}

static Value make_constant(Arena *arena, const void *context, size_t index)
{
    const Constant *constant = &((const Schema *)context)->constants.items[index];
    return OBJECT(arena, "constant", &constant->def.span, DEFINITION_ENTRIES(&constant->def),
                  {"value", value_int(constant->value)});
}

static Value make_type(Arena *arena, const void *context, size_t index)
{
    const Schema *schema = context;
    return named_type_data(arena, schema, &schema->types.items[index]);
}

static Value make_record(Arena *arena, const void *context, size_t index)
{
    const Schema *schema = context;
    return record_data(arena, schema, schema->records.items[index]);
}

static Value make_pool(Arena *arena, const void *context, size_t index)
{
    return pool_data(arena, &((const Schema *)context)->pools.items[index]);
}

static Value make_kind(Arena *arena, const void *context, size_t index)
{
    return kind_data(arena, context, index);
}

static Value make_property(Arena *arena, const void *context, size_t index)
{
    const Schema *schema = context;
    return property_data(arena, schema, &schema->properties.items[index]);
}

static Value make_table(Arena *arena, const void *context, size_t index)
{
    const Schema *schema = context;
    return table_data(arena, schema, &schema->tables.items[index]);
}

static Value make_lookup(Arena *arena, const void *context, size_t index)
{
    const Schema *schema = context;
    return lookup_data(arena, schema, &schema->lookups.items[index]);
}

/* "LAYOUTC_G_GAME_1A2B3C4D", for include guards to build on. The hash tells apart the prefixes
 * and stems that would otherwise be spelled alike. */
static const char *guard(Arena *arena, const Schema *schema)
{
    uint64_t hash = hash_text(HASH_START, text_join(arena, schema->prefix, " ", schema->def.name));
    char *name = text_format(arena, "LAYOUTC_%s%s_%08" PRIx32, schema->prefix, schema->def.name,
                             (uint32_t)hash);
    for (char *at = name; *at; at++) {
        *at = (char)(isalnum((unsigned char)*at) ? toupper((unsigned char)*at) : '_');
    }
    return name;
}

/* A file's name as one segment of a URL. */
static const char *url_segment(Arena *arena, const char *name)
{
    Buffer out = {.arena = arena};
    for (const char *at = name; *at; at++) {
        if (isalnum((unsigned char)*at) || strchr("-._", *at)) {
            buffer_char(&out, *at);
        } else {
            buffer_text(&out, text_format(arena, "%%%02X", (unsigned)(unsigned char)*at));
        }
    }
    return buffer_string(&out);
}

static unsigned first_discrete_index(const Schema *schema)
{
    vec_each(const Property, property, &schema->properties) {
        if (!property->is_continuous) {
            return property->index;
        }
    }
    return schema_index_count(schema);
}

/* Among the properties' own, which no rule need use, and the rules'. */
static uint64_t largest_threshold(const Schema *schema)
{
    uint64_t largest =
        schema->distances.count ? schema->distances.items[schema->distances.count - 1] : 0;
    vec_each(const Property, property, &schema->properties) {
        largest = property->threshold.value > largest ? property->threshold.value : largest;
    }
    return largest;
}

static Value distances_data(Arena *arena, const Schema *schema)
{
    Values items = {0};
    vec_each(const uint64_t, distance, &schema->distances) {
        vec_push(arena, &items, value_uint(*distance));
    }
    return value_list(arena, items);
}

Value schema_data(Arena *arena, const Schema *schema)
{
    unsigned index_count = schema_index_count(schema);
    return OBJECT(
        arena, "schema", &schema->def.span, {"format_version", value_uint(DATA_VERSION)},
        DEFINITION_ENTRIES(&schema->def), {"stem", value_text(schema->def.name)},
        {"stem_url", value_text(url_segment(arena, schema->def.name))},
        {"file", value_text(path_name(schema->sources.items[0]->path))},
        {"prefix", value_text(schema->prefix)}, {"guard", value_text(guard(arena, schema))},
        {"version", value_uint(schema->version)},
        {"fingerprint", fingerprint_data(arena, schema_fingerprint(schema))},
        {"helpers", helpers_data(arena, schema)},
        {"has_constants", value_bool(schema->constants.count)},
        {"constants", value_lazy_list(arena, schema->constants.count, make_constant, schema)},
        {"has_types", value_bool(schema->types.count)},
        {"types", value_lazy_list(arena, schema->types.count, make_type, schema)},
        {"has_records", value_bool(schema->records.count)},
        {"records", value_lazy_list(arena, schema->records.count, make_record, schema)},
        {"has_pools", value_bool(schema->pools.count)},
        {"pools", value_lazy_list(arena, schema->pools.count, make_pool, schema)},
        {"has_tables", value_bool(schema->tables.count)},
        {"tables", value_lazy_list(arena, schema->tables.count, make_table, schema)},
        {"has_index", value_bool(schema->tables.count || schema->lookups.count)},
        {"has_lookups", value_bool(schema->lookups.count)},
        {"lookups", value_lazy_list(arena, schema->lookups.count, make_lookup, schema)},
        {"has_kinds", value_bool(schema->kinds.count)},
        {"kinds", value_lazy_list(arena, schema->kinds.count, make_kind, schema)},
        {"audiences", value_lazy_list(arena, schema_rule_count(schema), make_kind, schema)},
        {"has_properties", value_bool(index_count)},
        {"properties", value_lazy_list(arena, schema->properties.count, make_property, schema)},
        {"indices", indices_data(arena, schema)},
        {"first_indices", first_indices_data(arena, schema)},
        {"first_discrete_index", value_uint(first_discrete_index(schema))},
        {"set_words", value_uint((index_count + 63) / 64)},
        {"has_thresholds", value_bool(index_count && schema->properties.items[0].has_threshold)},
        {"largest_threshold", value_uint(largest_threshold(schema))},
        {"distances", distances_data(arena, schema)},
        {"band_count", value_uint(schema->distances.count + 1)}, {"tree", tree_data(arena, schema)},
        {"longest_update", longest_update_data(schema)}, {"diagram", diagram_data(arena, schema)});
}
