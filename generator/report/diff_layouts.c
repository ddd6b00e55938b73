/* A record before and after: aligned bit maps, and their legend. */
#include "report/diff_parts.h"

#include "model/describe.h"
#include "render/bitmap.h"

static bool same_wire_cost(const Record *before, const Record *after)
{
    bool same = before->carriers.count == after->carriers.count;
    for (size_t i = 0; same && i < after->carriers.count; i++) {
        same = before->carriers.items[i]->bits == after->carriers.items[i]->bits;
    }
    return same;
}

RecordPairs report_layouts(Arena *arena, const Match *match)
{
    RecordPairs pairs = {0};
    vec_each(Record *const, after, &match->after.schema->records) {
        const Record *before = record_counterpart(&match->after, *after);
        if (!before || before->fingerprint != (*after)->fingerprint ||
            !same_wire_cost(before, *after)) {
            vec_push(arena, &pairs, (RecordPair){before, *after});
        }
    }
    vec_each(Record *const, before, &match->before.schema->records) {
        if (!record_counterpart(&match->before, *before)) {
            vec_push(arena, &pairs, (RecordPair){*before, NULL});
        }
    }
    return pairs;
}

/* One of the two records, and the number that gives each of its fields a letter. */
typedef struct {
    const Record *record;
    size_t *numbers;
} Lettered;

typedef struct {
    Arena *arena;
    const Match *match;
    bool colour;
    Lettered before, after;
    Values legend;
    size_t name_width;
} Drawing;

static Lettered lettered(Arena *arena, const Record *record)
{
    return (Lettered){record, record ? arena_array(arena, size_t, record->fields.count) : NULL};
}

/* Gives a field its number and says where it lies, if it is in this record. */
static const char *claim_place(Arena *arena, Lettered side, FieldRef ref, size_t number)
{
    if (!ref.field || ref.record != side.record) {
        return NULL;
    }
    side.numbers[ref.field - ref.record->fields.items] = number;
    return field_describe_place(arena, ref.field);
}

/* Where a field came from or went, when its row does not show that. */
static const char *journey(const Drawing *drawing, FieldRef before, FieldRef after)
{
    if (!before.field || !after.field) {
        return NULL;
    }
    if (after.record != drawing->after.record) {
        return text_join(drawing->arena, "to ", after.record->def.name, ".", after.field->def.name);
    }
    if (before.record != drawing->before.record) {
        return text_join(drawing->arena, "from ", before.record->def.name, ".",
                         before.field->def.name);
    }
    return text_equal(before.field->def.name, after.field->def.name)
               ? NULL
               : text_join(drawing->arena, "was ", before.field->def.name);
}

static const char *row_mark(const char *old_place, const char *new_place, bool differs)
{
    if (!old_place || !new_place) {
        return new_place ? "+" : "-";
    }
    return differs || !text_equal(old_place, new_place) ? "*" : " ";
}

/* The usual case, in which the old values need no describing. */
static bool has_same_scalar(const Field *a, const Field *b)
{
    return shape_scalar(&a->shape) && shape_scalar(&b->shape) &&
           scalar_equal(&a->shape.scalar, &b->shape.scalar) &&
           a->shape.scalar.rounding == b->shape.scalar.rounding;
}

/* `field` is whichever of the two names the row. */
static void add_row(Drawing *drawing, const Field *field, FieldRef before, FieldRef after)
{
    Arena *arena = drawing->arena;
    size_t number = drawing->legend.count;
    const char *old_place = claim_place(arena, drawing->before, before, number);
    const char *new_place = claim_place(arena, drawing->after, after, number);
    const char *values = bitmap_values(arena, &field->shape);
    bool may_differ = before.field && !has_same_scalar(before.field, field);
    const char *old_values = may_differ ? bitmap_values(arena, &before.field->shape) : values;
    bool has_other_values = !text_equal(old_values, values);
    const char *note = journey(drawing, before, after);
    const char *letter = text_copy(arena, (char[]){bitmap_letter(number)}, 1);
    if (strlen(field->def.name) > drawing->name_width) {
        drawing->name_width = strlen(field->def.name);
    }
    vec_push(arena, &drawing->legend,
             OBJECT(arena, "compared field", NULL,
                    {"mark", value_text(row_mark(old_place, new_place, has_other_values || note))},
                    {"letter", value_text(bitmap_paint(arena, letter, number, drawing->colour))},
                    {"name", value_text(field->def.name)}, {"old_place", value_text(old_place)},
                    {"new_place", value_text(new_place)},
                    {"old_values", value_if(has_other_values, value_text(old_values))},
                    {"values", value_text(values)}, {"note", value_text(note)}));
}

