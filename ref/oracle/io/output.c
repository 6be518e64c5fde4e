#include "oracle/io/output.h"

#include <string.h>

#include "oracle/io/path.h"
#include "oracle/io/platform.h"

static bool has_signature(const struct output_kind *kind, const struct existing_file *file)
{
    char text[OUTPUT_HEAD_SIZE + 1];
    size_t length = 0;
    for (size_t i = 0; i < file->head_size; i++) {
        if (file->head[i] != '\r')
            text[length++] = (char)file->head[i];
    }
    text[length] = '\0';

    bool has_marker = kind->markers[0] == NULL;
    for (size_t i = 0; i < OUTPUT_MAX_MARKERS && kind->markers[i] != NULL; i++)
        has_marker |= strstr(text, kind->markers[i]) != NULL;
    return has_marker && (kind->prefix == NULL || text_starts_with(text, kind->prefix));
}

static bool is_standard_stream(const char *path)
{
    const struct file_identity file = platform_get_identity(path);
    return is_same_file(file, platform_get_stream_identity(stdout)) ||
           is_same_file(file, platform_get_stream_identity(stderr));
}

enum goldpipe_status output_check(struct logger *logger, const struct file_guard *inputs,
                                  const struct output_kind *kind, const char *path,
                                  const struct buffer *replacement)
{
    TRY(file_guard_check(logger, inputs, path));
    if (path_get_type(path) != PATH_FILE || is_standard_stream(path))
        return GOLDPIPE_OK;

    struct existing_file file = {.path = path, .replacement = replacement};
    TRY(file_read_head(logger, path, file.head, sizeof file.head, &file.head_size, &file.size));
    if (file.head_size == 0)
        return GOLDPIPE_OK;
    enum goldpipe_status status = to_match_status(has_signature(kind, &file));
    if (status == GOLDPIPE_OK && kind->recognize != NULL)
        status = kind->recognize(&file);
    if (status == GOLDPIPE_NO_MEMORY)
        return log_no_memory(logger);
    if (status != GOLDPIPE_OK)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "'%s' exists and is not %s that goldpipe wrote; remove it, or specify "
                           "another output path",
                           path, kind->description);
    return GOLDPIPE_OK;
}

/* The directories are created first, because "new/../file" names a file only once "new" exists. */
enum goldpipe_status output_write(struct logger *logger, const struct file_guard *inputs,
                                  const struct output_kind *kind, const char *path,
                                  const struct buffer *contents)
{
    if (contents->failed)
        return log_no_memory(logger);
    TRY(directory_create_parents(logger, path));
    TRY(output_check(logger, inputs, kind, path, contents));
    return file_write_buffer(logger, path, contents);
}
