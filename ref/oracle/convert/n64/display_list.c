/* The microcode's own commands as gsSP macros. */
#include "n64/f3dex/decode.h"
#include "oracle/convert/n64/describe.h"

static const struct element_type vertex_type = {"Vtx", "{{{%3d}, %u, {%2d}, {%4u}}}", "2222221111",
                                                16};
static const struct element_type matrix_type = {"Mtx", "{{{%4x}, {%4x}, {%4x}, {%4x}}}",
                                                "4444444444444444", 64};
static const struct element_type viewport_type = {"Vp", "{{{%4d}, {%4d}}}", "22222222", 16};
static const struct element_type light_type = {"Light", "{{{%3u}, %u, {%3u}, %u, {%3d}, %u}}",
                                               "111111111111", 16};
static const struct element_type point_light_type = {
    "PosLight", "{{{%3u}, %u, {%3u}, %u, {%3d}, %u, %u}}", "1111111122211", 16};

/* The index of a blob with the `count` elements that the current command addresses. */
static uint32_t record_data(struct script *script, const struct f3dex *f3dex, const char *kind,
                            const struct element_type *type, uint32_t count)
{
    const uint8_t *bytes = NULL;
    const uint32_t address = f3dex_command_decode(f3dex->command).w1;

    if (count == 0 ||
        f3dex_read_rdram(f3dex, address, (size_t)count * type->size, &bytes) != GOLDPIPE_OK) {
        script->is_unsupported = true;
        return 0;
    }
    struct blob *blob = script_add_blob(script, kind, bytes, (size_t)count * type->size);
    if (blob == NULL)
        return 0;
    blob->type = type;
    return blob->index;
}

static struct statement *describe_matrix(struct script *script, const struct f3dex *f3dex)
{
    const struct f3dex_matrix_load load = f3dex_decode_matrix_load(f3dex);
    return SCRIPT_COMMAND(
        script,
        "gsSPMatrix(%D, G_MTX_%[PROJECTION%]%[MODELVIEW%] | G_MTX_%[LOAD%]%[MUL%] | "
        "G_MTX_%[NO%]PUSH),",
        record_data(script, f3dex, "matrix", &matrix_type, 1), load.projection, !load.projection,
        load.load, !load.load, !load.push);
}

static struct statement *describe_vertices(struct script *script, const struct f3dex *f3dex)
{
    struct f3dex_vertex_range range = {0};
    script->is_unsupported |= f3dex_decode_vertex_range(f3dex, &range) != GOLDPIPE_OK;
    return SCRIPT_COMMAND(script, "gsSPVertex(%D, %2u),",
                          record_data(script, f3dex, "vertices", &vertex_type, range.count),
                          range.count, range.first);
}

/* A point light is one whose kc, in byte 3, is not zero. */
static const struct element_type *get_light_type(const struct f3dex *f3dex)
{
    const uint8_t *bytes = NULL;
    const uint32_t address = f3dex_command_decode(f3dex->command).w1;
    const bool is_point_light =
        f3dex->microcode.has_point_lights &&
        f3dex_read_rdram(f3dex, address, light_type.size, &bytes) == GOLDPIPE_OK && bytes[3] != 0;

    return is_point_light ? &point_light_type : &light_type;
}

static struct statement *describe_movemem(struct script *script, const struct f3dex *f3dex)
{
    const bool is_gbi_1 = !f3dex_is_gbi_2(f3dex);
    const uint32_t index = is_gbi_1 ? f3dex1_movemem_decode(f3dex->command).index
                                    : f3dex2_movemem_decode(f3dex->command).index;
    uint32_t slot = UINT32_MAX; /* LookAt X, LookAt Y, then the lights */

    if (index == (is_gbi_1 ? F3DEX1_MV_VIEWPORT : F3DEX2_MV_VIEWPORT))
        return SCRIPT_COMMAND(script, "gsSPViewport(%D),",
                              record_data(script, f3dex, "viewport", &viewport_type, 1));
    if (is_gbi_1 && index >= F3DEX1_MV_LOOKATY && index <= F3DEX1_MV_L7)
        slot = ((index - F3DEX1_MV_LOOKATY) / 2) ^ (index < F3DEX1_MV_L0);
    else if (!is_gbi_1 && index == F3DEX2_MV_LIGHT)
        slot = 8 * f3dex2_movemem_decode(f3dex->command).first_unit / F3DEX2_LIGHT_STRIDE;
    script->is_unsupported |= slot == UINT32_MAX;

