/* Times the solver on pools of 8 records and 100 fields. Usage: solver_bench SEED */
#include "base/vec.h"
#include "solver/pools.h"

#include <time.h>

enum {
    POOLS = 40
};

static int compare_times(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static void measure(Random *random, PoolShape shape)
{
    double times[POOLS];
    unsigned exact = 0, most_moves = 0;
    for (size_t i = 0; i < POOLS; i++) {
        Arena arena = {0};
        Puzzle puzzle = random_pool(&arena, random, shape);
        size_t *bins = arena_array(&arena, size_t, puzzle.item_count);
        clock_t start = clock();
        SolveStatus status = solve(&puzzle, bins);
        times[i] = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
        exact += status == SOLVE_BEST || status == SOLVE_IMPOSSIBLE;
        unsigned moves = 0;
        for (size_t item = 0; solve_fits(status) && item < puzzle.item_count; item++) {
            moves += bins[item] != puzzle.items[item].bin;
        }
        most_moves = moves > most_moves ? moves : most_moves;
        arena_free(&arena);
    }
    qsort(times, POOLS, sizeof *times, compare_times);
    printf("%10u %10u %10u %10.1f %10.1f %7u/%d\n", shape.growth, shape.spare, most_moves,
           times[POOLS / 2], times[POOLS - 1], exact, POOLS);
}

int main(int argc, char **argv)
{
    static const unsigned growths[] = {8, 30, 100, 200, 300}, spares[] = {0, 3, 16};
    CHECK_EQUAL(argc, 2);
    Random random = {strtoull(argv[1], NULL, 10)};
    printf("%10s %10s %10s %10s %10s %10s\n", "bits added", "bits spare", "most moves", "median ms",
           "worst ms", "exact");
    for (size_t i = 0; i < COUNT_OF(growths); i++) {
        for (size_t j = 0; j < COUNT_OF(spares); j++) {
            measure(&random, (PoolShape){8, 100, growths[i], spares[j], 40});
        }
    }
    return 0;
}