static void add_old_fields(Drawing *drawing, const Record *record)
{
    each_field(field, record) {
        FieldRef after = field_counterpart(&drawing->match->before, record, field);
        bool stays = after.field && after.record == drawing->after.record;
        add_row(drawing, stays ? after.field : field, (FieldRef){record, field}, after);
    }
}

static void add_new_fields(Drawing *drawing, const Record *record)
{
    each_field(field, record) {
        FieldRef before = field_counterpart(&drawing->match->after, record, field);
        if (!before.field || before.record != drawing->before.record) {
            add_row(drawing, field, before, (FieldRef){record, field});
        }
    }
}

static Value carriers_data(Arena *arena, const Record *record, unsigned width)
{
    Values carriers = {0};
    vec_each(const Property *const, carrier, &record->carriers) {
        Strings marks = bitmap_marks(arena, width, (*carrier)->bits, '^');
        vec_push(arena, &carriers,
                 OBJECT(arena, "drawn carrier", NULL, {"name", value_text((*carrier)->def.name)},
                        {"bits", value_uint((*carrier)->bits)},
                        {"marks", value_text(marks.items[0])}));
    }
    return value_list(arena, carriers);
}

static Value side_data(const Drawing *drawing, Lettered side, unsigned width)
{
    Arena *arena = drawing->arena;
    const Record *record = side.record;
    if (!record) {
        return value_null();
    }
    return OBJECT(arena, "compared side", NULL, {"bits", value_uint(record->bits)},
                  {"used_bits", value_uint(record->used_bits)},
                  {"spare_bits", value_uint(record->bits - record->used_bits)},
                  {"carriers", carriers_data(arena, record, width)});
}

static Strings side_rows(const Drawing *drawing, Lettered side, unsigned width)
{
    BitmapStyle style = {.width = width, .colour = drawing->colour, .numbers = side.numbers};
    return side.record ? bitmap_rows(drawing->arena, side.record, style) : (Strings){0};
}

static Value rows_data(const Drawing *drawing, unsigned width)
{
    Arena *arena = drawing->arena;
    Strings before = side_rows(drawing, drawing->before, width);
    Strings after = side_rows(drawing, drawing->after, width);
    Values rows = {0};
    for (size_t row = before.count ? before.count : after.count; row-- > 0;) {
        vec_push(arena, &rows,
                 OBJECT(arena, "compared row", NULL,
                        {"top", value_uint(bitmap_row_top(width, row))},
                        {"bottom", value_uint(row * BITMAP_ROW_BITS)},
                        {"old_cells", value_text(before.count ? before.items[row] : NULL)},
                        {"new_cells", value_text(after.count ? after.items[row] : NULL)}));
    }
    return value_list(arena, rows);
}

Value report_layout_data(Arena *arena, const void *context, size_t index)
{
    const Report *report = context;
    RecordPair pair = report->layouts.items[index];
    const char *heading = "field";
    Drawing drawing = {.arena = arena,
                       .match = &report->diff->match,
                       .colour = report->style.colour,
                       .before = lettered(arena, pair.before),
                       .after = lettered(arena, pair.after),
                       .name_width = strlen(heading)};
    const char *name = NULL;
    unsigned width = 0;
    if (pair.before) {
        add_old_fields(&drawing, pair.before);
        name = pair.before->def.name;
        width = pair.before->bits;
    }
    if (pair.after) {
        add_new_fields(&drawing, pair.after);
        name = pair.after->def.name;
        width = pair.after->bits > width ? pair.after->bits : width;
    }
    return OBJECT(arena, "compared record", NULL, {"name", value_text(name)},
                  {"before", side_data(&drawing, drawing.before, width)},
                  {"after", side_data(&drawing, drawing.after, width)},
                  {"rows", rows_data(&drawing, width)},
                  {"legend", value_list(arena, drawing.legend)}, {"heading", value_text(heading)},
                  {"width", value_uint(drawing.name_width)});
}
