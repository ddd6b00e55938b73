/* Whether the values of a record that nests others still read the same, leaf by leaf.
 *
 * The other rules see one record at a time. They cannot tell that fields which were wrapped into a
 * record kept their bits, or that a holder gives a new nested field another default. */
#include "diff/differ.h"
#include "diff/guards.h"
#include "match/link.h"
#include "match/moves.h"

typedef struct {
    Differ *differ;
    Arena *scratch;
    Row old, now;
    const Instance *outermost; /* of the new row */
    Harm harm;
} Rows;

/* Keeps the first reason for each impact. */
static void blame(Rows *rows, unsigned impacts, const Path *path, const char *reason)
{
    for (unsigned i = 0; i < COUNT_OF(rows->harm.reasons); i++) {
        if (impacts >> i & 1 && !rows->harm.reasons[i]) {
            rows->harm.reasons[i] = text_join(rows->differ->arena, "holds ",
                                              path_text(rows->scratch, path), ", which ", reason);
        }
    }
    rows->harm.impacts |= impacts;
}

/* A part without a partner in its row, whose field lives on in another place, has changed rows. */
static void blame_travellers(Rows *rows, const Side *side, const Instance *instance)
{
    Parts parts = {0};
    instance_list_unsettled(rows->scratch, instance, &parts);
    vec_each(Part *const, each, &parts) {
        const Record *record = (*each)->in->record;
        FieldRef other = field_counterpart(side, record, (*each)->field);
        if (other.field && other.record != record_counterpart(side, record)) {
            blame(rows, IMPACT_DATA, &(Path){NULL, record, (*each)->field, 0}, "changed records");
        }
    }
}

static void link_rows(Rows *rows)
{
    const Match *match = &rows->differ->diff->match;
    const Instance *old = row_unfold(rows->scratch, &rows->old);
    const Instance *now = row_unfold(rows->scratch, &rows->now);
    rows->outermost = now;
    link_instances((Linker){rows->scratch, match, true}, old, now);
    Parts left = {0};
    Parts open = {0};
    instance_list_unsettled(rows->scratch, old, &left);
    instance_list_unsettled(rows->scratch, now, &open);
    /* A move that is in doubt stays unlinked, and so counts as a loss. */
    link_moves(rows->scratch, &(Diag){.arena = rows->scratch}, match, left, open);
    blame_travellers(rows, &match->before, old);
    blame_travellers(rows, &match->after, now);
}

static const Instance *instance_of(const Rows *rows, const Path *path)
{
    const Path *outer = path->outer;
    if (!outer) {
        return rows->outermost;
    }
    const Part *parts = instance_of(rows, outer)->parts;
    return &parts[outer->field - outer->record->fields.items].inner[outer->index];
}

/* A new leaf's guards, for the values that the old layout allows too. A tag that it lacks is 0 in
 * what it wrote, but may be anything in what it reads. */
static Guards shared_guards(const Rows *rows, const Leaf *leaf, bool is_written_by_old)
{
    static const Scalar zero = {.kind = SCALAR_INTEGER, .bits = 1};
    Guards guards = leaf_guards(rows->scratch, leaf);
    vec_each(Guard, guard, &guards) {
        const Path *path = guard->variant;
        const Field *tag = field_variant(path->field)->tag;
        const Part *part = &instance_of(rows, path)->parts[tag - path->record->fields.items];
        const Leaf *source = rows->now.links[part->first_leaf].source;
        guard->codes = source ? source->scalar : is_written_by_old ? &zero : guard->codes;
    }
    return guards;
}

/* The runs of reversed bytes that a leaf lies in, from the inside out. */
typedef Vec(BitRun) Reversals;

static Reversals leaf_reversals(Arena *arena, const Leaf *leaf)
{
    Reversals runs = {0};
    unsigned low = leaf->shift;
    for (const Path *path = &leaf->path; path; path = path->outer) {
        const Shape *shape = inner_shape(path->field, path->index);
        if (shape->is_swapped) {
            vec_push(arena, &runs, (BitRun){low, shape_bits(shape)});
        }
        low -= inner_shift(path->field, path->index);
    }
    return runs;
}

static bool are_reversed_alike(Arena *arena, const Leaf *a, const Leaf *b)
{
    Reversals first = leaf_reversals(arena, a);
    Reversals second = leaf_reversals(arena, b);
    return first.count == second.count &&
           (!first.count || !memcmp(first.items, second.items, first.count * sizeof(BitRun)));
}

/* For a leaf that some values have newly. */
static void judge_new(Rows *rows, const Leaf *leaf)
{
    if ((leaf_default(leaf) || !scalar_allows(leaf->scalar, 0)) &&
        guards_can_pass(shared_guards(rows, leaf, true))) {
        blame(rows, IMPACT_DATA, &leaf->path, "old values give as 0, and not as its default");
    }
    Reversals runs = leaf_reversals(rows->scratch, leaf);
    BitRun run =
        runs.count ? runs.items[runs.count - 1] : (BitRun){leaf->shift, leaf->scalar->bits};
    if (run.low + run.bits > sent_bits(rows->old.record) &&
        guards_can_pass(shared_guards(rows, leaf, false))) {
        blame(rows, IMPACT_WIRE, &leaf->path, "lies past the bits that an old peer takes");
    }
}

