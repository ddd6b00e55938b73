#ifndef LAYOUTC_CLI_CLI_H
#define LAYOUTC_CLI_CLI_H

#include <stddef.h>

typedef enum {
    STATUS_OK = 0,
    STATUS_NO = 1, /* the answer is no: stale, breaking, does not fit */
    STATUS_ERROR = 2,
} Status;

/* Runs one command line, without the program's name. */
Status cli_main(size_t count, const char *const *words);

typedef struct Command Command;

/* The same for a program that is one command; with null, the first word chooses it. */
Status cli_main_of(const Command *command, size_t count, const char *const *words);

#endif
