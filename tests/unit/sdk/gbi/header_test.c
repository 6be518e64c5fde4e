/* The test ultra64.h, including its constants and textual macros. */
#include "unit.h"

#define F3DEX_GBI_2
#include "ultra64.h"

static void variables_are_stored_big_endian(void **state)
{
    (void)state;
    static Vtx vertices[2] = {{{{1, 2, 3}, 0, {4, 5}, {6, 7, 8, 9}}},
                              {{{-2, 0x102, 0}, 0, {0x304, 0}, {10, 11, 12, 13}}}};
    static Gfx inner[1], list[3];
    static u8 rdram[0x400];
    Gfx *gfx = list;
    gbi_host_begin(0x100);
    gSPVertex(gfx++, vertices, 2, 0);
    gSPVertex(gfx++, vertices + 1, 1, 0);
    gSPDisplayList(gfx++, inner);
    gSPEndDisplayList(inner);
    gbi_host_store(rdram, sizeof rdram);

    assert_int_equal(list[0].words.w1, 0x100);
    assert_int_equal(list[1].words.w1, 0x110);
    assert_int_equal(list[2].words.w1, 0x140);
    assert_memory_equal(rdram + 0x110, "\xff\xfe\1\2\0\0\0\0\3\4\0\0\12\13\14\15", 16);
    assert_memory_equal(rdram + 0x140, "\xdf\0\0\0\0\0\0\0", 8);
}

static void macro_advances_pointer_per_command(void **state)
{
    (void)state;
    static Lights1 lights = gdSPDefLights1(1, 2, 3, 4, 5, 6, 7, 8, 9);
    static u8 rdram[64];
    Gfx list[4] = {0}, *gfx = list;
    gbi_host_begin(0);
    gSPSetLights1(gfx++, lights);
    assert_int_equal(gfx - list, 3);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the macro takes a pointer or a number */
    gSPSegment(gfx++, 6, 0x123450);
    assert_int_equal(list[3].words.w1, 0x123450);
    gbi_host_store(rdram, sizeof rdram);
    assert_memory_equal(rdram, "\1\2\3\0\1\2\3\0\4\5\6\0\4\5\6\0\7\10\11\0", 20);
}

/* These words are well known from the display lists of games. */
static void named_modes_encode_known_words(void **state)
{
    (void)state;
    Gfx list[4] = {0}, *gfx = list;
    gDPSetCombineMode(gfx++, G_CC_SHADE, G_CC_SHADE);
    gDPSetCombineMode(gfx++, G_CC_MODULATERGBA, G_CC_MODULATERGBA);
    gDPSetRenderMode(gfx++, G_RM_AA_ZB_OPA_SURF, G_RM_AA_ZB_OPA_SURF2);
    gDPSetRenderMode(gfx++, G_RM_FOG_SHADE_A, G_RM_AA_ZB_XLU_SURF2);
    const u32 expected[] = {0xFCFFFFFF, 0xFFFE793C, 0xFC121824, 0xFF33FFFF,
                            0xE200001C, 0x00552078, 0xE200001C, 0xC81049D8};
    assert_memory_equal(list, expected, sizeof expected);
}

static void text_macros_compute_expected_values(void **state)
{
    (void)state;
    assert_int_equal(GPACK_RGBA5551(255, 8, 16, 1), 0xF800 | 1 << 6 | 2 << 1 | 1);
    assert_int_equal(GPACK_ZDZ(G_MAXFBZ, 0), 0xFFFC);
    assert_int_equal(GBL_c1(G_BL_CLR_FOG, G_BL_A_SHADE, G_BL_CLR_IN, G_BL_1MA), 0xC8000000);
    assert_int_equal(GBL_c2(G_BL_CLR_IN, G_BL_A_IN, G_BL_CLR_MEM, G_BL_A_MEM), 0x00110000);
    assert_int_equal(CALC_DXT(12, G_IM_SIZ_16b_BYTES), 683); /* 2048 / 3, rounded up */
    assert_int_equal(CALC_DXT_4b(8), 2048);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_are_stored_big_endian),
        cmocka_unit_test(macro_advances_pointer_per_command),
        cmocka_unit_test(named_modes_encode_known_words),
        cmocka_unit_test(text_macros_compute_expected_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
