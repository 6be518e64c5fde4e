/* The register words that calls send. */
#include "sdk/gx/fixture.h"

static void init_writes_expected_registers(void **state)
{
    const struct fixture *fixture = *state;
    static const uint32_t bp[][2] = {
        {0x00, 0x004001}, {0x20, 0x156156}, {0x21, 0x3d5335}, {0x59, 0x02acab}, {0x22, 0x000606},
        {0xc0, 0x08fff8}, {0xc1, 0x08ffc0}, {0xf3, 0x3f0000}, {0x40, 0x000017}, {0x41, 0x0004bc},
        {0x42, 0x000000}, {0x43, 0x000040}, {0x44, 0x000003}, {0x4f, 0x00ff40}, {0x50, 0x004040},
        {0x51, 0xffffff}, {0x4e, 0x000100}, {0x53, 0x30a208}, {0x54, 0x00820a}, {0x01, 0x666666},
        {0x28, 0x049040}, {0x2c, 0x380380}, {0xf6, 0x018064}, {0xf7, 0x01806e}, {0x88, 0x300c03},
    };
    for (size_t i = 0; i < COUNT_OF(bp); i++)
        assert_int_equal(bp[i][0] << 24 | fixture->bp[bp[i][0]], bp[i][0] << 24 | bp[i][1]);
    assert_int_equal(fixture->cp[0x77], 0x41377009);
    assert_int_equal(fixture->cp[0x87], 0xc8241209);
    assert_int_equal(fixture->cp[0x97], 0x04824120);
    assert_int_equal(fixture->cp[0x50], 0x200);
    assert_int_equal(fixture->cp[0x30], 0x3cf3cf00);
    assert_int_equal(fixture->xf[0x1018], 0x3cf3cf00);
    assert_int_equal(fixture->xf[0x1019], 0x00f3cf3c);
    assert_int_equal(fixture->xf[0x1057], 0x3d);
    assert_int_equal(fixture->xf[0x1011], 0x401);
    assert_int_equal(fixture->xf[0x1012], 1);
    assert_int_equal(fixture->xf[0x101c], to_f32(16777216));
    assert_int_equal(fixture->xf[0x101d], to_f32(662));
    assert_int_equal(fixture->memory[32 * fixture->bp[0x94] + 31], 0xff);
}

static void texgen_writes_expected_registers(void **state)
{
    struct fixture *fixture = *state;
    static const uint32_t cases[][3] = {
        {SDK_TG_MTX2x4, SDK_TG_TEX0, 0x00280},      {SDK_TG_MTX3x4, SDK_TG_POS, 0x00006},
        {SDK_TG_MTX3x4, SDK_TG_NRM, 0x00086},       {SDK_TG_MTX2x4, SDK_TG_BINRM, 0x00184},
        {SDK_TG_BUMP0, SDK_TG_TEXCOORD0, 0x00290},  {SDK_TG_BUMP3, SDK_TG_TEXCOORD2, 0x1a290},
        {SDK_TG_SRTG, SDK_TG_COLOR0, 0x00120},      {SDK_TG_SRTG, SDK_TG_COLOR1, 0x00130},
        {SDK_TG_MTX2x4, SDK_TG_TEXCOORD3, 0x00280}, {SDK_TG_MTX2x4, SDK_TG_COLOR0, 0x00100},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CALL(fixture, GXSetTexCoordGen2, {4}, {cases[i][0]}, {cases[i][1]}, {33}, {1}, {67});
        apply_stream(fixture);
        assert_int_equal(fixture->xf[0x1044], cases[i][2]);
        assert_int_equal(fixture->xf[0x1054], 0x103);
        assert_int_equal(fixture->cp[0x40], 0xf3cf21);
    }
    assert_string_equal(fixture->diagnostics.text, "");
}

