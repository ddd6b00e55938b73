/* The tree of presence bits as template data. */
#include "emit/data.h"

/* Adds the properties at and below `node` to `all`. */
static Value node_data(Arena *arena, const Schema *schema, const TreeNode *node, IndexSet *all)
{
    IndexSet below = {0};
    Values children = {0};
    if (node->property) {
        index_set_add(&below, node->property->index);
    }
    vec_each(const TreeNode, child, &node->children) {
        vec_push(arena, &children, node_data(arena, schema, child, &below));
    }
    for (size_t i = 0; i < COUNT_OF(below.words); i++) {
        all->words[i] |= below.words[i];
    }
    return OBJECT(
        arena, "node", node->span.source ? &node->span : NULL,
        {"property", node->property ? property_data(arena, schema, node->property) : value_null()},
        {"mask", index_set_data(arena, &below)}, {"children", value_list(arena, children)});
}

Value tree_data(Arena *arena, const Schema *schema)
{
    return node_data(arena, schema, &schema->tree, &(IndexSet){0});
}
