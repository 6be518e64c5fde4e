/* Palettes and their layout in TMEM. */
#include "base/bytes.h"
#include "gx/pixel/fixture.h"

#define TLUT0 0x200U
#define TLUT1 0x210U

/* The entry that an index reads, through an IA8 palette. */
static uint32_t read_palette_entry(struct fixture *fixture, uint32_t base, uint32_t index)
{
    uint8_t texel[2];
    store_be16(texel, 0xc000 | index); /* the top two bits are ignored */
    fixture_upload(fixture, TEXTURE_ADDRESS, texel, sizeof texel);
    fixture_bind_texture(fixture, GX_TEXEL_C14X2, 1, 1);
    SET_BP(fixture, GX_BP_TEX_TLUT, gx_tex_tlut, base, GX_PALETTE_IA8);
    const uint32_t color = fixture_shade(fixture, (struct vertex){0});
    return gx_get_component(color, GX_A) << 8 | gx_get_component(color, GX_R);
}

static struct fixture *create_with_rule(enum rule rule)
{
    struct goldpipe_options options = {0};
    goldpipe_rule_set_add(&options.deviations, rule);
    return fixture_create(&options);
}

static const struct entry_case {
    const char *name;
    enum gx_palette_format format;
    uint32_t entry, color;
} entry_cases[] = {
    {"IA8", GX_PALETTE_IA8, 0x8040, RGBA(64, 64, 64, 128)},
    {"RGB565", GX_PALETTE_RGB565, 0x8410, RGB(132, 130, 132)},
    {"RGB5A3, opaque", GX_PALETTE_RGB5A3, 0xc210, GRAY(132)},
    {"RGB5A3, translucent", GX_PALETTE_RGB5A3, 0x4f80, RGBA(255, 136, 0, 146)},
};

static void check_entry(void **state)
{
    const struct entry_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_load_palette(fixture, TLUT0, 16, c->entry - 1);
    fixture_upload(fixture, TEXTURE_ADDRESS, "\x1f", 1);
    fixture_bind_texture(fixture, GX_TEXEL_C4, 1, 1);
    SET_BP(fixture, GX_BP_TEX_TLUT, gx_tex_tlut, TLUT0, c->format);
    assert_int_equal(fixture_shade(fixture, (struct vertex){0}), c->color);
    assert_string_equal(fixture->diagnostics.text, "");
    fixture_destroy(fixture);
}

/* The first load's entries count from 0x1000 and the second's from 0x2000. */
static const struct overlap_case {
    const char *name;
    uint32_t loads[2][2]; /* base and count */
    uint32_t base, index;
    uint32_t entry, packed_entry;
} overlap_cases[] = {
    {"a base inside a load", {{TLUT0, 256}}, TLUT0 + 1, 3, 0x1013, 0},
    {"a short load inside a long one", {{TLUT0, 256}, {TLUT0 + 1, 16}}, TLUT0, 16, 0x2000, 0x1010},
    {"an index past its region", {{TLUT0, 256}, {TLUT1, 256}}, TLUT0, 256, 0x2000, 0},
    {"a short load leaves the rest", {{TLUT0, 256}, {TLUT0, 16}}, TLUT0, 16, 0x1010, 0x1010},
    {"a load wraps around", {{0x3ff, 32}}, 0, 1, 0x1011, 0},
    {"a lookup wraps around", {{0, 16}}, 0x3ff, 18, 0x1002, 0},
    {"the whole bank", {{0, 16384}}, 0, 16383, 0x4fff, 0x4fff},
};

static void check_overlap(void **state)
{
    const struct overlap_case *c = *state;
    for (int packed = 0; packed < 2; packed++) {
        struct fixture *fixture =
            packed ? create_with_rule(RULE_TLUT_PACKED) : fixture_create(NULL);
        for (uint32_t n = 0; n < 2; n++)
            fixture_load_palette(fixture, c->loads[n][0], c->loads[n][1], 0x1000U << n);
        assert_int_equal(read_palette_entry(fixture, c->base, c->index),
                         packed ? c->packed_entry : c->entry);
        fixture_destroy(fixture);
    }
}

/* Index 5 of 32 entries that count from 0x1200. */
static const struct deviation_case {
    const char *name;
    enum rule rule;
    uint32_t entry;
} deviation_cases[] = {
    {"tlut-bytes-swapped", RULE_TLUT_BYTES_SWAPPED, 0x0512},
    {"tlut-ia8-swapped", RULE_TLUT_IA8_SWAPPED, 0x0512},
    {"tlut-index-off-by-one", RULE_TLUT_INDEX_OFF_BY_ONE, 0x1206},
    {"tlut-decoded-as-tiles", RULE_TLUT_DECODED_AS_TILES, 0x1211},
    {"tlut-565-for-5a3 leaves IA8 alone", RULE_TLUT_565_FOR_5A3, 0x1205},
};

static void check_deviation(void **state)
{
    const struct deviation_case *c = *state;
    struct fixture *fixture = create_with_rule(c->rule);
    fixture_load_palette(fixture, TLUT0, 32, 0x1200);
    assert_int_equal(read_palette_entry(fixture, TLUT0, 5), c->entry);
    assert_int_equal(goldpipe_rule_set_has(&fixture->env.rules.consulted, c->rule),
                     c->entry != 0x1205);
    fixture_destroy(fixture);
}

