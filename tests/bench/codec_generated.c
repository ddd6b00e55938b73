/* The generated code, behind the same calls as its rivals. */
#include "bench/codec.h"

static void start_writing(Writer *writer, uint8_t *bytes, size_t size)
{
    layoutc_writer_init(&writer->generated, bytes, size);
}

static bool write_update(Writer *writer, const ry_update *update)
{
    return ry_write_update(&writer->generated, update);
}

static size_t finish(Writer *writer)
{
    return layoutc_writer_finish(&writer->generated);
}

static void start_reading(Reader *reader, const uint8_t *bytes, size_t size)
{
    layoutc_reader_init(&reader->generated, bytes, size);
}

static bool read_update(Reader *reader, ry_update *update)
{
    return ry_read_update(&reader->generated, update);
}

const Codec generated_codec = {"generated", true,          start_writing, write_update,
                               finish,      start_reading, read_update};

ry_property_set generated_arbitrate(unsigned kind, int64_t distance, ry_property_set changed)
{
    return ry_arbitrate(kind, distance, changed);
}
