/* Traces a fragment of 1- or 2-cycle mode from the arrays of its batch. */
#include "n64/debug/observer.h"

struct fragment {
    const struct env *env;
    const struct rdp_batch *batch;
    const struct rdp_mode *mode;
    int32_t lane;
};

/* The name of the color or scalar that `signal` belongs to. */
static const char *get_signal_name(int signal)
{
    static const struct {
        int first;
        const char *name;
    } runs[] = {
        {RDP_ZERO, "0"},
        {RDP_ONE, "1"},
        {RDP_K4, "K4"},
        {RDP_K5, "K5"},
        {RDP_PRIM_LOD_FRACTION, "primitive LOD fraction"},
        {RDP_PRIM, "primitive"},
        {RDP_ENV, "environment"},
        {RDP_FOG, "fog"},
        {RDP_BLEND, "blend color"},
        {RDP_KEY_CENTER, "key center"},
        {RDP_KEY_SCALE, "key scale"},
        {RDP_SHADE, "shade"},
        {RDP_FIRST_TEXEL, "texel 0"},
        {RDP_SECOND_TEXEL, "texel 1"},
        {RDP_NEXT_TEXEL, "next pixel's texel 0"},
        {RDP_LOD_FRACTION, "LOD fraction"},
        {RDP_NOISE, "noise"},
        {RDP_CARRIED, "previous pixel's combined"},
        {RDP_FIRST_CYCLE, "combined"},
        {RDP_PIXEL, "pixel"},
        {RDP_MEMORY, "memory"},
        {RDP_PREVIOUS_MEMORY, "previous pixel's memory"},
        {RDP_FIRST_MIX, "first cycle"},
        {RDP_SHADE_WEIGHT, "shade"},
        {RDP_SHADE_WEIGHT + 1, "next pixel's shade"},
    };
    size_t run = COUNT_OF(runs) - 1;
    while (runs[run].first > signal)
        run--;
    return runs[run].name;
}

static int32_t get_signal(const struct fragment *f, int signal)
{
    return f->batch->signal[signal][f->lane];
}

static void trace_rgb(const struct fragment *f, const char *name, const rdp_lanes16 *color)
{
    trace_rgba(f->env, name, color[RDP_R][f->lane], color[RDP_G][f->lane], color[RDP_B][f->lane]);
}

static void trace_color(const struct fragment *f, const char *name, int signal)
{
    trace_rgba(f->env, name, get_signal(f, signal), get_signal(f, signal + 1),
               get_signal(f, signal + 2), get_signal(f, signal + 3));
}

static void trace_flag(const struct fragment *f, const char *name, const int16_t *flag)
{
    trace_named(f->env, name, flag[f->lane], "no yes");
}

static void explain_rasterizer(const struct fragment *f)
{
    const struct rdp_batch *batch = f->batch;
    trace_hex(f->env, "sample mask", batch->samples[f->lane] & 255);
    trace_fixed(f->env, "coverage", 3, batch->covered[f->lane]);
    trace_fixed(f->env, "first sample", 2, batch->offset_x[f->lane], batch->offset_y[f->lane]);
    trace_color(f, "shade", RDP_SHADE);
    if (f->mode->needs_depth)
        trace_fixed(f->env, "depth", 3, batch->z[f->lane]);
}

static void explain_combiner(const struct fragment *f, enum rdp_cycle cycle)
{
    const struct rdp_formula *c = f->mode->combiner[cycle];
    const bool by_alpha =
        c[RDP_R].c == c[RDP_G].c && c[RDP_R].c >= RDP_PRIM && c[RDP_R].c != RDP_LOD_FRACTION;

    trace_open(f->env, NULL, "combiner cycle %d", f->mode->two_cycles ? (int)cycle : 0);
    trace_text(f->env, "color formula", "(%s - %s) * %s%s + %s", get_signal_name(c[RDP_R].a),
               get_signal_name(c[RDP_R].b), get_signal_name(c[RDP_R].c), by_alpha ? " alpha" : "",
               get_signal_name(c[RDP_R].d));
    trace_text(f->env, "alpha formula", "(%s - %s) * %s + %s", get_signal_name(c[RDP_A].a),
               get_signal_name(c[RDP_A].b), get_signal_name(c[RDP_A].c),
               get_signal_name(c[RDP_A].d));
    trace_rgba(f->env, "a", get_signal(f, c[0].a), get_signal(f, c[1].a), get_signal(f, c[2].a),
               get_signal(f, c[3].a));
    trace_rgba(f->env, "b", get_signal(f, c[0].b), get_signal(f, c[1].b), get_signal(f, c[2].b),
               get_signal(f, c[3].b));
    trace_rgba(f->env, "c", rdp_extend_factor(get_signal(f, c[0].c)),
               rdp_extend_factor(get_signal(f, c[1].c)), rdp_extend_factor(get_signal(f, c[2].c)),
               rdp_extend_factor(get_signal(f, c[3].c)));
    trace_rgba(f->env, "d", get_signal(f, c[0].d), get_signal(f, c[1].d), get_signal(f, c[2].d),
               get_signal(f, c[3].d));
    trace_color(f, "output", cycle == RDP_FIRST ? RDP_FIRST_CYCLE : RDP_LAST_CYCLE);
    trace_close(f->env);
}

