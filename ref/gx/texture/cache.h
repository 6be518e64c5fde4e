/* A cache of decoded textures, which never affects the output; residency.h is the console's cache.
 * An indexed texture is cached as indices, so a palette load does not invalidate it. */
#ifndef GX_TEXTURE_CACHE_H
#define GX_TEXTURE_CACHE_H

#include "gx/texture/tmem.h"

/* The limit holds all of a GameCube's memory as mipmapped 4-bit textures, so a frame decodes each
 * texture once. Beyond GX_CACHE_IDLE_BYTES, only the last two frames' textures are retained. */
#define GX_CACHE_MAX_BYTES (384U << 20)
#define GX_CACHE_IDLE_BYTES (16U << 20)
#define GX_CACHE_BUCKETS 1024

/* Identifies a decoded texture. It is compared with memcmp, so it must have no padding. */
struct gx_texture_key {
    uint32_t format, width, height, levels;
    uint32_t preloaded;
    uint32_t address;            /* unless preloaded */
    uint32_t even, odd;          /* if preloaded: lines of TMEM */
    uint32_t nibbles_swapped;    /* the deviation c4-low-nibble-first */
    uint32_t consecutive_levels; /* the rule preloaded-levels-consecutive */
};

struct gx_texture {
    struct gx_texture_key key;

    /* gx_rgba colors or palette indices, with a stride of key.width. Each level starts at the
     * row that gx_get_level_row returns. */
    uint32_t *texels;

    /* For an indexed format: a bit per palette group that it references, and the highest + 1. */
    uint64_t groups_read[GX_TLUT_GROUPS / 64];
    uint32_t group_count;

    uint8_t *source;    /* the encoded levels, to detect changes */
    uint32_t pin_count; /* while above 0, gx_cache_trim does not free it */

    /* Private to the cache. */
    struct gx_texture *next;
    uint64_t writes;     /* the write counter when `source` was last validated */
    uint64_t last_frame; /* gx_texture_cache.frame at the last use */
    size_t bytes;
};

/* The first row of `level` in gx_texture.texels. A closed form, so that it vectorizes with a
 * different level in each lane. */
ALWAYS_INLINE uint32_t gx_get_level_row(uint32_t height, uint32_t level)
{
    return 2 * height - (2 * height >> level) + level;
}

/* The byte offset of `level` in the encoded texture. */
uint32_t gx_get_level_offset(const struct gx_texture_key *key, uint32_t level);

/* The TMEM address of byte `offset` of a preloaded level. */
uint32_t gx_get_preloaded_address(const struct gx_texture_key *key, uint32_t level,
                                  uint32_t offset);

/* A zero-initialized cache is empty. */
struct gx_texture_cache {
    struct gx_texture *buckets[GX_CACHE_BUCKETS];
    struct gx_texture *stale;
    size_t bytes;
    size_t replaced_bytes; /* added to `stale` since the last trim */
    uint64_t frame;        /* the owner increments it after each frame */
    uint64_t trimmed_frame;
    uint32_t next_bucket; /* to evict at the size limit */
};

/* Returns the texture's current contents, immutable and valid until the next gx_cache_trim, or
 * NULL if allocation fails. key->format must be defined, and all levels must be inside memory. */
struct gx_texture *gx_cache_find(struct gx_texture_cache *cache, const struct gx_texture_key *key,
                                 const struct gx_memory *memory, const struct gx_tmem *tmem);

static inline bool gx_cache_needs_trim(const struct gx_texture_cache *cache)
{
    return cache->bytes > GX_CACHE_MAX_BYTES || cache->replaced_bytes > GX_CACHE_IDLE_BYTES;
}

/* Frees replaced textures, and others according to the two size limits. */
void gx_cache_trim(struct gx_texture_cache *cache);
void gx_cache_free(struct gx_texture_cache *cache);

#endif
