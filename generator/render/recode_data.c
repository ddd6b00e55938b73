#include "render/recode_data.h"

/* A longer table is written as data, as a compiler is slow on a long switch. */
enum {
    MOST_CASES = 256
};

/* A number to multiply by, or null for 0. Its `factor` is null for 1. */
static Value multiple_data(Arena *arena, uint64_t factor)
{
    return value_if(factor != 0, OBJECT(arena, "multiple", NULL,
                                        {"factor", value_if(factor != 1, value_uint(factor))}));
}

/* A number to add or subtract, or null for 0. */
static Value term_data(Arena *arena, Int term)
{
    return value_if(term.bits != 0,
                    OBJECT(arena, "term", NULL, {"is_negative", value_bool(term.negative)},
                           {"size", value_uint(term.negative ? 0 - term.bits : term.bits)}));
}

Value operation_data(Arena *arena, const Operation *operation, Value table)
{
    static const char *const names[] = {
#define RECODING(name, id) id,
        RECODINGS(RECODING)
#undef RECODING
    };
    const Line *line = &operation->line;
    return OBJECT(
        arena, "operation", NULL, {"operation", value_text(names[operation->kind])},
        {"is_signed", value_bool(operation->is_signed)}, {"value", value_uint(operation->value)},
        {"sign", value_uint(UINT64_C(1) << (operation->value - 1) % 64)},
        {"float_bits", value_uint(operation->float_bits)},
        {"exponent", value_int(int_signed(operation->exponent))},
        {"min", value_if(operation->bounds.has_min, value_int(operation->bounds.min))},
        {"max", value_if(operation->bounds.has_max, value_int(operation->bounds.max))},
        {"origin", term_data(arena, line->origin)}, {"base", term_data(arena, line->base)},
        {"whole", multiple_data(arena, line->whole)},
        {"numerator", multiple_data(arena, line->numerator)},
        {"offset", value_if(line->offset != 0, value_uint(line->offset))},
        {"denominator", value_uint(line->denominator)}, {"is_wide", value_bool(line->is_wide)},
        {"table", table});
}

static Value make_row(Arena *arena, const void *context, size_t index)
{
    const TableRow *row = &((const CodeTable *)context)->rows.items[index];
    return OBJECT(arena, "table row", NULL, {"name", value_text(row->name)},
                  {"from", value_uint(row->from)}, {"to", value_uint(row->to)},
                  {"is_refused", value_bool(row->is_refused)},
                  {"is_mask", value_bool(row->is_mask)});
}

Value code_table_data(Arena *arena, const Operation *operation, const char *name)
{
    const CodeTable *table = operation->table;
    uint64_t known = table->passed;
    bool has_masks = false;
    vec_each(const TableRow, row, &table->rows) {
        known |= row->is_mask ? 0 : row->from;
        has_masks |= row->is_mask;
    }
    return OBJECT(
        arena, "code table", NULL, {"name", value_text(table->name)}, {"c_name", value_text(name)},
        {"is_flags", value_bool(operation->kind == RECODE_FLAGS)},
        {"passed", value_uint(table->passed)}, {"passes_some", value_bool(table->passed != 0)},
        {"is_long", value_bool(table->rows.count > MOST_CASES)},
        {"has_masks", value_bool(has_masks)},
        {"negatives", value_if(table->negatives != 0, value_uint(table->negatives))},
        {"known", value_uint(known)},
        {"rows", value_lazy_list(arena, table->rows.count, make_row, table)});
}
