/* The decoded BP state that the pixel stages read. Consecutive draws share it. */
#ifndef GX_PIXEL_STATE_H
#define GX_PIXEL_STATE_H

#include "gx/pixel/efb.h"
#include "gx/texture/cache.h"

/* The index of a lane register: an array that holds one color component for every lane. Decoding
 * resolves TEV registers, swap tables and input selectors to these indices, and allocates a new
 * one for each result. The first hold the interpolated colors. */
typedef uint8_t gx_lane_register;
#define GX_VIEW_CHANNEL GX_CHANNELS /* an extra color, for the bump mapping views */
#define GX_COLORS (GX_CHANNELS + 1)
#define GX_MAX_CONSTANTS 48 /* 16 in registers, 16 in konst colors, 9 fixed, 2 in undefined.c */
#define GX_LANE_REGISTERS                                                                          \
    (GX_COMPONENTS * (GX_COLORS + GX_IND_STAGES + 2 * GX_TEV_STAGES) + GX_TEV_STAGES +             \
     GX_MAX_CONSTANTS)

/* A slot is an index into gx_batch.coord, and holds one (s, t) pair for every lane. Slots below
 * GX_COORDS are the interpolated texcoords. GX_SLOT_ZERO is always (0, 0). */
enum gx_slot {
    GX_SLOT_ZERO = GX_COORDS,
    GX_SLOT_PROBE,   /* the current sample of an anisotropic filter */
    GX_SLOT_SHIFTED, /* + indirect stage */
    GX_SLOT_TRANSFORMED = GX_SLOT_SHIFTED + GX_IND_STAGES, /* + TEV stage */
    GX_SLOTS = GX_SLOT_TRANSFORMED + GX_TEV_STAGES,
};

/* A snapshot, taken at the draw, of the palette entries that a texture indexes. */
struct gx_palette {
    struct gx_tex_tlut tlut;
    uint32_t count;
    uint64_t tmem_writes;
    uint32_t *colors;               /* gx_rgba, by index */
    uint16_t *entries;              /* for traces */
    struct gx_tlut_origin *origins; /* for traces, one for each group; otherwise NULL */
};

#define GX_MAX_PROBES_LOG2 2 /* GX_ANISO_4 */

struct gx_sampler {
    const struct gx_texture *texture; /* NULL if the draw does not use the map */
    const struct gx_palette *palette; /* NULL unless the format is indexed */
    const uint32_t *colors;           /* per texel; NULL if each tap must read the palette */
    struct gx_tex_mode mode;
    struct gx_tex_lod lod;
    bool needs_lod;  /* otherwise the level is 0, and the two filters are the same */
    bool field_mode; /* GXSetFieldMode: derivatives in y are halved */
    bool is_stale;   /* `texture` is from the console's cache, and memory has changed */
};

/* One filtered sample of a texture map. In these structs, work that is not `live` cannot affect
 * the image and is skipped. */
struct gx_lookup {
    bool live;
    uint8_t map, slot, lod_slot;
    gx_lane_register texel; /* R; G, B and A follow it */
};

struct gx_indirect_stage {
    uint8_t slot;
    struct gx_ind_shift shift;
    struct gx_lookup lookup;
};

/* A TEV stage's indirect transform: from the texcoord in `slot` to the one that it samples with. */
struct gx_indirect_transform {
    bool live, bump_live;
    struct gx_ind_command command;
    uint8_t slot, previous_slot;
    gx_lane_register offset[3]; /* raw S, T and U */
    gx_lane_register bump;
    int32_t matrix[2][3]; /* s0.10 */
    int32_t exponent;     /* the matrix is scaled by 2^exponent */
};

/* One TEV stage's operation on one component. */
struct gx_combiner {
    bool live;
    gx_lane_register a, b, c, d, result;
    gx_lane_register left[3], right[3]; /* compare operands, low byte first */
};

/* The constants of the combiner formula (tev.c) for one gx_tev_operation. */
struct gx_arithmetic {
    uint16_t rounding, lerp_scale; /* the scale is u0.16 */
    int16_t bias, d_factor, lerp_factor;
    int16_t min, max;
};

