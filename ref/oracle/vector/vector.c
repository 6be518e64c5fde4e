/* Opening a vector, and its metadata. */
#include "oracle/vector/vector.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/io/file.h"
#include "oracle/vector/preprocessor/lexer.h"
#include "oracle/vector/program.h"

static void remove_duplicates(struct strings *list)
{
    struct strings unique = {.items.failed = list->items.failed};
    strings_sort(list);
    for (size_t i = 0; i < strings_get_count(list); i++)
        if (i == 0 || strcmp(strings_get(list, i), strings_get(list, i - 1)) != 0)
            strings_add(&unique, strings_get(list, i));
    strings_free(list);
    *list = unique;
}

static enum goldpipe_status fill_vector_info(struct logger *logger, struct vector *vector,
                                             const struct program *program)
{
    struct vector_info *info = &vector->info;
    struct buffer comment = {0};
    extract_description(vector->text.data, vector->text.size, &comment);
    text_add_printable(&vector->description, buffer_get_text(&comment));
    const bool has_failed = comment.failed;
    buffer_free(&comment);
    remove_duplicates(&vector->tags);
    if (has_failed || vector->description.failed || vector->tags.items.failed ||
        vector->files.items.failed)
        return log_no_memory(logger);

    info->description = buffer_get_text(&vector->description);
    info->microcodes = vector->microcodes;
    info->tags = vector->tags.items.data;
    info->tag_count = strings_get_count(&vector->tags);
    info->files = vector->files.items.data;
    info->file_count = strings_get_count(&vector->files);
    info->expectation_count = program->expectation_count;
    for (int generation = 0; generation < CALL_GENERATION_COUNT; generation++) {
        program = vector->programs[generation];
        for (const struct expectation *e = program ? program->expectations : NULL; e; e = e->next)
            info->expects_by_profile |= e->profile != GOLDPIPE_PROFILE_OF_SCENE;
    }
    return GOLDPIPE_OK;
}

static enum goldpipe_status compile_vector(struct logger *logger, const char *path,
                                           const char *suite_directory, struct vector *vector)
{
    vector->path = path != NULL ? text_format("%s", path) : NULL;
    vector->suite_directory = suite_directory != NULL ? text_format("%s", suite_directory) : NULL;
    vector->info.path = vector->path != NULL ? vector->path : "vector";
    if (path != NULL)
        strings_add(&vector->files, path);
    if ((path != NULL && vector->path == NULL) ||
        (suite_directory != NULL && vector->suite_directory == NULL))
        return log_no_memory(logger);

    struct program *first;
    TRY(program_compile(logger, vector, vector, -1, &first));
    vector->programs[first->generation] = first;
    for (size_t i = 0; i < vector->info.microcode_count; i++) {
        const int generation = (int)f3dex_find_microcode(vector->microcodes[i])->generation;
        if (vector->programs[generation] == NULL)
            TRY(program_compile(logger, vector, vector, generation, &vector->programs[generation]));
    }
    return fill_vector_info(logger, vector, first);
}

enum goldpipe_status vector_parse(struct logger *logger, const char *path,
                                  const char *suite_directory, const void *text, size_t size,
                                  struct vector **vector)
{
    *vector = NULL;
    if (size > FILE_TEXT_LIMIT)
        return log_failure(logger, GOLDPIPE_LIMIT, "past the limit of %u MiB for a vector",
                           (unsigned)(FILE_TEXT_LIMIT >> 20));
    struct vector *created = calloc(1, sizeof *created);
    if (created == NULL)
        return log_no_memory(logger);
    char *copy = buffer_extend(&created->text, size + 1); /* the lexer requires a terminating NUL */
    if (copy == NULL) {
        free(created);
        return log_no_memory(logger);
    }
    if (size > 0)
        memcpy(copy, text, size);
    created->text.size = size;

    const enum goldpipe_status status = compile_vector(logger, path, suite_directory, created);
    if (status == GOLDPIPE_OK)
        *vector = created;
    else
        vector_close(created);
    return status;
}

enum goldpipe_status vector_open(struct logger *logger, const char *path,
                                 const char *suite_directory, struct vector **vector)
{
    struct buffer text;
    *vector = NULL;
    TRY(file_read_expanded(logger, path, FILE_TEXT_LIMIT, &text));
    const enum goldpipe_status status =
        vector_parse(logger, path, suite_directory, text.data, text.size, vector);
    buffer_free(&text);
    return status;
}

void vector_close(struct vector *vector)
{
    if (vector == NULL)
        return;
    for (int generation = 0; generation < CALL_GENERATION_COUNT; generation++)
        program_free(vector->programs[generation]);
    free(vector->path);
    free(vector->suite_directory);
    buffer_free(&vector->description);
    buffer_free(&vector->text);
    strings_free(&vector->tags);
    strings_free(&vector->files);
    free(vector);
}

const struct vector_info *vector_get_info(const struct vector *vector)
{
    return &vector->info;
}
