/* Programs written for <dolphin/gx.h>, drawing from host memory. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>

#include <goldpipe/sdk/dolphin/gx.h>

#define RED 0xff0000
#define GREEN 0x00ff00
#define BLUE 0x0000ff

static char diagnostics[1024];

static void record_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    (void)user;
    (void)snprintf(diagnostics, sizeof diagnostics, "%s", diagnostic->text);
}

/* One unit is one pixel, and a vertex is a position and a texcoord. */
static int set_up_context(void **state)
{
    (void)state;
    const struct goldpipe_options options = {.reporter = {record_diagnostic, NULL}};
    const GXVtxDescList attributes[] = {{GX_VA_TEX0, GX_DIRECT}, {GX_VA_NULL, GX_NONE}};
    const f32 projection[] = {1, 1.0F / 32, -1, -1.0F / 32, 1, -1, -0.5F};
    diagnostics[0] = '\0';
    assert_int_equal(goldpipe_gx_sdk_create(&options, &goldpipe_gx_sdk_current), GOLDPIPE_OK);
    GXInit(NULL, 0);
    GXSetProjectionv(projection);
    GXSetViewport(0, 0, 64, 64, 0, 1);
    GXSetCopyFilter(GX_FALSE, NULL, GX_FALSE, NULL);
    GXSetVtxDescv(attributes);
    return 0;
}

static int tear_down_context(void **state)
{
    (void)state;
    goldpipe_gx_sdk_destroy(goldpipe_gx_sdk_current);
    goldpipe_gx_sdk_current = NULL;
    return 0;
}

static void draw_square(f32 left)
{
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    for (int i = 0; i < 4; i++) {
        GXPosition3f32(left + (i == 1 || i == 2 ? 16.0F : 0), i >= 2 ? 16.0F : 0, 0);
        GXTexCoord2f32(0.1F, 0.1F);
    }
    GXEnd();
}

static u32 read_pixel(u16 x)
{
    u32 argb;
    GXPeekARGB(x, 8, &argb);
    assert_string_equal(diagnostics, "");
    return argb & 0xffffff;
}

static void fill_565(u8 *texels, size_t size, u16 color)
{
    for (size_t i = 0; i < size; i++)
        texels[i] = (u8)(i % 2 == 0 ? color >> 8 : color);
}

static void load_565(const u8 *texels, u16 side, GXTexMapID map)
{
    GXTexObj texture;
    GXInitTexObj(&texture, texels, side, side, GX_TF_RGB565, GX_CLAMP, GX_CLAMP, GX_FALSE);
    GXLoadTexObj(&texture, map);
}

static void texture_is_reread_after_load_or_invalidation(void **state)
{
    (void)state;
    u8 *freed = calloc(1, 32);
    load_565(freed, 4, GX_TEXMAP3);
    free(freed);
    draw_square(48);

    u8 texels[32];
    fill_565(texels, sizeof texels, 0xf800);
    load_565(texels, 4, GX_TEXMAP0);
    draw_square(0);
    fill_565(texels, sizeof texels, 0x07e0);
    GXInvalidateTexAll();
    draw_square(16);
    fill_565(texels, sizeof texels, 0x001f);
    load_565(texels, 4, GX_TEXMAP0);
    draw_square(32);
    assert_int_equal(read_pixel(8), RED);
    assert_int_equal(read_pixel(24), GREEN);
    assert_int_equal(read_pixel(40), BLUE);
    assert_int_equal(read_pixel(56), 0xffffff);
}

/* 400 textures of 512 KB are more than the console's memory. */
static void guest_memory_is_reused(void **state)
{
    (void)state;
    const size_t size = 512 * 512 * 2 + 400 * 2;
    u8 *texels = malloc(size);
    fill_565(texels, size, 0x07e0);
    for (size_t i = 0; i < 400; i++) {
        load_565(texels + 2 * i, 512, GX_TEXMAP0);
        GXBegin(GX_QUADS, GX_VTXFMT0, 0);
        GXEnd();
    }
    draw_square(0);
    free(texels);
    assert_int_equal(read_pixel(8), GREEN);
}

static GXTlutRegion custom_region;
static GXTlutRegionCallback default_region_callback;

static GXTlutRegion *find_region(uint32_t name)
{
    return name == 100 ? &custom_region : default_region_callback(name);
}

static void palettes_use_region_callback(void **state)
{
    (void)state;
    static const u8 indices[32] = {0x11, 0x11, 0x11, 0x11, 0x11, 0x11, 0x11, 0x11};
    const u8 entries[2][4] = {{0, 0, 0xf8, 0x00}, {0, 0, 0x00, 0x1f}};
    const GXTlut names[2] = {100, GX_TLUT1};
    default_region_callback = GXSetTlutRegionCallback(find_region);
    GXInitTlutRegion(&custom_region, 0xb0000, GX_TLUT_16);
    for (int i = 0; i < 2; i++) {
        GXTlutObj tlut;
        GXInitTlutObj(&tlut, entries[i], GX_TL_RGB565, 2);
        GXLoadTlut(&tlut, names[i]);
    }
    for (int i = 0; i < 2; i++) {
        GXTexObj texture;
        GXInitTexObjCI(&texture, indices, 8, 8, GX_TF_C4, GX_CLAMP, GX_CLAMP, GX_FALSE, names[i]);
        GXLoadTexObj(&texture, GX_TEXMAP0);
        draw_square(16.0F * (f32)i);
    }
    assert_int_equal(read_pixel(8), RED);
    assert_int_equal(read_pixel(24), BLUE);
}

