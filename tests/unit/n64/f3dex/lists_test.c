/* Invalid display lists, and the public N64 API. */
#include "n64/f3dex/fixture.h"

#include "n64/f3dex/commands.h"

#define END1 0xB800000000000000
#define END2 0xDF00000000000000
#define LOAD_3 0x04000C2F00000000 /* F3DEX_GBI: three vertices from address 0 */

static const struct list_case {
    const char *name;
    const char *microcode;
    uint64_t list[4];
    enum goldpipe_status status;
    const char *expected_message;
} list_cases[] = {
    /* clang-format off */
    {"a jump to itself is endless", "F3DEX", {0x0601000000001000}, GOLDPIPE_HANG,
     "address 0x1000: error: G_DL (06010000 00001000): the display list is endless"},
    {"a longer loop is endless", "F3DEX2", {0xDE01000000001010, 0xDE01000000001000, 0xDE01000000001008},
     GOLDPIPE_HANG, "endless"},
    {"a loop with a test in it reaches its limit", "F3DEX",
     {LOAD_3, 0xB400000000001008, 0xB00000007FFFFFFF, END1}, GOLDPIPE_LIMIT, "F3DEX_LOOP_LIMIT"},
    {"a list without an end runs into zeros", "F3DEX", {0xE700000000000000}, GOLDPIPE_LIMIT,
     "address 0x1008: error: G_SPNOOP"},
    {"calls that multiply reach the command limit", "F3DEX",
     {0x0600000000001000, 0x0600000000001000, 0x0600000000001000, END1}, GOLDPIPE_LIMIT,
     "F3DEX_COMMAND_LIMIT"},
    {"1.x skips a 19th call", "F3DEX", {0x0600000000001000, END1}, GOLDPIPE_OK, "skips this call"},
    {"F3DEX2 overflows at a 19th call", "F3DEX2", {0xDE00000000001000, END2}, GOLDPIPE_BAD_INPUT,
     "more than 18 nested calls"},
    {"a load past the cache", "F3DEX", {0x043C0C2F00000000, END1}, GOLDPIPE_BAD_INPUT,
     "G_VTX (043c0c2f 00000000): slot 32 is past the vertex cache: F3DEX has 32 slots"},
    {"F3DLP.Rej has slot 79", "F3DLP.Rej", {0x049A0C2F00000000, END1}, GOLDPIPE_OK, ""},
    {"F3DLX.Rej lacks slot 64", "F3DLX.Rej", {LOAD_3, 0xBF00000000000280, END1}, GOLDPIPE_BAD_INPUT,
     "address 0x1008: error: G_TRI1"},
    {"1.x .Rej loads 32 at a time", "F3DLX.Rej", {0x0400860F00000000, END1}, GOLDPIPE_BAD_INPUT,
     "at most 32 vertices"},
    {"F3DEX2.Rej loads 64", "F3DEX2.Rej", {0x0104008000000000, END2}, GOLDPIPE_OK, ""},
    {"a load that starts before slot 0", "F3DEX2", {0x0100300200000000, END2}, GOLDPIPE_BAD_INPUT,
     "3 vertices cannot end before slot 1"},
    {"a slot that was never loaded", "F3DEX2", {0x0500020400000000, END2}, GOLDPIPE_OK,
     "assertion: slot 0 was never loaded"},
    {"vertices outside RDRAM", "F3DEX", {0x04000C2F007FFFF0, END1}, GOLDPIPE_BAD_INPUT,
     "the 48 bytes at 0x007ffff0 (physical 0x7ffff0) are outside RDRAM"},
    {"a matrix that a segment puts outside RDRAM", "F3DEX2",
     {0xDB06000400900000, 0xDA38000301000000, END2}, GOLDPIPE_BAD_INPUT, "(physical 0x900000)"},
    {"a segment may be a KSEG0 address", "F3DEX2", {0xDB06000480000100, 0xDA38000301000000, END2},
     GOLDPIPE_OK, ""},
    {"a call outside RDRAM", "F3DEX", {0x0600000000C00000, END1}, GOLDPIPE_BAD_INPUT,
     "address 0x1000: error: G_DL"},
    {"a texture outside RDRAM", "F3DEX", {0xFD10000000900000, 0xF300000007001000, END1},
     GOLDPIPE_BAD_INPUT, "G_LOADBLOCK (f3000000 07001000): the texture image, at 0x900000, is"},
    {"a colour image outside RDRAM", "F3DEX2", {0xFF10013F00900000, END2}, GOLDPIPE_BAD_INPUT,
     "G_SETCIMG"},
    {"an unknown opcode", "F3DEX", {0xE700000000000000, 0x4200000000000000, END1},
     GOLDPIPE_BAD_INPUT, "address 0x1008: error: command (42000000 00000000): unknown opcode 0x42"},
    {"an unknown RDP opcode only warns", "F3DEX", {0xC100000000000000, END1}, GOLDPIPE_OK,
     "warning"},
    {"Fast3D's G_VTX", "F3DEX", {0x0420003000000000, END1}, GOLDPIPE_BAD_INPUT, "Fast3D"},
    {"Fast3D under F3DEX2", "F3DEX2", {0x0420003000000000, END1}, GOLDPIPE_BAD_INPUT, "Fast3D"},
    {"an F3DEX_GBI list under F3DEX2", "F3DEX2", {LOAD_3, END1}, GOLDPIPE_BAD_INPUT,
     "looks like F3DEX_GBI's"},
    {"an F3DEX_GBI_2 list under F3DEX", "F3DEX", {0xDB06000000000000, END2}, GOLDPIPE_BAD_INPUT,
     "looks like F3DEX_GBI_2's"},
    {"a list in little-endian words", "F3DEX", {0x060000BC00000000, 0x000000B800000000},
     GOLDPIPE_BAD_INPUT, "the bytes of each word look reversed"},
    {"G_LOAD_UCODE of data without a name", "F3DEX2", {0xDD0007FF00000000, END2}, GOLDPIPE_BAD_INPUT,
     "G_LOAD_UCODE (dd0007ff 00000000): the data at 0x000000 names no microcode"},
    {"G_LOAD_UCODE of data outside RDRAM", "F3DEX", {0xB400000000900000, 0xAF0007FF00000000, END1},
     GOLDPIPE_BAD_INPUT, "the data at 0x900000 names no microcode"},
    {"a light that overlaps the label", "F3DEX",
     {0xB700000000020000, 0xBC000002800000E0, LOAD_3, END1}, GOLDPIPE_OK,
     "assertion: LIGHT_7 was never loaded"},
    {"G_DMA_IO is reported by name", "F3DEX2", {0xD600000000000000, END2}, GOLDPIPE_NOT_MODELLED, "G_DMA_IO"},
    {"a segment past the table", "F3DEX", {0xBC00400600000000, END1}, GOLDPIPE_NOT_MODELLED,
     "16 segments"},
    {"a light past the last", "F3DEX2", {0xDC081E0A00000000, END2}, GOLDPIPE_BAD_INPUT,
     "light 9 is past the last"},
    {"F3DEX2 cannot light without a count", "F3DEX2", {0xD9FFFFFF00020000, 0x0100100200000000, END2},
     GOLDPIPE_HANG, "light count of 0"},
    {"F3DEX_GBI's cull bits under F3DEX2", "F3DEX2", {0xD9FFFFFF00002000, 0x0500020400000000, END2},
     GOLDPIPE_NOT_MODELLED, "must stay clear"},
    {"half a texture rectangle", "F3DEX", {0xE400400400000000, END1}, GOLDPIPE_BAD_INPUT,
     "in the middle of the RDP command"},
    {"an F3DEX_GBI G_VTX under Fast3D", "Fast3D", {LOAD_3, END1}, GOLDPIPE_BAD_INPUT,
     "looks like F3DEX_GBI's"},
    {"G_TRI2 under Fast3D", "Fast3D", {0xB100020400000406, END1}, GOLDPIPE_BAD_INPUT,
     "looks like F3DEX_GBI's"},
    {"a Fast3D load with the wrong length", "Fast3D", {0x0420002000000000, END1}, GOLDPIPE_BAD_INPUT,
     "32 bytes for 3 vertices"},
    {"a Fast3D slot that is not a multiple of 10", "Fast3D", {0xBF00000000000204, END1},
     GOLDPIPE_BAD_INPUT, "slot field 2 must be a multiple of 10"},
    {"a flat Fast3D triangle with flag 3", "Fast3D", {0xBF00000003000A14, END1}, GOLDPIPE_BAD_INPUT,
     "flag of a flat triangle is 3"},
    {"a misaligned Fast3D G_CULLDL", "Fast3D", {0xBE00000000000006, END1}, GOLDPIPE_BAD_INPUT,
     "multiples of 40"},
    {"Fast3D's label overlaps four lights", "Fast3D",
     {0xB700000000020000, 0xBC000002800000A0, 0x0420003000000000, END1}, GOLDPIPE_OK,
     "assertion: LIGHT_5 was never loaded"},
    {"G_BRANCH_W is reported by name", "F3DZEX2", {0x0400004000000000, END2}, GOLDPIPE_BAD_INPUT,
     "G_BRANCH_W (04000040 00000000): slot 32"},
    {"an unknown microcode", "Turbo3D", {END1}, GOLDPIPE_BAD_INPUT, "there are F3DEX, F3DEX.NoN"},
    /* clang-format on */
};

