#include "model/literal.h"

#include "model/describe.h"

#include <float.h>
#include <math.h>

static void write_flags(Buffer *out, const Type *type, uint64_t code)
{
    const char *separator = "";
    for (unsigned bit = 0; bit < type->bits; bit++) {
        const Member *flag = member_with_value(type->members, UINT64_C(1) << bit);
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

static void write_nested(Buffer *out, const Record *record, uint64_t code)
{
    const char *separator = "";
    buffer_char(out, '{');
    each_field(field, record) {
        buffer_text(out, separator);
        field_write(out, record, field, &code);
        separator = " ";
    }
    buffer_char(out, '}');
}

typedef union {
    uint32_t code;
    float value;
} Float32;

void code_write(Buffer *out, const Type *type, uint64_t code)
{
    const Member *member = type->kind == TYPE_ENUM ? member_with_value(type->members, code) : NULL;
    if (member) {
        buffer_text(out, member->def.name);
    } else if (type->kind == TYPE_BOOL) {
        buffer_text(out, code ? "true" : "false");
    } else if (type->kind == TYPE_FLAGS) {
        write_flags(out, type, code);
    } else if (type->kind == TYPE_REAL) {
        real_write(out, real_from_code(type, code), false);
    } else if (type->kind == TYPE_FLOAT32) {
        real_write(out, (Float32){.code = (uint32_t)code}.value, true);
    } else if (type->kind == TYPE_RECORD && !record_overflows(type->record)) {
        write_nested(out, type->record, code);
    } else {
        int_write(out, type_integer(type, code));
    }
}

const char *code_text(Arena *arena, const Type *type, uint64_t code)
{
    Buffer text = {.arena = arena};
    code_write(&text, type, code);
    return buffer_string(&text);
}

void field_write(Buffer *out, const Record *record, const Field *field, const uint64_t *words)
{
    buffer_text(out, field->def.name);
    buffer_text(out, field->is_array ? "=[" : "=");
    for (unsigned i = 0; i < field->count; i++) {
        buffer_text(out, i ? "," : "");
        code_write(out, &field->type,
                   words_get(words, field_shift(record, field, i), field->type.bits));
    }
    buffer_text(out, field->is_array ? "]" : "");
}

static bool parse_float32(const char *text, uint64_t *code)
{
    static const char *const specials[] = {"inf", "-inf", "nan", "-nan", "-0", NULL};
    double value;
    if (text_choice(text, specials) >= 0) {
        value = strtod(text, NULL);
    } else if (!real_parse(text, &value) || fabs(value) >= (double)FLT_MAX + 0x1p103) {
        return false; /* from half a step past the largest float, it rounds to infinity */
    }
    *code = (Float32){.value = (float)value}.code;
    return true;
}

/* A member's name, true or false, or an integer. */
static bool parse_discrete(const Type *type, const char *text, uint64_t *code)
{
    const Member *member = type_has_members(type) ? member_named(type->members, text) : NULL;
    bool truth;
    Int value;
    if (member) {
        value = int_unsigned(member->value);
    } else if (type->kind == TYPE_BOOL && bool_parse(text, &truth)) {
        value = int_unsigned(truth);
    } else if (int_parse(text, &value) != PARSE_OK) {
        return false;
    }
    *code = value.bits & low_mask(type->bits);
    return type_allows_integer(type, value);
}

static bool parse_flags(Arena *arena, const Type *type, const char *text, uint64_t *code)
{
    *code = 0;
    do {
        text += strspn(text, " ");
        size_t size = strcspn(text, " |");
        uint64_t flag;
        if (!parse_discrete(type, text_copy(arena, text, size), &flag)) {
            return false;
        }
        *code |= flag;
        text += size + strspn(text + size, " ");
    } while (*text++ == '|');
    return !text[-1];
}

/* What stands between `open` and `close`, or null if the text is not so bracketed. */
static const char *inside(Arena *arena, const char *text, const char *open, const char *close)
{
    return text_starts_with(text, open) && text_ends_with(text, close)
               ? text_copy(arena, text + 1, strlen(text) - 2)
               : NULL;
}

/* Fields that are not named keep the record's default. */
static bool parse_nested(Arena *arena, const Type *type, const char *text, uint64_t *code)
{
    const char *pairs = inside(arena, text, "{", "}");
    if (!pairs || record_overflows(type->record)) {
        return parse_discrete(type, text, code);
    }
    *code = type_default(type);
    return !record_assign(arena, type->record, pairs, code);
}

bool code_parse(Arena *arena, const Type *type, const char *text, uint64_t *code)
{
    double value;
    switch (type->kind) {
    case TYPE_FLAGS:
        return parse_flags(arena, type, text, code);
    case TYPE_RECORD:
        return parse_nested(arena, type, text, code);
    case TYPE_FLOAT32:
        return parse_float32(text, code);
    case TYPE_REAL:
        if (!real_parse(text, &value) || value < type->low || value > type->high) {
            return false;
        }
        *code = real_to_code(type, value);
        return true;
    default:
        return parse_discrete(type, text, code);
    }
}

/* Cuts `text` at each separator that is outside brackets. */
static Strings split(Arena *arena, const char *text, const char *separators)
{
    Strings parts = {0};
    while (*(text += strspn(text, separators))) {
        const char *start = text;
        for (int depth = 0; *text && (depth || !strchr(separators, *text)); text++) {
            depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
        }
        vec_push(arena, &parts, text_copy(arena, start, (size_t)(text - start)));
    }
    return parts;
}

static const char *parse_element(Arena *arena, const Field *field, const char *text, uint64_t *code)
{
    const char *pairs = field->type.kind == TYPE_RECORD ? inside(arena, text, "{", "}") : NULL;
    if (pairs) {
        *code = field->default_code;
        return record_assign(arena, field->type.record, pairs, code);
    }
    if (code_parse(arena, &field->type, text, code)) {
        return NULL;
    }
    return text_format(arena, "`%s` is no value of `%s`, which takes %s", text, field->def.name,
                       type_describe(arena, &field->type));
}

static const char *assign_field(Arena *arena, const Record *record, const Field *field,
                                const char *text, uint64_t *words)
{
    Strings elements = {&text, 1, 1};
    if (field->is_array) {
        const char *list = inside(arena, text, "[", "]");
        elements = split(arena, list ? list : "", ", ");
    }
    if (elements.count != field->count) {
        return text_format(arena, "`%s` takes a list of %u value%s, in [brackets]", field->def.name,
                           field->count, plural(field->count));
    }
    for (unsigned i = 0; i < field->count; i++) {
        uint64_t code = 0;
        const char *problem = parse_element(arena, field, elements.items[i], &code);
        if (problem) {
            return problem;
        }
        words_put(words, field_shift(record, field, i), field->type.bits, code);
    }
    return NULL;
}

static const char *describe_unknown_field(Arena *arena, const Record *record, const char *name)
{
    Nearest nearest = {.wanted = name};
    record_offer_fields(arena, record, false, &nearest);
    return text_format(arena, "`%s` has no field `%s`%s", record->def.name, name,
                       nearest.best ? text_join(arena, "; did you mean `", nearest.best, "`?")
                                    : "");
}

const char *record_assign(Arena *arena, const Record *record, const char *text, uint64_t *words)
{
    Map assigned = {0};
    Strings pairs = split(arena, text, " \n");
    vec_each(const char *, pair, &pairs) {
        const char *equals = strchr(*pair, '=');
        if (!equals) {
            return text_format(arena, "`%s` is not of the form FIELD=VALUE", *pair);
        }
        const char *name = text_copy(arena, *pair, (size_t)(equals - *pair));
        const Field *field = record_field(record, name);
        if (!field) {
            return describe_unknown_field(arena, record, name);
        }
        if (map_add(arena, &assigned, name, 0) != MAP_ABSENT) {
            return text_format(arena, "`%s` is given twice", name);
        }
        const char *problem = assign_field(arena, record, field, equals + 1, words);
        if (problem) {
            return problem;
        }
    }
    return NULL;
}
