/* TMEM regions: palettes, texture caches and preloaded textures. */
#include <string.h>

#include "sdk/gx/sdk.h"

#define TLUT_STEP 512U
#define TLUT_LAST_ADDRESS (SDK_TMEM_SIZE - TLUT_STEP)
#define TLUT_MAX_ENTRIES (16 * SDK_TLUT_16K)
#define SMALLEST_CACHE 0x8000U

/* Rule:     the address is rounded down to 512 bytes. Beyond the high bank, or with a size above
 *           0x400, the release SDK masks each to its field, and libPorpoise clamps them.
 * Evidence: documented (the SDK; libPorpoise's page on this call). */
void sdk_GXInitTlutRegion(struct sdk *sdk, uint32_t *region, uint32_t tmem_addr, uint32_t size)
{
    if (!sdk_require(sdk, region != NULL, "%s is NULL", "region"))
        return;
    sdk_check(sdk, tmem_addr % TLUT_STEP == 0, "tmem_addr 0x%x is not aligned to 512 bytes",
              tmem_addr);
    const bool in_bank = sdk_require(sdk, tmem_addr - SDK_TMEM_HIGH_BANK < SDK_TMEM_HIGH_BANK,
                                     "tmem_addr 0x%x is outside 0x80000..0xfffff", tmem_addr);
    const bool size_valid =
        sdk_require(sdk, size <= SDK_TLUT_16K, "size 0x%x is above 0x400", size);
    if (!(in_bank && size_valid) && env_query_rule(sdk->machine->env, RULE_TLUT_REGION_CLAMPED)) {
        tmem_addr = clamp_u32(tmem_addr, SDK_TMEM_HIGH_BANK, TLUT_LAST_ADDRESS);
        size = min_u32(size, SDK_TLUT_16K);
    }

    const uint32_t value = gx_tlut_load_encode(
        (struct gx_tlut_load){(tmem_addr - SDK_TMEM_HIGH_BANK) / TLUT_STEP, size});
    const struct gx_tlut_load load = gx_tlut_load_decode(value);
    region[GOLDPIPE_TLUT_REGION_LOAD] =
        gx_bp_command_encode((struct gx_bp_command){value, GX_BP_TLUT_LOAD});
    region[GOLDPIPE_TLUT_REGION_SIZE] = load.count_16;
    region[GOLDPIPE_TLUT_REGION_ADDRESS] = SDK_TMEM_HIGH_BANK + TLUT_STEP * load.base;
    /* Our choice: until a load, the region reads as IA8. The SDK leaves this word as it was. */
    region[GOLDPIPE_TLUT_REGION_LOADED] = gx_tex_tlut_encode((struct gx_tex_tlut){load.base});
}

uint32_t *sdk_get_default_tlut_region(struct sdk *sdk, uint32_t name)
{
    const bool known = name < SDK_TLUT_NAMES && sdk->tlut_regions[name][0] != 0;
    return known ? sdk->tlut_regions[name] : NULL;
}

uint32_t *sdk_get_tlut_region(struct sdk *sdk, uint32_t name)
{
    uint32_t *region = sdk->hooks.tlut_region != NULL
                           ? sdk->hooks.tlut_region(sdk->hooks.user, name)
                           : sdk_get_default_tlut_region(sdk, name);
    sdk_check(sdk, region != NULL, "palette name %u has no region", name);
    return region;
}

void sdk_use_tlut_region(struct sdk *sdk, uint32_t name, const uint32_t *region)
{
    name = sdk_check_id(sdk, "palette name", name, SDK_TLUT_NAMES);
    memcpy(sdk->tlut_regions[name], region, sizeof sdk->tlut_regions[name]);
}

void sdk_GXInitTlutObj(struct sdk *sdk, uint32_t *tlut, struct sdk_data entries, uint32_t format,
                       uint32_t count)
{
    sdk_check_aligned(sdk, "the palette", entries);
    sdk_check(sdk, count <= TLUT_MAX_ENTRIES, "%u entries are more than 16384", count);
    sdk_store_data(tlut, entries);
    tlut[GOLDPIPE_TLUT_FORMAT] = format;
    tlut[GOLDPIPE_TLUT_ENTRIES] = count;
}

