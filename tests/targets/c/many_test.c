/* Property tables and arbitration past 64 indices, with slots and without kinds. */
#include "many.h"
#include "support/test.h"

static mn_property_set only(unsigned index)
{
    mn_property_set set = {{0}};
    set.words[index / 64] = UINT64_C(1) << index % 64;
    return set;
}

/* The indices in a set, each followed by a space. Valid until the next call. */
static const char *indices(mn_property_set set)
{
    static char text[mn_PROPERTY_COUNT * sizeof "1023 "];
    size_t length = 0;
    text[0] = '\0';
    for (unsigned index = 0; index < mn_PROPERTY_COUNT; index++) {
        if (set.words[index / 64] >> index % 64 & 1) {
            length += (size_t)snprintf(text + length, sizeof text - length, "%u ", index);
        }
    }
    return text;
}

static void each_rule_applies_in_any_word(void)
{
    mn_property_set all;
    memset(&all, 0xff, sizeof all);
    CHECK_EQUAL(sizeof all, 1024 / 8);
    CHECK_TEXT(indices(mn_arbitrate(0, -1, all)), "0 62 128 1023 ");
    CHECK_TEXT(indices(mn_arbitrate(0, 9, all)), "0 62 128 1023 ");
    CHECK_TEXT(indices(mn_arbitrate(0, 10, all)), "62 128 1023 ");
    CHECK_TEXT(indices(mn_arbitrate(0, 20, all)), "128 1023 ");
    CHECK_TEXT(indices(mn_arbitrate(0, 39, all)), "128 1023 ");
    CHECK_TEXT(indices(mn_arbitrate(0, 40, all)), "1023 ");
    CHECK_TEXT(indices(mn_arbitrate(0, INT64_MAX, all)), "1023 ");
}

static void a_changed_slot_counts_as_its_property(void)
{
    for (unsigned slot = mn_PROPERTY_S0; slot <= mn_PROPERTY_S3; slot++) {
        CHECK_TEXT(indices(mn_arbitrate(0, 19, only(slot))), "62 ");
        CHECK_TEXT(indices(mn_arbitrate(0, 20, only(slot))), "");
        CHECK_EQUAL(mn_property_thresholds[slot], 20);
    }
    CHECK_TEXT(indices(mn_arbitrate(0, 0, only(61))), "");
    CHECK_TEXT(indices(mn_arbitrate(0, 0, only(66))), "");
}

static void without_kinds_the_kind_is_ignored(void)
{
    CHECK_TEXT(indices(mn_arbitrate(99, 0, only(mn_PROPERTY_OWN))), "128 ");
}

static void tables_have_gaps(void)
{
    CHECK_EQUAL(mn_PROPERTY_COUNT, 1024);
    CHECK_EQUAL(mn_property_bits[mn_PROPERTY_LAST], 64);
    CHECK_EQUAL(mn_property_bits[mn_PROPERTY_S1], 0);
    CHECK_EQUAL(mn_property_bits[1], 0);
    CHECK_TEXT(mn_property_text(mn_PROPERTY_S0), "across");
    CHECK_TEXT(mn_property_text(mn_PROPERTY_S1), "second");
    CHECK_TEXT(mn_property_text(mn_PROPERTY_S2), "S2");
    CHECK(mn_property_text(1) == NULL);
    CHECK(mn_property_text(mn_PROPERTY_COUNT) == NULL);
}

int main(void)
{
    each_rule_applies_in_any_word();
    a_changed_slot_counts_as_its_property();
    without_kinds_the_kind_is_ignored();
    tables_have_gaps();
    return 0;
}
