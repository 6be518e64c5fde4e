/* The trace of a vertex: every step of the transform unit, read from lane 0 of a batch. */
#include <stdio.h>

#include "gx/debug/trace_vertex.h"
#include "gx/vertex/lighting.h"

static const char *const input_names[GX_INPUTS] = {
    "position", "normal", "binormal", "tangent", "color 0", "color 1", "tex 0",
    "tex 1",    "tex 2",  "tex 3",    "tex 4",   "tex 5",   "tex 6",   "tex 7"};
static const char *const source_names[GX_INPUTS] = {"POS",    "NRM",  "BINRM", "TANGENT", "COLOR0",
                                                    "COLOR1", "TEX0", "TEX1",  "TEX2",    "TEX3",
                                                    "TEX4",   "TEX5", "TEX6",  "TEX7"};

struct traced_vertex {
    const struct env *env;
    const struct gx_vertex_state *state;
    const struct gx_vertex_batch *batch;
};

static void trace_vector(const struct env *env, const char *name, const struct gx_vectors *v)
{
    trace_binary32(env, name, v->c[0][0], v->c[1][0], v->c[2][0]);
}

static void trace_color(const struct env *env, const char *name, const struct gx_colors *color)
{
    trace_rgba(env, name, color->c[0][0], color->c[1][0], color->c[2][0], color->c[3][0]);
}

/* `slot` is the matrix slot that selected row `first`, or -1 for a post matrix. */
static void trace_matrix(const struct traced_vertex *s, const char *name, const f32 *memory,
                         uint32_t first, uint32_t rows, int slot)
{
    static const char *const row_names[] = {"row 0", "row 1", "row 2"};
    const bool normal = memory == s->state->normal_matrices;

    trace_open(s->env, NULL, "%s", name);
    trace_integer(s->env, "first row", normal ? first % GX_XF_NORMAL_ROWS : first);
    if (slot >= 0 && bit(s->state->layout.matrix_indices, slot))
        trace_text(s->env, "chosen by", "the vertex's matrix index");
    for (uint32_t k = 0; k < rows; k++) {
        const f32 *r =
            normal ? gx_get_normal_row(memory, first + k) : gx_get_matrix_row(memory, first + k);
        if (normal)
            trace_binary32(s->env, row_names[k], r[0], r[1], r[2]);
        else
            trace_binary32(s->env, row_names[k], r[0], r[1], r[2], r[3]);
    }
    trace_close(s->env);
}

static void trace_inputs(const struct traced_vertex *s)
{
    const struct gx_layout *layout = &s->state->layout;

    trace_open(s->env, NULL, "input");
    for (int id = 0; id < GX_INPUTS; id++) {
        const struct gx_input *input = &layout->input[id];
        const struct gx_vectors *value = &s->batch->input[id];
        char name[32];
        if (!bit(s->state->required.inputs, id))
            continue;

        if (id >= GX_IN_TEX0)
            trace_binary32(s->env, input_names[id], value->c[0][0], value->c[1][0]);
        else if (id >= GX_IN_COLOR0)
            trace_color(s->env, input_names[id], &s->batch->vertex_color[id - GX_IN_COLOR0]);
        else
            trace_vector(s->env, input_names[id], value);

        const bool indexed = input->mode >= GX_INPUT_INDEX8;
        (void)snprintf(name, sizeof name, "%s %s", input_names[id],
                       indexed ? "index" : "is absent");
        if (indexed)
            trace_integer(s->env, name, gx_read_input_index(input, s->batch->vertex[0]));
        else if (input->mode == GX_INPUT_NONE)
            trace_text(s->env, name, "%s",
                       id >= GX_IN_TEX0     ? "it reads as zero"
                       : id >= GX_IN_COLOR0 ? "it comes from 16 colored vertices earlier"
                                            : "it comes from the last vertex that had one");
    }
    trace_close(s->env);
}

