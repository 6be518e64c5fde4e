#include "oracle/results/status_file.h"

#include <string.h>

#include "base/bits.h"
#include "oracle/io/file.h"

#define MAX_LINE_SIZE 256

static const struct {
    const char *keyword, *message;
    const char *cause; /* NULL for a skip */
} statuses[] = {
    {"skipped", "the backend skipped it", NULL},
    {"failed", "the backend failed to draw it", "backend-failed"},
    {"crashed", "the backend crashed", "backend-crashed"},
    {"timed out", "the backend timed out", "backend-timed-out"},
};

enum goldpipe_status status_file_read(struct logger *logger, const char *path,
                                      struct result *result)
{
    char head[MAX_LINE_SIZE + 1] = {0};
    size_t head_size = 0;
    uint64_t file_size = 0;
    TRY(file_read_head(logger, path, head, MAX_LINE_SIZE, &head_size, &file_size));
    char *line = head + text_get_bom_length(head, head_size);
    line[strcspn(line, "\r\n")] = '\0';

    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (!text_starts_with(line, statuses[i].keyword))
            continue;
        result->outcome = statuses[i].cause != NULL ? RESULT_FAIL : RESULT_SKIP;
        buffer_printf(&result->texts[TEXT_MESSAGE], "%s%s", statuses[i].message,
                      line + strlen(statuses[i].keyword));
        if (statuses[i].cause != NULL)
            strings_add(&result->causes, statuses[i].cause);
        return GOLDPIPE_OK;
    }
    return log_failure(logger, GOLDPIPE_BAD_INPUT,
                       "the status file '%s' does not start with skipped, failed, crashed or "
                       "timed out",
                       path);
}

bool result_is_without_image(const struct result *result)
{
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (statuses[i].cause != NULL && strings_contain(&result->causes, statuses[i].cause))
            return true;
    }
    return result->outcome == RESULT_MISSING;
}
