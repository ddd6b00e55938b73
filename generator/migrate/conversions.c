/* Finds, for each new record, the old records that feed it and whether its stored form changed. */
#include "migrate/migration.h"

/* Where an old record was seen among the feeds of the record that is being planned. */
typedef struct {
    const Conversion *listed_for, *found_for;
    const Record *outer;
    unsigned shift;
    bool is_repeated;
} Sighting;

typedef struct {
    Migration *migration;
    Conversion *conversion;
    const Record *predecessor;    /* of the record that is being planned, or null */
    Sighting *sightings;          /* for each old record */
    const Conversion **filled_in; /* for each new record: who last moved fields into it */
} Planner;

static int compare_feeds(const void *left, const void *right)
{
    return strcmp(((const Feed *)left)->record->def.name, ((const Feed *)right)->record->def.name);
}

const Feed *conversion_feed(const Conversion *conversion, const Record *old)
{
    Feed key = {.record = old};
    return old && conversion->feeds.count
               ? bsearch(&key, conversion->feeds.items, conversion->feeds.count, sizeof key,
                         compare_feeds)
               : NULL;
}

/* Nested records are not looked into. */
static bool types_are_alike(const Shape *old, const Shape *now)
{
    return shape_scalar(old) && shape_scalar(now)
               ? scalar_equal(&old->scalar, &now->scalar)
               : old->kind == now->kind && shape_bits(old) == shape_bits(now);
}

static const Conversion *nested_conversion(const Migration *migration, const Step *step)
{
    return &migration->conversions[nested_record(step->field)->position];
}

/* ---- Steps ---- */

static void add_feed(const Planner *planner, const Record *old)
{
    Sighting *sighting = &planner->sightings[old->position];
    if (sighting->listed_for != planner->conversion) {
        sighting->listed_for = planner->conversion;
        vec_push(planner->migration->arena, &planner->conversion->feeds,
                 (Feed){.record = old, .parameter = old});
    }
}

static const char *kind_problem(Arena *arena, const Shape *old, const Shape *now)
{
    bool converts = shape_scalar(old) && shape_scalar(now)
                        ? scalar_converts(&old->scalar, &now->scalar)
                        : old->kind == now->kind;
    return converts ? NULL
                    : text_format(arena, "no rule turns %s into %s", shape_kind_name(old),
                                  shape_kind_name(now));
}

/* Whether a new field of a record type holds fields that its owner used to have. */
static bool gathers_old_fields(const Planner *planner, const Conversion *nested, const Record *own)
{
    vec_each(const Feed, feed, &nested->feeds) {
        bool was_here = feed->record == planner->predecessor ||
                        planner->sightings[feed->record->position].found_for == planner->conversion;
        if (feed->record != own && (was_here || !planner->predecessor)) {
            return true;
        }
    }
    return false;
}

/* What the nested conversion needs beside the old field's value must come from this one's feeds. */
static void take_over_feeds(const Planner *planner, Step *step, const Record *given)
{
    const Conversion *nested = nested_conversion(planner->migration, step);
    const Conversion **filled_in = &planner->filled_in[nested->record->position];
    bool is_repeated = field_count(step->field) > 1 || *filled_in == planner->conversion;
    vec_each(const Feed, feed, &nested->feeds) {
        if (!feed_is_parameter(feed) || feed->record == given) {
            continue;
        }
        add_feed(planner, feed->record);
        *filled_in = planner->conversion;
        if (is_repeated) {
            step->problem = text_format(planner->migration->arena,
                                        "fields of `%s` moved into `%s`, of which there are "
                                        "several here",
                                        feed->record->def.name, nested->record->def.name);
        }
    }
}

static void plan_nested(const Planner *planner, Step *step)
{
    const Migration *migration = planner->migration;
    const Conversion *nested = nested_conversion(migration, step);
    const Record *own = record_counterpart(&migration->match.after, nested->record);
    const Record *given = nested_record(step->old.field);
    const Feed *feed = conversion_feed(nested, given);
    if (given && given != own && !(feed && feed_is_parameter(feed))) {
        step->problem = text_format(migration->arena, "`%s` takes no field from `%s`",
                                    nested->record->def.name, given->def.name);
        return;
    }
    step->converts_nested = given ? nested->has_changed : gathers_old_fields(planner, nested, own);
    if (step->converts_nested && !nested->feeds.count) {
        *step = (Step){.field = step->field};
    } else if (step->converts_nested) {
        take_over_feeds(planner, step, given ? given : own);
    }
}

static Step plan_step(const Planner *planner, const Field *field)
{
    const Migration *migration = planner->migration;
    FieldRef old = field_counterpart(&migration->match.after, planner->conversion->record, field);
    if (old.field && fate_of(migration, old.record, old.field)->is_dropped) {
        return (Step){.field = field};
    }
    Step step = {.field = field, .old = old};
    if (old.field) {
        step.problem =
            kind_problem(migration->arena, field_element(old.field), field_element(field));
    }
    if (nested_record(field) && !step.problem) {
        plan_nested(planner, &step);
    }
    if (step.old.field) {
        add_feed(planner, old.record);
    }
    return step;
}

/* ---- Feeds that are nested in other feeds ---- */

static void sight_nested(const Planner *planner, const Record *outer, const Record *record,
                         unsigned shift, bool is_repeated)
{
    each_field(field, record) {
        const Record *nested = nested_record(field);
        if (!nested || fate_of(planner->migration, record, field)->is_dropped) {
            continue;
        }
        Sighting *seen = &planner->sightings[nested->position];
        bool repeats = is_repeated || field_count(field) > 1;
        seen->is_repeated = repeats || seen->found_for == planner->conversion;
        seen->found_for = planner->conversion;
        seen->outer = outer;
        seen->shift = shift + field_shift(field, 0);
        sight_nested(planner, outer, nested, seen->shift, repeats);
    }
}

