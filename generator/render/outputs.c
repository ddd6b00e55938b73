#include "render/outputs.h"

#include "base/files.h"

enum {
    INPUT,
    OUTPUT
};

static size_t take(Outputs *outputs, const char *path, size_t role)
{
    return map_add(outputs->arena, &outputs->taken, file_identity(outputs->arena, path), role);
}

void outputs_protect(Outputs *outputs, const char *path)
{
    take(outputs, path, INPUT);
}

void outputs_protect_schema(Outputs *outputs, const Schema *schema)
{
    vec_each(Source *const, source, &schema->sources) {
        outputs_protect(outputs, (*source)->path);
    }
}

static void close_last(Outputs *outputs)
{
    if (outputs->files.count) {
        buffer_flush(&outputs->buffer);
        staged_close(outputs->files.items[outputs->files.count - 1]);
    }
}

Buffer *outputs_open(Outputs *outputs, const char *path)
{
    close_last(outputs);
    size_t role = take(outputs, path, OUTPUT);
    if (role != MAP_ABSENT) {
        diag_error(outputs->diag, RULE_OUTPUT_CLASH, NOWHERE, "`%s` %s", path,
                   role == INPUT ? "is an input, and would be overwritten"
                                 : "would be written twice");
    }
    Staged *file = staged_open(outputs->arena, path, outputs->mode);
    vec_push(outputs->arena, &outputs->files, file);
    if (!outputs->buffer.drain) {
        outputs->buffer = buffer_draining(outputs->arena, staged_write, NULL);
    }
    outputs->buffer.context = file;
    return &outputs->buffer;
}

static void report_failure(Outputs *outputs, const Staged *file)
{
    if (file->error) {
        diag_error(outputs->diag, RULE_FILE_WRITE, NOWHERE, "cannot write `%s`: %s", file->path,
                   file->error);
    }
}

void outputs_finish(Outputs *outputs)
{
    close_last(outputs);
    vec_each(Staged *, file, &outputs->files) {
        report_failure(outputs, *file);
    }
    bool sound = !outputs->diag->errors.count;
    Buffer replaced = {.arena = outputs->arena};
    vec_each(Staged *, each, &outputs->files) {
        Staged *file = *each;
        if (sound && outputs->mode == STAGE_COMPARE && file->differs) {
            diag_error(outputs->diag, RULE_STALE_OUTPUT, NOWHERE, "`%s` is stale or missing",
                       file->path);
        } else if (sound) {
            staged_commit(file);
            report_failure(outputs, file);
            sound = !file->error;
            if (file->error && replaced.size) {
                diag_related(outputs->diag, NOWHERE, "these had already been replaced: %s",
                             buffer_string(&replaced));
            } else if (file->differs) {
                buffer_item(&replaced, ", ", file->path);
            }
        }
        staged_discard(file);
    }
}
