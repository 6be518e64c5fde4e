/* The command loop of a task: fetch and dispatch.
 * Evidence: microcode. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "n64/f3dex/forward.h"
#include "n64/f3dex/move.h"
#include "n64/f3dex/observer.h"
#include "n64/f3dex/start.h"
#include "n64/f3dex/state.h"
#include "n64/f3dex/triangle.h"
#include "n64/rdp/command_observer.h"

#define FIRST_FORWARDED_OPCODE 0xC0

enum goldpipe_status f3dex_create(struct env *env, struct f3dex_bus bus, struct f3dex **f3dex)
{
    *f3dex = calloc(1, sizeof **f3dex);
    if (*f3dex == NULL)
        return env_no_memory(env);
    (*f3dex)->env = env;
    (*f3dex)->bus = bus;
    return GOLDPIPE_OK;
}

void f3dex_destroy(struct f3dex *f3dex)
{
    if (f3dex != NULL)
        buffer_free(&f3dex->recorded_shapes);
    free(f3dex);
}

const char *f3dex_get_command_name(const struct f3dex *f3dex)
{
    const enum f3dex_generation generation = f3dex->microcode.generation;
    const uint32_t opcode = f3dex_command_decode(f3dex->command).opcode;

    if (f3dex->microcode.branches_on_w && f3dex_decode_opcode(generation, opcode) == F3DEX_BRANCH_Z)
        return "G_BRANCH_W";
    return f3dex_get_opcode_name(generation, opcode);
}

void f3dex_log_error(const struct f3dex *f3dex, const char *format, ...)
{
    const char *name = f3dex_get_command_name(f3dex);
    char cause[512];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    log_error(&f3dex->env->logger, "%s (%08" PRIx32 " %08" PRIx32 "): %s",
              name != NULL ? name : "command", (uint32_t)(f3dex->command >> 32),
              (uint32_t)f3dex->command, cause);
}

static void set_texture(struct f3dex *f3dex)
{
    struct f3dex_state *state = &f3dex->state;

    state->texture = f3dex_texture_decode(f3dex->command);
    if (f3dex->microcode.has_texture_enable_bit)
        state->geometry_mode = (state->geometry_mode & ~(uint32_t)F3DEX1_G_TEXTURE_ENABLE) |
                               (state->texture.on & 1 ? F3DEX1_G_TEXTURE_ENABLE : 0U);
}

static enum goldpipe_status run_command(struct f3dex *f3dex)
{
    struct f3dex_state *state = &f3dex->state;
    const struct f3dex_command command = f3dex_command_decode(f3dex->command);
    const enum f3dex_op op = f3dex_decode_opcode(f3dex->microcode.generation, command.opcode);
    const struct f3dex_modifyvtx modify = f3dex_modifyvtx_decode(f3dex->command);

    switch (op) {
    case F3DEX_MTX:
        return f3dex_run_mtx(f3dex);
    case F3DEX_POPMTX:
        f3dex_run_popmtx(f3dex);
        break;
    case F3DEX_MOVEMEM:
        return f3dex_run_movemem(f3dex);
    case F3DEX_MOVEWORD:
        return f3dex_run_moveword(f3dex);
    case F3DEX_VTX:
        return f3dex_run_vtx(f3dex);
    case F3DEX_MODIFYVTX:
        return f3dex_modify_vertex(f3dex, modify.slot, modify.where, modify.value);
    case F3DEX_DL:
        return f3dex_run_dl(f3dex);
    case F3DEX_ENDDL:
        f3dex_run_enddl(f3dex);
        break;
    case F3DEX_CULLDL:
        return f3dex_run_culldl(f3dex);
    case F3DEX_BRANCH_Z:
        return f3dex_run_branch_z(f3dex);
    case F3DEX_TRI1:
    case F3DEX_TRI2:
    case F3DEX_QUAD:
        return f3dex_run_triangles(f3dex, op);
    case F3DEX_LINE3D:
        return f3dex_run_line3d(f3dex);
    case F3DEX_TEXTURE:
        set_texture(f3dex);
        break;
    case F3DEX_SETGEOMETRYMODE:
        state->geometry_mode |= command.w1;
        break;
    case F3DEX_CLEARGEOMETRYMODE:
        state->geometry_mode &= ~command.w1;
        break;
    case F3DEX_GEOMETRYMODE:
        state->geometry_mode = (state->geometry_mode & command.w0) | command.w1;
        break;
    case F3DEX_SETOTHERMODE_H:
    case F3DEX_SETOTHERMODE_L:
        return f3dex_set_other_mode(f3dex, &state->other_modes[op == F3DEX_SETOTHERMODE_L]);
    case F3DEX_RDPHALF_1:
        state->flow.half_1 = command.w1;
        break;
    case F3DEX_RDPHALF_2:
    case F3DEX_RDPHALF_CONT:
        return f3dex_run_rdphalf_2(f3dex, command.w1);
    case F3DEX_NOOP:
    case F3DEX_RDP:
        return f3dex_forward_command(f3dex);
    case F3DEX_SPNOOP:
    case F3DEX_SPECIAL_1:
    case F3DEX_SPECIAL_2:
    case F3DEX_SPECIAL_3:
        break;
    case F3DEX_LOAD_UCODE:
        TRY(f3dex_restore_scissor(f3dex));
        return f3dex_run_load_ucode(f3dex);
    case F3DEX_DMA_IO:
        return f3dex_fail(f3dex, GOLDPIPE_NOT_MODELLED,
                          "raw copies to and from the microcode's memory are not modelled");
    case F3DEX_UNKNOWN:
        if (f3dex->microcode.forwards_unknown_opcodes && command.opcode >= FIRST_FORWARDED_OPCODE)
            return f3dex_forward_command(f3dex);
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT, "unknown opcode 0x%02" PRIx32 " under %s",
                          command.opcode, f3dex->microcode.name);
    }
    return GOLDPIPE_OK;
}

static enum goldpipe_status fetch_command(struct f3dex *f3dex, uint32_t *zero_count)
{
    const uint32_t address = f3dex->state.flow.next;
    const uint8_t *bytes = f3dex->bus.read(f3dex->bus.user, address, 8);

    f3dex->env->logger.location.space = GOLDPIPE_ADDRESS;
    f3dex->env->logger.location.offset = address;
    if (bytes == NULL)
        return env_fail(f3dex->env, GOLDPIPE_BAD_INPUT,
                        "the display list is outside RDRAM here; is a G_ENDDL missing?");
    f3dex->command = load_be64(bytes);
    f3dex->state.flow.next = address + 8;

    *zero_count = f3dex->command == 0 ? *zero_count + 1 : 0;
    if (*zero_count <= F3DEX_ZERO_RUN_LIMIT)
        return GOLDPIPE_OK;
    f3dex->env->logger.location.offset = address - 8 * F3DEX_ZERO_RUN_LIMIT;
    return f3dex_fail(
        f3dex, GOLDPIPE_LIMIT,
        "the display list is endless: it contains more than %u consecutive all-zero commands "
        "(F3DEX_ZERO_RUN_LIMIT); is the address wrong, or a G_ENDDL missing?",
        F3DEX_ZERO_RUN_LIMIT);
}

enum goldpipe_status f3dex_run_task(struct f3dex *f3dex, const struct f3dex_microcode *microcode,
                                    uint32_t address)
{
    const bool disassembling = is_tracing(f3dex->env, GOLDPIPE_TRACE_COMMANDS);
    const struct n64_command_observer *observer = f3dex->env->command_observer;
    uint32_t zero_count = 0;

    f3dex_reset_state(f3dex, microcode, f3dex_get_dma_address(address));
    f3dex->loop_detector = (struct f3dex_loop_detector){0};
    for (uint32_t count = 0; !f3dex->state.ended; count++) {
        TRY(fetch_command(f3dex, &zero_count));
        if (count == F3DEX_COMMAND_LIMIT)
            return f3dex_fail(f3dex, GOLDPIPE_LIMIT,
                              "the display list seems endless: it has run %u commands "
                              "(F3DEX_COMMAND_LIMIT)",
                              F3DEX_COMMAND_LIMIT);
        TRY(env_spend_work(f3dex->env, WORK_PER_COMMAND));
        if (observer != NULL && observer->before_list_command != NULL)
            observer->before_list_command(observer->user, f3dex, count == 0);
        if (disassembling)
            f3dex_open_command(f3dex);
        const enum goldpipe_status status =
            observer != NULL && observer->intercept_list_command != NULL
                ? observer->intercept_list_command(observer->user, f3dex, run_command)
                : run_command(f3dex);
        if (disassembling)
            f3dex_close_command(f3dex, status);
        TRY(status);
    }
    return f3dex_restore_scissor(f3dex);
}
