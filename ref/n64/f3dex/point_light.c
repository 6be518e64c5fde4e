/* Point lights. With v = light position - vertex position * modelview:
 *
 *     distance    = sqrt(v.x^2 + v.y^2 + 2 v.z^2)
 *     direction   = clamp(4 * (modelview * v) / distance, -1, 1), by component
 *     attenuation = 2 / (1 + kc / 8 + kl * distance / 16384 + kq * distance^2 / 262144)
 *     intensity   = clamp(dot(normal, direction), 0, 1) * attenuation
 *
 * The direction is not a unit vector, so a surface is fully lit within about 75 degrees of the
 * light, and a scale in the modelview matrix changes that angle.
 * Evidence: microcode. */
#include "n64/f3dex/point_light.h"

enum { CONSTANT_COPY, LINEAR_COPY }; /* the color whose fourth byte holds kc or kl */

bool f3dex_is_point_light(const struct f3dex *f3dex, int32_t slot)
{
    return slot >= FIRST_LIGHT && f3dex->state.lights[slot].colors[CONSTANT_COPY][3] != 0;
}

/* The integer part of a sum of s15.16 products. */
static int32_t round_down_sum(int64_t sum)
{
    return saturate_i16(wrap_i32(sum >> 16));
}

/* 2^31 / distance. */
static int32_t compute_inverse_distance(const int32_t v[3])
{
    const int64_t xy = saturate_high((int64_t)v[0] * v[0] + (int64_t)v[1] * v[1]);
    return rsp_compute_vrsq(saturate_high(xy + saturate_high(INT64_C(2) * v[2] * v[2])));
}

/* 4 * component / distance, in s0.15. Its two low bits are not the quotient's: they are the top
 * bits of the component's product with the low half of inverse_distance. */
static int32_t normalize_component(int32_t component, int32_t inverse_distance)
{
    const uint32_t partial_product = (uint32_t)multiply_wide(component, inverse_distance & 0xFFFF);
    return saturate_i16(4 * saturate_i16(multiply_wide(component, inverse_distance)) +
                        (int32_t)bits(partial_product, 15, 14));
}

/* The result wraps if it reaches 1, which requires kc < 8. 16 * distance saturates, so the
 * quadratic term is constant beyond a distance of 2047. */
static int32_t compute_attenuation(const struct f3dex_light *light, int32_t distance)
{
    const uint32_t scaled = (uint16_t)saturate_i16(16 * distance);
    const int32_t square = sign_extend(scaled * scaled >> 16, 16); /* distance^2 / 256 */
    const int32_t divisor = 0x8000 + 0x1000 * light->colors[CONSTANT_COPY][3] + /* s15.16 */
                            2 * distance * light->colors[LINEAR_COPY][3] +
                            32 * square * light->quadratic_attenuation;
    return rsp_compute_vrcp(divisor) & 0x7FFF;
}

struct f3dex_point_light_steps f3dex_compute_point_light(const struct f3dex *f3dex, int32_t slot,
                                                         const struct f3dex_vertex_steps *vertex)
{
    const struct f3dex_light *light = &f3dex->state.lights[slot];
    const int32_t(*m)[4] = f3dex->state.modelview.m;
    struct f3dex_point_light_steps steps;

    for (int j = 0; j < 3; j++) {
        int64_t eye = m[3][j];
        for (int k = 0; k < 3; k++)
            eye += (int64_t)vertex->position[k] * m[k][j];
        steps.offset[j] = saturate_i16(light->position[j] - round_down_sum(eye));
    }
    const int32_t inverse_distance = compute_inverse_distance(steps.offset);
    steps.distance = sign_extend((uint32_t)rsp_compute_vrcp(inverse_distance), 16);

    int32_t dot = 0;
    for (int j = 0; j < 3; j++) {
        int64_t model = 0;
        for (int k = 0; k < 3; k++)
            model += (int64_t)m[j][k] * steps.offset[k];
        steps.direction[j] = normalize_component(round_down_sum(model), inverse_distance);
        dot += sign_extend(vertex->color[j], 8) * steps.direction[j];
    }
    steps.dot = clamp_i32((dot + 64) >> 7, 0, 0x7FFF);
    steps.attenuation = compute_attenuation(light, steps.distance);
    steps.intensity = multiply_q15(steps.attenuation, steps.dot);
    return steps;
}
