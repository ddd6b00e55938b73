/* Made-up rows for schema/gro.yaml, in which every persona has a look of its own. */
#ifndef LAYOUTC_TESTS_WORLD_H
#define LAYOUTC_TESTS_WORLD_H

#include "gro.h"

/* Appends a row to a table that has room for it. */
#define ADD_ROW(world, table, ...) \
    ((world)->table[(world)->table##_count++] = (gro_##table##_row){__VA_ARGS__})

enum {
    CLASS_COUNT = 3,
    ROWS_PER_PERSONA = 3
};
enum {
    FIRST_TONE = 200
}; /* in face_skin_tone, lower ids are faces */

/* The rows that belong to one persona, by their ids, and what its chains end in. */
typedef struct {
    uint32_t id, bag, tier, camo_modifier, helmet_item;
    uint32_t helmet, power, camo;
} Persona;

Persona world_persona(unsigned number);

/* What a lookup must give for that persona and class. */
gro_CharacterVisual world_look(unsigned number, unsigned class_id);

/* Empty tables, each with room for this many rows. */
gro_tables world_empty(size_t room);

/* The personas numbered below `count`, in shuffled rows, with room for a few more rows. */
gro_tables world_make(unsigned count, uint64_t seed);

void world_free(gro_tables *world);

#endif
