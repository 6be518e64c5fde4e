/* Outcodes and polygon clipping. */
#ifndef N64_F3DEX_CLIP_H
#define N64_F3DEX_CLIP_H

#include "n64/f3dex/vertex.h"

/* F3DEX2's polygon algorithm can multiply the vertex count by 1.5 at each plane. */
#define F3DEX_MAX_POLYGON_VERTICES 32
#define F3DEX_MAX_INTERSECTIONS 64

struct f3dex_polygon {
    uint32_t count;
    const struct f3dex_vertex *vertices[F3DEX_MAX_POLYGON_VERTICES];
    uint32_t clipped_planes; /* the planes at which it was clipped */
    uint32_t intersection_count;
    struct f3dex_vertex intersections[F3DEX_MAX_INTERSECTIONS];
};

void f3dex_set_outcodes(const struct f3dex *f3dex, struct f3dex_vertex *vertex, bool is_odd);
/* The intersection of `plane` with the edge from `from` to `to`. */
void f3dex_compute_intersection(const struct f3dex *f3dex, enum f3dex_plane plane,
                                const struct f3dex_vertex *from, const struct f3dex_vertex *to,
                                struct f3dex_vertex *intersection);
void f3dex_clip_triangle(const struct f3dex *f3dex, const struct f3dex_vertex *const vertices[3],
                         struct f3dex_polygon *polygon);
/* Triangle `fan_index`, from 0 to count - 3, of the polygon's triangle fan. */
void f3dex_get_fan_triangle(const struct f3dex *f3dex, const struct f3dex_polygon *polygon,
                            uint32_t fan_index, const struct f3dex_vertex *vertices[3]);

#endif
