#include "migrate/upgrade.h"

#include "base/hash.h"
#include "match/drops.h"

typedef Vec(const Schema *) Schemas;

/* For each stage, the drops that apply to it. One that fits none goes to the first, to be refused.
 */
static Strings *share_drops(Arena *arena, const Schema *const *schemas, size_t stages,
                            Strings drops)
{
    Strings *shares = arena_array(arena, Strings, stages + 1);
    vec_each(const char *, path, &drops) {
        size_t stage = stages;
        while (stage > 1 && !drops_add(arena, &(Drops){0}, schemas[stage - 1], *path)) {
            stage--;
        }
        vec_push(arena, &shares[stage ? stage - 1 : 0], *path);
    }
    return shares;
}

/* Extends a route from the schema after a migration back to the one before it. */
static Route route_before(Arena *arena, const Migration *migration, const Route *later)
{
    Route route = {0};
    if (later->ancestor) {
        const Conversion *own = &migration->conversions[later->ancestor->position];
        route.ancestor = own->predecessor;
        route.is_unchanged = own->is_unchanged && later->is_unchanged;
    }
    vec_each(const Record *const, part, &later->feeds) {
        vec_each(const Record *const, feed, &migration->conversions[(*part)->position].feeds) {
            records_add(arena, &route.feeds, *feed);
        }
    }
    return route;
}

/* Follows one current record back through every stage. */
static void find_routes(Arena *arena, const Upgrade *upgrade, const Record *record)
{
    Arena scratch = {0};
    Map changes_at = {0}; /* from a fingerprint to the changes that came after its latest use */
    size_t changes = 0;
    Route route = {.ancestor = record, .is_unchanged = true};
    records_add(&scratch, &route.feeds, record);
    for (size_t i = upgrade->stages.count; i-- > 0;) {
        Stage *stage = &upgrade->stages.items[i];
        const Record *later = route.ancestor;
        route = stage->routes[record->position] = route_before(arena, &stage->migration, &route);
        if (later && route.ancestor && !route.is_unchanged) {
            map_add(&scratch, &changes_at, int_text(&scratch, int_unsigned(later->fingerprint)),
                    changes);
            changes += !stage->migration.conversions[later->position].is_unchanged;
            size_t then = map_find(&changes_at,
                                   int_text(&scratch, int_unsigned(route.ancestor->fingerprint)));
            stage->is_ambiguous[route.ancestor->position] = then != MAP_ABSENT && then != changes;
        }
    }
    arena_free(&scratch);
}

static void find_heirs(Arena *arena, Stage *stage, const Stage *next)
{
    const Migration *migration = &stage->migration;
    stage->heirs = arena_array(arena, const Record *, migration->before->records.count);
    vec_each(Record *const, old, &migration->before->records) {
        stage->heirs[(*old)->position] = *old;
    }
    vec_each(Record *const, record, &migration->after->records) {
        const Record *old = migration->conversions[(*record)->position].predecessor;
        if (old) {
            stage->heirs[old->position] = next ? next->heirs[(*record)->position] : *record;
        }
    }
}

/* `schemas` are oldest first, and end with the current one. */
static bool plan_stages(Arena *arena, Diag *diag, const Schema *const *schemas, size_t count,
                        Strings drops, Upgrade *upgrade)
{
    *upgrade = (Upgrade){.current = schemas[count - 1]};
    const Strings *shares = share_drops(arena, schemas, count - 1, drops);
    bool sound = true;
    size_t load = 0;
    for (size_t i = 0; i + 1 < count && load <= MAX_MOVES; i++) {
        Stage stage = {.routes = arena_array(arena, Route, upgrade->current->records.count),
                       .is_ambiguous = arena_array(arena, bool, schemas[i]->records.count)};
        sound &= migration_plan(arena, diag, schemas[i], schemas[i + 1], shares[i], load,
                                &stage.migration);
        load = stage.migration.load;
        vec_push(arena, &upgrade->stages, stage);
    }
    for (size_t i = 0; sound && i < upgrade->current->records.count; i++) {
        find_routes(arena, upgrade, upgrade->current->records.items[i]);
    }
    for (size_t i = upgrade->stages.count; sound && i-- > 0;) {
        Stage *stage = &upgrade->stages.items[i];
        find_heirs(arena, stage, i + 1 < upgrade->stages.count ? stage + 1 : NULL);
    }
    return sound;
}

/* `old`, which may be null, the releases after it, and `current`. */
static Schemas way_from(Arena *arena, const Schema *old, const Schema *current)
{
    Schemas way = {0};
    if (old) {
        vec_push(arena, &way, old);
    }
    vec_each(const Schema *const, release, &current->releases) {
        if ((!old || (*release)->version > old->version) &&
            (*release)->version < current->version) {
            vec_push(arena, &way, *release);
        }
    }
    vec_push(arena, &way, current);
    return way;
}

bool upgrade_plan(Arena *arena, Diag *diag, const Schema *old, const Schema *current, Strings drops,
                  Upgrade *upgrade)
{
    Schemas way = way_from(arena, old, current);
    return plan_stages(arena, diag, way.items, way.count, drops, upgrade);
}

bool upgrade_from_releases(Arena *arena, Diag *diag, const Schema *current, Upgrade *upgrade)
{
    return upgrade_plan(arena, diag, NULL, current, (Strings){0}, upgrade);
}

static uint64_t add_recode(uint64_t hash, const Recode *recode)
{
    vec_each(const Operation, operation, &recode->operations) {
        hash = hash_numbers(hash, operation->kind, operation->value);
        for (size_t i = 0; operation->table && i < operation->table->rows.count; i++) {
            const TableRow *row = &operation->table->rows.items[i];
            hash = hash_numbers(hash, row->from, row->to, row->is_refused);
        }
    }
    return hash;
}

static uint64_t add_cases(uint64_t hash, const When *when)
{
    for (; when; when = when->outer) {
        hash = hash_all(hash_numbers(hash, when->tag.low, when->choice->is_else),
                        when->choice->codes.items, when->choice->codes.count);
    }
    return hash;
}

static uint64_t move_identity(const Move *move)
{
    uint64_t hash =
        hash_numbers(HASH_START, move->source ? move->source->fingerprint : move->constant,
                     move->from.shift, move->from.bits, (unsigned)move->from.stride, move->to.shift,
                     (unsigned)move->to.stride, move->count);
    return add_recode(add_cases(add_cases(hash, move->old_when), move->when), move->recode);
}

/* Without a `start`, it leaves out the defaults of the cases too. */
static uint64_t conversion_identity(const Conversion *conversion)
{
    uint64_t hash = hash_all(conversion->record->fingerprint, conversion->start,
                             conversion->start ? record_words(conversion->record) : 0);
    vec_each(const Record *const, feed, &conversion->feeds) {
        hash = hash_numbers(hash, (*feed)->fingerprint);
    }
    uint64_t sum = 0; /* defaults decide the order of the cases */
    vec_each(const Move, move, &conversion->moves) {
        sum += move->source || conversion->start ? move_identity(move) : 0;
    }
    return hash_number(hash, sum);
}

uint64_t upgrade_identity(const Upgrade *upgrade)
{
    uint64_t hash = HASH_START;
    vec_each(const Stage, stage, &upgrade->stages) {
        const Migration *migration = &stage->migration;
        uint64_t sum = 0; /* the order of the records means nothing */
        for (size_t i = 0; i < migration->after->records.count; i++) {
            const Conversion *conversion = &migration->conversions[i];
            sum += conversion->record ? conversion_identity(conversion) : 0;
        }
        hash = hash_number(hash, sum);
    }
    return hash;
}
