#include "model/variant.h"

const char *shape_kind_name(const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_BLANK:
        return "blank";
    case SHAPE_SCALAR:
        return scalar_kind_name(shape->scalar.kind);
    case SHAPE_ARRAY:
        return "array";
    case SHAPE_RECORD:
        return "record";
    case SHAPE_VARIANT:
        return "variant";
    }
    abort();
}

uint64_t shape_capacity(const Shape *shape)
{
    unsigned bits = shape_bits(shape);
    return shape_scalar(shape) ? scalar_capacity(&shape->scalar) : low_mask(bits) + (bits < 64);
}

unsigned shape_headroom(const Shape *shape)
{
    uint64_t capacity = shape_capacity(shape);
    uint64_t unused = capacity - shape->used->count;
    for (; capacity > UINT64_MAX / 100; capacity /= 2) {
        unused /= 2;
    }
    return (unsigned)(unused * 100 / capacity);
}

static bool has_constrained_case(const Variant *variant)
{
    vec_each(const Case, choice, &variant->cases) {
        if (choice->field.shape.record->is_constrained) {
            return true;
        }
    }
    return false;
}

bool shape_is_constrained(const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_BLANK:
        return false;
    case SHAPE_SCALAR:
        return scalar_is_constrained(&shape->scalar);
    case SHAPE_ARRAY:
        return shape_is_constrained(shape->element);
    case SHAPE_RECORD:
        return shape->record->is_constrained;
    case SHAPE_VARIANT:
        return has_constrained_case(shape->variant);
    }
    abort();
}

/* ---- Values ---- */

void words_reverse(uint64_t *words, BitRun run)
{
    for (unsigned low = run.low, high = run.low + run.bits; low + 8 < high; low += 8, high -= 8) {
        uint64_t byte = words_get(words, low, 8);
        words_put(words, low, 8, words_get(words, high - 8, 8));
        words_put(words, high - 8, 8, byte);
    }
}

static void part_get(const Shape *shape, unsigned shift, const uint64_t *holder, uint64_t *value)
{
    unsigned bits = shape_bits(shape);
    value[0] = 0;
    for (unsigned done = 0; done < bits; done += 64) {
        value[done / 64] = words_get(holder, shift + done, LEAST(bits - done, 64));
    }
    if (shape->is_swapped) {
        words_reverse(value, (BitRun){0, bits});
    }
}

static void part_put(const Shape *shape, unsigned shift, uint64_t *holder, const uint64_t *value)
{
    unsigned bits = shape_bits(shape);
    for (unsigned done = 0; done < bits; done += 64) {
        words_put(holder, shift + done, LEAST(bits - done, 64), value[done / 64]);
    }
    if (shape->is_swapped) {
        words_reverse(holder, (BitRun){shift, bits});
    }
}

void field_get(const Field *field, const uint64_t *holder, uint64_t *value)
{
    part_get(&field->shape, field->lowest_bit, holder, value);
}

void field_put(const Field *field, uint64_t *holder, const uint64_t *value)
{
    part_put(&field->shape, field->lowest_bit, holder, value);
}

void item_get(const Shape *array, unsigned index, const uint64_t *holder, uint64_t *value)
{
    part_get(array->element, item_shift(array, index), holder, value);
}

void item_put(const Shape *array, unsigned index, uint64_t *holder, const uint64_t *value)
{
    part_put(array->element, item_shift(array, index), holder, value);
}

void inner_get(const Field *field, unsigned index, const uint64_t *holder, uint64_t *value)
{
    part_get(inner_shape(field, index), inner_shift(field, index), holder, value);
}

void field_put_default(const Field *field, uint64_t *holder)
{
    unsigned low = field->lowest_bit;
    unsigned width = field_width(field);
    part_put(field_element(field), low, holder, field->default_words);
    for (unsigned done = shape_bits(field_element(field)); done < width; done *= 2) {
        unsigned copied = LEAST(done, width - done); /* the elements so far, once more */
        for (unsigned at = 0; at < copied; at += 64) {
            unsigned bits = LEAST(copied - at, 64);
            words_put(holder, low + done + at, bits, words_get(holder, low + at, bits));
        }
    }
}

static bool allows_items(const Shape *array, const uint64_t *words)
{
    for (unsigned i = 0; i < array->count; i++) {
        Words item;
        item_get(array, i, words, item);
        if (!shape_allows(array->element, item)) {
            return false;
        }
    }
    return true;
}

bool shape_allows(const Shape *shape, const uint64_t *words)
{
    switch (shape->kind) {
    case SHAPE_BLANK:
    case SHAPE_VARIANT:
        return true;
    case SHAPE_SCALAR:
        return scalar_allows(&shape->scalar, words[0]);
    case SHAPE_ARRAY:
        return allows_items(shape, words);
    case SHAPE_RECORD:
        return record_allows(shape->record, words);
    }
    abort();
}

bool record_allows(const Record *record, const uint64_t *words)
{
    if (!record->is_constrained || record_overflows(record)) {
        return true;
    }
    each_field(field, record) {
        const Field *active = field_active(field, words);
        if (!active) {
            continue;
        }
        Words value;
        field_get(active, words, value);
        if (!shape_allows(&active->shape, value)) {
            return false;
        }
    }
    return true;
}

bool record_holds(const Record *record, const uint64_t *words)
{
    unsigned last = record_words(record) - 1;
    return words[last] <= low_mask(record->bits - 64 * last);
}

/* ---- Fields ---- */

const char *inner_name(Arena *arena, const Field *field, unsigned index)
{
    const Variant *variant = field_variant(field);
    if (variant) {
        return text_join(arena, field->def.name, ".", variant->cases.items[index].field.def.name);
    }
    return field_is_array(field) ? text_format(arena, "%s[%u]", field->def.name, index)
                                 : field->def.name;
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

void record_offer_fields(Arena *arena, const Record *record, bool qualified, Nearest *nearest)
{
    each_field(field, record) {
        nearest_offer(nearest, qualified ? text_join(arena, record->def.name, ".", field->def.name)
                                         : field->def.name);
    }
}

static size_t first_of_party(size_t *earlier, size_t position)
{
    while (earlier[position] != position) {
        earlier[position] = earlier[earlier[position]];
        position = earlier[position];
    }
    return position;
}

size_t *record_parties(Arena *arena, const Record *record)
{
    size_t *earlier = arena_array(arena, size_t, record->fields.count);
    for (size_t i = 0; i < record->fields.count; i++) {
        earlier[i] = i;
    }
    for (size_t i = 0; i < record->fields.count; i++) {
        vec_each(const Companion, companion, &record->fields.items[i].with) {
            const Field *other = record_field(record, companion->name);
            size_t a = first_of_party(earlier, i);
            size_t b = other ? first_of_party(earlier, (size_t)(other - record->fields.items)) : a;
            earlier[a > b ? a : b] = a > b ? b : a;
        }
    }
    for (size_t i = 0; i < record->fields.count; i++) {
        earlier[i] = earlier[earlier[i]];
    }
    return earlier;
}

size_t records_place(const Records *records, const Record *record)
{
    size_t low = 0;
    for (size_t high = records->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(records->items[middle]->def.name, record->def.name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void records_add(Arena *arena, Records *records, const Record *record)
{
    size_t place = records_place(records, record);
    if (place == records->count || records->items[place] != record) {
        vec_reserve(arena, records, records->count + 1);
        memmove(&records->items[place + 1], &records->items[place],
                (records->count++ - place) * sizeof record);
        records->items[place] = record;
    }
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
        Segment segment = {field, field->lowest_bit, field_width(field)};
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
