/* Diagnostics. A function that fails logs the cause once and returns a status. A message gives the
 * cause in lower case, without a full stop. One thread at a time may use a logger. */
#ifndef BASE_LOGGER_H
#define BASE_LOGGER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include <goldpipe/status.h>

#include "base/attributes.h"

/* Returns the status of `call` unless it is GOLDPIPE_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const enum goldpipe_status call_status = (call);                                           \
        if (call_status != GOLDPIPE_OK)                                                            \
            return call_status;                                                                    \
    } while (0)

#define LOG_MESSAGE_SIZE 1024
#define LOG_TRACKED_FORMATS 64

/* The vector line that generated the commands from `offset` on. */
struct source_line {
    uint64_t offset;
    const char *file;
    uint32_t line, column;
};

/* Receives the size of each part of a capture that a reader has processed. */
struct progress_observer {
    void (*notify)(void *user, uint64_t byte_count); /* or NULL */
    void *user;
};

struct logger {
    struct goldpipe_reporter reporter;
    bool strict; /* assertions are errors */

    /* What the next diagnostic refers to. The command decoder keeps the offset current. */
    struct goldpipe_place location;
    const struct source_line *lines; /* sorted by offset; they map an offset to a vector line */
    size_t line_count;

    uint32_t related_settings; /* of the next diagnostic only */
    struct progress_observer progress;

    /* Warnings per format string, so that a capture does not repeat one without limit. */
    struct {
        const char *format;
        uint32_t count;
    } repeats[LOG_TRACKED_FORMATS];
};

/* `file` may be NULL. */
struct logger logger_create(struct goldpipe_reporter reporter, const char *file);

/* A reporter that forwards only errors to `target`, which must outlive it. */
struct goldpipe_reporter logger_filter_errors(struct goldpipe_reporter *target);

/* Adds the vector line to a location that was saved from logger->location. */
struct goldpipe_place logger_resolve_location(const struct logger *logger,
                                              struct goldpipe_place location);

/* Attaches a mask of goldpipe_setting values to the next diagnostic. Messages name no command-line
 * option; the command derives its hint from this mask. */
static inline void logger_set_related_settings(struct logger *logger, uint32_t settings)
{
    logger->related_settings = settings;
}

static inline void logger_add_progress(const struct logger *logger, uint64_t byte_count)
{
    if (logger->progress.notify != NULL)
        logger->progress.notify(logger->progress.user, byte_count);
}

/* Whether a warning or an assertion with this format string has been logged. */
bool logger_has_logged(const struct logger *logger, const char *format);

VPRINTF_LIKE(3)
void log_message(struct logger *logger, enum goldpipe_severity severity, const char *format,
                 va_list arguments);
PRINTF_LIKE(2) void log_warning(struct logger *logger, const char *format, ...);
PRINTF_LIKE(2) void log_error(struct logger *logger, const char *format, ...);

/* `return log_failure(logger, GOLDPIPE_BAD_INPUT, "...")`. Macros, so that static analyzers see
 * the status. */
#define log_failure(logger, status, ...) (log_error(logger, __VA_ARGS__), (status))
#define log_no_memory(logger) log_failure(logger, GOLDPIPE_NO_MEMORY, "out of memory")

/* "warning", "assertion" or "error". */
const char *get_severity_name(enum goldpipe_severity severity);

/* Such as "a.vec:3:1" or "a.dff: frame 1, stream offset 0x40". Empty if nothing is known. */
void format_location(const struct goldpipe_place *location, char *text, size_t size);

#endif
