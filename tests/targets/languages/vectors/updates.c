/* Requests about properties: their updates, who is sent them, and their tables. */
#include "vectors.h"

enum {
    UPDATE_ROUNDS = 150,
    ARBITRATE_ROUNDS = 300,
};

/* The position of the property that spans an index, or 0 for a gap. */
static unsigned owner_of(const WireTree *tree, unsigned index)
{
    for (unsigned i = 1; i < tree->count; i++) {
        if (wire_is_property(tree, i) && index - tree->nodes[i].index < tree->nodes[i].slots) {
            return i;
        }
    }
    return 0;
}

/* The properties' positions, in the order of their indices. */
typedef struct {
    unsigned positions[WIRE_INDICES];
    unsigned count, index_count;
} Order;

static Order order_of(const WireTree *tree)
{
    Order order = {0};
    for (unsigned index = 0; index < WIRE_INDICES; index++) {
        unsigned owner = owner_of(tree, index);
        order.index_count = owner ? index + 1 : order.index_count;
        if (owner && tree->nodes[owner].index == index) {
            order.positions[order.count++] = owner;
        }
    }
    return order;
}

static void print_entries(FILE *out, const Case *test, const Order *order, const WireEntry *entries)
{
    for (unsigned i = 0; i < order->count; i++) {
        unsigned position = order->positions[i];
        const WireEntry *entry = &entries[position];
        if (!entry->present) {
            continue;
        }
        bool is_list = test->tree.nodes[position].max;
        fprintf(out, " %s=%s", test->properties[position].name, is_list ? "[" : "");
        for (unsigned item = 0; item < (is_list ? entry->length : 1); item++) {
            fprintf(out, "%s%" PRIu64, item ? "," : "", entry->values[item]);
        }
        fputs(is_list ? "]" : "", out);
        if (entry->has_trailer) {
            fprintf(out, "+%" PRIu64, entry->trailer);
        }
    }
    fputs("\n", out);
}

static bool entry_is_allowed(const Case *test, unsigned position, const WireEntry *entry)
{
    const WireNode *node = &test->tree.nodes[position];
    const Property *property = &test->properties[position];
    bool fits = entry->length <= node->max &&
                (!entry->has_trailer || entry->trailer <= sketch_mask(node->trailer_bits));
    for (unsigned item = 0; item < (node->max ? entry->length : 1); item++) {
        fits &= entry->values[item] <= sketch_mask(property->given_bits);
    }
    SketchBits bits = {{entry->values[0] & sketch_mask(node->bits)}};
    return fits && wire_allows(node, bits.words[0]) &&
           (!property->record || sketch_is_valid(&test->sketch, property->record, &bits));
}

static bool update_is_allowed(const Case *test, const WireEntry *entries)
{
    for (unsigned i = 1; i < test->tree.count; i++) {
        if (entries[i].present && !entry_is_allowed(test, i, &entries[i])) {
            return false;
        }
    }
    return true;
}

static void choose_update(Case *test, WireEntry *entries, unsigned round)
{
    static const unsigned percents[] = {0, 3, 10, 10, 30, 60, 100};
    wire_random_update(&test->tree, entries, percents[round % COUNT(percents)], &test->random);
    for (unsigned i = 1; i < test->tree.count; i++) {
        const SketchRecord *record = test->properties[i].record;
        if (record) {
            entries[i].values[0] =
                sketch_random_value(&test->sketch, record, &test->random).words[0];
        }
    }
}

/* Makes a list too long, or flips a bit of a value or trailer, often the first beyond its width. */
static void harm_entry(Case *test, unsigned position, WireEntry *entry)
{
    Random *random = &test->random;
    const WireNode *node = &test->tree.nodes[position];
    entry->present = true;
    if (node->max && random_chance(random, 40)) {
        entry->length = node->max + 1;
    } else if (entry->has_trailer && node->trailer_bits < 64 && random_chance(random, 50)) {
        entry->trailer |= UINT64_C(1) << node->trailer_bits;
    } else {
        unsigned bit = random_chance(random, 40) ? node->bits % 64 : random_between(random, 0, 63);
        /* Where a narrow property is a double, no bit that a writer drops lies beyond 53. */
        bool is_dropped = bit >= node->bits && bit < test->properties[position].given_bits;
        entry->values[0] ^= UINT64_C(1) << (is_dropped && bit >= 53 ? node->bits : bit);
    }
}

static size_t size_of(const WireStream *stream)
{
    return (stream->bits + 7) / 8;
}

/* Leaves the stream as the writer must. The room is often just enough, or one byte short. */
static void ask_to_write(Case *test, const Order *order, const WireEntry *entries, unsigned lead,
                         WireStream *stream)
{
    bool is_allowed = update_is_allowed(test, entries);
    stream->bits = 0;
    wire_put(stream, UINT64_MAX, lead);
    size_t least = size_of(stream);
    wire_put_update(stream, &test->tree, entries);
    size_t room = size_of(stream) + (random_chance(&test->random, 50) ? 20 : 0);
    room -= room > least && random_chance(&test->random, 20);
    if (!is_allowed || room < size_of(stream)) {
        is_allowed = false;
        stream->bits = 0;
        wire_put(stream, UINT64_MAX, lead);
    }
    fprintf(test->requests, "write %zu %u", room, lead);
    print_entries(test->requests, test, order, entries);
    fputs(is_allowed ? "ok " : "refused ", test->expected);
    print_bytes(test->expected, stream->bytes, size_of(stream));
    fputs("\n", test->expected);
}

