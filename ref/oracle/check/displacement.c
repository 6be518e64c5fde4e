#include "oracle/check/displacement.h"

#include "base/image.h"

/* The image must show a step in color across at most this many pixels, which leaves room for one
 * antialiased pixel. A 3x3 blur keeps at most 2/3 of a step there. */
#define STEP_LENGTH 2

/* A step that takes two pixels in the reference keeps 3/4 when it moves by half a pixel. */
#define MIN_CONTRAST(step, length) ((length) == 1 ? (step) : (step)*3 / 4)

struct offset {
    int32_t x, y;
};

static bool is_inside(const struct goldpipe_image *image, int32_t x, int32_t y)
{
    return (uint32_t)x < image->width && (uint32_t)y < image->height;
}

/* The channel of the pixel nearest to (x, y). */
static int32_t get_channel(const struct goldpipe_image *image, int32_t x, int32_t y, int channel)
{
    return image_get_pixel(image, (uint32_t)clamp_i32(x, 0, (int32_t)image->width - 1),
                           (uint32_t)clamp_i32(y, 0, (int32_t)image->height - 1))[channel];
}

/* Whether each channel of `range` overlaps that channel's values in the 3x3 pixels at (x, y). */
static bool appears_in_image(const struct goldpipe_image *image, int32_t x, int32_t y,
                             struct color_range range, int32_t steps)
{
    for (int c = 0; c < 3; c++) {
        int32_t min = 255;
        int32_t max = 0;
        for (int32_t i = 0; i < 9; i++) {
            const int32_t value = get_channel(image, x + i % 3 - 1, y + i / 3 - 1, c);
            min = min_i32(min, value);
            max = max_i32(max, value);
        }
        if (min > range.high[c] + steps || max < range.low[c] - steps)
            return false;
    }
    return true;
}

/* The largest rise of a channel, from a pixel within one pixel of (x, y), to a pixel at most
 * STEP_LENGTH from that in `direction`. `sign` is -1 to measure a fall. */
static int32_t measure_contrast(const struct goldpipe_image *image, int32_t x, int32_t y,
                                struct offset direction, int channel, int32_t sign)
{
    int32_t contrast = 0;
    for (int32_t i = 0; i < 9; i++) {
        const struct offset start = {x + i % 3 - 1, y + i / 3 - 1};
        const int32_t first = get_channel(image, start.x, start.y, channel);
        for (int32_t length = 1; length <= STEP_LENGTH; length++) {
            const int32_t last = get_channel(image, start.x + length * direction.x,
                                             start.y + length * direction.y, channel);
            contrast = max_i32(contrast, sign * (last - first));
        }
    }
    return contrast;
}

/* Whether the image keeps the steps that the bounds guarantee from (x, y), whose range is `first`,
 * in `direction`. A feature at the border may move out of the image. */
static bool keeps_contrast(const struct tolerance_bounds *bounds,
                           const struct goldpipe_image *image, int32_t x, int32_t y,
                           struct color_range first, struct offset direction, int32_t steps)
{
    for (int32_t length = 1; length <= STEP_LENGTH; length++) {
        const struct offset end = {x + length * direction.x, y + length * direction.y};
        if (!is_inside(image, end.x + direction.x, end.y + direction.y))
            break;
        const struct color_range last =
            bounds_get_range(bounds, (size_t)end.y * image->width + (size_t)end.x);
        for (int c = 0; c < 3; c++) {
            const int32_t rise = last.low[c] - first.high[c];
            const int32_t fall = first.low[c] - last.high[c];
            const int32_t required = MIN_CONTRAST(max_i32(rise, fall) - 2 * steps, length);
            if (required > 0 &&
                measure_contrast(image, x, y, direction, c, rise > 0 ? 1 : -1) < required)
                return false;
        }
    }
    return true;
}

bool is_displaced_pixel(const struct tolerance_bounds *bounds, const struct goldpipe_image *image,
                        size_t pixel, uint32_t steps)
{
    static const struct offset directions[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const int32_t x = (int32_t)(pixel % image->width);
    const int32_t y = (int32_t)(pixel / image->width);
    const struct color_range range = bounds_get_range(bounds, pixel);

    if (range_get_distance(bounds_get_neighborhood_range(bounds, pixel),
                           image->pixels + 4 * pixel) > steps)
        return false;
    if (!is_inside(image, x - 1, y - 1) || !is_inside(image, x + 1, y + 1))
        return true;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        if (!keeps_contrast(bounds, image, x, y, range, directions[i], (int32_t)steps))
            return false;
    }
    return appears_in_image(image, x, y, range, (int32_t)steps);
}

bool is_displaced_outlier(const struct tolerance_bounds *bounds, const struct goldpipe_image *image,
                          size_t pixel)
{
    const struct goldpipe_rect area = image_get_neighborhood(image, pixel, 1);
    struct color_range merged = bounds_get_range(bounds, pixel);
    int32_t spread = 0;

    for (size_t i = 0; i < (size_t)area.width * area.height; i++) {
        const size_t neighbor = (area.y + i / area.width) * image->width + area.x + i % area.width;
        const struct color_range range = bounds_get_neighborhood_range(bounds, neighbor);
        for (size_t c = 0; c < 3; c++) {
            const int32_t reference = bounds->reference.pixels[4 * pixel + c];
            merged.low[c] = (uint8_t)min_i32(merged.low[c], range.low[c]);
            merged.high[c] = (uint8_t)max_i32(merged.high[c], range.high[c]);
            spread = max_i32(spread, max_i32(bounds->high.pixels[4 * neighbor + c] - reference,
                                             reference - bounds->low.pixels[4 * neighbor + c]));
        }
    }
    return range_get_distance(merged, image->pixels + 4 * pixel) <= (uint32_t)spread;
}