static void judge_carried(Rows *rows, const Leaf *old, const Leaf *leaf)
{
    Guards had = leaf_guards(rows->scratch, old);
    if (!guards_can_pass(had)) {
        judge_new(rows, leaf);
        return;
    }
    unsigned impacts = scalar_impacts(old->scalar, leaf->scalar);
    if (old->scalar->members && leaf->scalar->members) {
        impacts |= member_impacts(rows->differ, rows->scratch, old->scalar,
                                  (FieldRef){leaf->path.record, leaf->path.field});
    }
    blame(rows, are_reversed_alike(rows->scratch, old, leaf) ? 0 : IMPACT_DATA, &leaf->path,
          "is among bytes of another order");
    blame(rows, old->shift != leaf->shift ? IMPACT_DATA : 0, &leaf->path, "is in other bits");
    blame(rows, impacts, &leaf->path, "takes other values");
    Guards written = shared_guards(rows, leaf, true);
    blame(rows, guards_imply(had, written) ? 0 : IMPACT_DATA, &leaf->path, "is lost in some cases");
    blame(rows, guards_imply(had, shared_guards(rows, leaf, false)) ? 0 : IMPACT_WIRE, &leaf->path,
          "an old peer reads in every case");
    if (!guards_imply(written, had)) {
        judge_new(rows, leaf);
    }
}

/* If every old leaf is carried, stays and keeps its cases, no new one can lie on its bits. */
static void judge_rows(Rows *rows)
{
    for (size_t i = 0; i < rows->old.leaves.count; i++) {
        const Leaf *old = &rows->old.leaves.items[i];
        if (rows->old.links[i].fate != FATE_CARRIED &&
            guards_can_pass(leaf_guards(rows->scratch, old))) {
            blame(rows, IMPACT_DATA, &old->path, "is lost");
        }
    }
    for (size_t i = 0; i < rows->now.leaves.count; i++) {
        if (rows->now.links[i].source) {
            judge_carried(rows, rows->now.links[i].source, &rows->now.leaves.items[i]);
        } else {
            judge_new(rows, &rows->now.leaves.items[i]);
        }
    }
}

static bool nests(const Record *record)
{
    each_field(field, record) {
        if (field_nests(field)) {
            return true;
        }
    }
    return false;
}

unsigned judge_leaves(Differ *differ, const Record *before, unsigned exposed)
{
    const Record *after = record_counterpart(differ->before.side, before);
    if (!exposed || !after || before->fingerprint == after->fingerprint ||
        record_overflows(before) || record_overflows(after) || !(nests(before) || nests(after))) {
        return exposed;
    }
    Rows rows = {differ, &differ->scratch, .old.record = before, .now.record = after};
    link_rows(&rows);
    judge_rows(&rows);
    arena_rewind(rows.scratch, (ArenaMark){0});
    rows.harm.impacts &= exposed & (own_exposure(after) | IMPACT_STORED);
    differ->harms[before->position] = rows.harm;
    return differ->has_drops ? exposed : rows.harm.impacts;
}

/* The impacts that have been reported under each record's or type's name. */
typedef struct {
    Map positions;
    Vec(unsigned) impacts;
} Told;

static Told told_by_name(Arena *arena, const Diff *diff)
{
    Told told = {0};
    vec_each(Change *const, change, &diff->changes) {
        const char *path = subject_path(arena, (*change)->subject);
        const char *owner = text_copy(arena, path, strcspn(path, "."));
        size_t position = map_add(arena, &told.positions, owner, told.impacts.count);
        if (position == MAP_ABSENT) {
            vec_push(arena, &told.impacts, (*change)->impacts);
        } else {
            told.impacts.items[position] |= (*change)->impacts;
        }
    }
    return told;
}

static unsigned told_of(const Told *told, const Definition *def)
{
    size_t position = map_find(&told->positions, def->name);
    return position < told->impacts.count ? told->impacts.items[position] : 0;
}

/* For each old record, the impacts that have been reported of it or of anything in it. */
static const unsigned *told_by_record(Differ *differ)
{
    const Schema *schema = differ->before.schema;
    Told told = told_by_name(differ->arena, differ->diff);
    unsigned *impacts = arena_array(differ->arena, unsigned, schema->records.count);
    for (size_t i = 0; i < schema->records.count; i++) {
        const Record *record = schema->records.items[i];
        const Record *after = record_counterpart(differ->before.side, record);
        impacts[i] = told_of(&told, after ? &after->def : &record->def);
        each_field(field, record) {
            const Change *push = *push_of(&differ->before, (FieldRef){record, field});
            const Members *members = shape_members(field_element(field));
            impacts[i] |= (push ? push->impacts : 0) |
                          (members && members->owner ? told_of(&told, &members->owner->def) : 0);
            for (size_t k = 0; field_nested(field, k); k++) {
                impacts[i] |= impacts[field_nested(field, k)->position];
            }
        }
    }
    return impacts;
}

void report_untold_harm(Differ *differ)
{
    const unsigned *told = NULL;
    vec_each(Record *const, record, &differ->before.schema->records) {
        const Harm *harm = &differ->harms[(*record)->position];
        if (!harm->impacts) {
            continue;
        }
        told = told ? told : told_by_record(differ);
        unsigned untold = harm->impacts & ~told[(*record)->position];
        if (untold) {
            add_change(differ, CHANGE_NESTED_VALUE_CHANGED, untold,
                       subject_of(&record_counterpart(differ->before.side, *record)->def), "%s",
                       harm->reasons[untold & IMPACT_STORED ? 0 : 1]);
        }
    }
}
