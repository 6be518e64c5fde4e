#include "gx/vertex/state.h"

#include <string.h>

/* The maximum absolute screen coordinate. It leaves the widest line within the rasterizer's
 * range. */
#define SCREEN_MAX_COORDINATE 16000

/* Rule:     the guard band is -2w <= x, y <= 2w.
 * Evidence: console (dolphin-emu/hwtests) that drawing reaches x = -2w; the rest is our choice. */
struct gx_viewport gx_viewport_decode(const struct gx_xf *xf)
{
    struct gx_viewport v = {
        .no_clipping =
            gx_clip_disable_decode(gx_xf_read_register(xf, GX_XF_CLIP_DISABLE)).no_clipping};
    const f32 band = v.no_clipping ? f32_from_int(1 << 20) : F32_TWO;
    const f32 limit = f32_from_int(SCREEN_MAX_COORDINATE);

    for (uint32_t axis = 0; axis < 3; axis++) {
        v.scale[axis] = gx_xf_read_register(xf, GX_XF_VIEWPORT + axis);
        v.offset[axis] = gx_xf_read_register(xf, GX_XF_VIEWPORT + 3 + axis);
    }
    for (int axis = 0; axis < 2; axis++) {
        const f32 a = f32_div(f32_sub(limit, v.offset[axis]), v.scale[axis]);
        const f32 b = f32_div(f32_sub(f32_negate(limit), v.offset[axis]), v.scale[axis]);
        v.guard_min[axis] = f32_max(f32_min(a, b), f32_negate(band));
        v.guard_max[axis] = f32_min(f32_max(a, b), band);
        v.guard_is_narrow |= f32_less(f32_negate(F32_ONE), v.guard_min[axis]) ||
                             f32_less(v.guard_max[axis], F32_ONE);
    }
    return v;
}

/* Sizes are in sixths of a pixel. Offset codes 0..5 mean 0, 1/16, 1/8, 1/4, 1/2 and 1. */
static struct gx_sprite_state decode_sprite(uint32_t size, uint32_t offset)
{
    return (struct gx_sprite_state){
        .half_size = f32_from_fixed((int32_t)((size << 16) + 6) / 12, 16),
        .texture_offset = offset == 0 ? 0 : f32_from_fixed(1, 5 - (int32_t)min_u32(offset, 5)),
    };
}

static void decode_primitives(const uint32_t *bp, struct gx_vertex_state *state)
{
    const struct gx_line_point sizes = gx_line_point_decode(bp[GX_BP_LINE_POINT]);

    state->cull = gx_gen_mode_decode(bp[GX_BP_GEN_MODE]).cull;
    state->line = decode_sprite(sizes.line_width, sizes.line_offset);
    state->point = decode_sprite(sizes.point_size, sizes.point_offset);
    state->half_aspect = sizes.half_aspect;
    for (uint32_t n = 0; state->coords_out >> n != 0; n++) {
        const struct gx_coord_scale s = gx_coord_scale_decode(bp[GX_BP_COORD_S + 2 * n]);
        state->line.offset_coords |= (uint8_t)(s.line_offset << n);
        state->point.offset_coords |= (uint8_t)(s.point_offset << n);
    }
}

/* GX_INPUTS for a row that holds no vector. */
static enum gx_input_id get_row_input(enum gx_source_row row)
{
    static const enum gx_input_id inputs[] = {GX_IN_POSITION, GX_IN_NORMAL, GX_INPUTS,
                                              GX_IN_BINORMAL, GX_IN_TANGENT};
    if (row < GX_ROW_TEX0)
        return inputs[row];
    return row < GX_ROWS ? GX_IN_TEX0 + (row - GX_ROW_TEX0) : GX_INPUTS;
}

/* The reason why the output of texgen n is undefined, or NULL. */
static const char *find_texgen_error(const struct gx_xf *xf, uint32_t n)
{
    for (;;) {
        const struct gx_texgen texgen = gx_texgen_decode(gx_xf_read_register(xf, GX_XF_TEXGEN + n));
        if (texgen.type > GX_TEXGEN_COLOR1)
            return "has an undefined type";
        if (texgen.type == GX_TEXGEN_REGULAR && get_row_input(texgen.source_row) == GX_INPUTS)
            return "multiplies a source row that holds no vector";
        if (texgen.type != GX_TEXGEN_BUMP)
            return NULL;
        if (texgen.bump_source >= n)
            return "is a bump whose source is not an earlier coordinate";
        n = texgen.bump_source;
    }
}

