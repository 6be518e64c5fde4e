/* The environment of one render: the parts that every unit of a pipeline shares. Each part has a
 * header of its own. Only the thread that decodes commands may use an env. */
#ifndef BASE_ENV_H
#define BASE_ENV_H

#include "base/cpu.h"
#include "base/logger.h"
#include "base/rules.h"
#include "base/variation.h"
#include "base/work_budget.h"

struct env {
    struct logger logger;
    struct rule_state rules;
    struct variation variation;
    struct cpu_config cpu;
    struct work_budget work;
    bool has_undefined;                 /* the image may depend on variation.reading */
    bool has_noise;                     /* a cause of has_undefined is a random number generator */
    const void *command_observer;       /* see the console's command_observer.h; or NULL */
    const struct goldpipe_trace *trace; /* while the traced frame is drawn, otherwise NULL */
};

/* `options` may be NULL. */
enum goldpipe_status env_init(const struct goldpipe_options *options, struct env *env);
/* Default options, one thread and the baseline instruction set. `file` may be NULL. */
struct env env_create_minimal(struct goldpipe_reporter reporter, const char *file);

/* Copies what a render recorded in `rendered` about the rules and readings that it depends on. */
static inline void env_copy_usage(struct env *env, const struct env *rendered)
{
    env->rules.consulted = rendered->rules.consulted;
    env->has_undefined = rendered->has_undefined;
    env->has_noise = rendered->has_noise;
}

static inline bool env_query_rule(struct env *env, enum rule rule)
{
    return rule_state_query(&env->rules, rule);
}

static inline enum goldpipe_status env_spend_work(struct env *env, uint64_t cost)
{
    return work_budget_spend(&env->work, &env->logger, cost);
}

/* Diagnostics about the current command. During a disassembly, a warning or an assertion becomes a
 * value of that command's group instead. */
PRINTF_LIKE(2) void env_warn(struct env *env, const char *format, ...);
/* A condition that the SDK's debug build asserts. GOLDPIPE_OK unless logger.strict is set. */
PRINTF_LIKE(2) enum goldpipe_status env_assert(struct env *env, const char *format, ...);
/* The current command's result is undefined; the caller goes on with env->variation.reading. It
 * warns once for each `format`, and returns GOLDPIPE_OK unless logger.strict is set. */
PRINTF_LIKE(2) enum goldpipe_status env_report_undefined(struct env *env, const char *format, ...);
#define env_fail(env, status, ...) log_failure(&(env)->logger, status, __VA_ARGS__)
#define env_no_memory(env) log_no_memory(&(env)->logger)

#endif
