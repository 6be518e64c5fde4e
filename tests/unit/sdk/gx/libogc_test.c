/* Programs written for libogc's <gccore.h>. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

#include <goldpipe/scene.h>
#include <goldpipe/sdk/gccore.h>

/* libogc leaves these names to the program. */
typedef int Vec, Vec3, Quaternion;

static char diagnostics[1024];

static void record_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    (void)user;
    (void)snprintf(diagnostics, sizeof diagnostics, "%s", diagnostic->text);
}

/* One unit is one pixel, and a vertex is two f32 and a color. */
static int set_up_context(void **state)
{
    (void)state;
    const struct goldpipe_options options = {.reporter = {record_diagnostic, NULL}};
    const GXVtxDesc attributes[] = {{GX_VA_CLR0, GX_DIRECT}, {GX_VA_NULL, GX_NONE}};
    const GXVtxAttrFmt formats[] = {{GX_VA_POS, GX_POS_XY, GX_F32, 0}, {GX_VA_NULL}};
    Mtx44 projection;
    diagnostics[0] = '\0';
    assert_int_equal(goldpipe_gx_sdk_create(&options, &goldpipe_gx_sdk_current), GOLDPIPE_OK);
    GX_Init(NULL, 0);
    guOrtho(projection, 0, 480, 0, 640, -1, 1);
    GX_LoadProjectionMtx((const f32(*)[4])projection, GX_ORTHOGRAPHIC);
    GX_SetVtxDescv(attributes);
    GX_SetVtxAttrFmtv(GX_VTXFMT0, formats);
    GX_SetNumChans(1);
    GX_SetNumTexGens(0);
    GX_SetTevOrder(GX_TEVSTAGE0, GX_TEXCOORDNULL, GX_TEXMAP_NULL, GX_COLOR0A0);
    GX_SetTevOp(GX_TEVSTAGE0, GX_PASSCLR);
    return 0;
}

static int tear_down_context(void **state)
{
    (void)state;
    goldpipe_gx_sdk_destroy(goldpipe_gx_sdk_current);
    goldpipe_gx_sdk_current = NULL;
    return 0;
}

static void send_vertices(int first, int end)
{
    for (int i = first; i < end; i++) {
        GX_Position2f32(i == 1 || i == 2 ? 16.0F : 0, i >= 2 ? 16.0F : 0);
        GX_Color3f32(1, 0.5F, 0);
        wgPipe->U8 = 255;
    }
}

static void assert_pixel(u16 x, u32 expected_rgb)
{
    GXColor color;
    GX_PeekARGB(x, 8, &color);
    assert_int_equal((u32)color.r << 16 | (u32)color.g << 8 | color.b, expected_rgb);
    assert_int_equal(goldpipe_gx_sdk_status(goldpipe_gx_sdk_current), GOLDPIPE_OK);
}

static void primitive_ends_at_its_last_vertex(void **state)
{
    (void)state;
    GXLightObj light;
    GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
    send_vertices(0, 4);
    GX_InitLightPosv(&light, ((const f32[]){1, 2, 3}));
    GX_End();
    GX_End();
    assert_pixel(8, 0xff7f00);
    assert_pixel(20, 0);
    assert_string_equal(diagnostics, "");
}

static void missing_vertices_are_reported(void **state)
{
    (void)state;
    GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
    send_vertices(0, 3);
    GX_End();
    assert_non_null(strstr(diagnostics, "48 bytes, but 36 were sent"));
}

static void pipe_sends_every_type(void **state)
{
    (void)state;
    wgPipe->U8 = 0x61; /* GX_SetZMode(GX_FALSE, GX_NEVER, GX_FALSE) */
    wgPipe->U32 = 0x40000000;
    GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
    for (int i = 0; i < 4; i++) {
        wgPipe->F32 = i == 1 || i == 2 ? 16.0F : 0;
        wgPipe->S32 = i >= 2 ? 0x41800000 : 0; /* 16.0 */
        if (i % 2 == 0) {
            wgPipe->S8 = -2;
            wgPipe->U8 = 0;
            wgPipe->U16 = 0x80ff;
        } else {
            wgPipe->S16 = -512;
            wgPipe->U16 = 0x80ff;
        }
    }
    assert_pixel(8, 0xfe0080);
    u32 depth;
    GX_PeekZ(8, 8, &depth);
    assert_int_equal(depth, GX_MAX_Z24);
}

static void pipe_writes_to_an_open_display_list(void **state)
{
    (void)state;
    u8 list[128];
    GX_BeginDispList(list, sizeof list);
    GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
    send_vertices(0, 4);
    const u32 size = GX_EndDispList();
    assert_int_equal(size, 64);
    assert_pixel(8, 0);
    GX_CallDispList(list, size);
    assert_pixel(8, 0xff7f00);
    assert_string_equal(diagnostics, "");
}

