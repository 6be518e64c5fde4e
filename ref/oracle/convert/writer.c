#include "oracle/convert/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

#include "oracle/convert/gx/draw_writer.h"
#include "oracle/convert/statement.h"
#include "oracle/io/text.h"

#define INLINE_BLOB_LIMIT 128    /* bytes */
#define INLINE_VERTEX_LIMIT 1024 /* in the whole script */
#define BYTES_PER_LINE 16

struct writer {
    const struct script *script;
    struct script_text *out;
    struct buffer body;
    const struct statement **current; /* by key */
    bool *is_blob_used, *is_operation_used;
};

static void mark_blobs(struct writer *writer, const struct statement *statement)
{
    char types[STATEMENT_MAX_ARGUMENTS];
    if (statement == NULL || statement->is_removed || strstr(statement->format, "%D") == NULL)
        return;
    statement_get_types(statement->format, types);
    for (uint32_t i = 0; i < statement->argument_count; i++)
        if (types[i] == 'D')
            writer->is_blob_used[statement->arguments[i]] = true;
}

/* Backward, since an operation with an output is needed only if a later one reads that. */
static void mark_used_operations(struct writer *writer)
{
    struct statement *const *marked_state = NULL;

    for (size_t i = script_count_operations(writer->script); i-- > 0;) {
        const struct operation *operation = script_get_operation(writer->script, i);
        if (operation->is_removed ||
            (operation->output != NULL && !writer->is_blob_used[operation->output->index]))
            continue;
        writer->is_operation_used[i] = true;
        writer->out->operation_count++;
        writer->out->vertex_count += operation->vertices != NULL ? operation->vertices->count : 0;
        mark_blobs(writer, operation->command);
        for (uint32_t k = 0; k < operation->state_count && operation->state != marked_state; k++)
            mark_blobs(writer, operation->state[k]);
        marked_state = operation->state;
    }
}

static void write_statement(struct writer *writer, struct statement *statement)
{
    statement_format(&writer->body, writer->script, statement->format, statement->arguments);
    text_add(&writer->body, "\n");
    buffer_append(&writer->out->statements, &statement, sizeof(void *));
}

static void write_operation(struct writer *writer, const struct operation *operation)
{
    const size_t start = writer->body.size;

    for (uint32_t i = 0; i < operation->state_count; i++) {
        struct statement *statement = operation->state[i];
        if (statement->is_removed || writer->current[statement->key] == statement)
            continue;
        text_add(&writer->body, writer->body.size == start ? "\n" : "");
        writer->current[statement->key] = statement;
        write_statement(writer, statement);
    }
    if (operation->command != NULL && !operation->command->is_removed)
        write_statement(writer, operation->command);
    if (operation->vertices != NULL && writer->out->vertex_count <= INLINE_VERTEX_LIMIT)
        gx_write_vertex_calls(&writer->body, writer->script, operation->vertices);
    else if (operation->vertices != NULL)
        gx_write_vertex_list(&writer->body, &writer->out->geometry, operation->vertices);
}

static void add_file_initializer(struct script_text *out, const struct blob *blob,
                                 const char *data_directory)
{
    struct data_file file = {.bytes = blob->bytes, .size = blob->size};
    (void)snprintf(file.name, sizeof file.name, "%s%" PRIu32 "-%08" PRIx32 ".bin", blob->kind,
                   blob->index, blob->checksum);
    buffer_append(&out->files, &file, sizeof file);
    buffer_printf(&out->text, "[] = file(\"%s/%s\");\n", data_directory, file.name);
}

static void declare_elements(struct buffer *out, const struct script *script,
                             const struct blob *blob)
{
    const struct element_type *type = blob->type;
    const bool has_several = blob->size > type->size;
    char types[STATEMENT_MAX_ARGUMENTS];
    uint32_t arguments[STATEMENT_MAX_ARGUMENTS];

    statement_get_types(type->format, types);
    buffer_printf(out, "%s %s%" PRIu32 "[] = {", type->name, blob->kind, blob->index);
    for (size_t offset = 0; offset < blob->size; offset += type->size) {
        const uint8_t *bytes = blob->bytes + offset;
        for (size_t i = 0; type->layout[i] != '\0'; bytes += type->layout[i++] - '0')
            arguments[i] =
                statement_read_argument(bytes, (uint32_t)(type->layout[i] - '0'), types[i]);
        text_add(out, offset > 0 ? ",\n    " : has_several ? "\n    " : "");
        statement_format(out, script, type->format, arguments);
    }
    text_add(out, "};\n");
}

