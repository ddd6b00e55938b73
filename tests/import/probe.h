/* What the program from random_structs.c is made of. It compiles as C and as C++.
 *
 * An object is visited twice. The first visit gives bools and floats, which noise does not suit,
 * a proper value. The second prints every value as the compiler reads it. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    SAMPLES = 12
};

static bool is_printing;

static unsigned noise(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 56);
}

#define PRINT(...) (is_printing ? (void)printf(__VA_ARGS__) : (void)0)
#define SET(place, value) (is_printing ? (void)0 : (void)((place) = (value)))

#define NAME(name) PRINT(" " #name)
#define SIGNED(place) PRINT(" %lld", (long long)(place))
#define UNSIGNED(place) PRINT(" %llu", (unsigned long long)(place))
#define TRUTH(place) (SET(place, noise() < 128), PRINT(" %d", (int)(place)))
#define REAL(place) (SET(place, (float)noise() - 99.75F), PRINT(" %g", (double)(place)))

#define SAMPLE(Type)                                     \
    for (int sample = 0; sample < SAMPLES; sample++) {   \
        Type object;                                     \
        unsigned char *bytes = (unsigned char *)&object; \
        for (size_t i = 0; i < sizeof object; i++)       \
            bytes[i] = (unsigned char)noise();           \
        is_printing = false;                             \
        visit_##Type(&object);                           \
        is_printing = true;                              \
        printf(#Type " ");                               \
        for (size_t i = 0; i < sizeof object; i++)       \
            printf("%02x", bytes[i]);                    \
        visit_##Type(&object);                           \
        printf("\n");                                    \
    }
