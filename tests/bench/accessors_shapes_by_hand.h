/* By hand too, with the same checks and results: the accessors of accessors.yaml's biased, real,
 * packed, variant and nested fields. */
#ifndef LAYOUTC_BENCH_ACCESSORS_SHAPES_BY_HAND_H
#define LAYOUTC_BENCH_ACCESSORS_SHAPES_BY_HAND_H

#include "bench/accessors_by_hand.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* ---- Numbers ---- */

static inline bool put_ship(b_Ship *r, unsigned shift, uint64_t mask, int64_t code)
{
    r->raw = (r->raw & ~(mask << shift)) | ((uint64_t)code & mask) << shift;
    return true;
}

/* As llround, without the call. */
static inline int64_t rounded(double value)
{
    return (int64_t)(value + copysign(0.49999999999999994, value));
}

static inline uint8_t hand_Ship_get_crew(const b_Ship *r)
{
    return (uint8_t)((r->raw & 3) + 1);
}

static inline bool hand_Ship_set_crew(b_Ship *r, uint64_t value)
{
    return value >= 1 && value <= 4 && put_ship(r, 0, 3, (int64_t)value - 1);
}

static inline int8_t hand_Ship_get_slope(const b_Ship *r)
{
    return (int8_t)((int32_t)((uint32_t)r->raw << 28) >> 30);
}

static inline double hand_Ship_get_x(const b_Ship *r)
{
    return ((int32_t)((uint32_t)r->raw << 16) >> 20) * 0.25;
}

static inline bool hand_Ship_set_x(b_Ship *r, double value)
{
    return value >= -500 && value <= 500 && put_ship(r, 4, 0xfff, rounded(value * 4));
}

static inline bool hand_Ship_set_cut(b_Ship *r, double value)
{
    return value >= -500 && value <= 500 && put_ship(r, 16, 0xfff, (int64_t)(value * 4));
}

static inline double hand_Ship_get_fuel(const b_Ship *r)
{
    return (double)(r->raw >> 28 & 0x3fff) / 10;
}

static inline bool hand_Ship_set_fuel(b_Ship *r, double value)
{
    return value >= 0 && value <= 1000 &&
           put_ship(r, 28, 0x3fff, (int64_t)(value * 10 + 0.49999999999999994));
}

static inline double hand_Ship_get_yaw(const b_Ship *r)
{
    return (double)(r->raw >> 42 & 0xffff) * (360.0 / 65536);
}

static inline bool hand_Ship_set_yaw(b_Ship *r, double value)
{
    if (value >= 0 && value < 360) {
        return put_ship(r, 42, 0xffff, (int64_t)(value / 360 * 65536 + 0.49999999999999994));
    }
    return isfinite(value) && put_ship(r, 42, 0xffff, rounded(fmod(value, 360) / 360 * 65536));
}

/* ---- Packed records ---- */

#define EACH_OF_2(BYTE) BYTE(0) BYTE(1)
#define EACH_OF_4(BYTE) EACH_OF_3(BYTE) BYTE(3)
BYTE_FUNCTIONS(little, LITTLE, 2)
BYTE_FUNCTIONS(little, LITTLE, 4)
BYTE_FUNCTIONS(big, BIG, 2)
BYTE_FUNCTIONS(big, BIG, 4)

/* Where `count` bytes lie, of which the least significant is the record's `byte`th. */
#define AT_little(byte, count) (r->bytes + (byte))
#define AT_big(byte, count) (r->bytes + 20 - (byte) - (count))

