/* The table of microcodes. A row has a command encoding and a set of traits; the units test traits,
 * never a microcode's name or family.
 * Evidence: microcode (the release in each row, run on RSP interpreters). */
#ifndef N64_F3DEX_MICROCODE_H
#define N64_F3DEX_MICROCODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define F3DEX_MAX_SLOTS 80
#define F3DEX_MAX_LIGHTS 7    /* directional lights; the ambient light follows them */
#define F3DEX_CALL_DEPTH 18   /* the maximum of call_stack_depth */
#define F3DEX_MATRIX_DEPTH 16 /* capacity of the usual 1024-byte stack */
#define F3DEX_SEGMENT_COUNT 16
#define F3DEX_DATA_SIZE 2048 /* bytes in a microcode's data segment */

/* The generation of gbi.h. It selects the command encoding (commands.h, decode.h) only. */
enum f3dex_generation {
    F3DEX_1,      /* F3DEX_GBI */
    F3DEX_2,      /* F3DEX_GBI_2 */
    F3DEX_FAST3D, /* neither macro: F3DEX_1, except for the commands that name vertex slots */
    F3DEX_GENERATION_COUNT
};

enum f3dex_kind {
    F3DEX_CLIPS,   /* a triangle that crosses a clip plane is clipped */
    F3DEX_REJECTS, /* .Rej: a triangle with a vertex outside the box is discarded */
    F3DEX_LINES,   /* triangles are drawn as outlines, without lighting or culling */
};

/* The sequence of fixed-point operations in one unit, named after the microcode that it was
 * measured on. The algorithms compute the same formula, and differ in rounding, saturation and the
 * order of their output. */
enum f3dex_algorithm { F3DEX1_ALGORITHM, F3DEX2_ALGORITHM };

struct f3dex_microcode {
    const char *name;    /* such as "F3DLX.Rej" */
    const char *release; /* the release that was measured */
    const char *summary;
    enum f3dex_generation generation;
    enum f3dex_kind kind;
    uint32_t slots;          /* capacity of the vertex cache */
    uint32_t max_load_count; /* vertices per G_VTX */
    uint16_t clip_ratio;     /* initial value */

    const char *equivalent_release; /* another release that was measured to be equal, or NULL */

    /* start.c */
    bool starts_with_empty_scissor;
    bool starts_with_clipping;       /* G_CLIPPING is initially set */
    bool has_default_lights;         /* lights and LookAts are not initially zero */
    bool load_ucode_preserves_state; /* matrices, segments, viewport and call stack */
    int16_t initial_fog_multiplier;

    /* task.c, forward.c, move.c */
    bool has_texture_enable_bit;     /* G_TEXTURE's `on` is stored in the geometry mode */
    bool forwards_unknown_opcodes;   /* opcodes from 0xC0 up go to the RDP */
    bool tracks_raw_other_modes;     /* G_RDPSETOTHERMODE updates the microcode's copy */
    bool defers_texture_rectangle;   /* it is sent at G_RDPHALF_2 */
    bool has_stale_sync_word;        /* w1 of a no-op or sync is not copied */
    bool restores_scissor;           /* before a texture rectangle, and on exit */
    bool has_documented_ratio_range; /* FRUSTRATIO_2 to FRUSTRATIO_6 */

    /* flow.c */
    uint32_t call_stack_depth;     /* nested G_DL calls */
    bool checks_call_stack;        /* a call beyond call_stack_depth is skipped */
    bool branches_on_w;            /* G_BRANCH_W replaces G_BRANCH_Z */
    bool branch_z_is_inclusive;    /* G_BRANCH_Z tests <=, not < */
    bool branch_z_reads_slot_by_5; /* it takes the slot from the field slot_by_5 */

    /* matrix.c */
    enum f3dex_algorithm matrix_algorithm;
    bool defers_combined_matrix;   /* it is recomputed at the next G_VTX */
    uint32_t matrix_stack_depth;   /* pushed matrices */
    bool checks_matrix_stack;      /* a push beyond matrix_stack_depth is skipped */
    bool empty_pop_updates_lights; /* G_POPMTX of an empty stack invalidates the directions */

    /* vertex.c */
    enum f3dex_algorithm vertex_algorithm; /* transform, division by w, viewport and fog */
    bool clamps_screen_xy;                 /* unless it rejects */
    bool rounds_y_to_pixels;

    /* light.c */
    enum f3dex_algorithm lighting_algorithm, texgen_algorithm;
    bool hangs_without_lights;  /* with G_LIGHTING and a light count of 0 */
    int32_t lights_under_label; /* this many of the last lights initially hold the label's text */
    bool has_point_lights;      /* with G_LIGHTING_POSITIONAL */

    /* reject.c */
    bool box_scales_integer_w; /* the ratio does not multiply the fraction of w */
    bool box_is_cube;          /* z has the same limits as x and y, instead of z < w */
    bool stores_marker_in_x;   /* the rejection marker is read from screen x, not y */

    /* clip.c */
    enum f3dex_algorithm intersection_algorithm;
    enum f3dex_algorithm polygon_algorithm; /* edge traversal and fan order */
    bool no_near_plane;                     /* .NoN: it clips at w = 0 instead */
    bool tests_w_of_odd_vertices_only;      /* with no_near_plane */
    bool recomputes_clipped_fog;            /* instead of interpolating it */

    /* triangle.c */
    bool obeys_clipping_bit;        /* G_CLIPPING */
    bool retests_clipped_triangles; /* for a common frustum outcode */
    bool ignores_cull_front;        /* so G_CULL_BOTH acts as G_CULL_BACK */
    bool draws_w0_first;            /* the order of the two triangles of G_TRI2 */

    /* setup.c, line.c, primitive.c */
    enum f3dex_algorithm setup_algorithm, line_algorithm;
    bool uses_fast_setup;            /* the .Rej variant of setup_algorithm */
    bool has_coarse_slopes;          /* F3DEX2 before release 2.07 */
    bool sorts_stably;               /* vertices of equal y keep their order */
    bool has_minimum_depth_slope;    /* G_TEXTURE's xparam */
    bool no_perspective;             /* texture coordinates are not divided by w */
    bool always_shades;              /* G_SHADE is ignored */
    bool flat_shades_alpha;          /* without G_SHADING_SMOOTH, alpha is constant like RGB */
    uint32_t reserved_geometry_bits; /* must be clear when a primitive is drawn */
};

size_t f3dex_get_microcode_count(void);
/* NULL if `index` is out of range. */
const struct f3dex_microcode *f3dex_get_microcode(size_t index);
/* The macro that selects the encoding in gbi.h, or "Fast3D", which has none. */
const char *f3dex_get_encoding_name(enum f3dex_generation generation);
/* Case-insensitive. NULL if no row has `name`. */
const struct f3dex_microcode *f3dex_find_microcode(const char *name);

/* The name and release in a microcode's data segment. The table may have no such row. */
struct f3dex_label {
    char name[24];     /* in the table's spelling, such as "F3DEX2.NoN" */
    char release[8];   /* such as "2.08I" */
    bool is_ambiguous; /* Fast3D has the same label as Fast3D.NoN, Line3D and others */
};

/* False if `data` contains no label. */
bool f3dex_read_label(const uint8_t *data, size_t size, struct f3dex_label *label);
/* Whether `microcode`, the row of label->name, was measured on the build that has `label`. */
bool f3dex_is_exact_model(const struct f3dex_microcode *microcode, const struct f3dex_label *label);

#endif
