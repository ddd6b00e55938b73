/* The tree of presence bits as template data.
 *
 * A codec moves bits through a 64-bit word, which it exchanges with memory after each payload. Up
 * to 7 of its bits belong to an unfinished byte, and the presence bits since the last payload take
 * some more. Counting those here lets the generated code do without any test for room. */
#include "emit/data.h"

enum {
    WORD_ROOM = 64 - 7,
    HALF_WORD = 32, /* a payload that does not fit goes in two parts of at most this */
    LONGEST_RUN = WORD_ROOM - HALF_WORD,
};

typedef struct {
    Arena *arena;
    const Schema *schema;
    unsigned run; /* the most presence bits that can be in the word at this point */
} Walk;

static Value payload_data(Walk *walk, const Property *property)
{
    Value data = OBJECT(walk->arena, "payload", NULL,
                        {"value_is_split", value_bool(walk->run + property->bits > WORD_ROOM)},
                        {"items_are_split", value_bool(property->list.item_bits > WORD_ROOM)},
                        {"trailer_is_split", value_bool(1 + property->trailer.bits > WORD_ROOM)});
    walk->run = property->trailer.bits ? 1 : 0;
    return data;
}

/* Adds the properties at and below `node` to `all`. */
static Value node_data(Walk *walk, const TreeNode *node, IndexSet *all)
{
    Arena *arena = walk->arena;
    const Property *property = node->property;
    bool needs_room = walk->run == LONGEST_RUN;
    walk->run = node == &walk->schema->tree ? 0 : needs_room ? 1 : walk->run + 1;
    unsigned run_if_absent = walk->run;

    IndexSet below = {0};
    Value payload = property ? payload_data(walk, property) : value_null();
    if (property) {
        index_set_add(&below, property->index);
    }
    Values children = {0};
    vec_each(const TreeNode, child, &node->children) {
        vec_push(arena, &children, node_data(walk, child, &below));
    }
    walk->run = walk->run > run_if_absent ? walk->run : run_if_absent;
    for (size_t i = 0; i < COUNT_OF(below.words); i++) {
        all->words[i] |= below.words[i];
    }
    return OBJECT(
        arena, "node", node->span.source ? &node->span : NULL,
        {"property", property ? property_data(arena, walk->schema, property) : value_null()},
        {"mask", index_set_data(arena, &below)}, {"needs_room", value_bool(needs_room)},
        {"payload", payload}, {"children", value_list(arena, children)});
}

Value tree_data(Arena *arena, const Schema *schema)
{
    return node_data(&(Walk){arena, schema, 0}, &schema->tree, &(IndexSet){0});
}
