#include "gx/texture/tmem.h"

#include <string.h>

#include "base/bytes.h"
#include "base/env.h"
#include "gx/texture/deviations.h"

#define PACKED_BASE_BYTES 512U
#define GAMECUBE_PALETTE_ADDRESS_BITS 25 /* games set the higher bits, which are ignored */

void gx_tmem_load_snapshot(struct gx_tmem *tmem, const uint8_t *image, size_t size)
{
    if (size == 0)
        return;
    memcpy(tmem->bytes, image, (size_t)min_u64(size, sizeof tmem->bytes));
    memcpy(tmem->packed, image, (size_t)min_u64(size, sizeof tmem->packed));
    tmem->has_snapshot = true;
    tmem->writes++;
}

static void store_entry(struct gx_tmem *tmem, uint32_t base, uint32_t index, uint32_t entry)
{
    const uint32_t line = gx_get_tlut_address(base, index) / GX_LINE;
    uint8_t *copies = tmem->bytes + line * GX_LINE;
    for (size_t at = 0; at < GX_LINE; at += 8)
        store_be64(copies + at, entry * UINT64_C(0x0001000100010001));
    tmem->lines[line] = (struct gx_line_origin){0};
    if (tmem->loads_are_packed)
        store_be16(tmem->packed + PACKED_BASE_BYTES * base + 2 * index, entry);
}

/* Records whether the `size` bytes at `address`, which were loaded to `line`, were supplied. */
static void record_source(struct gx_tmem *tmem, uint32_t line, const struct gx_memory *memory,
                          uint32_t address, uint32_t size)
{
    const uint32_t supplied_size = gx_memory_count_supplied(memory, address, size);
    tmem->missing_sources[line % GX_TMEM_LINES] =
        supplied_size < size ? 1 + address + supplied_size : 0;
    tmem->has_missing_source |= supplied_size < size;
}

static void record_load_origin(struct gx_tmem *tmem, struct gx_tlut_origin origin)
{
    for (uint32_t group = 0; group < origin.load.count_16; group++) {
        struct gx_tlut_origin *old = &tmem->origins[(origin.load.base + group) % GX_TLUT_GROUPS];
        origin.replaced = old->writer == GX_TLUT_BY_PRELOAD ||
                          (old->writer == GX_TLUT_BY_LOAD &&
                           gx_tlut_load_encode(old->load) != gx_tlut_load_encode(origin.load));
        *old = origin;
    }
}

enum goldpipe_status gx_tmem_load_palette(struct env *env, struct gx_tmem *tmem,
                                          const struct gx_memory *memory, const uint32_t *bp)
{
    const struct gx_tlut_load load = gx_tlut_load_decode(bp[GX_BP_TLUT_LOAD]);
    const uint32_t count = GX_TLUT_GROUP * load.count_16;
    uint32_t address = gx_bp_pointer_decode(bp[GX_BP_TLUT_SOURCE]).address_32 * GX_LINE;
    if (!memory->wii)
        address = bits(address, GAMECUBE_PALETTE_ADDRESS_BITS - 1, 0);
    if (count == 0)
        return GOLDPIPE_OK;

    const uint8_t *source = gx_memory_read(memory, address, 2 * (size_t)count);
    if (source == NULL)
        TRY(env_report_undefined(
            env, "BP 0x%02x (TLUT_SOURCE): a palette of %u entries at 0x%08x is outside memory",
            GX_BP_TLUT_SOURCE, count, address));

    TRY(env_spend_work(env, count * (GX_LINE / 2))); /* an entry is stored 16 times */
    const struct gx_load_deviations deviations = gx_deviate_palette_load(env);
    tmem->loads_are_packed = deviations.packed;
    for (uint32_t index = 0; index < count; index++)
        store_entry(tmem, load.base, index,
                    source != NULL ? gx_read_source_entry(deviations, source, index, count) : 0);
    if (tmem->has_missing_source ||
        gx_memory_count_supplied(memory, address, 2 * count) < 2 * count)
        for (uint32_t index = 0; index < count; index++)
            record_source(tmem, gx_get_tlut_address(load.base, index) / GX_LINE, memory,
                          address + 2 * index, 2);
    record_load_origin(tmem, (struct gx_tlut_origin){GX_TLUT_BY_LOAD, env->logger.location,
                                                     tmem->palette_loads++, address, load});
    tmem->writes++;
    return GOLDPIPE_OK;
}

