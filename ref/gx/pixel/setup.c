/* Triangle setup: converts binary32 vertices to the fixed-point rows of a gx_mesh, and drops
 * triangles whose bounding box contains no sample. raster.c reads the positions, and
 * interpolate.c the colors and texcoords.
 * Evidence: our choice for the number formats. */
#include <string.h>

#include "base/softfloat.h"
#include "gx/pixel/observer.h"
#include "gx/pixel/variation.h"

#define POSITION_BITS 16
#define POSITION_MAX (16384 << POSITION_BITS)
#define DEPTH_MAX (((1 << 26) - 1) << GX_VERTEX_DEPTH_BITS)

ALWAYS_INLINE int32_t convert_position(f32 position)
{
    return clamp_i32(f32_to_fixed(position, POSITION_BITS), -POSITION_MAX, POSITION_MAX);
}

/* Rule:     a vertex is rounded down to 1/12 pixel, and a pixel's sample is at its center. A
 *           left edge therefore covers a pixel until it reaches 7/12.
 * Formats:  the twelfths are then rounded to the nearest subpixel; quarters are exact.
 * Evidence: console for that threshold in x (Dolphin's hwtests) and for depth at the center
 *           (gamecube-wii-tests). The rounding is inferred from the two. */
static void snap_positions(int32_t *restrict snapped, const f32 *restrict position, uint32_t count)
{
    FOR_EACH_LANE(i, count) {
        const int32_t fine = convert_position(position[i]);
        const int32_t twelfths = (fine & ((1 << POSITION_BITS) - 1)) * 12 >> POSITION_BITS;
        snapped[i] = (fine >> POSITION_BITS) * GX_SUBPIXELS + gx_convert_twelfths(twelfths);
    }
}

/* For gx_sampling.fine_grid: snapped = ceil((position - 7/12) x 256). */
static void snap_positions_finely(int32_t *restrict snapped, const f32 *restrict position,
                                  uint32_t count)
{
    const int32_t lost_bits = POSITION_BITS - GX_SUBPIXEL_BITS;
    const int32_t sample = 7 * (1 << POSITION_BITS) / 12;
    FOR_EACH_LANE(i, count)
        snapped[i] = (convert_position(position[i]) - sample + (1 << lost_bits) - 1) >> lost_bits;
}

static void convert_positions(const struct gx_mesh *mesh, uint32_t row, const f32 *position)
{
    if (mesh->state->sampling.fine_grid)
        snap_positions_finely(gx_mesh_get_row(mesh, row), position, mesh->stride);
    else
        snap_positions(gx_mesh_get_row(mesh, row), position, mesh->stride);
}

static void convert_depths(int32_t *restrict fixed, const f32 *restrict z, uint32_t count)
{
    FOR_EACH_LANE(i, count)
        fixed[i] = clamp_i32(f32_to_fixed(z[i], GX_VERTEX_DEPTH_BITS), -DEPTH_MAX, DEPTH_MAX);
}

/* fixed = coordinate x scale as s20.11 texels, rounded to nearest, modulo 2^32. `scale` is the
 * texcoord's scale register (BP 0x30..0x3F), normally the texture's size. */
static void scale_texcoords(int32_t *restrict fixed, const f32 *restrict coordinate, uint32_t scale,
                            uint32_t count)
{
    const uint32_t wide_scale = scale << 15; /* u17.15 */
    FOR_EACH_LANE(i, count) {
        const uint64_t product = (uint64_t)(f32_significand(coordinate[i]) << 8) * wide_scale;
        const int32_t shift = 127 + 31 + 15 - GX_VERTEX_TEXEL_BITS - f32_exponent(coordinate[i]);
        const uint64_t halves = product >> (uint64_t)clamp_i32(shift - 1, 0, 63);
        const uint32_t magnitude = (uint32_t)((halves + 1) >> 1) & F32_MASK(shift >= 1);
        fixed[i] = (int32_t)((coordinate[i] & F32_SIGN) != 0 ? 0 - magnitude : magnitude);
    }
}

