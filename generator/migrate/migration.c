#include "migrate/migration.h"

#include "migrate/losses.h"
#include "migrate/lower.h"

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
        account_for_losses(&scratch, diag, &match, &trace);
        if (diag->errors.count == errors) {
            audit_trace(&scratch, diag, &match, &trace);
        }
        migration->conversions = lower_trace(&recoder, &scratch, &match, &trace);
    }
    arena_free(&scratch);
    return diag->errors.count == errors;
}