static void check_list(void **state)
{
    const struct list_case *c = *state;
    struct fixture fixture;

    open_fixture(&fixture, (struct goldpipe_options){0});
    write_words(&fixture, LIST_ADDRESS, c->list, COUNT_OF(c->list));
    assert_int_equal(goldpipe_n64_run_task(fixture.n64, c->microcode, LIST_ADDRESS), c->status);
    assert_contains(fixture.diagnostics.text, c->expected_message);
    if (*c->expected_message == '\0')
        assert_string_equal(fixture.diagnostics.text, "");
    goldpipe_n64_destroy(fixture.n64);
}

static const struct load_case {
    const char *name;
    const char *label;
    enum goldpipe_status status;
    const char *expected_message;
} load_cases[] = {
    {"a name after other data", "RRSP RSP Gfx ucode F3DLX.Rej   fifo 2.08  1999", GOLDPIPE_OK, ""},
    {"a debugging build", "RSP Gfx[Safe] L3DEX       xbus 2.08", GOLDPIPE_OK, ""},
    {"another release", "RSP Gfx ucode F3DEX.NoN   fifo 2.04H", GOLDPIPE_OK,
     "release 2.04H of F3DEX2.NoN is drawn as release 2.08"},
    {"an unsupported microcode", "RSP Gfx ucode S2DEX       fifo 2.08", GOLDPIPE_NOT_MODELLED,
     "the microcode S2DEX2 is not modelled"},
    {"another generation", "RSP Gfx ucode F3DEX         1.23", GOLDPIPE_BAD_INPUT,
     "F3DEX2 cannot load F3DEX,"},
    {"a name without a release", "RSP Gfx ucode F3DEX", GOLDPIPE_BAD_INPUT, "names no microcode"},
};

