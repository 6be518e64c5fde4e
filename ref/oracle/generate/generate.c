/* Rejection sampling: the grammar proposes candidates, and the first decidable one is the scene. */
#include "oracle/generate/generate.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <goldpipe/check.h>

#include "base/image.h"
#include "oracle/generate/grammar.h"
#include "oracle/generate/grammars.h"
#include "oracle/io/output.h"
#include "oracle/io/path.h"
#include "oracle/suite/capabilities.h"

#define CANDIDATE_LIMIT 200
/* Of the image: the pixels that differ from the background. */
#define MIN_DRAWN_PERCENT 15
/* Of those: the pixels at which `check` detects an error of PROBE_STEPS 8-bit steps. */
#define MIN_DECIDED_PERCENT 75
#define PROBE_STEPS 32

static void count_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    (void)diagnostic;
    ++*(uint32_t *)user;
}

/* Adds an error to each pixel that differs from the first, and returns their number. */
static size_t perturb_drawn_pixels(struct goldpipe_image *image)
{
    size_t drawn_count = 0;
    for (size_t offset = 4; offset < image_get_byte_count(image); offset += 4) {
        uint8_t *pixel = image->pixels + offset;
        if (memcmp(pixel, image->pixels, 3) == 0)
            continue;
        drawn_count++;
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)(pixel[c] < 128 ? pixel[c] + PROBE_STEPS : pixel[c] - PROBE_STEPS);
    }
    return drawn_count;
}

static enum goldpipe_status test_image(const struct goldpipe_scene *scene,
                                       struct goldpipe_image *image, bool *is_decidable)
{
    const struct goldpipe_check_options check = {.no_diagnosis = true};
    const size_t drawn_count = perturb_drawn_pixels(image);
    struct goldpipe_verdict verdict;

    if (drawn_count * 100 < image_get_byte_count(image) / 4 * MIN_DRAWN_PERCENT)
        return GOLDPIPE_OK;
    TRY(goldpipe_check(scene, NULL, &check, image, &verdict));
    *is_decidable =
        (size_t)verdict.counts[GOLDPIPE_PIXEL_WRONG] * 100 >= drawn_count * MIN_DECIDED_PERCENT;
    goldpipe_verdict_free(&verdict);
    return GOLDPIPE_OK;
}

static bool is_supported(const struct generate_config *config, const struct goldpipe_scene *scene)
{
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    for (size_t i = 0; i < strings_get_count(&config->unsupported_features); i++) {
        if (scene_requires_capability(&info, strings_get(&config->unsupported_features, i)))
            return false;
    }
    return true;
}

/* A diagnostic rejects the candidate, and every cause of undefined pixels has one. */
static enum goldpipe_status test_candidate(const struct generate_config *config,
                                           const struct buffer *text, bool *is_accepted)
{
    uint32_t diagnostic_count = 0;
    const struct goldpipe_options options = {.reporter = {count_diagnostic, &diagnostic_count}};
    struct goldpipe_scene *scene = NULL;
    struct goldpipe_frame frame = {0};

    TRY(goldpipe_scene_open_memory("candidate.vec", text->data, text->size, NULL, options.reporter,
                                   &scene));
    enum goldpipe_status status = GOLDPIPE_OK;
    if (is_supported(config, scene)) {
        status = goldpipe_scene_render(scene, &options, GOLDPIPE_OUTPUT_COLOR, &frame);
        if (status == GOLDPIPE_OK && diagnostic_count == 0)
            status = test_image(scene, &frame.planes[GOLDPIPE_COLOR], is_accepted);
    }
    goldpipe_frame_free(&frame);
    goldpipe_scene_close(scene);
    return status;
}

static enum goldpipe_status generate_text(struct logger *logger,
                                          const struct generate_config *config, uint32_t index,
                                          struct buffer *text)
{
    const struct grammar grammar = {config->system == GOLDPIPE_GX ? gx_grammar : n64_grammar,
                                    &config->unsupported_features};
    uint64_t random_state = (uint64_t)config->seed << 32 | index;

    for (int attempt = 0; attempt < CANDIDATE_LIMIT; attempt++) {
        bool is_accepted = false;
        buffer_free(text);
        buffer_printf(text, "// Random scene %" PRIu32 " of seed %" PRIu32 ".\n", index,
                      config->seed);
        const bool is_complete = grammar_expand(&grammar, &random_state, text);
        if (text->failed ||
            (is_complete && test_candidate(config, text, &is_accepted) == GOLDPIPE_NO_MEMORY))
            return log_no_memory(logger);
        if (is_accepted)
            return GOLDPIPE_OK;
    }
    return log_failure(logger, GOLDPIPE_BAD_INPUT,
                       "none of %d candidates for %s scene %" PRIu32
                       " is decidable without the unsupported capabilities",
                       CANDIDATE_LIMIT, get_system_capability(config->system), index);
}

static enum goldpipe_status recognize_vector(const struct existing_file *file)
{
    struct logger silent = logger_create((struct goldpipe_reporter){0}, NULL);
    struct buffer contents = {0};

    TRY(file_read(&silent, file->path, FILE_TEXT_LIMIT, &contents));
    const bool is_equal = contents.size == file->replacement->size &&
                          memcmp(contents.data, file->replacement->data, contents.size) == 0;
    buffer_free(&contents);
    return to_match_status(is_equal);
}

enum goldpipe_status generate_vector(struct logger *logger, const struct generate_config *config,
                                     uint32_t index, const char *directory)
{
    static const struct output_kind output = {"the vector that these options generate",
                                              .recognize = recognize_vector};
    struct buffer text = {0};
    char *name = text_format("%s-%" PRIu32 "-%04" PRIu32 ".vec",
                             get_system_capability(config->system), config->seed, index);
    char *path = name != NULL ? path_join(directory, name) : NULL;

    enum goldpipe_status status = GOLDPIPE_OK;
    if (path == NULL)
        status = log_no_memory(logger);
    else
        status = generate_text(logger, config, index, &text);
    if (status == GOLDPIPE_OK)
        status = output_write(logger, NULL, &output, path, &text);
    buffer_free(&text);
    free(path);
    free(name);
    return status;
}
