/* Clipping in clip space, against the near and far planes and a guard band of ratio times the
 * viewport. Only a vertex's stored outcodes determine its side of a plane.
 * Evidence: microcode. */
#include "n64/f3dex/clip.h"

#include <string.h>

#include "n64/f3dex/deviations.h"

/* A point on a plane is outside it. If coordinate and `limit` are both 0, only the bit of the
 * positive side is set. */
static uint32_t compute_outcode(const int32_t clip[4], int64_t limit)
{
    static const enum f3dex_plane planes[3][2] = {
        {PLANE_LEFT, PLANE_RIGHT}, {PLANE_BOTTOM, PLANE_TOP}, {PLANE_NEAR, PLANE_FAR}};
    uint32_t codes = 0;

    for (int axis = 0; axis < 3; axis++) {
        codes |=
            clip[axis] <= -limit && (clip[axis] != 0 || limit != 0) ? OUTCODE(planes[axis][0]) : 0;
        codes |= clip[axis] >= limit ? OUTCODE(planes[axis][1]) : 0;
    }
    return codes;
}

/* .NoN clips at w = 0 instead of the near plane. With tests_w_of_odd_vertices_only, that bit is
 * absent from frustum_codes, and even vertices are clipped by the side planes alone. */
static void replace_near_code(const struct f3dex *f3dex, struct f3dex_vertex *vertex, bool is_odd)
{
    const bool odd_only = f3dex->microcode.tests_w_of_odd_vertices_only;
    const uint32_t behind_code = vertex->clip[AXIS_W] < 0 ? OUTCODE(PLANE_NEAR) : 0;

    vertex->frustum_codes =
        (vertex->frustum_codes & ~OUTCODE(PLANE_NEAR)) | (odd_only ? 0 : behind_code);
    vertex->clip_codes =
        (vertex->clip_codes & ~OUTCODE(PLANE_NEAR)) | (odd_only && !is_odd ? 0 : behind_code);
}

void f3dex_set_outcodes(const struct f3dex *f3dex, struct f3dex_vertex *vertex, bool is_odd)
{
    vertex->ratio = f3dex_get_clip_ratio(f3dex);
    vertex->edge = saturate_high((int64_t)vertex->ratio * vertex->clip[AXIS_W]);
    vertex->frustum_codes = compute_outcode(vertex->clip, vertex->clip[AXIS_W]);
    vertex->guard_codes = compute_outcode(vertex->clip, vertex->edge);
    vertex->clip_codes =
        (vertex->frustum_codes & DEPTH_OUTCODES) | (vertex->guard_codes & ~DEPTH_OUTCODES);
    if (f3dex->microcode.no_near_plane)
        replace_near_code(f3dex, vertex, is_odd);
    if (((vertex->frustum_codes | vertex->clip_codes) & DEPTH_OUTCODES) != 0 ||
        vertex->clip[AXIS_Z] < 0)
        f3dex_deviate_depth_codes(f3dex, vertex);
}

static int32_t sum_terms(const int32_t terms[4])
{
    return saturate_high((int64_t)saturate_high((int64_t)terms[0] + terms[1]) +
                         saturate_high((int64_t)terms[2] + terms[3]));
}

/* t = dot(a, plane) / dot(a - b, plane), in u0.16. k scales the divisor into the range where its
 * reciprocal is accurate. */
static int32_t compute_f3dex1_parameter(const int16_t plane[4], const int32_t a[4],
                                        const int32_t b[4])
{
    int32_t numerator[4];
    int32_t denominator[4];
    for (int i = 0; i < 4; i++) {
        numerator[i] = saturate_i32((int64_t)a[i] * plane[i]);
        denominator[i] = saturate_i32(((int64_t)a[i] - b[i]) * plane[i]);
    }
    const int32_t divisor = sum_terms(denominator);
    const int64_t k =
        min_i64(abs_i64(saturate_high(INT64_C(2) * rsp_compute_vrcp(divisor))), 0xFFFF);
    const int32_t inverse = f3dex1_compute_inverse((int32_t)multiply_wide(divisor, k));
    const int64_t t = multiply_wide(multiply_q16(sum_terms(numerator), inverse), k) + 3;
    return t < 0 || t > 0xFFFF ? 0xFFFF : t == 0 ? 1 : (int32_t)t;
}

