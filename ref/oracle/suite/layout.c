#include "oracle/suite/layout.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/io/path.h"

const char *find_vectors_component(const char *path)
{
    const char *last = NULL;
    for (const char *match = path; (match = strstr(match, VECTORS_DIRECTORY "/")) != NULL;
         match++) {
        if (match == path || match[-1] == '/')
            last = match;
    }
    return last != NULL && strstr(last, "/../") == NULL ? last : NULL;
}

/* `stem_path` and `resolved_path` are the scene's path without its extension. */
static void init_entry_paths(struct search_directory directory, const char *stem,
                             const char *stem_path, const char *resolved_path,
                             struct suite_entry *entry)
{
    const char *in_original = find_vectors_component(stem_path);
    const char *in_resolved = find_vectors_component(resolved_path);
    if (in_original == NULL && in_resolved == NULL) {
        entry->name = strdup(stem);
        entry->golden_stem = strdup(stem_path);
        entry->resolved_stem = strdup(resolved_path);
        entry->root_directory = entry->resolved_stem != NULL ? strdup(directory.path) : NULL;
        return;
    }

    /* The user's spelling is preferred, because it gives shorter messages. */
    const bool use_original =
        in_original != NULL && (in_resolved == NULL || strcmp(in_original, in_resolved) == 0);
    const char *path = use_original ? stem_path : resolved_path;
    const char *component = use_original ? in_original : in_resolved;
    const char *name = component + strlen(VECTORS_DIRECTORY "/");
    entry->name = strdup(name);
    entry->golden_stem = text_format("%.*sgolden/%s", (int)(component - path), path, name);
    entry->root_directory = text_format("%.*s.", (int)(component - path), path);
}

bool suite_entry_init(struct search_directory directory, const char *file, const char *stem,
                      struct suite_entry *entry)
{
    char *stem_path = path_join(directory.path, stem);
    char *resolved_path = path_join(directory.resolved_path, stem);
    *entry = (struct suite_entry){path_join(directory.path, file)};
    if (stem_path != NULL && resolved_path != NULL)
        init_entry_paths(directory, stem, stem_path, resolved_path, entry);
    free(stem_path);
    free(resolved_path);
    return entry->path != NULL && entry->name != NULL && entry->golden_stem != NULL &&
           entry->root_directory != NULL;
}

void suite_entry_free(struct suite_entry *entry)
{
    free(entry->path);
    free(entry->name);
    free(entry->golden_stem);
    free(entry->root_directory);
    free(entry->resolved_stem);
}
