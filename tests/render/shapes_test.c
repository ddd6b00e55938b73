/* The generated C of shapes.yaml, against values that were worked out by hand. */
#include "shapes_codec.h"

#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, __LINE__)

static void expect(bool holds, int line)
{
    if (!holds) {
        fprintf(stderr, "shapes_test.c:%d: failed\n", line);
        exit(1);
    }
}

/* Compares bits, since the compiler may be told that there is no NaN. */
static bool same(double a, double b)
{
    return layoutc_from_double(a) == layoutc_from_double(b);
}

#define STORES(field, given, kept) \
    EXPECT(s_Numbers_set_##field(&r, given) && same(s_Numbers_get_##field(&r), kept))

static void test_rounding(void)
{
    s_Numbers r = s_Numbers_default();
    STORES(x, 0.125, 0.25);
    STORES(x, -0.125, -0.25);
    STORES(x, 0.12499999999999999, 0);
    STORES(cut, -0.49, -0.25);
    STORES(tenth, 0.3, 0.3);
    STORES(tenth, 0.29999999999999993, 0.2);
    STORES(tenth, -0.01, -0.1);
    STORES(yaw, 360, 0);
    STORES(yaw, -90.001, 270);
    STORES(yaw, 360e12 + 45, 45);

    const double nan = layoutc_to_double(UINT64_MAX), infinity = layoutc_to_double(0x7ffULL << 52);
    EXPECT(!s_Numbers_set_x(&r, nan) && !s_Numbers_set_x(&r, 8.01));
    EXPECT(!s_Numbers_set_yaw(&r, nan) && !s_Numbers_set_yaw(&r, infinity));
    s_Numbers_set_x_unchecked(&r, infinity);
    EXPECT(same(s_Numbers_get_x(&r), 8));
    s_Numbers_set_x_unchecked(&r, nan);
    EXPECT(same(s_Numbers_get_x(&r), -8));

    for (uint64_t code = 0; code < 256; code++) {
        layoutc_put_wide(r.raw, s_Numbers_pitch_SHIFT, 8, code);
        double pitch = s_Numbers_get_pitch(&r);
        STORES(pitch, pitch, pitch);
    }
}

static void test_text(void)
{
    s_Numbers r = s_Numbers_default();
    EXPECT(s_Numbers_set_crew(&r, 4) && !s_Numbers_set_crew(&r, 0) && (r.raw[0] & 3) == 3);
    EXPECT(s_Numbers_set_year(&r, 1999) && s_Numbers_set_depth(&r, -200));
    EXPECT(s_Numbers_set_slope(&r, s_Slope_down) && s_Slope_flat == s_Slope_level);
    EXPECT(s_Numbers_set_tilt(&r, -8) && !s_Numbers_set_tilt(&r, 8));
    EXPECT(s_Numbers_set_marks(&r, 7) && s_Numbers_set_time(&r, -0.1));
    char text[300];
    s_Numbers_format(&r, text, sizeof text);
    EXPECT(strstr(text, "crew=4 year=1999 depth=-200 slope=down tilt=-8 marks=lit|wet x=0 "));
    EXPECT(strstr(text, " time=-0.1"));
}

static void test_tags(void)
{
    s_Tile tile = s_Tile_default();
    s_Trees trees = {5};
    s_Field field = {0};
    EXPECT(sizeof tile == 3 && s_Tile_set_data_trees(&tile, trees));
    EXPECT(!s_Tile_get_data_field(&tile, &field) && !s_Tile_get_data_wood(&tile, &trees));
    EXPECT(s_Tile_set_kind(&tile, s_Tile_kind_wood));
    EXPECT(s_Tile_get_data_wood(&tile, &trees) && trees.raw == 5);

    s_Tile_set_kind_unchecked(&tile, 4 + s_Tile_kind_field);
    EXPECT(s_Tile_get_data_field(&tile, &field) && field.raw == 300);
    EXPECT(s_Tile_get_spare_field(&tile, &trees) && trees.raw == 2);
    EXPECT(!s_Tile_set_spare_else(&tile, field));

    EXPECT(s_Tile_set_data_trees(&tile, trees));
    EXPECT(s_Tile_to_value(&tile) == (1 | 2 << 2 | 300 << 11));
    EXPECT(s_Tile_set_kind(&tile, s_Tile_kind_clear) && s_Tile_to_value(&tile) == 300 << 11);
}

static void test_wide_cases(void)
{
    s_Chest chest = s_Chest_default();
    s_Part part = s_Part_default(), back = part;
    s_Trees trees = {1};
    EXPECT(s_Part_set_a(&part, s_Part_a_MAX) && s_Part_set_b(&part, -2));
    EXPECT(s_Chest_set_data_part(&chest, part) && s_Chest_get_data_part(&chest, &back));
    EXPECT(!memcmp(back.bytes, "\x1f\xff\xff\xff\xef\xff\xff\xff\xff\xff\xff\xff", 12));
    EXPECT(s_Chest_set_data_trees(&chest, trees));
    EXPECT(chest.raw[4] == (1U << 30 | 1U << 27) && chest.raw[3] == 0);
}

static void test_codec(void)
{
    EXPECT(s_property_allows_TILE(1 | 5 << 2) && !s_property_allows_TILE(1 | 6 << 2));
    EXPECT(s_property_allows_TILE(3 | 6 << 2 | 1 << 11));
    EXPECT(s_property_allows_LONG(1000) && !s_property_allows_LONG(1001));
    s_Long sent = s_Long_from_value(0x102);
    EXPECT(sent.bytes[8] == 1 && sent.bytes[9] == 2 && s_Long_to_value(&sent) == 0x102);
}

int main(void)
{
    test_rounding();
    test_text();
    test_tags();
    test_wide_cases();
    test_codec();
    return 0;
}
