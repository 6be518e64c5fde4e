/* The RDP's commands. A command is one or more 64-bit words (word64). The first holds the
 * opcode, which the field lists omit: a complete word64 is rdp_make_word64(RDP_SET_TILE,
 * rdp_set_tile_encode(...)). */
#ifndef N64_RDP_COMMANDS_H
#define N64_RDP_COMMANDS_H

#include "base/register.h"

enum rdp_opcode {
    RDP_NO_OP = 0x00,
    RDP_TRIANGLE = 0x08, /* to 0x0f: add the RDP_TRIANGLE_* blocks that follow the edges */
    RDP_TEXTURE_RECTANGLE = 0x24,
    RDP_TEXTURE_RECTANGLE_FLIP = 0x25,
    RDP_SYNC_LOAD = 0x26,
    RDP_SYNC_PIPE = 0x27,
    RDP_SYNC_TILE = 0x28,
    RDP_SYNC_FULL = 0x29,
    RDP_SET_KEY_GB = 0x2a,
    RDP_SET_KEY_R = 0x2b,
    RDP_SET_CONVERT = 0x2c,
    RDP_SET_SCISSOR = 0x2d,
    RDP_SET_PRIM_DEPTH = 0x2e,
    RDP_SET_OTHER_MODES = 0x2f,
    RDP_LOAD_TLUT = 0x30,
    RDP_SET_TILE_SIZE = 0x32,
    RDP_LOAD_BLOCK = 0x33,
    RDP_LOAD_TILE = 0x34,
    RDP_SET_TILE = 0x35,
    RDP_FILL_RECTANGLE = 0x36,
    RDP_SET_FILL_COLOR = 0x37,
    RDP_SET_FOG_COLOR = 0x38,
    RDP_SET_BLEND_COLOR = 0x39,
    RDP_SET_PRIM_COLOR = 0x3a,
    RDP_SET_ENV_COLOR = 0x3b,
    RDP_SET_COMBINE = 0x3c,
    RDP_SET_TEXTURE_IMAGE = 0x3d,
    RDP_SET_Z_IMAGE = 0x3e,
    RDP_SET_COLOR_IMAGE = 0x3f,
    RDP_OPCODE_COUNT
};

enum { RDP_TRIANGLE_DEPTH = 1, RDP_TRIANGLE_TEXTURE = 2, RDP_TRIANGLE_SHADE = 4 };
enum {
    RDP_EDGE_WORD64S = 4,
    RDP_BLOCK_WORD64S = 8,
    RDP_DEPTH_WORD64S = 2,
    RDP_COMMAND_MAX_WORD64S = 22
};

#define RDP_HEADER_FIELDS(X) X(uint32_t, opcode, 61, 56, NULL)
DEFINE_REGISTER64(rdp_header, RDP_HEADER_FIELDS)

static inline uint32_t rdp_get_opcode(uint64_t first_word64)
{
    return rdp_header_decode(first_word64).opcode;
}

/* Bits 63:62 stay clear. The RDP ignores them; gbi.h and the microcodes set them. */
static inline uint64_t rdp_make_word64(uint32_t opcode, uint64_t fields)
{
    return rdp_header_encode((struct rdp_header){opcode}) | fields;
}

static inline bool rdp_is_triangle(uint32_t opcode)
{
    return (opcode & ~7U) == RDP_TRIANGLE;
}

static inline bool rdp_is_load(uint32_t opcode)
{
    return opcode == RDP_LOAD_TLUT || opcode == RDP_LOAD_BLOCK || opcode == RDP_LOAD_TILE;
}

/* The length of a command, in 64-bit words. */
static inline uint32_t rdp_get_command_length(uint32_t opcode)
{
    if (!rdp_is_triangle(opcode))
        return opcode == RDP_TEXTURE_RECTANGLE || opcode == RDP_TEXTURE_RECTANGLE_FLIP ? 2 : 1;
    return RDP_EDGE_WORD64S + (opcode & RDP_TRIANGLE_SHADE ? RDP_BLOCK_WORD64S : 0U) +
           (opcode & RDP_TRIANGLE_TEXTURE ? RDP_BLOCK_WORD64S : 0U) +
           (opcode & RDP_TRIANGLE_DEPTH ? RDP_DEPTH_WORD64S : 0U);
}