static struct gx_texgen_state decode_texgen(const struct gx_xf *xf, const struct gx_layout *layout,
                                            struct gx_texgen texgen, uint32_t n)
{
    const struct gx_post_texgen post =
        gx_post_texgen_decode(gx_xf_read_register(xf, GX_XF_POST_TEXGEN + n));
    const bool dual = gx_dual_texture_decode(gx_xf_read_register(xf, GX_XF_DUAL_TEXTURE)).enable;
    struct gx_texgen_state t = {.type = texgen.type, .input = get_row_input(texgen.source_row)};

    if (t.type == GX_TEXGEN_REGULAR) {
        /* An absent NBT vector is a latched one, which may be of any type. */
        const struct gx_input *input = &layout->input[t.input];
        t.regular = (struct gx_regular_texgen){
            .third_from_source = texgen.abc1 && t.input < GX_IN_TEX0,
            .replaces_nans = input->type == GX_NUMBER_F32 ||
                             (input->mode == GX_INPUT_NONE && t.input < GX_IN_TEX0),
            .stq = texgen.stq,
            .normalize = dual && post.normalize,
            .post = dual,
            .handles_zero_q = true,
            .post_row = (uint8_t)post.row,
        };
    } else if (t.type == GX_TEXGEN_BUMP) {
        t.bump.source = (uint8_t)texgen.bump_source;
        t.bump.light = (uint8_t)texgen.bump_light;
    } else {
        t.srtg.channel = t.type == GX_TEXGEN_COLOR1;
    }
    return t;
}

static void add_texgen_requirements(struct gx_required_values *required,
                                    const struct gx_texgen_state *t)
{
    if (t->type == GX_TEXGEN_REGULAR) {
        required->inputs |= 1U << t->input;
    } else if (t->type == GX_TEXGEN_BUMP) {
        required->inputs |= 1U << GX_IN_NORMAL | 1U << GX_IN_BINORMAL | 1U << GX_IN_TANGENT;
        required->inputs |= t->deviations.bump_from_input ? 1U << t->input : 0;
        required->coords |= 1U << t->bump.source;
        required->lights |= 1U << t->bump.light;
        required->basis = true;
    } else {
        required->inputs |= t->deviations.srtg_unlit ? 1U << (GX_IN_COLOR0 + t->srtg.channel) : 0;
        required->channels |= 1U << t->srtg.channel;
    }
}

/* In descending order, since a bump texgen adds its source to the required coordinates. The best
 * reading of an undefined texgen is a regular one from TEX0. */
static enum goldpipe_status decode_texgens(struct env *env, const struct gx_registers *registers,
                                           bool all_outputs, struct gx_vertex_state *state)
{
    const struct gx_xf *xf = registers->xf;

    for (uint32_t n = state->texgen_count; n-- > 0;) {
        if (!all_outputs && !bit(state->required.coords, (int)n))
            continue;
        struct gx_texgen texgen = gx_texgen_decode(gx_xf_read_register(xf, GX_XF_TEXGEN + n));
        const char *error = find_texgen_error(xf, n);
        if (error != NULL && !bit(state->required.coords, (int)n))
            continue;
        if (error != NULL)
            texgen = (struct gx_texgen){.type = GX_TEXGEN_REGULAR, .source_row = GX_ROW_TEX0};
        if (error != NULL && !all_outputs)
            TRY(gx_report_undefined_state(env, registers, state,
                                          "XF 0x%04x (TEXGEN): texgen %u, or a source of it, %s",
                                          GX_XF_TEXGEN + n, n, error));
        state->required.coords |= 1U << n;
        state->texgen[n] = decode_texgen(xf, &state->layout, texgen, n);
        gx_deviate_texgen(env, xf, state, n);
        add_texgen_requirements(&state->required, &state->texgen[n]);
    }
    return GOLDPIPE_OK;
}

static struct gx_lighting decode_lighting(uint32_t word)
{
    const struct gx_channel_control c = gx_channel_control_decode(word);
    return (struct gx_lighting){
        .material_from_vertex = c.material_from_vertex,
        .ambient_from_vertex = c.lit && c.ambient_from_vertex,
        .lit = c.lit,
        .lights = (uint8_t)(c.lit ? c.lights_high << 4 | c.lights_low : 0),
        .diffuse = c.diffuse,
        .attenuation = c.attenuation == GX_ATTENUATION_NONE_2 ? GX_ATTENUATION_NONE : c.attenuation,
    };
}