    const uint32_t light = record_data(script, f3dex, "light", get_light_type(f3dex), 1);
    if (slot < 2)
        return SCRIPT_COMMAND(script, slot == 0 ? "gsSPLookAtX(%D)," : "gsSPLookAtY(%D),", light);
    return SCRIPT_COMMAND(script, "gsSPLight(%D, %u),", light, slot - 1);
}

/* NULL for a segment, since the script has no segmented address. */
static struct statement *describe_moveword(struct script *script, const struct f3dex *f3dex)
{
    const bool is_gbi_1 = !f3dex_is_gbi_2(f3dex);
    const struct f3dex1_moveword first = f3dex1_moveword_decode(f3dex->command);
    const struct f3dex2_moveword second = f3dex2_moveword_decode(f3dex->command);
    const uint32_t index = is_gbi_1 ? first.index : second.index;
    const uint32_t light_count = is_gbi_1 ? (first.value & INT32_MAX) / F3DEX1_LIGHT_STRIDE - 1
                                          : first.value / F3DEX2_LIGHT_STRIDE;

    if (index == F3DEX_MW_SEGMENT)
        return NULL;
    if (index == F3DEX_MW_NUMLIGHT && light_count >= 1 && light_count <= 7)
        return SCRIPT_COMMAND(script, "gsSPNumLights(%u),", light_count);
    if (index == F3DEX_MW_PERSPNORM)
        return SCRIPT_COMMAND(script, "gsSPPerspNormalize(%u),", first.value & UINT16_MAX);
    if (index == F3DEX_MW_FOG)
        return SCRIPT_COMMAND(script, "gsSPFogFactor(%2d),", (uint32_t)((int32_t)first.value >> 16),
                              (uint32_t)sign_extend(first.value, 16));
    return SCRIPT_COMMAND(script, "gsMoveWd(%{G_MW}, %u, %x),", index,
                          is_gbi_1 ? first.offset : second.offset, first.value);
}

/* NULL if no macro sets exactly these bits. */
static struct statement *describe_other_mode(struct script *script, const struct f3dex *f3dex,
                                             bool is_high)
{
    static const struct {
        bool is_high;
        uint32_t mask;
        const char *format;
    } macros[] = {
        {true, 1U << 23, "gsDPPipelineMode(%{G_PM}),"},
        {true, 3U << 20, "gsDPSetCycleType(%{G_CYC}),"},
        {true, 1U << 19, "gsDPSetTexturePersp(%{G_TP}),"},
        {true, 3U << 17, "gsDPSetTextureDetail(%{G_TD}),"},
        {true, 1U << 16, "gsDPSetTextureLOD(%{G_TL}),"},
        {true, 3U << 14, "gsDPSetTextureLUT(%{G_TT}),"},
        {true, 3U << 12, "gsDPSetTextureFilter(%{G_TF}),"},
        {true, 7U << 9, "gsDPSetTextureConvert(%{G_TC}),"},
        {true, 1U << 8, "gsDPSetCombineKey(%{G_CK}),"},
        {true, 3U << 6, "gsDPSetColorDither(%{G_CD}),"},
        {true, 3U << 4, "gsDPSetAlphaDither(%{G_AD}),"},
        {false, 3, "gsDPSetAlphaCompare(%{G_AC}),"},
        {false, 4, "gsDPSetDepthSource(%{G_ZS}),"},
    };
    const uint32_t mask = f3dex_decode_other_mode_mask(f3dex);
    const uint32_t data = f3dex_command_decode(f3dex->command).w1;

    if ((data & ~mask) != 0)
        return NULL;
    if (!is_high && mask == (RENDER_MODE_CYCLE_1 | RENDER_MODE_CYCLE_2))
        return SCRIPT_COMMAND(script, "gsDPSetRenderMode(%{G_RM}, %{G_RM2}),",
                              data & RENDER_MODE_CYCLE_1, data & RENDER_MODE_CYCLE_2);
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        if (macros[i].is_high == is_high && macros[i].mask == mask)
            return SCRIPT_COMMAND(script, macros[i].format, data);
    return NULL;
}

static struct statement *describe_triangles(struct script *script, const struct f3dex *f3dex,
                                            enum f3dex_op op)
{
    const struct f3dex_command command = f3dex_command_decode(f3dex->command);
    struct f3dex_triangle_slots a;
    struct f3dex_triangle_slots b;

