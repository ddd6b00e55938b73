#include "base/temporary.h"

#include "base/os.h"
#include "base/path.h"

#include <errno.h>
#include <stdatomic.h>

enum {
    NAME_ATTEMPTS = 100,
    STOPPING = 1, /* in `state`, whose other bits count deferrals */
    DEFERRAL = 2
};

/* No other living process has these names, so one stays listed after its file has gone. */
typedef struct Listed {
    struct Listed *next;
    char path[];
} Listed;

/* A signal handler can be given no context, and can take no lock. */
static _Atomic(Listed *) listed;
static atomic_uint state;
static atomic_int stop_cause;

static void stop(void)
{
    for (const Listed *each = atomic_load(&listed); each; each = each->next) {
        os_remove(each->path);
    }
    os_end(atomic_load(&stop_cause));
}

void stop_request(int cause)
{
    atomic_store(&stop_cause, cause);
    if (atomic_fetch_or(&state, STOPPING) == 0) {
        stop();
    }
}

void stop_defer(void)
{
    unsigned seen = atomic_load(&state);
    do {
        if (seen == STOPPING) { /* another thread is removing the files */
            os_await_end();
        }
    } while (!atomic_compare_exchange_weak(&state, &seen, seen + DEFERRAL));
}

void stop_allow(void)
{
    if (atomic_fetch_sub(&state, DEFERRAL) == STOPPING + DEFERRAL) {
        stop();
    }
}

static FILE *create_listed(const char *path)
{
    size_t size = strlen(path) + 1;
    Listed *entry = malloc(sizeof *entry + size);
    if (!entry) {
        return NULL;
    }
    memcpy(entry->path, path, size);
    stop_defer();
    FILE *file = os_create(path);
    int reason = errno;
    if (file) {
        entry->next = atomic_load(&listed);
        while (!atomic_compare_exchange_weak(&listed, &entry->next, entry)) {
        }
    } else {
        free(entry);
    }
    stop_allow();
    errno = reason;
    return file;
}

/* A name is .DESTINATION.layoutc-MACHINE-PROCESS-ATTEMPT.tmp, and this is its middle. */
static const char *machine_mark(Arena *arena)
{
    return text_format(arena, ".layoutc-%08lx-",
                       (unsigned long)(hash_text(HASH_START, os_machine_name(arena)) >> 32));
}

FILE *temporary_create(Arena *arena, const char *destination, const char **path)
{
    const char *start = text_format(arena, "%s.%.100s%s%lu", path_folder(arena, destination),
                                    path_name(destination), machine_mark(arena), os_process_id());
    for (unsigned attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        const char *name = text_format(arena, "%s-%u.tmp", start, attempt);
        FILE *file = create_listed(name);
        if (file) {
            *path = name;
            return file;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return NULL;
}

void temporaries_sweep(Arena *arena, const char *folder)
{
    const char *mark = machine_mark(arena);
    Strings names = {0};
    os_list(arena, *folder ? folder : ".", &names);
    vec_each(const char *, name, &names) {
        const char *found = **name == '.' ? strstr(*name, mark) : NULL;
        if (found && text_ends_with(found, ".tmp") &&
            os_process_is_gone(strtoul(found + strlen(mark), NULL, 10))) {
            os_remove(path_join(arena, folder, *name));
        }
    }
}
