/* Types, fields, records and pools as template data. */
#include "render/data.h"

#include "render/bitmap.h"

/* What a getter returns or, if `widest`, what a setter takes. */
static const char *c_value_type(Arena *arena, const Schema *schema, const Shape *type, bool widest)
{
    if (shape_record(type)) {
        return text_join(arena, schema->prefix, type->record->def.name);
    }
    const Scalar *scalar = &type->scalar;
    switch (scalar->kind) {
    case SCALAR_INTEGER:
    case SCALAR_ENUM:
    case SCALAR_FLAGS:
        return c_integer_type(widest ? 64 : scalar->bits, scalar->is_signed);
    case SCALAR_BOOL:
        return widest ? "uint64_t" : "bool";
    case SCALAR_REAL:
        return "double";
    case SCALAR_FLOAT32:
        return "float";
    }
    abort();
}

static Value bound(const Shape *type, bool upper)
{
    return shape_scalar(type) ? scalar_bound(&type->scalar, upper) : value_null();
}

static bool is_kind(const Shape *type, ScalarKind kind)
{
    return shape_scalar(type) && type->scalar.kind == kind;
}

static Value make_member(Arena *arena, const void *context, size_t index)
{
    const Member *member = &((const Members *)context)->by_value.items[index];
    return OBJECT(arena, "member", &member->def.span, DEFINITION_ENTRIES(&member->def),
                  {"value", value_uint(member->value)});
}

/* `c_name` is that of the type or field being described. Members are listed only where they are
 * defined, which is how a template knows to declare them there. */
static Value enumeration_data(Arena *arena, const Schema *schema, const Shape *type,
                              const NamedType *named, const char *c_name)
{
    if (!shape_members(type)) {
        return value_null();
    }
    const Members *members = shape_members(type);
    const NamedType *owner = members->owner;
    bool listed = named || !owner;
    return OBJECT(
        arena, "enumeration", NULL,
        {"c_name", value_text(listed ? c_name : text_join(arena, schema->prefix, owner->def.name))},
        {"is_defined_here", value_bool(listed)},
        {"members",
         value_lazy_list(arena, listed ? members->by_value.count : 0, make_member, members)});
}

static bool checks_min(const Shape *type)
{
    return is_kind(type, SCALAR_INTEGER) &&
           type->scalar.min.bits != (type->scalar.is_signed ? UINT64_C(1) << 63 : 0);
}

static bool checks_max(const Shape *type)
{
    return shape_is_discrete(type) && !shape_members(type) &&
           type->scalar.max.bits != low_mask(64 - type->scalar.is_signed);
}

/* Whether some argument of a setter is not allowed. */
static bool can_refuse(const Shape *type)
{
    if (shape_record(type)) {
        return shape_is_constrained(type);
    }
    switch (type->scalar.kind) {
    case SCALAR_INTEGER:
        return checks_min(type) || checks_max(type);
    case SCALAR_FLAGS:
        return type->scalar.max.bits != UINT64_MAX;
    case SCALAR_BOOL:
    case SCALAR_ENUM:
    case SCALAR_REAL:
        return true;
    case SCALAR_FLOAT32:
        return false;
    }
    abort();
}

/* clang-format off */
#define TYPE_ENTRIES(arena, schema, type) \
    {"kind", value_text(shape_kind_name(type))}, \
    {"type", value_text((type)->named ? (type)->named->def.name : NULL)}, \
    {"bits", value_uint(shape_bits(type))}, \
    {"min", bound(type, false)}, \
    {"max", bound(type, true)}, \
    {"capacity", value_uint(shape_capacity(type))}, \
    {"used", (type)->used ? value_uint((type)->used->count) : value_null()}, \
    {"headroom", (type)->used ? value_uint(shape_headroom(type)) : value_null()}, \
    {"c_type", value_text(c_value_type(arena, schema, type, false))}, \
    {"is_integer", value_bool(is_kind(type, SCALAR_INTEGER))}, \
    {"is_signed", value_bool(shape_is_signed(type))}, \
    {"is_bool", value_bool(is_kind(type, SCALAR_BOOL))}, \
    {"is_enum", value_bool(is_kind(type, SCALAR_ENUM))}, \
    {"is_flags", value_bool(is_kind(type, SCALAR_FLAGS))}, \
    {"is_real", value_bool(is_kind(type, SCALAR_REAL))}, \
    {"is_float32", value_bool(is_kind(type, SCALAR_FLOAT32))}, \
    {"nested", value_text(shape_record(type) ? (type)->record->def.name : NULL)}, \
    {"is_discrete", value_bool(shape_is_discrete(type))}, \
    {"is_constrained", value_bool(shape_is_constrained(type))}
