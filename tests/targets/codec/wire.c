#include "wire.h"

enum {
    NESTED,
    FLAT,
    DEEP,
    SINGLE,
    WIDE,
    SHAPES
};

bool wire_is_property(const WireTree *tree, unsigned node)
{
    return tree->nodes[node].end == node + 1;
}

static unsigned random_width(Random *random)
{
    static const unsigned edges[] = {1, 7, 8, 32, 55, 56, 57, 63, 64};
    return random_chance(random, 40) ? edges[random_between(random, 0, 8)]
                                     : random_between(random, 1, 64);
}

/* Its fields lie within the `wire_bits` lowest bits, with gaps. It may end before or after those.
 */
static WireRecord random_record(unsigned wire_bits, Random *random)
{
    WireRecord record = {.fills_from_msb = random_chance(random, 40)};
    unsigned end = 0;
    do {
        WireField *field = &record.fields[record.field_count++];
        field->shift = random_between(random, end, (end + wire_bits - 1) / 2);
        unsigned room = wire_bits - field->shift;
        field->bits = random_between(random, 1, room < 4 ? room : 4);
        unsigned all = (1U << (1U << field->bits)) - 1;
        field->allowed = random_chance(random, 30) ? all : random_between(random, 1, all);
        end = field->shift + field->bits;
    } while (end < wire_bits && record.field_count < WIRE_FIELDS && random_chance(random, 70));
    record.bits = random_between(random, end, random_chance(random, 25) ? 200 : 64);
    record.bits = random_chance(random, 20) ? end : record.bits;
    return record;
}

static void add_property(WireTree *tree, Random *random)
{
    WireNode *node = &tree->nodes[tree->count++];
    *node = (WireNode){.end = tree->count, .slots = 1, .bits = random_width(random)};
    if (random_chance(random, 25)) {
        node->trailer_bits = random_width(random);
    }
    if (random_chance(random, 25)) {
        node->length_bits = random_between(random, 1, 16);
        unsigned longest = (1U << node->length_bits) - 1;
        node->max = random_between(random, 1, longest < WIRE_ITEMS ? longest : WIRE_ITEMS - 1);
    } else if (random_chance(random, 60)) {
        do {
            node->records[node->record_count++] = random_record(node->bits, random);
        } while (node->record_count < WIRE_RECORDS && random_chance(random, 35));
    }
}

/* Adds `count` properties under one node, with groups to at most `depth` levels below it. */
static void add_group(WireTree *tree, unsigned count, unsigned depth, Random *random)
{
    WireNode *group = &tree->nodes[tree->count++];
    while (count) {
        if (depth && random_chance(random, 50)) {
            unsigned share = random_between(random, 1, count);
            add_group(tree, share, depth - 1, random);
            count -= share;
        } else {
            add_property(tree, random);
            count--;
        }
    }
    group->end = tree->count;
}

/* Adds `depth` groups, each inside the last, with a property before or after some of them. */
static void add_chain(WireTree *tree, unsigned depth, Random *random)
{
    WireNode *group = &tree->nodes[tree->count++];
    if (depth == 1 || random_chance(random, 15)) {
        add_property(tree, random);
    }
    if (depth > 1) {
        add_chain(tree, depth - 1, random);
    }
    if (random_chance(random, 15)) {
        add_property(tree, random);
    }
    group->end = tree->count;
}

/* Gives out indices below `limit`, the last one first, in no order and with holes between them. */
static void place_properties(WireTree *tree, unsigned limit, Random *random)
{
    bool taken[WIRE_INDICES] = {false};
    unsigned index = limit - 1;
    for (unsigned i = 0; i < tree->count; i++) {
        if (!wire_is_property(tree, i)) {
            continue;
        }
        WireNode *node = &tree->nodes[i];
        while (taken[index]) {
            index = random_between(random, 0, limit - 1);
        }
        node->index = index;
        taken[index] = true;
        while (node->slots < 3 && index + 1 < limit && !taken[index + 1] &&
               random_chance(random, 20)) {
            taken[++index] = true;
            node->slots++;
        }
    }
}

void wire_random_tree(WireTree *tree, unsigned seed)
{
    static const struct {
        unsigned count, depth, indices;
    } shapes[SHAPES] = {[NESTED] = {20, 5, 64},
                        [FLAT] = {20, 0, 65},
                        [DEEP] = {0, 60, 400},
                        [SINGLE] = {1, 0, 1},
                        [WIDE] = {70, 3, WIRE_INDICES}};
    Random random = {seed};
    unsigned shape = seed % SHAPES;
    tree->count = 0;
    if (shape == DEEP) {
        add_chain(tree, shapes[shape].depth, &random);
    } else {
        add_group(tree, shapes[shape].count, shapes[shape].depth, &random);
    }
    place_properties(tree, shapes[shape].indices, &random);
}

void wire_full_tree(WireTree *tree, unsigned seed)
{
    Random random = {seed};
    tree->count = 1;
    add_chain(tree, 60, &random);
    add_group(tree, WIRE_INDICES / 4, 0, &random);
    unsigned left = WIRE_INDICES;
    for (unsigned i = 1; i < tree->count; i++) {
        left -= wire_is_property(tree, i);
    }
    add_group(tree, left, 5, &random);
    tree->nodes[0] = (WireNode){.end = tree->count};

    unsigned index = 0;
    for (unsigned i = 0; i < tree->count; i++) {
        if (wire_is_property(tree, i)) {
            tree->nodes[i].index = index;
            index = (index + 389) % WIRE_INDICES; /* an odd step reaches every index */
        }
    }
}

