#include "oracle/suite/suite.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "oracle/io/path.h"
#include "oracle/suite/golden_paths.h"

struct search {
    struct logger *logger;
    const struct suite_query *query;
    struct suite *suite;
    const char *pattern;          /* the current query path if it is a glob, otherwise NULL */
    size_t match_count;           /* of the current query path, before filters and excludes */
    struct suggestion suggestion; /* for a pattern that matches nothing */
    bool out_of_memory;
};

/* Whether `pattern` matches the name, its last component, or one of its parent directories. */
static bool matches_name(const char *pattern, const char *name)
{
    bool matches =
        text_matches_glob(pattern, name) || text_matches_glob(pattern, path_get_basename(name));
    for (const char *slash = name; !matches && (slash = strchr(slash, '/')) != NULL; slash++)
        matches = text_prefix_matches_glob(pattern, name,
                                           (size_t)(slash - name) + text_ends_with(pattern, "/"));
    return matches;
}

static bool matches_any_pattern(const struct strings *patterns, const char *name)
{
    for (size_t i = 0; i < strings_get_count(patterns); i++) {
        if (matches_name(strings_get(patterns, i), name))
            return true;
    }
    return false;
}

/* `name` is freed before the search ends, so the hint is formatted immediately. */
static void update_suggestion(struct suggestion *suggestion, const char *name)
{
    suggestion_add_candidate(
        suggestion, strchr(suggestion->word, '/') != NULL ? name : path_get_basename(name));
    (void)suggestion_format_hint(suggestion);
    suggestion->name = NULL;
}

static bool select_name(struct search *search, const char *name)
{
    const struct suite_query *query = search->query;
    if (search->pattern != NULL && !matches_name(search->pattern, name)) {
        if (search->match_count == 0)
            update_suggestion(&search->suggestion, name);
        return false;
    }
    search->match_count++;
    return (strings_get_count(&query->filters) == 0 ||
            matches_any_pattern(&query->filters, name)) &&
           !matches_any_pattern(&query->excludes, name);
}

/* The length of `file` without its extension, or 0 if `flags` do not select such a file. */
static int get_stem_length(const char *file, uint32_t flags)
{
    static const char *const extensions[] = {".vec", ".dff", ".dff.gz", ".rdp", ".rdp.gz"};
    for (size_t i = 0; i < ((flags & SUITE_CAPTURES) != 0 ? COUNT_OF(extensions) : 1); i++) {
        if (text_ends_with(file, extensions[i]))
            return (int)(strlen(file) - strlen(extensions[i]));
    }
    if ((flags & SUITE_ANY_EXTENSION) == 0)
        return 0;
    const char *dot = strrchr(file, '.');
    return (int)(dot != NULL && dot > file ? (size_t)(dot - file) : strlen(file));
}

static uint32_t get_named_file_flags(const struct search *search)
{
    const uint32_t flags = search->query->flags;
    return (flags & (SUITE_CAPTURES | SUITE_NAMED_CAPTURES)) != 0
               ? flags | SUITE_CAPTURES | SUITE_ANY_EXTENSION
               : flags;
}

static void add_scene(struct search *search, struct search_directory directory, const char *file,
                      uint32_t flags)
{
    char *stem = text_format("%.*s", get_stem_length(file, flags), file);
    struct suite_entry entry = {0};
    struct suite_entry *slot = NULL;
    if (stem == NULL || !suite_entry_init(directory, file, stem, &entry))
        search->out_of_memory = true;
    else if (select_name(search, entry.name))
        slot = BUFFER_ADD(&search->suite->storage, struct suite_entry);
    if (slot != NULL)
        *slot = entry;
    else
        suite_entry_free(&entry);
    free(stem);
}

/* Strips suffixes from `golden_name` until `directory` has a vector with that name. */
static bool find_golden_vector(struct search *search, struct search_directory directory,
                               char *golden_name)
{
    bool found = false;
    for (enum golden_suffix suffix = 0; !found && suffix < SUFFIX_COUNT; suffix++) {
        golden_strip_suffix(golden_name, suffix);
        char *path = text_format("%s/%s.vec", directory.path, golden_name);
        search->out_of_memory |= path == NULL;
        found = path != NULL && path_get_type(path) != PATH_ABSENT;
        free(path);
    }
    return found;
}

/* `file` is relative to `golden_directory`, which corresponds to `directory`. */
static enum goldpipe_status add_if_orphan(struct search *search, struct search_directory directory,
                                          const char *golden_directory, const char *file)
{
    char *stem = strdup(file);
    if (stem != NULL && find_golden_vector(search, directory, stem)) {
        free(stem);
        return GOLDPIPE_OK;
    }

    char *path = path_join(golden_directory, file);
    struct suite_entry entry = {0};
    enum goldpipe_status status = GOLDPIPE_OK;
    if (stem != NULL && path != NULL && suite_entry_init(directory, file, stem, &entry)) {
        if (select_name(search, entry.name) && !strings_contain(&search->suite->orphans, path))
            strings_add(&search->suite->orphans, path);
        status = path_require_inside(search->logger, entry.root_directory, path);
    } else {
        search->out_of_memory = true;
    }
    suite_entry_free(&entry);
    free(stem);
    free(path);
    return status;
}

