/* Kinds of fault that generators of bit-field code are prone to. */
#include "edges.h"
#include "support/test.h"

#include <math.h>

static void a_full_64_bit_field(void)
{
    ed_Full r = ed_Full_default();
    CHECK_EQUAL(ed_Full_value_MAX, UINT64_MAX);
    CHECK(ed_Full_set_value(&r, UINT64_MAX));
    CHECK_EQUAL(ed_Full_get_value(&r), UINT64_MAX);
    CHECK_EQUAL(r.fields.value, UINT64_MAX);
    ed_Full_set_value_unchecked(&r, 1);
    CHECK_EQUAL(r.raw, 1);
}

static void a_signed_field_of_1_bit(void)
{
    ed_Signed r = ed_Signed_default();
    CHECK(!ed_Signed_set_one(&r, 1) && !ed_Signed_set_one(&r, -2));
    CHECK(ed_Signed_set_one(&r, -1) && ed_Signed_set_top(&r, -1));
    CHECK_EQUAL(r.raw, UINT64_C(0x8000000000000001));
    CHECK(ed_Signed_get_one(&r) == -1 && r.fields.one == -1);
    CHECK(ed_Signed_get_top(&r) == -1 && r.fields.top == -1);
}

static void a_signed_field_of_62_bits(void)
{
    const int64_t limit = INT64_C(1) << 61;
    ed_Signed r = ed_Signed_default();
    CHECK(!ed_Signed_set_most(&r, limit) && !ed_Signed_set_most(&r, -limit - 1));
    CHECK(!ed_Signed_set_most(&r, INT64_MIN) && !ed_Signed_set_most(&r, INT64_MAX));
    CHECK(ed_Signed_set_most(&r, limit - 1) && ed_Signed_get_most(&r) == limit - 1);
    CHECK(ed_Signed_set_most(&r, -limit) && ed_Signed_get_most(&r) == -limit);
    CHECK(r.fields.most == -limit);
    CHECK_EQUAL(r.raw, UINT64_C(1) << 62);
}

static void a_signed_field_of_64_bits(void)
{
    char text[32];
    ed_Signed64 r = ed_Signed64_default();
    CHECK(ed_Signed64_set_value(&r, ed_Signed64_value_MAX));
    CHECK(ed_Signed64_get_value(&r) == INT64_MAX);
    CHECK(ed_Signed64_set_value(&r, ed_Signed64_value_MIN));
    CHECK(ed_Signed64_get_value(&r) == INT64_MIN && r.fields.value == INT64_MIN);
    ed_Signed64_format(&r, text, sizeof text);
    CHECK_TEXT(text, "value=-9223372036854775808");
}

static void fields_across_two_words(void)
{
    ed_Across r = ed_Across_default();
    CHECK(ed_Across_set_whole(&r, UINT64_C(0xfedcba9876543219)));
    CHECK(ed_Across_set_negative(&r, -255));
    CHECK_EQUAL(r.raw[0], UINT64_C(0x9000000000000000));
    CHECK_EQUAL(r.raw[1], UINT64_C(0x1fedcba987654321));
    CHECK_EQUAL(r.raw[2], 0x10);
    CHECK_EQUAL(ed_Across_get_whole(&r), UINT64_C(0xfedcba9876543219));
    CHECK(ed_Across_get_negative(&r) == -255);
}

static void setting_into_dirty_memory(void)
{
    ed_Across r;
    memset(&r, 0xff, sizeof r);
    CHECK(ed_Across_set_whole(&r, 0));
    CHECK_EQUAL(r.raw[0], UINT64_C(0x0fffffffffffffff));
    CHECK_EQUAL(r.raw[1], UINT64_C(0xf000000000000000));
    CHECK_EQUAL(r.raw[2], UINT64_MAX);
}

static void values_are_checked_before_they_are_narrowed(void)
{
    static const unsigned narrowings[] = {8, 16, 32, 62};
    ed_Narrow r = ed_Narrow_default();
    const uint64_t before = r.raw;
    for (size_t i = 0; i < sizeof narrowings / sizeof *narrowings; i++) {
        uint64_t lost = UINT64_C(1) << narrowings[i];
        CHECK(!ed_Narrow_set_byte(&r, lost + 1));
        CHECK(!ed_Narrow_set_small(&r, (int64_t)lost + 1));
        CHECK(!ed_Narrow_set_small(&r, 1 - (int64_t)lost));
        CHECK(!ed_Narrow_set_flag(&r, lost + 1));
        CHECK(!ed_Narrow_set_choice(&r, lost + ed_Narrow_choice_B));
    }
    CHECK_EQUAL(r.raw, before);
}