struct gx_tev_stage {
    struct gx_indirect_transform transform;
    struct gx_lookup lookup;
    struct gx_tev_operation operation[2]; /* color, alpha */
    struct gx_arithmetic arithmetic[2];
    struct gx_combiner combiner[GX_COMPONENTS];
    uint32_t order, color, alpha; /* the registers, for traces */
};

struct gx_constant {
    gx_lane_register lane_register;
    int16_t value;
};

/* An inclusive range of EFB columns or rows that passes the scissor test. */
struct gx_scissor_range {
    int32_t first, last;
    int32_t shift; /* the screen position of EFB position 0 */
};

#define GX_MAX_SCISSOR_RANGES 3
struct gx_scissor_ranges {
    uint32_t count;
    struct gx_scissor_range at[GX_MAX_SCISSOR_RANGES];
};

#define GX_FOG_RANGE_STEPS 10
#define GX_FOG_RANGE_STEP 32 /* pixels between two entries of the range table */
struct gx_fog {
    enum gx_fog_curve curve;
    bool orthographic;
    uint32_t a, c; /* binary32, for traces */
    int32_t b, z_shift;
    int32_t fraction_bits; /* of fixed_c and of e (fog.c) */
    int32_t fixed_c;
    uint32_t a_magnitude; /* |A| = a_magnitude x 2^(a_exponent - fraction_bits) */
    int32_t a_exponent, a_sign;
    uint32_t color;
    struct gx_fog_range range;
    uint16_t range_factor[1 + GX_FOG_RANGE_STEPS]; /* u4.8, from the center outwards */
};

/* Where a triangle is sampled, and how its depth is computed. All zeros on a console. */
struct gx_sampling {
    bool fine_grid;       /* vertices keep 1/256 pixel, and the sample is at 7/12 */
    bool exact_depth;     /* the depth plane has its exact slopes, and depth is rounded down */
    bool unwrapped_depth; /* depth is clamped without wrapping at 27 bits */
    int32_t x, y;         /* subpixels from the sample to the point of interpolation */
    int32_t attributes;   /* further subpixels in x and y, for colors and texcoords */
};

struct gx_offset {
    int16_t x, y; /* subpixels */
};

enum gx_blend_kind { GX_BLEND_NONE, GX_BLEND_FACTORS, GX_BLEND_SUBTRACT, GX_BLEND_LOGIC };

struct gx_pixel_state {
    struct variation variation;
    struct gx_pixel_state *writable; /* a non-const alias, for the command thread */
    bool observed;                   /* a trace or a view is active, so no stage is skipped */
    enum goldpipe_view view;
    bool in_quads; /* an LOD is computed, so fragments are whole 2x2 quads */
    bool z_freeze;
    bool screen_linear_colors; /* the rule colors-screen-linear */
    bool has_depth;            /* some stage reads the depth */
    struct gx_sampling sampling;
    uint32_t masked_fields;                         /* bit n: rows with y % 2 = n are not written */
    uint32_t sample_count;                          /* 1 or GX_SAMPLES */
    struct gx_offset sample_offsets[GX_SAMPLES][4]; /* from the center of each pixel of a quad */
    struct gx_scissor_ranges columns, rows;
    uint32_t channels, coords;    /* masks of the interpolated attributes */
    uint32_t scale[GX_COORDS][2]; /* texels per unit of s and t: 1..65536 */

    struct gx_sampler samplers[GX_MAPS];
    uint32_t constant_count;
    struct gx_constant constants[GX_MAX_CONSTANTS];
    uint32_t indirect_count;
    struct gx_indirect_stage indirect[GX_IND_STAGES];
    gx_lane_register output[GX_COMPONENTS];

    bool tests_alpha;
    struct gx_alpha_test alpha_test;
    struct gx_ztex_mode ztex;
    uint32_t ztex_bias;
    gx_lane_register ztex_bytes[3]; /* low byte first */
    struct gx_fog fog;

    struct gx_zmode zmode;
    bool early_depth;
    struct gx_depth_layout depth_layout;

    enum gx_blend_kind blend_kind;
    struct gx_blend blend;
    struct gx_constant_alpha constant_alpha;
    struct gx_efb_layout layout;
    uint32_t write_mask;
    bool dither;
    bool reads_stored; /* blending or a write mask needs the stored color */

    uint32_t stage_count;
    struct gx_tev_stage stages[];
};

#endif