static void documented_texgen_rejects_unlisted_arguments(void **state)
{
    struct fixture *fixture = *state;
    select_documented_profile(fixture);
    static const uint32_t cases[][4] = {
        {0, SDK_TG_MTX2x4, SDK_TG_TEX0, SDK_PNMTX1},
        {0, SDK_TG_MTX2x4, SDK_TG_TEX0, 31},
        {0, SDK_TG_MTX3x4, SDK_TG_COLOR0, 60},
        {0, SDK_TG_BUMP0, SDK_TG_TEX0, 60},
        {0, SDK_TG_SRTG, SDK_TG_NRM, 60},
        {8, SDK_TG_MTX2x4, SDK_TG_TEX0, 60},
        {0, SDK_TG_SRTG + 1, SDK_TG_TEX0, SDK_IDENTITY},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture->diagnostics.text[0] = '\0';
        CALL(fixture, GXSetTexCoordGen, {cases[i][0]}, {cases[i][1]}, {cases[i][2]}, {cases[i][3]});
        assert_int_equal(fixture->stream.size, fixture->applied_size);
        assert_contains(fixture->diagnostics.text, "changes nothing");
    }
}

static void tlut_region_masks_or_clamps_arguments(void **state)
{
    struct fixture *fixture = *state;
    static const struct {
        uint32_t address, size, hardware, documented;
        bool asserts;
    } cases[] = {
        {0x80000, 0x400, 0x65100000, 0x65100000, false},
        {0xc01ff, 16, 0x65004200, 0x65004200, true},
        {0x40000, 16, 0x65004200, 0x65004000, true},
        {0x100000, 16, 0x65004000, 0x650043ff, true},
        {0x80000, 0x7ff, 0x651ffc00, 0x65100000, true},
        {0xffe00, 16, 0x650043ff, 0x650043ff, false},
    };
    for (int documented = 0; documented < 2; documented++, select_documented_profile(fixture)) {
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            uint32_t region[GOLDPIPE_TLUT_REGION_WORDS];
            fixture->diagnostics.text[0] = '\0';
            CALL(fixture, GXInitTlutRegion, {.words = region}, {cases[i].address}, {cases[i].size});
            assert_int_equal(region[0], documented ? cases[i].documented : cases[i].hardware);
            assert_int_equal(fixture->diagnostics.text[0] != '\0', cases[i].asserts);
        }
    }
    assert_int_equal(fixture->stream.size, fixture->applied_size);
}

static void palette_load_uses_region_size(void **state)
{
    struct fixture *fixture = *state;
    uint32_t tlut[GOLDPIPE_TLUT_WORDS];
    uint32_t texture[GOLDPIPE_TEX_WORDS];
    CALL(fixture, GXInitTlutObj, {.words = tlut}, {0x80000400}, {SDK_TL_RGB5A3}, {16});
    CALL(fixture, GXLoadTlut, {.words = tlut}, {SDK_BIGTLUT2});
    apply_stream(fixture);
    assert_string_equal(fixture->bp_order, "0f 64 65 0f ");
    assert_int_equal(fixture->bp[0x64], 0x20);
    assert_int_equal(fixture->bp[0x65], 0x010380);

    sdk_GXInitTexObjCI(&fixture->sdk, texture, (struct sdk_data){.address = 0x800}, 16, 8,
                       SDK_TF_C8, SDK_REPEAT, SDK_MIRROR, true, SDK_BIGTLUT2);
    sdk_GXLoadTexObj(&fixture->sdk, texture, 5);
    apply_stream(fixture);
    assert_string_equal(fixture->bp_order, "a1 a5 a9 ad b1 b5 b9 ");
    assert_int_equal(fixture->bp[0xa1], 0x0000b9);
    assert_int_equal(fixture->bp[0xa5], 0x004000);
    assert_int_equal(fixture->bp[0xa9], 0x901c0f);
    assert_int_equal(fixture->bp[0xad], 0x0d8000 + 0x50000 / 32);
    assert_int_equal(fixture->bp[0xb9], 0x000b80);
}

