/* The console's texture cache: which textures its TMEM regions still hold.
 * Rule:     a sampled texture that fits its region stays there until the region is invalidated
 *           or caches another texture. A larger one evicts its own texels, so it is never stale.
 * Evidence: documented (GXInitTexCacheRegion); one game needs stale texels and seven need the
 *           eviction (Dolphin pull requests 5726 and 8350). Treating a texture as a unit is our
 *           choice. */
#ifndef GX_TEXTURE_RESIDENCY_H
#define GX_TEXTURE_RESIDENCY_H

#include "gx/texture/cache.h"

#define GX_MIN_CACHE_REGION (32U << 10)

struct gx_tmem_range {
    uint32_t address, size;
};

struct gx_resident {
    struct gx_texture *texture;     /* pinned */
    struct gx_tmem_range ranges[2]; /* even, odd; the size is 0 if unused */
};

/* Zero-initialize it. The even ranges are disjoint, which bounds the count. */
struct gx_residency {
    uint32_t count;
    struct gx_resident at[GX_TMEM_SIZE / GX_MIN_CACHE_REGION];
};

/* Samples `current`, the texture in memory, through its even and odd regions. Returns the texture
 * that they hold if its bytes differ, and otherwise `current`. */
const struct gx_texture *gx_residency_load(struct gx_residency *residency,
                                           struct gx_texture *current,
                                           const struct gx_tex_region regions[2]);

/* Runs a write of GX_BP_INVALIDATE. */
void gx_residency_invalidate(struct gx_residency *residency, struct gx_invalidate command);

#endif
