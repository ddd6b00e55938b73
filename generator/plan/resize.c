/* What a wanted capacity means for each sort of type. */
#include "model/describe.h"
#include "plan/draft.h"

#include <inttypes.h>

uint64_t capacity_within(const Type *type, unsigned bits)
{
    Type widest = type_of_width(TYPE_INTEGER, bits, type->is_signed);
    if (type->bound == BOUND_BY_RANGE) {
        if (!type_allows_integer(&widest, type->min)) {
            return 0;
        }
        widest.min = type->min;
    }
    bool possible = type->kind == TYPE_REAL
                        ? bits <= MAX_REAL_BITS
                        : !type_has_members(type) || bits >= type_fewest_bits(type);
    return possible ? type_capacity(&widest) : 0;
}

static void add_edit(Draft *draft, Sizable target, EditKey key, Int value)
{
    vec_push(draft->arena, &draft->edits.values, (ValueEdit){target.def, target.path, key, value});
}

/* A type that is bounded by `bits` gets the fewest that hold the capacity. One that is bounded by
 * its values gets exactly that many, and keeps any spare room unless it shrinks. */
static Type resized(Draft *draft, Resize resize, unsigned fewest)
{
    const Type *old = resize.target.type;
    Type type = *old;
    bool by_values = old->bound != BOUND_BY_BITS;
    bool keeps_room = by_values && old->has_bits && resize.capacity >= type_capacity(old);
    type.bits = keeps_room && old->bits > fewest ? old->bits : fewest;
    if (by_values) {
        uint64_t max = old->min.bits + (resize.capacity - 1);
        type.max = (Int){max, old->is_signed && max > INT64_MAX};
    } else if (!type_has_members(old)) {
        Type full = type_of_width(old->kind, fewest, old->is_signed);
        type.min = full.min;
        type.max = full.max;
    }
    if (by_values && !int_equal(type.max, old->max)) {
        bool is_range = old->bound == BOUND_BY_RANGE;
        add_edit(draft, resize.target, is_range ? EDIT_RANGE_END : EDIT_CAPACITY,
                 is_range ? type.max : int_unsigned(resize.capacity));
    }
    if (type.bits != old->bits && (old->has_bits || !by_values)) {
        add_edit(draft, resize.target, EDIT_BITS, int_unsigned(type.bits));
    }
    return type;
}

/* Takes the new width and bounds; `used` and `named` are the holder's own. */
static void adopt(Type *type, const Type *sized)
{
    type->bits = sized->bits;
    type->min = sized->min;
    type->max = sized->max;
}

static void resize_field(Draft *draft, Field *field, const Type *sized)
{
    Type old = field->type;
    adopt(&field->type, sized);
    if (!field->has_default) {
        field->default_code = type_default(&field->type);
    } else if (old.kind == TYPE_REAL) {
        field->default_code = real_to_code(sized, real_from_code(&old, field->default_code));
    } else {
        Int value = type_integer(&old, field->default_code);
        field->default_code = value.bits & low_mask(sized->bits);
        if (!type_allows_integer(sized, value)) {
            diag_error(draft->diag, RULE_BAD_WISH, field->def.span,
                       "the default of `%s` would not be among its values, %s", field->def.name,
                       type_describe(draft->arena, sized));
            diag_mend(draft->diag, "ask for more values, or change the default first");
        }
    }
}

/* The type that a wish asks for; null after an error. */
static const Type *wished_type(Draft *draft, Resize resize)
{
    unsigned fewest = 1;
    while (fewest <= 64 && capacity_within(resize.target.type, fewest) < resize.capacity) {
        fewest++;
    }
    if (fewest > 64) {
        diag_error(draft->diag, RULE_BAD_WISH, resize.target.def->span,
                   "`%s` cannot have %" PRIu64 " values", resize.target.path, resize.capacity);
        diag_mend(draft->diag, "a real has at most %d bits, and any other value 64", MAX_REAL_BITS);
        return NULL;
    }
    Type *type = arena_new(draft->arena, Type);
    *type = resized(draft, resize, fewest);
    return type;
}

/* The entry of `types`, one for each resize, that is for this target; or null. */
static const Type *type_for(const Wishes *wishes, const Type *const *types, Sizable target)
{
    size_t position = map_find(&wishes->resize_positions, target.path);
    return position == MAP_ABSENT ? NULL : types[position];
}

void draft_resize(Draft *draft, const Wishes *wishes)
{
    const Type **types = arena_array(draft->arena, const Type *, wishes->resizes.count);
    for (size_t i = 0; i < wishes->resizes.count; i++) {
        types[i] = wished_type(draft, wishes->resizes.items[i]);
    }
    for (size_t i = 0; i < draft->original->types.count; i++) {
        const NamedType *named = &draft->original->types.items[i];
        const Type *sized =
            type_for(wishes, types, sizable(&named->def, &named->type, named->def.name));
        if (sized) {
            adopt(&draft->schema->types.items[i].type, sized);
        }
    }
    for (size_t i = 0; i < draft->schema->records.count; i++) {
        vec_each(Piece, piece, &draft->pieces[i]) {
            const Type *sized =
                field_is_reserved(&piece->field)
                    ? NULL
                    : type_for(wishes, types, sizable_field(draft->arena, piece->origin));
            if (sized) {
                resize_field(draft, &piece->field, sized);
            }
        }
    }
}
