/* ry_arbitrate against a loop over the properties, for random kinds, distances and changes. */
#include "bench/clock.h"
#include "bench/codec.h"
#include "support/test.h"

typedef struct {
    unsigned kind;
    int64_t distance;
    ry_property_set changed;
} Sighting;

/* Lowers `best` to this run's nanoseconds a call. */
static void sample(Arbiter *arbiter, const Sighting *sightings, size_t count, double *best)
{
    double start = clock_nanoseconds();
    for (size_t i = 0; i < count; i++) {
        arbiter(sightings[i].kind, sightings[i].distance, sightings[i].changed);
    }
    keep_best(best, (clock_nanoseconds() - start) / (double)count);
}

void compare_arbiters(size_t count, unsigned rounds)
{
    Random random = {1};
    Sighting *sightings = calloc(count, sizeof *sightings);
    CHECK(sightings);
    for (Sighting *s = sightings; s < sightings + count; s++) {
        s->kind = random_between(&random, 0, ry_KIND_COUNT - 1);
        s->distance = random_between(&random, 0, random_chance(&random, 90) ? 120000 : 2000000);
        s->changed.words[0] = random_next(&random) % BIT(ry_PROPERTY_COUNT);
        CHECK_EQUAL(generated_arbitrate(s->kind, s->distance, s->changed).words[0],
                    loop_arbitrate(s->kind, s->distance, s->changed).words[0]);
    }
    double generated = 0, loop = 0;
    for (unsigned round = 0; round < rounds; round++) {
        sample(generated_arbitrate, sightings, count, &generated);
        sample(loop_arbitrate, sightings, count, &loop);
    }
    if (rounds) {
        printf("\nry_arbitrate %.1f ns, loop %.1f ns, loop/ours %.2f\n", generated, loop,
               loop / generated);
    }
    free(sightings);
}
