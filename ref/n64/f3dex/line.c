/* Line clipping and setup. A line becomes a scissor and one RDP triangle command that describes a
 * parallelogram. Fields that the microcode leaves stale are written as zeros.
 * Evidence: microcode. */
#include "n64/f3dex/line.h"

#include "n64/f3dex/clip.h"
#include "n64/f3dex/primitive.h"

#define HORIZONTAL_SLOPE 0x755 /* pixels per row; beyond it a line is drawn horizontal */

enum slope_class { STEEP, SHALLOW, HORIZONTAL };

struct line_setup {
    const struct f3dex_vertex *top, *bottom;
    enum slope_class slope_class;
    int32_t dx, dy;     /* s13.2 */
    int32_t half_width; /* s13.2 */
    int32_t slope;      /* s15.16 */
    int32_t y_fraction; /* u0.16: the fraction of YH */
};

static bool uses_l3dex1_algorithm(const struct f3dex *f3dex)
{
    return f3dex->microcode.line_algorithm == F3DEX1_ALGORITHM;
}

static uint32_t get_common_outcode(const struct f3dex *f3dex, const struct f3dex_line *line)
{
    const uint32_t guard =
        uses_l3dex1_algorithm(f3dex) ? line->ends[0]->guard_codes & line->ends[1]->guard_codes : 0;
    return (line->ends[0]->frustum_codes & line->ends[1]->frustum_codes) | guard;
}

/* L3DEX moves the first outside end to the plane. If both ends are outside, it stops at the other
 * end, and the line degenerates to a point. L3DEX2 interpolates from the inside end and makes it
 * the first; with no inside end it does not clip. */
static bool clip_line_at_plane(const struct f3dex *f3dex, enum f3dex_plane plane,
                               struct f3dex_line *line, struct f3dex_vertex *intersection)
{
    const int outside_index = line->ends[0]->clip_codes & OUTCODE(plane) ? 0 : 1;
    const struct f3dex_vertex *outside = line->ends[outside_index];
    const struct f3dex_vertex *other = line->ends[1 - outside_index];

    if ((outside->clip_codes & OUTCODE(plane)) == 0)
        return false;
    if (uses_l3dex1_algorithm(f3dex)) {
        f3dex_compute_intersection(f3dex, plane, outside, other, intersection);
        line->ends[outside_index] = intersection;
        return true;
    }
    if ((other->clip_codes & OUTCODE(plane)) != 0)
        return false;
    f3dex_compute_intersection(f3dex, plane, other, outside, intersection);
    line->ends[0] = other;
    line->ends[1] = intersection;
    return true;
}

static struct f3dex_outcome clip_line(const struct f3dex *f3dex, struct f3dex_line *line,
                                      struct f3dex_vertex intersections[PLANE_COUNT])
{
    const uint32_t common_codes = get_common_outcode(f3dex, line);
    uint32_t clipped_planes = 0;

    if (common_codes != 0)
        return (struct f3dex_outcome){RESULT_DROPPED, "both ends are outside one plane",
                                      common_codes};
    for (int plane = PLANE_COUNT - 1; plane >= 0; plane--) {
        if (clip_line_at_plane(f3dex, (enum f3dex_plane)plane, line, &intersections[plane]))
            clipped_planes |= OUTCODE(plane);
    }
    return (struct f3dex_outcome){clipped_planes != 0 ? RESULT_CLIPPED : RESULT_DRAWN, NULL,
                                  clipped_planes};
}

static void classify_slope(const struct f3dex *f3dex, struct line_setup *line)
{
    const bool steep = line->dy >= saturate_i16(abs_i64(line->dx));

    if (uses_l3dex1_algorithm(f3dex)) {
        line->slope = multiply_q16(rsp_compute_vrcp(line->dy), 2 * line->dx) & ~7;
        const bool horizontal = line->dy == 0 || abs_i64(line->slope >> 16) >= HORIZONTAL_SLOPE;
        line->slope_class = horizontal ? HORIZONTAL : steep ? STEEP : SHALLOW;
    } else {
        line->slope = multiply_q16(rsp_compute_vrcp(line->dy) >> 13, line->dx * 0x4000);
        const bool horizontal = line->dy == 0 || abs_i64(line->slope >> 16) > HORIZONTAL_SLOPE;
        line->slope_class = steep ? STEEP : horizontal ? HORIZONTAL : SHALLOW;
    }
}

