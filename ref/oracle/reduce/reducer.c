/* The undo log, the oracles and the saved result. */
#include "oracle/reduce/reducer.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/image.h"
#include "base/rules.h"

#define FOCUS_RADIUS 2

struct undo_entry {
    void *field;
    size_t size;
    uint8_t old_value[sizeof(uint64_t)];
};

void reducer_set_bytes(struct reducer *reducer, void *field, const void *value, size_t size)
{
    struct undo_entry entry = {field, size};

    assert(size <= sizeof entry.old_value);
    if (memcmp(field, value, size) == 0)
        return;
    memcpy(entry.old_value, field, size);
    buffer_append(&reducer->undo_log, &entry, sizeof entry);
    if (!reducer->undo_log.failed)
        memcpy(field, value, size);
    else if (reducer->status == GOLDPIPE_OK)
        reducer->status = log_no_memory(reducer->converter.logger);
}

void reducer_undo(struct reducer *reducer, size_t mark)
{
    const struct undo_entry *entries = reducer->undo_log.data;
    for (; reducer->undo_log.size > mark; reducer->undo_log.size -= sizeof *entries) {
        const struct undo_entry *entry = &entries[reducer->undo_log.size / sizeof *entries - 1];
        memcpy(entry->field, entry->old_value, entry->size);
    }
}

bool reducer_try(struct reducer *reducer, size_t mark, reducer_oracle *oracle)
{
    if (reducer->undo_log.size > mark && !reducer_is_stopped(reducer) && oracle(reducer))
        return true;
    reducer_undo(reducer, mark);
    return false;
}

/* An edit that causes a new warning makes the scene depend on undefined behavior. */
static bool compile_script(struct reducer *reducer)
{
    const struct converter *converter = &reducer->converter;
    reducer->status = converter_compile(&reducer->converter);
    return reducer->status == GOLDPIPE_OK && converter->scene != NULL &&
           converter->diagnostic_count <= reducer->diagnostic_count;
}

bool reducer_keeps_window(struct reducer *reducer)
{
    const struct goldpipe_image *actual = &reducer->converter.frame.planes[GOLDPIPE_COLOR];
    const struct goldpipe_image *expected = &reducer->failure.verdict.expected;
    const struct goldpipe_rect window = reducer->window;

    if (!compile_script(reducer))
        return false;
    for (uint32_t y = window.y; y < window.y + window.height; y++)
        for (uint32_t x = window.x; x < window.x + window.width; x++)
            if (memcmp(image_get_pixel(actual, x, y), image_get_pixel(expected, x, y), 3) != 0)
                return false;
    return true;
}

static bool is_wrong(const struct goldpipe_verdict *verdict, uint32_t x, uint32_t y)
{
    return x < verdict->expected.width && y < verdict->expected.height &&
           verdict->classes[(size_t)y * verdict->expected.width + x] == GOLDPIPE_PIXEL_WRONG;
}

struct goldpipe_rect reducer_find_focus(const struct reducer *reducer, uint32_t radius)
{
    const struct goldpipe_verdict *verdict = &reducer->failure.verdict;
    const struct goldpipe_image *image = &verdict->expected;
    size_t best_pixel = 0;
    uint32_t best_count = 0;

    for (size_t pixel = 0; pixel < (size_t)image->width * image->height; pixel++) {
        if (verdict->classes[pixel] != GOLDPIPE_PIXEL_WRONG)
            continue;
        const struct goldpipe_rect near = image_get_neighborhood(image, pixel, FOCUS_RADIUS);
        uint32_t count = 0;
        for (uint32_t i = 0; i < near.width * near.height; i++)
            count += is_wrong(verdict, near.x + i % near.width, near.y + i / near.width);
        if (count > best_count) {
            best_count = count;
            best_pixel = pixel;
        }
    }
    return image_get_neighborhood(image, best_pixel, radius);
}

static bool shares_wrong_pixel(const struct reducer *reducer,
                               const struct goldpipe_verdict *verdict)
{
    for (uint32_t y = 0; y < verdict->expected.height; y++)
        for (uint32_t x = 0; x < verdict->expected.width; x++)
            if (is_wrong(verdict, x, y) &&
                is_wrong(&reducer->failure.verdict, x + reducer->origin_x, y + reducer->origin_y))
                return true;
    return false;
}

