/* The bit stream that all schemas share. */
#include "awkward_codec.h"
#include "exact.h"
#include "ryzom_codec.h"
#include "wire.h"

static void test_every_width_at_every_offset(void)
{
    static WireStream expected;
    Random random = {1};
    for (unsigned offset = 0; offset <= 64; offset++) {
        for (unsigned bits = 1; bits <= 64; bits++) {
            uint64_t value = random_next(&random) >> (64 - bits);
            expected.bits = 0;
            wire_put(&expected, 0, offset);
            wire_put(&expected, value, bits);
            size_t size = (expected.bits + 7) / 8;
            unsigned spare = (unsigned)(8 * size - expected.bits);
            uint8_t *buffer = exact_buffer(size);

            layoutc_writer writer;
            layoutc_writer_init(&writer, buffer, size);
            CHECK(layoutc_write_bits(&writer, 0, offset));
            CHECK(bits == 64 || !layoutc_write_bits(&writer, UINT64_C(1) << bits, bits));
            CHECK(layoutc_write_bits(&writer, value, bits));
            CHECK(!layoutc_write_bits(&writer, 1, spare + 1));
            CHECK_EQUAL(layoutc_writer_bits(&writer), expected.bits);
            CHECK_EQUAL(layoutc_writer_finish(&writer), size);
            CHECK(same_bytes(buffer, expected.bytes, size));

            layoutc_reader reader;
            uint64_t read;
            layoutc_reader_init(&reader, buffer, size);
            CHECK(layoutc_read_bits(&reader, offset, &read) && read == 0);
            CHECK(layoutc_read_bits(&reader, bits, &read) && read == value);
            CHECK(!layoutc_read_bits(&reader, spare + 1, &read));
            CHECK_EQUAL(layoutc_reader_bits_left(&reader), spare);
            free(buffer);
        }
    }
}

static void test_no_bits_and_too_many(size_t size)
{
    uint8_t *buffer = exact_buffer(size);
    layoutc_writer writer;
    layoutc_writer_init(&writer, buffer, size);
    CHECK(layoutc_write_bits(&writer, 0, 0));
    CHECK(!layoutc_write_bits(&writer, 1, 0));
    CHECK(!layoutc_write_bits(&writer, 0, 65));
    CHECK_EQUAL(layoutc_writer_finish(&writer), 0);

    layoutc_reader reader;
    uint64_t read = 1;
    layoutc_reader_init(&reader, buffer, size);
    CHECK(layoutc_read_bits(&reader, 0, &read) && read == 0);
    CHECK(!layoutc_read_bits(&reader, 65, &read));
    CHECK_EQUAL(layoutc_reader_bits_left(&reader), 8 * size);
    free(buffer);
}

static void test_group_over_nothing(void)
{
    static const uint8_t bytes[] = {0x40}; /* no POSITION; a group, and neither of its children */
    layoutc_reader reader;
    ry_update update = {.present = {{1}}};
    layoutc_reader_init(&reader, bytes, sizeof bytes);
    CHECK(ry_read_update(&reader, &update));
    CHECK_EQUAL(update.present.words[0], 0);
    CHECK_EQUAL(layoutc_reader_bits_left(&reader), 4);
}

static void test_two_schemas_in_one_packet(void)
{
    ry_update first = {.present = {{1U << ry_PROPERTY_VPA}}, .value[ry_PROPERTY_VPA] = 77};
    aw_update second = {.present = {{1U << aw_PROPERTY_FLAG}}, .value[aw_PROPERTY_FLAG] = 1};
    uint8_t packet[100];
    layoutc_writer writer;
    layoutc_writer_init(&writer, packet, sizeof packet);
    size_t pairs = 8 * sizeof packet / (ry_update_bits(&first) + aw_update_bits(&second));
    for (size_t i = 0; i < pairs; i++) {
        CHECK(ry_write_update(&writer, &first) && aw_write_update(&writer, &second));
    }

    layoutc_reader reader;
    layoutc_reader_init(&reader, packet, layoutc_writer_finish(&writer));
    for (size_t i = 0; i < pairs; i++) {
        first.value[ry_PROPERTY_VPA] = second.value[aw_PROPERTY_FLAG] = 0;
        CHECK(ry_read_update(&reader, &first) && aw_read_update(&reader, &second));
        CHECK_EQUAL(first.value[ry_PROPERTY_VPA], 77);
        CHECK_EQUAL(second.value[aw_PROPERTY_FLAG], 1);
    }
    CHECK(pairs > 1 && layoutc_reader_bits_left(&reader) < 8);
}

static void test_rewind(void)
{
    uint8_t packet[4] = {0x55, 0x55, 0x55, 0x55};
    layoutc_writer writer;
    layoutc_writer_init(&writer, packet, sizeof packet);
    CHECK(layoutc_write_bits(&writer, 0xfffff, 20));
    layoutc_writer_rewind(&writer, 21);
    CHECK_EQUAL(layoutc_writer_bits(&writer), 20);
    layoutc_writer_rewind(&writer, 11);
    CHECK_EQUAL(layoutc_writer_finish(&writer), 2);
    CHECK_EQUAL(packet[1], 0xe0);
    CHECK(layoutc_write_bits(&writer, 1, 2));
    CHECK_EQUAL(packet[1], 0xe8);
}

int main(void)
{
    test_every_width_at_every_offset();
    test_no_bits_and_too_many(0);
    test_no_bits_and_too_many(32);
    test_group_over_nothing();
    test_rewind();
    test_two_schemas_in_one_packet();
    return 0;
}
