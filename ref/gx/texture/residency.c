#include "gx/texture/residency.h"

#include <string.h>

#define INVALIDATE_UNIT 2048U

/* The size codes 3, 4 and 5 mean 32, 128 and 512 KiB. Any other region holds nothing here. */
static struct gx_tmem_range decode_range(struct gx_tex_region region)
{
    const uint32_t code = region.cache_width;
    const bool is_valid = code == region.cache_height && code >= 3 && code <= 5;
    return (struct gx_tmem_range){region.tmem_32 * GX_LINE, is_valid ? 512U << 2 * code : 0};
}

static bool overlaps(struct gx_tmem_range a, struct gx_tmem_range b)
{
    return max_u32(a.address, b.address) < min_u32(a.address + a.size, b.address + b.size);
}

static void evict_range(struct gx_residency *residency, struct gx_tmem_range range)
{
    for (uint32_t n = residency->count; n-- > 0;) {
        struct gx_resident *resident = &residency->at[n];
        if (overlaps(resident->ranges[0], range) || overlaps(resident->ranges[1], range)) {
            resident->texture->pin_count--;
            *resident = residency->at[--residency->count];
        }
    }
}

const struct gx_texture *gx_residency_load(struct gx_residency *residency,
                                           struct gx_texture *current,
                                           const struct gx_tex_region regions[2])
{
    const struct gx_texture_key *key = &current->key;
    const uint32_t size = gx_get_level_offset(key, key->levels);
    const bool is_split = key->format == GX_TEXEL_RGBA8; /* half of it is in each region */
    struct gx_resident loaded = {current, {decode_range(regions[0])}};
    if (is_split || key->levels > 1)
        loaded.ranges[1] = decode_range(regions[1]);

    for (const struct gx_resident *resident = residency->at;
         resident < residency->at + residency->count; resident++) {
        if (memcmp(resident->ranges, loaded.ranges, sizeof loaded.ranges) == 0 &&
            memcmp(&resident->texture->key, key, sizeof *key) == 0 &&
            (resident->texture == current ||
             memcmp(resident->texture->source, current->source, size) != 0))
            return resident->texture;
    }

    evict_range(residency, loaded.ranges[0]);
    evict_range(residency, loaded.ranges[1]);
    if (size <= (is_split ? 2 * min_u32(loaded.ranges[0].size, loaded.ranges[1].size)
                          : loaded.ranges[0].size)) {
        current->pin_count++;
        residency->at[residency->count++] = loaded;
    }
    return current;
}

void gx_residency_invalidate(struct gx_residency *residency, struct gx_invalidate command)
{
    evict_range(residency, (struct gx_tmem_range){command.tmem_2048 * INVALIDATE_UNIT,
                                                  INVALIDATE_UNIT << command.size});
}
