/* Vertices, triangles, lines and the geometry mode. The microcode validates vertex slots; these
 * macros only check that a slot fits its field. */
#include "sdk/gbi/encode.h"

#define RANGE_SLOT(name) RANGE_BITS(name, gbi_is_fast3d(m) ? 4 : 7)

GBI_MACRO(encode_vertex)
{
    const uint32_t address = a[0].word, count = a[1].word, first = a[2].word;
    CHECK(m, a + 1,
          {"n", 1,
           gbi_is_f3dex2(m)   ? 127
           : gbi_is_fast3d(m) ? 16
                              : 63},
          RANGE_SLOT("v0"));
    gbi_warn_if_overread(m, a[0], (uint64_t)count * GBI_VTX_SIZE);
    if (gbi_is_f3dex2(m))
        return gbi_emit(m, F3DEX_VTX,
                        f3dex2_vtx_encode((struct f3dex2_vtx){count, first + count, address}));
    if (gbi_is_fast3d(m))
        return gbi_emit(m, F3DEX_VTX,
                        fast3d_vtx_encode(
                            (struct fast3d_vtx){first, count - 1, count * GBI_VTX_SIZE, address}));
    const struct f3dex1_vtx fields = {first, count, count * GBI_VTX_SIZE - 1, address};
    return gbi_emit(m, F3DEX_VTX, f3dex1_vtx_encode(fields));
}

GBI_MACRO(encode_modify_vertex)
{
    CHECK(m, a, RANGE_SLOT("vtx"), {"where", F3DEX_POINT_RGBA, F3DEX_POINT_ZSCREEN});
    if (gbi_is_fast3d(m))
        return gbi_move_word(m, F3DEX1_MW_POINTS, F3DEX1_VERTEX_SIZE * a[0].word + a[1].word,
                             a[2].word);
    const struct f3dex_modifyvtx fields = {a[0].word, a[1].word, a[2].word};
    return gbi_emit(m, F3DEX_MODIFYVTX, f3dex_modifyvtx_encode(fields));
}

/* F3DEX shades a flat primitive with its first vertex, so a macro rotates its slots until
 * the one that its flag selects is first. The flag is slots[vertex_count], clamped to vertex_count
 * - 1. Returns the slot at `index` after the rotation. */
static uint32_t get_rotated_slot(const struct call_argument *slots, uint32_t vertex_count,
                                 uint32_t index)
{
    return slots[(min_u32(slots[vertex_count].word, vertex_count - 1) + index) % vertex_count].word;
}

/* The triangle of the rotated slots 0, `second` and `second` + 1. */
static uint32_t pack_triangle(const struct call_argument *slots, uint32_t vertex_count,
                              uint32_t second)
{
    return f3dex_tri_encode((struct f3dex_tri){get_rotated_slot(slots, vertex_count, 0),
                                               get_rotated_slot(slots, vertex_count, second),
                                               get_rotated_slot(slots, vertex_count, second + 1)});
}

static enum goldpipe_status check_triangle(struct call_context *m, const struct call_argument *a)
{
    CHECK(m, a, RANGE_SLOT("v0"), RANGE_SLOT("v1"), RANGE_SLOT("v2"), {"flag", 0, 2});
    return GOLDPIPE_OK;
}

static enum goldpipe_status emit_single_word(struct call_context *m, enum f3dex_op op,
                                             uint32_t word)
{
    return gbi_emit(m, op, gbi_is_f3dex2(m) ? gbi_pack_words(word, 0) : gbi_pack_words(0, word));
}

/* Fast3D's microcode reads the flag, so the slots are not rotated. */
static uint32_t pack_fast3d_primitive(const struct call_argument *a, uint32_t third_field)
{
    return fast3d_tri_encode((struct fast3d_tri){a[3].word, FAST3D_SLOT_SCALE * a[0].word,
                                                 FAST3D_SLOT_SCALE * a[1].word, third_field});
}

