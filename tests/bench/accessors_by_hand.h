/* The accessors of accessors.yaml as one would write them by hand, with the same checks. */
#ifndef LAYOUTC_BENCH_ACCESSORS_BY_HAND_H
#define LAYOUTC_BENCH_ACCESSORS_BY_HAND_H

#include <accessors.h>

static inline uint16_t hand_Word_get_level(const b_Word *r)
{
    return (uint16_t)(r->raw >> 13 & 0x3ff);
}

static inline int16_t hand_Word_get_lean(const b_Word *r)
{
    return (int16_t)((int32_t)(uint32_t)r->raw >> 23);
}

static inline uint32_t hand_Wide_get_across(const b_Wide *r)
{
    return (uint32_t)(r->raw[0] >> 52 | r->raw[1] << 12) & 0x3fffffff;
}

static inline void hand_Word_set_level_unchecked(b_Word *r, uint64_t value)
{
    r->raw = (r->raw & ~(UINT64_C(0x3ff) << 13)) | (value & 0x3ff) << 13;
}

static inline void hand_Wide_set_across_unchecked(b_Wide *r, uint64_t value)
{
    r->raw[0] = (r->raw[0] & UINT64_MAX >> 12) | value << 52;
    r->raw[1] = (r->raw[1] & ~UINT64_C(0x3ffff)) | (value >> 12 & 0x3ffff);
}

static inline bool hand_Word_set_level(b_Word *r, uint64_t value)
{
    if (value >= 1000) {
        return false;
    }
    hand_Word_set_level_unchecked(r, value);
    return true;
}

static inline bool hand_Wide_set_across(b_Wide *r, uint64_t value)
{
    if (value >> 30) {
        return false;
    }
    hand_Wide_set_across_unchecked(r, value);
    return true;
}

/* Bytes are spelled out one by one, which compilers merge into wider loads and stores. */
#define EACH_OF_3(BYTE) BYTE(0) BYTE(1) BYTE(2)
#define EACH_OF_5(BYTE) EACH_OF_3(BYTE) BYTE(3) BYTE(4)
#define EACH_OF_7(BYTE) EACH_OF_5(BYTE) BYTE(5) BYTE(6)
#define EACH_OF_8(BYTE) EACH_OF_7(BYTE) BYTE(7)

#define STORE_LITTLE(i) bytes[i] = (uint8_t)(value >> 8 * (i));
#define STORE_BIG(i) bytes[i] = (uint8_t)(value >> 8 * (last - (i)));
#define LOAD_LITTLE(i) value |= (uint64_t)bytes[i] << 8 * (i);
#define LOAD_BIG(i) value |= (uint64_t)bytes[i] << 8 * (last - (i));

/* store_ORDER_SIZE and load_ORDER_SIZE */
#define BYTE_FUNCTIONS(order, ORDER, size)                                    \
    static inline void store_##order##_##size(uint8_t *bytes, uint64_t value) \
    {                                                                         \
        enum {                                                                \
            last = (size)-1                                                   \
        };                                                                    \
        EACH_OF_##size(STORE_##ORDER)                                         \
    }                                                                         \
    static inline uint64_t load_##order##_##size(const uint8_t *bytes)        \
    {                                                                         \
        enum {                                                                \
            last = (size)-1                                                   \
        };                                                                    \
        uint64_t value = 0;                                                   \
        EACH_OF_##size(LOAD_##ORDER) return value;                            \
    }

BYTE_FUNCTIONS(little, LITTLE, 3)
BYTE_FUNCTIONS(little, LITTLE, 5)
BYTE_FUNCTIONS(little, LITTLE, 7)
BYTE_FUNCTIONS(little, LITTLE, 8)
BYTE_FUNCTIONS(big, BIG, 3)
BYTE_FUNCTIONS(big, BIG, 5)
BYTE_FUNCTIONS(big, BIG, 7)
BYTE_FUNCTIONS(big, BIG, 8)

/* to_bytes and from_bytes of a record of one word; `is_valid` is a condition on `raw`. */
#define CONVERSIONS(R, Raw, order, count, is_valid)                                       \
    static inline void hand_##R##_to_bytes(const b_##R *r, uint8_t *bytes)                \
    {                                                                                     \
        store_##order##_##count(bytes, r->raw);                                           \
    }                                                                                     \
    static inline bool hand_##R##_from_bytes(b_##R *r, const uint8_t *bytes, size_t size) \
    {                                                                                     \
        if (size < (count)) {                                                             \
            return false;                                                                 \
        }                                                                                 \
        uint64_t raw = load_##order##_##count(bytes);                                     \
        if (!(is_valid)) {                                                                \
            return false;                                                                 \
        }                                                                                 \
        r->raw = (Raw)raw;                                                                \
        return true;                                                                      \
    }

CONVERSIONS(Word, uint64_t, little, 8, (raw >> 13 & 0x3ff) < 1000)
CONVERSIONS(BigWord, uint64_t, big, 8, (raw >> 13 & 0x3ff) < 1000)
CONVERSIONS(Three, uint32_t, little, 3, true)
CONVERSIONS(BigThree, uint32_t, big, 3, true)
CONVERSIONS(Seven, uint64_t, little, 7, true)
CONVERSIONS(BigSeven, uint64_t, big, 7, true)

/* The same for 21 bytes, given where each of the three words lies in them. */
#define WIDE_CONVERSIONS(R, order, low, middle, high)                                     \
    static inline void hand_##R##_to_bytes(const b_##R *r, uint8_t *bytes)                \
    {                                                                                     \
        store_##order##_8(bytes + (low), r->raw[0]);                                      \
        store_##order##_8(bytes + (middle), r->raw[1]);                                   \
        store_##order##_5(bytes + (high), r->raw[2]);                                     \
    }                                                                                     \
    static inline bool hand_##R##_from_bytes(b_##R *r, const uint8_t *bytes, size_t size) \
    {                                                                                     \
        if (size < 21) {                                                                  \
            return false;                                                                 \
        }                                                                                 \
        r->raw[0] = load_##order##_8(bytes + (low));                                      \
        r->raw[1] = load_##order##_8(bytes + (middle));                                   \
        r->raw[2] = load_##order##_5(bytes + (high));                                     \
        return true;                                                                      \
    }

WIDE_CONVERSIONS(Wide, little, 0, 8, 16)
WIDE_CONVERSIONS(BigWide, big, 13, 5, 0)

#endif
