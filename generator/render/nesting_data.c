#include "render/nesting_data.h"

#include "model/variant.h"

static Value chunks_data(Arena *arena, unsigned shift, unsigned bits, bool is_swapped)
{
    Values chunks = {0};
    for (unsigned done = 0; done < bits; done += 64) {
        unsigned size = LEAST(bits - done, 64);
        vec_push(arena, &chunks,
                 OBJECT(arena, "chunk", NULL,
                        {"shift", value_uint(shift + (is_swapped ? bits - done - size : done))},
                        {"inner_shift", value_uint(done)}, {"bits", value_uint(size)}));
    }
    return value_list(arena, chunks);
}

Value inner_data(Arena *arena, const View *view, const Field *field)
{
    const Record *record = field_record(field);
    if (!record) {
        return value_null();
    }
    Builder out = BUILD(
        arena, view, "inner", NULL, {"record", value_text(record->def.name)},
        {"bits", value_uint(record->bits)}, {"bytes", value_uint(record_bytes(record))},
        {"is_wide", value_bool(record->bits > 64)}, {"is_narrow", value_bool(record->bits <= 32)},
        {"is_packed", value_bool(record->is_packed)},
        {"is_big_endian", value_bool(record->is_big_endian)},
        {"is_constrained", value_bool(record->is_constrained)},
        {"chunks", chunks_data(arena, field_shift(field, 0), record->bits,
                               field_element(field)->is_swapped)});
    RUN_HOOKS(&out, inner, record);
    return builder_value(&out);
}

static Value member_data(Arena *arena, const Scalar *tag, const Member *member)
{
    return OBJECT(arena, "selecting member", &member->def.span,
                  {"member", value_text(member->def.name)},
                  {"value", value_int(scalar_integer(tag, member_code(tag, member)))},
                  {"code", value_uint(member_code(tag, member))});
}

typedef struct {
    const View *view;
    const Variant *variant;
} Cases;

static Value make_case(Arena *arena, const void *context, size_t index)
{
    const Cases *cases = context;
    const Case *choice = &cases->variant->cases.items[index];
    const Scalar *tag = &cases->variant->tag->shape.scalar;
    Values members = {0};
    vec_each(const Member, member, &tag->members->by_value) {
        if (case_has_code(choice, member_code(tag, member))) {
            vec_push(arena, &members, member_data(arena, tag, member));
        }
    }
    return OBJECT(arena, "case", NULL, {"number", value_uint(index + 1)},
                  {"is_else", value_bool(choice->is_else)},
                  {"selected_by", value_list(arena, members)},
                  {"shift", value_uint(choice->field.lowest_bit)},
                  {"is_swapped", value_bool(choice->field.shape.is_swapped)},
                  {"inner", inner_data(arena, cases->view, &choice->field)});
}

Value variant_data(Arena *arena, const View *view, const Record *record, const Field *field)
{
    const Variant *variant = field_variant(field);
    if (!variant) {
        return value_null();
    }
    const Case *last = &variant->cases.items[variant->cases.count - 1];
    Builder out = BUILD(
        arena, view, "variant", NULL, {"tag", value_text(variant->tag->def.name)},
        {"shares_tag", value_bool(selected_data(arena, record, variant->tag).list->count > 1)},
        {"else_number", value_uint(last->is_else ? variant->cases.count : 0)},
        {"chunks", chunks_data(arena, field->lowest_bit, variant->bits, false)},
        {"cases", value_lazy_list(arena, variant->cases.count, make_case,
                                  arena_copy(arena, (&(Cases){view, variant})))});
    RUN_HOOKS(&out, variant, (FieldRef){record, variant->tag});
    return builder_value(&out);
}

Value selected_data(Arena *arena, const Record *record, const Field *field)
{
    Strings names = {0};
    for (size_t i = 0; record->has_variants && i < record->fields.count; i++) {
        const Field *other = &record->fields.items[i];
        if (field_variant(other) && field_variant(other)->tag == field) {
            vec_push(arena, &names, other->def.name);
        }
    }
    return names.count ? value_strings(arena, names) : value_null();
}
