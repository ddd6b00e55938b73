/* What names mean at one point of a rendering. */
#ifndef LAYOUTC_TEMPLATE_SCOPE_H
#define LAYOUTC_TEMPLATE_SCOPE_H

#include "template/syntax.h"

enum {
    LONGEST_TRAIL = 6
};

/* Where a key was last found: the shapes of the objects searched, and its place in the last. Each
 * rendering has its own array of them, by the keys' numbers. */
typedef struct {
    const char *shapes[LONGEST_TRAIL];
    size_t last, position;
} Trail;

/* The objects that sections have entered, innermost first. */
typedef struct Frame {
    const char *shape; /* never null, so that it cannot match an empty trail */
    const Object *object;
    const struct Frame *outer;
} Frame;

static inline Frame frame_of(const Object *object, const Frame *outer)
{
    return (Frame){object->shape ? object->shape : "", object, outer};
}

typedef struct {
    Value dot;
    const Frame *frames;
    size_t index, count; /* in the innermost list; `count` is 0 outside all lists */
} Scope;

/* The slow half of key_find: searches the frames, and remembers the way. */
const Value *key_search(Trail *trails, const Key *key, const Frame *frames);

/* The value of `key` in the innermost frame that has it, or null. */
static inline const Value *key_find(Trail *trails, const Key *key, const Frame *frames)
{
    const Trail *trail = &trails[key->number];
    size_t step = 0;
    for (const Frame *frame = frames; frame && frame->shape == trail->shapes[step];
         frame = frame->outer) {
        if (step++ == trail->last) {
            return &frame->object->entries[trail->position].value;
        }
    }
    return key_search(trails, key, frames);
}

/* Follows the rest of a dotted name from `value`; null if that leads nowhere. */
const Value *value_follow(Trail *trails, const Value *value, const Key *key);

/* The value of a dotted name, or null if there is none. */
static inline const Value *frames_find(Trail *trails, const Frame *frames, const Key *key)
{
    const Value *value = key_find(trails, key, frames);
    return key->next ? value_follow(trails, value, key->next) : value;
}

/* The innermost object that has an origin, or null. */
const Object *frames_definition(const Frame *frame);

#endif
