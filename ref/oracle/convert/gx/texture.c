/* Textures, palettes and texcoord scales. The data is what the draw samples, so a preloaded or a
 * stale texture becomes an ordinary one, and each map gets a palette of its own. */
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

#include "oracle/convert/gx/describe.h"
#include "oracle/convert/statement.h"
#include "oracle/io/text.h"

#define SMALL_PALETTE_ENTRIES 256U
#define BIG_PALETTE_ENTRIES 1024U

static void add_texture_substitutes(struct script *script, struct blob *blob,
                                    const struct gx_texture_key *key)
{
    static const char *const patterns[2][BLOB_SUBSTITUTE_COUNT] = {
        {"grid()", "checker(#e0602040, #2080e0c0)"}, {"count()", "checker(3, 12)"}};
    const bool is_indexed = gx_format_is_indexed((enum gx_texel_format)key->format);

    for (size_t i = 0; i < BLOB_SUBSTITUTE_COUNT && blob->substitutes[i] == NULL; i++) {
        struct buffer text = {0};
        for (uint32_t level = 0; level < key->levels; level++) {
            text_add(&text, level > 0 ? ", " : key->levels > 1 ? "{" : "");
            statement_format(&text, script, "texture(%{GXTexFmt|GXCITexFmt}, %2u, ",
                             (const uint32_t[]){key->format,
                                                gx_get_level_dimension(key->width, level),
                                                gx_get_level_dimension(key->height, level)});
            buffer_printf(&text, "%s)", patterns[is_indexed][(i + level) % BLOB_SUBSTITUTE_COUNT]);
        }
        text_add(&text, key->levels > 1 ? "}" : "");
        script_add_substitute(script, blob, &text);
    }
}

/* The latest copy that contains the whole texture, if memory still holds its result. */
static const struct recorded_copy *find_copy(const struct gx_describer *describer,
                                             const struct gx_texture *texture, uint32_t size)
{
    const struct recorded_copy *copies = describer->copies.data;
    const uint32_t address = texture->key.address;

    for (size_t i = BUFFER_COUNT(&describer->copies, struct recorded_copy); i-- > 0;) {
        const struct recorded_copy *copy = &copies[i];
        if (address < copy->address || address + size > copy->address + copy->blob->size)
            continue;
        const uint8_t *bytes = gx_memory_read(describer->memory, copy->address, copy->blob->size);
        const bool is_current = crc32_z(0, bytes, copy->blob->size) == copy->checksum &&
                                memcmp(bytes + address - copy->address, texture->source, size) == 0;
        return is_current ? copy : NULL;
    }
    return NULL;
}

static const struct recorded_texture *record_texture(struct gx_describer *describer, uint32_t map,
                                                     const struct gx_texture *texture)
{
    struct recorded_texture *recorded = &describer->textures[map];
    if (recorded->blob != NULL && memcmp(&recorded->key, &texture->key, sizeof texture->key) == 0 &&
        recorded->memory_writes == describer->memory->writes &&
        recorded->tmem_writes == describer->tmem->writes && recorded->texture == texture)
        return recorded;

    const uint32_t size = gx_get_level_offset(&texture->key, texture->key.levels);
    const struct recorded_copy *copy =
        texture->key.preloaded ? NULL : find_copy(describer, texture, size);
    *recorded = (struct recorded_texture){texture, texture->key, describer->memory->writes,
                                          describer->tmem->writes};
    if (copy != NULL) {
        recorded->blob = copy->blob;
        recorded->offset = texture->key.address - copy->address;
        return recorded;
    }
    struct blob *blob = script_add_blob(describer->script, "texture", texture->source, size);
    if (blob != NULL)
        add_texture_substitutes(describer->script, blob, &texture->key);
    recorded->blob = blob;
    return recorded;
}

static const struct blob *record_palette(struct script *script, const struct gx_palette *palette,
                                         uint32_t used_count, uint32_t count)
{
    static const char *const patterns[] = {"checker(#e0602040, #2080e0c0)",
                                           "ramp_s(#2040e0ff, #e0c02040)"};
    uint8_t bytes[2 * GX_TLUT_ENTRIES];

    for (uint32_t i = 0; i < count; i++)
        store_be16(bytes + 2 * i, i < used_count ? palette->entries[i] : 0);
    struct blob *blob = script_add_blob(script, "palette", bytes, 2 * (size_t)count);
    for (size_t i = 0; blob != NULL && i < COUNT_OF(patterns) && blob->substitutes[i] == NULL;
         i++) {
        struct buffer text = {0};
        statement_format(&text, script, "palette(%{GXTlutFmt}, %u, ",
                         (const uint32_t[]){palette->tlut.format, count});
        buffer_printf(&text, "%s)", patterns[i]);
        script_add_substitute(script, blob, &text);
    }
    return blob;
}

/* Returns the palette's GXTlut. One that no default region holds goes to the start of the bank. */
static uint32_t describe_palette(struct gx_describer *describer, uint32_t map,
                                 const struct gx_sampler *sampler)
{
    const uint32_t used_count = GX_TLUT_GROUP * sampler->texture->group_count;
    const uint32_t count =
        sampler->texture->key.format == GX_TEXEL_C4
            ? GX_TLUT_GROUP
            : max_u32(1U << floor_log2(2 * used_count - 1), SMALL_PALETTE_ENTRIES);
    const bool needs_region = count > BIG_PALETTE_ENTRIES;
    const uint32_t name = needs_region                    ? SDK_TLUT15
                          : count > SMALL_PALETTE_ENTRIES ? SDK_BIGTLUT0 + map % 4
                                                          : SDK_TLUT0 + map;
    const struct blob *blob =
        record_palette(describer->script, sampler->palette, used_count, count);

    if (blob != NULL)
        SCRIPT_SET(
            describer->script, name,
            "palette|%[GXInitTlutRegion(&tlut_region, 0x80000, %{GXTlutSize});\n"
            "use_tlut_region(GX_TLUT15, &tlut_region);\n%]"
            "GXInitTlutObj(&tlut_obj, %D, %{GXTlutFmt}, %u);\nGXLoadTlut(&tlut_obj, %{GXTlut});",
            needs_region, count / GX_TLUT_GROUP, blob->index, sampler->palette->tlut.format, count,
            name);
    return name;
}