/* Only a "golden" directory is searched: a PNG beside a vector may be a texture. */
static enum goldpipe_status add_orphans(struct search *search, struct search_directory directory)
{
    struct suite_entry paths; /* with an empty stem, its paths are those of the directories */
    struct strings files = {0};
    enum goldpipe_status status = GOLDPIPE_OK;

    if (!suite_entry_init(directory, "", "", &paths))
        search->out_of_memory = true;
    else if (strcmp(paths.golden_stem, paths.path) != 0 &&
             path_get_type(paths.golden_stem) == PATH_DIRECTORY)
        status = directory_walk(search->logger, paths.golden_stem, ".png", &files);
    for (size_t i = 0; status == GOLDPIPE_OK && i < strings_get_count(&files); i++)
        status = add_if_orphan(search, directory, paths.golden_stem, strings_get(&files, i));
    strings_free(&files);
    suite_entry_free(&paths);
    return status;
}

/* add_orphans for `directory`, and for each "vectors" directory among its `files`. */
static enum goldpipe_status add_nested_orphans(struct search *search,
                                               struct search_directory directory,
                                               const struct strings *files)
{
    struct strings roots = {0};
    for (size_t i = 0; i < strings_get_count(files); i++) {
        const char *file = strings_get(files, i);
        const char *component = find_vectors_component(file);
        if (component == NULL)
            continue;
        char *root = text_format("%.*s" VECTORS_DIRECTORY, (int)(component - file), file);
        if (root == NULL || !strings_contain(&roots, root))
            strings_add_owned(&roots, root);
        else
            free(root);
    }

    enum goldpipe_status status = add_orphans(search, directory);
    for (size_t i = 0; status == GOLDPIPE_OK && i < strings_get_count(&roots); i++) {
        char *path = path_join(directory.path, strings_get(&roots, i));
        char *resolved_path = path_join(directory.resolved_path, strings_get(&roots, i));
        if (path != NULL && resolved_path != NULL)
            status = add_orphans(search, (struct search_directory){path, resolved_path});
        search->out_of_memory |= path == NULL || resolved_path == NULL;
        free(path);
        free(resolved_path);
    }
    search->out_of_memory |= roots.items.failed;
    strings_free(&roots);
    return status;
}

/* Adds one file of the directory `path`, or every scene below it if `file` is NULL. */
static enum goldpipe_status add_directory(struct search *search, const char *path, const char *file)
{
    char *resolved_path = path_resolve(path);
    if (resolved_path == NULL)
        return log_failure(search->logger, GOLDPIPE_IO, "cannot resolve the directory '%s': %s",
                           path, strerror(errno));

    const struct search_directory directory = {path, resolved_path};
    const uint32_t flags = file != NULL ? get_named_file_flags(search) : search->query->flags;
    struct strings files = {0};
    enum goldpipe_status status = GOLDPIPE_OK;
    if (file != NULL)
        add_scene(search, directory, file, flags);
    else
        status = directory_walk(search->logger, path, "", &files);
    for (size_t i = 0; i < strings_get_count(&files); i++) {
        if (get_stem_length(strings_get(&files, i), flags) > 0)
            add_scene(search, directory, strings_get(&files, i), flags);
    }
    if (status == GOLDPIPE_OK && file == NULL && (flags & SUITE_ORPHANS) != 0)
        status = add_nested_orphans(search, directory, &files);
    strings_free(&files);
    free(resolved_path);
    return status;
}

static enum goldpipe_status add_file(struct search *search, const char *path)
{
    if (get_stem_length(path_get_basename(path), get_named_file_flags(search)) == 0)
        return log_failure(search->logger, GOLDPIPE_BAD_INPUT,
                           "'%s' is not a vector: its name does not end in .vec", path);
    char *directory = path_get_directory(path);
    if (directory == NULL)
        return log_no_memory(search->logger);
    const enum goldpipe_status status = add_directory(search, directory, path_get_basename(path));
    free(directory);
    return status;
}

/* A NULL `path` selects the whole default directory. */
static enum goldpipe_status add_path(struct search *search, const char *path)
{
    struct logger *logger = search->logger;
    const char *default_directory = search->query->default_directory;
    const enum path_type kind = path != NULL ? path_get_type(path) : PATH_ABSENT;

