#include "oracle/io/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "oracle/io/platform.h"

enum path_type path_get_type(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return PATH_ABSENT;
    if (S_ISDIR(info.st_mode))
        return PATH_DIRECTORY;
    return S_ISREG(info.st_mode) ? PATH_FILE : PATH_OTHER;
}

bool path_is_absolute(const char *path)
{
    return platform_is_absolute(path);
}

const char *path_get_basename(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !platform_is_separator(name[-1]))
        name--;
    return name;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot + 1, extension) == 0;
}

char *path_get_directory(const char *path)
{
    int length = (int)(path_get_basename(path) - path);
    while (length > 1 && platform_is_separator(path[length - 1]))
        length--;
    return length == 0 ? strdup(".") : text_format("%.*s", length, path);
}

char *path_join(const char *directory, const char *name)
{
    if (path_is_absolute(name) || strcmp(directory, ".") == 0)
        return strdup(name);
    return text_format("%s%s%s", directory, *path_get_basename(directory) == '\0' ? "" : "/", name);
}

char *path_join_sibling(const char *path, const char *name)
{
    return text_format("%.*s%s", path_is_absolute(name) ? 0 : (int)(path_get_basename(path) - path),
                       path, name);
}

char *path_resolve(const char *path)
{
    return platform_resolve(path);
}

const char *path_get_relative(const char *directory, const char *path)
{
    if (!text_starts_with(path, directory))
        return NULL;
    const char *rest = path + strlen(directory);
    if (*path_get_basename(directory) == '\0') /* the root */
        return rest;
    return platform_is_separator(*rest) ? rest + 1 : NULL;
}

/* Resolves the longest existing prefix of `path`. */
static char *resolve_existing_prefix(const char *path)
{
    char *prefix = strdup(path);
    while (prefix != NULL && path_get_type(prefix) == PATH_ABSENT &&
           path_get_basename(prefix) > prefix) {
        char *parent = path_get_directory(prefix);
        free(prefix);
        prefix = parent;
    }
    char *resolved =
        prefix != NULL ? path_resolve(path_get_type(prefix) == PATH_ABSENT ? "." : prefix) : NULL;
    free(prefix);
    return resolved;
}

enum goldpipe_status path_require_inside(struct logger *logger, const char *directory,
                                         const char *path)
{
    char *root = resolve_existing_prefix(directory);
    char *target = root != NULL ? resolve_existing_prefix(path) : NULL;
    enum goldpipe_status status = GOLDPIPE_OK;
    if (target == NULL)
        status = log_failure(logger, errno == ENOMEM ? GOLDPIPE_NO_MEMORY : GOLDPIPE_IO,
                             "cannot resolve '%s': %s", path, strerror(errno));
    else if (strcmp(root, target) != 0 && path_get_relative(root, target) == NULL)
        status = log_failure(logger, GOLDPIPE_BAD_INPUT, "'%s' resolves outside the directory '%s'",
                             path, directory);
    free(root);
    free(target);
    return status;
}

char *path_get_executable(void)
{
    return platform_get_executable_path();
}

enum goldpipe_status directory_create(struct logger *logger, const char *directory)
{
    if (path_get_type(directory) == PATH_DIRECTORY)
        return GOLDPIPE_OK;
    char *part = strdup(directory);
    if (part == NULL)
        return log_no_memory(logger);

    /* A failure to create a parent is reported when creating `directory` itself. */
    for (size_t i = 0; directory[i] != '\0'; i++) {
        if (i > 0 && platform_is_separator(directory[i])) {
            part[i] = '\0';
            (void)platform_create_directory(part);
            part[i] = directory[i];
        }
    }
    free(part);
    const int cause = platform_create_directory(directory) ? 0 : errno;
    if (path_get_type(directory) != PATH_DIRECTORY)
        return log_failure(logger, GOLDPIPE_IO, "cannot create the directory '%s': %s", directory,
                           strerror(cause));
    return GOLDPIPE_OK;
}

enum goldpipe_status directory_create_parents(struct logger *logger, const char *path)
{
    char *directory = path_get_directory(path);
    if (directory == NULL)
        return log_no_memory(logger);
    const enum goldpipe_status status = directory_create(logger, directory);
    free(directory);
    return status;
}

struct walk {
    struct logger *logger;
    const char *suffix;
    struct strings *paths;
    struct file_identity ancestors[DIRECTORY_DEPTH_LIMIT];
};

static enum goldpipe_status walk_directory(struct walk *walk, const char *directory,
                                           const char *relative, size_t depth);

static enum goldpipe_status walk_entry(struct walk *walk, const char *directory,
                                       const char *relative, const char *name, size_t depth)
{
    char *path = path_join(directory, name);
    char *relative_path = path_join(relative, name);
    enum goldpipe_status status = GOLDPIPE_OK;

    if (path == NULL || relative_path == NULL)
        status = log_no_memory(walk->logger);
    else if (path_get_type(path) == PATH_DIRECTORY)
        status = walk_directory(walk, path, relative_path, depth + 1);
    else if (text_ends_with(name, walk->suffix))
        strings_add(walk->paths, relative_path);
    free(path);
    free(relative_path);
    return status;
}

static enum goldpipe_status walk_directory(struct walk *walk, const char *directory,
                                           const char *relative, size_t depth)
{
    if (depth == DIRECTORY_DEPTH_LIMIT)
        return log_failure(walk->logger, GOLDPIPE_LIMIT,
                           "'%s' exceeds the limit of %d nested directories", directory,
                           DIRECTORY_DEPTH_LIMIT);
    walk->ancestors[depth] = platform_get_identity(directory);
    for (size_t i = 0; i < depth; i++) {
        if (is_same_file(walk->ancestors[i], walk->ancestors[depth]))
            return GOLDPIPE_OK;
    }

    DIR *entries = opendir(directory);
    if (entries == NULL)
        return log_failure(walk->logger, GOLDPIPE_IO, "cannot read the directory '%s': %s",
                           directory, strerror(errno));
    enum goldpipe_status status = GOLDPIPE_OK;
    for (const struct dirent *entry; status == GOLDPIPE_OK && (entry = readdir(entries)) != NULL;) {
        if (entry->d_name[0] != '.')
            status = walk_entry(walk, directory, relative, entry->d_name, depth);
    }
    closedir(entries);
    return status;
}

enum goldpipe_status directory_walk(struct logger *logger, const char *directory,
                                    const char *suffix, struct strings *paths)
{
    struct walk walk = {logger, suffix, paths};
    TRY(walk_directory(&walk, directory, ".", 0));
    strings_sort(paths);
    return paths->items.failed ? log_no_memory(logger) : GOLDPIPE_OK;
}
