/* Lighting and texture coordinate generation. Light directions are transformed to model space;
 * normals are neither transformed nor normalized.
 * Evidence: microcode. */
#include "n64/f3dex/light.h"

#include <inttypes.h>

#include "n64/f3dex/deviations.h"
#include "n64/f3dex/point_light.h"

static bool uses_f3dex1_lighting(const struct f3dex *f3dex)
{
    return f3dex->microcode.lighting_algorithm == F3DEX1_ALGORITHM;
}

/* unit = normalize(matrix * direction), in s0.7. Here the sum of the matrix's fractions saturates
 * separately, which can change a direction longer than 148. */
static void transform_f3dex1_direction(const struct f3dex_matrix *matrix,
                                       const int32_t direction[3], int32_t unit[3])
{
    int32_t d[3];
    int64_t squared_length = 0;
    for (int j = 0; j < 3; j++) {
        int64_t integer_sum = 0;
        int64_t fraction_sum = 0;
        for (int k = 0; k < 3; k++) {
            integer_sum += (matrix->m[j][k] >> 16) * direction[k];
            fraction_sum += (matrix->m[j][k] & 0xFFFF) * direction[k];
        }
        d[j] =
            saturate_i32(2 * (128 * integer_sum + saturate_i16(multiply_wide(128, fraction_sum))));
        squared_length += multiply_wide(d[j], d[j]);
    }
    const int32_t k = rsp_compute_vrsq(saturate_i32(squared_length)) >> 10;
    for (int j = 0; j < 3; j++)
        unit[j] = clamp_i32(sign_extend((uint32_t)saturate_i32(multiply_wide(d[j], k)), 16), -8191,
                            8191) >>
                  6;
}

static void transform_f3dex2_direction(const struct f3dex_matrix *matrix,
                                       const int32_t direction[3], int32_t unit[3])
{
    int32_t d[3];
    int32_t squared_length = 0;
    for (int j = 0; j < 3; j++) {
        int64_t sum = 0;
        for (int k = 0; k < 3; k++)
            sum += (int64_t)matrix->m[j][k] * direction[k];
        d[j] = wrap_i32(sum >> 8);
        squared_length = saturate_high((int64_t)squared_length + multiply_q16(d[j], d[j]));
    }
    const int64_t k = rsp_compute_vrsq(squared_length);
    for (int j = 0; j < 3; j++)
        unit[j] = (int32_t)clamp_i64(d[j] * k >> 32, -128, 127);
}

/* A matrix command or a light count invalidates the directions. Loading a light does not, so its
 * new color is used with its old direction until then. */
static void transform_directions(struct f3dex *f3dex)
{
    struct f3dex_state *state = &f3dex->state;

    for (int32_t slot = 0; slot < FIRST_LIGHT + state->light_count; slot++) {
        const int32_t *direction =
            slot < FIRST_LIGHT ? f3dex_deviate_look_at(f3dex, slot) : state->lights[slot].direction;
        if (uses_f3dex1_lighting(f3dex))
            transform_f3dex1_direction(&state->modelview, direction, state->model_directions[slot]);
        else
            transform_f3dex2_direction(&state->modelview, direction, state->model_directions[slot]);
    }
    state->directions_stale = false;
}

enum goldpipe_status f3dex_prepare_lights(struct f3dex *f3dex)
{
    const int32_t count = f3dex->state.light_count;

