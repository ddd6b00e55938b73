/* Prints `place.key` for every key that the loader accepts, one to a line. */
#include "load/keys.h"

static void print_place(const char *id, uint64_t keys)
{
    for (int key = 0; key < KEY_TOTAL; key++) {
        if (keys >> key & 1) {
            printf("%s.%s\n", id, key_names[key]);
        }
    }
    printf("%s.<<\n", id);
}

int main(void)
{
#define PLACE(name, id, noun, keys) print_place(id, keys);
    PLACES(PLACE)
#undef PLACE
    return 0;
}
