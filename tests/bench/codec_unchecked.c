/* The tree unrolled into straight-line code, with no check of bounds or values. */
#define IS_CHECKED false
#include "bench/codec_accumulator.h"

#define BRANCH(left, right) NODE(MASK left | MASK right, REST left REST right)

#define LEAF(index, bits) NODE(BIT(index), put_property(&out, update, index, bits);)
#define NODE(mask, below)       \
    (                           \
        mask,                   \
        if (present & (mask)) { \
            push(&out, 1, 1);   \
            below               \
        } else { push(&out, 0, 1); })
#define CODE(tuple) REST tuple

static bool write_update(Writer *writer, const ry_update *update)
{
    BitWriter out = writer->by_hand;
    uint64_t present = update->present.words[0];
    CODE(TREE_LEFT)
    CODE(TREE_RIGHT)
    flush(&out);
    writer->by_hand = out;
    return true;
}

#undef LEAF
#undef NODE
#define LEAF(index, bits) \
    NODE(BIT(index), present |= BIT(index); get_property(&in, update, index, bits);)
#define NODE(mask, below) (mask, if (pop(&in, 1)){below})

static bool read_update(Reader *reader, ry_update *update)
{
    Window in = {reader->by_hand, 0};
    uint64_t present = 0;
    refill(&in);
    CODE(TREE_LEFT)
    CODE(TREE_RIGHT)
    update->present.words[0] = present;
    reader->by_hand.position = in.stream.position;
    return true;
}

const Codec unchecked_codec = {
    "unchecked",      false,      start_bit_writer, write_update, finish_bit_writer,
    start_bit_reader, read_update};
