/* A liveness analysis, from the blender's output back to the registers. */
#include "n64/rdp/usage.h"

#include "n64/rdp/pixel/formats.h"

/* Bit sets of signals. Those from RDP_MEMORY on depend on no register, and have no bit. */
static uint64_t make_signals(int first, int count)
{
    return first < RDP_MEMORY ? make_bit_range(first, count) : 0;
}

/* (A - B) * C vanishes if C is 0 or A is B. */
static uint64_t get_live_inputs(const struct rdp_formula *formulas, uint64_t live_channels)
{
    uint64_t inputs = 0;
    for (int channel = 0; channel < RDP_CHANNELS; channel++) {
        const struct rdp_formula f = formulas[channel];
        if ((live_channels >> channel & 1) == 0)
            continue;
        inputs |= make_signals(f.d, 1);
        if (f.c != RDP_ZERO && f.a != f.b)
            inputs |= make_signals(f.a, 1) | make_signals(f.b, 1) | make_signals(f.c, 1);
    }
    return inputs;
}

static uint64_t get_mix_inputs(const struct rdp_mix *mix)
{
    return make_signals(mix->p, 3) | make_signals(mix->m, 3) |
           make_signals(mix->a >= RDP_SHADE_WEIGHT ? RDP_SHADE + RDP_A : mix->a, 1);
}

static uint64_t get_blender_inputs(const struct rdp_mode *mode)
{
    const struct rdp_other_modes *other = &mode->other;
    const struct rdp_mix *last = &mode->blender[RDP_LAST];
    const bool uses_m = other->force_blend || other->antialias || other->color_on_overflow;
    uint64_t live = uses_m ? get_mix_inputs(last) : make_signals(last->p, 3);

    if (last->p == RDP_FIRST_MIX || (uses_m && last->m == RDP_FIRST_MIX))
        live |= get_mix_inputs(&mode->blender[RDP_FIRST]);
    if (other->alpha_compare)
        live |= make_signals(RDP_PIXEL + RDP_A, 1);
    if (other->alpha_compare && !other->random_threshold)
        live |= make_signals(RDP_BLEND + RDP_A, 1);
    return live;
}

static bool has_any(uint64_t signals, int first, int count)
{
    return (signals & make_signals(first, count)) != 0;
}

/* Returns the live signals, and sets the members of `usage` that depend on where they are read. */
static uint64_t get_live_signals(const struct rdp_mode *mode, struct rdp_usage *usage)
{
    const struct rdp_other_modes *other = &mode->other;
    const uint64_t blender = get_blender_inputs(mode);
    const bool uses_alpha = has_any(blender, RDP_PIXEL + RDP_A, 1) && !other->alpha_from_coverage;
    uint64_t channels = blender >> RDP_PIXEL & 7;

    if (uses_alpha || other->coverage_times_alpha)
        channels |= 1U << RDP_A;
    if (other->chroma_key || mode->carries_combined)
        channels = 15;
    const uint64_t last = get_live_inputs(mode->combiner[RDP_LAST], channels);
    const uint64_t tested = other->alpha_compare ? 1U << RDP_A : 0;
    const uint64_t first =
        get_live_inputs(mode->combiner[RDP_FIRST], last >> RDP_FIRST_CYCLE | tested);

    usage->env_in_first_cycle = has_any(first, RDP_ENV, 4);
    usage->noise = has_any(first | last, RDP_NOISE, 1) || other->color_dither == RDP_COLOR_NOISE ||
                   (other->alpha_compare && other->random_threshold) ||
                   (other->alpha_dither == RDP_ALPHA_NOISE &&
                    (uses_alpha || has_any(blender, RDP_SHADE + RDP_A, 1)));
    return blender | first | last;
}

static uint32_t get_live_tiles(const struct rdp_mode *mode, uint64_t live)
{
    const bool second = has_any(live, RDP_SECOND_TEXEL, 4);
    const bool first = has_any(live, RDP_FIRST_TEXEL, 4) || has_any(live, RDP_NEXT_TEXEL, 4) ||
                       (second && mode->other.chain);
    if (mode->other.lod)
        return first || second ? rdp_get_sampled_tiles(mode) : 0;
    return (uint32_t)first << mode->tile | (uint32_t)second << (mode->tile + 1) % RDP_TILES;
}

static uint64_t select_register(enum rdp_opcode opcode, bool is_used)
{
    return (uint64_t)is_used << opcode;
}

