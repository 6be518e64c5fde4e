/* Decodes a texture map into a gx_sampler: its image (texture/cache.c), palette (texture/tmem.c)
 * and filter modes.
 *
 * The path of a palette (TLUT) entry:
 *   gx_tmem_load_palette  at a write of BP 0x65 (pixel_pipeline.c): main memory -> TMEM
 *   copy_palette          at the draw: 16-bit entries in TMEM -> gx_palette.colors
 *   fetch_taps            in sample.c, for each tap: index in gx_texture.texels -> color
 * For a large draw, gx_apply_palettes does that last step in advance, once for each texel. */
#include "base/env.h"
#include "gx/pixel/decode.h"
#include "gx/pixel/deviations.h"

static uint32_t read_map_register(const struct gx_decoder *decoder, uint32_t map, uint32_t address)
{
    return decoder->registers->bp[address + gx_bp_get_map_offset(map)];
}

/* The number of mip levels that the LOD limits can select, down to 1x1. */
static uint32_t count_levels(struct gx_tex_mode mode, struct gx_tex_lod lod, uint32_t longer_side)
{
    if (mode.mip == GX_MIP_NONE)
        return 1;
    return 1 + min_u32((max_u32(lod.min, lod.max) + 15) / 16, (uint32_t)floor_log2(longer_side));
}

static struct gx_texture_key decode_texture_key(const struct gx_decoder *decoder, uint32_t map)
{
    const struct gx_tex_image image =
        gx_tex_image_decode(read_map_register(decoder, map, GX_BP_TEX_IMAGE));
    const struct gx_tex_region even =
        gx_tex_region_decode(read_map_register(decoder, map, GX_BP_TEX_EVEN));
    struct gx_texture_key key = {image.format, image.width_minus_1 + 1, image.height_minus_1 + 1};

    key.levels = count_levels(gx_tex_mode_decode(read_map_register(decoder, map, GX_BP_TEX_MODE)),
                              gx_tex_lod_decode(read_map_register(decoder, map, GX_BP_TEX_LOD)),
                              max_u32(key.width, key.height));
    key.preloaded = even.preloaded;
    if (even.preloaded) {
        key.even = even.tmem_32;
        key.odd = gx_tex_region_decode(read_map_register(decoder, map, GX_BP_TEX_ODD)).tmem_32;
    } else {
        key.address =
            gx_bp_pointer_decode(read_map_register(decoder, map, GX_BP_TEX_ADDRESS)).address_32 *
            GX_LINE;
    }
    return key;
}

static bool is_inside_memory(const struct gx_decoder *decoder, const struct gx_texture_key *key)
{
    return key->preloaded || gx_memory_read(decoder->memory, key->address,
                                            gx_get_level_offset(key, key->levels)) != NULL;
}

static bool is_readable(const struct gx_decoder *decoder, const struct gx_texture_key *key)
{
    return gx_get_tile((enum gx_texel_format)key->format).bytes != 0 &&
           is_inside_memory(decoder, key);
}

bool gx_map_is_readable(const struct gx_decoder *decoder, uint32_t map)
{
    const struct gx_texture_key key = decode_texture_key(decoder, map);
    return is_readable(decoder, &key);
}

static enum goldpipe_status check_image(struct gx_decoder *decoder, uint32_t map,
                                        const struct gx_texture_key *key)
{
    const uint32_t offset = gx_bp_get_map_offset(map);
    if (gx_get_tile((enum gx_texel_format)key->format).bytes == 0)
        return gx_report_undefined(decoder, GX_UNDEFINED_COLOR, GX_BP_TEX_IMAGE + offset,
                                   "texture format %u is undefined", key->format);

    const uint32_t size = gx_get_level_offset(key, key->levels);
    if (!is_inside_memory(decoder, key))
        return gx_report_undefined(decoder, GX_UNDEFINED_COLOR, GX_BP_TEX_ADDRESS + offset,
                                   "a texture of %u bytes at 0x%08x is outside memory", size,
                                   key->address);
    return GOLDPIPE_OK;
}

/* Which texels a console still has in its cache depends on the earlier draws, so the two readings
 * are the stale texture and the current one. */
