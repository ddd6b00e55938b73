#include "bench/lookup_sqlite.h"

#include "support/test.h"

/* Each table is stored in key order, so a step is one descent of one tree: SQLite at its best. */
#define TABLE(name, columns, key) \
    "CREATE TABLE " name "(" columns ", PRIMARY KEY(" key ")) WITHOUT ROWID;"
#define TABLE_BY_ID(name, columns) "CREATE TABLE " name "(id INTEGER PRIMARY KEY, " columns ");"

static const char *const TABLES[] = {
    TABLE("character", "persona_id INT, class_id INT, face_id INT, skin_tone_id INT",
          "persona_id, class_id"),
    TABLE_BY_ID("face_skin_tone", "object_key INT"),
    TABLE("inventory_bag", "persona_id INT, bag_type INT, bag_id INT", "persona_id, bag_type"),
    TABLE("inventory_bag_slot", "bag_id INT, slot_id INT, inventory_id INT", "bag_id, slot_id"),
    TABLE("user_item", "persona_id INT, inventory_id INT, item_id INT", "persona_id, inventory_id"),
    TABLE_BY_ID("armor_item", "asset_key INT"),
    TABLE_BY_ID("ability", "ability_type INT"),
    TABLE_BY_ID("armor_tier", "modifier_list_id INT"),
    TABLE("skill_modifier_list", "list_id INT, modifier_id INT", "list_id, modifier_id"),
    TABLE_BY_ID("skill_modifier", "modifier_type INT, property_type INT, method_value TEXT"),
};

#define FACE(column)                                                               \
    "SELECT object_key FROM character c JOIN face_skin_tone f ON f.id = c." column \
    " WHERE persona_id = ?1 AND class_id = ?2"
#define SLOT(number)                                                                        \
    " FROM inventory_bag b JOIN inventory_bag_slot s ON b.persona_id = ?1 AND bag_type = 4" \
    " AND s.bag_id = b.bag_id AND slot_id = " number
#define ITEM " JOIN user_item u ON u.persona_id = ?1 AND u.inventory_id = s.inventory_id"

static const struct {
    bool (*set)(gro_CharacterVisual *, uint64_t);
    const char *query;
} CHAINS[CHAIN_COUNT] = {
    {gro_CharacterVisual_set_helmet,
     "SELECT asset_key" SLOT("8") ITEM " JOIN armor_item a ON a.id = item_id"},
    {gro_CharacterVisual_set_head, FACE("face_id")},
    {gro_CharacterVisual_set_power,
     "SELECT ability_type" SLOT("9") " JOIN ability a ON a.id = s.inventory_id"},
    {gro_CharacterVisual_set_camo, "SELECT method_value" SLOT("7") ITEM
     " JOIN armor_tier t ON t.id = item_id JOIN skill_modifier_list ON list_id = modifier_list_id"
     " JOIN skill_modifier m ON m.id = modifier_id AND modifier_type = 12 AND property_type = 5"},
    {gro_CharacterVisual_set_skinTone, FACE("skin_tone_id")},
};

static void execute(sqlite3 *connection, const char *sql)
{
    CHECK_EQUAL(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK);
}

static sqlite3_stmt *prepare(sqlite3 *connection, const char *sql)
{
    sqlite3_stmt *statement;
    CHECK_EQUAL(sqlite3_prepare_v2(connection, sql, -1, &statement, NULL), SQLITE_OK);
    return statement;
}

static void insert(sqlite3_stmt *statement, const int64_t *numbers, int count, const char *text)
{
    for (int i = 0; i < count; i++) {
        sqlite3_bind_int64(statement, i + 1, numbers[i]);
    }
    if (text) {
        sqlite3_bind_text(statement, count + 1, text, -1, SQLITE_STATIC);
    }
    CHECK_EQUAL(sqlite3_step(statement), SQLITE_DONE);
    sqlite3_reset(statement);
}

#define COPY(table, places, text, ...)                                                 \
    do {                                                                               \
        sqlite3_stmt *statement =                                                      \
            prepare(connection, "INSERT INTO " #table " VALUES(" places ")");          \
        for (size_t i = 0; i < world->table##_count; i++) {                            \
            const gro_##table##_row *row = &world->table[i];                           \
            const int64_t numbers[] = {__VA_ARGS__};                                   \
            insert(statement, numbers, (int)(sizeof numbers / sizeof *numbers), text); \
        }                                                                              \
        sqlite3_finalize(statement);                                                   \
    } while (0)

static void copy_rows(sqlite3 *connection, const gro_tables *world)
{
    COPY(character, "?,?,?,?", NULL, row->persona_id, row->class_id, row->face_id,
         row->skin_tone_id);
    COPY(face_skin_tone, "?,?", NULL, row->id, row->object_key);
    COPY(inventory_bag, "?,?,?", NULL, row->persona_id, row->bag_type, row->bag_id);
    COPY(inventory_bag_slot, "?,?,?", NULL, row->bag_id, row->slot_id, row->inventory_id);
    COPY(user_item, "?,?,?", NULL, row->persona_id, row->inventory_id, row->item_id);
    COPY(armor_item, "?,?", NULL, row->id, row->asset_key);
    COPY(ability, "?,?", NULL, row->class_id, row->ability_type);
    COPY(armor_tier, "?,?", NULL, row->id, row->modifier_list_id);
    COPY(skill_modifier_list, "?,?", NULL, row->list_id, row->modifier_id);
    COPY(skill_modifier, "?,?,?,?", row->method_value, row->id, row->modifier_type,
         row->property_type);
}

Database database_open(const gro_tables *world)
{
    Database database;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    CHECK_EQUAL(sqlite3_open_v2(":memory:", &database.connection, flags, NULL), SQLITE_OK);
    /* The transaction stays open, so that no lookup pays to start one. */
    execute(database.connection, "BEGIN");
    for (size_t i = 0; i < sizeof TABLES / sizeof *TABLES; i++) {
        execute(database.connection, TABLES[i]);
    }
    copy_rows(database.connection, world);
    for (size_t i = 0; i < CHAIN_COUNT; i++) {
        database.chains[i] = prepare(database.connection, CHAINS[i].query);
    }
    return database;
}

gro_CharacterVisual database_lookup(const Database *database, uint32_t persona_id,
                                    unsigned class_id)
{
    gro_CharacterVisual look = gro_CharacterVisual_default();
    CHECK(gro_CharacterVisual_set_class(&look, class_id));
    for (size_t i = 0; i < CHAIN_COUNT; i++) {
        sqlite3_stmt *chain = database->chains[i];
        sqlite3_bind_int64(chain, 1, persona_id);
        if (sqlite3_bind_parameter_count(chain) == 2) {
            sqlite3_bind_int64(chain, 2, class_id);
        }
        CHECK_EQUAL(sqlite3_step(chain), SQLITE_ROW);
        CHECK(CHAINS[i].set(&look, (uint64_t)sqlite3_column_int64(chain, 0)));
        CHECK_EQUAL(sqlite3_step(chain), SQLITE_DONE);
        CHECK_EQUAL(sqlite3_stmt_status(chain, SQLITE_STMTSTATUS_FULLSCAN_STEP, 0), 0);
        sqlite3_reset(chain);
    }
    return look;
}

void database_close(Database *database)
{
    for (size_t i = 0; i < CHAIN_COUNT; i++) {
        sqlite3_finalize(database->chains[i]);
    }
    sqlite3_close(database->connection);
}
