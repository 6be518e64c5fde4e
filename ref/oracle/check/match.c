#include "oracle/check/match.h"

#include <string.h>

#include "base/image.h"
#include "oracle/check/undefined.h"
#include "oracle/check/widening_steps.h"

void match_free(struct match *match)
{
    bounds_free(&match->bounds);
    goldpipe_image_free(&match->image);
    comparison_free(&match->comparison);
    *match = (struct match){0};
}

static void replace_match(struct match *match, struct match *replacement)
{
    match_free(match);
    *match = *replacement;
    *replacement = (struct match){0};
}

/* The whole number by which `image` is larger than `reference` on both axes, or 0. */
static uint32_t get_scale(const struct goldpipe_image *image,
                          const struct goldpipe_image *reference)
{
    const uint32_t scale = reference->width > 0 ? image->width / reference->width : 0;
    return scale <= MAX_SCALE && image->width == scale * reference->width &&
                   image->height == scale * reference->height
               ? scale
               : 0;
}

/* Whether each block of scale x scale pixels has one color: a native image that was enlarged. */
static bool is_replicated(const struct goldpipe_image *image, uint32_t scale)
{
    for (uint32_t y = 0; y < image->height && scale > 1; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            if (memcmp(image_get_pixel(image, x, y),
                       image_get_pixel(image, x - x % scale, y - y % scale), 3) != 0)
                return false;
        }
    }
    return true;
}

/* Sets match->image to the sample with index `sample` of each block of `image`. */
static enum goldpipe_status extract_samples(struct match *match, const struct goldpipe_image *image,
                                            uint32_t sample)
{
    const uint32_t scale = match->scale;
    goldpipe_image_free(&match->image);
    TRY(image_create(&match->bounds.env.logger, image->width / scale, image->height / scale,
                     &match->image));
    for (uint32_t y = 0; y < match->image.height; y++) {
        for (uint32_t x = 0; x < match->image.width; x++)
            memcpy(image_get_pixel(&match->image, x, y),
                   image_get_pixel(image, x * scale + sample % scale, y * scale + sample / scale),
                   4);
    }
    return GOLDPIPE_OK;
}

/* Compares match->image with match->bounds, and sets the outcome. */
static enum goldpipe_status compare_samples(struct match *match)
{
    bool is_disputed = false;

    comparison_free(&match->comparison);
    match->inconclusive = is_inconclusive(&match->bounds, &match->image);
    TRY(compare_image(&match->bounds, &match->image, &match->comparison));
    if (!match->comparison.passed)
        TRY(test_disputed_readings(&match->bounds, &match->image, &match->comparison,
                                   &is_disputed));

    match->inconclusive &= match->comparison.passed || is_disputed;
    if (match->comparison.passed && !match->inconclusive)
        match->outcome = GOLDPIPE_PASS;
    else
        match->outcome = is_disputed && !match->inconclusive ? GOLDPIPE_WARN : GOLDPIPE_FAIL;
    return GOLDPIPE_OK;
}

/* The offset of the center of sample `index` of `scale` from the pixel's, in 1/256 pixel. */
static int32_t get_sample_offset(uint32_t index, uint32_t scale)
{
    return (int32_t)((256 * index + 128) / scale) - 128;
}

/* Compares one sample of each pixel with a reference that is rendered at that sample's position.
 * An N64 sample is within the displacement that the comparison tolerates. */
static enum goldpipe_status compare_scaled_sample(const struct match *native,
                                                  const struct goldpipe_image *image,
                                                  uint32_t sample, struct match *match)
{
    struct bounds_config config = native->bounds.config;
    struct env env = native->bounds.env;

    *match = (struct match){.scale = native->scale};
    if (goldpipe_scene_system(config.scene) == GOLDPIPE_GX && !config.check->exact) {
        config.sample_x = get_sample_offset(sample % match->scale, match->scale);
        config.sample_y = get_sample_offset(sample / match->scale, match->scale);
        config.scale = match->scale;
    }
    TRY(bounds_create(&match->bounds, &config, &env));
    if (!image_has_same_size(&match->bounds.reference, &native->bounds.reference))
        return env_fail(&env, GOLDPIPE_BAD_INPUT,
                        "the scene's size depends on its own pixels, so only an image of the "
                        "native size can be compared");
    TRY(extract_samples(match, image, sample));
    return compare_samples(match);
}

