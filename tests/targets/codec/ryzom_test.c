/* Each line of standard input, `BITS HEX NAME=VALUE...`, is written and read bit for bit. */
#include "exact.h"
#include "ryzom_codec.h"

#define PROPERTY(name)            \
    {                             \
#name, ry_PROPERTY_##name \
    }

static unsigned index_of(const char *name)
{
    static const struct {
        const char *name;
        unsigned index;
    } properties[] = {
        PROPERTY(POSITION),
        PROPERTY(ORIENTATION),
        PROPERTY(SHEET),
        PROPERTY(BEHAVIOUR),
        PROPERTY(NAME_STRING_ID),
        PROPERTY(TARGET_ID),
        PROPERTY(MODE),
        PROPERTY(VPA),
        PROPERTY(VPB),
        PROPERTY(VPC),
        PROPERTY(ENTITY_MOUNTED_ID),
        PROPERTY(RIDER_ENTITY_ID),
        PROPERTY(CONTEXTUAL),
        PROPERTY(BARS),
        PROPERTY(TARGET_LIST),
        PROPERTY(GUILD_SYMBOL),
        PROPERTY(GUILD_NAME_ID),
        PROPERTY(VISUAL_FX),
        PROPERTY(EVENT_FACTION_ID),
        PROPERTY(PVP_MODE),
        PROPERTY(PVP_CLAN),
        PROPERTY(OWNER_PEOPLE),
        PROPERTY(OUTPOST_INFOS),
    };
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        if (strcmp(properties[i].name, name) == 0) {
            return properties[i].index;
        }
    }
    test_fail(__FILE__, __LINE__, name);
}

static void parse_property(ry_update *update, char *name)
{
    char *value = strchr(name, '=');
    CHECK(value);
    *value++ = '\0';
    if (strcmp(name, "SHEET.alias") == 0) {
        update->SHEET_has_alias = true;
        update->SHEET_alias = strtoull(value, NULL, 0);
        return;
    }
    unsigned index = index_of(name);
    update->present.words[0] |= UINT64_C(1) << index;
    if (index != ry_PROPERTY_TARGET_LIST) {
        update->value[index] = strtoull(value, NULL, 0);
        return;
    }
    for (; *value; value += *value == ',') {
        CHECK(update->TARGET_LIST_length < sizeof update->TARGET_LIST_items);
        update->TARGET_LIST_items[update->TARGET_LIST_length++] =
            (uint8_t)strtoul(value, &value, 10);
    }
}

static void check_write(const ry_update *update, const char *hex, size_t bits)
{
    size_t size = strlen(hex) / 2;
    uint8_t *buffer = exact_buffer(size);
    layoutc_writer writer;
    layoutc_writer_init(&writer, buffer, size);
    CHECK_EQUAL(ry_update_bits(update), bits);
    CHECK(ry_write_update(&writer, update));
    CHECK_EQUAL(layoutc_writer_bits(&writer), bits);
    CHECK_EQUAL(layoutc_writer_finish(&writer), size);
    for (size_t i = 0; i < size; i++) {
        char digits[] = {hex[2 * i], hex[2 * i + 1], '\0'};
        CHECK_EQUAL(buffer[i], strtoul(digits, NULL, 16));
    }
    free(buffer);
}

/* Reads the first `size` bytes, which hold the update or only a part of it. */
static void check_read(const ry_update *update, const char *hex, size_t bits, size_t size)
{
    uint8_t *buffer = exact_buffer(size);
    for (size_t i = 0; i < size; i++) {
        char digits[] = {hex[2 * i], hex[2 * i + 1], '\0'};
        buffer[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    bool is_whole = 8 * size >= bits;
    ry_update read;
    memset(&read, 0, sizeof read);
    layoutc_reader reader;
    layoutc_reader_init(&reader, buffer, size);
    CHECK_EQUAL(ry_read_update(&reader, &read), is_whole);
    CHECK_EQUAL(layoutc_reader_bits_left(&reader), 8 * size - (is_whole ? bits : 0));
    CHECK(is_whole ? same_bytes(&read, update, sizeof read) : !read.present.words[0]);
    free(buffer);
}

static void check_line(char *line)
{
    size_t bits = strtoul(strtok(line, " "), NULL, 10);
    const char *hex = strtok(NULL, " \r\n");
    CHECK(hex);
    ry_update update;
    memset(&update, 0, sizeof update);
    for (char *word; (word = strtok(NULL, " \r\n"));) {
        parse_property(&update, word);
    }
    check_write(&update, hex, bits);
    for (size_t size = 0; size <= strlen(hex) / 2; size++) {
        check_read(&update, hex, bits, size);
    }
}

int main(void)
{
    unsigned lines = 0;
    for (char line[4096]; fgets(line, sizeof line, stdin); lines++) {
        check_line(line);
    }
    printf("%u updates\n", lines);
    return 0;
}
