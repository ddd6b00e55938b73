/* Bit streams on a 64-bit accumulator, with bounds checks if the includer's IS_CHECKED says so.
 * Presence bits touch no memory: Ryzom's tree has at most 23 in a row, which leaves room for the 7
 * of a partial byte and a value of 32. A checked stream runs on past its end without touching
 * anything there, so that one test after an update suffices. */
#ifndef LAYOUTC_BENCH_CODEC_ACCUMULATOR_H
#define LAYOUTC_BENCH_CODEC_ACCUMULATOR_H

#include "bench/codec.h"

#define INLINE __attribute__((always_inline)) static inline

INLINE uint64_t big_endian(uint64_t word)
{
    return LAYOUTC_LITTLE_ENDIAN_HOST ? __builtin_bswap64(word) : word;
}

INLINE void push(BitWriter *out, uint64_t value, unsigned bits)
{
    out->pending = out->pending << bits | value;
    out->count += bits;
}

INLINE void flush(BitWriter *out)
{
    uint64_t word = out->pending << (-out->count & 63);
    if (!IS_CHECKED || __builtin_expect(out->next + 8 <= out->size, 1)) {
        word = big_endian(word);
        memcpy(out->bytes + out->next, &word, sizeof word);
    } else {
        for (size_t i = out->next; i < out->size; i++, word <<= 8) {
            out->bytes[i] = (uint8_t)(word >> 56);
        }
    }
    out->next += out->count / 8;
    out->count %= 8;
}

INLINE void put(BitWriter *out, uint64_t value, unsigned bits)
{
    if (bits > 32) {
        push(out, value >> 32, bits - 32);
        flush(out);
        push(out, (uint32_t)value, 32);
    } else {
        push(out, value, bits);
    }
    flush(out);
}

INLINE bool put_list(BitWriter *out, const ry_update *update)
{
    size_t length = update->TARGET_LIST_length;
    if (IS_CHECKED && length > LIST_MAX) {
        return false;
    }
    put(out, length, 8);
    size_t i = 0;
    for (; i + 4 <= length; i += 4) {
        uint32_t items;
        memcpy(&items, update->TARGET_LIST_items + i, sizeof items);
        put(out, LAYOUTC_LITTLE_ENDIAN_HOST ? __builtin_bswap32(items) : items, 32);
    }
    for (; i < length; i++) {
        push(out, update->TARGET_LIST_items[i], 8);
    }
    flush(out);
    return true;
}

INLINE bool put_property(BitWriter *out, const ry_update *update, unsigned index, unsigned bits)
{
    if (index == ry_PROPERTY_TARGET_LIST) {
        return put_list(out, update);
    }
    if (IS_CHECKED && !fits(update->value[index], bits)) {
        return false;
    }
    put(out, update->value[index], bits);
    if (index == ry_PROPERTY_SHEET) {
        push(out, update->SHEET_has_alias, 1);
        if (update->SHEET_has_alias) {
            put(out, update->SHEET_alias, ALIAS_BITS);
            return !IS_CHECKED || fits(update->SHEET_alias, ALIAS_BITS);
        }
    }
    return true;
}

typedef struct {
    BitReader stream;
    uint64_t ahead; /* the next bits, from the most significant */
} Window;

INLINE void refill(Window *in)
{
    size_t next = in->stream.position / 8;
    uint64_t word = 0;
    if (!IS_CHECKED || __builtin_expect(next + 8 <= in->stream.size, 1)) {
        memcpy(&word, in->stream.bytes + next, sizeof word);
        word = big_endian(word);
    } else {
        for (size_t i = 0; next + i < in->stream.size; i++) {
            word |= (uint64_t)in->stream.bytes[next + i] << (56 - 8 * i);
        }
    }
    in->ahead = word << in->stream.position % 8;
}

INLINE uint64_t pop(Window *in, unsigned bits)
{
    uint64_t value = in->ahead >> (64 - bits);
    in->ahead <<= bits;
    in->stream.position += bits;
    return value;
}

INLINE uint64_t get(Window *in, unsigned bits)
{
    uint64_t value;
    if (bits > 32) {
        value = pop(in, bits - 32) << 32;
        refill(in);
        value |= pop(in, 32);
    } else {
        value = pop(in, bits);
    }
    refill(in);
    return value;
}

INLINE bool get_list(Window *in, ry_update *update)
{
    size_t length = (size_t)get(in, 8);
    if (IS_CHECKED && length > LIST_MAX) {
        return false;
    }
    update->TARGET_LIST_length = length;
    size_t i = 0;
    for (; i + 4 <= length; i += 4) {
        uint32_t items = (uint32_t)get(in, 32);
        items = LAYOUTC_LITTLE_ENDIAN_HOST ? __builtin_bswap32(items) : items;
        memcpy(update->TARGET_LIST_items + i, &items, sizeof items);
    }
    for (; i < length; i++) {
        update->TARGET_LIST_items[i] = (uint8_t)pop(in, 8);
    }
    refill(in);
    return true;
}

INLINE bool get_property(Window *in, ry_update *update, unsigned index, unsigned bits)
{
    if (index == ry_PROPERTY_TARGET_LIST) {
        return get_list(in, update);
    }
    update->value[index] = get(in, bits);
    if (index == ry_PROPERTY_SHEET) {
        update->SHEET_has_alias = pop(in, 1);
        if (update->SHEET_has_alias) {
            update->SHEET_alias = get(in, ALIAS_BITS);
        }
    }
    return true;
}

#endif
