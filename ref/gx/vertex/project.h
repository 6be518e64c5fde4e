/* From clip coordinates to the screen, for the transform's lanes and the clipper's new vertices. */
#ifndef GX_VERTEX_PROJECT_H
#define GX_VERTEX_PROJECT_H

#include "gx/vertex/state.h"

/* Fraction bits of the screen coordinates that determine a triangle's winding. */
#define GX_SUBPIXEL_FRACTION_BITS 15

enum gx_clip_plane { GX_LEFT, GX_RIGHT, GX_BOTTOM, GX_TOP, GX_NEAR, GX_FAR, GX_CLIP_PLANES };

enum gx_vertex_flag {
    GX_OUTSIDE = (1 << GX_CLIP_PLANES) - 1, /* bit n: outside plane n of the view volume */
    GX_NOT_FINITE = 1 << GX_CLIP_PLANES,    /* a clip coordinate is infinite or NaN */
    GX_OFF_SCREEN = 2 << GX_CLIP_PLANES,    /* it has no screen position, as when w <= 0 */
};

/* Rule:     the view volume is -w <= x, y <= w and -w <= z <= 0.
 * Evidence: documented. projection.h has the console's rounding at the near and far planes. */
ALWAYS_INLINE int32_t gx_compute_clip_flags(f32 x, f32 y, f32 z, f32 w)
{
    const int32_t limit = f32_order(w);
    const f32 max_magnitude =
        max_u32(max_u32(f32_abs(x), f32_abs(y)), max_u32(f32_abs(z), f32_abs(w)));
    const int32_t outside =
        (f32_order(x) < -limit) << GX_LEFT | (f32_order(x) > limit) << GX_RIGHT |
        (f32_order(y) < -limit) << GX_BOTTOM | (f32_order(y) > limit) << GX_TOP |
        (f32_order(z) < -limit) << GX_NEAR | (f32_order(z) > 0) << GX_FAR;
    return f32_is_finite(max_magnitude) ? outside : GX_NOT_FINITE;
}

/* Whether a primitive whose vertices have the flags `a`, `b` and `c` is rejected.
 * Rule:     a primitive entirely outside one plane of the view volume is rejected, even with
 *           clipping disabled. So is one with a non-finite coordinate (our choice).
 * Evidence: console (dolphin-emu/hwtests), for the near and far planes. */
ALWAYS_INLINE bool gx_is_rejected(const struct gx_vertex_state *state, int32_t a, int32_t b,
                                  int32_t c)
{
    return (state->rejects_outside && (a & b & c & GX_OUTSIDE) != 0) ||
           ((a | b | c) & GX_NOT_FINITE) != 0;
}

/* Rule:     screen = clip x (1 / w) x scale + offset. For x and y the sum is truncated.
 * Evidence: documented. The truncation is console (dolphin-emu/hwtests): rounding to nearest
 *           does not reproduce the measured edges. */
ALWAYS_INLINE f32 gx_to_screen(f32 clip, f32 inverse_w, f32 scale, f32 offset, bool is_depth)
{
    const f32 scaled = f32_mul(f32_mul(clip, inverse_w), scale);
    return is_depth ? f32_add(scaled, offset) : f32_add_truncated(scaled, offset);
}

ALWAYS_INLINE int32_t gx_compute_screen_flags(f32 x, f32 y, f32 z, f32 w)
{
    const f32 max_magnitude = max_u32(max_u32(f32_abs(x), f32_abs(y)), f32_abs(z));
    const bool finite = f32_is_finite(max_magnitude), in_front = f32_order(w) > 0;
    return (finite & in_front) ? 0 : GX_OFF_SCREEN;
}

/* Clamped to +-2^29, so that differences fit in an int32_t. */
ALWAYS_INLINE int32_t gx_to_subpixel(f32 screen)
{
    return clamp_i32(f32_to_fixed(screen, GX_SUBPIXEL_FRACTION_BITS), -(1 << 29), 1 << 29);
}

#endif
