/* A bump allocator whose allocations are freed together. A zero-initialized arena is empty. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

struct arena {
    struct arena_block *blocks; /* newest first; allocations come from the first */
    struct arena_block *spare;  /* empty blocks of block_size, retained by arena_reset */
    size_t block_size;          /* set by the first allocation */
    size_t total;               /* bytes allocated since the last reset */
};

/* Zeroed, and aligned for a pointer or a 64-bit integer. Returns NULL if allocation fails. */
void *arena_allocate(struct arena *arena, size_t size);
/* For large arrays: uninitialized, and aligned like LANE_ALIGNED. NULL if allocation fails. */
void *arena_allocate_lanes(struct arena *arena, size_t size);
/* Invalidates every allocation, and retains the blocks for reuse. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

#endif
