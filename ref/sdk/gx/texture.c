/* Texture objects. */
#include "sdk/gx/sdk.h"

#define MAX_DIMENSION 1024
#define MAX_LOD (10 * 16)

/* Bits per texel, or 0 for an invalid format. */
static uint32_t get_texel_bits(uint32_t format)
{
    static const uint8_t sizes[] = {
        [SDK_TF_I4] = 4,      [SDK_TF_I8] = 8,      [SDK_TF_IA4] = 8,    [SDK_TF_IA8] = 16,
        [SDK_TF_RGB565] = 16, [SDK_TF_RGB5A3] = 16, [SDK_TF_RGBA8] = 32, [SDK_TF_C4] = 4,
        [SDK_TF_C8] = 8,      [SDK_TF_C14X2] = 16,  [SDK_TF_CMPR] = 4,   [SDK_TF_Z8] = 8,
        [SDK_TF_Z16] = 16,    [SDK_TF_Z24X8] = 32,  [SDK_CTF_R4] = 4,    [SDK_CTF_RA4] = 8,
        [SDK_CTF_RA8] = 16,   [SDK_CTF_YUVA8] = 32, [SDK_CTF_A8] = 8,    [SDK_CTF_R8] = 8,
        [SDK_CTF_G8] = 8,     [SDK_CTF_B8] = 8,     [SDK_CTF_RG8] = 16,  [SDK_CTF_GB8] = 16,
        [SDK_CTF_Z4] = 4,     [SDK_CTF_Z8M] = 8,    [SDK_CTF_Z8L] = 8,   [SDK_CTF_Z16L] = 16,
    };
    return format < COUNT_OF(sizes) ? sizes[format] : 0;
}

struct sdk_tiles sdk_count_tiles(uint32_t format, uint32_t width, uint32_t height)
{
    const uint32_t size = get_texel_bits(format);
    const uint32_t tile_width = size <= 8 ? 8 : 4;
    const uint32_t tile_height = size == 4 ? 8 : 4;
    return (struct sdk_tiles){
        .column_count = divide_up(max_u32(width, 1), tile_width),
        .row_count = divide_up(max_u32(height, 1), tile_height),
        .block_count = (size + 15) / 16,
    };
}

uint32_t sdk_GXGetTexBufferSize(uint32_t width, uint32_t height, uint32_t format, bool mipmap,
                                uint32_t levels)
{
    const uint32_t level_count = (uint32_t)floor_log2(max_u32(width, height)) + 1;
    uint32_t size = 0;
    for (uint32_t level = 0; level < (mipmap ? min_u32(levels, level_count) : 1); level++) {
        const struct sdk_tiles tiles = sdk_count_tiles(format, width >> level, height >> level);
        size += 32 * tiles.column_count * tiles.row_count * tiles.block_count;
    }
    return size;
}

static bool is_indexed(uint32_t format)
{
    return format >= SDK_TF_C4 && format <= SDK_TF_C14X2;
}

static bool is_power_of_two(uint32_t n)
{
    return (n & (n - 1)) == 0;
}

void sdk_GXInitTexObj(struct sdk *sdk, uint32_t *texture, struct sdk_data image, uint32_t width,
                      uint32_t height, uint32_t format, uint32_t wrap_s, uint32_t wrap_t,
                      bool mipmap)
{
    sdk_check(sdk, width - 1 < MAX_DIMENSION && height - 1 < MAX_DIMENSION,
              "%u x %u has a dimension outside 1..1024", width, height);
    sdk_check(sdk, get_texel_bits(format) != 0 && format < SDK_CTF_R4,
              "0x%x is not a format that can be sampled", format);
    sdk_check(sdk, !mipmap || (is_power_of_two(width) && is_power_of_two(height)),
              "a mipmap's width and height must be powers of two, not %u x %u", width, height);

    for (int i = 0; i < GOLDPIPE_TEX_WORDS; i++)
        texture[i] = 0;
    texture[GOLDPIPE_TEX_WIDTH] = (width - 1) % MAX_DIMENSION + 1;
    texture[GOLDPIPE_TEX_HEIGHT] = (height - 1) % MAX_DIMENSION + 1;
    texture[GOLDPIPE_TEX_FORMAT] = format;
    texture[GOLDPIPE_TEX_MIPMAP] = mipmap;
    texture[GOLDPIPE_TEX_MAGNIFY] = SDK_LINEAR;
    texture[GOLDPIPE_TEX_MINIFY] = !mipmap              ? SDK_LINEAR
                                   : is_indexed(format) ? SDK_LIN_MIP_NEAR
                                                        : SDK_LIN_MIP_LIN;
    texture[GOLDPIPE_TEX_MAX_LOD] = mipmap ? 16 * (uint32_t)floor_log2(max_u32(width, height)) : 0;
    texture[GOLDPIPE_TEX_EDGE_LOD] = true;
    sdk_GXInitTexObjWrapMode(sdk, texture, wrap_s, wrap_t);
    sdk_GXInitTexObjData(sdk, texture, image);
}

