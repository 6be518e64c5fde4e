#include "oracle/check/tolerance_bounds.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/image.h"
#include "oracle/check/widening_steps.h"

/* The permitted error of every pixel, in 8-bit steps. */
static int32_t get_rounding(const struct tolerance_bounds *bounds)
{
    if (bounds->config.check->exact)
        return 0;
    if (goldpipe_scene_system(bounds->config.scene) == GOLDPIPE_N64)
        return 3;

    /* A GPU blends into 8 bits what GX blends into 6, and it dithers before it blends. One step of
     * the XFB's chroma is two of blue. */
    return (bounds->color_bits < 8 ? 6 : 2) + (bounds->config.plane == GOLDPIPE_XFB ? 2 : 0);
}

/* The mask of the low bits that a channel of `width` bits drops. A width of 0 means 8. */
static int32_t get_dropped_bits_mask(uint32_t width)
{
    return width == 0 ? 0 : 255 >> width;
}

/* A backend may keep more bits than the console's colour buffer, so a stored value represents all
 * values that truncate to it. It may also keep as few, so rounding can reach the next stored value
 * on either side. A narrow read-back may truncate or round, and widen in any way. */
static void build_rounding_tables(struct tolerance_bounds *bounds)
{
    const struct goldpipe_check_options *check = bounds->config.check;
    const int32_t rounding = get_rounding(bounds);
    const int32_t buffer_mask = check->exact ? 0 : get_dropped_bits_mask(bounds->color_bits);

    for (int c = 0; c < 3; c++) {
        const int32_t readback_mask = get_dropped_bits_mask(check->readback_bits[c]);
        const int32_t half = check->exact ? 0 : (readback_mask + 1) / 2;
        for (int32_t value = 0; value < 256; value++) {
            const int32_t low = max_i32((value & ~buffer_mask) - rounding - half, 0);
            const int32_t high = min_i32((value | buffer_mask) + rounding + half, 255);
            bounds->rounded_min[c][value] = (uint8_t)(low & ~buffer_mask & ~readback_mask);
            bounds->rounded_max[c][value] = (uint8_t)(high | buffer_mask | readback_mask);
        }
    }
}

/* low = min(low, other_low) and high = max(high, other_high), over `size` bytes. */
static void expand_bounds(uint8_t *restrict low, uint8_t *restrict high, const uint8_t *other_low,
                          const uint8_t *other_high, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        low[i] = other_low[i] < low[i] ? other_low[i] : low[i];
        high[i] = other_high[i] > high[i] ? other_high[i] : high[i];
    }
}

/* A colour may peak between two variations, as it does at a whole mip level or at the centre of a
 * texel. So the bounds are widened by an eighth of their width, and by up to a half where a
 * tenth of a pixel changes the colour completely, as it does near q = 0. */
static void update_range(struct tolerance_bounds *bounds, size_t pixel)
{
    const int32_t width = bounds_get_width(bounds, pixel);
    const int32_t peak = width * max_i32(width, 64) / 512;
    struct color_range range;

    for (size_t c = 0; c < 3; c++) {
        range.low[c] = bounds->rounded_min[c][max_i32(bounds->low.pixels[4 * pixel + c] - peak, 0)];
        range.high[c] =
            bounds->rounded_max[c][min_i32(bounds->high.pixels[4 * pixel + c] + peak, 255)];
    }
    bounds->ranges[pixel] = range;
}

static void include_image(struct tolerance_bounds *bounds, const struct goldpipe_image *image)
{
    for (size_t at = 0; at < image_get_byte_count(image); at += 4) {
        const uint8_t *color = image->pixels + at;
        if (memcmp(color, bounds->reference.pixels + at, 4) == 0)
            continue;
        expand_bounds(bounds->low.pixels + at, bounds->high.pixels + at, color, color, 3);
        update_range(bounds, at / 4);
    }
}

/* Renders config->plane under `variation`, at the sample position of `config`. */
static enum goldpipe_status render_plane(const struct bounds_config *config, struct env *env,
                                         struct variation variation, struct goldpipe_frame *frame)
{
    env->variation = variation;
    env->variation.coverage_x += config->sample_x;
    env->variation.coverage_y += config->sample_y;
    env->variation.sample_x += config->sample_x;
    env->variation.sample_y += config->sample_y;

    /* The first render has reported every diagnostic. */
    env->logger.reporter = (struct goldpipe_reporter){0};
    return scene_render_frame(config->scene, env, 1U << config->plane, frame);
}

static enum goldpipe_status apply_variation(struct tolerance_bounds *bounds,
                                            struct variation variation)
{
    struct env env = bounds->env;
    struct goldpipe_frame frame;

    if (render_plane(&bounds->config, &env, variation, &frame) == GOLDPIPE_NO_MEMORY)
        return env_no_memory(&bounds->env);

