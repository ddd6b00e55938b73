/* Rewrites several files as one change. While it lasts, each has a hidden journal beside it, from
 * which a later run completes the change if this one is killed. */
#ifndef LAYOUTC_BASE_JOURNAL_H
#define LAYOUTC_BASE_JOURNAL_H

#include "base/files.h"

typedef struct {
    const char *path;
    FileContent before, after;
} Rewrite;

typedef struct {
    const char *path, *reason; /* both null after success */
    bool is_pending;           /* journal_recover will complete the change */
} RewriteFailure;

/* Each file keeps its owner, group and mode. */
RewriteFailure journal_rewrite(Arena *arena, const Rewrite *rewrites, size_t count);

/* Completes an unfinished change that includes the file at `path`, or forgets one that touched no
 * file. Returns why it cannot, or null. */
const char *journal_recover(Arena *arena, const char *path);

#endif
