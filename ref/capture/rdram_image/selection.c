#include "capture/rdram_image/selection.h"

#include <inttypes.h>

#include "n64/context.h"
#include "n64/rdp/registers.h"

struct selector {
    struct logger *logger;
    const struct n64_candidates *candidates;
    const struct goldpipe_scene_options *options;
    struct n64_capture *capture;
    uint64_t spent_work; /* by all dry runs, which share one WORK_LIMIT */
};

static enum goldpipe_status reject_settings(struct logger *logger, uint32_t settings,
                                            const char *message)
{
    logger_set_related_settings(logger, settings);
    return log_failure(logger, GOLDPIPE_BAD_INPUT, "%s", message);
}

static const char *get_version(const struct n64_microcode_identity *microcode)
{
    return microcode->version[0] != '\0' ? microcode->version : "no version string";
}

static struct n64_dry_run run_dry(struct selector *selector, const struct n64_task *task)
{
    struct n64_program program = n64_capture_get_program(selector->capture);

    if (selector->spent_work > WORK_LIMIT)
        return (struct n64_dry_run){GOLDPIPE_LIMIT};
    program.captured_tasks = task;
    program.task_count = 1;
    const struct n64_dry_run result = n64_run_dry(&program);
    selector->spent_work += result.spent_work;
    selector->capture->tasks.failed |= result.status == GOLDPIPE_NO_MEMORY;
    return result;
}

/* The task, with the model that is to run it; or without one, for the interpreter. The interpreter
 * also replaces a model that cannot finish, such as at a G_LOAD_UCODE of S2DEX. */
static struct n64_task choose_implementation(struct selector *selector,
                                             const struct n64_candidate *candidate)
{
    const struct n64_microcode_identity *microcode = &candidate->microcode;
    const enum goldpipe_rsp requested = selector->options->rsp;
    struct n64_task task = {candidate->task.header, microcode->model};

    if (requested == GOLDPIPE_RSP_INTERPRETER ||
        (requested == GOLDPIPE_RSP_AUTO && microcode->has_code &&
         (!microcode->is_exact || run_dry(selector, &task).status == GOLDPIPE_NOT_MODELLED)))
        task.model = NULL;
    return task;
}

static bool can_interpret(const struct selector *selector, const struct n64_candidate *candidate)
{
    return candidate->microcode.has_code && selector->options->rsp != GOLDPIPE_RSP_MODEL;
}

static enum goldpipe_status report_unavailable(const struct selector *selector,
                                               const struct n64_candidate *candidate)
{
    const enum goldpipe_rsp requested = selector->options->rsp;

    logger_set_related_settings(selector->logger, requested == GOLDPIPE_RSP_AUTO
                                                      ? GOLDPIPE_SETTING_MICROCODE
                                                      : GOLDPIPE_SETTING_RSP);
    return log_failure(selector->logger, GOLDPIPE_NOT_MODELLED,
                       "cannot run the list at 0x%06" PRIx32 " (%s): %s%s%s",
                       candidate->task.header.list.address, get_version(&candidate->microcode),
                       requested != GOLDPIPE_RSP_INTERPRETER ? "its microcode has no model" : "",
                       requested == GOLDPIPE_RSP_AUTO ? ", and " : "",
                       requested != GOLDPIPE_RSP_MODEL
                           ? "the capture has no OSTask that points to the microcode's code"
                           : "");
}

/* Appends the task, under the model named `microcode` unless that is NULL. */
static enum goldpipe_status add_task(struct selector *selector,
                                     const struct n64_candidate *candidate, const char *microcode)
{
    const struct n64_microcode_identity *identity = &candidate->microcode;
    struct buffer *summary = &selector->capture->summary;
    struct n64_task task = candidate->task;

    if (microcode != NULL)
        TRY(n64_find_microcode(selector->logger, microcode, &task.model));
    else
        task = choose_implementation(selector, candidate);
    if (task.model == NULL && !can_interpret(selector, candidate))
        return report_unavailable(selector, candidate);
    buffer_append(&selector->capture->tasks, &task, sizeof task);

    if (task.model != NULL && identity->version[0] != '\0' &&
        (task.model != identity->model || !identity->is_exact))
        log_warning(selector->logger,
                    "the list at 0x%06" PRIx32 " is for \"%s\", but runs on the %s model, %s %s",
                    task.header.list.address, identity->version,
                    task.model == identity->model ? "nearest" : "selected", task.model->name,
                    task.model->release);
    if (microcode != NULL && selector->options->display_list_count > 0)
        return GOLDPIPE_OK;
    buffer_printf(summary, "the list at 0x%06" PRIx32 " (%s) runs on the ",
                  task.header.list.address, get_version(identity));
    if (task.model != NULL)
        buffer_printf(summary, "model of %s %s\n", task.model->name, task.model->release);
    else
        buffer_printf(summary, "RSP interpreter\n");
    return GOLDPIPE_OK;
}

/* A task that runs and draws comes first. Then, in order: the last task to start; one that draws
 * the displayed image, so that the CPU has not reused its list yet; the most draws. */
static uint64_t compute_rank(const struct n64_capture *capture,
                             const struct n64_candidate *candidate, struct n64_dry_run run)
{
    if (run.status != GOLDPIPE_OK || run.draw_count == 0)
        return candidate->recency;
    return (uint64_t)(candidate->recency + 1) << 33 |
           (uint64_t)n64_is_displayed(&capture->video, run.color_image) << 32 | run.draw_count;
}

