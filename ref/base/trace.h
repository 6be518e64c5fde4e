/* Writing a trace. Call the rest only after `is_tracing`, and never inside a lane loop. */
#ifndef BASE_TRACE_H
#define BASE_TRACE_H

#include "base/env.h"

static inline bool is_tracing(const struct env *env, enum goldpipe_subject subject)
{
    return env->trace != NULL && env->trace->subject == subject;
}

/* Whether the trace selects this vertex or triangle. */
static inline bool is_tracing_item(const struct env *env, enum goldpipe_subject subject,
                                   uint32_t index)
{
    return is_tracing(env, subject) &&
           (env->trace->index == index || env->trace->index == GOLDPIPE_TRACE_ALL);
}

/* Starts a group. `location` was saved from env->logger.location, or is NULL. */
PRINTF_LIKE(3)
void trace_open(const struct env *env, const struct goldpipe_place *location, const char *format,
                ...);
void trace_close(const struct env *env);

/* One to four numbers. */
#define TRACE_RAW(...)                                                                             \
    (const int64_t[]){__VA_ARGS__}, sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t)
#define trace_integer(env, name, ...)                                                              \
    trace_numbers(env, name, GOLDPIPE_INTEGER, 0, TRACE_RAW(__VA_ARGS__))
#define trace_hex(env, name, ...) trace_numbers(env, name, GOLDPIPE_HEX, 0, TRACE_RAW(__VA_ARGS__))
#define trace_fixed(env, name, fraction_bits, ...)                                                 \
    trace_numbers(env, name, GOLDPIPE_FIXED, fraction_bits, TRACE_RAW(__VA_ARGS__))
#define trace_binary32(env, name, ...)                                                             \
    trace_numbers(env, name, GOLDPIPE_BINARY32, 0, TRACE_RAW(__VA_ARGS__))
#define trace_rgba(env, name, ...)                                                                 \
    trace_numbers(env, name, GOLDPIPE_RGBA, 0, TRACE_RAW(__VA_ARGS__))
void trace_numbers(const struct env *env, const char *name, enum goldpipe_format format,
                   uint32_t fraction_bits, const int64_t *raw, size_t count);

/* A number with its name. `names` lists those of 0, 1, 2... with a space between them, and "-"
 * for a value without one; it may be NULL. */
void trace_named(const struct env *env, const char *name, int64_t number, const char *names);

PRINTF_LIKE(3) void trace_text(const struct env *env, const char *name, const char *format, ...);
void trace_location(const struct env *env, const char *name, struct goldpipe_place location);

#endif