    search->pattern = kind == PATH_ABSENT ? path : NULL;
    search->match_count = 0;
    if (kind == PATH_ABSENT)
        search->suite->default_directory = default_directory;
    if (path != NULL)
        search->suggestion = suggestion_create(path, strlen(path));
    if (kind == PATH_DIRECTORY)
        TRY(add_directory(search, path, NULL));
    else if (kind != PATH_ABSENT)
        TRY(add_file(search, path));
    else if (default_directory != NULL)
        TRY(add_directory(search, default_directory, NULL));
    else if (path == NULL)
        return log_failure(
            logger, GOLDPIPE_BAD_INPUT,
            "there is no ./vectors and no installed suite; specify a directory of vectors");

    if (search->out_of_memory || search->suite->storage.failed ||
        search->suite->orphans.items.failed)
        return log_no_memory(logger);
    if (search->match_count > 0)
        return GOLDPIPE_OK;
    if (search->pattern != NULL)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "'%s' is not a file or directory, and matches no name in the suite%s",
                           path, search->suggestion.hint);
    return log_failure(logger, GOLDPIPE_BAD_INPUT, "'%s' contains no vectors",
                       path != NULL ? path : default_directory);
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const struct suite_entry *)a)->name, ((const struct suite_entry *)b)->name);
}

/* Two query paths may select the same file, but two files may not have the same name. */
static enum goldpipe_status require_same_file(struct logger *logger, const struct suite_entry *a,
                                              const struct suite_entry *b)
{
    char *first = path_resolve(a->path);
    char *second = path_resolve(b->path);
    const bool is_same = first != NULL && second != NULL && strcmp(first, second) == 0;
    free(first);
    free(second);
    if (!is_same)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "'%s' and '%s' are both named %s; specify a common parent directory, or "
                           "select one at a time",
                           a->path, b->path, a->name);
    return GOLDPIPE_OK;
}

/* Sorts the entries, and moves those of suite->shard to the front, without duplicates. */
static enum goldpipe_status select_shard(struct logger *logger, struct file_guard *inputs,
                                         struct suite *suite)
{
    struct suite_entry *entries = suite->storage.data;
    const size_t count = BUFFER_COUNT(&suite->storage, struct suite_entry);
    if (count > 1)
        qsort(entries, count, sizeof *entries, compare_entries);

    struct suite_entry previous = {0};
    for (size_t i = 0, unique_index = 0; i < count; i++) {
        const struct suite_entry entry = entries[i];
        if (i > 0 && compare_entries(&previous, &entry) == 0) {
            TRY(require_same_file(logger, &previous, &entry));
            continue;
        }
        TRY(validate_vector_path(logger, entry.path));
        if (inputs != NULL)
            TRY(file_guard_add(logger, inputs, entry.path));
        previous = entry;
        if (unique_index++ % suite->shard_count + 1 == suite->shard) {
            entries[i] = entries[suite->count];
            entries[suite->count++] = entry;
        }
    }
    suite->entries = entries;
    if (suite->shard > 1)
        strings_free(&suite->orphans);
    return GOLDPIPE_OK;
}

enum goldpipe_status suite_find_scenes(struct logger *logger, const struct suite_query *query,
                                       struct file_guard *inputs, struct suite *suite)
{
    struct search search = {logger, query, suite};
    *suite = (struct suite){.shard = query->shard, .shard_count = query->shard_count};
    if (query->shard == 0 || query->shard > query->shard_count)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "there is no shard %" PRIu32 " of %" PRIu32,
                           query->shard, query->shard_count);

    if (strings_get_count(&query->paths) == 0)
        TRY(add_path(&search, NULL));
    for (size_t i = 0; i < strings_get_count(&query->paths); i++)
        TRY(add_path(&search, strings_get(&query->paths, i)));
    if (suite->storage.size == 0 && strings_get_count(&suite->orphans) == 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "the filter selects nothing");
    return select_shard(logger, inputs, suite);
}

enum goldpipe_status suite_find_scene(struct logger *logger, const char *path,
                                      struct file_guard *inputs, struct suite *suite)
{
    const struct suite_query query = {.flags = SUITE_CAPTURES | SUITE_ANY_EXTENSION};
    struct search search = {logger, &query, suite};
    *suite = (struct suite){.shard = 1, .shard_count = 1};
    if (path_get_type(path) == PATH_ABSENT)
        return log_failure(logger, GOLDPIPE_IO, "there is no file or directory '%s'", path);
    TRY(add_path(&search, path));
    return select_shard(logger, inputs, suite);
}

void suite_free(struct suite *suite)
{
    for (size_t i = 0; i < BUFFER_COUNT(&suite->storage, struct suite_entry); i++)
        suite_entry_free((struct suite_entry *)suite->storage.data + i);
    buffer_free(&suite->storage);
    strings_free(&suite->orphans);
    *suite = (struct suite){0};
}
