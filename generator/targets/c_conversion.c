#include "targets/c_conversion.h"

#include "model/leaf.h"
#include "render/recode_data.h"
#include "targets/c_types.h"

#include <inttypes.h>

const char *layout_type(const Layout *layout, const Record *record)
{
    return layout->name
               ? text_join(layout->arena, layout->prefix, layout->name, "_", record->def.name)
               : text_join(layout->arena, layout->prefix, record->def.name);
}

const char *layout_function(const Layout *layout, const char *verb, const Record *record)
{
    return text_join(layout->arena, layout->prefix, verb, "_", layout->name, "_", record->def.name);
}

const char *parameter_name(Arena *arena, size_t position)
{
    static const char letters[] = "abcdefgh"; /* the next one counts loops */
    return position < strlen(letters) ? text_copy(arena, letters + position, 1)
                                      : text_format(arena, "old%zu", position + 1);
}

Value parameters_data(const Layout *layout, const Records *records)
{
    Arena *arena = layout->arena;
    Values parameters = {0};
    vec_each(const Record *const, record, records) {
        vec_push(arena, &parameters,
                 OBJECT(arena, "parameter", NULL,
                        {"c_type", value_text(layout_type(layout, *record))},
                        {"variable", value_text(parameter_name(arena, parameters.count))}));
    }
    return value_list(arena, parameters);
}

/* The function for an operation's table, which is added when it is first needed. */
static const char *table_function(Layout *layout, const Operation *operation)
{
    Arena *arena = layout->arena;
    const char *key = int_text(arena, int_unsigned((uintptr_t)operation->table));
    size_t count = layout->tables.count;
    if (map_add(arena, &layout->table_positions, key, count) == MAP_ABSENT) {
        const char *name =
            text_format(arena, "%srecode_%s_%zu", layout->prefix, layout->name, count + 1);
        vec_push(arena, &layout->table_names, name);
        vec_push(arena, &layout->tables, code_table_data(arena, operation, name));
    }
    return layout->table_names.items[map_find(&layout->table_positions, key)];
}

static Value operations_data(Layout *layout, const Recode *recode)
{
    Values operations = {0};
    vec_each(const Operation, operation, &recode->operations) {
        layout->calls->scale |= operation->line.is_wide;
        layout->calls->float32 |= operation_is_on_floats(operation);
        Value table = value_text(operation->table ? table_function(layout, operation) : NULL);
        vec_push(layout->arena, &operations, operation_data(layout->arena, operation, table));
    }
    return value_list(layout->arena, operations);
}

static Value place_data(Arena *arena, const char *variable, const Record *record, Stretch bits)
{
    return OBJECT(
        arena, "place", NULL, {"variable", value_text(variable)},
        {"is_wide", value_bool(record->bits > 64)},
        {"cast", value_text(record->bits <= 32 ? c_integer_type(record->bits, false) : NULL)},
        {"shift", value_uint(bits.shift)}, {"bits", value_uint(bits.bits)},
        {"direction", value_text(bits.stride > 0   ? "+"
                                 : bits.stride < 0 ? "-"
                                                   : NULL)},
        {"stride", value_uint((uint64_t)abs(bits.stride))});
}

static Value move_data(Layout *layout, const Conversion *conversion, const Move *move)
{
    Arena *arena = layout->arena;
    const char *source = parameter_name(arena, records_place(&conversion->feeds, move->source));
    return OBJECT(
        arena, "move", NULL, {"first", value_text(move->first)}, {"last", value_text(move->last)},
        {"count", value_if(move->count > 1, value_uint(move->count))},
        {"from", place_data(arena, source, move->source, move->from)},
        {"to", value_if(move->to.bits > 0, place_data(arena, "r", conversion->record, move->to))},
        {"is_copy", value_bool(!move->recode->operations.count)},
        {"operations", operations_data(layout, move->recode)});
}

/* Adds the runs of bytes that are reversed before a variable is read, or after it is written. */
static void add_swaps(Layout *layout, Values *places, const char *variable, const Record *record,
                      bool is_read)
{
    BitRuns swaps = record_swaps(layout->arena, record);
    layout->calls->reverse |= swaps.count > 0;
    for (size_t i = 0; i < swaps.count; i++) {
        BitRun run = swaps.items[is_read ? i : swaps.count - 1 - i];
        vec_push(layout->arena, places,
                 place_data(layout->arena, variable, record, (Stretch){run.low, run.bits, 0}));
    }
}

/* What the result starts as. */
static Value start_data(Arena *arena, const Conversion *conversion)
{
    Strings words = {0};
    for (unsigned i = 0; i < record_words(conversion->record); i++) {
        uint64_t word = conversion->start ? conversion->start[i] : 0;
        vec_push(arena, &words, word ? text_format(arena, "0x%" PRIx64, word) : "0");
    }
    return OBJECT(arena, "start", NULL, {"is_wide", value_bool(words.count > 1)},
                  {"words", value_strings(arena, words)});
}

Value conversion_data(Layout *layout, const Conversion *conversion, const char *name,
                      const char *result)
{
    Arena *arena = layout->arena;
    Values moves = {0};
    bool has_operations = false;
    bool can_fail = false;
    layout->calls->wide |= conversion->record->bits > 64;
    vec_each(const Move, move, &conversion->moves) {
        vec_push(arena, &moves, move_data(layout, conversion, move));
        vec_each(const Operation, operation, &move->recode->operations) {
            has_operations = true;
            can_fail |= operation_can_refuse(operation);
        }
    }
    Values straightened = {0};
    Values swapped = {0};
    for (size_t i = 0; i < conversion->feeds.count; i++) {
        add_swaps(layout, &straightened, parameter_name(arena, i), conversion->feeds.items[i],
                  true);
    }
    add_swaps(layout, &swapped, "r", conversion->record, false);
    return OBJECT(arena, "conversion", &conversion->record->def.span,
                  {"name", value_text(conversion->record->def.name)}, {"c_name", value_text(name)},
                  {"c_result", value_text(result)},
                  {"parameters", parameters_data(layout, &conversion->feeds)},
                  {"is_unchanged", value_bool(conversion->is_unchanged)},
                  {"result", start_data(arena, conversion)},
                  {"defaulted", value_strings(arena, conversion->defaulted)},
                  {"refusals", value_strings(arena, conversion->refusals)},
                  {"can_fail", value_bool(can_fail)},
                  {"has_operations", value_bool(has_operations)},
                  {"straightened", value_list(arena, straightened)},
                  {"swapped", value_list(arena, swapped)}, {"moves", value_list(arena, moves)});
}
