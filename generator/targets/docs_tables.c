#include "targets/docs_tables.h"

#include "model/describe.h"
#include "model/variant.h"

enum {
    MOST_ELSE_MEMBERS = 8,
    MOST_KIND_COLUMNS = 12
};

/* A case names the members that the schema lists for it. `else` names only its first few. */
static Value make_case_row(Arena *arena, const void *context, size_t index)
{
    const Variant *variant = context;
    const Case *choice = &variant->cases.items[index];
    const Scalar *tag = &variant->tag->shape.scalar;
    size_t listed = choice->codes.count;
    size_t count = choice->is_else ? tag->members->by_value.count - listed : listed;
    size_t shown = choice->is_else ? LEAST(count, MOST_ELSE_MEMBERS) : count;
    Strings names = {0};
    for (size_t i = 0; names.count < shown; i++) {
        const Member *member = choice->is_else ? &tag->members->by_value.items[i]
                                               : member_with_code(tag, choice->codes.items[i]);
        if (case_has_code(choice, member_code(tag, member))) {
            vec_push(arena, &names, member->def.name);
        }
    }
    const Shape *shape = &choice->field.shape;
    return OBJECT(
        arena, "case row", NULL, {"members", value_strings(arena, names)},
        {"count", value_if(count > shown, value_uint(count - shown))},
        {"is_else", value_bool(choice->is_else)}, {"record", value_text(shape->record->def.name)},
        {"is_swapped", value_bool(shape->is_swapped)},
        {"shift", value_uint(choice->field.lowest_bit)}, {"bits", value_uint(shape_bits(shape))});
}

void docs_extend_field(Builder *out, FieldRef ref)
{
    const Variant *variant = field_variant(ref.field);
    ADD_KEYS(out, {"rows", variant ? value_lazy_list(out->arena, variant->cases.count,
                                                     make_case_row, variant)
                                   : value_null()});
}

/* With too many kinds for a column each, a property's rules are told in words. */
void docs_extend_property(Builder *out, const Property *property)
{
    const Schema *schema = out->view->schema;
    ADD_KEYS(out, {"description", value_text(schema->kinds.count > MOST_KIND_COLUMNS
                                                 ? send_describe(out->arena, schema, property)
                                                 : NULL)});
}
