/* What the rival codecs of Ryzom's updates have in common. */
#ifndef LAYOUTC_BENCH_CODEC_H
#define LAYOUTC_BENCH_CODEC_H

#include "ryzom_codec.h"

#define BIT(index) (UINT64_C(1) << (index))
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    ALIAS_BITS = 32,
    LIST_MAX = 32
};

/* The root's two children, from the includer's BRANCH(left, right) and LEAF(index, bits). */
#define P(name, bits) LEAF(ry_PROPERTY_##name, bits)
#define TREE_LEFT P(POSITION, 48)
#define TREE_RIGHT             \
    BRANCH(P(ORIENTATION, 32), \
           BRANCH(BRANCH(IDENTITY, TARGETS), BRANCH(STATE, BRANCH(LOOKS, TIES))))
#define IDENTITY BRANCH(P(SHEET, 52), BRANCH(P(BEHAVIOUR, 48), P(OWNER_PEOPLE, 3)))
#define TARGETS                                              \
    BRANCH(BRANCH(P(NAME_STRING_ID, 32), P(CONTEXTUAL, 16)), \
           BRANCH(P(TARGET_LIST, 8), P(TARGET_ID, 8)))
#define STATE BRANCH(BRANCH(P(MODE, 44), P(VPA, 64)), BRANCH(P(BARS, 32), P(VISUAL_FX, 11)))
#define LOOKS                                                             \
    BRANCH(P(VPB, 47), BRANCH(P(VPC, 58), BRANCH(P(EVENT_FACTION_ID, 32), \
                                                 BRANCH(P(PVP_MODE, 10), P(PVP_CLAN, 32)))))
#define TIES                                                       \
    BRANCH(BRANCH(P(ENTITY_MOUNTED_ID, 8), P(RIDER_ENTITY_ID, 8)), \
           BRANCH(P(OUTPOST_INFOS, 16), BRANCH(P(GUILD_SYMBOL, 60), P(GUILD_NAME_ID, 32))))

/* Where a subtree expands to a tuple (mask, rest...), `MASK tuple` and `REST tuple` take it apart.
 */
#define MASK(mask, ...) (mask)
#define REST(mask, ...) __VA_ARGS__

typedef struct {
    uint8_t *bytes;
    size_t size, next;
    uint64_t pending; /* its low `count` bits belong at bytes[next] */
    unsigned count;
} BitWriter;

typedef struct {
    const uint8_t *bytes;
    size_t size, position; /* in bytes, and in bits */
} BitReader;

typedef union {
    layoutc_writer generated;
    BitWriter by_hand;
} Writer;

typedef union {
    layoutc_reader generated;
    BitReader by_hand;
} Reader;

typedef struct {
    const char *name;
    bool is_checked; /* if not, it must be given only what fits, and 8 bytes to spare */
    void (*start_writing)(Writer *writer, uint8_t *bytes, size_t size);
    bool (*write)(Writer *writer, const ry_update *update);
    size_t (*finish)(Writer *writer);
    void (*start_reading)(Reader *reader, const uint8_t *bytes, size_t size);
    bool (*read)(Reader *reader, ry_update *update);
} Codec;

extern const Codec generated_codec, unchecked_codec, table_codec, conventional_codec;

typedef ry_property_set Arbiter(unsigned kind, int64_t distance, ry_property_set changed);
Arbiter generated_arbitrate, loop_arbitrate;

/* Checks that the two arbiters agree, and prints their best times of `rounds`, if any. */
void compare_arbiters(size_t count, unsigned rounds);

static inline bool fits(uint64_t value, unsigned bits)
{
    return value >> (bits - 1) <= 1;
}

static inline void start_bit_writer(Writer *writer, uint8_t *bytes, size_t size)
{
    writer->by_hand = (BitWriter){.size = size};
    writer->by_hand.bytes = bytes;
}

static inline size_t finish_bit_writer(Writer *writer)
{
    BitWriter *out = &writer->by_hand;
    if (out->count) {
        out->bytes[out->next] = (uint8_t)(out->pending << (8 - out->count));
    }
    return out->next + (out->count != 0);
}

static inline void start_bit_reader(Reader *reader, const uint8_t *bytes, size_t size)
{
    reader->by_hand = (BitReader){bytes, size, 0};
}

#endif
