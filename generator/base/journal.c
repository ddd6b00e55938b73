/* journal: TITLE CHANGE "\n" (HASH-BEFORE " " PATH NUL)* NUL CONTENT
 *
 * CHANGE is a hash of the whole change, the paths start from the journal's folder, and CONTENT is
 * what the journal's own file is to hold. Files change only while all the journals exist, so a
 * missing one proves that all files are old, or all are new. The first journal is the lock. */
#include "base/journal.h"

#include "base/hash.h"
#include "base/os.h"
#include "base/path.h"
#include "base/staged.h"
#include "base/temporary.h"

#include <errno.h>
#include <inttypes.h>

#define TITLE "An unfinished `layoutc plan --write`, which the next layoutc command completes: "

enum {
    HASH_DIGITS = 16,
    HEAD_BYTES = sizeof TITLE + HASH_DIGITS,
    LARGEST_FILE = 1 << 30
};

typedef struct {
    const char *path;
    uint64_t hash_before;
} Member;

typedef struct {
    const char *head; /* the first line; null if there is no sound journal */
    Vec(Member) members;
    FileContent content;
} Journal;

static uint64_t hash_content(FileContent content)
{
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < content.size; i++) {
        hash = hash_byte(hash, (uint8_t)content.bytes[i]);
    }
    return hash;
}

static const char *journal_path(Arena *arena, const char *file)
{
    return text_join(arena, path_folder(arena, file), ".", path_name(file), ".layoutc-plan");
}

/* The way from one canonical file's folder to another file, which holds when both are copied. */
static const char *way_between(Arena *arena, const char *from, const char *to)
{
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    Buffer way = {.arena = arena};
    for (const char *at = from + shared; shared && *at; at++) {
        buffer_text(&way, *at == '/' ? "../" : "");
    }
    buffer_text(&way, to + shared);
    return buffer_string(&way);
}

static Staged *stage(Arena *arena, const char *path, const char *model, FileContent content)
{
    Staged *file = staged_open(arena, path, STAGE_SYNC);
    file->model = model;
    staged_write(file, content.bytes, content.size);
    staged_close(file);
    return file;
}

static Staged *stage_journal(Arena *arena, const Rewrite *rewrites, size_t count, size_t own)
{
    const char *file = file_identity(arena, rewrites[own].path);
    Buffer members = {.arena = arena};
    uint64_t change = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t before = hash_content(rewrites[i].before);
        change = hash_numbers(change, before, hash_content(rewrites[i].after));
        buffer_format(&members, "%016" PRIx64 " %s", before,
                      way_between(arena, file, file_identity(arena, rewrites[i].path)));
        buffer_char(&members, '\0');
    }
    Buffer out = {.arena = arena};
    buffer_format(&out, TITLE "%016" PRIx64 "\n", change);
    buffer_add(&out, members.bytes, members.size);
    buffer_char(&out, '\0');
    buffer_add(&out, rewrites[own].after.bytes, rewrites[own].after.size);
    return stage(arena, journal_path(arena, file), file,
                 (FileContent){.bytes = out.bytes, .size = out.size});
}

/* A file that cannot be given to its owner is not renamed: its content goes into the old one. */
static bool put_in_place(Staged *file, FileContent content)
{
    if (!file->error && file->loses_owner) {
        FILE *old = fopen(file->destination, "wb");
        bool written =
            old && fwrite(content.bytes, 1, content.size, old) == content.size && os_sync(old);
        if ((old && fclose(old) != 0) || !written) {
            file->error = strerror(errno);
        }
    } else if (!file->error) {
        staged_commit(file);
    }
    return !file->error;
}

static bool sync_folders(Staged *const *files, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!os_sync_folder(files[i]->folder)) {
            files[i]->error = strerror(errno);
            return false;
        }
    }
    return true;
}

/* Returns whether the journals stay, for a change that is only partly made. */
static bool commit_all(const Rewrite *rewrites, Staged **files, Staged **journals, size_t count)
{
    size_t placed = 0;
    for (; placed < count; placed++) {
        staged_commit(journals[placed]);
        if (journals[placed]->error) {
            break;
        }
    }
    if (placed == count && sync_folders(journals, count)) {
        size_t done = 0;
        while (done < count && put_in_place(files[done], rewrites[done].after)) {
            done++;
        }
        if (done < count ? done || files[0]->loses_owner : !sync_folders(files, count)) {
            return true;
        }
    }
    while (placed--) {
        os_remove(journals[placed]->path);
    }
    return false;
}

static bool all_sound(Staged *const *files, size_t count)
{
    while (count && !files[count - 1]->error) {
        count--;
    }
    return !count;
}

