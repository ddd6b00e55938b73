/* A walk over the tree as a flat table in preorder, with all the checks of the generated codec. */
#define IS_CHECKED true
#include "bench/codec_accumulator.h"

typedef struct {
    uint32_t mask;       /* the properties at or below this node */
    uint8_t span;        /* the rows to skip when none is present */
    uint8_t index, bits; /* a branch has no bits */
} Row;

#define SPAN(mask, ...) (2 * __builtin_popcountll(mask) - 1)
#define NODE(mask, index, bits, ...) (mask, {mask, SPAN(mask, 0), index, bits}, __VA_ARGS__)
#define LEAF(index, bits) NODE(BIT(index), index, bits, )
#define BRANCH(left, right) NODE(MASK left | MASK right, 0, 0, REST left REST right)
#define ROWS(left, right) REST left REST right

static const Row rows[] = {ROWS(TREE_LEFT, TREE_RIGHT)};

static bool write_update(Writer *writer, const ry_update *update)
{
    BitWriter out = writer->by_hand;
    uint64_t present = update->present.words[0];
    if (present & ~(uint64_t)(rows[0].mask | rows[rows[0].span].mask)) {
        return false;
    }
    for (const Row *row = rows; row < rows + COUNT(rows);) {
        if (!(present & row->mask)) {
            push(&out, 0, 1);
            row += row->span;
            continue;
        }
        push(&out, 1, 1);
        if (row->bits && !put_property(&out, update, row->index, row->bits)) {
            return false;
        }
        row++;
    }
    flush(&out);
    if (out.next + (out.count != 0) > out.size) {
        return false;
    }
    writer->by_hand = out;
    return true;
}

static bool read_update(Reader *reader, ry_update *update)
{
    Window in = {reader->by_hand, 0};
    uint64_t present = 0;
    update->present.words[0] = 0;
    refill(&in);
    for (const Row *row = rows; row < rows + COUNT(rows);) {
        if (!pop(&in, 1)) {
            row += row->span;
            continue;
        }
        if (row->bits) {
            present |= row->mask;
            if (!get_property(&in, update, row->index, row->bits)) {
                return false;
            }
        }
        row++;
    }
    if (in.stream.position > in.stream.size * 8) {
        return false;
    }
    update->present.words[0] = present;
    reader->by_hand.position = in.stream.position;
    return true;
}

const Codec table_codec = {
    "table",          true,       start_bit_writer, write_update, finish_bit_writer,
    start_bit_reader, read_update};
