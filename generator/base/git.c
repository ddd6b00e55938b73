#include "base/git.h"

#include "base/os.h"
#include "base/path.h"

#include <errno.h>

enum {
    MAX_ANSWER = 65536 /* of anything but a file's content */
};

#define GIT(folder, ...) ((const char *const[]){"git", "-C", folder, __VA_ARGS__, NULL})

static const char absent[] = "that revision does not have it";

static const char *first_line(Arena *arena, const char *text)
{
    return text_copy(arena, text, strcspn(text, "\r\n"));
}

static const char *complaint(Arena *arena, Outcome outcome)
{
    if (outcome.status < 0) {
        return strerror(errno);
    }
    const char *line = first_line(arena, outcome.errors.bytes);
    return text_starts_with(line, "fatal: ") ? line + strlen("fatal: ") : line;
}

/* Git's answer of one line; null if it fails. */
static const char *ask(Arena *arena, const char *const *words)
{
    Outcome outcome = os_run(arena, words, "", MAX_ANSWER);
    return outcome.status == 0 ? first_line(arena, outcome.output.bytes) : NULL;
}

/* Where to run git for files in `folder`. A hook is given GIT_DIR alone, which makes git take any
 * folder for the top of the work tree; without it, git finds the repository itself. A user who
 * also names the work tree means both, as seen from the current folder. */
static const char *starting_folder(const char *folder)
{
    if (getenv("GIT_DIR") && getenv("GIT_WORK_TREE")) {
        return ".";
    }
    os_unset_variable("GIT_DIR");
    os_unset_variable("GIT_WORK_TREE");
    return folder;
}

/* The absolute path that a file of the revision would have in the work tree. */
static const char *identify_in_revision(void *context, Arena *arena, const char *path)
{
    const GitRevision *revision = context;
    const char *label = path_folder(arena, revision->path);
    const char *rest = text_starts_with(path, label) ? path + strlen(label) : path;
    return path_normalize(arena, path_join(arena, revision->folder, rest));
}

/* answer: ID " blob " SIZE "\n" CONTENT "\n" | NAME " missing\n" | KIND " " SIZE "\n" NAME "\n" */
static FileContent parse_answer(Arena *arena, FileContent answer)
{
    const char *header = first_line(arena, answer.bytes);
    if (text_ends_with(header, " missing") || text_starts_with(header, "dangling ") ||
        text_starts_with(header, "notdir ")) {
        return (FileContent){.error = absent};
    }
    if (text_starts_with(header, "symlink ")) {
        return (FileContent){.error = "it links to a file outside the repository"};
    }
    size_t framing = strlen(header) + 2;
    if (!strstr(header, " blob ") || answer.size < framing) {
        return (FileContent){.error = "it is not a file in that revision"};
    }
    size_t size = answer.size - framing;
    return (FileContent){.bytes = text_copy(arena, answer.bytes + framing - 1, size), .size = size};
}

static FileContent read_from_revision(void *context, Arena *arena, const char *path, size_t limit)
{
    const GitRevision *revision = context;
    const char *place = identify_in_revision(context, arena, path);
    if (!text_starts_with(place, revision->top)) {
        return (FileContent){.error = "it is outside the repository"};
    }
    if (strpbrk(place, "\r\n")) {
        return (FileContent){.error = "git cannot be asked for a path with a line break"};
    }
    const char *request =
        text_join(arena, revision->commit, ":", place + strlen(revision->top), "\n");
    Outcome outcome =
        os_run(arena, GIT(revision->start, "cat-file", "--batch", "--follow-symlinks"), request,
               limit + MAX_ANSWER);
    if (outcome.status != 0) {
        return (FileContent){.error = complaint(arena, outcome)};
    }
    return parse_answer(arena, outcome.output);
}

/* A folder's absolute path, without links and with one `/` at its end. */
static const char *real_folder(Arena *arena, const char *folder)
{
    return path_join(arena, path_normalize(arena, file_identity(arena, folder)), "");
}

/* The absolute path of `folder`, with links followed only as far as the top of the work tree. A
 * link below that may have led elsewhere in the revision, so git follows it. */
static const char *locate(Arena *arena, const char *top, const char *folder)
{
    const char *today = real_folder(arena, folder);
    const char *written = path_join(
        arena, path_normalize(arena, path_join(arena, real_folder(arena, "."), folder)), "");
    for (const char *cut = strchr(written, '/'); cut; cut = strchr(cut + 1, '/')) {
        const char *start = text_copy(arena, written, (size_t)(cut + 1 - written));
        if (text_equal(real_folder(arena, start), top) &&
            text_equal(real_folder(arena, written), today)) {
            return text_join(arena, top, cut + 1);
        }
    }
    return today;
}

