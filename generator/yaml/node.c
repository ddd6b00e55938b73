#include "yaml/tree.h"

const Node *node_find(const Node *mapping, const char *key)
{
    for (size_t i = 0; mapping && mapping->kind == NODE_MAPPING && i < mapping->count; i++) {
        if (text_equal(node_key(mapping, i)->text, key)) {
            return node_value(mapping, i);
        }
    }
    return NULL;
}

bool node_is_blank(const Node *node)
{
    return node->kind == NODE_SCALAR && node->plain && !*node->text;
}

static Value scalar_to_value(const Node *node)
{
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    if (!node->plain) {
        return value_text(node->text);
    }
    if (text_choice(node->text, nulls) >= 0) {
        return value_null();
    }
    bool truth;
    if (bool_parse(node->text, &truth)) {
        return value_bool(truth);
    }
    Int integer;
    ParseStatus status = int_parse(node->text, &integer);
    if (status == PARSE_OK) {
        return value_int(integer);
    }
    double real;
    if (status == PARSE_MALFORMED && real_parse(node->text, &real)) {
        return value_real(real);
    }
    return value_text(node->text);
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const Entry *)left)->key, ((const Entry *)right)->key);
}

Value node_to_value(Arena *arena, const Node *node)
{
    if (node->kind == NODE_SCALAR) {
        return scalar_to_value(node);
    }
    if (node->kind == NODE_LIST) {
        Values items = {0};
        vec_reserve(arena, &items, node->count);
        for (size_t i = 0; i < node->count; i++) {
            vec_push(arena, &items, node_to_value(arena, &node->items[i]));
        }
        return value_list(arena, items);
    }
    Entry *entries = arena_array(arena, Entry, node->count);
    for (size_t i = 0; i < node->count; i++) {
        entries[i] = (Entry){node_key(node, i)->text, node_to_value(arena, node_value(node, i))};
    }
    qsort(entries, node->count, sizeof *entries, compare_entries);
    return value_object(arena, NULL, NULL, entries, node->count);
}
