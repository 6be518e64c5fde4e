/* Display lists against the output of the real microcodes: see tests/data/f3dex/README.md. */
#include "unit.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "n64/rdp/commands.h"
#include "oracle/io/file.h"
#include "oracle/io/image_file.h"
#include "oracle/scene/scene.h"

static const struct reference_case {
    const char *name;
    const char *microcode;
    uint32_t address;
    bool has_image;
} reference_cases[] = {
    {"box_r2_lxrej", "F3DLX.Rej", 0xb50, true},
    {"box_fracw_lxrej", "F3DLX.Rej", 0x7d0, true},
    {"behind_exnon", "F3DEX.NoN", 0x340, true},
    {"behind_lxnon", "F3DLX.NoN", 0x340, true},
    {"clip_off_lx", "F3DLX", 0x250, true},
    {"flow_lxrej", "F3DLX.Rej", 0xb50, true},
    {"order_flat_lxrej", "F3DLX.Rej", 0x310, true},
    {"line_clip_l3dex", "L3DEX", 0x410, true},
    {"random_6_exnon", "F3DEX.NoN", 0xa60, true},
    {"random_1_ex", "F3DEX", 0x8d0, true},
    {"random_2_lprej", "F3DLP.Rej", 0x9a0, true},
    {"box_z_ex2rej", "F3DEX2.Rej", 0x7d0, true},
    {"behind_ex2non", "F3DEX2.NoN", 0x340, true},
    {"flow_lx2rej", "F3DLX2.Rej", 0xab0, true},
    {"line_rect_l3dex2", "L3DEX2", 0x8f0, true},
    {"random_5_l3dex2", "L3DEX2", 0x850, true},
    {"random_1_ex2", "F3DEX2", 0xa20, true},
    {"random_2_lx2rej", "F3DLX2.Rej", 0x8f0, true},
    {"line_dot_l3dex", "L3DEX", 0x9c0, false},
    {"steep_texture_lx", "F3DLX", 0x950, false},
    {"load_ex", "F3DEX", 0x1fe0, false},
    {"load_l3dex2", "L3DEX2", 0x19b0, false},
    {"extreme_ex", "F3DEX", 0x500, false},
    {"extreme_lxrej", "F3DLX.Rej", 0x500, false},
    {"extreme_ex2", "F3DEX2", 0x500, false},
    {"line_far_left_l3dex", "L3DEX", 0x5b0, false},
    {"empty_pop_ex", "F3DEX", 0xac0, false},
    {"random_fast3d", "Fast3D", 0x890, false},
    {"mixed_fast3d", "Fast3D", 0xe20, false},
    {"mixed_fast3dnon", "Fast3D.NoN", 0xd90, false},
    {"random_zex2", "F3DZEX2", 0x900, false},
    {"mixed_zex2non", "F3DZEX2.NoN", 0x1000, false},
    {"random_zex2oot", "F3DZEX2.NoN.OoT", 0x9e0, false},
};

struct path {
    char text[128];
};

static struct path get_case_path(const struct reference_case *c, const char *suffix)
{
    struct path path;
    (void)snprintf(path.text, sizeof path.text, "tests/data/f3dex/%s%s", c->name, suffix);
    return path;
}

/* L3DEX leaves the low edge stale where it has no height. */
static void check_commands(const struct reference_case *c, const char *text,
                           const struct goldpipe_bytes *actual)
{
    const bool may_be_stale = strcmp(c->microcode, "L3DEX") == 0;
    size_t offset = 0;

    for (uint32_t line = 1; *text != '\0'; line++, text++) {
        const uint64_t first = strtoull(text, NULL, 16);
        const bool stale = may_be_stale && rdp_is_triangle(rdp_get_opcode(first)) &&
                           rdp_triangle_decode(first).yl == rdp_triangle_decode(first).ym;
        for (uint32_t word = 0; *text != '\n'; word++, offset += 8) {
            char *end;
            const uint64_t expected = strtoull(text, &end, 16);
            assert_true(end > text && offset < actual->size);
            if (load_be64(actual->data + offset) != expected && !(stale && word == 1))
                fail_msg("word %u of command %u differs", (unsigned)word, (unsigned)line);
            text = end;
        }
    }
    assert_int_equal(offset, actual->size);
}

static void check_image(struct env *env, const struct reference_case *c,
                        const struct goldpipe_image *actual)
{
    struct goldpipe_image expected;

    assert_int_equal(image_read_file(&env->logger, get_case_path(c, ".png").text, NULL, &expected),
                     GOLDPIPE_OK);
    assert_int_equal(actual->width, expected.width);
    assert_int_equal(actual->height, expected.height);
    for (size_t i = 0; i < (size_t)actual->width * actual->height; i++)
        assert_memory_equal(actual->pixels + 4 * i, expected.pixels + 4 * i, 3);
    goldpipe_image_free(&expected);
}

static void check_reference(void **state)
{
    const struct reference_case *c = *state;
    const struct goldpipe_scene_options options = {c->microcode, &c->address, 1};
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct goldpipe_scene *scene;
    struct goldpipe_frame frame;
    struct buffer text;

    assert_int_equal(
        goldpipe_scene_open(get_case_path(c, ".bin").text, &options, env.logger.reporter, &scene),
        GOLDPIPE_OK);
    assert_int_equal(scene_render_frame(
                         scene, &env, GOLDPIPE_OUTPUT_COLOR | GOLDPIPE_OUTPUT_RDP_COMMANDS, &frame),
                     GOLDPIPE_OK);
    assert_int_equal(
        file_read(&env.logger, get_case_path(c, ".rdp.txt").text, FILE_TEXT_LIMIT, &text),
        GOLDPIPE_OK);
    check_commands(c, text.data, &frame.rdp_commands);
    if (c->has_image)
        check_image(&env, c, &frame.planes[GOLDPIPE_COLOR]);
    buffer_free(&text);
    goldpipe_frame_free(&frame);
    goldpipe_scene_close(scene);
}

/* On this list the microcode overwrites a command with its 13th clipped vertex. */
static void intersection_overflow_is_an_assertion(void **state)
{
    const uint32_t address = 0xb10;
    const struct goldpipe_scene_options options = {"F3DEX2.NoN", &address, 1};
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct goldpipe_scene *scene;
    struct goldpipe_frame frame;

    (void)state;
    assert_int_equal(goldpipe_scene_open("tests/data/f3dex/many_crossings_ex2non.bin", &options,
                                         env.logger.reporter, &scene),
                     GOLDPIPE_OK);
    assert_int_equal(scene_render_frame(scene, &env, GOLDPIPE_OUTPUT_COLOR, &frame), GOLDPIPE_OK);
    assert_contains(diagnostics.text, "assertion: clipping makes 14 vertices");
    goldpipe_frame_free(&frame);
    goldpipe_scene_close(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(intersection_overflow_is_an_assertion)};
    return RUN_TABLE(reference_cases, check_reference) + cmocka_run_group_tests(tests, NULL, NULL);
}
