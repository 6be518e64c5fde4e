#include "gx/texture/cache.h"

#include <stdlib.h>
#include <string.h>

#include "gx/texture/deviations.h"

static uint32_t get_level_size(const struct gx_texture_key *key, uint32_t level)
{
    return gx_get_image_size((enum gx_texel_format)key->format,
                             gx_get_level_dimension(key->width, level),
                             gx_get_level_dimension(key->height, level));
}

uint32_t gx_get_level_offset(const struct gx_texture_key *key, uint32_t level)
{
    uint32_t offset = 0;
    for (uint32_t earlier_level = 0; earlier_level < level; earlier_level++)
        offset += get_level_size(key, earlier_level);
    return offset;
}

/* Rule:     even levels are consecutive in the even region, and odd levels in the odd region. An
 *           RGBA8 level occupies both: its AR lines the region of its parity, and its GB lines
 *           the other.
 * Evidence: documented (GXPreLoadEntireTexture). */
uint32_t gx_get_preloaded_address(const struct gx_texture_key *key, uint32_t level, uint32_t offset)
{
    uint32_t region = level;
    uint32_t line = offset / GX_LINE;
    if (key->consecutive_levels) {
        region = 0;
        line += gx_get_level_offset(key, level) / GX_LINE;
    } else if (key->format == GX_TEXEL_RGBA8) {
        region += line;
        line = (line + gx_get_level_offset(key, level) / GX_LINE) / 2;
    } else {
        for (uint32_t earlier_level = level % 2; earlier_level < level; earlier_level += 2)
            line += get_level_size(key, earlier_level) / GX_LINE;
    }
    line += region % 2 == 0 ? key->even : key->odd;
    return line % GX_TMEM_LINES * GX_LINE + offset % GX_LINE;
}

/* Copies a preloaded texture from TMEM to `copy`, and returns whether any byte of `copy`
 * changed. */
static bool gather_preloaded(const struct gx_texture_key *key, const struct gx_tmem *tmem,
                             uint8_t *copy)
{
    bool changed = false;
    for (uint32_t level = 0; level < key->levels; level++) {
        const uint32_t size = get_level_size(key, level);
        for (uint32_t offset = 0; offset < size; offset += GX_LINE, copy += GX_LINE) {
            const uint8_t *line = tmem->bytes + gx_get_preloaded_address(key, level, offset);
            changed = changed || memcmp(copy, line, GX_LINE) != 0;
            memcpy(copy, line, GX_LINE);
        }
    }
    return changed;
}

static bool is_current(struct gx_texture *texture, const struct gx_memory *memory,
                       const struct gx_tmem *tmem)
{
    const struct gx_texture_key *key = &texture->key;
    const uint64_t validated_writes = texture->writes;
    texture->writes = key->preloaded ? tmem->writes : memory->writes;
    if (validated_writes == texture->writes)
        return true;
    if (key->preloaded)
        return !gather_preloaded(key, tmem, texture->source);

    const uint32_t size = gx_get_level_offset(key, key->levels);
    return !gx_memory_has_changed(memory, key->address, size, validated_writes) ||
           memcmp(texture->source, gx_memory_read(memory, key->address, size), size) == 0;
}

static void record_palette_groups(struct gx_texture *texture, const uint32_t *indices,
                                  uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t group = indices[i] / GX_TLUT_GROUP;
        if (!bit(texture->groups_read[group / 64], (int)(group % 64))) {
            texture->groups_read[group / 64] |= UINT64_C(1) << group % 64;
            texture->group_count = max_u32(texture->group_count, group + 1);
        }
    }
}

static void decode_levels(struct gx_texture *texture)
{
    const struct gx_texture_key *key = &texture->key;
    const enum gx_texel_format format = (enum gx_texel_format)key->format;

    for (uint32_t level = 0; level < key->levels; level++) {
        const uint32_t width = gx_get_level_dimension(key->width, level);
        const uint32_t height = gx_get_level_dimension(key->height, level);
        uint32_t *texels = texture->texels + gx_get_level_row(key->height, level) * key->width;
        gx_decode_image(format, texture->source + gx_get_level_offset(key, level), width, height,
                        texels, key->width);
        for (uint32_t row = 0; gx_format_is_indexed(format) && row < height; row++)
            record_palette_groups(texture, texels + row * key->width, width);
    }
}

