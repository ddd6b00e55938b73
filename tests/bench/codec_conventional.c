/* Recursion over a tree of pointers, on a stream that moves at most a byte at a time. */
#include "bench/codec.h"

typedef struct Node {
    uint64_t mask;
    const struct Node *left, *right;
    unsigned index, bits;
} Node;

#define LEAF(index, bits) (BIT(index), &(const Node){BIT(index), NULL, NULL, index, bits})
#define BRANCH(left, right) \
    (MASK left | MASK right, &(const Node){MASK left | MASK right, REST left, REST right, 0, 0})
#define ROOT(left, right)                                   \
    {                                                       \
        MASK left | MASK right, REST left, REST right, 0, 0 \
    }

static const Node root = ROOT(TREE_LEFT, TREE_RIGHT);

static bool put(BitWriter *out, uint64_t value, unsigned bits)
{
    if (!fits(value, bits) || out->next * 8 + out->count + bits > out->size * 8) {
        return false;
    }
    while (bits) {
        unsigned step = bits < 8 - out->count ? bits : 8 - out->count;
        bits -= step;
        out->pending = out->pending << step | (value >> bits & (BIT(step) - 1));
        out->count += step;
        if (out->count == 8) {
            out->bytes[out->next++] = (uint8_t)out->pending;
            out->count = 0;
        }
    }
    return true;
}

static bool put_property(BitWriter *out, const Node *leaf, const ry_update *update)
{
    if (leaf->index == ry_PROPERTY_TARGET_LIST) {
        size_t length = update->TARGET_LIST_length;
        bool ok = length <= LIST_MAX && put(out, length, 8);
        for (size_t i = 0; ok && i < length; i++) {
            ok = put(out, update->TARGET_LIST_items[i], 8);
        }
        return ok;
    }
    bool ok = put(out, update->value[leaf->index], leaf->bits);
    if (ok && leaf->index == ry_PROPERTY_SHEET) {
        return put(out, update->SHEET_has_alias, 1) &&
               (!update->SHEET_has_alias || put(out, update->SHEET_alias, ALIAS_BITS));
    }
    return ok;
}

static bool put_node(BitWriter *out, const Node *node, const ry_update *update)
{
    if (!(update->present.words[0] & node->mask)) {
        return put(out, 0, 1);
    }
    return put(out, 1, 1) &&
           (node->left ? put_node(out, node->left, update) && put_node(out, node->right, update)
                       : put_property(out, node, update));
}

static bool write_update(Writer *writer, const ry_update *update)
{
    BitWriter out = writer->by_hand;
    if ((update->present.words[0] & ~root.mask) || !put_node(&out, root.left, update) ||
        !put_node(&out, root.right, update)) {
        return false;
    }
    writer->by_hand = out;
    return true;
}

/* Past the end it gives zeros, and the position tells. */
static uint64_t get(BitReader *in, unsigned bits)
{
    uint64_t value = 0;
    while (bits) {
        unsigned left = 8 - (unsigned)(in->position % 8);
        unsigned step = bits < left ? bits : left;
        uint64_t byte = in->position / 8 < in->size ? in->bytes[in->position / 8] : 0;
        value = value << step | (byte >> (left - step) & (BIT(step) - 1));
        in->position += step;
        bits -= step;
    }
    return value;
}

static bool get_property(BitReader *in, const Node *leaf, ry_update *update)
{
    update->present.words[0] |= leaf->mask;
    if (leaf->index == ry_PROPERTY_TARGET_LIST) {
        size_t length = (size_t)get(in, 8);
        if (length > LIST_MAX) {
            return false;
        }
        update->TARGET_LIST_length = length;
        for (size_t i = 0; i < length; i++) {
            update->TARGET_LIST_items[i] = (uint8_t)get(in, 8);
        }
        return true;
    }
    update->value[leaf->index] = get(in, leaf->bits);
    if (leaf->index == ry_PROPERTY_SHEET) {
        update->SHEET_has_alias = get(in, 1);
        if (update->SHEET_has_alias) {
            update->SHEET_alias = get(in, ALIAS_BITS);
        }
    }
    return true;
}

static bool get_node(BitReader *in, const Node *node, ry_update *update)
{
    if (!get(in, 1)) {
        return true;
    }
    return node->left ? get_node(in, node->left, update) && get_node(in, node->right, update)
                      : get_property(in, node, update);
}

static bool read_update(Reader *reader, ry_update *update)
{
    BitReader in = reader->by_hand;
    update->present.words[0] = 0;
    if (!get_node(&in, root.left, update) || !get_node(&in, root.right, update) ||
        in.position > in.size * 8) {
        update->present.words[0] = 0;
        return false;
    }
    reader->by_hand = in;
    return true;
}

const Codec conventional_codec = {
    "conventional",   true,       start_bit_writer, write_update, finish_bit_writer,
    start_bit_reader, read_update};
