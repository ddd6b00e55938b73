/* The codec of make_case's schema agrees with the reference, in success and in failure. */
#include "exact.h"
#include "members.h"
#include "random_codec.h"
#include "wire.h"

/* A full schema's updates are long, so it gets fewer, and only a sample of the ways to spoil each.
 */
enum {
    ROUNDS = IS_FULL ? 40 : 360,
    SIZE_STEP = IS_FULL ? 499 : 1,
    NODE_STEP = IS_FULL ? 23 : 1
};

typedef struct {
    Random random;
    WireTree tree;
    WireEntry entries[WIRE_NODES];
    WireStream lead;  /* what precedes the update */
    WireStream whole; /* the lead, then the update */
    rn_update update;
} Case;

static size_t bytes_of(const WireStream *stream)
{
    return (stream->bits + 7) / 8;
}

/* Ones in every byte make a valid bool, and values and lengths that are too large to write. */
static void scribble(rn_update *update)
{
    memset(update, 1, sizeof *update);
}

static void mark(rn_update *update, unsigned index)
{
    update->present.words[index / 64] |= UINT64_C(1) << index % 64;
}

#define STORE_LIST(n)                                                                           \
    if (entries[n].present) {                                                                   \
        update->P##n##_length = entries[n].length;                                              \
        for (unsigned i = 0; i < entries[n].length && i < tree->nodes[n].max; i++) {            \
            update->P##n##_items[i] =                                                           \
                entries[n].values[i] & UINT64_MAX >> (64 - 8 * sizeof update->P##n##_items[i]); \
        }                                                                                       \
    }

#define STORE_TRAILER(n)                                  \
    if (entries[n].present) {                             \
        update->P##n##_has_tail = entries[n].has_trailer; \
        if (entries[n].has_trailer) {                     \
            update->P##n##_tail = entries[n].trailer;     \
        }                                                 \
    }

/* Sets what is present, and scribbles on the rest. */
static void store(rn_update *update, const WireTree *tree, const WireEntry *entries)
{
    scribble(update);
    memset(&update->present, 0, sizeof update->present);
    for (unsigned i = 0; i < tree->count; i++) {
        if (entries[i].present) {
            mark(update, tree->nodes[i].index);
        }
        if (entries[i].present && !tree->nodes[i].max) {
            update->value[tree->nodes[i].index] = entries[i].values[0];
        }
    }
    MEMBERS(STORE_LIST, STORE_TRAILER)
}

static void start_case(Case *c, unsigned percent, unsigned offset)
{
    c->lead.bits = 0;
    for (unsigned i = 0; i < offset; i++) {
        wire_put(&c->lead, random_next(&c->random), 1);
    }
    wire_random_update(&c->tree, c->entries, percent, &c->random);
    store(&c->update, &c->tree, c->entries);
    c->whole = c->lead;
    wire_put_update(&c->whole, &c->tree, c->entries);
}

static layoutc_writer writer_after(const WireStream *lead, uint8_t *buffer, size_t size)
{
    layoutc_writer writer;
    layoutc_writer_init(&writer, buffer, size);
    for (size_t i = 0; i < lead->bits; i++) {
        CHECK(layoutc_write_bits(&writer, lead->bytes[i / 8] >> (7 - i % 8) & 1, 1));
    }
    return writer;
}

static layoutc_reader reader_after(const WireStream *lead, const uint8_t *buffer, size_t size)
{
    layoutc_reader reader;
    layoutc_reader_init(&reader, buffer, size);
    for (size_t i = 0; i < lead->bits; i++) {
        uint64_t bit;
        CHECK(layoutc_read_bits(&reader, 1, &bit));
    }
    return reader;
}

static void check_holds(layoutc_writer *writer, const uint8_t *buffer, const WireStream *expected)
{
    CHECK_EQUAL(layoutc_writer_bits(writer), expected->bits);
    CHECK_EQUAL(layoutc_writer_finish(writer), bytes_of(expected));
    CHECK(same_bytes(buffer, expected->bytes, bytes_of(expected)));
}

static void check_round_trip(const Case *c, size_t spare)
{
    size_t size = bytes_of(&c->whole) + spare;
    uint8_t *buffer = exact_buffer(size);
    layoutc_writer writer = writer_after(&c->lead, buffer, size);
    CHECK_EQUAL(rn_update_bits(&c->update), c->whole.bits - c->lead.bits);
    CHECK(rn_write_update(&writer, &c->update));
    check_holds(&writer, buffer, &c->whole);

    rn_update read;
    scribble(&read);
    layoutc_reader reader = reader_after(&c->lead, buffer, size);
    CHECK(rn_read_update(&reader, &read));
    CHECK_EQUAL(layoutc_reader_bits_left(&reader), 8 * size - c->whole.bits);
    CHECK(same_bytes(&read, &c->update, sizeof read));
    free(buffer);
}

/* Refused twice: once to look at the stream, and once to go on writing. */
static void check_unwritable(const Case *c, const rn_update *update, size_t size)
{
    uint8_t *buffer = exact_buffer(size);
    layoutc_writer writer = writer_after(&c->lead, buffer, size);
    CHECK(!rn_write_update(&writer, update));
    check_holds(&writer, buffer, &c->lead);

    writer = writer_after(&c->lead, buffer, size);
    CHECK(!rn_write_update(&writer, update));
    if (size >= bytes_of(&c->whole)) {
        CHECK(rn_write_update(&writer, &c->update));
        check_holds(&writer, buffer, &c->whole);
    } else if (8 * size > c->lead.bits) {
        WireStream longer = c->lead;
        wire_put(&longer, 1, 1);
        CHECK(layoutc_write_bits(&writer, 1, 1));
        check_holds(&writer, buffer, &longer);
    }
    free(buffer);
}

static void check_unreadable(const Case *c, const uint8_t *bytes, size_t size)
{
    static const rn_property_set empty;
    uint8_t *buffer = exact_copy(bytes, size);
    layoutc_reader reader = reader_after(&c->lead, buffer, size);
    rn_update read;
    scribble(&read);
    CHECK(!rn_read_update(&reader, &read));
    CHECK_EQUAL(layoutc_reader_bits_left(&reader), 8 * size - c->lead.bits);
    CHECK(same_bytes(&read.present, &empty, sizeof empty));
    free(buffer);
}

static void check_short_buffers(const Case *c)
{
    for (size_t size = bytes_of(&c->lead); size < bytes_of(&c->whole); size++) {
        bool is_close = size + 16 > bytes_of(&c->whole);
        if (is_close || size % SIZE_STEP == 0) {
            check_unreadable(c, c->whole.bytes, size);
        }
        if (is_close || size % SIZE_STEP + size % 16 == 0) {
            check_unwritable(c, &c->update, size);
        }
    }
}

static void check_invalid(const Case *c, const rn_update *update)
{
    check_unwritable(c, update, bytes_of(&c->whole));
    check_unwritable(c, update, WIRE_BYTES);
}

/* Sets a bit above `bits` and below `limit` in one of the case's values, if there is such a bit. */
static void check_too_wide(Case *c, uint64_t *value, unsigned bits, unsigned limit)
{
    if (bits < limit) {
        rn_update update;
        uint64_t excess = UINT64_C(1) << (random_chance(&c->random, 50) ? bits : limit - 1);
        *value ^= excess;
        store(&update, &c->tree, c->entries);
        *value ^= excess;
        check_invalid(c, &update);
    }
}

static void check_overlong(Case *c, const WireNode *node, WireEntry *entry)
{
    rn_update update;
    WireStream stream = c->lead;
    unsigned length = entry->length;
    entry->length = node->max + 1;
    store(&update, &c->tree, c->entries);
    wire_put_update(&stream, &c->tree, c->entries);
    entry->length = length;
    check_invalid(c, &update);
    if ((node->max + 1) >> node->length_bits == 0) {
        check_unreadable(c, stream.bytes, bytes_of(&stream));
        check_unreadable(c, stream.bytes, WIRE_BYTES);
    }
}

/* Bits of a record beyond the wire width are left out of the stream. */
static void check_spare_bits(Case *c, const WireNode *node)
{
    static uint8_t buffer[WIRE_BYTES];
    rn_update update = c->update;
    for (unsigned bit = node->bits; bit < wire_given_bits(node); bit++) {
        update.value[node->index] |= UINT64_C(1) << bit;
    }
    layoutc_writer writer = writer_after(&c->lead, buffer, sizeof buffer);
    CHECK(rn_write_update(&writer, &update));
    check_holds(&writer, buffer, &c->whole);
}

/* Tries some values in the place of the entry's, of which the records may allow none. */
static void check_refused_values(Case *c, const WireNode *node, WireEntry *entry)
{
    uint64_t kept = entry->values[0];
    for (unsigned tries = 0; tries < 4; tries++) {
        entry->values[0] = random_next(&c->random) >> (64 - node->bits);
        if (!wire_allows(node, entry->values[0])) {
            rn_update update;
            WireStream stream = c->lead;
            store(&update, &c->tree, c->entries);
            wire_put_update(&stream, &c->tree, c->entries);
            check_invalid(c, &update);
            check_unreadable(c, stream.bytes, bytes_of(&stream));
        }
    }
    entry->values[0] = kept;
}

/* With some bits of the update flipped, the reader gives what the reference gives. */
static void check_hostile_packet(Case *c)
{
    static WireEntry entries[WIRE_NODES];
    WireStream stream = c->whole;
    for (unsigned flips = random_between(&c->random, 1, 3); flips; flips--) {
        unsigned bit =
            random_between(&c->random, (unsigned)c->lead.bits, (unsigned)stream.bits - 1);
        stream.bytes[bit / 8] ^= (uint8_t)(0x80 >> bit % 8);
    }
    size_t size = bytes_of(&stream);
    size_t end = c->lead.bits;
    stream.bits = 8 * size;
    if (!wire_get_update(&stream, &end, &c->tree, entries)) {
        check_unreadable(c, stream.bytes, size);
        return;
    }
    rn_update expected;
    rn_update read;
    store(&expected, &c->tree, entries);
    scribble(&read);
    layoutc_reader reader = reader_after(&c->lead, stream.bytes, size);
    CHECK(rn_read_update(&reader, &read));
    CHECK_EQUAL(layoutc_reader_bits_left(&reader), 8 * size - end);
    CHECK(same_bytes(&read, &expected, sizeof read));
}

static unsigned item_type_bits(unsigned bits)
{
    return bits <= 8 ? 8 : 2 * item_type_bits((bits + 1) / 2);
}

static void check_bad_payloads(Case *c, const WireNode *node, WireEntry *entry)
{
    if (node->max) {
        check_overlong(c, node, entry);
    } else {
        check_too_wide(c, &entry->values[0], wire_given_bits(node), 64);
        check_spare_bits(c, node);
        check_refused_values(c, node, entry);
    }
    if (entry->length) {
        unsigned item = random_between(&c->random, 0, entry->length - 1);
        check_too_wide(c, &entry->values[item], node->bits, item_type_bits(node->bits));
    }
    if (entry->has_trailer) {
        check_too_wide(c, &entry->trailer, node->trailer_bits, 64);
    }
}

/* Holes, later slots, and the set's bits past the last index. */
static void check_bad_indices(const Case *c)
{
    bool is_first[WIRE_INDICES] = {false};
    for (unsigned i = 0; i < c->tree.count; i++) {
        is_first[c->tree.nodes[i].index] |= wire_is_property(&c->tree, i);
    }
    for (unsigned index = 0; index < 8 * sizeof c->update.present.words; index++) {
        if (!is_first[index]) {
            rn_update update = c->update;
            mark(&update, index);
            check_invalid(c, &update);
        }
    }
}

int main(void)
{
    static const unsigned percents[] = {0, 5, 25, 60, 100};
    static Case c = {.random = {SEED}};
    (IS_FULL ? wire_full_tree : wire_random_tree)(&c.tree, SEED);
    for (unsigned round = 0; round < ROUNDS; round++) {
        start_case(&c, percents[round % 5], round % 72);
        check_round_trip(&c, 0);
        check_round_trip(&c, random_between(&c.random, 1, 24));
        check_round_trip(&c, WIRE_BYTES);
        for (unsigned i = 0; i < 4; i++) {
            check_hostile_packet(&c);
        }
        if (round % 9) {
            continue;
        }
        check_short_buffers(&c);
        for (unsigned i = round % NODE_STEP; i < c.tree.count; i += NODE_STEP) {
            if (c.entries[i].present) {
                check_bad_payloads(&c, &c.tree.nodes[i], &c.entries[i]);
            }
        }
    }
    start_case(&c, 10, 3);
    check_bad_indices(&c);
    return 0;
}
