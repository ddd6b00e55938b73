/* Memory that is freed all at once. Running out of it ends the program with status 2. */
#ifndef LAYOUTC_BASE_ARENA_H
#define LAYOUTC_BASE_ARENA_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Each evaluates one of its arguments twice. */
#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define GREATEST(a, b) ((a) > (b) ? (a) : (b))

typedef struct ArenaBlock ArenaBlock;

/* Starts as {0}. */
typedef struct {
    ArenaBlock *block;
    ArenaBlock *spare; /* kept by arena_rewind, so that a loop does not call malloc each time */
    size_t used;
} Arena;

typedef struct {
    ArenaBlock *block;
    size_t used;
} ArenaMark;

/* Uninitialised bytes, aligned for any of our types. */
void *arena_alloc(Arena *arena, size_t size);

/* Zeroed memory for `count` objects of `size` bytes. */
void *arena_zeroed(Arena *arena, size_t count, size_t size);

#define arena_new(arena, Type) ((Type *)arena_zeroed(arena, 1, sizeof(Type)))
#define arena_array(arena, Type, count) ((Type *)arena_zeroed(arena, count, sizeof(Type)))

/* A block of `new_size` bytes that starts with a copy of `old`, which may be null if empty. */
void *arena_extend(Arena *arena, const void *old, size_t old_size, size_t new_size);

/* A copy of the object that `pointer` points to. */
#define arena_copy(arena, pointer) \
    arena_extend(arena, pointer, sizeof *(pointer), sizeof *(pointer))

/* A point to come back to. */
ArenaMark arena_mark(const Arena *arena);

/* Frees all that was allocated since `mark`. */
void arena_rewind(Arena *arena, ArenaMark mark);

/* Frees everything; the arena can be used again. */
void arena_free(Arena *arena);

#endif
