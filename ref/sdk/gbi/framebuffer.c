/* Images, the scissor, rectangles and syncs. */
#include "sdk/gbi/framebuffer.h"

#include "base/softfloat.h"

enum { SCISSOR_KEEP_ODD = 1, SCISSOR_INTERLACE = 2 };

#define RANGE_BOUNDS(x0, y0, x1, y1, count)                                                        \
    RANGE_BITS(x0, count), RANGE_BITS(y0, count), RANGE_BITS(x1, count), RANGE_BITS(y1, count)

/* `address` uses all 32 bits of its word: the microcode reads the segment number above the RDP's
 * address field. gbi.h keeps 12 bits of width - 1, of which the RDP reads 10. */
enum goldpipe_status gbi_set_image(struct call_context *m, enum rdp_opcode opcode, uint32_t format,
                                   uint32_t size, uint32_t width, uint32_t address)
{
    const struct rdp_image fields = {.format = (enum rdp_format)format,
                                     .size = (enum rdp_size)size};
    return gbi_emit_rdp(m, opcode,
                        rdp_image_encode(fields) | gbi_pack_words(bits(width - 1, 11, 0), address));
}

static enum goldpipe_status emit_image(struct call_context *m, enum rdp_opcode opcode,
                                       const struct call_argument *a)
{
    CHECK(m, a, RANGE_FORMAT, RANGE_SIZE, RANGE_WIDTH);
    return gbi_set_image(m, opcode, a[0].word, a[1].word, a[2].word, a[3].word);
}

GBI_MACRO(encode_color_image)
{
    return emit_image(m, RDP_SET_COLOR_IMAGE, a);
}

GBI_MACRO(encode_texture_image)
{
    return emit_image(m, RDP_SET_TEXTURE_IMAGE, a);
}

GBI_MACRO(encode_depth_image)
{
    return gbi_emit_rdp(m, RDP_SET_Z_IMAGE, gbi_pack_words(0, a[0].word));
}

GBI_MACRO(encode_scissor_frac)
{
    CHECK(m, a, RANGE_BITS("mode", 2),
          RANGE_BOUNDS("ulx in quarter pixels", "uly in quarter pixels", "lrx in quarter pixels",
                       "lry in quarter pixels", 12));
    const struct rdp_scissor fields = {.interlace = (a[0].word & SCISSOR_INTERLACE) != 0,
                                       .keep_odd = (a[0].word & SCISSOR_KEEP_ODD) != 0,
                                       .x0 = a[1].word,
                                       .y0 = a[2].word,
                                       .x1 = a[3].word,
                                       .y1 = a[4].word};
    return gbi_emit_rdp(m, RDP_SET_SCISSOR, rdp_scissor_encode(fields));
}

GBI_MACRO(encode_scissor)
{
    struct call_argument quarters[5] = {a[0]};
    for (int i = 1; i < 5; i++)
        quarters[i].word = (uint32_t)f32_to_fixed(a[i].word, 2);
    return encode_scissor_frac(m, quarters);
}

GBI_MACRO(encode_fill_color)
{
    return gbi_emit_rdp(m, RDP_SET_FILL_COLOR,
                        rdp_fill_color_encode((struct rdp_fill_color){a[0].word}));
}

GBI_MACRO(encode_primitive_depth)
{
    CHECK(m, a, RANGE_HALF("z"), RANGE_HALF("dz"));
    return gbi_emit_rdp(m, RDP_SET_PRIM_DEPTH,
                        gbi_pack_words(0, gbi_pack_halves(a[0].word, a[1].word)));
}

/* `bounds` x `scale` is in quarter pixels. */
static uint64_t pack_rectangle(const struct call_argument *bounds, uint32_t scale, uint32_t tile)
{
    return rdp_rectangle_encode((struct rdp_rectangle){.left = scale * bounds[0].word,
                                                       .top = scale * bounds[1].word,
                                                       .right = scale * bounds[2].word,
                                                       .bottom = scale * bounds[3].word,
                                                       .tile = tile});
}

GBI_MACRO(encode_fill_rectangle)
{
    CHECK(m, a, RANGE_BOUNDS("ulx", "uly", "lrx", "lry", 10));
    return gbi_emit_rdp(m, RDP_FILL_RECTANGLE, pack_rectangle(a, 4, 0));
}

GBI_MACRO(encode_clipped_fill_rectangle)
{
    struct call_argument clipped[4] = {{0}};
    for (int i = 0; i < 4; i++)
        clipped[i].word = (uint32_t)max_i32(gbi_to_i32(a[i]), 0);
    return encode_fill_rectangle(m, clipped);
}