void sdk_GXInitTexObjCI(struct sdk *sdk, uint32_t *texture, struct sdk_data image, uint32_t width,
                        uint32_t height, uint32_t format, uint32_t wrap_s, uint32_t wrap_t,
                        bool mipmap, uint32_t tlut)
{
    sdk_GXInitTexObj(sdk, texture, image, width, height, format, wrap_s, wrap_t, mipmap);
    texture[GOLDPIPE_TEX_HAS_TLUT] = true;
    sdk_GXInitTexObjTlut(sdk, texture, tlut);
}

void sdk_GXInitTexObjData(struct sdk *sdk, uint32_t *texture, struct sdk_data image)
{
    sdk_check_aligned(sdk, "the image", image);
    sdk_store_data(texture, image);
}

static void set_object_word(struct sdk *sdk, uint32_t *texture, enum goldpipe_tex_word word,
                            uint32_t value)
{
    (void)sdk; /* nothing is sent until GXLoadTexObj */
    texture[word] = value;
}

void sdk_GXInitTexObjWrapMode(struct sdk *sdk, uint32_t *texture, uint32_t wrap_s, uint32_t wrap_t)
{
    set_object_word(sdk, texture, GOLDPIPE_TEX_WRAP_S, wrap_s % 4);
    set_object_word(sdk, texture, GOLDPIPE_TEX_WRAP_T, wrap_t % 4);
}

void sdk_GXInitTexObjTlut(struct sdk *sdk, uint32_t *texture, uint32_t tlut)
{
    set_object_word(sdk, texture, GOLDPIPE_TEX_TLUT, tlut);
}

void sdk_GXInitTexObjFilter(struct sdk *sdk, uint32_t *texture, uint32_t minify, uint32_t magnify)
{
    sdk_check(sdk, magnify <= SDK_LINEAR, "the magnify filter must be %s", "GX_NEAR or GX_LINEAR");
    set_object_word(sdk, texture, GOLDPIPE_TEX_MINIFY, minify);
    set_object_word(sdk, texture, GOLDPIPE_TEX_MAGNIFY, magnify == SDK_LINEAR);
}

static uint32_t quantize_lod(f32 lod)
{
    return (uint32_t)clamp_i32(f32_to_fixed(lod, 4), 0, MAX_LOD);
}

void sdk_GXInitTexObjMinLOD(struct sdk *sdk, uint32_t *texture, f32 lod)
{
    set_object_word(sdk, texture, GOLDPIPE_TEX_MIN_LOD, quantize_lod(lod));
}

void sdk_GXInitTexObjMaxLOD(struct sdk *sdk, uint32_t *texture, f32 lod)
{
    set_object_word(sdk, texture, GOLDPIPE_TEX_MAX_LOD, quantize_lod(lod));
}

void sdk_GXInitTexObjLODBias(struct sdk *sdk, uint32_t *texture, f32 bias)
{
    set_object_word(sdk, texture, GOLDPIPE_TEX_LOD_BIAS,
                    (uint32_t)clamp_i32(f32_to_fixed(bias, 5), INT8_MIN, INT8_MAX));
}

void sdk_GXInitTexObjBiasClamp(struct sdk *sdk, uint32_t *texture, bool enable)
{
    set_object_word(sdk, texture, GOLDPIPE_TEX_BIAS_CLAMP, enable);
}

void sdk_GXInitTexObjEdgeLOD(struct sdk *sdk, uint32_t *texture, bool enable)
{
    set_object_word(sdk, texture, GOLDPIPE_TEX_EDGE_LOD, enable);
}

void sdk_GXInitTexObjMaxAniso(struct sdk *sdk, uint32_t *texture, uint32_t anisotropy)
{
    set_object_word(sdk, texture, GOLDPIPE_TEX_ANISOTROPY, anisotropy);
}

void sdk_GXInitTexObjLOD(struct sdk *sdk, uint32_t *texture, uint32_t minify, uint32_t magnify,
                         f32 min_lod, f32 max_lod, f32 bias, bool bias_clamp, bool edge_lod,
                         uint32_t anisotropy)
{
    sdk_GXInitTexObjFilter(sdk, texture, minify, magnify);
    sdk_GXInitTexObjMinLOD(sdk, texture, min_lod);
    sdk_GXInitTexObjMaxLOD(sdk, texture, max_lod);
    sdk_GXInitTexObjLODBias(sdk, texture, bias);
    sdk_GXInitTexObjBiasClamp(sdk, texture, bias_clamp);
    sdk_GXInitTexObjEdgeLOD(sdk, texture, edge_lod);
    sdk_GXInitTexObjMaxAniso(sdk, texture, anisotropy);
}

