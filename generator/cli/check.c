#include "check/check.h"
#include "cli/command.h"

enum {
    MIN_HEADROOM
};

static Status run_check(Run *run)
{
    const char *text = run_option(run, MIN_HEADROOM);
    uint64_t percent = 0;
    if (text && (words_parse(text, &percent, 1) != PARSE_OK || percent > 100)) {
        return run_usage_error(run, "`--min-headroom` takes a whole number from 0 to 100");
    }
    const Schema *schema = run_load(run, &disk_files, run->operands.items[0]);
    if (!schema) {
        return STATUS_ERROR;
    }
    check_headroom(schema, run->diag, (unsigned)percent);
    return STATUS_OK;
}

const Command check_command = {
    .name = "check",
    .operands = "SCHEMA",
    .summary = "report a schema's errors, and write nothing",
    .fewest_operands = 1,
    .most_operands = 1,
    .options =
        {
            [MIN_HEADROOM] = {"--min-headroom", "PERCENT",
                              .help = "fail if `used` leaves less of a type's values free"},
        },
    .run = run_check,
};