static void lod_arguments_are_clamped(void **state)
{
    struct fixture *fixture = *state;
    uint32_t texture[GOLDPIPE_TEX_WORDS];
    sdk_GXInitTexObj(&fixture->sdk, texture, (struct sdk_data){0}, 8, 8, SDK_TF_I4, 0, 0, true);
    sdk_GXInitTexObjLOD(&fixture->sdk, texture, SDK_NEAR_MIP_LIN, SDK_NEAR, to_f32(1.49),
                        to_f32(11), to_f32(4), true, false, SDK_ANISO_2);
    sdk_GXLoadTexObj(&fixture->sdk, texture, 0);
    apply_stream(fixture);
    assert_int_equal(fixture->bp[0x80], 1 << 21 | 1 << 19 | 127 << 9 | 1 << 8 | 2 << 5);
    assert_int_equal(fixture->bp[0x84], 160 << 8 | 23);
    assert_int_equal(sdk_GXGetTexBufferSize(16, 4, SDK_TF_RGBA8, true, 9), 256 + 128 + 3 * 64);
    assert_int_equal(sdk_GXGetTexBufferSize(9, 9, SDK_TF_CMPR, false, 0), 128);
}

static void deferred_state_is_flushed_in_order(void **state)
{
    struct fixture *fixture = *state;
    uint32_t texture[GOLDPIPE_TEX_WORDS];
    sdk_GXInitTexObj(&fixture->sdk, texture, (struct sdk_data){0}, 64, 32, 0, SDK_REPEAT, 0, false);
    sdk_GXLoadTexObj(&fixture->sdk, texture, 2);
    sdk_GXSetTevOrder(&fixture->sdk, 0, 3, 2 | SDK_TEX_DISABLE, SDK_ALPHA_BUMPN);
    sdk_GXSetCullMode(&fixture->sdk, SDK_CULL_FRONT);
    sdk_GXSetVtxDesc(&fixture->sdk, SDK_VA_NBT, SDK_INDEX8);
    sdk_GXSetVtxDesc(&fixture->sdk, SDK_VA_NRM, SDK_NONE);
    sdk_GXSetVtxDesc(&fixture->sdk, SDK_VA_TEX2, SDK_DIRECT);
    sdk_GXSetVtxAttrFmt(&fixture->sdk, 1, SDK_VA_NBT, SDK_NRM_NBT3, SDK_S8, 0);
    apply_stream(fixture);
    assert_int_equal(fixture->bp[0x28] & 0xfff, 6 << 7 | 3 << 3 | 2);
    assert_int_equal(fixture->bp[0x00], 0x4001);

    sdk_GXFlush(&fixture->sdk);
    apply_stream(fixture);
    assert_string_equal(fixture->bp_order, "36 37 00 ");
    assert_int_equal(fixture->bp[0x36], 0x1003f);
    assert_int_equal(fixture->bp[0x37], 0x0001f);
    assert_int_equal(fixture->bp[0x00], 0x8001);
    assert_int_equal(fixture->cp[0x50], 0x1200);
    assert_int_equal(fixture->cp[0x71], 0xc1376609);
    assert_int_equal(fixture->xf[0x1008], 0x38);
}

static void fog_writes_expected_registers(void **state)
{
    struct fixture *fixture = *state;
    sdk_GXSetFog(&fixture->sdk, SDK_FOG_PERSP_LIN, to_f32(10), to_f32(50), to_f32(1), to_f32(100),
                 0x11223344);
    apply_stream(fixture);
    assert_memory_equal(&fixture->bp[0xee],
                        ((uint32_t[]){0x03bced, 0x40a58d, 2, 0x43e800, 0x112233}), 20);
    sdk_GXSetFog(&fixture->sdk, SDK_FOG_ORTHO_EXP, to_f32(2), to_f32(6), to_f32(1), to_f32(9), 0);
    apply_stream(fixture);
    assert_memory_equal(&fixture->bp[0xee], ((uint32_t[]){0x040000, 0, 0, 0x93e800}), 16);

    uint32_t table[10];
    sdk_GXInitFogAdjTable(table, 640, (const f32[16]){to_f32(0.4)});
    assert_int_equal(table[2], 320); /* u = 0.75 */
}