static void draw_indexed_square(u16 last)
{
    GXBegin(GX_QUADS, GX_VTXFMT1, 5);
    for (u16 i = 0; i < 5; i++) {
        GXPosition1x16(i == 0 ? 0xffff : i == 4 ? last : i - 1);
        GXColor1x8(1);
    }
    GXEnd();
}

static void arrays_are_read_in_host_order_at_draw(void **state)
{
    (void)state;
    const s16 positions[] = {0, 0, 16, 0, 16, 16, 0, 16};
    const u8 big_endian[] = {0, 0, 0x00, 0x1f};
    u16 colors[] = {0, 0xf800};
    Mtx translations[2];
    MTXTrans(translations[0], 16, 0, 0);
    MTXTrans(translations[1], 32, 0, 0);
    GXClearVtxDesc();
    GXSetVtxDesc(GX_VA_POS, GX_INDEX16);
    GXSetVtxDesc(GX_VA_CLR0, GX_INDEX8);
    GXSetVtxAttrFmt(GX_VTXFMT1, GX_VA_POS, GX_POS_XY, GX_S16, 0);
    GXSetVtxAttrFmt(GX_VTXFMT1, GX_VA_CLR0, GX_CLR_RGB, GX_RGB565, 0);
    GXSETARRAY(GX_VA_POS, positions, sizeof positions, 4, 1);
    GXSetArray(GX_VA_CLR0, colors, 2);
    GXSetArray(GX_POS_MTX_ARRAY, translations, sizeof(Mtx));
    GXSetNumTexGens(0);
    GXSetNumChans(1);
    GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD_NULL, GX_TEXMAP_NULL, GX_COLOR0A0);
    GXSetTevOp(GX_TEVSTAGE0, GX_PASSCLR);

    draw_indexed_square(3);
    colors[1] = 0x07e0;
    GXLoadPosMtxIndx(0, GX_PNMTX0);
    draw_indexed_square(3);
    GXSETARRAY(GX_VA_CLR0, big_endian, sizeof big_endian, 2, 0);
    GXLoadPosMtxIndx(1, GX_PNMTX0);
    draw_indexed_square(3);
    assert_int_equal(read_pixel(8), RED);
    assert_int_equal(read_pixel(24), GREEN);
    assert_int_equal(read_pixel(40), BLUE);

    draw_indexed_square(4);
    assert_int_equal(goldpipe_gx_sdk_status(goldpipe_gx_sdk_current), GOLDPIPE_BAD_INPUT);
    assert_string_equal(diagnostics,
                        "error: index 4 is past the 16 bytes of the array of attribute 9");
}

static void display_list_retains_texture_pointer(void **state)
{
    (void)state;
    u8 list[512];
    u8 red[32];
    u8 green[32];
    fill_565(red, sizeof red, 0xf800);
    fill_565(green, sizeof green, 0x07e0);
    GXBeginDisplayList(list, sizeof list);
    load_565(red, 4, GX_TEXMAP0);
    draw_square(0);
    const u32 size = GXEndDisplayList();
    load_565(green, 4, GX_TEXMAP0);
    draw_square(16);
    assert_int_equal(read_pixel(8), 0);
    GXCallDisplayList(list, size);
    assert_int_equal(read_pixel(8), RED);
    assert_int_equal(read_pixel(24), GREEN);
}

static void record_frame(void *user, const struct goldpipe_image *image)
{
    *(u32 *)user = image->width << 8 | image->pixels[0];
}

static void copies_reach_host_memory(void **state)
{
    (void)state;
    u8 red[32];
    u8 copied[3 * 32];
    u8 *xfb = malloc(32 * 2 * 2);
    u32 frame = 0;
    fill_565(red, sizeof red, 0xf800);
    memset(copied, 0x55, sizeof copied);
    load_565(red, 4, GX_TEXMAP0);
    draw_square(0);
    GXSetTexCopySrc(0, 0, 4, 8);
    GXSetTexCopyDst(8, 8, GX_TF_RGB565, GX_FALSE);
    GXCopyTex(copied, GX_FALSE);
    assert_memory_equal(copied, red, 32);
    assert_int_equal(copied[32], 0x55);
    assert_memory_equal(copied + 64, red, 32);

    goldpipe_gx_sdk_on_frame(goldpipe_gx_sdk_current, record_frame, &frame);
    GXSetDispCopySrc(0, 0, 32, 2);
    GXSetDispCopyDst(32, 2);
    GXCopyDisp(xfb, GX_TRUE);
    assert_int_equal(frame, 32 << 8 | 255);
    assert_memory_equal(xfb, ((u8[]){82, 90, 82, 240}), 4);
    free(xfb);
    GXCopyDisp(NULL, GX_FALSE);
    assert_int_equal(frame, 32 << 8 | 64);
    assert_string_equal(diagnostics, "");
}

