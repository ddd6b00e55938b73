#include "targets/lookups/world.h"

#include "support/test.h"

#define EACH_TABLE(X)       \
    X(character);           \
    X(face_skin_tone);      \
    X(inventory_bag);       \
    X(inventory_bag_slot);  \
    X(user_item);           \
    X(armor_item);          \
    X(ability);             \
    X(armor_tier);          \
    X(skill_modifier_list); \
    X(skill_modifier)

enum {
    HEADS = 7,
    POWERS = 7,
    TONES = 33,
    CAMOS = 33,
    SPARE_ROWS = 64
};
enum {
    FIRST_FACE = 100,
    FIRST_ABILITY = 50
};
enum {
    WORN_ARMOR = 1000,
    WORN_HELMET = 1001,
    UNWORN = 1002
};

static const char *const CAMO_TEXTS[CAMOS] = {"0",  "1",  "2",  "3",  "4",  "5",  "6",  "7",  "8",
                                              "9",  "10", "11", "12", "13", "14", "15", "16", "17",
                                              "18", "19", "20", "21", "22", "23", "24", "25", "26",
                                              "27", "28", "29", "30", "31", "32"};

static unsigned head_of(unsigned number, unsigned class_id)
{
    return (number + class_id) % HEADS;
}

static unsigned tone_of(unsigned number, unsigned class_id)
{
    return (number / 2 + 5 * class_id) % TONES;
}

/* The ids of each kind have a range of their own, so a step that takes the wrong one finds no row.
 */
Persona world_persona(unsigned number)
{
    return (Persona){
        .id = 0x10000000 + number,
        .bag = 0x20000000 + 2 * number,
        .tier = 0x30000000 + number,
        .camo_modifier = 0x90000000 + 3 * number + number % 3,
        .helmet_item = 0xA0000000 + number,
        .helmet = (number + 1) * 2654435761U,
        .power = number / HEADS % POWERS,
        .camo = number * 7 % CAMOS,
    };
}

gro_CharacterVisual world_look(unsigned number, unsigned class_id)
{
    Persona persona = world_persona(number);
    gro_CharacterVisual look = gro_CharacterVisual_default();
    CHECK(gro_CharacterVisual_set_class(&look, class_id));
    CHECK(gro_CharacterVisual_set_helmet(&look, persona.helmet));
    CHECK(gro_CharacterVisual_set_head(&look, head_of(number, class_id)));
    CHECK(gro_CharacterVisual_set_power(&look, persona.power));
    CHECK(gro_CharacterVisual_set_camo(&look, persona.camo));
    CHECK(gro_CharacterVisual_set_skinTone(&look, tone_of(number, class_id)));
    return look;
}

static void add_catalogue(gro_tables *world)
{
    for (unsigned head = 0; head < HEADS; head++) {
        ADD_ROW(world, face_skin_tone, FIRST_FACE + head, head);
    }
    for (unsigned tone = 0; tone < TONES; tone++) {
        ADD_ROW(world, face_skin_tone, FIRST_TONE + tone, tone);
    }
    for (unsigned power = 0; power < POWERS; power++) {
        ADD_ROW(world, ability, power + 1, (uint8_t)(FIRST_ABILITY + power), (uint8_t)power);
    }
}

static void add_characters(gro_tables *world, unsigned number)
{
    for (unsigned class_id = 0; class_id < CLASS_COUNT; class_id++) {
        ADD_ROW(world, character, world_persona(number).id, class_id,
                (uint8_t)(FIRST_FACE + head_of(number, class_id)),
                (uint8_t)(FIRST_TONE + tone_of(number, class_id)));
    }
}

static void add_inventory(gro_tables *world, Persona persona)
{
    ADD_ROW(world, inventory_bag, persona.bag, persona.id, 4);
    ADD_ROW(world, inventory_bag, persona.bag + 1, persona.id, 3);
    ADD_ROW(world, inventory_bag_slot, persona.bag, 7, WORN_ARMOR);
    ADD_ROW(world, inventory_bag_slot, persona.bag, 8, WORN_HELMET);
    ADD_ROW(world, inventory_bag_slot, persona.bag, 9, FIRST_ABILITY + persona.power);
    ADD_ROW(world, user_item, persona.id, WORN_ARMOR, persona.tier);
    ADD_ROW(world, user_item, persona.id, WORN_HELMET, persona.helmet_item);
    ADD_ROW(world, user_item, persona.id, UNWORN, persona.helmet_item + 1);
    ADD_ROW(world, armor_item, persona.helmet_item, persona.helmet);
}

/* The camo takes any place in its list, and each other modifier misses the filter by one column. */
static void add_modifiers(gro_tables *world, Persona persona)
{
    uint32_t list = persona.tier + 0x10000000;
    uint32_t camo = persona.camo_modifier;
    uint32_t first = camo - camo % 3;
    ADD_ROW(world, armor_tier, persona.tier, list);
    for (uint32_t id = first; id < first + 3; id++) {
        ADD_ROW(world, skill_modifier_list, list, id);
    }
    ADD_ROW(world, skill_modifier, camo, 12, 5, CAMO_TEXTS[persona.camo]);
    ADD_ROW(world, skill_modifier, first + (camo + 1) % 3, 12, 6, "0.25");
    ADD_ROW(world, skill_modifier, first + (camo + 2) % 3, 2, 5, "30583");
}

gro_tables world_empty(size_t room)
{
    gro_tables world = {0};
#define ALLOCATE(table)                              \
    world.table = calloc(room, sizeof *world.table); \
    CHECK(world.table)
    EACH_TABLE(ALLOCATE);
    return world;
}

static void shuffle(gro_tables *world, Random *random)
{
#define SHUFFLE(table)                                           \
    for (size_t left = world->table##_count; left > 1; left--) { \
        size_t chosen = (size_t)(random_next(random) % left);    \
        gro_##table##_row row = world->table[chosen];            \
        world->table[chosen] = world->table[left - 1];           \
        world->table[left - 1] = row;                            \
    }
    EACH_TABLE(SHUFFLE);
}

gro_tables world_make(unsigned count, uint64_t seed)
{
    gro_tables world = world_empty((size_t)count * ROWS_PER_PERSONA + SPARE_ROWS);
    add_catalogue(&world);
    for (unsigned number = 0; number < count; number++) {
        add_characters(&world, number);
        add_inventory(&world, world_persona(number));
        add_modifiers(&world, world_persona(number));
    }
    shuffle(&world, &(Random){seed});
    return world;
}

void world_free(gro_tables *world)
{
#define FREE(table) free(world->table)
    EACH_TABLE(FREE);
}
