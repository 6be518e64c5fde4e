#include "oracle/check/undefined.h"

#include "base/image.h"

/* A pixel is undecided if its readings are at least this many 8-bit steps apart. */
#define UNDECIDED_WIDTH 32

/* The most disputed rules that are toggled together. */
#define MAX_TOGGLED_COUNT 3

/* Whether one color is within the range of every pixel. */
static bool accepts_uniform_image(const struct tolerance_bounds *bounds)
{
    struct color_range common = {{0, 0, 0}, {255, 255, 255}};
    for (size_t pixel = 0; pixel < image_get_byte_count(&bounds->low) / 4; pixel++) {
        const struct color_range range = bounds_get_range(bounds, pixel);
        for (int c = 0; c < 3; c++) {
            common.low[c] = (uint8_t)max_i32(common.low[c], range.low[c]);
            common.high[c] = (uint8_t)min_i32(common.high[c], range.high[c]);
            if (common.low[c] > common.high[c])
                return false;
        }
    }
    return true;
}

bool is_inconclusive(const struct tolerance_bounds *bounds, const struct goldpipe_image *image)
{
    const size_t pixel_count = image_get_byte_count(image) / 4;
    size_t undecided_count = 0;

    if (bounds->reading_widths == NULL)
        return false;
    for (size_t pixel = 0; pixel < pixel_count; pixel++)
        undecided_count += bounds_get_reading_width(bounds, pixel) >= UNDECIDED_WIDTH;
    if (undecided_count == 0)
        return false;

    /* The bounds of noise are all that there is to know about it. */
    if (bounds->env.has_noise)
        return image_is_uniform(image) && !image_is_uniform(&bounds->reference);
    return undecided_count > pixel_count / 4 * 3 || accepts_uniform_image(bounds);
}

struct reading_search {
    const struct goldpipe_image *image;
    const struct comparison *failed;
    uint64_t error; /* comparison_sum_errors of the reference */
    uint32_t kinds; /* a bit for each goldpipe_rule_kind to toggle */
    uint32_t max_toggled_count;
    bool passed;
};

/* Toggles, on top of `parent`, each such rule from `first_rule` on that changes the image.
 * NOLINTNEXTLINE(misc-no-recursion): the depth is at most MAX_TOGGLED_COUNT. */
static enum goldpipe_status search_readings(struct reading_search *search,
                                            const struct tolerance_bounds *parent,
                                            size_t first_rule, uint32_t toggled_count)
{
    for (size_t rule_index = first_rule; rule_index < RULE_COUNT && !search->passed; rule_index++) {
        if (!goldpipe_rule_set_has(&parent->env.rules.consulted, rule_index) ||
            !bit(search->kinds, (int)goldpipe_rule_at(rule_index)->kind))
            continue;

        struct tolerance_bounds bounds;
        struct env env = parent->env;
        env.logger.reporter = (struct goldpipe_reporter){0};
        env.logger.strict = false;
        rule_set_toggle(&env.rules.active, rule_index);
        enum goldpipe_status status = bounds_create(&bounds, &parent->config, &env);
        if (status == GOLDPIPE_OK && image_has_same_size(&bounds.reference, search->image) &&
            !image_is_equal(&bounds.reference, &parent->reference)) {
            /* The variations cost several renders, so only a closer reading gets them. */
            if (comparison_sum_errors(search->failed, search->image, &bounds.reference) <=
                search->error / 4 * 3)
                status = test_image_passes(&bounds, search->image, &search->passed);
            if (status == GOLDPIPE_OK && toggled_count + 1 < search->max_toggled_count)
                status = search_readings(search, &bounds, rule_index + 1, toggled_count + 1);
        }
        bounds_free(&bounds);
        if (status == GOLDPIPE_NO_MEMORY)
            return status;
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status test_disputed_readings(struct tolerance_bounds *bounds,
                                            const struct goldpipe_image *image,
                                            const struct comparison *failed, bool *passed)
{
    const struct vector *vector = bounds->config.scene->vector;
    const bool is_marked = vector != NULL && vector_get_info(vector)->disputed != NULL;
    const uint64_t error = comparison_sum_errors(failed, image, &bounds->reference);
    struct reading_search readings = {
        image, failed, error,
        1U << GOLDPIPE_DISPUTED | (is_marked ? 1U << GOLDPIPE_PROFILE_RULE : 0), MAX_TOGGLED_COUNT};
    struct reading_search deviations = {image, failed, error, 1U << GOLDPIPE_DEVIATION, 1};

    enum goldpipe_status status = search_readings(&readings, bounds, 0, 0);
    if (status == GOLDPIPE_OK && readings.passed && !is_marked)
        status = search_readings(&deviations, bounds, 0, 0);
    *passed = readings.passed && !deviations.passed;
    return status == GOLDPIPE_NO_MEMORY ? env_no_memory(&bounds->env) : GOLDPIPE_OK;
}
