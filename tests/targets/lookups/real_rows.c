/* Loads the CSV files of the current folder, and prints persona 1's field for each class.
   GET is the field's accessor. */
#include "support/test.h"
#include "targets/lookups/world.h"

enum {
    MAX_ROWS = 1000,
    MAX_COLUMNS = 4,
    MAX_LINE = 128
};

typedef struct {
    char line[MAX_LINE];
    const char *cells[MAX_COLUMNS];
} Row;

/* The rows of every file, which the tables' texts point into. */
typedef struct {
    Row rows[MAX_ROWS];
    size_t count;
} Store;

static bool read_line(FILE *file, Row *row)
{
    if (!fgets(row->line, MAX_LINE, file)) {
        return false;
    }
    row->line[strcspn(row->line, "\n")] = '\0';
    return true;
}

static void read_csv(Store *store, const char *path, const char *header)
{
    FILE *file = fopen(path, "r");
    Row row;
    CHECK(file && read_line(file, &row));
    CHECK_TEXT(row.line, header);
    while (read_line(file, &store->rows[store->count])) {
        Row *added = &store->rows[store->count++];
        CHECK(store->count < MAX_ROWS);
        for (size_t i = 0; i < MAX_COLUMNS; i++) {
            added->cells[i] = strtok(i == 0 ? added->line : NULL, ",");
        }
    }
    fclose(file);
}

static uint64_t number(const char *cell, uint64_t max)
{
    CHECK(cell);
    char *end;
    uint64_t value = strtoull(cell, &end, 10);
    CHECK(*end == '\0' && value <= max);
    return value;
}

#define TEXT(column) store->rows[next].cells[column]
#define U8(column) (uint8_t) number(TEXT(column), UINT8_MAX)
#define U32(column) (uint32_t) number(TEXT(column), UINT32_MAX)
#define LOAD(table, header, ...)                                                \
    for (read_csv(store, #table ".csv", header); next < store->count; next++) { \
        ADD_ROW(world, table, __VA_ARGS__);                                     \
    }

static void load(gro_tables *world, Store *store)
{
    size_t next = 0;
    LOAD(character, "persona_id,class_id,face_id,skin_tone_id", U32(0), U32(1), U8(2), U8(3));
    LOAD(face_skin_tone, "id,object_key", U32(0), U32(1));
    LOAD(inventory_bag, "bag_id,persona_id,bag_type", U32(0), U32(1), U32(2));
    LOAD(inventory_bag_slot, "bag_id,slot_id,inventory_id", U32(0), U32(1), U32(2));
    LOAD(user_item, "persona_id,inventory_id,item_id", U32(0), U32(1), U32(2));
    LOAD(armor_item, "id,asset_key", U32(0), U32(1));
    LOAD(ability, "id,class_id,ability_type", U32(0), U8(1), U8(2));
    LOAD(armor_tier, "id,modifier_list_id", U32(0), U32(1));
    LOAD(skill_modifier_list, "list_id,modifier_id", U32(0), U32(1));
    LOAD(skill_modifier, "id,modifier_type,property_type,method_value", U32(0), U8(1), U8(2),
         TEXT(3));
}

int main(void)
{
    static Store store;
    gro_tables world = world_empty(MAX_ROWS);
    load(&world, &store);
    gro_index index = gro_tables_index(&world);
    for (unsigned class_id = 0; class_id < CLASS_COUNT; class_id++) {
        gro_CharacterVisual look;
        gro_lookup_result result = gro_CharacterVisual_lookup(&index, 1, class_id, &look);
        if (result.status == gro_LOOKUP_OK) {
            printf("1,%u,ok,%" PRIu64 ",\n", class_id, (uint64_t)GET(&look));
        } else {
            CHECK_EQUAL(result.status, gro_LOOKUP_NO_ROW);
            printf("1,%u,no_row,,%s\n", class_id, result.table);
        }
    }
    world_free(&world);
}
