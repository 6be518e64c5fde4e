#include "oracle/diagnose/spectrum.h"

#include <stdlib.h>

#include "base/image.h"
#include "base/view_palette.h"

/* A draw that is covered, discarded or blended over can still cause wrong pixels. */
#define MIN_WEIGHT 0.3F
/* Of a copy or a display-list command, whose pixels are not tracked. */
#define COMMAND_WEIGHT 0.8F
#define MIN_SEPARATION 0.25F

struct pixel_counts {
    uint32_t wrong, right;
};

struct feature_counts {
    struct pixel_counts pixels;
    uint32_t last_draw; /* + 1, or 0 */
    bool is_in_command;
};

struct spectrum {
    struct buffer draws; /* struct pixel_counts, indexed by 1 + the draw; 0 is the background */
    struct feature_counts *features;
};

static void add_feature(void *user, uint32_t feature, uint32_t draw)
{
    const struct spectrum *spectrum = user;
    const struct pixel_counts *draws = spectrum->draws.data;
    struct feature_counts *counts = &spectrum->features[feature];

    counts->is_in_command |= draw == NO_DRAW;
    if (draw == NO_DRAW || counts->last_draw == draw + 1)
        return;
    counts->last_draw = draw + 1;
    if (draw + 1 < BUFFER_COUNT(&spectrum->draws, struct pixel_counts)) {
        counts->pixels.wrong += draws[draw + 1].wrong;
        counts->pixels.right += draws[draw + 1].right;
    }
}

static void count_pixels(const struct goldpipe_image *annotated, const struct goldpipe_image *view,
                         struct buffer *draws)
{
    for (size_t at = 0; at < image_get_byte_count(view); at += 4) {
        const uint8_t *pixel = view->pixels + at;
        const size_t index = (size_t)pixel[0] << 16 | (size_t)pixel[1] << 8 | pixel[2];
        const size_t size = (index + 1) * sizeof(struct pixel_counts);
        if (size > draws->size)
            buffer_extend(draws, size - draws->size);
        if (draws->failed || draws->data == NULL)
            return;
        struct pixel_counts *counts = (struct pixel_counts *)draws->data + index;
        counts->wrong += annotated->pixels[at + 3] != 0;
        counts->right += annotated->pixels[at + 3] == 0;
    }
}

/* Renders the number of the last draw that wrote each pixel. */
static enum goldpipe_status attribute_pixels(struct trial_context *context, struct buffer *draws)
{
    const struct goldpipe_trace trace = {.view = GOLDPIPE_VIEW_DRAW_NUMBER,
                                         .view_index = VIEW_RAW_DRAW_NUMBERS};
    struct instrument instrument = {context->table, {context->evidence->first_frame}};
    struct goldpipe_frame frame;
    struct env env;

    TRY(trial_init_env(context, &env));
    env.trace = &trace;
    env.cpu.thread_count = 1;
    const enum goldpipe_status status =
        instrument_render(&instrument, context->scene, &env, 1U << GOLDPIPE_VIEW, &frame);
    context->evidence->work = env.work.spent;
    if (image_has_same_size(&frame.planes[GOLDPIPE_VIEW], &context->image))
        count_pixels(&context->image, &frame.planes[GOLDPIPE_VIEW], draws);
    goldpipe_frame_free(&frame);
    return status == GOLDPIPE_NO_MEMORY || draws->failed ? GOLDPIPE_NO_MEMORY : GOLDPIPE_OK;
}

static void select_draws(const struct buffer *draws, struct case_evidence *evidence)
{
    const struct pixel_counts *counts = draws->data;
    uint32_t *wrong_counts = evidence->draw_wrong_counts;

    for (uint32_t index = 1; index < BUFFER_COUNT(draws, struct pixel_counts); index++) {
        uint32_t rank = MAX_SELECTED_DRAWS - 1;
        if (counts[index].wrong <= wrong_counts[rank])
            continue;
        for (; rank > 0 && counts[index].wrong > wrong_counts[rank - 1]; rank--) {
            wrong_counts[rank] = wrong_counts[rank - 1];
            evidence->draws.draws[rank] = evidence->draws.draws[rank - 1];
        }
        wrong_counts[rank] = counts[index].wrong;
        evidence->draws.draws[rank] = index - 1;
        evidence->draws.count = min_u32(evidence->draws.count + 1, MAX_SELECTED_DRAWS);
    }
}

static float get_right_share(const struct case_evidence *evidence, struct pixel_counts pixels)
{
    const uint32_t right_count = evidence->width * evidence->height - evidence->wrong_count;
    return (float)pixels.right / (float)max_u32(right_count, 1);
}

/* 0..1: the square of the Ochiai coefficient. It favors state that every draw shares when many
 * pixels are wrong. Passing vectors correct that, and a capture needs its own right pixels to. */
static float get_suspiciousness(const struct case_evidence *evidence, struct pixel_counts pixels)
{
    const float wrong = (float)pixels.wrong;
    if (pixels.wrong == 0)
        return 0;
    return wrong * wrong / ((wrong + (float)pixels.right) * (float)evidence->wrong_count) *
           (evidence->is_vector ? 1 : 1 - get_right_share(evidence, pixels));
}

static void store_features(const struct spectrum *spectrum, struct case_evidence *evidence)
{
    float max_suspiciousness = 0;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const float suspiciousness = get_suspiciousness(evidence, spectrum->features[i].pixels);
        if (suspiciousness > max_suspiciousness)
            max_suspiciousness = suspiciousness;
    }
    for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
        const struct feature_counts *counts = &spectrum->features[i];
        const float suspiciousness = get_suspiciousness(evidence, counts->pixels);
        struct weighted_feature feature = {i, COMMAND_WEIGHT,
                                           suspiciousness >= MIN_SEPARATION &&
                                               2 * get_right_share(evidence, counts->pixels) <= 1};
        if (counts->last_draw != 0 && max_suspiciousness > 0)
            feature.weight = MIN_WEIGHT + (1 - MIN_WEIGHT) * suspiciousness / max_suspiciousness;
        if (counts->last_draw != 0 || counts->is_in_command)
            buffer_append(&evidence->features, &feature, sizeof feature);
    }
    evidence->has_features = true;
}

static enum goldpipe_status collect_features(struct trial_context *context,
                                             struct spectrum *spectrum)
{
    struct instrument instrument = {context->table, .add_feature = add_feature, .user = spectrum};
    struct goldpipe_frame frame;
    struct env env;

    if (!context->evidence->passed)
        TRY(attribute_pixels(context, &spectrum->draws));
    TRY(trial_init_env(context, &env));
    if (instrument_render(&instrument, context->scene, &env, 0, &frame) == GOLDPIPE_NO_MEMORY)
        return GOLDPIPE_NO_MEMORY;
    goldpipe_frame_free(&frame);
    select_draws(&spectrum->draws, context->evidence);
    store_features(spectrum, context->evidence);
    return context->evidence->features.failed ? GOLDPIPE_NO_MEMORY : GOLDPIPE_OK;
}

enum goldpipe_status spectrum_collect(struct trial_context *context)
{
    struct spectrum spectrum = {.features = calloc(FEATURE_COUNT, sizeof *spectrum.features)};
    const enum goldpipe_status status =
        spectrum.features != NULL ? collect_features(context, &spectrum) : GOLDPIPE_NO_MEMORY;
    free(spectrum.features);
    buffer_free(&spectrum.draws);
    return status;
}
