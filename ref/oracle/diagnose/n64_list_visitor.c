/* Intercepts display-list commands. */
#include "n64/f3dex/state.h"
#include "oracle/diagnose/n64_visitor.h"

uint32_t n64_visit_geometry_state(const struct n64_visitor *visitor, const struct f3dex *f3dex)
{
    static const uint32_t masks[][2] = {
#define X(name, first, second) {first, second},
        F3DEX_GEOMETRY_BITS(X)
#undef X
    };
    const struct f3dex_microcode *microcode = &f3dex->microcode;
    const struct f3dex_state *state = &f3dex->state;
    const bool is_lit = f3dex_has_mode(f3dex, LIGHTING);
    const struct n64_visited_microcode relations = {
        microcode->generation + 1U, microcode->no_near_plane ? 3U : microcode->kind,
        is_lit ? (uint32_t)state->light_count : 0, min_u32(state->matrix_depth, 15)};
    uint32_t mode = state->geometry_mode;
    uint64_t word = 0;

    n64_visit_word(visitor, VISIT_MICROCODE, n64_visited_microcode_encode(relations), ALL_LIVE);
    for (size_t i = 0; i < COUNT_OF(masks); i++)
        word |= (uint64_t)((mode & masks[i][f3dex_is_gbi_2(f3dex)]) != 0) << i;
    const uint64_t difference = word ^ n64_visit_word(visitor, VISIT_GEOMETRY_MODE, word, ALL_LIVE);
    for (size_t i = 0; i < COUNT_OF(masks); i++)
        mode ^= (difference >> i & 1) != 0 ? masks[i][f3dex_is_gbi_2(f3dex)] : 0;
    return mode;
}

static enum visited_macro get_moveword_macro(const struct f3dex *f3dex)
{
    static const enum visited_macro macros[16] = {
        [F3DEX_MW_MATRIX] = MACRO_gSPInsertMatrix,   [F3DEX_MW_NUMLIGHT] = MACRO_gSPNumLights,
        [F3DEX_MW_CLIP] = MACRO_gSPClipRatio,        [F3DEX_MW_FOG] = MACRO_gSPFogPosition,
        [F3DEX_MW_LIGHTCOL] = MACRO_gSPLightColor,   [F3DEX_MW_PERSPNORM] = MACRO_gSPPerspNormalize,
        [F3DEX2_MW_FORCEMTX] = MACRO_gSPForceMatrix,
    };
    const uint32_t index = f3dex_is_gbi_2(f3dex) ? f3dex2_moveword_decode(f3dex->command).index
                                                 : f3dex1_moveword_decode(f3dex->command).index;
    if (index == F3DEX1_MW_POINTS && !f3dex_is_gbi_2(f3dex))
        return MACRO_gSPModifyVertex;
    return index < COUNT_OF(macros) ? macros[index] : MACRO_NONE;
}

static enum visited_macro get_movemem_macro(const struct f3dex *f3dex)
{
    const struct f3dex2_movemem move = f3dex2_movemem_decode(f3dex->command);
    const uint32_t index = f3dex1_movemem_decode(f3dex->command).index;

    if (f3dex_is_gbi_2(f3dex) && move.index == F3DEX2_MV_LIGHT)
        return 8 * move.first_unit < FIRST_LIGHT * F3DEX2_LIGHT_STRIDE ? MACRO_gSPLookAt
                                                                       : MACRO_gSPLight;
    if (f3dex_is_gbi_2(f3dex))
        return move.index == F3DEX2_MV_VIEWPORT ? MACRO_gSPViewport : MACRO_gSPForceMatrix;
    if (index < F3DEX1_MV_L0)
        return index == F3DEX1_MV_VIEWPORT ? MACRO_gSPViewport : MACRO_gSPLookAt;
    return index <= F3DEX1_MV_L7 ? MACRO_gSPLight : MACRO_gSPForceMatrix;
}