static uint64_t random_value(Random *random, unsigned bits)
{
    uint64_t value = random_chance(random, 20) ? UINT64_MAX : random_next(random);
    return bits && random_chance(random, 90) ? value >> (64 - bits) : 0;
}

static bool field_allows(const WireField *field, uint64_t value)
{
    return field->allowed >> (value >> field->shift) % (1U << field->bits) & 1;
}

bool wire_allows(const WireNode *node, uint64_t value)
{
    bool allows = !node->record_count;
    for (unsigned i = 0; i < node->record_count; i++) {
        const WireRecord *record = &node->records[i];
        unsigned valid = 0;
        for (unsigned k = 0; k < record->field_count; k++) {
            valid += field_allows(&record->fields[k], value);
        }
        allows |= valid == record->field_count;
    }
    return allows;
}

unsigned wire_given_bits(const WireNode *node)
{
    unsigned raw = node->record_count ? 8 : 0;
    for (unsigned i = 0; i < node->record_count; i++) {
        while (raw < node->records[i].bits && raw < 64) {
            raw *= 2;
        }
    }
    return raw > node->bits ? raw : node->bits;
}

void wire_random_update(const WireTree *tree, WireEntry *entries, unsigned percent, Random *random)
{
    for (unsigned i = 0; i < tree->count; i++) {
        const WireNode *node = &tree->nodes[i];
        WireEntry *entry = &entries[i];
        entry->present = wire_is_property(tree, i) && random_chance(random, percent);
        entry->has_trailer = node->trailer_bits && (percent == 100 || random_chance(random, 50));
        entry->trailer = random_value(random, node->trailer_bits);
        entry->length = percent == 100 ? node->max : random_between(random, 0, node->max);
        for (unsigned item = 0; item <= node->max; item++) {
            entry->values[item] = random_value(random, node->bits);
        }
        while (!wire_allows(node, entry->values[0])) {
            entry->values[0] = random_value(random, node->bits);
        }
    }
}

void wire_put(WireStream *stream, uint64_t value, unsigned bits)
{
    for (; bits--; stream->bits++) {
        CHECK(stream->bits / 8 < WIRE_BYTES);
        uint8_t *byte = &stream->bytes[stream->bits / 8];
        unsigned used = stream->bits % 8;
        *byte = (uint8_t)((used ? *byte : 0U) | (value >> bits & 1) << (7 - used));
    }
}

static void put_payload(WireStream *stream, const WireNode *node, const WireEntry *entry)
{
    wire_put(stream, entry->length, node->length_bits);
    for (unsigned item = 0; item < (node->max ? entry->length : 1); item++) {
        wire_put(stream, entry->values[item], node->bits);
    }
    if (node->trailer_bits) {
        wire_put(stream, entry->has_trailer, 1);
        wire_put(stream, entry->trailer, entry->has_trailer ? node->trailer_bits : 0);
    }
}

void wire_put_update(WireStream *stream, const WireTree *tree, const WireEntry *entries)
{
    for (unsigned i = 1; i < tree->count;) {
        bool present = false;
        for (unsigned below = i; below < tree->nodes[i].end; below++) {
            present |= entries[below].present;
        }
        wire_put(stream, present, 1);
        if (entries[i].present) {
            put_payload(stream, &tree->nodes[i], &entries[i]);
        }
        i = present ? i + 1 : tree->nodes[i].end;
    }
}

/* Past the end of the stream, there are zeros. */
static uint64_t get(const WireStream *stream, size_t *at, unsigned bits)
{
    uint64_t value = 0;
    for (; bits--; ++*at) {
        value = 2 * value + (*at < stream->bits && stream->bytes[*at / 8] >> (7 - *at % 8) & 1);
    }
    return value;
}

static bool get_payload(const WireStream *stream, size_t *at, const WireNode *node,
                        WireEntry *entry)
{
    entry->length = (unsigned)get(stream, at, node->length_bits);
    if (entry->length > node->max) {
        return false;
    }
    for (unsigned item = 0; item < (node->max ? entry->length : 1); item++) {
        entry->values[item] = get(stream, at, node->bits);
    }
    entry->has_trailer = node->trailer_bits && get(stream, at, 1);
    entry->trailer = get(stream, at, entry->has_trailer ? node->trailer_bits : 0);
    return wire_allows(node, entry->values[0]);
}

bool wire_get_update(const WireStream *stream, size_t *at, const WireTree *tree, WireEntry *entries)
{
    memset(entries, 0, tree->count * sizeof *entries);
    for (unsigned i = 1; i < tree->count;) {
        bool present = get(stream, at, 1);
        entries[i].present = present && wire_is_property(tree, i);
        if (entries[i].present && !get_payload(stream, at, &tree->nodes[i], &entries[i])) {
            return false;
        }
        i = present ? i + 1 : tree->nodes[i].end;
    }
    return *at <= stream->bits;
}
