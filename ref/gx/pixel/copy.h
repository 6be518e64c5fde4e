/* Copies from the EFB to a texture or to the XFB, and the optional clear after a copy. */
#ifndef GX_PIXEL_COPY_H
#define GX_PIXEL_COPY_H

#include "gx/pixel/efb.h"

#define GX_COPY_MAX_SIDE 1024
#define GX_FILTER_TAPS 7

/* The destination of the last display copy. */
struct gx_xfb {
    uint32_t address, stride; /* bytes */
    uint32_t width, lines;    /* both 0 before the first display copy */
};

/* A copied texel concatenates the top `width` bits of up to four components, the first field in
 * the most significant bits. */
struct gx_copy_field {
    uint8_t component, width;
};

struct gx_copy_format {
    enum gx_texel_format read_as;
    struct gx_copy_field fields[GX_COMPONENTS];
};

/* One row of a copy, with an array per component. */
#define GX_COPY_ROW_CAPACITY (GX_COPY_MAX_SIDE + 4 * LANE_STEP)

struct gx_color_row {
    LANE_ALIGNED int16_t at[GX_COMPONENTS][GX_COPY_ROW_CAPACITY]; /* u8 */
};

struct gx_copy_job {
    struct gx_efb *efb; /* one for each sample */
    uint32_t sample_count;
    bool is_undefined; /* all of its output */
    bool exceeds_efb;  /* the source rectangle does, so the pixels beyond it are undefined */
    struct gx_copy control;
    struct goldpipe_rect source;
    bool from_depth;
    struct gx_efb_layout layout;
    int16_t filter[3];                      /* u2.6: above, current, below */
    int16_t sample_weights[GX_FILTER_TAPS]; /* the same, before they are summed per row */
    const uint8_t *gamma;                   /* NULL for 1.0 */
    struct variation variation;

    const struct gx_copy_format *format;     /* NULL for the XFB */
    uint32_t step;                           /* XFB: source rows per output line, u1.8 */
    uint32_t first_row, row_step, row_count; /* XFB: the source rows in use; a field has half */
    uint32_t width, height;                  /* of the output, padded to tiles or pixel pairs */
    uint8_t *destination;
    uint32_t stride; /* bytes between lines, or between rows of tiles */

    struct gx_clear clear;
};

/* The copy source in the BP registers, and the intersection of `rect` with the EFB. */
struct goldpipe_rect gx_get_copy_source(const uint32_t *bp);
struct goldpipe_rect gx_clip_to_efb(struct goldpipe_rect rect);

/* Runs the copy, and the clear if requested, that the BP registers specify. */
enum goldpipe_status gx_copy_and_clear(struct gx_pixel_pipeline *pipeline);

/* Clears the part of `rect` that is inside the EFB. */
void gx_clear_rect(struct gx_pixel_pipeline *pipeline, struct goldpipe_rect rect,
                   struct gx_clear clear);

enum goldpipe_status gx_read_xfb(struct env *env, const struct gx_memory *memory, struct gx_xfb xfb,
                                 struct goldpipe_image *image);

/* Writes output row `row`; clears EFB rows `top` and `top` + 1, where `top` is even. */
DECLARE_STAGE(void, gx_copy_row, (const struct gx_copy_job *job, uint32_t row));
DECLARE_STAGE(void, gx_clear_rows, (const struct gx_copy_job *job, uint32_t top));

/* Reads `count` pixels from (x, y) as the bytes R, G, B, A. All must be inside the EFB. */
DECLARE_STAGE(void, gx_read_colors,
              (const struct gx_efb *efb, const struct gx_efb_layout *layout, uint32_t x, uint32_t y,
               uint32_t count, uint8_t *rgba));

#endif
