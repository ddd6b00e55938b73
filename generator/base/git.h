/* Files as they were at one git revision. */
#ifndef LAYOUTC_BASE_GIT_H
#define LAYOUTC_BASE_GIT_H

#include "base/files.h"

typedef enum {
    GIT_FOUND,
    GIT_FILE_ABSENT, /* the revision is fine, but does not have the file */
    GIT_CANNOT_RUN,
    GIT_NO_REPOSITORY,
    GIT_UNKNOWN_REVISION,
    GIT_SHALLOW, /* an unknown revision, in a clone that lacks some history */
} GitStatus;

typedef struct {
    const char *path;    /* the file, as git_files takes it: "HEAD:schema/game.yaml" */
    const char *problem; /* git's or the system's own words for a failure */

    const char *start;  /* where git is run */
    const char *top;    /* of the work tree: canonical, and ending in `/` */
    const char *folder; /* of the file: absolute, with links below `top` not followed */
    const char *commit;
} GitRevision;

/* Looks for the file at `path`, which is on the disk, in revision `name` of its repository. */
GitStatus git_open(Arena *arena, const char *name, const char *path, GitRevision *revision);

/* Reads `revision->path`, and paths joined to its folder, from the revision. */
Files git_files(GitRevision *revision);

/* The path from the top of the work tree to the current folder: "schema/", or "". */
const char *git_current_prefix(Arena *arena);

#endif