static u16 last_token;

static void record_token(uint16_t token)
{
    last_token = token;
}

static void getters_return_set_values(void **state)
{
    (void)state;
    GXVtxDescList attributes[GX_MAX_VTXDESCLIST_SZ];
    GXTexObj texture;
    GXLightObj light;
    GXCullMode cull;
    f32 v[GX_VIEWPORT_SZ];
    u16 box[4];
    u32 z;
    GXGetVtxDescv(attributes);
    assert_int_equal(attributes[GX_VA_TEX0].type, GX_DIRECT);
    GXGetCullMode(&cull);
    assert_int_equal(cull, GX_CULL_BACK);
    GXGetViewportv(v);
    assert_true(v[2] == 64);
    GXInitLightDir(&light, 1, 2, 3);
    GXGetLightDir(&light, &v[0], &v[1], &v[2]);
    assert_true(v[1] == 2);
    GXInitTexObj(&texture, &light, 4, 2, GX_TF_I4, GX_MIRROR, GX_CLAMP, GX_TRUE);
    GXInitTexObjLODBias(&texture, -1.5F);
    assert_ptr_equal(GXGetTexObjData(&texture), &light);
    assert_true(GXGetTexObjLODBias(&texture) == -1.5F && GXGetTexObjMaxLOD(&texture) == 2);

    draw_square(16);
    GXReadBoundingBox(&box[0], &box[1], &box[2], &box[3]);
    assert_memory_equal(box, ((u16[]){16, 0, 31, 15}), sizeof box);
    GXPeekZ(20, 2, &z);
    assert_int_equal(z, 0x800000);
    GXSetDrawSyncCallback(record_token);
    GXSetDrawSync(77);
    assert_int_equal(last_token, 77);
    assert_int_equal(GXReadDrawSync(), 77);
}

static void invalid_calls_are_reported(void **state)
{
    (void)state;
    struct goldpipe_image image;
    GXLoadTexObj(NULL, GX_TEXMAP0);
    assert_string_equal(diagnostics, "assertion: GXLoadTexObj: texture is NULL");
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    GXEnd();
    assert_int_equal(goldpipe_gx_sdk_read(goldpipe_gx_sdk_current, GOLDPIPE_COLOR, NULL, &image),
                     GOLDPIPE_BAD_INPUT);
    assert_non_null(strstr(diagnostics, "incomplete"));
}

static void invalid_host_pointer_checksum_is_rejected(void **state)
{
    (void)state;
    u8 list[64] = {0x50, 0x11, 0x22, 0x33};
    GXCallDisplayList(list, sizeof list);
    assert_int_equal(goldpipe_gx_sdk_status(goldpipe_gx_sdk_current), GOLDPIPE_HANG);
    assert_non_null(strstr(diagnostics, "unknown opcode 0x50"));
}

#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_context, tear_down_context)

static void fifo_members_are_sent_in_order(void **state)
{
    (void)state;
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    for (int i = 0; i < 4; i++) {
        GXWGFifo.f32 = i == 1 || i == 2 ? 16.0F : 0;
        GXParam1f32(i >= 2 ? 16.0F : 0);
        GXWGFifo.u32 = 0;
        GXWGFifo.s32 = 0;
        GXWGFifo.u16 = 0;
        GXWGFifo.u8 = 0;
        GXWGFifo.s8 = 0;
    }
    GXEnd();
    assert_int_equal(read_pixel(8), 0xffffff);
    assert_string_equal(diagnostics, "");
}

static void overscan_crops_a_standard_mode(void **state)
{
    (void)state;
    GXRenderModeObj mode;
    GXAdjustForOverscan(&GXPal264DsAa, &mode, 8, 16);
    const u16 sizes[] = {mode.fbWidth,   mode.efbHeight, mode.xfbHeight, mode.viXOrigin,
                         mode.viYOrigin, mode.viWidth,   mode.viHeight};
    assert_memory_equal(sizes, ((const u16[]){624, 232, 232, 48, 27, 624, 464}), sizeof sizes);
    assert_true(mode.aa && !mode.field_rendering);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(fifo_members_are_sent_in_order),
        CONTEXT_TEST(overscan_crops_a_standard_mode),
        CONTEXT_TEST(texture_is_reread_after_load_or_invalidation),
        CONTEXT_TEST(guest_memory_is_reused),
        CONTEXT_TEST(palettes_use_region_callback),
        CONTEXT_TEST(arrays_are_read_in_host_order_at_draw),
        CONTEXT_TEST(display_list_retains_texture_pointer),
        CONTEXT_TEST(copies_reach_host_memory),
        CONTEXT_TEST(getters_return_set_values),
        CONTEXT_TEST(invalid_calls_are_reported),
        CONTEXT_TEST(invalid_host_pointer_checksum_is_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