static enum visited_macro get_macro(const struct f3dex *f3dex, enum f3dex_op op)
{
    static const enum visited_macro macros[F3DEX_RDP + 1] = {
        [F3DEX_POPMTX] = MACRO_gSPPopMatrix,     [F3DEX_CULLDL] = MACRO_gSPCullDisplayList,
        [F3DEX_BRANCH_Z] = MACRO_gSPBranchLessZ, [F3DEX_TRI2] = MACRO_gSP2Triangles,
        [F3DEX_QUAD] = MACRO_gSP1Quadrangle,     [F3DEX_LINE3D] = MACRO_gSPLine3D,
        [F3DEX_LOAD_UCODE] = MACRO_gSPLoadUcode, [F3DEX_MODIFYVTX] = MACRO_gSPModifyVertex,
    };
    if (op == F3DEX_MOVEWORD)
        return get_moveword_macro(f3dex);
    return op == F3DEX_MOVEMEM ? get_movemem_macro(f3dex) : macros[op];
}

static void visit_matrix_command(const struct n64_visitor *visitor, struct f3dex *f3dex)
{
    const struct f3dex1_mtx first = f3dex1_mtx_decode(f3dex->command);
    const struct f3dex2_mtx second = f3dex2_mtx_decode(f3dex->command);
    const uint32_t word =
        f3dex_is_gbi_2(f3dex)
            ? LIVE(n64_visited_matrix, second.projection, second.load, !second.no_push)
            : LIVE(n64_visited_matrix, first.projection, first.load, first.push);
    const struct n64_visited_matrix changed = n64_visited_matrix_decode(
        word ^ (uint32_t)n64_visit_word(visitor, VISIT_MATRIX, word, ALL_LIVE));

    f3dex->command ^= f3dex_is_gbi_2(f3dex)
                          ? LIVE(f3dex2_mtx, changed.target, changed.operation, changed.push)
                          : LIVE(f3dex1_mtx, changed.target, changed.operation, changed.push);
}

/* Mutates f3dex->command. Returns false if the command is to be skipped. */
static bool visit_command(const struct n64_visitor *visitor, struct f3dex *f3dex, enum f3dex_op op)
{
    const enum visited_macro macro = get_macro(f3dex, op);

    if (op == F3DEX_MTX)
        visit_matrix_command(visitor, f3dex);
    if (op == F3DEX_TEXTURE && f3dex_texture_decode(f3dex->command).on != 0)
        f3dex->command = n64_visit_word(visitor, VISIT_TEXTURE, f3dex->command,
                                        ~LIVE(f3dex_texture, .on = 255, .xparam = 255));
    if (op == F3DEX_MODIFYVTX) {
        const uint32_t where = f3dex_modifyvtx_decode(f3dex->command).where / 4 % 4 + 1;
        if (n64_visit_word(visitor, VISIT_MODIFY_VERTEX, where, ALL_LIVE) == 0)
            return false;
    }
    return macro == MACRO_NONE || n64_visit_word(visitor, VISIT_LIST_COMMAND, macro, ALL_LIVE) != 0;
}

enum goldpipe_status n64_intercept_list_command(void *user, struct f3dex *f3dex,
                                                enum goldpipe_status (*run)(struct f3dex *))
{
    struct n64_visitor *visitor = user;
    const enum f3dex_op op = f3dex_decode_opcode(f3dex->microcode.generation,
                                                 f3dex_command_decode(f3dex->command).opcode);
    const uint32_t geometry_mode = f3dex->state.geometry_mode;

    instrument_begin_draw(visitor->instrument, f3dex->env, NO_DRAW);
    if (!instrument_is_visiting(visitor->instrument, true))
        return run(f3dex);
    if (!visit_command(visitor, f3dex, op))
        return GOLDPIPE_OK;
    if (op != F3DEX_VTX && (op < F3DEX_TRI1 || op > F3DEX_LINE3D))
        return run(f3dex);

    f3dex->state.geometry_mode = n64_visit_geometry_state(visitor, f3dex);
    visitor->f3dex = f3dex;
    const enum goldpipe_status status = run(f3dex);
    visitor->f3dex = NULL;
    f3dex->state.geometry_mode = geometry_mode;
    return status;
}