/* The second 64-bit word is sent as G_RDPHALF_1 and G_RDPHALF_2, so that the microcode does not
 * decode it as a command. With `is_raw` it is sent as it is, for a list that the RDP reads. */
static enum goldpipe_status emit_texture_rectangle(struct call_context *m, enum rdp_opcode opcode,
                                                   const struct call_argument *a, bool is_raw)
{
    CHECK(m, a, RANGE_BOUNDS("xl", "yl", "xh", "yh", 12), RANGE_TILE, RANGE_HALF("s"),
          RANGE_HALF("t"), RANGE_HALF("dsdx"), RANGE_HALF("dtdy"));
    const uint64_t word64 = rdp_rectangle_texture_encode((struct rdp_rectangle_texture){
        gbi_to_i32(a[5]), gbi_to_i32(a[6]), gbi_to_i32(a[7]), gbi_to_i32(a[8])});
    TRY(gbi_emit_rdp(m, opcode, pack_rectangle(a, 1, a[4].word)));
    if (is_raw)
        return gbi_emit_raw(m, word64);
    TRY(gbi_emit(m, F3DEX_RDPHALF_1, gbi_pack_words(0, (uint32_t)(word64 >> 32))));
    return gbi_emit(m, F3DEX_RDPHALF_2, gbi_pack_words(0, (uint32_t)word64));
}

GBI_MACRO(encode_texture_rectangle)
{
    return emit_texture_rectangle(m, RDP_TEXTURE_RECTANGLE, a, false);
}

GBI_MACRO(encode_flipped_rectangle)
{
    return emit_texture_rectangle(m, RDP_TEXTURE_RECTANGLE_FLIP, a, false);
}

GBI_MACRO(encode_raw_texture_rectangle)
{
    return emit_texture_rectangle(m, RDP_TEXTURE_RECTANGLE, a, true);
}

GBI_MACRO(encode_raw_flipped_rectangle)
{
    return emit_texture_rectangle(m, RDP_TEXTURE_RECTANGLE_FLIP, a, true);
}

/* Clips the rectangle to x >= 0 and y >= 0, and advances s and t by the clipped distance. */
GBI_MACRO(encode_clipped_texture_rectangle)
{
    struct call_argument clipped[9];
    for (int i = 0; i < 9; i++)
        clipped[i] = a[i];
    for (int i = 0; i < 4; i++)
        clipped[i].word = (uint32_t)max_i32(sign_extend(a[i].word, 16), 0);
    for (int axis = 0; axis < 2; axis++) {
        const int32_t start = min_i32(sign_extend(a[axis].word, 16), 0); /* s13.2 */
        const int32_t step = sign_extend(a[7 + axis].word, 16);          /* s5.10 */
        clipped[5 + axis].word -= (uint32_t)(start * step >> 7);         /* s10.5 */
    }
    return encode_texture_rectangle(m, clipped);
}

#define SYNC(name, opcode)                                                                         \
    GBI_MACRO(name)                                                                                \
    {                                                                                              \
        return gbi_emit_rdp(m, opcode, 0);                                                         \
    }
SYNC(encode_load_sync, RDP_SYNC_LOAD)
SYNC(encode_pipe_sync, RDP_SYNC_PIPE)
SYNC(encode_tile_sync, RDP_SYNC_TILE)
SYNC(encode_full_sync, RDP_SYNC_FULL)

#define IMAGE "G_IM_FMT fmt, G_IM_SIZ siz, s32 width, guest void *img"
#define BOUNDS "s32 ulx, s32 uly, s32 lrx, s32 lry"
#define TEXTURED "s32 xl, s32 yl, s32 xh, s32 yh, s32 tile, s32 s, s32 t, s32 dsdx, s32 dtdy"
#define DYNAMIC_ONLY .note = "gbi.h has only the form that takes a pointer."
#define RDP_ONLY .note = "For the RDP alone: a microcode decodes the second half as a command."

