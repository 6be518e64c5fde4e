/* The disassembly: a group for each command that runs, from the decoders' own field lists. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "n64/f3dex/decode.h"
#include "n64/f3dex/observer.h"

static void trace_geometry_bits(const struct f3dex *f3dex, const char *name, uint32_t mode)
{
    static const struct {
        const char *name;
        uint32_t bits[2];
    } names[] = {
#define X(name, first, second) {"G_" #name, {first, second}},
        F3DEX_GEOMETRY_BITS(X)
#undef X
    };
    char text[256] = "";
    size_t length = 0;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const uint32_t mask = names[i].bits[f3dex_is_gbi_2(f3dex)];
        if ((mode & mask) != 0)
            length += (size_t)snprintf(text + length, sizeof text - length, "|%s", names[i].name);
        mode &= ~mask;
    }
    if (mode != 0 || length == 0)
        (void)snprintf(text + length, sizeof text - length, "|%#" PRIx32, mode);
    trace_text(f3dex->env, name, "%s", text + 1);
}

static void trace_f3dex1_movemem(const struct f3dex *f3dex)
{
    static const char *const names[] = {
        "VIEWPORT", "LOOKATY", "LOOKATX", "L0",     "L1",       "L2",       "L3",       "L4",
        "L5",       "L6",      "L7",      "TXTATT", "MATRIX_2", "MATRIX_3", "MATRIX_4", "MATRIX_1"};
    const uint32_t relative_index =
        f3dex1_movemem_decode(f3dex->command).index - F3DEX1_MV_VIEWPORT;

    if (relative_index % 2 == 0 && relative_index / 2 < COUNT_OF(names))
        trace_text(f3dex->env, "target", "G_MV_%s", names[relative_index / 2]);
    f3dex1_movemem_trace(f3dex->env, f3dex->command);
}

static void trace_triangle(const struct env *env, const char *name, uint32_t word)
{
    const struct f3dex_tri tri = f3dex_tri_decode(word);
    trace_integer(env, name, tri.a, tri.b, tri.c);
}

/* False if Fast3D encodes `op` as F3DEX_GBI does. */
static bool trace_fast3d_fields(const struct f3dex *f3dex, enum f3dex_op op)
{
    const struct fast3d_tri tri = fast3d_tri_decode(f3dex_get_primitive_word(f3dex));

    switch (op) {
    case F3DEX_VTX:
        fast3d_vtx_trace(f3dex->env, f3dex->command);
        trace_integer(f3dex->env, "first vertex", f3dex->vertex_count);
        return true;
    case F3DEX_CULLDL:
        fast3d_culldl_trace(f3dex->env, f3dex->command);
        return true;
    case F3DEX_TRI1:
        trace_integer(f3dex->env, "slots", tri.a / FAST3D_SLOT_SCALE, tri.b / FAST3D_SLOT_SCALE,
                      tri.c / FAST3D_SLOT_SCALE);
        trace_integer(f3dex->env, "flag", tri.flag);
        return true;
    default:
        return op == F3DEX_LINE3D; /* Fast3D reads none of its fields */
    }
}

static void trace_fields(const struct f3dex *f3dex, enum f3dex_op op)
{
    const struct env *env = f3dex->env;
    const bool is_gbi_1 = !f3dex_is_gbi_2(f3dex);
    const uint64_t word = f3dex->command;
    const struct f3dex_command command = f3dex_command_decode(word);

    switch (op) {
    case F3DEX_MTX:
        (is_gbi_1 ? f3dex1_mtx_trace : f3dex2_mtx_trace)(env, word);
        break;
    case F3DEX_POPMTX:
        if (!is_gbi_1)
            f3dex2_popmtx_trace(env, word);
        break;
    case F3DEX_MOVEMEM:
        if (is_gbi_1)
            trace_f3dex1_movemem(f3dex);
        else
            f3dex2_movemem_trace(env, word);
        break;
    case F3DEX_MOVEWORD:
        (is_gbi_1 ? f3dex1_moveword_trace : f3dex2_moveword_trace)(env, word);
        break;
    case F3DEX_VTX:
        (is_gbi_1 ? f3dex1_vtx_trace : f3dex2_vtx_trace)(env, word);
        trace_integer(env, "first vertex", f3dex->vertex_count);
        break;
    case F3DEX_MODIFYVTX:
        f3dex_modifyvtx_trace(env, word);
        break;
    case F3DEX_DL:
        f3dex_dl_trace(env, word);
        break;
    case F3DEX_CULLDL:
        f3dex_culldl_trace(env, word);
        break;
    case F3DEX_BRANCH_Z:
        f3dex_branch_z_trace(env, word);
        break;
    case F3DEX_TRI1:
        trace_triangle(env, "slots", f3dex_get_primitive_word(f3dex));
        break;
    case F3DEX_TRI2:
    case F3DEX_QUAD:
        trace_triangle(env, "first slots", command.w0);
        trace_triangle(env, "second slots", command.w1);
        break;
    case F3DEX_LINE3D:
        f3dex_line3d_trace(env, f3dex_get_primitive_word(f3dex));
        break;
    case F3DEX_TEXTURE:
        f3dex_texture_trace(env, word);
        break;
    case F3DEX_SETGEOMETRYMODE:
    case F3DEX_CLEARGEOMETRYMODE:
        trace_geometry_bits(f3dex, "bits", command.w1);
        break;
    case F3DEX_GEOMETRYMODE:
        trace_geometry_bits(f3dex, "clear", ~f3dex2_geometrymode_decode(word).keep & 0xFFFFFF);
        trace_geometry_bits(f3dex, "set", f3dex2_geometrymode_decode(word).set);
        break;
    case F3DEX_SETOTHERMODE_L:
    case F3DEX_SETOTHERMODE_H:
        (is_gbi_1 ? f3dex1_setothermode_trace : f3dex2_setothermode_trace)(env, word);
        break;
    default: /* the RDP decodes its own commands */
        break;
    }
}

