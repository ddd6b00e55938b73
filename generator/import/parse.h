/* Runs libclang on a header. */
#ifndef LAYOUTC_IMPORT_PARSE_H
#define LAYOUTC_IMPORT_PARSE_H

#include "import/unit.h"

/* Parses the header, or parses it again to answer new questions. False after an error. */
bool unit_parse(Unit *unit);
void unit_close(Unit *unit);

#endif