GBI_MACRO(encode_one_triangle)
{
    TRY(check_triangle(m, a));
    return emit_single_word(m, F3DEX_TRI1,
                            gbi_is_fast3d(m)
                                ? pack_fast3d_primitive(a, FAST3D_SLOT_SCALE * a[2].word)
                                : pack_triangle(a, 3, 1));
}

GBI_MACRO(encode_two_triangles)
{
    if (gbi_is_fast3d(m)) {
        TRY(encode_one_triangle(m, a));
        return encode_one_triangle(m, a + 4);
    }
    TRY(check_triangle(m, a));
    TRY(check_triangle(m, a + 4));
    return gbi_emit(m, F3DEX_TRI2,
                    gbi_pack_words(pack_triangle(a, 3, 1), pack_triangle(a + 4, 3, 1)));
}

GBI_MACRO(encode_quadrangle)
{
    CHECK(m, a, RANGE_SLOT("v0"), RANGE_SLOT("v1"), RANGE_SLOT("v2"), RANGE_SLOT("v3"),
          {"flag", 0, 3});
    return gbi_emit(m, gbi_is_f3dex2(m) ? F3DEX_QUAD : F3DEX_TRI2,
                    gbi_pack_words(pack_triangle(a, 4, 1), pack_triangle(a, 4, 2)));
}

GBI_MACRO(encode_wide_line)
{
    CHECK(m, a, RANGE_SLOT("v0"), RANGE_SLOT("v1"), {"wd", INT8_MIN, UINT8_MAX}, {"flag", 0, 1});
    if (gbi_is_fast3d(m))
        return emit_single_word(m, F3DEX_LINE3D, pack_fast3d_primitive(a, a[2].word));
    const struct call_argument endpoints[] = {a[0], a[1], a[3]};
    const struct f3dex_line3d fields = {get_rotated_slot(endpoints, 2, 0),
                                        get_rotated_slot(endpoints, 2, 1), gbi_to_i32(a[2])};
    return emit_single_word(m, F3DEX_LINE3D, f3dex_line3d_encode(fields));
}

GBI_MACRO(encode_line)
{
    return encode_wide_line(m, (const struct call_argument[]){a[0], a[1], {0}, a[2]});
}

static enum goldpipe_status emit_geometry_mode(struct call_context *m, uint32_t clear, uint32_t set)
{
    const struct f3dex2_geometrymode fields = {.keep = ~clear, .set = set};
    return gbi_emit(m, F3DEX_GEOMETRYMODE, f3dex2_geometrymode_encode(fields));
}

GBI_MACRO(encode_set_mode)
{
    return gbi_is_f3dex2(m) ? emit_geometry_mode(m, 0, a[0].word)
                            : gbi_emit(m, F3DEX_SETGEOMETRYMODE, gbi_pack_words(0, a[0].word));
}

GBI_MACRO(encode_clear_mode)
{
    return gbi_is_f3dex2(m) ? emit_geometry_mode(m, a[0].word, 0)
                            : gbi_emit(m, F3DEX_CLEARGEOMETRYMODE, gbi_pack_words(0, a[0].word));
}

GBI_MACRO(encode_clear_and_set_mode)
{
    return emit_geometry_mode(m, a[0].word, a[1].word);
}

GBI_MACRO(encode_load_mode)
{
    return emit_geometry_mode(m, UINT32_MAX, a[0].word);
}

GBI_MACRO(encode_texture_l)
{
    CHECK(m, a, RANGE_HALF("s"), RANGE_HALF("t"), RANGE_BITS("level", 3), RANGE_BITS("xparam", 8),
          RANGE_TILE, {"on", 0, 1});
    const struct f3dex_texture fields = {.scale_s = a[0].word,
                                         .scale_t = a[1].word,
                                         .level = a[2].word,
                                         .xparam = a[3].word,
                                         .tile = a[4].word,
                                         .on = gbi_is_f3dex2(m) ? 2 * a[5].word : a[5].word};
    return gbi_emit(m, F3DEX_TEXTURE, f3dex_texture_encode(fields));
}

