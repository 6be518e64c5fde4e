#include "oracle/suite/golden_paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <goldpipe/n64.h>

#include "oracle/io/path.h"
#include "oracle/suite/cases.h"

char *golden_format_path(const char *stem, enum golden_form form, const char *microcode,
                         enum goldpipe_profile profile, const char *extension)
{
    const char *profile_name = goldpipe_profile_name(profile);
    const bool has_both = form == GOLDEN_PER_MICROCODE_AND_PROFILE;
    const bool has_microcode = microcode != NULL && (has_both || form == GOLDEN_PER_MICROCODE);
    const bool has_profile = profile_name != NULL && (has_both || form == GOLDEN_PER_PROFILE);
    return text_format("%s%s%s%s%s%s", stem, has_microcode ? "." : "",
                       has_microcode ? microcode : "", has_profile ? "." : "",
                       has_profile ? profile_name : "", extension);
}

char *golden_find_path(const struct suite_entry *entry, const char *microcode,
                       enum goldpipe_profile profile)
{
    enum golden_form form =
        microcode != NULL ? GOLDEN_PER_MICROCODE_AND_PROFILE : GOLDEN_PER_PROFILE;
    for (;; form++) {
        char *path = golden_format_path(entry->golden_stem, form, microcode, profile, ".png");
        if (path == NULL || form == GOLDEN_SHARED || path_get_type(path) != PATH_ABSENT)
            return path;
        free(path);
    }
}

void golden_list_paths(const struct suite_entry *entry, enum goldpipe_system system,
                       struct strings *paths)
{
    /* Index microcode_count gives NULL, which is the forms without a microcode. */
    const size_t microcode_count = goldpipe_microcode_count();
    for (size_t i = system == GOLDPIPE_N64 ? 0 : microcode_count; i <= microcode_count; i++) {
        for (enum goldpipe_profile profile = 0; profile <= GOLDPIPE_DOCUMENTED; profile++) {
            char *path = golden_format_path(entry->golden_stem, GOLDEN_PER_MICROCODE_AND_PROFILE,
                                            get_microcode_suffix(i), profile, ".png");
            if (path == NULL || path_get_type(path) != PATH_ABSENT)
                strings_add_owned(paths, path);
            else
                free(path);
        }
    }
}

static const char *get_extension_suffix(size_t index)
{
    return index == 0 ? "png" : NULL;
}

void golden_strip_suffix(char *name, enum golden_suffix suffix)
{
    static const char *(*const getters[SUFFIX_COUNT])(size_t index) = {
        [SUFFIX_EXTENSION] = get_extension_suffix,
        [SUFFIX_PROFILE] = get_profile_suffix,
        [SUFFIX_MICROCODE] = get_microcode_suffix,
    };
    const char *text;
    for (size_t i = 0; (text = getters[suffix](i)) != NULL; i++) {
        const size_t length = strlen(text) + 1;
        if (strlen(name) <= length || !text_ends_with(name, text))
            continue;
        char *dot = name + strlen(name) - length;
        if (*dot == '.') {
            *dot = '\0';
            return;
        }
    }
}

enum goldpipe_status golden_require_inside_root(struct logger *logger,
                                                const struct suite_entry *entry,
                                                enum goldpipe_system system)
{
    struct strings paths = {0};
    strings_add_owned(&paths, path_get_directory(entry->golden_stem));
    golden_list_paths(entry, system, &paths);

    enum goldpipe_status status = paths.items.failed ? log_no_memory(logger) : GOLDPIPE_OK;
    for (size_t i = 0; status == GOLDPIPE_OK && i < strings_get_count(&paths); i++)
        status = path_require_inside(logger, entry->root_directory, strings_get(&paths, i));
    strings_free(&paths);
    return status;
}

/* A syntax error quotes the vector's text, so a link could disclose the contents of any file. */
static enum goldpipe_status require_vector_target(struct logger *logger, const char *path)
{
    char *target = path_resolve(path);
    if (target == NULL) /* opening the scene reports the cause */
        return errno == ENOMEM ? log_no_memory(logger) : GOLDPIPE_OK;
    const bool is_vector = text_ends_with(target, ".vec");
    free(target);
    return is_vector ? GOLDPIPE_OK
                     : log_failure(logger, GOLDPIPE_BAD_INPUT,
                                   "'%s' is a link to a file that is not a vector", path);
}

enum goldpipe_status validate_vector_path(struct logger *logger, const char *path)
{
    if (!text_ends_with(path, ".vec"))
        return GOLDPIPE_OK;
    TRY(require_vector_target(logger, path));
    char *stem = text_format("%.*s", (int)(strlen(path) - strlen(".vec")), path);
    if (stem == NULL)
        return log_no_memory(logger);

    enum goldpipe_status status = GOLDPIPE_OK;
    for (enum golden_suffix suffix = SUFFIX_PROFILE; status == GOLDPIPE_OK && suffix < SUFFIX_COUNT;
         suffix++) {
        golden_strip_suffix(stem, suffix);
        char *other_path = text_format("%s.vec", stem);
        if (other_path == NULL)
            status = log_no_memory(logger);
        else if (strcmp(other_path, path) != 0 && path_get_type(other_path) != PATH_ABSENT)
            status = log_failure(logger, GOLDPIPE_BAD_INPUT,
                                 "'%s' is named like a case of '%s'; rename one", path, other_path);
        free(other_path);
    }
    free(stem);
    return status;
}