static void check_load(void **state)
{
    const struct load_case *c = *state;
    const uint64_t list[] = {0xE100000080000100, 0xDD0007FF80000000, END2};
    struct fixture fixture;

    open_fixture(&fixture, (struct goldpipe_options){0});
    write_words(&fixture, LIST_ADDRESS, list, COUNT_OF(list));
    assert_int_equal(goldpipe_n64_write_rdram(fixture.n64, 0x238, c->label, strlen(c->label)),
                     GOLDPIPE_OK);
    assert_int_equal(goldpipe_n64_run_task(fixture.n64, "F3DEX2", LIST_ADDRESS), c->status);
    assert_contains(fixture.diagnostics.text, c->expected_message);
    if (*c->expected_message == '\0')
        assert_string_equal(fixture.diagnostics.text, "");
    goldpipe_n64_destroy(fixture.n64);
}

static const struct label_case {
    const char *text;
    const char *microcode;
    bool is_exact;
} label_cases[] = {
    {"RSP Gfx ucode F3DZEX.NoN  fifo 2.08I Yoshitaka Yasumoto/Kawasedo 1999.", "F3DZEX2.NoN", true},
    {"RSP Gfx ucode F3DZEX      fifo 2.08J", "F3DZEX2", true},
    {"RSP Gfx ucode F3DZEX.NoN  fifo 2.06H", "F3DZEX2.NoN.OoT", true},
    {"RSP Gfx ucode F3DEX       fifo 2.08  Yoshitaka Yasumoto/Kawasedo 1999.", "F3DEX2.PL", true},
    {"RSP Gfx ucode F3DEX.NoN   fifo 2.08H", "F3DEX2.NoN", false},
    {"RSP SW Version: 2.0H, 02-12-97", "Fast3D", false},
};

static void check_label(void **state)
{
    const struct label_case *c = *state;
    struct f3dex_label label;

    assert_true(f3dex_read_label((const uint8_t *)c->text, strlen(c->text), &label));
    assert_string_equal(label.name, c->microcode);
    assert_int_equal(f3dex_is_exact_model(f3dex_find_microcode(label.name), &label), c->is_exact);
}

/* A forced matrix scales x by 32767 and gives w = 1. The first vertex has x = 2. */
static void clip_position_overflow_is_an_assertion(void **state)
{
    const uint64_t data[] = {0x7FFF000000000000, 0, 0, 1, 0, 0, 0, 0, 0x0002000000000000};
    const uint64_t list[] = {0xDC38000E00000000, 0x0100300600000040, 0x0500020400000000, END2};
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, (struct goldpipe_options){0});
    write_words(&fixture, 0, data, COUNT_OF(data));
    write_words(&fixture, LIST_ADDRESS, list, COUNT_OF(list));
    assert_int_equal(goldpipe_n64_run_task(fixture.n64, "F3DEX2", LIST_ADDRESS), GOLDPIPE_OK);
    assert_contains(fixture.diagnostics.text, "assertion: the clip position in slot 0 overflows");
    goldpipe_n64_destroy(fixture.n64);
}

