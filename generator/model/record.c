#include "model/fingerprint.h"

unsigned field_shift(const Record *record, const Field *field, unsigned element)
{
    unsigned offset = field->offset + element * field->type.bits;
    return record->fills_from_msb ? record->bits - offset - field->type.bits : offset;
}

unsigned field_lowest_bit(const Record *record, const Field *field)
{
    return field_shift(record, field, record->fills_from_msb ? field->count - 1 : 0);
}

static void index_fields(Arena *arena, Record *record)
{
    enum {
        FEW_FIELDS = 32
    };
    record->field_positions = (Map){0};
    if (record->fields.count <= FEW_FIELDS) {
        return;
    }
    map_reserve(arena, &record->field_positions, record->fields.count);
    each_field(field, record) {
        map_add(arena, &record->field_positions, field->def.name,
                (size_t)(field - record->fields.items));
    }
}

const Field *record_field(const Record *record, const char *name)
{
    if (record->field_positions.count) {
        size_t position = map_find(&record->field_positions, name);
        return position == MAP_ABSENT ? NULL : &record->fields.items[position];
    }
    each_field(field, record) {
        if (text_equal(field->def.name, name)) {
            return field;
        }
    }
    return NULL;
}

/* A sum that stays far from wrapping around, however much a record overflows. */
static unsigned capped_sum(unsigned a, unsigned b)
{
    enum {
        CAP = 1 << 30
    };
    return a + b < CAP ? a + b : CAP;
}

static void place_fields(Record *record)
{
    unsigned next = 0;
    record->used_bits = record->needed_bits = 0;
    vec_each(Field, field, &record->fields) {
        if (!field->has_at) {
            field->offset = next;
        }
        next = capped_sum(field->offset, field_width(field));
        record->used_bits = capped_sum(record->used_bits, field_width(field));
        record->needed_bits = GREATEST(record->needed_bits, next);
    }
    if (!record->has_bits) {
        record->bits = record->needed_bits > MAX_RECORD_BITS ? MAX_RECORD_BITS
                                                             : GREATEST(record->needed_bits, 1);
    }
}

void record_lay_out(Arena *arena, Record *record)
{
    index_fields(arena, record);
    place_fields(record);
    uint64_t *words = arena_array(arena, uint64_t, record_words(record));
    record->default_words = words;
    record->wire_bits = 0;
    record->is_constrained = false;
    each_field(field, record) {
        if (field->type.kind == TYPE_BROKEN || field->offset + field_width(field) > record->bits) {
            continue;
        }
        record->wire_bits =
            GREATEST(record->wire_bits, field_lowest_bit(record, field) + field_width(field));
        record->is_constrained |= type_is_constrained(&field->type);
        for (unsigned i = 0; field->default_code && i < field->count; i++) {
            words_put(words, field_shift(record, field, i), field->type.bits, field->default_code);
        }
    }
    record->fingerprint = record_fingerprint(record);
}

bool field_allows(const Record *record, const Field *field, const uint64_t *words)
{
    for (unsigned i = 0; field->type.bits && i < field->count; i++) {
        uint64_t code = words_get(words, field_shift(record, field, i), field->type.bits);
        if (!type_allows(&field->type, code)) {
            return false;
        }
    }
    return true;
}

bool record_allows(const Record *record, const uint64_t *words)
{
    if (!record->is_constrained || record_overflows(record)) {
        return true;
    }
    each_field(field, record) {
        if (!field_allows(record, field, words)) {
            return false;
        }
    }
    return true;
}

static int compare_segments(const void *left, const void *right)
{
    return COMPARE(((const Segment *)left)->shift, ((const Segment *)right)->shift);
}

Segments record_segments(Arena *arena, const Record *record)
{
    Segments taken = {0};
    vec_reserve(arena, &taken, record->fields.count + 1);
    bool sorted = true;
    vec_each(const Field, field, &record->fields) {
        Segment segment = {field, field_lowest_bit(record, field), field_width(field)};
        sorted &= !taken.count || taken.items[taken.count - 1].shift < segment.shift;
        vec_push(arena, &taken, segment);
    }
    if (!sorted) {
        vec_sort(&taken, compare_segments);
    }
    vec_push(arena, &taken, (Segment){NULL, record->bits, 0});

    Segments all = {0};
    vec_reserve(arena, &all, 2 * taken.count);
    unsigned next = 0;
    vec_each(const Segment, segment, &taken) {
        if (segment->shift > next) {
            vec_push(arena, &all, (Segment){NULL, next, segment->shift - next});
        }
        if (segment->field) {
            vec_push(arena, &all, *segment);
        }
        next = segment->shift + segment->bits;
    }
    return all;
}
