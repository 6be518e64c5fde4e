/* BP registers of fog, the pixel engine and copies. Include gx/state/bp.h. */
#ifndef GX_STATE_BP_PIXEL_H
#define GX_STATE_BP_PIXEL_H

#include "base/register.h"

/* A compare function is the set of outcomes that it accepts, with the new value on the left. */
enum gx_compare {
    GX_COMPARE_NEVER,
    GX_COMPARE_LESS,
    GX_COMPARE_EQUAL,
    GX_COMPARE_LEQUAL,
    GX_COMPARE_GREATER,
    GX_COMPARE_NEQUAL,
    GX_COMPARE_GEQUAL,
    GX_COMPARE_ALWAYS,
};
#define GX_COMPARE_NAMES "NEVER LESS EQUAL LEQUAL GREATER NEQUAL GEQUAL ALWAYS"

enum gx_alpha_logic { GX_ALPHA_AND, GX_ALPHA_OR, GX_ALPHA_XOR, GX_ALPHA_XNOR };

#define GX_ALPHA_TEST_FIELDS(X)                                                                    \
    X(uint32_t, reference_0, 7, 0, NULL)                                                           \
    X(uint32_t, reference_1, 15, 8, NULL)                                                          \
    X(enum gx_compare, func_0, 18, 16, GX_COMPARE_NAMES)                                           \
    X(enum gx_compare, func_1, 21, 19, GX_COMPARE_NAMES)                                           \
    X(enum gx_alpha_logic, logic, 23, 22, "AND OR XOR XNOR")
DEFINE_REGISTER(gx_alpha_test, GX_ALPHA_TEST_FIELDS)

/* A register that holds one 24-bit depth: the clear value, the Z texture bias or fog's B. */
#define GX_DEPTH_VALUE_FIELDS(X) X(uint32_t, z, 23, 0, NULL)
DEFINE_REGISTER(gx_depth_value, GX_DEPTH_VALUE_FIELDS)

enum gx_ztex_width { GX_ZTEX_8, GX_ZTEX_16, GX_ZTEX_24 };
enum gx_ztex_op { GX_ZTEX_OFF, GX_ZTEX_ADD, GX_ZTEX_REPLACE };

#define GX_ZTEX_MODE_FIELDS(X)                                                                     \
    X(enum gx_ztex_width, width, 1, 0, "Z8 Z16 Z24")                                               \
    X(enum gx_ztex_op, op, 3, 2, "DISABLE ADD REPLACE")
DEFINE_REGISTER(gx_ztex_mode, GX_ZTEX_MODE_FIELDS)

#define GX_FOG_RANGE_FIELDS(X)                                                                     \
    X(uint32_t, center, 9, 0, NULL) /* with GX_SCREEN_BIAS */                                      \
    X(bool, enable, 10, 10, NULL)
DEFINE_REGISTER(gx_fog_range, GX_FOG_RANGE_FIELDS)

/* Two factors, in 1/256. */
#define GX_FOG_RANGE_PAIR_FIELDS(X)                                                                \
    X(uint32_t, even, 11, 0, NULL)                                                                 \
    X(uint32_t, odd, 23, 12, NULL)
DEFINE_REGISTER(gx_fog_range_pair, GX_FOG_RANGE_PAIR_FIELDS)

/* Fog's A and C are the top 20 bits of a binary32. */
#define GX_FOG_FLOAT_SHIFT 12
#define GX_FOG_A_FIELDS(X) X(uint32_t, a, 19, 0, NULL)
DEFINE_REGISTER(gx_fog_a, GX_FOG_A_FIELDS)

#define GX_FOG_SHIFT_FIELDS(X) X(uint32_t, shift, 4, 0, NULL)
DEFINE_REGISTER(gx_fog_shift, GX_FOG_SHIFT_FIELDS)

enum gx_fog_curve {
    GX_CURVE_OFF,
    GX_CURVE_LINEAR = 2,
    GX_CURVE_EXP = 4,
    GX_CURVE_EXP2,
    GX_CURVE_REVERSE_EXP,
    GX_CURVE_REVERSE_EXP2,
};

#define GX_FOG_CURVE_NAMES "NONE - LIN - EXP EXP2 REVEXP REVEXP2"
#define GX_FOG_MODE_FIELDS(X)                                                                      \
    X(uint32_t, c, 19, 0, NULL)                                                                    \
    X(bool, orthographic, 20, 20, NULL)                                                            \
    X(enum gx_fog_curve, curve, 23, 21, GX_FOG_CURVE_NAMES)
