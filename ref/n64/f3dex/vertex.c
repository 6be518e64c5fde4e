/* G_VTX and G_MODIFYVTX. f3dex_run_vtx reads each Vtx from RDRAM, and load_vertex takes it through
 * lighting, transform, projection and fog into a slot of the vertex cache. The last stage
 * classifies it, in reject.c under .Rej and otherwise in clip.c; triangle.c acts on the result.
 * Evidence: microcode. */
#include "n64/f3dex/vertex.h"

#include <inttypes.h>
#include <string.h>

#include "base/bytes.h"
#include "n64/f3dex/clip.h"
#include "n64/f3dex/decode.h"
#include "n64/f3dex/observer.h"
#include "n64/f3dex/reject.h"

#define SCREEN_LIMIT 4090 /* quarter pixels, with clamps_screen_xy */

static bool uses_f3dex1_transform(const struct f3dex *f3dex)
{
    return f3dex->microcode.vertex_algorithm == F3DEX1_ALGORITHM;
}

static struct f3dex_vertex_steps read_vtx(const uint8_t *bytes)
{
    struct f3dex_vertex_steps steps = {0};
    for (int i = 0; i < 3; i++)
        steps.position[i] = sign_extend(load_be16(bytes + 2 * i), 16);
    for (int i = 0; i < 2; i++)
        steps.unscaled[i] = steps.st[i] = sign_extend(load_be16(bytes + 8 + 2 * i), 16);
    memcpy(steps.color, bytes + 12, sizeof steps.color);
    return steps;
}

/* clip = (x, y, z, 1) * combined, in s15.16. `combined` is modelview * projection (matrix.c). The
 * algorithms add the terms in different orders. */
static void transform_position(const struct f3dex *f3dex, const int32_t position[3],
                               int32_t clip[4])
{
    const int32_t(*m)[4] = f3dex->state.combined.m;

    for (int j = 0; j < 4; j++) {
        const int64_t partial_sum = (int64_t)position[0] * m[0][j] + (int64_t)position[1] * m[1][j];
        clip[j] = uses_f3dex1_transform(f3dex)
                      ? multiply_add(partial_sum + (int64_t)position[2] * m[2][j], m[3][j], Q16_ONE)
                      : multiply_add(partial_sum + m[3][j], m[2][j], join_halves(position[2], 0));
    }
}

/* normalized = clip / w. perspNormalize scales w into the range where its reciprocal is accurate,
 * and the quotient by the same factor. For a negative w, a microcode that clips uses a large
 * positive factor, so that the vertex is not mirrored. */
static void divide_by_w(const struct f3dex *f3dex, struct f3dex_vertex *vertex,
                        int32_t normalized[3])
{
    const int32_t scale = f3dex->state.persp_normalize;
    const int32_t w = (int32_t)multiply_wide(vertex->clip[AXIS_W], scale);

    vertex->inverse_w =
        uses_f3dex1_transform(f3dex) ? f3dex1_compute_inverse(w) : f3dex2_compute_inverse(w, 4);
    const bool is_behind_eye =
        (uses_f3dex1_transform(f3dex) ? vertex->inverse_w : vertex->clip[AXIS_W]) < 0;
    const int32_t factor = is_behind_eye && f3dex->microcode.kind != F3DEX_REJECTS
                               ? join_halves(INT16_MAX, vertex->inverse_w)
                               : vertex->inverse_w;
    for (int axis = 0; axis < 3; axis++)
        normalized[axis] = (int32_t)multiply_wide(multiply_q16(vertex->clip[axis], factor), scale);
}

/* screen = translate + scale * normalized, with y negated. */
void f3dex_project_vertex(const struct f3dex *f3dex, struct f3dex_vertex *vertex,
                          int32_t normalized[3])
{
    const struct f3dex_viewport *viewport = &f3dex->state.viewport;
    int32_t screen[3];

    divide_by_w(f3dex, vertex, normalized);
    for (int axis = 0; axis < 3; axis++) {
        const int64_t center = viewport->translate[axis] * Q16_ONE;
        const int32_t scale =
            axis == AXIS_Y ? saturate_i16(-viewport->scale[axis]) : viewport->scale[axis];
        screen[axis] = uses_f3dex1_transform(f3dex)
                           ? saturate_i32(center + (int64_t)normalized[axis] * scale)
                           : multiply_add(center, normalized[axis], join_halves(scale, 0));
    }
    vertex->x = screen[AXIS_X] >> 16;
    vertex->y = screen[AXIS_Y] >> 16;
    vertex->z = screen[AXIS_Z];

    if (f3dex->microcode.kind != F3DEX_REJECTS) {
        vertex->z = join_halves(max_i32(vertex->z >> 16, 0), vertex->z);
        if (f3dex->microcode.clamps_screen_xy) {
            vertex->x = clamp_i32(vertex->x, -SCREEN_LIMIT, SCREEN_LIMIT);
            vertex->y = clamp_i32(vertex->y, -SCREEN_LIMIT, SCREEN_LIMIT);
        }
    }
    if (f3dex->microcode.rounds_y_to_pixels)
        vertex->y = saturate_i16(vertex->y + 2) & ~3;
}

