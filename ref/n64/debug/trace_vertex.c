/* The trace of one vertex through G_VTX. */
#include <inttypes.h>

#include "n64/debug/trace_geometry.h"
#include "n64/f3dex/point_light.h"

void f3dex_trace_color(const struct env *env, const char *name, const uint8_t color[4])
{
    trace_rgba(env, name, color[0], color[1], color[2], color[3]);
}

void f3dex_trace_clip_position(const struct env *env, const struct f3dex_vertex *vertex)
{
    trace_fixed(env, "clip", 16, vertex->clip[0], vertex->clip[1], vertex->clip[2],
                vertex->clip[3]);
}

void f3dex_trace_screen_position(const struct env *env, const struct f3dex_vertex *vertex)
{
    trace_fixed(env, "screen", 16, vertex->x * 0x4000, vertex->y * 0x4000, vertex->z);
}

static void trace_direction(const struct f3dex *f3dex, const struct f3dex_vertex_steps *steps,
                            int32_t slot)
{
    const int32_t *direction = f3dex->state.lights[slot].direction;
    const int32_t *model = f3dex->state.model_directions[slot];

    trace_fixed(f3dex->env, "direction", 7, direction[0], direction[1], direction[2]);
    trace_fixed(f3dex->env, "in model space", 7, model[0], model[1], model[2]);
    trace_fixed(f3dex->env, "dot with the normal", 15, steps->dots[slot]);
}

static void trace_point_light(const struct f3dex *f3dex, const struct f3dex_vertex_steps *vertex,
                              int32_t slot)
{
    const struct env *env = f3dex->env;
    const struct f3dex_light *light = &f3dex->state.lights[slot];
    const struct f3dex_point_light_steps steps = f3dex_compute_point_light(f3dex, slot, vertex);

    trace_integer(env, "position", light->position[0], light->position[1], light->position[2]);
    trace_integer(env, "kc, kl, kq", light->colors[0][3], light->colors[1][3],
                  light->quadratic_attenuation);
    trace_integer(env, "offset from the vertex", steps.offset[0], steps.offset[1], steps.offset[2]);
    trace_integer(env, "distance", steps.distance);
    trace_fixed(env, "in model space", 15, steps.direction[0], steps.direction[1],
                steps.direction[2]);
    trace_fixed(env, "dot with the normal", 15, steps.dot);
    trace_fixed(env, "attenuation", 15, steps.attenuation);
    trace_fixed(env, "intensity", 15, steps.intensity);
}

static void trace_lighting(const struct f3dex *f3dex, const struct f3dex_vertex_steps *steps)
{
    const struct env *env = f3dex->env;
    const int32_t ambient = FIRST_LIGHT + f3dex->state.light_count;

    trace_open(env, NULL, "lighting");
    trace_fixed(env, "normal", 7, sign_extend(steps->color[0], 8), sign_extend(steps->color[1], 8),
                sign_extend(steps->color[2], 8));
    for (int32_t slot = FIRST_LIGHT; slot <= ambient; slot++) {
        const uint8_t *color = f3dex_get_light_color(f3dex, slot, steps->is_odd);
        if (slot == ambient) {
            trace_rgba(env, "ambient", color[0], color[1], color[2]);
            break;
        }
        trace_open(env, NULL, "light %" PRId32, slot - FIRST_LIGHT + 1);
        trace_rgba(env, "color", color[0], color[1], color[2]);
        if (f3dex_uses_point_lights(f3dex) && f3dex_is_point_light(f3dex, slot))
            trace_point_light(f3dex, steps, slot);
        else
            trace_direction(f3dex, steps, slot);
        trace_close(env);
    }
    f3dex_trace_color(env, "lit", steps->lit_color);
    trace_close(env);
}

static void trace_texgen(const struct f3dex *f3dex, const struct f3dex_vertex_steps *steps)
{
    trace_open(f3dex->env, NULL, "texgen");
    trace_text(f3dex->env, "rule",
               f3dex_has_mode(f3dex, TEXTURE_GEN_LINEAR)
                   ? "G_TEXTURE_GEN_LINEAR: a rough cubic for 1024 * acos(-dot) / pi"
                   : "G_TEXTURE_GEN: 512 * (dot + 1)");
    for (int32_t axis = LOOK_AT_X; axis <= LOOK_AT_Y; axis++) {
        trace_open(f3dex->env, NULL, axis == LOOK_AT_X ? "look-at x, for s" : "look-at y, for t");
        if (!f3dex->state.loaded_words[axis])
            trace_text(f3dex->env, "note", "this task has not loaded it");
        trace_direction(f3dex, steps, axis);
        trace_close(f3dex->env);
    }
    trace_fixed(f3dex->env, "generated", 5, steps->unscaled[0], steps->unscaled[1]);
    trace_close(f3dex->env);
}

static void trace_transform(const struct f3dex *f3dex)
{
    const struct f3dex_viewport *viewport = &f3dex->state.viewport;

    trace_open(f3dex->env, NULL, "transform");
    for (int row = 0; row < 4; row++) {
        static const char *const names[] = {"row x", "row y", "row z", "translation"};
        const int32_t *m = f3dex->state.combined.m[row];
        trace_fixed(f3dex->env, names[row], 16, m[0], m[1], m[2], m[3]);
    }
    trace_fixed(f3dex->env, "perspective normalize", 16, f3dex->state.persp_normalize);
    trace_fixed(f3dex->env, "viewport scale", 2, viewport->scale[0], viewport->scale[1]);
    trace_fixed(f3dex->env, "viewport centre", 2, viewport->translate[0], viewport->translate[1]);
    trace_close(f3dex->env);
}

void f3dex_report_vertex(const struct f3dex *f3dex, const struct f3dex_vertex_steps *steps,
                         uint32_t slot)
{
    const struct env *env = f3dex->env;
    const struct f3dex_vertex *vertex = &f3dex->state.vertices[slot];

    trace_open(env, &env->logger.location, "vertex %" PRIu32, vertex->number);
    trace_integer(env, "slot", slot);
    trace_integer(env, "position", steps->position[0], steps->position[1], steps->position[2]);
    trace_transform(f3dex);
    f3dex_trace_clip_position(env, vertex);
    trace_fixed(env, "over w", 16, steps->normalized[0], steps->normalized[1],
                steps->normalized[2]);
    f3dex_trace_screen_position(env, vertex);
    if (vertex->box_codes != 0)
        trace_text(env, "note", "the box has overwritten the screen position with its mark");

    if (steps->lit)
        trace_lighting(f3dex, steps);
    if (f3dex_has_mode(f3dex, FOG))
        trace_integer(env, "fog multiplier, offset", f3dex->state.fog_multiplier,
                      f3dex->state.fog_offset);
    f3dex_trace_color(env, "color", vertex->color);

    if (steps->generated)
        trace_texgen(f3dex, steps);
    else
        trace_fixed(env, "given texcoord", 5, steps->st[0], steps->st[1]);
    if (!steps->generated && f3dex_has_mode(f3dex, TEXTURE_GEN))
        trace_text(env, "note", "G_TEXTURE_GEN does nothing without lighting");
    trace_fixed(env, "texture scale", 16, f3dex->state.texture.scale_s,
                f3dex->state.texture.scale_t);
    trace_fixed(env, "texcoord", 5, vertex->s, vertex->t);
    f3dex_trace_classification(f3dex, vertex);
    trace_close(env);
}