/* The outcome of `image` against the scene as drawn with the diagnosed cause. */
static bool passes_with_cause(struct reducer *reducer, const struct goldpipe_image *image)
{
    struct goldpipe_options options = reducer->converter.options;
    struct goldpipe_check_options check = reducer->config->backend.check;
    struct goldpipe_verdict verdict;

    check.no_diagnosis = true;
    for (uint32_t i = 0; i < reducer->cause.row_count; i++)
        rule_set_toggle(&options.deviations, reducer->cause.rows[i]);
    const bool passes = goldpipe_check(reducer->converter.scene, &options, &check, image,
                                       &verdict) == GOLDPIPE_OK &&
                        verdict.outcome != GOLDPIPE_FAIL;
    goldpipe_verdict_free(&verdict);
    return passes;
}

static bool is_same_failure(struct reducer *reducer, const struct backend_result *result)
{
    const struct backend_result *previous = &reducer->failure;

    if (result->kind != previous->kind || result->process.end != previous->process.end ||
        result->process.code != previous->process.code)
        return false;
    return result->kind != FAILURE_PIXELS ||
           (shares_wrong_pixel(reducer, &result->verdict) &&
            (reducer->cause.row_count == 0 || passes_with_cause(reducer, &result->image)));
}

bool reducer_keeps_failure(struct reducer *reducer)
{
    struct backend_result result;

    /* If the cause no longer changes the image, the backend need not run. */
    if (!compile_script(reducer) ||
        (reducer->cause.row_count > 0 &&
         passes_with_cause(reducer, &reducer->converter.frame.planes[GOLDPIPE_COLOR])))
        return false;
    reducer->progress.run_count++;
    reducer->status = backend_run(&reducer->config->backend, &reducer->converter, &result);
    const bool is_accepted = !reducer_is_stopped(reducer) && is_same_failure(reducer, &result);
    backend_result_free(is_accepted ? &reducer->failure : &result);
    if (is_accepted) {
        reducer->failure = result;
        reducer->diagnostic_count = reducer->converter.diagnostic_count;
        reducer->origin_x = reducer->origin_y = 0;
        reducer->status = reducer_save(reducer);
    }
    reducer->config->report_progress(reducer->config->user, &reducer->progress);
    return is_accepted;
}

/* The tolerance covers the pixel's bounds in `check`. */
static void add_expectation(struct buffer *out, const struct goldpipe_verdict *verdict)
{
    const uint8_t *color = image_get_pixel(&verdict->expected, verdict->worst.x, verdict->worst.y);
    const uint8_t *found = verdict->worst.found;
    int32_t tolerance = 0;

    for (int c = 0; c < 3; c++)
        tolerance = max_i32(tolerance, max_i32(color[c] - verdict->worst.low[c],
                                               verdict->worst.high[c] - color[c]));
    buffer_printf(out,
                  "expect pixel %" PRIu32 " %" PRIu32 " = #%02x%02x%02x within %" PRId32
                  " // the backend draws #%02x%02x%02x\n",
                  verdict->worst.x, verdict->worst.y, color[0], color[1], color[2], tolerance,
                  found[0], found[1], found[2]);
}

enum goldpipe_status reducer_save(struct reducer *reducer)
{
    struct logger *logger = reducer->converter.logger;
    struct buffer description = {0};
    struct buffer footer = {0};

    text_add(&description, "The backend ");
    backend_describe_result(&description, &reducer->failure);
    for (uint32_t i = 0; i < reducer->cause.row_count; i++)
        buffer_printf(&description, "%s%s", i == 0 ? ", like " : " with ",
                      goldpipe_rule_at(reducer->cause.rows[i])->name);
    text_add(&description, ".");
    if (reducer->failure.kind == FAILURE_PIXELS)
        add_expectation(&footer, &reducer->failure.verdict);

    const struct vector_comments comments = {buffer_get_text(&description),
                                             buffer_get_text(&footer)};
    reducer->converter.script->failed |= description.failed || footer.failed;
    const enum goldpipe_status status =
        script_save(logger, reducer->config->inputs, reducer->converter.script, comments,
                    reducer->config->output_path, &reducer->text);
    buffer_free(&description);
    buffer_free(&footer);

    reducer->progress.operation_count = reducer->text.operation_count;
    reducer->progress.line_count = 0;
    for (const char *at = buffer_get_text(&reducer->text.text); *at != '\0'; at++)
        reducer->progress.line_count += *at == '\n';
    return status;
}