/* The best reading of diffuse function 3 is the clamped one. */
static enum goldpipe_status decode_channel(struct env *env, const struct gx_registers *registers,
                                           bool is_used, uint32_t n, struct gx_vertex_state *state)
{
    static const uint32_t controls[GX_PARTS] = {GX_XF_COLOR_CONTROL, GX_XF_ALPHA_CONTROL};
    const struct gx_xf *xf = registers->xf;
    struct gx_channel *channel = &state->channel[n];

    channel->material = gx_xf_read_register(xf, GX_XF_MATERIAL + n);
    channel->ambient = gx_xf_read_register(xf, GX_XF_AMBIENT + n);
    for (int part = 0; part < GX_PARTS; part++) {
        const struct gx_lighting l = decode_lighting(gx_xf_read_register(xf, controls[part] + n));
        if (l.lights != 0 && l.diffuse > GX_DIFFUSE_CLAMPED && is_used)
            TRY(gx_report_undefined_state(
                env, registers, state,
                "XF 0x%04x (channel control) has the undefined diffuse function 3",
                controls[part] + n));
        channel->part[part] = l;
    }
    gx_deviate_channel(env, state, n);

    state->required.channels |= 1U << n;
    for (const struct gx_lighting *l = channel->part; l < channel->part + GX_PARTS; l++) {
        if (l->material_from_vertex || l->ambient_from_vertex)
            state->required.inputs |= 1U << (GX_IN_COLOR0 + n);
        state->required.lights |= l->lights;
        state->required.normal |= gx_lighting_reads_normal(l);
    }
    return GOLDPIPE_OK;
}

/* Decodes the texgens and channels that pixels read, or all of them. */
static enum goldpipe_status decode_outputs(struct env *env, const struct gx_registers *registers,
                                           bool all_outputs, struct gx_vertex_state *state)
{
    state->required = (struct gx_required_values){
        .inputs = 1U << GX_IN_POSITION | (all_outputs ? state->layout.present : 0),
        .channels = state->channels_out,
        .coords = state->coords_out,
    };
    TRY(decode_texgens(env, registers, all_outputs, state));
    for (uint32_t n = 0; n < GX_CHANNELS; n++)
        if (all_outputs || bit(state->required.channels, (int)n))
            TRY(decode_channel(env, registers, !all_outputs, n, state));
    state->required.inputs |= state->required.normal ? 1U << GX_IN_NORMAL : 0;
    return GOLDPIPE_OK;
}

/* With trivial rejection disabled, READING_LOW rejects as usual and the other readings do not. */
static enum goldpipe_status decode_rejection(struct env *env, const struct gx_registers *registers,
                                             struct gx_vertex_state *state)
{
    const bool is_disabled =
        gx_clip_disable_decode(gx_xf_read_register(registers->xf, GX_XF_CLIP_DISABLE))
            .no_trivial_rejection;

    state->rejects_outside = !is_disabled || env->variation.reading == READING_LOW;
    if (!is_disabled)
        return GOLDPIPE_OK;
    return env_report_undefined(
        env,
        "draw %u is undefined where a primitive is outside the view volume: "
        "XF 0x1005 (CLIP_DISABLE) turns trivial rejection off, which is not "
        "modelled",
        registers->draw);
}

enum goldpipe_status gx_vertex_state_decode(struct env *env, const struct gx_registers *registers,
                                            struct gx_vertex_state *state)
{
    const struct gx_xf *xf = registers->xf;

    state->is_undefined = false;
    TRY(gx_vertex_check_counts(env, registers, state));
    TRY(decode_rejection(env, registers, state));

    /* The command processor has a copy of these rows. Which one a console uses is unknown. */
    state->rows = gx_matrix_rows_decode(&xf->registers[GX_XF_MATRIX_INDEX_A - GX_XF_REGISTERS]);
    memcpy(state->projection, &xf->registers[GX_XF_PROJECTION - GX_XF_REGISTERS],
           sizeof state->projection);
    state->orthographic =
        gx_projection_type_decode(gx_xf_read_register(xf, GX_XF_PROJECTION_TYPE)).orthographic;
    decode_primitives(registers->bp, state);
    gx_deviate_primitives(env, state);

    /* BP's count, so that every coordinate that a pixel reads exists even if XF's differs. */
    state->texgen_count =
        min_u32(gx_gen_mode_decode(registers->bp[GX_BP_GEN_MODE]).texgens, GX_COORDS);
    state->coords_out &= (1U << state->texgen_count) - 1;
    state->deviations = (struct gx_array_deviations){.color_variation = env->variation.color};
    TRY(decode_outputs(env, registers, false, state));
    state->used = state->required;

    /* Traces and views show outputs that no pixel reads. */
    if (env->trace != NULL &&
        (env->trace->subject == GOLDPIPE_TRACE_VERTEX || env->trace->view != GOLDPIPE_VIEW_NONE))
        return decode_outputs(env, registers, true, state);
    return GOLDPIPE_OK;
}