/* The region's size sets the length of the load. The object's count never reaches the GPU. */
void sdk_GXLoadTlut(struct sdk *sdk, uint32_t *tlut, uint32_t name)
{
    uint32_t *region = sdk_get_tlut_region(sdk, name);
    if (region == NULL)
        return;
    const struct gx_tlut_load load = gx_tlut_load_decode(region[GOLDPIPE_TLUT_REGION_LOAD]);
    const uint32_t count = tlut[GOLDPIPE_TLUT_ENTRIES];
    sdk_check(sdk, count <= 16 * load.count_16, "%u entries do not fit a region of %u", count,
              16 * load.count_16);

    sdk_send_barrier(sdk);
    sdk_send_bp_pointer(sdk, GX_BP_TLUT_SOURCE, sdk_load_data(sdk, tlut), 2 * count);
    sdk_send_bp(sdk, GX_BP_TLUT_LOAD, gx_tlut_load_encode(load));
    sdk_send_barrier(sdk);
    region[GOLDPIPE_TLUT_REGION_LOADED] =
        gx_tex_tlut_encode((struct gx_tex_tlut){load.base, tlut[GOLDPIPE_TLUT_FORMAT]});
}

static void store_region(uint32_t *region, uint32_t even, uint32_t even_size, uint32_t odd,
                         uint32_t odd_size)
{
    memset(region, 0, GOLDPIPE_TEX_REGION_WORDS * sizeof *region);
    region[GOLDPIPE_TEX_REGION_EVEN] = even;
    region[GOLDPIPE_TEX_REGION_ODD] = odd;
    region[GOLDPIPE_TEX_REGION_EVEN_SIZE] = even_size;
    region[GOLDPIPE_TEX_REGION_ODD_SIZE] = odd_size;
}

static uint32_t get_cache_bytes(uint32_t size)
{
    return size < SDK_TEXCACHE_NONE ? SMALLEST_CACHE << 2 * size : 0;
}

void sdk_GXInitTexCacheRegion(struct sdk *sdk, uint32_t *region, bool rgba8_mipmap, uint32_t even,
                              uint32_t even_size, uint32_t odd, uint32_t odd_size)
{
    sdk_check(sdk, (even | odd) % 32 == 0, "0x%x or 0x%x is not aligned to 32 bytes", even, odd);
    sdk_check(sdk, even_size != SDK_TEXCACHE_NONE, "the even cache cannot be %s",
              "GX_TEXCACHE_NONE");
    store_region(region, even, get_cache_bytes(even_size), odd, get_cache_bytes(odd_size));
    region[GOLDPIPE_TEX_REGION_RGBA8_MIPMAP] = rgba8_mipmap;
}

void sdk_GXInitTexPreLoadRegion(struct sdk *sdk, uint32_t *region, uint32_t even,
                                uint32_t even_size, uint32_t odd, uint32_t odd_size)
{
    sdk_check(sdk, (even | even_size | odd | odd_size) % 32 == 0,
              "addresses and sizes must be multiples of %d", 32);
    store_region(region, even, even_size, odd, odd_size);
    region[GOLDPIPE_TEX_REGION_PRELOADED] = true;
}

/* Each map has two 32 KB caches below the default palettes. A texture that reads both
 * simultaneously has one in each bank. Those addresses are our choice, and no pixel depends on
 * them. */
void sdk_get_default_texture_region(const uint32_t *texture, uint32_t map, uint32_t *region)
{
    const bool rgba8 = texture[GOLDPIPE_TEX_FORMAT] == SDK_TF_RGBA8;
    const bool mipmap = texture[GOLDPIPE_TEX_MIPMAP] != 0;
    const bool both_banks = rgba8 || (mipmap && texture[GOLDPIPE_TEX_HAS_TLUT] == 0);
    const uint32_t even = 2 * SMALLEST_CACHE * map;
    store_region(region, even, SMALLEST_CACHE,
                 both_banks ? SDK_TMEM_HIGH_BANK + SMALLEST_CACHE * map : even + SMALLEST_CACHE,
                 SMALLEST_CACHE);
}

/* Caches of 32, 128 and 512 KB have the size codes 3, 4 and 5. */
static struct gx_tex_region make_region_register(const uint32_t *region, bool odd)
{
    const bool preloaded = region[GOLDPIPE_TEX_REGION_PRELOADED] != 0;
    const uint32_t size = region[GOLDPIPE_TEX_REGION_EVEN_SIZE + odd];
    const uint32_t code = preloaded ? 0 : (uint32_t)floor_log2(size / 512) / 2;
    return (struct gx_tex_region){region[GOLDPIPE_TEX_REGION_EVEN + odd] / 32, code, code,
                                  preloaded && !odd};
}

void sdk_send_texture_region(struct sdk *sdk, const uint32_t *region, uint32_t map)
{
    const uint32_t offset = gx_bp_get_map_offset(map);
    sdk_send_bp(sdk, GX_BP_TEX_EVEN + offset,
                gx_tex_region_encode(make_region_register(region, false)));
    sdk_send_bp(sdk, GX_BP_TEX_ODD + offset,
                gx_tex_region_encode(make_region_register(region, true)));
}

