/* BP registers of indirect texturing and the TEV. Include gx/state/bp.h. */
#ifndef GX_STATE_BP_TEV_H
#define GX_STATE_BP_TEV_H

#include "base/register.h"

#define GX_TEV_STAGES 16
#define GX_TEV_REGISTERS 4 /* PREV, C0, C1, C2; there are as many constants */
#define GX_IND_STAGES 4
#define GX_IND_MATRICES 3

/* One column of a matrix, in 1/1024, and two bits of the matrix's scale. */
#define GX_IND_COLUMN_FIELDS(X)                                                                    \
    X(int32_t, top, 10, 0, NULL)                                                                   \
    X(int32_t, bottom, 21, 11, NULL)                                                               \
    X(uint32_t, scale_bits, 23, 22, NULL)
DEFINE_REGISTER(gx_ind_column, GX_IND_COLUMN_FIELDS)

#define GX_IND_MASK_FIELDS(X) X(uint32_t, maps, 7, 0, NULL)
DEFINE_REGISTER(gx_ind_mask, GX_IND_MASK_FIELDS)

enum gx_ind_kind { GX_IND_STATIC, GX_IND_DYNAMIC_S, GX_IND_DYNAMIC_T };

#define GX_IND_WRAP_NAMES "OFF 256 128 64 32 16 0 0"
#define GX_IND_COMMAND_FIELDS(X)                                                                   \
    X(uint32_t, stage, 1, 0, NULL)                                                                 \
    X(uint32_t, format, 3, 2, "8_BIT 5_BIT 4_BIT 3_BIT")                                           \
    X(uint32_t, bias, 6, 4, "NONE S T ST U SU TU STU")                                             \
    X(uint32_t, bump_alpha, 8, 7, "OFF S T U")                                                     \
    X(uint32_t, matrix, 10, 9, "OFF MATRIX0 MATRIX1 MATRIX2")                                      \
    X(enum gx_ind_kind, kind, 12, 11, "STATIC DYNAMIC_S DYNAMIC_T")                                \
    X(uint32_t, wrap_s, 15, 13, GX_IND_WRAP_NAMES)                                                 \
    X(uint32_t, wrap_t, 18, 16, GX_IND_WRAP_NAMES)                                                 \
    X(bool, unmodified_lod, 19, 19, NULL)                                                          \
    X(bool, add_previous, 20, 20, NULL)
DEFINE_REGISTER(gx_ind_command, GX_IND_COMMAND_FIELDS)

/* These registers pack one slot per stage, with the first stage in the lowest bits. */
#define GX_IND_SHIFT_BITS 8
#define GX_IND_ORDER_BITS 6
#define GX_TEV_ORDER_BITS 12

static inline uint32_t gx_bp_get_slot(uint32_t value, uint32_t slot, uint32_t slot_bits)
{
    return value >> slot * slot_bits & ((1U << slot_bits) - 1);
}

#define GX_IND_SHIFT_FIELDS(X)                                                                     \
    X(uint32_t, s, 3, 0, NULL)                                                                     \
    X(uint32_t, t, 7, 4, NULL)
DEFINE_REGISTER(gx_ind_shift, GX_IND_SHIFT_FIELDS)

#define GX_IND_ORDER_FIELDS(X)                                                                     \
    X(uint32_t, map, 2, 0, NULL)                                                                   \
    X(uint32_t, coord, 5, 3, NULL)
DEFINE_REGISTER(gx_ind_order, GX_IND_ORDER_FIELDS)

enum gx_raster_source {
    GX_RASTER_CHANNEL_0,
    GX_RASTER_CHANNEL_1,
    GX_RASTER_BUMP = 5,
    GX_RASTER_BUMP_WIDENED,
    GX_RASTER_ZERO,
};

#define GX_RASTER_SOURCE_NAMES "COLOR0 COLOR1 - - - ALPHA_BUMP ALPHA_BUMPN ZERO"
#define GX_TEV_ORDER_FIELDS(X)                                                                     \
    X(uint32_t, map, 2, 0, NULL)                                                                   \
    X(uint32_t, coord, 5, 3, NULL)                                                                 \
    X(bool, texture, 6, 6, NULL)                                                                   \
    X(enum gx_raster_source, raster, 9, 7, GX_RASTER_SOURCE_NAMES)
DEFINE_REGISTER(gx_tev_order, GX_TEV_ORDER_FIELDS)

/* Below GX_COLOR_IN_TEXTURE: 2 x register for its color, and 1 more for its alpha. */
enum gx_color_input {
    GX_COLOR_IN_TEXTURE = 8,
    GX_COLOR_IN_TEXTURE_ALPHA,
    GX_COLOR_IN_RASTER,
    GX_COLOR_IN_RASTER_ALPHA,
    GX_COLOR_IN_ONE,
    GX_COLOR_IN_HALF,
    GX_COLOR_IN_KONST,
    GX_COLOR_IN_ZERO,
};

/* Below GX_ALPHA_IN_TEXTURE: a register. */
enum gx_alpha_input {
    GX_ALPHA_IN_TEXTURE = 4,
    GX_ALPHA_IN_RASTER,
    GX_ALPHA_IN_KONST,
    GX_ALPHA_IN_ZERO,
};

