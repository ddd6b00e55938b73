/* Pairs of functions that do the same, one through an accessor and one by hand. instructions.sh
 * compares their sizes; the program shows that they do agree. */
#include "edges.h"
#include "ryzom.h"
#include "support/test.h"

/* `get` is an expression and `set` a statement, of the record `r` and of `value`. */
#define PAIR(R, F, Value, get, set)                          \
    R##_##F##_t generated_get_##F(const R *r)                \
    {                                                        \
        return R##_get_##F(r);                               \
    }                                                        \
    R##_##F##_t by_hand_get_##F(const R *r)                  \
    {                                                        \
        return (R##_##F##_t)(get);                           \
    }                                                        \
    void generated_set_##F(R *r, Value value)                \
    {                                                        \
        R##_set_##F##_unchecked(r, value);                   \
    }                                                        \
    void by_hand_set_##F(R *r, Value value)                  \
    {                                                        \
        set;                                                 \
    }                                                        \
    static void compare_##F(Random *random)                  \
    {                                                        \
        R a;                                                 \
        fill((uint8_t *)&a, sizeof a, random);               \
        R b = a;                                             \
        Value value = (Value)random_next(random);            \
        CHECK(generated_get_##F(&a) == by_hand_get_##F(&b)); \
        generated_set_##F(&a, value);                        \
        by_hand_set_##F(&b, value);                          \
        CHECK(memcmp(&a.raw, &b.raw, sizeof a.raw) == 0);    \
    }

#define PUT(word, shift, mask, bits) \
    ((word) = ((word) & ~((uint64_t)(mask) << (shift))) | ((uint64_t)(bits) & (mask)) << (shift))

static void fill(uint8_t *bytes, size_t size, Random *random)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_next(random);
    }
}

PAIR(ry_SPropVisualA, Sex, uint64_t, r->raw & 1, PUT(r->raw, 0, 1, value))
PAIR(ry_SPropVisualA, WeaponRightHand, uint64_t, r->raw >> 23 & 0x3ff,
     PUT(r->raw, 23, 0x3ff, value))
PAIR(ry_SPropVisualA, HatColor, uint64_t, r->raw >> 61, PUT(r->raw, 61, 7, value))
PAIR(ry_Bars, Sap, uint64_t, r->raw >> 18 & 0x7f,
     r->raw = (r->raw & ~(0x7fU << 18)) | ((uint32_t)value & 0x7f) << 18)
PAIR(ry_Contextual, Usable, uint64_t, r->raw >> 3 & 1,
     r->raw = (uint16_t)((r->raw & ~8U) | ((uint32_t)value & 1) << 3))
PAIR(ed_Full, value, uint64_t, r->raw, r->raw = value)
PAIR(ed_Signed, most, int64_t, (int64_t)(r->raw << 1) >> 2, PUT(r->raw, 1, UINT64_MAX >> 2, value))
PAIR(ed_Across, whole, uint64_t, r->raw[0] >> 60 | r->raw[1] << 4,
     (PUT(r->raw[0], 60, 0xf, value), PUT(r->raw[1], 0, UINT64_MAX >> 4, value >> 4)))
PAIR(ed_Swapped, port, uint64_t, __builtin_bswap16((uint16_t)(r->raw >> 16)),
     PUT(r->raw, 16, 0xffff, __builtin_bswap16((uint16_t)value)))
PAIR(ed_Swapped, address, uint64_t, __builtin_bswap32((uint32_t)(r->raw >> 32)),
     PUT(r->raw, 32, UINT32_MAX, __builtin_bswap32((uint32_t)value)))

int main(void)
{
    Random random = {1};
    for (int round = 0; round < 100; round++) {
        compare_Sex(&random);
        compare_WeaponRightHand(&random);
        compare_HatColor(&random);
        compare_Sap(&random);
        compare_Usable(&random);
        compare_value(&random);
        compare_most(&random);
        compare_whole(&random);
        compare_port(&random);
        compare_address(&random);
    }
    return 0;
}