    /* A scene that executes its own output as commands may fail or change size under a variation.
     * Such a render is ignored. */
    const struct goldpipe_image *image = &frame.planes[bounds->config.plane];
    if (image_has_same_size(image, &bounds->low))
        include_image(bounds, image);
    goldpipe_frame_free(&frame);
    return GOLDPIPE_OK;
}

/* Applies `variation` with READING_LOW and READING_HIGH, if the scene has undefined pixels. */
static enum goldpipe_status apply_readings(struct tolerance_bounds *bounds,
                                           struct variation variation)
{
    if (!bounds->env.has_undefined)
        return GOLDPIPE_OK;
    variation.reading = READING_LOW;
    TRY(apply_variation(bounds, variation));
    variation.reading = READING_HIGH;
    return apply_variation(bounds, variation);
}

static enum goldpipe_status measure_reading_widths(struct tolerance_bounds *bounds)
{
    const size_t pixel_count = image_get_byte_count(&bounds->low) / 4;
    uint8_t *widths = malloc(pixel_count);
    if (widths == NULL)
        return env_no_memory(&bounds->env);
    for (size_t pixel = 0; pixel < pixel_count; pixel++)
        widths[pixel] = (uint8_t)bounds_get_width(bounds, pixel);
    bounds->reading_widths = widths;
    return GOLDPIPE_OK;
}

enum goldpipe_status bounds_create_from_frame(struct tolerance_bounds *bounds,
                                              const struct bounds_config *config,
                                              const struct env *env, struct goldpipe_frame *frame)
{
    *bounds = (struct tolerance_bounds){.config = *config,
                                        .env = *env,
                                        .reference = frame->planes[config->plane],
                                        .color_bits = frame->color_bits};
    frame->planes[config->plane] = (struct goldpipe_image){0};
    goldpipe_frame_free(frame);

    build_rounding_tables(bounds);
    TRY(image_copy(&bounds->env.logger, &bounds->reference, &bounds->low));
    TRY(image_copy(&bounds->env.logger, &bounds->reference, &bounds->high));
    const size_t pixel_count = image_get_byte_count(&bounds->reference) / 4;
    bounds->ranges = malloc(pixel_count * sizeof *bounds->ranges);
    if (bounds->ranges == NULL)
        return env_no_memory(&bounds->env);
    TRY(apply_readings(bounds, (struct variation){0}));
    if (env->has_undefined)
        TRY(measure_reading_widths(bounds));
    for (size_t pixel = 0; pixel < pixel_count; pixel++)
        update_range(bounds, pixel);
    return GOLDPIPE_OK;
}

enum goldpipe_status bounds_create(struct tolerance_bounds *bounds,
                                   const struct bounds_config *config, const struct env *env)
{
    struct env render_env = *env;
    struct env next_env = *env;
    struct goldpipe_frame frame;

    *bounds = (struct tolerance_bounds){0};
    const enum goldpipe_status status =
        render_plane(config, &render_env, (struct variation){0}, &frame);
    if (status != GOLDPIPE_OK)
        return env_fail(&next_env, status, "the scene cannot be rendered again for the comparison");
    env_copy_usage(&next_env, &render_env);
    return bounds_create_from_frame(bounds, config, &next_env, &frame);
}

void bounds_free(struct tolerance_bounds *bounds)
{
    goldpipe_image_free(&bounds->reference);
    goldpipe_image_free(&bounds->low);
    goldpipe_image_free(&bounds->high);
    free(bounds->ranges);
    free(bounds->reading_widths);
    *bounds = (struct tolerance_bounds){0};
}

bool bounds_are_complete(const struct tolerance_bounds *bounds)
{
    const struct bounds_config *config = &bounds->config;
    return config->check->exact ||
           bounds->applied_step_count ==
               get_widening_step_count(goldpipe_scene_system(config->scene), config->scale);
}

enum goldpipe_status bounds_widen(struct tolerance_bounds *bounds,
                                  enum goldpipe_pixel_class *tolerance_class)
{
    assert(!bounds_are_complete(bounds));
    const struct widening_step step =
        get_widening_step(goldpipe_scene_system(bounds->config.scene), bounds->config.scale,
                          bounds->applied_step_count++);

    *tolerance_class = step.tolerance_class;
    TRY(apply_variation(bounds, step.variation));
    return apply_readings(bounds, step.variation);
}

struct color_range bounds_get_neighborhood_range(const struct tolerance_bounds *bounds,
                                                 size_t pixel)
{
    const struct goldpipe_rect neighborhood = image_get_neighborhood(&bounds->low, pixel, 1);
    struct color_range merged = bounds_get_range(bounds, pixel);

    for (size_t y = neighborhood.y; y < neighborhood.y + neighborhood.height; y++) {
        for (size_t x = neighborhood.x; x < neighborhood.x + neighborhood.width; x++) {
            const struct color_range neighbor = bounds_get_range(bounds, y * bounds->low.width + x);
            expand_bounds(merged.low, merged.high, neighbor.low, neighbor.high, 3);
        }
    }
    return merged;
}