/* From a superproject, a revision is the superproject's, and stands for the commit that it pins. */
static const char *pinned_revision(Arena *arena, const GitRevision *revision, const char *name)
{
    const char *outer =
        ask(arena, GIT(revision->start, "rev-parse", "--show-superproject-working-tree"));
    if (!outer || !*outer || text_starts_with(real_folder(arena, "."), revision->top)) {
        return name;
    }
    const char *path = revision->top + strlen(real_folder(arena, outer));
    return ask(arena, GIT(outer, "rev-parse", "--verify", "--end-of-options",
                          text_join(arena, name, ":", text_copy(arena, path, strlen(path) - 1))));
}

static GitStatus find_repository(Arena *arena, GitRevision *revision)
{
    Outcome outcome =
        os_run(arena, GIT(revision->start, "rev-parse", "--show-toplevel"), "", MAX_ANSWER);
    if (outcome.status != 0) {
        revision->problem = complaint(arena, outcome);
        return outcome.status < 0 ? GIT_CANNOT_RUN : GIT_NO_REPOSITORY;
    }
    revision->top = real_folder(arena, first_line(arena, outcome.output.bytes));
    return GIT_FOUND;
}

/* In two steps, as a name such as `:/message` would take a suffix for part of itself. */
static GitStatus find_commit(Arena *arena, const char *name, GitRevision *revision)
{
    const char *start = revision->start;
    const char *pinned = pinned_revision(arena, revision, name);
    const char *object =
        pinned ? ask(arena, GIT(start, "rev-parse", "--verify", "--end-of-options", pinned)) : NULL;
    if (object && *object != '^') {
        revision->commit =
            ask(arena, GIT(start, "rev-parse", "--verify", text_join(arena, object, "^{commit}")));
    }
    if (revision->commit) {
        return GIT_FOUND;
    }
    const char *shallow = ask(arena, GIT(start, "rev-parse", "--is-shallow-repository"));
    return shallow && text_equal(shallow, "true") ? GIT_SHALLOW : GIT_UNKNOWN_REVISION;
}

/* Turns to the path that the file had in the revision, if git sees that it has been renamed. */
static void follow_rename(Arena *arena, const char *name, GitRevision *revision)
{
    enum {
        MAX_LISTING = 64 << 20
    };
    const char *today =
        identify_in_revision(revision, arena, revision->path) + strlen(revision->top);
    Outcome outcome = os_run(arena,
                             GIT(revision->start, "diff", "--no-relative", "--find-renames",
                                 "--diff-filter=R", "--name-status", "-z", revision->commit, "--"),
                             "", MAX_LISTING);
    if (outcome.status != 0 || outcome.output.size > MAX_LISTING) {
        return;
    }
    /* listing: (STATUS NUL OLD NUL NEW NUL)* */
    const char *end = outcome.output.bytes + outcome.output.size;
    const char *old = NULL;
    size_t count = 0;
    for (const char *word = outcome.output.bytes; word < end; word += strlen(word) + 1, count++) {
        if (count % 3 == 2 && text_equal(word, today)) {
            revision->folder = text_join(arena, revision->top, path_folder(arena, old));
            revision->path = text_join(arena, name, path_name(old) == old ? ":./" : ":", old);
        }
        old = word;
    }
}

static bool is_absent(Arena *arena, GitRevision *revision)
{
    return read_from_revision(revision, arena, revision->path, 0).error == absent;
}

GitStatus git_open(Arena *arena, const char *name, const char *path, GitRevision *revision)
{
    const char *folder = path_name(path) == path ? "./" : path_folder(arena, path);
    *revision = (GitRevision){
        .path = text_join(arena, name, ":", folder, path_name(path)),
        .start = starting_folder(folder),

    };
    GitStatus status = find_repository(arena, revision);
    if (status == GIT_FOUND) {
        revision->folder = locate(arena, revision->top, folder);
        status = find_commit(arena, name, revision);
    }
    if (status == GIT_FOUND && is_absent(arena, revision)) {
        follow_rename(arena, name, revision);
        status = is_absent(arena, revision) ? GIT_FILE_ABSENT : GIT_FOUND;
    }
    return status;
}

Files git_files(GitRevision *revision)
{
    return (Files){identify_in_revision, read_from_revision, revision};
}

const char *git_current_prefix(Arena *arena)
{
    const char *prefix = ask(arena, GIT(starting_folder("."), "rev-parse", "--show-prefix"));
    return prefix ? prefix : "";
}
