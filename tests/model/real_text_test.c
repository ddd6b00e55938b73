/* real_write against the C library's printf and strtod. An argument gives the number of rounds. */
#include "base/number.h"
#include "support/test.h"

#include <math.h>

static void compare(double value, bool single)
{
    if (!isfinite(value)) {
        return;
    }
    char expected[32];
    for (int digits = single ? FLT_DIG : DBL_DIG;; digits++) {
        snprintf(expected, sizeof expected, "%.*g", digits, value);
        volatile double back = strtod(expected, NULL);
        volatile float narrow = single ? (float)back : 0;
        if ((single ? narrow : back) == value) {
            break;
        }
    }
    char room[64];
    Buffer text = {.bytes = room, .capacity = sizeof room};
    real_write(&text, value, single);
    CHECK_TEXT(buffer_string(&text), expected);
}

static void compare_around(double value)
{
    for (int step = -1; step <= 1; step++) {
        compare(double_from_bits(double_bits(value) + (uint64_t)step), false);
        float narrow = fabs(value) <= FLT_MAX ? (float)value : FLT_MAX;
        uint32_t code;
        memcpy(&code, &narrow, sizeof code);
        code += (uint32_t)step;
        memcpy(&narrow, &code, sizeof code);
        compare(narrow, true);
    }
}

int main(int argc, char **argv)
{
    compare_around(-0.0);
    compare_around(DBL_MAX);
    compare_around(7.038531e-26); /* as a float32, it depends on being rounded twice */
    for (int power = -1074; power < 1024; power++) {
        char text[16];
        snprintf(text, sizeof text, "1e%d", power / 3);
        compare_around(strtod(text, NULL));
        compare_around(ldexp(1, power));
    }
    Random random = {1};
    for (long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 10000; rounds > 0; rounds--) {
        compare_around(double_from_bits(random_next(&random)));
        /* Few digits make ties. */
        double whole = (double)(random_next(&random) >> random_between(&random, 8, 63));
        compare_around(ldexp(whole, (int)random_between(&random, 0, 40) - 30));
        compare_around(ldexp(-whole, (int)random_between(&random, 0, 280) - 180));
        compare_around(whole / 1000);
    }
    return 0;
}
