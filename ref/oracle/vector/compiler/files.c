/* Vectors are untrusted input: a file name must not leave its search directory, through ".." or
 * a symbolic link, and must have an allowed extension. */
#include "oracle/vector/compiler/files.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "oracle/io/file.h"
#include "oracle/io/path.h"
#include "oracle/vector/preprocessor/preprocessor.h"

#define COMMON_DIRECTORY "common/"
#define MAX_PARENT_LEVELS 4

/* Copies a malloc'd string to the program's arena, and frees it. */
static const char *move_to_arena(struct compiler *c, char *text)
{
    if (text == NULL)
        raise_on_failure(c, log_no_memory(c->logger));
    char *copy = text != NULL ? arena_allocate(&c->program->arena, strlen(text) + 1) : NULL;
    if (copy != NULL)
        memcpy(copy, text, strlen(text) + 1);
    free(text);
    if (copy == NULL)
        raise_on_failure(c, log_no_memory(c->logger));
    return copy;
}

static bool has_extension(const char *name, const char *extensions)
{
    const char *extension = strrchr(name, '.');
    const char *found = extension != NULL ? strstr(extensions, extension) : NULL;
    return found != NULL && (found[strlen(extension)] == ' ' || found[strlen(extension)] == '\0');
}

/* Validates the name, converts backslashes, and strips a leading "./", or "../" before
 * "common/". */
static const char *normalize_name(struct compiler *c, struct source_location location,
                                  const char *raw_name)
{
    char *name = compiler_copy_string(c, raw_name, strlen(raw_name));
    for (char *at = name; *at != '\0'; at++) {
        if ((uint8_t)*at < ' ')
            raise_error(c, location, "a file name may not contain a control character");
        *at = (char)(*at == '\\' ? '/' : *at);
    }
    name += text_starts_with(name, "./") ? 2 : 0;
    char *without_parents = name;
    while (text_starts_with(without_parents, "../"))
        without_parents += 3;
    name = text_starts_with(without_parents, COMMON_DIRECTORY) ? without_parents : name;

    if (name[0] == '/' || name[0] == '.' || strstr(name, "/.") != NULL || strchr(name, ':') != NULL)
        raise_error(c, location,
                    "file '%s' is outside the allowed directories: a vector may read only "
                    "non-hidden files under its own directory or a 'common' directory",
                    raw_name);
    return name;
}

struct resolved_file {
    const char *path, *resolved; /* NULL if there is no such file */
};

static struct resolved_file find_in_directory(struct compiler *c, struct source_location location,
                                              const char *directory, const char *name,
                                              const char *extensions)
{
    const char *path = move_to_arena(c, path_join(directory, name));
    if (path_get_type(path) != PATH_FILE)
        return (struct resolved_file){NULL};
    const char *resolved = move_to_arena(c, path_resolve(path));
    if (path_get_relative(move_to_arena(c, path_resolve(directory)), resolved) == NULL ||
        !has_extension(resolved, extensions))
        raise_error(c, location,
                    "file '%s' is outside the allowed directories or extensions after resolving "
                    "symbolic links",
                    name);
    return (struct resolved_file){path, resolved};
}

/* Avoids ".." where possible, to keep the paths in messages short. */
static const char *get_parent_directory(struct compiler *c, const char *directory)
{
    const char *last = path_get_basename(directory);
    const bool is_plain = *last != '\0' && strcmp(last, ".") != 0 && strcmp(last, "..") != 0;
    return move_to_arena(c, is_plain ? path_get_directory(directory) : path_join(directory, ".."));
}

static const char *get_vector_directory(struct compiler *c)
{
    return move_to_arena(c, path_get_directory(c->main_file));
}

/* `directory` relative to the vector's directory, or NULL if it is outside. */
static const char *get_project_path(struct compiler *c, const char *directory)
{
    if (c->vector->path == NULL)
        return NULL;
    const char *root = move_to_arena(c, path_resolve(get_vector_directory(c)));
    const char *resolved = move_to_arena(c, path_resolve(directory));
    return strcmp(root, resolved) == 0 ? "" : path_get_relative(root, resolved);
}

/* Applies each leading "../" of *name to *directory, while that is below the vector's directory. */
static void consume_parent_components(struct compiler *c, const char **directory, const char **name)
{
    for (; text_starts_with(*name, "../"); *name += 3) {
        const char *relative = get_project_path(c, *directory);
        if (relative == NULL || *relative == '\0')
            return;
        const char *slash = strrchr(relative, '/');
        *directory = get_vector_directory(c);
        if (slash != NULL)
            *directory = move_to_arena(
                c, path_join(*directory,
                             compiler_copy_string(c, relative, (size_t)(slash - relative))));
    }
}

/* Searches the directories of include_path, then the vector's directory. */
static struct resolved_file find_in_project(struct compiler *c, struct source_location location,
                                            const char *name, const char *extensions)
{
    struct resolved_file found = {NULL};
    for (size_t i = 0; i < c->include_directory_count && found.path == NULL; i++)
        found = find_in_directory(c, location, c->include_directories[i], name, extensions);
    if (found.path == NULL && c->vector->path != NULL)
        found = find_in_directory(c, location, get_vector_directory(c), name, extensions);
    return found;
}

