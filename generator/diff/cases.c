/* What became of a variant's tag and cases. Cases are matched by member. */
#include "diff/cases.h"

#include "diff/differ.h"
#include "model/literal.h"
#include "model/variant.h"

const char *starting_text(Arena *arena, FieldRef ref)
{
    const uint64_t *holder = ref.record->default_words;
    const Field *active = field_active(ref.field, holder);
    if (!active || active == ref.field || record_overflows(ref.record)) {
        return default_text(arena, ref.field);
    }
    Words words;
    Field chosen = *active;
    field_get(active, holder, words);
    chosen.default_words = words;
    return default_text(arena, &chosen);
}

bool has_zero_default(const Field *field)
{
    static const Words zeros;
    const Shape *element = field_element(field);
    return !memcmp(field->default_words, zeros, (shape_bits(element) + 63) / 64 * sizeof *zeros) &&
           shape_allows(element, zeros);
}

static const Record *case_record(const Case *choice)
{
    return choice ? choice->field.shape.record : NULL;
}

static const Case *else_case(const Variant *variant)
{
    const Case *last = &variant->cases.items[variant->cases.count - 1];
    return last->is_else ? last : NULL;
}

static const Case *member_case(const Variant *variant, const Member *member)
{
    return variant_select(variant, member_code(&variant->tag->shape.scalar, member));
}

/* Either case may be null. `exposed` is 0 if no old value selects them. */
static void compare_case(Differ *differ, Subject subject, unsigned exposed, const Case *before,
                         const Case *after)
{
    const Record *old = case_record(before);
    const Record *record = case_record(after);
    if (!old && record) {
        bool is_zero = has_zero_default(&after->field);
        add_change(differ, CHANGE_CASE_ADDED, is_zero ? 0 : exposed, subject, "now holds %s%s",
                   record->def.name, is_zero || !exposed ? "" : "; old values lack its default");
    } else if (old && !record) {
        add_change(differ, CHANGE_CASE_REMOVED, IMPACT_SOURCE | exposed, subject,
                   "no longer holds %s", old->def.name);
    } else if (old && record_counterpart(differ->before.side, old) != record) {
        add_change(differ, CHANGE_CASE_CHANGED, IMPACT_SOURCE | exposed, subject,
                   "holds %s%s; it held %s%s", record->def.name,
                   after->is_else && !before->is_else ? ", from `else`" : "", old->def.name,
                   before->is_else && !after->is_else ? ", from `else`" : "");
    }
}

static Subject case_subject(Differ *differ, FieldRef ref, const char *name, const Case *choice)
{
    Subject subject = {subject_path(differ->arena, field_subject(ref)), name, ref.field->def.span};
    return choice ? subject_at(subject, choice->field.def.span) : subject;
}

/* The members that take `else` on both sides are told as one. */
static void compare_by_member(Differ *differ, unsigned exposed, const Variant *old, FieldRef after)
{
    const Variant *variant = field_variant(after.field);
    const Scalar *old_tag = &old->tag->shape.scalar;
    const Scalar *tag = &variant->tag->shape.scalar;
    /* A fault in the members is reported where they are compared. */
    MemberMatch match = lineage_members(differ->arena, &(Diag){.arena = differ->arena},
                                        &differ->lineage, (FieldRef){after.record, variant->tag});
    bool is_else_taken = old_tag->is_open;
    vec_each(const Member, member, &tag->members->by_value) {
        const Member *was = match.predecessors[member_position(tag->members, member)];
        uint64_t code = member_code(tag, member);
        bool had_values = was || (old_tag->is_open && code <= low_mask(old_tag->bits));
        const Case *before = was ? member_case(old, was) : had_values ? else_case(old) : NULL;
        const Case *choice = member_case(variant, member);
        if (choice == else_case(variant) && (!had_values || before == else_case(old))) {
            is_else_taken |= had_values;
        } else {
            compare_case(differ, case_subject(differ, after, member->def.name, choice),
                         had_values ? exposed : 0, before, choice);
        }
    }
    compare_case(differ, case_subject(differ, after, "else", else_case(variant)),
                 is_else_taken ? exposed : 0, else_case(old), else_case(variant));
}

void compare_cases(Differ *differ, FieldRef before, FieldRef after)
{
    const Variant *old = field_variant(before.field);
    const Variant *variant = field_variant(after.field);
    if (!old || !variant) {
        return;
    }
    unsigned exposed = exposure(differ, before.record, after.record);
    if (field_counterpart(differ->before.side, before.record, old->tag).field == variant->tag) {
        compare_by_member(differ, exposed, old, after);
    } else {
        add_change(differ, CHANGE_SWITCH_CHANGED, IMPACT_SOURCE | exposed,
                   subject_at(field_subject(after), variant->tag_name.span),
                   "switches on %s, which is not the old %s", variant->tag->def.name,
                   old->tag->def.name);
    }
}
