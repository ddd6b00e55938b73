#include "history/history.h"

#include "base/os.h"
#include "base/path.h"
#include "check/check.h"
#include "load/load.h"

#include <errno.h>
#include <inttypes.h>

static const char *root_path(const Schema *schema)
{
    return schema->sources.items[0]->path;
}

static const char *folder_beside(Arena *arena, const char *root)
{
    return text_join(arena, path_folder(arena, root), path_stem(arena, root), HISTORY_SUFFIX);
}

static const char *release_name(Arena *arena, uint64_t version)
{
    return text_format(arena, "%" PRIu64 ".yaml", version);
}

const char *history_folder(Arena *arena, const Schema *schema)
{
    return folder_beside(arena, root_path(schema));
}

const char *release_path(Arena *arena, const Schema *schema, uint64_t version)
{
    return text_join(arena, history_folder(arena, schema), "/", release_name(arena, version));
}

/* It ends in a dot, so that Make cannot take it for a target that has the folder's name. */
static const char *root_folder(Arena *arena, const Schema *schema)
{
    return text_join(arena, path_folder(arena, root_path(schema)), ".");
}

const char *history_watched_folder(Arena *arena, const Schema *schema)
{
    const char *folder = history_folder(arena, schema);
    return os_canonical(arena, folder) ? folder : root_folder(arena, schema);
}

