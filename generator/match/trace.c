#include "match/trace.h"

#include "match/link.h"
#include "match/moves.h"
#include "model/variant.h"

const Saving *schema_savings(Arena *arena, const Schema *schema)
{
    Saving *savings = arena_array(arena, Saving, schema->records.count);
    for (size_t i = schema->records.count; i-- > 0;) { /* from the outside in */
        const Record *record = schema->records.items[i];
        if (record->is_stored) {
            savings[i] = savings[i] && !record->has_stored ? SAVED_MAYBE : SAVED_ALONE;
        }
        each_field(field, record) {
            for (size_t k = 0; savings[i] && field_nested(field, k); k++) {
                savings[field_nested(field, k)->position] = SAVED_INSIDE;
            }
        }
    }
    return savings;
}

/* Counted without making any. */
static bool has_too_many_leaves(Arena *arena, Diag *diag, const Schema *schema,
                                const Saving *savings)
{
    size_t *counts = arena_array(arena, size_t, schema->records.count);
    size_t total = 0;
    for (size_t i = 0; i < schema->records.count; i++) {
        const Record *record = schema->records.items[i];
        each_field(field, record) {
            counts[i] += inner_count(field);
            for (unsigned k = 0; field_nests(field) && k < inner_count(field); k++) {
                counts[i] = LEAST(counts[i] + counts[inner_shape(field, k)->record->position],
                                  MAX_SAVED_LEAVES + 1);
            }
        }
        total += savings[i] ? counts[i] : 0;
        if (total > MAX_SAVED_LEAVES) {
            diag_error(diag, RULE_LIMIT, record->def.span,
                       "with this record, the saved ones hold more than %d values, counting every "
                       "element and nested field",
                       MAX_SAVED_LEAVES);
            diag_mend(diag,
                      "write `stored: false` on those that are never saved, or split the schema");
            return true;
        }
    }
    return false;
}

/* One side's rows, and their outermost instances by the same positions. */
typedef struct {
    Row *rows;
    Instance **instances;
    size_t count;
} Unfolded;

static bool unfold_schema(Arena *arena, Diag *diag, const Schema *schema, Unfolded *side)
{
    size_t count = schema->records.count;
    const Saving *savings = schema_savings(arena, schema);
    if (has_too_many_leaves(arena, diag, schema, savings)) {
        return false;
    }
    *side =
        (Unfolded){arena_array(arena, Row, count), arena_array(arena, Instance *, count), count};
    for (size_t i = 0; i < count; i++) {
        side->rows[i] = (Row){schema->records.items[i], .saving = savings[i]};
        side->instances[i] = savings[i] ? row_unfold(arena, &side->rows[i]) : NULL;
    }
    return true;
}

/* A case without the members that are dropped, or whose payloads are. `path` ends in its variant.
 */
static const Case *kept_case(Arena *arena, const Drops *drops, const Path *path, bool *is_gone)
{
    const Variant *variant = field_variant(path->field);
    const Scalar *scalar = &variant->tag->shape.scalar;
    const Case *whole = &variant->cases.items[path->index];
    Case kept = {whole->field, .is_else = whole->is_else};
    Path tag = {path->outer, path->record, variant->tag, 0};
    *is_gone = !(scalar->is_open && whole->is_else);
    vec_each(const Member, member, &scalar->members->by_value) {
        uint64_t code = member_code(scalar, member);
        bool is_kept = case_has_code(whole, code) && !drops_have_member(drops, &tag, member) &&
                       !drops_have_member(drops, path, member);
        *is_gone &= !is_kept;
        if (is_kept != kept.is_else) {
            vec_push(arena, &kept.codes, code);
        }
    }
    case_sort_codes(&kept);
    return arena_copy(arena, &kept);
}

/* Marks what is dropped in an instance, and narrows its cases to the rows that keep their values.
 */
static void mark_dropped(Arena *arena, const Drops *drops, const Instance *instance,
                         const Path *outer, bool is_dropped)
{
    each_field(field, instance->record) {
        Part *part = &instance->parts[field - instance->record->fields.items];
        Path path = {outer, instance->record, field, 0};
        part->is_dropped = is_dropped || drops_have_field(drops, &path);
        for (; path.index < inner_count(field); path.index++) {
            if (!part->inner) {
                instance->row->leaves.items[part->first_leaf + path.index].when = instance->when;
                continue;
            }
            Instance *inner = &part->inner[path.index];
            bool is_gone = false;
            inner->when =
                field_variant(field)
                    ? arena_copy(arena, (&(When){instance->when, inner->when->tag,
                                                 kept_case(arena, drops, &path, &is_gone)}))
                    : instance->when;
            inner->is_dropped = part->is_dropped || is_gone;
            mark_dropped(arena, drops, inner, &path, inner->is_dropped);
        }
        if (part->is_dropped) {
            part_give_fate(part, 0, FATE_DROPPED, NULL);
        }
    }
}

static Parts unsettled_in(Arena *arena, const Instance *instance)
{
    Parts parts = {0};
    instance_list_unsettled(arena, instance, &parts);
    return parts;
}

