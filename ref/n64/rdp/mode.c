/* Decodes the input selectors of the combiner and the blender.
 * Evidence: documented (the selectors); emulator (angrylion) for their meaning in each cycle. */
#include "n64/rdp/mode.h"

enum { SOURCE_COUNT = 6 };

/* Selectors 0 to 5: COMBINED, TEXEL0, TEXEL1, PRIMITIVE, SHADE, ENVIRONMENT. The texels advance
 * by one in each cycle, so TEXEL1 of a pixel's last cycle is the next pixel's first texel. */
static const uint8_t only_cycle_sources[SOURCE_COUNT] = {
    RDP_CARRIED, RDP_FIRST_TEXEL, RDP_NEXT_TEXEL, RDP_PRIM, RDP_SHADE, RDP_ENV};
static const uint8_t first_cycle_sources[SOURCE_COUNT] = {
    RDP_CARRIED, RDP_FIRST_TEXEL, RDP_SECOND_TEXEL, RDP_PRIM, RDP_SHADE, RDP_ENV};
static const uint8_t second_cycle_sources[SOURCE_COUNT] = {
    RDP_FIRST_CYCLE, RDP_SECOND_TEXEL, RDP_NEXT_TEXEL, RDP_PRIM, RDP_SHADE, RDP_ENV};

struct selectors {
    uint32_t a, b, c, d;
};

static uint8_t select_input(const uint8_t *sources, uint32_t selector, int channel, int signal_6,
                            int signal_7)
{
    if (selector < SOURCE_COUNT)
        return (uint8_t)(sources[selector] + channel);
    return (uint8_t)(selector == 6 ? signal_6 : selector == 7 ? signal_7 : RDP_ZERO);
}

static uint8_t select_color_c(const uint8_t *sources, uint32_t selector, int channel)
{
    static const uint8_t scalars[] = {RDP_LOD_FRACTION, RDP_PRIM_LOD_FRACTION, RDP_K5};
    if (selector < 7)
        return select_input(sources, selector, channel, RDP_KEY_SCALE + channel, RDP_ZERO);
    if (selector < 13)
        return (uint8_t)(sources[selector - 7] + RDP_A);
    return selector < 16 ? scalars[selector - 13] : RDP_ZERO;
}

static void decode_combiner_cycle(struct rdp_formula *formulas, const uint8_t *sources,
                                  struct selectors color, struct selectors alpha)
{
    for (int channel = RDP_R; channel <= RDP_B; channel++)
        formulas[channel] = (struct rdp_formula){
            select_input(sources, color.a, channel, RDP_ONE, RDP_NOISE),
            select_input(sources, color.b, channel, RDP_KEY_CENTER + channel, RDP_K4),
            select_color_c(sources, color.c, channel),
            select_input(sources, color.d, channel, RDP_ONE, RDP_ZERO),
        };
    formulas[RDP_A] = (struct rdp_formula){
        select_input(sources, alpha.a, RDP_A, RDP_ONE, RDP_ZERO),
        select_input(sources, alpha.b, RDP_A, RDP_ONE, RDP_ZERO),
        alpha.c == 0 ? RDP_LOD_FRACTION
                     : select_input(sources, alpha.c, RDP_A, RDP_PRIM_LOD_FRACTION, RDP_ZERO),
        select_input(sources, alpha.d, RDP_A, RDP_ONE, RDP_ZERO),
    };
}

/* 1-cycle mode uses the second cycle's selectors. */
static void decode_combiner(const struct rdp_registers *registers, struct rdp_mode *mode)
{
    const struct rdp_combine *c = &registers->combine;
    if (!registers->combine_set) {
        for (int i = 0; i < 2 * RDP_CHANNELS; i++)
            mode->combiner[i % 2][i / 2] = (struct rdp_formula){RDP_ONE, RDP_ONE, RDP_ONE, RDP_ONE};
        return;
    }
    if (mode->two_cycles)
        decode_combiner_cycle(
            mode->combiner[RDP_FIRST], first_cycle_sources,
            (struct selectors){c->color_a0, c->color_b0, c->color_c0, c->color_d0},
            (struct selectors){c->alpha_a0, c->alpha_b0, c->alpha_c0, c->alpha_d0});
    decode_combiner_cycle(mode->combiner[RDP_LAST],
                          mode->two_cycles ? second_cycle_sources : only_cycle_sources,
                          (struct selectors){c->color_a1, c->color_b1, c->color_c1, c->color_d1},
                          (struct selectors){c->alpha_a1, c->alpha_b1, c->alpha_c1, c->alpha_d1});
}

