/* The pixel trace: a group for each fragment or clear that touches the pixel. */
#include "gx/debug/trace_pixel.h"

#include <stdio.h>
#include <string.h>

#include "gx/debug/views.h"
#include "gx/pixel/pipeline_private.h"

void gx_trace_color(const struct env *env, const char *name, uint32_t rgba)
{
    trace_rgba(env, name, gx_get_component(rgba, GX_R), gx_get_component(rgba, GX_G),
               gx_get_component(rgba, GX_B), gx_get_component(rgba, GX_A));
}

void gx_trace_coord_number(const struct env *env, uint32_t slot)
{
    if (slot < GX_COORDS)
        trace_integer(env, "coordinate", slot);
    else
        trace_text(env, "coordinate", "none, so (0, 0)");
}

static void trace_registers(const struct gx_batch *batch, const char *name,
                            const gx_lane_register lane_registers[4])
{
    const int32_t lane = batch->traced;
    trace_rgba(batch->observer->env, name, batch->lane_registers[lane_registers[GX_R]][lane],
               batch->lane_registers[lane_registers[GX_G]][lane],
               batch->lane_registers[lane_registers[GX_B]][lane],
               batch->lane_registers[lane_registers[GX_A]][lane]);
}

/* Traces the current value of batch->color. */
static void trace_fragment_color(const struct gx_batch *batch, const char *name)
{
    const int32_t lane = batch->traced;
    trace_rgba(batch->observer->env, name, batch->color[GX_R][lane] & 255,
               batch->color[GX_G][lane] & 255, batch->color[GX_B][lane] & 255,
               batch->color[GX_A][lane] & 255);
}

/* Whether the traced pixel is inside `rect`; if so, *address is its EFB address. */
static bool find_traced_pixel(const struct gx_observer *observer, struct goldpipe_rect rect,
                              uint32_t *address)
{
    if (!is_tracing(observer->env, GOLDPIPE_TRACE_PIXEL))
        return false;
    const uint64_t x = (uint64_t)observer->origin_x + observer->env->trace->x;
    const uint64_t y = (uint64_t)observer->origin_y + observer->env->trace->y;
    *address = gx_efb_get_address((uint32_t)x, (uint32_t)y);
    return x - rect.x < rect.width && y - rect.y < rect.height;
}

void gx_pixel_set_traced_vertices(struct gx_pixel_pipeline *pipeline, uint32_t first_triangle,
                                  const uint32_t *vertices)
{
    pipeline->observer.first_triangle = first_triangle;
    pipeline->observer.triangle_vertices = vertices;
}

static void trace_triangle_numbers(const struct gx_observer *observer, uint32_t triangle)
{
    const uint32_t *vertices =
        observer->triangle_vertices + 3 * (triangle - observer->first_triangle);

    trace_integer(observer->env, "triangle", triangle);
    trace_integer(observer->env, "vertices", vertices[0], vertices[1], vertices[2]);
}

void gx_observe_fragments(struct gx_batch *batch)
{
    const struct env *env = batch->observer->env;
    const struct gx_mesh *mesh = batch->runs[0].mesh;
    gx_view_fragments(batch);

    uint32_t address;
    batch->traced = -1;
    if (find_traced_pixel(batch->observer,
                          (struct goldpipe_rect){0, 0, GX_EFB_WIDTH, GX_EFB_HEIGHT}, &address))
        FOR_EACH_LIVE_LANE(i, batch->count)
            if (batch->alive[i] != 0 && batch->address[i] == address)
                batch->traced = i;
    if (batch->traced < 0)
        return;

    trace_open(env, &mesh->location, "fragment");
    trace_integer(env, "draw", mesh->draw);
    if (mesh->numbers != NULL)
        trace_triangle_numbers(batch->observer,
                               mesh->numbers[batch->runs[0].triangle - mesh->triangles]);
    if (batch->state->sample_count > 1)
        trace_integer(env, "sample", batch->sample);
    trace_hex(env, "depth", batch->z[batch->traced]);
    if (batch->state->z_freeze)
        trace_text(env, "z freeze", "the depth is from the plane of an earlier triangle");
}

