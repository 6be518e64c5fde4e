/* Triangle setup: three screen vertices become the edges and gradients of one RDP triangle. There
 * are three gradient algorithms: F3DEX1's, its fast variant in .Rej, and F3DEX2's.
 * Evidence: microcode. */
#include "n64/f3dex/setup.h"

#include <assert.h>

enum { HIGH, MIDDLE, LOW }; /* the vertices, from the top of the screen down */

struct setup {
    const struct f3dex *f3dex;
    const struct f3dex_vertex *sorted[3];
    const struct f3dex_vertex *provoking;
    int32_t cross;
    int first_lane, end_lane; /* the lanes that some block needs, apart from Z */
    bool textured;
    int32_t y_fraction; /* u0.16: the fraction of the top vertex's y */
    int32_t attributes[3][LANE_COUNT];
};

/* Iterates over the lanes in use, which always include Z. */
#define FOR_EACH_ATTRIBUTE(lane, setup)                                                            \
    for (int lane = (setup)->first_lane; lane < LANE_COUNT;                                        \
         lane = lane + 1 == (setup)->end_lane ? LANE_Z : lane + 1)

static bool uses_f3dex1_setup(const struct f3dex *f3dex)
{
    return f3dex->microcode.setup_algorithm == F3DEX1_ALGORITHM;
}

static int64_t get_delta_x(const struct f3dex_vertex *from, const struct f3dex_vertex *to)
{
    return saturate_i16(to->x - from->x);
}

static int64_t get_delta_y(const struct f3dex_vertex *from, const struct f3dex_vertex *to)
{
    return saturate_i16(to->y - from->y);
}

static int32_t compute_cross_product(const struct f3dex_vertex *a, const struct f3dex_vertex *b,
                                     const struct f3dex_vertex *c)
{
    return saturate_i32(get_delta_x(a, c) * get_delta_y(a, b) +
                        get_delta_x(b, a) * get_delta_y(a, c));
}

/* F3DEX2 negates the deltas of v[2], which matters only if one saturates. */
int32_t f3dex_compute_signed_area(const struct f3dex *f3dex, const struct f3dex_vertex *const v[3])
{
    if (uses_f3dex1_setup(f3dex))
        return compute_cross_product(v[0], v[1], v[2]);
    return saturate_i32(-get_delta_x(v[2], v[0]) * get_delta_y(v[0], v[1]) -
                        get_delta_x(v[1], v[0]) * get_delta_y(v[2], v[0]));
}

/* Insertion sort by y. */
static void sort_stably(const struct f3dex_vertex *sorted[3], const struct f3dex_vertex *const v[3])
{
    for (int i = 0; i < 3; i++) {
        int j = i;
        for (; j > 0 && v[i]->y < sorted[j - 1]->y; j--)
            sorted[j] = sorted[j - 1];
        sorted[j] = v[i];
    }
}

/* Sorts by y. The tie-break differs by algorithm, and selects the major edge of a triangle with a
 * horizontal edge. */
static void sort_vertices(struct setup *setup, const struct f3dex_vertex *const v[3])
{
    const struct f3dex_microcode *microcode = &setup->f3dex->microcode;

    if (microcode->sorts_stably) {
        sort_stably(setup->sorted, v);
        return;
    }
    if (microcode->setup_algorithm == F3DEX1_ALGORITHM && !microcode->uses_fast_setup) {
        static const uint8_t orders[7][3] = {{0, 1, 2}, {0, 1, 2}, {1, 2, 0}, {1, 0, 2},
                                             {2, 0, 1}, {0, 2, 1}, {2, 1, 0}};
        const int code = 4 * (v[2]->y < v[1]->y) + 2 * (v[1]->y < v[0]->y) + (v[0]->y < v[2]->y);
        assert(code < 7); /* the three cannot all hold */
        for (int i = 0; i < 3; i++)
            setup->sorted[i] = v[orders[code][i]];
        return;
    }
    const struct f3dex_vertex *upper = v[0]->y < v[1]->y ? v[0] : v[1];
    const struct f3dex_vertex *lower = v[0]->y < v[1]->y ? v[1] : v[0];
    const struct f3dex_vertex *other = upper->y >= v[2]->y ? upper : v[2];
    const bool lower_first =
        microcode->uses_fast_setup ? lower->y < other->y : lower->y <= other->y;
    setup->sorted[HIGH] = upper->y >= v[2]->y ? v[2] : upper;
    setup->sorted[MIDDLE] = lower_first ? lower : other;
    setup->sorted[LOW] = lower_first ? other : lower;
}

