/* The names that a target in C declares, as the {{@declare}} marks in its templates give them. */
#ifndef LAYOUTC_TARGETS_C_NAMES_H
#define LAYOUTC_TARGETS_C_NAMES_H

#include "targets/target.h"

/* Reports two things that get one name, and a name that C has already. The target builds on `c`. */
void c_names_check(Library *library, const Target *target, const Schema *schema);

typedef struct CNames CNames;

/* The names that a target and its base declare, to be asked about. */
CNames *c_names_new(Library *library, const Target *target, const Schema *schema);

/* Whether `name`, with its prefix, is one of those names or is reserved. */
bool c_name_is_taken(CNames *names, const char *name);

#endif
