/* The transform unit: projection, viewport, matrices, channels, lights and texgens. */
#include "oracle/convert/gx/describe.h"

#define IDENTITY_ROW 60
#define POST_IDENTITY_ROW (SDK_PTIDENTITY - SDK_PTTEXMTX0)

/* What the draw's channels and texgens read. A row mask has a bit for each row that is read. */
struct dependencies {
    uint64_t matrix_rows, post_rows;
    uint32_t lights, channels;
    bool reads_normals;
};

static uint32_t read_xf(const struct gx_describer *describer, uint32_t address)
{
    return gx_xf_read_register(describer->xf, address);
}

static uint64_t expand_rows(uint64_t first_rows, uint32_t row_count)
{
    return first_rows | first_rows << 1 | (row_count == 3 ? first_rows << 2 : 0);
}

static void describe_projection(struct gx_describer *describer)
{
    const uint32_t *p = &describer->xf->registers[GX_XF_PROJECTION - GX_XF_REGISTERS];
    const bool is_orthographic =
        gx_projection_type_decode(read_xf(describer, GX_XF_PROJECTION_TYPE)).orthographic;
    script_set_state(describer->script, 0,
                     is_orthographic
                         ? "GXSetProjection((Mtx44){{%f, 0, 0, %f}, {0, %f, 0, %f}, {0, 0, %2f}, "
                           "{0, 0, 0, 1}}, GX_ORTHOGRAPHIC);"
                         : "GXSetProjection((Mtx44){{%f, 0, %f, 0}, {0, %2f, 0}, {0, 0, %2f}, "
                           "{0, 0, -1, 0}}, GX_PERSPECTIVE);",
                     p, 6);
}

static void describe_viewport(struct gx_describer *describer)
{
    const uint32_t *v = &describer->xf->registers[GX_XF_VIEWPORT - GX_XF_REGISTERS];
    const f32 bias = f32_from_int(GX_SCREEN_BIAS);
    const f32 depth_unit = f32_from_fixed(1, 24);
    const uint32_t arguments[] = {
        f32_sub(f32_sub(v[3], bias), v[0]),
        f32_add(f32_sub(v[4], bias), v[1]),
        f32_mul(v[0], F32_TWO),
        f32_mul(f32_negate(v[1]), F32_TWO),
        f32_mul(f32_sub(v[5], v[2]), depth_unit),
        f32_mul(v[5], depth_unit),
    };

    if (gx_call_gives_registers(describer, "GXSetViewport", arguments, COUNT_OF(arguments)))
        script_set_state(describer->script, 0, "GXSetViewport(%X, %Y, %4f);", arguments, 6);
    else
        script_set_state(describer->script, 0,
                         "GXSetViewport|xf(0x101a, bits_of(%f)); xf(0x101b, bits_of(%f)); "
                         "xf(0x101c, bits_of(%f)); // viewport scale\nxf(0x101d, bits_of(%X)); "
                         "xf(0x101e, bits_of(%Y)); xf(0x101f, bits_of(%f)); // viewport offset",
                         v, 6);
}

/* Matrices are loaded in groups of three rows, as the SDK's constants address them. */
static void describe_matrix(struct gx_describer *describer, const char *format, uint32_t id,
                            uint32_t address, uint32_t row_length)
{
    uint32_t arguments[13];
    for (uint32_t i = 0; i < 3 * row_length; i++)
        arguments[i] = describer->xf->memory[address + i];
    arguments[3 * row_length] = id;
    script_set_state(describer->script, id, format, arguments, 3 * row_length + 1);
}

static void describe_matrices(struct gx_describer *describer, const struct dependencies *used,
                              uint64_t position_rows)
{
    static const char texture_format[] =
        "GXLoadTexMtxImm((Mtx){{%4f}, {%4f}, {%4f}}, %{GXTexMtx|GXPTTexMtx}, GX_MTX3x4);";
    const uint64_t normal_rows = used->reads_normals ? position_rows | position_rows >> 32 : 0;

    for (uint32_t row = 0; row <= IDENTITY_ROW; row += 3) {
        if (((used->matrix_rows | position_rows) >> row & 7) != 0)
            describe_matrix(describer,
                            row < SDK_TEXMTX0
                                ? "GXLoadPosMtxImm((Mtx){{%4f}, {%4f}, {%4f}}, %{GXPosNrmMtx});"
                                : texture_format,
                            row, GX_XF_MATRICES + 4 * row, 4);
        if (row < SDK_TEXMTX0 && (normal_rows >> row & 7) != 0)
            describe_matrix(describer,
                            "GXLoadNrmMtxImm((Mtx){{%3f}, {%3f}, {%3f}}, %{GXPosNrmMtx});", row,
                            GX_XF_NORMAL_MATRICES + 3 * row, 3);

        /* GX_PTIDENTITY is one row after the last group. */
        const uint32_t post_row = row == IDENTITY_ROW ? POST_IDENTITY_ROW : row;
        if ((used->post_rows >> post_row & 7) != 0)
            describe_matrix(describer, texture_format, SDK_PTTEXMTX0 + post_row,
                            GX_XF_POST_MATRICES + 4 * post_row, 4);
    }
}