/* Clamps the integer half to -limit - 1 .. limit. */
static int32_t clamp_slope(int32_t slope, int32_t limit)
{
    return join_halves(clamp_i32(slope >> 16, -limit - 1, limit), slope);
}

/* dx/dy in s15.16. */
static int32_t compute_slope(const struct f3dex_microcode *microcode,
                             const struct f3dex_vertex *from, const struct f3dex_vertex *to)
{
    const int32_t inverse_dy = rsp_compute_vrcp((int32_t)get_delta_y(from, to));
    const int32_t dx = (int32_t)get_delta_x(from, to) * 0x4000;

    if (microcode->setup_algorithm == F3DEX2_ALGORITHM) {
        const int32_t slope = microcode->rounds_y_to_pixels || microcode->has_coarse_slopes
                                  ? multiply_q16(inverse_dy >> 13, dx)
                                  : multiply_q16(inverse_dy >> 11, dx / 4);
        return microcode->uses_fast_setup
                   ? slope
                   : clamp_slope(slope, microcode->has_coarse_slopes ? 0x1CC : 0x100);
    }
    if (microcode->uses_fast_setup)
        return clamp_slope(multiply_q16(inverse_dy >> 13, dx), 0x1CC);
    const int64_t scaled = multiply_wide(inverse_dy >> 11, dx);
    return clamp_slope(
        (microcode->rounds_y_to_pixels ? saturate_high(scaled) : saturate_i32(scaled)) >> 2, 0x1CC);
}

/* x = top.x - slope * y_fraction: an edge starts at the top of its first row. The algorithms round
 * the correction in opposite directions. */
static struct rdp_edge compute_top_edge(const struct setup *setup, const struct f3dex_vertex *to)
{
    const int32_t slope = compute_slope(&setup->f3dex->microcode, setup->sorted[HIGH], to);
    const int32_t masked_slope = setup->f3dex->microcode.has_coarse_slopes ? slope : slope & ~7;
    const int64_t x_correction = uses_f3dex1_setup(setup->f3dex)
                                     ? -multiply_wide(masked_slope, setup->y_fraction)
                                     : multiply_wide(masked_slope, -setup->y_fraction);
    return (struct rdp_edge){wrap_i32(setup->sorted[HIGH]->x * 0x4000 + x_correction), slope};
}

/* S, T and W are s, t and 0x7FFF, times the vertex's 1 / w on a scale common to the triangle. */
static void apply_perspective(struct setup *setup, int32_t scale)
{
    const struct f3dex_microcode *microcode = &setup->f3dex->microcode;

    for (int i = 0; i < 3; i++) {
        const struct f3dex_vertex *vertex = setup->sorted[i];
        const int64_t q =
            microcode->no_perspective ? Q16_ONE : multiply_q16(vertex->inverse_w, scale);
        setup->attributes[i][LANE_S] = saturate_i32(vertex->s * q);
        setup->attributes[i][LANE_T] = saturate_i32(vertex->t * q);
        setup->attributes[i][LANE_W] = saturate_i32(0x7FFF * q);
    }
}

/* F3DEX1 scales by half the minimum w, so G_TP_NONE halves its texture coordinates. */
static int32_t get_half_min_w(const struct setup *setup)
{
    int32_t min_w = INT32_MAX;
    for (int i = 0; i < 3; i++)
        min_w = min_i32(min_w, setup->sorted[i]->clip[AXIS_W]);
    return (int32_t)multiply_wide(min_w, setup->f3dex->state.persp_normalize) >> 1;
}

