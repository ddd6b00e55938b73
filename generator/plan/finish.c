#include "plan/finish.h"

#include "match/match.h"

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