static void set_rows(const struct f3dex *f3dex, const struct line_setup *line,
                     struct f3dex_primitive *out)
{
    const int32_t y_extent = line->slope_class == STEEP ? 0 : line->half_width;
    const int32_t horizontal_y = uses_l3dex1_algorithm(f3dex) ? line->bottom->y : line->top->y;
    const int32_t top = line->slope_class == HORIZONTAL ? horizontal_y : line->top->y;
    const int32_t bottom = line->slope_class == HORIZONTAL ? horizontal_y : line->bottom->y;

    out->yh = saturate_i16(top - y_extent);
    out->ym = saturate_i16(line->slope_class == STEEP ? bottom : top + y_extent);
    out->yl = saturate_i16(bottom + y_extent);
}

/* For steep and horizontal lines, L3DEX2's major edge is on the opposite side. */
static void set_edges(const struct f3dex *f3dex, const struct line_setup *line,
                      struct f3dex_primitive *out)
{
    const bool is_l3dex1 = uses_l3dex1_algorithm(f3dex);
    const int32_t x_top = line->top->x * 0x4000;
    const int32_t x_bottom = line->bottom->x * 0x4000;
    const int64_t start =
        is_l3dex1 ? x_top - multiply_wide(line->slope, line->y_fraction)
                  : (x_top & 0x3FFFFFFF) + multiply_wide(line->slope, -line->y_fraction);
    const int32_t to_major =
        is_l3dex1 ? line->half_width * -0x4000 : (line->half_width & 0xFFFF) << 14;

    switch (line->slope_class) {
    case STEEP:
        out->left_major = is_l3dex1;
        out->high = (struct rdp_edge){wrap_i32(start + to_major), line->slope};
        out->middle = (struct rdp_edge){wrap_i32(start - to_major), line->slope};
        break;
    case SHALLOW:
        out->left_major = line->dx < 0;
        out->high = (struct rdp_edge){wrap_i32(start), line->slope};
        out->middle = (struct rdp_edge){x_top, 0};
        out->low = (struct rdp_edge){x_top, line->slope};
        break;
    case HORIZONTAL:
        out->left_major = is_l3dex1 ? line->dx < 0 : line->dx > 0;
        out->high = (struct rdp_edge){is_l3dex1 ? x_bottom : x_top, 0};
        out->middle = (struct rdp_edge){is_l3dex1 ? x_top : x_bottom, 0};
        break;
    }
}

static void gather_attributes(const struct f3dex *f3dex, const struct f3dex_vertex *end,
                              const struct f3dex_vertex *provoking, int32_t lanes[LANE_COUNT])
{
    const int32_t fraction = uses_l3dex1_algorithm(f3dex) ? 0 : 0x8000;
    /* L3DEX2 loads W like a color component, from the high byte of t. */
    const int32_t unintended_w =
        (f3dex_has_mode(f3dex, SHADING_SMOOTH) ? end : provoking)->t >> 8 & 0xFF;

    f3dex_get_color_lanes(f3dex, end, provoking, fraction, lanes);
    lanes[LANE_S] = join_halves(end->s, fraction);
    lanes[LANE_T] = join_halves(end->t, fraction);
    lanes[LANE_W] = uses_l3dex1_algorithm(f3dex) ? 0 : join_halves(unintended_w, fraction);
    lanes[LANE_Z] = end->z;
}

/* An attribute's change per pixel, for a change of `delta` over `distance` quarter pixels. */
static int32_t compute_derivative(const struct f3dex *f3dex, int32_t delta, int32_t distance)
{
    return uses_l3dex1_algorithm(f3dex) ? multiply_q16(delta >> 13, rsp_compute_vrcp(distance))
                                        : multiply_q16(delta, rsp_compute_vrcp(distance) >> 13);
}

static struct f3dex_gradient compute_gradient(const struct f3dex *f3dex,
                                              const struct line_setup *line, int32_t top,
                                              int32_t bottom)
{
    const int32_t delta = saturate_high((int64_t)bottom - top);
    const int32_t dx = line->slope_class == STEEP ? 0 : compute_derivative(f3dex, delta, line->dx);

    if (line->slope_class == HORIZONTAL)
        return (struct f3dex_gradient){
            uses_l3dex1_algorithm(f3dex) ? join_halves(bottom >> 16, top) : top, dx, 0, 0};
    const int32_t dy = compute_derivative(f3dex, delta, line->dy);
    const int32_t start = uses_l3dex1_algorithm(f3dex)
                              ? saturate_high(top - multiply_wide(dy, line->y_fraction))
                              : multiply_add(top, dy, -line->y_fraction);
    return (struct f3dex_gradient){start, dx, dy, line->slope_class == STEEP ? dy : 0};
}

