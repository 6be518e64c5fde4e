/* The SDK header's getters return the values passed to its setters. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <goldpipe/sdk/dolphin/gx.h>

static int set_up_context(void **state)
{
    (void)state;
    assert_int_equal(goldpipe_gx_sdk_create(NULL, &goldpipe_gx_sdk_current), GOLDPIPE_OK);
    GXInit(NULL, 0);
    return 0;
}

static int tear_down_context(void **state)
{
    (void)state;
    goldpipe_gx_sdk_destroy(goldpipe_gx_sdk_current);
    goldpipe_gx_sdk_current = NULL;
    return 0;
}

static void vertex_formats_round_trip(void **state)
{
    (void)state;
    GXCompCnt count;
    GXCompType type;
    u8 shift;

    GXSetVtxAttrFmt(GX_VTXFMT5, GX_VA_TEX4, GX_TEX_S, GX_S16, 9);
    GXSetVtxAttrFmt(GX_VTXFMT6, GX_VA_TEX4, GX_TEX_ST, GX_U8, 3);
    GXSetVtxAttrFmt(GX_VTXFMT5, GX_VA_NRM, GX_NRM_NBT3, GX_S8, 6);
    GXGetVtxAttrFmt(GX_VTXFMT5, GX_VA_TEX4, &count, &type, &shift);
    assert_int_equal(count, GX_TEX_S);
    assert_int_equal(type, GX_S16);
    assert_int_equal(shift, 9);
    GXGetVtxAttrFmt(GX_VTXFMT5, GX_VA_NRM, &count, &type, &shift);
    assert_int_equal(count, GX_NRM_NBT3);
    assert_int_equal(type, GX_S8);
}

static void line_and_point_sizes_round_trip(void **state)
{
    (void)state;
    u8 sixths;
    GXTexOffset offset;

    GXSetLineWidth(13, GX_TO_HALF);
    GXSetPointSize(200, GX_TO_EIGHTH);
    GXGetLineWidth(&sixths, &offset);
    assert_int_equal(sixths, 13);
    assert_int_equal(offset, GX_TO_HALF);
    GXGetPointSize(&sixths, &offset);
    assert_int_equal(sixths, 200);
    assert_int_equal(offset, GX_TO_EIGHTH);
}

/* The register swaps the codes of front and back. */
static void cull_modes_round_trip(void **state)
{
    (void)state;
    static const GXCullMode modes[] = {GX_CULL_NONE, GX_CULL_FRONT, GX_CULL_BACK, GX_CULL_ALL};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        GXCullMode mode;
        GXSetCullMode(modes[i]);
        GXGetCullMode(&mode);
        assert_int_equal(mode, modes[i]);
    }
}

static void projection_and_scissor_round_trip(void **state)
{
    (void)state;
    const f32 expected[] = {1, 2, 3, 4, 5, 6, 7};
    f32 projection[7];
    u32 scissor[4];

    GXSetProjectionv(expected);
    GXGetProjectionv(projection);
    assert_memory_equal(projection, expected, sizeof expected);
    GXSetScissor(10, 20, 30, 40);
    GXGetScissor(&scissor[0], &scissor[1], &scissor[2], &scissor[3]);
    assert_memory_equal(scissor, ((const u32[]){10, 20, 30, 40}), sizeof scissor);
}

static void draw_sync_token_round_trips(void **state)
{
    (void)state;
    GXSetDrawSync(0xbeef);
    assert_int_equal(GXReadDrawSync(), 0xbeef);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertex_formats_round_trip),
        cmocka_unit_test(line_and_point_sizes_round_trip),
        cmocka_unit_test(cull_modes_round_trip),
        cmocka_unit_test(projection_and_scissor_round_trip),
        cmocka_unit_test(draw_sync_token_round_trips),
    };
    return cmocka_run_group_tests(tests, set_up_context, tear_down_context);
}