static void channel_and_tev_calls_write_expected_registers(void **state)
{
    struct fixture *fixture = *state;
    sdk_GXSetChanCtrl(&fixture->sdk, SDK_ALPHA1, true, SDK_SRC_VTX, SDK_SRC_REG, 0x81, SDK_DF_CLAMP,
                      SDK_AF_SPEC);
    sdk_GXSetChanMatColor(&fixture->sdk, SDK_ALPHA0, 0x11223344);
    sdk_GXSetTevAlphaOp(&fixture->sdk, 2, SDK_TEV_COMP_GR16_EQ, 0, 0, false, SDK_TEVREG1);
    sdk_GXSetTevOp(&fixture->sdk, 1, SDK_MODULATE);
    sdk_GXSetTevColorS10(&fixture->sdk, 1, (const uint32_t[]){(uint32_t)-1, 2, 3, 4});
    sdk_GXSetIndTexMtx(&fixture->sdk, SDK_ITM_S1,
                       (const f32[]){to_f32(1), 0, 0, to_f32(-0.5), 0, 0}, 1);
    apply_stream(fixture);
    assert_int_equal(fixture->xf[0x1011], 0x4246);
    assert_int_equal(fixture->xf[0x100f], 0x401);
    assert_int_equal(fixture->xf[0x100c], 0xffffff44);
    assert_int_equal(fixture->bp[0xc5], 0x970000);
    assert_int_equal(fixture->bp[0xc2], 0x08f80f);
    assert_int_equal(fixture->bp[0xc3], 0x08f070);
    assert_int_equal(fixture->bp[0xe2], 0x0047ff);
    assert_int_equal(fixture->bp[0x09], 2 << 22 | 0x600 << 11 | 0x400);
    assert_int_equal(fixture->bp[0x0b], 1 << 22);
}

static void clearing_depth_copy_restores_pixel_engine(void **state)
{
    struct fixture *fixture = *state;
    sdk_GXSetTexCopySrc(&fixture->sdk, 2, 4, 20, 8);
    sdk_GXSetTexCopyDst(&fixture->sdk, 20, 8, SDK_TF_Z16, false);
    sdk_GXCopyTex(&fixture->sdk, (struct sdk_data){.address = 0x400}, true);
    apply_stream(fixture);
    assert_string_equal(fixture->bp_order, "40 41 43 49 4a 4d 4b 52 40 41 43 ");
    assert_int_equal(fixture->bp[0x52], 0x01083b);
    assert_int_equal(fixture->bp[0x4d], 5);
    assert_int_equal(fixture->bp[0x43], 0x40);
    assert_int_equal(fixture->bp[0x40], 0x17);
}

static void y_scale_returns_line_count(void **state)
{
    struct fixture *fixture = *state;
    assert_int_equal(sdk_GXSetDispCopyYScale(&fixture->sdk, to_f32(1)), 480);
    assert_int_equal(sdk_GXSetDispCopyYScale(&fixture->sdk, to_f32(256 / 240.5)), 512);
    assert_int_equal(sdk_GXSetDispCopyYScale(&fixture->sdk, to_f32(256 / 232.5)), 529);
    assert_int_equal(sdk_GXGetYScaleFactor(480, 480), F32_ONE);
    assert_int_equal(sdk_GXGetYScaleFactor(240, 524), to_f32(2.1875)); /* the 2004 SDK's result */
    assert_in_range(sdk_GXGetNumXfbLines(480, sdk_GXGetYScaleFactor(480, 574)), 572, 574);
}

static void preloaded_levels_alternate(void **state)
{
    struct fixture *fixture = *state;
    uint32_t texture[GOLDPIPE_TEX_WORDS];
    uint32_t region[GOLDPIPE_TEX_REGION_WORDS];
    sdk_GXInitTexObj(&fixture->sdk, texture, (struct sdk_data){0}, 8, 8, SDK_TF_RGB565, 0, 0, true);
    sdk_GXInitTexPreLoadRegion(&fixture->sdk, region, 0x1000, 160, 0x81000, 64);
    sdk_GXPreLoadEntireTexture(&fixture->sdk, texture, region);
    apply_stream(fixture);
    assert_int_equal(fixture->bp[0x60], 6); /* level 3, after 4 + 1 + 1 tiles */
    assert_int_equal(fixture->bp[0x61], 0x81020 / 32);
    assert_int_equal(fixture->bp[0x63], 2 << 15 | 1);
    assert_string_equal(fixture->diagnostics.text, "");
    sdk_GXInvalidateTexAll(&fixture->sdk);
    apply_stream(fixture);
    assert_int_equal(fixture->bp[0x66], 0x1100);
}

