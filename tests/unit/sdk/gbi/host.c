/* The implementation of ultra64.h. */
#include <stdio.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "find_call.h"
#include "ultra64.h"

#define MAX_VARIABLES 8192
#define ALIGNMENT 64

static struct variable {
    const u8 *bytes;
    size_t size;
    enum gbi_host_layout layout;
    u32 address;
} variables[MAX_VARIABLES];
static size_t variable_count;
static u32 next_address;

static _Noreturn void abort_with_message(const char *cause)
{
    (void)fprintf(stderr, "ultra64.h: %s\n", cause);
    abort();
}

void gbi_host_begin(u32 first_free)
{
    variable_count = 0;
    next_address = first_free;
}

u32 gbi_host_address(const void *pointer, size_t size, enum gbi_host_layout layout)
{
    for (size_t i = 0; i < variable_count; i++) {
        const uintptr_t offset = (uintptr_t)pointer - (uintptr_t)variables[i].bytes;
        if (offset < variables[i].size)
            return variables[i].address + (u32)offset;
    }
    if (size == SIZE_MAX || size == 0) {
        if ((u32)(uintptr_t)pointer != (uintptr_t)pointer)
            abort_with_message(
                "a pointer to a variable of unknown size: give it to gbi_host_address first");
        return (u32)(uintptr_t)pointer;
    }
    if (variable_count == MAX_VARIABLES)
        abort_with_message("too many variables");
    variables[variable_count] = (struct variable){pointer, size, layout, next_address};
    next_address += (u32)(size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return variables[variable_count++].address;
}

/* The size of the scalar that starts `offset` bytes into a variable. */
static size_t get_scalar_size(enum gbi_host_layout layout, size_t offset)
{
    if (layout == GBI_HOST_VERTICES)
        return offset % sizeof(Vtx) < offsetof(Vtx_t, cn) ? 2 : 1;
    if (layout == GBI_HOST_POINT_LIGHTS)
        return offset % sizeof(PosLight) - offsetof(PosLight_t, pos) < 3 * sizeof(s16) ? 2 : 1;
    return layout == GBI_HOST_WORDS ? 4 : layout == GBI_HOST_HALVES ? 2 : 1;
}

static void store_variable(const struct variable *variable, u8 *destination)
{
    for (size_t at = 0, size; at < variable->size; at += size) {
        size = get_scalar_size(variable->layout, at);
        u16 half;
        u32 word;
        if (size == 4)
            store_be32(destination + at, *(u32 *)memcpy(&word, variable->bytes + at, size));
        else if (size == 2)
            store_be16(destination + at, *(u16 *)memcpy(&half, variable->bytes + at, size));
        else
            destination[at] = variable->bytes[at];
    }
}

void gbi_host_store(u8 *rdram, size_t size)
{
    if (next_address > size)
        abort_with_message("the variables do not fit in RDRAM");
    for (size_t i = 0; i < variable_count; i++)
        store_variable(&variables[i], rdram + variables[i].address);
}

static void print_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    (void)user;
    (void)fprintf(stderr, "ultra64.h: %s\n", diagnostic->text);
}

int gbi_host_encode(u32 generation, const char *name, const u32 *arguments, Gfx *commands)
{
    const struct call *call = find_gbi_call(name);
    struct call_argument call_arguments[CALL_MAX_ARGUMENTS] = {{.word = arguments[0]}};
    size_t count = 1;
    for (const char *at = strchr(call->parameters, ','); at != NULL; at = strchr(at + 1, ',')) {
        call_arguments[count].word = arguments[count];
        count++;
    }

    struct env env = env_create_minimal((struct goldpipe_reporter){print_diagnostic, NULL}, NULL);
    struct buffer stream = {0};
    struct call_context machine = {.env = &env, .stream = &stream, .generation = generation};
    if (call->run(&machine, call_arguments) != GOLDPIPE_OK ||
        stream.size > GBI_HOST_MAX_COMMANDS * sizeof(Gfx))
        abort_with_message(name);
    const int command_count = (int)(stream.size / sizeof(Gfx));
    for (int i = 0; i < command_count; i++) {
        commands[i].words.w0 = load_be32((const u8 *)stream.data + 8 * i);
        commands[i].words.w1 = load_be32((const u8 *)stream.data + 8 * i + 4);
    }
    buffer_free(&stream);
    return command_count;
}

u32 gbi_host_float(float value)
{
    u32 word;
    memcpy(&word, &value, sizeof word);
    return word;
}
