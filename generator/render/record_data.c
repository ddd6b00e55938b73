/* Types, fields, records and pools as template data. */
#include "render/data.h"

#include <float.h>

/* What a getter returns or, if `widest`, what a setter takes. */
static const char *c_value_type(Arena *arena, const Schema *schema, const Type *type, bool widest)
{
    switch (type->kind) {
    case TYPE_REAL:
        return "double";
    case TYPE_FLOAT32:
        return "float";
    case TYPE_RECORD:
        return text_join(arena, schema->prefix, type->record->def.name);
    default:
        return type->kind == TYPE_BOOL && !widest
                   ? "bool"
                   : c_integer_type(widest ? 64 : type->bits, type->is_signed);
    }
}

static Value bound(const Type *type, bool upper)
{
    switch (type->kind) {
    case TYPE_REAL:
        return value_real(upper ? type->high : type->low);
    case TYPE_FLOAT32:
        return value_real(upper ? FLT_MAX : -FLT_MAX);
    case TYPE_RECORD:
        return value_null();
    default:
        return value_int(upper ? type->max : type->min);
    }
}

static Value make_member(Arena *arena, const void *context, size_t index)
{
    const Member *member = &((const Members *)context)->by_value.items[index];
    return OBJECT(arena, "member", &member->def.span, DEFINITION_ENTRIES(&member->def),
                  {"value", value_uint(member->value)});
}

/* `c_name` is that of the type or field being described. Members are listed only where they are
 * defined, which is how a template knows to declare them there. */
static Value enumeration_data(Arena *arena, const Schema *schema, const Type *type,
                              const NamedType *named, const char *c_name)
{
    if (!type_has_members(type)) {
        return value_null();
    }
    const Members *members = type->members;
    const NamedType *owner = members->owner;
    bool listed = named || !owner;
    return OBJECT(
        arena, "enumeration", NULL,
        {"c_name", value_text(listed ? c_name : text_join(arena, schema->prefix, owner->def.name))},
        {"is_defined_here", value_bool(listed)},
        {"members",
         value_lazy_list(arena, listed ? members->by_value.count : 0, make_member, members)});
}

static bool checks_min(const Type *type)
{
    return type->kind == TYPE_INTEGER &&
           type->min.bits != (type->is_signed ? UINT64_C(1) << 63 : 0);
}

static bool checks_max(const Type *type)
{
    return (type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL) &&
           type->max.bits != low_mask(64 - type->is_signed);
}

/* Whether some argument of a setter is not allowed. */
static bool can_refuse(const Type *type)
{
    switch (type->kind) {
    case TYPE_INTEGER:
        return checks_min(type) || checks_max(type);
    case TYPE_FLAGS:
        return type->max.bits != UINT64_MAX;
    case TYPE_FLOAT32:
    case TYPE_RECORD:
        return type_is_constrained(type);
    default:
        return true;
    }
}

/* clang-format off */
#define TYPE_ENTRIES(arena, schema, type) \
    {"kind", value_text(type_kind_name((type)->kind))}, \
    {"type", value_text((type)->named ? (type)->named->def.name : NULL)}, \
    {"bits", value_uint((type)->bits)}, \
    {"min", bound(type, false)}, \
    {"max", bound(type, true)}, \
    {"capacity", value_uint(type_capacity(type))}, \
    {"used", value_if((type)->has_used, value_uint((type)->used))}, \
    {"headroom", (type)->has_used ? value_uint(type_headroom(type)) : value_null()}, \
    {"c_type", value_text(c_value_type(arena, schema, type, false))}, \
    {"is_integer", value_bool((type)->kind == TYPE_INTEGER)}, \
    {"is_signed", value_bool((type)->is_signed)}, \
    {"is_bool", value_bool((type)->kind == TYPE_BOOL)}, \
    {"is_enum", value_bool((type)->kind == TYPE_ENUM)}, \
    {"is_flags", value_bool((type)->kind == TYPE_FLAGS)}, \
    {"is_real", value_bool((type)->kind == TYPE_REAL)}, \
    {"is_float32", value_bool((type)->kind == TYPE_FLOAT32)}, \
    {"nested", value_text((type)->kind == TYPE_RECORD ? (type)->record->def.name : NULL)}, \
    {"is_discrete", value_bool(type_is_discrete(type))}, \
    {"is_constrained", value_bool(type_is_constrained(type))}
