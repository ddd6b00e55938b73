#include "model/scalar.h"

#include "base/ieee.h"

#include <inttypes.h>

/* Parts of a float32's bits. */
enum {
    FLOAT32_EXPONENT = 0x7f800000,
    FLOAT32_FRACTION = 0x007fffff,
    FLOAT32_QUIET = 0x00400000,
};

static void write_float32(Buffer *out, uint32_t code)
{
    uint32_t fraction = code & FLOAT32_FRACTION;
    buffer_text(out, code >> 31 ? "-" : "");
    if ((code & FLOAT32_EXPONENT) != FLOAT32_EXPONENT) {
        real_write(out, ieee_from_float32(code & (FLOAT32_EXPONENT | FLOAT32_FRACTION)), true);
    } else if (fraction == 0 || fraction == FLOAT32_QUIET) {
        buffer_text(out, fraction ? "nan" : "inf");
    } else {
        buffer_format(out, "nan:0x%" PRIx32, fraction);
    }
}

static void write_flags(Buffer *out, const Scalar *scalar, uint64_t code)
{
    const char *separator = "";
    for (unsigned bit = 0; bit < scalar->bits; bit++) {
        const Member *flag = member_with_value(scalar->members, UINT64_C(1) << bit);
        if (flag && code & flag->value) {
            buffer_format(out, "%s%s", separator, flag->def.name);
            separator = "|";
            code &= ~flag->value;
        }
    }
    if (code || !*separator) {
        buffer_text(out, separator);
        int_write(out, int_unsigned(code));
    }
}

static void write_member(Buffer *out, const Scalar *scalar, uint64_t code)
{
    const Member *member = member_with_value(scalar->members, code);
    if (member) {
        buffer_text(out, member->def.name);
    } else {
        int_write(out, scalar_integer(scalar, code));
    }
}

void scalar_write(Buffer *out, const Scalar *scalar, uint64_t code)
{
    switch (scalar->kind) {
    case SCALAR_INTEGER:
        int_write(out, scalar_integer(scalar, code));
        break;
    case SCALAR_BOOL:
        buffer_text(out, code ? "true" : "false");
        break;
    case SCALAR_ENUM:
        write_member(out, scalar, code);
        break;
    case SCALAR_FLAGS:
        write_flags(out, scalar, code);
        break;
    case SCALAR_REAL:
        real_write(out, real_from_code(scalar, code), false);
        break;
    case SCALAR_FLOAT32:
        write_float32(out, (uint32_t)code);
        break;
    }
}

const char *scalar_text(Arena *arena, const Scalar *scalar, uint64_t code)
{
    Buffer text = {.arena = arena};
    scalar_write(&text, scalar, code);
    return buffer_string(&text);
}

/* The fraction bits of `inf`, `nan` or `nan:0x1`. */
static bool parse_not_finite(const char *text, uint64_t *fraction)
{
    if (text_starts_with(text, "nan:")) {
        return words_parse(text + strlen("nan:"), fraction, 1) == PARSE_OK && *fraction != 0 &&
               *fraction <= FLOAT32_FRACTION;
    }
    *fraction = text_equal(text, "nan") ? FLOAT32_QUIET : 0;
    return *fraction || text_equal(text, "inf");
}

static bool parse_float32(const char *text, uint64_t *code)
{
    bool minus = *text == '-';
    uint64_t sign = (uint64_t)minus << 31;
    uint64_t fraction;
    double value;
    if (parse_not_finite(text + minus, &fraction)) {
        *code = sign | FLOAT32_EXPONENT | fraction;
        return true;
    }
    if (!real_parse(text, &value)) {
        return false;
    }
    *code = text_equal(text, "-0") ? sign : ieee_to_float32(value);
    return (*code & FLOAT32_EXPONENT) != FLOAT32_EXPONENT;
}

static bool parse_real(const Scalar *real, const char *text, uint64_t *code)
{
    double value;
    if (!real_parse(text, &value) || value < real->low || value > real->high) {
        return false;
    }
    *code = real_to_code(real, value);
    return true;
}

/* A member's name, or an integer. */
static bool parse_integer(const Scalar *scalar, const char *text, uint64_t *code)
{
    const Member *member = scalar->members ? member_named(scalar->members, text) : NULL;
    Int value;
    if (member) {
        value = int_unsigned(member->value);
    } else if (int_parse(text, &value) != PARSE_OK) {
        return false;
    }
    *code = scalar_integer_code(scalar, value);
    return scalar_allows_integer(scalar, value);
}

static bool parse_bool(const Scalar *scalar, const char *text, uint64_t *code)
{
    bool truth;
    if (!bool_parse(text, &truth)) {
        return parse_integer(scalar, text, code);
    }
    *code = truth;
    return true;
}

static bool parse_flags(Arena *arena, const Scalar *scalar, const char *text, uint64_t *code)
{
    *code = 0;
    do {
        text += strspn(text, " ");
        size_t size = strcspn(text, " |");
        uint64_t flag;
        if (!parse_integer(scalar, text_copy(arena, text, size), &flag)) {
            return false;
        }
        *code |= flag;
        text += size + strspn(text + size, " ");
    } while (*text++ == '|');
    return !text[-1];
}

bool scalar_parse(Arena *arena, const Scalar *scalar, const char *text, uint64_t *code)
{
    switch (scalar->kind) {
    case SCALAR_INTEGER:
    case SCALAR_ENUM:
        return parse_integer(scalar, text, code);
    case SCALAR_BOOL:
        return parse_bool(scalar, text, code);
    case SCALAR_FLAGS:
        return parse_flags(arena, scalar, text, code);
    case SCALAR_REAL:
        return parse_real(scalar, text, code);
    case SCALAR_FLOAT32:
        return parse_float32(text, code);
    }
    abort();
}

static const char *describe_members(Arena *arena, const char *start, const Scalar *scalar)
{
    enum {
        MOST_SHOWN = 4
    };
    const Members *members = scalar->members;
    size_t count = members->by_value.count;
    size_t shown = count > MOST_SHOWN ? MOST_SHOWN - 1 : count;
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < shown; i++) {
        buffer_format(&out, "%s%s", i ? ", " : start, members->by_value.items[i].def.name);
    }
    if (shown < count) {
        buffer_format(&out, " and %zu more", count - shown);
    }
    if (scalar->is_open) {
        buffer_text(&out, ", or any number up to ");
        int_write(&out, scalar->max);
    }
    return buffer_string(&out);
}

static const char *describe_range(Arena *arena, const char *start, const Scalar *scalar)
{
    Buffer out = {.arena = arena};
    buffer_text(&out, start);
    scalar_write(&out, scalar, scalar_integer_code(scalar, scalar->min));
    buffer_text(&out, " to ");
    scalar_write(&out, scalar, scalar_integer_code(scalar, scalar->max));
    return buffer_string(&out);
}

const char *scalar_describe(Arena *arena, const Scalar *scalar)
{
    switch (scalar->kind) {
    case SCALAR_INTEGER:
        return describe_range(arena, "", scalar);
    case SCALAR_BOOL:
        return "true or false";
    case SCALAR_ENUM:
        return describe_members(arena, "one of ", scalar);
    case SCALAR_FLAGS:
        return describe_members(arena, "any of ", scalar);
    case SCALAR_REAL:
        return describe_range(arena, "a real from ", scalar);
    case SCALAR_FLOAT32:
        return "a float32";
    }
    abort();
}
