/* RDP triangles, the output of triangle setup and line setup. */
#ifndef N64_F3DEX_PRIMITIVE_H
#define N64_F3DEX_PRIMITIVE_H

#include "n64/f3dex/state.h"

/* A vertex has eight s15.16 attributes. The shade block takes the first four, and the texture
 * block the last four, so its unused column holds terms of Z. */
enum { LANE_R, LANE_G, LANE_B, LANE_A, LANE_S, LANE_T, LANE_W, LANE_Z, LANE_COUNT };

/* The value at the start, and its change per pixel, per row along the major edge, and per row. */
struct f3dex_gradient {
    int32_t start, dx, de, dy;
};

struct f3dex_primitive {
    bool left_major;
    uint32_t level, tile;
    int32_t yh, ym, yl; /* s13.2 */
    struct rdp_edge low, high, middle;
    struct f3dex_gradient lanes[LANE_COUNT];
    struct f3dex_gradient depth;
};

/* The coefficient blocks that follow the edges, as RDP_TRIANGLE_* flags. */
uint32_t f3dex_get_blocks(const struct f3dex *f3dex);
/* Fails on a geometry mode that would send the RDP something other than a triangle. */
enum goldpipe_status f3dex_check_geometry_mode(const struct f3dex *f3dex);
/* The four color attributes in s15.16, each with `fraction` as its low half. */
void f3dex_get_color_lanes(const struct f3dex *f3dex, const struct f3dex_vertex *vertex,
                           const struct f3dex_vertex *provoking, int32_t fraction,
                           int32_t lanes[4]);
/* The depth block is in units of 1/32 of screen z. */
struct f3dex_gradient f3dex_scale_depth_gradient(struct f3dex_gradient z,
                                                 int32_t (*saturate)(int64_t));
enum goldpipe_status f3dex_send_word(const struct f3dex *f3dex, uint64_t word);
enum goldpipe_status f3dex_send_primitive(const struct f3dex *f3dex,
                                          const struct f3dex_primitive *primitive);

#endif
