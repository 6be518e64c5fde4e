#include "sdk/gbi/encode.h"

#include <inttypes.h>

#include "base/bytes.h"

/* The microcodes identify an RDP command by the top two bits of its opcode, which the RDP
 * ignores. */
#define RDP_COMMAND_MARK 0xC0

static uint64_t add_opcode(uint32_t opcode, uint64_t fields)
{
    return f3dex_command_encode((struct f3dex_command){.opcode = opcode}) | fields;
}

enum goldpipe_status gbi_emit_raw(struct call_context *m, uint64_t command)
{
    uint8_t *destination = buffer_extend(m->stream, sizeof command);
    if (destination == NULL)
        return env_no_memory(m->env);
    store_be64(destination, command);
    return GOLDPIPE_OK;
}

enum goldpipe_status gbi_emit(struct call_context *m, enum f3dex_op op, uint64_t fields)
{
    const int opcode = f3dex_get_opcode((enum f3dex_generation)m->generation, op);
    if (opcode == F3DEX_NO_OPCODE && f3dex_get_opcode(F3DEX_1, op) != F3DEX_NO_OPCODE)
        TRY(gbi_require_f3dex(m));
    if (opcode == F3DEX_NO_OPCODE)
        return gbi_require_generation(m, gbi_is_f3dex2(m) ? F3DEX_1 : F3DEX_2);
    return gbi_emit_raw(m, add_opcode((uint32_t)opcode, fields));
}

enum goldpipe_status gbi_emit_rdp(struct call_context *m, enum rdp_opcode opcode, uint64_t fields)
{
    return gbi_emit_raw(m, add_opcode(RDP_COMMAND_MARK | opcode, fields));
}

enum goldpipe_status gbi_move_word(struct call_context *m, uint32_t index, uint32_t offset,
                                   uint32_t value)
{
    return gbi_emit(m, F3DEX_MOVEWORD,
                    gbi_is_f3dex2(m)
                        ? f3dex2_moveword_encode((struct f3dex2_moveword){index, offset, value})
                        : f3dex1_moveword_encode((struct f3dex1_moveword){index, offset, value}));
}

enum goldpipe_status gbi_move_memory(struct call_context *m, uint32_t index, uint32_t offset,
                                     uint32_t size, uint32_t address)
{
    const struct f3dex1_movemem first = {.index = index, .size = size, .address = address};
    const struct f3dex2_movemem second = {
        .index = index, .first_unit = offset / 8, .last_unit = (size - 1) / 8, .address = address};
    return gbi_emit(m, F3DEX_MOVEMEM,
                    gbi_is_f3dex2(m) ? f3dex2_movemem_encode(second)
                                     : f3dex1_movemem_encode(first));
}

enum goldpipe_status gbi_require_generation(struct call_context *m,
                                            enum f3dex_generation generation)
{
    if (gbi_is_f3dex2(m) == (generation == F3DEX_2))
        return GOLDPIPE_OK;
    return env_fail(m->env, GOLDPIPE_BAD_INPUT,
                    "gbi.h has this macro only for the %s microcodes; put it under `if (%s)`",
                    generation == F3DEX_2 ? "F3DEX2" : "F3DEX 1.x",
                    generation == F3DEX_2 ? "F3DEX_GBI_2" : "!F3DEX_GBI_2");
}

enum goldpipe_status gbi_require_f3dex(struct call_context *m)
{
    if (!gbi_is_fast3d(m))
        return GOLDPIPE_OK;
    return env_fail(m->env, GOLDPIPE_BAD_INPUT,
                    "gbi.h has this macro only for the F3DEX microcodes, not for Fast3D; put it "
                    "under `#if F3DEX_GBI || F3DEX_GBI_2`");
}

#define SIZE_ERROR_FORMAT "the macro reads %" PRIu64 " bytes, but its data ends after %" PRIu32

void gbi_warn_if_overread(struct call_context *m, struct call_argument pointer, uint64_t size)
{
    if (pointer.size != 0 && pointer.size < size)
        env_warn(m->env, SIZE_ERROR_FORMAT "; the rest is unrelated memory", size, pointer.size);
}

enum goldpipe_status gbi_check_size(struct call_context *m, struct call_argument pointer,
                                    uint64_t size)
{
    if (pointer.size == 0 || pointer.size >= size)
        return GOLDPIPE_OK;
    return env_fail(m->env, GOLDPIPE_BAD_INPUT, SIZE_ERROR_FORMAT, size, pointer.size);
}

static bool is_out_of_range(const struct gbi_range *range, struct call_argument argument)
{
    return gbi_to_i32(argument) < range->low || gbi_to_i32(argument) > range->high;
}

#define RANGE_ERROR_FORMAT "%s is %" PRId32 ", outside %" PRId32 "..%" PRId32

enum goldpipe_status gbi_check_ranges(struct call_context *m, const struct call_argument *first,
                                      const struct gbi_range *ranges)
{
    for (; ranges->name != NULL; ranges++, first++)
        if (is_out_of_range(ranges, *first))
            TRY(env_assert(m->env, RANGE_ERROR_FORMAT, ranges->name, gbi_to_i32(*first),
                           ranges->low, ranges->high));
    return GOLDPIPE_OK;
}

enum goldpipe_status gbi_require_ranges(struct call_context *m, const struct call_argument *first,
                                        const struct gbi_range *ranges)
{
    for (; ranges->name != NULL; ranges++, first++)
        if (is_out_of_range(ranges, *first))
            return env_fail(m->env, GOLDPIPE_BAD_INPUT, RANGE_ERROR_FORMAT, ranges->name,
                            gbi_to_i32(*first), ranges->low, ranges->high);
    return GOLDPIPE_OK;
}
