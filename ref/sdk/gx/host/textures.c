/* Textures in host memory. A map is uploaded by the first draw that samples it after a load, an
 * invalidation or a copy, so an unused map may point to freed memory. A texture keeps its guest
 * address, so that the GPU's decoded copy stays valid until its bytes change. */
#include <string.h>

#include "gx/texture/memory.h"
#include "sdk/gx/host/host.h"

/* The arena is the Wii's MEM2. It is reset above this threshold, which leaves capacity for one
 * draw's eight textures of the maximum size. */
#define ARENA_RESET_THRESHOLD (16U << 20)

static uint32_t get_sampled_maps(const uint32_t *bp)
{
    const struct gx_gen_mode mode = gx_gen_mode_decode(bp[GX_BP_GEN_MODE]);
    uint32_t maps = 0;
    for (uint32_t i = 0; i <= mode.last_stage; i++) {
        const struct gx_tev_order order = gx_tev_order_decode(
            gx_bp_get_slot(bp[GX_BP_TEV_ORDER + i / 2], i % 2, GX_TEV_ORDER_BITS));
        maps |= (uint32_t)order.texture << order.map;
    }
    for (uint32_t i = 0; i < min_u32(mode.indirect_stages, GX_IND_STAGES); i++)
        maps |= 1U << gx_ind_order_decode(gx_bp_get_slot(bp[GX_BP_IND_ORDER], i, GX_IND_ORDER_BITS))
                          .map;
    return maps;
}

static enum goldpipe_status upload_map(struct goldpipe_gx_sdk *host, uint32_t map)
{
    struct host_textures *textures = &host->textures;
    const struct sdk_data data = textures->maps[map];
    const uint32_t offset = gx_bp_get_map_offset(map);
    if (gx_tex_region_decode(host->bp[GX_BP_TEX_EVEN + offset]).preloaded)
        return GOLDPIPE_OK;
    if (data.host == NULL)
        return env_fail(&host->env, GOLDPIPE_BAD_INPUT,
                        "map %u is sampled, but its image has no host pointer", map);

    const uint64_t hash = ((uint64_t)(uintptr_t)data.host + data.size) * 0x9e3779b97f4a7c15;
    struct sdk_data *entry = &textures->entries[(hash >> 32) % HOST_CACHE_ENTRIES];
    if (entry->host != data.host || entry->size != data.size) {
        *entry = (struct sdk_data){data.host, GX_MEM2_BASE + textures->used, data.size};
        textures->used += (data.size + GX_MEMORY_PAGE - 1) & -GX_MEMORY_PAGE;
    }
    TRY(host_feed_gpu(host));
    TRY(goldpipe_gx_write_memory(host->gx, entry->address, data.host, data.size));
    host_relay_bp(host, GX_BP_TEX_ADDRESS + offset,
                  gx_bp_pointer_encode((struct gx_bp_pointer){entry->address / 32}));
    return GOLDPIPE_OK;
}

enum goldpipe_status host_refresh_maps(struct goldpipe_gx_sdk *host)
{
    struct host_textures *textures = &host->textures;
    const uint32_t sampled = get_sampled_maps(host->bp);
    if ((sampled & textures->stale) == 0)
        return GOLDPIPE_OK;
    if (textures->used > ARENA_RESET_THRESHOLD) {
        memset(textures->entries, 0, sizeof textures->entries);
        textures->used = 0;
        textures->stale = UINT32_MAX;
    }
    for (uint32_t map = 0; map < GX_MAPS; map++)
        if (bit(sampled & textures->stale, (int)map))
            TRY(upload_map(host, map));
    textures->stale &= ~sampled;
    return GOLDPIPE_OK;
}