static void opcodes_map_both_ways(void **state)
{
    (void)state;
    for (enum f3dex_generation generation = F3DEX_1; generation < F3DEX_GENERATION_COUNT;
         generation++) {
        for (enum f3dex_op op = F3DEX_UNKNOWN + 1; op < F3DEX_RDP; op++) {
            const int opcode = f3dex_get_opcode(generation, op);
            if (opcode != F3DEX_NO_OPCODE)
                assert_int_equal(f3dex_decode_opcode(generation, (uint32_t)opcode), op);
        }
    }
    assert_string_equal(f3dex_get_opcode_name(F3DEX_1, 0xFF), "G_SETCIMG");
    assert_string_equal(f3dex_get_opcode_name(F3DEX_2, 0xF1), "G_RDPHALF_2");
    assert_null(f3dex_get_opcode_name(F3DEX_1, 0xF1));
}

/* A 4x2 image is set up by a task, and then filled by RDP commands that arrive one word at a time.
 */
static void tasks_and_fed_commands_share_the_rdp(void **state)
{
    const uint64_t list[] = {0xFF10000300002000, 0xED00000000010008, 0xEF30000000000000, END2};
    const uint64_t fill[] = {0xF7000000F801F801, 0xF600400400000000};
    struct goldpipe_image image;
    uint8_t bytes[8];
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, (struct goldpipe_options){0});
    write_words(&fixture, LIST_ADDRESS, list, COUNT_OF(list));
    assert_int_equal(goldpipe_n64_run_task(fixture.n64, "f3dex2", 0x80000000 + LIST_ADDRESS),
                     GOLDPIPE_OK);
    for (size_t i = 0; i < COUNT_OF(fill); i++) {
        store_be64(bytes, fill[i]);
        assert_int_equal(goldpipe_n64_feed_rdp(fixture.n64, bytes, 8), GOLDPIPE_OK);
    }
    assert_int_equal(goldpipe_n64_read_rdram(fixture.n64, 0x2000, bytes, 8), GOLDPIPE_OK);
    assert_true(load_be64(bytes) == 0xF801F80100000000);
    assert_int_equal(goldpipe_n64_read_plane(fixture.n64, GOLDPIPE_COLOR, 0, 0, &image),
                     GOLDPIPE_OK);
    assert_int_equal(image.width, 4);
    assert_int_equal(image.height, 2);
    assert_memory_equal(image.pixels, "\xFF\0\0", 3);
    goldpipe_image_free(&image);

    assert_int_equal(goldpipe_n64_feed_rdp(fixture.n64, bytes, 4), GOLDPIPE_BAD_INPUT);
    assert_int_equal(goldpipe_n64_read_rdram(fixture.n64, 0x7FFFFC, bytes, 8), GOLDPIPE_BAD_INPUT);
    assert_int_equal(goldpipe_n64_write_rdram(fixture.n64, UINT32_MAX, bytes, 8),
                     GOLDPIPE_BAD_INPUT);
    assert_int_equal(goldpipe_n64_run_task(fixture.n64, "F3DEX2", 0x800000), GOLDPIPE_BAD_INPUT);
    assert_int_equal(goldpipe_n64_read_plane(fixture.n64, GOLDPIPE_XFB, 0, 0, &image),
                     GOLDPIPE_BAD_INPUT);
    goldpipe_n64_destroy(fixture.n64);
}

static void microcodes_are_listed(void **state)
{
    struct goldpipe_microcode microcode;

    (void)state;
    assert_int_equal(goldpipe_microcode_count(), 18);
    assert_true(goldpipe_microcode_at(5, &microcode));
    assert_string_equal(microcode.name, "F3DLP.Rej");
    assert_int_equal(microcode.vertex_slots, 80);
    assert_false(goldpipe_microcode_at(18, &microcode));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clip_position_overflow_is_an_assertion),
        cmocka_unit_test(opcodes_map_both_ways),
        cmocka_unit_test(tasks_and_fed_commands_share_the_rdp),
        cmocka_unit_test(microcodes_are_listed),
    };
    return RUN_TABLE(list_cases, check_list) + RUN_TABLE(load_cases, check_load) +
           RUN_TABLE(label_cases, check_label) + cmocka_run_group_tests(tests, NULL, NULL);
}
