/* The template engine: Mustache's syntax, made strict. docs/templates.md is its manual. */
#ifndef LAYOUTC_TEMPLATE_TEMPLATE_H
#define LAYOUTC_TEMPLATE_TEMPLATE_H

#include "data/value.h"
#include "diag/diag.h"

typedef struct Template Template;

/* The partial that `{{>name}}` means when `from` says it, or null if there is none. The same
 * partial must always be the same Source. */
typedef Source *PartialFinder(void *context, const Source *from, const char *name);

/* Parses `source` and, once each, the partials that it reaches. Null after an error. */
Template *template_parse(Arena *arena, Diag *diag, Source *source, PartialFinder *find,
                         void *context);

/* False after an error, and then `out` holds nothing of use. */
bool template_render(Template *template, Value data, Buffer *out, Diag *diag);

#endif