static void set_gradients(const struct f3dex *f3dex, const struct line_setup *line,
                          const struct f3dex_vertex *provoking, struct f3dex_primitive *out)
{
    int32_t top[LANE_COUNT];
    int32_t bottom[LANE_COUNT];

    gather_attributes(f3dex, line->top, provoking, top);
    gather_attributes(f3dex, line->bottom, provoking, bottom);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        out->lanes[lane] = compute_gradient(f3dex, line, top[lane], bottom[lane]);
        if (lane <= LANE_A && (uses_l3dex1_algorithm(f3dex) || line->slope_class == HORIZONTAL))
            out->lanes[lane].start &= ~0xFFFF;
    }
    out->depth = f3dex_scale_depth_gradient(
        out->lanes[LANE_Z], uses_l3dex1_algorithm(f3dex) ? saturate_i32 : saturate_high);
    if (uses_l3dex1_algorithm(f3dex))
        out->lanes[LANE_Z] = (struct f3dex_gradient){0};
    else
        out->lanes[LANE_W] = (struct f3dex_gradient){Q16_ONE, out->lanes[LANE_W].dx, 0, 0};
}

/* The scissor trims the ends of a line that is not steep. L3DEX does not mask a negative right
 * edge, whose sign bits then set the interlace bits. */
static uint64_t compute_scissor(const struct f3dex *f3dex, const struct line_setup *line)
{
    const struct rdp_scissor list_scissor = rdp_scissor_decode(f3dex->state.scissor);
    if (line->slope_class == STEEP)
        return f3dex->state.scissor;

    const int32_t left = max_i32(min_i32(line->top->x, line->bottom->x), (int32_t)list_scissor.x0);
    const int32_t right = min_i32(max_i32(line->top->x, line->bottom->x), (int32_t)list_scissor.x1);
    const uint64_t old_x_bits =
        rdp_scissor_encode((struct rdp_scissor){.x0 = list_scissor.x0, .x1 = list_scissor.x1});
    const uint32_t sign_bits =
        uses_l3dex1_algorithm(f3dex) ? (uint32_t)right << 12 & 0xFF000000 : 0;
    return (f3dex->state.scissor ^ old_x_bits) | sign_bits |
           rdp_scissor_encode((struct rdp_scissor){.x0 = (uint32_t)left, .x1 = (uint32_t)right});
}

enum goldpipe_status f3dex_draw_line(struct f3dex *f3dex, struct f3dex_line line,
                                     struct f3dex_outcome *outcome)
{
    struct f3dex_vertex intersections[PLANE_COUNT];
    *outcome = clip_line(f3dex, &line, intersections);
    if (outcome->result == RESULT_DROPPED)
        return GOLDPIPE_OK;

    const int top = line.ends[1]->y < line.ends[0]->y ? 1 : 0;
    struct line_setup setup = {line.ends[top], line.ends[1 - top], .half_width = line.width + 3};
    setup.dx = saturate_i16(setup.bottom->x - setup.top->x);
    setup.dy = saturate_i16(setup.bottom->y - setup.top->y);
    classify_slope(f3dex, &setup);

    if (setup.slope_class == HORIZONTAL && uses_l3dex1_algorithm(f3dex) &&
        f3dex_get_blocks(f3dex) == 0)
        TRY(env_assert(f3dex->env, "with shade, texture and depth all off, L3DEX leaves the slopes "
                                   "of a level line stale; goldpipe draws it level"));

    struct f3dex_primitive primitive = {0};
    if (!uses_l3dex1_algorithm(f3dex)) {
        primitive.level = f3dex->state.texture.level;
        primitive.tile = f3dex->state.texture.tile;
    }
    set_rows(f3dex, &setup, &primitive);
    setup.y_fraction = (primitive.yh & 3) << 14;
    set_edges(f3dex, &setup, &primitive);
    set_gradients(f3dex, &setup, line.provoking, &primitive);

    TRY(f3dex_send_word(f3dex, compute_scissor(f3dex, &setup)));
    return f3dex_send_primitive(f3dex, &primitive);
}
