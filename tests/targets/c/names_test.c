/* Awkward names and text, with the standard headers that make them awkward included first. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>

#include "names.h"
#include "support/test.h"

static void a_taken_name_gains_an_underscore_where_it_stands_alone(void)
{
    nm_struct r = nm_struct_default();
    r.fields.class_ = 1;
    r.fields.errno_ = 2;
    r.fields.linux_ = 3;
    r.fields.EOF_ = 1;
    r.fields.int_ = nm_switch_errno;
    CHECK_EQUAL(nm_struct_get_class(&r), 1);
    CHECK_EQUAL(nm_struct_get_errno(&r), 2);
    CHECK_EQUAL(nm_struct_get_linux(&r), 3);
    CHECK_EQUAL(nm_struct_get_EOF(&r), 1);
    CHECK_EQUAL(nm_struct_get_int(&r), 2);
    CHECK_EQUAL(nm_EOF, 7);
}

static void text_keeps_the_spelling_of_the_schema(void)
{
    char text[64];
    nm_struct r = nm_struct_default();
    nm_struct_format(&r, text, sizeof "class=0 errno=0 linux=0 EOF=0 int=case");
    CHECK_TEXT(text, "class=0 errno=0 linux=0 EOF=0 int=case");
    CHECK_TEXT(nm_switch_name(nm_switch_NULL), "NULL");
}

static void a_field_may_share_a_name_with_generated_code(void)
{
    nm_Own r = nm_Own_default();
    r.fields.raw = 1;
    r.fields.fields = 2;
    CHECK(nm_Own_set_r(&r, 3) && nm_Own_set_value(&r, 1) && nm_Own_set_index(&r, 1, 2));
    CHECK_EQUAL(r.raw, 0x879);
}

static void strings_arrive_unchanged(void)
{
    CHECK_TEXT(nm_property_text(nm_PROPERTY_QUOTED), "a \"quote\", a \\ and %s%n");
    CHECK_TEXT(nm_property_text(nm_PROPERTY_LINES), "one\ntwo\r\t\0011 \\");
    CHECK_TEXT(nm_property_text(nm_PROPERTY_TRIGRAPH), "what?\?/ ?\?! */ \303\251a");
}

int main(void)
{
    a_taken_name_gains_an_underscore_where_it_stands_alone();
    text_keeps_the_spelling_of_the_schema();
    a_field_may_share_a_name_with_generated_code();
    strings_arrive_unchanged();
    return 0;
}
