#include "template/scope.h"

const Entry *key_search(Key *key, const Object *object)
{
    const Entry *entry = object_find(object, key->text);
    if (object->shape) {
        KeyPlace *place = key->places;
        while (place->shape && place < key->places + CACHED_SHAPES - 1) {
            place++;
        }
        *place = (KeyPlace){object->shape, entry ? (size_t)(entry - object->entries) : SIZE_MAX};
    }
    return entry;
}

const Object *frames_definition(const Frame *frame)
{
    while (frame && !frame->object->origin) {
        frame = frame->outer;
    }
    return frame ? frame->object : NULL;
}
