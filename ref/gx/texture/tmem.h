/* Texture memory (TMEM). Preloaded textures and palettes share it and overwrite each other.
 * Rule:     a palette entry fills a 32-byte line of the high bank with 16 copies. Index i of the
 *           palette at `base` is entry (16 x base + i) mod 16384.
 * Evidence: our choice, inferred from the sizes of the SDK's regions. */
#ifndef GX_TEXTURE_TMEM_H
#define GX_TEXTURE_TMEM_H

#include "gx/texture/format.h"
#include "gx/texture/memory.h"

#define GX_TMEM_SIZE (1U << 20)
#define GX_TMEM_HIGH_BANK (GX_TMEM_SIZE / 2)
#define GX_TMEM_LINES (GX_TMEM_SIZE / GX_LINE)

#define GX_TLUT_ENTRIES 16384U
#define GX_TLUT_GROUP 16U /* bases and counts are in groups of this many entries */
#define GX_TLUT_GROUPS (GX_TLUT_ENTRIES / GX_TLUT_GROUP)

enum gx_tlut_writer { GX_TLUT_UNWRITTEN, GX_TLUT_BY_LOAD, GX_TLUT_BY_PRELOAD, GX_TLUT_BY_SNAPSHOT };

/* The last write to a group of entries. */
struct gx_tlut_origin {
    enum gx_tlut_writer writer;
    struct goldpipe_place location;
    uint32_t number;          /* of the load, from 0 */
    uint32_t source;          /* address */
    struct gx_tlut_load load; /* the load's base and count */
    bool replaced;            /* it overwrote part of a different load */
};

/* The last write to a line, if it was a preload. */
struct gx_line_origin {
    bool is_preloaded;
    uint32_t source; /* address */
    uint32_t number; /* of the preload, from 0 */
};

/* Zero-initialize it. */
struct gx_tmem {
    uint64_t writes; /* the count of palette loads and preloads */
    uint32_t palette_loads, preloads;
    bool has_snapshot;
    struct gx_line_origin lines[GX_TMEM_LINES];
    struct goldpipe_place preload_locations[GX_RECENT_TRANSFERS]; /* by number, modulo the size */
    bool has_missing_source;
    uint32_t missing_sources[GX_TMEM_LINES]; /* 1 + the address, if a log never supplied it */
    struct gx_tlut_origin origins[GX_TLUT_GROUPS];
    uint8_t bytes[GX_TMEM_SIZE];

    /* Palettes in Dolphin's layout: index i at byte 512 x base + 2 x i. Written by a capture's
     * snapshot, and by palette loads only under the rule tlut-packed. */
    bool loads_are_packed;
    uint8_t packed[GX_TMEM_HIGH_BANK + 4 * GX_TLUT_ENTRIES];
};

/* The TMEM address of the entry that an index reads. */
static inline uint32_t gx_get_tlut_address(uint32_t base, uint32_t index)
{
    return GX_TMEM_HIGH_BANK + (GX_TLUT_GROUP * base + index) % GX_TLUT_ENTRIES * GX_LINE;
}

void gx_tmem_load_snapshot(struct gx_tmem *tmem, const uint8_t *image, size_t size);

/* These run the load that the BP registers specify. */
enum goldpipe_status gx_tmem_load_palette(struct env *env, struct gx_tmem *tmem,
                                          const struct gx_memory *memory, const uint32_t *bp);
enum goldpipe_status gx_tmem_preload(struct env *env, struct gx_tmem *tmem,
                                     const struct gx_memory *memory, const uint32_t *bp);

/* The 16-bit entry that `index` reads, and its last write. */
uint32_t gx_tmem_read_palette_entry(const struct gx_tmem *tmem, uint32_t base, uint32_t index);
struct gx_tlut_origin gx_tmem_get_palette_origin(const struct gx_tmem *tmem, uint32_t base,
                                                 uint32_t index);

#endif
