/* What became of the members of an enum or of flags. */
#include "diff/differ.h"

#include <inttypes.h>

bool member_is_value(const Scalar *scalar, const Member *member)
{
    return scalar->kind != SCALAR_FLAGS || member_is_one_bit(member);
}

/* The data impacts of an old member that became `successor`, which may be null. */
static unsigned fate_impacts(const Scalar *before, const Member *old, const Member *successor)
{
    bool stays = successor && successor->value == old->value;
    return stays || !member_is_value(before, old) ? 0 : IMPACT_DATA;
}

static unsigned addition_impacts(const Scalar *before, const Member *member)
{
    return scalar_allows_integer(before, int_unsigned(member->value)) ? 0 : IMPACT_WIRE;
}

unsigned member_impacts(Differ *differ, Arena *arena, const Scalar *before, FieldRef after)
{
    MemberMatch match = lineage_members(arena, differ->diag, &differ->lineage, after);
    const Members *members = field_scalar(after.field)->members;
    unsigned impacts = 0;
    for (size_t i = 0; i < before->members->by_value.count; i++) {
        impacts |= fate_impacts(before, &before->members->by_value.items[i], match.successors[i]);
    }
    for (size_t i = 0; i < members->by_value.count; i++) {
        impacts |=
            match.predecessors[i] ? 0 : addition_impacts(before, &members->by_value.items[i]);
    }
    return impacts;
}

static void compare_member(Differ *differ, Subject subject, unsigned exposed, const Scalar *before,
                           const Member *old, const Member *member)
{
    if (!text_equal(old->def.name, member->def.name)) {
        add_change(differ, CHANGE_MEMBER_RENAMED, IMPACT_SOURCE, subject, "was renamed from %s",
                   old->def.name);
    }
    if (old->value != member->value) {
        add_change(differ, CHANGE_MEMBER_RENUMBERED,
                   member_is_value(before, old) ? exposed : IMPACT_BEHAVIOUR, subject,
                   "changed value from %" PRIu64 " to %" PRIu64, old->value, member->value);
    }
    if (member_is_dropped(differ, old)) {
        report_dropped(differ, subject, exposed);
    }
    compare_extras(differ, subject, &old->def, &member->def);
}

void compare_members(Differ *differ, Subject subject, unsigned exposed, const Scalar *before,
                     const Scalar *after, MemberMatch match)
{
    const char *outer = subject_path(differ->arena, subject);
    vec_each(const Member, old, &before->members->by_value) {
        if (!match.successors[member_position(before->members, old)]) {
            add_change(differ, CHANGE_MEMBER_REMOVED,
                       IMPACT_SOURCE | (exposed & fate_impacts(before, old, NULL)),
                       (Subject){outer, old->def.name, subject.span},
                       "was removed; it was %" PRIu64, old->value);
        }
    }
    vec_each(const Member, member, &after->members->by_value) {
        const Member *old = match.predecessors[member_position(after->members, member)];
        Subject own = {outer, member->def.name, member->def.span};
        if (old) {
            compare_member(differ, own, exposed, before, old, member);
            continue;
        }
        unsigned impacts = exposed & addition_impacts(before, member);
        Change *change =
            add_change(differ, CHANGE_MEMBER_ADDED, impacts, own, "is a new member, %" PRIu64 "%s",
                       member->value, impacts ? ", which an old peer refuses" : "");
        const Member *displaced = member_with_value(before->members, member->value);
        if (displaced && !match.successors[member_position(before->members, displaced)]) {
            change->hint = rename_advice(differ->arena, &displaced->def, &member->def);
        } else if (impacts && !after->is_open) {
            change->hint =
                "with `open: true` on its type, peers accept the members that come later.";
        }
    }
}
