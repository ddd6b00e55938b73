#include "emit/outputs.h"

#include "base/files.h"

enum {
    INPUT,
    OUTPUT
};

static size_t take(Outputs *outputs, const char *path, size_t role)
{
    return map_add(outputs->arena, &outputs->taken, disk_files.identify(NULL, outputs->arena, path),
                   role);
}

void outputs_protect(Outputs *outputs, const char *path)
{
    take(outputs, path, INPUT);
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
    vec_each(Staged *, each, &outputs->files) {
        Staged *file = *each;
        if (sound && outputs->mode == STAGE_COMPARE && file->differs) {
            diag_error(outputs->diag, RULE_STALE_OUTPUT, NOWHERE, "`%s` is stale or missing",
                       file->path);
        } else if (sound) {
            staged_commit(file);
            report_failure(outputs, file);
        }
        staged_discard(file);
    }
}

static void write_make_path(Outputs *outputs, Buffer *out, const char *path)
{
    if (strpbrk(path, "\t\r\n")) {
        diag_error(outputs->diag, RULE_USAGE, NOWHERE, "a depfile cannot name `%s`", path);
        diag_mend(outputs->diag, "take the tab or line break out of the path");
    }
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        bool is_drive = at == path + 1 && (at[1] == '/' || at[1] == '\\');
        if (*at == ' ' || *at == '#' || (*at == ':' && !is_drive)) {
            buffer_repeat(out, '\\', backslashes + 1);
        } else if (*at == '$') {
            buffer_char(out, '$');
        }
        buffer_char(out, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

void outputs_add_depfile(Outputs *outputs, const char *path, Strings inputs)
{
    size_t targets = outputs->files.count;
    Buffer *out = outputs_open(outputs, path);
    for (size_t i = 0; i < targets; i++) {
        buffer_text(out, i ? " " : "");
        write_make_path(outputs, out, outputs->files.items[i]->path);
    }
    buffer_char(out, ':');
    vec_each(const char *, input, &inputs) {
        buffer_text(out, " \\\n  ");
        write_make_path(outputs, out, *input);
    }
    buffer_char(out, '\n');
    /* An empty rule for each input lets Make go on when that file is gone. */
    vec_each(const char *, input, &inputs) {
        write_make_path(outputs, out, *input);
        buffer_text(out, ":\n");
    }
}
