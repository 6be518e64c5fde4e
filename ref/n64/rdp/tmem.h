/* Texture memory: 4096 bytes, in a low and a high half of 1024 16-bit words each. On odd rows of
 * a tile, the two 32-bit halves of each 64-bit word are swapped. Palettes are in the high half,
 * with four copies of each entry. */
#ifndef N64_RDP_TMEM_H
#define N64_RDP_TMEM_H

#include "n64/rdp/registers.h"

#define TMEM_WORDS 2048
#define TMEM_HALF_WORDS 1024
#define TMEM_WORD64_COUNT 512
#define TMEM_PALETTE_BASE 256
#define TMEM_MAX_BLOCK_TEXELS 2048

struct tmem {
    uint16_t words[TMEM_WORDS];
};

/* The load that last wrote a 64-bit word. */
struct tmem_origin {
    uint32_t load;           /* counted from 1; 0 if there was none */
    uint32_t address;        /* in RDRAM */
    uint8_t opcode;          /* of the load */
    uint8_t replaced_opcode; /* of the load before it, or 0 */
    bool is_defined;         /* there was a load, and its registers were set */
};

struct tmem_log {
    uint32_t load_count;
    uint32_t last_bank;        /* the palette number that the last Load TLUT began in */
    bool loads_undefined_data; /* the next load reads a register that is not set */
    struct tmem_origin origins[TMEM_WORD64_COUNT];
    struct goldpipe_place locations[TMEM_WORD64_COUNT]; /* of those loads, for traces */
};

/* Load Tile, Load Block or Load TLUT, as rows of transfers of 8 bytes. */
struct tmem_load {
    enum rdp_opcode opcode;
    struct rdp_set_tile layout;
    struct rdp_surface image;
    int32_t x, y;             /* the first texel */
    uint32_t rows, transfers; /* transfers for each row */
    uint32_t texel_count;     /* of each row */
    uint32_t stride;          /* bytes of the image that a transfer consumes */
    uint32_t dxt;             /* Load Block: rows per transfer, u1.11 */
};

/* Each texel of a split tile has one part in each half of TMEM, at the same offset. */
static inline bool tmem_is_split(const struct rdp_set_tile *layout)
{
    return layout->format == RDP_YUV || (layout->format == RDP_RGBA && layout->size == RDP_32_BIT);
}

/* The size of a texel in nibbles; per half if the tile is split. */
static inline int32_t tmem_get_texel_nibbles(const struct rdp_set_tile *layout)
{
    if (layout->format == RDP_YUV || layout->size == RDP_8_BIT)
        return 2;
    return layout->size == RDP_4_BIT ? 1 : 4;
}

/* The image must not be 4-bit, which hangs the RDP. */
struct tmem_load tmem_plan_load(const struct rdp_registers *registers, uint64_t command);
struct rdram_range tmem_get_load_source(const struct tmem_load *load);
/* `location` may be NULL. */
void tmem_run_load(struct tmem *tmem, struct tmem_log *log, const struct rdram *rdram,
                   const struct tmem_load *load, const struct goldpipe_place *location);

#endif