void gx_observe_attributes(struct gx_batch *batch)
{
    const struct env *env = batch->observer->env;
    const int32_t lane = batch->traced;
    gx_view_attributes(batch);
    if (lane < 0)
        return;

    const int64_t second = batch->weight[0][lane];
    const int64_t third = batch->weight[1][lane];
    trace_fixed(env, "corner weights", GX_WEIGHT_BITS, (1 << GX_WEIGHT_BITS) - second - third,
                second, third);

    char name[32];
    for (uint32_t channel = 0; channel < GX_CHANNELS; channel++) {
        gx_lanes16 *color = &batch->lane_registers[GX_COMPONENTS * channel];
        (void)snprintf(name, sizeof name, "color %u", channel);
        if (bit(batch->state->channels, (int)channel))
            trace_rgba(env, name, color[GX_R][lane], color[GX_G][lane], color[GX_B][lane],
                       color[GX_A][lane]);
    }
    for (uint32_t coord = 0; coord < GX_COORDS; coord++) {
        (void)snprintf(name, sizeof name, "texcoord %u in texels", coord);
        if (bit(batch->state->coords, (int)coord))
            trace_fixed(env, name, GX_TEXEL_BITS, batch->coord[coord][0][lane],
                        batch->coord[coord][1][lane]);
    }
}

void gx_observe_stage(struct gx_batch *batch, uint32_t number)
{
    const struct gx_tev_stage *stage = &batch->state->stages[number];
    batch->observer->stage = number;
    if (batch->traced < 0)
        return;

    trace_open(batch->observer->env, NULL, "tev stage %u", number);
    if (stage->lookup.live || stage->transform.live)
        gx_trace_coord_number(batch->observer->env, stage->transform.slot);
    gx_trace_indirect_transform(batch, number);
}

void gx_observe_end(struct gx_batch *batch)
{
    if (batch->traced >= 0)
        trace_close(batch->observer->env);
}

static void trace_formula(const struct env *env, const char *name, const char *const input[4],
                          struct gx_tev_operation op)
{
    static const char *const registers[] = {"PREV", "REG0", "REG1", "REG2"};
    static const char *const biases[] = {"", " + 128", " - 128"};
    static const char *const scales[] = {"", " x 2", " x 4", " / 2"};
    static const char *const compared[] = {"the colour inputs' R", "the colour inputs' GR",
                                           "the colour inputs' BGR", "each component"};
    const char *clamp = op.clamp ? "clamped" : "unclamped";

    if (op.bias == GX_BIAS_COMPARE)
        trace_text(env, name, "%s = %s + (%s %s %s ? %s : 0), comparing %s, %s",
                   registers[op.destination], input[3], input[0], op.subtract ? "==" : ">",
                   input[1], input[2], compared[op.scale], clamp);
    else
        trace_text(env, name, "%s = (%s %c lerp(%s, %s, %s)%s)%s, %s", registers[op.destination],
                   input[3], op.subtract ? '-' : '+', input[0], input[1], input[2], biases[op.bias],
                   scales[op.scale], clamp);
}

static void trace_formulas(const struct env *env, const struct gx_tev_stage *stage)
{
    const struct gx_tev_color color = gx_tev_color_decode(stage->color);
    const struct gx_tev_alpha alpha = gx_tev_alpha_decode(stage->alpha);
    const uint32_t inputs[2][4] = {{color.a, color.b, color.c, color.d},
                                   {alpha.a, alpha.b, alpha.c, alpha.d}};
    for (int half = 0; half < 2; half++) {
        char names[4][8];
        for (int k = 0; k < 4; k++) {
            const char *name = half == 0 ? GX_COLOR_INPUT_NAMES : GX_ALPHA_INPUT_NAMES;
            for (uint32_t skipped = 0; skipped < inputs[half][k]; skipped++)
                name += strcspn(name, " ") + 1;
            (void)snprintf(names[k], sizeof names[k], "%.*s", (int)strcspn(name, " "), name);
        }
        trace_formula(env, half == 0 ? "color" : "alpha",
                      (const char *const[]){names[0], names[1], names[2], names[3]},
                      stage->operation[half]);
    }
}

