/* The public API for scenes in memory, `expect` lines and goldens. */
#include "unit.h"

#include <stdlib.h>

#include <goldpipe/golden.h>

/* Fills (0, 0) to (7, 7): red under F3DEX, blue under F3DEX2. */
#define FILL                                                                                       \
    "system n64\nsize 32 16\nmicrocode F3DEX F3DEX2\n"                                             \
    "gsDPSetCycleType(G_CYC_FILL)\ngsDPSetRenderMode(G_RM_NOOP, G_RM_NOOP2)\n"                     \
    "gsDPSetFillColor(F3DEX_GBI_2 ? 0x003f003f : 0xf801f801)\ngsDPFillRectangle(0, 0, 7, 7)\n"

static struct diagnostic_log diagnostics;
static uint32_t related_settings;

static void record_settings(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    related_settings = diagnostic->related_settings;
    record_diagnostic(user, diagnostic);
}

static const struct goldpipe_reporter reporter = {record_settings, &diagnostics};

static struct goldpipe_scene *open_text(const char *path, const char *text)
{
    struct goldpipe_scene *scene;
    diagnostics.text[0] = '\0';
    assert_int_equal(goldpipe_scene_open_memory(path, text, strlen(text), NULL, reporter, &scene),
                     GOLDPIPE_OK);
    return scene;
}

static struct goldpipe_evaluation evaluate_scene(const struct goldpipe_scene *scene)
{
    const struct goldpipe_options options = {.reporter = reporter};
    struct goldpipe_evaluation evaluation;
    assert_int_equal(goldpipe_scene_evaluate(scene, &options, &evaluation), GOLDPIPE_OK);
    return evaluation;
}

static void expect_lines_are_evaluated_per_microcode(void **state)
{
    struct goldpipe_scene *scene = open_text("fill.vec", FILL "expect pixel 4 4 = #ff0000\n");
    struct goldpipe_evaluation evaluation = evaluate_scene(scene);
    (void)state;
    assert_int_equal(evaluation.failure_count, 0);
    assert_memory_equal(evaluation.image.pixels, "\xff\0\0\xff", 4);
    goldpipe_image_free(&evaluation.image);

    assert_int_equal(goldpipe_scene_set_microcode(scene, "F3DEX2", reporter), GOLDPIPE_OK);
    evaluation = evaluate_scene(scene);
    assert_int_equal(evaluation.failure_count, 1);
    assert_contains(diagnostics.text, "fill.vec:8:");
    assert_memory_equal(evaluation.image.pixels, "\0\0\xff\xff", 4);
    goldpipe_image_free(&evaluation.image);

    assert_int_equal(goldpipe_scene_set_microcode(scene, "F4", reporter), GOLDPIPE_BAD_INPUT);
    assert_string_equal(goldpipe_scene_get_info(scene).microcode, "F3DEX2");
    goldpipe_scene_close(scene);
}

static void profile_specific_expect_line_sets_depends_on_profile(void **state)
{
    struct goldpipe_scene *scene =
        open_text(NULL, FILL "expect pixel 4 4 = #00ff00 under documented\n");
    struct goldpipe_evaluation evaluation = evaluate_scene(scene);
    (void)state;
    assert_int_equal(evaluation.profile, GOLDPIPE_HARDWARE);
    assert_int_equal(evaluation.failure_count, 0);
    assert_true(evaluation.depends_on_profile);
    goldpipe_image_free(&evaluation.image);
    goldpipe_scene_close(scene);
}

static void invalid_data_is_rejected_without_naming_an_option(void **state)
{
    static const uint8_t zeros[8];
    struct goldpipe_scene *scene;
    (void)state;
    diagnostics.text[0] = '\0';
    assert_int_equal(goldpipe_scene_open_memory(NULL, zeros, sizeof zeros, NULL, reporter, &scene),
                     GOLDPIPE_BAD_INPUT);
    assert_null(scene);
    assert_int_equal(related_settings, GOLDPIPE_SETTING_MICROCODE | GOLDPIPE_SETTING_DISPLAY_LISTS);
    assert_null(strstr(diagnostics.text, "--"));

    assert_int_equal(goldpipe_scene_open_memory(NULL, "\x1f\x8b\x08", 3, NULL, reporter, &scene),
                     GOLDPIPE_BAD_INPUT);
    assert_contains(diagnostics.text, "must be uncompressed");
    assert_int_equal(related_settings, 0);
    assert_int_equal(goldpipe_scene_open_memory(NULL, NULL, 0, NULL, reporter, &scene),
                     GOLDPIPE_BAD_INPUT);
}

static void comparison_ignores_alpha_and_finds_the_worst_pixel(void **state)
{
    uint8_t expected[] = {10, 10, 10, 255, 20, 20, 20, 255, 30, 30, 30, 255};
    uint8_t actual[] = {10, 10, 10, 0, 21, 20, 20, 255, 30, 30, 25, 255};
    const struct goldpipe_image golden = {3, 1, expected};
    struct goldpipe_verdict verdict;
    (void)state;
    assert_int_equal(goldpipe_golden_compare(&golden, &(struct goldpipe_image){3, 1, actual},
                                             reporter, &verdict),
                     GOLDPIPE_OK);
    assert_int_equal(verdict.outcome, GOLDPIPE_FAIL);
    assert_int_equal(verdict.counts[GOLDPIPE_PIXEL_WRONG], 2);
    assert_int_equal(verdict.worst.x, 2);
    goldpipe_verdict_free(&verdict);

    assert_int_equal(goldpipe_golden_compare(&golden, &(struct goldpipe_image){1, 3, expected},
                                             reporter, &verdict),
                     GOLDPIPE_OK);
    assert_true(verdict.wrong_size);
    assert_int_equal(verdict.outcome, GOLDPIPE_FAIL);
    goldpipe_verdict_free(&verdict);
}

static void suite_vector_matches_its_golden(void **state)
{
    const struct goldpipe_scene_options options = {.suite = "vectors"};
    struct goldpipe_scene *scene;
    struct goldpipe_image golden;
    struct goldpipe_verdict verdict;
    char *path;
    (void)state;
    assert_int_equal(
        goldpipe_scene_open("vectors/gx/primitive/shapes.vec", &options, reporter, &scene),
        GOLDPIPE_OK);
    struct goldpipe_evaluation evaluation = evaluate_scene(scene);
    assert_int_equal(goldpipe_golden_find(scene, evaluation.profile, reporter, &path), GOLDPIPE_OK);
    assert_string_equal(path, "golden/gx/primitive/shapes.png");
    assert_int_equal(goldpipe_golden_read(path, reporter, &golden), GOLDPIPE_OK);
    assert_int_equal(goldpipe_golden_compare(&golden, &evaluation.image, reporter, &verdict),
                     GOLDPIPE_OK);
    assert_int_equal(verdict.outcome, GOLDPIPE_PASS);
    assert_int_equal(verdict.counts[GOLDPIPE_PIXEL_EQUAL], golden.width * golden.height);
    goldpipe_verdict_free(&verdict);
    goldpipe_image_free(&golden);
    goldpipe_image_free(&evaluation.image);
    free(path);
    goldpipe_scene_close(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expect_lines_are_evaluated_per_microcode),
        cmocka_unit_test(profile_specific_expect_line_sets_depends_on_profile),
        cmocka_unit_test(invalid_data_is_rejected_without_naming_an_option),
        cmocka_unit_test(comparison_ignores_alpha_and_finds_the_worst_pixel),
        cmocka_unit_test(suite_vector_matches_its_golden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