/* clang-format on */

Value named_type_data(Arena *arena, const Schema *schema, const NamedType *named)
{
    const Type *type = &named->type;
    const char *c_name = text_join(arena, schema->prefix, named->def.name);
    return OBJECT(arena, "type", &named->def.span, DEFINITION_ENTRIES(&named->def),
                  {"c_name", value_text(c_name)}, TYPE_ENTRIES(arena, schema, type),
                  {"enumeration", enumeration_data(arena, schema, type, named, c_name)});
}

Value field_data(Arena *arena, const Schema *schema, const Record *record, const Field *field)
{
    const Type *type = &field->type;
    const char *c_record = text_join(arena, schema->prefix, record->def.name);
    const char *c_name = text_join(arena, c_record, "_", field->def.name);
    unsigned lowest = field_lowest_bit(record, field);
    unsigned highest = lowest + field_width(field) - 1;
    return OBJECT(
        arena, "field", &field->def.span, DEFINITION_ENTRIES(&field->def),
        {"c_name", value_text(c_name)}, {"c_record", value_text(c_record)},
        {"c_member", value_text(field->c_member)},
        {"c_argument", value_text(c_value_type(arena, schema, type, true))},
        {"shift", value_uint(field_shift(record, field, 0))}, {"lowest_bit", value_uint(lowest)},
        {"highest_bit", value_if(highest > lowest, value_uint(highest))},
        {"count", value_if(field->is_array, value_uint(field->count))},
        {"default_code", value_uint(field->default_code)},
        {"is_pinned", value_bool(field->is_pinned)}, TYPE_ENTRIES(arena, schema, type),
        {"nested_raw_type",
         value_text(type->kind == TYPE_RECORD ? c_integer_type(type->bits, false) : NULL)},
        {"enumeration", enumeration_data(arena, schema, type, NULL, c_name)},
        {"can_refuse", value_bool(can_refuse(type))}, {"checks_min", value_bool(checks_min(type))},
        {"checks_max", value_bool(checks_max(type))});
}

static bool is_bit_field(const Field *field)
{
    return field && !field_is_reserved(field) && !field->is_array && type_is_discrete(&field->type);
}

static Value struct_member(Arena *arena, const Record *record, const Field *field, unsigned bits)
{
    return OBJECT(
        arena, "bit-field", NULL, {"c_member", value_text(field ? field->c_member : NULL)},
        {"c_type", value_text(c_integer_type(record->bits, field && field->type.is_signed))},
        {"is_signed", value_bool(field && field->type.is_signed)}, {"bits", value_uint(bits)});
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
    bool kinds[TYPE_RECORD + 1] = {false};
    bool is_signed = false;
    bool is_wide = false;
    vec_each(Record *const, record, &schema->records) {
        is_wide |= (*record)->bits > 64;
        each_field(field, *record) {
            kinds[field->type.kind] = true;
            is_signed |= field->type.is_signed;
        }
    }
    return OBJECT(arena, "helpers", NULL, {"wide", value_bool(is_wide)},
                  {"signed", value_bool(is_signed)}, {"real", value_bool(kinds[TYPE_REAL])},
                  {"float32", value_bool(kinds[TYPE_FLOAT32])},
                  {"decimal", value_bool(kinds[TYPE_REAL] || kinds[TYPE_FLOAT32])},
                  {"enum", value_bool(kinds[TYPE_ENUM])}, {"flags", value_bool(kinds[TYPE_FLAGS])});
}
