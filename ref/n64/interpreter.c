/* Runs a task on the RSP interpreter. The interpreter knows nothing of display lists, so the
 * location of a diagnostic or a trace is an offset into the RDP commands. */
#include <inttypes.h>

#include "n64/context.h"

static enum goldpipe_status send_word(void *user, uint64_t word)
{
    struct goldpipe_n64 *n64 = user;
    uint8_t bytes[8];

    store_be64(bytes, word);
    const enum goldpipe_status status = goldpipe_n64_feed_rdp(n64, bytes, sizeof bytes);
    n64->env->logger.location.space = GOLDPIPE_NO_OFFSET;
    return status;
}

static bool needs_model(const struct goldpipe_trace *trace)
{
    return trace != NULL &&
           (trace->subject == GOLDPIPE_TRACE_VERTEX || trace->subject == GOLDPIPE_TRACE_TRIANGLE ||
            trace->view == GOLDPIPE_VIEW_REJECTION_BOX);
}

enum goldpipe_status n64_interpret_task(struct goldpipe_n64 *n64, const struct rsp_task *task)
{
    struct env *env = n64->env;

    env->logger.location.space = GOLDPIPE_NO_OFFSET;
    if (needs_model(env->trace)) {
        logger_set_related_settings(&env->logger, GOLDPIPE_SETTING_RSP);
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "the task runs on the RSP interpreter, which traces pixels and RDP "
                        "commands; vertices, triangles and the rejection box need a model");
    }
    struct rsp *rsp;
    TRY(rsp_create(env, &n64->rdram, (struct rsp_command_sink){send_word, n64}, &rsp));
    const enum goldpipe_status status = rsp_run_task(rsp, task);
    rsp_destroy(rsp);
    TRY(status);
    if (n64->pending_word_count > 0)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "the microcode halts in the middle of the RDP command %016" PRIx64,
                        n64->command[0]);
    return GOLDPIPE_OK;
}
