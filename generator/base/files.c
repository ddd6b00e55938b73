#include "base/files.h"

#include "base/os.h"

#include <errno.h>

FileContent stream_read(Arena *arena, FILE *stream, size_t limit)
{
    /* The text grows outside the arena, which would keep every smaller copy. */
    char *bytes = NULL;
    size_t size = 0;
    for (size_t capacity = 0; size == capacity && size <= limit;) {
        capacity = capacity * 2 + 16384;
        char *grown = realloc(bytes, capacity);
        if (!grown) {
            free(bytes);
            return (FileContent){.error = strerror(ENOMEM)};
        }
        bytes = grown;
        size += fread(bytes + size, 1, capacity - size, stream);
    }
    FileContent content = {.size = size, .error = ferror(stream) ? strerror(errno) : NULL};
    content.bytes = text_copy(arena, bytes, size);
    free(bytes);
    return content;
}

FileContent file_read(Arena *arena, const char *path, size_t limit)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return (FileContent){.error = strerror(errno)};
    }
    FileContent content = stream_read(arena, file, limit);
    fclose(file);
    return content;
}

static const char *identify_on_disk(void *context, Arena *arena, const char *path)
{
    (void)context;
    const char *canonical = os_canonical(arena, path);
    return canonical ? canonical : path;
}

static FileContent read_from_disk(void *context, Arena *arena, const char *path, size_t limit)
{
    (void)context;
    return file_read(arena, path, limit);
}

const Files disk_files = {identify_on_disk, read_from_disk, NULL};