static void link_row(Arena *arena, const Match *match, const Instance *old, const Instance *now)
{
    Saving before = old->row->saving;
    Saving after = now->row->saving;
    if (before == SAVED_INSIDE && after == SAVED_ALONE && !now->record->is_nested) {
        return; /* its values are in the rows that held it, and come to it as moves */
    }
    /* What was saved alone has not arrived in a record that is only saved inside others. */
    bool claims = before != SAVED_ALONE || after != SAVED_INSIDE;
    link_instances((Linker){arena, match, claims}, old, now);
    if (claims && (before != SAVED_ALONE || after != SAVED_ALONE)) {
        /* These rows take no part in the moves between rows, whose errors cover theirs. */
        link_moves(arena, &(Diag){.arena = arena}, match, unsettled_in(arena, old),
                   unsettled_in(arena, now));
    }
}

static Parts unsettled_in_rows(Arena *arena, Unfolded side)
{
    Parts parts = {0};
    for (size_t i = 0; i < side.count; i++) {
        if (side.rows[i].saving == SAVED_ALONE) {
            instance_list_unsettled(arena, side.instances[i], &parts);
        }
    }
    return parts;
}

/* The instances of one record whose reserved bits are not linked. */
typedef struct {
    const Instance *last;
    size_t count;
} Strays;

static void find_strays(const Instance *instance, Strays *by_record)
{
    if (has_unlinked_reserved(instance)) {
        Strays *strays = &by_record[instance->record->position];
        *strays = (Strays){instance, strays->count + 1};
    }
    each_field(field, instance->record) {
        const Part *part = &instance->parts[field - instance->record->fields.items];
        for (unsigned i = 0; part->inner && !part->is_dropped && i < inner_count(field); i++) {
            find_strays(&part->inner[i], by_record);
        }
    }
}

static const Strays *strays_in_rows(Arena *arena, Unfolded side)
{
    Strays *by_record = arena_array(arena, Strays, side.count);
    for (size_t i = 0; i < side.count; i++) {
        if (side.rows[i].saving == SAVED_ALONE && side.instances[i]) {
            find_strays(side.instances[i], by_record);
        }
    }
    return by_record;
}

/* A record that was saved alone and is now nested, or the reverse, has no holder to follow. Its
 * fields arrive as moves, and this brings its reserved bits along. */
static void link_stray_reserved(Arena *arena, const Match *match, const Drops *drops, Unfolded old,
                                Unfolded now)
{
    const Strays *sources = strays_in_rows(arena, old);
    const Strays *targets = strays_in_rows(arena, now);
    for (size_t i = 0; i < now.count; i++) {
        const Record *was = record_counterpart(&match->after, now.rows[i].record);
        if (was && sources[was->position].count == 1 && targets[i].count == 1) {
            const Instance *source = sources[was->position].last;
            if (!source->holder != !targets[i].last->holder &&
                !drops_have_record(drops, source->row->record)) {
                link_reserved((Linker){arena, match, true}, source, targets[i].last);
            }
        }
    }
}

/* A record that is saved inside others can be converted alone too. What moved into it from outside
 * then comes from the old record that had the field. */
static void fill_inner_row(Arena *arena, const Match *match, Unfolded old, const Instance *now)
{
    each_field(field, now->record) {
        FieldRef was = field_counterpart(&match->after, now->record, field);
        const Instance *source = was.field ? old.instances[was.record->position] : NULL;
        if (source && was.record != record_counterpart(&match->after, now->record)) {
            link_parts((Linker){arena, match, source->row->saving != SAVED_ALONE},
                       &source->parts[was.field - was.record->fields.items],
                       &now->parts[field - now->record->fields.items]);
        }
    }
}

bool trace_leaves(Arena *arena, Diag *diag, const Match *match, const Drops *drops, Trace *trace)
{
    size_t errors = diag->errors.count;
    Unfolded old;
    Unfolded now;
    if (!unfold_schema(arena, diag, match->before.schema, &old) ||
        !unfold_schema(arena, diag, match->after.schema, &now)) {
        return false;
    }
    for (size_t i = 0; drops->all.count && i < old.count; i++) {
        if (old.instances[i]) {
            mark_dropped(arena, drops, old.instances[i], NULL,
                         drops_have_record(drops, old.rows[i].record));
        }
    }
    for (size_t i = 0; i < now.count; i++) {
        const Record *was = record_counterpart(&match->after, now.rows[i].record);
        if (now.instances[i] && was && old.instances[was->position] &&
            !drops_have_record(drops, was)) {
            link_row(arena, match, old.instances[was->position], now.instances[i]);
        }
    }
    link_moves(arena, diag, match, unsettled_in_rows(arena, old), unsettled_in_rows(arena, now));
    link_stray_reserved(arena, match, drops, old, now);
    for (size_t i = 0; i < now.count; i++) {
        if (now.instances[i] && now.rows[i].saving != SAVED_ALONE) {
            fill_inner_row(arena, match, old, now.instances[i]);
        }
    }
    *trace = (Trace){old.rows, now.rows};
    return diag->errors.count == errors;
}
