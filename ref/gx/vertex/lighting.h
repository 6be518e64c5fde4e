/* The integer arithmetic of lighting, shared by the stage and the trace. */
#ifndef GX_VERTEX_LIGHTING_H
#define GX_VERTEX_LIGHTING_H

#include "gx/vertex/state.h"

/* Rule:     term = round(color x weight).
 * Formats:  color is u8. The weight is converted to s9.22, so it saturates at 512.
 * Evidence: our choice; the console's rounding and summation are untested. */
ALWAYS_INLINE int32_t gx_compute_light_term(int32_t color, f32 weight)
{
    const int32_t fixed = f32_to_fixed(weight, 22);
    return color * (fixed >> 22) + ((color * (fixed & 0x3fffff) + (1 << 21)) >> 22);
}

/* Rule:     (material x (I + (I >> 7))) >> 8, where I = clamp(illumination, 0, 255).
 * Evidence: console (dolphin-emu/hwtests), for all 65,536 pairs. */
ALWAYS_INLINE int32_t gx_apply_illumination(int32_t material, int32_t illumination)
{
    const int32_t clamped = clamp_i32(illumination, 0, 255);
    return material * (clamped + (clamped >> 7)) >> 8;
}

#endif