    if (count < 0 || count > F3DEX_MAX_LIGHTS)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "G_LIGHTING is set, and the last G_MW_NUMLIGHT word is not a count of "
                          "up to %d lights",
                          F3DEX_MAX_LIGHTS);
    if (count == 0 && f3dex->microcode.hangs_without_lights)
        return f3dex_fail(f3dex, GOLDPIPE_HANG,
                          "G_LIGHTING is set with a light count of 0, which hangs %s; send "
                          "gSPNumLights first (NUMLIGHTS_0 is one black light)",
                          f3dex->microcode.name);
    for (int32_t light = F3DEX_MAX_LIGHTS + 1 - f3dex->microcode.lights_under_label; light <= count;
         light++) {
        const uint32_t required_words = light < count ? 7 : 3; /* both colors, and the direction */
        if ((f3dex->state.loaded_words[FIRST_LIGHT + light] & required_words) != required_words)
            TRY(env_assert(f3dex->env,
                           "LIGHT_%" PRId32 " was never loaded, so %s reads the text of its own "
                           "name there; goldpipe uses zeros",
                           light + 1, f3dex->microcode.name));
    }
    if (!f3dex->microcode.has_point_lights && f3dex_has_mode(f3dex, LIGHTING_POSITIONAL))
        env_warn(f3dex->env, "G_VTX: %s %s has no point lights, and ignores G_LIGHTING_POSITIONAL",
                 f3dex->microcode.name, f3dex->microcode.release);
    if (f3dex->state.directions_stale)
        transform_directions(f3dex);
    return GOLDPIPE_OK;
}

const uint8_t *f3dex_get_light_color(const struct f3dex *f3dex, int32_t slot, bool is_odd)
{
    return f3dex->state.lights[slot].colors[uses_f3dex1_lighting(f3dex) ? is_odd : !is_odd];
}

/* s0.15. F3DEX1 saturates after every step. */
static int32_t compute_dot_product(const struct f3dex *f3dex, const uint8_t normal[3],
                                   const int32_t direction[3])
{
    int32_t sum = 0;
    for (int j = 0; j < 3; j++) {
        const int32_t term = 2 * sign_extend(normal[j], 8) * direction[j];
        sum = uses_f3dex1_lighting(f3dex) ? saturate_i16(sum + saturate_i16(term)) : sum + term;
    }
    return saturate_i16(sum);
}

/* Colors are u8.7 here. LookAt X also acts as a light; gbi.h sets its color to black. */
static uint8_t light_f3dex1_channel(const struct f3dex *f3dex,
                                    const struct f3dex_vertex_steps *steps, int channel)
{
    const int32_t ambient = FIRST_LIGHT + f3dex->state.light_count;
    int32_t sum = 128 * f3dex_get_light_color(f3dex, ambient, steps->is_odd)[channel];

    for (int32_t slot = 0; slot < ambient; slot++) {
        const int32_t color = 128 * f3dex_get_light_color(f3dex, slot, steps->is_odd)[channel];
        sum += slot == LOOK_AT_Y ? 0 : max_i32(0, multiply_q15(color, steps->dots[slot]));
    }
    return (uint8_t)(saturate_i16(sum) >> 7);
}

/* Lights are added two at a time, from the last, and the sum is rounded after each pair. */
static uint8_t light_f3dex2_channel(const struct f3dex *f3dex,
                                    const struct f3dex_vertex_steps *steps, int channel)
{
    const int32_t ambient = FIRST_LIGHT + f3dex->state.light_count;
    int64_t sum = 128 * f3dex_get_light_color(f3dex, ambient, steps->is_odd)[channel];

    for (int32_t last = ambient - 1; last >= FIRST_LIGHT; last -= 2) {
        sum = 2 * sum * 0x7FFF + 0x8000;
        for (int32_t slot = max_i32(last - 1, FIRST_LIGHT); slot <= last; slot++)
            sum += INT64_C(256) * f3dex_get_light_color(f3dex, slot, steps->is_odd)[channel] *
                   max_i32(0, steps->dots[slot]);
        sum = saturate_i16(sum >> 16);
    }
    return (uint8_t)(sum >> 7);
}

/* With G_LIGHTING_POSITIONAL, lights are added one at a time, from the last, and the sum is
 * truncated to 8 bits after each. */
static uint8_t light_positional_channel(const struct f3dex *f3dex,
                                        const struct f3dex_vertex_steps *steps, int channel)
{
    const int32_t ambient = FIRST_LIGHT + f3dex->state.light_count;
    int64_t sum = f3dex_get_light_color(f3dex, ambient, steps->is_odd)[channel];

    for (int32_t slot = ambient - 1; slot >= FIRST_LIGHT; slot--) {
        const int64_t color = f3dex_get_light_color(f3dex, slot, steps->is_odd)[channel];
        sum = min_i64((sum * 0x7FFF + color * max_i32(0, steps->dots[slot]) + 0x80) >> 15, 255);
    }
    return (uint8_t)sum;
}