static void trace_transform(const struct traced_vertex *s)
{
    const struct gx_vertex_state *state = s->state;
    const f32 *p = state->projection;
    const uint32_t row = gx_get_slot_row(state, s->batch, 0, 0);

    trace_open(s->env, NULL, "transform");
    trace_matrix(s, "position matrix", state->matrices, row, 3, 0);
    if (state->required.normal || state->required.basis)
        trace_matrix(s, "normal matrix", state->normal_matrices, row, 3, 0);
    if (state->required.normal)
        trace_vector(s->env, "eye normal", &s->batch->normal);
    trace_text(s->env, "projection", "%s", state->orthographic ? "orthographic" : "perspective");
    trace_binary32(s->env, "projection x", p[0], p[1]);
    trace_binary32(s->env, "projection y", p[2], p[3]);
    trace_binary32(s->env, "projection z", p[4], p[5]);
    const struct gx_viewport *v = &state->viewport;
    trace_binary32(s->env, "viewport scale", v->scale[0], v->scale[1], v->scale[2]);
    trace_binary32(s->env, "viewport offset", v->offset[0], v->offset[1], v->offset[2]);
    trace_close(s->env);
}

/* The components of one part of a channel: R, G and B, or A alone. */
static void trace_part(const struct env *env, const char *name, enum gx_part part,
                       const int32_t value[4])
{
    if (part == GX_PART_COLOR)
        trace_integer(env, name, value[0], value[1], value[2]);
    else
        trace_integer(env, name, value[3]);
}

static void trace_source(const struct traced_vertex *s, const char *name, uint32_t channel,
                         enum gx_part part, bool from_vertex, uint32_t constant)
{
    int32_t value[4];
    char label[48];

    for (int c = 0; c < 4; c++)
        value[c] = from_vertex ? s->batch->vertex_color[channel].c[c][0]
                               : gx_get_color_component(constant, c);
    (void)snprintf(label, sizeof label, "%s from the %s", name,
                   from_vertex ? "vertex" : "register");
    trace_part(s->env, label, part, value);
}

/* The operands of light n's diffuse and attenuation functions. */
static void trace_light_functions(const struct traced_vertex *s, uint32_t n,
                                  const struct gx_lighting *config)
{
    const struct gx_light_steps *steps = &s->batch->light[n];
    const uint32_t *light = gx_get_light(s->state, n);
    const bool spot = config->attenuation == GX_ATTENUATION_SPOT;
    const f32 *d = light + GX_LIGHT_DIRECTION;
    const f32 *a = light + GX_LIGHT_ANGLE;
    const f32 *k = light + GX_LIGHT_DISTANCE;

    if (gx_lighting_reads_normal(config))
        trace_binary32(s->env, "normal dot direction", steps->l_dot_n[0]);
    if (config->attenuation == GX_ATTENUATION_NONE)
        return;
    trace_binary32(s->env, spot ? "spot direction" : "half angle", d[0], d[1], d[2]);
    trace_binary32(s->env, "cosine", spot ? steps->spot_cosine[0] : steps->specular_cosine[0]);
    trace_binary32(s->env, "angle coefficients", a[0], a[1], a[2]);
    trace_binary32(s->env, "distance coefficients", k[0], k[1], k[2]);
}

static void trace_light(const struct traced_vertex *s, uint32_t n, uint32_t channel,
                        enum gx_part part)
{
    const struct gx_light_steps *steps = &s->batch->light[n];
    const f32 weight = steps->weight[channel][part][0];
    const f32 *position = gx_get_light(s->state, n) + GX_LIGHT_POSITION;
    int32_t color[4];
    int32_t term[4];

    for (int c = 0; c < 4; c++) {
        color[c] = gx_get_color_component(gx_get_light(s->state, n)[GX_LIGHT_COLOR], c);
        term[c] = gx_compute_light_term(color[c], weight);
    }
    trace_open(s->env, NULL, "light %u", n);
    trace_binary32(s->env, "position", position[0], position[1], position[2]);
    trace_vector(s->env, "direction", &steps->direction);
    trace_binary32(s->env, "distance", steps->distance[0]);
    trace_light_functions(s, n, &s->state->channel[channel].part[part]);
    trace_binary32(s->env, "weight", weight);
    trace_part(s->env, "color", part, color);
    trace_part(s->env, "adds", part, term);
    trace_close(s->env);
}

