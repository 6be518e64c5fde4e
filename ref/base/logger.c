#include "base/logger.h"

#include <inttypes.h>
#include <stdio.h>

#define LOCATION_TEXT_SIZE 4200
#define MAX_REPEATS 20

struct logger logger_create(struct goldpipe_reporter reporter, const char *file)
{
    return (struct logger){.reporter = reporter, .location = {.file = file, .frame = -1}};
}

static void forward_error(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    const struct goldpipe_reporter *target = user;
    if (diagnostic->severity == GOLDPIPE_ERROR && target->report != NULL)
        target->report(target->user, diagnostic);
}

struct goldpipe_reporter logger_filter_errors(struct goldpipe_reporter *target)
{
    return (struct goldpipe_reporter){forward_error, target};
}

struct goldpipe_place logger_resolve_location(const struct logger *logger,
                                              struct goldpipe_place location)
{
    if (location.space == GOLDPIPE_NO_OFFSET)
        return location;

    size_t preceding = 0; /* the number of lines that start at or before the offset */
    for (size_t end = logger->line_count; preceding < end;) {
        const size_t middle = preceding + (end - preceding) / 2;
        if (logger->lines[middle].offset <= location.offset)
            preceding = middle + 1;
        else
            end = middle;
    }
    if (preceding > 0) {
        location.file = logger->lines[preceding - 1].file;
        location.line = logger->lines[preceding - 1].line;
        location.column = logger->lines[preceding - 1].column;
    }
    return location;
}

void format_location(const struct goldpipe_place *location, char *text, size_t size)
{
    static const char *const spaces[] = {"", "stream offset", "file offset", "address"};
    const char *file = location->file != NULL ? location->file : "";
    char line[32] = "";
    char frame[32] = "";
    char offset[48] = "";

    if (location->line > 0 && location->column > 0)
        (void)snprintf(line, sizeof line, ":%" PRIu32 ":%" PRIu32, location->line,
                       location->column);
    else if (location->line > 0)
        (void)snprintf(line, sizeof line, ":%" PRIu32, location->line);
    if (location->space != GOLDPIPE_NO_OFFSET) {
        if (location->frame >= 0)
            (void)snprintf(frame, sizeof frame, "frame %" PRId32 ", ", location->frame);
        (void)snprintf(offset, sizeof offset, "%s 0x%" PRIx64, spaces[location->space],
                       location->offset);
    }
    const char *separator = *file != '\0' && *offset != '\0' ? ": " : "";
    (void)snprintf(text, size, "%s%s%s%s%s", file, line, separator, frame, offset);
}

const char *get_severity_name(enum goldpipe_severity severity)
{
    static const char *const names[] = {"warning", "assertion", "error"};
    return names[severity];
}

/* The entry of logger->repeats that counts `format`, or the one that it would take. */
static size_t find_repeat_index(const struct logger *logger, const char *format)
{
    size_t index = 0;
    while (index < LOG_TRACKED_FORMATS - 1 && logger->repeats[index].format != NULL &&
           logger->repeats[index].format != format)
        index++;
    return index;
}

bool logger_has_logged(const struct logger *logger, const char *format)
{
    return logger->repeats[find_repeat_index(logger, format)].format == format;
}

/* The number of messages with this format so far, including this one. */
static uint32_t count_repeat(struct logger *logger, const char *format)
{
    const size_t index = find_repeat_index(logger, format);
    logger->repeats[index].format = format;
    return ++logger->repeats[index].count;
}

void log_message(struct logger *logger, enum goldpipe_severity severity, const char *format,
                 va_list arguments)
{
    const uint32_t repeat_count = severity == GOLDPIPE_ERROR ? 1 : count_repeat(logger, format);
    const uint32_t related_settings = logger->related_settings;
    logger->related_settings = 0;
    if (logger->reporter.report == NULL || repeat_count > MAX_REPEATS)
        return;

    char message[LOG_MESSAGE_SIZE];
    char location[LOCATION_TEXT_SIZE];
    char text[LOCATION_TEXT_SIZE + LOG_MESSAGE_SIZE + 64];
    const struct goldpipe_diagnostic diagnostic = {
        severity, logger_resolve_location(logger, logger->location), message, text,
        related_settings};

    (void)vsnprintf(message, sizeof message, format, arguments);
    format_location(&diagnostic.place, location, sizeof location);
    (void)snprintf(text, sizeof text, "%s%s%s: %s%s", location, *location != '\0' ? ": " : "",
                   get_severity_name(severity), message,
                   repeat_count == MAX_REPEATS ? " (further ones of this kind are left out)" : "");
    logger->reporter.report(logger->reporter.user, &diagnostic);
}

void log_warning(struct logger *logger, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_message(logger, GOLDPIPE_WARNING, format, arguments);
    va_end(arguments);
}

void log_error(struct logger *logger, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_message(logger, GOLDPIPE_ERROR, format, arguments);
    va_end(arguments);
}