static void a_load_copies_entries_and_a_reload_replaces_them(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_load_palette(fixture, TLUT0, 16, 0x100);
    fixture_upload(fixture, PALETTE_ADDRESS, "\x12\x34", 2);
    assert_int_equal(read_palette_entry(fixture, TLUT0, 0), 0x100);
    SET_BP(fixture, GX_BP_TLUT_LOAD, gx_tlut_load, TLUT0, 1);
    assert_int_equal(read_palette_entry(fixture, TLUT0, 0), 0x1234);
    fixture_destroy(fixture);
}

static void indices_are_looked_up_before_they_are_filtered(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_load_palette(fixture, TLUT0, 16, 0);
    fixture_upload(fixture, PALETTE_ADDRESS, "\0\0\xf8\0\xff\xff", 6); /* black, red, white */
    SET_BP(fixture, GX_BP_TLUT_LOAD, gx_tlut_load, TLUT0, 1);
    fixture_upload(fixture, TEXTURE_ADDRESS, "\0\2", 2);
    fixture_bind_texture(fixture, GX_TEXEL_C8, 2, 1);
    SET_BP(fixture, GX_BP_TEX_TLUT, gx_tex_tlut, TLUT0, GX_PALETTE_RGB565);
    SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, .magnify_linear = true, .minify_linear = true);
    assert_int_equal(fixture_shade(fixture, (struct vertex){.s = 1}), GRAY(127));
    fixture_fill(fixture, (struct vertex){.s = 1}, 300, 300);
    assert_int_equal(fixture_read_color(fixture, 200, 100), GRAY(127));
    fixture_destroy(fixture);
}

static void a_preload_overwrites_entries(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_load_palette(fixture, TLUT0, 16, 0x100);
    fixture_upload(fixture, 0, "\xab\xcd", 2);
    SET_BP(fixture, GX_BP_PRELOAD_EVEN, gx_tex_region, 0xc0000 / GX_LINE + 2);
    SET_BP(fixture, GX_BP_PRELOAD, gx_preload, 1);
    assert_int_equal(read_palette_entry(fixture, TLUT0, 2), 0xabcd);
    assert_int_equal(read_palette_entry(fixture, TLUT0, 3), 0x103);
    fixture_destroy(fixture);
}

static void a_snapshot_is_packed_until_an_entry_is_loaded(void **state)
{
    (void)state;
    static uint8_t image[1 << 20];
    store_be16(image + 512 * TLUT0 + 2 * 3, 0x1111);
    store_be16(image + 512 * TLUT0 + 2 * 200, 0x2222);
    struct fixture *fixture = fixture_create(NULL);
    gx_pixel_load_snapshot(fixture->pipeline, gx_pixel_get_registers(fixture->pipeline), image,
                           sizeof image);
    assert_int_equal(read_palette_entry(fixture, TLUT0, 3), 0x1111);
    fixture_load_palette(fixture, TLUT0, 16, 0x100);
    assert_int_equal(read_palette_entry(fixture, TLUT0, 3), 0x103);
    assert_int_equal(read_palette_entry(fixture, TLUT0, 200), 0x2222);
    assert_string_equal(fixture->diagnostics.text, "");
    fixture_destroy(fixture);
}

static void reading_unloaded_entries_warns(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_load_palette(fixture, TLUT0 + 2, 16, 0x100);
    assert_int_equal(read_palette_entry(fixture, TLUT0, 32), 0x100);
    assert_string_equal(fixture->diagnostics.text, "");
    assert_int_equal(read_palette_entry(fixture, TLUT0, 17), 0);
    assert_contains(fixture->diagnostics.text,
                    "warning: map 0 reads a palette that was never loaded: "
                    "entries 16 to 31 of the one at TMEM address 0xc0000");
    fixture_destroy(fixture);
}

static void a_source_must_be_in_memory(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_upload(fixture, PALETTE_ADDRESS, "\x12\x34", 2);
    SET_BP(fixture, GX_BP_TLUT_SOURCE, gx_bp_pointer, 0xf00000 | PALETTE_ADDRESS / GX_LINE);
    SET_BP(fixture, GX_BP_TLUT_LOAD, gx_tlut_load, TLUT0, 1); /* a GameCube ignores the top bits */
    assert_int_equal(read_palette_entry(fixture, TLUT0, 0), 0x1234);

    SET_BP(fixture, GX_BP_TLUT_SOURCE, gx_bp_pointer, GX_MEM1_SIZE / GX_LINE);
    assert_int_equal(fixture_try_write(fixture, GX_BP_TLUT_LOAD, 0x400), GOLDPIPE_OK);
    assert_contains(fixture->diagnostics.text, "BP 0x64 (TLUT_SOURCE): a palette of 16 entries");
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_copies_entries_and_a_reload_replaces_them),
        cmocka_unit_test(indices_are_looked_up_before_they_are_filtered),
        cmocka_unit_test(a_preload_overwrites_entries),
        cmocka_unit_test(a_snapshot_is_packed_until_an_entry_is_loaded),
        cmocka_unit_test(reading_unloaded_entries_warns),
        cmocka_unit_test(a_source_must_be_in_memory),
    };
    return RUN_TABLE(entry_cases, check_entry) + RUN_TABLE(overlap_cases, check_overlap) +
           RUN_TABLE(deviation_cases, check_deviation) + cmocka_run_group_tests(tests, NULL, NULL);
}
