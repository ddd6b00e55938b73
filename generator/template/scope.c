#include "template/scope.h"

const Value *key_search(Trail *trails, const Key *key, const Frame *frames)
{
    Trail trail = {0};
    bool is_repeatable = true;
    for (const Frame *frame = frames; frame; frame = frame->outer, trail.last++) {
        const Entry *entry = object_find(frame->object, key->text);
        is_repeatable &= frame->object->shape && trail.last < LONGEST_TRAIL;
        if (is_repeatable) {
            trail.shapes[trail.last] = frame->shape;
        }
        if (entry) {
            trail.position = (size_t)(entry - frame->object->entries);
            if (is_repeatable) {
                trails[key->number] = trail;
            }
            return &entry->value;
        }
    }
    return NULL;
}

const Value *value_follow(Trail *trails, const Value *value, const Key *key)
{
    for (; key && value; key = key->next) {
        if (value->kind != VALUE_OBJECT) {
            return NULL;
        }
        Frame frame = frame_of(value->object, NULL);
        value = key_find(trails, key, &frame);
    }
    return value;
}

const Object *frames_definition(const Frame *frame)
{
    while (frame && !frame->object->origin) {
        frame = frame->outer;
    }
    return frame ? frame->object : NULL;
}
