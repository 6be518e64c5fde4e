/* Texel formats and the TLUT.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/pixel/stages.h"

/* The conversion from a TMEM word to a color. */
enum encoding { I4, IA4, CI4, I8, IA8, RGBA16, IA16, BYTES16, RGBA32, YUV };

struct rgba {
    int16_t r, g, b, a;
};

/* Includes the combinations of format and size that the manual does not list. */
static enum encoding get_encoding(const struct rdp_set_tile *layout)
{
    static const enum encoding encodings[5][4] = {
        [RDP_RGBA] = {I4, I8, RGBA16, RGBA32},  [RDP_YUV] = {YUV, YUV, YUV, YUV},
        [RDP_CI] = {CI4, I8, BYTES16, BYTES16}, [RDP_IA] = {IA4, IA8, IA16, BYTES16},
        [RDP_I] = {I4, I8, BYTES16, BYTES16},
    };
    return encodings[min_u32(layout->format, RDP_I)][layout->size];
}

ALWAYS_INLINE struct rgba make_gray(int32_t intensity, int32_t alpha)
{
    return (struct rgba){to_i16(intensity), to_i16(intensity), to_i16(intensity), to_i16(alpha)};
}

ALWAYS_INLINE struct rgba decode_texel(enum encoding encoding, uint16_t word, int16_t address,
                                       int16_t bank)
{
    const int16_t nibble = rdp_extract_nibble(word, address);
    const int16_t byte = rdp_extract_byte(word, address);
    const int16_t high = to_i16(word >> 8);
    const int16_t low = to_i16(word & 255);

    switch (encoding) {
    case I4:
        return make_gray(17 * nibble, 17 * nibble);
    case IA4:
        return make_gray(rdp_widen_3(nibble >> 1), 255 * (nibble & 1));
    case CI4:
        return make_gray(bank + nibble, bank + nibble);
    case I8:
        return make_gray(byte, byte);
    case IA8:
        return make_gray(17 * (byte >> 4), 17 * (byte & 15));
    case RGBA16:
        return (struct rgba){rdp_widen_5(word >> 11), rdp_widen_5(word >> 6),
                             rdp_widen_5(word >> 1), to_i16(255 * (word & 1))};
    case IA16:
        return make_gray(high, low);
    default:
        return (struct rgba){high, low, high, low};
    }
}

ALWAYS_INLINE void store_color(rdp_lanes16 *color, int i, struct rgba texel)
{
    color[RDP_R][i] = texel.r;
    color[RDP_G][i] = texel.g;
    color[RDP_B][i] = texel.b;
    color[RDP_A][i] = texel.a;
}

/* `coding` is a constant wherever this is inlined, which leaves no switch in the loop. */
ALWAYS_INLINE void decode_lanes(enum encoding encoding, const uint16_t *restrict words,
                                const int16_t *restrict address, int16_t bank,
                                rdp_lanes16 *restrict color, int count)
{
    FOR_EACH_LANE(i, count)
        store_color(color, i, decode_texel(encoding, words[i], address[i], bank));
}

static void decode_words(enum encoding encoding, const uint16_t *restrict words,
                         const int16_t *restrict address, int16_t bank, rdp_lanes16 *restrict color,
                         int count)
{
    if (encoding == I4)
        decode_lanes(I4, words, address, bank, color, count);
    else if (encoding == IA4)
        decode_lanes(IA4, words, address, bank, color, count);
    else if (encoding == CI4)
        decode_lanes(CI4, words, address, bank, color, count);
    else if (encoding == I8)
        decode_lanes(I8, words, address, bank, color, count);
    else if (encoding == IA8)
        decode_lanes(IA8, words, address, bank, color, count);
    else if (encoding == RGBA16)
        decode_lanes(RGBA16, words, address, bank, color, count);
    else if (encoding == IA16)
        decode_lanes(IA16, words, address, bank, color, count);
    else
        decode_lanes(BYTES16, words, address, bank, color, count);
}

/* Reads the words at the nibble addresses `address`, modulo the `size` words of `memory`. */
static void read_words(const uint16_t *restrict memory, int16_t size,
                       const int16_t *restrict address, uint16_t *restrict words, int count)
{
    FOR_EACH_LANE(i, count)
        words[i] = (uint16_t)(address[i] >> 2 & (size - 1));
    STAGE(rdp_look_up_16)(words, memory, count);
}

/* R and G are in the low half; B and A are at the same offset in the high half. */
static void fetch_rgba32(struct rdp_taps *restrict taps, int tap, const struct tmem *tmem,
                         int count)
{
    LANE_ALIGNED uint16_t low[RDP_LANES];
    LANE_ALIGNED uint16_t high[RDP_LANES];

    read_words(tmem->words, TMEM_HALF_WORDS, taps->nibble[tap], low, count);
    read_words(tmem->words + TMEM_HALF_WORDS, TMEM_HALF_WORDS, taps->nibble[tap], high, count);
    FOR_EACH_LANE(i, count)
        store_color(taps->color[tap], i,
                    (struct rgba){to_i16(low[i] >> 8), to_i16(low[i] & 255), to_i16(high[i] >> 8),
                                  to_i16(high[i] & 255)});
}