static void preload_line(const struct env *env, struct gx_tmem *tmem, uint32_t line,
                         const struct gx_memory *memory, uint32_t address)
{
    const uint8_t *source = gx_memory_read(memory, address, GX_LINE);
    line %= GX_TMEM_LINES;
    if (source != NULL)
        memcpy(tmem->bytes + line * GX_LINE, source, GX_LINE);
    tmem->lines[line] = (struct gx_line_origin){true, address, tmem->preloads};
    record_source(tmem, line, memory, address, GX_LINE);
    if (line >= GX_TMEM_HIGH_BANK / GX_LINE) {
        struct gx_tlut_origin *origin = &tmem->origins[line / GX_TLUT_GROUP % GX_TLUT_GROUPS];
        *origin = (struct gx_tlut_origin){GX_TLUT_BY_PRELOAD, env->logger.location,
                                          .replaced = origin->replaced ||
                                                      origin->writer == GX_TLUT_BY_LOAD};
    }
}

/* Tiles go to the PRELOAD_EVEN address. The second line of an RGBA8 tile goes to PRELOAD_ODD. */
enum goldpipe_status gx_tmem_preload(struct env *env, struct gx_tmem *tmem,
                                     const struct gx_memory *memory, const uint32_t *bp)
{
    const struct gx_preload preload = gx_preload_decode(bp[GX_BP_PRELOAD]);
    const uint32_t address = gx_bp_pointer_decode(bp[GX_BP_PRELOAD_SOURCE]).address_32 * GX_LINE;
    const uint32_t lines = preload.type == GX_PRELOAD_RGBA8 ? 2 : 1;
    if (preload.tiles == 0)
        return GOLDPIPE_OK;

    if (gx_memory_read(memory, address, preload.tiles * lines * GX_LINE) == NULL)
        TRY(env_report_undefined(
            env, "BP 0x%02x (PRELOAD_SOURCE): a preload of %u tiles at 0x%08x is outside memory",
            GX_BP_PRELOAD_SOURCE, preload.tiles, address));

    TRY(env_spend_work(env, preload.tiles * lines));
    for (uint32_t tile = 0; tile < preload.tiles; tile++)
        for (uint32_t half = 0; half < lines; half++)
            preload_line(env, tmem,
                         gx_tex_region_decode(bp[GX_BP_PRELOAD_EVEN + half]).tmem_32 + tile, memory,
                         address + (tile * lines + half) * GX_LINE);
    tmem->preload_locations[tmem->preloads++ % GX_RECENT_TRANSFERS] = env->logger.location;
    tmem->writes++;
    return GOLDPIPE_OK;
}

static const struct gx_tlut_origin *get_group_origin(const struct gx_tmem *tmem, uint32_t base,
                                                     uint32_t index)
{
    return &tmem->origins[(base + index / GX_TLUT_GROUP) % GX_TLUT_GROUPS];
}

uint32_t gx_tmem_read_palette_entry(const struct gx_tmem *tmem, uint32_t base, uint32_t index)
{
    if (tmem->loads_are_packed || get_group_origin(tmem, base, index)->writer == GX_TLUT_UNWRITTEN)
        return load_be16(tmem->packed + PACKED_BASE_BYTES * base + 2 * index);
    return load_be16(tmem->bytes + gx_get_tlut_address(base, index));
}

struct gx_tlut_origin gx_tmem_get_palette_origin(const struct gx_tmem *tmem, uint32_t base,
                                                 uint32_t index)
{
    struct gx_tlut_origin origin = *get_group_origin(tmem, base, index);
    if (origin.writer == GX_TLUT_UNWRITTEN && tmem->has_snapshot)
        origin.writer = GX_TLUT_BY_SNAPSHOT;
    return origin;
}
