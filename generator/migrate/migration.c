#include "migrate/migration.h"

#include "match/typos.h"
#include "migrate/losses.h"
#include "migrate/lower.h"
#include "model/record.h"

static Drops collect_drops(Arena *arena, Diag *diag, const Schema *before, const Schema *after,
                           Strings paths)
{
    Drops drops = {0};
    drops_add_listed(arena, diag, &drops, before, after);
    vec_each(const char *, path, &paths) {
        if (!drops_add(arena, &drops, before, *path)) {
            report_unknown_drop(diag, before, *path, NOWHERE);
        }
    }
    return drops;
}

/* With no version in between, a former name that the old schema lacks can serve no migration. */
static void report_typo(Arena *arena, Diag *diag, Migration *migration, FieldRef ref, Typo typo)
{
    const char *problem =
        text_format(arena, "`%s.%s` would take its default, as the old schema has no `%s`",
                    ref.record->def.name, ref.field->def.name, typo.written);
    if (migration->after->version == migration->before->version + 1) {
        diag_error(diag, RULE_UNKNOWN_NAME, typo.entry->span, "%s", problem);
        diag_mend(diag, "did you mean `%s`? If the field is new, take this name out of `was`",
                  typo.meant);
    } else {
        vec_push(arena, &migration->notes,
                 text_format(arena, "%s; did you mean `was: %s`?", problem, typo.meant));
    }
}

static void report_typos(Arena *arena, Diag *diag, const Match *match, Migration *migration)
{
    vec_each(Record *const, record, &migration->after->records) {
        each_field(field, *record) {
            FieldRef ref = {*record, field};
            Typo typo = find_typo(arena, match, ref);
            if (typo.entry) {
                report_typo(arena, diag, migration, ref, typo);
            }
        }
    }
}

static void note_resets(Arena *arena, const Match *match, const Drops *drops, Migration *migration)
{
    vec_each(const Drop, drop, &drops->all) {
        FieldRef now = drop->member ? (FieldRef){0} : drop_survivor(&match->before, drop);
        if (!now.record) {
            continue;
        }
        const char *name = drop->record->def.name;
        vec_each(const Field *const, field, &drop->fields) {
            name = text_join(arena, name, ".", (*field)->def.name);
        }
        vec_push(arena, &migration->notes,
                 text_format(arena, "`%s` is dropped, so its successor takes its default", name));
    }
}

bool migration_plan(Arena *arena, Diag *diag, const Schema *before, const Schema *after,
                    Strings drops, Migration *migration)
{
    size_t errors = diag->errors.count;
    Arena scratch = {0};
    Drops dropped = collect_drops(&scratch, diag, before, after, drops);
    Recoder recoder = {.arena = arena, .diag = diag, .drops = &dropped};
    Match match;
    Trace trace;
    *migration = (Migration){.before = before, .after = after};
    if (match_schemas(&scratch, diag, before, after, &match) &&
        trace_leaves(&scratch, diag, &match, &dropped, &trace)) {
        report_typos(arena, diag, &match, migration);
        note_resets(arena, &match, &dropped, migration);
        account_for_losses(&scratch, diag, &match, &trace);
        if (diag->errors.count == errors) {
            audit_trace(&scratch, diag, &match, &trace);
        }
        migration->conversions = lower_trace(&recoder, &scratch, &match, &trace);
    }
    arena_free(&scratch);
    return diag->errors.count == errors;
}
