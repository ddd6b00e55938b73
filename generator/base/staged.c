#include "base/staged.h"

#include "base/os.h"
#include "base/path.h"

#include <errno.h>

enum {
    CHUNK = 32 * 1024,
    NAME_ATTEMPTS = 100
};

/* Keeps the first failure. */
static bool expect(Staged *file, bool succeeded)
{
    if (!succeeded && !file->error) {
        file->error = strerror(errno);
    }
    return succeeded;
}

Staged *staged_open(Arena *arena, const char *path, StageMode mode)
{
    Staged *file = arena_new(arena, Staged);
    const char *canonical = os_canonical(arena, path);
    *file = (Staged){
        .arena = arena, .path = path, .mode = mode, .destination = canonical ? canonical : path};
    if (os_is_special(path)) {
        file->error = "it is not a regular file";
    } else {
        file->old_file = fopen(path, "rb");
    }
    return file;
}

static bool make_folders(Arena *arena, const char *folder)
{
    if (!*folder || os_canonical(arena, folder)) {
        return true;
    }
    const char *trimmed = text_copy(arena, folder, strlen(folder) - 1);
    return make_folders(arena, path_folder(arena, trimmed)) && os_make_folder(trimmed);
}

/* Opens a hidden file beside the destination, under a name that no other run has. */
static bool open_temporary(Staged *file)
{
    const char *folder = path_folder(file->arena, file->destination);
    if (!make_folders(file->arena, folder)) {
        return false;
    }
    for (unsigned attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        const char *name = text_format(file->arena, "%s.%.100s.%lu-%u.tmp", folder,
                                       path_name(file->destination), os_process_id(), attempt);
        file->new_file = os_create(name);
        if (file->new_file) {
            file->temporary = name;
            setvbuf(file->new_file, NULL, _IONBF, 0);
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return false;
}

static size_t next_chunk(size_t left)
{
    return left < CHUNK ? left : CHUNK;
}

/* Starts the new file with the part of the old one that matched. */
static void diverge(Staged *file)
{
    file->differs = true;
    if (file->mode == STAGE_COMPARE || file->error || !expect(file, open_temporary(file))) {
        return;
    }
    if (file->matched) {
        rewind(file->old_file);
    }
    for (size_t left = file->matched; left && !file->error; left -= next_chunk(left)) {
        char chunk[CHUNK];
        expect(file, fread(chunk, next_chunk(left), 1, file->old_file) &&
                         fwrite(chunk, next_chunk(left), 1, file->new_file));
    }
}

static bool continues_with(FILE *old_file, const char *bytes, size_t size)
{
    for (size_t done = 0; old_file && done < size; done += CHUNK) {
        char chunk[CHUNK];
        size_t count = next_chunk(size - done);
        if (!fread(chunk, count, 1, old_file) || memcmp(chunk, bytes + done, count) != 0) {
            return false;
        }
    }
    return old_file != NULL;
}

void staged_write(void *context, const char *bytes, size_t size)
{
    Staged *file = context;
    if (!file->differs) {
        if (continues_with(file->old_file, bytes, size)) {
            file->matched += size;
            return;
        }
        diverge(file);
    }
    if (file->new_file && !file->error) {
        expect(file, fwrite(bytes, 1, size, file->new_file) == size);
    }
}

void staged_close(Staged *file)
{
    if (!file->differs && (!file->old_file || fgetc(file->old_file) != EOF)) {
        diverge(file);
    }
    if (file->old_file) {
        fclose(file->old_file);
    }
    if (file->new_file) {
        expect(file, file->mode != STAGE_SYNC || os_sync(file->new_file));
        expect(file, fclose(file->new_file) == 0);
    }
    file->old_file = file->new_file = NULL;
}

void staged_commit(Staged *file)
{
    if (file->temporary && expect(file, os_replace(file->temporary, file->destination))) {
        file->temporary = NULL;
    }
}

void staged_discard(Staged *file)
{
    if (file->temporary) {
        remove(file->temporary);
        file->temporary = NULL;
    }
}
