/* Plans a migration, and refuses one that would lose a saved value unasked. */
#include "migrate/migration.h"

static void suggest_field(const Migration *migration, const char *wanted)
{
    Nearest nearest = {.wanted = wanted};
    vec_each(Record *const, record, &migration->match.before.schema->records) {
        record_offer_fields(migration->arena, *record, true, &nearest);
    }
    diag_suggest(migration->diag, &nearest);
}

static void drop_field(const Migration *migration, const char *path)
{
    FieldRef ref = schema_field(migration->arena, migration->match.before.schema, path);
    if (ref.field) {
        fate_of(migration, ref.record, ref.field)->is_dropped = true;
        return;
    }
    diag_error(migration->diag, RULE_UNKNOWN_NAME, NOWHERE,
               "cannot drop `%s`: the old schema has no such field", path);
    diag_mend(migration->diag, "write Record.field, with the names of the old schema");
    if (diag_wants_advice(migration->diag)) {
        suggest_field(migration, path);
    }
}

static void find_saved_records(const Migration *migration)
{
    const Schema *old = migration->match.before.schema;
    for (size_t i = old->records.count; i-- > 0;) { /* from the outside in */
        const Record *record = old->records.items[i];
        migration->is_saved[i] |= record->is_stored;
        each_field(field, record) {
            if (migration->is_saved[i] && nested_record(field) &&
                !fate_of(migration, record, field)->is_dropped) {
                migration->is_saved[nested_record(field)->position] = true;
            }
        }
    }
}

static bool is_within(const Record *inner, const Record *outer)
{
    if (!outer || inner == outer) {
        return outer != NULL;
    }
    each_field(field, outer) {
        if (is_within(inner, nested_record(field))) {
            return true;
        }
    }
    return false;
}

/* A field of `old` whose successor is inside `home` or, if not `inside`, outside it; or null. */
static const Field *field_that_went(const Migration *migration, const Record *old, bool inside,
                                    const Record *home)
{
    each_field(field, old) {
        const Record *now = field_counterpart(&migration->match.before, old, field).record;
        if (now && !fate_of(migration, old, field)->is_dropped && is_within(now, home) == inside) {
            return field;
        }
    }
    return NULL;
}

/* Whether a nested record lives on as the fields that were taken out of it. */
static bool is_dissolved(const Migration *migration, const Record *record, const Field *field)
{
    const Record *nested = nested_record(field);
    return fate_of(migration, record, field)->is_opened &&
           !field_that_went(migration, nested, true,
                            record_counterpart(&migration->match.before, nested));
}

static void check_survival(const Migration *migration, const Record *record, const Field *field)
{
    const char *owner = record->def.name;
    const char *name = field->def.name;
    FieldRef next = field_counterpart(&migration->match.before, record, field);
    const Field *successor = next.field;
    if (successor && next.record != record_counterpart(&migration->match.before, record) &&
        !next.record->is_stored && !next.record->is_nested) {
        diag_error(migration->diag, RULE_FIELD_DROPPED, successor->def.span,
                   "`%s.%s` has moved to `%s`, which is never saved", owner, name,
                   next.record->def.name);
        diag_mend(migration->diag, "move it to a stored record, or pass --drop %s.%s", owner, name);
    }
    if (!successor && !is_dissolved(migration, record, field)) {
        diag_error(migration->diag, RULE_FIELD_DROPPED, field->def.span,
                   "`%s.%s` has no successor, so its saved values would be lost", owner, name);
        diag_mend(migration->diag, "add `was: %s.%s` to its successor, or pass --drop %s.%s", owner,
                  name, owner, name);
    }
    const Record *nested = nested_record(field);
    if (!nested || !nested_record(successor) || fate_of(migration, record, field)->is_opened) {
        return;
    }
    const Field *stray = field_that_went(migration, nested, false, nested_record(successor));
    if (stray) {
        diag_error(migration->diag, RULE_NO_CONVERSION, field->def.span,
                   "`%s.%s` has moved, and its value in `%s.%s` has no place to go",
                   nested->def.name, stray->def.name, owner, name);
        diag_mend(migration->diag, "pass --drop %s.%s, and convert it in your own code",
                  nested->def.name, stray->def.name);
    }
}

static void report_losses(const Migration *migration)
{
    vec_each(Record *const, record, &migration->match.before.schema->records) {
        each_field(field, *record) {
            if (migration->is_saved[(*record)->position] &&
                !fate_of(migration, *record, field)->is_dropped) {
                check_survival(migration, *record, field);
            }
        }
    }
}

static void report_problems(const Migration *migration, const Conversion *conversion)
{
    vec_each(const Step, step, &conversion->steps) {
        if (!step->problem) {
            continue;
        }
        diag_error(migration->diag, RULE_NO_CONVERSION, step->field->def.span,
                   "cannot convert to `%s.%s`: %s", conversion->record->def.name,
                   step->field->def.name, step->problem);
        if (step->old.field) {
            diag_related(migration->diag, step->old.field->def.span, "it was `%s.%s`",
                         step->old.record->def.name, step->old.field->def.name);
        }
    }
}

bool migration_plan(Arena *arena, Diag *diag, const Match *match, Strings drops,
                    Migration *migration)
{
    const Schema *old = match->before.schema;
    size_t count = match->after.schema->records.count;
    size_t errors = diag->errors.count;
    *migration = (Migration){.arena = arena,
                             .diag = diag,
                             .match = *match,
                             .conversions = arena_array(arena, Conversion, count),
                             .fates = arena_array(arena, Fate *, old->records.count),
                             .is_saved = arena_array(arena, bool, old->records.count)};
    for (size_t i = 0; i < old->records.count; i++) {
        migration->fates[i] = arena_array(arena, Fate, old->records.items[i]->fields.count);
    }
    vec_each(const char *, path, &drops) {
        drop_field(migration, *path);
    }
    find_saved_records(migration);
    plan_conversions(migration);
    report_losses(migration);
    for (size_t i = 0; i < count; i++) {
        if (migration->conversions[i].is_needed) {
            report_problems(migration, &migration->conversions[i]);
        }
    }
    return diag->errors.count == errors;
}

bool migration_has_work(const Migration *migration)
{
    for (size_t i = 0; i < migration->match.after.schema->records.count; i++) {
        if (migration->conversions[i].is_needed) {
            return true;
        }
    }
    return false;
}
