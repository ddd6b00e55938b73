#include "match/typos.h"

#include "model/record.h"

static void offer_pool(Arena *arena, const Record *record, bool qualified, Nearest *nearest)
{
    if (record && record->pool) {
        vec_each(Record *const, peer, &record->pool->records) {
            record_offer_fields(arena, *peer, qualified, nearest);
        }
    } else if (record) {
        record_offer_fields(arena, record, qualified, nearest);
    }
}

Typo find_typo(Arena *arena, const Match *match, FieldRef ref)
{
    if (field_counterpart(&match->after, ref.record, ref.field).field) {
        return (Typo){0};
    }
    const Record *home = record_counterpart(&match->after, ref.record);
    vec_each(const FormerName, entry, &ref.field->was) {
        /* Its own name only tells of a move, as when it came and moved since the old schema. */
        if (text_equal(entry->name, ref.field->def.name)) {
            continue;
        }
        const Record *named =
            entry->record ? schema_record(match->before.schema, entry->record) : NULL;
        Nearest nearest = {.wanted = entry->record && !named
                                         ? text_join(arena, entry->record, ".", entry->name)
                                         : entry->name};
        if (named) {
            record_offer_fields(arena, named, false, &nearest);
        } else {
            offer_pool(arena, home, entry->record != NULL, &nearest);
        }
        if (nearest.best && nearest.distance) {
            const char *start = named ? text_join(arena, entry->record, ".", "") : "";
            return (Typo){entry, text_join(arena, start, nearest.wanted, ""),
                          text_join(arena, start, nearest.best, "")};
        }
    }
    return (Typo){0};
}