static void trace_lighting(const struct traced_vertex *s, uint32_t n, enum gx_part part)
{
    const struct gx_channel *channel = &s->state->channel[n];
    const struct gx_lighting *config = &channel->part[part];
    const int_lanes *sum = s->batch->illumination[n].c;

    trace_open(s->env, NULL, "channel %u %s", n, part == GX_PART_COLOR ? "color" : "alpha");
    trace_source(s, "material", n, part, config->material_from_vertex, channel->material);
    trace_text(s->env, "lighting", "%s", config->lit ? "on" : "off");
    if (config->lit)
        trace_source(s, "ambient", n, part, config->ambient_from_vertex, channel->ambient);
    if (config->lights != 0) {
        trace_named(s->env, "diffuse", config->diffuse, "NONE SIGN CLAMP");
        trace_named(s->env, "attenuation", config->attenuation, "NONE SPEC NONE SPOT");
    }
    for (uint32_t remaining = config->lights; remaining != 0; remaining &= remaining - 1)
        trace_light(s, (uint32_t)__builtin_ctz(remaining), n, part);
    if (config->lit)
        trace_part(s->env, "illumination", part,
                   (const int32_t[]){sum[0][0], sum[1][0], sum[2][0], sum[3][0]});
    trace_close(s->env);
}

static void trace_regular(const struct traced_vertex *s, uint32_t n)
{
    const struct gx_texgen_state *texgen = &s->state->texgen[n];
    const struct gx_regular_texgen *config = &texgen->regular;
    const struct gx_texgen_steps *steps = &s->batch->texgen[n];
    const struct gx_vectors *source = config->replaces_nans || texgen->deviations.eye_space_source
                                          ? &steps->source
                                          : &s->batch->input[texgen->input];

    trace_text(s->env, "source", "%s", source_names[texgen->input]);
    trace_binary32(s->env, "input", source->c[0][0], source->c[1][0],
                   config->third_from_source ? source->c[2][0] : F32_ONE, F32_ONE);
    trace_text(s->env, "input form", "%s",
               !config->third_from_source    ? "AB11"
               : texgen->input >= GX_IN_TEX0 ? "AB01"
                                             : "ABC1");
    trace_matrix(s, "first matrix", s->state->matrices,
                 gx_get_slot_row(s->state, s->batch, 1 + n, 0), config->stq ? 3 : 2, 1 + (int)n);
    trace_vector(s->env, "after first matrix", &steps->first);
    trace_text(s->env, "type", "%s", config->stq ? "MTX3x4" : "MTX2x4");
    if (config->normalize)
        trace_vector(s->env, "normalised", &steps->normalized);
    if (config->post)
        trace_matrix(s, "post matrix", s->state->post_matrices, config->post_row,
                     texgen->deviations.q_is_one ? 2 : 3, -1);
    if (config->handles_zero_q && f32_is_zero(steps->result.c[2][0]))
        trace_text(s->env, "q is zero", "s and t are halved and clamped to -1..1");
}

static void trace_handedness(const struct env *env, const char *name, int32_t sign)
{
    trace_text(env, name, "%s",
               sign > 0   ? "right-handed"
               : sign < 0 ? "left-handed"
                          : "degenerate");
}

static void trace_bump(const struct traced_vertex *s, uint32_t n)
{
    const struct gx_bump_texgen *config = &s->state->texgen[n].bump;
    const struct gx_handedness handedness = gx_compute_handedness(s->state, s->batch, 0);
    const f32 *light = gx_get_light(s->state, config->light) + GX_LIGHT_POSITION;

    trace_text(s->env, "type", "BUMP");
    trace_integer(s->env, "source texcoord", config->source);
    trace_integer(s->env, "light", config->light);
    trace_binary32(s->env, "light position", light[0], light[1], light[2]);
    trace_vector(s->env, "light direction", &s->batch->light[config->light].direction);
    trace_vector(s->env, "basis s", &s->batch->basis[0]);
    trace_vector(s->env, "basis t", &s->batch->basis[1]);
    trace_handedness(s->env, "basis handedness", handedness.basis);
    trace_handedness(s->env, "position matrix handedness", handedness.position_matrix);
    trace_handedness(s->env, "normal matrix handedness", handedness.normal_matrix);
    trace_handedness(s->env, "eye basis handedness", handedness.eye_basis);
    trace_binary32(s->env, "ds", s->batch->texgen[n].source.c[0][0]);
    trace_binary32(s->env, "dt", s->batch->texgen[n].source.c[1][0]);
}

