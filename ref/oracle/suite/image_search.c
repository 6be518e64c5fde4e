#include "oracle/suite/image_search.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/io/image_file.h"
#include "oracle/io/path.h"
#include "oracle/suite/golden_paths.h"

struct image_search {
    const struct image_directory *directory;
    const char *microcode;
    enum goldpipe_profile profile;
    struct strings *paths;
};

/* A JPEG is a candidate, so that the reader can say why it is rejected. */
static bool is_candidate(const struct image_directory *directory, const char *file)
{
    const enum goldpipe_picture_format format = image_get_extension_format(file);
    if (path_has_extension(file, STATUS_FILE_EXTENSION))
        return true;
    if (directory->format == GOLDPIPE_PICTURE_OF_FILE)
        return format != GOLDPIPE_PICTURE_OF_FILE || path_has_extension(file, "jpg") ||
               path_has_extension(file, "jpeg");
    return format == directory->format || path_has_extension(file, "raw") ||
           path_has_extension(file, "bin");
}

/* Adds the candidates that consist of `prefix`, which ends with a dot, and an extension. */
static void add_files(const struct image_search *search, const char *prefix)
{
    const struct strings *files = &search->directory->files;
    for (size_t i = strings_find_lower_bound(files, prefix);
         i < strings_get_count(files) && text_starts_with(strings_get(files, i), prefix); i++) {
        const char *file = strings_get(files, i);
        if (strpbrk(file + strlen(prefix), "./") != NULL || !is_candidate(search->directory, file))
            continue;
        char *path = path_join(search->directory->path, file);
        if (path != NULL && strings_contain(search->paths, path))
            free(path);
        else
            strings_add_owned(search->paths, path);
    }
}

static void add_files_of_name(const struct image_search *search, const char *name)
{
    for (enum golden_form form = 0; form < GOLDEN_FORM_COUNT; form++) {
        char *prefix = golden_format_path(name, form, search->microcode, search->profile, ".");
        if (prefix == NULL) {
            search->paths->items.failed = true;
            return;
        }
        add_files(search, prefix);
        for (char *slash = prefix; (slash = strchr(slash, '/')) != NULL;)
            *slash = '_';
        add_files(search, prefix);
        free(prefix);
    }
}

/* Whether `name`, a suffix of entry->resolved_stem, also names a scene in a directory further up:
 * "water" of tests/gx/water.vec, if there is a tests/water.vec. */
static bool names_other_scene(const struct image_search *search, const struct suite_entry *entry,
                              const char *name)
{
    const char *stem = entry->resolved_stem;
    const char *extension = path_get_basename(entry->path) + strlen(path_get_basename(stem));
    bool exists = false;
    for (const char *slash = strchr(stem, '/'); !exists && slash != NULL && slash + 1 < name;
         slash = strchr(slash + 1, '/')) {
        char *path = text_format("%.*s/%s%s", (int)(slash - stem), stem, name, extension);
        search->paths->items.failed |= path == NULL;
        exists = path != NULL && path_get_type(path) == PATH_FILE;
        free(path);
    }
    return exists;
}

/* Outside a "vectors" directory, entry->name depends on the path that selected the scene. Every
 * name that it could have is searched, so that the image does not depend on that path. */
void image_directory_find(const struct image_directory *directory, const struct suite_entry *entry,
                          const char *microcode, enum goldpipe_profile profile,
                          struct strings *paths)
{
    const struct image_search search = {directory, microcode, profile, paths};
    for (const char *slash = entry->resolved_stem;
         slash != NULL && (slash = strchr(slash, '/')) != NULL; slash++) {
        if (!names_other_scene(&search, entry, slash + 1))
            add_files_of_name(&search, slash + 1);
    }
    if (strings_get_count(paths) == 0)
        add_files_of_name(&search, entry->name);
    strings_sort(paths);
}
