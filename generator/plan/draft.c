#include "plan/draft.h"

#include "diff/cases.h"
#include "model/describe.h"
#include "model/layout.h"
#include "model/variant.h"

/* A nested record's default may be written as its integer, whose meaning must outlast the plan. */
static Field with_default_by_name(Arena *arena, const Record *record, size_t position)
{
    Field field = record->fields.items[position];
    if (field.written_default && field_nests(&field)) {
        Literal literal = {
            starting_text(arena, (FieldRef){record, &record->fields.items[position]}),
            field.written_default->span};
        field.written_default = arena_copy(arena, &literal);
    }
    return field;
}

Draft draft_new(Arena *arena, Diag *diag, const Schema *original)
{
    Draft draft = {.arena = arena,
                   .diag = diag,
                   .original = original,
                   .schema = schema_clone(arena, original),
                   .pieces = arena_array(arena, Pieces, original->records.count)};
    for (size_t i = 0; i < original->records.count; i++) {
        const Record *record = original->records.items[i];
        vec_reserve(arena, &draft.pieces[i], record->fields.count);
        for (size_t j = 0; j < record->fields.count; j++) {
            vec_push(
                arena, &draft.pieces[i],
                (Piece){.field = with_default_by_name(arena, draft.schema->records.items[i], j),
                        .origin = {record, &record->fields.items[j]}});
        }
    }
    return draft;
}

static void report_bad_default(Draft *draft, const Record *record, const Field *field)
{
    const Field *active = field_active(field, record->default_words);
    const Record *nested = active ? field_record(active) : NULL;
    if (!nested) {
        diag_error(draft->diag, RULE_BAD_WISH, field->def.span,
                   "the default of `%s` would not be among its values, %s", field->def.name,
                   shape_describe(draft->arena, field_element(field)));
        diag_mend(draft->diag, "ask for more values, or change the default first");
    } else if (!record_overflows(nested)) {
        diag_error(draft->diag, RULE_BAD_WISH, field->def.span,
                   "the default of `%s`, %s, would not fit the new `%s`", field->def.name,
                   field->written_default->text, nested->def.name);
        diag_mend(draft->diag, "remove the default, and write it again after the plan");
    }
}

void draft_lay_out(Draft *draft)
{
    vec_each(Record *const, record, &draft->schema->records) {
        (*record)->fields.count = 0;
        vec_each(const Piece, piece, &draft->pieces[(*record)->position]) {
            Field field = piece->field;
            field.is_aligned = !field.has_at && field_needs_bytes(*record, &field);
            vec_push(draft->arena, &(*record)->fields, field);
        }
    }
    schema_lay_out(draft->arena, draft->schema);
    vec_each(Record *const, record, &draft->schema->records) {
        each_field(field, *record) {
            if (field->has_bad_default) {
                report_bad_default(draft, *record, field);
            }
        }
    }
}

const Schema *draft_baseline(Arena *arena, const Draft *draft)
{
    Schema *baseline = schema_clone(arena, draft->original);
    vec_each(Record *, each, &baseline->records) {
        Record *record = *each;
        if (record->used_bits > MAX_RECORD_BITS || record->needed_bits > MAX_RECORD_BITS) {
            return NULL;
        }
        if (record_overflows(record)) {
            record->bits = record->needed_bits;
        }
    }
    schema_lay_out(arena, baseline);
    return baseline;
}
