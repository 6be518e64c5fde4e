#include "testing/failure_artifacts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/image.h"
#include "oracle/io/image_file.h"
#include "testing/failure_traces.h"

uint32_t pack_rgb(const uint8_t *rgb)
{
    return (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
}

/* A step of 1 must be visible, so any difference starts at a quarter of full brightness. */
static uint8_t get_difference_level(uint8_t a, uint8_t b)
{
    return (uint8_t)(a == b ? 0 : 64 + 3 * abs(a - b) / 4);
}

static uint8_t get_class_level(enum goldpipe_pixel_class kind, const uint8_t *expected, int channel)
{
    if (kind == GOLDPIPE_PIXEL_EQUAL)
        return (uint8_t)(16 + (expected[0] + 2 * expected[1] + expected[2]) / 16);
    return (uint8_t)(result_get_class_color(kind) >> (16 - 8 * channel));
}

static enum goldpipe_status draw_comparison(struct logger *logger,
                                            const struct checked_case *checked_case,
                                            enum result_image image_kind,
                                            struct goldpipe_image *out)
{
    const struct goldpipe_image *expected = &checked_case->verdict->expected;
    TRY(image_create(logger, expected->width, expected->height, out));
    for (size_t i = 0; i < (size_t)out->width * out->height; i++) {
        const uint8_t *expected_pixel = expected->pixels + 4 * i;
        const uint8_t *actual_pixel = checked_case->actual->pixels + 4 * i;
        uint8_t *pixel = out->pixels + 4 * i;
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] =
                image_kind == RESULT_IMAGE_DIFFERENCE
                    ? get_difference_level(expected_pixel[channel], actual_pixel[channel])
                    : get_class_level(checked_case->verdict->classes[i], expected_pixel, channel);
    }
    return GOLDPIPE_OK;
}

/* Leaves `png` empty if there is no such image. */
static void encode_image(const struct checked_case *checked_case, enum result_image image_kind,
                         struct buffer *png)
{
    struct logger logger = logger_create((struct goldpipe_reporter){0}, NULL);
    struct goldpipe_image generated = {0};
    const struct goldpipe_image *image = &generated;

    if (image_kind == RESULT_IMAGE_EXPECTED)
        image = &checked_case->verdict->expected;
    else if (image_kind == RESULT_IMAGE_ACTUAL)
        image = checked_case->actual;
    else if (checked_case->verdict->classes != NULL)
        png->failed |=
            draw_comparison(&logger, checked_case, image_kind, &generated) != GOLDPIPE_OK;
    if (image->pixels != NULL)
        png->failed |= image_encode_png(&logger, image, 0, png) != GOLDPIPE_OK;
    goldpipe_image_free(&generated);
}

static void add_images(const struct test_run *test_run, const struct checked_case *checked_case,
                       struct result *result)
{
    const bool is_shown = test_run->keeps_all_images || result->outcome != RESULT_PASS;
    const bool in_report = test_run->report.embeds_images && is_shown;
    const bool in_files = test_run->report.image_directory != NULL && is_shown &&
                          (test_run->keeps_all_images || result->status <= RESULT_WARN);

    for (enum result_image image_kind = 0; image_kind < RESULT_IMAGE_COUNT; image_kind++) {
        struct buffer *png = &result->pngs[image_kind];
        if (in_report || in_files)
            encode_image(checked_case, image_kind, png);
        if (in_report)
            text_add_base64(&result->texts[TEXT_FIRST_PNG + image_kind], png->data, png->size);
        if (!in_files && !png->failed)
            buffer_free(png);
    }
}

void add_failure_artifacts(const struct test_run *test_run, const struct checked_case *checked_case,
                           struct result *result)
{
    const struct goldpipe_verdict *verdict = checked_case->verdict;
    memcpy(result->counts, verdict->counts, sizeof result->counts);
    add_images(test_run, checked_case, result);
    add_working_directory(result);
    if (verdict->counts[GOLDPIPE_PIXEL_WRONG] == 0)
        return;

    result->worst.x = verdict->worst.x;
    result->worst.y = verdict->worst.y;
    result->worst.found = pack_rgb(verdict->worst.found);
    result->worst.low = pack_rgb(verdict->worst.low);
    result->worst.high = pack_rgb(verdict->worst.high);
    add_failure_traces(test_run, checked_case, result);
}
