/* From wishes to a layout that grants them. */
#ifndef LAYOUTC_PLAN_PLAN_H
#define LAYOUTC_PLAN_PLAN_H

#include "plan/fit.h"
#include "plan/wishes.h"

typedef struct {
    Draft draft; /* if it fits, the planned schema and the edits that give it */
    Vec(Shortage) shortages;
    SolveStatus status; /* the weakest of its pools' answers */
    Resize largest;     /* what plan_largest found; its target is null otherwise */
    unsigned largest_bits;
} Plan;

/* Whether a schema's error is one that a plan may mend. */
bool plan_can_mend(Rule rule);

/* False after an error. Not fitting is none, but a search that ends without an answer is. */
bool plan_make(const Wishes *wishes, Plan *plan);

/* The same, with as many values for `target` as can fit. */
bool plan_largest(Wishes *wishes, Sizable target, Plan *plan);

/* The schema to show a plan against: the original, with room made for any overflow so that it can
 * be drawn. Null if even that would not do. */
const Schema *plan_baseline(Arena *arena, const Plan *plan);

#endif
