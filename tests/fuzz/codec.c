/* Reads the input as a packet of each schema. What reads must write, and read again the same.
 * So a value that slips past the reader is caught by the writer. */
#include "awkward_codec.h"
#include "parts_codec.h"
#include "ryzom_codec.h"
#include "targets/codec/exact.h"

#define DEFINE_READ_PACKET(prefix)                                                           \
    static void prefix##rewrite(const prefix##update *update)                                \
    {                                                                                        \
        size_t bits = prefix##update_bits(update);                                           \
        size_t size = (bits + 7) / 8;                                                        \
        uint8_t *buffer = exact_buffer(size);                                                \
        layoutc_writer writer;                                                               \
        layoutc_writer_init(&writer, buffer, size);                                          \
        CHECK(prefix##write_update(&writer, update));                                        \
        CHECK_EQUAL(layoutc_writer_bits(&writer), bits);                                     \
        layoutc_reader reader;                                                               \
        layoutc_reader_init(&reader, buffer, layoutc_writer_finish(&writer));                \
        prefix##update again;                                                                \
        memset(&again, 0, sizeof again);                                                     \
        CHECK(prefix##read_update(&reader, &again));                                         \
        CHECK(same_bytes(&again, update, sizeof again));                                     \
        free(buffer);                                                                        \
    }                                                                                        \
                                                                                             \
    static void prefix##read_packet(const uint8_t *data, size_t size)                        \
    {                                                                                        \
        static const prefix##property_set empty;                                             \
        layoutc_reader reader;                                                               \
        layoutc_reader_init(&reader, data, size);                                            \
        for (;;) {                                                                           \
            size_t left = layoutc_reader_bits_left(&reader);                                 \
            prefix##update update;                                                           \
            memset(&update, 0, sizeof update);                                               \
            if (!prefix##read_update(&reader, &update)) {                                    \
                CHECK_EQUAL(layoutc_reader_bits_left(&reader), left);                        \
                CHECK(same_bytes(&update.present, &empty, sizeof empty));                    \
                return;                                                                      \
            }                                                                                \
            CHECK(layoutc_reader_bits_left(&reader) + prefix##update_bits(&update) <= left); \
            prefix##rewrite(&update);                                                        \
        }                                                                                    \
    }

DEFINE_READ_PACKET(ry_)
DEFINE_READ_PACKET(aw_)
DEFINE_READ_PACKET(pt_)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ry_read_packet(data, size);
    aw_read_packet(data, size);
    pt_read_packet(data, size);
    return 0;
}