/* Saves the recording, and compares one of its frames with the EFB. */
static void assert_log_matches(uint32_t frame_count)
{
    char directory[] = "/tmp/goldpipe-test-XXXXXX";
    char path[64];
    struct goldpipe_scene *scene;
    struct goldpipe_frame frame;
    assert_non_null(mkdtemp(directory));
    (void)snprintf(path, sizeof path, "%s/frame.dff", directory);
    assert_int_equal(goldpipe_gx_sdk_save_recording(goldpipe_gx_sdk_current, path), GOLDPIPE_OK);
    assert_int_equal(goldpipe_scene_open(path, NULL, (struct goldpipe_reporter){0}, &scene),
                     GOLDPIPE_OK);
    assert_int_equal(unlink(path) | rmdir(directory), 0);
    assert_int_equal(goldpipe_scene_frame_count(scene), frame_count);
    assert_int_equal(
        goldpipe_scene_render(scene, NULL, GOLDPIPE_OUTPUT_COLOR | GOLDPIPE_OUTPUT_DEPTH, &frame),
        GOLDPIPE_OK);
    for (enum goldpipe_plane plane = GOLDPIPE_COLOR; plane <= GOLDPIPE_DEPTH; plane++) {
        struct goldpipe_image image;
        assert_int_equal(goldpipe_gx_sdk_read(goldpipe_gx_sdk_current, plane, NULL, &image),
                         GOLDPIPE_OK);
        assert_memory_equal(frame.planes[plane].pixels, image.pixels, 640 * 480 * 4);
        goldpipe_image_free(&image);
    }
    goldpipe_frame_free(&frame);
    goldpipe_scene_close(scene);
}

/* The EFB is black at the start, although the clear color is gray. */
static void recording_replays_the_background_and_the_clear_color(void **state)
{
    (void)state;
    assert_int_equal(goldpipe_gx_sdk_start_recording(goldpipe_gx_sdk_current, 0), GOLDPIPE_OK);
    for (uint32_t frame_count = 1; frame_count <= 2; frame_count++) {
        GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
        send_vertices(0, 4);
        assert_log_matches(frame_count);
        assert_pixel(20, frame_count == 1 ? 0 : 0x404040);
        GX_CopyDisp(NULL, GX_TRUE);
    }
    assert_string_equal(diagnostics, "");

    goldpipe_gx_sdk_stop_recording(goldpipe_gx_sdk_current);
    assert_int_not_equal(goldpipe_gx_sdk_save_recording(goldpipe_gx_sdk_current, "unused.dff"),
                         GOLDPIPE_OK);
    assert_non_null(strstr(diagnostics, "no recording"));
}

static void recording_warns_of_an_image_in_the_efb(void **state)
{
    (void)state;
    GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
    send_vertices(0, 4);
    assert_int_equal(goldpipe_gx_sdk_start_recording(goldpipe_gx_sdk_current, 0), GOLDPIPE_OK);
    assert_non_null(strstr(diagnostics, "starts with an image in the EFB"));
}

static void getters_use_libogc_types(void **state)
{
    (void)state;
    u8 texels[64];
    GXTexObj texture;
    void *image;
    u16 size[2];
    u8 values[6];
    GX_InitTexObj(&texture, texels, 8, 4, GX_TF_RGB565, GX_REPEAT, GX_MIRROR, GX_FALSE);
    GX_InitTexObjFilterMode(&texture, GX_NEAR, GX_LINEAR);
    GX_GetTexObjAll(&texture, &image, &size[0], &size[1], &values[0], &values[1], &values[2],
                    &values[3]);
    GX_GetTexObjFilterMode(&texture, &values[4], &values[5]);
    assert_ptr_equal(MEM_PHYSICAL_TO_K0(image), texels);
    assert_memory_equal(size, ((const u16[]){8, 4}), sizeof size);
    assert_memory_equal(values, ((const u8[]){4, 1, 2, 0, 0, 1}), sizeof values);

    GXVtxDesc list[GX_MAX_VTXDESC_LISTSIZE];
    const u8 expected[] = {GX_VA_POS, GX_DIRECT, GX_VA_CLR0, GX_DIRECT, GX_VA_NULL};
    GX_GetVtxDescv(list);
    assert_memory_equal(list, expected, sizeof expected);
}

