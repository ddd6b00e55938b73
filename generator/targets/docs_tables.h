/* The keys for the Markdown of target `docs`. They keep its tables as short as the schema is. */
#ifndef LAYOUTC_TARGETS_DOCS_TABLES_H
#define LAYOUTC_TARGETS_DOCS_TABLES_H

#include "render/view.h"

void docs_extend_field(Builder *out, FieldRef ref);
void docs_extend_property(Builder *out, const Property *property);

#endif
