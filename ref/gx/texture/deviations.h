/* The deviations (base/rules/gx_pixel.def) that affect palette loads and texel decoding. */
#ifndef GX_TEXTURE_DEVIATIONS_H
#define GX_TEXTURE_DEVIATIONS_H

#include "base/bytes.h"
#include "gx/texture/format.h"

struct gx_load_deviations {
    bool packed, as_tiles, bytes_swapped, off_by_one;
};

static inline struct gx_load_deviations gx_deviate_palette_load(struct env *env)
{
    return (struct gx_load_deviations){env_query_rule(env, RULE_TLUT_PACKED),
                                       env_query_rule(env, RULE_TLUT_DECODED_AS_TILES),
                                       env_query_rule(env, RULE_TLUT_BYTES_SWAPPED),
                                       env_query_rule(env, RULE_TLUT_INDEX_OFF_BY_ONE)};
}

static inline uint32_t gx_swap_entry(uint32_t entry)
{
    return __builtin_bswap16((uint16_t)entry);
}

/* c4-low-nibble-first, in place. It is its own inverse. */
static inline void gx_swap_nibbles(uint8_t *bytes, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(bytes[i] << 4 | bytes[i] >> 4);
}

/* Entry `index` of a load of `count` entries. With no deviation, big-endian 16-bit word `index`
 * of `source`. */
static inline uint32_t gx_read_source_entry(struct gx_load_deviations deviations,
                                            const uint8_t *source, uint32_t index, uint32_t count)
{
    if (deviations.off_by_one)
        index = (index + 1) % count;
    if (deviations.as_tiles)
        index = gx_get_texel_offset(GX_TEXEL_IA8, count, index, 0) / 2;
    const uint32_t entry = index < count ? load_be16(source + 2 * (size_t)index) : 0;
    return deviations.bytes_swapped ? gx_swap_entry(entry) : entry;
}

#endif
