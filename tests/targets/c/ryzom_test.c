/* Ryzom's header, used as a server would use it. */
#include "ryzom.h"
#include "support/test.h"

#define BIT(index) (UINT64_C(1) << (index))

static void accessors_members_and_bytes_agree(void)
{
    const uint8_t expected[] = {0x0b, 0x00, 0x00, 0xe4, 0x00, 0x00, 0x00, 0xa0};
    uint8_t bytes[ry_SPropVisualA_BYTES];
    ry_SPropVisualA look = ry_SPropVisualA_default();
    look.fields.Sex = 1;
    look.fields.HatColor = 5;
    CHECK(ry_SPropVisualA_set_JacketModel(&look, 5));
    CHECK(ry_SPropVisualA_set_WeaponRightHand(&look, 456));
    CHECK(!ry_SPropVisualA_set_WeaponRightHand(&look, 1024));
    CHECK_EQUAL(look.fields.WeaponRightHand, 456);
    CHECK_EQUAL(ry_SPropVisualA_get_HatColor(&look), 5);
    ry_SPropVisualA_to_bytes(&look, bytes);
    CHECK(memcmp(bytes, expected, sizeof expected) == 0);
}

static void note_width(void *context, unsigned index, unsigned bits)
{
    unsigned *widths = context;
    CHECK(index < ry_PROPERTY_COUNT && widths[index] == 0 && bits != 0);
    widths[index] = bits;
}

static void registration_follows_the_table(void)
{
    unsigned widths[ry_PROPERTY_COUNT] = {0};
    ry_register_properties(note_width, widths);
    for (unsigned index = 0; index < ry_PROPERTY_COUNT; index++) {
        CHECK_EQUAL(widths[index], ry_property_bits[index]);
    }
    CHECK_EQUAL(widths[ry_PROPERTY_POSITION], 0);
    CHECK_EQUAL(widths[ry_PROPERTY_VPC], 58);
    CHECK_EQUAL(widths[ry_PROPERTY_TARGET_LIST], 32);
}

static void only_position_and_orientation_are_continuous(void)
{
    for (unsigned index = 0; index <= ry_PROPERTY_COUNT; index++) {
        CHECK_EQUAL(ry_property_is_continuous(index), index <= ry_PROPERTY_ORIENTATION);
    }
}

static uint64_t sent(unsigned kind, int64_t distance)
{
    ry_property_set changed = {{BIT(ry_PROPERTY_POSZ) | BIT(ry_PROPERTY_VPC)}};
    return ry_arbitrate(kind, distance, changed).words[0];
}

static void what_is_sent_depends_on_kind_and_distance(void)
{
    CHECK_EQUAL(sent(ry_KIND_player, 9999), BIT(ry_PROPERTY_POSITION) | BIT(ry_PROPERTY_VPC));
    CHECK_EQUAL(sent(ry_KIND_player, 10000), BIT(ry_PROPERTY_POSITION));
    CHECK_EQUAL(sent(ry_KIND_creature, 0), BIT(ry_PROPERTY_POSITION));
    CHECK_EQUAL(sent(ry_KIND_self, 0), BIT(ry_PROPERTY_VPC));
    CHECK_EQUAL(sent(ry_KIND_COUNT, 0), 0);
}

int main(void)
{
    accessors_members_and_bytes_agree();
    registration_follows_the_table();
    only_position_and_orientation_are_continuous();
    what_is_sent_depends_on_kind_and_distance();
    return 0;
}
