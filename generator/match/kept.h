/* Most records are the same from one version to the next. Telling so from their fields saves
 * unfolding them, which takes a step for every element and nested value. */
#ifndef LAYOUTC_MATCH_KEPT_H
#define LAYOUTC_MATCH_KEPT_H

#include "match/drops.h"

/* By the new records' positions: true if each value of the counterpart plainly keeps its place and
 * its meaning. False says nothing, and leaves the question to a trace. */
const bool *find_kept_records(Arena *arena, const Match *match, const Drops *drops);

#endif