/* The other algorithms derive approximately the same scale from the maximum 1 / w. They compare
 * by the sign of a 32-bit difference, which wraps between a vertex at the eye and one behind it. */
static int32_t invert_max_inverse_w(const struct setup *setup)
{
    int32_t max_inverse_w = setup->sorted[HIGH]->inverse_w;
    for (int i = MIDDLE; i <= LOW; i++) {
        if (wrap_i32((int64_t)max_inverse_w - setup->sorted[i]->inverse_w) < 0)
            max_inverse_w = setup->sorted[i]->inverse_w;
    }
    return rsp_compute_vrcp(max_inverse_w);
}

static void gather_attributes(struct setup *setup, int32_t color_fraction)
{
    for (int i = 0; i < 3; i++) {
        f3dex_get_color_lanes(setup->f3dex, setup->sorted[i], setup->provoking, color_fraction,
                              setup->attributes[i]);
        setup->attributes[i][LANE_Z] = setup->sorted[i]->z;
    }
}

/* An attribute's gradient is the normal of its plane, divided by the triangle's area. */
struct normal {
    int32_t x, y;
};

/* F3DEX1 scales the edge deltas by 4, which can saturate. */
ALWAYS_INLINE int64_t scale_delta(const struct setup *setup, int64_t delta)
{
    return uses_f3dex1_setup(setup->f3dex) ? saturate_i16(4 * delta) : delta;
}

/* (attribute delta to a) * (position delta to b) - (attribute delta to b) * (position delta to a),
 * all from the top vertex. To subtract, F3DEX1 negates the attribute delta; the other algorithms
 * negate the position delta. */
ALWAYS_INLINE int32_t compute_normal_component(const struct setup *setup, int lane, int a, int b,
                                               int64_t delta(const struct f3dex_vertex *,
                                                             const struct f3dex_vertex *))
{
    const struct f3dex_vertex *const *sorted = setup->sorted;
    const int64_t high = setup->attributes[HIGH][lane];
    const int64_t to_a = setup->attributes[a][lane] - high;
    const int64_t to_b = setup->attributes[b][lane] - high;
    const int64_t second_term =
        uses_f3dex1_setup(setup->f3dex) && !setup->f3dex->microcode.uses_fast_setup
            ? saturate_high(-to_b) * scale_delta(setup, delta(sorted[HIGH], sorted[a]))
            : saturate_high(to_b) * scale_delta(setup, delta(sorted[a], sorted[HIGH]));
    return wrap_i32(
        (saturate_high(to_a) * scale_delta(setup, delta(sorted[HIGH], sorted[b])) + second_term) >>
        16);
}

ALWAYS_INLINE struct normal compute_normal(const struct setup *setup, int lane)
{
    return (struct normal){compute_normal_component(setup, lane, LOW, MIDDLE, get_delta_y),
                           compute_normal_component(setup, lane, MIDDLE, LOW, get_delta_x)};
}

/* The magnitude of the integer half, which saturates. */
static int32_t get_integer_magnitude(int32_t value)
{
    return saturate_i16(abs_i64(value >> 16));
}

/* The vertex value with the largest integer magnitude, with that half made positive. */
static int32_t get_max_magnitude(const struct setup *setup, int lane)
{
    static const int order[] = {HIGH, LOW, MIDDLE};
    int32_t max_value = -1;
    for (int i = 0; i < 3; i++) {
        const int32_t value = setup->attributes[order[i]][lane];
        const int32_t magnitude = get_integer_magnitude(value);
        if (magnitude > max_value >> 16)
            max_value = join_halves(magnitude, value);
    }
    return max_value;
}