static void trace_srtg(const struct traced_vertex *s, uint32_t n)
{
    const struct gx_srtg_texgen *config = &s->state->texgen[n].srtg;

    trace_text(s->env, "type", "SRTG");
    trace_color(s->env, "input",
                &(s->state->texgen[n].deviations.srtg_unlit ? s->batch->vertex_color
                                                            : s->batch->color)[config->channel]);
    trace_text(s->env, "source", "%s", source_names[GX_IN_COLOR0 + config->channel]);
}

static void trace_texgen(const struct traced_vertex *s, uint32_t n)
{
    const struct gx_texgen_state *texgen = &s->state->texgen[n];

    trace_open(s->env, NULL, "texgen %u", n);
    if (texgen->type == GX_TEXGEN_REGULAR)
        trace_regular(s, n);
    else if (texgen->type == GX_TEXGEN_BUMP)
        trace_bump(s, n);
    else
        trace_srtg(s, n);
    trace_vector(s->env, "result", &s->batch->texgen[n].result);
    for (size_t index = 0; index < goldpipe_rule_count(); index++) {
        const struct goldpipe_rule *rule = goldpipe_rule_at(index);
        if (goldpipe_rule_set_has(&texgen->rules, index))
            trace_text(s->env, "rule", "%s: %s", rule->name, rule->when_on);
        else if (goldpipe_rule_set_has(&texgen->consulted, index) &&
                 rule->kind == GOLDPIPE_PROFILE_RULE)
            trace_text(s->env, "rule", "not %s: %s", rule->name, rule->when_off);
    }
    trace_close(s->env);
}

static void trace_steps(const struct traced_vertex *s)
{
    const struct gx_vertex_batch *b = s->batch;

    trace_inputs(s);
    trace_transform(s);
    trace_vector(s->env, "position", &b->eye);
    gx_trace_position(
        s->env, (const f32[]){b->clip[0][0], b->clip[1][0], b->clip[2][0], b->clip[3][0]},
        (const f32[]){b->screen.c[0][0], b->screen.c[1][0], b->screen.c[2][0]}, b->flags[0]);
    for (uint32_t n = 0; n < GX_CHANNELS; n++) {
        trace_lighting(s, n, GX_PART_COLOR);
        trace_lighting(s, n, GX_PART_ALPHA);
        trace_color(s->env, input_names[GX_IN_COLOR0 + n], &b->color[n]);
    }
    for (uint32_t n = 0; n < s->state->texgen_count; n++) {
        char name[24];
        (void)snprintf(name, sizeof name, "texcoord %u", n);
        if (bit(s->state->required.coords, (int)n)) {
            trace_texgen(s, n);
            trace_vector(s->env, name, &b->texgen[n].result);
        } else {
            trace_text(s->env, name, "undefined, and no pixel reads it");
        }
    }
}

void gx_trace_vertex(struct gx_workspace *workspace, const struct env *env,
                     const struct gx_vertex_state *state, const uint8_t *vertex, uint32_t number,
                     uint32_t draw)
{
    trace_open(env, &env->logger.location, "vertex %u", number);
    trace_integer(env, "draw", draw);
    if (gx_vertex_is_skipped(&state->layout, vertex)) {
        trace_text(env, "skipped", "its position index is all ones");
    } else {
        workspace->batch.count = 1;
        workspace->batch.vertex[0] = vertex;
        SELECT_STAGE(workspace->isa, gx_process_vertices)(state, &workspace->batch);
        trace_steps(&(struct traced_vertex){env, state, &workspace->batch});
    }
    trace_close(env);
}
