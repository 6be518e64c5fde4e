#include "oracle/check/compare.h"

#include <stdlib.h>
#include <string.h>

#include "base/image.h"
#include "oracle/check/displacement.h"

/* A few variations cannot sample every sliver of a triangle or texel that a GPU might hit. So an
 * outlier is also tolerated if its distance from its neighbours' ranges is at most the width of its
 * own bounds. A wrong pixel is an outlier if at most MAX_OUTLIER_COUNT wrong pixels lie within
 * OUTLIER_RADIUS of it. A shifted edge or texel is no outlier, and a flat area has a width of 0. */
#define OUTLIER_RADIUS 2
#define MAX_OUTLIER_COUNT 3

static void classify_against_reference(const struct tolerance_bounds *bounds,
                                       const struct goldpipe_image *image,
                                       struct comparison *comparison)
{
    const uint8_t *reference = bounds->reference.pixels;

    for (size_t pixel = 0; pixel < image_get_byte_count(image) / 4; pixel++) {
        if (memcmp(image->pixels + 4 * pixel, reference + 4 * pixel, 3) == 0)
            continue;
        comparison->classes[pixel] = GOLDPIPE_PIXEL_WRONG;
        comparison->wrong_pixels[comparison->wrong_count++] = (uint32_t)pixel;
    }
}

/* Assigns `tolerance_class` to the wrong pixels that are at most `steps` outside their ranges. */
static void tolerate_within(const struct tolerance_bounds *bounds,
                            const struct goldpipe_image *image, uint32_t steps,
                            enum goldpipe_pixel_class tolerance_class,
                            struct comparison *comparison)
{
    uint32_t retained_count = 0;
    for (uint32_t i = 0; i < comparison->wrong_count; i++) {
        const size_t pixel = comparison->wrong_pixels[i];
        if (range_get_distance(bounds_get_range(bounds, pixel), image->pixels + 4 * pixel) <= steps)
            comparison->classes[pixel] = (uint8_t)tolerance_class;
        else
            comparison->wrong_pixels[retained_count++] = (uint32_t)pixel;
    }
    comparison->wrong_count = retained_count;
}

static void tolerate_displacement(const struct tolerance_bounds *bounds,
                                  const struct goldpipe_image *image, struct comparison *comparison)
{
    const uint32_t steps = bounds->config.check->channel_steps;
    uint32_t retained_count = 0;
    for (uint32_t i = 0; i < comparison->wrong_count; i++) {
        const size_t pixel = comparison->wrong_pixels[i];
        if (is_displaced_pixel(bounds, image, pixel, 0))
            comparison->classes[pixel] = GOLDPIPE_PIXEL_EDGE;
        else if (steps > 0 && is_displaced_pixel(bounds, image, pixel, steps))
            comparison->classes[pixel] = GOLDPIPE_PIXEL_LIMIT;
        else
            comparison->wrong_pixels[retained_count++] = (uint32_t)pixel;
    }
    comparison->wrong_count = retained_count;
}

static void classify_undefined_pixels(const struct tolerance_bounds *bounds, size_t pixel_count,
                                      uint8_t *classes)
{
    for (size_t pixel = 0; pixel < pixel_count && bounds->reading_widths != NULL; pixel++) {
        if (bounds->reading_widths[pixel] > 0 && classes[pixel] != GOLDPIPE_PIXEL_WRONG)
            classes[pixel] = GOLDPIPE_PIXEL_UNDEFINED;
    }
}

static bool is_outlier(const struct goldpipe_image *image, const uint8_t *classes, size_t pixel)
{
    const struct goldpipe_rect neighborhood = image_get_neighborhood(image, pixel, OUTLIER_RADIUS);
    uint32_t wrong_count = 0;

    for (size_t y = neighborhood.y; y < neighborhood.y + neighborhood.height; y++) {
        for (size_t x = neighborhood.x; x < neighborhood.x + neighborhood.width; x++)
            wrong_count += classes[y * image->width + x] == GOLDPIPE_PIXEL_WRONG;
        if (wrong_count > MAX_OUTLIER_COUNT)
            return false;
    }
    return true;
}

