/* GCC's `scalar_storage_order`, as an attribute and as a pragma. Clang would drop both, so they are
 * turned into annotations, which it keeps. */
#ifndef LAYOUTC_IMPORT_BYTE_ORDER_H
#define LAYOUTC_IMPORT_BYTE_ORDER_H

#include "import/unit.h"

/* The lines that go before the header, and those that go after it. */
extern const char byte_order_opening[], byte_order_closing[];

/* Copies of the parsed files that have the pragma, in which it annotates the structs after it. */
UnsavedFiles byte_order_rewrite(Unit *unit);

/* Whether GCC would store this struct or union in the order that the target does not have. */
bool byte_order_is_foreign(Unit *unit, CXCursor declaration);

#endif