static enum goldpipe_status read_through_tmem(struct gx_decoder *decoder, uint32_t map,
                                              struct gx_texture *texture,
                                              struct gx_sampler *sampler)
{
    const struct gx_tex_region regions[2] = {
        gx_tex_region_decode(read_map_register(decoder, map, GX_BP_TEX_EVEN)),
        gx_tex_region_decode(read_map_register(decoder, map, GX_BP_TEX_ODD))};
    const struct gx_texture *resident = gx_residency_load(&decoder->residency, texture, regions);
    if (resident == texture)
        return GOLDPIPE_OK;

    sampler->is_stale = decoder->env->variation.reading != READING_HIGH;
    if (sampler->is_stale)
        sampler->texture = resident;
    return env_report_undefined(
        decoder->env,
        "draw %u samples stale texels: the texture at 0x%08x on map %u changed in memory after "
        "it was cached, with no GXInvalidateTexAll or GXInvalidateTexRegion since",
        decoder->draw, texture->key.address, map);
}

static enum goldpipe_status decode_texture(struct gx_decoder *decoder, uint32_t map,
                                           struct gx_sampler *sampler)
{
    static const uint32_t transparent_black = 0;
    struct gx_texture_key key = gx_deviate_texture(decoder->env, decode_texture_key(decoder, map));
    TRY(check_image(decoder, map, &key));
    if (!is_readable(decoder, &key)) {
        key = (struct gx_texture_key){GX_TEXEL_I4, 1, 1, 1, .preloaded = true};
        sampler->colors = &transparent_black;
    }

    const size_t cached = decoder->textures.bytes;
    struct gx_texture *texture =
        gx_cache_find(&decoder->textures, &key, decoder->memory, decoder->tmem);
    if (texture == NULL)
        return env_no_memory(decoder->env);
    sampler->texture = texture;
    TRY(env_spend_work(decoder->env,
                       (decoder->textures.bytes - cached) / 4 + texture->group_count));
    if (key.preloaded)
        return GOLDPIPE_OK;

    /* Zeros that stand for memory missing from a log must not hide a later update. */
    const uint32_t size = gx_get_level_offset(&key, key.levels);
    return gx_memory_count_supplied(decoder->memory, key.address, size) == size
               ? read_through_tmem(decoder, map, texture, sampler)
               : GOLDPIPE_OK;
}

static enum goldpipe_status decode_filter(struct gx_decoder *decoder, uint32_t map,
                                          struct gx_sampler *sampler)
{
    const uint32_t address = GX_BP_TEX_MODE + gx_bp_get_map_offset(map);
    const bool mipmapped = sampler->texture->key.levels > 1;
    const bool isotropic = decoder->env->variation.isotropic;
    struct gx_tex_mode mode = gx_tex_mode_decode(decoder->registers->bp[address]);
    if (mode.mip > GX_MIP_LINEAR && mipmapped)
        TRY(gx_report_undefined(decoder, GX_UNDEFINED_COLOR, address, "mip mode %u is undefined",
                                (unsigned)mode.mip));
    if (mode.anisotropy > GX_MAX_PROBES_LOG2 && mipmapped)
        TRY(gx_report_undefined(decoder, GX_UNDEFINED_COLOR, address, "anisotropy %u is undefined",
                                mode.anisotropy));
    mode.anisotropy = mipmapped && !isotropic ? min_u32(mode.anisotropy, GX_MAX_PROBES_LOG2) : 0;

    sampler->mode = gx_deviate_tex_mode(decoder->env, mode);
    sampler->lod = gx_tex_lod_decode(read_map_register(decoder, map, GX_BP_TEX_LOD));
    sampler->needs_lod = mipmapped || sampler->mode.minify_linear != sampler->mode.magnify_linear;
    sampler->field_mode =
        !isotropic && gx_field_mode_decode(decoder->registers->bp[GX_BP_FIELD_MODE]).adjust_lod;
    return GOLDPIPE_OK;
}

