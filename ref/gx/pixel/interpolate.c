/* Interpolates colors and texcoords from the mesh rows (setup.c) with the barycentric weights
 * (plane_equations.c). Colors go to the first lane registers, and texcoord n goes to
 * batch->coord[n], which indirect.c and sample.c read.
 * Rule:     colors and (s, t, q) are perspective-correct; s and t are then divided by q.
 * Evidence: emulator (Dolphin) for texcoords; our choice for colors. */
#include <string.h>

#include "gx/pixel/batch.h"
#include "gx/pixel/reciprocal.h"
#include "gx/pixel/variation.h"

#define COLOR_WEIGHT_BITS 14

ALWAYS_INLINE struct gx_ramp make_ramp(int32_t first, int32_t second, int32_t third)
{
    return (struct gx_ramp){first,
                            {(int32_t)((uint32_t)second - (uint32_t)first),
                             (int32_t)((uint32_t)third - (uint32_t)first)}};
}

ALWAYS_INLINE struct gx_ramp load_ramp(const struct gx_lane_run *run, uint32_t row)
{
    const int32_t *value = gx_mesh_get_row(run->mesh, row);
    const uint16_t *vertex = run->triangle->vertex;
    return make_ramp(value[vertex[0]], value[vertex[1]], value[vertex[2]]);
}

/* base + weight_1 x delta[0] + weight_2 x delta[1], rounded down, modulo 2^32. */
ALWAYS_INLINE int32_t evaluate_ramp(struct gx_ramp ramp, int32_t weight_1, int32_t weight_2,
                                    int32_t weight_bits)
{
    const int64_t delta = (int64_t)weight_1 * ramp.delta[0] + (int64_t)weight_2 * ramp.delta[1];
    return (int32_t)((uint32_t)ramp.base + (uint32_t)((uint64_t)delta >> weight_bits));
}

/* The same sum for a color component, rounded to nearest and clamped to 0..255. */
ALWAYS_INLINE uint32_t evaluate_color_ramp(struct gx_ramp ramp, int32_t weight_1, int32_t weight_2)
{
    const int32_t dropped_bits = GX_WEIGHT_BITS - COLOR_WEIGHT_BITS;
    const int32_t sum = (2 * ramp.base + 1) * (1 << (COLOR_WEIGHT_BITS - 1)) +
                        (weight_1 >> dropped_bits) * ramp.delta[0] +
                        (weight_2 >> dropped_bits) * ramp.delta[1];
    return (uint32_t)clamp_i32(sum >> COLOR_WEIGHT_BITS, 0, 255);
}

static void interpolate_color(struct gx_batch *restrict batch, uint32_t channel)
{
    for (const struct gx_lane_run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        struct gx_ramp ramp[GX_COMPONENTS];
        for (uint32_t c = 0; c < GX_COMPONENTS; c++)
            ramp[c] = load_ramp(run, run->mesh->color_row[channel] + c);
        GX_VARY(batch->state, color, gx_vary_color_ramps(batch->state, ramp));

        const int32_t *restrict weight_1 = batch->weight[0] + run->first;
        const int32_t *restrict weight_2 = batch->weight[1] + run->first;
        uint32_t *restrict rgba = batch->word + run->first;
        FOR_EACH_LANE(i, run->count)
            rgba[i] = gx_rgba(evaluate_color_ramp(ramp[GX_R], weight_1[i], weight_2[i]),
                              evaluate_color_ramp(ramp[GX_G], weight_1[i], weight_2[i]),
                              evaluate_color_ramp(ramp[GX_B], weight_1[i], weight_2[i]),
                              evaluate_color_ramp(ramp[GX_A], weight_1[i], weight_2[i]));
    }
    gx_split_colors(&batch->lane_registers[GX_COMPONENTS * channel], batch->word, batch->count);
}

/* Converts s20.11 texels to s16.7, rounding down. 1/2048 texel is added first, so that rounding
 * error does not move a value that is exactly on a boundary below it. */
ALWAYS_INLINE int32_t convert_to_sampler_format(int32_t value)
{
    const int lost_bits = GX_VERTEX_TEXEL_BITS - GX_TEXEL_BITS;
    const uint32_t biased = (uint32_t)value + 1;
    return sign_extend(biased >> lost_bits, GX_COORD_WIDTH);
}

/* The ramp of s, t or q, with the three mantissas aligned to the largest exponent, *exponent. */
ALWAYS_INLINE struct gx_ramp load_projective_ramp(const struct gx_lane_run *run, uint32_t row,
                                                  int32_t *exponent)
{
    const int32_t *mantissas = gx_mesh_get_row(run->mesh, row + GX_ROW_MANTISSA);
    const int32_t *exponents = gx_mesh_get_row(run->mesh, row + GX_ROW_EXPONENT);
    const uint16_t *vertex = run->triangle->vertex;
    *exponent = max_i32(max_i32(exponents[vertex[0]], exponents[vertex[1]]), exponents[vertex[2]]);

    int32_t fixed[3];
    for (int k = 0; k < 3; k++)
        fixed[k] = mantissas[vertex[k]] >> min_i32(*exponent - exponents[vertex[k]], 31);
    return make_ramp(fixed[0], fixed[1], fixed[2]);
}

/* False if q is 1 at all three vertices, or 0 at all three: then there is no divide. */
ALWAYS_INLINE bool is_projective(const struct gx_lane_run *run, uint32_t row)
{
    const int32_t *flags = gx_mesh_get_row(run->mesh, row + GX_ROW_Q_FLAGS);
    const uint16_t *vertex = run->triangle->vertex;
    return row != 0 && (flags[vertex[0]] | flags[vertex[1]] | flags[vertex[2]]) ==
                           (GX_Q_NOT_ONE | GX_Q_NOT_ZERO);
}

