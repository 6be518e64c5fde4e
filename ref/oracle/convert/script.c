#include "oracle/convert/script.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

struct script *script_create(enum goldpipe_system system)
{
    struct script *script = calloc(1, sizeof *script);
    if (script != NULL)
        script->system = system;
    return script;
}

void script_destroy(struct script *script)
{
    if (script == NULL)
        return;
    buffer_free(&script->operations);
    buffer_free(&script->blobs);
    buffer_free(&script->keys);
    buffer_free(&script->defaults);
    buffer_free(&script->pending);
    arena_free(&script->arena);
    free(script);
}

bool script_has_failed(const struct script *script)
{
    return script->failed || script->operations.failed || script->blobs.failed ||
           script->keys.failed || script->defaults.failed || script->pending.failed;
}

void *script_allocate(struct script *script, size_t size)
{
    void *memory = arena_allocate(&script->arena, size);
    script->failed |= memory == NULL;
    return memory;
}

static void *copy_to_arena(struct script *script, const void *bytes, size_t size)
{
    void *copy = script_allocate(script, size + 1);
    return copy != NULL && size > 0 ? memcpy(copy, bytes, size) : copy;
}

static uint32_t find_key(struct script *script, const struct statement *statement)
{
    const struct statement *const *keys = script->keys.data;
    const uint32_t key_count = (uint32_t)(script->keys.size / sizeof(void *));
    const size_t length = strcspn(statement->format, "(|");

    for (uint32_t key = 0; key < key_count; key++)
        if (keys[key]->index == statement->index && strcspn(keys[key]->format, "(|") == length &&
            memcmp(keys[key]->format, statement->format, length) == 0)
            return key;
    buffer_append(&script->keys, &statement, sizeof(void *));
    return key_count;
}

struct statement *script_intern(struct script *script, uint32_t index, const char *format,
                                const uint32_t *arguments, size_t count)
{
    const size_t size = count * sizeof *arguments;
    uint64_t hash = (uintptr_t)format + index;

    assert(count <= STATEMENT_MAX_ARGUMENTS);
    for (size_t i = 0; i < count; i++)
        hash = ((hash ^ hash >> 32) + arguments[i]) * UINT64_C(0x9e3779b97f4a7c15);
    struct statement **bucket = &script->statement_buckets[(hash >> 32) % SCRIPT_BUCKET_COUNT];
    for (struct statement *found = *bucket; found != NULL; found = found->next)
        if (found->format == format && found->index == index && found->argument_count == count &&
            memcmp(found->arguments, arguments, size) == 0)
            return found;

    struct statement *statement = script_allocate(script, sizeof *statement + size);
    if (statement == NULL)
        return NULL;
    statement->format = format;
    statement->index = index;
    statement->key = find_key(script, statement);
    statement->argument_count = (uint32_t)count;
    memcpy(statement->arguments, arguments, size);
    statement->next = *bucket;
    return *bucket = statement;
}

struct statement *script_set_state(struct script *script, uint32_t index, const char *format,
                                   const uint32_t *arguments, size_t count)
{
    struct statement *statement = script_intern(script, index, format, arguments, count);
    if (statement != NULL)
        buffer_append(&script->pending, &statement, sizeof(void *));
    return statement;
}

void script_add_operation(struct script *script, struct operation operation)
{
    const size_t count = script_count_operations(script);
    const struct operation *previous = count > 0 ? script_get_operation(script, count - 1) : NULL;
    const size_t size = script->pending.size;

    operation.state_count = (uint32_t)(size / sizeof(void *));
    const bool is_unchanged = previous != NULL && size > 0 &&
                              previous->state_count == operation.state_count &&
                              memcmp(previous->state, script->pending.data, size) == 0;
    operation.state =
        is_unchanged ? previous->state : copy_to_arena(script, script->pending.data, size);
    script->pending.size = 0;
    if (operation.state != NULL)
        buffer_append(&script->operations, &operation, sizeof operation);
}

void script_commit_defaults(struct script *script)
{
    buffer_append(&script->defaults, script->pending.data, script->pending.size);
    script->pending.size = 0;
}

struct blob *script_add_blob(struct script *script, const char *kind, const uint8_t *bytes,
                             size_t size)
{
    const uint32_t checksum = bytes != NULL ? (uint32_t)crc32_z(0, bytes, size) : 0;
    struct blob **bucket = &script->blob_buckets[checksum % SCRIPT_BUCKET_COUNT];

    for (struct blob *found = *bucket; found != NULL && bytes != NULL; found = found->next)
        if (found->checksum == checksum && found->size == size && strcmp(found->kind, kind) == 0 &&
            memcmp(found->bytes, bytes, size) == 0)
            return found;

    struct blob *blob = script_allocate(script, sizeof *blob);
    const uint8_t *copy = bytes != NULL ? copy_to_arena(script, bytes, size) : NULL;
    if (script_has_failed(script))
        return NULL;
    *blob = (struct blob){kind, (uint32_t)script_count_blobs(script), copy, size, checksum};
    buffer_append(&script->blobs, &blob, sizeof(void *));
    if (bytes != NULL) {
        blob->next = *bucket;
        *bucket = blob;
    }
    return blob;
}

void script_fill_blob(struct script *script, struct blob *blob, const uint8_t *bytes)
{
    blob->bytes = copy_to_arena(script, bytes, blob->size);
    blob->checksum = (uint32_t)crc32_z(0, bytes, blob->size);
}

void script_add_substitute(struct script *script, struct blob *blob, struct buffer *text)
{
    size_t index = 0;
    while (index < BLOB_SUBSTITUTE_COUNT && blob->substitutes[index] != NULL)
        index++;
    script->failed |= text->failed;
    if (index < BLOB_SUBSTITUTE_COUNT)
        blob->substitutes[index] = copy_to_arena(script, text->data, text->size);
    buffer_free(text);
}
