#ifndef LAYOUTC_IMPORT_HEADER_H
#define LAYOUTC_IMPORT_HEADER_H

#include "import/imported.h"

/* Reads the named types, and all that they use, as clang lays them out under `flags`. `notes` gains
 * what the user should know. Null after an error. */
Imported *header_read(Diag *diag, const char *header, Strings types, Strings flags, Strings *notes);

#endif
