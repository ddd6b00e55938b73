#include "cli/pair.h"

#include "base/git.h"

static const Schema *empty_like(Arena *arena, const Schema *schema)
{
    Schema *empty = arena_new(arena, Schema);
    empty->def.name = schema->def.name;
    empty->prefix = schema->prefix;
    return empty;
}

static void load_from_git(Run *run, const char *name, const char *path, SchemaPair *pair)
{
    Diag *diag = run->diag;
    GitRevision revision;
    Files files = git_files(&revision);
    switch (git_open(run->arena, name, path, &revision)) {
    case GIT_FOUND:
        pair->before = run_load(run, &files, revision.path);
        break;
    case GIT_FILE_ABSENT:
        pair->before = empty_like(run->arena, pair->after);
        pair->is_new = true;
        break;
    case GIT_CANNOT_RUN:
        diag_error(diag, RULE_GIT_REVISION, NOWHERE, "cannot run git: %s", revision.problem);
        diag_mend(diag, "install git and put it on PATH, or name two files: OLD NEW");
        break;
    case GIT_NO_REPOSITORY:
        diag_error(diag, RULE_GIT_REVISION, NOWHERE, "cannot find the git repository of `%s`: %s",
                   path, revision.problem);
        diag_mend(diag, "without a repository, name two files: OLD NEW");
        break;
    case GIT_UNKNOWN_REVISION:
        diag_error(diag, RULE_GIT_REVISION, NOWHERE, "there is no revision `%s`", name);
        break;
    case GIT_SHALLOW:
        diag_error(diag, RULE_GIT_REVISION, NOWHERE,
                   "there is no revision `%s` in this shallow clone", name);
        diag_mend(diag, "run `git fetch --unshallow`, or fetch the branch by name; in GitHub "
                        "Actions, check out with `fetch-depth: 0`");
        break;
    }
}

bool run_load_pair(Run *run, const char *revision, SchemaPair *pair)
{
    *pair = (SchemaPair){0};
    if (run->operands.count != (revision ? 1 : 2)) {
        run_usage_error(run, "`%s` takes OLD NEW, or --against REV SCHEMA", run->command->name);
        return false;
    }
    if (revision && *revision == '-') {
        run_usage_error(run, "`--against` takes a revision, and `%s` starts with `-`", revision);
        return false;
    }
    const char *path = run->operands.items[run->operands.count - 1];
    pair->after = run_load_with_history(run, path);
    if (!revision) {
        pair->before = run_load(run, &disk_files, run->operands.items[0]);
    } else if (pair->after) {
        load_from_git(run, revision, path, pair);
    }
    return pair->before && pair->after;
}
