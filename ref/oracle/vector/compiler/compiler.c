#include "oracle/vector/compiler/compiler.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "oracle/vector/compiler/symbols.h"

void compiler_set_log_location(struct compiler *c, struct source_location location)
{
    c->logger->location = to_log_location(location);
}

void raise_on_failure(struct compiler *c, enum goldpipe_status status)
{
    if (status == GOLDPIPE_OK)
        return;
    c->status = status;
    longjmp(c->error_jump, 1);
}

static _Noreturn void raise_with_status(struct compiler *c, struct source_location location,
                                        enum goldpipe_status status, const char *message)
{
    compiler_set_log_location(c, location);
    if (c->frame != 0 && c->call_site.file != location.file)
        log_error(c->logger, "%s (called from %s:%u)", message, c->call_site.file,
                  (unsigned)c->call_site.line);
    else
        log_error(c->logger, "%s", message);
    c->status = status;
    longjmp(c->error_jump, 1);
}

void raise_error(struct compiler *c, struct source_location location, const char *format, ...)
{
    char message[768];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    raise_with_status(c, location, GOLDPIPE_BAD_INPUT, message);
}

void raise_limit_error(struct compiler *c, struct source_location location, const char *unit,
                       long limit)
{
    char message[256];
    (void)snprintf(message, sizeof message, "past the limit of %ld %s", limit, unit);
    raise_with_status(c, location, GOLDPIPE_LIMIT, message);
}

void *compiler_allocate(struct compiler *c, struct arena *arena, size_t size)
{
    const size_t total =
        c->program->arena.total + c->persistent_arena.total + c->statement_arena.total;
    if (size > VECTOR_MEMORY_LIMIT || total + size > VECTOR_MEMORY_LIMIT)
        raise_limit_error(c, c->call_site, "MiB of memory for compiling a vector",
                          VECTOR_MEMORY_LIMIT >> 20);
    void *memory = arena_allocate(arena, size);
    if (memory == NULL)
        raise_with_status(c, c->call_site, GOLDPIPE_NO_MEMORY, "out of memory");
    return memory;
}

void *compiler_extend_buffer(struct compiler *c, struct buffer *buffer, size_t size)
{
    if (buffer->size + size > VECTOR_MEMORY_LIMIT)
        raise_limit_error(c, c->call_site, "MiB of memory for compiling a vector",
                          VECTOR_MEMORY_LIMIT >> 20);
    void *memory = buffer_extend(buffer, size);
    if (memory == NULL)
        raise_with_status(c, c->call_site, GOLDPIPE_NO_MEMORY, "out of memory");
    return memory;
}

char *compiler_copy_string(struct compiler *c, const char *text, size_t length)
{
    return memcpy(compiler_allocate(c, &c->program->arena, length + 1), text, length);
}

void compiler_spend_work(struct compiler *c, struct source_location location, uint64_t cost)
{
    c->work_count += cost;
    if (c->work_count > VECTOR_WORK_LIMIT)
        raise_limit_error(c, location,
                          "operations in compiling a vector; check for an infinite loop",
                          VECTOR_WORK_LIMIT);
}

void compiler_enter_nesting(struct compiler *c, struct source_location location)
{
    if (++c->nesting_depth > VECTOR_NESTING_LIMIT)
        raise_limit_error(c, location, "nested brackets, blocks, operators and calls",
                          VECTOR_NESTING_LIMIT);
}

void compiler_add_tags(struct compiler *c, const char *tags)
{
    if (c->metadata != NULL && !c->in_prelude)
        strings_add_words(&c->metadata->tags, tags);
}

void compiler_add_symbol_tags(struct compiler *c, struct symbol *symbol, const char *tags)
{
    if (!symbol->is_tagged && !c->in_prelude) {
        compiler_add_tags(c, tags);
        symbol->is_tagged = true;
    }
}
