/* The rejection box of the .Rej microcodes. G_VTX tests each vertex once, in clip space
 * (f3dex_apply_rejection_box), and marks it if it is outside. draw_filled_triangle in triangle.c
 * discards a triangle with a marked vertex (f3dex_is_rejected). A vertex on the edge is outside,
 * and so is every vertex with w <= 0.
 * Evidence: microcode. */
#include "n64/f3dex/reject.h"

#include "n64/f3dex/deviations.h"

/* The microcode has no flag for a rejected vertex: it stores this value in the screen position. */
#define REJECTION_MARKER INT16_MAX

/* edge = ratio * w. With box_scales_integer_w, edge = ratio * floor(w) + frac(w), except under the
 * `documented` profile, whose rule rej-box-exact follows release 1.21's README.
 * `ratio` is an integer, from gSPClipRatio (move.c) or the microcode's initial value (start.c). */
int32_t f3dex_compute_box_edge(const struct f3dex *f3dex, int32_t ratio, int32_t w)
{
    const int32_t exact = saturate_high((int64_t)ratio * w);
    const int32_t integer_scaled = join_halves(saturate_i16((int64_t)ratio * (w >> 16)), w);

    if (!f3dex->microcode.box_scales_integer_w || integer_scaled == exact)
        return exact;
    return env_query_rule(f3dex->env, RULE_REJ_BOX_EXACT) ? exact : integer_scaled;
}

/* Inside: -edge < x < edge, -edge < y < edge, and z < w (with box_is_cube, -edge < z < edge). */
uint32_t f3dex_compute_box_codes(const struct f3dex *f3dex, const int32_t clip[4], int32_t edge)
{
    const int64_t low = -(int64_t)edge;
    const bool is_beyond_far = clip[AXIS_Z] >= (f3dex->microcode.box_is_cube ? edge : clip[AXIS_W]);
    const bool is_before_near = f3dex->microcode.box_is_cube && clip[AXIS_Z] <= low;

    return (clip[AXIS_X] <= low ? OUTCODE(PLANE_LEFT) : 0) |
           (clip[AXIS_X] >= edge ? OUTCODE(PLANE_RIGHT) : 0) |
           (clip[AXIS_Y] <= low ? OUTCODE(PLANE_BOTTOM) : 0) |
           (clip[AXIS_Y] >= edge ? OUTCODE(PLANE_TOP) : 0) |
           (is_beyond_far ? OUTCODE(PLANE_FAR) : 0) | (is_before_near ? OUTCODE(PLANE_NEAR) : 0);
}

void f3dex_apply_rejection_box(const struct f3dex *f3dex, struct f3dex_vertex *vertex)
{
    vertex->ratio = f3dex_get_clip_ratio(f3dex);
    vertex->edge = f3dex_compute_box_edge(f3dex, vertex->ratio, vertex->clip[AXIS_W]);
    vertex->box_codes = f3dex_compute_box_codes(f3dex, vertex->clip, vertex->edge);
    f3dex_deviate_box(f3dex, vertex);
    if (vertex->box_codes == 0)
        return;

    vertex->x = REJECTION_MARKER;
    if (f3dex->microcode.stores_marker_in_x) {
        vertex->z = join_halves(REJECTION_MARKER, vertex->z);
        return;
    }
    vertex->y = f3dex->microcode.rounds_y_to_pixels ? REJECTION_MARKER & ~3 : REJECTION_MARKER;
    vertex->z = INT32_MAX;
    if (f3dex_has_mode(f3dex, FOG))
        vertex->color[3] = 255;
}

/* This reads the screen position, so a G_MODIFYVTX of that position clears the rejection. */
bool f3dex_is_rejected(const struct f3dex *f3dex, const struct f3dex_vertex *vertex)
{
    return f3dex->microcode.stores_marker_in_x ? vertex->x == REJECTION_MARKER
                                               : vertex->y >= (REJECTION_MARKER & ~3);
}

/* F3DLX2.Rej rounds y, and with it the marker, so its G_CULLDL never ends a list. */
bool f3dex_is_rejected_for_culldl(const struct f3dex *f3dex, const struct f3dex_vertex *vertex)
{
    return (f3dex->microcode.stores_marker_in_x ? vertex->x : vertex->y) == REJECTION_MARKER;
}
