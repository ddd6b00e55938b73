#ifndef LAYOUTC_REPORT_PLAN_H
#define LAYOUTC_REPORT_PLAN_H

#include "plan/plan.h"

/* What `plan --format json` prints. */
Value plan_data(Arena *arena, const Plan *plan);

/* The data for templates/report/_plan.mustache. */
Value plan_report_data(Arena *arena, const Plan *plan);

/* The schema to show a plan against: the original, with room made for any overflow so that it can
 * be drawn. Null if even that would not do. */
const Schema *plan_baseline(Arena *arena, const Plan *plan);

#endif
