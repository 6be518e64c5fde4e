/* What the parts of the GX recorder share. Each gx_describe_* function adds statements to the
 * script's pending state. */
#ifndef ORACLE_CONVERT_GX_DESCRIBE_H
#define ORACLE_CONVERT_GX_DESCRIBE_H

#include "gx/context.h"
#include "gx/pixel/pipeline_private.h"
#include "oracle/convert/script.h"
#include "sdk/gx/sdk.h"

/* An EFB copy that a texture may read. */
struct recorded_copy {
    uint32_t address, checksum;
    const struct blob *blob;
};

/* The data of a texture, with what identifies it while memory and TMEM are unchanged. */
struct recorded_texture {
    const struct gx_texture *texture;
    struct gx_texture_key key;
    uint64_t memory_writes, tmem_writes;
    const struct blob *blob;
    uint32_t offset;
};

struct gx_describer {
    struct script *script;
    const struct gx_bp_file *file;
    const struct gx_xf *xf;
    const struct gx_cp *cp;
    const struct gx_memory *memory;
    const struct gx_tmem *tmem;
    const struct gx_pixel_state *pixels; /* of the current draw */

    /* The state that GXInit leaves is being described, instead of a draw's. */
    bool is_initial;
    struct goldpipe_rect origin; /* the EFB position that becomes (0, 0) */
    enum gx_efb_format color_format;

    /* The SDK cannot return from these, so each stays set for the rest of the script. */
    bool has_manual_scale[GX_COORDS], has_raw_gen_mode, has_nbt, has_initial_prev;

    struct buffer copies; /* struct recorded_copy */
    struct recorded_texture textures[GX_MAPS];
    struct call_context encoder; /* for gx_call_gives_registers */
};

/* The matrix rows that a draw's vertices select: bit n of rows[slot] is row n. */
struct matrix_usage {
    uint64_t rows[GX_MATRIX_SLOTS];
};

/* geometry.c. Returns NULL if allocation fails, or if there is no layout. */
struct vertex_block *gx_describe_vertices(struct gx_describer *describer,
                                          const struct gx_observed_draw *draw,
                                          struct matrix_usage *usage);
void gx_describe_initial_formats(struct gx_describer *describer);
/* transform.c */
void gx_describe_transform(struct gx_describer *describer, const struct matrix_usage *usage);
/* tev.c */
void gx_describe_tev(struct gx_describer *describer);
/* texture.c */
void gx_describe_textures(struct gx_describer *describer);
/* pixel.c */
void gx_describe_rasterizer(struct gx_describer *describer, enum gx_primitive primitive);
void gx_describe_pixel_engine(struct gx_describer *describer);
void gx_describe_pixel_format(struct gx_describer *describer);
void gx_describe_write_masks(struct gx_describer *describer);
/* copy.c. These add operations. */
void gx_record_copy(struct gx_describer *describer);
void gx_record_clear(struct gx_describer *describer, struct goldpipe_rect rect);
void gx_describe_copy_filter(struct gx_describer *describer);

/* recorder.c. Whether every BP and XF write of an SDK call has the register's current value. It is
 * for calls whose arithmetic cannot be inverted exactly. */
bool gx_call_gives_registers(struct gx_describer *describer, const char *name,
                             const uint32_t *arguments, size_t count);

#endif
