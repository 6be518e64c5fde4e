#include "n64/f3dex/deviations.h"

#include <string.h>

#include "n64/f3dex/start.h"

#define HALF_PI 102944 /* s15.16 */

/* .NoN imitated by scaling z by 0.3: the near plane becomes 3z + 10w = 0. */
enum { MOVED_NEAR_Z = 3, MOVED_NEAR_W = 10 };

void f3dex_deviate_microcode(struct f3dex *f3dex)
{
    struct f3dex_microcode *microcode = &f3dex->microcode;

    /* A variation that samples as a GPU does also keeps the subpixels of y. */
    if (f3dex->env->variation.coverage_y != 0)
        microcode->rounds_y_to_pixels = false;

    for (int axis = LOOK_AT_X; axis <= LOOK_AT_Y; axis++) {
        if (f3dex->state.loaded_words[axis]) {
            f3dex->has_previous_look_at[axis] = true;
            f3dex->previous_look_at[axis] = f3dex->state.lights[axis];
        }
    }
    if (microcode->clip_ratio != 1 && env_query_rule(f3dex->env, RULE_CLIP_RATIO_ONE_DEFAULT))
        microcode->clip_ratio = 1;

    if (microcode->no_near_plane) {
        microcode->no_near_plane = !env_query_rule(f3dex->env, RULE_NON_NEAR_CLIPS);
    } else if (microcode->kind == F3DEX_CLIPS) {
        microcode->no_near_plane = env_query_rule(f3dex->env, RULE_NEAR_NEVER_CLIPS);
    } else if (microcode->kind == F3DEX_REJECTS &&
               env_query_rule(f3dex->env, RULE_REJ_CLIPS_INSTEAD)) {
        microcode->kind = F3DEX_CLIPS;
        microcode->no_near_plane = true;
    }
}

/* Whether the requested microcode is .NoN, and no deviation has restored its near plane. */
static bool is_non_microcode(const struct f3dex *f3dex)
{
    return f3dex->microcode.no_near_plane &&
           f3dex_find_microcode(f3dex->microcode.name)->no_near_plane;
}

void f3dex_deviate_start(struct f3dex *f3dex)
{
    f3dex->state.is_non = is_non_microcode(f3dex);
    if (f3dex->state.is_non && env_query_rule(f3dex->env, RULE_NON_BY_Z_SCALE)) {
        f3dex->state.planes[PLANE_NEAR][AXIS_Z] = MOVED_NEAR_Z;
        f3dex->state.planes[PLANE_NEAR][AXIS_W] = MOVED_NEAR_W;
    }
    f3dex_deviate_clip_ratio(f3dex);
}

void f3dex_deviate_viewport(struct f3dex *f3dex)
{
    if (!f3dex->state.has_first_viewport)
        f3dex->state.first_viewport = f3dex->state.viewport;
    f3dex->state.has_first_viewport = true;
}

void f3dex_deviate_clip_ratio(struct f3dex *f3dex)
{
    bool is_one = true;
    for (int plane = PLANE_LEFT; plane <= PLANE_TOP; plane++)
        is_one &= abs_i64(f3dex->state.planes[plane][AXIS_W]) == 1;
    if (!is_one && f3dex->microcode.kind != F3DEX_REJECTS &&
        env_query_rule(f3dex->env, RULE_CLIP_RATIO_IGNORED))
        f3dex_set_clip_ratio(f3dex, 1);
}

static void add_near_code(struct f3dex_vertex *vertex)
{
    vertex->frustum_codes |= OUTCODE(PLANE_NEAR);
    vertex->clip_codes |= OUTCODE(PLANE_NEAR);
}

void f3dex_deviate_depth_codes(const struct f3dex *f3dex, struct f3dex_vertex *vertex)
{
    const int64_t z = vertex->clip[AXIS_Z];
    const int64_t w = vertex->clip[AXIS_W];

    if (!f3dex->state.is_non)
        return;
    if ((vertex->clip_codes & OUTCODE(PLANE_FAR)) != 0 &&
        env_query_rule(f3dex->env, RULE_NON_LOSES_FAR_PLANE)) {
        vertex->frustum_codes &= ~OUTCODE(PLANE_FAR);
        vertex->clip_codes &= ~OUTCODE(PLANE_FAR);
    }
    if (MOVED_NEAR_Z * z + MOVED_NEAR_W * w <= 0 && env_query_rule(f3dex->env, RULE_NON_BY_Z_SCALE))
        add_near_code(vertex);
}

/* A rectangle on the screen, in eighths of a pixel. */
struct area {
    int64_t center[2], half_size[2];
};

static struct area get_viewport_area(const struct f3dex_viewport *viewport)
{
    return (struct area){
        {2 * viewport->translate[AXIS_X], 2 * viewport->translate[AXIS_Y]},
        {2 * abs_i64(viewport->scale[AXIS_X]), 2 * abs_i64(viewport->scale[AXIS_Y])}};
}

/* If `rule` is active, retests x and y against a box around `area` instead of the viewport. */
static void move_box(const struct f3dex *f3dex, enum rule rule, struct area area,
                     struct f3dex_vertex *vertex)
{
    const struct f3dex_viewport *viewport = &f3dex->state.viewport;
    const struct area viewport_area = get_viewport_area(viewport);
    const int64_t w = vertex->clip[AXIS_W];

