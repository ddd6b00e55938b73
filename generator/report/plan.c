#include "report/plan.h"

#include "check/check.h"

enum {
    LISTED_ROOM = 8
};

static Value moves_data(Arena *arena, const Plan *plan)
{
    Values moves = {0};
    vec_each(const Arrival, arrival, &plan->draft.edits.arrivals) {
        if (arrival->from.field) {
            vec_push(arena, &moves,
                     OBJECT(arena, "move", NULL, {"field", value_text(arrival->name)},
                            {"from", value_text(arrival->from.record->def.name)},
                            {"to", value_text(arrival->record->def.name)}));
        }
    }
    return value_list(arena, moves);
}

static Value widened_data(Arena *arena, const Plan *plan)
{
    Values widened = {0};
    for (size_t i = 0; i < plan->draft.schema->properties.count; i++) {
        const Property *before = &plan->draft.original->properties.items[i];
        const Property *after = &plan->draft.schema->properties.items[i];
        if (after->bits > before->bits) {
            vec_push(arena, &widened,
                     OBJECT(arena, "widening", NULL, {"property", value_text(after->def.name)},
                            {"from", value_uint(before->bits)}, {"to", value_uint(after->bits)}));
        }
    }
    return value_list(arena, widened);
}

static Value largest_data(Arena *arena, const Plan *plan)
{
    if (!plan->largest.target.def) {
        return value_null();
    }
    return OBJECT(arena, "largest", NULL, {"name", value_text(plan->largest.target.path)},
                  {"bits", value_uint(plan->largest_bits)},
                  {"capacity", value_uint(plan->largest.capacity)});
}

Value plan_data(Arena *arena, const Plan *plan)
{
    Values shortages = {0};
    vec_each(const Shortage, shortage, &plan->shortages) {
        vec_push(arena, &shortages,
                 OBJECT(arena, "short", NULL, {"pool", value_text(shortage->group.name)},
                        {"bits", value_uint(shortage->bits)}));
    }
    return OBJECT(
        arena, "plan", NULL, {"fits", value_bool(solve_fits(plan->status))},
        {"moves", moves_data(arena, plan)}, {"widened", widened_data(arena, plan)},
        {"short", value_list(arena, shortages)},
        {"exact", value_bool(plan->status == SOLVE_BEST || plan->status == SOLVE_IMPOSSIBLE)},
        {"max", largest_data(arena, plan)});
}

/* The records outside a group that have spare bits; stored and unstored ones do not mix. */
static Value room_elsewhere(Arena *arena, const Schema *schema, Group group)
{
    const Record *inside = group.records[0];
    Values records = {0};
    vec_each(Record *const, each, &schema->records) {
        const Record *record = *each;
        bool is_outside = record != inside && (!record->pool || record->pool != inside->pool);
        if (is_outside && record->is_stored == inside->is_stored &&
            record->needed_bits < record->bits && records.count < LISTED_ROOM) {
            vec_push(arena, &records,
                     OBJECT(arena, "room", NULL, {"name", value_text(record->def.name)},
                            {"bits", value_uint(record->bits - record->needed_bits)}));
        }
    }
    return value_list(arena, records);
}

static Value shortage_data(Arena *arena, const Plan *plan, const Shortage *shortage)
{
    Group group = shortage->group;
    const char *slack = describe_slack(arena, group.records, group.count);
    bool is_pool = group.records[0]->pool != NULL;
    return OBJECT(arena, "shortage", NULL,
                  {"name", value_text(shortage->record ? shortage->record->def.name : group.name)},
                  {"is_pool", value_bool(is_pool && !shortage->record)},
                  {"is_fixed", value_bool(shortage->record != NULL)},
                  {"bits", value_if(shortage->bits, value_uint(shortage->bits))},
                  {"needed", value_uint(shortage->needed)},
                  {"available", value_uint(shortage->available)},
                  {"slack", value_text(*slack ? slack : NULL)},
                  {"room", room_elsewhere(arena, plan->draft.schema, group)});
}

Value plan_report_data(Arena *arena, const Plan *plan)
{
    Values shortages = {0};
    vec_each(const Shortage, shortage, &plan->shortages) {
        vec_push(arena, &shortages, shortage_data(arena, plan, shortage));
    }
    return OBJECT(arena, "plan report", NULL, {"plan", plan_data(arena, plan)},
                  {"edits", value_strings(arena, edits_in_words(arena, &plan->draft.edits))},
                  {"moves_are_fewest", value_bool(plan->status <= SOLVE_FEWEST_MOVES)},
                  {"shortages", value_list(arena, shortages)});
}
