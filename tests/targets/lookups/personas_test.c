/* schema/gro.yaml on made-up rows: every field of many personas, and every way to fail. */
#include "support/test.h"
#include "targets/lookups/world.h"

enum {
    PERSONAS = 500,
    NEWCOMER = 7777
};

static void check_look(const gro_index *index, unsigned number, unsigned class_id)
{
    gro_CharacterVisual look = {UINT64_MAX};
    gro_lookup_result result =
        gro_CharacterVisual_lookup(index, world_persona(number).id, class_id, &look);
    CHECK_EQUAL(result.status, gro_LOOKUP_OK);
    CHECK(!result.field && !result.table);
    CHECK_EQUAL(look.raw, world_look(number, class_id).raw);
}

static void check_failure(const gro_tables *world, uint64_t persona_id, uint64_t class_id,
                          unsigned status, const char *field, const char *table)
{
    gro_index index = gro_tables_index(world);
    gro_CharacterVisual look = {UINT64_MAX};
    gro_lookup_result result = gro_CharacterVisual_lookup(&index, persona_id, class_id, &look);
    CHECK_EQUAL(result.status, status);
    CHECK_TEXT(result.field, field);
    CHECK_TEXT(result.table ? result.table : "(none)", table);
    CHECK_EQUAL(look.raw, UINT64_MAX);
}

static void test_every_persona(gro_tables *world, unsigned number)
{
    Persona persona = world_persona(number);
    /* Reaching one value twice is not ambiguous. */
    ADD_ROW(world, inventory_bag, persona.bag, persona.id, 4);
    ADD_ROW(world, armor_item, persona.helmet_item, persona.helmet);
    gro_index index = gro_tables_index(world);
    for (unsigned each = 0; each < PERSONAS * CLASS_COUNT; each++) {
        check_look(&index, each / CLASS_COUNT, each % CLASS_COUNT);
    }
}

static void test_inputs(gro_tables *world, unsigned number)
{
    uint64_t id = world_persona(number).id;
    uint64_t past_32_bits = UINT64_C(1) << 32;
    check_failure(world, NEWCOMER, 0, gro_LOOKUP_NO_ROW, "helmet", "inventory_bag");
    check_failure(world, id + past_32_bits, 0, gro_LOOKUP_NO_ROW, "helmet", "inventory_bag");
    check_failure(world, id, 3, gro_LOOKUP_OUT_OF_RANGE, "class", "(none)");
    check_failure(world, id, past_32_bits, gro_LOOKUP_OUT_OF_RANGE, "class", "(none)");
}

/* Each table is emptied in turn, from the last that a lookup reaches to the first. */
static void test_missing_rows(gro_tables *world, unsigned number)
{
    uint64_t id = world_persona(number).id;
    gro_tables rest = *world;
#define CHECK_WITHOUT(table, field) \
    rest.table = NULL;              \
    rest.table##_count = 0;         \
    check_failure(&rest, id, 0, gro_LOOKUP_NO_ROW, field, #table)
    CHECK_WITHOUT(skill_modifier, "camo");
    CHECK_WITHOUT(skill_modifier_list, "camo");
    CHECK_WITHOUT(armor_tier, "camo");
    CHECK_WITHOUT(ability, "power");
    CHECK_WITHOUT(face_skin_tone, "head");
    CHECK_WITHOUT(character, "head");
    CHECK_WITHOUT(armor_item, "helmet");
    CHECK_WITHOUT(user_item, "helmet");
    CHECK_WITHOUT(inventory_bag_slot, "helmet");
    CHECK_WITHOUT(inventory_bag, "helmet");
}

/* Each fault is added in a field before the last one's, and so takes its place. */
static void test_rival_rows(gro_tables *world, unsigned number)
{
    Persona persona = world_persona(number);
    ADD_ROW(world, skill_modifier, persona.camo_modifier, 12, 5, "123");
    check_failure(world, persona.id, 0, gro_LOOKUP_AMBIGUOUS, "camo", "skill_modifier");
    ADD_ROW(world, skill_modifier, persona.camo_modifier, 12, 5, "0.5");
    check_failure(world, persona.id, 0, gro_LOOKUP_NOT_INTEGER, "camo", "skill_modifier");
    ADD_ROW(world, armor_item, persona.helmet_item, persona.helmet ^ 0x80000000);
    check_failure(world, persona.id, 0, gro_LOOKUP_AMBIGUOUS, "helmet", "armor_item");
}

static void test_out_of_range(gro_tables *world, unsigned number)
{
    Persona persona = world_persona(number);
    for (size_t i = 0; i < world->face_skin_tone_count; i++) {
        if (world->face_skin_tone[i].id >= FIRST_TONE) {
            world->face_skin_tone[i].object_key = 33;
        }
    }
    check_failure(world, persona.id, 0, gro_LOOKUP_OUT_OF_RANGE, "skinTone", "face_skin_tone");
    for (size_t i = 0; i < world->skill_modifier_count; i++) {
        world->skill_modifier[i].method_value = "123";
    }
    check_failure(world, persona.id, 0, gro_LOOKUP_OUT_OF_RANGE, "camo", "skill_modifier");
    for (size_t i = 0; i < world->ability_count; i++) {
        world->ability[i].ability_type = 7;
    }
    check_failure(world, persona.id, 0, gro_LOOKUP_OUT_OF_RANGE, "power", "ability");
    for (size_t i = 0; i < world->face_skin_tone_count; i++) {
        world->face_skin_tone[i].object_key = 256;
    }
    check_failure(world, persona.id, 0, gro_LOOKUP_OUT_OF_RANGE, "head", "face_skin_tone");
}

int main(void)
{
    static void (*const tests[])(gro_tables *, unsigned) = {
        test_every_persona, test_inputs, test_missing_rows, test_rival_rows, test_out_of_range};
    static const unsigned numbers[] = {0, 1, PERSONAS / 2, PERSONAS - 1};
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        for (size_t seed = 0; seed < sizeof numbers / sizeof *numbers; seed++) {
            gro_tables world = world_make(PERSONAS, seed);
            tests[i](&world, numbers[seed]);
            world_free(&world);
        }
    }
}