RewriteFailure journal_rewrite(Arena *arena, const Rewrite *rewrites, size_t count)
{
    Staged **files = arena_array(arena, Staged *, 2 * count);
    Staged **journals = files + count;
    for (size_t i = 0; i < count; i++) {
        files[i] = stage(arena, rewrites[i].path, rewrites[i].path, rewrites[i].after);
        temporaries_sweep(arena, files[i]->folder);
    }
    RewriteFailure failure = {0};
    size_t staged = count;
    if (count == 1 && !files[0]->loses_owner) {
        put_in_place(files[0], rewrites[0].after);
    } else if (count && all_sound(files, count)) {
        for (size_t i = 0; i < count; i++) {
            files[staged++] = stage_journal(arena, rewrites, count, i);
        }
        if (all_sound(journals, count)) {
            int lock =
                os_await_lock(journals[0]->differs ? journals[0]->temporary : journals[0]->path);
            stop_defer();
            failure.is_pending = commit_all(rewrites, files, journals, count);
            stop_allow();
            os_unlock(lock);
        }
    }
    for (size_t i = 0; i < staged; i++) {
        if (files[i]->error && !failure.reason) {
            failure.path = rewrites[i < count ? i : i - count].path;
            failure.reason = files[i]->error;
        }
        staged_discard(files[i]);
    }
    return failure;
}

static Journal read_journal(Arena *arena, const char *file)
{
    Journal journal = {0};
    FileContent text = file_read(arena, journal_path(arena, file), LARGEST_FILE);
    if (text.error || text.size < HEAD_BYTES || !text_starts_with(text.bytes, TITLE)) {
        return journal;
    }
    const char *end = text.bytes + text.size;
    const char *at = text.bytes + HEAD_BYTES;
    for (; at < end && strlen(at) > HASH_DIGITS + 1; at += strlen(at) + 1) {
        const char *path = path_join(arena, path_folder(arena, file), at + HASH_DIGITS + 1);
        vec_push(arena, &journal.members,
                 (Member){path_normalize(arena, path), strtoull(at, NULL, 16)});
    }
    if (at < end && !*at && journal.members.count) {
        journal.head = text_copy(arena, text.bytes, HEAD_BYTES);
        journal.content = (FileContent){.bytes = at + 1, .size = (size_t)(end - at - 1)};
    }
    return journal;
}

/* `journals` has one for each member. */
static const char *complete(Arena *arena, const Member *members, const Journal *journals,
                            size_t count)
{
    bool has_begun = false;
    for (size_t i = 0; i < count; i++) {
        FileContent now = file_read(arena, members[i].path, LARGEST_FILE);
        FileContent after = journals[i].content;
        bool is_old = !now.error && hash_content(now) == members[i].hash_before;
        bool is_begun =
            !now.error && now.size <= after.size && memcmp(now.bytes, after.bytes, now.size) == 0;
        if (!is_old && !is_begun) {
            return text_format(arena,
                               "a `plan --write` was cut short, and `%s` has changed since; see "
                               "that the schema has all of that plan or none, and delete `%s`",
                               members[i].path, journal_path(arena, members[i].path));
        }
        has_begun |= !is_old;
    }
    for (size_t i = 0; has_begun && i < count; i++) {
        Staged *file = stage(arena, members[i].path, members[i].path, journals[i].content);
        bool is_done = put_in_place(file, journals[i].content) && sync_folders(&file, 1);
        staged_discard(file);
        if (!is_done) {
            return text_format(arena, "a `plan --write` was cut short, and cannot write `%s`: %s",
                               file->path, file->error);
        }
    }
    fprintf(stderr, "layoutc: note: a `plan --write` was cut short, %s\n",
            has_begun ? "and is now complete" : "and changed nothing");
    return NULL;
}

const char *journal_recover(Arena *arena, const char *path)
{
    const char *file = os_canonical(arena, path);
    Journal own = file ? read_journal(arena, file) : (Journal){0};
    if (!own.head) {
        return NULL;
    }
    const Member *members = own.members.items;
    size_t count = own.members.count;
    int lock = os_await_lock(journal_path(arena, members[0].path));
    Journal *journals = arena_array(arena, Journal, count);
    bool has_all = true;
    for (size_t i = 0; i < count; i++) {
        Journal journal = read_journal(arena, members[i].path);
        if (journal.head && text_equal(journal.head, own.head)) {
            journals[i] = journal;
        } else {
            has_all = false;
        }
    }
    const char *error = has_all ? complete(arena, members, journals, count) : NULL;
    while (!error && count--) {
        if (journals[count].head) {
            os_remove(journal_path(arena, members[count].path));
        }
        temporaries_sweep(arena, path_folder(arena, members[count].path));
    }
    os_unlock(lock);
    return error;
}