DEFINE_REGISTER(gx_fog_mode, GX_FOG_MODE_FIELDS)

#define GX_FOG_COLOR_FIELDS(X)                                                                     \
    X(uint32_t, r, 23, 16, NULL)                                                                   \
    X(uint32_t, g, 15, 8, NULL)                                                                    \
    X(uint32_t, b, 7, 0, NULL)
DEFINE_REGISTER(gx_fog_color, GX_FOG_COLOR_FIELDS)

#define GX_ZMODE_FIELDS(X)                                                                         \
    X(bool, test, 0, 0, NULL) /* off: every fragment passes, and none stores its depth */          \
    X(enum gx_compare, func, 3, 1, GX_COMPARE_NAMES)                                               \
    X(bool, update, 4, 4, NULL)
DEFINE_REGISTER(gx_zmode, GX_ZMODE_FIELDS)

/* Each odd factor is 255 minus the one before it. */
enum gx_blend_factor {
    GX_FACTOR_ZERO,
    GX_FACTOR_ONE,
    GX_FACTOR_OTHER_COLOR,
    GX_FACTOR_SOURCE_ALPHA = 4,
    GX_FACTOR_STORED_ALPHA = 6,
};

#define GX_SOURCE_FACTOR_NAMES "ZERO ONE DSTCLR INVDSTCLR SRCALPHA INVSRCALPHA DSTALPHA INVDSTALPHA"
#define GX_STORED_FACTOR_NAMES "ZERO ONE SRCCLR INVSRCCLR SRCALPHA INVSRCALPHA DSTALPHA INVDSTALPHA"
#define GX_LOGIC_OP_NAMES                                                                          \
    "CLEAR AND REVAND COPY INVAND NOOP XOR OR NOR EQUIV INV REVOR INVCOPY INVOR NAND SET"
#define GX_BLEND_FIELDS(X)                                                                         \
    X(bool, blend, 0, 0, NULL)                                                                     \
    X(bool, logic, 1, 1, NULL)                                                                     \
    X(bool, dither, 2, 2, NULL)                                                                    \
    X(bool, color_update, 3, 3, NULL)                                                              \
    X(bool, alpha_update, 4, 4, NULL)                                                              \
    X(enum gx_blend_factor, stored_factor, 7, 5, GX_STORED_FACTOR_NAMES)                           \
    X(enum gx_blend_factor, source_factor, 10, 8, GX_SOURCE_FACTOR_NAMES)                          \
    X(bool, subtract, 11, 11, NULL)                                                                \
    X(uint32_t, logic_op, 15, 12, GX_LOGIC_OP_NAMES)
DEFINE_REGISTER(gx_blend, GX_BLEND_FIELDS)

#define GX_CONSTANT_ALPHA_FIELDS(X)                                                                \
    X(uint32_t, alpha, 7, 0, NULL)                                                                 \
    X(bool, enable, 8, 8, NULL)                                                                    \
    X(uint32_t, yuv_plane, 10, 9, "Y U V")
DEFINE_REGISTER(gx_constant_alpha, GX_CONSTANT_ALPHA_FIELDS)

enum gx_efb_format {
    GX_EFB_RGB8,
    GX_EFB_RGBA6,
    GX_EFB_RGB565,
    GX_EFB_Z24,
    GX_EFB_Y8,
    GX_EFB_YUV420,
};
enum gx_depth_format { GX_DEPTH_LINEAR, GX_DEPTH_NEAR, GX_DEPTH_MID, GX_DEPTH_FAR };

#define GX_EFB_FORMAT_NAMES "RGB8_Z24 RGBA6_Z24 RGB565_Z16 Z24 Y8 YUV420"
#define GX_PE_CONTROL_FIELDS(X)                                                                    \
    X(enum gx_efb_format, format, 2, 0, GX_EFB_FORMAT_NAMES)                                       \
    X(enum gx_depth_format, depth_format, 5, 3, "LINEAR NEAR MID FAR")                             \
    X(bool, early_depth, 6, 6, NULL)
DEFINE_REGISTER(gx_pe_control, GX_PE_CONTROL_FIELDS)

#define GX_TOKEN_FIELDS(X) X(uint32_t, token, 15, 0, NULL)
DEFINE_REGISTER(gx_token, GX_TOKEN_FIELDS)

/* Left and right, or top and bottom. */
#define GX_BOUNDING_FIELDS(X)                                                                      \
    X(uint32_t, low, 9, 0, NULL)                                                                   \
    X(uint32_t, high, 19, 10, NULL)
