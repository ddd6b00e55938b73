/* bench_accessors [ROUNDS]: times generated accessors against hand-written shifts, after checking
 * that they agree. With 0 rounds it only checks. */
#include "base/arena.h"
#include "bench/accessors_shapes_by_hand.h"
#include "bench/clock.h"
#include "support/test.h"

enum {
    RECORDS = 256, /* few enough to stay in the first cache */
    STRIDE = 24,
    PASSES = 200,
    SAMPLES_A_ROUND = 20
};

/* What the loops read and write. */
typedef struct {
    b_Word Word[RECORDS];
    b_BigWord BigWord[RECORDS];
    b_Three Three[RECORDS];
    b_BigThree BigThree[RECORDS];
    b_Seven Seven[RECORDS];
    b_BigSeven BigSeven[RECORDS];
    b_Wide Wide[RECORDS];
    b_BigWide BigWide[RECORDS];
    b_Ship Ship[RECORDS];
    b_Cell Cell[RECORDS];
    b_BigCell BigCell[RECORDS];
    b_Tile Tile[RECORDS];
    b_PackedTile PackedTile[RECORDS];
    b_Save Save[RECORDS];
    b_Trees trees[RECORDS];
    b_Part parts[RECORDS];
    uint64_t values[RECORDS], small[RECORDS];
    double reals[RECORDS];
    uint8_t bytes[RECORDS][STRIDE];
} Data;

/* Loops are called through a volatile pointer, so neither their sums nor their stores can go. */
typedef uint64_t Loop(Data *data);

#define GET(call, R) sum += (uint64_t)call(&data->R[i])
#define PUT(call, R) call(&data->R[i], data->values[i])
#define SET(call, R) sum += call(&data->R[i], data->values[i])
#define SET_SMALL(call, R) sum += call(&data->R[i], data->small[i])
#define GET_ITEM(call, R) sum += call(&data->R[i], data->small[i])
#define GET_REAL(call, R) data->reals[i] = call(&data->R[i])
#define SET_REAL(call, R) sum += call(&data->R[i], data->reals[i])
#define GET_CASE(call, R) sum += call(&data->R[i], &data->trees[i])
#define SET_CASE(call, R) sum += call(&data->R[i], data->trees[i])
#define GET_PART(call, R) data->parts[i] = call(&data->R[i])
#define SET_PART(call, R) sum += call(&data->R[i], data->parts[i])
#define STORE(call, R) call(&data->R[i], data->bytes[i])
#define LOAD(call, R) sum += call(&data->R[i], data->bytes[i], STRIDE)

/* clang-format off */
#define BYTE_CASES(CASE, R) CASE(STORE, R, to_bytes) CASE(LOAD, R, from_bytes)
#define CELL_CASES(CASE, R) \
    CASE(GET, R, get_height) CASE(PUT, R, set_height_unchecked) \
    CASE(GET, R, get_level) CASE(SET, R, set_level) \
    CASE(GET, R, get_id) CASE(PUT, R, set_id_unchecked) \
    CASE(GET, R, get_lean) CASE(GET_ITEM, R, get_lanes) CASE(SET_REAL, R, set_time)
#define TILE_CASES(CASE, R) \
    CASE(GET_CASE, R, get_data_trees) CASE(SET_CASE, R, set_data_trees) CASE(SET_SMALL, R, set_kind)
#define CASES(CASE) \
    CASE(GET, Word, get_level) \
    CASE(GET, Word, get_lean) \
    CASE(GET, Wide, get_across) \
    CASE(PUT, Word, set_level_unchecked) \
    CASE(PUT, Wide, set_across_unchecked) \
    CASE(SET, Word, set_level) \
    CASE(SET, Wide, set_across) \
    BYTE_CASES(CASE, Word) BYTE_CASES(CASE, BigWord) \
    BYTE_CASES(CASE, Three) BYTE_CASES(CASE, BigThree) \
    BYTE_CASES(CASE, Seven) BYTE_CASES(CASE, BigSeven) \
    BYTE_CASES(CASE, Wide) BYTE_CASES(CASE, BigWide) \
    CASE(GET, Ship, get_crew) CASE(SET_SMALL, Ship, set_crew) CASE(GET, Ship, get_slope) \
    CASE(GET_REAL, Ship, get_x) CASE(SET_REAL, Ship, set_x) CASE(SET_REAL, Ship, set_cut) \
    CASE(GET_REAL, Ship, get_fuel) CASE(SET_REAL, Ship, set_fuel) \
    CASE(GET_REAL, Ship, get_yaw) CASE(SET_REAL, Ship, set_yaw) \
    CELL_CASES(CASE, Cell) CELL_CASES(CASE, BigCell) \
    TILE_CASES(CASE, Tile) TILE_CASES(CASE, PackedTile) \
    CASE(GET_PART, Save, get_part) CASE(SET_PART, Save, set_part)
/* clang-format on */

#define LOOP(STEP, R, call)                    \
    static uint64_t loop_##call(Data *data)    \
    {                                          \
        uint64_t sum = 0;                      \
        for (size_t i = 0; i < RECORDS; i++) { \
            STEP(call, R);                     \
        }                                      \
        return sum;                            \
    }
#define BOTH_LOOPS(STEP, R, job) LOOP(STEP, R, b_##R##_##job) LOOP(STEP, R, hand_##R##_##job)
CASES(BOTH_LOOPS)

typedef struct {
    const char *name;
    Loop *ours, *by_hand;
} Case;

#define ENTRY(STEP, R, job) {#R "_" #job, loop_b_##R##_##job, loop_hand_##R##_##job},
static const Case cases[] = {CASES(ENTRY)};

/* A few of the values are more than `level` allows, and a few reals lie outside one turn. */
static void randomize(Data *data)
{
    Random random = {1};
    for (size_t i = 0; i < sizeof *data; i++) {
        ((uint8_t *)data)[i] = (uint8_t)random_next(&random);
    }
    for (size_t i = 0; i < RECORDS; i++) {
        data->values[i] &= 1023;
        data->small[i] %= 5;
        data->reals[i] = (double)data->values[i] * 0.36 - 4;
    }
}

static void check_agreement(const Case *each)
{
    static Data ours, by_hand;
    randomize(&ours);
    by_hand = ours;
    CHECK_EQUAL(each->ours(&ours), each->by_hand(&by_hand));
    CHECK(!memcmp((const uint8_t *)&ours, (const uint8_t *)&by_hand, sizeof ours));
}

/* The nanoseconds a call. */
static double run(Loop *volatile loop, Data *data)
{
    double start = clock_nanoseconds();
    for (unsigned pass = 0; pass < PASSES; pass++) {
        loop(data);
    }
    return (clock_nanoseconds() - start) / (PASSES * RECORDS);
}

static void compare(const Case *each, unsigned rounds)
{
    static Data data;
    randomize(&data);
    double ours = 0, by_hand = 0;
    for (unsigned sample = 0; sample < rounds * SAMPLES_A_ROUND; sample++) {
        keep_best(&ours, run(each->ours, &data));
        keep_best(&by_hand, run(each->by_hand, &data));
    }
    printf("%-30s %8.2f %8.2f %10.2f\n", each->name, ours, by_hand, ours / by_hand);
}

int main(int argc, char **argv)
{
    unsigned rounds = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 9;
    if (rounds) {
        printf("%-30s %8s %8s %10s\n", "ns a call", "ours", "by hand", "ours/hand");
    }
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_agreement(&cases[i]);
        if (rounds) {
            compare(&cases[i], rounds);
        }
    }
    return 0;
}
