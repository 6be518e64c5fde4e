/* The command processor: splits the FIFO and display lists into commands, and executes them.
 * Register writes go to registers.c and draws to draw.c. */
#include <string.h>

#include "base/env.h"
#include "gx/context.h"

#define LIST_ALIGNMENT 32U

static void update_layout(struct goldpipe_gx *gx, uint32_t format)
{
    if (!bit(gx->valid_layouts, (int)format))
        gx_layout_decode(&gx->cp, format, gx_pixel_get_memory(gx->pixel_pipeline),
                         &gx->layouts[format]);
    gx->valid_layouts |= 1U << format;
}

static bool is_draw(uint32_t opcode)
{
    return (opcode & 0xc0) == GX_OP_DRAW;
}

/* The size of a command without its payload, or 0 for an unknown opcode.
 * Evidence: console (dolphin-emu/hwtests; Dolphin pull request 10389): 0x01 to 0x07 and 0x3F are
 *           no-ops, and other unknown opcodes hang the GPU. */
static size_t get_header_size(uint32_t opcode)
{
    static const uint8_t sizes[GX_OP_DRAW] = {
        [0x3f] = 1,
        [GX_OP_LOAD_CP] = 6,
        [GX_OP_LOAD_XF] = 5,
        [GX_OP_LOAD_INDEXED] = 5,
        [GX_OP_LOAD_INDEXED + 8] = 5,
        [GX_OP_LOAD_INDEXED + 16] = 5,
        [GX_OP_LOAD_INDEXED + 24] = 5,
        [GX_OP_CALL_LIST] = 9,
        [GX_OP_METRICS] = 1,
        [GX_OP_INVALIDATE_VERTICES] = 1,
        [GX_OP_LOAD_BP] = 5,
    };
    if (opcode < GX_OP_LOAD_CP)
        return 1;
    return opcode < GX_OP_DRAW ? sizes[opcode] : is_draw(opcode) ? 3 : 0;
}

static bool has_vertices(const uint8_t *command)
{
    return is_draw(command[0]) && load_be16(command + 1) > 0;
}

/* The size of an XF load's words or of a draw's vertices. */
static size_t get_payload_size(const uint8_t *command, const struct gx_layout *layout)
{
    if (command[0] == GX_OP_LOAD_XF)
        return 4 * (load_be16(command + 1) + 1);
    return has_vertices(command) ? load_be16(command + 1) * layout->size : 0;
}

/* Sets *size to the command's size, or to its header size if `available` (at least 1) is less
 * than that. */
static enum goldpipe_status measure_command(struct goldpipe_gx *gx, const uint8_t *command,
                                            size_t available, size_t *size)
{
    const struct gx_layout *layout = &gx->layouts[gx_draw_opcode_decode(command[0]).format];

    *size = get_header_size(command[0]);
    if (*size == 0)
        return env_fail(gx->env, GOLDPIPE_HANG,
                        "unknown opcode 0x%02x, which hangs the GPU; if a draw precedes it, check "
                        "that its vertices match CP 0x50, 0x60 and the VAT",
                        command[0]);
    if (available < *size)
        return GOLDPIPE_OK;

    if (has_vertices(command))
        update_layout(gx, gx_draw_opcode_decode(command[0]).format);
    *size += get_payload_size(command, layout);
    return GOLDPIPE_OK;
}

/* Whether a BP write changes a register or triggers an action. */
static bool has_effect(const struct goldpipe_gx *gx, struct gx_bp_command write)
{
    static const uint8_t triggers[] = {
        GX_BP_DRAW_DONE,  GX_BP_TOKEN,      GX_BP_TOKEN_INTERRUPT, GX_BP_COPY,
        GX_BP_BOUNDING_X, GX_BP_BOUNDING_Y, GX_BP_CLEAR_COUNTERS,  GX_BP_PRELOAD,
        GX_BP_TLUT_LOAD,  GX_BP_INVALIDATE};

    return write.value != gx_pixel_get_registers(gx->pixel_pipeline)[write.address] ||
           memchr(triggers, (int)write.address, sizeof triggers) != NULL;
}