DEFINE_REGISTER(gx_bounding, GX_BOUNDING_FIELDS)

#define GX_COPY_SOURCE_FIELDS(X)                                                                   \
    X(uint32_t, x, 9, 0, NULL)                                                                     \
    X(uint32_t, y, 19, 10, NULL)
DEFINE_REGISTER(gx_copy_source, GX_COPY_SOURCE_FIELDS)

#define GX_COPY_SIZE_FIELDS(X)                                                                     \
    X(uint32_t, width_minus_1, 9, 0, NULL)                                                         \
    X(uint32_t, height_minus_1, 19, 10, NULL)
DEFINE_REGISTER(gx_copy_size, GX_COPY_SIZE_FIELDS)

#define GX_COPY_STRIDE_FIELDS(X) X(uint32_t, stride_32, 9, 0, NULL) /* bytes / 32 */
DEFINE_REGISTER(gx_copy_stride, GX_COPY_STRIDE_FIELDS)

/* Source lines for each line of the XFB, in 1/256. */
#define GX_COPY_Y_SCALE_FIELDS(X) X(uint32_t, step, 8, 0, NULL)
DEFINE_REGISTER(gx_copy_y_scale, GX_COPY_Y_SCALE_FIELDS)

#define GX_XFB_MAX_LINES 1024U

/* The XFB line count of a display copy of `height` rows.
 * Evidence: documented (GXGetNumXfbLines). */
static inline uint32_t gx_count_xfb_lines(uint32_t height, uint32_t step)
{
    if (step == 0 || height == 0)
        return 0;
    const uint32_t odd_part = step >> __builtin_ctz(step);
    const bool extra = step > 128 && step < 256 && height % odd_part == 0;
    return min_u32((height - 1) * 256 / step + 1 + extra, GX_XFB_MAX_LINES);
}

#define GX_CLEAR_AR_FIELDS(X)                                                                      \
    X(uint32_t, r, 7, 0, NULL)                                                                     \
    X(uint32_t, a, 15, 8, NULL)
DEFINE_REGISTER(gx_clear_ar, GX_CLEAR_AR_FIELDS)

#define GX_CLEAR_GB_FIELDS(X)                                                                      \
    X(uint32_t, b, 7, 0, NULL)                                                                     \
    X(uint32_t, g, 15, 8, NULL)
DEFINE_REGISTER(gx_clear_gb, GX_CLEAR_GB_FIELDS)

/* The format's code is 8 x format_high + format_low. */
#define GX_COPY_FIELDS(X)                                                                          \
    X(bool, clamp_top, 0, 0, NULL)                                                                 \
    X(bool, clamp_bottom, 1, 1, NULL)                                                              \
    X(uint32_t, format_high, 3, 3, NULL)                                                           \
    X(uint32_t, format_low, 6, 4, NULL)                                                            \
    X(uint32_t, gamma, 8, 7, "1.0 1.7 2.2 2.2")                                                    \
    X(bool, half_scale, 9, 9, NULL)                                                                \
    X(bool, y_scale, 10, 10, NULL)                                                                 \
    X(bool, clear, 11, 11, NULL)                                                                   \
    X(uint32_t, lines, 13, 12, "ALL - EVEN ODD")                                                   \
    X(bool, to_xfb, 14, 14, NULL)                                                                  \
    X(bool, intensity, 15, 15, NULL) /* with `convert`: Y, U, V replace R, G, B */                 \
    X(bool, convert, 16, 16, NULL)
DEFINE_REGISTER(gx_copy, GX_COPY_FIELDS)

/* Weights in 1/64. w0 and w1 are for the row above, w5 and w6 for the row below. */
#define GX_COPY_FILTER_0_FIELDS(X)                                                                 \
    X(uint32_t, w0, 5, 0, NULL)                                                                    \
    X(uint32_t, w1, 11, 6, NULL)                                                                   \
    X(uint32_t, w2, 17, 12, NULL)                                                                  \
    X(uint32_t, w3, 23, 18, NULL)
DEFINE_REGISTER(gx_copy_filter_0, GX_COPY_FILTER_0_FIELDS)

#define GX_COPY_FILTER_1_FIELDS(X)                                                                 \
    X(uint32_t, w4, 5, 0, NULL)                                                                    \
    X(uint32_t, w5, 11, 6, NULL)                                                                   \
    X(uint32_t, w6, 17, 12, NULL)
DEFINE_REGISTER(gx_copy_filter_1, GX_COPY_FILTER_1_FIELDS)

#endif
