#include "model/leaf.h"

static void add_fields(Arena *arena, Leaves *leaves, const Path *outer, const Record *record,
                       unsigned shift);

static void add_shape(Arena *arena, Leaves *leaves, Path path, const Shape *shape, unsigned shift)
{
    switch (shape->kind) {
    case SHAPE_BLANK:
        break;
    case SHAPE_SCALAR:
        vec_push(arena, leaves, (Leaf){path, shift, &shape->scalar});
        break;
    case SHAPE_ARRAY:
        for (path.index = 0; path.index < shape->count; path.index++) {
            add_shape(arena, leaves, path, shape->element, shift + item_shift(shape, path.index));
        }
        break;
    case SHAPE_RECORD:
        add_fields(arena, leaves, arena_copy(arena, &path), shape->record, shift);
        break;
    }
}

static void add_fields(Arena *arena, Leaves *leaves, const Path *outer, const Record *record,
                       unsigned shift)
{
    each_field(field, record) {
        add_shape(arena, leaves, (Path){outer, record, field, 0}, &field->shape,
                  shift + field->lowest_bit);
    }
}

Leaves record_leaves(Arena *arena, const Record *record)
{
    Leaves leaves = {0};
    vec_reserve(arena, &leaves, record->fields.count);
    add_fields(arena, &leaves, NULL, record, 0);
    return leaves;
}

static void path_get(const Path *path, const uint64_t *words, uint64_t *value)
{
    Words holder;
    if (path->outer) {
        path_get(path->outer, words, holder);
    }
    element_get(path->field, path->index, path->outer ? holder : words, value);
}

uint64_t leaf_get(const Leaf *leaf, const uint64_t *words)
{
    uint64_t code;
    path_get(&leaf->path, words, &code);
    return code;
}

static void add_swaps(Arena *arena, BitRuns *runs, const Record *record, unsigned shift)
{
    if (!record || !record->has_swaps) {
        return;
    }
    each_field(field, record) {
        const Shape *element = field_element(field);
        for (unsigned i = 0; i < field_count(field); i++) {
            BitRun run = {shift + field_shift(field, i), shape_bits(element)};
            if (element->is_swapped) {
                vec_push(arena, runs, run);
            }
            add_swaps(arena, runs, shape_record(element), run.low);
        }
    }
}

BitRuns record_swaps(Arena *arena, const Record *record)
{
    BitRuns runs = {0};
    add_swaps(arena, &runs, record, 0);
    return runs;
}

bool records_swap_alike(Arena *arena, const Record *a, const Record *b)
{
    BitRuns first = record_swaps(arena, a);
    BitRuns second = record_swaps(arena, b);
    return first.count == second.count &&
           (!first.count || !memcmp(first.items, second.items, first.count * sizeof(BitRun)));
}

const char *path_text(Arena *arena, const Path *path)
{
    const char *name = path->field->def.name;
    if (field_is_array(path->field)) {
        name = text_format(arena, "%s[%u]", name, path->index);
    }
    return path->outer ? text_join(arena, path_text(arena, path->outer), ".", name) : name;
}
