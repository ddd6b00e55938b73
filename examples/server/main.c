/* One tick of a sailing game's server: pack entities, save and load one, and tell each viewer. */
#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    const char *name;
    unsigned kind;
    game_Position position;
    game_Look look;
    game_Health health;
    game_property_set changed;
} Entity;

typedef struct {
    const char *name;
    int64_t x, y;
} Viewer;

static void require(bool ok, const char *problem)
{
    if (!ok) {
        fprintf(stderr, "server: %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

/* Nobody has seen a new entity, so all its properties count as changed. */
static Entity spawn(const char *name, unsigned kind, int64_t x, int64_t y)
{
    Entity entity = {
        .name = name,
        .kind = kind,
        .position = game_Position_default(),
        .look = game_Look_default(),
        .health = game_Health_default(),
    };
    require(game_Position_set_x(&entity.position, x) && game_Position_set_y(&entity.position, y),
            "the position is off the map");
    for (unsigned index = 0; index < game_PROPERTY_COUNT; index++) {
        game_property_set_add(&entity.changed, index);
    }
    return entity;
}

/* A value that the schema does not allow leaves the whole look as it was. */
static bool refit(Entity *ship, uint64_t sail, uint64_t faction, uint64_t cannons)
{
    game_Look look = ship->look;
    if (!game_Look_set_sail(&look, sail) || !game_Look_set_faction(&look, faction) ||
        !game_Look_set_cannons(&look, cannons)) {
        return false;
    }
    ship->look = look;
    game_property_set_add(&ship->changed, game_PROPERTY_LOOK);
    return true;
}

static void print_saved_look(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        printf("%02x ", bytes[i]);
    }
    game_Look look = game_Look_default();
    if (!game_Look_from_bytes(&look, bytes, size)) {
        puts("is not a valid look");
        return;
    }
    char text[80];
    game_Look_format(&look, text, sizeof text);
    printf("loads as %s\n", text);
}

/* The bytes are the same on every host, and loading them checks every field. */
static void save_and_load(const game_Look *look)
{
    uint8_t bytes[game_Look_BYTES];
    game_Look_to_bytes(look, bytes);
    print_saved_look(bytes, sizeof bytes);

    bytes[0] = 0xff; /* a damaged save */
    print_saved_look(bytes, sizeof bytes);
}

static int64_t manhattan_distance(const Viewer *viewer, const game_Position *position)
{
    return llabs(game_Position_get_x(position) - viewer->x) +
           llabs(game_Position_get_y(position) - viewer->y);
}

static void tell(const Viewer *viewer, const Entity *entity)
{
    int64_t distance = manhattan_distance(viewer, &entity->position);
    game_property_set send = game_arbitrate(entity->kind, distance, entity->changed);

    printf("%s, %" PRId64 " m from %s, gets:", viewer->name, distance, entity->name);
    for (unsigned index = 0; index < game_PROPERTY_COUNT; index++) {
        if (game_property_set_has(&send, index)) {
            printf(" %s", game_property_text(index));
        }
    }
    putchar('\n');
}

int main(void)
{
    Entity entities[] = {
        spawn("Petrel", game_KIND_ship, 10, -20),
        spawn("North Light", game_KIND_lighthouse, 0, 30),
    };
    const Viewer viewers[] = {{"Ada", 0, 0}, {"Ben", 120, 0}, {"Cleo", -900, 400}};

    Entity *ship = &entities[0];
    require(refit(ship, 17, game_Faction_pirate, 12), "the refit is not allowed");
    if (!refit(ship, 3, game_Faction_navy, 25)) {
        printf("%s cannot carry 25 cannons\n", ship->name);
    }
    save_and_load(&ship->look);

    for (size_t v = 0; v < COUNT(viewers); v++) {
        for (size_t e = 0; e < COUNT(entities); e++) {
            tell(&viewers[v], &entities[e]);
        }
    }
    return EXIT_SUCCESS;
}