/* Half the dot product with a LookAt, in s0.15. F3DEX1 reuses its lighting code: LookAt Y's red and
 * green, (0, 128) in gbi.h, are the weights of its dot product in s and t. */
static int32_t compute_half_dot(const struct f3dex *f3dex, const struct f3dex_vertex_steps *steps,
                                int axis)
{
    if (f3dex->microcode.texgen_algorithm == F3DEX2_ALGORITHM)
        return steps->dots[axis] >> 1;

    const int64_t weight = f3dex_get_light_color(f3dex, LOOK_AT_Y, steps->is_odd)[axis];
    const int64_t from_x = axis == LOOK_AT_X ? INT64_C(0x8000) * steps->dots[LOOK_AT_X] : 0;
    return saturate_i16((from_x + 256 * weight * steps->dots[LOOK_AT_Y] + 0x8000) >> 16);
}

/* G_TEXTURE_GEN_LINEAR: a cubic approximation of the arcsine. */
static int32_t linearize_texcoord(const struct f3dex *f3dex, int64_t h)
{
    if (f3dex->microcode.texgen_algorithm == F3DEX1_ALGORITHM) {
        const int64_t cube = multiply_q15(multiply_q15(h, h), h);
        return saturate_i16((2 * cube * (0x7FFF + 0x3A0C) + 2 * h * 0x571D + 0x8000) >> 16);
    }
    const int64_t scaled = multiply_q15(h, 0x7FFF + 0x6CB3);
    return saturate_i16((2 * h * 0x44D3 + 2 * scaled * multiply_q15(h, h)) >> 16);
}

/* (s, t) = 512 * (1 + dot(normal, LookAt)) texels, in s10.5. */
static void generate_texcoords(const struct f3dex *f3dex, struct f3dex_vertex_steps *steps)
{
    const bool linear = f3dex_has_mode(f3dex, TEXTURE_GEN_LINEAR);

    for (int axis = LOOK_AT_X; axis <= LOOK_AT_Y; axis++) {
        const int32_t h = compute_half_dot(f3dex, steps, axis);
        steps->unscaled[axis] = saturate_i16((linear ? linearize_texcoord(f3dex, h) : h) + 0x4000);
    }
    steps->generated = true;
    if (linear)
        f3dex_deviate_linear_texgen(f3dex, steps);
}

/* color = ambient + the sum over the lights of color * max(0, dot(normal, direction)). */
void f3dex_light_vertex(const struct f3dex *f3dex, struct f3dex_vertex_steps *steps)
{
    const bool is_positional = f3dex_uses_point_lights(f3dex);

    for (int32_t slot = 0; slot < FIRST_LIGHT + f3dex->state.light_count; slot++)
        steps->dots[slot] =
            is_positional && f3dex_is_point_light(f3dex, slot)
                ? f3dex_compute_point_light(f3dex, slot, steps).intensity
                : compute_dot_product(f3dex, steps->color, f3dex->state.model_directions[slot]);
    for (int channel = 0; channel < 3; channel++)
        steps->lit_color[channel] = is_positional ? light_positional_channel(f3dex, steps, channel)
                                    : uses_f3dex1_lighting(f3dex)
                                        ? light_f3dex1_channel(f3dex, steps, channel)
                                        : light_f3dex2_channel(f3dex, steps, channel);

    /* F3DEX2 also multiplies alpha by 0x7FFF / 0x8000. */
    const uint8_t alpha = steps->color[3];
    steps->lit_color[3] =
        !uses_f3dex1_lighting(f3dex) && alpha > 128 ? (uint8_t)(alpha - 1) : alpha;
    if (f3dex_has_mode(f3dex, TEXTURE_GEN))
        generate_texcoords(f3dex, steps);
}
