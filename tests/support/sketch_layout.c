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

static bool holds_every_value(const Sketch *sketch, const SketchType *type, unsigned bits)
{
    if (!sketch_is_signed(type)) {
        return sketch_max(sketch, type) <= sketch_mask(bits);
    }
    int64_t greatest = (int64_t)sketch_mask(bits - 1);
    return type->low >= -greatest - 1 && type->high <= greatest;
}

unsigned sketch_width(const Sketch *sketch, const SketchType *type)
{
    if (type->bits) {
        return type->bits;
    }
    if (type->kind == SKETCH_FLOAT32) {
        return 32;
    }
    if (type->kind == SKETCH_NESTED) {
        return sketch_record_bits(sketch, &sketch->records[type->record]);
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

/* Turns a code into the bits in its record, and those back into the code. */
static uint64_t reordered(const Sketch *sketch, const SketchField *field, uint64_t code)
{
    if (!field->is_swapped) {
        return code;
    }
    uint64_t reversed = 0;
    for (unsigned at = 0; at < sketch_width(sketch, &field->type); at += 8) {
        reversed = reversed << 8 | (code >> at & 0xff);
    }
    return reversed;
}

uint64_t sketch_read(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                     unsigned index, const SketchBits *bits)
{
    unsigned shift = sketch_shift(sketch, record, field, index);
    return reordered(sketch, field, sketch_get(bits, shift, sketch_width(sketch, &field->type)));
}

void sketch_write(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                  unsigned index, SketchBits *bits, uint64_t code)
{
    sketch_put(bits, sketch_shift(sketch, record, field, index), sketch_width(sketch, &field->type),
               reordered(sketch, field, code));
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