struct gx_command_run gx_fifo_look_ahead(const struct goldpipe_gx *gx, const uint8_t *bytes,
                                         size_t size)
{
    struct gx_cp cp = gx->cp;
    struct gx_layout layout = {0};
    uint32_t format = GX_VERTEX_FORMATS; /* of `layout` */
    size_t offset = 0;

    while (offset < size) {
        const uint8_t *command = bytes + offset;
        const size_t length = get_header_size(command[0]);
        if (length == 0 || length > size - offset)
            break;
        if (command[0] == GX_OP_CALL_LIST ||
            (command[0] == GX_OP_LOAD_BP &&
             has_effect(gx, gx_bp_command_decode(load_be32(command + 1)))))
            return (struct gx_command_run){offset, offset + length};

        if (command[0] == GX_OP_LOAD_CP && gx_cp_find_register(&cp, command[1]) != NULL) {
            *gx_cp_find_register(&cp, command[1]) = load_be32(command + 2);
            format = GX_VERTEX_FORMATS;
        } else if (has_vertices(command) && format != gx_draw_opcode_decode(command[0]).format) {
            format = gx_draw_opcode_decode(command[0]).format;
            gx_layout_decode(&cp, format, NULL, &layout);
        }
        offset += length + get_payload_size(command, &layout);
    }
    return (struct gx_command_run){size, size};
}

static enum goldpipe_status call_display_list(struct goldpipe_gx *gx, uint32_t address,
                                              uint32_t length);

static enum goldpipe_status execute_command(struct goldpipe_gx *gx, const uint8_t *command,
                                            bool in_list)
{
    switch (command[0]) {
    case GX_OP_LOAD_BP:
        return gx_load_bp(gx, load_be32(command + 1));
    case GX_OP_LOAD_CP:
        gx_write_cp(gx, command[1], load_be32(command + 2));
        return GOLDPIPE_OK;
    case GX_OP_LOAD_XF:
        return gx_load_xf(gx, load_be16(command + 3), command + 5, load_be16(command + 1) + 1);
    case GX_OP_CALL_LIST:
        if (!in_list)
            return call_display_list(gx, load_be32(command + 1), load_be32(command + 5));
        TRY(env_report_undefined(
            gx->env,
            "a display list calls another, which the GPU does not support; the "
            "call before draw %u is skipped and the scissor rectangle is undefined",
            gx->counts.draws));
        return gx_mark_scissor_undefined(gx);
    default:
        if (gx_opcode_is_indexed_load(command[0]))
            return gx_load_indexed(gx, command);
        /* Arrays are read at the draw, so there is no vertex cache to invalidate. */
        if (!is_draw(command[0]))
            return GOLDPIPE_OK;
        return gx_submit_draw(gx, gx_draw_opcode_decode(command[0]), command + 3,
                              load_be16(command + 1));
    }
}

/* Executes the complete commands in `bytes`, and sets *used to their total size. `start` is the
 * address of bytes[0] if `in_list`, otherwise its stream offset. */
static enum goldpipe_status execute_commands(struct goldpipe_gx *gx, const uint8_t *bytes,
                                             size_t size, bool in_list, uint64_t start,
                                             size_t *used)
{
    struct env *env = gx->env;
    size_t length = 0;

    for (*used = 0; *used < size; *used += length) {
        const uint8_t *command = bytes + *used;
        const uint32_t address = (uint32_t)(start + *used);
        if (!in_list)
            env->logger.location.offset = start + *used;
        TRY(measure_command(gx, command, size - *used, &length));
        if (length > size - *used)
            break;
        while (command[0] == GX_OP_NOP && length < size - *used && command[length] == GX_OP_NOP)
            length++;

        if (gx->recorder != NULL && command[0] != GX_OP_CALL_LIST)
            gx->recorder->add_command(gx->recorder, command, length);
        const bool disassembling = is_tracing(env, GOLDPIPE_TRACE_COMMANDS);
        if (disassembling)
            gx_disassemble_command(env, gx->counts, command, length, in_list ? &address : NULL);
        const enum goldpipe_status status = execute_command(gx, command, in_list);
        if (disassembling)
            trace_close(env);
        TRY(status);
    }
    return GOLDPIPE_OK;
}