/* F3DEX1 scales the texture block down if the RDP's interpolation could overflow. */
static void rescale_texture(const struct setup *setup, int32_t max_w, struct f3dex_gradient *lanes)
{
    int64_t max_extent = INT64_MIN;
    for (int lane = LANE_S; lane <= LANE_W; lane++) {
        const int64_t steps =
            2 * get_integer_magnitude(lanes[lane].dx) + get_integer_magnitude(lanes[lane].dy);
        const int32_t max_value = lane == LANE_W ? max_w : get_max_magnitude(setup, lane);
        max_extent = max_i64(max_extent, steps * 2048 + (max_value >> 5));
    }
    const int32_t k =
        min_i32(saturate_high(INT64_C(2) * rsp_compute_vrcp((int32_t)(max_extent >> 10))), Q16_ONE);
    for (int lane = LANE_S; lane <= LANE_Z; lane++) {
        const struct f3dex_gradient g = lanes[lane];
        lanes[lane] = (struct f3dex_gradient){multiply_q16(g.start, k), multiply_q16(g.dx, k),
                                              multiply_q16(g.de, k), multiply_q16(g.dy, k)};
    }
}

/* |dz/dy| is raised to G_TEXTURE's xparam. */
static int32_t apply_minimum_depth_slope(const struct f3dex *f3dex, int32_t dy)
{
    const int32_t minimum = join_halves(f3dex->state.texture.xparam, 0);
    return dy < 0 ? min_i32(dy, -minimum) : max_i32(dy, minimum);
}

static void compute_f3dex1_gradients(struct setup *setup, struct f3dex_primitive *out)
{
    const int32_t inverse_area = f3dex1_compute_inverse(setup->cross);
    const int32_t w_scale = get_half_min_w(setup);

    gather_attributes(setup, 0x8000);
    if (setup->textured)
        apply_perspective(setup, w_scale);
    FOR_EACH_ATTRIBUTE(lane, setup)
    {
        const struct normal normal = compute_normal(setup, lane);
        struct f3dex_gradient *g = &out->lanes[lane];
        g->dx = multiply_q16(normal.x, inverse_area);
        g->dy = multiply_q16(normal.y, inverse_area);
        g->de = multiply_add(g->dy, g->dx, out->high.slope);
        g->start =
            saturate_high(setup->attributes[HIGH][lane] - multiply_wide(g->de, setup->y_fraction));
    }

    struct f3dex_gradient z = out->lanes[LANE_Z];
    z.start = setup->sorted[HIGH]->z;
    out->depth = f3dex_scale_depth_gradient(z, saturate_i32);
    out->depth.start =
        saturate_high(out->depth.start - multiply_wide(out->depth.de, setup->y_fraction));
    if (setup->f3dex->microcode.has_minimum_depth_slope)
        out->depth.dy = apply_minimum_depth_slope(setup->f3dex, out->depth.dy);
    if (setup->textured)
        rescale_texture(setup, w_scale, out->lanes);
}

static void compute_fast_gradients(struct setup *setup,
                                   struct f3dex_stale_fractions *stale_fractions,
                                   struct f3dex_primitive *out)
{
    const int32_t inverse_area = saturate_high(INT64_C(2) * rsp_compute_vrcp(setup->cross));
    const int32_t inverse_height =
        rsp_compute_vrcp((int32_t)get_delta_y(setup->sorted[HIGH], setup->sorted[LOW])) >> 13;
    /* These lanes are integers: the microcode writes neither their fractions nor their dy. */
    const int integer_lane_count = setup->f3dex->microcode.no_perspective ? LANE_Z : LANE_S;

    gather_attributes(setup, 0);
    if (setup->textured)
        apply_perspective(setup, invert_max_inverse_w(setup));
    FOR_EACH_ATTRIBUTE(lane, setup)
    {
        if (lane < integer_lane_count) {
            setup->attributes[MIDDLE][lane] |= stale_fractions->middle[lane];
            setup->attributes[LOW][lane] |= stale_fractions->low[lane];
        }
        const struct normal normal = compute_normal(setup, lane);
        struct f3dex_gradient *g = &out->lanes[lane];
        g->dx = multiply_q16(normal.x, inverse_area);
        g->dy = lane < integer_lane_count ? 0 : multiply_q16(normal.y, inverse_area);
        g->de = multiply_q16(
            saturate_high((int64_t)setup->attributes[LOW][lane] - setup->attributes[HIGH][lane]),
            inverse_height);
        g->start = setup->attributes[HIGH][lane] & ~0xFFFF;
        stale_fractions->middle[lane] = (uint16_t)(INT64_C(32) * g->dx);
        stale_fractions->low[lane] = (uint16_t)saturate_i16(INT64_C(32) * g->de >> 16);
    }