/* Fills a match whose bounds have been created. */
static enum goldpipe_status compare_plane(struct match *match, const struct goldpipe_image *image)
{
    match->outcome = GOLDPIPE_FAIL;
    match->scale = get_scale(image, &match->bounds.reference);
    if (match->scale == 0)
        return GOLDPIPE_OK;
    if (is_replicated(image, match->scale)) {
        TRY(extract_samples(match, image, 0));
        TRY(compare_samples(match));
        if (match->scale == 1 || match->outcome != GOLDPIPE_FAIL)
            return GOLDPIPE_OK;
    }

    for (uint32_t sample = 0; sample < match->scale * match->scale; sample++) {
        struct match next;
        const enum goldpipe_status status = compare_scaled_sample(match, image, sample, &next);
        if (status == GOLDPIPE_OK && (sample == 0 || next.outcome > match->outcome))
            replace_match(match, &next);
        match_free(&next);
        if (status != GOLDPIPE_OK || match->outcome == GOLDPIPE_FAIL)
            return status;
    }
    return GOLDPIPE_OK;
}

/* Whether the XFB halves the error at the pixels that are wrong for the color buffer. Without this
 * test, the XFB's wider rounding would hide a small fault in an image of the color buffer. */
static bool resembles_xfb(const struct match *color, const struct tolerance_bounds *xfb)
{
    return !image_has_same_size(&color->image, &xfb->reference) ||
           2 * comparison_sum_errors(&color->comparison, &color->image, &xfb->reference) <
               comparison_sum_errors(&color->comparison, &color->image, &color->bounds.reference);
}

/* Replaces a failing match of the color buffer if the XFB passes, or has far fewer wrong pixels. */
static enum goldpipe_status try_xfb(struct match *match, const struct goldpipe_image *image)
{
    const struct bounds_config config = {match->bounds.config.scene, match->bounds.config.check,
                                         GOLDPIPE_XFB, .scale = 1};
    struct env env = match->bounds.env;
    struct match xfb = {0};

    env.logger.reporter = (struct goldpipe_reporter){0}; /* a scene need not have an XFB */
    enum goldpipe_status status = bounds_create(&xfb.bounds, &config, &env);
    if (status == GOLDPIPE_OK && resembles_xfb(match, &xfb.bounds))
        status = compare_plane(&xfb, image);
    if (status == GOLDPIPE_OK && xfb.scale > 0 &&
        (match->scale == 0 || xfb.outcome != GOLDPIPE_FAIL ||
         xfb.comparison.wrong_count < match->comparison.wrong_count / 4)) {
        xfb.bounds.env.logger = match->bounds.env.logger;
        replace_match(match, &xfb);
    }
    match_free(&xfb);
    return status == GOLDPIPE_NO_MEMORY ? env_no_memory(&match->bounds.env) : GOLDPIPE_OK;
}

enum goldpipe_status match_image(const struct bounds_config *config, const struct env *env,
                                 struct goldpipe_frame *frame, const struct goldpipe_image *image,
                                 struct match *match)
{
    *match = (struct match){0};
    TRY(bounds_create_from_frame(&match->bounds, config, env, frame));
    TRY(compare_plane(match, image));
    if (match->outcome == GOLDPIPE_FAIL && goldpipe_scene_system(config->scene) == GOLDPIPE_GX)
        return try_xfb(match, image);
    return GOLDPIPE_OK;
}
