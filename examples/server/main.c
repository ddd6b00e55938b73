/* One tick of a sailing game: save and load an entity, fill packets for each viewer, and read them
   as that viewer's client does. `server FILE` also saves the packets there, for client.py. */
#include "game_codec.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A packet is a run of entity ids, each followed by its update. The last byte has at most 7 bits of
   padding, which cannot be taken for an id. */
enum {
    PACKET_BYTES = 20,
    ID_BITS = 8
};

enum {
    HOLD_SIZE = 4
};

typedef struct {
    const char *name;
    unsigned kind;
    game_Position position;
    game_Look look;
    game_Health health;
    unsigned bounty; /* 0 for none */
    size_t cargo_count;
    uint8_t cargo[HOLD_SIZE];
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

static void stow(Entity *ship, uint8_t goods)
{
    require(ship->cargo_count < HOLD_SIZE, "the hold is full");
    ship->cargo[ship->cargo_count++] = goods;
    game_property_set_add(&ship->changed, game_PROPERTY_CARGO);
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

/* The client knows only the schema and the bytes that reach it. */

static void print_cargo(const game_update *update)
{
    printf(" cargo:");
    for (size_t i = 0; i < update->CARGO_length; i++) {
        const char *goods = game_Goods_name(update->CARGO_items[i]);
        printf(" %s", goods ? goods : "unknown");
    }
}

static void print_look(const game_update *update)
{
    game_Look look = {.raw = (uint16_t)update->value[game_PROPERTY_LOOK]};
    printf(" %s", game_Faction_name(game_Look_get_faction(&look)));
    if (update->LOOK_has_bounty) {
        printf(" bounty=%" PRIu64, update->LOOK_bounty);
    }
}

static void print_update(uint64_t id, const game_update *update)
{
    printf("    entity %" PRIu64 ":", id);
    if (game_property_set_has(&update->present, game_PROPERTY_POSITION)) {
        game_Position position = {.raw = (uint32_t)update->value[game_PROPERTY_POSITION]};
        printf(" at %d,%d", game_Position_get_x(&position), game_Position_get_y(&position));
    }
    if (game_property_set_has(&update->present, game_PROPERTY_LOOK)) {
        print_look(update);
    }
    if (game_property_set_has(&update->present, game_PROPERTY_HEALTH)) {
        game_Health health = {.raw = (uint8_t)update->value[game_PROPERTY_HEALTH]};
        printf(" health=%d", game_Health_get_percent(&health));
    }
    if (game_property_set_has(&update->present, game_PROPERTY_CARGO)) {
        print_cargo(update);
    }
    putchar('\n');
}

static void receive(const uint8_t *packet, size_t size)
{
    printf("  a packet of %zu bytes\n", size);
    layoutc_reader reader;
    layoutc_reader_init(&reader, packet, size);
    uint64_t id = 0;
    game_update update = {0};
    while (layoutc_read_bits(&reader, ID_BITS, &id)) {
        require(game_read_update(&reader, &update), "the packet is damaged");
        print_update(id, &update);
    }
}

/* The server decides who hears what, and packs it. */

static int64_t manhattan_distance(const Viewer *viewer, const game_Position *position)
{
    return llabs(game_Position_get_x(position) - viewer->x) +
           llabs(game_Position_get_y(position) - viewer->y);
}

/* Every value is filled in; the entity's kind and distance decide which of them are sent. */
static game_update update_for(const Viewer *viewer, const Entity *entity)
{
    int64_t distance = manhattan_distance(viewer, &entity->position);
    game_update update = {
        .present = game_arbitrate(entity->kind, distance, entity->changed),
        .value[game_PROPERTY_POSITION] = entity->position.raw,
        .value[game_PROPERTY_LOOK] = entity->look.raw,
        .value[game_PROPERTY_HEALTH] = entity->health.raw,
        .LOOK_has_bounty = entity->bounty != 0,
        .LOOK_bounty = entity->bounty,
        .CARGO_length = entity->cargo_count,
    };
    for (size_t i = 0; i < entity->cargo_count; i++) {
        update.CARGO_items[i] = entity->cargo[i];
    }
    return update;
}

/* Writes the id and the update, or neither. An update with nothing in it is left out. */
static bool write_entity(layoutc_writer *writer, size_t id, const game_update *update)
{
    if (update->present.words[0] == 0) {
        return true;
    }
    size_t start = layoutc_writer_bits(writer);
    if (layoutc_write_bits(writer, id, ID_BITS) && game_write_update(writer, update)) {
        return true;
    }
    layoutc_writer_rewind(writer, start);
    return false;
}

/* In the file, each packet follows a byte that gives its size. */
static void capture_packet(FILE *capture, const uint8_t *packet, size_t size)
{
    require(fputc((int)size, capture) != EOF && fwrite(packet, 1, size, capture) == size,
            "the packets cannot be saved");
}

/* Fills each packet until it is full; the entity that did not fit starts the next. */
static void tell(const Viewer *viewer, const Entity *entities, size_t count, FILE *capture)
{
    printf("%s gets\n", viewer->name);
    for (size_t id = 0; id < count;) {
        uint8_t packet[PACKET_BYTES];
        layoutc_writer writer;
        layoutc_writer_init(&writer, packet, sizeof packet);
        for (; id < count; id++) {
            game_update update = update_for(viewer, &entities[id]);
            if (!write_entity(&writer, id, &update)) {
                require(layoutc_writer_bits(&writer) > 0, "an update fits no packet");
                break;
            }
        }
        size_t size = layoutc_writer_finish(&writer);
        if (size > 0) {
            receive(packet, size);
            if (capture) {
                capture_packet(capture, packet, size);
            }
        }
    }
}

int main(int argc, char **argv)
{
    FILE *capture = argc > 1 ? fopen(argv[1], "wb") : NULL;
    require(capture || argc <= 1, "the file for the packets cannot be opened");

    Entity entities[] = {
        spawn("Petrel", game_KIND_ship, 10, -20),
        spawn("North Light", game_KIND_lighthouse, 0, 30),
        spawn("Heron", game_KIND_ship, -60, 25),
    };
    const Viewer viewers[] = {{"Ada", 0, 0}, {"Ben", 120, 0}, {"Cleo", -900, 400}};

    Entity *ship = &entities[0];
    require(refit(ship, 17, game_Faction_pirate, 12), "the refit is not allowed");
    if (!refit(ship, 3, game_Faction_navy, 25)) {
        printf("%s cannot carry 25 cannons\n", ship->name);
    }
    ship->bounty = 500;
    stow(ship, game_Goods_rum);
    stow(ship, game_Goods_silk);
    save_and_load(&ship->look);

    for (size_t v = 0; v < COUNT(viewers); v++) {
        tell(&viewers[v], entities, COUNT(entities), capture);
    }
    require(!capture || fclose(capture) == 0, "the packets cannot be saved");
    return EXIT_SUCCESS;
}
