/* The files that one run writes. None is replaced until all are ready. */
#ifndef LAYOUTC_RENDER_OUTPUTS_H
#define LAYOUTC_RENDER_OUTPUTS_H

#include "base/map.h"
#include "base/staged.h"
#include "diag/diag.h"
#include "model/model.h"

/* Starts as {.arena = arena, .diag = diag, .mode = mode}. */
typedef struct {
    Arena *arena;
    Diag *diag;
    StageMode mode;
    Vec(Staged *) files;
    Map taken; /* paths that another output has, or that must not be written */
    Buffer buffer;
} Outputs;

/* Marks an input, so that no output can overwrite it. */
void outputs_protect(Outputs *outputs, const char *path);
void outputs_protect_schema(Outputs *outputs, const Schema *schema);

/* Ends the file before, and gives the buffer for the content of `path`. */
Buffer *outputs_open(Outputs *outputs, const char *path);

/* Puts every file in place or, if any error has been reported, none. When only comparing, each
 * file that differs is reported as stale. */
void outputs_finish(Outputs *outputs);

/* Adds a Makefile rule by which the files so far depend on `inputs`. */
void outputs_add_depfile(Outputs *outputs, const char *path, Strings inputs);

#endif
