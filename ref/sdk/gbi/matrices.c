/* The matrix stack, the viewport and the clip box. */
#include "sdk/gbi/encode.h"

/* The flags of gsSPMatrix. F3DEX_GBI_2 swaps bits 0 and 2. */
enum { MTX_LOAD = 2, MTX1_PROJECTION = 1, MTX1_PUSH = 4, MTX2_PROJECTION = 4, MTX2_PUSH = 1 };
/* The G_MW_CLIP offset of each clip plane's w coefficient. */
enum { CLIP_NEGATIVE_X = 4, CLIP_NEGATIVE_Y = 12, CLIP_POSITIVE_X = 20, CLIP_POSITIVE_Y = 28 };

#define LAST_MATRIX_WORD64 (GBI_MTX_SIZE / 8 - 1)

GBI_MACRO(encode_matrix)
{
    const uint32_t flags = a[1].word;
    CHECK(m, a + 1, RANGE_BITS("p", 3));
    TRY(gbi_check_size(m, a[0], GBI_MTX_SIZE));
    const struct f3dex1_mtx first = {.projection = (flags & MTX1_PROJECTION) != 0,
                                     .load = (flags & MTX_LOAD) != 0,
                                     .push = (flags & MTX1_PUSH) != 0,
                                     .size = GBI_MTX_SIZE,
                                     .address = a[0].word};
    const struct f3dex2_mtx second = {.projection = (flags & MTX2_PROJECTION) != 0,
                                      .load = first.load,
                                      .no_push = (flags & MTX2_PUSH) == 0,
                                      .last_unit = LAST_MATRIX_WORD64,
                                      .address = a[0].word};
    return gbi_emit(m, F3DEX_MTX,
                    gbi_is_f3dex2(m) ? f3dex2_mtx_encode(second) : f3dex1_mtx_encode(first));
}

static enum goldpipe_status emit_pop(struct call_context *m, uint32_t count)
{
    const struct f3dex2_popmtx fields = {LAST_MATRIX_WORD64, F3DEX2_MV_MMTX, count * GBI_MTX_SIZE};
    return gbi_emit(m, F3DEX_POPMTX, f3dex2_popmtx_encode(fields));
}

GBI_MACRO(encode_pop_matrix)
{
    if (a[0].word != 0)
        TRY(env_assert(m->env, "only G_MTX_MODELVIEW has a stack, so it is popped instead"));
    return gbi_is_f3dex2(m) ? emit_pop(m, 1)
                            : gbi_emit(m, F3DEX_POPMTX, gbi_pack_words(0, a[0].word));
}

GBI_MACRO(encode_pop_matrices)
{
    TRY(gbi_require_generation(m, F3DEX_2));
    CHECK(m, a + 1, {"num", 0, F3DEX_MATRIX_DEPTH});
    return emit_pop(m, a[1].word);
}

GBI_MACRO(encode_force_matrix)
{
    static const uint8_t quarters[] = {F3DEX1_MV_MATRIX_1, F3DEX1_MV_MATRIX_2, F3DEX1_MV_MATRIX_3,
                                       F3DEX1_MV_MATRIX_4};
    TRY(gbi_check_size(m, a[0], GBI_MTX_SIZE));
    if (gbi_is_f3dex2(m)) {
        TRY(gbi_move_memory(m, F3DEX2_MV_MATRIX, 0, GBI_MTX_SIZE, a[0].word));
        return gbi_move_word(m, F3DEX2_MW_FORCEMTX, 0, gbi_pack_halves(1, 0));
    }
    for (uint32_t i = 0; i < COUNT_OF(quarters); i++)
        TRY(gbi_move_memory(m, quarters[i], 0, GBI_MTX_SIZE / 4, a[0].word + i * GBI_MTX_SIZE / 4));
    return GOLDPIPE_OK;
}

GBI_MACRO(encode_insert_matrix)
{
    TRY(gbi_require_generation(m, F3DEX_1));
    CHECK(m, a, {"where", 0, GBI_MTX_SIZE - 4});
    return gbi_move_word(m, F3DEX_MW_MATRIX, a[0].word, a[1].word);
}

GBI_MACRO(encode_perspective_normalize)
{
    CHECK(m, a, RANGE_HALF("s"));
    return gbi_move_word(m, F3DEX_MW_PERSPNORM, 0, a[0].word);
}