/* clang-format on */

Value named_type_data(Arena *arena, const Schema *schema, const NamedType *named)
{
    const Shape *type = &named->shape;
    const char *c_name = text_join(arena, schema->prefix, named->def.name);
    return OBJECT(arena, "type", &named->def.span, DEFINITION_ENTRIES(&named->def),
                  {"c_name", value_text(c_name)}, TYPE_ENTRIES(arena, schema, type),
                  {"enumeration", enumeration_data(arena, schema, type, named, c_name)});
}

Value field_data(Arena *arena, const Schema *schema, const Record *record, const Field *field)
{
    const Shape *type = field_element(field);
    const char *c_record = text_join(arena, schema->prefix, record->def.name);
    const char *c_name = text_join(arena, c_record, "_", field->def.name);
    unsigned lowest = field->lowest_bit;
    unsigned highest = lowest + field_width(field) - 1;
    return OBJECT(arena, "field", &field->def.span, DEFINITION_ENTRIES(&field->def),
                  {"c_name", value_text(c_name)}, {"c_record", value_text(c_record)},
                  {"c_member", value_text(field->c_member)},
                  {"c_argument", value_text(c_value_type(arena, schema, type, true))},
                  {"shift", value_uint(field_shift(field, 0))}, {"lowest_bit", value_uint(lowest)},
                  {"highest_bit", value_if(highest > lowest, value_uint(highest))},
                  {"count", value_if(field_is_array(field), value_uint(field_count(field)))},
                  {"default_code", value_uint(field->default_words[0])},
                  {"is_pinned", value_bool(field->is_pinned)}, TYPE_ENTRIES(arena, schema, type),
                  {"nested_raw_type",
                   value_text(shape_record(type) ? c_integer_type(shape_bits(type), false) : NULL)},
                  {"enumeration", enumeration_data(arena, schema, type, NULL, c_name)},
                  {"can_refuse", value_bool(can_refuse(type))},
                  {"checks_min", value_bool(checks_min(type))},
                  {"checks_max", value_bool(checks_max(type))});
}

static bool is_bit_field(const Field *field)
{
    return field && !field_is_reserved(field) && !field_is_array(field) &&
           shape_is_discrete(field_element(field));
}

static Value struct_member(Arena *arena, const Record *record, const Field *field, unsigned bits)
{
    return OBJECT(
        arena, "bit-field", NULL, {"c_member", value_text(field ? field->c_member : NULL)},
        {"c_type",
         value_text(c_integer_type(record->bits, field && shape_is_signed(field_element(field))))},
        {"is_signed", value_bool(field && shape_is_signed(field_element(field)))},
        {"bits", value_uint(bits)});
}

/* The members of `.fields` in both orders, or null if no field can be one. */
static Value bit_fields_data(Arena *arena, const Record *record)
{
    if (record->bits > 64) {
        return value_null();
    }
    Values upward = {0};
    unsigned next = 0;
    Segments segments = record_segments(arena, record);
    vec_reserve(arena, &upward, segments.count + 1);
    vec_each(const Segment, segment, &segments) {
        if (is_bit_field(segment->field)) {
            if (segment->shift > next) {
                vec_push(arena, &upward, struct_member(arena, record, NULL, segment->shift - next));
            }
            vec_push(arena, &upward, struct_member(arena, record, segment->field, segment->bits));
            next = segment->shift + segment->bits;
        }
    }
    if (!upward.count) {
        return value_null();
    }
    if (next < storage_bits(record->bits)) {
        vec_push(arena, &upward,
                 struct_member(arena, record, NULL, storage_bits(record->bits) - next));
    }
    Values downward = {0};
    vec_reserve(arena, &downward, upward.count);
    for (size_t i = upward.count; i-- > 0;) {
        vec_push(arena, &downward, upward.items[i]);
    }
    return OBJECT(arena, "bit-fields", NULL, {"from_lsb", value_list(arena, upward)},
                  {"from_msb", value_list(arena, downward)},
                  {"is_single", value_bool(upward.count == 1)});
}

