/* Changes to value types and their members. */
#include "diff/differ.h"
#include "model/describe.h"

#include <inttypes.h>

void compare_members(Differ *differ, Subject subject, unsigned exposed, const Type *before,
                     const Type *after)
{
    const char *outer = subject_path(differ->arena, subject);
    vec_each(const Member, old, &before->members->by_value) {
        if (!member_named(after->members, old->def.name)) {
            bool is_value = before->kind == TYPE_ENUM || member_is_one_bit(old);
            add_change(differ, CHANGE_MEMBER_REMOVED, IMPACT_SOURCE | (is_value ? exposed : 0),
                       (Subject){outer, old->def.name, subject.span},
                       "was removed; it was %" PRIu64, old->value);
        }
    }
    vec_each(const Member, member, &after->members->by_value) {
        const Member *old = member_named(before->members, member->def.name);
        Subject own = {outer, member->def.name, member->def.span};
        if (!old) {
            add_change(differ, CHANGE_MEMBER_ADDED, 0, own, "is a new member, %" PRIu64,
                       member->value);
            continue;
        }
        if (old->value != member->value) {
            bool is_value = before->kind == TYPE_ENUM || member_is_one_bit(old);
            add_change(differ, CHANGE_MEMBER_RENUMBERED, is_value ? exposed : IMPACT_BEHAVIOUR, own,
                       "changed value from %" PRIu64 " to %" PRIu64, old->value, member->value);
        }
        compare_extras(differ, own, &old->def, &member->def);
    }
}

static bool covers(const Type *outer, const Type *inner)
{
    return !int_less(inner->min, outer->min) && !int_less(outer->max, inner->max);
}

/* Whether `after` allows each of the integers that `before` does. */
static bool allows_all(const Type *after, const Type *before)
{
    if (!covers(after, before) || !type_has_members(after)) {
        return covers(after, before);
    }
    if (before->kind == TYPE_ENUM) {
        vec_each(const Member, member, &before->members->by_value) {
            if (!type_allows(after, member->value)) {
                return false;
            }
        }
        return true;
    }
    if (after->kind == TYPE_FLAGS) {
        return (low_mask(bit_length(before->max.bits)) & ~after->max.bits) == 0;
    }
    /* This ends within the enum's member count. */
    uint64_t value = before->min.bits;
    while (value < before->max.bits && type_allows(after, value)) {
        value++;
    }
    return type_allows(after, value);
}

static bool is_same_sort(const Differ *differ, const Type *before, const Type *after)
{
    return before->kind == after->kind && before->is_signed == after->is_signed &&
           (before->kind != TYPE_RECORD ||
            record_counterpart(differ->before.side, before->record) == after->record);
}

/* Whether every old code, padded with zeros or cut to the new width, still means the same. Members
 * and nested fields answer for themselves. */
static bool old_values_survive(const Differ *differ, const Type *before, const Type *after)
{
    if (!type_is_discrete(before) || !type_is_discrete(after)) {
        return before->kind == TYPE_RECORD && is_same_sort(differ, before, after);
    }
    if (type_has_members(before) && after->kind != TYPE_INTEGER) {
        return before->kind == after->kind;
    }
    /* A negative code is too short for a wider field, and leaves ones beside a narrower one. */
    return allows_all(after, before) && !(before->min.negative && after->bits != before->bits);
}

/* Whether an old peer gets the right number out of every new code. */
static bool new_values_arrive(const Type *before, const Type *after)
{
    Type old_width = type_of_width(TYPE_INTEGER, before->bits, before->is_signed);
    return after->kind == TYPE_RECORD ||
           (covers(&old_width, after) && !(after->min.negative && after->bits < before->bits));
}

/* The name that a type's members have in C, or "" for a field's own. */
static const char *members_home(const Type *type)
{
    return type_has_members(type) && type->members->owner ? type->members->owner->def.name : "";
}