#define CELL(R, order)                                                           \
    static inline uint8_t hand_##R##_get_height(const b_##R *r)                  \
    {                                                                            \
        return *AT_##order(0, 1);                                                \
    }                                                                            \
    static inline void hand_##R##_set_height_unchecked(b_##R *r, uint64_t value) \
    {                                                                            \
        *AT_##order(0, 1) = (uint8_t)value;                                      \
    }                                                                            \
    static inline uint16_t hand_##R##_get_level(const b_##R *r)                  \
    {                                                                            \
        return (uint16_t)(load_##order##_2(AT_##order(1, 2)) >> 5 & 0x3ff);      \
    }                                                                            \
    static inline bool hand_##R##_set_level(b_##R *r, uint64_t value)            \
    {                                                                            \
        if (value >= 1000) {                                                     \
            return false;                                                        \
        }                                                                        \
        uint8_t *at = AT_##order(1, 2);                                          \
        store_##order##_2(at, (load_##order##_2(at) & 0x801f) | value << 5);     \
        return true;                                                             \
    }                                                                            \
    static inline int16_t hand_##R##_get_lean(const b_##R *r)                    \
    {                                                                            \
        return (int16_t)((int16_t)load_##order##_2(AT_##order(2, 2)) >> 7);      \
    }                                                                            \
    static inline uint8_t hand_##R##_get_lanes(const b_##R *r, size_t index)     \
    {                                                                            \
        if (index >= 8) {                                                        \
            return 0;                                                            \
        }                                                                        \
        return (uint8_t)(load_##order##_8(AT_##order(4, 8)) >> 5 * index & 31);  \
    }                                                                            \
    static inline uint32_t hand_##R##_get_id(const b_##R *r)                     \
    {                                                                            \
        return (uint32_t)load_##order##_4(AT_##order(9, 4)) & 0xffffff;          \
    }                                                                            \
    static inline void hand_##R##_set_id_unchecked(b_##R *r, uint64_t value)     \
    {                                                                            \
        store_##order##_3(AT_##order(9, 3), value);                              \
    }                                                                            \
    static inline bool hand_##R##_set_time(b_##R *r, double value)               \
    {                                                                            \
        uint64_t code;                                                           \
        memcpy(&code, &value, sizeof code);                                      \
        store_##order##_8(AT_##order(12, 8), code);                              \
        return true;                                                             \
    }

CELL(Cell, little)
CELL(BigCell, big)

/* ---- Variants, in the lowest 14 bits of what READ gives ---- */

#define READ_Tile r->raw
#define WRITE_Tile(word) r->raw = (uint32_t)(word)
#define READ_PackedTile load_little_2(r->bytes)
#define WRITE_PackedTile(word) store_little_2(r->bytes, word)

#define TILE(R)                                                                \
    static inline bool hand_##R##_get_data_trees(const b_##R *r, b_Trees *out) \
    {                                                                          \
        if ((READ_##R & 3) != 1) {                                             \
            return false;                                                      \
        }                                                                      \
        out->raw = READ_##R >> 2 & 0x7f;                                       \
        return true;                                                           \
    }                                                                          \
    static inline bool hand_##R##_set_data_trees(b_##R *r, b_Trees value)      \
    {                                                                          \
        WRITE_##R((READ_##R & ~0x3fffU) | (value.raw & 0x7fU) << 2 | 1);       \
        return true;                                                           \
    }                                                                          \
    static inline bool hand_##R##_set_kind(b_##R *r, uint64_t value)           \
    {                                                                          \
        if (value > 3) {                                                       \
            return false;                                                      \
        }                                                                      \
        if (value != (READ_##R & 3)) {                                         \
            unsigned data = value == 1 ? 2 : value == 2 ? 9 : 0;               \
            WRITE_##R((READ_##R & ~0x3fffU) | data << 2 | value);              \
        }                                                                      \
        return true;                                                           \
    }

TILE(Tile)
TILE(PackedTile)

/* ---- Wide nesting ---- */

static inline b_Part hand_Save_get_part(const b_Save *r)
{
    return (b_Part){{r->raw[0] >> 16 | r->raw[1] << 48, r->raw[1] >> 16 & 0xffffffff}};
}

static inline bool hand_Save_set_part(b_Save *r, b_Part value)
{
    r->raw[0] = (r->raw[0] & 0xffff) | value.raw[0] << 16;
    r->raw[1] = (r->raw[1] >> 48 << 48) | value.raw[0] >> 48 | (value.raw[1] & 0xffffffff) << 16;
    return true;
}

#endif
