/* The reference for where a sketch's bits lie. */
#include "support/sketch.h"

const SketchField *sketch_next_field(const SketchRecord *record, const SketchField *from)
{
    for (; from < record->fields + record->field_count; from++) {
        if (from->type.kind != SKETCH_RESERVED) {
            return from;
        }
    }
    return NULL;
}

uint64_t sketch_mask(unsigned bits)
{
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

unsigned sketch_storage_bits(unsigned bits)
{
    return bits <= 8 ? 8 : bits <= 16 ? 16 : bits <= 32 ? 32 : (bits + 63) / 64 * 64;
}

unsigned sketch_memory_bits(const Sketch *sketch, const SketchRecord *record)
{
    unsigned bits = sketch_record_bits(sketch, record);
    return record->is_packed ? (bits + 7) / 8 * 8 : sketch_storage_bits(bits);
}

static bool holds_every_value(const Sketch *sketch, const SketchType *type, unsigned bits)
{
    uint64_t least = sketch_min(sketch, type) - (uint64_t)type->bias;
    uint64_t greatest = sketch_max(sketch, type) - (uint64_t)type->bias;
    if (!sketch_code_is_signed(type)) {
        return greatest <= sketch_mask(bits);
    }
    int64_t limit = (int64_t)sketch_mask(bits - 1);
    return (int64_t)least >= -limit - 1 && (int64_t)greatest <= limit;
}

static unsigned widest_part(const Sketch *sketch, const SketchType *type)
{
    unsigned widest = 0;
    SketchRecordSet parts = sketch_parts_of(type);
    for (const SketchRecord *record = sketch->records; parts; record++, parts >>= 1) {
        unsigned bits = parts & 1 ? sketch_record_bits(sketch, record) : 0;
        widest = bits > widest ? bits : widest;
    }
    return widest;
}

unsigned sketch_width(const Sketch *sketch, const SketchType *type)
{
    if (type->bits) {
        return type->bits;
    }
    if (type->kind == SKETCH_FLOAT32 || type->kind == SKETCH_FLOAT64) {
        return type->kind == SKETCH_FLOAT32 ? 32 : 64;
    }
    if (sketch_has_parts(type)) {
        return widest_part(sketch, type);
    }
    SketchType closed = *type;
    closed.is_open = false;
    unsigned bits = 1;
    while (!holds_every_value(sketch, &closed, bits)) {
        bits++;
    }
    return bits;
}

unsigned sketch_elements(const SketchField *field)
{
    return field->count ? field->count : 1;
}

static unsigned field_bits(const Sketch *sketch, const SketchField *field)
{
    return sketch_width(sketch, &field->type) * sketch_elements(field);
}

/* Where a field ends, counted from where filling starts. */
static unsigned field_end(const Sketch *sketch, const SketchRecord *record, const SketchField *last)
{
    unsigned end = 0;
    for (const SketchField *field = record->fields; field <= last; field++) {
        end = (field->has_at ? field->at : end) + field_bits(sketch, field);
    }
    return end;
}

unsigned sketch_end(const Sketch *sketch, const SketchRecord *record)
{
    unsigned count = record->field_count;
    return count ? field_end(sketch, record, &record->fields[count - 1]) : 0;
}

unsigned sketch_record_bits(const Sketch *sketch, const SketchRecord *record)
{
    unsigned bits = record->bits ? record->bits : sketch_end(sketch, record);
    return bits ? bits : 1;
}

unsigned sketch_used_bits(const Sketch *sketch, const SketchRecord *record)
{
    unsigned used = 0;
    for (unsigned i = 0; i < record->field_count; i++) {
        used += field_bits(sketch, &record->fields[i]);
    }
    return used;
}

unsigned sketch_shift(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                      unsigned index)
{
    unsigned width = sketch_width(sketch, &field->type);
    unsigned offset = field_end(sketch, record, field) - (sketch_elements(field) - index) * width;
    return record->fill_msb ? record->bits - offset - width : offset;
}

uint64_t sketch_get(const SketchBits *bits, unsigned shift, unsigned width)
{
    uint64_t code = 0;
    for (unsigned i = 0; i < width; i++) {
        unsigned at = shift + i;
        code |= (bits->words[at / 64] >> at % 64 & 1) << i;
    }
    return code;
}

void sketch_put(SketchBits *bits, unsigned shift, unsigned width, uint64_t code)
{
    for (unsigned i = 0; i < width; i++) {
        unsigned at = shift + i;
        bits->words[at / 64] &= ~(UINT64_C(1) << at % 64);
        bits->words[at / 64] |= (code >> i & 1) << at % 64;
    }
}

bool sketch_covers_bytes(const Sketch *sketch, const SketchRecord *record, const SketchField *field)
{
    return sketch_width(sketch, &field->type) % 8 == 0 &&
           sketch_shift(sketch, record, field, 0) % 8 == 0;
}

/* Where an element's bit lies, counted from the element's place in its record. */
static unsigned place_of(const SketchField *field, unsigned width, unsigned bit)
{
    return field->is_swapped ? width - 8 - bit / 8 * 8 + bit % 8 : bit;
}

SketchBits sketch_read_wide(const Sketch *sketch, const SketchRecord *record,
                            const SketchField *field, unsigned index, const SketchBits *bits)
{
    unsigned shift = sketch_shift(sketch, record, field, index);
    unsigned width = sketch_width(sketch, &field->type);
    SketchBits element = {{0}};
    for (unsigned i = 0; i < width; i++) {
        sketch_put(&element, i, 1, sketch_get(bits, shift + place_of(field, width, i), 1));
    }
    return element;
}

void sketch_write_wide(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                       unsigned index, SketchBits *bits, const SketchBits *element)
{
    unsigned shift = sketch_shift(sketch, record, field, index);
    unsigned width = sketch_width(sketch, &field->type);
    for (unsigned i = 0; i < width; i++) {
        sketch_put(bits, shift + place_of(field, width, i), 1, sketch_get(element, i, 1));
    }
}

uint64_t sketch_read(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                     unsigned index, const SketchBits *bits)
{
    return sketch_read_wide(sketch, record, field, index, bits).words[0];
}

void sketch_write(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                  unsigned index, SketchBits *bits, uint64_t code)
{
    sketch_write_wide(sketch, record, field, index, bits, &(SketchBits){{code}});
}

size_t sketch_to_bytes(const Sketch *sketch, const SketchRecord *record, const SketchBits *bits,
                       uint8_t *bytes)
{
    unsigned size = (sketch_record_bits(sketch, record) + 7) / 8;
    for (unsigned i = 0; i < size; i++) {
        bytes[record->big_endian ? size - 1 - i : i] = (uint8_t)sketch_get(bits, i * 8, 8);
    }
    return size;
}