/* 1-cycle mode uses the first cycle's selectors. */
static void decode_blender(struct rdp_mode *mode)
{
    const struct rdp_other_modes *o = &mode->other;
    const uint8_t memory = mode->two_cycles ? RDP_PREVIOUS_MEMORY : RDP_MEMORY;
    const uint8_t colors0[] = {RDP_PIXEL, memory, RDP_BLEND, RDP_FOG};
    const uint8_t colors1[] = {RDP_FIRST_MIX, RDP_MEMORY, RDP_BLEND, RDP_FOG};
    const uint8_t alphas0[] = {RDP_PIXEL + RDP_A, RDP_FOG + RDP_A, RDP_SHADE_WEIGHT, RDP_ZERO};
    const uint8_t alphas1[] = {RDP_PIXEL + RDP_A, RDP_FOG + RDP_A, RDP_SHADE_WEIGHT + 1, RDP_ZERO};

    mode->blender[mode->two_cycles ? RDP_FIRST : RDP_LAST] = (struct rdp_mix){
        colors0[o->blend_p0], colors0[o->blend_m0], alphas0[o->blend_a0], o->blend_b0};
    if (mode->two_cycles)
        mode->blender[RDP_LAST] = (struct rdp_mix){colors1[o->blend_p1], colors1[o->blend_m1],
                                                   alphas1[o->blend_a1], o->blend_b1};
}

static void set_color(int16_t *signals, struct rdp_color color)
{
    signals[RDP_R] = (int16_t)color.r;
    signals[RDP_G] = (int16_t)color.g;
    signals[RDP_B] = (int16_t)color.b;
    signals[RDP_A] = (int16_t)color.a;
}

static void decode_constants(const struct rdp_registers *r, struct rdp_mode *mode)
{
    const uint32_t centers[] = {r->key_r.center_r, r->key_gb.center_g, r->key_gb.center_b};
    const uint32_t scales[] = {r->key_r.scale_r, r->key_gb.scale_g, r->key_gb.scale_b};
    const uint32_t widths[] = {r->key_r.width_r, r->key_gb.width_g, r->key_gb.width_b};
    const int32_t k[] = {r->convert.k0, r->convert.k1, r->convert.k2, r->convert.k3};
    int16_t *constants = mode->constants;

    constants[RDP_ONE] = 256;
    constants[RDP_K4] = rdp_extend_addend((int32_t)r->convert.k4);
    constants[RDP_K5] = rdp_extend_addend((int32_t)r->convert.k5);
    constants[RDP_PRIM_LOD_FRACTION] = (int16_t)r->prim.lod_fraction;
    set_color(constants + RDP_PRIM, (struct rdp_color){r->prim.r, r->prim.g, r->prim.b, r->prim.a});
    set_color(constants + RDP_ENV, r->env);
    set_color(constants + RDP_FOG, r->fog);
    set_color(constants + RDP_BLEND, r->blend);
    for (int channel = RDP_R; channel <= RDP_B; channel++) {
        constants[RDP_KEY_CENTER + channel] = (int16_t)centers[channel];
        constants[RDP_KEY_SCALE + channel] = (int16_t)scales[channel];
        mode->key_width[channel] = (int32_t)widths[channel];
    }
    for (int i = 0; i < 4; i++)
        mode->yuv_factors[i] = r->convert_set ? 2 * k[i] + 1 : 0;
}

/* A bit set of signals. All that the combiner can select are below 64. */
static uint64_t get_formula_inputs(struct rdp_formula formula)
{
    return make_bit_range(formula.a, 1) | make_bit_range(formula.b, 1) |
           make_bit_range(formula.c, 1) | make_bit_range(formula.d, 1);
}

