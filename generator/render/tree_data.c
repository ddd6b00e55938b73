/* The tree of presence bits as template data.
 *
 * A codec moves bits through a 64-bit word, which it exchanges with memory after each payload. Up
 * to 7 of its bits belong to an unfinished byte, and the presence bits since the last payload take
 * some more. Counting those here lets the generated code do without any test for room. */
#include "render/data.h"

enum {
    WORD_ROOM = 64 - 7,
    HALF_WORD = 32, /* a payload that does not fit goes in two parts of at most this */
    LONGEST_RUN = WORD_ROOM - HALF_WORD,
    LARGEST_BATCH = 4, /* of a list's items that go through the word together */
};

typedef struct {
    Arena *arena;
    const Schema *schema;
    unsigned run; /* the most presence bits that can be in the word at this point */
} Walk;

static Value payload_data(Walk *walk, const Property *property)
{
    unsigned item_bits = property->list.item_bits;
    Values batch = {0};
    while (batch.count < property->list.max && batch.count < LARGEST_BATCH &&
           (batch.count + 1) * item_bits <= WORD_ROOM) {
        vec_push(walk->arena, &batch, value_uint(batch.count));
    }
    bool is_split = walk->run + property->bits > WORD_ROOM;
    Value data = OBJECT(walk->arena, "payload", NULL, {"value_is_split", value_bool(is_split)},
                        {"items_are_split", value_bool(item_bits > WORD_ROOM)},
                        {"batch", value_list(walk->arena, batch)},
                        {"has_batches", value_bool(batch.count > 1)},
                        {"trailer_is_split", value_bool(1 + property->trailer.bits > WORD_ROOM)});
    walk->run = property->trailer.bits ? 1 : 0;
    return data;
}

/* The most bits that can follow a node's presence bit. */
static uint64_t longest_bits(const TreeNode *node)
{
    const Property *property = node->property;
    if (property) {
        return property->bits + property->list.length_bits +
               (uint64_t)property->list.max * property->list.item_bits +
               (property->trailer.bits ? 1 + property->trailer.bits : 0);
    }
    uint64_t bits = node->children.count;
    vec_each(const TreeNode, child, &node->children) {
        bits += longest_bits(child);
    }
    return bits;
}

/* The way to a node, as the positions of the children to take. */
typedef struct {
    Values steps;
    size_t discrete_from; /* the step at which it enters a subtree without continuous properties */
} Route;

static bool has_continuous(const TreeNode *node)
{
    bool found = node->property && node->property->is_continuous;
    vec_each(const TreeNode, child, &node->children) {
        found = found || has_continuous(child);
    }
    return found;
}

static Route route_to_child(Arena *arena, Route route, size_t position)
{
    route.steps.capacity = route.steps.count; /* so that the push copies what siblings share */
    vec_push(arena, &route.steps,
             OBJECT(arena, "turn", NULL, {"position", value_uint(position)},
                    {"is_first", value_bool(position == 0)}));
    return route;
}

static Value discrete_path(Arena *arena, Route route)
{
    size_t count = route.steps.count - route.discrete_from;
    return value_list(
        arena, (Values){count ? route.steps.items + route.discrete_from : NULL, count, count});
}

/* Adds the properties at and below `node` to `all`. */
static Value node_data(Walk *walk, const TreeNode *node, Route route, IndexSet *all)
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
    bool is_discrete = !has_continuous(node);
    route.discrete_from = is_discrete ? route.discrete_from : route.steps.count + 1;
    Values children = {0};
    vec_each(const TreeNode, child, &node->children) {
        vec_push(arena, &children,
                 node_data(walk, child, route_to_child(arena, route, children.count), &below));
    }
    walk->run = GREATEST(walk->run, run_if_absent);
    for (size_t i = 0; i < COUNT_OF(below.words); i++) {
        all->words[i] |= below.words[i];
    }
    return OBJECT(
        arena, "node", node->span.source ? &node->span : NULL,
        {"property", property ? property_data(arena, walk->schema, property) : value_null()},
        {"mask", index_set_data(arena, &below)}, {"needs_room", value_bool(needs_room)},
        {"payload", payload}, {"path", value_list(arena, route.steps)},
        {"is_discrete", value_bool(is_discrete)},
        {"discrete_path", is_discrete ? discrete_path(arena, route) : value_null()},
        {"is_pair", value_bool(children.count == 2)}, {"children", value_list(arena, children)});
}

Value longest_update_data(const Schema *schema)
{
    return value_uint(longest_bits(&schema->tree));
}

Value tree_data(Arena *arena, const Schema *schema)
{
    return node_data(&(Walk){arena, schema, 0}, &schema->tree, (Route){0}, &(IndexSet){0});
}
