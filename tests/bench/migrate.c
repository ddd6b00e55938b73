/* bench_migrate [ROUNDS]: times generated migrations against hand-written shifts, after checking
 * that they agree. With 0 rounds it only checks. */
#include "bench/clock.h"
#include "saves_history.h"
#include "support/test.h"

enum {
    ROWS = 1024,
    PASSES = 100,
    SAMPLES_A_ROUND = 20
};

typedef struct {
    uint64_t body, gear;
} Row;

/* Gives false, and leaves the row, if it does not convert. */
static bool ours_from_2(Row *row)
{
    s_Body body;
    s_Gear gear;
    if (!s_migrate_v2_Body((s_v2_Body){row->body}, &body) ||
        !s_migrate_v2_Gear((s_v2_Gear){row->gear}, &gear)) {
        return false;
    }
    *row = (Row){body.raw, gear.raw};
    return true;
}

static bool ours_from_1(Row *row)
{
    s_v1_Body old = {row->body};
    s_Body body;
    s_Gear gear;
    if (!s_migrate_v1_Body(old, &body) || !s_migrate_v1_Gear(old, (s_v1_Gear){row->gear}, &gear)) {
        return false;
    }
    *row = (Row){body.raw, gear.raw};
    return true;
}

static bool hand_from_2(Row *row)
{
    uint64_t body = row->body, gear = row->gear;
    if ((body >> 37 & 0xff) > 200) {
        return false;
    }
    row->body = (body & 0x1ff) | (body >> 9 & 0x1fffffffffffff) << 11;
    row->gear = (gear & 0xffff) | (gear >> 16 & 0x1ffffffff) << 20;
    return true;
}

static bool hand_from_1(Row *row)
{
    uint64_t body = row->body, gear = row->gear;
    uint64_t level = body >> 35 & 0xff;
    uint64_t lean = (uint64_t)((int64_t)(body << 15) >> 58) & 0xff;
    if (level > 200) {
        return false;
    }
    row->body = (body & 0x1ff) | (body >> 9 & 0x3ffff) << 11 | (body >> 27 & 0xffff) << 31 |
                lean << 47 | (body >> 49 & 0x1ff) << 55;
    row->gear = (gear & 0xffff) | (body >> 58 & 7) << 50;
    for (unsigned i = 0; i < 6; i++) {
        row->gear |= (gear >> (16 + 4 * i) & 0xf) << (20 + 5 * i);
    }
    return true;
}

/* Loops are called through a volatile pointer, so that their stores cannot go. */
typedef void Loop(const Row *old, Row *rows);

#define LOOP(convert)                                     \
    static void loop_##convert(const Row *old, Row *rows) \
    {                                                     \
        for (size_t i = 0; i < ROWS; i++) {               \
            Row row = old[i];                             \
            (void)convert(&row);                          \
            rows[i] = row;                                \
        }                                                 \
    }
LOOP(ours_from_2)
LOOP(hand_from_2)
LOOP(ours_from_1)
LOOP(hand_from_1)

static double run(Loop *volatile loop, const Row *old, Row *rows)
{
    double start = clock_nanoseconds();
    for (unsigned pass = 0; pass < PASSES; pass++) {
        loop(old, rows);
    }
    return (clock_nanoseconds() - start) / (PASSES * ROWS);
}

static void compare(const char *name, Loop *ours, Loop *by_hand, unsigned level_shift,
                    unsigned rounds)
{
    static Row old[ROWS], our_rows[ROWS], hand_rows[ROWS];
    Random random = {1};
    for (size_t i = 0; i < ROWS; i++) {
        uint64_t top_level_bit =
            i % 64 ? UINT64_C(0x80) << level_shift : 0; /* so few are refused */
        old[i] = (Row){random_next(&random) & ~top_level_bit, random_next(&random)};
    }
    ours(old, our_rows);
    by_hand(old, hand_rows);
    CHECK(!memcmp(our_rows, hand_rows, sizeof our_rows));
    double our_time = 0, hand_time = 0;
    for (unsigned sample = 0; sample < rounds * SAMPLES_A_ROUND; sample++) {
        keep_best(&our_time, run(ours, old, our_rows));
        keep_best(&hand_time, run(by_hand, old, hand_rows));
    }
    if (rounds) {
        printf("%-18s %8.2f %8.2f %10.2f\n", name, our_time, hand_time, our_time / hand_time);
    }
}

int main(int argc, char **argv)
{
    unsigned rounds = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 9;
    if (rounds) {
        printf("%-18s %8s %8s %10s\n", "ns a row", "ours", "by hand", "ours/hand");
    }
    compare("one release back", loop_ours_from_2, loop_hand_from_2, 37, rounds);
    compare("two releases back", loop_ours_from_1, loop_hand_from_1, 35, rounds);
    return 0;
}