GBI_MACRO(encode_texture)
{
    return encode_texture_l(m, (const struct call_argument[]){a[0], a[1], a[2], {0}, a[3], a[4]});
}

#define F3DEX2_ONLY .note = "F3DEX2 only."

static const struct call calls[] = {
    GBI_CALL("gsSPVertex", encode_vertex, "guest Vtx *v, s32 n, s32 v0"),
    GBI_CALL("gsSPModifyVertex", encode_modify_vertex, "s32 vtx, G_MWO_POINT where, u32 val",
             .required_features = "modify-vertex"),
    GBI_CALL("gsSP1Triangle", encode_one_triangle, "s32 v0, s32 v1, s32 v2, s32 flag"),
    GBI_CALL("gsSP2Triangles", encode_two_triangles,
             "s32 v00, s32 v01, s32 v02, s32 flag0, s32 v10, s32 v11, s32 v12, s32 flag1",
             .note = "Under Fast3D, where gbi.h lacks it, two gsSP1Triangle."),
    GBI_CALL("gsSP1Quadrangle", encode_quadrangle, "s32 v0, s32 v1, s32 v2, s32 v3, s32 flag",
             .note = "Not under Fast3D."),
    GBI_CALL("gsSPLine3D", encode_line, "s32 v0, s32 v1, s32 flag", .required_features = "lines"),
    GBI_CALL("gsSPLineW3D", encode_wide_line, "s32 v0, s32 v1, s32 wd, s32 flag",
             .required_features = "lines"),
    GBI_CALL("gsSPSetGeometryMode", encode_set_mode, "GeometryMode word"),
    GBI_CALL("gsSPClearGeometryMode", encode_clear_mode, "GeometryMode word"),
    GBI_CALL("gsSPGeometryMode", encode_clear_and_set_mode, "GeometryMode c, GeometryMode s",
             F3DEX2_ONLY),
    GBI_CALL("gsSPLoadGeometryMode", encode_load_mode, "GeometryMode word", F3DEX2_ONLY),
    GBI_CALL("gsSPTexture", encode_texture, "s32 s, s32 t, s32 level, s32 tile, G_ONOFF on"),
    GBI_CALL("gsSPTextureL", encode_texture_l,
             "s32 s, s32 t, s32 level, s32 xparam, s32 tile, G_ONOFF on",
             .note = "Only Fast3D reads xparam, as the minimum of the depth slope in y."),
    {0},
};

/* Fast3D's G_CLIPPING is 0. */
#define MODE_BIT(name, first, second)                                                              \
    GBI_CONSTANT3("GeometryMode", "G_" #name, first, second, (first) & ~F3DEX1_G_CLIPPING,         \
                  .required_features =                                                             \
                      (first) == F3DEX1_G_LIGHTING_POSITIONAL ? "point-lights" : NULL),
#define POINT(name) GBI_CONSTANT("G_MWO_POINT", "G_MWO_POINT_" #name, F3DEX_POINT_##name)

/* clang-format off */
static const struct call_constant constants[] = {
    F3DEX_GEOMETRY_BITS(MODE_BIT)
    MODE_BIT(CULL_BOTH, F3DEX1_G_CULL_FRONT | F3DEX1_G_CULL_BACK,
                        F3DEX2_G_CULL_FRONT | F3DEX2_G_CULL_BACK)
    POINT(RGBA), POINT(ST), POINT(XYSCREEN), POINT(ZSCREEN),
    GBI_CONSTANT("G_ONOFF", "G_OFF", 0),
    GBI_CONSTANT("G_ONOFF", "G_ON", 1),
    {0},
};
/* clang-format on */

const struct call_group gbi_geometry = {"Vertices and primitives", calls, constants, NULL};