/* Such as "Set Tile". NULL for an invalid opcode. */
const char *rdp_get_command_name(uint32_t opcode);

/* Formats 5 to 7 act as RDP_I. */
enum rdp_format { RDP_RGBA, RDP_YUV, RDP_CI, RDP_IA, RDP_I };
enum rdp_size { RDP_4_BIT, RDP_8_BIT, RDP_16_BIT, RDP_32_BIT };
enum rdp_cycle_type { RDP_1_CYCLE, RDP_2_CYCLE, RDP_COPY, RDP_FILL };
enum rdp_color_dither { RDP_MAGIC_SQUARE, RDP_BAYER, RDP_COLOR_NOISE, RDP_NO_COLOR_DITHER };
enum rdp_alpha_dither { RDP_PATTERN, RDP_INVERSE_PATTERN, RDP_ALPHA_NOISE, RDP_NO_ALPHA_DITHER };
enum rdp_z_mode { RDP_Z_OPAQUE, RDP_Z_INTERPENETRATING, RDP_Z_TRANSLUCENT, RDP_Z_DECAL };
enum rdp_coverage_rule { RDP_CVG_CLAMP, RDP_CVG_WRAP, RDP_CVG_FULL, RDP_CVG_KEEP };
enum rdp_blend_color { RDP_BLEND_PIXEL, RDP_BLEND_MEMORY, RDP_BLEND_COLOR, RDP_BLEND_FOG };
enum rdp_blend_a { RDP_A_PIXEL, RDP_A_FOG, RDP_A_SHADE, RDP_A_ZERO };
enum rdp_blend_b { RDP_B_INVERSE_A, RDP_B_MEMORY, RDP_B_ONE, RDP_B_ZERO };

#define RDP_FORMAT_NAMES "RGBA YUV CI IA I I I I"
#define RDP_SIZE_NAMES "4b 8b 16b 32b"
#define RDP_CYCLE_TYPE_NAMES "1CYCLE 2CYCLE COPY FILL"
#define RDP_Z_MODE_NAMES "OPA INTER XLU DEC"
#define RDP_BLEND_COLOR_NAMES "CLR_IN CLR_MEM CLR_BL CLR_FOG"
#define RDP_BLEND_A_NAMES "A_IN A_FOG A_SHADE 0"
#define RDP_BLEND_B_NAMES "1MA A_MEM 1 0"
#define RDP_SOURCE_NAMES "COMBINED TEXEL0 TEXEL1 PRIMITIVE SHADE ENVIRONMENT "
#define RDP_COLOR_A_NAMES RDP_SOURCE_NAMES "1 NOISE 0 0 0 0 0 0 0 0"
#define RDP_COLOR_B_NAMES RDP_SOURCE_NAMES "CENTER K4 0 0 0 0 0 0 0 0"
#define RDP_COLOR_C_NAMES                                                                          \
    RDP_SOURCE_NAMES "SCALE COMBINED_ALPHA TEXEL0_ALPHA TEXEL1_ALPHA PRIMITIVE_ALPHA SHADE_ALPHA " \
                     "ENV_ALPHA LOD_FRACTION PRIM_LOD_FRAC K5 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"
#define RDP_ADDEND_NAMES RDP_SOURCE_NAMES "1 0"
#define RDP_ALPHA_C_NAMES "LOD_FRACTION TEXEL0 TEXEL1 PRIMITIVE SHADE ENVIRONMENT PRIM_LOD_FRAC 0"

/* clang-format off */

/* Word 0 of a triangle. Each y is s11.2. */
#define RDP_TRIANGLE_FIELDS(X)               \
    X(bool,     left_major, 55, 55, NULL)    \
    X(uint32_t, top_level,  53, 51, NULL)    \
    X(uint32_t, tile,       50, 48, NULL)    \
    X(int32_t,  yl,         45, 32, NULL)    \
    X(int32_t,  ym,         29, 16, NULL)    \
    X(int32_t,  yh,         13,  0, NULL)
DEFINE_REGISTER64(rdp_triangle, RDP_TRIANGLE_FIELDS)

