/* A batch of fragments, one per lane, and the stages that process it (shade.c has their order).
 * Fragments are in drawing order and share one state. They may come from many triangles, and
 * several may have the same EFB address. */
#ifndef GX_PIXEL_BATCH_H
#define GX_PIXEL_BATCH_H

#include "gx/pixel/mesh.h"

#define GX_LANES 256
/* A loop may start at any lane and rounds its count up, so the arrays are padded. */
#define GX_LANE_CAPACITY (GX_LANES + 2 * LANE_STEP)

/* A loop with a constant count. Unrolling is disabled, because it can prevent vectorization. */
#define FOR_EACH_FIXED_LANE(i, count) _Pragma("GCC unroll 1") FOR_EACH_LIVE_LANE(i, count)

typedef int16_t gx_lanes16[GX_LANE_CAPACITY];
typedef int32_t gx_lanes32[GX_LANE_CAPACITY];
typedef uint32_t gx_words[GX_LANE_CAPACITY];

/* A fragment's EFB position, packed in one word. A helper fragment is an uncovered pixel that
 * completes a 2x2 quad for the level of detail; it is never written. */
#define GX_POSITION(x, y) ((uint32_t)(x) | (uint32_t)(y) << 16)
#define GX_HELPER 0x80000000U

#define GX_WEIGHT_BITS 26 /* a barycentric weight is s5.26 */
#define GX_TEXEL_BITS 7   /* s and t are s16.7 texels */
#define GX_COORD_WIDTH 24
#define GX_LOD_BITS 4
#define GX_TAPS 4

/* The consecutive lanes that belong to one triangle. */
struct gx_lane_run {
    const struct gx_mesh *mesh;
    const struct gx_mesh_triangle *triangle;
    int32_t shift_x, shift_y; /* gx_scissor_range.shift of its scissor ranges */
    int32_t first, count;
    bool flat_depth;
};

/* An attribute: `base` is its value at vertex 0, and `delta` the differences to vertices 1 and
 * 2. */
struct gx_ramp {
    int32_t base, delta[2];
};

struct gx_box {
    int32_t left, right, top, bottom;
};

struct gx_batch {
    const struct gx_pixel_state *state;
    struct gx_efb *efb; /* of the sample */
    uint32_t sample;    /* 0 without multisampling */

    struct gx_box drawn; /* bounds of the pixels that passed both tests */

    struct gx_observer *observer; /* NULL unless state->observed */
    int32_t traced;               /* the lane of the traced pixel, or -1 */

    const int16_t *color[GX_COMPONENTS]; /* the TEV output; after fog, `fogged` */

    bool has_far_helpers; /* `lost_bits` is valid only if this is set */
    int32_t count, run_count;
    struct gx_lane_run runs[GX_LANES];

    LANE_ALIGNED gx_words position;
    gx_lanes32 x, y;
    gx_words address;
    gx_lanes32 alive;            /* all ones or 0 */
    gx_lanes32 z, tested_z;      /* u24; tested_z is quantized to a 16-bit format */
    gx_lanes32 weight[2], total; /* of vertices 1 and 2: over w, then s5.26 */
    gx_lanes32 lost_bits;        /* fraction bits dropped from `weight` */

    gx_lanes32 q, q_shift[2]; /* of the current texcoord; q = 0: no divide */

    /* The current texture lookup. */
    gx_lanes32 measured_lod;  /* 1/16 level, at [LANE_STEP + a quad's first lane] */
    gx_lanes32 level, linear; /* linear: all ones or 0 */
    gx_lanes32 level_weight;  /* u0.4, of the next level */
    gx_lanes32 tap_offset[GX_TAPS];
    gx_words tap[GX_TAPS];
    gx_lanes32 tap_weight[2]; /* u0.7, in s and t */
    gx_lanes16 next_level[GX_COMPONENTS];
    gx_lanes32 probes_log2, major_axis[2]; /* anisotropy; the axis is s16.7 texels per pixel */
    gx_lanes16 probe_sum[GX_COMPONENTS];

    gx_lanes32 fog_term, fog_shift, fog_density;
    gx_lanes16 fog_weight; /* u1.8 */
    gx_lanes16 fogged[GX_A];

    gx_words stored_word, word;
    gx_lanes16 stored[GX_COMPONENTS], blended[GX_COMPONENTS], dithered[GX_A];

    gx_lanes32 coord[GX_SLOTS][2];
    gx_lanes16 lane_registers[GX_LANE_REGISTERS];
};

/* Unpacks gx_rgba words into four lane registers. */
static inline void gx_split_colors(gx_lanes16 *restrict components, const uint32_t *restrict rgba,
                                   int32_t count)
{
    FOR_EACH_LANE(i, count)
        for (uint32_t c = 0; c < GX_COMPONENTS; c++)
            components[c][i] = (int16_t)gx_get_component(rgba[i], c);
}

/* Calls a hook of observer.h if a trace or a view is active. */
#define GX_OBSERVE(batch, call) ((batch)->observer != NULL ? (call) : (void)0)

/* Draws the EFB rows top..bottom of a list of meshes. `top` is even, and `bottom` odd. */
DECLARE_STAGE(void, gx_rasterize_band,
              (struct gx_batch * batch, const struct gx_mesh *meshes, int32_t top, int32_t bottom));

/* The remaining stages are called only from stages of the same instruction set. */
void STAGE(gx_begin_state)(struct gx_batch *batch, const struct gx_pixel_state *state);
void STAGE(gx_shade_batch)(struct gx_batch *batch);

void STAGE(gx_evaluate_planes)(struct gx_batch *batch);
void STAGE(gx_divide_weights)(struct gx_batch *batch);
void STAGE(gx_compute_linear_weights)(struct gx_batch *batch); /* recomputes `weight` with w = 1 */
void STAGE(gx_interpolate_attributes)(struct gx_batch *batch);
void STAGE(gx_sample_texture)(struct gx_batch *batch, const struct gx_lookup *lookup);
void STAGE(gx_sample_indirect_stage)(struct gx_batch *batch, const struct gx_indirect_stage *stage);
void STAGE(gx_transform_texcoord)(struct gx_batch *batch,
                                  const struct gx_indirect_transform *transform, uint32_t to_slot);
void STAGE(gx_extract_bump_alpha)(struct gx_batch *batch, const struct gx_tev_stage *stage);
void STAGE(gx_combine_stage)(struct gx_batch *batch, const struct gx_tev_stage *stage);
void STAGE(gx_test_alpha)(struct gx_batch *batch);
void STAGE(gx_apply_depth_texture)(struct gx_batch *batch);
void STAGE(gx_test_depth)(struct gx_batch *batch);
void STAGE(gx_apply_fog)(struct gx_batch *batch);
void STAGE(gx_write_colors)(struct gx_batch *batch);

#endif