static void the_last_spare_bit(void)
{
    ed_LastBit r = ed_LastBit_default();
    CHECK(ed_LastBit_set_last(&r, 1));
    CHECK_EQUAL(r.raw, UINT64_C(1) << 63);
    CHECK_EQUAL(r.fields.last, 1);

    uint8_t bytes[ed_LastOfAll_BYTES];
    ed_LastOfAll wide = ed_LastOfAll_default();
    CHECK(ed_LastOfAll_set_last(&wide, 1));
    ed_LastOfAll_to_bytes(&wide, bytes);
    CHECK_EQUAL(bytes[511], 0x80);
}

static void records_with_no_fields(void)
{
    char text[] = "stale";
    ed_Empty empty = ed_Empty_default();
    CHECK_EQUAL(ed_Empty_BITS, 1);
    CHECK_EQUAL(ed_Empty_USED_BITS, 0);
    CHECK(ed_Empty_is_valid(&empty));
    CHECK_EQUAL(ed_Empty_format(&empty, text, sizeof text), 0);
    CHECK_TEXT(text, "");

    const uint8_t bytes[] = {0x34, 0x12, 0xff};
    ed_OnlySpare spare = ed_OnlySpare_default();
    CHECK_EQUAL(ed_OnlySpare_USED_BITS, 3);
    CHECK(ed_OnlySpare_from_bytes(&spare, bytes, sizeof bytes));
    CHECK_EQUAL(spare.raw, 0x1234);
}

static void one_name_in_two_readings(void)
{
    ed_Person person = {.raw = 0x2b};
    ed_Beast beast = {.raw = 0x2b};
    CHECK_EQUAL(ed_Person_get_color(&person), 5);
    CHECK_EQUAL(ed_Beast_get_color(&beast), 0x2b);
    CHECK_EQUAL(ed_property_bits[ed_PROPERTY_LOOK], 12);
}

static void values_beyond_int(void)
{
    CHECK(ed_LOWEST < 0);
    CHECK_EQUAL(ed_LOWEST, INT64_MIN);
    CHECK_EQUAL(ed_HIGHEST, UINT64_MAX);
    CHECK_TEXT(ed_Far_name(ed_Far_Last), "Last");
    CHECK(ed_Far_name(UINT32_MAX) == NULL);

    ed_High r = ed_High_default();
    CHECK_EQUAL(ed_High_get_range(&r), UINT64_C(1) << 63);
    CHECK_EQUAL(ed_High_get_far(&r), ed_Far_Near);
    CHECK(!ed_High_set_range(&r, INT64_MAX) && !ed_High_set_range(&r, UINT64_MAX));
    CHECK(ed_High_set_far(&r, UINT64_MAX));
    CHECK(ed_High_set_access(&r, ed_Access_Top | ed_Access_Both) && !ed_High_set_access(&r, 4));
    CHECK_EQUAL(r.raw[2], UINT64_C(0x8000000000000003));
}

static void reals_and_floats(void)
{
    ed_Numbers r = ed_Numbers_default();
    CHECK(ed_Numbers_set_real(&r, 0.7));
    CHECK(ed_Numbers_get_real(&r) == 0.7);
    CHECK(!ed_Numbers_set_real(&r, NAN));
    CHECK_EQUAL(r.raw, UINT32_MAX);
    ed_Numbers_set_real_unchecked(&r, NAN);
    CHECK_EQUAL(r.raw >> 32, 0);
    CHECK(ed_Numbers_set_real(&r, -0.1));
    CHECK(ed_Numbers_get_real(&r) == -0.1);
    CHECK(ed_Numbers_set_single(&r, -1.5F));
    CHECK_EQUAL(r.raw, UINT64_C(0xbfc0000000000000));
    CHECK(ed_Numbers_set_single(&r, NAN));
    CHECK(isnan(ed_Numbers_get_single(&r)));
}

static void an_ipv4_header_starts_as_on_the_wire(void)
{
    const uint8_t expected[] = {0x45, 0x00, 0x05, 0xdc};
    uint8_t bytes[ed_Header_BYTES];
    ed_Header r = ed_Header_default();
    r.fields.version = 4;
    r.fields.length = 5;
    r.fields.total = 1500;
    ed_Header_to_bytes(&r, bytes);
    CHECK(memcmp(bytes, expected, sizeof expected) == 0);
}

static void with_no_threshold_a_property_is_always_sent(void)
{
    ed_property_set changed = {{1}};
    CHECK_EQUAL(ed_arbitrate(0, INT64_MAX, changed).words[0], 1);
}

int main(void)
{
    a_full_64_bit_field();
    a_signed_field_of_1_bit();
    a_signed_field_of_62_bits();
    a_signed_field_of_64_bits();
    fields_across_two_words();
    setting_into_dirty_memory();
    values_are_checked_before_they_are_narrowed();
    the_last_spare_bit();
    records_with_no_fields();
    one_name_in_two_readings();
    values_beyond_int();
    reals_and_floats();
    an_ipv4_header_starts_as_on_the_wire();
    with_no_threshold_a_property_is_always_sent();
    return 0;
}