static int compare_versions(const void *left, const void *right)
{
    return COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Sorts a folder's names into the versions that they stand for, and the others. */
static Versions versions_among(Arena *arena, Strings names, Strings *others)
{
    Versions versions = {0};
    vec_sort(&names, compare_names);
    vec_each(const char *, name, &names) {
        uint64_t version;
        if (words_parse(path_stem(arena, *name), &version, 1) == PARSE_OK &&
            text_equal(*name, release_name(arena, version))) {
            vec_push(arena, &versions, version);
        } else {
            vec_push(arena, others, *name);
        }
    }
    vec_sort(&versions, compare_versions);
    return versions;
}

static const char *const schema_endings[] = {".yaml", ".yml", ".json", ".YAML", ".YML"};

/* Any schema does, and so does `2.yaml.bak` once `2.yaml` is gone. Hidden files never do. */
static bool looks_like_a_release(Arena *arena, const char *folder, const char *name)
{
    for (size_t i = 0; *name != '.' && i < COUNT_OF(schema_endings); i++) {
        if (text_ends_with(name, schema_endings[i])) {
            return true;
        }
    }
    int digits = (int)strspn(name, "0123456789");
    return digits && (!name[digits] || name[digits] == '.') &&
           !os_canonical(arena, text_format(arena, "%s/%.*s.yaml", folder, digits, name));
}

/* Whether the newest release in a folder has the schema's prefix, or one of its records. */
static bool holds_releases_of(const char *folder, const Schema *schema)
{
    Arena scratch = {0};
    Strings names = {0};
    os_list(&scratch, folder, &names);
    Versions versions = versions_among(&scratch, names, &(Strings){0});
    const Schema *release = NULL;
    if (versions.count) {
        const char *name = release_name(&scratch, versions.items[versions.count - 1]);
        release = schema_load(&scratch, &(Diag){.arena = &scratch}, &disk_files,
                              path_join(&scratch, folder, name));
    }
    bool is_kin = release && release->prefix && text_equal(release->prefix, schema->prefix);
    for (size_t i = 0; release && !is_kin && i < release->records.count; i++) {
        is_kin = schema_record(schema, release->records.items[i]->def.name);
    }
    arena_free(&scratch);
    return is_kin;
}

static bool has_root_file(Arena *arena, const char *folder, const Schema *schema)
{
    const char *stem = text_copy(arena, folder, strlen(folder) - strlen(HISTORY_SUFFIX));
    const char *root = path_name(root_path(schema));
    bool found = os_canonical(arena, text_join(arena, stem, root + strlen(path_stem(arena, root))));
    for (size_t i = 0; !found && i < COUNT_OF(schema_endings); i++) {
        found = os_canonical(arena, text_join(arena, stem, schema_endings[i]));
    }
    return found;
}

/* Whether it is the schema's history, left behind by a root file that is gone. */
static bool is_left_behind(Arena *arena, const char *folder, const Schema *schema)
{
    return !has_root_file(arena, folder, schema) && holds_releases_of(folder, schema);
}

/* The top of the git work tree that holds a file, found without running git; or null. */
static const char *work_tree_of(Arena *arena, const char *real_path)
{
    for (size_t size = strlen(real_path); size > 0; size--) {
        const char *folder = real_path[size - 1] == '/' ? text_copy(arena, real_path, size) : NULL;
        if (folder && os_canonical(arena, text_join(arena, folder, ".git"))) {
            return folder;
        }
    }
    return NULL;
}

/* Git's index lists the releases of a whole work tree, so no folder need be searched. */
static const char *find_tracked_history(Arena *arena, const char *top, const Schema *schema)
{
    enum {
        MAX_LISTING = 1 << 24
    };
    static const char pattern[] = "*" HISTORY_SUFFIX "/*.yaml";
    const char *const words[] = {
        "git", "-C", top, "-c", "core.fsmonitor=", "ls-files", "-z", "--", pattern, NULL};
    Outcome outcome = os_run(arena, words, "", MAX_LISTING);
    const char *last = "";
    for (size_t at = 0; outcome.status == 0 && at < outcome.output.size;) {
        const char *file = outcome.output.bytes + at;
        const char *folder =
            text_join(arena, top, text_copy(arena, file, (size_t)(path_name(file) - file) - 1));
        if (!text_equal(folder, last) && text_ends_with(folder, HISTORY_SUFFIX) &&
            is_left_behind(arena, folder, schema)) {
            return folder;
        }
        last = folder;
        at += strlen(file) + 1;
    }
    return NULL;
}

/* For a schema without a history: one that is beside the file which its root links to, or one
 * whose root file is gone, in its folder. Null if there is none. */
static const char *find_lost_history(Arena *arena, const Schema *schema)
{
    const char *real_root = os_canonical(arena, root_path(schema));
    if (real_root && os_canonical(arena, folder_beside(arena, real_root))) {
        return folder_beside(arena, real_root);
    }
    Strings names = {0};
    os_list(arena, root_folder(arena, schema), &names);
    vec_each(const char *, name, &names) {
        if (text_ends_with(*name, HISTORY_SUFFIX)) {
            const char *folder = text_join(arena, path_folder(arena, root_path(schema)), *name);
            if (is_left_behind(arena, folder, schema)) {
                return folder;
            }
        }
    }
    return NULL;
}

/* `lost` may be null. */
static void report_lost(Arena *arena, Diag *diag, const Schema *schema, const char *lost)
{
    if (lost) {
        diag_error(diag, RULE_BAD_RELEASE, NOWHERE,
                   "`%s` has no history, but `%s` seems to hold its releases", root_path(schema),
                   lost);
        diag_mend(diag,
                  "move or link that folder to `%s`; if it is another schema's, make an empty one",
                  history_folder(arena, schema));
    }
}

bool history_check_not_moved(Arena *arena, Diag *diag, const Schema *schema)
{
    bool has_history = os_canonical(arena, history_folder(arena, schema));
    const char *root = has_history ? NULL : os_canonical(arena, root_path(schema));
    const char *top = root ? work_tree_of(arena, root) : NULL;
    const char *lost = top ? find_tracked_history(arena, top, schema) : NULL;
    report_lost(arena, diag, schema, lost);
    return !lost;
}

Versions history_versions(Arena *arena, Diag *diag, const Schema *schema)
{
    const char *folder = history_folder(arena, schema);
    Strings names = {0};
    if (!os_list(arena, folder, &names)) {
        if (errno == ENOENT || errno == ENAMETOOLONG) {
            report_lost(arena, diag, schema, find_lost_history(arena, schema));
        } else {
            diag_error(diag, RULE_FILE_READ, NOWHERE, "cannot read the folder `%s`: %s", folder,
                       strerror(errno));
        }
    }
    Strings others = {0};
    Versions versions = versions_among(arena, names, &others);
    vec_each(const char *, name, &others) {
        if (looks_like_a_release(arena, folder, *name)) {
            diag_error(diag, RULE_BAD_RELEASE, NOWHERE,
                       "`%s/%s` looks like a release, but is not named as one", folder, *name);
            diag_mend(diag, "name it after its version, as in `1.yaml`, or move it elsewhere");
        }
    }
    return versions;
}

const Schema *release_load(Arena *arena, Diag *diag, const Schema *schema, uint64_t version)
{
    size_t errors = diag->errors.count;
    const char *path = release_path(arena, schema, version);
    Schema *release = schema_load(arena, diag, &disk_files, path);
    if (release) {
        schema_check(release, diag);
    }
    if (release && release->version != version) {
        diag_error(diag, RULE_BAD_RELEASE, release->version_span, "`%s` holds version %" PRIu64,
                   path, release->version);
    }
    if (release && release->sources.count > 1) {
        diag_error(diag, RULE_BAD_RELEASE, NOWHERE,
                   "`%s` includes other files, whose edits would change the release", path);
    }
    return diag->errors.count == errors ? release : NULL;
}

void releases_load(Arena *arena, Diag *diag, Schema *schema, Versions versions)
{
    vec_each(const uint64_t, version, &versions) {
        const Schema *release = release_load(arena, diag, schema, *version);
        if (release) {
            vec_push(arena, &schema->releases, release);
        }
    }
}

bool history_load(Arena *arena, Diag *diag, Schema *schema)
{
    size_t errors = diag->errors.count;
    releases_load(arena, diag, schema, history_versions(arena, diag, schema));
    return diag->errors.count == errors;
}

const Schema *release_of(const Schema *schema, uint64_t version)
{
    vec_each(const Schema *const, release, &schema->releases) {
        if ((*release)->version == version) {
            return *release;
        }
    }
    return NULL;
}
