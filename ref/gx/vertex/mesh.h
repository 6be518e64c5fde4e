/* A job's transformed vertices and assembled triangles. */
#ifndef GX_VERTEX_MESH_H
#define GX_VERTEX_MESH_H

#include "gx/vertex/batch.h"
#include "gx/vertex/job.h"
#include "gx/vertex/project.h"

/* The extra capacity is for the vertices that clipping, lines and points generate. An odd
 * multiple of 16 prevents the arrays from sharing cache sets. */
#define GX_MESH_MAX_VERTICES (GX_JOB_MAX_VERTICES + 19 * LANE_STEP)
#define GX_MESH_MAX_TRIANGLES (GX_JOB_MAX_VERTICES + 64)

/* A triangle clipped by six planes has at most nine vertices; rounding can add more. */
#define GX_POLYGON_MAX_VERTICES 12
#define GX_PRIMITIVE_MAX_NEW_VERTICES (GX_CLIP_PLANES * GX_POLYGON_MAX_VERTICES)

#define GX_HASH_BITS 11

struct gx_job_mesh {
    LANE_ALIGNED f32 clip[4][GX_MESH_MAX_VERTICES];
    f32 screen[3][GX_MESH_MAX_VERTICES];
    f32 inverse_w[GX_MESH_MAX_VERTICES];
    int32_t subpixel[2][GX_MESH_MAX_VERTICES];
    int32_t flags[GX_MESH_MAX_VERTICES];
    int32_t color[GX_CHANNELS][4][GX_MESH_MAX_VERTICES];
    f32 texcoord[GX_COORDS][3][GX_MESH_MAX_VERTICES];
    f32 bump_offset[2][GX_MESH_MAX_VERTICES]; /* these two for views only */
    int32_t handedness[GX_MESH_MAX_VERTICES];

    uint16_t indices[GX_MESH_MAX_TRIANGLES][3];
    uint32_t numbers[GX_MESH_MAX_TRIANGLES]; /* under a trace */
    uint16_t last_plane[3];
    bool has_last_plane, has_views;
    uint32_t input_vertex_count, vertex_count, triangle_count;
};

struct gx_workspace {
    struct gx_pixel_pipeline *pixel_pipeline;
    uint32_t worker;
    enum goldpipe_isa isa;
    void *allocation;

    const struct gx_job *job;
    uint32_t job_number;
    uint32_t triangle_number; /* of the one being assembled */

    uint16_t mesh_index[GX_JOB_MAX_VERTICES];      /* job vertex index to mesh vertex index */
    uint16_t first_job_index[GX_JOB_MAX_VERTICES]; /* mesh vertex index to its first job index */
    uint64_t hashes[GX_JOB_MAX_VERTICES];
    uint16_t hash_table[1 << GX_HASH_BITS];

    struct gx_vertex_batch batch;
    struct gx_job_mesh mesh;
    uint32_t triangle_vertices[3 * GX_JOB_MAX_VERTICES]; /* vertex numbers, under a pixel trace */
};

struct gx_polygon {
    uint32_t count;
    uint16_t vertices[GX_POLYGON_MAX_VERTICES];
    uint32_t clipped_planes; /* bit n: clipped by plane n or its guard band */
};

/* mesh.c */

/* Appends the batch to the mesh. */
void gx_mesh_add_batch(struct gx_workspace *workspace);
/* A new vertex a + (b - a) t, or a copy of a if both are the same. */
uint16_t gx_mesh_add_interpolated(struct gx_workspace *workspace, uint32_t a, uint32_t b, f32 t);
/* Submits the triangles to the pixel pipeline, then discards them and the generated vertices. */
void gx_mesh_flush(struct gx_workspace *workspace);

static inline void gx_mesh_reserve(struct gx_workspace *workspace)
{
    if (workspace->mesh.vertex_count + GX_PRIMITIVE_MAX_NEW_VERTICES > GX_MESH_MAX_VERTICES ||
        workspace->mesh.triangle_count + GX_POLYGON_MAX_VERTICES > GX_MESH_MAX_TRIANGLES)
        gx_mesh_flush(workspace);
}

/* Adds the triangle if `visible`. A culled triangle still supplies the depth plane for Z freeze. */
ALWAYS_INLINE void gx_mesh_add_triangle(struct gx_job_mesh *mesh, uint16_t a, uint16_t b,
                                        uint16_t c, bool visible)
{
    uint16_t *indices = mesh->indices[mesh->triangle_count];
    indices[0] = mesh->last_plane[0] = a;
    indices[1] = mesh->last_plane[1] = b;
    indices[2] = mesh->last_plane[2] = c;
    mesh->has_last_plane = true;
    mesh->triangle_count += visible;
}

/* assemble.c: makes the primitives of a run that starts at vertex `first` of the job. */
void gx_assemble_primitives(struct gx_workspace *workspace, struct gx_run run, uint32_t first);

/* clip.c: clips a polygon, or a line of two vertices, to the guard band and the depth range. */
void gx_clip_polygon(struct gx_workspace *workspace, struct gx_polygon *polygon);
/* The signed distance from a clipping plane in clip units; positive inside. */
f32 gx_get_clip_distance(const struct gx_workspace *workspace, uint32_t vertex,
                         enum gx_clip_plane plane);

/* sprites.c */
void gx_add_line(struct gx_workspace *workspace, uint16_t a, uint16_t b);
void gx_add_point(struct gx_workspace *workspace, uint16_t vertex);

#endif