/* Mip levels alternate between the even and the odd region. An RGBA8 level occupies both, with its
 * AR half in the region of the level's parity. */
void sdk_GXPreLoadEntireTexture(struct sdk *sdk, uint32_t *texture, uint32_t *region)
{
    const uint32_t width = texture[GOLDPIPE_TEX_WIDTH];
    const uint32_t height = texture[GOLDPIPE_TEX_HEIGHT];
    const uint32_t format = texture[GOLDPIPE_TEX_FORMAT];
    const int last = texture[GOLDPIPE_TEX_MIPMAP] != 0 ? floor_log2(max_u32(width, height)) : 0;
    const enum gx_preload_type type = format == SDK_TF_CMPR ? GX_PRELOAD_CMPR
                                      : format == SDK_TF_I4 || format == SDK_TF_C4
                                          ? GX_PRELOAD_4_BIT
                                      : format % 16 == GX_TEXEL_RGBA8 ? GX_PRELOAD_RGBA8
                                                                      : GX_PRELOAD_8_16_BIT;
    struct sdk_data source = sdk_load_data(sdk, texture);
    uint32_t used[2] = {0, 0};

    sdk_send_barrier(sdk);
    for (int level = 0; level <= last; level++) {
        const struct sdk_tiles tiles = sdk_count_tiles(format, width >> level, height >> level);
        const struct gx_preload preload = {tiles.column_count * tiles.row_count, type};
        const uint32_t size = 32 * preload.tiles * tiles.block_count;
        sdk_send_bp_pointer(sdk, GX_BP_PRELOAD_SOURCE, source, size);
        for (uint32_t part = 0; part < 2; part++) {
            const uint32_t parity = ((uint32_t)level + part) % 2;
            const uint32_t address = region[GOLDPIPE_TEX_REGION_EVEN + parity] + used[parity];
            sdk_send_bp(sdk, GX_BP_PRELOAD_EVEN + part,
                        gx_tex_region_encode((struct gx_tex_region){address / 32}));
            used[parity] += part < tiles.block_count ? 32 * preload.tiles : 0;
        }
        sdk_send_bp(sdk, GX_BP_PRELOAD, gx_preload_encode(preload));
        source.address += size;
        source.host = source.host != NULL ? source.host + size : NULL;
    }
    sdk_send_barrier(sdk);
    sdk_check(sdk,
              used[0] <= region[GOLDPIPE_TEX_REGION_EVEN_SIZE] &&
                  used[1] <= region[GOLDPIPE_TEX_REGION_ODD_SIZE],
              "the region is too small: the texture needs %u even and %u odd bytes", used[0],
              used[1]);
}

/* A size code n stands for 2 KB << n. */
static uint32_t get_size_code(uint32_t size)
{
    return size < 2048 ? 0 : (uint32_t)floor_log2(size / 2048);
}

static void invalidate_range(struct sdk *sdk, uint32_t address, uint32_t size_code)
{
    sdk_send_bp(sdk, GX_BP_INVALIDATE,
                gx_invalidate_encode((struct gx_invalidate){address / 2048, size_code}));
}

/* Rule:     each bank of an RGBA8 mipmap region has the sum of both banks' size codes, minus 2.
 * Evidence: documented (the SDK). */
void sdk_GXInvalidateTexRegion(struct sdk *sdk, uint32_t *region)
{
    const uint32_t *sizes = &region[GOLDPIPE_TEX_REGION_EVEN_SIZE];
    const uint32_t codes[2] = {get_size_code(sizes[0]), get_size_code(sizes[1])};
    const bool shared = region[GOLDPIPE_TEX_REGION_RGBA8_MIPMAP] != 0;
    sdk_send_barrier(sdk);
    for (uint32_t parity = 0; parity < 2; parity++)
        if (parity == 0 || sizes[parity] != 0)
            invalidate_range(sdk, region[GOLDPIPE_TEX_REGION_EVEN + parity],
                             shared ? codes[0] + codes[1] - 2 : codes[parity]);
    sdk_send_barrier(sdk);
}

void sdk_GXInvalidateTexAll(struct sdk *sdk)
{
    sdk_send_barrier(sdk);
    invalidate_range(sdk, 0, get_size_code(SDK_TMEM_HIGH_BANK));
    invalidate_range(sdk, SDK_TMEM_HIGH_BANK, get_size_code(SDK_TMEM_HIGH_BANK));
    sdk_send_barrier(sdk);
}