void gx_observe_combiners(struct gx_batch *batch, uint32_t number)
{
    static const char *const names[] = {"a", "b", "c", "d", "output"};
    const struct gx_tev_stage *stage = &batch->state->stages[number];
    gx_view_stage(batch, stage);
    if (batch->traced < 0)
        return;

    gx_lane_register lane_registers[COUNT_OF(names)][GX_COMPONENTS];
    for (uint32_t c = 0; c < GX_COMPONENTS; c++) {
        lane_registers[0][c] = stage->combiner[c].a;
        lane_registers[1][c] = stage->combiner[c].b;
        lane_registers[2][c] = stage->combiner[c].c;
        lane_registers[3][c] = stage->combiner[c].d;
        lane_registers[4][c] = stage->combiner[c].result;
    }
    trace_formulas(batch->observer->env, stage);
    for (size_t k = 0; k < COUNT_OF(names); k++)
        trace_registers(batch, names[k], lane_registers[k]);
    trace_close(batch->observer->env);
}

void gx_observe_alpha_test(struct gx_batch *batch)
{
    const struct env *env = batch->observer->env;
    if (batch->traced < 0)
        return;
    trace_open(env, NULL, "alpha test");
    trace_integer(env, "alpha", batch->color[GX_A][batch->traced] & 255);
    gx_alpha_test_trace(env, gx_alpha_test_encode(batch->state->alpha_test));
}

void gx_observe_depth_test(struct gx_batch *batch, const int32_t *z)
{
    const struct env *env = batch->observer->env;
    const struct gx_pixel_state *state = batch->state;
    if (batch->traced < 0)
        return;

    trace_open(env, NULL, "depth test");
    trace_text(env, "when", state->early_depth ? "before texturing" : "after texturing");
    trace_hex(env, "depth", z[batch->traced]);
    if (state->depth_layout.mantissa_bits < 24)
        trace_hex(env, "as 16 bits",
                  gx_encode_depth16(state->depth_layout, (uint32_t)z[batch->traced]));
    trace_named(env, "function", state->zmode.func, GX_COMPARE_NAMES);
    trace_hex(env, "old depth", batch->efb->depth[batch->address[batch->traced]]);
    trace_text(env, "update", state->zmode.update ? "on" : "off");
}

void gx_observe_test_result(struct gx_batch *batch, const char *test)
{
    const struct env *env = batch->observer->env;
    if (batch->traced < 0)
        return;

    const bool passed = batch->alive[batch->traced] != 0;
    trace_text(env, "passed", passed ? "yes" : "no");
    trace_close(env);
    if (!passed) {
        trace_text(env, "result", "discarded by the %s test", test);
        trace_close(env);
        batch->traced = -1;
    }
}

void gx_observe_depth_texture(struct gx_batch *batch)
{
    const struct env *env = batch->observer->env;
    const struct gx_pixel_state *state = batch->state;
    if (batch->traced < 0)
        return;

    int64_t texel = 0;
    for (int byte = 0; byte < 3; byte++)
        texel |= batch->lane_registers[state->ztex_bytes[byte]][batch->traced] << 8 * byte;
    trace_open(env, NULL, "depth texture");
    gx_ztex_mode_trace(env, gx_ztex_mode_encode(state->ztex));
    trace_hex(env, "texel", texel);
    trace_hex(env, "bias", state->ztex_bias);
    trace_hex(env, "depth", batch->z[batch->traced]);
    trace_close(env);
}

void gx_observe_fog(struct gx_batch *batch)
{
    const struct env *env = batch->observer->env;
    const struct gx_fog *fog = &batch->state->fog;
    if (batch->traced < 0)
        return;

    trace_open(env, NULL, "fog");
    trace_named(env, "curve", fog->curve, GX_FOG_CURVE_NAMES);
    trace_text(env, "projection", fog->orthographic ? "orthographic" : "perspective");
    trace_binary32(env, "a", fog->a);
    if (!fog->orthographic)
        trace_integer(env, "b and shift", fog->b, fog->z_shift);
    trace_binary32(env, "c", fog->c);
    if (fog->range.enable)
        trace_integer(env, "range center", (int64_t)fog->range.center - GX_SCREEN_BIAS);
    trace_fixed(env, "weight", 8, batch->fog_weight[batch->traced]);
    trace_rgba(env, "color", gx_get_component(fog->color, GX_R), gx_get_component(fog->color, GX_G),
               gx_get_component(fog->color, GX_B));
    trace_fragment_color(batch, "output");
    trace_close(env);
}