enum gx_tev_bias { GX_BIAS_ZERO, GX_BIAS_ADD_HALF, GX_BIAS_SUB_HALF, GX_BIAS_COMPARE };
enum gx_tev_scale { GX_SCALE_1, GX_SCALE_2, GX_SCALE_4, GX_SCALE_HALF };

/* The fields common to the color and alpha combiners. With GX_BIAS_COMPARE, `subtract` selects a
 * = b instead of a > b, and `scale` selects the operands: R, GR, BGR or each component. */
#define GX_TEV_REGISTER_NAMES "PREV REG0 REG1 REG2"
#define GX_TEV_OPERATION_FIELDS(X)                                                                 \
    X(enum gx_tev_bias, bias, 17, 16, "ZERO ADDHALF SUBHALF COMPARE")                              \
    X(bool, subtract, 18, 18, NULL)                                                                \
    X(bool, clamp, 19, 19, NULL)                                                                   \
    X(enum gx_tev_scale, scale, 21, 20, "SCALE_1 SCALE_2 SCALE_4 DIVIDE_2")                        \
    X(uint32_t, destination, 23, 22, GX_TEV_REGISTER_NAMES)
DEFINE_REGISTER(gx_tev_operation, GX_TEV_OPERATION_FIELDS)

#define GX_COLOR_INPUT_NAMES "CPREV APREV C0 A0 C1 A1 C2 A2 TEXC TEXA RASC RASA ONE HALF KONST ZERO"
#define GX_TEV_COLOR_FIELDS(X)                                                                     \
    X(uint32_t, a, 15, 12, GX_COLOR_INPUT_NAMES)                                                   \
    X(uint32_t, b, 11, 8, GX_COLOR_INPUT_NAMES)                                                    \
    X(uint32_t, c, 7, 4, GX_COLOR_INPUT_NAMES)                                                     \
    X(uint32_t, d, 3, 0, GX_COLOR_INPUT_NAMES)                                                     \
    GX_TEV_OPERATION_FIELDS(X)
DEFINE_REGISTER(gx_tev_color, GX_TEV_COLOR_FIELDS)

#define GX_ALPHA_INPUT_NAMES "APREV A0 A1 A2 TEXA RASA KONST ZERO"
#define GX_TEV_ALPHA_FIELDS(X)                                                                     \
    X(uint32_t, raster_swap, 1, 0, NULL)                                                           \
    X(uint32_t, texture_swap, 3, 2, NULL)                                                          \
    X(uint32_t, a, 15, 13, GX_ALPHA_INPUT_NAMES)                                                   \
    X(uint32_t, b, 12, 10, GX_ALPHA_INPUT_NAMES)                                                   \
    X(uint32_t, c, 9, 7, GX_ALPHA_INPUT_NAMES)                                                     \
    X(uint32_t, d, 6, 4, GX_ALPHA_INPUT_NAMES)                                                     \
    GX_TEV_OPERATION_FIELDS(X)
DEFINE_REGISTER(gx_tev_alpha, GX_TEV_ALPHA_FIELDS)

/* A register and the constant of the same number share an address. */
#define GX_TEV_REGISTER_RA_FIELDS(X)                                                               \
    X(int32_t, r, 10, 0, NULL)                                                                     \
    X(int32_t, a, 22, 12, NULL)                                                                    \
    X(bool, konst, 23, 23, NULL)
DEFINE_REGISTER(gx_tev_register_ra, GX_TEV_REGISTER_RA_FIELDS)

#define GX_TEV_REGISTER_BG_FIELDS(X)                                                               \
    X(int32_t, b, 10, 0, NULL)                                                                     \
    X(int32_t, g, 22, 12, NULL)                                                                    \
    X(bool, konst, 23, 23, NULL)
DEFINE_REGISTER(gx_tev_register_bg, GX_TEV_REGISTER_BG_FIELDS)

/* Register 2n has the sources of R and G in swap table n, and register 2n + 1 those of B and A.
 * Register i has the constant selectors of stages 2i and 2i + 1. */
#define GX_COMPONENT_NAMES "RED GREEN BLUE ALPHA"
#define GX_KONST_NAMES                                                                             \
    "1 7_8 3_4 5_8 1_2 3_8 1_4 1_8 - - - - K0 K1 K2 K3 K0_R K1_R K2_R K3_R K0_G K1_G K2_G K3_G "   \
    "K0_B K1_B K2_B K3_B K0_A K1_A K2_A K3_A"
#define GX_TEV_SELECT_FIELDS(X)                                                                    \
    X(uint32_t, swap_first, 1, 0, GX_COMPONENT_NAMES)                                              \
    X(uint32_t, swap_second, 3, 2, GX_COMPONENT_NAMES)                                             \
    X(uint32_t, even_color, 8, 4, GX_KONST_NAMES)                                                  \
    X(uint32_t, even_alpha, 13, 9, GX_KONST_NAMES)                                                 \
    X(uint32_t, odd_color, 18, 14, GX_KONST_NAMES)                                                 \
    X(uint32_t, odd_alpha, 23, 19, GX_KONST_NAMES)
DEFINE_REGISTER(gx_tev_select, GX_TEV_SELECT_FIELDS)

#endif
