/* A program that holds the generated header to the imported one, under the user's own compiler. */
#ifndef LAYOUTC_IMPORT_PROOF_H
#define LAYOUTC_IMPORT_PROOF_H

#include "base/buffer.h"
#include "import/imported.h"

/* Writes the text of the file `proof_path`, for the schema at `schema_path`. False after an error.
 */
bool proof_write(Diag *diag, const Imported *imported, const char *prefix, const char *schema_path,
                 const char *proof_path, Buffer *out);

#endif