static int compare_outer_first(const void *left, const void *right)
{
    return COMPARE(((const Feed *)right)->record->position, ((const Feed *)left)->record->position);
}

static void locate_feeds(const Planner *planner)
{
    Conversion *conversion = planner->conversion;
    bool needs_predecessor = false;
    vec_sort(&conversion->feeds, compare_outer_first);
    vec_each(Feed, feed, &conversion->feeds) {
        const Sighting *seen = &planner->sightings[feed->record->position];
        if (feed->record == planner->predecessor) {
            continue;
        }
        if (seen->found_for == conversion) {
            *feed = (Feed){feed->record, seen->outer, seen->shift, seen->is_repeated};
            needs_predecessor |= seen->outer == planner->predecessor;
        } else {
            sight_nested(planner, feed->record, feed->record, 0, false);
        }
    }
    if (needs_predecessor) {
        add_feed(planner, planner->predecessor);
    }
    vec_sort(&conversion->feeds, compare_feeds);
}

/* A feed of this step that could be any of several values, or null. */
static const Feed *ambiguous_feed(const Planner *planner, const Step *step)
{
    const Feed *direct = conversion_feed(planner->conversion, step->old.record);
    if (direct && direct->is_ambiguous) {
        return direct;
    }
    if (!step->converts_nested) {
        return NULL;
    }
    vec_each(const Feed, wanted, &nested_conversion(planner->migration, step)->feeds) {
        const Feed *feed = conversion_feed(planner->conversion, wanted->record);
        if (feed && feed->is_ambiguous && feed->record != nested_record(step->old.field)) {
            return feed;
        }
    }
    return NULL;
}

/* Marks the fields of `record` that hold a feed, at any depth, and says whether there are any. */
static bool open_fields(const Migration *migration, const Conversion *conversion,
                        const Record *record)
{
    bool any = false;
    each_field(field, record) {
        const Record *nested = nested_record(field);
        const Feed *feed = conversion_feed(conversion, nested);
        if (nested &&
            (open_fields(migration, conversion, nested) || (feed && !feed_is_parameter(feed)))) {
            fate_of(migration, record, field)->is_opened = any = true;
        }
    }
    return any;
}

/* ---- Records ---- */

static bool step_keeps_bits(const Planner *planner, const Step *step)
{
    const Field *now = step->field;
    const Field *old = step->old.field;
    unsigned last = field_count(now) - 1;
    return old && step->old.record == planner->predecessor && !step->converts_nested &&
           !step->problem && field_count(old) == field_count(now) &&
           types_are_alike(field_element(old), field_element(now)) &&
           field_shift(old, 0) == field_shift(now, 0) &&
           field_shift(old, last) == field_shift(now, last);
}

static bool has_changed(const Planner *planner)
{
    const Record *old = planner->predecessor;
    const Record *now = planner->conversion->record;
    if (!old || old->bits != now->bits ||
        (now->bits > 8 && old->is_big_endian != now->is_big_endian)) {
        return true;
    }
    vec_each(const Step, step, &planner->conversion->steps) {
        if (!step_keeps_bits(planner, step)) {
            return true;
        }
    }
    size_t old_fields = 0;
    each_field(field, old) {
        old_fields++;
    }
    return old_fields != planner->conversion->steps.count;
}

static void plan_record(Planner *planner, const Record *record)
{
    Migration *migration = planner->migration;
    Conversion *conversion = planner->conversion = &migration->conversions[record->position];
    conversion->record = record;
    planner->predecessor = record_counterpart(&migration->match.after, record);
    if (planner->predecessor) {
        sight_nested(planner, planner->predecessor, planner->predecessor, 0, false);
    }
    vec_reserve(migration->arena, &conversion->steps, record->fields.count);
    each_field(field, record) {
        vec_push(migration->arena, &conversion->steps, plan_step(planner, field));
    }
    locate_feeds(planner);
    vec_each(Step, step, &conversion->steps) {
        const Feed *feed = ambiguous_feed(planner, step);
        if (feed) {
            step->problem =
                text_format(migration->arena, "it comes from `%s`, of which `%s` had several",
                            feed->record->def.name, feed->parameter->def.name);
        }
    }
    conversion->has_changed = has_changed(planner);
}

static void decide_need(const Migration *migration, Conversion *conversion)
{
    vec_each(const Feed, feed, &conversion->feeds) {
        conversion->is_needed |= conversion->has_changed && feed->parameter->is_stored;
    }
    if (!conversion->is_needed) {
        return;
    }
    vec_each(const Step, step, &conversion->steps) {
        if (step->converts_nested) {
            migration->conversions[nested_record(step->field)->position].is_needed = true;
        }
    }
    vec_each(const Feed, feed, &conversion->feeds) {
        open_fields(migration, conversion, feed->record);
    }
}

void plan_conversions(Migration *migration)
{
    Arena *arena = migration->arena;
    const Schema *schema = migration->match.after.schema;
    Planner planner = {
        .migration = migration,
        .sightings = arena_array(arena, Sighting, migration->match.before.schema->records.count),
        .filled_in = arena_array(arena, const Conversion *, schema->records.count)};
    vec_each(Record *const, record, &schema->records) {
        plan_record(&planner, *record);
    }
    for (size_t i = schema->records.count; i-- > 0;) { /* from the outside in */
        decide_need(migration, &migration->conversions[i]);
    }
}
