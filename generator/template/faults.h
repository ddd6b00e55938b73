/* The errors of a rendering. Each fault of the template is reported once a tag, and each fault of
 * the schema once a definition. */
#ifndef LAYOUTC_TEMPLATE_FAULTS_H
#define LAYOUTC_TEMPLATE_FAULTS_H

#include "base/map.h"
#include "template/scope.h"

/* Starts as {.diag = diag}. The caller frees `arena`. */
typedef struct {
    Diag *diag;
    Arena arena;
    Map reported;
} Faults;

/* `name` has no value here. */
void fault_missing(Faults *faults, Op *op, const Scope *scope, const Name *name);

/* The tag cannot use `value`. `filter` is null when it is to be written as it is. */
void fault_value(Faults *faults, Op *op, const Filter *filter, Value value);

/* The name that gives a filter its width holds no width. */
void fault_width(Faults *faults, Op *op, const Name *name);

/* The rendering reached {{#@error}}. */
void fault_raised(Faults *faults, Op *op, const Scope *scope, const char *message);

#endif
