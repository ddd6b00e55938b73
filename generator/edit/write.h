/* Edits a schema's files in place. */
#ifndef LAYOUTC_EDIT_WRITE_H
#define LAYOUTC_EDIT_WRITE_H

#include "base/files.h"
#include "edit/edits.h"

typedef struct {
    Source *source;
    const char *bytes; /* in the source's encoding */
    size_t size;
} EditedFile;

typedef Vec(EditedFile) EditedFiles;

/* Applies the edits in memory; `files` gets those that change. `schema` may have been read through
 * any Files. False after reporting each edit that is not safe to make, with how to make it by hand.
 */
bool edits_apply(Arena *arena, Diag *diag, const Schema *schema, const Edits *edits,
                 EditedFiles *files);

/* Applies the edits, loads the result, and writes it only if it is exactly `planned`. Otherwise it
 * reports why not, and no file changes. */
bool edits_write(Arena *arena, Diag *diag, const Schema *schema, const Edits *edits,
                 const Schema *planned);

/* One edit in words: "set `capacity` of WeaponRightHand to 4096". */
const char *value_edit_text(Arena *arena, const ValueEdit *edit);
const char *arrival_text(Arena *arena, const Arrival *arrival);

#endif
