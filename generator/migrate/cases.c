#include "migrate/cases.h"

#include "model/variant.h"

/* What the rows come to at one of the new cases. */
typedef struct {
    bool some_in, some_out, some_dropped;
} Tally;

static const Leaf *find_tag(const Row *row, const When *when)
{
    vec_each(const Leaf, leaf, &row->leaves) {
        if (leaf->shift == when->tag.low && when_equal(leaf->when, when->outer)) {
            return leaf;
        }
    }
    abort();
}

/* The case that `when` asks of this tag, or null. */
static const Case *case_asked(const When *when, const Leaf *tag)
{
    for (; when; when = when->outer) {
        if (when->tag.low == tag->shift && when_equal(when->outer, tag->when)) {
            return when->choice;
        }
    }
    return NULL;
}

static bool includes(const When *inner, const When *outer)
{
    return when_equal(inner, outer) || (inner && includes(inner->outer, outer));
}

static void count(Tally *tally, bool is_in)
{
    tally->some_in |= is_in;
    tally->some_out |= !is_in;
}

static Tally tally_rows(Recoder *recoder, const Row *source, const When *old, const Row *row,
                        const When *now)
{
    const Leaf *tag = find_tag(row, now);
    const Link *link = &row->links[tag - row->leaves.items];
    const Leaf *was = link->source;
    const When *known = link->source_row == source ? old : NULL;
    Tally tally = {0};
    if (!was || !includes(known, was->when)) {
        count(&tally, case_has_code(now->choice, leaf_default(tag)));
    }
    if (!was) {
        return tally;
    }
    if (was->scalar->kind != SCALAR_ENUM) {
        return (Tally){true, true, false};
    }
    const Case *asked = case_asked(known, was);
    const Recode *recode = recoder_choose(recoder, was, tag, leaf_default(tag));
    vec_each(const Member, member, &was->scalar->members->by_value) {
        uint64_t code = member_code(was->scalar, member);
        if (asked && !case_has_code(asked, code)) {
            continue;
        }
        bool is_in = case_has_code(now->choice, recode_member(recode, code));
        if (!is_in && asked && drops_have_member(recoder->drops, &was->path, member)) {
            tally.some_dropped = true;
        } else {
            count(&tally, is_in);
        }
    }
    if (was->scalar->is_open && (!asked || asked->is_else)) {
        count(&tally, now->choice->is_else);
        tally.some_out |= !asked || asked->codes.count != now->choice->codes.count;
    }
    return tally;
}

Arriving cases_arriving(Recoder *recoder, const Row *source, const When *old, const Row *row,
                        const When *now)
{
    Tally all = {true, false, false};
    for (; now; now = now->outer) {
        Tally tally = tally_rows(recoder, source, old, row, now);
        all = (Tally){all.some_in && tally.some_in, all.some_out || tally.some_out,
                      all.some_dropped || tally.some_dropped};
    }
    if (all.some_out) {
        return all.some_in ? ARRIVES_SOMETIMES : ARRIVES_NEVER;
    }
    return all.some_dropped ? ARRIVES_IF_KEPT : ARRIVES_ALWAYS;
}
