#include "report/show.h"

#include "model/describe.h"
#include "render/bitmap.h"
#include "render/lookup_data.h"
#include "render/property_data.h"
#include "render/record_data.h"
#include "render/tree_data.h"

/* Without a search, everything is wanted. */
static bool is_wanted(const Definition *def, Nearest *nearest)
{
    if (nearest) {
        nearest_offer(nearest, def->name);
    }
    return !nearest || text_equal(def->name, nearest->wanted);
}

static void select_definitions(Arena *arena, Selection *selection, Nearest *nearest)
{
    const Schema *schema = selection->view->schema;
    vec_each(Record *const, record, &schema->records) {
        if (is_wanted(&(*record)->def, nearest)) {
            vec_push(arena, &selection->records, *record);
        }
    }
    vec_each(const NamedType, type, &schema->types) {
        if (is_wanted(&type->def, nearest)) {
            vec_push(arena, &selection->types, type);
        }
    }
    vec_each(const Pool, pool, &schema->pools) {
        if (is_wanted(&pool->def, nearest)) {
            vec_push(arena, &selection->pools, pool);
        }
    }
    vec_each(const Property, property, &schema->properties) {
        if (is_wanted(&property->def, nearest)) {
            vec_push(arena, &selection->properties, property);
        }
    }
    vec_each(const Table, table, &schema->tables) {
        if (is_wanted(&table->def, nearest)) {
            vec_push(arena, &selection->tables, table);
        }
    }
    vec_each(const Lookup, lookup, &schema->lookups) {
        if (is_wanted(&lookup->def, nearest)) {
            vec_push(arena, &selection->lookups, lookup);
        }
    }
}

void select_all(Arena *arena, Selection *selection)
{
    select_definitions(arena, selection, NULL);
    selection->has_tree = selection->properties.count > 0;
}

static void select_records(Arena *arena, Selection *selection, Record *const *records, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        vec_push(arena, &selection->records, records[i]);
    }
}

bool select_named(Arena *arena, Selection *selection, Nearest *nearest)
{
    select_definitions(arena, selection, nearest);
    if (selection->records.count) {
        selection->pools.count = selection->properties.count = 0;
    } else if (selection->pools.count) {
        const Pool *pool = selection->pools.items[0];
        select_records(arena, selection, pool->records.items, pool->records.count);
    } else if (selection->properties.count) {
        const Property *property = selection->properties.items[0];
        select_records(arena, selection, property->records.items, property->records.count);
    }
    return selection->records.count || selection->types.count || selection->pools.count ||
           selection->properties.count || selection->tables.count;
}

Value selection_data(Arena *arena, const Selection *selection)
{
    if (selection->types.count) {
        return named_type_data(arena, selection->view, selection->types.items[0]);
    }
    if (selection->pools.count) {
        return pool_data(arena, selection->pools.items[0]);
    }
    if (selection->properties.count) {
        return property_data(arena, selection->view, selection->properties.items[0]);
    }
    if (!selection->records.count) {
        return table_data(arena, selection->view, selection->tables.items[0]);
    }
    return record_data(arena, selection->view, selection->records.items[0]);
}

static size_t widen(size_t width, const char *text)
{
    return strlen(text) > width ? strlen(text) : width;
}

static Value map_rows(Arena *arena, const Record *record, bool colour)
{
    Strings rows =
        bitmap_rows(arena, record, (BitmapStyle){.width = record->bits, .colour = colour});
    Values items = {0};
    for (size_t row = rows.count; row-- > 0;) {
        Values wires = {0};
        for (size_t i = 0; row == 0 && i < record->carriers.count; i++) {
            const Property *property = record->carriers.items[i];
            vec_push(
                arena, &wires,
                OBJECT(
                    arena, "wire", NULL, {"name", value_text(property->def.name)},
                    {"marks",
                     value_text(bitmap_marks(arena, record->bits, property->bits, '^').items[0])}));
        }
        vec_push(arena, &items,
                 OBJECT(arena, "row", NULL, {"top", value_uint(bitmap_row_top(record->bits, row))},
                        {"bottom", value_uint(row * BITMAP_ROW_BITS)},
                        {"cells", value_text(rows.items[row])},
                        {"wires", value_list(arena, wires)}));
    }
    return value_list(arena, items);
}