static struct resolved_file resolve_file_name(struct compiler *c, struct source_location location,
                                              const char *raw_name, const char *extensions)
{
    compiler_set_log_location(c, location);
    if (++c->file_count > VECTOR_FILE_COUNT_LIMIT)
        raise_limit_error(c, location, "files named by a vector", VECTOR_FILE_COUNT_LIMIT);
    const char *directory = move_to_arena(c, path_get_directory(location.file));
    if (strstr(raw_name, "../" COMMON_DIRECTORY) == NULL)
        consume_parent_components(c, &directory, &raw_name);
    const char *name = normalize_name(c, location, raw_name);
    if (!has_extension(name, extensions))
        raise_error(c, location, "the name '%s' must end in %s%s", raw_name,
                    strchr(extensions, ' ') != NULL ? "one of " : "", extensions);

    struct resolved_file found = {NULL};
    if (location.file != c->main_file || c->vector->path != NULL) {
        const int levels = text_starts_with(name, COMMON_DIRECTORY) ? MAX_PARENT_LEVELS : 0;
        for (int level = 0; level <= levels && found.path == NULL; level++) {
            found = find_in_directory(c, location, directory, name, extensions);
            directory = get_parent_directory(c, directory);
        }
    }
    if (found.path == NULL && c->vector->suite_directory != NULL) {
        const char *system = c->system == GOLDPIPE_GX ? "gx" : "n64";
        found = find_in_directory(c, location,
                                  move_to_arena(c, path_join(c->vector->suite_directory, system)),
                                  name, extensions);
    }
    if (found.path == NULL)
        found = find_in_project(c, location, name, extensions);
    if (found.path != NULL && c->metadata != NULL &&
        !strings_contain(&c->metadata->files, found.path))
        strings_add(&c->metadata->files, found.path);
    return found;
}

static _Noreturn void raise_not_found(struct compiler *c, struct source_location location,
                                      const char *name)
{
    raise_error(c, location,
                "file '%s' not found in this file's directory, the suite, the include_path or the "
                "vector's directory",
                name);
}

const char *find_data_file(struct compiler *c, struct source_location location, const char *name,
                           const char *extensions)
{
    const char *path = resolve_file_name(c, location, name, extensions).path;
    if (path == NULL)
        raise_not_found(c, location, name);
    return path;
}

void add_include_directory(struct compiler *c, struct source_location location, const char *name)
{
    compiler_set_log_location(c, location);
    if (c->include_directory_count == VECTOR_INCLUDE_DIRECTORY_LIMIT)
        raise_limit_error(c, location, "directories in include_path",
                          VECTOR_INCLUDE_DIRECTORY_LIMIT);
    const char *relative = strcmp(name, ".") == 0 ? name : normalize_name(c, location, name);
    const char *path = move_to_arena(c, path_join(get_vector_directory(c), relative));
    if (path_get_type(path) != PATH_DIRECTORY || get_project_path(c, path) == NULL)
        raise_error(c, location, "include_path '%s' is not a directory under the vector's own",
                    name);
    c->include_directories[c->include_directory_count++] = path;
}

/* The declarations of these headers are built in. */
static bool is_sdk_header(const char *name)
{
    static const char *const prefixes[] = {"PR/",         "ultra64.h",    "gbi.h",    "mbi.h",
                                           "gu.h",        "nusys.h",      "dolphin/", "dolphin.h",
                                           "revolution/", "revolution.h", "ogc/",     "gccore.h"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(name, prefixes[i]))
            return has_extension(name, ".h");
    return false;
}

void include_source_file(struct compiler *c, struct source_location location, const char *name,
                         enum include_mode mode)
{
    struct preprocessor *preprocessor = c->preprocessor;
    if (is_sdk_header(name))
        return;
    const struct resolved_file found = resolve_file_name(c, location, name, ".inc .c .h");
    if (found.path == NULL && (mode == INCLUDE_ALWAYS || !has_extension(name, ".h")))
        raise_not_found(c, location, name);
    if (found.path == NULL && c->is_first_pass)
        log_warning(c->logger, "header '%s' not found, and skipped", name);
    if (found.path == NULL ||
        (mode == INCLUDE_ONCE && strings_contain(&c->included_paths, found.resolved)))
        return;
    if (preprocessor->source_count > VECTOR_INCLUDE_DEPTH_LIMIT)
        raise_limit_error(c, location, "nested includes", VECTOR_INCLUDE_DEPTH_LIMIT);
    if (mode == INCLUDE_ONCE)
        strings_add(&c->included_paths, found.resolved);

    buffer_free(&c->scratch);
    raise_on_failure(c, file_read(c->logger, found.path, FILE_TEXT_LIMIT, &c->scratch));
    const size_t size = c->scratch.size;
    char *text = memcpy(compiler_allocate(c, &c->persistent_arena, size + 1),
                        buffer_get_text(&c->scratch), size);
    preprocessor->sources[preprocessor->source_count] = source_create(found.path, text, size, 1);
    preprocessor->sources[preprocessor->source_count++].outer_conditional_count =
        preprocessor->conditional_count;
}
