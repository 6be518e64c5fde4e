/* Lighting: each channel's color and alpha, from a material, an ambient value and eight lights.
 * Evidence: emulator (Dolphin), except where stated here or in lighting.h. */
#include "gx/vertex/lighting.h"

#include "gx/vertex/lanemath.h"

/* value = max(0, value), and 0 for NaN. */
static void clamp_to_positive(f32 *restrict value, int count)
{
    FOR_EACH_LANE(i, count)
        value[i] = value[i] > F32_INFINITY ? F32_ZERO : value[i]; /* negative, or NaN */
}

/* d = |P - E| and L = (P - E) / d, for the light position P and the eye-space position E. */
static void compute_light_direction(const uint32_t *light, const struct gx_vertex_batch *batch,
                                    struct gx_light_steps *steps)
{
    for (int axis = 0; axis < 3; axis++) {
        const f32 row[] = {light[GX_LIGHT_POSITION + axis], f32_negate(F32_ONE)};
        gx_lanes_combine(steps->direction.c[axis], row,
                         (struct gx_terms){2, {NULL, batch->eye.c[axis]}}, batch->count);
    }
    gx_lanes_normalize(&steps->direction, &steps->direction, steps->distance,
                       steps->distance_squared, batch->count);
}

/* Copies three words of a light to `out`. Only a deviation sets `normalizes`. */
static void read_light_vector(const uint32_t *words, bool normalizes, f32 out[3])
{
    f32 square = F32_ZERO;

    for (int n = 0; n < 3; n++)
        out[n] = words[n];
    for (int n = 0; n < 3 && normalizes; n++)
        square = f32_add(square, f32_mul(out[n], out[n]));
    for (int n = 0; n < 3 && !f32_is_zero(square); n++)
        out[n] = f32_mul(out[n], f32_rsqrt(square));
}

/* Rule:     G = max(0, a0 + a1 c + a2 c^2) / (k0 + k1 d + k2 d^2). For a spot, c = max(0, L.D).
 *           For specular, c = L.N < 0 ? 0 : max(0, N.D), and d = c.
 *           D and (k0, k1, k2) are used as stored.
 * Evidence: emulator (Dolphin). That k is not normalized is console (Dolphin pull request 10481).
 *           Our choice: a zero denominator gives G = 1 if the numerator is positive, otherwise 0.
 */
static void compute_attenuation(const uint32_t *light, const struct gx_lighting *config,
                                const struct gx_vertex_batch *batch, struct gx_light_steps *steps,
                                f32 *restrict out)
{
    const bool spot = config->attenuation == GX_ATTENUATION_SPOT;
    const int count = batch->count;
    f32 *restrict c = spot ? steps->spot_cosine : steps->specular_cosine;
    const f32 *l_dot_n = steps->l_dot_n;
    LANE_ALIGNED f32_lanes c_squared;
    LANE_ALIGNED f32_lanes denominator;
    f32 d[3];
    f32 k[3];

    read_light_vector(light + GX_LIGHT_DIRECTION, config->normalizes_direction, d);
    read_light_vector(light + GX_LIGHT_DISTANCE, config->normalizes_distance_coefficients, k);
    gx_lanes_combine(c, d, gx_make_direction_terms(spot ? &steps->direction : &batch->normal),
                     count);
    clamp_to_positive(c, count);
    if (!spot) {
        FOR_EACH_LANE(i, count)
            c[i] &= f32_less(l_dot_n[i], F32_ZERO) ? 0 : UINT32_MAX;
    }
    gx_lanes_product(c_squared, c, c, count);

    const struct gx_terms by_angle = {3, {NULL, c, c_squared}};
    const struct gx_terms by_distance = {3, {NULL, steps->distance, steps->distance_squared}};
    gx_lanes_combine(out, light + GX_LIGHT_ANGLE, by_angle, count);
    gx_lanes_combine(denominator, k, spot ? by_distance : by_angle, count);
    clamp_to_positive(out, count);
    FOR_EACH_LANE(i, count) {
        const f32 quotient = f32_div(out[i], denominator[i]);
        const f32 fallback = f32_is_zero(out[i]) ? F32_ZERO : F32_ONE;
        out[i] = f32_is_zero(denominator[i]) ? fallback : quotient;
    }
}

