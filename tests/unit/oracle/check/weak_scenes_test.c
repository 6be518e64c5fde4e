/* Every case of the suite must fail, and not merely warn, for an image that is grossly wrong. */
#include "unit.h"

#include <stdlib.h>

#include <goldpipe/check.h>

#include "base/image.h"
#include "oracle/io/file.h"
#include "oracle/io/path.h"
#include "oracle/suite/cases.h"

/* One pixel more than an N64 backend may displace a feature. */
#define SHIFT 2

enum corruption { BLACK, BACKGROUND, INVERTED, FLIPPED, SHIFTED, CORRUPTION_COUNT };

static const char *const corruption_names[CORRUPTION_COUNT] = {
    "all black",           "all in the color of pixel (0, 0)", "inverted",
    "flipped upside down", "shifted 2 pixels right and down",
};

static uint8_t get_corrupted_channel(const struct goldpipe_image *reference, uint32_t x, uint32_t y,
                                     int channel, enum corruption corruption)
{
    if (corruption == BLACK)
        return 0;
    if (corruption == BACKGROUND)
        return reference->pixels[channel];
    if (corruption == INVERTED)
        return (uint8_t)(255 - image_get_pixel(reference, x, y)[channel]);
    if (corruption == FLIPPED)
        return image_get_pixel(reference, x, reference->height - 1 - y)[channel];
    return image_get_pixel(reference, x < SHIFT ? 0 : x - SHIFT,
                           y < SHIFT ? 0 : y - SHIFT)[channel];
}

/* Returns whether the result differs from `reference`. */
static bool corrupt_image(const struct goldpipe_image *reference, enum corruption corruption,
                          struct goldpipe_image *image)
{
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            for (int c = 0; c < 3; c++)
                image_get_pixel(image, x, y)[c] =
                    get_corrupted_channel(reference, x, y, c, corruption);
        }
    }
    return !image_is_equal(image, reference);
}

static enum goldpipe_outcome check_image(const struct goldpipe_scene *scene,
                                         const struct goldpipe_options *options,
                                         const struct goldpipe_image *image)
{
    struct goldpipe_verdict result;
    assert_int_equal(goldpipe_check(scene, options,
                                    &(struct goldpipe_check_options){.no_diagnosis = true}, image,
                                    &result),
                     GOLDPIPE_OK);
    const enum goldpipe_outcome outcome = result.outcome;
    goldpipe_verdict_free(&result);
    return outcome;
}

/* Returns the number of weaknesses. `previous` holds the reference of the last case of the same
 * vector, and a case with the same reference is skipped. */
static int test_case(const struct goldpipe_scene *scene, enum goldpipe_profile profile,
                     struct goldpipe_frame *previous)
{
    const struct goldpipe_options options = {.profile = profile, .threads = 1};
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    struct logger logger = logger_create((struct goldpipe_reporter){0}, NULL);
    struct goldpipe_frame frame;
    struct goldpipe_image image;
    int weakness_count = 0;

    if (!case_has_image(scene, profile) ||
        (info.profile != GOLDPIPE_PROFILE_OF_SCENE && info.profile != profile))
        return 0;
    assert_int_equal(goldpipe_scene_render(scene, &options, GOLDPIPE_OUTPUT_COLOR, &frame),
                     GOLDPIPE_OK);
    const struct goldpipe_image *reference = &frame.planes[GOLDPIPE_COLOR];
    const bool is_repeat = image_is_equal(reference, &previous->planes[GOLDPIPE_COLOR]);
    goldpipe_frame_free(previous);
    *previous = frame;
    if (is_repeat)
        return 0;

    char *name = format_case_name(info.path, scene);
    if (check_image(scene, &options, reference) != GOLDPIPE_PASS) {
        print_error("weak scene %s: its own image is inconclusive; add defined pixels\n", name);
        weakness_count++;
    }
    assert_int_equal(image_copy(&logger, reference, &image), GOLDPIPE_OK);
    for (enum corruption corruption = 0; corruption < CORRUPTION_COUNT; corruption++) {
        if (corruption == BACKGROUND && memcmp(reference->pixels, "\0\0", 3) == 0)
            continue;
        const bool differs = corrupt_image(reference, corruption, &image);
        if ((differs || corruption != FLIPPED) &&
            check_image(scene, &options, &image) != GOLDPIPE_FAIL) {
            print_error("weak scene %s (%s profile): check accepts an image that is %s\n", name,
                        goldpipe_profile_name(profile), corruption_names[corruption]);
            weakness_count++;
        }
    }
    goldpipe_image_free(&image);
    free(name);
    return weakness_count;
}

static int test_vector(const char *file)
{
    const struct goldpipe_reporter reporter = {0};
    char *path = path_join("vectors", file);
    struct goldpipe_scene *scene;
    struct goldpipe_frame previous = {0};
    int weakness_count = 0;

    assert_int_equal(goldpipe_scene_open(path, NULL, reporter, &scene), GOLDPIPE_OK);
    for (enum goldpipe_profile profile = GOLDPIPE_HARDWARE; profile <= GOLDPIPE_DOCUMENTED;
         profile++) {
        for (size_t i = 0; i < scene_count_cases(scene); i++) {
            assert_int_equal(scene_select_case(scene, i, reporter), GOLDPIPE_OK);
            weakness_count += test_case(scene, profile, &previous);
        }
    }
    goldpipe_frame_free(&previous);
    goldpipe_scene_close(scene);
    free(path);
    return weakness_count;
}

static void every_case_fails_for_a_grossly_wrong_image(void **state)
{
    struct logger logger = logger_create((struct goldpipe_reporter){0}, NULL);
    struct strings files = {0};
    int weakness_count = 0;

    (void)state;
    assert_int_equal(directory_walk(&logger, "vectors", ".vec", &files), GOLDPIPE_OK);
    assert_int_not_equal(strings_get_count(&files), 0);
    for (size_t i = 0; i < strings_get_count(&files); i++)
        weakness_count += test_vector(strings_get(&files, i));
    strings_free(&files);
    if (weakness_count > 0)
        fail_msg("%d weaknesses: give each scene above large, flat, defined cells in two colors",
                 weakness_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_fails_for_a_grossly_wrong_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
