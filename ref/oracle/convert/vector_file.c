#include "oracle/convert/vector_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "oracle/io/path.h"

#define MARKER "// Written by goldpipe from a recorded frame.\n"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

const struct output_kind script_output = {"a vector that convert or reduce wrote",
                                          .markers = {MARKER}};

static enum goldpipe_status recognize_data(const struct existing_file *file)
{
    return to_match_status(file->size == file->replacement->size &&
                           memcmp(file->head, file->replacement->data, file->head_size) == 0);
}

static const struct output_kind data_output = {"the data that its name stands for",
                                               .recognize = recognize_data};

/* The name appears in the vector's string literals, so it has only portable characters. */
static char *make_data_directory_name(const char *path)
{
    const char *basename = path_get_basename(path);
    const char *extension = strrchr(basename, '.');
    const size_t length = extension != NULL ? (size_t)(extension - basename) : strlen(basename);
    char *name = text_format("%.*s%s.data", (int)length, basename, length == 0 ? "_" : "");

    for (size_t i = 0; name != NULL && i < length; i++)
        if (strchr(NAME_CHARACTERS, name[i]) == NULL && (name[i] != '.' || i == 0))
            name[i] = '_';
    return name;
}

static enum goldpipe_status write_data_files(struct logger *logger, const char *directory,
                                             const struct script_text *text)
{
    const struct data_file *files = text->files.data;
    enum goldpipe_status status = GOLDPIPE_OK;

    for (size_t i = 0; i < BUFFER_COUNT(&text->files, struct data_file) && status == GOLDPIPE_OK;
         i++) {
        struct buffer contents = {.size = files[i].size};
        char *path = path_join(directory, files[i].name);
        memcpy(&contents.data, &files[i].bytes, sizeof contents.data);
        if (path == NULL)
            return log_no_memory(logger);
        status = path_get_type(path) == PATH_FILE
                     ? output_check(logger, NULL, &data_output, path, &contents)
                     : output_write(logger, NULL, &data_output, path, &contents);
        free(path);
    }
    return status;
}

static enum goldpipe_status remove_unused_files(struct logger *logger,
                                                const struct file_guard *inputs,
                                                const char *directory, const char *old_text,
                                                const char *new_text)
{
    struct logger silent = logger_create((struct goldpipe_reporter){0}, NULL);
    struct strings names = {0};
    enum goldpipe_status status = GOLDPIPE_OK;

    if (path_get_type(directory) == PATH_DIRECTORY)
        status = directory_walk(logger, directory, ".bin", &names);
    for (size_t i = 0; i < strings_get_count(&names) && status == GOLDPIPE_OK; i++) {
        char *reference = text_format("/%s\");", strings_get(&names, i));
        char *path = path_join(directory, strings_get(&names, i));
        if (reference == NULL || path == NULL)
            status = log_no_memory(logger);
        else if (strstr(old_text, reference) != NULL && strstr(new_text, reference) == NULL &&
                 file_guard_check(&silent, inputs, path) == GOLDPIPE_OK)
            status = file_remove(logger, path);
        free(reference);
        free(path);
    }
    if (strings_get_count(&names) > 0)
        (void)rmdir(directory); /* only if it is now empty */
    strings_free(&names);
    return status;
}

static enum goldpipe_status replace_files(struct logger *logger, const struct file_guard *inputs,
                                          const char *path, const char *directory,
                                          struct script_text *text)
{
    struct buffer old_text = {0};

    TRY(output_check(logger, inputs, &script_output, path, NULL));
    TRY(write_data_files(logger, directory, text));
    if (path_get_type(path) == PATH_FILE)
        TRY(file_read(logger, path, FILE_TEXT_LIMIT, &old_text));
    enum goldpipe_status status = output_write(logger, inputs, &script_output, path, &text->text);
    if (status == GOLDPIPE_OK)
        status = remove_unused_files(logger, inputs, directory, buffer_get_text(&old_text),
                                     buffer_get_text(&text->text));
    buffer_free(&old_text);
    return status;
}

enum goldpipe_status script_save(struct logger *logger, const struct file_guard *inputs,
                                 const struct script *script, struct vector_comments comments,
                                 const char *path, struct script_text *text)
{
    char *name = make_data_directory_name(path);
    char *directory = name != NULL ? path_join_sibling(path, name) : NULL;
    struct buffer header = {0};
    enum goldpipe_status status = GOLDPIPE_OK;

    text_add(&header, "// ");
    text_add_printable(&header, comments.description);
    text_add(&header, "\n" MARKER);
    if (directory == NULL || header.failed)
        status = log_no_memory(logger);
    else
        status = script_write(logger, script, buffer_get_text(&header), name, text);
    if (status == GOLDPIPE_OK) {
        text_add(&text->text, comments.footer != NULL ? comments.footer : "");
        status = replace_files(logger, inputs, path, directory, text);
    }
    buffer_free(&header);
    free(directory);
    free(name);
    return status;
}