ALWAYS_INLINE void interpolate_st(int32_t *restrict s, int32_t *restrict t, struct gx_ramp ramp_s,
                                  struct gx_ramp ramp_t, const int32_t *restrict weight_1,
                                  const int32_t *restrict weight_2, int32_t count)
{
    FOR_EACH_LANE(i, count) {
        s[i] = evaluate_ramp(ramp_s, weight_1[i], weight_2[i], GX_WEIGHT_BITS);
        t[i] = evaluate_ramp(ramp_t, weight_1[i], weight_2[i], GX_WEIGHT_BITS);
    }
}

/* q = 0 is replaced by the smallest positive value, so that 0 can mean no divide. */
ALWAYS_INLINE void interpolate_q(struct gx_batch *restrict batch, const struct gx_lane_run *run,
                                 struct gx_ramp ramp, const int32_t shift[2])
{
    const int32_t first = run->first;
    FOR_EACH_LANE(i, run->count) {
        const int32_t q = evaluate_ramp(ramp, batch->weight[0][first + i],
                                        batch->weight[1][first + i], GX_WEIGHT_BITS);
        batch->q[first + i] = q | (q == 0);
        batch->q_shift[0][first + i] = shift[0];
        batch->q_shift[1][first + i] = shift[1];
    }
}

/* A far helper is a helper fragment so far outside its triangle that a weight's magnitude exceeds
 * 16. Its weights have lost_bits fewer fraction bits, so this recomputes its lane of `values`. */
static void recompute_far_helpers(const struct gx_batch *batch, const struct gx_lane_run *run,
                                  struct gx_ramp ramp, int32_t *values)
{
    for (int32_t i = run->first; i < run->first + run->count; i++) {
        if (batch->lost_bits[i] != 0)
            values[i] = evaluate_ramp(ramp, batch->weight[0][i], batch->weight[1][i],
                                      GX_WEIGHT_BITS - batch->lost_bits[i]);
    }
}

/* (s, t) = (s / q, t / q) as s20.11, rounded toward zero, in the lanes where q != 0. */
static void divide_by_q(struct gx_batch *restrict batch, uint32_t coord)
{
    FOR_EACH_LANE(i, batch->count) {
        const int32_t q = batch->q[i];
        const struct gx_reciprocal inverse = gx_compute_reciprocal(max_u32(abs_i32(q), 1));
        for (int axis = 0; axis < 2; axis++) {
            const int32_t value = batch->coord[coord][axis][i];
            const int32_t shift =
                30 + inverse.log2 - GX_VERTEX_TEXEL_BITS + batch->q_shift[axis][i];
            const uint32_t magnitude =
                (uint32_t)((uint64_t)abs_i32(value) * (uint32_t)inverse.mantissa >>
                           (uint64_t)(uint32_t)clamp_i32(shift, 0, 63));
            const int32_t quotient = (int32_t)((value ^ q) < 0 ? 0 - magnitude : magnitude);
            batch->coord[coord][axis][i] = q != 0 ? quotient : value;
        }
    }
}

static void interpolate_texcoord(struct gx_batch *restrict batch, uint32_t coord)
{
    bool divides = false;
    for (const struct gx_lane_run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        const uint32_t row = run->mesh->projective_row[coord];
        struct gx_ramp ramp[3];
        if (is_projective(run, row)) {
            int32_t exponent[3];
            for (uint32_t axis = 0; axis < 3; axis++)
                ramp[axis] = load_projective_ramp(run, row + axis, &exponent[axis]);
            if (!divides)
                memset(batch->q, 0, sizeof batch->q);
            divides = true;
            interpolate_q(batch, run, ramp[2],
                          (int32_t[]){exponent[2] - exponent[0], exponent[2] - exponent[1]});
            if (batch->has_far_helpers)
                recompute_far_helpers(batch, run, ramp[2], batch->q);
        } else {
            for (uint32_t axis = 0; axis < 2; axis++)
                ramp[axis] = load_ramp(run, run->mesh->coord_row[coord] + axis);
            if (divides) /* the previous run overwrote these lanes */
                memset(batch->q + run->first, 0, LANE_STEP * sizeof *batch->q);
        }
        interpolate_st(batch->coord[coord][0] + run->first, batch->coord[coord][1] + run->first,
                       ramp[0], ramp[1], batch->weight[0] + run->first,
                       batch->weight[1] + run->first, run->count);
        for (uint32_t axis = 0; batch->has_far_helpers && axis < 2; axis++)
            recompute_far_helpers(batch, run, ramp[axis], batch->coord[coord][axis]);
    }
    if (divides)
        divide_by_q(batch, coord);

    FOR_EACH_LANE(i, batch->count)
        for (int axis = 0; axis < 2; axis++)
            batch->coord[coord][axis][i] = convert_to_sampler_format(batch->coord[coord][axis][i]);
    GX_VARY(batch->state, texel, STAGE(gx_vary_texcoord)(batch, coord));
}

void STAGE(gx_interpolate_attributes)(struct gx_batch *batch)
{
    const struct gx_pixel_state *state = batch->state;
    if ((state->channels | state->coords) != 0 || state->observed)
        STAGE(gx_divide_weights)(batch);
    for (uint32_t coord = 0; state->coords >> coord != 0; coord++)
        if (bit(state->coords, (int)coord))
            interpolate_texcoord(batch, coord);
    if (state->screen_linear_colors)
        STAGE(gx_compute_linear_weights)(batch);
    for (uint32_t channel = 0; state->channels >> channel != 0; channel++)
        if (bit(state->channels, (int)channel))
            interpolate_color(batch, channel);
}
