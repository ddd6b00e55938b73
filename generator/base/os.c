/* The calls that POSIX systems and MinGW have in common. */
#include "base/os.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

bool os_wants_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && text_equal(terminal, "dumb")) &&
           os_shows_colour(stream);
}

unsigned long os_process_id(void)
{
    return (unsigned long)getpid();
}

bool os_is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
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
