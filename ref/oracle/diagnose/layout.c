#include "oracle/diagnose/layout.h"

#include <stdlib.h>
#include <string.h>

#include "base/image.h"

#define MAX_SHIFT 32       /* pixels on each axis */
#define SAMPLE_COUNT 128   /* wrong pixels that screen a layout */
#define MAX_MISS_COUNT 32  /* among the samples' two tests each */
#define MAX_TESTED_COUNT 4 /* layouts that get the full comparison */

void layout_apply(struct image_layout layout, bool is_inverse, const struct goldpipe_image *source,
                  struct goldpipe_image *destination)
{
    const int32_t sign = is_inverse ? 1 : -1;
    for (uint32_t y = 0; y < source->height; y++) {
        const uint32_t source_y =
            (layout.flipped ? source->height - 1 - y : y) + (uint32_t)(sign * layout.shift_y);
        for (uint32_t x = 0; x < source->width && source_y < source->height; x++) {
            const uint32_t source_x = x + (uint32_t)(sign * layout.shift_x);
            for (int c = 0; c < 3 && source_x < source->width; c++)
                image_get_pixel(destination, x, y)[c] = image_get_pixel(
                    source, source_x, source_y)[layout.red_blue_swapped ? 2 - c : c];
        }
    }
}

enum goldpipe_status layout_test(struct image_layout layout, struct tolerance_bounds *bounds,
                                 const struct goldpipe_image *image, bool *passed)
{
    struct goldpipe_image corrected;
    if (layout_is_identity(layout))
        return test_image_passes(bounds, image, passed);
    TRY(image_copy(&bounds->env.logger, &bounds->reference, &corrected));
    layout_apply(layout, true, image, &corrected);
    const enum goldpipe_status status = test_image_passes(bounds, &corrected, passed);
    goldpipe_image_free(&corrected);
    return status;
}

/* Whether the image shows the reference's pixel (x, y) where `layout` puts it. Returns
 * `outside_result` if either position is outside the image. */
static bool is_pixel_matched(const struct tolerance_bounds *bounds,
                             const struct goldpipe_image *image, struct image_layout layout,
                             uint32_t x, uint32_t y, bool outside_result)
{
    const uint32_t image_x = x + (uint32_t)layout.shift_x;
    const uint32_t image_y =
        (layout.flipped ? image->height - 1 - y : y) + (uint32_t)layout.shift_y;
    if (max_u32(x, image_x) >= image->width || max_u32(y, image_y) >= image->height)
        return outside_result;

    const uint8_t *pixel = image_get_pixel(image, image_x, image_y);
    const uint8_t swapped[3] = {pixel[2], pixel[1], pixel[0]};
    return range_get_distance(bounds_get_range(bounds, (size_t)y * image->width + x),
                              layout.red_blue_swapped ? swapped : pixel) <=
           bounds->config.check->channel_steps;
}

/* Tests each sample both as the source and as the destination of the shift. A shift is rejected if
 * it only moves the wrong pixels out of the image. */
static uint32_t count_misses(const struct tolerance_bounds *bounds,
                             const struct goldpipe_image *image, const struct comparison *failed,
                             struct image_layout layout)
{
    uint32_t miss_count = 0;
    uint32_t inside_count = 0;
    for (uint64_t i = 0; i < SAMPLE_COUNT && miss_count <= MAX_MISS_COUNT; i++) {
        const uint32_t pixel = failed->wrong_pixels[i * 2654435761U % failed->wrong_count];
        const uint32_t x = pixel % image->width;
        const uint32_t y = pixel / image->width;
        const uint32_t source_x = x - (uint32_t)layout.shift_x;
        const uint32_t source_y = y - (uint32_t)layout.shift_y;
        miss_count += !is_pixel_matched(bounds, image, layout, x, y, true);
        miss_count += !is_pixel_matched(bounds, image, layout, source_x, source_y, true);
        inside_count += is_pixel_matched(bounds, image, layout, x, y, false) &&
                        is_pixel_matched(bounds, image, layout, source_x, source_y, false);
    }
    return inside_count >= SAMPLE_COUNT / 4 ? miss_count : UINT32_MAX;
}

/* The pixels that are outside their bounds under `layout`, up to `limit`. */
static uint32_t count_mismatches(const struct tolerance_bounds *bounds,
                                 const struct goldpipe_image *image, struct image_layout layout,
                                 uint32_t limit)
{
    uint32_t count = 0;
    for (uint32_t y = 0; y < image->height && count < limit; y++) {
        for (uint32_t x = 0; x < image->width; x++)
            count += !is_pixel_matched(bounds, image, layout, x, y, true);
    }
    return count;
}

struct ranked_layout {
    struct image_layout layout;
    uint64_t rank; /* the lowest is the best */
};

static void insert_layout(struct ranked_layout *best, size_t count, struct ranked_layout added)
{
    for (size_t i = 0; i < count; i++) {
        if (added.rank >= best[i].rank)
            continue;
        memmove(best + i + 1, best + i, (count - 1 - i) * sizeof *best);
        best[i] = added;
        return;
    }
}

enum goldpipe_status layout_find(struct tolerance_bounds *bounds,
                                 const struct goldpipe_image *image,
                                 const struct comparison *failed, struct image_layout *layout)
{
    enum { SIDE = 2 * MAX_SHIFT + 1, SHIFT_COUNT = SIDE * SIDE, SCREENED_COUNT = 32 };
    struct ranked_layout screened[SCREENED_COUNT];
    struct ranked_layout best[MAX_TESTED_COUNT];

    *layout = (struct image_layout){0};
    memset(screened, 0xff, sizeof screened);
    memset(best, 0xff, sizeof best);
    for (int32_t i = 0; i < SHIFT_COUNT + 4; i++) {
        const struct image_layout next =
            i < SHIFT_COUNT ? (struct image_layout){.shift_x = i % SIDE - MAX_SHIFT,
                                                    .shift_y = i / SIDE - MAX_SHIFT}
                            : (struct image_layout){(i & 1) != 0, (i & 2) != 0};
        const uint64_t miss_count = count_misses(bounds, image, failed, next);
        const uint32_t length = (uint32_t)(abs(next.shift_x) + abs(next.shift_y));
        if (miss_count <= MAX_MISS_COUNT && !layout_is_identity(next))
            insert_layout(screened, SCREENED_COUNT,
                          (struct ranked_layout){next, miss_count << 32 | length});
    }
    for (size_t i = 0; i < SCREENED_COUNT && screened[i].rank != UINT64_MAX; i++) {
        const uint64_t count =
            count_mismatches(bounds, image, screened[i].layout, failed->wrong_count);
        if (count < failed->wrong_count || !layout_is_shifted(screened[i].layout))
            insert_layout(best, MAX_TESTED_COUNT,
                          (struct ranked_layout){screened[i].layout,
                                                 count << 32 | (uint32_t)screened[i].rank});
    }
    bool passed = false;
    for (size_t i = 0; i < MAX_TESTED_COUNT && best[i].rank != UINT64_MAX && !passed; i++) {
        TRY(layout_test(best[i].layout, bounds, image, &passed));
        if (passed)
            *layout = best[i].layout;
    }
    return GOLDPIPE_OK;
}
