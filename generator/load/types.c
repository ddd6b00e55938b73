/* Value types. At most one key says which values there are; `bits` may add room beside it. */
#include "base/ieee.h"
#include "load/loader.h"

#include <math.h>

const char *const builtin_type_names[] = {"bool", "float32", "text", NULL};

static const Shape broken = {.kind = SHAPE_BLANK};

static Shape read_plain(Loader *loader, const Keys *keys)
{
    if (!keys->at[KEY_BITS] && !keys->has_stray) {
        diag_error(loader->diag, RULE_MISSING_KEY, keys->node->span,
                   "nothing says which values this holds");
        diag_mend(loader->diag,
                  "add `bits`, `capacity`, `range`, `enum`, `flags`, `real` or `type`");
    }
    unsigned bits = read_size(loader, keys, KEY_BITS, 64);
    bool is_signed = read_bool(loader, keys->at[KEY_SIGNED], false);
    return bits ? shape_of(scalar_of_width(SCALAR_INTEGER, bits, is_signed)) : broken;
}

static Shape read_capacity(Loader *loader, const Node *node)
{
    uint64_t capacity;
    return read_bounded(loader, node, KEY_CAPACITY, 1, UINT64_MAX, &capacity)
               ? shape_of((Scalar){.kind = SCALAR_INTEGER,
                                   .bound = BOUND_BY_CAPACITY,
                                   .max = int_unsigned(capacity - 1)})
               : broken;
}

static bool is_pair(Loader *loader, const Node *node)
{
    if (node->kind != NODE_LIST || node->count != 2) {
        diag_error(loader->diag, RULE_WRONG_SHAPE, node->span, "expected two bounds");
        diag_mend(loader->diag, "write `[lowest, highest]`");
    }
    return node->kind == NODE_LIST && node->count == 2;
}

static Shape refuse_bounds(Loader *loader, const Node *node, const char *problem, const char *mend)
{
    diag_error(loader->diag, RULE_BAD_VALUE, node->span, "%s", problem);
    diag_mend(loader->diag, "%s", mend);
    return broken;
}

static Shape read_range(Loader *loader, const Node *node)
{
    Scalar type = {.kind = SCALAR_INTEGER, .bound = BOUND_BY_RANGE};
    if (!is_pair(loader, node)) {
        return broken;
    }
    bool has_min = read_integer(loader, &node->items[0], &type.min);
    if (!read_integer(loader, &node->items[1], &type.max) || !has_min) {
        return broken;
    }
    if (int_less(type.max, type.min)) {
        return refuse_bounds(loader, node, "this range is empty", "write the lowest value first");
    }
    type.is_signed = type.min.negative;
    if (scalar_fewest_bits(&type) > 64) {
        return refuse_bounds(loader, node, "this range needs 65 bits",
                             "a range that starts below 0 ends at 2^63 - 1 at most");
    }
    return shape_of(type);
}

static Shape read_enumeration(Loader *loader, const Node *node, ScalarKind kind,
                              const NamedType *owner)
{
    Members *members = read_members(loader, node, kind);
    if (!members) {
        return broken;
    }
    members->owner = owner;
    return shape_of(scalar_of_members(kind, members));
}

static bool read_real_bound(Loader *loader, const Node *node, double *value)
{
    if (node->kind == NODE_SCALAR && real_parse(node->text, value)) {
        return true;
    }
    Int integer = {0};
    size_t errors = loader->diag->errors.count;
    bool is_integer = read_integer(loader, node, &integer);
    if (loader->diag->errors.count > errors) {
        diag_mend(loader->diag, "write a finite number, such as -1.5 or 2e3, or name a constant");
    }
    *value = int_to_real(integer);
    return is_integer;
}

/* Each code must survive the trip to a double and back, with room for rounding. */
static bool has_distinct_steps(const Scalar *type)
{
    double size = ieee_add(fabs(type->low), fabs(type->high));
    if (!real_is_finite(size)) {
        return false;
    }
    double step = ieee_divide(ieee_subtract(type->high, type->low), (double)type->max.bits);
    return step >= DBL_MIN && step >= ieee_multiply(size, 0x1p-50);
}

static Shape read_real(Loader *loader, const Keys *keys)
{
    const Node *node = keys->at[KEY_REAL];
    if (!keys->at[KEY_BITS] && !keys->has_stray) {
        diag_error(loader->diag, RULE_MISSING_KEY, node->span, "`real` needs `bits` beside it");
        diag_mend(loader->diag, "add it: N bits give 2^N evenly spaced values");
    }
    Scalar type =
        scalar_of_width(SCALAR_REAL, read_size(loader, keys, KEY_BITS, MAX_REAL_BITS), false);
    if (!is_pair(loader, node)) {
        return broken;
    }
    bool has_low = read_real_bound(loader, &node->items[0], &type.low);
    if (!read_real_bound(loader, &node->items[1], &type.high) || !has_low || !type.bits) {
        return broken;
    }
    if (type.low >= type.high) {
        return refuse_bounds(loader, node, "this range is empty",
                             "the first bound must be below the second");
    }
    if (!has_distinct_steps(&type)) {
        return refuse_bounds(loader, node, "a double cannot tell these steps apart",
                             "use fewer bits, or a range nearer to 0");
    }
    return shape_of(type);
}

const Record *read_nested_record(Loader *loader, const Node *name, size_t position)
{
    if (!section_load(loader, &loader->records, position, name->span, load_record)) {
        return NULL;
    }
    loader->record_array[position].is_nested = true;
    return &loader->record_array[position];
}

