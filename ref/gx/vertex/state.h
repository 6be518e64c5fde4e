/* The decoded CP, XF and BP state of the vertex pipeline. */
#ifndef GX_VERTEX_STATE_H
#define GX_VERTEX_STATE_H

#include "base/softfloat.h"
#include "gx/state/bp.h"
#include "gx/state/xf.h"
#include "gx/vertex/deviations.h"
#include "gx/vertex/layout.h"

struct gx_viewport {
    f32 scale[3], offset[3];
    bool no_clipping; /* disables the near, far and guard band planes */

    /* The guard band: the clipping bounds of x / w and y / w. */
    f32 guard_min[2], guard_max[2];
    bool guard_is_narrow; /* SCREEN_MAX_COORDINATE puts a bound inside the viewport */
};

/* Color and alpha are lit separately. */
enum gx_part { GX_PART_COLOR, GX_PART_ALPHA, GX_PARTS };

struct gx_lighting {
    bool material_from_vertex, ambient_from_vertex, lit;
    uint8_t lights; /* none unless lit */
    enum gx_diffuse diffuse;
    enum gx_attenuation attenuation;
    bool normalizes_direction, normalizes_distance_coefficients; /* deviations */
};

struct gx_channel {
    uint32_t material, ambient; /* gx_xf_color */
    struct gx_lighting part[GX_PARTS];
};

struct gx_regular_texgen {
    bool third_from_source; /* the input is (A, B, C, 1), not (A, B, 1, 1) */
    bool replaces_nans;     /* false for an integer source, which has none */
    bool stq;               /* MTX3x4 */
    bool normalize, post;
    bool handles_zero_q;
    uint8_t post_row;
};

struct gx_bump_texgen {
    uint8_t source, light; /* indices of a texgen and a light */
};

struct gx_srtg_texgen {
    uint8_t channel;
};

struct gx_texgen_state {
    enum gx_texgen_type type;
    enum gx_input_id input;
    struct gx_regular_texgen regular;
    struct gx_bump_texgen bump;
    struct gx_srtg_texgen srtg;
    struct gx_texgen_deviations deviations;

    /* For traces: the rules queried for this texgen, and the active ones among them. */
    struct goldpipe_rule_set consulted, rules;
};

/* Lines and points are rectangles. The offsets are fractions of a coordinate's range. */
struct gx_sprite_state {
    f32 half_size, texture_offset;
    uint8_t offset_coords; /* bit n: coordinate n takes the offset */
};

/* The values that the stages must compute. The integers are bit masks. */
struct gx_required_values {
    uint32_t inputs, channels, coords, lights;
    bool normal, basis;
};

struct gx_vertex_state {
    struct gx_layout layout;
    struct gx_latch latch;
    struct gx_absent_color absent_color[GX_CHANNELS];

    /* Copies of parts of XF memory. */
    const f32 *matrices, *normal_matrices, *post_matrices;
    const uint32_t *lights;
    struct gx_matrix_rows rows;

    f32 projection[6];
    bool orthographic, projection_rounds_product;
    struct gx_viewport viewport;
    bool rejects_outside; /* trivial rejection */
    enum gx_cull cull;
    struct gx_sprite_state line, point;
    bool half_aspect, line_offset_other_side;

    struct gx_channel channel[GX_CHANNELS];

    uint32_t texgen_count;
    struct gx_texgen_state texgen[GX_COORDS];
    struct gx_array_deviations deviations;

    struct gx_required_values required;
    struct gx_required_values used;    /* by pixels. Under a trace, `required` may be more */
    bool is_undefined;                 /* the colors and texcoords are only a best reading */
    uint32_t channels_out, coords_out; /* masks of the outputs that pixels read */
};

/* The register files from which a vertex state is decoded. */
struct gx_registers {
    const struct gx_cp *cp;
    const struct gx_xf *xf;
    const uint32_t *bp;
    uint32_t draw; /* its number, for diagnostics */
};

struct gx_viewport gx_viewport_decode(const struct gx_xf *xf);

/* Completes a state whose layout, latch, absent colors, memory copies, viewport, channels_out and
 * coords_out are set. An unmodeled configuration is reported if a pixel depends on it. */
enum goldpipe_status gx_vertex_state_decode(struct env *env, const struct gx_registers *registers,
                                            struct gx_vertex_state *state);

/* Reports that the colors and texcoords of draws with `state` are undefined. */
#define gx_report_undefined_state(env, registers, state, format, ...)                              \
    ((state)->is_undefined = true,                                                                 \
     env_report_undefined(env, "draw %u is undefined: " format, (registers)->draw, __VA_ARGS__))

/* verify.c: checks that CP, XF and BP agree on the numbers of normals, colors, texcoords, texgens
 * and channels. */
enum goldpipe_status gx_vertex_check_counts(struct env *env, const struct gx_registers *registers,
                                            struct gx_vertex_state *state);

/* Reports the texgen configurations on which the SDK's debug build asserts. */
enum goldpipe_status gx_vertex_verify(struct env *env, const struct gx_registers *registers,
                                      const struct gx_layout *layout);

/* Row indices wrap modulo the size of the matrix memory. Evidence: our choice. */
static inline const f32 *gx_get_matrix_row(const f32 *matrices, uint32_t row)
{
    return matrices + 4 * (row % GX_XF_MATRIX_ROWS);
}

static inline const f32 *gx_get_normal_row(const f32 *normal_matrices, uint32_t row)
{
    return normal_matrices + 3 * (row % GX_XF_NORMAL_ROWS);
}

static inline const uint32_t *gx_get_light(const struct gx_vertex_state *state, uint32_t light)
{
    return state->lights + GX_LIGHT_WORDS * light;
}

/* Component 0..3 (R, G, B, A) of a gx_xf_color. */
static inline int32_t gx_get_color_component(uint32_t color, int component)
{
    const struct gx_xf_color c = gx_xf_color_decode(color);
    return (int32_t)(const uint32_t[]){c.red, c.green, c.blue, c.alpha}[component];
}

static inline bool gx_lighting_reads_normal(const struct gx_lighting *lighting)
{
    return lighting->lights != 0 && (lighting->diffuse != GX_DIFFUSE_NONE ||
                                     lighting->attenuation == GX_ATTENUATION_SPECULAR);
}

#endif