/* L3DEX2 evaluates the Newton step in a different order. */
static int32_t compute_line_inverse(int32_t value)
{
    const int32_t estimate = rsp_compute_vrcp(value);
    return multiply_q16(
        estimate,
        saturate_high(4 * Q16_ONE + multiply_wide(saturate_high(INT64_C(-4) * estimate), value)));
}

static int32_t compute_f3dex2_parameter(const int16_t plane[4], const int32_t a[4],
                                        const int32_t b[4], bool is_line)
{
    int32_t numerator[4];
    int32_t denominator[4];
    for (int i = 0; i < 4; i++) {
        numerator[i] = saturate_high((int64_t)a[i] * plane[i]);
        denominator[i] =
            multiply_add((int64_t)a[i] * plane[i], b[i], join_halves(saturate_i16(-plane[i]), 0));
    }
    const int32_t divisor = sum_terms(denominator);
    const int64_t k =
        is_line && divisor >> 16 == 0 ? 0 : min_i64(2 * abs_i64(rsp_compute_vrcp(divisor)), 0xFFFF);
    const int32_t scaled = (int32_t)multiply_wide(divisor, k);
    const int32_t inverse =
        is_line ? compute_line_inverse(scaled) : f3dex2_compute_inverse(scaled, 4);
    return (int32_t)clamp_i64(multiply_wide(multiply_q16(sum_terms(numerator), inverse), k), 1,
                              0xFFFF);
}

/* attribute = from * (1 - t) + to * t. The screen position is projected, not interpolated. */
void f3dex_compute_intersection(const struct f3dex *f3dex, enum f3dex_plane plane,
                                const struct f3dex_vertex *from, const struct f3dex_vertex *to,
                                struct f3dex_vertex *intersection)
{
    const int16_t *factors = f3dex->state.planes[plane];
    const int64_t t = f3dex->microcode.intersection_algorithm == F3DEX1_ALGORITHM
                          ? compute_f3dex1_parameter(factors, from->clip, to->clip)
                          : compute_f3dex2_parameter(factors, from->clip, to->clip,
                                                     f3dex->microcode.kind == F3DEX_LINES);
    const int64_t u = Q16_ONE - t;
    int32_t normalized[3];

    *intersection = (struct f3dex_vertex){0};
    for (int i = 0; i < 4; i++) {
        intersection->clip[i] =
            wrap_i32(multiply_wide(from->clip[i], u) + multiply_wide(to->clip[i], t));
        intersection->color[i] = (uint8_t)((from->color[i] * u + to->color[i] * t) >> 16);
    }
    intersection->s = (int32_t)((from->s * u + to->s * t) >> 16);
    intersection->t = (int32_t)((from->t * u + to->t * t) >> 16);

    f3dex_project_vertex(f3dex, intersection, normalized);
    f3dex_set_outcodes(f3dex, intersection, false);
    if (f3dex->microcode.recomputes_clipped_fog)
        f3dex_apply_fog(f3dex, intersection, normalized[AXIS_Z]);
}

static bool uses_f3dex1_polygon(const struct f3dex *f3dex)
{
    return f3dex->microcode.polygon_algorithm == F3DEX1_ALGORITHM;
}

/* The input of one clipping pass: a plane and the polygon's previous vertices. */
struct clip_pass {
    const struct f3dex *f3dex;
    enum f3dex_plane plane;
    uint32_t count;
    const struct f3dex_vertex *vertices[F3DEX_MAX_POLYGON_VERTICES];
};