static void analyze_combiner(struct rdp_mode *mode)
{
    const struct rdp_other_modes *other = &mode->other;
    const uint64_t texturing = make_bit_range(RDP_FIRST_TEXEL, RDP_NOISE - RDP_FIRST_TEXEL);
    uint64_t inputs = 0;
    for (int channel = 0; channel < RDP_CHANNELS; channel++)
        inputs |= get_formula_inputs(mode->combiner[RDP_FIRST][channel]) |
                  get_formula_inputs(mode->combiner[RDP_LAST][channel]);

    mode->needs_next_texel = (inputs & make_bit_range(RDP_NEXT_TEXEL, 4)) != 0;
    mode->needs_second_texel = (inputs & make_bit_range(RDP_SECOND_TEXEL, 4)) != 0;
    mode->carries_combined = (inputs & make_bit_range(RDP_CARRIED, 4)) != 0;
    mode->prefetches_next_row =
        mode->two_cycles &&
        (mode->needs_next_texel ||
         (other->alpha_compare &&
          (get_formula_inputs(mode->combiner[RDP_FIRST][RDP_A]) & texturing) != 0));
    mode->needs_first_texel =
        (inputs & make_bit_range(RDP_FIRST_TEXEL, 4)) != 0 || mode->needs_next_texel ||
        (mode->needs_second_texel && (other->chain || mode->prefetches_next_row));
    mode->needs_lod = bit(inputs, RDP_LOD_FRACTION) || (other->lod && (inputs & texturing) != 0);
    mode->needs_noise = bit(inputs, RDP_NOISE) || other->color_dither == RDP_COLOR_NOISE ||
                        other->alpha_dither == RDP_ALPHA_NOISE ||
                        (other->alpha_compare && other->random_threshold);
}

static void analyze_blender(struct rdp_mode *mode)
{
    const struct rdp_other_modes *other = &mode->other;
    const struct rdp_mix *first = &mode->blender[RDP_FIRST];
    const struct rdp_mix *last = &mode->blender[RDP_LAST];

    mode->needs_depth = other->z_test || other->z_write;
    mode->reads_memory = other->image_read || mode->color.size == RDP_4_BIT;
    mode->can_blend = other->force_blend || other->antialias;
    mode->mixes_previous = first->p == RDP_PREVIOUS_MEMORY || first->m == RDP_PREVIOUS_MEMORY ||
                           first->b == RDP_B_MEMORY;

    /* Without image read, only rejected pixels blend their edges, and on a 16-bit target the
     * color of a rejected pixel has no effect. */
    const bool outputs_m = other->force_blend || other->color_on_overflow ||
                           (other->antialias && mode->color.size != RDP_16_BIT);
    mode->uses_stale_memory =
        !mode->reads_memory && (last->p == RDP_MEMORY || (last->m == RDP_MEMORY && outputs_m));
    mode->looks_ahead = mode->needs_next_texel || last->a == RDP_SHADE_WEIGHT + 1 ||
                        (mode->two_cycles && (other->alpha_compare || mode->carries_combined));
}

void rdp_decode_mode(const struct rdp_registers *registers, uint32_t tile, uint32_t top_level,
                     struct rdp_mode *mode)
{
    *mode = (struct rdp_mode){
        .serial = mode->serial + 1,
        .other = registers->other,
        .scissor = registers->scissor,
        .color = registers->color_image,
        .depth = rdp_make_depth_surface(registers->z_address, registers->color_image.width),
        .tile = tile,
        .top_level = top_level,
        .prim_depth = registers->prim_depth,
        .fill_color = registers->fill_color,
        .min_lod = (int32_t)registers->prim.min_lod,
        .two_cycles = registers->other.cycle_type == RDP_2_CYCLE,
    };
    for (int i = 0; i < RDP_TILES; i++)
        mode->tiles[i] = (struct rdp_tile){registers->layouts[i], registers->bounds[i],
                                           mode->other.tlut, mode->other.tlut_ia};
    decode_constants(registers, mode);

    if (mode->other.cycle_type == RDP_COPY) {
        mode->needs_first_texel = true;
        mode->needs_lod = mode->other.lod;
    } else if (mode->other.cycle_type != RDP_FILL) {
        decode_combiner(registers, mode);
        decode_blender(mode);
        analyze_combiner(mode);
        analyze_blender(mode);
    }
}

uint32_t rdp_get_sampled_tiles(const struct rdp_mode *mode)
{
    uint32_t tile_set = (mode->needs_first_texel ? 1U : 0U) | (mode->needs_second_texel ? 2U : 0U);
    if (tile_set != 0 && mode->other.lod) {
        const bool has_extra_tile = mode->other.detail || mode->other.sharpen;
        tile_set = (2U << (mode->top_level + has_extra_tile)) - 1;
    }
    tile_set <<= mode->tile;
    return (tile_set | tile_set >> RDP_TILES) % (1U << RDP_TILES);
}
