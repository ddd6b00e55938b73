#include "plan/save.h"

#include "base/os.h"
#include "render/outputs.h"

#include <errno.h>

/* A rename would replace even a read-only file, so the file itself is opened for writing. */
static void check_replaceable(Arena *arena, Diag *diag, const Source *source)
{
    FILE *file = fopen(source->path, "r+b");
    if (!file) {
        diag_error(diag, RULE_FILE_WRITE, NOWHERE, "cannot write `%s`: %s", source->path,
                   strerror(errno));
        return;
    }
    FileContent now = stream_read(arena, file, source->size);
    fclose(file);
    if (now.error || now.size != source->size || memcmp(now.bytes, source->bytes, now.size) != 0) {
        diag_error(diag, RULE_FILE_WRITE, NOWHERE, "`%s` has changed since it was read",
                   source->path);
        diag_mend(diag, "run the command again");
    }
}

/* The locks keep two plans from undoing each other's edits. */
void edited_save(Arena *arena, Diag *diag, const EditedFiles *files)
{
    Outputs outputs = {.arena = arena, .diag = diag, .mode = STAGE_SYNC};
    int *locks = arena_array(arena, int, files->count);
    for (size_t i = 0; i < files->count; i++) {
        const EditedFile *file = &files->items[i];
        if (os_lock(file->source->path, &locks[i])) {
            check_replaceable(arena, diag, file->source);
        } else {
            diag_error(diag, RULE_FILE_WRITE, NOWHERE, "another plan is writing `%s`",
                       file->source->path);
            diag_mend(diag, "run the command again when that has ended");
        }
        buffer_add(outputs_open(&outputs, file->source->path), file->bytes, file->size);
    }
    outputs_finish(&outputs);
    for (size_t i = 0; i < files->count; i++) {
        os_unlock(locks[i]);
    }
}
