#include "base/arena.h"

#include "base/os.h"
#include "base/temporary.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FIRST_BLOCK = 16 << 10,
    LARGEST_BLOCK = 4 << 20
};

struct ArenaBlock {
    ArenaBlock *previous;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

void arena_add_block(Arena *arena, size_t needed)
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
    arena->room = block->size;
    arena->end = block->bytes + block->size;
}

void arena_expect(Arena *arena, size_t size)
{
    if (size >= LARGE_PAGE / 4 && (!arena->block || arena->block->size < LARGE_PAGE / 2)) {
        arena_add_block(arena, LARGE_PAGE - sizeof(ArenaBlock));
    }
}

void *arena_zeroed(Arena *arena, size_t count, size_t size)
{
    return memset(arena_alloc(arena, count * size), 0, count * size);
}

void arena_drop_blocks(Arena *arena, const ArenaBlock *kept)
{
    while (arena->block != kept) {
        free(arena->spare);
        arena->spare = arena->block;
        arena->block = arena->spare->previous;
    }
    arena->end = arena->block ? arena->block->bytes + arena->block->size : NULL;
}

void arena_free(Arena *arena)
{
    arena_rewind(arena, (ArenaMark){0});
    free(arena->spare);
    arena->spare = NULL;
}
