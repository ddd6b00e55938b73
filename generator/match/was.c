#include "match/was.h"

typedef struct {
    Arena scratch;
    Diag *diag;
    const Heirs *heirs;
    Finder *find;
    const void *context;
    Map claims; /* from an old definition to the position of its heir */
} Court;

static const char *key_of(Court *court, Former former)
{
    return text_format(&court->scratch, "%zu %zu", former.record ? former.record->position : 0,
                       former.position);
}

/* Null if nobody has claimed it. */
static const Heir *heir_of(Court *court, Former former)
{
    size_t position = former.def ? map_find(&court->claims, key_of(court, former)) : MAP_ABSENT;
    return position == MAP_ABSENT ? NULL : &court->heirs->items[position];
}

static Former find_namesake(const Court *court, const Heir *heir)
{
    return court->find(court->context, heir->record, &(FormerName){.name = heir->def->name});
}

static bool lists(FormerNames names, const FormerName *wanted)
{
    vec_each(const FormerName, name, &names) {
        if (text_equal(name->name, wanted->name) &&
            (!name->record || !wanted->record || text_equal(name->record, wanted->record))) {
            return true;
        }
    }
    return false;
}

/* Whether the old schema had the entry too, under another of the heir's names. */
static bool is_superseded(const Court *court, const Heir *heir, const FormerName *entry)
{
    vec_each(const FormerName, other, &heir->was) {
        if (other != entry && lists(court->find(court->context, heir->record, other).was, entry)) {
            return true;
        }
    }
    return false;
}

static void claim(Court *court, Heir *heir, Former former, Span span)
{
    const Heir *rival = heir_of(court, former);
    if (heir->former.def) {
        diag_error(court->diag, RULE_WAS_CLASH, span,
                   "`%s` cannot have been both `%s` and `%s`: the old schema has both",
                   heir->def->name, heir->former.def->name, former.def->name);
        diag_mend(court->diag, "keep only the name that it had in the old schema");
    } else if (rival) {
        diag_error(court->diag, RULE_WAS_CLASH, span, "`%s` has a successor already, `%s`",
                   former.def->name, rival->def->name);
        diag_related(court->diag, rival->def->span, "`%s` is here", rival->def->name);
    } else {
        heir->former = former;
        map_add(&court->scratch, &court->claims, key_of(court, former),
                (size_t)(heir - court->heirs->items));
    }
}

/* Claims the entries that are superseded, or those that are not. One that the heir's namesake had
 * is history, unless another heir has taken that namesake. */
static void follow(Court *court, Heir *heir, bool lost_namesake, bool superseded)
{
    Former namesake = lost_namesake ? (Former){0} : find_namesake(court, heir);
    vec_each(const FormerName, entry, &heir->was) {
        Former former = court->find(court->context, heir->record, entry);
        if (former.def && former.def != heir->former.def && !lists(namesake.was, entry) &&
            is_superseded(court, heir, entry) == superseded &&
            !(lost_namesake && heir_of(court, former))) {
            claim(court, heir, former, entry->span);
        }
    }
}

static bool has_lost_namesake(Court *court, const Heir *heir)
{
    return heir_of(court, find_namesake(court, heir));
}

/* An entry can count again: `last` can have been `score` in two versions running. */
static void follow_displaced(Court *court)
{
    for (size_t settled = 0; settled < court->claims.count;) {
        settled = court->claims.count;
        vec_each(Heir, heir, court->heirs) {
            if (!heir->former.def && has_lost_namesake(court, heir)) {
                follow(court, heir, true, false);
            }
        }
    }
}

void heirs_settle(Diag *diag, const Heirs *heirs, Finder *find, const void *context)
{
    Court court = {.diag = diag, .heirs = heirs, .find = find, .context = context};
    vec_each(Heir, heir, heirs) {
        follow(&court, heir, false, false);
    }
    follow_displaced(&court);
    /* Names that were once swapped supersede each other, and yet one of them is meant. */
    vec_each(Heir, heir, heirs) {
        if (!heir->former.def) {
            follow(&court, heir, has_lost_namesake(&court, heir), true);
        }
    }
    follow_displaced(&court);
    arena_free(&court.scratch);
}