static void ask_to_read(Case *test, const Order *order, unsigned lead, WireStream *stream)
{
    static WireEntry entries[WIRE_NODES];
    stream->bits = 8 * size_of(stream);
    fprintf(test->requests, "read %u ", lead);
    print_bytes(test->requests, stream->bytes, size_of(stream));
    fputs("\n", test->requests);
    size_t at = lead;
    if (wire_get_update(stream, &at, &test->tree, entries) && update_is_allowed(test, entries)) {
        fprintf(test->expected, "ok %zu", stream->bits - at);
        print_entries(test->expected, test, order, entries);
    } else {
        fprintf(test->expected, "refused %zu\n", stream->bits - lead);
    }
}

/* Reads a packet whole, then cut short, and then with bits flipped and noise after it. */
static void ask_about_packet(Case *test, const Order *order, unsigned lead, WireStream *stream)
{
    Random *random = &test->random;
    ask_to_read(test, order, lead, stream);
    unsigned size = (unsigned)size_of(stream);
    unsigned least = (lead + 7) / 8;
    if (size > least) {
        stream->bits = (size_t)8 * (size - 1);
        ask_to_read(test, order, lead, stream);
        stream->bits = (size_t)8 * random_between(random, least, size - 1);
        ask_to_read(test, order, lead, stream);
    }
    stream->bits = (size_t)8 * size;
    for (unsigned i = 0; i < 3; i++) {
        wire_put(stream, random_next(random), 64);
        unsigned bit = random_between(random, 0, 8 * size);
        stream->bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        ask_to_read(test, order, lead, stream);
    }
}

static void ask_about_updates(Case *test, const Order *order)
{
    static WireEntry entries[WIRE_NODES];
    static WireStream stream;
    Random *random = &test->random;
    for (unsigned round = 0; round < UPDATE_ROUNDS; round++) {
        unsigned lead = random_chance(random, 30) ? 0 : random_between(random, 1, 64);
        choose_update(test, entries, round);
        ask_to_write(test, order, entries, lead, &stream);
        ask_about_packet(test, order, lead, &stream);

        unsigned position = order->positions[round % order->count];
        harm_entry(test, position, &entries[position]);
        ask_to_write(test, order, entries, lead, &stream);

        /* What a writer that checks nothing would send. */
        stream.bits = 0;
        wire_put_update(&stream, &test->tree, entries);
        ask_to_read(test, order, 0, &stream);
    }
}

static bool is_sent(const Case *test, const Property *property, unsigned kind, int64_t distance)
{
    if (kind >= test->kind_count) {
        return test->kind_count == 0;
    }
    int64_t rule = property->rules[kind];
    return rule == SEND_ALWAYS ||
           (rule != SEND_NEVER && distance < (rule == SEND_NEAR ? property->threshold : rule));
}

static void print_set(FILE *out, const bool *set)
{
    const char *before = "";
    fputs("[", out);
    for (unsigned index = 0; index < WIRE_INDICES; index++) {
        if (set[index]) {
            fprintf(out, "%s%u", before, index);
            before = ",";
        }
    }
    fputs("]\n", out);
}

/* The distance is at some property's threshold, or next to it. */
static void ask_to_arbitrate(Case *test, const Order *order)
{
    Random *random = &test->random;
    unsigned kind = random_between(random, 0, test->kind_count);
    unsigned near = order->positions[random_between(random, 0, order->count - 1)];
    int64_t distance = test->properties[near].threshold + random_between(random, 0, 2) - 1;
    unsigned percent = random_between(random, 0, 100);
    bool changed[WIRE_INDICES] = {false};
    bool sent[WIRE_INDICES] = {false};
    for (unsigned index = 0; index < order->index_count; index++) {
        changed[index] = random_chance(random, percent);
        unsigned owner = changed[index] ? owner_of(&test->tree, index) : 0;
        if (owner && is_sent(test, &test->properties[owner], kind, distance)) {
            sent[test->tree.nodes[owner].index] = true;
        }
    }
    fprintf(test->requests, "arbitrate %u %" PRId64 " ", kind, distance);
    print_set(test->requests, changed);
    print_set(test->expected, sent);
}

static void ask_about_tables(Case *test, unsigned position)
{
    const WireNode *node = &test->tree.nodes[position];
    const Property *property = &test->properties[position];
    for (unsigned slot = 0; slot < node->slots; slot++) {
        fprintf(test->requests, "property %u\n", node->index + slot);
        fprintf(test->expected, "%u %" PRId64 " %d %s\n", slot ? 0 : property->registered_bits,
                property->threshold, property->is_continuous, property->texts[slot]);
    }
}

void ask_about_properties(Case *test)
{
    Order order = order_of(&test->tree);
    CHECK(order.count > 0);
    ask_about_updates(test, &order);
    for (unsigned round = 0; round < ARBITRATE_ROUNDS; round++) {
        ask_to_arbitrate(test, &order);
    }
    for (unsigned i = 0; test->kind_count && i < order.count; i++) {
        ask_about_tables(test, order.positions[i]);
    }
}