static void describe_candidate(struct buffer *text, const struct n64_capture *capture,
                               const struct n64_candidate *candidate, struct n64_dry_run run)
{
    buffer_printf(text, "  0x%06" PRIx32 "  %s  ", candidate->task.header.list.address,
                  get_version(&candidate->microcode));
    if (run.status != GOLDPIPE_OK)
        buffer_printf(text, "does not run");
    else if (run.draw_count == 0)
        buffer_printf(text, "no draws");
    else
        buffer_printf(text, "%" PRIu32 " draw%s to 0x%06" PRIx32 "%s", run.draw_count,
                      run.draw_count == 1 ? "" : "s",
                      (uint32_t)rdp_surface_decode(run.color_image).address,
                      n64_is_displayed(&capture->video, run.color_image) ? " (displayed)" : "");
    buffer_printf(text, "%s\n", candidate->recency != N64_RECENCY_UNKNOWN ? ", started last" : "");
}

static enum goldpipe_status select_best_task(struct selector *selector)
{
    const struct n64_candidates *candidates = selector->candidates;
    struct n64_capture *capture = selector->capture;
    struct n64_dry_run runs[N64_CANDIDATE_LIMIT];
    size_t best = 0;

    if (candidates->count == 1)
        return add_task(selector, &candidates->items[0], selector->options->microcode);
    for (size_t i = 0; i < candidates->count; i++) {
        const struct n64_candidate *candidate = &candidates->items[i];
        const struct n64_task task = choose_implementation(selector, candidate);

        runs[i] = task.model != NULL || can_interpret(selector, candidate)
                      ? run_dry(selector, &task)
                      : (struct n64_dry_run){GOLDPIPE_NOT_MODELLED};
        if (compute_rank(capture, candidate, runs[i]) >
            compute_rank(capture, &candidates->items[best], runs[best]))
            best = i;
    }
    TRY(add_task(selector, &candidates->items[best], selector->options->microcode));
    buffer_printf(&capture->summary,
                  "the capture has %" PRIu32 " graphics tasks, by list address:\n",
                  (uint32_t)candidates->count);
    for (size_t i = 0; i < candidates->count; i++)
        describe_candidate(&capture->summary, capture, &candidates->items[i], runs[i]);
    return GOLDPIPE_OK;
}

/* The most recent task with that list. Failing that, any task if all have one microcode; or NULL.
 */
static const struct n64_candidate *find_task_of_list(const struct n64_candidates *candidates,
                                                     uint32_t address)
{
    const struct n64_candidate *found = NULL;
    bool has_one_microcode = candidates->count > 0;

    for (size_t i = 0; i < candidates->count; i++) {
        const struct n64_candidate *candidate = &candidates->items[i];
        if (candidate->task.header.list.address == rsp_translate_address(address) &&
            (found == NULL || candidate->recency > found->recency))
            found = candidate;
        has_one_microcode &=
            candidate->task.header.data.address == candidates->items[0].task.header.data.address;
    }
    return found == NULL && has_one_microcode ? &candidates->items[0] : found;
}

static enum goldpipe_status select_list(struct selector *selector, uint32_t address,
                                        const char *microcode)
{
    const struct buffer *rdram = &selector->capture->rdram;
    const struct n64_candidate *found = find_task_of_list(selector->candidates, address);
    struct n64_candidate candidate = found != NULL ? *found : (struct n64_candidate){0};

    if (found == NULL && microcode == NULL) {
        const size_t count =
            n64_find_version_strings(rdram->data, rdram->size, &candidate.microcode);
        if (count != 1) {
            logger_set_related_settings(selector->logger, GOLDPIPE_SETTING_MICROCODE);
            return log_failure(selector->logger, GOLDPIPE_BAD_INPUT,
                               "the microcode of the list at 0x%" PRIx32 " is unknown: no OSTask "
                               "has that list, and the capture has %s",
                               address, count == 0 ? "no version string" : "several microcodes");
        }
    }
    candidate.task.header.list.address = address;
    return add_task(selector, &candidate, microcode);
}

enum goldpipe_status n64_select_tasks(struct logger *logger,
                                      const struct n64_candidates *candidates,
                                      const struct goldpipe_scene_options *options,
                                      struct n64_capture *capture)
{
    struct selector selector = {logger, candidates, options, capture};

    if (options->rsp == GOLDPIPE_RSP_INTERPRETER &&
        (options->microcode != NULL || options->task_microcodes != NULL))
        return reject_settings(logger, GOLDPIPE_SETTING_MICROCODE | GOLDPIPE_SETTING_RSP,
                               "a microcode's name selects a model, so the interpreter takes none");
    for (size_t i = 0; i < options->display_list_count; i++)
        TRY(select_list(&selector, options->display_lists[i],
                        options->task_microcodes != NULL ? options->task_microcodes[i]
                                                         : options->microcode));
    if (options->display_list_count > 0)
        return GOLDPIPE_OK;

    if (candidates->exceeds_limit) {
        logger_set_related_settings(logger, GOLDPIPE_SETTING_DISPLAY_LISTS);
        return log_failure(logger, GOLDPIPE_LIMIT,
                           "the capture exceeds the limit of %d graphics tasks, or of %d copies",
                           N64_CANDIDATE_LIMIT, N64_TASK_HEADER_LIMIT);
    }
    if (candidates->count == 0)
        return reject_settings(
            logger, GOLDPIPE_SETTING_MICROCODE | GOLDPIPE_SETTING_DISPLAY_LISTS,
            "not a vector, a Dolphin FIFO log or an RDPDUMP2 file, and it has no "
            "graphics OSTask; such an RDRAM image or save state requires both a "
            "microcode and a display list address");
    return select_best_task(&selector);
}