static Value make_record(Arena *arena, const void *context, size_t index)
{
    const Selection *selection = context;
    const Record *record = selection->records.items[index];
    Values legend = {0};
    const char *heading = "field";
    size_t width = strlen(heading);
    each_field(field, record) {
        width = widen(width, field->def.name);
        const char letter[] = {bitmap_letter(legend.count), 0};
        vec_push(arena, &legend,
                 OBJECT(arena, "legend", NULL,
                        {"field", field_data(arena, selection->view, record, field)},
                        {"letter", value_text(bitmap_paint(arena, text_join(arena, letter),
                                                           legend.count, selection->colour))},
                        {"place", value_text(field_describe_place(arena, field))},
                        {"total_bits", value_uint(field_width(field))},
                        {"values", value_text(shape_describe(arena, &field->shape))}));
    }
    return OBJECT(
        arena, "shown record", NULL, {"record", record_data(arena, selection->view, record)},
        {"rows", map_rows(arena, record, selection->colour)}, {"legend", value_list(arena, legend)},
        {"heading", value_text(heading)}, {"width", value_uint(width)});
}

static size_t widen_columns(size_t width, const Columns *columns)
{
    vec_each(const Column, column, columns) {
        width = widen(width, column->def.name);
    }
    return width;
}

Value selection_report(Arena *arena, const Selection *selection)
{
    const Schema *schema = selection->view->schema;
    const char *heading = "property";
    size_t width = strlen(heading);
    Values types = {0};
    vec_each(const NamedType *const, named, &selection->types) {
        width = widen(width, (*named)->def.name);
        vec_push(arena, &types,
                 OBJECT(arena, "shown type", NULL,
                        {"named", named_type_data(arena, selection->view, *named)},
                        {"values", value_text(shape_describe(arena, &(*named)->shape))}));
    }
    Values pools = {0};
    vec_each(const Pool *const, pool, &selection->pools) {
        width = widen(width, (*pool)->def.name);
        vec_push(arena, &pools, pool_data(arena, *pool));
    }
    Values properties = {0};
    vec_each(const Property *const, property, &selection->properties) {
        width = widen(width, (*property)->def.name);
        vec_push(arena, &properties,
                 OBJECT(arena, "shown property", NULL,
                        {"property", property_data(arena, selection->view, *property)},
                        {"rules", value_text(send_describe(arena, schema, *property))}));
    }
    size_t column_width = 0;
    Values tables = {0};
    vec_each(const Table *const, table, &selection->tables) {
        column_width = widen_columns(column_width, &(*table)->columns);
        vec_push(arena, &tables, table_data(arena, selection->view, *table));
    }
    Values lookups = {0};
    vec_each(const Lookup *const, lookup, &selection->lookups) {
        column_width = widen_columns(column_width, &(*lookup)->inputs);
        vec_push(arena, &lookups, lookup_data(arena, selection->view, *lookup));
    }
    return OBJECT(
        arena, "show", NULL, {"bold", value_text(selection->colour ? "\033[1m" : "")},
        {"plain", value_text(selection->colour ? "\033[0m" : "")}, {"heading", value_text(heading)},
        {"width", value_uint(width)},
        {"records", value_lazy_list(arena, selection->records.count, make_record, selection)},
        {"types", value_list(arena, types)}, {"pools", value_list(arena, pools)},
        {"properties", value_list(arena, properties)}, {"column_width", value_uint(column_width)},
        {"tables", value_list(arena, tables)}, {"lookups", value_list(arena, lookups)},
        {"tree", selection->has_tree ? tree_data(arena, selection->view) : value_null()});
}