static void explain_alpha(const struct fragment *f)
{
    const struct rdp_other_modes *other = &f->mode->other;
    const struct rdp_batch *batch = f->batch;

    trace_text(f->env, "alpha source", "%s",
               other->alpha_from_coverage
                   ? (other->coverage_times_alpha ? "coverage times alpha" : "coverage")
                   : (other->chroma_key ? "chroma key" : "combiner"));
    if (other->alpha_dither != RDP_NO_ALPHA_DITHER)
        trace_integer(f->env, "alpha dither", batch->alpha_dither[f->lane]);
    trace_color(f, "pixel color", RDP_PIXEL);
    if (!other->alpha_compare)
        return;

    trace_open(f->env, NULL, "alpha compare");
    trace_integer(f->env, f->mode->two_cycles ? "alpha of the next pixel's first cycle" : "alpha",
                  batch->tested_alpha[f->lane]);
    if (other->random_threshold)
        trace_integer(f->env, "random threshold", batch->noise[f->lane] >> 16 & 255);
    else
        trace_integer(f->env, "threshold", f->mode->constants[RDP_BLEND + RDP_A]);
    trace_flag(f, "passes", batch->alpha_passes);
    trace_close(f->env);
}

static void explain_memory(const struct fragment *f)
{
    const struct rdp_batch *batch = f->batch;

    if (f->mode->reads_memory)
        trace_rgb(f, "memory color", &batch->signal[RDP_MEMORY]);
    trace_fixed(f->env, "memory coverage", 3, batch->memory_coverage[f->lane] + 1);
    trace_flag(f, "coverage overflows", batch->overflow);
    if (f->mode->other.z_test) {
        trace_open(f->env, NULL, "depth test");
        trace_named(f->env, "mode", f->mode->other.z_mode,
                    "opaque interpenetrating translucent decal");
        trace_fixed(f->env, "depth", 3, batch->z[f->lane]);
        trace_fixed(f->env, "memory depth", 3, batch->memory_z[f->lane]);
        trace_integer(f->env, "slope codes of pixel and memory", batch->slope_code,
                      batch->memory_slope[f->lane]);
        trace_fixed(f->env, "margin", 3, 8 << batch->margin_log[f->lane]);
        trace_flag(f, "passes", batch->depth_passes);
        trace_close(f->env);
    }
    if (batch->coverage[f->lane] != batch->covered[f->lane])
        trace_fixed(f->env, "final coverage", 3, batch->coverage[f->lane]);
}

static const char *describe_blend_choice(const struct fragment *f)
{
    switch (f->batch->choice[f->lane]) {
    case RDP_OUTPUT_M:
        return "m, since the coverage does not overflow";
    case RDP_OUTPUT_P:
        return f->batch->blending[f->lane] ? "p, since the pixel is opaque"
                                           : "p, since blending is off here";
    default:
        return f->mode->other.force_blend ? "the weighted sum"
                                          : "the weighted sum, over the sum of the weights";
    }
}

static void explain_blender(const struct fragment *f, enum rdp_cycle cycle)
{
    static const char *const b_names[] = {"(1 - a)", "memory coverage", "1", "0"};
    const struct rdp_batch *batch = f->batch;
    const struct rdp_mix *mix = &f->mode->blender[cycle];
    const int choice = cycle == RDP_FIRST ? RDP_OUTPUT_MIX : batch->choice[f->lane];

    trace_open(f->env, NULL, "blender cycle %d", f->mode->two_cycles ? (int)cycle : 0);
    trace_text(f->env, "formula", "%s * %s%s + %s * %s", get_signal_name(mix->p),
               get_signal_name(mix->a), mix->a == RDP_ZERO ? "" : " alpha", get_signal_name(mix->m),
               b_names[mix->b]);
    if (choice != RDP_OUTPUT_M)
        trace_rgb(f, "p", &batch->signal[mix->p]);
    if (choice != RDP_OUTPUT_P)
        trace_rgb(f, "m", &batch->signal[mix->m]);
    if (choice == RDP_OUTPUT_MIX)
        trace_fixed(f->env, "weights", 5, batch->weight_p[cycle][f->lane],
                    batch->weight_m[cycle][f->lane]);
    if (cycle == RDP_LAST)
        trace_text(f->env, "takes", "%s", describe_blend_choice(f));
    trace_rgb(f, "output", cycle == RDP_FIRST ? &batch->signal[RDP_FIRST_MIX] : batch->blended);
    trace_close(f->env);
}

static void explain_write(const struct fragment *f)
{
    const struct rdp_batch *batch = f->batch;
    const enum rdp_color_dither dither = f->mode->other.color_dither;

    if (dither == RDP_COLOR_NOISE)
        trace_integer(f->env, "dither threshold", batch->color_dither[RDP_R][f->lane],
                      batch->color_dither[RDP_G][f->lane], batch->color_dither[RDP_B][f->lane]);
    else if (dither != RDP_NO_COLOR_DITHER)
        trace_integer(f->env, "dither threshold", batch->color_dither[0][f->lane]);
    if (dither != RDP_NO_COLOR_DITHER)
        trace_rgb(f, "dithered", batch->output);
    trace_fixed(f->env, "stored coverage", 3, batch->new_coverage[f->lane] + 1);
    if (f->mode->other.z_write)
        trace_hex(f->env, "stored depth word", rdram_swap_bytes(batch->depth_words.data[f->lane]));
}

void rdp_explain_lane(const struct rdp_observer *observer, struct rdp_batch *batch, int32_t lane)
{
    const struct fragment fragment = {observer->env, batch, batch->mode, lane};
    const bool two_cycles = batch->mode->two_cycles;

    explain_rasterizer(&fragment);
    if (batch->covered[lane] == 0)
        return;
    rdp_explain_texturing(observer, batch, lane);
    if (two_cycles)
        explain_combiner(&fragment, RDP_FIRST);
    explain_combiner(&fragment, RDP_LAST);
    explain_alpha(&fragment);
    explain_memory(&fragment);
    if (!batch->written[lane])
        return;
    if (two_cycles)
        explain_blender(&fragment, RDP_FIRST);
    explain_blender(&fragment, RDP_LAST);
    explain_write(&fragment);
}
