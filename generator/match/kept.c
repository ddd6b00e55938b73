#include "match/kept.h"

typedef struct {
    const Match *match;
    const Drops *drops;
    bool *is_kept;
} Keeper;

/* Both have the same names and numbers, but `was` or a drop can still send one to another. */
static bool members_stay(const Drops *drops, const Members *old, const Members *now)
{
    vec_each(const Member *const, member, &drops->members) {
        if (member_named(old, (*member)->def.name) == *member) {
            return false;
        }
    }
    return !now->reuses_names;
}

static bool field_stays(const Keeper *keeper, const Field *old, const Field *now)
{
    const Members *members = shape_members(field_element(now));
    if (members) {
        return members_stay(keeper->drops, shape_members(field_element(old)), members);
    }
    for (unsigned i = 0; field_nests(now) && i < inner_shape_count(now); i++) {
        const Record *nested = inner_shape(now, i)->record;
        if (!keeper->is_kept[nested->position] ||
            record_counterpart(&keeper->match->after, nested) != inner_shape(old, i)->record) {
            return false;
        }
    }
    return true;
}

/* A fingerprint vouches for the fields' names, places and types. It leaves out reserved bits, and
 * knows nothing of `was`. */
static bool record_stays(const Keeper *keeper, const Record *old, const Record *now)
{
    bool stays = old->fingerprint == now->fingerprint && old->fields.count == now->fields.count;
    for (size_t i = 0; stays && i < now->fields.count; i++) {
        const Field *was = &old->fields.items[i];
        const Field *field = &now->fields.items[i];
        stays = was->lowest_bit == field->lowest_bit && field_width(was) == field_width(field) &&
                (field_is_reserved(field)
                     ? field_is_reserved(was)
                     : field_counterpart(&keeper->match->after, now, field).field == was &&
                           field_stays(keeper, was, field));
    }
    return stays;
}

const bool *find_kept_records(Arena *arena, const Match *match, const Drops *drops)
{
    const Schema *schema = match->after.schema;
    bool *has_drops = arena_array(arena, bool, match->before.schema->records.count);
    vec_each(const Drop, drop, &drops->all) {
        if (drop->record) {
            has_drops[drop->record->position] = true;
        }
    }
    Keeper keeper = {match, drops, arena_array(arena, bool, schema->records.count)};
    vec_each(Record *const, record, &schema->records) { /* from the inside out */
        const Record *old = record_counterpart(&match->after, *record);
        keeper.is_kept[(*record)->position] =
            old && !has_drops[old->position] && record_stays(&keeper, old, *record);
    }
    return keeper.is_kept;
}
