/* BP registers of triangle setup and the rasterizer. Include gx/state/bp.h. */
#ifndef GX_STATE_BP_RASTER_H
#define GX_STATE_BP_RASTER_H

#include "base/register.h"

#define GX_COORDS 8
#define GX_CHANNELS 2

/* Screen coordinates, the scissor and the fog center all carry this bias. */
#define GX_SCREEN_BIAS 342

/* The register's order, which is not the SDK's. */
enum gx_cull { GX_CULLS_NONE, GX_CULLS_BACK, GX_CULLS_FRONT, GX_CULLS_BOTH };

#define GX_GEN_MODE_FIELDS(X)                                                                      \
    X(uint32_t, texgens, 3, 0, NULL)                                                               \
    X(uint32_t, channels, 6, 4, NULL)                                                              \
    X(bool, flat, 8, 8, NULL)                                                                      \
    X(bool, multisample, 9, 9, NULL)                                                               \
    X(uint32_t, last_stage, 13, 10, NULL) /* TEV stages - 1 */                                     \
    X(enum gx_cull, cull, 15, 14, "NONE BACK FRONT BOTH")                                          \
    X(uint32_t, indirect_stages, 18, 16, NULL)                                                     \
    X(bool, z_freeze, 19, 19, NULL)
DEFINE_REGISTER(gx_gen_mode, GX_GEN_MODE_FIELDS)

/* In twelfths of a pixel. */
#define GX_SAMPLE_POSITIONS_FIELDS(X)                                                              \
    X(uint32_t, x0, 3, 0, NULL)                                                                    \
    X(uint32_t, y0, 7, 4, NULL)                                                                    \
    X(uint32_t, x1, 11, 8, NULL)                                                                   \
    X(uint32_t, y1, 15, 12, NULL)                                                                  \
    X(uint32_t, x2, 19, 16, NULL)                                                                  \
    X(uint32_t, y2, 23, 20, NULL)
DEFINE_REGISTER(gx_sample_positions, GX_SAMPLE_POSITIONS_FIELDS)

/* Either corner, inclusive, with GX_SCREEN_BIAS. */
#define GX_SCISSOR_FIELDS(X)                                                                       \
    X(uint32_t, y, 10, 0, NULL)                                                                    \
    X(uint32_t, x, 22, 12, NULL)
DEFINE_REGISTER(gx_scissor, GX_SCISSOR_FIELDS)

/* Half the screen position of the EFB's corner. The top bit of each has no effect. */
#define GX_SCISSOR_OFFSET_FIELDS(X)                                                                \
    X(uint32_t, half_x, 9, 0, NULL)                                                                \
    X(uint32_t, half_y, 19, 10, NULL)
DEFINE_REGISTER(gx_scissor_offset, GX_SCISSOR_OFFSET_FIELDS)

#define GX_TEXTURE_OFFSET_NAMES "ZERO SIXTEENTH EIGHTH FOURTH HALF ONE ONE ONE"
#define GX_LINE_POINT_FIELDS(X)                                                                    \
    X(uint32_t, line_width, 7, 0, NULL) /* sixths of a pixel */                                    \
    X(uint32_t, point_size, 15, 8, NULL)                                                           \
    X(uint32_t, line_offset, 18, 16, GX_TEXTURE_OFFSET_NAMES)                                      \
    X(uint32_t, point_offset, 21, 19, GX_TEXTURE_OFFSET_NAMES)                                     \
    X(bool, half_aspect, 22, 22, NULL)
DEFINE_REGISTER(gx_line_point, GX_LINE_POINT_FIELDS)

/* One axis of a coordinate. Only the S register has the last two fields. */
#define GX_COORD_SCALE_FIELDS(X)                                                                   \
    X(uint32_t, scale_minus_1, 15, 0, NULL)                                                        \
    X(bool, range_bias, 16, 16, NULL)                                                              \
    X(bool, cylindrical, 17, 17, NULL)                                                             \
    X(bool, line_offset, 18, 18, NULL)                                                             \
    X(bool, point_offset, 19, 19, NULL)
DEFINE_REGISTER(gx_coord_scale, GX_COORD_SCALE_FIELDS)

/* Whether the EFB rows of that parity are written. */
#define GX_FIELD_MASK_FIELDS(X)                                                                    \
    X(bool, even, 0, 0, NULL)                                                                      \
    X(bool, odd, 1, 1, NULL)
DEFINE_REGISTER(gx_field_mask, GX_FIELD_MASK_FIELDS)

#define GX_FIELD_MODE_FIELDS(X) X(bool, adjust_lod, 0, 0, NULL)
DEFINE_REGISTER(gx_field_mode, GX_FIELD_MODE_FIELDS)

#endif