/* alpha = clamp(z / w * fog_multiplier + fog_offset, 0, 255). */
void f3dex_apply_fog(const struct f3dex *f3dex, struct f3dex_vertex *vertex, int32_t normalized_z)
{
    if (!f3dex_has_mode(f3dex, FOG))
        return;
    const int64_t scaled = multiply_wide(normalized_z, f3dex->state.fog_multiplier);
    vertex->color[3] = (uint8_t)clamp_i64(
        (uses_f3dex1_transform(f3dex) ? saturate_i16(scaled) : scaled) + f3dex->state.fog_offset, 0,
        255);
}

/* All stages of one vertex, in order. */
static void load_vertex(struct f3dex *f3dex, struct f3dex_vertex_steps *steps,
                        struct f3dex_vertex *vertex)
{
    *vertex = (struct f3dex_vertex){
        .loaded = true,
        .codes_undefined = f3dex->microcode.obeys_clipping_bit && !f3dex_has_mode(f3dex, CLIPPING),
        .number = f3dex->vertex_count++,
        .load_address = (uint32_t)f3dex->env->logger.location.offset,
        .viewport = f3dex->state.viewport,
    };
    if (steps->lit)
        f3dex_light_vertex(f3dex, steps);
    memcpy(vertex->color, steps->lit ? steps->lit_color : steps->color, sizeof vertex->color);
    vertex->s = saturate_i16(multiply_wide(steps->unscaled[0], f3dex->state.texture.scale_s));
    vertex->t = saturate_i16(multiply_wide(steps->unscaled[1], f3dex->state.texture.scale_t));

    transform_position(f3dex, steps->position, vertex->clip);
    f3dex_project_vertex(f3dex, vertex, steps->normalized);
    f3dex_apply_fog(f3dex, vertex, steps->normalized[AXIS_Z]);
    if (f3dex->microcode.kind == F3DEX_REJECTS)
        f3dex_apply_rejection_box(f3dex, vertex);
    else
        f3dex_set_outcodes(f3dex, vertex, steps->is_odd);
}

enum goldpipe_status f3dex_run_vtx(struct f3dex *f3dex)
{
    const struct f3dex_microcode *microcode = &f3dex->microcode;
    const bool lit = f3dex_has_mode(f3dex, LIGHTING) && microcode->kind != F3DEX_LINES;
    struct f3dex_vertex_range load;
    struct f3dex_vertex *last;
    const uint8_t *bytes;

    TRY(f3dex_decode_vertex_range(f3dex, &load));
    if (load.count == 0)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "the vertex count is 0, so it loads no vertices");
    TRY(f3dex_get_vertex(f3dex, load.first + load.count - 1, &last));
    if (load.count > microcode->max_load_count)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "%s loads at most %" PRIu32 " vertices at a time, not %" PRIu32,
                          microcode->name, microcode->max_load_count, load.count);
    TRY(f3dex_read_rdram(f3dex, f3dex_command_decode(f3dex->command).w1,
                         F3DEX_VTX_SIZE * load.count, &bytes));
    TRY(env_spend_work(f3dex->env, load.count * WORK_PER_VERTEX));
    f3dex_update_combined(f3dex);
    if (lit)
        TRY(f3dex_prepare_lights(f3dex));

    for (uint32_t i = 0; i < load.count; i++) {
        struct f3dex_vertex *vertex = &f3dex->state.vertices[load.first + i];
        struct f3dex_vertex_steps steps = read_vtx(bytes + F3DEX_VTX_SIZE * i);
        steps.is_odd = i % 2 == 1;
        steps.lit = lit;
        load_vertex(f3dex, &steps, vertex);
        if (is_tracing_item(f3dex->env, GOLDPIPE_TRACE_VERTEX, vertex->number))
            f3dex_report_vertex(f3dex, &steps, load.first + i);
    }
    return GOLDPIPE_OK;
}

/* A slot past the cache overlaps the microcode's other state; F3DEX hangs on slot 32. */
enum goldpipe_status f3dex_get_vertex(struct f3dex *f3dex, uint32_t slot,
                                      struct f3dex_vertex **vertex)
{
    if (slot >= f3dex->microcode.slots)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "slot %" PRIu32 " is past the vertex cache: %s has %" PRIu32 " slots",
                          slot, f3dex->microcode.name, f3dex->microcode.slots);
    *vertex = &f3dex->state.vertices[slot];
    return GOLDPIPE_OK;
}

/* The clip position and the outcodes are unchanged. */
enum goldpipe_status f3dex_modify_vertex(struct f3dex *f3dex, uint32_t slot, uint32_t offset,
                                         uint32_t value)
{
    struct f3dex_vertex *vertex;
    TRY(f3dex_get_vertex(f3dex, slot, &vertex));

    switch (offset) {
    case F3DEX_POINT_RGBA:
        store_be32(vertex->color, value);
        break;
    case F3DEX_POINT_ST:
        vertex->s = sign_extend(value >> 16, 16);
        vertex->t = sign_extend(value, 16);
        break;
    case F3DEX_POINT_XYSCREEN:
        vertex->x = sign_extend(value >> 16, 16);
        vertex->y = sign_extend(value, 16);
        vertex->screen_modified = true;
        break;
    case F3DEX_POINT_ZSCREEN:
        vertex->z = (int32_t)value;
        break;
    default:
        return f3dex_fail(f3dex, GOLDPIPE_NOT_MODELLED,
                          "offset 0x%" PRIx32 " of a vertex is none of the G_MWO_POINT_* words",
                          offset);
    }
    return GOLDPIPE_OK;
}
