/* Chooses the conversion for an old leaf and a new one. Leaves of the same types share one. */
#ifndef LAYOUTC_MIGRATE_RECODER_H
#define LAYOUTC_MIGRATE_RECODER_H

#include "match/drops.h"
#include "migrate/recode.h"

/* Starts as {.arena = arena, .diag = diag, .drops = drops}, and ends by freeing `keys`. */
typedef struct {
    Arena *arena;
    Diag *diag;
    const Drops *drops;
    Arena keys; /* holds the two below */
    Map positions;
    Vec(Recode *) known;
} Recoder;

/* `fallback` is the new leaf's default, which a dropped member becomes. It reports two types that
 * no rule converts, and each member that is lost. */
const Recode *recoder_choose(Recoder *recoder, const Leaf *old, const Leaf *now, uint64_t fallback);

/* Accepts nothing but this code. */
const Recode *recoder_require(Recoder *recoder, uint64_t code);

/* What an enum's code becomes, by a conversion to another enum. */
uint64_t recode_member(const Recode *recode, uint64_t code);

/* Whether it leaves every allowed code as it is. */
bool recode_only_checks(const Recode *recode);

#endif
