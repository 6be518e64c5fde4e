/* The output of triangle setup: fixed-point vertices, and the triangles that may cover a sample. */
#ifndef GX_PIXEL_MESH_H
#define GX_PIXEL_MESH_H

#include "base/arena.h"
#include "gx/pixel/state.h"

/* Positions are in 1/256 pixel, offset so that the sample of pixel n is at 256 n. */
#define GX_SUBPIXEL_BITS 8
#define GX_SUBPIXELS (1 << GX_SUBPIXEL_BITS)
#define GX_VERTEX_DEPTH_BITS 4  /* depth is s26.4 */
#define GX_VERTEX_TEXEL_BITS 11 /* s and t are s20.11 texels, modulo 2^32 */

/* A position within a pixel, 0..15 twelfths, as the nearest count of subpixels from its center. */
ALWAYS_INLINE int32_t gx_convert_twelfths(int32_t twelfths)
{
    return ((twelfths * (GX_SUBPIXELS * 256 / 12) + 128) >> 8) - GX_SUBPIXELS / 2;
}

/* The rows of gx_mesh.values that every mesh has. */
enum gx_mesh_row { GX_ROW_X, GX_ROW_Y, GX_ROW_Z, GX_ROW_INVERSE_W /* binary32 */, GX_FIXED_ROWS };

/* The rows of a texcoord with q != 1. Each of s, t and q is mantissa x 2^exponent; s and t are
 * already scaled to texels. */
#define GX_PROJECTIVE_BITS 28 /* of a mantissa, excluding the sign */
enum gx_projective_row {
    GX_ROW_MANTISSA,                       /* + 0..2 */
    GX_ROW_EXPONENT = GX_ROW_MANTISSA + 3, /* + 0..2 */
    GX_ROW_Q_FLAGS = GX_ROW_EXPONENT + 3,
    GX_PROJECTIVE_ROWS,
};
enum { GX_Q_NOT_ONE = 1, GX_Q_NOT_ZERO = 2 };

struct gx_mesh_triangle {
    uint16_t vertex[3];
    int16_t top, bottom; /* the screen rows whose samples it may cover */
};

/* The positions of a triangle's vertices, in the formats above. */
struct gx_triangle_positions {
    int32_t x[3], y[3], z[3];
};

struct gx_mesh {
    struct gx_mesh *next; /* in drawing order */
    const struct gx_pixel_state *state;

    /* Vertex attributes: one row of `stride` values per component, indexed by vertex. The *_row
     * members are the index of each attribute's first row. */
    int32_t *values;
    uint32_t stride;
    uint8_t color_row[GX_COLORS];      /* R, G, B, A */
    uint8_t coord_row[GX_COORDS];      /* s and t, in texels */
    uint8_t projective_row[GX_COORDS]; /* see gx_projective_row; 0 if every q is 1 */

    uint32_t count;
    struct gx_mesh_triangle *triangles;
    int32_t top, bottom;
    uint64_t area; /* the sum of the bounding boxes, in pixels */

    /* Without z freeze, the depth plane that this mesh sets for later draws; with z freeze, the
     * plane that it uses. */
    bool has_depth_plane;
    struct gx_triangle_positions depth_plane;

    uint32_t draw;
    struct goldpipe_place location;
    uint32_t *numbers; /* triangle numbers for traces, or NULL */
};

ALWAYS_INLINE int32_t *gx_mesh_get_row(const struct gx_mesh *mesh, uint32_t row)
{
    return mesh->values + (size_t)row * mesh->stride;
}

ALWAYS_INLINE struct gx_triangle_positions gx_get_triangle_positions(const struct gx_mesh *mesh,
                                                                     const uint16_t vertex[3])
{
    const int32_t *x = gx_mesh_get_row(mesh, GX_ROW_X);
    const int32_t *y = gx_mesh_get_row(mesh, GX_ROW_Y);
    const int32_t *z = gx_mesh_get_row(mesh, GX_ROW_Z);
    return (struct gx_triangle_positions){{x[vertex[0]], x[vertex[1]], x[vertex[2]]},
                                          {y[vertex[0]], y[vertex[1]], y[vertex[2]]},
                                          {z[vertex[0]], z[vertex[1]], z[vertex[2]]}};
}

/* Edge function k is 0 on the edge opposite vertex k, and `area` at that vertex. Its gradient is
 * (a[k], b[k]) per subpixel. */
struct gx_edges {
    int32_t a[3], b[3];
    int64_t area; /* twice the triangle's area; never negative */
};

ALWAYS_INLINE struct gx_edges gx_compute_edges(const struct gx_triangle_positions *positions)
{
    const int32_t *x = positions->x;
    const int32_t *y = positions->y;
    const int64_t area = (int64_t)(x[1] - x[0]) * (y[2] - y[0]) - //
                         (int64_t)(x[2] - x[0]) * (y[1] - y[0]);
    const int32_t sign = area < 0 ? -1 : 1;
    return (struct gx_edges){{(y[1] - y[2]) * sign, (y[2] - y[0]) * sign, (y[0] - y[1]) * sign},
                             {(x[2] - x[1]) * sign, (x[0] - x[2]) * sign, (x[1] - x[0]) * sign},
                             area * sign};
}

/* The first pixel whose sample is at or after the minimum of `positions`. */
ALWAYS_INLINE int32_t gx_get_first_sample(const int32_t positions[3])
{
    return (min_i32(min_i32(positions[0], positions[1]), positions[2]) + GX_SUBPIXELS - 1) >>
           GX_SUBPIXEL_BITS;
}

/* The last pixel whose sample is before their maximum: right and bottom edges are exclusive. */
ALWAYS_INLINE int32_t gx_get_last_sample(const int32_t positions[3])
{
    return (max_i32(max_i32(positions[0], positions[1]), positions[2]) - 1) >> GX_SUBPIXEL_BITS;
}

/* Returns NULL if allocation fails. */
DECLARE_STAGE(struct gx_mesh *, gx_set_up_mesh,
              (struct arena * arena, const struct gx_triangles *triangles));

#endif
