/* The generator's arithmetic on integers agrees with the processor's. */
#include "base/ieee.h"
#include "base/number.h"
#include "support/test.h"

/* Any finite double, often with few digits, and often of a size near 1 or among the denormals. */
static double random_double(Random *random)
{
    uint64_t exponent = random_chance(random, 60)   ? random_between(random, 990, 1056)
                        : random_chance(random, 30) ? random_between(random, 0, 3)
                                                    : random_between(random, 0, 2046);
    uint64_t bits = random_next(random) & ~(UINT64_C(0x7ff) << 52);
    bits &= ~low_mask(random_chance(random, 50) ? random_between(random, 0, 52) : 0);
    bits |= exponent << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

int main(void)
{
    Random random = {1};
    for (unsigned round = 0; round < 200000; round++) {
        double a = random_double(&random);
        double b = round % 100 ? random_double(&random) : a;
        CHECK_EQUAL(double_bits(ieee_add(a, b)), double_bits(a + b));
        CHECK_EQUAL(double_bits(ieee_subtract(a, b)), double_bits(a - b));
        CHECK_EQUAL(double_bits(ieee_multiply(a, b)), double_bits(a * b));
        CHECK(b == 0 || double_bits(ieee_divide(a, b)) == double_bits(a / b));

        float single = (float)a;
        uint32_t code;
        memcpy(&code, &single, sizeof code);
        CHECK_EQUAL(ieee_to_float32(a), code);
        CHECK(!real_is_finite(single) ||
              double_bits(ieee_from_float32(code)) == double_bits(single));
    }
    return 0;
}
