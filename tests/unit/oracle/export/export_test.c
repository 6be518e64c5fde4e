/* The public export API. tests/cli/test_export.py checks the contents of each format. */
#include "oracle/io/temporary_directory.h"

#include <goldpipe/export.h>
#include <goldpipe/picture.h>

#include "base/image.h"

static const char red_vector[] =
    "system gx\nsize 8 8\nMtx44 p;\nMTXOrtho(p, 0, 8, 0, 8, 0, 1);\n"
    "GXSetProjection(p, GX_ORTHOGRAPHIC);\nGXSetCullMode(GX_CULL_NONE);\nGXSetNumChans(1);\n"
    "GXSetChanCtrl(GX_COLOR0A0, 0, GX_SRC_REG, GX_SRC_REG, 0, GX_DF_NONE, GX_AF_NONE);\n"
    "GXSetChanMatColor(GX_COLOR0A0, #ff0000);\n"
    "GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD_NULL, GX_TEXMAP_NULL, GX_COLOR0A0);\n"
    "GXSetTevOp(GX_TEVSTAGE0, GX_PASSCLR);\nGXSetNumTexGens(0);\n"
    "GXBegin(GX_TRIANGLES, GX_VTXFMT0, 3);\nGXPosition3f32(0, 0, -0.5f);\n"
    "GXPosition3f32(8, 0, -0.5f);\nGXPosition3f32(0, 8, -0.5f);\nGXEnd();\n";

static struct goldpipe_exporter *create_exporter(enum goldpipe_export_format format)
{
    struct goldpipe_exporter *exporter;
    assert_int_equal(goldpipe_export_create(format, logger.reporter, &exporter), GOLDPIPE_OK);
    return exporter;
}

static struct goldpipe_scene *open_scene(const char *path)
{
    struct goldpipe_scene *scene;
    if (goldpipe_scene_open(path, NULL, logger.reporter, &scene) != GOLDPIPE_OK)
        fail_msg("%s", diagnostics.text);
    return scene;
}

static enum goldpipe_status add_scene(struct goldpipe_exporter *exporter, const char *name,
                                      const char *path)
{
    struct goldpipe_scene *scene = open_scene(path);
    const enum goldpipe_status status = goldpipe_export_add(exporter, name, scene, NULL);
    goldpipe_scene_close(scene);
    return status;
}

static struct goldpipe_exporter *create_exporter_with_scene(void)
{
    struct goldpipe_exporter *exporter = create_exporter(GOLDPIPE_EXPORT_DFF);
    write_text_file("a.vec", red_vector);
    assert_int_equal(add_scene(exporter, "gx/a", "a.vec"), GOLDPIPE_OK);
    return exporter;
}

/* Also destroys the exporter. */
static void assert_write_fails(struct goldpipe_exporter *exporter, const char *expected_message)
{
    assert_int_equal(goldpipe_export_write(exporter, "out"), GOLDPIPE_BAD_INPUT);
    assert_contains(diagnostics.text, expected_message);
    assert_int_equal(path_get_type("out/manifest.json"), PATH_ABSENT);
    goldpipe_export_destroy(exporter);
}

static void exported_scene_renders_its_golden(void **state)
{
    struct goldpipe_exporter *exporter = create_exporter_with_scene();
    struct goldpipe_image golden;
    struct goldpipe_frame frame;
    (void)state;
    assert_int_equal(goldpipe_export_get_scene_count(exporter), 1);
    assert_int_equal(goldpipe_export_get_skipped_count(exporter), 0);
    assert_int_equal(goldpipe_export_write(exporter, "out"), GOLDPIPE_OK);
    assert_int_equal(path_get_type("out/manifest.json"), PATH_FILE);
    assert_int_equal(goldpipe_export_write(exporter, "out"), GOLDPIPE_BAD_INPUT);
    goldpipe_export_destroy(exporter);

    struct goldpipe_scene *scene = open_scene("out/scenes/gx/a.dff");
    assert_int_equal(goldpipe_scene_render(scene, NULL, GOLDPIPE_OUTPUT_COLOR, &frame),
                     GOLDPIPE_OK);
    assert_int_equal(goldpipe_image_read("out/golden/gx/a.png", NULL, logger.reporter, &golden),
                     GOLDPIPE_OK);
    assert_memory_equal(golden.pixels, "\xff\0\0", 3);
    assert_true(image_is_equal(&golden, &frame.planes[GOLDPIPE_COLOR]));
    goldpipe_image_free(&golden);
    goldpipe_frame_free(&frame);
    goldpipe_scene_close(scene);

    exporter = create_exporter(GOLDPIPE_EXPORT_DFF);
    assert_int_equal(add_scene(exporter, "b", "out/scenes/gx/a.dff"), GOLDPIPE_BAD_INPUT);
    assert_contains(diagnostics.text, "'b' is not a vector");
    goldpipe_export_destroy(exporter);
}

static void failed_add_prevents_write(void **state)
{
    struct goldpipe_exporter *exporter = create_exporter_with_scene();
    (void)state;
    assert_int_equal(add_scene(exporter, "../a", "a.vec"), GOLDPIPE_BAD_INPUT);
    assert_write_fails(exporter, "already failed");
}

static void duplicate_name_is_rejected(void **state)
{
    struct goldpipe_exporter *exporter = create_exporter_with_scene();
    (void)state;
    assert_int_equal(add_scene(exporter, "gx/a", "a.vec"), GOLDPIPE_OK);
    assert_write_fails(exporter, "duplicate scene name 'gx/a'");
}

static void protected_file_is_not_overwritten(void **state)
{
    struct goldpipe_exporter *exporter = create_exporter_with_scene();
    (void)state;
    write_text_file("out/golden/gx/a.png", "old");
    assert_int_equal(goldpipe_export_protect_file(exporter, "out/golden/gx/a.png"), GOLDPIPE_OK);
    assert_write_fails(exporter, "is an input");
    assert_file_equals("out/golden/gx/a.png", "old");
}

static void unsupported_format_is_rejected(void **state)
{
    struct goldpipe_exporter *exporter = create_exporter(GOLDPIPE_EXPORT_RDP);
    (void)state;
    write_text_file("a.vec", red_vector);
    assert_int_equal(add_scene(exporter, "a", "a.vec"), GOLDPIPE_BAD_INPUT);
    assert_write_fails(exporter, "format rdp does not support the GX scene 'a'");
    assert_int_equal(
        goldpipe_export_create((enum goldpipe_export_format)99, logger.reporter, &exporter),
        GOLDPIPE_BAD_INPUT);
    assert_null(exporter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_TEMPORARY_DIRECTORY(exported_scene_renders_its_golden),
        IN_TEMPORARY_DIRECTORY(failed_add_prevents_write),
        IN_TEMPORARY_DIRECTORY(duplicate_name_is_rejected),
        IN_TEMPORARY_DIRECTORY(protected_file_is_not_overwritten),
        IN_TEMPORARY_DIRECTORY(unsupported_format_is_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
