/* Binary32 vector arithmetic on lanes, for the stage files. Every product and sum rounds once,
 * from left to right. An output must not alias an input unless the function allows it.
 * Evidence: our choice; the console's precision is unknown. */
#ifndef GX_VERTEX_LANEMATH_H
#define GX_VERTEX_LANEMATH_H

#include <string.h>

#include "gx/vertex/batch.h"

/* Each instruction set has its own copy of these functions. */
#define gx_lanes_product STAGE(gx_lanes_product)
#define gx_lanes_multiply STAGE(gx_lanes_multiply)
#define gx_lanes_add STAGE(gx_lanes_add)
#define gx_lanes_combine STAGE(gx_lanes_combine)
#define gx_lanes_dot STAGE(gx_lanes_dot)
#define gx_lanes_normalize STAGE(gx_lanes_normalize)
#define gx_lanes_transform STAGE(gx_lanes_transform)

/* The operands that a row of coefficients multiplies. NULL is the constant 1. */
struct gx_terms {
    int count;
    const f32 *term[4];
};

/* (x, y, z) and (x, y, z, 1). */
static inline struct gx_terms gx_make_direction_terms(const struct gx_vectors *v)
{
    return (struct gx_terms){3, {v->c[0], v->c[1], v->c[2]}};
}

static inline struct gx_terms gx_make_point_terms(const struct gx_vectors *v)
{
    return (struct gx_terms){4, {v->c[0], v->c[1], v->c[2], NULL}};
}

static inline void gx_lanes_fill(f32 *restrict out, f32 value, int count)
{
    FOR_EACH_LANE(i, count)
        out[i] = value;
}

static inline void gx_lanes_copy(f32 *restrict out, const f32 *restrict in, int count)
{
    for (int i = 0; i < count; i += LANE_STEP)
        memcpy(out + i, in + i, LANE_STEP * sizeof *out);
}

/* out = a b; out = out b; out = out + b. */
void gx_lanes_product(f32 *out, const f32 *a, const f32 *b, int count);
void gx_lanes_multiply(f32 *out, const f32 *b, int count);
void gx_lanes_add(f32 *out, const f32 *b, int count);

/* out = row . terms. A coefficient of zero drops its term, even an infinite one (our choice). */
void gx_lanes_combine(f32 *out, const f32 *row, struct gx_terms terms, int count);

void gx_lanes_dot(f32 *out, const struct gx_vectors *a, const struct gx_vectors *b, int count);

/* out = v x (1 / length). A zero vector stays zero (our choice). `out` may be `v`. The length and
 * its square are stored unless their pointers are NULL. */
void gx_lanes_normalize(struct gx_vectors *out, const struct gx_vectors *v, f32 *length,
                        f32 *length_squared, int count);

enum gx_matrix_memory { GX_POSITION_MEMORY, GX_NORMAL_MEMORY };

/* The first `rows` rows of the matrix that `slot` selects for each vertex, times the terms. */
void gx_lanes_transform(const struct gx_vertex_state *state, const struct gx_vertex_batch *batch,
                        enum gx_matrix_memory memory, uint32_t slot, uint32_t rows,
                        struct gx_terms terms, struct gx_vectors *out);

#endif
