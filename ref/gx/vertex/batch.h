/* The arrays of a batch of vertices. Each stage writes its own arrays, which a trace reads
 * afterward. Only those that state->required selects are written. */
#ifndef GX_VERTEX_BATCH_H
#define GX_VERTEX_BATCH_H

#include "gx/vertex/state.h"

#define GX_VERTEX_LANES 128

typedef f32 f32_lanes[GX_VERTEX_LANES];
typedef int32_t int_lanes[GX_VERTEX_LANES];

struct gx_vectors {
    f32_lanes c[3];
};

/* R, G, B, A. */
struct gx_colors {
    int_lanes c[4];
};

struct gx_texgen_steps {
    struct gx_vectors source;     /* regular: the modified input, if any. Bump: ds, dt */
    struct gx_vectors first;      /* after the first matrix */
    struct gx_vectors normalized; /* if the normalize bit is set */
    struct gx_vectors result;     /* s, t, q */
};

struct gx_light_steps {
    struct gx_vectors direction; /* L: a unit vector from the vertex to the light */
    f32_lanes distance, distance_squared;
    f32_lanes l_dot_n;                       /* if the normal is required */
    f32_lanes spot_cosine, specular_cosine;  /* c of the attenuation functions in use */
    f32_lanes weight[GX_CHANNELS][GX_PARTS]; /* attenuation x diffuse factor */
};

struct gx_vertex_batch {
    int count;
    const uint8_t *vertex[GX_VERTEX_LANES]; /* the bytes of each vertex in the stream */

    /* The loader. */
    LANE_ALIGNED int_lanes matrix_row[GX_MATRIX_SLOTS]; /* of the slots that vertices index */
    struct gx_vectors input[GX_INPUTS];                 /* except the colors */
    struct gx_colors vertex_color[GX_CHANNELS];

    /* The transform. */
    struct gx_vectors eye, normal;
    struct gx_vectors basis[2]; /* the eye-space binormal and tangent */
    f32_lanes clip[4];
    struct gx_vectors screen;
    f32_lanes inverse_w;
    int_lanes subpixel[2]; /* screen x and y, as GX_SUBPIXEL_FRACTION_BITS fixed point */
    int_lanes flags;       /* gx_vertex_flag */

    /* Lighting. */
    struct gx_light_steps light[GX_XF_LIGHT_COUNT];
    struct gx_colors illumination[GX_CHANNELS]; /* ambient plus lights, before clamping */
    struct gx_colors color[GX_CHANNELS];

    struct gx_texgen_steps texgen[GX_COORDS];
};

/* pipeline.c: runs the stages on batch->vertex[0..count - 1]. */
DECLARE_STAGE(void, gx_process_vertices,
              (const struct gx_vertex_state *state, struct gx_vertex_batch *batch));

/* Each instruction set has its own copy of these functions. */
#define gx_load_vertices STAGE(gx_load_vertices)
#define gx_transform_vertices STAGE(gx_transform_vertices)
#define gx_light_vertices STAGE(gx_light_vertices)
#define gx_generate_texcoord STAGE(gx_generate_texcoord)
#define gx_deviate_transform_arrays STAGE(gx_deviate_transform_arrays)
#define gx_deviate_lighting_arrays STAGE(gx_deviate_lighting_arrays)
#define gx_deviate_texgen_arrays STAGE(gx_deviate_texgen_arrays)

/* loader.c, transform.c, lighting.c and texgen.c. `n` is the index of a texgen. */
void gx_load_vertices(const struct gx_vertex_state *state, struct gx_vertex_batch *batch);
void gx_transform_vertices(const struct gx_vertex_state *state, struct gx_vertex_batch *batch);
void gx_light_vertices(const struct gx_vertex_state *state, struct gx_vertex_batch *batch);
void gx_generate_texcoord(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                          uint32_t n);

/* array_deviations.c */
void gx_deviate_transform_arrays(const struct gx_vertex_state *state,
                                 struct gx_vertex_batch *batch);
void gx_deviate_lighting_arrays(const struct gx_vertex_state *state, struct gx_vertex_batch *batch);
void gx_deviate_texgen_arrays(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                              uint32_t n);

/* The first row of the matrix that `slot` selects for the vertex in `lane`. */
static inline uint32_t gx_get_slot_row(const struct gx_vertex_state *state,
                                       const struct gx_vertex_batch *batch, uint32_t slot, int lane)
{
    return bit(state->layout.matrix_indices, (int)slot) ? (uint32_t)batch->matrix_row[slot][lane]
                                                        : state->rows.row[slot];
}

#endif