static bool breaks_source(const Differ *differ, const Type *before, const Type *after)
{
    if (!type_is_discrete(before) || !type_is_discrete(after)) {
        return !is_same_sort(differ, before, after);
    }
    bool names_went = type_has_members(before) && !*members_home(before) &&
                      (!type_has_members(after) || *members_home(after));
    return names_went || storage_bits(after->bits) > storage_bits(before->bits) ||
           before->is_signed != after->is_signed ||
           (before->kind == TYPE_BOOL && after->kind != TYPE_BOOL);
}

static bool has_same_range(const Type *before, const Type *after)
{
    if (before->kind == TYPE_REAL) {
        return before->low == after->low && before->high == after->high;
    }
    return before->kind != TYPE_INTEGER ||
           (int_equal(before->min, after->min) && int_equal(before->max, after->max));
}

/* "0 to 7", or "Color (0 to 7)". */
static const char *named_values(Arena *arena, const Type *type)
{
    const char *values = type_describe(arena, type);
    return type->named ? text_join(arena, type->named->def.name, " (", values, ")") : values;
}

static Change *describe_change(Differ *differ, Subject subject, const Type *before,
                               const Type *after)
{
    Arena *arena = differ->arena;
    bool same_sort = is_same_sort(differ, before, after);
    if (same_sort && before->bits != after->bits) {
        return add_change(differ, CHANGE_FIELD_RESIZED, 0, subject, "%s from %u to %u bit%s%s%s",
                          after->bits > before->bits ? "grew" : "shrank", before->bits, after->bits,
                          plural(after->bits), after->named ? ", with its type " : "",
                          after->named ? after->named->def.name : "");
    }
    if (same_sort && !has_same_range(before, after)) {
        return add_change(differ, CHANGE_RANGE_CHANGED, 0, subject, "takes %s; it took %s",
                          type_describe(arena, after), type_describe(arena, before));
    }
    if (!same_sort || !text_equal(members_home(before), members_home(after))) {
        return add_change(differ, CHANGE_FIELD_RETYPED, 0, subject,
                          "is %s in %u bit%s; it was %s in %u", named_values(arena, after),
                          after->bits, plural(after->bits), named_values(arena, before),
                          before->bits);
    }
    return NULL;
}

Change *compare_types(Differ *differ, Subject subject, unsigned exposed, const Type *before,
                      const Type *after)
{
    Change *change = describe_change(differ, subject, before, after);
    if (!change) {
        return NULL;
    }
    if (!old_values_survive(differ, before, after)) {
        change->impacts |= exposed;
    } else if (!new_values_arrive(before, after)) {
        change->impacts |= exposed & IMPACT_WIRE;
    }
    change->impacts |= breaks_source(differ, before, after) ? IMPACT_SOURCE : 0U;
    return change;
}

static void compare_named_type(Differ *differ, const NamedType *before, const NamedType *after)
{
    TypeUse use = differ->type_uses[before - differ->before.schema->types.items];
    Subject subject = subject_of(&after->def);
    bool had_names = type_has_members(&before->type);
    bool names_went = had_names && !type_has_members(&after->type);
    Change *change = use.is_reported && !names_went
                         ? NULL
                         : describe_change(differ, subject, &before->type, &after->type);
    if (change) {
        change->rule = CHANGE_TYPE_CHANGED;
        change->impacts = names_went ? IMPACT_SOURCE : 0;
    }
    if (had_names && !names_went) {
        compare_members(differ, subject, use.exposure, &before->type, &after->type);
    }
    compare_extras(differ, subject, &before->def, &after->def);
}

void compare_named_types(Differ *differ)
{
    vec_each(const NamedType, old, &differ->before.schema->types) {
        if (!schema_type(differ->after.schema, old->def.name)) {
            add_removal(differ, CHANGE_TYPE_REMOVED,
                        type_has_members(&old->type) ? IMPACT_SOURCE : 0, &old->def);
        }
    }
    vec_each(const NamedType, named, &differ->after.schema->types) {
        const NamedType *old = schema_type(differ->before.schema, named->def.name);
        if (old) {
            compare_named_type(differ, old, named);
        } else {
            add_change(differ, CHANGE_TYPE_ADDED, 0, subject_of(&named->def), "is a new type, %s",
                       type_describe(differ->arena, &named->type));
        }
    }
}
