/* Bits and numbers that the old schema left free, but that some release used for something else. */
#include "diff/differ.h"
#include "diff/guards.h"
#include "match/trace.h"

#include <inttypes.h>

typedef struct {
    Differ *differ;
    const Saving **savings; /* by generation */
    Map reported;           /* the subjects' paths */
} Search;

static bool is_saved_release(const Search *search, size_t generation, const Record *record)
{
    return generation != search->differ->lineage.before && record &&
           search->savings[generation][record->position] != SAVED_NEVER;
}

static bool is_first_report(Search *search, Subject subject)
{
    Arena *arena = search->differ->arena;
    return map_add(arena, &search->reported, subject_path(arena, subject), 0) == MAP_ABSENT;
}

/* ---- Bits ---- */

/* Such a change is `stored` already. */
static bool has_moved(const Side *side, const Path *path)
{
    for (; path; path = path->outer) {
        FieldRef was = field_counterpart(side, path->record, path->field);
        if (was.field && was.record == record_counterpart(side, path->record) &&
            field_has_shifted(was, (FieldRef){path->record, path->field})) {
            return true;
        }
    }
    return false;
}

typedef struct {
    const Leaf *leaf;
    Guards guards;
} Tenant;

/* The leaves that have one bit. There are several only if cases share it. */
typedef Vec(Tenant) Tenants;

static bool was_taken(const Tenants *tenants, Guards guards)
{
    vec_each(const Tenant, tenant, tenants) {
        if (guards_imply(guards, tenant->guards)) {
            return true;
        }
    }
    return false;
}

/* For each bit of a record, its leaves. With `earlier`, only those that have newly taken it. */
static const Tenants *find_tenants(Differ *differ, const Record *record, const Tenants *earlier)
{
    Arena *scratch = &differ->scratch;
    Tenants *tenants = arena_array(scratch, Tenants, MAX_RECORD_BITS);
    Leaves leaves = record_leaves(scratch, record);
    vec_each(const Leaf, leaf, &leaves) {
        if (earlier && has_moved(differ->after.side, &leaf->path)) {
            continue;
        }
        Tenant tenant = {leaf, leaf_guards(scratch, leaf)};
        for (unsigned bit = leaf->shift; bit < leaf->shift + leaf->scalar->bits; bit++) {
            if (!earlier || !was_taken(&earlier[bit], tenant.guards)) {
                vec_push(scratch, &tenants[bit], tenant);
            }
        }
    }
    return tenants;
}

/* Cases have no lasting numbers, so the fields inside them say which is which. */
static bool is_same_value(const Side *released, const Leaf *old, const Leaf *leaf)
{
    const Path *from = &old->path;
    const Path *to = &leaf->path;
    while (from && to && (from->index == to->index || field_variant(to->field)) &&
           field_counterpart(released, from->record, from->field).field == to->field) {
        from = from->outer;
        to = to->outer;
    }
    return !from && !to && old->shift == leaf->shift &&
           scalar_keeps_codes(old->scalar, leaf->scalar);
}

static void search_bit(Search *search, const Side *released, const Record *record, Tenant former,
                       const Tenants *takers)
{
    const Leaf *old = former.leaf;
    vec_each(const Tenant, taker, takers) {
        const Leaf *leaf = taker->leaf;
        if (is_same_value(released, old, leaf) || !guards_meet(former.guards, taker->guards)) {
            continue;
        }
        Subject subject = field_subject((FieldRef){leaf->path.record, leaf->path.field});
        if (is_first_report(search, subject)) {
            add_change(search->differ, CHANGE_BITS_REUSED, IMPACT_STORED, subject,
                       "takes bits that version %" PRIu64 " used for %s.%s",
                       released->schema->version, record->def.name,
                       path_text(&search->differ->scratch, &old->path));
        }
    }
}

static void search_bits(Search *search, const Record *before, const Record *after)
{
    Differ *differ = search->differ;
    const Tenants *takers = find_tenants(differ, after, find_tenants(differ, before, NULL));
    for (size_t i = 0; i < differ->lineage.earlier.count; i++) {
        const Match *match = &differ->lineage.earlier.items[i].to_last;
        const Record *record = record_counterpart(&match->after, after);
        if (is_saved_release(search, i, record)) {
            Leaves leaves = record_leaves(&differ->scratch, record);
            vec_each(const Leaf, old, &leaves) {
                Tenant former = {old, leaf_guards(&differ->scratch, old)};
                for (unsigned bit = 0; bit < old->scalar->bits; bit++) {
                    search_bit(search, &match->before, record, former, &takers[old->shift + bit]);
                }
            }
        }
    }
}

/* ---- Numbers ---- */

static void search_members(Search *search, const Schema *release, const MemberTrail *trail,
                           const Members *before, FieldRef after)
{
    const Scalar *scalar = field_scalar(after.field);
    const NamedType *owner = scalar->members->owner;
    for (size_t i = 0; i < trail->count; i++) {
        const Member *member = &scalar->members->by_value.items[i];
        const Member *old = member_with_integer(trail->members, member_integer(member));
        if (!old || old == trail->ancestors[i] || !member_is_value(scalar, member) ||
            member_with_integer(before, member_integer(member))) {
            continue;
        }
        Subject subject = {owner ? owner->def.name
                                 : subject_path(search->differ->arena, field_subject(after)),
                           member->def.name, member->def.span};
        if (is_first_report(search, subject)) {
            add_change(search->differ, CHANGE_VALUE_REUSED, IMPACT_STORED, subject,
                       "takes the number %s, which version %" PRIu64 " used for %s",
                       int_text(search->differ->arena, member_integer(member)), release->version,
                       old->def.name);
        }
    }
}

static void search_numbers(Search *search, FieldRef after)
{
    Differ *differ = search->differ;
    FieldRef was = field_counterpart(differ->after.side, after.record, after.field);
    const Members *members = shape_members(field_element(after.field));
    const Members *before = was.field ? shape_members(field_element(was.field)) : NULL;
    if (!members || !before || members->fingerprint == before->fingerprint) {
        return;
    }
    Diag past = {.arena = &differ->scratch};
    MemberTrail trail = member_trail_start(&differ->scratch, after);
    for (size_t i = 0; i < differ->lineage.earlier.count; i++) {
        const Generation *generation = &differ->lineage.earlier.items[i];
        if (!member_trail_step(&differ->scratch, &past, generation, &trail)) {
            return;
        }
        if (trail.members && is_saved_release(search, i, trail.field.record)) {
            search_members(search, generation->schema, &trail, before, after);
        }
    }
}

void report_reuse(Differ *differ)
{
    size_t count = differ->lineage.earlier.count;
    if (count == 1) {
        return;
    }
    Search search = {differ, .savings = arena_array(differ->arena, const Saving *, count)};
    for (size_t i = 0; i < count; i++) {
        search.savings[i] = schema_savings(differ->arena, differ->lineage.earlier.items[i].schema);
    }
    vec_each(Record *const, each, &differ->after.schema->records) {
        const Record *record = *each;
        const Record *old = record_counterpart(differ->after.side, record);
        if (old && old->fingerprint == record->fingerprint) {
            continue;
        }
        if (old && !record_overflows(old) && !record_overflows(record)) {
            search_bits(&search, old, record);
        }
        each_field(field, record) {
            search_numbers(&search, (FieldRef){record, field});
        }
        arena_rewind(&differ->scratch, (ArenaMark){0});
    }
}