/* value x scale = mantissa x 2^exponent, with a mantissa of GX_PROJECTIVE_BITS and a sign. */
static void split_floats(int32_t *restrict mantissa, int32_t *restrict exponent,
                         const f32 *restrict value, uint32_t scale, uint32_t count)
{
    const int32_t scale_bits = floor_log2(2 * scale - 1);
    const uint32_t fraction = scale << (16 - scale_bits); /* u1.16, at most 1 */
    FOR_EACH_LANE(i, count) {
        const uint32_t significand = f32_significand(value[i]);
        const int32_t magnitude =
            (int32_t)((significand >> 12) * fraction + ((significand & 0xfff) * fraction >> 12));
        mantissa[i] = (value[i] & F32_SIGN) != 0 ? -magnitude : magnitude;
        exponent[i] = f32_exponent(value[i]) - 127 - (GX_PROJECTIVE_BITS - 1) + scale_bits;
    }
}

static void compute_q_flags(int32_t *restrict flags, const f32 *restrict q, uint32_t count)
{
    FOR_EACH_LANE(i, count)
        flags[i] = (q[i] != F32_ONE ? GX_Q_NOT_ONE : 0) | (f32_is_zero(q[i]) ? 0 : GX_Q_NOT_ZERO);
}

static void convert_projective(const struct gx_mesh *mesh, uint32_t coord, const f32 *const stq[3])
{
    const uint32_t row = mesh->projective_row[coord];
    for (uint32_t axis = 0; axis < 3; axis++)
        split_floats(gx_mesh_get_row(mesh, row + GX_ROW_MANTISSA + axis),
                     gx_mesh_get_row(mesh, row + GX_ROW_EXPONENT + axis), stq[axis],
                     axis < 2 ? mesh->state->scale[coord][axis] : 1, mesh->stride);
    compute_q_flags(gx_mesh_get_row(mesh, row + GX_ROW_Q_FLAGS), stq[2], mesh->stride);
}

static bool is_q_all_ones(const f32 *restrict q, int32_t count)
{
    uint32_t differences = 0;
    FOR_EACH_LANE(i, count)
        differences |= (q[i] ^ F32_ONE) & (uint32_t)((i - count) >> 31);
    return differences == 0;
}

/* Assigns the row indices of the attributes in use, and returns the row count. */
static uint32_t assign_rows(struct gx_mesh *mesh, const struct gx_triangles *triangles)
{
    uint32_t rows = GX_FIXED_ROWS;
    for (uint32_t channel = 0; channel < GX_COLORS; channel++) {
        mesh->color_row[channel] = (uint8_t)rows;
        rows += bit(triangles->state->channels, (int)channel) ? GX_COMPONENTS : 0;
    }
    for (uint32_t coord = 0; triangles->state->coords >> coord != 0; coord++) {
        if (!bit(triangles->state->coords, (int)coord))
            continue;
        mesh->coord_row[coord] = (uint8_t)rows;
        rows += 2;
        if (!is_q_all_ones(triangles->texcoord[coord][2], (int32_t)triangles->vertex_count)) {
            mesh->projective_row[coord] = (uint8_t)rows;
            rows += GX_PROJECTIVE_ROWS;
        }
    }
    return rows;
}

static void copy_row(const struct gx_mesh *mesh, uint32_t row, const void *restrict from)
{
    memcpy(gx_mesh_get_row(mesh, row), from, mesh->stride * sizeof *mesh->values);
}

static void convert_attributes(const struct gx_mesh *mesh, const struct gx_triangles *triangles)
{
    const struct gx_pixel_state *state = triangles->state;
    copy_row(mesh, GX_ROW_INVERSE_W, triangles->inverse_w);
    for (uint32_t channel = 0; channel < GX_CHANNELS; channel++)
        for (uint32_t c = 0; bit(state->channels, (int)channel) && c < GX_COMPONENTS; c++)
            copy_row(mesh, mesh->color_row[channel] + c, triangles->color[channel][c]);
    if (bit(state->channels, GX_VIEW_CHANNEL))
        gx_view_color_vertices(mesh, triangles);

    for (uint32_t coord = 0; state->coords >> coord != 0; coord++) {
        for (uint32_t axis = 0; bit(state->coords, (int)coord) && axis < 2; axis++)
            scale_texcoords(gx_mesh_get_row(mesh, mesh->coord_row[coord] + axis),
                            triangles->texcoord[coord][axis], state->scale[coord][axis],
                            mesh->stride);
        if (mesh->projective_row[coord] != 0)
            convert_projective(mesh, coord, triangles->texcoord[coord]);
    }
}

