#include "migrate/migration.h"

#include "match/clusters.h"
#include "match/typos.h"
#include "migrate/losses.h"
#include "migrate/lower.h"
#include "model/record.h"

#include <inttypes.h>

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

static void lower_clusters(Lowering *lowering, Arena *scratch, Diag *diag, const Tracer *tracer)
{
    size_t errors = diag->errors.count;
    Ledger ledger = ledger_new(scratch, tracer->match->before.schema);
    Clusters clusters = clusters_find(scratch, tracer);
    ArenaMark mark = arena_mark(scratch);
    for (Cluster cluster; clusters_take(scratch, &clusters, &cluster);) {
        if (!lower_plainly(lowering, scratch, tracer, cluster)) {
            Trace trace = trace_stays(scratch, tracer, cluster);
            if (trace_moves(scratch, diag, &trace)) {
                account_for_losses(scratch, diag, ledger, &trace);
                if (diag->errors.count == errors) {
                    audit_trace(scratch, diag, &trace);
                }
                lower_trace(lowering, scratch, &trace);
            }
        }
        arena_rewind(scratch, mark);
    }
}

static bool plan(Arena *arena, Diag *diag, Strings drops, bool wants_moves, Migration *migration)
{
    size_t errors = diag->errors.count;
    const Schema *after = migration->after;
    Arena scratch = {0};
    Drops dropped = collect_drops(&scratch, diag, migration->before, after, drops);
    migration->conversions = arena_array(arena, Conversion, after->records.count);
    Lowering lowering = {{.arena = arena, .diag = diag, .drops = &dropped},
                         {arena, migration->load},
                         wants_moves,
                         migration->conversions};
    Match match;
    Tracer tracer;
    if (match_schemas(&scratch, diag, migration->before, after, &match) &&
        tracer_start(&scratch, diag, &match, &dropped, &tracer)) {
        report_typos(arena, diag, &match, migration);
        note_resets(arena, &match, &dropped, migration);
        lower_clusters(&lowering, &scratch, diag, &tracer);
    }
    migration->load = lowering.store.load;
    if (migration->load > MAX_MOVES) {
        diag_error(diag, RULE_LIMIT, after->def.span,
                   "the conversions up to this version take more than %d moves of bits", MAX_MOVES);
        diag_mend(diag, "delete the releases that no saved row has any more, or split the schema");
    }
    arena_free(&lowering.recoder.keys);
    arena_free(&scratch);
    return diag->errors.count == errors;
}

bool migration_plan(Arena *arena, Diag *diag, const Schema *before, const Schema *after,
                    Strings drops, size_t load, Migration *migration)
{
    *migration = (Migration){before, after, .load = load};
    return plan(arena, diag, drops, true, migration);
}

static void add_refusals(Arena *arena, const Migration *migration, Strings *all)
{
    for (size_t i = 0; i < migration->after->records.count; i++) {
        const Conversion *conversion = &migration->conversions[i];
        vec_each(const char *const, refusal, &conversion->refusals) {
            if (conversion->record->is_stored) {
                vec_push(arena, all,
                         text_format(arena, "a row of version %" PRIu64 " will be refused if %s",
                                     migration->before->version, *refusal));
            }
        }
    }
}

Strings migration_refusals(Arena *arena, const Migration *migration)
{
    Strings all = {0};
    add_refusals(arena, migration, &all);
    return all;
}

bool migration_rehearse(Arena *arena, Diag *diag, const Schema *before, const Schema *after,
                        Strings *refusals)
{
    Arena scratch = {0};
    Migration migration = {.before = before, .after = after};
    bool exists = plan(&scratch, diag, (Strings){0}, false, &migration);
    if (exists) {
        add_refusals(arena, &migration, refusals);
    }
    arena_free(&scratch);
    return exists;
}