static uint32_t get_texgen_source(struct gx_texgen texgen)
{
    static const uint32_t sources[] = {SDK_TG_POS, SDK_TG_NRM, SDK_TG_TEX0, SDK_TG_BINRM,
                                       SDK_TG_TANGENT};
    return texgen.source_row < GX_ROW_TEX0
               ? sources[texgen.source_row]
               : SDK_TG_TEX0 + (texgen.source_row - GX_ROW_TEX0) % GX_XF_TEXGENS;
}

static void describe_texgen(struct gx_describer *describer, uint32_t coord, uint32_t row,
                            uint64_t vertex_rows, struct dependencies *used)
{
    const uint32_t word = read_xf(describer, GX_XF_TEXGEN + coord);
    const struct gx_texgen texgen = gx_texgen_decode(word);
    struct gx_post_texgen post = {POST_IDENTITY_ROW, false};
    uint32_t function = texgen.stq ? SDK_TG_MTX3x4 : SDK_TG_MTX2x4;
    uint32_t source = get_texgen_source(texgen);
    bool is_raw = texgen.type > GX_TEXGEN_COLOR1;

    if (texgen.type == GX_TEXGEN_BUMP) {
        function = SDK_TG_BUMP0 + texgen.bump_light;
        source = SDK_TG_TEXCOORD0 + texgen.bump_source % 7;
        is_raw = texgen.bump_source == 7;
        used->lights |= 1U << texgen.bump_light;
        used->reads_normals = true;
    } else if (texgen.type != GX_TEXGEN_REGULAR) {
        function = SDK_TG_SRTG;
        source = texgen.type == GX_TEXGEN_COLOR0 ? SDK_TG_COLOR0 : SDK_TG_COLOR1;
        used->channels |= 1U << (source - SDK_TG_COLOR0);
    } else {
        post = gx_post_texgen_decode(read_xf(describer, GX_XF_POST_TEXGEN + coord));
        is_raw = texgen.abc1 != (source < SDK_TG_TEX0) || texgen.source_row == GX_ROW_COLORS ||
                 texgen.source_row >= GX_ROWS;
        used->matrix_rows |=
            expand_rows(vertex_rows != 0 ? vertex_rows : UINT64_C(1) << row, texgen.stq ? 3 : 2);
        used->post_rows |= expand_rows(UINT64_C(1) << post.row, 3);
    }
    const bool has_post = post.normalize || post.row != POST_IDENTITY_ROW;
    SCRIPT_SET(describer->script, coord,
               "texgen|GXSetTexCoordGen%[2%](%{GXTexCoordID}, %{GXTexGenType}, %{GXTexGenSrc}, "
               "%{GXTexMtx|GXPosNrmMtx}%[, %{GXBool}, %{GXPTTexMtx}%]);%[\nxf(%x, %x);%]",
               has_post, coord, function, source,
               texgen.type == GX_TEXGEN_REGULAR ? row : IDENTITY_ROW, has_post, post.normalize,
               SDK_PTTEXMTX0 + post.row, is_raw, GX_XF_TEXGEN + coord, is_raw ? word : 0);
}

#define CHANNEL_CONTROL_FORMAT                                                                     \
    "GXSetChanCtrl(%{GXChannelID}, %{GXBool}, %2{GXColorSrc}, %{GXLightID}, %{GXDiffuseFn}, "      \
    "%{GXAttnFn});"
enum { CONTROL_ARGUMENT_COUNT = 7 };

/* Returns whether GXSetChanCtrl with these arguments has the same effect as `word`. */
static bool get_control_arguments(uint32_t word, uint32_t channel, uint32_t *arguments,
                                  struct dependencies *used)
{
    struct gx_channel_control control = gx_channel_control_decode(word);
    if (!control.lit)
        control = (struct gx_channel_control){control.material_from_vertex};
    const bool is_specular = control.attenuation == GX_ATTENUATION_SPECULAR;

    arguments[0] = channel;
    arguments[1] = control.lit;
    arguments[2] = control.ambient_from_vertex;
    arguments[3] = control.material_from_vertex;
    arguments[4] = control.lights_high << 4 | control.lights_low;
    arguments[5] = control.diffuse;
    arguments[6] = is_specular                                  ? SDK_AF_SPEC
                   : control.attenuation == GX_ATTENUATION_SPOT ? SDK_AF_SPOT
                                                                : SDK_AF_NONE;
    used->lights |= arguments[4];
    used->reads_normals |= control.lit;
    return !is_specular || control.diffuse == GX_DIFFUSE_NONE;
}

static void describe_channel(struct gx_describer *describer, uint32_t channel,
                             struct dependencies *used)
{
    struct script *script = describer->script;
    const uint32_t color_word = read_xf(describer, GX_XF_COLOR_CONTROL + channel);
    const uint32_t alpha_word = read_xf(describer, GX_XF_ALPHA_CONTROL + channel);
    uint32_t color[2 * CONTROL_ARGUMENT_COUNT];
    uint32_t *alpha = color + CONTROL_ARGUMENT_COUNT;
    bool has_call = get_control_arguments(color_word, SDK_COLOR0 + channel, color, used);
    has_call &= get_control_arguments(alpha_word, SDK_ALPHA0 + channel, alpha, used);
    const uint32_t id = SDK_COLOR0A0 + channel;

