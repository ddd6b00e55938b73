#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

void os_start(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool os_shows_colour(FILE *stream)
{
    return isatty(fileno(stream));
}

void *os_allocate(size_t size)
{
#ifdef MADV_HUGEPAGE
    enum {
        LARGE_PAGE = 2 << 20
    };
    void *block;
    if (size >= LARGE_PAGE && posix_memalign(&block, LARGE_PAGE, size) == 0) {
        madvise(block, size / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(size);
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

bool os_lock(const char *path, int *lock)
{
    *lock = open(path, O_RDONLY | O_CLOEXEC);
    return *lock < 0 || flock(*lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void os_unlock(int lock)
{
    if (lock >= 0) {
        close(lock);
    }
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

void os_unset_variable(const char *name)
{
    unsetenv(name);
}

FILE *os_temporary(void)
{
    return tmpfile();
}

static int wait_for(pid_t child)
{
    int status;
    if (waitpid(child, &status, 0) < 0) {
        return -1;
    }
    if (!WIFEXITED(status)) {
        errno = EINTR;
        return -1;
    }
    return WEXITSTATUS(status);
}

int os_spawn(Arena *arena, const char *const *words, FILE *input, FILE *output, FILE *errors)
{
    (void)arena;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
    signal(SIGCHLD, SIG_DFL); /* a parent that ignores it would have the status thrown away */
    pid_t child;
    int error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error ? -1 : wait_for(child);
}
