#include "plan/draft.h"

#include "model/describe.h"
#include "model/layout.h"
#include "model/literal.h"

#include <inttypes.h>

/* A nested record's default may be written as its integer, whose meaning must outlast the plan. */
static Field with_default_by_name(Arena *arena, Field field)
{
    if (field.written_default && field_record(&field)) {
        Literal literal = {default_text(arena, &field), field.written_default->span};
        field.written_default = arena_copy(arena, &literal);
    }
    return field;
}

static void report_bad_default(Draft *draft, const Field *field)
{
    const Record *nested = field_record(field);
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

/* Makes the schema's records follow `pieces`. */
static void draft_lay_out(Draft *draft)
{
    vec_each(Record *const, record, &draft->schema->records) {
        (*record)->fields.count = 0;
        vec_each(const Piece, piece, &draft->pieces[(*record)->position]) {
            vec_push(draft->arena, &(*record)->fields, piece->field);
        }
    }
    schema_lay_out(draft->arena, draft->schema);
    vec_each(Record *const, record, &draft->schema->records) {
        each_field(field, *record) {
            if (field->has_bad_default) {
                report_bad_default(draft, field);
            }
        }
    }
}

static Piece added_piece(Draft *draft, const Arrival *arrival)
{
    Scalar type = {.kind = SCALAR_INTEGER,
                   .bound = BOUND_BY_CAPACITY,
                   .max = int_unsigned(arrival->capacity - 1)};
    type.bits = scalar_fewest_bits(&type);
    return (Piece){
        .field = {.def = {.name = arrival->name, .span = arrival->record->def.span},
                  .c_member = c_word_alone(draft->arena, &draft->schema->c_words, arrival->name),
                  .shape = shape_of(type)}};
}

static Piece take_piece(Draft *draft, FieldRef origin)
{
    Pieces *pieces = &draft->pieces[origin.record->position];
    size_t place = 0;
    while (pieces->items[place].origin.field != origin.field) {
        place++;
    }
    Piece piece = pieces->items[place];
    memmove(&pieces->items[place], &pieces->items[place + 1],
            (--pieces->count - place) * sizeof piece);
    return piece;
}

/* A wished piece goes at the end of a record or, if it does not fit there, in a gap that it fits.
 */
static void put_piece(Draft *draft, const Record *record, Piece piece)
{
    Pieces *pieces = &draft->pieces[record->position];
    size_t place = pieces->count;
    uint64_t next = 0;
    uint64_t furthest = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        const Field *field = &pieces->items[i].field;
        if (field->has_at && next == furthest &&
            next + field_width(&piece.field) <= field->offset) {
            place = i;
        }
        next = (field->has_at ? field->offset : next) + field_width(field);
        furthest = next > furthest ? next : furthest;
    }
    if (!record->has_bits || next + field_width(&piece.field) <= record->bits) {
        place = pieces->count;
    }
    piece.is_wished = true;
    vec_push(draft->arena, pieces, piece);
    memmove(&pieces->items[place + 1], &pieces->items[place],
            (pieces->count - 1 - place) * sizeof piece);
    pieces->items[place] = piece;
}

static void check_used(Draft *draft, const Definition *def, const Shape *type)
{
    bool inherited = type->named && type->named->shape.used == type->used;
    if (type->used && type->used->count > shape_capacity(type) && !inherited) {
        diag_error(draft->diag, RULE_USED_OVERFLOW, def->span,
                   "`%s` has %" PRIu64 " values in use, but only %" PRIu64 " would fit", def->name,
                   type->used->count, shape_capacity(type));
        diag_mend(draft->diag, "ask for at least that many with --set");
    }
}

static void check_wishes(Draft *draft)
{
    vec_each(const NamedType, named, &draft->schema->types) {
        check_used(draft, &named->def, &named->shape);
    }
    vec_each(Record *const, record, &draft->schema->records) {
        vec_each(const Piece, piece, &draft->pieces[(*record)->position]) {
            const Field *field = &piece->field;
            check_used(draft, &field->def, field_element(field));
            const Field *first = piece->is_wished ? record_field(*record, field->def.name) : NULL;
            if (first && first - (*record)->fields.items !=
                             piece - draft->pieces[(*record)->position].items) {
                diag_error(draft->diag, RULE_BAD_WISH, first->def.span,
                           "`%s` already has a field `%s`", (*record)->def.name, field->def.name);
                diag_mend(draft->diag, "use --set to resize it, or another name");
            }
        }
    }
}