static bool is_near_neighbors(const struct tolerance_bounds *bounds,
                              const struct goldpipe_image *image, size_t pixel)
{
    if (goldpipe_scene_system(bounds->config.scene) == GOLDPIPE_N64)
        return is_displaced_outlier(bounds, image, pixel);
    return range_get_distance(bounds_get_neighborhood_range(bounds, pixel),
                              image->pixels + 4 * pixel) <=
           (uint32_t)bounds_get_width(bounds, pixel);
}

static void tolerate_outliers(const struct tolerance_bounds *bounds,
                              const struct goldpipe_image *image, struct comparison *comparison)
{
    /* Outliers move to the end of the list, and are reclassified only when all have been counted.
     */
    uint32_t retained_count = 0;
    for (uint32_t i = 0; i < comparison->wrong_count; i++) {
        const size_t pixel = comparison->wrong_pixels[i];
        if (is_outlier(image, comparison->classes, pixel) &&
            is_near_neighbors(bounds, image, pixel))
            continue;
        comparison->wrong_pixels[i] = comparison->wrong_pixels[retained_count];
        comparison->wrong_pixels[retained_count++] = (uint32_t)pixel;
    }
    for (uint32_t i = retained_count; i < comparison->wrong_count; i++)
        comparison->classes[comparison->wrong_pixels[i]] = GOLDPIPE_PIXEL_EDGE;
    comparison->wrong_count = retained_count;
}

enum goldpipe_status compare_image(struct tolerance_bounds *bounds,
                                   const struct goldpipe_image *image,
                                   struct comparison *comparison)
{
    const struct goldpipe_check_options *check = bounds->config.check;
    const size_t pixels = image_get_byte_count(image) / 4;

    *comparison = (struct comparison){
        .classes = calloc(pixels, sizeof *comparison->classes),
        .wrong_pixels = malloc(pixels * sizeof *comparison->wrong_pixels),
    };
    if (comparison->classes == NULL || comparison->wrong_pixels == NULL)
        return env_no_memory(&bounds->env);

    classify_against_reference(bounds, image, comparison);
    tolerate_within(bounds, image, 0, GOLDPIPE_PIXEL_ROUNDING, comparison);
    while (comparison->wrong_count > 0 && !bounds_are_complete(bounds)) {
        enum goldpipe_pixel_class tolerance_class;
        TRY(bounds_widen(bounds, &tolerance_class));
        tolerate_within(bounds, image, 0, tolerance_class, comparison);
    }
    if (!check->exact && goldpipe_scene_system(bounds->config.scene) == GOLDPIPE_N64)
        tolerate_displacement(bounds, image, comparison);
    if (check->channel_steps > 0)
        tolerate_within(bounds, image, check->channel_steps, GOLDPIPE_PIXEL_LIMIT, comparison);
    if (!check->exact)
        tolerate_outliers(bounds, image, comparison);
    classify_undefined_pixels(bounds, pixels, comparison->classes);
    comparison->passed = comparison->wrong_count <= check->pixel_count;
    return GOLDPIPE_OK;
}

void comparison_free(struct comparison *comparison)
{
    free(comparison->classes);
    free(comparison->wrong_pixels);
    *comparison = (struct comparison){0};
}

uint64_t comparison_sum_errors(const struct comparison *comparison,
                               const struct goldpipe_image *image,
                               const struct goldpipe_image *reference)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < comparison->wrong_count; i++) {
        const size_t offset = 4 * (size_t)comparison->wrong_pixels[i];
        for (size_t at = offset; at < offset + 3; at++)
            sum += abs_i32(image->pixels[at] - reference->pixels[at]);
    }
    return sum;
}

enum goldpipe_status test_image_passes(struct tolerance_bounds *bounds,
                                       const struct goldpipe_image *image, bool *passed)
{
    struct comparison comparison;
    const enum goldpipe_status status = compare_image(bounds, image, &comparison);
    *passed = comparison.passed;
    comparison_free(&comparison);
    return status;
}
