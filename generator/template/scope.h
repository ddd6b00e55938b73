/* What names mean at one point of a rendering. */
#ifndef LAYOUTC_TEMPLATE_SCOPE_H
#define LAYOUTC_TEMPLATE_SCOPE_H

#include "template/syntax.h"

/* The objects that sections have entered, innermost first. */
typedef struct Frame {
    const Object *object;
    const struct Frame *outer;
} Frame;

typedef struct {
    Value dot;
    const Frame *frames;
    size_t index, count; /* in the innermost list; `count` is 0 outside all lists */
} Scope;

/* The slow half of key_find: searches the object, and remembers the answer for its shape. */
const Entry *key_search(Key *key, const Object *object);

/* The object's entry for `key`, or null. */
static inline const Entry *key_find(Key *key, const Object *object)
{
    for (const KeyPlace *place = key->places; place < key->places + CACHED_SHAPES && place->shape;
         place++) {
        if (place->shape == object->shape) {
            return place->position < object->count ? &object->entries[place->position] : NULL;
        }
    }
    return key_search(key, object);
}

/* The value of a dotted name, or null if there is none. */
static inline const Value *frames_find(const Frame *frame, Key *key)
{
    const Entry *entry = NULL;
    for (; frame && !entry; frame = frame->outer) {
        entry = key_find(key, frame->object);
    }
    for (key = key->next; key && entry; key = key->next) {
        entry = entry->value.kind == VALUE_OBJECT ? key_find(key, entry->value.object) : NULL;
    }
    return entry ? &entry->value : NULL;
}

/* The innermost object that has an origin, or null. */
const Object *frames_definition(const Frame *frame);

#endif