static void display_list_is_padded_and_restores_shadow(void **state)
{
    struct fixture *fixture = *state;
    CALL(fixture, GXBeginDisplayList, {0x200, 64}, {64});
    CALL(fixture, GXSetDither, {0});
    CALL(fixture, GXEndDisplayList, {0});
    assert_int_equal(fixture->machine.result, 32);
    assert_memory_equal(fixture->memory + 0x200, "\x61\x41\x00\x04\xb8\x00", 6);
    assert_int_equal(fixture->stream.size, fixture->applied_size);
    assert_true(fixture->sdk.shadow.blend.dither);

    CALL(fixture, GXCallDisplayList, {0x200, 64}, {32});
    assert_memory_equal((uint8_t *)fixture->stream.data + fixture->applied_size,
                        "\x40\0\0\2\0\0\0\0\x20", 9);
    fixture->applied_size += 9;
    fixture->machine.inline_lists = true;
    CALL(fixture, GXCallDisplayList, {0x200, 64}, {32});
    apply_stream(fixture);
    assert_int_equal(fixture->bp[0x41], 0x4b8);
}

static void assertions_name_the_call_and_the_cause(void **state)
{
    struct fixture *fixture = *state;
    uint32_t words[GOLDPIPE_TEX_WORDS];
    CALL(fixture, GXBegin, {SDK_POINTS}, {0}, {2});
    CALL(fixture, GXPosition3f32, {0}, {0}, {0});
    CALL(fixture, GXInitTlutRegion, {.words = words}, {0x80000}, {1});
    assert_contains(fixture->diagnostics.text,
                    "GXInitTlutRegion: called between GXBegin and GXEnd");
    CALL(fixture, GXEnd, {0});
    assert_contains(fixture->diagnostics.text,
                    "2 vertices of 12 bytes, which is 24 bytes, but 12 were sent");
    CALL(fixture, GXEnd, {0});
    assert_contains(fixture->diagnostics.text, "GXEnd: there was no GXBegin");
    CALL(fixture, GXSetTevOp, {16}, {0});
    assert_contains(fixture->diagnostics.text,
                    "GXSetTevOp: stage is 16, which is not a GXTevStageID");
    CALL(fixture, GXInitTlutObj, {.words = words}, {0x410}, {0}, {16});
    assert_contains(fixture->diagnostics.text, "the palette, at 0x410, is not aligned to 32 bytes");
    CALL(fixture, GXLoadTlut, {.words = words}, {20});
    assert_contains(fixture->diagnostics.text, "palette name 20 has no region");
    CALL(fixture, GXBeginDisplayList, {0x200}, {0});
    CALL(fixture, GXSetDither, {0});
    CALL(fixture, GXEndDisplayList, {0});
    assert_contains(fixture->diagnostics.text, "overflow");

    assert_int_equal(CALL(fixture, GXBeginDisplayList, {0xfe0}, {64}), GOLDPIPE_BAD_INPUT);
    assert_int_equal(CALL(fixture, GXInitTlutRegion, {0}, {0x80000}, {1}), GOLDPIPE_OK);
    fixture->env.logger.strict = true;
    assert_int_equal(CALL(fixture, GXInitTlutRegion, {0}, {0x80000}, {1}), GOLDPIPE_BAD_INPUT);
}

/* Under the sanitizers, this detects any argument that causes an out-of-bounds access. */
static void random_arguments_stay_in_bounds(void **state)
{
    struct fixture *fixture = *state;
    uint64_t seed = 7;
    size_t calls = 0;
    fixture->env.logger.reporter.report = NULL;
    for (int iteration = 0; iteration < 100000; iteration++) {
        const struct call *call = &sdk_call_list[test_random(&seed) % SDK_CALL_COUNT];
        uint32_t words[GOLDPIPE_SDK_MAX_PARAMETERS][CALL_MAX_WORDS];
        struct call_argument arguments[GOLDPIPE_SDK_MAX_PARAMETERS];
        for (size_t i = 0; i < COUNT_OF(arguments); i++) {
            for (size_t k = 0; k < 24; k++)
                words[i][k] = (uint32_t)test_random(&seed) >> test_random(&seed) % 32;
            arguments[i] = (struct call_argument){words[i][23], 0, words[i]};
        }
        if (call->name != NULL)
            calls += call->run(&fixture->machine, arguments) == GOLDPIPE_OK;
        fixture->stream.size = 0;
    }
    assert_in_range(calls, 80000, 100000);
}

