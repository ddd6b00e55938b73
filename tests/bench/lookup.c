/* bench_lookup ROUNDS: the cost of one whole CharacterVisual, generated and in SQLite. */
#include <math.h>

#include "bench/clock.h"
#include "bench/lookup_sqlite.h"
#include "support/test.h"
#include "targets/lookups/world.h"

/* Asking for few personas keeps their rows in cache, which leaves the cost of the search alone. */
enum {
    LOOKUPS = 4096,
    FEW_PERSONAS = 32
};

typedef struct {
    uint32_t persona_id;
    unsigned class_id;
    uint64_t expected;
} Query;

typedef struct {
    double generated, sqlite;
} Times;

static void choose(Query *queries, size_t distinct, unsigned personas, Random *random)
{
    for (size_t i = 0; i < distinct; i++) {
        unsigned number = random_between(random, 0, personas - 1);
        unsigned class_id = random_between(random, 0, CLASS_COUNT - 1);
        queries[i] = (Query){world_persona(number).id, class_id, world_look(number, class_id).raw};
    }
    for (size_t i = distinct; i < LOOKUPS; i++) {
        queries[i] = queries[random_next(random) % distinct];
    }
}

static double time_generated(const gro_index *index, const Query *queries)
{
    double start = clock_nanoseconds();
    for (const Query *query = queries; query < queries + LOOKUPS; query++) {
        gro_CharacterVisual look = {0};
        gro_CharacterVisual_lookup(index, query->persona_id, query->class_id, &look);
        CHECK_EQUAL(look.raw, query->expected);
    }
    return (clock_nanoseconds() - start) / LOOKUPS;
}

static double time_sqlite(const Database *database, const Query *queries)
{
    double start = clock_nanoseconds();
    for (const Query *query = queries; query < queries + LOOKUPS; query++) {
        CHECK_EQUAL(database_lookup(database, query->persona_id, query->class_id).raw,
                    query->expected);
    }
    return (clock_nanoseconds() - start) / LOOKUPS;
}

static void report(unsigned rows, const char *asked, Times best)
{
    printf("%9u %9s %13.0f %16.1f %10.0f %8.1fx\n", rows, asked, best.generated,
           best.generated / log2(rows), best.sqlite, best.sqlite / best.generated);
}

static void measure(unsigned rows, long rounds)
{
    static Query queries[LOOKUPS];
    unsigned personas = rows / ROWS_PER_PERSONA;
    Random random = {rows};
    gro_tables world = world_make(personas, rows);
    gro_index index = gro_tables_index(&world);
    Database database = database_open(&world);
    for (int few = 0; few <= 1; few++) {
        Times best = {INFINITY, INFINITY};
        for (long round = 0; round < rounds; round++) {
            choose(queries, few ? FEW_PERSONAS : LOOKUPS, personas, &random);
            best.generated = fmin(best.generated, time_generated(&index, queries));
            best.sqlite = fmin(best.sqlite, time_sqlite(&database, queries));
        }
        report(rows, few ? "few" : "any", best);
    }
    database_close(&database);
    world_free(&world);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    printf("SQLite %s. Five tables have n rows each.\n", sqlite3_libversion());
    printf("%9s %9s %13s %16s %10s %9s\n", "n", "personas", "generated ns", "ns per log2(n)",
           "SQLite ns", "speed-up");
    for (unsigned rows = 1000; rows <= 1000000; rows *= 10) {
        measure(rows, strtol(argv[1], NULL, 10));
    }
}
