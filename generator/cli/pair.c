#include "cli/pair.h"

static const Schema *empty_like(Arena *arena, const Schema *schema)
{
    Schema *empty = arena_new(arena, Schema);
    empty->def.name = schema->def.name;
    empty->prefix = schema->prefix;
    return empty;
}

/* Loads today's schema, and the old one if it is a file. */
static bool load_operands(Run *run, const char *revision, SchemaPair *pair)
{
    *pair = (SchemaPair){.revision = revision};
    if (run->operands.count != (revision ? 1 : 2)) {
        run_usage_error(run, "`%s` takes OLD NEW, or --against REV SCHEMA", run->command->name);
        return false;
    }
    pair->after = run_load_with_history(run, run->operands.items[run->operands.count - 1]);
    if (!revision) {
        pair->before = run_load_old(run, &disk_files, run->operands.items[0]);
    }
    return pair->after != NULL;
}

bool run_load_pair(Run *run, const char *revision, SchemaPair *pair)
{
    if (load_operands(run, revision, pair) && revision) {
        Baseline baseline = run_load_baseline(run, revision, run->operands.items[0], pair->after);
        pair->is_new = !baseline.schema && !run->diag->errors.count;
        pair->before = pair->is_new ? empty_like(run->arena, pair->after) : baseline.schema;
        pair->revision = baseline.revision;
    }
    return pair->before && pair->after;
}

bool run_load_exact_pair(Run *run, const char *revision, SchemaPair *pair)
{
    if (load_operands(run, revision, pair) && revision) {
        pair->before = run_load_at(run, revision, run->operands.items[0]);
    }
    return pair->before && pair->after;
}
