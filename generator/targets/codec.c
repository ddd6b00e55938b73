/* Target `codec`: reads and writes updates in C.
 *
 * A codec moves bits through a 64-bit word, which it exchanges with memory after each payload. Up
 * to 7 of its bits belong to an unfinished byte, and the presence bits since the last payload take
 * some more. Counting those here lets the generated code do without any test for room. */
#include "targets/c_names.h"
#include "targets/registry.h"

enum {
    WORD_ROOM = 64 - 7,
    HALF_WORD = 32, /* a payload that does not fit goes in two parts of at most this */
    LONGEST_RUN = WORD_ROOM - HALF_WORD,
    LARGEST_BATCH = 4, /* of a list's items that go through the word together */
};

/* What the word holds at one node. */
typedef struct {
    bool needs_room;
    unsigned run; /* the most presence bits that can be in it, with the node's own */
} Stop;

typedef Vec(Stop) Stops;

/* Adds the stops at and below `node`, and returns the run after them. */
static unsigned schedule(Arena *arena, Stops *stops, const TreeNode *node, unsigned run)
{
    Stop stop = {run == LONGEST_RUN, !stops->count ? 0 : run % LONGEST_RUN + 1};
    vec_push(arena, stops, stop);
    run = !node->property ? stop.run : node->property->trailer.bits ? 1 : 0;
    vec_each(const TreeNode, child, &node->children) {
        run = schedule(arena, stops, child, run);
    }
    return GREATEST(run, stop.run); /* the node may be absent */
}

static const void *prepare(Arena *arena, const Schema *schema)
{
    Stops stops = {0};
    schedule(arena, &stops, &schema->tree, 0);
    return stops.items;
}

static Value payload_data(Arena *arena, const Property *property, unsigned run)
{
    unsigned item_bits = property->list.item_bits;
    Values batch = {0};
    while (batch.count < property->list.max && batch.count < LARGEST_BATCH &&
           (batch.count + 1) * item_bits <= WORD_ROOM) {
        vec_push(arena, &batch, value_uint(batch.count));
    }
    bool is_split = run + property->bits > WORD_ROOM;
    return OBJECT(arena, "payload", NULL, {"value_is_split", value_bool(is_split)},
                  {"items_are_split", value_bool(item_bits > WORD_ROOM)},
                  {"batch", value_list(arena, batch)}, {"has_batches", value_bool(batch.count > 1)},
                  {"trailer_is_split", value_bool(1 + property->trailer.bits > WORD_ROOM)});
}

static void extend_node(Builder *out, const NodePlace *place)
{
    const Stop *stop = (const Stop *)out->state + place->number;
    const Property *property = place->node->property;
    ADD_KEYS(out, {"needs_room", value_bool(stop->needs_room)},
             {"payload", property ? payload_data(out->arena, property, stop->run) : value_null()});
}

const Target codec_target = {
    .name = "codec",
    .base = &c_target,
    .includes = &c_target,
    .hooks = {.prepare = prepare, .node = extend_node},
    .check = c_names_check,
};