/* weight = G F, where the diffuse factor F is 1, L.N or max(0, L.N). A NaN weight becomes 0. */
static void compute_weight(const uint32_t *light, const struct gx_lighting *config,
                           const struct gx_vertex_batch *batch, struct gx_light_steps *steps,
                           f32 *restrict weight)
{
    const int count = batch->count;
    LANE_ALIGNED f32_lanes l_dot_n;

    if (count <= 0)
        return;
    if (config->diffuse != GX_DIFFUSE_NONE)
        gx_lanes_copy(l_dot_n, steps->l_dot_n, count);
    else
        gx_lanes_fill(l_dot_n, F32_ONE, count);

    if (config->attenuation != GX_ATTENUATION_NONE)
        compute_attenuation(light, config, batch, steps, weight);
    if (config->diffuse >= GX_DIFFUSE_CLAMPED)
        clamp_to_positive(l_dot_n, count);
    if (config->attenuation == GX_ATTENUATION_NONE)
        gx_lanes_copy(weight, l_dot_n, count);
    else if (config->diffuse != GX_DIFFUSE_NONE)
        gx_lanes_multiply(weight, l_dot_n, count);
    FOR_EACH_LANE(i, count)
        weight[i] = f32_is_nan(weight[i]) ? F32_ZERO : weight[i];
}

/* Alpha reuses the color's weight when their diffuse and attenuation functions are equal. */
static void compute_channel_weights(const struct gx_vertex_state *state,
                                    struct gx_vertex_batch *batch, uint32_t channel)
{
    const struct gx_lighting *color = &state->channel[channel].part[GX_PART_COLOR];
    const struct gx_lighting *alpha = &state->channel[channel].part[GX_PART_ALPHA];
    const bool same_functions =
        color->diffuse == alpha->diffuse && color->attenuation == alpha->attenuation;

    for (uint32_t remaining = color->lights | alpha->lights; remaining != 0;
         remaining &= remaining - 1) {
        const int n = __builtin_ctz(remaining);
        const uint32_t *light = gx_get_light(state, (uint32_t)n);
        struct gx_light_steps *steps = &batch->light[n];
        f32_lanes *weight = steps->weight[channel];

        if (bit(color->lights, n))
            compute_weight(light, color, batch, steps, weight[GX_PART_COLOR]);
        if (bit(alpha->lights & color->lights, n) && same_functions)
            gx_lanes_copy(weight[GX_PART_ALPHA], weight[GX_PART_COLOR], batch->count);
        else if (bit(alpha->lights, n))
            compute_weight(light, alpha, batch, steps, weight[GX_PART_ALPHA]);
    }
}

/* out = from_vertex ? vertex : constant. */
static void select_source(int32_t *restrict out, bool from_vertex, const int32_t *vertex,
                          int32_t constant, int count)
{
    FOR_EACH_LANE(i, count)
        out[i] = (vertex[i] & (from_vertex ? -1 : 0)) | (from_vertex ? 0 : constant);
}

/* Component c of channel n: the material, scaled by ambient + sum(light color x weight) if
 * lighting is enabled. */
static void light_component(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                            uint32_t n, int c)
{
    const enum gx_part part = c < 3 ? GX_PART_COLOR : GX_PART_ALPHA;
    const struct gx_channel *channel = &state->channel[n];
    const struct gx_lighting *config = &channel->part[part];
    const int32_t *vertex = batch->vertex_color[n].c[c];
    int32_t *restrict sum = batch->illumination[n].c[c];
    int32_t *restrict out = batch->color[n].c[c];
    const int count = batch->count;

    select_source(out, config->material_from_vertex, vertex,
                  gx_get_color_component(channel->material, c), count);
    if (!config->lit)
        return;
    select_source(sum, config->ambient_from_vertex, vertex,
                  gx_get_color_component(channel->ambient, c), count);
    for (uint32_t remaining = config->lights; remaining != 0; remaining &= remaining - 1) {
        const uint32_t light = (uint32_t)__builtin_ctz(remaining);
        const int32_t color = gx_get_color_component(gx_get_light(state, light)[GX_LIGHT_COLOR], c);
        const f32 *weight = batch->light[light].weight[n][part];
        FOR_EACH_LANE(i, count)
            sum[i] += gx_compute_light_term(color, weight[i]);
    }
    FOR_EACH_LANE(i, count)
        out[i] = gx_apply_illumination(out[i], sum[i]);
}

void gx_light_vertices(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    for (uint32_t remaining = state->required.lights; remaining != 0; remaining &= remaining - 1) {
        const uint32_t light = (uint32_t)__builtin_ctz(remaining);
        compute_light_direction(gx_get_light(state, light), batch, &batch->light[light]);
        if (state->required.normal)
            gx_lanes_dot(batch->light[light].l_dot_n, &batch->light[light].direction,
                         &batch->normal, batch->count);
    }
    for (uint32_t channel = 0; channel < GX_CHANNELS; channel++) {
        if (!bit(state->required.channels, (int)channel))
            continue;
        compute_channel_weights(state, batch, channel);
        for (int c = 0; c < 4; c++)
            light_component(state, batch, channel, c);
    }
}