Value record_data(Arena *arena, const Schema *schema, const Record *record)
{
    Values fields = {0};
    vec_reserve(arena, &fields, record->fields.count);
    each_field(field, record) {
        vec_push(arena, &fields, field_data(arena, schema, record, field));
    }
    Values carriers = {0};
    vec_each(const Property *const, property, &record->carriers) {
        vec_push(arena, &carriers,
                 OBJECT(arena, "carrier", NULL, {"name", value_text((*property)->def.name)},
                        {"bits", value_uint((*property)->bits)}));
    }
    return OBJECT(
        arena, "record", &record->def.span, DEFINITION_ENTRIES(&record->def),
        {"c_name", value_text(text_join(arena, schema->prefix, record->def.name))},
        {"bits", value_uint(record->bits)}, {"used_bits", value_uint(record->used_bits)},
        {"spare_bits", value_uint(record->bits - record->used_bits)},
        {"wire_bits", value_uint(record->wire_bits)}, {"bytes", value_uint(record_bytes(record))},
        {"fingerprint", fingerprint_data(arena, record->fingerprint)},
        {"fills_from_msb", value_bool(record->fills_from_msb)},
        {"is_big_endian", value_bool(record->is_big_endian)},
        {"is_stored", value_bool(record->is_stored)},
        {"is_constrained", value_bool(record->is_constrained)},
        {"pool", value_text(record->pool ? record->pool->def.name : NULL)},
        {"carriers", value_list(arena, carriers)},
        {"raw_type", value_text(c_integer_type(record->bits, false))},
        {"is_narrow", value_bool(record->bits <= 32)}, {"is_wide", value_bool(record->bits > 64)},
        {"words", value_uint(record_words(record))},
        {"default_words", words_data(arena, record->default_words, record_words(record))},
        {"bit_map", value_strings(arena, bitmap_comment(arena, record))},
        {"bit_fields", bit_fields_data(arena, record)}, {"fields", value_list(arena, fields)});
}

Value pool_data(Arena *arena, const Pool *pool)
{
    Strings names = {0};
    uint64_t bits = 0;
    uint64_t used = 0;
    vec_each(Record *const, record, &pool->records) {
        vec_push(arena, &names, (*record)->def.name);
        bits += (*record)->bits;
        used += (*record)->used_bits;
    }
    return OBJECT(arena, "pool", &pool->def.span, DEFINITION_ENTRIES(&pool->def),
                  {"records", value_strings(arena, names)}, {"bits", value_uint(bits)},
                  {"used_bits", value_uint(used)}, {"spare_bits", value_uint(bits - used)});
}

Value helpers_data(Arena *arena, const Schema *schema)
{
    bool kinds[SCALAR_FLOAT32 + 1] = {false};
    bool is_signed = false;
    bool is_wide = false;
    vec_each(Record *const, record, &schema->records) {
        is_wide |= (*record)->bits > 64;
        each_field(field, *record) {
            if (field_scalar(field)) {
                kinds[field_scalar(field)->kind] = true;
            }
            is_signed |= shape_is_signed(field_element(field));
        }
    }
    return OBJECT(
        arena, "helpers", NULL, {"wide", value_bool(is_wide)}, {"signed", value_bool(is_signed)},
        {"real", value_bool(kinds[SCALAR_REAL])}, {"float32", value_bool(kinds[SCALAR_FLOAT32])},
        {"decimal", value_bool(kinds[SCALAR_REAL] || kinds[SCALAR_FLOAT32])},
        {"enum", value_bool(kinds[SCALAR_ENUM])}, {"flags", value_bool(kinds[SCALAR_FLAGS])});
}
