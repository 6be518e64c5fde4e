#include "capture/rdram_image/player.h"

#include <string.h>

#include "base/env.h"
#include "n64/context.h"

/* Pages of zeros are skipped, so that they stay uncommitted. */
static enum goldpipe_status load_image(struct goldpipe_n64 *n64, const struct n64_program *program)
{
    static const uint8_t zeros[RDRAM_PAGE_SIZE] = {0};

    n64->byte_order_hint = program->was_byte_swapped ? "the image is not byte-swapped"
                                                     : "open the image as byte-swapped";
    for (uint32_t address = 0; address < program->size; address += RDRAM_PAGE_SIZE) {
        const size_t size = (size_t)min_u64(RDRAM_PAGE_SIZE, program->size - address);
        if (memcmp(program->rdram + address, zeros, size) != 0)
            TRY(goldpipe_n64_write_rdram(n64, address, program->rdram + address, size));
    }
    return GOLDPIPE_OK;
}

static enum goldpipe_status run_task(struct goldpipe_n64 *n64, const struct n64_program *program,
                                     size_t index)
{
    if (program->captured_tasks == NULL)
        return n64_run_task(n64, program->microcode, program->tasks[index]);
    const struct n64_task *task = &program->captured_tasks[index];
    if (task->model != NULL)
        return n64_run_task(n64, task->model, task->header.list.address);
    return n64_interpret_task(n64, &task->header);
}

static enum goldpipe_status run_tasks(struct goldpipe_n64 *n64, const struct n64_program *program)
{
    work_budget_begin(&n64->env->work);
    TRY(load_image(n64, program));
    for (size_t i = 0; i < program->task_count; i++)
        TRY(run_task(n64, program, i));
    return GOLDPIPE_OK;
}

struct n64_dry_run n64_run_dry(const struct n64_program *program)
{
    const struct goldpipe_trace no_drawing = {.stop = true};
    const struct goldpipe_options options = {
        .profile = GOLDPIPE_HARDWARE, .threads = 1, .trace = &no_drawing};
    struct goldpipe_n64 *n64;
    struct n64_dry_run run = {goldpipe_n64_create(&options, &n64)};

    if (run.status != GOLDPIPE_OK)
        return run;
    run.status = run_tasks(n64, program);
    run.draw_count = rdp_get_draw_count(n64->rdp);
    run.color_image = n64->color_image;
    run.spent_work = n64->env->work.spent;
    goldpipe_n64_destroy(n64);
    return run;
}

struct prepass_context {
    struct goldpipe_n64 *n64;
    const struct n64_program *program;
    void (*apply)(struct goldpipe_n64 *n64, const struct goldpipe_n64 *prepass);
};

/* A pixel trace follows the memory of the last color image. */
static void apply_output_image(struct goldpipe_n64 *n64, const struct goldpipe_n64 *prepass)
{
    if (prepass->color_image != 0)
        rdp_set_output_image_hint(n64->rdp, prepass->color_image);
}

static void apply_final_state(struct goldpipe_n64 *n64, const struct goldpipe_n64 *prepass)
{
    rdp_inherit_final_state(n64->rdp, prepass->rdp);
}

/* Runs the tasks on another context, without drawing. `user` is a prepass_context. Errors in the
 * lists are reported by the main pass. */
static enum goldpipe_status run_prepass(void *user)
{
    const struct prepass_context *context = user;
    struct goldpipe_n64 *n64 = context->n64;
    const struct goldpipe_trace no_drawing = {.stop = true};
    struct env env = *n64->env;
    struct goldpipe_n64 *prepass;

    env.trace = &no_drawing;
    env.logger.strict = false;
    env.cpu.thread_count = 1;
    env.logger.reporter = (struct goldpipe_reporter){0};
    enum goldpipe_status status = n64_create(&env, &prepass);
    if (status == GOLDPIPE_OK)
        status = run_tasks(prepass, context->program);
    if (prepass != NULL)
        context->apply(n64, prepass);
    goldpipe_n64_destroy(prepass);
    if (status == GOLDPIPE_NO_MEMORY)
        return env_no_memory(n64->env);
    return GOLDPIPE_OK;
}

static enum goldpipe_status play_frame(struct goldpipe_n64 *n64, const struct n64_program *program,
                                       const struct playback *playback)
{
    struct prepass_context inheritance = {n64, program, apply_final_state};
    struct goldpipe_frame frame = {0};

    n64->recording = (playback->outputs & GOLDPIPE_OUTPUT_RDP_COMMANDS) != 0;
    if (is_tracing(n64->env, GOLDPIPE_TRACE_PIXEL))
        TRY(run_prepass(&(struct prepass_context){n64, program, apply_output_image}));
    if (!program->starts_at_reset)
        rdp_enable_inherited_state(
            n64->rdp, (struct rdp_state_source){run_prepass, &inheritance, playback->height});
    TRY(run_tasks(n64, program));

    TRY(n64_read_frame(n64, playback->outputs, playback->width, playback->height, &frame));
    frame.rdp_commands = (struct goldpipe_bytes){n64->recorded.data, n64->recorded.size};
    n64->recorded = (struct buffer){0};
    const enum goldpipe_status status = playback->take(playback->user, &frame);
    goldpipe_frame_free(&frame);
    return status;
}

enum goldpipe_status n64_play_program(struct env *env, const struct n64_program *program,
                                      const struct playback *playback)
{
    struct goldpipe_n64 *n64;

    TRY(n64_create(env, &n64));
    const enum goldpipe_status status = play_frame(n64, program, playback);
    goldpipe_n64_destroy(n64);
    return status;
}
