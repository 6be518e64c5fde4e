#include "gx/vertex/lanemath.h"

void gx_lanes_product(f32 *restrict out, const f32 *a, const f32 *b, int count)
{
    FOR_EACH_LANE(i, count)
        out[i] = f32_mul(a[i], b[i]);
}

void gx_lanes_multiply(f32 *restrict out, const f32 *b, int count)
{
    FOR_EACH_LANE(i, count)
        out[i] = f32_mul(out[i], b[i]);
}

void gx_lanes_add(f32 *restrict out, const f32 *b, int count)
{
    FOR_EACH_LANE(i, count)
        out[i] = f32_add(out[i], b[i]);
}

/* out = coefficient x term. */
static void scale_term(f32 *restrict out, f32 coefficient, const f32 *term, int count)
{
    if (term == NULL) {
        gx_lanes_fill(out, coefficient, count);
    } else if (f32_abs(coefficient) == F32_ONE) {
        FOR_EACH_LANE(i, count)
            out[i] = term[i] ^ (coefficient & F32_SIGN);
    } else {
        FOR_EACH_LANE(i, count)
            out[i] = f32_mul(term[i], coefficient);
    }
}

void gx_lanes_combine(f32 *restrict out, const f32 *row, struct gx_terms terms, int count)
{
    LANE_ALIGNED f32_lanes product;
    bool started = false;

    for (int k = 0; k < terms.count; k++) {
        if (f32_is_zero(row[k]))
            continue;
        scale_term(started ? product : out, row[k], terms.term[k], count);
        if (started)
            gx_lanes_add(out, product, count);
        started = true;
    }
    if (!started)
        gx_lanes_fill(out, F32_ZERO, count);
}

void gx_lanes_dot(f32 *restrict out, const struct gx_vectors *a, const struct gx_vectors *b,
                  int count)
{
    LANE_ALIGNED f32_lanes product;

    gx_lanes_product(out, a->c[0], b->c[0], count);
    for (int k = 1; k < 3; k++) {
        gx_lanes_product(product, a->c[k], b->c[k], count);
        gx_lanes_add(out, product, count);
    }
}

void gx_lanes_normalize(struct gx_vectors *out, const struct gx_vectors *v, f32 *length,
                        f32 *length_squared, int count)
{
    LANE_ALIGNED f32_lanes square;
    LANE_ALIGNED f32_lanes root;
    LANE_ALIGNED f32_lanes inverse;

    gx_lanes_dot(square, v, v, count);
    FOR_EACH_LANE(i, count)
        root[i] = f32_sqrt(square[i]);
    FOR_EACH_LANE(i, count) {
        const f32 reciprocal = f32_recip(root[i]);
        inverse[i] = f32_is_zero(root[i]) ? F32_ZERO : reciprocal;
    }
    for (int k = 0; k < 3; k++) {
        if (out == v)
            gx_lanes_multiply(out->c[k], inverse, count);
        else
            gx_lanes_product(out->c[k], v->c[k], inverse, count);
    }
    if (length != NULL)
        gx_lanes_copy(length, root, count);
    if (length_squared != NULL)
        gx_lanes_copy(length_squared, square, count);
}

static const f32 *get_matrix_row(const struct gx_vertex_state *state, enum gx_matrix_memory memory,
                                 uint32_t row)
{
    return memory == GX_NORMAL_MEMORY ? gx_get_normal_row(state->normal_matrices, row)
                                      : gx_get_matrix_row(state->matrices, row);
}

/* gx_lanes_combine, where each lane has its own row. */
static void combine_per_lane(f32 *restrict out, const f32 *const *rows, struct gx_terms terms,
                             int count)
{
    LANE_ALIGNED f32_lanes coefficient = {0};
    LANE_ALIGNED f32_lanes product;

    gx_lanes_fill(out, F32_ZERO, count);
    for (int k = 0; k < terms.count; k++) {
        FOR_EACH_LIVE_LANE(i, count)
            coefficient[i] = rows[i][k];
        if (terms.term[k] != NULL) {
            /* coefficient = coefficient == 0 ? 0 : coefficient x term. */
            gx_lanes_product(product, coefficient, terms.term[k], count);
            FOR_EACH_LANE(i, count)
                coefficient[i] = product[i] & (f32_is_zero(coefficient[i]) ? 0 : UINT32_MAX);
        }
        gx_lanes_add(out, coefficient, count);
    }
}

void gx_lanes_transform(const struct gx_vertex_state *state, const struct gx_vertex_batch *batch,
                        enum gx_matrix_memory memory, uint32_t slot, uint32_t rows,
                        struct gx_terms terms, struct gx_vectors *out)
{
    const f32 *lane_rows[GX_VERTEX_LANES];
    const int count = batch->count;

    for (uint32_t r = 0; r < rows; r++) {
        if (bit(state->layout.matrix_indices, (int)slot)) {
            FOR_EACH_LIVE_LANE(i, count)
                lane_rows[i] =
                    get_matrix_row(state, memory, (uint32_t)batch->matrix_row[slot][i] + r);
            combine_per_lane(out->c[r], lane_rows, terms, count);
        } else {
            const f32 *row = get_matrix_row(state, memory, state->rows.row[slot] + r);
            gx_lanes_combine(out->c[r], row, terms, count);
        }
    }
}