static const struct f3dex_vertex *get_pass_vertex(const struct clip_pass *pass, uint32_t i)
{
    return pass->vertices[i % pass->count];
}

static bool is_outside(const struct clip_pass *pass, uint32_t i)
{
    return (get_pass_vertex(pass, i)->clip_codes & OUTCODE(pass->plane)) != 0;
}

/* Appends the intersection on the edge from vertex i to i + 1, interpolated from the inside end. */
static void add_intersection(const struct clip_pass *pass, uint32_t i,
                             struct f3dex_polygon *polygon)
{
    struct f3dex_vertex *intersection = &polygon->intersections[polygon->intersection_count++];
    const bool entering = is_outside(pass, i);

    f3dex_compute_intersection(pass->f3dex, pass->plane,
                               get_pass_vertex(pass, entering ? i + 1 : i),
                               get_pass_vertex(pass, entering ? i : i + 1), intersection);
    polygon->vertices[polygon->count++] = intersection;
}

/* Retains one run of inside vertices: the first that follows an outside vertex. */
static void clip_f3dex1_polygon(const struct clip_pass *pass, struct f3dex_polygon *polygon)
{
    uint32_t i = 0;
    while (!is_outside(pass, i))
        i++;
    while (is_outside(pass, i + 1))
        i++;
    add_intersection(pass, i, polygon);
    while (!is_outside(pass, i + 1))
        polygon->vertices[polygon->count++] = get_pass_vertex(pass, ++i);
    add_intersection(pass, i, polygon);
}

/* Sutherland-Hodgman, starting with the edge from the last vertex to the first. */
static void clip_f3dex2_polygon(const struct clip_pass *pass, struct f3dex_polygon *polygon)
{
    for (uint32_t i = pass->count - 1; i < 2 * pass->count - 1; i++) {
        if (is_outside(pass, i) != is_outside(pass, i + 1))
            add_intersection(pass, i, polygon);
        if (!is_outside(pass, i + 1))
            polygon->vertices[polygon->count++] = get_pass_vertex(pass, i + 1);
    }
}

void f3dex_clip_triangle(const struct f3dex *f3dex, const struct f3dex_vertex *const vertices[3],
                         struct f3dex_polygon *polygon)
{
    polygon->count = 3;
    polygon->clipped_planes = 0;
    polygon->intersection_count = 0;
    for (int i = 0; i < 3; i++)
        polygon->vertices[i] = vertices[uses_f3dex1_polygon(f3dex) ? 2 - i : i];

    for (int plane = PLANE_COUNT - 1; plane >= 0 && polygon->count >= 3; plane--) {
        uint32_t outside_count = 0;
        for (uint32_t i = 0; i < polygon->count; i++)
            outside_count += (polygon->vertices[i]->clip_codes & OUTCODE(plane)) != 0;
        if (outside_count == 0)
            continue;

        struct clip_pass pass = {f3dex, (enum f3dex_plane)plane, polygon->count};
        memcpy(pass.vertices, polygon->vertices, sizeof pass.vertices);
        polygon->clipped_planes |= OUTCODE(plane);
        polygon->count = 0;
        if (outside_count < pass.count)
            (uses_f3dex1_polygon(f3dex) ? clip_f3dex1_polygon : clip_f3dex2_polygon)(&pass,
                                                                                     polygon);
    }
}

void f3dex_get_fan_triangle(const struct f3dex *f3dex, const struct f3dex_polygon *polygon,
                            uint32_t fan_index, const struct f3dex_vertex *vertices[3])
{
    vertices[0] = polygon->vertices[uses_f3dex1_polygon(f3dex) ? fan_index + 2 : fan_index];
    vertices[1] = polygon->vertices[fan_index + 1];
    vertices[2] = polygon->vertices[uses_f3dex1_polygon(f3dex) ? 0 : polygon->count - 1];
}