/* Words 1, 2 and 3: the low, high (major) and middle edges, with 16 fraction bits. The edge
 * walker uses the low 28 bits of x and the low 30 of the slope. */
#define RDP_EDGE_FIELDS(X)             \
    X(int32_t, x,     63, 32, NULL)    \
    X(int32_t, slope, 31,  0, NULL)
DEFINE_REGISTER64(rdp_edge, RDP_EDGE_FIELDS)

/* Texture Rectangle (word 0) and Fill Rectangle (no tile). Coordinates are u10.2. */
#define RDP_RECTANGLE_FIELDS(X)          \
    X(uint32_t, right,  55, 44, NULL)    \
    X(uint32_t, bottom, 43, 32, NULL)    \
    X(uint32_t, tile,   26, 24, NULL)    \
    X(uint32_t, left,   23, 12, NULL)    \
    X(uint32_t, top,    11,  0, NULL)
DEFINE_REGISTER64(rdp_rectangle, RDP_RECTANGLE_FIELDS)

/* Texture Rectangle, word 1. s and t are s10.5; ds and dt are s5.10. */
#define RDP_RECTANGLE_TEXTURE_FIELDS(X)    \
    X(int32_t, s,  63, 48, NULL)           \
    X(int32_t, t,  47, 32, NULL)           \
    X(int32_t, ds, 31, 16, NULL)           \
    X(int32_t, dt, 15,  0, NULL)
DEFINE_REGISTER64(rdp_rectangle_texture, RDP_RECTANGLE_TEXTURE_FIELDS)

#define RDP_KEY_GB_FIELDS(X)               \
    X(uint32_t, width_g,  55, 44, NULL)    \
    X(uint32_t, width_b,  43, 32, NULL)    \
    X(uint32_t, center_g, 31, 24, NULL)    \
    X(uint32_t, scale_g,  23, 16, NULL)    \
    X(uint32_t, center_b, 15,  8, NULL)    \
    X(uint32_t, scale_b,   7,  0, NULL)
DEFINE_REGISTER64(rdp_key_gb, RDP_KEY_GB_FIELDS)

#define RDP_KEY_R_FIELDS(X)                \
    X(uint32_t, width_r,  27, 16, NULL)    \
    X(uint32_t, center_r, 15,  8, NULL)    \
    X(uint32_t, scale_r,   7,  0, NULL)
DEFINE_REGISTER64(rdp_key_r, RDP_KEY_R_FIELDS)

#define RDP_CONVERT_FIELDS(X)        \
    X(int32_t,  k0, 53, 45, NULL)    \
    X(int32_t,  k1, 44, 36, NULL)    \
    X(int32_t,  k2, 35, 27, NULL)    \
    X(int32_t,  k3, 26, 18, NULL)    \
    X(uint32_t, k4, 17,  9, NULL)    \
    X(uint32_t, k5,  8,  0, NULL)
DEFINE_REGISTER64(rdp_convert, RDP_CONVERT_FIELDS)

/* Coordinates are u10.2. */
#define RDP_SCISSOR_FIELDS(X)               \
    X(uint32_t, x0,        55, 44, NULL)    \
    X(uint32_t, y0,        43, 32, NULL)    \
    X(bool,     interlace, 25, 25, NULL)    \
    X(bool,     keep_odd,  24, 24, NULL)    \
    X(uint32_t, x1,        23, 12, NULL)    \
    X(uint32_t, y1,        11,  0, NULL)
DEFINE_REGISTER64(rdp_scissor, RDP_SCISSOR_FIELDS)

#define RDP_PRIM_DEPTH_FIELDS(X)        \
    X(uint32_t, depth, 30, 16, NULL)    \
    X(uint32_t, slope, 15,  0, NULL)
DEFINE_REGISTER64(rdp_prim_depth, RDP_PRIM_DEPTH_FIELDS)