/* Reports a display list of which only the first `supplied_size` bytes have run. */
static enum goldpipe_status report_missing_list(struct goldpipe_gx *gx, uint32_t address,
                                                uint32_t length, uint32_t supplied_size)
{
    if (gx_memory_read(gx_pixel_get_memory(gx->pixel_pipeline), address, length) == NULL)
        TRY(env_report_undefined(
            gx->env,
            "the display list of %u bytes at 0x%x is outside memory, so the scissor "
            "rectangle is undefined before draw %u",
            length, address, gx->counts.draws));
    else
        TRY(env_report_undefined(
            gx->env,
            "the log never supplied the memory at 0x%08x, in the display list of %u bytes "
            "at 0x%x, so the scissor rectangle is undefined before draw %u",
            address + supplied_size, length, address, gx->counts.draws));
    return gx_mark_scissor_undefined(gx);
}

/* Rule:     a display list contains ordinary commands, whose state changes persist. The low 5
 *           bits of `address` and `length` are ignored, and so is a truncated last command.
 * Evidence: documented; what is ignored is emulator (Dolphin). */
static enum goldpipe_status call_display_list(struct goldpipe_gx *gx, uint32_t address,
                                              uint32_t length)
{
    if ((address | length) % LIST_ALIGNMENT != 0)
        TRY(env_assert(gx->env,
                       "a display list's address (0x%x) and length (%u) must be multiples of 32",
                       address, length));
    address -= address % LIST_ALIGNMENT;
    length -= length % LIST_ALIGNMENT;
    if (length == 0)
        return GOLDPIPE_OK;

    const struct gx_memory *memory = gx_pixel_get_memory(gx->pixel_pipeline);
    const uint8_t *list = gx_memory_read(memory, address, length);
    const uint32_t supplied_size =
        list != NULL ? gx_memory_count_supplied(memory, address, length) : 0;
    gx->list_bytes += supplied_size;
    if (gx->list_bytes > GX_LIST_BYTES_LIMIT)
        return env_fail(gx->env, GOLDPIPE_LIMIT,
                        "the frame runs more than the limit of %u MiB of display lists",
                        GX_LIST_BYTES_LIMIT >> 20);

    /* goldpipe_gx_feed has no work budget, so each display list gets its own. */
    const bool is_public_context = gx->env == &gx->owned_env;
    size_t used = 0;
    if (is_public_context)
        work_budget_begin(&gx->env->work);
    TRY(env_spend_work(gx->env, supplied_size));
    TRY(execute_commands(gx, list, supplied_size, true, address, &used));
    if (is_public_context)
        work_budget_end(&gx->env->work);
    if (supplied_size < length)
        return report_missing_list(gx, address, length, supplied_size);
    if (used < length)
        env_warn(gx->env, "the display list ends inside its command at 0x%x, which is left out",
                 address + (uint32_t)used);
    return GOLDPIPE_OK;
}

/* Appends bytes to the partial command, and executes it once it is complete. */
static enum goldpipe_status resume_command(struct goldpipe_gx *gx, const uint8_t *bytes,
                                           size_t size, size_t *consumed)
{
    struct buffer *command = &gx->partial_command;
    const uint64_t start = gx->fed_size - command->size;
    size_t length = 0;

    gx->env->logger.location.offset = start;
    for (*consumed = 0;;) {
        TRY(measure_command(gx, command->data, command->size, &length));
        const size_t append_size = (size_t)min_u64(length - command->size, size - *consumed);
        if (append_size == 0)
            break;
        buffer_append(command, bytes + *consumed, append_size);
        if (command->failed)
            return env_no_memory(gx->env);
        *consumed += append_size;
    }
    if (command->size < length)
        return GOLDPIPE_OK;
    command->size = 0;
    return execute_commands(gx, command->data, length, false, start, &length);
}

enum goldpipe_status gx_fifo_feed(struct goldpipe_gx *gx, const uint8_t *bytes, size_t size)
{
    size_t consumed = 0;
    size_t used = 0;

    gx->env->logger.location.space = GOLDPIPE_STREAM_OFFSET;
    if (gx->partial_command.size > 0)
        TRY(resume_command(gx, bytes, size, &consumed));
    TRY(execute_commands(gx, bytes + consumed, size - consumed, false, gx->fed_size + consumed,
                         &used));
    gx->fed_size += size;
    if (consumed + used < size)
        buffer_append(&gx->partial_command, bytes + consumed + used, size - consumed - used);
    return gx->partial_command.failed ? env_no_memory(gx->env) : GOLDPIPE_OK;
}
