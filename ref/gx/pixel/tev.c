/* The combiners of the texture environment (TEV), and the alpha test.
 * Formats:  results are s10; inputs a, b and c use their low 8 bits. Every intermediate value
 *           fits 16 bits. */
#include "gx/pixel/batch.h"
#include "gx/pixel/compare.h"

/* Rule:     result = clamp((d + bias +- lerp(a, b, c)) x scale), where the lerp's weight is (c +
 *           (c >> 7)) / 256. A scale of 2 or 4 applies before the lerp is rounded; ties round
 *           up, or down when subtracting. With a scale of 1/2 every step rounds down.
 * Evidence: console (Dolphin's hwtests), for color and with d = 0. */
static void blend_inputs(int16_t *restrict result, const int16_t *restrict a,
                         const int16_t *restrict b, const int16_t *restrict c,
                         const int16_t *restrict d, const struct gx_arithmetic *restrict op,
                         int32_t count)
{
    FOR_EACH_LANE(i, count) {
        const uint16_t weight = (uint16_t)((c[i] & 255) + ((c[i] & 255) >> 7));
        const uint16_t lerp = (uint16_t)((uint16_t)a[i] * 256 +
                                         ((b[i] & 255) - (a[i] & 255)) * weight + op->rounding);
        const int16_t scaled = (int16_t)((uint32_t)lerp * op->lerp_scale >> 16);
        const int16_t sum = (int16_t)((d[i] + op->bias) * op->d_factor + scaled * op->lerp_factor);
        result[i] = clamp_i16((int16_t)(sum >> 1), op->min, op->max);
    }
}

/* Rule:     result = clamp(d + (left OP right ? c : 0)), where OP is == or >.
 * Evidence: emulator (Dolphin); console (Dolphin's hwtests) for R8 greater-than. */
static void compare_inputs(int16_t *restrict result, const struct gx_batch *restrict batch,
                           const struct gx_combiner *combiner, bool equal, struct gx_arithmetic op)
{
    const int16_t *left[3];
    const int16_t *right[3];
    for (int byte = 0; byte < 3; byte++) {
        left[byte] = batch->lane_registers[combiner->left[byte]];
        right[byte] = batch->lane_registers[combiner->right[byte]];
    }
    const int16_t *c = batch->lane_registers[combiner->c];
    const int16_t *d = batch->lane_registers[combiner->d];
    const int16_t if_equal = equal ? 255 : 0;
    const int16_t if_greater = equal ? 0 : 255;

    FOR_EACH_LANE(i, batch->count) {
        int16_t order = 0; /* the difference of the highest unequal byte */
        for (int byte = 0; byte < 3; byte++) {
            const int16_t difference = (int16_t)((left[byte][i] & 255) - (right[byte][i] & 255));
            order = difference != 0 ? difference : order;
        }
        const int16_t mask = (int16_t)((order == 0 ? if_equal : 0) | (order > 0 ? if_greater : 0));
        result[i] = clamp_i16((int16_t)(d[i] + (c[i] & mask)), op.min, op.max);
    }
}

void STAGE(gx_combine_stage)(struct gx_batch *batch, const struct gx_tev_stage *stage)
{
    gx_lanes16 *registers = batch->lane_registers;
    for (uint32_t c = 0; c < GX_COMPONENTS; c++) {
        const struct gx_combiner *combiner = &stage->combiner[c];
        const struct gx_tev_operation *op = &stage->operation[c == GX_A];
        const struct gx_arithmetic *arithmetic = &stage->arithmetic[c == GX_A];
        if (!combiner->live)
            continue;
        if (op->bias == GX_BIAS_COMPARE)
            compare_inputs(registers[combiner->result], batch, combiner, op->subtract, *arithmetic);
        else
            blend_inputs(registers[combiner->result], registers[combiner->a],
                         registers[combiner->b], registers[combiner->c], registers[combiner->d],
                         arithmetic, batch->count);
    }
}

/* Rule:     alive = alive && ((alpha FUNC_0 reference_0) LOGIC (alpha FUNC_1 reference_1)).
 * Evidence: documented (GXSetAlphaCompare). */
void STAGE(gx_test_alpha)(struct gx_batch *batch)
{
    const struct gx_alpha_test test = batch->state->alpha_test;
    const struct gx_pass_range first = gx_get_pass_range(test.func_0);
    const struct gx_pass_range second = gx_get_pass_range(test.func_1);
    const int32_t passing_counts = gx_get_alpha_pass_counts(test.logic);
    const int16_t *restrict alpha = batch->color[GX_A];
    int32_t *restrict alive = batch->alive;

    FOR_EACH_LANE(i, batch->count) {
        const uint32_t value = alpha[i] & 255;
        const int32_t one = gx_is_in_pass_range(first, value, test.reference_0) ? 2 : 1;
        const int32_t both = gx_is_in_pass_range(second, value, test.reference_1) ? 2 * one : one;
        alive[i] &= (both & passing_counts) != 0 ? -1 : 0;
    }
}