static void describe_map(struct gx_describer *describer, uint32_t map,
                         const struct gx_sampler *sampler)
{
    const uint32_t *bp = describer->file->bp + gx_bp_get_map_offset(map);
    const struct gx_texture_key *key = &sampler->texture->key;
    const struct recorded_texture *data = record_texture(describer, map, sampler->texture);
    const struct gx_tex_mode mode = gx_tex_mode_decode(bp[GX_BP_TEX_MODE]);
    const struct gx_tex_lod lod = gx_tex_lod_decode(bp[GX_BP_TEX_LOD]);
    const bool is_indexed = sampler->palette != NULL;
    const uint32_t palette = is_indexed ? describe_palette(describer, map, sampler) : 0;
    const bool has_lod =
        key->levels > 1 || !mode.minify_linear || !mode.magnify_linear || mode.anisotropy != 0;

    if (data->blob == NULL)
        return;
    /* GXLoadTexObj latches the palette's format, so a change of it repeats the statement. */
    SCRIPT_SET(describer->script, map,
               "texture|GXInitTexObj%[CI%](&tex_obj, %D%O, %2u, %{GXTexFmt|GXCITexFmt}, "
               "%2{GXTexWrapMode}, %{GXBool}%[, %{GXTlut}%_%]);\n"
               "%[GXInitTexObjLOD(&tex_obj, %2{GXTexFilter}, %3f, %2{GXBool}, %{GXAnisotropy});\n%]"
               "GXLoadTexObj(&tex_obj, %{GXTexMapID});",
               is_indexed, data->blob->index, data->offset, key->width, key->height, key->format,
               mode.wrap_s, mode.wrap_t, key->levels > 1, is_indexed, palette,
               is_indexed ? sampler->palette->tlut.format : 0, has_lod,
               2 * mode.mip + mode.minify_linear, mode.magnify_linear,
               f32_from_fixed((int32_t)lod.min, 4), f32_from_fixed((int32_t)lod.max, 4),
               f32_from_fixed(mode.lod_bias, 5), mode.bias_clamp, !mode.diagonal_lod,
               mode.anisotropy, map);
}

/* The texture whose size the SDK would give the coordinate, or NULL. */
static const struct gx_texture *find_scaling_texture(const struct gx_describer *describer,
                                                     uint32_t coord)
{
    const uint32_t *bp = describer->file->bp;
    const struct gx_gen_mode mode = gx_gen_mode_decode(bp[GX_BP_GEN_MODE]);
    const struct gx_texture *texture = NULL;

    for (uint32_t i = 0; i < min_u32(mode.indirect_stages, GX_IND_STAGES); i++) {
        const struct gx_ind_order order =
            gx_ind_order_decode(gx_bp_get_slot(bp[GX_BP_IND_ORDER], i, GX_IND_ORDER_BITS));
        if (order.coord == coord)
            texture = describer->pixels->samplers[order.map].texture;
    }
    for (uint32_t i = 0; i <= mode.last_stage; i++) {
        const struct gx_tev_order order = gx_tev_order_decode(
            gx_bp_get_slot(bp[GX_BP_TEV_ORDER + i / 2], i % 2, GX_TEV_ORDER_BITS));
        if (order.texture && order.coord == coord)
            texture = describer->pixels->samplers[order.map].texture;
    }
    return texture;
}

static void describe_scale(struct gx_describer *describer, uint32_t coord)
{
    const uint32_t *bp = describer->file->bp;
    const struct gx_coord_scale s = gx_coord_scale_decode(bp[GX_BP_COORD_S + 2 * coord]);
    const struct gx_coord_scale t = gx_coord_scale_decode(bp[GX_BP_COORD_T + 2 * coord]);

    if (!describer->is_initial) {
        const struct gx_texture *texture = find_scaling_texture(describer, coord);
        describer->has_manual_scale[coord] |= texture == NULL ||
                                              texture->key.width != s.scale_minus_1 + 1 ||
                                              texture->key.height != t.scale_minus_1 + 1;
    }
    SCRIPT_SET(describer->script, coord, "GXSetTexCoordCylWrap(%{GXTexCoordID}, %2{GXBool});",
               coord, s.cylindrical, t.cylindrical);
    SCRIPT_SET(describer->script, coord, "GXEnableTexOffsets(%{GXTexCoordID}, %2{GXBool});", coord,
               s.line_offset, s.point_offset);
    if (describer->has_manual_scale[coord])
        SCRIPT_SET(describer->script, coord,
                   "GXSetTexCoordScaleManually(%{GXTexCoordID}, GX_TRUE, %2u);", coord,
                   s.scale_minus_1 + 1, t.scale_minus_1 + 1);
}

void gx_describe_textures(struct gx_describer *describer)
{
    for (uint32_t map = 0; map < GX_MAPS && !describer->is_initial; map++)
        if (describer->pixels->samplers[map].texture != NULL)
            describe_map(describer, map, &describer->pixels->samplers[map]);
    for (uint32_t coord = 0; coord < GX_COORDS; coord++)
        if (describer->is_initial || bit(gx_state_get_texcoord_mask(describer->pixels), (int)coord))
            describe_scale(describer, coord);
}
