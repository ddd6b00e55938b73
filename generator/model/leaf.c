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

const char *path_text(Arena *arena, const Path *path)
{
    const char *name = path->field->def.name;
    if (field_is_array(path->field)) {
        name = text_format(arena, "%s[%u]", name, path->index);
    }
    return path->outer ? text_join(arena, path_text(arena, path->outer), ".", name) : name;
}
