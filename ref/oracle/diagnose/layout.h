/* Errors in how an image was read back, and not in how it was drawn. */
#ifndef ORACLE_DIAGNOSE_LAYOUT_H
#define ORACLE_DIAGNOSE_LAYOUT_H

#include "oracle/check/compare.h"

struct image_layout {
    bool flipped, red_blue_swapped;
    int32_t shift_x, shift_y; /* of the content, to the right and down */
};

static inline bool layout_is_shifted(struct image_layout layout)
{
    return layout.shift_x != 0 || layout.shift_y != 0;
}

static inline bool layout_is_identity(struct image_layout layout)
{
    return !layout.flipped && !layout.red_blue_swapped && !layout_is_shifted(layout);
}

/* Writes `source` in `layout`, or with the layout undone, over an image of the same size. The
 * pixels that a shift exposes keep their values. */
void layout_apply(struct image_layout layout, bool is_inverse, const struct goldpipe_image *source,
                  struct goldpipe_image *destination);

/* Whether `image` passes once `layout` is undone. */
enum goldpipe_status layout_test(struct image_layout layout, struct tolerance_bounds *bounds,
                                 const struct goldpipe_image *image, bool *passed);

/* Finds a layout under which `image` passes. It is all zeros if there is none. */
enum goldpipe_status layout_find(struct tolerance_bounds *bounds,
                                 const struct goldpipe_image *image,
                                 const struct comparison *failed, struct image_layout *layout);

#endif
