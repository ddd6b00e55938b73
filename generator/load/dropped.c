/* dropped: {VERSION: PATH | [PATH, ...], ...}
 *
 * A path names something in an earlier schema, so only its form can be checked here. */
#include "load/loader.h"

#include <inttypes.h>

static bool is_path(Arena *arena, const char *text)
{
    do {
        size_t size = strcspn(text, ".");
        if (!text_is_identifier(text_copy(arena, text, size))) {
            return false;
        }
        text += size;
    } while (*text++);
    return true;
}

static bool read_version(Loader *loader, const Node *node, uint64_t *version)
{
    Int number;
    if (!read_integer(loader, node, &number)) {
        return false;
    }
    *version = number.bits;
    if (number.negative || !number.bits) {
        diag_error(loader->diag, RULE_BAD_VALUE, node->span,
                   "nothing can be dropped on the way to version %s",
                   int_text(loader->arena, number));
        diag_mend(loader->diag,
                  "write the first version that lacks these values, which is at least 1");
        return false;
    }
    if (*version > loader->schema->version) {
        diag_error(loader->diag, RULE_BAD_VALUE, node->span,
                   "`dropped` names version %" PRIu64 ", but the schema is at version %" PRIu64,
                   *version, loader->schema->version);
        diag_mend(loader->diag,
                  "raise `version`, or write the first version that lacks these values");
        return false;
    }
    return true;
}

static void read_paths(Loader *loader, const Node *node, uint64_t version)
{
    Items items = read_one_or_many(node);
    vec_each(const Node, item, &items) {
        const char *path = read_text(loader, item);
        if (path && is_path(loader->arena, path)) {
            vec_push(loader->arena, &loader->schema->dropped,
                     ((Dropped){version, path, item->span}));
        } else if (path) {
            diag_error(loader->diag, RULE_BAD_NAME, item->span,
                       "`%s` is not the path of a record, a field or a member", path);
            diag_mend(loader->diag, "join names with dots, as in `Record.field` or `Type.member`");
        }
    }
}

static int compare_entries(const void *left, const void *right)
{
    const Dropped *a = left;
    const Dropped *b = right;
    return a->version != b->version ? COMPARE(a->version, b->version) : strcmp(a->path, b->path);
}

void load_dropped(Loader *loader, const Node *node)
{
    if (!expect_kind(loader->diag, node, NODE_MAPPING, "a mapping such as `{2: [Record.field]}`")) {
        return;
    }
    for (size_t i = 0; i < node->count; i++) {
        uint64_t version;
        if (read_version(loader, node_key(node, i), &version)) {
            read_paths(loader, node_value(node, i), version);
        }
    }
    vec_sort(&loader->schema->dropped, compare_entries);
}
