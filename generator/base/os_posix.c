#include "base/os.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

void os_start(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool os_shows_colour(FILE *stream)
{
    return isatty(fileno(stream));
}

const char *os_canonical(Arena *arena, const char *path)
{
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? text_join(arena, resolved) : NULL;
    free(resolved);
    return copy;
}

bool os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

FILE *os_create(const char *path)
{
    return fopen(path, "wbx");
}

bool os_sync(FILE *file)
{
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool os_replace(const char *from, const char *to)
{
    struct stat status;
    if (stat(to, &status) == 0) {
        chmod(from, status.st_mode & 07777); /* not every file system has permissions */
    }
    return rename(from, to) == 0;
}
