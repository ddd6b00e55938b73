#include "base/arena.h"

#include "base/os.h"
#include "base/temporary.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer, each allocation is fenced as if malloc had made it. */
#ifdef LAYOUTC_SANITIZE
#include <sanitizer/asan_interface.h>
enum {
    FENCE = 8
};
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
enum {
    FENCE = 0
};
#endif

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK = 256 << 10,
    LARGEST_BLOCK = 4 << 20
};

struct ArenaBlock {
    ArenaBlock *previous;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

static void add_block(Arena *arena, size_t needed)
{
    ArenaBlock *block = arena->spare;
    if (block && block->size >= needed) {
        arena->spare = NULL;
    } else {
        /* Blocks double, so that a small run touches little memory and a large one gets large
         * pages. */
        size_t size = arena->block ? 2 * (sizeof *block + arena->block->size) : FIRST_BLOCK;
        size = size < LARGEST_BLOCK ? size : LARGEST_BLOCK;
        size = size < sizeof *block + needed ? sizeof *block + needed : size;
        block = os_allocate(size);
        if (!block) {
            fputs("layoutc: error: out of memory\n", stderr);
            stop_request(0);
            os_await_end();
        }
        block->size = size - sizeof *block;
    }
    ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
    block->previous = arena->block;
    arena->block = block;
    arena->used = 0;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size_t padded = (size + FENCE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->block || arena->block->size - arena->used < padded) {
        add_block(arena, padded);
    }
    char *bytes = arena->block->bytes + arena->used;
    arena->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(bytes, size);
    return bytes;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size)
{
    return memset(arena_alloc(arena, count * size), 0, count * size);
}

void *arena_extend(Arena *arena, const void *old, size_t old_size, size_t new_size)
{
    char *bytes = arena_alloc(arena, new_size);
    return old_size ? memcpy(bytes, old, old_size) : bytes;
}

ArenaMark arena_mark(const Arena *arena)
{
    return (ArenaMark){arena->block, arena->used};
}

void arena_rewind(Arena *arena, ArenaMark mark)
{
    while (arena->block != mark.block) {
        free(arena->spare);
        arena->spare = arena->block;
        arena->block = arena->spare->previous;
    }
    arena->used = mark.used;
}

void arena_free(Arena *arena)
{
    arena_rewind(arena, (ArenaMark){0});
    free(arena->spare);
    arena->spare = NULL;
}
