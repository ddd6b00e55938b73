// In place of codec_generated.c: the same calls, through target `cpp`.
#include "ryzom.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
extern "C" {
#include "bench/codec.h"
}
#pragma GCC diagnostic pop

const Codec generated_codec = {
    "generated C++",
    true,
    [](Writer *writer, uint8_t *bytes, size_t size) {
        writer->generated = ry::writer(bytes, size);
    },
    [](Writer *writer, const ry_update *update) {
        return ry::write_update(writer->generated, *update);
    },
    [](Writer *writer) { return layoutc_writer_finish(&writer->generated); },
    [](Reader *reader, const uint8_t *bytes, size_t size) {
        reader->generated = ry::reader(bytes, size);
    },
    [](Reader *reader, ry_update *update) { return ry::read_update(reader->generated, *update); },
};

ry_property_set generated_arbitrate(unsigned kind, int64_t distance, ry_property_set changed)
{
    return ry::arbitrate(ry::kind{kind}, distance, changed);
}