static void render_modes_have_the_standard_values(void **state)
{
    (void)state;
    assert_int_equal(TVPal524IntAa.viTVMode, VI_TVMODE_PAL_INT);
    assert_int_equal(TVPal524IntAa.efbHeight, 264);
    assert_int_equal(TVPal524IntAa.viYOrigin, 24);
    assert_int_equal(TVPal524IntAa.sample_pattern[2][1], 10);
    assert_int_equal(TVPal524IntAa.vfilter[3], 16);
    assert_int_equal(TVEurgb60Hz240Ds.viTVMode, 21);
    assert_true(TVNtsc240Int.field_rendering && !TVNtsc240Int.aa);

    GXRModeObj mode;
    GX_AdjustForOverscan(&TVNtsc240Int, &mode, 8, 16);
    const u16 sizes[] = {mode.fbWidth,   mode.efbHeight, mode.xfbHeight, mode.viXOrigin,
                         mode.viYOrigin, mode.viWidth,   mode.viHeight};
    assert_memory_equal(sizes, ((const u16[]){624, 208, 224, 48, 16, 624, 448}), sizeof sizes);
}

static void assert_floats_near(const void *values, const f32 *expected, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_true(fabsf(((const f32 *)values)[i] - expected[i]) < 1e-6F);
}

static void quaternions_follow_hamilton(void **state)
{
    (void)state;
    const guQuaternion a = {1, 2, 3, 4};
    guQuaternion q = {5, 6, 7, 8};
    guQuatMultiply(&a, &q, &q);
    assert_floats_near(&q, (const f32[]){24, 48, 48, -6}, 4);
    guQuatSub(&q, &a, &q);
    assert_floats_near(&q, (const f32[]){23, 46, 45, -10}, 4);
    guQuatAdd(&a, &a, &q);
    assert_floats_near(&q, (const f32[]){2, 4, 6, 8}, 4);
    c_guQuatInverse(&a, &q);
    assert_floats_near(&q, (const f32[]){-1 / 30.0F, -2 / 30.0F, -3 / 30.0F, 4 / 30.0F}, 4);
    ps_guQuatNormalize(&(const guQuaternion){0, 3, 0, 4}, &q);
    assert_floats_near(&q, (const f32[]){0, 0.6F, 0, 0.8F}, 4);
}

static void quaternions_convert_to_and_from_rotations(void **state)
{
    (void)state;
    const guVector axis = {2, 3, 6}; /* of length 7 */
    for (int i = 1; i <= 3; i++) {   /* the trace is negative at 3 radians */
        const f32 s = sinf((f32)i / 2) / 7;
        const f32 expected[] = {2 * s, 3 * s, 6 * s, cosf((f32)i / 2)};
        Mtx m;
        guQuaternion q;
        guMtxRotAxisRad(m, &axis, (f32)i);
        guQuatMtx(&q, (const f32(*)[4])m);
        assert_floats_near(&q, expected, 4);
        QUATRotAxisRad(&q, &axis, (f32)i);
        assert_floats_near(&q, expected, 4);
    }

    /* A quarter turn about z, which libogc's matrix takes clockwise. */
    Mtx m = {{0, 0, 0, 7}};
    guMtxQuat(m, &(const guQuaternion){0, 0, 1, 1});
    assert_floats_near(m, (const f32[]){0, 1, 0, 7, -1, 0, 0, 0, 0, 0, 1, 0}, 12);
}

static void inverse_undoes_a_projection(void **state)
{
    (void)state;
    const Mtx44 projection = {{2, 0, 1, 0}, {0, 4, 0, 0}, {0, 0, -1, -2}, {0, 0, -1, 0}};
    const f32 expected[] = {0.5F, 0, 0, 0.5F, 0, 0.25F, 0, 0, 0, 0, 0, -1, 0, 0, -0.5F, 0.5F};
    Mtx44 m;
    assert_int_equal(guMtx44Inverse(projection, m), 1);
    assert_floats_near(m, expected, 16);
    assert_int_equal(guMtx44Inverse((const Mtx44){{1, 2}, {2, 4}}, m), 0);
    assert_floats_near(m, expected, 16);

    guVector v = {1, 1, -4};
    MTX44MultVec(projection, &v, &v);
    assert_floats_near(&v, (const f32[]){-0.5F, 1, 0.5F}, 3);
    MTX44Transpose(projection, m);
    assert_floats_near(m[2], (const f32[]){1, 0, -1, -1}, 4);
}

#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_context, tear_down_context)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(primitive_ends_at_its_last_vertex),
        CONTEXT_TEST(missing_vertices_are_reported),
        CONTEXT_TEST(pipe_sends_every_type),
        CONTEXT_TEST(pipe_writes_to_an_open_display_list),
        CONTEXT_TEST(recording_replays_the_background_and_the_clear_color),
        CONTEXT_TEST(recording_warns_of_an_image_in_the_efb),
        CONTEXT_TEST(getters_use_libogc_types),
        CONTEXT_TEST(render_modes_have_the_standard_values),
        CONTEXT_TEST(quaternions_follow_hamilton),
        CONTEXT_TEST(quaternions_convert_to_and_from_rotations),
        CONTEXT_TEST(inverse_undoes_a_projection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
