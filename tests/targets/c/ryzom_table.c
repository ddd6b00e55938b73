/* Prints what Ryzom's header does with each index: its text, registered width and threshold, and
 * for each kind the distance from which a change is no longer sent. */
#include "ryzom.h"
#include "support/test.h"

static bool is_sent(unsigned index, unsigned kind, int64_t distance)
{
    ry_property_set changed = {{UINT64_C(1) << index}};
    return ry_arbitrate(kind, distance, changed).words[0] != 0;
}

static int64_t first_distance_not_sent(unsigned index, unsigned kind)
{
    int64_t near = 0;
    int64_t far = INT64_MAX;
    while (far - near > 1) {
        int64_t middle = near + (far - near) / 2;
        *(is_sent(index, kind, middle) ? &near : &far) = middle;
    }
    return far;
}

static void print_rule(unsigned index, unsigned kind)
{
    if (!is_sent(index, kind, 0)) {
        printf(",never");
    } else if (is_sent(index, kind, INT64_MAX)) {
        printf(",always");
    } else {
        printf(",%" PRId64, first_distance_not_sent(index, kind));
    }
}

int main(void)
{
    for (unsigned index = 0; index < ry_PROPERTY_COUNT; index++) {
        printf("%u,%s,%u,%" PRId64, index, ry_property_text(index),
               (unsigned)ry_property_bits[index], (int64_t)ry_property_thresholds[index]);
        print_rule(index, ry_KIND_player);
        print_rule(index, ry_KIND_self);
        print_rule(index, ry_KIND_npc);
        print_rule(index, ry_KIND_creature);
        print_rule(index, ry_KIND_forage_source);
        puts("");
    }
    return 0;
}