static void report_unknown_type(Loader *loader, const Node *name)
{
    diag_error(loader->diag, RULE_UNKNOWN_NAME, name->span, "there is no type or record `%s`",
               name->text);
    Nearest nearest = {.wanted = name->text};
    nearest_offer(&nearest, "bool");
    nearest_offer(&nearest, "float32");
    section_offer(loader, &loader->types, &nearest);
    section_offer(loader, &loader->records, &nearest);
    diag_mend(loader->diag, "define it under `types`; a plain integer is written `bits: N`");
    diag_suggest(loader->diag, &nearest);
}

static Shape read_reference(Loader *loader, const Node *node)
{
    const char *name = read_text(loader, node);
    if (!name) {
        return broken;
    }
    if (text_equal(name, "bool")) {
        return shape_of(scalar_of_width(SCALAR_BOOL, 1, false));
    }
    if (text_equal(name, "float32")) {
        return shape_of(scalar_of_width(SCALAR_FLOAT32, 32, false));
    }
    size_t position = map_find(&loader->types.positions, name);
    if (position != MAP_ABSENT) {
        if (!section_load(loader, &loader->types, position, node->span, load_named_type)) {
            return broken;
        }
        Shape shape = loader->schema->types.items[position].shape;
        shape.named = &loader->schema->types.items[position];
        return shape;
    }
    position = map_find(&loader->records.positions, name);
    if (position != MAP_ABSENT) {
        const Record *record = read_nested_record(loader, node, position);
        return record ? (Shape){.kind = SHAPE_RECORD, .record = record} : broken;
    }
    report_unknown_type(loader, node);
    return broken;
}

/* Gives a type whose values are known its width: the fewest bits, or more if `bits` says so. */
static Shape fit(Loader *loader, const Keys *keys, Shape shape)
{
    unsigned bits = read_size(loader, keys, KEY_BITS, 64);
    if (shape.kind == SHAPE_BLANK) {
        return shape;
    }
    Scalar *scalar = &shape.scalar;
    unsigned fewest = scalar_fewest_bits(scalar);
    if (bits && bits < fewest) {
        diag_error(loader->diag, RULE_TYPE_TOO_NARROW, keys->at[KEY_BITS]->span,
                   "values from %s to %s need %u bits, not %u",
                   int_text(loader->arena, scalar->min), int_text(loader->arena, scalar->max),
                   fewest, bits);
    }
    scalar->bits = GREATEST(bits, fewest);
    return shape;
}

static Shape read_values(Loader *loader, const Keys *keys, const NamedType *owner)
{
    static const Key forms[] = {KEY_TYPE, KEY_CAPACITY, KEY_RANGE, KEY_ENUM, KEY_FLAGS, KEY_REAL};
    Key form = KEY_BITS;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (keys->at[forms[i]]) {
            if (form != KEY_BITS && keys_conflict(keys, loader->diag, form, forms[i])) {
                return broken;
            }
            form = forms[i];
        }
    }
    const Node *node = keys->at[form];
    switch (form) {
    case KEY_TYPE:
        return keys_conflict(keys, loader->diag, KEY_TYPE, KEY_BITS) ? broken
                                                                     : read_reference(loader, node);
    case KEY_CAPACITY:
        return fit(loader, keys, read_capacity(loader, node));
    case KEY_RANGE:
        return fit(loader, keys, read_range(loader, node));
    case KEY_ENUM:
        return fit(loader, keys, read_enumeration(loader, node, SCALAR_ENUM, owner));
    case KEY_FLAGS:
        return fit(loader, keys, read_enumeration(loader, node, SCALAR_FLAGS, owner));
    case KEY_REAL:
        return read_real(loader, keys);
    default:
        return read_plain(loader, keys);
    }
}

static void read_open(Loader *loader, const Keys *keys, Scalar *scalar)
{
    const Node *node = keys->at[KEY_OPEN];
    if (!keys->at[KEY_ENUM] && !keys->at[KEY_FLAGS]) {
        diag_error(loader->diag, RULE_CONFLICTING_KEYS, node_key_of(node)->span,
                   "`open` needs `enum` or `flags` beside it");
        diag_mend(loader->diag, "%s",
                  keys->at[KEY_TYPE] ? "write it where the members are listed" : "remove it");
    } else if (read_bool(loader, node, false)) {
        scalar_open(scalar);
    }
}

Shape read_type(Loader *loader, const Keys *keys, const NamedType *owner)
{
    Shape shape = read_values(loader, keys, owner);
    if (shape.kind == SHAPE_BLANK) {
        return shape;
    }
    if (keys->at[KEY_BITS]) {
        shape.scalar.has_bits = true;
    }
    if (keys->at[KEY_OPEN]) {
        read_open(loader, keys, &shape.scalar);
    }
    bool is_signed = shape_is_signed(&shape);
    if (read_bool(loader, keys->at[KEY_SIGNED], is_signed) != is_signed) {
        diag_error(loader->diag, RULE_CONFLICTING_KEYS, keys->at[KEY_SIGNED]->span,
                   "`signed` contradicts the values of this type");
        diag_mend(loader->diag, "remove it: it is only needed beside plain `bits`");
    }
    Used used;
    if (read_bounded(loader, keys->at[KEY_USED], KEY_USED, 0, UINT64_MAX, &used.count)) {
        used.span = keys->at[KEY_USED]->span;
        shape.used = arena_copy(loader->arena, &used);
    }
    return shape;
}

bool load_named_type(Loader *loader, size_t position)
{
    const Draft *draft = &loader->types.drafts.items[position];
    NamedType *named = &loader->schema->types.items[position];
    Keys keys;
    keys_read(&keys, loader->diag, draft->body, PLACE_TYPE);
    named->def = read_definition(loader, draft->name, &keys);
    named->shape = read_type(loader, &keys, named);
    return named->def.name && named->shape.kind != SHAPE_BLANK;
}
