#include "n64/f3dex/commands.h"

static const struct {
    const char *name;
    int opcodes[F3DEX_GENERATION_COUNT];
} commands[F3DEX_RDP] = {
#define X(name, ...) [F3DEX_##name] = {"G_" #name, {__VA_ARGS__}},
    F3DEX_COMMANDS(X)
#undef X
};

static const char *const rdp_names[0x100 - F3DEX_FIRST_RDP_OPCODE] = {
#define X(name, opcode) [(opcode)-F3DEX_FIRST_RDP_OPCODE] = "G_" #name,
    F3DEX_RDP_COMMANDS(X)
#undef X
};

int f3dex_get_opcode(enum f3dex_generation generation, enum f3dex_op op)
{
    return op == F3DEX_UNKNOWN || op == F3DEX_RDP ? F3DEX_NO_OPCODE
                                                  : commands[op].opcodes[generation];
}

enum f3dex_op f3dex_decode_opcode(enum f3dex_generation generation, uint32_t opcode)
{
    /* Commands that a generation lacks get unused indices, from 0x100. */
#define ENTRY(generation, opcode, op)                                                              \
    [generation][(opcode) == F3DEX_NO_OPCODE ? 0x100 + (op) : (opcode)] = (op),
    static const uint8_t ops[F3DEX_GENERATION_COUNT][0x100 + F3DEX_RDP] = {
#define X(name, first, second, fast3d)                                                             \
    ENTRY(F3DEX_1, first, F3DEX_##name)                                                            \
    ENTRY(F3DEX_2, second, F3DEX_##name) ENTRY(F3DEX_FAST3D, fast3d, F3DEX_##name)
        F3DEX_COMMANDS(X)
#undef X
    };
#undef ENTRY
    const enum f3dex_op op = (enum f3dex_op)ops[generation][opcode & 0xFF];
    const bool is_rdp_command = opcode >= F3DEX_FIRST_RDP_OPCODE && opcode <= 0xFF &&
                                rdp_names[opcode - F3DEX_FIRST_RDP_OPCODE] != NULL;
    return is_rdp_command ? F3DEX_RDP : op;
}

const char *f3dex_get_opcode_name(enum f3dex_generation generation, uint32_t opcode)
{
    const enum f3dex_op op = f3dex_decode_opcode(generation, opcode);
    return op == F3DEX_RDP ? rdp_names[opcode - F3DEX_FIRST_RDP_OPCODE] : commands[op].name;
}

bool f3dex_is_fast3d_vtx(uint64_t command)
{
    const struct fast3d_vtx vtx = fast3d_vtx_decode(command);
    return f3dex_decode_opcode(F3DEX_1, f3dex_command_decode(command).opcode) == F3DEX_VTX &&
           vtx.size == 16 * (vtx.last_vertex + 1);
}
