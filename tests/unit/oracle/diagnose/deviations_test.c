/* Mutation test of the suite: a backend with any one deviation fails some vector in the default
 * mode, and the diagnosis names that deviation. The result is the table in
 * docs/reference/deviations.md, which this program rewrites if GOLDPIPE_WRITE_DOCS is set. */
#include "unit.h"

#include <stdlib.h>

#include <goldpipe/check.h>

#include "base/image.h"
#include "n64/f3dex/microcode.h"
#include "oracle/io/file.h"
#include "oracle/io/path.h"
#include "oracle/scene/scene.h"

#define PAGE "docs/reference/deviations.md"
#define MAX_LISTED_VECTORS 3

struct detections {
    struct buffer names;
    uint32_t count;
    bool changes_image;
    bool is_sole_cause; /* some vector distinguishes it from every other rule */
};

static struct detections detections[RULE_COUNT];
static size_t vector_count;

static bool has_single_rule_cause(const struct goldpipe_diagnosis *diagnosis, size_t rule_index)
{
    for (uint32_t i = 0; i < diagnosis->cause_count; i++) {
        if (diagnosis->causes[i].row_count == 1 && diagnosis->causes[i].rows[0] == rule_index)
            return true;
    }
    return false;
}

/* The default mode allows for a GPU's sample point and filter footprint on purpose, so these rules
 * are tested in exact mode. */
static bool is_within_tolerance(size_t rule_index)
{
    return rule_index == RULE_DOLPHIN_SAMPLE_POINT || rule_index == RULE_ATTRIBUTES_OFF_CENTER ||
           rule_index == RULE_DOLPHIN_NO_ANISOTROPY;
}

/* A profile rule only warns where its vector is marked as disputed. */
static bool is_expected_outcome(size_t rule_index, enum goldpipe_outcome outcome)
{
    const enum goldpipe_rule_kind kind = goldpipe_rule_at(rule_index)->kind;
    return outcome == GOLDPIPE_FAIL ? kind != GOLDPIPE_DISPUTED
                                    : outcome == GOLDPIPE_WARN && kind != GOLDPIPE_DEVIATION;
}

static void test_rule(const struct goldpipe_scene *scene, const char *name,
                      enum goldpipe_profile profile, const struct goldpipe_image *reference,
                      size_t rule_index)
{
    const struct goldpipe_options reference_options = {.profile = profile};
    struct goldpipe_options deviating_options = reference_options;
    struct goldpipe_frame frame;
    struct goldpipe_verdict result;
    struct detections *detection = &detections[rule_index];

    goldpipe_rule_set_add(&deviating_options.deviations, rule_index);
    if (goldpipe_scene_render(scene, &deviating_options, GOLDPIPE_OUTPUT_COLOR, &frame) !=
        GOLDPIPE_OK)
        return;
    if (image_is_equal(&frame.planes[GOLDPIPE_COLOR], reference)) {
        goldpipe_frame_free(&frame);
        return;
    }
    detection->changes_image = true;
    const struct goldpipe_check_options check = {.exact = is_within_tolerance(rule_index)};
    assert_int_equal(
        goldpipe_check(scene, &reference_options, &check, &frame.planes[GOLDPIPE_COLOR], &result),
        GOLDPIPE_OK);
    if (is_expected_outcome(rule_index, result.outcome) &&
        has_single_rule_cause(&result.diagnosis, rule_index)) {
        const bool is_sole_cause = result.diagnosis.cause_count == 1;
        if (detection->count < MAX_LISTED_VECTORS || is_sole_cause)
            buffer_printf(&detection->names, "%s`%s`", detection->count++ > 0 ? ", " : "", name);
        detection->is_sole_cause |= is_sole_cause;
    }
    goldpipe_verdict_free(&result);
    goldpipe_frame_free(&frame);
}

static void test_case(const struct goldpipe_scene *scene, const char *name,
                      enum goldpipe_profile profile)
{
    struct env env;
    struct goldpipe_frame frame;

    assert_int_equal(scene_init_env(scene, &(struct goldpipe_options){.profile = profile}, &env),
                     GOLDPIPE_OK);
    if (scene_render_frame(scene, &env, GOLDPIPE_OUTPUT_COLOR, &frame) != GOLDPIPE_OK)
        return; /* a vector that expects an error */
    for (size_t rule_index = 0; rule_index < RULE_COUNT; rule_index++) {
        if (goldpipe_rule_set_has(&env.rules.consulted, rule_index) &&
            (detections[rule_index].count < MAX_LISTED_VECTORS ||
             !detections[rule_index].is_sole_cause) &&
            strstr(buffer_get_text(&detections[rule_index].names), name) == NULL)
            test_rule(scene, name, profile, &frame.planes[GOLDPIPE_COLOR], rule_index);
    }
    goldpipe_frame_free(&frame);
}