GBI_MACRO(encode_viewport)
{
    TRY(gbi_check_size(m, a[0], GBI_VP_SIZE));
    return gbi_move_memory(m, gbi_is_f3dex2(m) ? F3DEX2_MV_VIEWPORT : F3DEX1_MV_VIEWPORT, 0,
                           GBI_VP_SIZE, a[0].word);
}

GBI_MACRO(encode_clip_ratio)
{
    const uint32_t ratio = a[0].word, negated = gbi_pack_halves(0, 0 - ratio);
    REQUIRE(m, a, {"FRUSTRATIO", 1, 6});
    TRY(gbi_move_word(m, F3DEX_MW_CLIP, CLIP_NEGATIVE_X, ratio));
    TRY(gbi_move_word(m, F3DEX_MW_CLIP, CLIP_NEGATIVE_Y, ratio));
    TRY(gbi_move_word(m, F3DEX_MW_CLIP, CLIP_POSITIVE_X, negated));
    return gbi_move_word(m, F3DEX_MW_CLIP, CLIP_POSITIVE_Y, negated);
}

static const struct call calls[] = {
    GBI_CALL("gsSPMatrix", encode_matrix, "guest Mtx *m, G_MTX p"),
    GBI_CALL("gsSPPopMatrix", encode_pop_matrix, "G_MTX n"),
    GBI_CALL("gsSPPopMatrixN", encode_pop_matrices, "G_MTX n, s32 num", .note = "F3DEX2 only."),
    GBI_CALL("gsSPForceMatrix", encode_force_matrix, "guest Mtx *mptr",
             .required_features = "force-matrix"),
    GBI_CALL("gsSPInsertMatrix", encode_insert_matrix, "G_MWO_MATRIX where, u32 num",
             .required_features = "force-matrix", .note = "Fast3D and F3DEX 1.x only."),
    GBI_CALL("gsSPPerspNormalize", encode_perspective_normalize, "s32 s"),
    GBI_CALL("gsSPViewport", encode_viewport, "guest Vp *v"),
    GBI_CALL("gsSPClipRatio", encode_clip_ratio, "FRUSTRATIO r",
             .note = "For a ratio that has no name, use gsMoveWd with G_MW_CLIP."),
    {0},
};

#define RATIO(n) GBI_CONSTANT("FRUSTRATIO", "FRUSTRATIO_" #n, n)
/* A word of a matrix holds the integer halves, or the fractions, of two elements. */
#define ELEMENTS(name, word)                                                                       \
    GBI_CONSTANT("G_MWO_MATRIX", "G_MWO_MATRIX_" #name "_I", 4 * (word)),                          \
        GBI_CONSTANT("G_MWO_MATRIX", "G_MWO_MATRIX_" #name "_F", 4 * (word) + GBI_MTX_SIZE / 2)

/* clang-format off */
static const struct call_constant constants[] = {
    GBI_CONSTANT("G_MTX", "G_MTX_MODELVIEW", 0),
    GBI_CONSTANT2("G_MTX", "G_MTX_PROJECTION", MTX1_PROJECTION, MTX2_PROJECTION, ),
    GBI_CONSTANT("G_MTX", "G_MTX_MUL", 0),
    GBI_CONSTANT("G_MTX", "G_MTX_LOAD", MTX_LOAD),
    GBI_CONSTANT("G_MTX", "G_MTX_NOPUSH", 0),
    GBI_CONSTANT2("G_MTX", "G_MTX_PUSH", MTX1_PUSH, MTX2_PUSH, ),
    RATIO(1), RATIO(2), RATIO(3), RATIO(4), RATIO(5), RATIO(6),
    GBI_CONSTANT("G_MWO_CLIP", "G_MWO_CLIP_RNX", CLIP_NEGATIVE_X),
    GBI_CONSTANT("G_MWO_CLIP", "G_MWO_CLIP_RNY", CLIP_NEGATIVE_Y),
    GBI_CONSTANT("G_MWO_CLIP", "G_MWO_CLIP_RPX", CLIP_POSITIVE_X),
    GBI_CONSTANT("G_MWO_CLIP", "G_MWO_CLIP_RPY", CLIP_POSITIVE_Y),
    ELEMENTS(XX_XY, 0), ELEMENTS(XZ_XW, 1), ELEMENTS(YX_YY, 2), ELEMENTS(YZ_YW, 3),
    ELEMENTS(ZX_ZY, 4), ELEMENTS(ZZ_ZW, 5), ELEMENTS(WX_WY, 6), ELEMENTS(WZ_WW, 7),
    {0},
};
/* clang-format on */

const struct call_group gbi_matrices = {"Matrices and the viewport", calls, constants, NULL};
