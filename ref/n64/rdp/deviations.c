#include "n64/rdp/deviations.h"

#include <stdlib.h>

struct rdp_cached_texture {
    uint32_t address; /* in RDRAM */
    struct rdp_set_tile layout;
    bool tlut_ia;
    uint16_t palettes[TMEM_HALF_WORDS];
};

void rdp_texture_cache_free(struct rdp_texture_cache *cache)
{
    free(cache->textures);
}

/* The key is the texture's address, format and size. NULL if the cache is full. */
static const struct rdp_cached_texture *find_or_insert_texture(struct rdp_texture_cache *cache,
                                                               const struct tmem *tmem,
                                                               uint32_t address,
                                                               const struct rdp_tile *tile)
{
    struct rdp_cached_texture *texture = cache->textures;
    for (; texture < cache->textures + cache->count; texture++)
        if (texture->address == address && texture->layout.format == tile->layout.format &&
            texture->layout.size == tile->layout.size)
            return texture;
    if (cache->count == RDP_CACHED_TEXTURES)
        return NULL;

    cache->count++;
    texture->address = address;
    texture->layout = tile->layout;
    texture->tlut_ia = tile->tlut_ia;
    memcpy(texture->palettes, tmem->words + TMEM_HALF_WORDS, sizeof texture->palettes);
    return texture;
}

static enum goldpipe_status apply_cache_deviations(struct env *env, struct rdp_texture_cache *cache,
                                                   const struct tmem *tmem, uint32_t address,
                                                   struct rdp_tile *tile)
{
    const bool stale_palette = env_query_rule(env, RULE_TLUT_CACHE_STALE);
    const bool stale_type = env_query_rule(env, RULE_TLUT_TYPE_NOT_IN_KEY);
    if (!stale_palette && !stale_type)
        return GOLDPIPE_OK;
    if (cache->textures == NULL)
        cache->textures = calloc(RDP_CACHED_TEXTURES, sizeof *cache->textures);
    if (cache->textures == NULL)
        return env_no_memory(env);

    const struct rdp_cached_texture *texture = find_or_insert_texture(cache, tmem, address, tile);
    if (texture != NULL && stale_palette) {
        tile->palettes = texture->palettes;
        tile->layout.palette = texture->layout.palette;
    }
    if (texture != NULL && stale_type)
        tile->tlut_ia = texture->tlut_ia;
    return GOLDPIPE_OK;
}

/* The byte for address mod 4 = n becomes 8 * (color >> (3 - n)). */
static uint32_t get_angrylion_fill_bytes(uint32_t color)
{
    uint32_t bytes = 0;
    for (int n = 0; n < 4; n++)
        bytes = bytes << 8 | (8 * (color >> (3 - n)) & 255);
    return bytes;
}

enum goldpipe_status rdp_apply_deviations(struct env *env, struct rdp_texture_cache *cache,
                                          const struct tmem *tmem, const struct tmem_log *log,
                                          struct rdp_mode *mode)
{
    if (mode->other.cycle_type == RDP_FILL && mode->color.size == RDP_8_BIT &&
        env_query_rule(env, RULE_ANGRYLION_8_BIT_FILL))
        mode->fill_color = get_angrylion_fill_bytes(mode->fill_color);

    const uint32_t sampled_tiles = mode->other.tlut ? rdp_get_sampled_tiles(mode) : 0;
    for (int i = 0; i < RDP_TILES; i++) {
        struct rdp_tile *tile = &mode->tiles[i];
        struct rdp_set_tile *layout = &tile->layout;
        if (!bit(sampled_tiles, i))
            continue;

        if (layout->format != RDP_CI && env_query_rule(env, RULE_TLUT_ONLY_FOR_CI))
            tile->tlut = false;
        if (layout->size == RDP_16_BIT && env_query_rule(env, RULE_TLUT_16BIT_LOW_BYTE))
            tile->index_nibble = 2;
        if (layout->size == RDP_4_BIT && layout->palette != log->last_bank &&
            env_query_rule(env, RULE_TLUT_BANKS_COLLAPSED))
            layout->palette = log->last_bank;
        TRY(apply_cache_deviations(env, cache, tmem,
                                   log->origins[layout->base % TMEM_PALETTE_BASE].address, tile));
    }
    return GOLDPIPE_OK;
}