static void warn_if_never_loaded(struct gx_decoder *decoder, uint32_t map,
                                 const struct gx_texture *texture, uint32_t base)
{
    for (uint32_t group = 0; group < texture->group_count; group++) {
        const uint32_t index = GX_TLUT_GROUP * group;
        if (bit(texture->groups_read[group / 64], (int)(group % 64)) &&
            gx_tmem_get_palette_origin(decoder->tmem, base, index).writer == GX_TLUT_UNWRITTEN) {
            env_warn(decoder->env,
                     "map %u reads a palette that was never loaded: entries %u to %u of the one "
                     "at TMEM address 0x%x",
                     map, index, index + GX_TLUT_GROUP - 1, gx_get_tlut_address(base, 0));
            return;
        }
    }
}

/* Copies `groups` x GX_TLUT_GROUP palette entries out of TMEM, and decodes them to colors. Returns
 * NULL if allocation fails. */
static const struct gx_palette *copy_palette(struct gx_decoder *decoder, struct gx_tex_tlut tlut,
                                             uint32_t groups)
{
    const uint32_t count = GX_TLUT_GROUP * groups;
    const bool traced = is_tracing(decoder->env, GOLDPIPE_TRACE_PIXEL);
    struct gx_palette *palette = arena_allocate_lanes(&decoder->arena, sizeof *palette);
    uint32_t *colors = arena_allocate_lanes(&decoder->arena, count * sizeof *colors);
    uint16_t *entries = arena_allocate_lanes(&decoder->arena, count * sizeof *entries);
    struct gx_tlut_origin *origins =
        traced ? arena_allocate_lanes(&decoder->arena, groups * sizeof *origins) : NULL;
    if (palette == NULL || colors == NULL || entries == NULL || (traced && origins == NULL))
        return NULL;

    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (uint16_t)gx_tmem_read_palette_entry(decoder->tmem, tlut.base, i);
        colors[i] = gx_decode_palette_entry(tlut.format, entries[i]);
    }
    for (uint32_t group = 0; traced && group < groups; group++)
        origins[group] =
            gx_tmem_get_palette_origin(decoder->tmem, tlut.base, GX_TLUT_GROUP * group);

    *palette = (struct gx_palette){tlut, count, decoder->tmem->writes, colors, entries, origins};
    gx_deviate_palette(decoder->env, palette);
    return palette;
}

/* Reuses the map's previous palette if it is still valid. Returns NULL if allocation fails. */
static const struct gx_palette *snapshot_palette(struct gx_decoder *decoder, uint32_t map,
                                                 const struct gx_texture *texture)
{
    const struct gx_tex_tlut tlut = gx_deviate_tlut(
        decoder->env, gx_tex_tlut_decode(read_map_register(decoder, map, GX_BP_TEX_TLUT)));
    const struct gx_palette *last = decoder->palettes[map];

    if (last == NULL || last->tmem_writes != decoder->tmem->writes ||
        last->tlut.base != tlut.base || last->tlut.format != tlut.format ||
        last->count < GX_TLUT_GROUP * texture->group_count) {
        warn_if_never_loaded(decoder, map, texture, tlut.base);
        decoder->palettes[map] = copy_palette(decoder, tlut, texture->group_count);
    }
    return decoder->palettes[map];
}

/* Returns NULL if allocation fails; sampling then reads the palette for each tap. */
static const uint32_t *apply_palette(struct arena *arena, const struct gx_sampler *sampler,
                                     size_t count)
{
    const struct gx_texture_key *key = &sampler->texture->key;
    uint32_t *colors = arena_allocate_lanes(arena, count * sizeof *colors);
    for (uint32_t level = 0; colors != NULL && level < key->levels; level++) {
        for (uint32_t y = 0; y < gx_get_level_dimension(key->height, level); y++) {
            const size_t row = (size_t)(gx_get_level_row(key->height, level) + y) * key->width;
            for (size_t i = row; i < row + gx_get_level_dimension(key->width, level); i++)
                colors[i] = sampler->palette->colors[sampler->texture->texels[i]];
        }
    }
    return colors;
}