    out->depth = f3dex_scale_depth_gradient(out->lanes[LANE_Z], saturate_high);
    out->depth.start = wrap_i32(INT64_C(32) * setup->sorted[HIGH]->z);
    if (setup->f3dex->microcode.no_perspective)
        out->lanes[LANE_Z].dy = 0;
}

static void compute_f3dex2_gradients(struct setup *setup, struct f3dex_primitive *out)
{
    const int32_t inverse_area = f3dex2_compute_inverse(setup->cross, 16);

    gather_attributes(setup, 0x8000);
    if (setup->textured)
        apply_perspective(setup, invert_max_inverse_w(setup));
    FOR_EACH_ATTRIBUTE(lane, setup)
    {
        const struct normal normal = compute_normal(setup, lane);
        struct f3dex_gradient *g = &out->lanes[lane];
        g->dx = multiply_q16(normal.x, inverse_area);
        g->dy = multiply_q16(normal.y, inverse_area);
        g->de = multiply_add(multiply_wide(normal.y, inverse_area), g->dx, out->high.slope);
        g->start = multiply_add(setup->attributes[HIGH][lane], g->de, -setup->y_fraction);
    }

    /* The start depth retains five more bits of the y_fraction correction. */
    const struct f3dex_gradient z = out->lanes[LANE_Z];
    out->depth = f3dex_scale_depth_gradient(z, saturate_high);
    out->depth.start = saturate_high(INT64_C(32) * z.start +
                                     (((int64_t)z.de * -setup->y_fraction & 0xFFFF) >> 11));
}

void f3dex_set_up_triangle(const struct f3dex *f3dex, const struct f3dex_vertex *const vertices[3],
                           const struct f3dex_vertex *provoking,
                           struct f3dex_stale_fractions *stale_fractions,
                           struct f3dex_primitive *primitive)
{
    const bool shaded = (f3dex_get_blocks(f3dex) & RDP_TRIANGLE_SHADE) != 0;
    const bool textured = (f3dex_get_blocks(f3dex) & RDP_TRIANGLE_TEXTURE) != 0;
    struct setup setup = {
        .f3dex = f3dex,
        .provoking = provoking,
        .first_lane = shaded     ? LANE_R
                      : textured ? LANE_S
                                 : LANE_Z,
        .end_lane = textured ? LANE_Z : LANE_S,
        .textured = textured,
    };
    sort_vertices(&setup, vertices);
    const struct f3dex_vertex *const *sorted = setup.sorted;
    setup.cross = compute_cross_product(sorted[HIGH], sorted[MIDDLE], sorted[LOW]);
    setup.y_fraction = f3dex->microcode.rounds_y_to_pixels ? 0 : (sorted[HIGH]->y & 3) << 14;

    primitive->left_major = setup.cross < 0;
    primitive->level = f3dex->state.texture.level;
    primitive->tile = f3dex->state.texture.tile;
    primitive->yh = sorted[HIGH]->y;
    primitive->ym = sorted[MIDDLE]->y;
    primitive->yl = sorted[LOW]->y;
    primitive->high = compute_top_edge(&setup, sorted[LOW]);
    primitive->middle = compute_top_edge(&setup, sorted[MIDDLE]);
    primitive->low = (struct rdp_edge){
        sorted[MIDDLE]->x * 0x4000, compute_slope(&f3dex->microcode, sorted[MIDDLE], sorted[LOW])};

    if (!uses_f3dex1_setup(f3dex))
        compute_f3dex2_gradients(&setup, primitive);
    else if (f3dex->microcode.uses_fast_setup)
        compute_fast_gradients(&setup, stale_fractions, primitive);
    else
        compute_f3dex1_gradients(&setup, primitive);
}