    if (w <= 0 || memcmp(&area, &viewport_area, sizeof area) == 0 ||
        !env_query_rule(f3dex->env, rule))
        return;
    vertex->box_codes &= DEPTH_OUTCODES;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const int64_t shift = viewport_area.center[axis] - area.center[axis];
        const int64_t offset = INT64_C(2) * vertex->clip[axis] * viewport->scale[axis] +
                               (axis == AXIS_Y ? -shift : shift) * w;
        if (abs_i64(offset) >= vertex->edge * area.half_size[axis])
            vertex->box_codes |= OUTCODE((offset < 0 ? PLANE_LEFT : PLANE_RIGHT) + axis);
    }
}

void f3dex_deviate_box(const struct f3dex *f3dex, struct f3dex_vertex *vertex)
{
    const struct rdp_scissor edges = rdp_scissor_decode(f3dex->state.scissor);
    const struct area scissor = {{edges.x0 + edges.x1, edges.y0 + edges.y1},
                                 {(int64_t)edges.x1 - edges.x0, (int64_t)edges.y1 - edges.y0}};
    struct area mirrored = get_viewport_area(&f3dex->state.viewport);
    mirrored.center[AXIS_Y] = 2 * scissor.center[AXIS_Y] - mirrored.center[AXIS_Y];

    move_box(f3dex, RULE_REJ_BOX_STALE, get_viewport_area(&f3dex->state.first_viewport), vertex);
    move_box(f3dex, RULE_REJ_Y_FLIPPED, mirrored, vertex);
    move_box(f3dex, RULE_REJ_BOX_FROM_SCISSOR, scissor, vertex);
    if (vertex->box_codes == 0 && vertex->clip[AXIS_Z] <= -(int64_t)vertex->clip[AXIS_W] &&
        env_query_rule(f3dex->env, RULE_REJ_NEAR_CLIPS))
        add_near_code(vertex);
}

const int32_t *f3dex_deviate_look_at(const struct f3dex *f3dex, int32_t axis)
{
    static const int32_t default_directions[2][3] = {{127, 0, 0}, {0, 127, 0}};
    const struct f3dex_state *state = &f3dex->state;
    const int32_t other = LOOK_AT_X + LOOK_AT_Y - axis;

    if (state->loaded_words[other] && !f3dex_is_gbi_2(f3dex) &&
        env_query_rule(f3dex->env, RULE_LOOKAT_AXES_SWAPPED))
        return state->lights[other].direction;
    if (state->loaded_words[axis])
        return state->lights[axis].direction;
    if (f3dex->has_previous_look_at[axis] && env_query_rule(f3dex->env, RULE_LOOKAT_SURVIVES_TASK))
        return f3dex->previous_look_at[axis].direction;
    return env_query_rule(f3dex->env, RULE_LOOKAT_DEFAULT_WRONG) ? default_directions[axis]
                                                                 : state->lights[axis].direction;
}

/* The arccosine of a value above 1 is NaN, which a backend converts to 0. */
void f3dex_deviate_linear_texgen(const struct f3dex *f3dex, struct f3dex_vertex_steps *steps)
{
    for (int axis = LOOK_AT_X; axis <= LOOK_AT_Y; axis++) {
        if (env_query_rule(f3dex->env, RULE_TEXGEN_LINEAR_SCALE))
            steps->unscaled[axis] = (int32_t)multiply_wide(steps->unscaled[axis], HALF_PI);
        if (abs_i64(steps->dots[axis]) >= INT16_MAX &&
            env_query_rule(f3dex->env, RULE_TEXGEN_LINEAR_UNCLAMPED))
            steps->unscaled[axis] = 0;
    }
}

bool f3dex_deviate_shape(const struct f3dex *f3dex, const struct f3dex_shape *shape,
                         struct f3dex_outcome *outcome)
{
    const uint32_t last_slot = max_u32(shape->slots[0], max_u32(shape->slots[1], shape->slots[2]));

    if (f3dex->microcode.kind == F3DEX_LINES && shape->vertex_count == 3 &&
        env_query_rule(f3dex->env, RULE_L3DEX_TRIANGLES_DROPPED))
        *outcome = (struct f3dex_outcome){RESULT_DROPPED, "deviation l3dex-triangles-dropped"};
    else if (last_slot >= 64 && env_query_rule(f3dex->env, RULE_VERTEX_CACHE_64))
        *outcome = (struct f3dex_outcome){RESULT_DROPPED, "deviation vertex-cache-64"};
    else if (f3dex->microcode.ignores_cull_front && f3dex_has_mode(f3dex, CULL_FRONT) &&
             f3dex_has_mode(f3dex, CULL_BACK) &&
             env_query_rule(f3dex->env, RULE_REJ_OBEYS_CULL_BOTH))
        *outcome = (struct f3dex_outcome){RESULT_CULLED, "deviation rej-obeys-cull-both"};
    else
        return false;
    return true;
}

const struct f3dex_vertex *f3dex_deviate_flat_edge(const struct f3dex *f3dex,
                                                   const struct f3dex_vertex *correct,
                                                   const struct f3dex_vertex *edge_start)
{
    const bool is_observable = !f3dex_has_mode(f3dex, SHADING_SMOOTH) && edge_start != correct;
    return is_observable && env_query_rule(f3dex->env, RULE_LINE_FLAT_VERTEX_WRONG) ? edge_start
                                                                                    : correct;
}