static void declare_blob(struct script_text *text, const struct blob *blob,
                         const char *data_directory)
{
    struct buffer *out = &text->text;

    buffer_printf(out, "u8 %s%" PRIu32, blob->kind, blob->index);
    if (blob->substitute != 0) {
        buffer_printf(out, "[] = %s;\n", blob->substitutes[blob->substitute - 1]);
    } else if (blob->bytes == NULL) {
        buffer_printf(out, "[%zu];\n", blob->size);
    } else if (blob->size > INLINE_BLOB_LIMIT) {
        add_file_initializer(text, blob, data_directory);
    } else {
        text_add(out, "[] = {");
        for (size_t i = 0; i < blob->size; i++)
            buffer_printf(out, "%s0x%02x",
                          i == 0                    ? ""
                          : i % BYTES_PER_LINE == 0 ? ",\n    "
                                                    : ", ",
                          blob->bytes[i]);
        text_add(out, "};\n");
    }
}

static void write_declarations(struct writer *writer, const char *data_directory)
{
    static const struct {
        const char *use, *declaration;
    } helpers[] = {
        {"&tex_obj", "GXTexObj tex_obj;\n"},
        {"&tlut_obj", "GXTlutObj tlut_obj;\n"},
        {"&tlut_region", "GXTlutRegion tlut_region;\n"},
        {"&light", "GXLightObj light;\n"},
    };
    struct buffer *text = &writer->out->text;
    const struct buffer *geometry = &writer->out->geometry;

    for (size_t i = 0; i < COUNT_OF(helpers); i++)
        if (strstr(buffer_get_text(&writer->body), helpers[i].use) != NULL)
            text_add(text, helpers[i].declaration);
    if (geometry->size > 0) {
        const uint32_t checksum = (uint32_t)crc32_z(0, geometry->data, geometry->size);
        text_add(text, "u8 geometry");
        add_file_initializer(
            writer->out, &(struct blob){"geometry", 0, geometry->data, geometry->size, checksum},
            data_directory);
    }
    for (size_t i = 0; i < script_count_blobs(writer->script); i++) {
        struct blob *blob = script_get_blob(writer->script, i);
        if (!writer->is_blob_used[i] || blob->size == 0)
            continue;
        if (blob->type != NULL)
            declare_elements(text, writer->script, blob);
        else
            declare_blob(writer->out, blob, data_directory);
        buffer_append(&writer->out->blobs, &blob, sizeof(void *));
    }
}

static void write_directives(struct buffer *out, const struct script *script)
{
    buffer_printf(out, "system %s\nsize %" PRIu32 " %" PRIu32 "\n",
                  script->system == GOLDPIPE_GX ? "gx" : "n64", script->width, script->height);
    if (script->microcode != NULL)
        buffer_printf(out, "microcode %s\n", script->microcode);
    if (script->pixel_bits == 32)
        text_add(out, "framebuffer 32\n");
    buffer_printf(out, "profile %s\n", goldpipe_profile_name(script->profile));
}

static void write_text(struct writer *writer, const char *header, const char *data_directory)
{
    const struct script *script = writer->script;
    const struct statement *const *defaults = script->defaults.data;

    for (size_t i = 0; i < script->defaults.size / sizeof(void *); i++)
        writer->current[defaults[i]->key] = defaults[i];
    mark_used_operations(writer);
    for (size_t i = 0; i < script_count_operations(script); i++)
        if (writer->is_operation_used[i])
            write_operation(writer, script_get_operation(script, i));

    text_add(&writer->out->text, header);
    write_directives(&writer->out->text, script);
    write_declarations(writer, data_directory);
    text_add(&writer->out->text, buffer_get_text(&writer->body));
}

enum goldpipe_status script_write(struct logger *logger, const struct script *script,
                                  const char *header, const char *data_directory,
                                  struct script_text *out)
{
    struct writer writer = {
        .script = script,
        .out = out,
        .current = calloc(script->keys.size / sizeof(void *) + 1, sizeof(void *)),
        .is_blob_used = calloc(script_count_blobs(script) + 1, sizeof(bool)),
        .is_operation_used = calloc(script_count_operations(script) + 1, sizeof(bool)),
    };
    bool has_failed = script_has_failed(script) || writer.current == NULL ||
                      writer.is_blob_used == NULL || writer.is_operation_used == NULL;

    script_text_free(out);
    if (!has_failed)
        write_text(&writer, header, data_directory);
    has_failed |= writer.body.failed || out->text.failed || out->geometry.failed ||
                  out->files.failed || out->statements.failed || out->blobs.failed;
    buffer_free(&writer.body);
    free(writer.current);
    free(writer.is_blob_used);
    free(writer.is_operation_used);
    return has_failed ? log_no_memory(logger) : GOLDPIPE_OK;
}

void script_text_free(struct script_text *text)
{
    buffer_free(&text->text);
    buffer_free(&text->files);
    buffer_free(&text->geometry);
    buffer_free(&text->statements);
    buffer_free(&text->blobs);
    *text = (struct script_text){0};
}