static enum f3dex_op get_current_op(const struct f3dex *f3dex)
{
    return f3dex_decode_opcode(f3dex->microcode.generation,
                               f3dex_command_decode(f3dex->command).opcode);
}

void f3dex_open_command(const struct f3dex *f3dex)
{
    const uint32_t opcode = f3dex_command_decode(f3dex->command).opcode;
    const enum f3dex_op op = get_current_op(f3dex);
    const char *name = f3dex_get_command_name(f3dex);

    if (name != NULL)
        trace_open(f3dex->env, &f3dex->env->logger.location, "%s", name);
    else
        trace_open(f3dex->env, &f3dex->env->logger.location, "opcode 0x%02" PRIx32, opcode);
    trace_hex(f3dex->env, "words", (uint32_t)(f3dex->command >> 32), (uint32_t)f3dex->command);
    if (f3dex->microcode.generation != F3DEX_FAST3D || !trace_fast3d_fields(f3dex, op))
        trace_fields(f3dex, op);
}

/* Commands that the microcode accepts, but that are probably unintended. */
static void warn_about_likely_errors(const struct f3dex *f3dex, enum f3dex_op op)
{
    const struct f3dex_microcode *microcode = &f3dex->microcode;
    const uint32_t w1 = f3dex_command_decode(f3dex->command).w1;
    const int32_t ratio = f3dex_get_clip_ratio(f3dex);
    const bool sets_ratio = op == F3DEX_MOVEWORD && microcode->has_documented_ratio_range &&
                            f3dex1_moveword_decode(f3dex->command).index == F3DEX_MW_CLIP &&
                            f3dex1_moveword_decode(f3dex->command).offset == 4;

    if (op == F3DEX_SETGEOMETRYMODE && microcode->ignores_cull_front && (w1 & F3DEX1_G_CULL_FRONT))
        env_warn(f3dex->env, "%s does not support G_CULL_FRONT or G_CULL_BOTH", microcode->name);
    if (sets_ratio && microcode->kind == F3DEX_REJECTS && (ratio < 2 || ratio > 6))
        env_warn(f3dex->env, "%s is documented to take FRUSTRATIO_2 to FRUSTRATIO_6",
                 microcode->name);
    if (op == F3DEX_VTX && f3dex_has_mode(f3dex, TEXTURE_GEN) && !f3dex_has_mode(f3dex, LIGHTING))
        env_warn(f3dex->env, "G_TEXTURE_GEN does nothing without G_LIGHTING");
    if (op == F3DEX_VTX && !f3dex->state.has_first_viewport)
        env_warn(f3dex->env, "this task has not set a viewport");
    if (op == F3DEX_CULLDL && microcode->kind == F3DEX_REJECTS &&
        !f3dex->microcode.stores_marker_in_x && microcode->rounds_y_to_pixels)
        env_warn(f3dex->env, "G_CULLDL never acts under %s", microcode->name);
}

void f3dex_close_command(const struct f3dex *f3dex, enum goldpipe_status status)
{
    if (status == GOLDPIPE_OK)
        warn_about_likely_errors(f3dex, get_current_op(f3dex));
    trace_close(f3dex->env);
}
