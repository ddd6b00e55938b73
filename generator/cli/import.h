/* What `layoutc import` shares with the program that it runs. */
#ifndef LAYOUTC_CLI_IMPORT_H
#define LAYOUTC_CLI_IMPORT_H

#include "cli/command.h"

enum {
    IMPORT_TYPE,
    IMPORT_PREFIX,
    IMPORT_OUTPUT,
    IMPORT_PROOF
};

/* False after reporting that a required option is missing. */
bool import_has_options(Run *run);

#endif
