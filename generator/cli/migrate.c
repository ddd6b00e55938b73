#include "base/path.h"
#include "cli/pair.h"
#include "migrate/migration.h"
#include "render/library.h"
#include "render/outputs.h"

enum {
    OUTPUT,
    AGAINST,
    NAME,
    DROP
};

static void write_header(Run *run, const SchemaPair *pair, Value data)
{
    Library library = {.arena = run->arena, .diag = run->diag};
    Outputs outputs = {.arena = run->arena, .diag = run->diag, .mode = STAGE_WRITE};
    outputs_protect_schema(&outputs, pair->before);
    outputs_protect_schema(&outputs, pair->after);
    library_render_part(&library, "migrate/header", data,
                        outputs_open(&outputs, run_option(run, OUTPUT)));
    outputs_finish(&outputs);
}

static Status run_migrate(Run *run)
{
    const char *name = run_option(run, NAME) ? run_option(run, NAME) : "old";
    if (!run_option(run, OUTPUT)) {
        return run_usage_error(run, "`migrate` needs a file to write: -o FILE");
    }
    if (!text_is_identifier(name)) {
        return run_usage_error(run, "`--name` takes a C identifier, and `%s` is none", name);
    }
    SchemaPair pair;
    Match match;
    Migration migration;
    if (!run_load_pair(run, run_option(run, AGAINST), &pair) ||
        !match_schemas(run->arena, run->diag, pair.before, pair.after, &match) ||
        !migration_plan(run->arena, run->diag, &match, run->options[DROP], &migration)) {
        return STATUS_ERROR;
    }
    const char *included = text_join(run->arena, pair.after->def.name, ".h");
    if (text_equal(path_name(run_option(run, OUTPUT)), included)) {
        return run_usage_error(run, "the migration includes `%s`, so it needs another name",
                               included);
    }
    Value data = migration_data(&migration, name);
    if (!run->diag->errors.count) {
        write_header(run, &pair, data);
    }
    if (!run->diag->errors.count && !migration_has_work(&migration)) {
        run->note = "there is nothing to migrate, so the header has no functions";
    }
    return STATUS_OK;
}

const Command migrate_command = {
    .name = "migrate",
    .operands = "OLD NEW -o FILE",
    .summary = "write a header that converts values saved under an old schema",
    .fewest_operands = 1,
    .most_operands = 2,
    .options =
        {
            [OUTPUT] = {"--output", "FILE", "the header to write", .alias = "-o"},
            [AGAINST] = {"--against", "REV",
                         .help = "read the old schema from git, in place of OLD"},
            [NAME] = {"--name", "NAME", .help = "the old layout's name in C names (default: old)"},
            [DROP] = {"--drop", "RECORD.FIELD", "an old field whose values may be lost",
                      .repeats = true},
        },
    .run = run_migrate,
};