    if (!has_call) {
        SCRIPT_SET(script, channel, "GXSetChanCtrl|xf(%x, %x); xf(%x, %x); // channel controls",
                   GX_XF_COLOR_CONTROL + channel, color_word, GX_XF_ALPHA_CONTROL + channel,
                   alpha_word);
    } else if (color_word == alpha_word) {
        color[0] = id;
        script_set_state(script, channel, CHANNEL_CONTROL_FORMAT, color, CONTROL_ARGUMENT_COUNT);
    } else {
        script_set_state(script, channel, CHANNEL_CONTROL_FORMAT "\n" CHANNEL_CONTROL_FORMAT, color,
                         COUNT_OF(color));
    }
    if (describer->is_initial || color[1] > color[2] || alpha[1] > alpha[2]) /* lit, GX_SRC_REG */
        SCRIPT_SET(script, channel, "GXSetChanAmbColor(%{GXChannelID}, %c);", id,
                   read_xf(describer, GX_XF_AMBIENT + channel));
    if (describer->is_initial || color[3] == SDK_SRC_REG || alpha[3] == SDK_SRC_REG)
        SCRIPT_SET(script, channel, "GXSetChanMatColor(%{GXChannelID}, %c);", id,
                   read_xf(describer, GX_XF_MATERIAL + channel));
}

static void describe_light(struct gx_describer *describer, uint32_t index)
{
    const uint32_t *light = &describer->xf->memory[GX_XF_LIGHTS + GX_LIGHT_WORDS * index];
    const uint32_t *a = light + GX_LIGHT_ANGLE;
    const uint32_t *position = light + GX_LIGHT_POSITION;
    const uint32_t *direction = light + GX_LIGHT_DIRECTION;

    SCRIPT_SET(describer->script, index,
               "GXInitLightColor(&light, %c);\nGXInitLightPos(&light, %3f);\n"
               "GXInitLightDir(&light, %3f);\nGXInitLightAttn(&light, %6f);\n"
               "GXLoadLightObjImm(&light, %{GXLightID});",
               light[GX_LIGHT_COLOR], position[0], position[1], position[2],
               f32_negate(direction[0]), f32_negate(direction[1]), f32_negate(direction[2]), a[0],
               a[1], a[2], a[3], a[4], a[5], 1U << index);
}

void gx_describe_transform(struct gx_describer *describer, const struct matrix_usage *usage)
{
    struct script *script = describer->script;
    const struct gx_matrix_rows rows =
        gx_matrix_rows_decode(&describer->xf->registers[GX_XF_MATRIX_INDEX_A - GX_XF_REGISTERS]);
    const uint32_t channel_count =
        min_u32(gx_channel_count_decode(read_xf(describer, GX_XF_CHANNEL_COUNT)).channels, 2);
    const uint32_t texgen_count = min_u32(
        gx_texgen_count_decode(read_xf(describer, GX_XF_TEXGEN_COUNT)).texgens, GX_XF_TEXGENS);
    struct dependencies used = {.channels = describer->is_initial ? 3 : (1U << channel_count) - 1,
                                .reads_normals = describer->is_initial};

    if (!describer->is_initial) {
        describe_projection(describer);
        describe_viewport(describer);
    }
    SCRIPT_SET(script, 0, "GXSetClipMode(%{GXClipMode});",
               gx_clip_disable_decode(read_xf(describer, GX_XF_CLIP_DISABLE)).no_clipping);
    SCRIPT_SET(script, 0, "GXSetNumTexGens(%n);", texgen_count);
    for (uint32_t i = 0; i < (describer->is_initial ? GX_XF_TEXGENS : texgen_count); i++)
        describe_texgen(describer, i, rows.row[1 + i], usage->rows[1 + i], &used);
    if (used.post_rows != 0)
        SCRIPT_SET(script, 0, "dual texture|xf(0x1012, %u); // post matrices on or off",
                   gx_dual_texture_decode(read_xf(describer, GX_XF_DUAL_TEXTURE)).enable);

    SCRIPT_SET(script, 0, "GXSetNumChans(%n);", channel_count);
    for (uint32_t i = 0; i < GX_XF_CHANNELS; i++)
        if (bit(used.channels, (int)i))
            describe_channel(describer, i, &used);
    for (uint32_t i = 0; i < GX_XF_LIGHT_COUNT; i++)
        if (bit(used.lights, (int)i))
            describe_light(describer, i);

    if (usage->rows[0] == 0)
        SCRIPT_SET(script, 0, "GXSetCurrentMtx(%{GXPosNrmMtx|GXTexMtx});", rows.row[0]);
    describe_matrices(
        describer, &used,
        expand_rows(usage->rows[0] != 0 ? usage->rows[0] : UINT64_C(1) << rows.row[0], 3));
}
