#include "history/history.h"

#include "base/os.h"
#include "base/path.h"
#include "check/check.h"
#include "load/load.h"

#include <errno.h>
#include <inttypes.h>

const char *history_folder(Arena *arena, const Schema *schema)
{
    return text_join(arena, path_folder(arena, schema->sources.items[0]->path), schema->def.name,
                     ".released");
}

const char *release_path(Arena *arena, const Schema *schema, uint64_t version)
{
    return text_format(arena, "%s/%" PRIu64 ".yaml", history_folder(arena, schema), version);
}

static int compare_versions(const void *left, const void *right)
{
    return COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

Versions history_versions(Arena *arena, Diag *diag, const Schema *schema)
{
    const char *folder = history_folder(arena, schema);
    Strings names = {0};
    if (!os_list(arena, folder, &names) && errno != ENOENT) {
        diag_error(diag, RULE_FILE_READ, NOWHERE, "cannot read the folder `%s`: %s", folder,
                   strerror(errno));
    }
    Versions versions = {0};
    vec_each(const char *, name, &names) {
        uint64_t version;
        if (words_parse(path_stem(arena, *name), &version, 1) == PARSE_OK &&
            text_equal(*name, path_name(release_path(arena, schema, version)))) {
            vec_push(arena, &versions, version);
        }
    }
    vec_sort(&versions, compare_versions);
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
    return diag->errors.count == errors ? release : NULL;
}

bool history_load(Arena *arena, Diag *diag, Schema *schema)
{
    size_t errors = diag->errors.count;
    Versions versions = history_versions(arena, diag, schema);
    vec_each(const uint64_t, version, &versions) {
        const Schema *release = release_load(arena, diag, schema, *version);
        if (release) {
            vec_push(arena, &schema->releases, release);
        }
    }
    return diag->errors.count == errors;
}