/* `margin` is the count of pixels by which a multisampled triangle can exceed its centers' box. */
ALWAYS_INLINE void select_triangles(struct gx_mesh *mesh, const struct gx_triangles *triangles,
                                    int32_t margin)
{
    uint32_t count = 0;
    uint64_t area = 0;
    int32_t mesh_top = INT16_MAX;
    int32_t mesh_bottom = INT16_MIN;

    for (uint32_t n = 0; n < triangles->count; n++) {
        const uint16_t *vertex = triangles->indices[n];
        const struct gx_triangle_positions positions = gx_get_triangle_positions(mesh, vertex);
        const int32_t top = gx_get_first_sample(positions.y) - margin;
        const int32_t bottom = gx_get_last_sample(positions.y) + margin;
        const int32_t box =
            (gx_get_last_sample(positions.x) - gx_get_first_sample(positions.x) + 1 + 2 * margin) *
            (bottom - top + 1);

        mesh->triangles[count] = (struct gx_mesh_triangle){
            {vertex[0], vertex[1], vertex[2]}, (int16_t)top, (int16_t)bottom};
        if (mesh->numbers != NULL)
            mesh->numbers[count] = triangles->numbers[n];
        count += box != 0;
        area += (uint32_t)box;
        mesh_top = min_i32(mesh_top, top);
        mesh_bottom = max_i32(mesh_bottom, bottom);
    }
    mesh->count = count;
    mesh->area = area;
    mesh->top = mesh_top;
    mesh->bottom = mesh_bottom;
}

struct gx_mesh *STAGE(gx_set_up_mesh)(struct arena *arena, const struct gx_triangles *triangles)
{
    const struct gx_pixel_state *state = triangles->state;
    struct gx_mesh *mesh = arena_allocate_lanes(arena, sizeof *mesh);
    if (mesh == NULL)
        return NULL;
    *mesh = (struct gx_mesh){
        .state = state,
        .stride = round_up(triangles->vertex_count, LANE_STEP),
        .has_depth_plane = triangles->last_plane != NULL,
        .draw = triangles->draw,
        .location = triangles->location,
    };

    const size_t rows = assign_rows(mesh, triangles);
    const bool numbered = state->observed && triangles->numbers != NULL;
    mesh->values = arena_allocate_lanes(arena, rows * mesh->stride * sizeof *mesh->values);
    mesh->triangles = arena_allocate_lanes(arena, triangles->count * sizeof *mesh->triangles);
    if (numbered)
        mesh->numbers = arena_allocate_lanes(arena, triangles->count * sizeof *mesh->numbers);
    if (mesh->values == NULL || mesh->triangles == NULL || (numbered && mesh->numbers == NULL))
        return NULL;

    convert_positions(mesh, GX_ROW_X, triangles->x);
    convert_positions(mesh, GX_ROW_Y, triangles->y);
    GX_VARY(state, coverage_x,
            STAGE(gx_vary_positions)(mesh, GX_ROW_X, state->variation.coverage_x));
    GX_VARY(state, coverage_y,
            STAGE(gx_vary_positions)(mesh, GX_ROW_Y, state->variation.coverage_y));
    convert_depths(gx_mesh_get_row(mesh, GX_ROW_Z), triangles->z, mesh->stride);
    if (mesh->has_depth_plane)
        mesh->depth_plane = gx_get_triangle_positions(mesh, triangles->last_plane);
    if (state->sample_count == 1)
        select_triangles(mesh, triangles, 0);
    else
        select_triangles(mesh, triangles, 1);
    if (mesh->count > 0)
        convert_attributes(mesh, triangles);
    return mesh;
}