#define RDP_OTHER_MODES_FIELDS(X)                                                              \
    X(enum rdp_cycle_type,    cycle_type,           53, 52, RDP_CYCLE_TYPE_NAMES)              \
    X(bool,                   perspective,          51, 51, NULL)                              \
    X(bool,                   detail,               50, 50, NULL)                              \
    X(bool,                   sharpen,              49, 49, NULL)                              \
    X(bool,                   lod,                  48, 48, NULL)                              \
    X(bool,                   tlut,                 47, 47, NULL)                              \
    X(bool,                   tlut_ia,              46, 46, "RGBA16 IA16")                     \
    X(bool,                   filter,               45, 45, "POINT BILERP")                    \
    X(bool,                   mid_texel,            44, 44, NULL)                              \
    X(bool,                   interpolate0,         43, 43, NULL)                              \
    X(bool,                   interpolate1,         42, 42, NULL)                              \
    X(bool,                   chain,                41, 41, NULL)                              \
    X(bool,                   chroma_key,           40, 40, NULL)                              \
    X(enum rdp_color_dither,  color_dither,         39, 38, "MAGICSQ BAYER NOISE DISABLE")     \
    X(enum rdp_alpha_dither,  alpha_dither,         37, 36, "PATTERN NOTPATTERN NOISE DISABLE")\
    X(enum rdp_blend_color,   blend_p0,             31, 30, RDP_BLEND_COLOR_NAMES)             \
    X(enum rdp_blend_color,   blend_p1,             29, 28, RDP_BLEND_COLOR_NAMES)             \
    X(enum rdp_blend_a,       blend_a0,             27, 26, RDP_BLEND_A_NAMES)                 \
    X(enum rdp_blend_a,       blend_a1,             25, 24, RDP_BLEND_A_NAMES)                 \
    X(enum rdp_blend_color,   blend_m0,             23, 22, RDP_BLEND_COLOR_NAMES)             \
    X(enum rdp_blend_color,   blend_m1,             21, 20, RDP_BLEND_COLOR_NAMES)             \
    X(enum rdp_blend_b,       blend_b0,             19, 18, RDP_BLEND_B_NAMES)                 \
    X(enum rdp_blend_b,       blend_b1,             17, 16, RDP_BLEND_B_NAMES)                 \
    X(bool,                   force_blend,          14, 14, NULL)                              \
    X(bool,                   alpha_from_coverage,  13, 13, NULL)                              \
    X(bool,                   coverage_times_alpha, 12, 12, NULL)                              \
    X(enum rdp_z_mode,        z_mode,               11, 10, RDP_Z_MODE_NAMES)                  \
    X(enum rdp_coverage_rule, coverage_rule,         9,  8, "CLAMP WRAP FULL SAVE")            \
    X(bool,                   color_on_overflow,     7,  7, NULL)                              \
    X(bool,                   image_read,            6,  6, NULL)                              \
    X(bool,                   z_write,               5,  5, NULL)                              \
    X(bool,                   z_test,                4,  4, NULL)                              \
    X(bool,                   antialias,             3,  3, NULL)                              \
    X(bool,                   prim_depth,            2,  2, NULL)                              \
    X(bool,                   random_threshold,      1,  1, NULL)                              \
    X(bool,                   alpha_compare,         0,  0, NULL)
DEFINE_REGISTER64(rdp_other_modes, RDP_OTHER_MODES_FIELDS)

/* Set Tile Size, Load Tile and Load TLUT: u10.2. In Load Block, sl, tl and sh are whole texels
 * and th is DXT, the row step (u1.11). */
#define RDP_TILE_SIZE_FIELDS(X)        \
    X(uint32_t, sl,   55, 44, NULL)    \
    X(uint32_t, tl,   43, 32, NULL)    \
    X(uint32_t, tile, 26, 24, NULL)    \
    X(uint32_t, sh,   23, 12, NULL)    \
    X(uint32_t, th,   11,  0, NULL)
DEFINE_REGISTER64(rdp_tile_size, RDP_TILE_SIZE_FIELDS)

/* line and base count 64-bit words of TMEM. */
#define RDP_SET_TILE_FIELDS(X)                                \
    X(enum rdp_format, format,   55, 53, RDP_FORMAT_NAMES)    \
    X(enum rdp_size,   size,     52, 51, RDP_SIZE_NAMES)      \
    X(uint32_t,        line,     49, 41, NULL)                \
    X(uint32_t,        base,     40, 32, NULL)                \
    X(uint32_t,        tile,     26, 24, NULL)                \
    X(uint32_t,        palette,  23, 20, NULL)                \
    X(bool,            clamp_t,  19, 19, NULL)                \
    X(bool,            mirror_t, 18, 18, NULL)                \
    X(uint32_t,        mask_t,   17, 14, NULL)                \
    X(uint32_t,        shift_t,  13, 10, NULL)                \
    X(bool,            clamp_s,   9,  9, NULL)                \
    X(bool,            mirror_s,  8,  8, NULL)                \
    X(uint32_t,        mask_s,    7,  4, NULL)                \
    X(uint32_t,        shift_s,   3,  0, NULL)
