/* make_schema SEED: a random schema, with a table for each record that fits a column. */
#include "support/sketch.h"

int main(int argc, char **argv)
{
    static Sketch sketch;
    CHECK(argc == 2);
    uint64_t seed = SKETCH_FIRST_FULL_SEED + strtoull(argv[1], NULL, 10);
    sketch_random(&sketch, seed, 48);
    sketch_add_swapped(&sketch, seed, 12);
    sketch_open_some(&sketch, seed);
    sketch_print_yaml(stdout, &sketch);
    puts("storage:");
    for (const SketchRecord *record = sketch.records; record < sketch.records + sketch.record_count;
         record++) {
        if (sketch_record_bits(&sketch, record) <= 64) {
            printf("  %s: {version: v, columns: {c: %s}}\n", record->name, record->name);
        }
    }
    return 0;
}