static void trace_blending(const struct gx_batch *batch)
{
    const struct env *env = batch->observer->env;
    const struct gx_pixel_state *state = batch->state;
    const int32_t lane = batch->traced;

    trace_open(env, NULL, "blend");
    trace_named(env, "mode", state->blend_kind, "NONE BLEND SUBTRACT LOGIC");
    if (state->blend_kind == GX_BLEND_FACTORS) {
        trace_named(env, "source factor", state->blend.source_factor, GX_SOURCE_FACTOR_NAMES);
        trace_named(env, "destination factor", state->blend.stored_factor, GX_STORED_FACTOR_NAMES);
    } else if (state->blend_kind == GX_BLEND_LOGIC) {
        trace_named(env, "operation", state->blend.logic_op, GX_LOGIC_OP_NAMES);
    }
    trace_fragment_color(batch, "source");
    gx_trace_color(env, "destination",
                   gx_efb_unpack_color(state->layout, batch->stored_word[lane]));

    const int64_t output[] = {batch->blended[GX_R][lane], batch->blended[GX_G][lane],
                              batch->blended[GX_B][lane], batch->blended[GX_A][lane]};
    trace_numbers(env, "output", GOLDPIPE_RGBA, 0, output, state->layout.width[GX_A] > 0 ? 4 : 3);
    trace_close(env);
}

static void trace_result(const struct env *env, const char *action, struct gx_efb_layout layout,
                         uint32_t mask, uint32_t stored)
{
    const bool color = (mask & gx_efb_pack_component(layout, GX_R, 255)) != 0;
    const bool preserves_alpha = (~mask & gx_efb_pack_component(layout, GX_A, 255)) != 0;
    trace_text(env, "result", "%s%s", action,
               mask == 0         ? ", but colour writes are off"
               : !color          ? ", to alpha only"
               : preserves_alpha ? ", but not to alpha"
                                 : "");
    if (mask != 0)
        gx_trace_color(env, "stored", gx_efb_unpack_color(layout, stored));
    trace_close(env);
}

void gx_observe_write(struct gx_batch *batch)
{
    const struct env *env = batch->observer->env;
    const struct gx_pixel_state *state = batch->state;
    const int32_t lane = batch->traced;
    gx_view_write(batch);
    if (lane < 0)
        return;

    if (state->write_mask != 0 && state->blend_kind != GX_BLEND_NONE)
        trace_blending(batch);
    if (state->constant_alpha.enable && state->layout.width[GX_A] > 0)
        trace_integer(env, "constant alpha", state->constant_alpha.alpha);
    if (state->write_mask != 0 && state->dither)
        trace_rgba(env, "dithered", batch->dithered[GX_R][lane], batch->dithered[GX_G][lane],
                   batch->dithered[GX_B][lane]);
    trace_result(env, "drawn", state->layout, state->write_mask,
                 batch->efb->color[batch->address[lane]]);
}

void gx_observe_clear(struct gx_observer *observer, const struct gx_copy_job *job)
{
    const struct env *env = observer->env;
    const struct goldpipe_rect rect = gx_clip_to_efb(job->source);
    if (env->trace != NULL && env->trace->view != GOLDPIPE_VIEW_NONE)
        gx_view_clear(observer, rect);

    uint32_t address;
    if (!find_traced_pixel(observer, rect, &address))
        return;
    trace_open(env, &env->logger.location, "clear");
    if (job->clear.depth_mask != 0)
        trace_hex(env, "depth", job->clear.depth);
    trace_result(env, "cleared", job->layout, job->clear.color_mask, job->efb->color[address]);
}