void gx_apply_palettes(struct gx_decoder *decoder, struct gx_pixel_state *state, uint64_t pixels)
{
    for (struct gx_sampler *sampler = state->samplers; sampler < state->samplers + GX_MAPS;
         sampler++) {
        if (sampler->palette == NULL || sampler->colors != NULL)
            continue;
        const struct gx_texture_key *key = &sampler->texture->key;
        const size_t count = (size_t)gx_get_level_row(key->height, key->levels) * key->width;
        if (pixels >= 2 * count && decoder->arena.total + 4 * count <= GX_APPLIED_MAX_BYTES)
            sampler->colors = apply_palette(&decoder->arena, sampler, count);
    }
}

/* 1 + the first address of a texture's bytes that the log never supplied, or 0. */
static uint32_t find_missing_texels(const struct gx_decoder *decoder,
                                    const struct gx_texture_key *key)
{
    if (!key->preloaded) {
        const uint32_t size = gx_get_level_offset(key, key->levels);
        const uint32_t supplied_size =
            gx_memory_count_supplied(decoder->memory, key->address, size);
        return supplied_size < size ? 1 + key->address + supplied_size : 0;
    }
    uint32_t missing = 0;
    for (uint32_t level = 0; decoder->tmem->has_missing_source && level < key->levels; level++) {
        const uint32_t size = gx_get_level_offset(key, level + 1) - gx_get_level_offset(key, level);
        for (uint32_t offset = 0; offset < size && missing == 0; offset += GX_LINE)
            missing = decoder->tmem
                          ->missing_sources[gx_get_preloaded_address(key, level, offset) / GX_LINE];
    }
    return missing;
}

/* The same for the groups of palette entries that the texture indexes. */
static uint32_t find_missing_entries(const struct gx_tmem *tmem, const struct gx_sampler *sampler)
{
    uint32_t missing = 0;

    if (sampler->palette == NULL || !tmem->has_missing_source)
        return 0;
    for (uint32_t index = 0; index < GX_TLUT_GROUP * sampler->texture->group_count && missing == 0;
         index++) {
        const uint32_t group = index / GX_TLUT_GROUP;
        if (bit(sampler->texture->groups_read[group / 64], (int)(group % 64)))
            missing =
                tmem->missing_sources[gx_get_tlut_address(sampler->palette->tlut.base, index) /
                                      GX_LINE];
    }
    return missing;
}

static enum goldpipe_status check_supplied(struct gx_decoder *decoder, uint32_t map,
                                           const struct gx_sampler *sampler)
{
    const uint32_t texels = find_missing_texels(decoder, &sampler->texture->key);
    const uint32_t missing = texels != 0 ? texels : find_missing_entries(decoder->tmem, sampler);

    if (missing == 0)
        return GOLDPIPE_OK;
    if (decoder->undefined == GX_DEFINED)
        decoder->undefined = GX_UNDEFINED_COLOR;
    return env_report_undefined(
        decoder->env,
        "draw %u is undefined: the log never supplied the memory at 0x%08x, in the %s of map %u",
        decoder->draw, missing - 1, texels != 0 ? "texture" : "palette", map);
}

enum goldpipe_status gx_decode_sampler(struct gx_decoder *decoder, uint32_t map,
                                       struct gx_sampler *sampler)
{
    if (sampler->texture != NULL)
        return GOLDPIPE_OK;

    TRY(decode_texture(decoder, map, sampler));
    if (gx_format_is_indexed((enum gx_texel_format)sampler->texture->key.format)) {
        sampler->palette = snapshot_palette(decoder, map, sampler->texture);
        if (sampler->palette == NULL)
            return env_no_memory(decoder->env);
        if (sampler->palette->tlut.format > GX_PALETTE_RGB5A3)
            TRY(gx_report_undefined(
                decoder, GX_UNDEFINED_COLOR, GX_BP_TEX_TLUT + gx_bp_get_map_offset(map),
                "palette format %u is undefined", (unsigned)sampler->palette->tlut.format));
    } else if (sampler->colors == NULL) {
        sampler->colors = sampler->texture->texels;
    }
    TRY(check_supplied(decoder, map, sampler));
    return decode_filter(decoder, map, sampler);
}
