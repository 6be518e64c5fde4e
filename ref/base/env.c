#include "base/env.h"

#include <stdio.h>

struct env env_create_minimal(struct goldpipe_reporter reporter, const char *file)
{
    return (struct env){.logger = logger_create(reporter, file),
                        .cpu = {.thread_count = 1, .isa = GOLDPIPE_ISA_BASELINE}};
}

enum goldpipe_status env_init(const struct goldpipe_options *options, struct env *env)
{
    static const struct goldpipe_options defaults;
    if (options == NULL)
        options = &defaults;

    *env = env_create_minimal(options->reporter, NULL);
    env->logger.strict = options->strict;
    env->rules.active = get_active_rules(options->profile, &options->deviations);
    env->trace = options->trace;
    return cpu_configure(&env->logger, options, &env->cpu);
}

VPRINTF_LIKE(3)
static void report_command(struct env *env, enum goldpipe_severity severity, const char *format,
                           va_list arguments)
{
    const bool disassembling = env->trace != NULL && env->trace->subject == GOLDPIPE_TRACE_COMMANDS;
    if (!disassembling || severity == GOLDPIPE_ERROR) {
        log_message(&env->logger, severity, format, arguments);
        return;
    }

    char message[LOG_MESSAGE_SIZE];
    (void)vsnprintf(message, sizeof message, format, arguments);
    const struct goldpipe_value value = {
        .name = get_severity_name(severity), .format = GOLDPIPE_TEXT, .text = message};
    env->trace->value(env->trace->user, &value);
}

void env_warn(struct env *env, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_command(env, GOLDPIPE_WARNING, format, arguments);
    va_end(arguments);
}

enum goldpipe_status env_assert(struct env *env, const char *format, ...)
{
    const bool strict = env->logger.strict;
    va_list arguments;
    va_start(arguments, format);
    report_command(env, strict ? GOLDPIPE_ERROR : GOLDPIPE_ASSERTION, format, arguments);
    va_end(arguments);
    return strict ? GOLDPIPE_BAD_INPUT : GOLDPIPE_OK;
}

enum goldpipe_status env_report_undefined(struct env *env, const char *format, ...)
{
    const bool strict = env->logger.strict;
    env->has_undefined = true;
    if (!strict && logger_has_logged(&env->logger, format))
        return GOLDPIPE_OK;

    va_list arguments;
    va_start(arguments, format);
    report_command(env, strict ? GOLDPIPE_ERROR : GOLDPIPE_WARNING, format, arguments);
    va_end(arguments);
    return strict ? GOLDPIPE_NOT_MODELLED : GOLDPIPE_OK;
}
