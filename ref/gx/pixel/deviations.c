#include "gx/pixel/deviations.h"

#include "base/softfloat.h"
#include "gx/pixel/mesh.h"
#include "gx/texture/deviations.h"

struct gx_texture_key gx_deviate_texture(struct env *env, struct gx_texture_key key)
{
    key.nibbles_swapped =
        key.format == GX_TEXEL_C4 && env_query_rule(env, RULE_C4_LOW_NIBBLE_FIRST);
    key.consecutive_levels = key.preloaded && key.levels > 1 && key.format != GX_TEXEL_RGBA8 &&
                             env_query_rule(env, RULE_PRELOADED_LEVELS_CONSECUTIVE);
    return key;
}

static enum gx_wrap deviate_wrap(struct env *env, enum gx_wrap wrap)
{
    return wrap == GX_WRAP_MIRROR && env_query_rule(env, RULE_MIRROR_AS_REPEAT) ? GX_WRAP_REPEAT
                                                                                : wrap;
}

struct gx_tex_mode gx_deviate_tex_mode(struct env *env, struct gx_tex_mode mode)
{
    if ((mode.magnify_linear || mode.minify_linear) && env_query_rule(env, RULE_ALWAYS_NEAREST))
        mode.magnify_linear = mode.minify_linear = false;
    if (mode.anisotropy != 0 && env_query_rule(env, RULE_DOLPHIN_NO_ANISOTROPY))
        mode.anisotropy = 0;
    mode.wrap_s = deviate_wrap(env, mode.wrap_s);
    mode.wrap_t = deviate_wrap(env, mode.wrap_t);
    return mode;
}

struct gx_tex_tlut gx_deviate_tlut(struct env *env, struct gx_tex_tlut tlut)
{
    if (tlut.format == GX_PALETTE_RGB5A3 && env_query_rule(env, RULE_TLUT_565_FOR_5A3))
        tlut.format = GX_PALETTE_RGB565;
    return tlut;
}

void gx_deviate_palette(struct env *env, struct gx_palette *palette)
{
    if (palette->tlut.format == GX_PALETTE_IA8 && env_query_rule(env, RULE_TLUT_IA8_SWAPPED))
        for (uint32_t i = 0; i < palette->count; i++)
            palette->colors[i] =
                gx_decode_palette_entry(GX_PALETTE_IA8, gx_swap_entry(palette->entries[i]));
}

struct gx_ind_command gx_deviate_ind_command(struct env *env, struct gx_ind_command command)
{
    if (command.matrix != 0 && command.bias != 0 && env_query_rule(env, RULE_INDIRECT_BIAS_IGNORED))
        command.bias = 0;
    return command;
}

struct gx_tev_operation gx_deviate_operation(struct env *env, struct gx_tev_operation operation)
{
    const bool biased = operation.bias == GX_BIAS_ADD_HALF || operation.bias == GX_BIAS_SUB_HALF;
    if (biased && env_query_rule(env, RULE_TEV_BIAS_IGNORED))
        operation.bias = GX_BIAS_ZERO;
    if (!operation.clamp && env_query_rule(env, RULE_TEV_ALWAYS_CLAMPS))
        operation.clamp = true;
    return operation;
}

enum gx_fog_curve gx_deviate_fog_curve(struct env *env, enum gx_fog_curve curve)
{
    return curve >= GX_CURVE_EXP && env_query_rule(env, RULE_FOG_ALWAYS_LINEAR) ? GX_CURVE_LINEAR
                                                                                : curve;
}

/* In this reading, 10 entries span `half_width` pixels, from the edge to the center, and the two of
 * each register are exchanged. An entry is a distance k, as u6.6 in units of `half_width`. The
 * factor at an offset x, in the same units, is the length of (x / k, 1). */
static uint16_t compute_distance_factor(const uint16_t *entries, int32_t pixels, int32_t half_width)
{
    const int32_t last = GX_FOG_RANGE_STEPS - 1;
    const int32_t position = last * max_i32(half_width - pixels, 0);
    const int32_t index = position / half_width;
    const int32_t remainder = position % half_width;
    const int32_t distance = entries[index ^ 1] * (half_width - remainder) +
                             entries[min_i32(index + 1, last) ^ 1] * remainder;
    const f32 slope = f32_div(f32_from_int(pixels), f32_from_fixed(max_i32(distance, 1), 6));
    const f32 factor = f32_sqrt(f32_add(F32_ONE, f32_mul(slope, slope)));
    return (uint16_t)min_i32(f32_to_fixed(factor, 8), 0xfff);
}

void gx_deviate_fog_range(struct env *env, const uint32_t *bp, struct gx_fog *fog)
{
    if (!fog->range.enable || !env_query_rule(env, RULE_FOG_RANGE_AS_DISTANCE))
        return;

    /* The viewport is not pixel state, so the scissor gives the screen's width. */
    const int32_t width = (int32_t)gx_scissor_decode(bp[GX_BP_SCISSOR_BOTTOM_RIGHT]).x -
                          (int32_t)gx_scissor_decode(bp[GX_BP_SCISSOR_TOP_LEFT]).x + 1;
    const struct gx_fog original = *fog;
    for (int32_t n = 1; n <= GX_FOG_RANGE_STEPS; n++)
        fog->range_factor[n] = compute_distance_factor(
            original.range_factor + 1, n * GX_FOG_RANGE_STEP, max_i32(width / 2, 1));
}

struct gx_depth_layout gx_deviate_depth_layout(struct env *env, struct gx_pe_control control)
{
    if (control.format == GX_EFB_RGB565 && env_query_rule(env, RULE_DEPTH_16_KEEPS_24))
        control.format = GX_EFB_Z24;
    return gx_get_depth_layout(control);
}

struct gx_zmode gx_deviate_zmode(struct env *env, struct gx_zmode mode)
{
    if (mode.test && mode.func == GX_COMPARE_LEQUAL && env_query_rule(env, RULE_LEQUAL_AS_LESS))
        mode.func = GX_COMPARE_LESS;
    return mode;
}

struct gx_field_mask gx_deviate_field_mask(struct env *env, struct gx_field_mask fields)
{
    if (fields.even != fields.odd && env_query_rule(env, RULE_FIELD_MASK_SWAPPED))
        return (struct gx_field_mask){.even = fields.odd, .odd = fields.even};
    return fields;
}

void gx_deviate_interpolation(struct env *env, struct gx_pixel_state *state)
{
    state->screen_linear_colors =
        state->channels != 0 && env_query_rule(env, RULE_COLORS_SCREEN_LINEAR);

    struct gx_sampling *sampling = &state->sampling;
    sampling->fine_grid |= env_query_rule(env, RULE_DOLPHIN_SAMPLE_POINT);
    if (!sampling->fine_grid && (state->channels | state->coords) != 0 &&
        env_query_rule(env, RULE_ATTRIBUTES_OFF_CENTER))
        sampling->attributes = gx_convert_twelfths(7);
    if (state->has_depth && env_query_rule(env, RULE_DOLPHIN_DEPTH_PLANE))
        sampling->exact_depth = sampling->unwrapped_depth = true;
}

uint8_t gx_deviate_missing_coord(struct env *env, uint8_t slot)
{
    return env_query_rule(env, RULE_TEXCOORD_OUT_OF_RANGE_ZERO) ? GX_SLOT_ZERO : slot;
}