static void test_vector(const char *file)
{
    char *path = path_join("vectors", file);
    char *name = text_format("%.*s", (int)(strlen(file) - strlen(".vec")), file);
    struct goldpipe_scene *opened;

    assert_int_equal(goldpipe_scene_open(path, NULL, (struct goldpipe_reporter){0}, &opened),
                     GOLDPIPE_OK);
    const struct vector_info *info = vector_get_info(opened->vector);
    for (size_t i = 0; i == 0 || i < info->microcode_count; i++) {
        struct goldpipe_scene scene = *opened;
        if (info->microcode_count > 0)
            scene.microcode = f3dex_find_microcode(info->microcodes[i]);
        if (info->profile != GOLDPIPE_DOCUMENTED)
            test_case(&scene, name, GOLDPIPE_HARDWARE);
        if (info->profile != GOLDPIPE_HARDWARE)
            test_case(&scene, name, GOLDPIPE_DOCUMENTED);
    }
    goldpipe_scene_close(opened);
    free(name);
    free(path);
}

static bool is_covered(size_t rule_index)
{
    if (rule_index == RULE_REJ_RATIO_CHECKED) /* it only turns an image into an error */
        return true;
    if (rule_index == RULE_ANGRYLION_IMMEDIATE_STATE) /* it changes only undefined pixels */
        return detections[rule_index].changes_image;
    return detections[rule_index].count > 0;
}

static void every_deviation_is_detected_and_named(void **state)
{
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct strings files = {0};
    int missed_count = 0;

    (void)state;
    assert_int_equal(directory_walk(&env.logger, "vectors", ".vec", &files), GOLDPIPE_OK);
    vector_count = strings_get_count(&files);
    for (size_t i = 0; i < vector_count; i++)
        test_vector(strings_get(&files, i));
    strings_free(&files);

    for (size_t rule_index = 0; rule_index < RULE_COUNT; rule_index++) {
        if (!is_covered(rule_index)) {
            print_error("no vector detects %s\n", goldpipe_rule_at(rule_index)->name);
            missed_count++;
        }
    }
    assert_int_equal(missed_count, 0);
}

static void the_suite_has_300_vectors(void **state)
{
    (void)state;
    assert_in_range(vector_count, 300, SIZE_MAX);
}

static void the_page_is_current(void **state)
{
    static const char *const kinds[] = {"profile rule", "deviation: fails", "disputed: warns"};
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct buffer page = {0};
    struct buffer stored;

    (void)state;
    text_add(&page, "# Which vectors detect which deviation\n\n"
                    "For each rule of [the rule table](rules.md), the first vectors on which "
                    "`goldpipe check`, in its default mode,\n"
                    "fails or warns on an image rendered with that rule toggled, and names the "
                    "rule. \"Unique\" means that at least one\n"
                    "of them distinguishes it from every other rule. A test generates this page:\n"
                    "`GOLDPIPE_WRITE_DOCS=1 meson test -C build deviations`.\n\n"
                    "| Rule | Kind | Unique | Vectors |\n|---|---|---|---|\n");
    for (size_t rule_index = 0; rule_index < RULE_COUNT; rule_index++) {
        const struct goldpipe_rule *rule = goldpipe_rule_at(rule_index);
        if (detections[rule_index].count > 0)
            buffer_printf(&page, "| `%s` | %s | %s | %s |\n", rule->name, kinds[rule->kind],
                          detections[rule_index].is_sole_cause ? "yes" : "no",
                          buffer_get_text(&detections[rule_index].names));
        buffer_free(&detections[rule_index].names);
    }
    if (getenv("GOLDPIPE_WRITE_DOCS") != NULL)
        assert_int_equal(file_write_buffer(&env.logger, PAGE, &page), GOLDPIPE_OK);
    assert_int_equal(file_read(&env.logger, PAGE, FILE_TEXT_LIMIT, &stored), GOLDPIPE_OK);
    if (strcmp(buffer_get_text(&stored), buffer_get_text(&page)) != 0)
        fail_msg(PAGE " is out of date; its first paragraph says how to generate it");
    buffer_free(&stored);
    buffer_free(&page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_deviation_is_detected_and_named),
        cmocka_unit_test(the_suite_has_300_vectors),
        cmocka_unit_test(the_page_is_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