DEFINE_REGISTER64(rdp_set_tile, RDP_SET_TILE_FIELDS)

#define RDP_FILL_COLOR_FIELDS(X) X(uint32_t, color, 31, 0, NULL)
DEFINE_REGISTER64(rdp_fill_color, RDP_FILL_COLOR_FIELDS)

/* Set Fog, Blend and Env Color. */
#define RDP_COLOR_FIELDS(X)         \
    X(uint32_t, r, 31, 24, NULL)    \
    X(uint32_t, g, 23, 16, NULL)    \
    X(uint32_t, b, 15,  8, NULL)    \
    X(uint32_t, a,  7,  0, NULL)
DEFINE_REGISTER64(rdp_color, RDP_COLOR_FIELDS)

#define RDP_PRIM_COLOR_FIELDS(X)               \
    X(uint32_t, min_lod,      44, 40, NULL)    \
    X(uint32_t, lod_fraction, 39, 32, NULL)    \
    RDP_COLOR_FIELDS(X)
DEFINE_REGISTER64(rdp_prim_color, RDP_PRIM_COLOR_FIELDS)

/* (A - B) * C + D, for the first cycle (0) and the second (1). */
#define RDP_COMBINE_FIELDS(X)                           \
    X(uint32_t, color_a0, 55, 52, RDP_COLOR_A_NAMES)    \
    X(uint32_t, color_b0, 31, 28, RDP_COLOR_B_NAMES)    \
    X(uint32_t, color_c0, 51, 47, RDP_COLOR_C_NAMES)    \
    X(uint32_t, color_d0, 17, 15, RDP_ADDEND_NAMES)     \
    X(uint32_t, alpha_a0, 46, 44, RDP_ADDEND_NAMES)     \
    X(uint32_t, alpha_b0, 14, 12, RDP_ADDEND_NAMES)     \
    X(uint32_t, alpha_c0, 43, 41, RDP_ALPHA_C_NAMES)    \
    X(uint32_t, alpha_d0, 11,  9, RDP_ADDEND_NAMES)     \
    X(uint32_t, color_a1, 40, 37, RDP_COLOR_A_NAMES)    \
    X(uint32_t, color_b1, 27, 24, RDP_COLOR_B_NAMES)    \
    X(uint32_t, color_c1, 36, 32, RDP_COLOR_C_NAMES)    \
    X(uint32_t, color_d1,  8,  6, RDP_ADDEND_NAMES)     \
    X(uint32_t, alpha_a1, 23, 21, RDP_ADDEND_NAMES)     \
    X(uint32_t, alpha_b1,  5,  3, RDP_ADDEND_NAMES)     \
    X(uint32_t, alpha_c1, 20, 18, RDP_ALPHA_C_NAMES)    \
    X(uint32_t, alpha_d1,  2,  0, RDP_ADDEND_NAMES)
DEFINE_REGISTER64(rdp_combine, RDP_COMBINE_FIELDS)

/* Set Texture Image and Set Color Image. */
#define RDP_IMAGE_FIELDS(X)                                        \
    X(enum rdp_format, format,        55, 53, RDP_FORMAT_NAMES)    \
    X(enum rdp_size,   size,          52, 51, RDP_SIZE_NAMES)      \
    X(uint32_t,        width_minus_1, 41, 32, NULL)                \
    X(uint32_t,        address,       23,  0, NULL)
DEFINE_REGISTER64(rdp_image, RDP_IMAGE_FIELDS)

#define RDP_Z_IMAGE_FIELDS(X) X(uint32_t, address, 23, 0, NULL)
DEFINE_REGISTER64(rdp_z_image, RDP_Z_IMAGE_FIELDS)

/* clang-format on */

#endif