static struct gx_tex_mode make_mode_register(const uint32_t *texture)
{
    return (struct gx_tex_mode){
        .wrap_s = texture[GOLDPIPE_TEX_WRAP_S],
        .wrap_t = texture[GOLDPIPE_TEX_WRAP_T],
        .magnify_linear = texture[GOLDPIPE_TEX_MAGNIFY] == SDK_LINEAR,
        .minify_linear = texture[GOLDPIPE_TEX_MINIFY] % 2 != 0,
        .mip = texture[GOLDPIPE_TEX_MINIFY] / 2,
        .diagonal_lod = texture[GOLDPIPE_TEX_EDGE_LOD] == 0,
        .lod_bias = (int32_t)texture[GOLDPIPE_TEX_LOD_BIAS],
        .anisotropy = texture[GOLDPIPE_TEX_ANISOTROPY],
        .bias_clamp = texture[GOLDPIPE_TEX_BIAS_CLAMP] != 0,
    };
}

/* The size in bytes of the mip levels that can be sampled. */
static uint32_t get_sampled_size(const uint32_t *texture)
{
    const uint32_t lod = max_u32(texture[GOLDPIPE_TEX_MIN_LOD], texture[GOLDPIPE_TEX_MAX_LOD]);
    return sdk_GXGetTexBufferSize(texture[GOLDPIPE_TEX_WIDTH], texture[GOLDPIPE_TEX_HEIGHT],
                                  texture[GOLDPIPE_TEX_FORMAT],
                                  texture[GOLDPIPE_TEX_MINIFY] > SDK_LINEAR, (lod + 15) / 16 + 1);
}

/* A palette's base and format are those that GXLoadTlut last stored in its region. */
static void load_texture(struct sdk *sdk, const uint32_t *texture, const uint32_t *region,
                         uint32_t map)
{
    if (!sdk_require(sdk, texture[GOLDPIPE_TEX_WIDTH] != 0, "%s",
                     "the texture object is not initialized"))
        return;
    const struct sdk_data data = sdk_load_data(sdk, texture);
    const struct gx_tex_mode mode = make_mode_register(texture);
    const struct gx_tex_lod lod = {texture[GOLDPIPE_TEX_MIN_LOD], texture[GOLDPIPE_TEX_MAX_LOD]};
    const struct gx_tex_image image = {texture[GOLDPIPE_TEX_WIDTH] - 1,
                                       texture[GOLDPIPE_TEX_HEIGHT] - 1,
                                       texture[GOLDPIPE_TEX_FORMAT] % 16};
    const uint32_t size = get_sampled_size(texture);
    sdk_check(sdk, !is_indexed(image.format) || mode.mip != GX_MIP_LINEAR,
              "a color-index texture cannot %s", "blend two mip levels");
    if (data.size != 0 && data.size < size)
        env_warn(sdk->machine->env, "%s: the texture requires %u bytes, but its image has only %u",
                 sdk->call, size, data.size);

    const uint32_t offset = gx_bp_get_map_offset(map);
    sdk_send_bp(sdk, GX_BP_TEX_MODE + offset, gx_tex_mode_encode(mode));
    sdk_send_bp(sdk, GX_BP_TEX_LOD + offset, gx_tex_lod_encode(lod));
    sdk_send_bp(sdk, GX_BP_TEX_IMAGE + offset, gx_tex_image_encode(image));
    sdk_send_texture_region(sdk, region, map);
    sdk_send_bp_pointer(sdk, GX_BP_TEX_ADDRESS + offset, data, size);
    if (texture[GOLDPIPE_TEX_HAS_TLUT] != 0) {
        const uint32_t *tlut = sdk_get_tlut_region(sdk, texture[GOLDPIPE_TEX_TLUT]);
        if (tlut != NULL)
            sdk_send_bp(sdk, GX_BP_TEX_TLUT + offset, tlut[GOLDPIPE_TLUT_REGION_LOADED]);
    }

    sdk->shadow.map_mode[map] = mode;
    sdk->shadow.map_image[map] = image;
    sdk->shadow.pending |= SDK_PENDING_COORD_SCALES;
}

void sdk_GXLoadTexObjPreLoaded(struct sdk *sdk, uint32_t *texture, uint32_t *region, uint32_t map)
{
    load_texture(sdk, texture, region, sdk_check_id(sdk, "map", map, GX_MAPS));
}

void sdk_GXLoadTexObj(struct sdk *sdk, uint32_t *texture, uint32_t map)
{
    map = sdk_check_id(sdk, "map", map, GX_MAPS);
    uint32_t default_region[GOLDPIPE_TEX_REGION_WORDS];
    sdk_get_default_texture_region(texture, map, default_region);
    const uint32_t *region = sdk->hooks.texture_region != NULL
                                 ? sdk->hooks.texture_region(sdk->hooks.user, texture, map)
                                 : default_region;
    if (sdk_require(sdk, region != NULL, "the callback returned no region for map %u", map))
        load_texture(sdk, texture, region, map);
}
