#include "base/os.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

void os_start(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool os_wants_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && text_equal(terminal, "dumb")) &&
           isatty(fileno(stream));
}

unsigned long os_process_id(void)
{
    return (unsigned long)getpid();
}

const char *os_canonical(Arena *arena, const char *path)
{
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? text_join(arena, resolved) : NULL;
    free(resolved);
    return copy;
}

bool os_is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool os_list(Arena *arena, const char *folder, Strings *names)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        vec_push(arena, names, text_join(arena, entry->d_name));
    }
    return closedir(listing) == 0;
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