/* (U - 128, V - 128, Y, Y). U and V are in the low half, and Y is in the high half. */
static struct rgba fetch_yuv_texel(const struct tmem *tmem, const struct rdp_set_tile *layout,
                                   int16_t chroma_address, int16_t column, int16_t row)
{
    const uint16_t chroma = tmem->words[chroma_address >> 2 & (TMEM_HALF_WORDS - 1)];
    if (layout->size <= RDP_8_BIT) {
        const int16_t byte = rdp_extract_byte(chroma, chroma_address);
        const int16_t value = layout->size == RDP_8_BIT ? byte : to_i16(17 * (byte >> 4));
        return (struct rgba){to_i16(value - 128), to_i16(value - 128), value, value};
    }

    const int16_t address = rdp_get_nibble_address((int16_t)layout->line, (int16_t)layout->base,
                                                   row, to_i16(2 * column));
    const uint16_t lumas = tmem->words[address >> 2 | TMEM_HALF_WORDS];
    const int16_t luma = rdp_extract_byte(lumas, address);
    const bool straddles = layout->size == RDP_32_BIT && column % 2 == 0;
    return (struct rgba){to_i16((chroma >> 8) - 128), to_i16((chroma & 255) - 128), luma,
                         straddles ? to_i16((luma & 15) + (lumas & 0xf0)) : luma};
}

static void fetch_direct(struct rdp_taps *taps, int tap, const struct rdp_set_tile *layout,
                         const struct tmem *tmem, int count)
{
    const enum encoding encoding = get_encoding(layout);
    if (encoding == RGBA32) {
        fetch_rgba32(taps, tap, tmem, count);
    } else if (encoding == YUV) {
        FOR_EACH_LIVE_LANE(i, count)
            store_color(taps->color[tap], i,
                        fetch_yuv_texel(tmem, layout, taps->nibble[tap][i],
                                        taps->column[tap % 2][i], taps->row[tap / 2][i]));
    } else {
        LANE_ALIGNED uint16_t words[RDP_LANES];
        read_words(tmem->words, TMEM_WORDS, taps->nibble[tap], words, count);
        decode_words(encoding, words, taps->nibble[tap], (int16_t)(16 * layout->palette),
                     taps->color[tap], count);
    }
}

/* With the TLUT on, a texel of any format is an index, from the low half: a nibble within the
 * tile's palette, or else its first byte. Tap k reads copy k of the entry; in the upper triangle,
 * copy 3 - k. The entries replace the texels in `words`. */
static void compute_tlut_entries(struct rdp_taps *restrict taps, int tap,
                                 const struct rdp_tile *tile, uint16_t *restrict words, int count)
{
    const int16_t *fraction_s =
        tile->layout.format == RDP_YUV ? taps->fraction_chroma : taps->fraction_s;
    const int16_t mask_4_bit = to_i16(tile->layout.size == RDP_4_BIT ? -1 : 0);
    const int16_t bank = (int16_t)(16 * tile->layout.palette);
    const int16_t index_nibble = tile->index_nibble;
    LANE_ALIGNED int16_t copy[RDP_LANES];

    FOR_EACH_LANE(i, count)
        copy[i] = to_i16(rdp_is_upper_triangle(fraction_s[i], taps->fraction_t[i]) ? 3 - tap : tap);
    /* index = 4-bit tile ? 16 * palette + nibble : byte */
    FOR_EACH_LANE(i, count) {
        const int16_t address = taps->nibble[tap][i] | index_nibble;
        const int16_t index = to_i16(((bank + rdp_extract_nibble(words[i], address)) & mask_4_bit) |
                                     (rdp_extract_byte(words[i], address) & ~mask_4_bit));
        words[i] = taps->entry[tap][i] = (uint16_t)(4 * index + copy[i]);
    }
}

static void fetch_indexed(struct rdp_taps *taps, int tap, const struct rdp_tile *tile,
                          const struct tmem *tmem, int count)
{
    const uint16_t *palettes = rdp_get_palettes(tile, tmem);
    LANE_ALIGNED uint16_t words[RDP_LANES];

    read_words(tmem->words, TMEM_HALF_WORDS, taps->nibble[tap], words, count);
    compute_tlut_entries(taps, tap, tile, words, count);
    STAGE(rdp_look_up_16)(words, palettes, count);
    decode_words(tile->tlut_ia ? IA16 : RGBA16, words, taps->nibble[tap], 0, taps->color[tap],
                 count);
}

/* Where the two halves of a YUV texel are filtered in different triangles but come from one read,
 * tap k takes its B and A from tap 3 - k. */
static void swap_luma_taps(struct rdp_taps *taps, int count)
{
    FOR_EACH_LIVE_LANE(i, count) {
        if (rdp_is_upper_triangle(taps->fraction_s[i], taps->fraction_t[i]) ==
            rdp_is_upper_triangle(taps->fraction_chroma[i], taps->fraction_t[i]))
            continue;
        for (int tap = 0; tap < 2; tap++) {
            for (int channel = RDP_B; channel <= RDP_A; channel++) {
                const int16_t saved = taps->color[tap][channel][i];
                taps->color[tap][channel][i] = taps->color[3 - tap][channel][i];
                taps->color[3 - tap][channel][i] = saved;
            }
        }
    }
}

void STAGE(rdp_fetch_taps)(struct rdp_batch *batch, const struct rdp_tile *tile)
{
    struct rdp_taps *taps = &batch->taps;
    for (int tap = 0; tap < taps->count; tap++) {
        if (tile->tlut)
            fetch_indexed(taps, tap, tile, batch->primitive->tmem, batch->count);
        else
            fetch_direct(taps, tap, &tile->layout, batch->primitive->tmem, batch->count);
    }
    if (tile->layout.format == RDP_YUV && taps->count == RDP_TAPS &&
        (tile->tlut || tile->layout.size <= RDP_8_BIT))
        swap_luma_taps(taps, batch->count);
}