static struct gx_texture *create_texture(const struct gx_texture_key *key,
                                         const struct gx_memory *memory, const struct gx_tmem *tmem)
{
    const uint32_t size = gx_get_level_offset(key, key->levels);
    const size_t texel_count = (size_t)gx_get_level_row(key->height, key->levels) * key->width;
    const size_t bytes = sizeof(struct gx_texture) + texel_count * sizeof(uint32_t) + size;
    struct gx_texture *texture = malloc(bytes);
    if (texture == NULL)
        return NULL;

    *texture = (struct gx_texture){.key = *key, .texels = (void *)(texture + 1), .bytes = bytes};
    texture->source = (void *)(texture->texels + texel_count);
    texture->writes = key->preloaded ? tmem->writes : memory->writes;
    if (key->preloaded) {
        memset(texture->source, 0, size);
        gather_preloaded(key, tmem, texture->source);
    } else {
        memcpy(texture->source, gx_memory_read(memory, key->address, size), size);
    }

    if (key->nibbles_swapped)
        gx_swap_nibbles(texture->source, size);
    decode_levels(texture);
    if (key->nibbles_swapped)
        gx_swap_nibbles(texture->source, size);
    return texture;
}

static uint32_t hash_key(const struct gx_texture_key *key)
{
    const uint32_t mixed = key->address / GX_LINE + key->even + (key->odd << 7) +
                           (key->width << 11) + (key->height << 21) + (key->format << 28);
    return (mixed * 0x9e3779b1U >> 16) % GX_CACHE_BUCKETS;
}

struct gx_texture *gx_cache_find(struct gx_texture_cache *cache, const struct gx_texture_key *key,
                                 const struct gx_memory *memory, const struct gx_tmem *tmem)
{
    struct gx_texture **link = &cache->buckets[hash_key(key)];
    while (*link != NULL && memcmp(&(*link)->key, key, sizeof *key) != 0)
        link = &(*link)->next;

    struct gx_texture *texture = *link;
    if (texture != NULL && !is_current(texture, memory, tmem)) {
        *link = texture->next;
        texture->next = cache->stale;
        cache->stale = texture;
        cache->replaced_bytes += texture->bytes;
        texture = NULL;
    }
    if (texture == NULL) {
        texture = create_texture(key, memory, tmem);
        if (texture == NULL)
            return NULL;
        texture->next = *link;
        *link = texture;
        cache->bytes += texture->bytes;
    }
    texture->last_frame = cache->frame;
    return texture;
}

/* Frees the unpinned textures in the list at `link` whose last use was before `frame`. */
static void evict_older_textures(struct gx_texture_cache *cache, struct gx_texture **link,
                                 uint64_t frame)
{
    while (*link != NULL) {
        struct gx_texture *texture = *link;
        if (texture->last_frame >= frame || texture->pin_count > 0) {
            link = &texture->next;
            continue;
        }
        *link = texture->next;
        cache->bytes -= texture->bytes;
        free(texture);
    }
}

void gx_cache_trim(struct gx_texture_cache *cache)
{
    evict_older_textures(cache, &cache->stale, UINT64_MAX);
    cache->replaced_bytes = 0;
    if (cache->trimmed_frame != cache->frame && cache->bytes > GX_CACHE_IDLE_BYTES)
        for (size_t bucket = 0; bucket < GX_CACHE_BUCKETS; bucket++)
            evict_older_textures(cache, &cache->buckets[bucket], cache->frame - 1);
    cache->trimmed_frame = cache->frame;
    if (cache->bytes <= GX_CACHE_MAX_BYTES)
        return;

    /* In hash order: evicting the least recently used would miss on every texture of a cycle. The
     * margin prevents the next texture from forcing another flush. */
    for (size_t n = 0;
         n < GX_CACHE_BUCKETS && cache->bytes > GX_CACHE_MAX_BYTES - GX_CACHE_IDLE_BYTES; n++)
        evict_older_textures(cache, &cache->buckets[cache->next_bucket++ % GX_CACHE_BUCKETS],
                             UINT64_MAX);
}

static void free_textures(struct gx_texture *texture)
{
    while (texture != NULL) {
        struct gx_texture *next = texture->next;
        free(texture);
        texture = next;
    }
}

void gx_cache_free(struct gx_texture_cache *cache)
{
    free_textures(cache->stale);
    for (size_t bucket = 0; bucket < GX_CACHE_BUCKETS; bucket++)
        free_textures(cache->buckets[bucket]);
}