/* Two caches of 32 KB have the size code 4 + 4 - 2, and the odd one is at 0x100 x 2 KB. */
static void rgba8_mipmap_region_invalidates_summed_size(void **state)
{
    struct fixture *fixture = *state;
    uint32_t region[GOLDPIPE_TEX_REGION_WORDS];
    sdk_GXInitTexCacheRegion(&fixture->sdk, region, true, 0, SDK_TEXCACHE_32K, 0x80000,
                             SDK_TEXCACHE_32K);
    sdk_GXInvalidateTexRegion(&fixture->sdk, region);
    apply_stream(fixture);
    assert_int_equal(fixture->bp[GX_BP_INVALIDATE], 6 << 9 | 0x100);
}

static void differences_from_the_sdk_warn_where_they_matter(void **state)
{
    struct fixture *fixture = *state;
    struct sdk *sdk = &fixture->sdk;
    sdk_GXSetFog(sdk, SDK_FOG_ORTHO_LIN, 0, F32_ONE, 0, F32_ONE, 0);
    sdk_GXSetNumTevStages(sdk, 1);
    sdk_GXSetVtxDesc(sdk, SDK_VA_CLR1, SDK_DIRECT);
    sdk_GXSetVtxDesc(sdk, SDK_VA_CLR0, SDK_DIRECT);
    sdk_GXSetTexCopyDst(sdk, 16, 4, SDK_CTF_YUVA8, false);
    sdk_GXFlush(sdk);
    assert_string_equal(fixture->diagnostics.text, "");

    sdk_GXSetFog(sdk, SDK_FOG_ORTHO_LIN, 0, F32_ONE, 0, F32_ONE, 0);
    sdk_GXFlush(sdk);
    assert_non_null(strstr(fixture->diagnostics.text, "clears GEN_MODE in the 2004 SDK"));
    sdk_GXSetVtxDesc(sdk, SDK_VA_CLR0, SDK_NONE);
    sdk_GXFlush(sdk);
    assert_non_null(strstr(fixture->diagnostics.text, "GX_VA_CLR1 without GX_VA_CLR0"));
    sdk_GXSetTexCopyDst(sdk, 16, 8, SDK_CTF_YUVA8, false);
    assert_non_null(strstr(fixture->diagnostics.text, "8 blocks, and the 2004 SDK sets 16"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(init_writes_expected_registers),
        FIXTURE_TEST(texgen_writes_expected_registers),
        FIXTURE_TEST(documented_texgen_rejects_unlisted_arguments),
        FIXTURE_TEST(tlut_region_masks_or_clamps_arguments),
        FIXTURE_TEST(palette_load_uses_region_size),
        FIXTURE_TEST(lod_arguments_are_clamped),
        FIXTURE_TEST(deferred_state_is_flushed_in_order),
        FIXTURE_TEST(fog_writes_expected_registers),
        FIXTURE_TEST(channel_and_tev_calls_write_expected_registers),
        FIXTURE_TEST(clearing_depth_copy_restores_pixel_engine),
        FIXTURE_TEST(y_scale_returns_line_count),
        FIXTURE_TEST(rgba8_mipmap_region_invalidates_summed_size),
        FIXTURE_TEST(differences_from_the_sdk_warn_where_they_matter),
        FIXTURE_TEST(preloaded_levels_alternate),
        FIXTURE_TEST(display_list_is_padded_and_restores_shadow),
        FIXTURE_TEST(assertions_name_the_call_and_the_cause),
        FIXTURE_TEST(random_arguments_stay_in_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
