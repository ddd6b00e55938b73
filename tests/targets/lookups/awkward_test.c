/* The lookups of awkward.yaml. This file is both C99 and C++11. */
#include "awkward.h"
#include "support/test.h"

#define COUNT(rows) (sizeof(rows) / sizeof *(rows))

#define GIVES(Record, input, expected)                                                  \
    do {                                                                                \
        aw_##Record record = aw_##Record##_default();                                   \
        CHECK_EQUAL(aw_##Record##_lookup(&index, input, &record).status, aw_LOOKUP_OK); \
        CHECK_EQUAL(aw_##Record##_get_value(&record), expected);                        \
    } while (0)

#define FAILS(Record, input, expected, place)                                    \
    do {                                                                         \
        aw_##Record record = {5};                                                \
        aw_lookup_result failure = aw_##Record##_lookup(&index, input, &record); \
        CHECK_EQUAL(failure.status, aw_LOOKUP_##expected);                       \
        CHECK_TEXT(failure.field, "value");                                      \
        CHECK_TEXT(failure.table, place);                                        \
        CHECK_EQUAL(record.raw, 5);                                              \
    } while (0)

static void test_signs_and_widths(void)
{
    aw_mixed_row rows[] = {{5, UINT64_MAX}, {-1, 70}, {2, 258},  {127, INT64_MAX}, {-128, 2},
                           {9, 1},          {9, 3},   {-2, 127}, {2, 258}};
    aw_tables tables = {NULL, 0, rows, COUNT(rows), NULL, 0};
    aw_index index = aw_tables_index(&tables);

    GIVES(Signed, 2, 258);
    GIVES(Signed, 127, INT64_MAX);
    FAILS(Signed, UINT64_MAX, NO_ROW, "mixed");
    FAILS(Signed, 255, NO_ROW, "mixed");
    FAILS(Signed, 258, NO_ROW, "mixed");
    FAILS(Signed, 5, OUT_OF_RANGE, "mixed");
    FAILS(Signed, 9, AMBIGUOUS, "mixed");

    GIVES(Unsigned, INT64_MAX, 127);
    FAILS(Unsigned, -1, NO_ROW, "mixed");
    FAILS(Unsigned, 70, OUT_OF_RANGE, "mixed");

    GIVES(Narrow, -128, 2);
    FAILS(Narrow, 2, NO_ROW, "mixed");
    FAILS(Narrow, 5, NO_ROW, "mixed");
    FAILS(Narrow, INT64_MIN, NO_ROW, "mixed");
    FAILS(Narrow, -2, OUT_OF_RANGE, "mixed");
}

static void test_text_keys_and_values(void)
{
    aw_note_row rows[] = {{"min", "-9223372036854775808"},
                          {"under", "-9223372036854775809"},
                          {NULL, "1"},
                          {"max", "18446744073709551615"},
                          {"over", "18446744073709551616"},
                          {"null", NULL},
                          {"", "-7"},
                          {"same", "7"},
                          {"same", "007"},
                          {"zero", "0"},
                          {"zero", "-0"},
                          {"signs", "-1"},
                          {"signs", "18446744073709551615"},
                          {NULL, NULL},
                          {"to max", "max"},
                          {"to over", "over"},
                          {"to empty", ""},
                          {"to signs", "signs"}};
    aw_tables tables = {NULL, 0, NULL, 0, rows, COUNT(rows)};
    aw_index index = aw_tables_index(&tables);

    GIVES(Parsed, "min", INT64_MIN);
    GIVES(Parsed, "", -7);
    GIVES(Parsed, "same", 7);
    GIVES(Parsed, "zero", 0);
    FAILS(Parsed, "under", OUT_OF_RANGE, "note");
    FAILS(Parsed, "max", OUT_OF_RANGE, "note");
    FAILS(Parsed, "null", NOT_INTEGER, "note");
    FAILS(Parsed, "mi", NO_ROW, "note");
    FAILS(Parsed, NULL, NO_ROW, "note");

    GIVES(Huge, "to max", UINT64_MAX);
    FAILS(Huge, "to over", OUT_OF_RANGE, "note");
    FAILS(Huge, "to empty", OUT_OF_RANGE, "note");
    FAILS(Huge, "to signs", AMBIGUOUS, "note");
    FAILS(Huge, "null", NO_ROW, "note");
}

/* Text that is no integer outranks an ambiguity, wherever it stands among the rows. */
static void test_not_integers(void)
{
    static const char *const texts[] = {"",    "-",   "+1",  " 1",  "1 ",
                                        "1.0", "0x1", "1e3", "--1", "99999999999999999999x"};
    for (size_t i = 0; i < 3 * COUNT(texts); i++) {
        aw_note_row rows[] = {{"a", "1"}, {"a", "2"}, {"a", "3"}};
        rows[i % 3].text = texts[i / 3];
        aw_tables tables = {NULL, 0, NULL, 0, rows, COUNT(rows)};
        aw_index index = aw_tables_index(&tables);
        FAILS(Parsed, "a", NOT_INTEGER, "note");
    }
}

static void test_else_and_keywords(void)
{
    aw_class_row rows[] = {{3, 16}, {2, 1}, {1, 4}, {2, 200}};
    aw_tables tables = {rows, COUNT(rows), NULL, 0, NULL, 0};
    aw_index index = aw_tables_index(&tables);

    GIVES(Fallback, 1, 4);
    GIVES(Fallback, 257, 13);
    FAILS(Fallback, 2, AMBIGUOUS, "class");
    FAILS(Fallback, 3, OUT_OF_RANGE, "class");

    aw_Words words = {0};
    CHECK_EQUAL(aw_Words_lookup(&index, 3, -8, &words).status, aw_LOOKUP_OK);
    aw_lookup_result result = aw_Words_lookup(&index, 1, -9, &words);
    CHECK_EQUAL(result.status, aw_LOOKUP_OUT_OF_RANGE);
    CHECK_TEXT(result.field, "errno");
    CHECK(!result.table);
    CHECK_EQUAL(aw_Words_get_new(&words), 16);
    CHECK_EQUAL(aw_Words_get_untouched(&words), 9);
    CHECK(aw_Words_get_errno(&words) == -8);
}

static void test_empty_tables(void)
{
    aw_tables tables = {NULL, 0, NULL, 0, NULL, 0};
    aw_index index = aw_tables_index(&tables);
    FAILS(Signed, 0, NO_ROW, "mixed");
    FAILS(Unsigned, 0, NO_ROW, "mixed");
    FAILS(Parsed, "", NO_ROW, "note");
    GIVES(Fallback, 0, 13);
}

int main(void)
{
    test_signs_and_widths();
    test_text_keys_and_values();
    test_not_integers();
    test_else_and_keywords();
    test_empty_tables();
}
