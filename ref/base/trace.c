#include "base/trace.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/bits.h"

#define TEXT_SIZE 512

void trace_open(const struct env *env, const struct goldpipe_place *location, const char *format,
                ...)
{
    char name[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);

    struct goldpipe_place resolved;
    if (location != NULL)
        resolved = logger_resolve_location(&env->logger, *location);
    env->trace->open(env->trace->user, name, location != NULL ? &resolved : NULL);
}

void trace_close(const struct env *env)
{
    env->trace->close(env->trace->user);
}

void trace_numbers(const struct env *env, const char *name, enum goldpipe_format format,
                   uint32_t fraction_bits, const int64_t *raw, size_t count)
{
    struct goldpipe_value value = {
        .name = name, .format = format, .count = (uint32_t)count, .fraction_bits = fraction_bits};
    assert(count <= COUNT_OF(value.raw));
    memcpy(value.raw, raw, count * sizeof *raw);
    env->trace->value(env->trace->user, &value);
}

void trace_named(const struct env *env, const char *name, int64_t number, const char *names)
{
    struct goldpipe_value value = {
        .name = name, .format = GOLDPIPE_INTEGER, .count = 1, .raw = {number}};
    char text[TEXT_SIZE];

    for (int64_t skipped = 0; names != NULL && skipped < number; skipped++) {
        names = strchr(names, ' ');
        names = names != NULL ? names + 1 : NULL;
    }
    if (names != NULL && number >= 0 && *names != '-') {
        (void)snprintf(text, sizeof text, "%.*s", (int)strcspn(names, " "), names);
        value.text = text;
    }
    env->trace->value(env->trace->user, &value);
}

void trace_text(const struct env *env, const char *name, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const struct goldpipe_value value = {.name = name, .format = GOLDPIPE_TEXT, .text = text};
    env->trace->value(env->trace->user, &value);
}

void trace_location(const struct env *env, const char *name, struct goldpipe_place location)
{
    const struct goldpipe_value value = {.name = name,
                                         .format = GOLDPIPE_PLACE,
                                         .place = logger_resolve_location(&env->logger, location)};
    env->trace->value(env->trace->user, &value);
}
