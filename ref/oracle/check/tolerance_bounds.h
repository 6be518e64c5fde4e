/* The range of colors that a correct GPU could give each pixel of a scene. The scene is rendered
 * under small variations, and only until the image is within the bounds. */
#ifndef ORACLE_CHECK_TOLERANCE_BOUNDS_H
#define ORACLE_CHECK_TOLERANCE_BOUNDS_H

#include <goldpipe/check.h>

#include "base/bits.h"
#include "oracle/scene/scene.h"

struct color_range {
    uint8_t low[3], high[3];
};

/* What the backend's image shows. */
struct bounds_config {
    const struct goldpipe_scene *scene;
    const struct goldpipe_check_options *check;
    enum goldpipe_plane plane; /* GOLDPIPE_COLOR or GOLDPIPE_XFB */

    /* The multiple of the native size at which the backend renders. Above 1, the bounds are for one
     * of each pixel's samples, whose offset from the pixel's center is in 1/256 pixel. */
    uint32_t scale;
    int32_t sample_x, sample_y;
};

struct tolerance_bounds {
    struct bounds_config config;
    struct env env; /* the active rules, and those that the reference consulted */
    struct goldpipe_image reference;
    uint32_t color_bits;
    struct goldpipe_image low, high; /* min and max over the variations applied so far */
    struct color_range *ranges;      /* per pixel: `low` and `high`, widened for rounding */
    uint32_t applied_step_count;

    /* Per pixel, the width of the bounds over the readings alone: nonzero where the pixel is
     * undefined. NULL unless env.has_undefined is set. */
    uint8_t *reading_widths;

    /* Per channel and bound value: the bound widened for rounding, color buffer depth and
     * read-back depth. */
    uint8_t rounded_min[3][256], rounded_max[3][256];
};

/* Renders the reference and its readings under `env`. Call bounds_free after a failure too. */
enum goldpipe_status bounds_create(struct tolerance_bounds *bounds,
                                   const struct bounds_config *config, const struct env *env);
/* Like bounds_create, but frees the `frame` that `env` has already rendered. */
enum goldpipe_status bounds_create_from_frame(struct tolerance_bounds *bounds,
                                              const struct bounds_config *config,
                                              const struct env *env, struct goldpipe_frame *frame);
void bounds_free(struct tolerance_bounds *bounds);

bool bounds_are_complete(const struct tolerance_bounds *bounds);
/* Applies the next widening step, and returns its class in *tolerance_class. */
enum goldpipe_status bounds_widen(struct tolerance_bounds *bounds,
                                  enum goldpipe_pixel_class *tolerance_class);

static inline int32_t bounds_get_reading_width(const struct tolerance_bounds *bounds, size_t pixel)
{
    return bounds->reading_widths != NULL ? bounds->reading_widths[pixel] : 0;
}

/* The maximum of high - low over R, G and B of `pixel`, less what the readings contribute, in
 * 8-bit steps. */
static inline int32_t bounds_get_width(const struct tolerance_bounds *bounds, size_t pixel)
{
    int32_t width = 0;
    for (size_t at = 4 * pixel; at < 4 * pixel + 3; at++)
        width = max_i32(width, bounds->high.pixels[at] - bounds->low.pixels[at]);
    return width - bounds_get_reading_width(bounds, pixel);
}

static inline struct color_range bounds_get_range(const struct tolerance_bounds *bounds,
                                                  size_t pixel)
{
    return bounds->ranges[pixel];
}

/* The union of the ranges of `pixel` and its eight neighbours. */
struct color_range bounds_get_neighborhood_range(const struct tolerance_bounds *bounds,
                                                 size_t pixel);

/* The largest distance of R, G or B from `range`, in 8-bit steps; 0 inside it. */
static inline uint32_t range_get_distance(struct color_range range, const uint8_t *color)
{
    int32_t distance = 0;
    for (int c = 0; c < 3; c++)
        distance = max_i32(distance, max_i32(range.low[c] - color[c], color[c] - range.high[c]));
    return (uint32_t)distance;
}

#endif
