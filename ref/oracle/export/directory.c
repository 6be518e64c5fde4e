#include "oracle/export/directory.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/io/path.h"

static bool resolves_inside(const char *directory, const char *path)
{
    char *root = path_resolve(directory);
    char *target = path_resolve(path);
    const bool is_inside =
        root != NULL && target != NULL && path_get_relative(root, target) != NULL;
    free(root);
    free(target);
    return is_inside;
}

/* Each component of `path` from offset `start` must be absent, or have the expected type and
 * resolve inside `directory`. */
static enum goldpipe_status check_components(struct logger *logger, const char *directory,
                                             char *path, size_t start)
{
    for (char *end = path + start; *end != '\0';) {
        end += 1 + strcspn(end + 1, "/");
        const char next = *end;
        *end = '\0';
        const enum path_type kind = path_get_type(path);
        if (kind == PATH_ABSENT) {
            *end = next;
            return GOLDPIPE_OK;
        }
        if (kind != (next == '\0' ? PATH_FILE : PATH_DIRECTORY))
            return log_failure(logger, GOLDPIPE_BAD_INPUT, "'%s' exists and is not a %s", path,
                               next == '\0' ? "regular file" : "directory");
        if (!resolves_inside(directory, path))
            return log_failure(logger, GOLDPIPE_BAD_INPUT,
                               "'%s' is a link that resolves outside the output directory", path);
        *end = next;
    }
    return GOLDPIPE_OK;
}

enum action { CHECK, REMOVE, WRITE };

static enum goldpipe_status apply_action_to_path(struct logger *logger, enum action action,
                                                 const char *directory, char *path,
                                                 const struct export_file *file,
                                                 const struct file_guard *inputs)
{
    if (action == CHECK) {
        TRY(check_components(logger, directory, path, strlen(path) - strlen(file->name)));
        return output_check(logger, inputs, file->kind, path, &file->contents);
    }
    if (action == REMOVE)
        return file_remove(logger, path);
    TRY(directory_create_parents(logger, path));
    return file_write_buffer(logger, path, &file->contents);
}

static enum goldpipe_status apply_action(struct logger *logger, enum action action,
                                         const char *directory, const struct export_file *file,
                                         const struct file_guard *inputs)
{
    char *path = path_join(directory, file->name);
    if (path == NULL)
        return log_no_memory(logger);
    const enum goldpipe_status status =
        apply_action_to_path(logger, action, directory, path, file, inputs);
    free(path);
    return status;
}

enum goldpipe_status export_write_directory(struct logger *logger, const char *directory,
                                            const struct export_file *files, size_t count,
                                            const struct file_guard *inputs)
{
    TRY(directory_create(logger, directory)); /* "new/.." resolves only once "new" exists */
    for (size_t i = 0; i < count; i++)
        TRY(apply_action(logger, CHECK, directory, &files[i], inputs));
    TRY(apply_action(logger, REMOVE, directory, &files[count - 1], inputs));
    for (size_t i = 0; i < count; i++)
        TRY(apply_action(logger, WRITE, directory, &files[i], inputs));
    return GOLDPIPE_OK;
}