static void add_pipeline_usage(const struct rdp_mode *mode, struct rdp_usage *usage)
{
    const struct rdp_other_modes *other = &mode->other;
    const uint64_t live = get_live_signals(mode, usage);
    const bool uses_key = other->chroma_key || has_any(live, RDP_KEY_CENTER, 6);
    const bool uses_min_lod = mode->needs_lod && (other->detail || other->sharpen);

    usage->tiles = get_live_tiles(mode, live);
    const bool converts =
        usage->tiles != 0 &&
        (!other->interpolate0 || (!other->interpolate1 && has_any(live, RDP_SECOND_TEXEL, 4)));
    usage->registers |= select_register(RDP_SET_COMBINE, true) |
                        select_register(RDP_SET_KEY_R, uses_key) |
                        select_register(RDP_SET_KEY_GB, uses_key) |
                        select_register(RDP_SET_CONVERT, converts || has_any(live, RDP_K4, 2)) |
                        select_register(RDP_SET_PRIM_COLOR,
                                        uses_min_lod || has_any(live, RDP_PRIM_LOD_FRACTION, 5)) |
                        select_register(RDP_SET_ENV_COLOR, has_any(live, RDP_ENV, 4)) |
                        select_register(RDP_SET_FOG_COLOR, has_any(live, RDP_FOG, 4)) |
                        select_register(RDP_SET_BLEND_COLOR, has_any(live, RDP_BLEND, 4)) |
                        select_register(RDP_SET_Z_IMAGE, mode->needs_depth) |
                        select_register(RDP_SET_PRIM_DEPTH, mode->needs_depth && other->prim_depth);
}

struct rdp_usage rdp_get_usage(const struct rdp_mode *mode)
{
    const struct rdp_other_modes *other = &mode->other;
    struct rdp_usage usage = {.registers = select_register(RDP_SET_OTHER_MODES, true) |
                                           select_register(RDP_SET_SCISSOR, true) |
                                           select_register(RDP_SET_COLOR_IMAGE, true)};

    if (other->cycle_type == RDP_FILL) {
        usage.registers |= select_register(RDP_SET_FILL_COLOR, true);
    } else if (other->cycle_type == RDP_COPY) {
        const bool has_threshold = other->alpha_compare && mode->color.size == RDP_8_BIT;
        usage.tiles = rdp_get_sampled_tiles(mode);
        usage.noise = has_threshold && other->random_threshold;
        usage.registers |= select_register(RDP_SET_BLEND_COLOR, has_threshold && !usage.noise);
    } else {
        add_pipeline_usage(mode, &usage);
    }
    usage.registers |= usage.tiles | usage.tiles << RDP_TILES;
    return usage;
}

/* The number of texels that an axis can address. */
static uint32_t get_axis_length(struct rdp_axis axis)
{
    const uint32_t size = (uint32_t)((axis.high >> 2) - (axis.low >> 2)) % 1024 + 1;
    return min_u32(axis.clamps ? size : 1024, axis.mask < 0 ? 1024 : (uint32_t)axis.mask + 1);
}

/* Adds `count` words from `first`, wrapping within the `size` words that start at `base`. */
static void add_words(uint64_t *set, uint32_t base, uint32_t size, uint32_t first, uint32_t count)
{
    for (count = min_u32(count, size); count > 0;) {
        const uint32_t index = base + first % size;
        const uint32_t run = min_u32(count, 64 - index % 64);
        set[index / 64] |= UINT64_MAX >> (64 - run) % 64 << index % 64;
        first += run;
        count -= run;
    }
}

void rdp_get_tmem_usage(const struct rdp_mode *mode, uint32_t tiles, uint64_t set[TMEM_SET_SIZE])
{
    const uint32_t half = TMEM_PALETTE_BASE;

    memset(set, 0, TMEM_SET_SIZE * sizeof *set);
    for (; tiles != 0; tiles &= tiles - 1) {
        const struct rdp_tile *tile = &mode->tiles[__builtin_ctz(tiles)];
        const struct rdp_set_tile *layout = &tile->layout;
        const uint32_t row_nibbles =
            get_axis_length(rdp_get_s_axis(tile)) * (uint32_t)tmem_get_texel_nibbles(layout);
        const uint32_t count =
            layout->line * (get_axis_length(rdp_get_t_axis(tile)) - 1) + divide_up(row_nibbles, 16);

        add_words(set, 0, tile->tlut || tmem_is_split(layout) ? half : 2 * half, layout->base,
                  count);
        if (tile->tlut && layout->size == RDP_4_BIT)
            add_words(set, half, half, 16 * layout->palette, 16);
        else if (tile->tlut)
            add_words(set, half, half, 0, half);
        else if (tmem_is_split(layout))
            add_words(set, half, half, layout->base, count);
    }
}
