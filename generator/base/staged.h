/* A file on its way to the disk. New content is compared with the old as it streams by; from the
 * first difference it goes to a temporary file, which staged_commit renames into place. */
#ifndef LAYOUTC_BASE_STAGED_H
#define LAYOUTC_BASE_STAGED_H

#include "base/buffer.h"

typedef enum {
    STAGE_COMPARE, /* only find out whether it differs */
    STAGE_WRITE,
    STAGE_SYNC, /* write, and wait for the disk: for a file that cannot be generated again */
} StageMode;

typedef struct {
    Arena *arena;
    const char *path;
    StageMode mode;
    bool differs;
    const char *error; /* the first failure, or null */

    const char *destination; /* `path`, with links followed */
    const char *temporary;
    FILE *old_file, *new_file;
    size_t matched;
} Staged;

Staged *staged_open(Arena *arena, const char *path, StageMode mode);

/* A BufferDrain, whose context is a Staged. */
void staged_write(void *context, const char *bytes, size_t size);

/* Ends the content; after this, `differs` is final. */
void staged_close(Staged *file);

/* Puts a closed file in place, if it differs. */
void staged_commit(Staged *file);

/* Removes the temporary file, if there still is one. */
void staged_discard(Staged *file);

#endif
