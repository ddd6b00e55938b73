/* ryzom_levels VERSION FILE...: brings level files to the current layout. See README.md. */
#include "equipment.h"
#include "ryzom_history.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char level[PATH_MAX];
    char next_level[PATH_MAX + 32], stamp[PATH_MAX + 32], next_stamp[PATH_MAX + 32];
} Paths;

static bool fail(const char *path, const char *reason)
{
    fprintf(stderr, "%s: %s\n", path, reason);
    return false;
}

static bool check(bool worked, const char *path)
{
    return worked || fail(path, strerror(errno));
}

/* The whole file, for the caller to free; null after reporting why not. */
static char *read_text(const char *path, struct stat *status)
{
    FILE *file = fopen(path, "rb");
    if (!check(file != NULL, path)) {
        return NULL;
    }
    char *text = fstat(fileno(file), status) ? NULL : calloc((size_t)status->st_size + 1, 1);
    if (text) {
        size_t size = fread(text, 1, (size_t)status->st_size, file);
        if (size != (size_t)status->st_size || strlen(text) != size) {
            free(text);
            text = NULL;
        }
    }
    fclose(file);
    if (!text) {
        fail(path, "it cannot be read as UTF-8 or 8-bit text");
    }
    return text;
}

static bool close_on_disk(FILE *file, const char *path)
{
    bool is_written = !fflush(file) && !ferror(file) && !fsync(fileno(file));
    return check(!fclose(file) && is_written, path);
}

static bool parse_version(const char *text, uint64_t *version)
{
    char *end;
    *version = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !end[strspn(end, "\r\n")];
}

/* Leaves `version` as it is if the file has no stamp. */
static bool read_stamp(const Paths *paths, uint64_t *version)
{
    struct stat status;
    if (stat(paths->stamp, &status) != 0) {
        return check(errno == ENOENT, paths->stamp);
    }
    char *text = read_text(paths->stamp, &status);
    bool is_read =
        text && (parse_version(text, version) || fail(paths->stamp, "this is no version"));
    free(text);
    return is_read;
}

static bool write_level(const Paths *paths, uint64_t version, FILE *out)
{
    if (!read_stamp(paths, &version)) {
        return false;
    }
    if (version > ry_VERSION) {
        return fail(paths->level, "its version is newer than this program's schema");
    }
    struct stat status;
    char *text = read_text(paths->level, &status);
    bool is_written = text && upgrade_text(paths->level, text, version, out) &&
                      check(!fchmod(fileno(out), status.st_mode & 0777), paths->next_level);
    free(text);
    return is_written;
}

static bool write_stamp(const Paths *paths)
{
    FILE *file = fopen(paths->next_stamp, "wb");
    if (!check(file != NULL, paths->next_stamp)) {
        return false;
    }
    fprintf(file, "%" PRIu64 "\n", (uint64_t)ry_VERSION);
    return close_on_disk(file, paths->next_stamp);
}

/* The next level is made first and renamed first. So a next stamp without it belongs to a level
 * that is in place already, and was left by a run that stopped between the two renames. */
static bool finish_last_run(const Paths *paths)
{
    return !access(paths->next_level, F_OK) ||
           check(!rename(paths->next_stamp, paths->stamp) || errno == ENOENT, paths->stamp);
}

static bool upgrade_file(const Paths *paths, uint64_t version)
{
    if (!finish_last_run(paths)) {
        return false;
    }
    FILE *out = fopen(paths->next_level, "wbx");
    if (!out) {
        return fail(paths->next_level,
                    errno == EEXIST ? "a run was interrupted: see README.md" : strerror(errno));
    }
    bool is_written = write_level(paths, version, out);
    if (close_on_disk(out, paths->next_level) && is_written && write_stamp(paths) &&
        check(!rename(paths->next_level, paths->level), paths->level)) {
        return finish_last_run(paths);
    }
    remove(paths->next_stamp);
    remove(paths->next_level);
    return false;
}

/* Runs take turns in a folder, so that none reads a stamp that another is about to replace. */
static bool upgrade_in_turn(const Paths *paths, uint64_t version)
{
    char path[sizeof paths->level];
    memcpy(path, paths->level, sizeof path);
    int folder = open(dirname(path), O_RDONLY);
    if (!check(folder >= 0, paths->level)) {
        return false;
    }
    bool is_done = check(!flock(folder, LOCK_EX), paths->level) && upgrade_file(paths, version);
    close(folder);
    return is_done;
}

static bool find_paths(const char *path, Paths *paths)
{
    if (!check(realpath(path, paths->level) != NULL, path)) {
        return false;
    }
    snprintf(paths->next_level, sizeof paths->next_level, "%s.next", paths->level);
    snprintf(paths->stamp, sizeof paths->stamp, "%s.layout", paths->level);
    snprintf(paths->next_stamp, sizeof paths->next_stamp, "%s.layout.next", paths->level);
    return true;
}

int main(int argc, char **argv)
{
    uint64_t version;
    if (argc < 3 || !parse_version(argv[1], &version)) {
        fputs("usage: ryzom_levels VERSION FILE...\n"
              "VERSION is the schema's version for the files that have no FILE.layout yet.\n",
              stderr);
        return 2;
    }
    int status = 0;
    for (int i = 2; i < argc; i++) {
        Paths paths;
        if (!find_paths(argv[i], &paths) || !upgrade_in_turn(&paths, version)) {
            status = 1;
        }
    }
    return status;
}
