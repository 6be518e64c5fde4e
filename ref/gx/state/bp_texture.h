/* BP registers of the texture unit and TMEM. Include gx/state/bp.h. */
#ifndef GX_STATE_BP_TEXTURE_H
#define GX_STATE_BP_TEXTURE_H

#include "base/register.h"

#define GX_MAPS 8

enum gx_wrap { GX_WRAP_CLAMP, GX_WRAP_REPEAT, GX_WRAP_MIRROR }; /* 3 clamps too */
enum gx_mip { GX_MIP_NONE, GX_MIP_NEAREST, GX_MIP_LINEAR };

#define GX_WRAP_NAMES "CLAMP REPEAT MIRROR"
#define GX_TEX_MODE_FIELDS(X)                                                                      \
    X(enum gx_wrap, wrap_s, 1, 0, GX_WRAP_NAMES)                                                   \
    X(enum gx_wrap, wrap_t, 3, 2, GX_WRAP_NAMES)                                                   \
    X(bool, magnify_linear, 4, 4, NULL)                                                            \
    X(enum gx_mip, mip, 6, 5, "NONE NEAREST LINEAR")                                               \
    X(bool, minify_linear, 7, 7, NULL)                                                             \
    X(bool, diagonal_lod, 8, 8, NULL)                                                              \
    X(int32_t, lod_bias, 16, 9, NULL) /* 1/32 level */                                             \
    X(uint32_t, prediction, 18, 17, NULL)                                                          \
    X(uint32_t, anisotropy, 20, 19, "1 2 4")                                                       \
    X(bool, bias_clamp, 21, 21, NULL)
DEFINE_REGISTER(gx_tex_mode, GX_TEX_MODE_FIELDS)

/* In 1/16 level. */
#define GX_TEX_LOD_FIELDS(X)                                                                       \
    X(uint32_t, min, 7, 0, NULL)                                                                   \
    X(uint32_t, max, 15, 8, NULL)
DEFINE_REGISTER(gx_tex_lod, GX_TEX_LOD_FIELDS)

enum gx_texel_format {
    GX_TEXEL_I4,
    GX_TEXEL_I8,
    GX_TEXEL_IA4,
    GX_TEXEL_IA8,
    GX_TEXEL_RGB565,
    GX_TEXEL_RGB5A3,
    GX_TEXEL_RGBA8,
    GX_TEXEL_C4 = 8,
    GX_TEXEL_C8,
    GX_TEXEL_C14X2,
    GX_TEXEL_CMPR = 14,
};

#define GX_TEXEL_FORMAT_NAMES "I4 I8 IA4 IA8 RGB565 RGB5A3 RGBA8 - C4 C8 C14X2 - - - CMPR"
#define GX_TEX_IMAGE_FIELDS(X)                                                                     \
    X(uint32_t, width_minus_1, 9, 0, NULL)                                                         \
    X(uint32_t, height_minus_1, 19, 10, NULL)                                                      \
    X(enum gx_texel_format, format, 23, 20, GX_TEXEL_FORMAT_NAMES)
DEFINE_REGISTER(gx_tex_image, GX_TEX_IMAGE_FIELDS)

/* A map's even or odd region of TMEM. Only the even register has `preloaded`. The registers that
 * give a preload its destination have `tmem_32` alone. */
#define GX_CACHE_SIZE_NAMES "- - - 32K 128K 512K"
#define GX_TEX_REGION_FIELDS(X)                                                                    \
    X(uint32_t, tmem_32, 14, 0, NULL) /* TMEM address / 32 */                                      \
    X(uint32_t, cache_width, 17, 15, GX_CACHE_SIZE_NAMES)                                          \
    X(uint32_t, cache_height, 20, 18, GX_CACHE_SIZE_NAMES)                                         \
    X(bool, preloaded, 21, 21, NULL)
DEFINE_REGISTER(gx_tex_region, GX_TEX_REGION_FIELDS)

enum gx_palette_format { GX_PALETTE_IA8, GX_PALETTE_RGB565, GX_PALETTE_RGB5A3 };

#define GX_PALETTE_FORMAT_NAMES "IA8 RGB565 RGB5A3"
#define GX_TEX_TLUT_FIELDS(X)                                                                      \
    X(uint32_t, base, 9, 0, NULL) /* (TMEM address - 0x80000) / 512 */                             \
    X(enum gx_palette_format, format, 11, 10, GX_PALETTE_FORMAT_NAMES)
DEFINE_REGISTER(gx_tex_tlut, GX_TEX_TLUT_FIELDS)

#define GX_TLUT_LOAD_FIELDS(X)                                                                     \
    X(uint32_t, base, 9, 0, NULL)                                                                  \
    X(uint32_t, count_16, 20, 10, NULL) /* entries / 16 */
DEFINE_REGISTER(gx_tlut_load, GX_TLUT_LOAD_FIELDS)

enum gx_preload_type { GX_PRELOAD_CMPR, GX_PRELOAD_4_BIT, GX_PRELOAD_8_16_BIT, GX_PRELOAD_RGBA8 };

#define GX_PRELOAD_FIELDS(X)                                                                       \
    X(uint32_t, tiles, 14, 0, NULL)                                                                \
    X(enum gx_preload_type, type, 16, 15, "CMPR 4_BIT 8_OR_16_BIT RGBA8")
DEFINE_REGISTER(gx_preload, GX_PRELOAD_FIELDS)

#define GX_INVALIDATE_FIELDS(X)                                                                    \
    X(uint32_t, tmem_2048, 8, 0, NULL) /* TMEM address / 2048 */                                   \
    X(uint32_t, size, 12, 9, NULL)
DEFINE_REGISTER(gx_invalidate, GX_INVALIDATE_FIELDS)

#endif