bool draft_start(Arena *arena, Diag *diag, const Wishes *wishes, Draft *draft)
{
    const Schema *original = wishes->schema;
    size_t errors = diag->errors.count;
    *draft = (Draft){.arena = arena,
                     .diag = diag,
                     .original = original,
                     .schema = schema_clone(arena, original),
                     .pieces = arena_array(arena, Pieces, original->records.count)};
    for (size_t i = 0; i < original->records.count; i++) {
        const Record *record = original->records.items[i];
        vec_reserve(arena, &draft->pieces[i], record->fields.count);
        for (size_t j = 0; j < record->fields.count; j++) {
            vec_push(arena, &draft->pieces[i],
                     (Piece){.field = with_default_by_name(
                                 arena, draft->schema->records.items[i]->fields.items[j]),
                             .origin = {record, &record->fields.items[j]}});
        }
    }
    draft_resize(draft, wishes);
    vec_each(const Arrival, arrival, &wishes->arrivals) {
        Piece piece =
            arrival->from.field ? take_piece(draft, arrival->from) : added_piece(draft, arrival);
        put_piece(draft, arrival->record, piece);
    }
    draft_lay_out(draft);
    check_wishes(draft);
    return diag->errors.count == errors;
}

static void widen_properties(Draft *draft)
{
    for (size_t i = 0; i < draft->schema->properties.count; i++) {
        Property *property = &draft->schema->properties.items[i];
        const Definition *def = &draft->original->properties.items[i].def;
        unsigned needed = property_needed_bits(property);
        if (property->records.count && property->bits_span.source && needed > property->bits) {
            property->bits = needed;
            vec_push(draft->arena, &draft->edits.values,
                     (ValueEdit){def, def->name, EDIT_BITS, int_unsigned(needed)});
        }
    }
}

static void add_former_name(Arena *arena, Field *field, FieldRef origin)
{
    size_t size = field->was.count * sizeof(FormerName);
    FormerName *names = arena_extend(arena, field->was.items, size, size + sizeof *names);
    names[field->was.count] =
        (FormerName){origin.record->def.name, origin.field->def.name, field->def.span};
    field->was = (FormerNames){names, field->was.count + 1};
}

/* The field with `at` that follows a piece, or null. */
static const Field *next_anchor(const Pieces *pieces, size_t place)
{
    while (place < pieces->count && !pieces->items[place].field.has_at) {
        place++;
    }
    return place < pieces->count ? pieces->items[place].origin.field : NULL;
}

/* A move needs `was` just when the matcher would not follow it without. */
static void list_arrivals(Draft *draft, const Match *match, Record *record)
{
    const Record *home = draft->original->records.items[record->position];
    const Pieces *pieces = &draft->pieces[record->position];
    for (size_t i = 0; i < pieces->count; i++) {
        FieldRef origin = pieces->items[i].origin;
        Field *field = &record->fields.items[i];
        if (origin.record == home) {
            continue;
        }
        Arrival arrival = {.record = home,
                           .before = next_anchor(pieces, i),
                           .from = origin,
                           .name = field->def.name,
                           .capacity = shape_capacity(field_element(field))};
        arrival.needs_was =
            origin.field && field_counterpart(&match->after, record, field).field != origin.field;
        if (arrival.needs_was) {
            add_former_name(draft->arena, field, origin);
        }
        vec_push(draft->arena, &draft->edits.arrivals, arrival);
    }
}

/* An entry of `was` that the schema already carries counts as history, so a field cannot make the
 * same move twice without losing its identity. */
static void check_followed(Draft *draft, const Match *match, const Record *record)
{
    for (size_t i = 0; i < record->fields.count; i++) {
        const Field *field = &record->fields.items[i];
        const Field *origin = draft->pieces[record->position].items[i].origin.field;
        if (!field_is_reserved(field) &&
            field_counterpart(&match->after, record, field).field != origin) {
            diag_error(draft->diag, RULE_BAD_WISH, field->def.span,
                       "after this plan, `%s.%s` would be taken for another field",
                       record->def.name, field->def.name);
            diag_mend(draft->diag,
                      "first remove the old `was` entries for this name, and commit that");
        }
    }
}

void draft_finish(Draft *draft)
{
    draft_lay_out(draft);
    widen_properties(draft);
    Match match;
    match_schemas(draft->arena, draft->diag, draft->original, draft->schema, &match);
    vec_each(Record *, record, &draft->schema->records) {
        list_arrivals(draft, &match, *record);
    }
    match_schemas(draft->arena, draft->diag, draft->original, draft->schema, &match);
    vec_each(Record *, record, &draft->schema->records) {
        check_followed(draft, &match, *record);
    }
}
