#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

#define OBJECT_BLOCK_SIZE ((size_t)16 << 10)
#define OBJECT_ALIGNMENT ((size_t)8)
#define LANE_BLOCK_SIZE ((size_t)1 << 20)
#define LANE_ALIGNMENT ((size_t)64)

struct arena_block {
    struct arena_block *next;
    size_t capacity, used; /* counted from the first LANE_ALIGNMENT boundary in `bytes` */
    unsigned char bytes[];
};

static struct arena_block *add_block(struct arena *arena, size_t size)
{
    const size_t capacity = size > arena->block_size ? size : arena->block_size;
    struct arena_block *block = capacity == arena->block_size ? arena->spare : NULL;
    if (block != NULL)
        arena->spare = block->next;
    else
        block = malloc(sizeof *block + capacity + LANE_ALIGNMENT);
    if (block == NULL)
        return NULL;
    *block = (struct arena_block){arena->blocks, capacity, 0};
    arena->blocks = block;
    return block;
}

static inline void *allocate_aligned(struct arena *arena, size_t size, size_t alignment,
                                     size_t block_size)
{
    struct arena_block *block = arena->blocks;
    size_t offset = block != NULL ? block->used + -block->used % alignment : 0;
    size += -size % alignment;
    if (block == NULL || offset > block->capacity || size > block->capacity - offset) {
        if (arena->block_size == 0)
            arena->block_size = block_size;
        block = add_block(arena, size);
        if (block == NULL)
            return NULL;
        offset = 0;
    }
    block->used = offset + size;
    arena->total += size;
    return (unsigned char *)align_up(block->bytes, LANE_ALIGNMENT) + offset;
}

void *arena_allocate(struct arena *arena, size_t size)
{
    void *memory = allocate_aligned(arena, size, OBJECT_ALIGNMENT, OBJECT_BLOCK_SIZE);
    return memory != NULL ? memset(memory, 0, size) : NULL;
}

void *arena_allocate_lanes(struct arena *arena, size_t size)
{
    return allocate_aligned(arena, size, LANE_ALIGNMENT, LANE_BLOCK_SIZE);
}

void arena_reset(struct arena *arena)
{
    while (arena->blocks != NULL) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        if (block->capacity == arena->block_size) {
            block->next = arena->spare;
            arena->spare = block;
        } else {
            free(block);
        }
    }
    arena->total = 0;
}

void arena_free(struct arena *arena)
{
    arena_reset(arena);
    while (arena->spare != NULL) {
        struct arena_block *block = arena->spare;
        arena->spare = block->next;
        free(block);
    }
}