static const struct call calls[] = {
    GBI_CALL("gsDPSetColorImage", encode_color_image, IMAGE),
    GBI_CALL("gsDPSetTextureImage", encode_texture_image, IMAGE),
    GBI_CALL("gsDPSetDepthImage", encode_depth_image, "guest void *img",
             .aliases = "gsDPSetMaskImage"),
    GBI_CALL("gsDPSetScissor", encode_scissor, "G_SC mode, f32 ulx, f32 uly, f32 lrx, f32 lry"),
    GBI_CALL("gsDPSetScissorFrac", encode_scissor_frac, "G_SC mode, " BOUNDS),
    GBI_CALL("gsDPSetFillColor", encode_fill_color, "u32 d"),
    GBI_CALL("gsDPSetPrimDepth", encode_primitive_depth, "s32 z, s32 dz"),
    GBI_CALL("gsDPFillRectangle", encode_fill_rectangle, BOUNDS),
    GBI_CALL("gsDPScisFillRectangle", encode_clipped_fill_rectangle, BOUNDS, DYNAMIC_ONLY),
    GBI_CALL("gsSPTextureRectangle", encode_texture_rectangle, TEXTURED),
    GBI_CALL("gsSPTextureRectangleFlip", encode_flipped_rectangle, TEXTURED),
    GBI_CALL("gsSPScisTextureRectangle", encode_clipped_texture_rectangle, TEXTURED, DYNAMIC_ONLY),
    GBI_CALL("gsDPTextureRectangle", encode_raw_texture_rectangle, TEXTURED, RDP_ONLY),
    GBI_CALL("gsDPTextureRectangleFlip", encode_raw_flipped_rectangle, TEXTURED, RDP_ONLY),
    GBI_CALL("gsDPLoadSync", encode_load_sync, ""),
    GBI_CALL("gsDPPipeSync", encode_pipe_sync, ""),
    GBI_CALL("gsDPTileSync", encode_tile_sync, ""),
    GBI_CALL("gsDPFullSync", encode_full_sync, ""),
    {0},
};

#define FORMAT(name, required_features)                                                            \
    GBI_FEATURE_CONSTANT("G_IM_FMT", "G_IM_FMT_" #name, RDP_##name, required_features)
#define SIZE(bits) GBI_CONSTANT("G_IM_SIZ", "G_IM_SIZ_" #bits "b", RDP_##bits##_BIT)

/* clang-format off */
#define SIZE_FACTOR(bits, name, value) GBI_CONSTANT("TexelSize", "G_IM_SIZ_" #bits "b_" #name, value)
/* A block load moves smaller texels as 16-bit ones: (count + INCR) >> SHIFT of them. A 32-bit texel
 * has two bytes in each half of TMEM. */
#define SIZE_FACTORS(bits, shift)                                                          \
    SIZE_FACTOR(bits, BYTES, (bits) / 8),                                                  \
    SIZE_FACTOR(bits, TILE_BYTES, (bits) == 32 ? 2 : (bits) / 8),                          \
    SIZE_FACTOR(bits, LINE_BYTES, (bits) == 32 ? 2 : (bits) / 8),                          \
    SIZE_FACTOR(bits, LOAD_BLOCK, (bits) == 32 ? RDP_32_BIT : RDP_16_BIT),                 \
    SIZE_FACTOR(bits, SHIFT, shift),                                                       \
    SIZE_FACTOR(bits, INCR, (1 << (shift)) - 1)

static const struct call_constant constants[] = {
    FORMAT(RGBA, NULL), FORMAT(YUV, "yuv"), FORMAT(CI, NULL), FORMAT(IA, NULL), FORMAT(I, NULL),
    SIZE(4), SIZE(8), SIZE(16), SIZE(32),
    SIZE_FACTORS(4, 2), SIZE_FACTORS(8, 1), SIZE_FACTORS(16, 0), SIZE_FACTORS(32, 0),
    GBI_CONSTANT("G_SC", "G_SC_NON_INTERLACE", 0),
    GBI_FEATURE_CONSTANT("G_SC", "G_SC_EVEN_INTERLACE", SCISSOR_INTERLACE, "interlace"),
    GBI_FEATURE_CONSTANT("G_SC", "G_SC_ODD_INTERLACE", SCISSOR_INTERLACE | SCISSOR_KEEP_ODD, "interlace"),
    GBI_CONSTANT("Limit", "G_MAXFBZ", 0x3FFF),
    {0},
};
/* clang-format on */

static const struct call_macro macros[] = {
    {"GPACK_RGBA5551", "r, g, b, a",
     "(((r) >> 3 & 31) << 11 | ((g) >> 3 & 31) << 6 | ((b) >> 3 & 31) << 1 | ((a) & 1))"},
    {"GPACK_ZDZ", "z, dz", "(4 * (z) | (dz))"},
    {0},
};

const struct call_group gbi_framebuffer = {"Images and rectangles", calls, constants, macros};