    if (f3dex_decode_triangle(f3dex,
                              op == F3DEX_TRI1 ? f3dex_get_primitive_word(f3dex) : command.w0,
                              &a) != GOLDPIPE_OK ||
        (op != F3DEX_TRI1 && f3dex_decode_triangle(f3dex, command.w1, &b) != GOLDPIPE_OK))
        return NULL;
    if (op == F3DEX_TRI1)
        return SCRIPT_COMMAND(script, "gsSP1Triangle(%4u),", a.slots[0], a.slots[1], a.slots[2],
                              a.provoking_index);
    return SCRIPT_COMMAND(script, "gsSP2Triangles(%3u, 0, %3u, 0),", a.slots[0], a.slots[1],
                          a.slots[2], b.slots[0], b.slots[1], b.slots[2]);
}

/* NULL if no macro encodes the command. */
static struct statement *describe_command(struct script *script, const struct f3dex *f3dex,
                                          enum f3dex_op op)
{
    const struct f3dex_command command = f3dex_command_decode(f3dex->command);
    const struct f3dex_texture texture = f3dex_texture_decode(f3dex->command);
    const struct f3dex_modifyvtx modify = f3dex_modifyvtx_decode(f3dex->command);

    switch (op) {
    case F3DEX_MTX:
        return describe_matrix(script, f3dex);
    case F3DEX_POPMTX:
        return f3dex_decode_pop_count(f3dex) == 1
                   ? SCRIPT_COMMAND(script, "gsSPPopMatrix(G_MTX_MODELVIEW),%_", 0)
                   : NULL;
    case F3DEX_MOVEMEM:
        return describe_movemem(script, f3dex);
    case F3DEX_VTX:
        return describe_vertices(script, f3dex);
    case F3DEX_MODIFYVTX:
        return SCRIPT_COMMAND(script, "gsSPModifyVertex(%u, %{G_MWO_POINT}, %x),", modify.slot,
                              modify.where, modify.value);
    case F3DEX_TRI1:
    case F3DEX_TRI2:
        return describe_triangles(script, f3dex, op);
    case F3DEX_TEXTURE:
        if (texture.xparam != 0)
            return SCRIPT_COMMAND(script, "gsSPTextureL(%2x, %3u, %{G_ONOFF}),", texture.scale_s,
                                  texture.scale_t, texture.level, texture.xparam, texture.tile,
                                  texture.on != 0);
        return SCRIPT_COMMAND(script, "gsSPTexture(%2x, %2u, %{G_ONOFF}),", texture.scale_s,
                              texture.scale_t, texture.level, texture.tile, texture.on != 0);
    case F3DEX_SETGEOMETRYMODE:
        return SCRIPT_COMMAND(script, "gsSPSetGeometryMode(%<GeometryMode>),", command.w1);
    case F3DEX_CLEARGEOMETRYMODE:
        return SCRIPT_COMMAND(script, "gsSPClearGeometryMode(%<GeometryMode>),", command.w1);
    case F3DEX_GEOMETRYMODE:
        if (command.w0 == 0)
            return SCRIPT_COMMAND(script, "gsSPLoadGeometryMode(%<GeometryMode>),", command.w1);
        return SCRIPT_COMMAND(script, "gsSPGeometryMode(%2<GeometryMode>),", command.w0 ^ 0xffffff,
                              command.w1);
    case F3DEX_SETOTHERMODE_H:
    case F3DEX_SETOTHERMODE_L:
        return describe_other_mode(script, f3dex, op == F3DEX_SETOTHERMODE_H);
    default:
        return NULL;
    }
}

bool n64_record_list_command(struct n64_recorder *recorder, const struct f3dex *f3dex)
{
    struct script *script = recorder->script;
    const struct f3dex_command command = f3dex_command_decode(f3dex->command);
    const enum f3dex_op op = f3dex_decode_opcode(f3dex->microcode.generation, command.opcode);
    struct statement *statement = NULL;

    switch (op) {
    case F3DEX_RDP:
    case F3DEX_RDPHALF_2:
    case F3DEX_RDPHALF_CONT:
    case F3DEX_UNKNOWN:
        return true;
    case F3DEX_DL:
    case F3DEX_ENDDL:
    case F3DEX_CULLDL:
    case F3DEX_BRANCH_Z:
    case F3DEX_RDPHALF_1:
    case F3DEX_NOOP:
    case F3DEX_SPNOOP:
        return false;
    case F3DEX_LOAD_UCODE:
        script->is_unsupported = true;
        return false;
    case F3DEX_MOVEWORD:
        statement = describe_moveword(script, f3dex);
        break;
    default:
        statement = describe_command(script, f3dex, op);
        if (statement == NULL)
            statement =
                SCRIPT_COMMAND(script, "gsRaw(%2x),", (uint32_t)(f3dex->command >> 32), command.w1);
        recorder->completed_syncs = 0;
    }
    if (statement != NULL)
        n64_add_command(recorder, statement);
    return false;
}
