/* A recording of a GX context plays back as the context drew it. */
#include "gx/vertex/fixture.h"

#include "base/bytes.h"
#include "base/image.h"
#include "capture/dff/dff.h"
#include "capture/dff/recorder.h"

#define COLOR_ARRAY 0x1000
#define LIST 0x2000
#define PALETTE 0x3000
#define TEXTURE 0x4000
#define MAX_FRAMES 4

/* The colors at the centers of the four columns of each frame. */
struct played_frames {
    uint32_t count;
    uint32_t widths[MAX_FRAMES];
    uint32_t colors[MAX_FRAMES][4];
};

static enum goldpipe_status store_frame(void *user, struct goldpipe_frame *frame)
{
    struct played_frames *played = user;
    const struct goldpipe_image *image = &frame->planes[GOLDPIPE_COLOR];

    played->widths[frame->number] = image->width;
    for (uint32_t column = 0; column < 4; column++)
        played->colors[frame->number][column] =
            load_be32(image_get_pixel(image, 25 * column + 12, 50)) >> 8;
    return GOLDPIPE_OK;
}

static struct played_frames play_recording(struct fixture *fixture)
{
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct played_frames played = {0};
    struct buffer log = {0};

    assert_int_equal(dff_write_recording(fixture->gx, &log), GOLDPIPE_OK);
    assert_int_equal(dff_validate(&env.logger, log.data, log.size, &played.count), GOLDPIPE_OK);
    assert_in_range(played.count, 1, MAX_FRAMES);
    const struct playback playback = {0, played.count - 1, GOLDPIPE_OUTPUT_COLOR,
                                      .take = store_frame, .user = &played};
    assert_int_equal(dff_play(&env, log.data, log.size, &playback), GOLDPIPE_OK);
    assert_string_equal(diagnostics.text, "");
    buffer_free(&log);
    return played;
}

static void feed_stream(struct fixture *fixture)
{
    assert_int_equal(
        goldpipe_gx_feed(fixture_get_context(fixture), fixture->stream.data, fixture->stream.size),
        GOLDPIPE_OK);
    fixture->stream.size = 0;
}

static void end_frame(struct fixture *fixture)
{
    feed_stream(fixture);
    assert_int_equal(goldpipe_gx_end_frame(fixture->gx), GOLDPIPE_OK);
}

/* Feeds the pending commands first. */
static void write_memory(struct fixture *fixture, uint32_t address, const void *bytes, size_t size)
{
    feed_stream(fixture);
    assert_int_equal(goldpipe_gx_write_memory(fixture->gx, address, bytes, size), GOLDPIPE_OK);
}

/* A quad 25 pixels wide, whose color is element 0 of COLOR_ARRAY. */
static void put_column(struct fixture *fixture, int column)
{
    put_draw(fixture, GX_PRIMITIVE_QUADS, 4);
    for (int n = 0; n < 4; n++) {
        put_floats(fixture,
                   FLOATS((float)(column + (n == 1 || n == 2)) / 2 - 1, n < 2 ? 1 : -1, -0.5F));
        put_bytes(fixture, BYTES(0));
    }
}

static struct fixture *create_initialized_fixture(void)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);

    put_format(fixture, (struct gx_vcd){.mode = {GX_INPUT_DIRECT, GX_INPUT_NONE, GX_INPUT_INDEX8}},
               (struct gx_vat){.format = {{1, GX_NUMBER_F32}, {0}, {0, GX_VERTEX_RGB8}}});
    put_cp(fixture, GX_CP_ARRAY_BASE + GX_ATTRIBUTE_COLOR0, COLOR_ARRAY);
    end_frame(fixture);
    write_memory(fixture, COLOR_ARRAY, BYTES(1, 2, 3));
    return fixture;
}

static void frames_and_memory_updates_play_in_order(void **state)
{
    struct fixture *fixture = create_initialized_fixture();
    uint8_t list[64] = {0};
    (void)state;

    put_column(fixture, 3);
    memcpy(list, fixture->stream.data, fixture->stream.size);
    fixture->stream.size = 0;
    write_memory(fixture, LIST, list, sizeof list);
    put_bp(fixture, GX_BP_COPY_SIZE, 127 | 99 << 10);
    put_bp(fixture, GX_BP_COPY_ADDRESS, 0x8000);
    put_bp(fixture, GX_BP_COPY_STRIDE, 8);
    put_bp(fixture, GX_BP_COPY_Y_SCALE, 256);
    feed_stream(fixture);

    assert_int_equal(goldpipe_gx_start_recording(fixture->gx, 0), GOLDPIPE_OK);
    put_column(fixture, 0);
    write_memory(fixture, 0x80000000 | COLOR_ARRAY, BYTES(4, 5, 6));
    put_column(fixture, 1);
    feed_stream(fixture);
    assert_int_equal(play_recording(fixture).count, 1); /* saving does not end the frame */
    end_frame(fixture);
    end_frame(fixture); /* an empty frame is not recorded */

    write_memory(fixture, COLOR_ARRAY, BYTES(7, 8, 9));
    put_bytes(fixture, BYTES(GX_OP_CALL_LIST, 0, 0, LIST >> 8, 0, 0, 0, 0, sizeof list));
    put_bp(fixture, GX_BP_COPY,
           gx_copy_encode((struct gx_copy){true, true, .clear = true, .to_xfb = true}));
    put_column(fixture, 2); /* after the copy, so the next frame shows it */
    end_frame(fixture);
    put_column(fixture, 0);
    feed_stream(fixture);

    const struct played_frames played = play_recording(fixture);
    const struct played_frames expected = {3,
                                           {640, 128, 640},
                                           {{0x010203, 0x040506, 0, 0},
                                            {0x010203, 0x040506, 0, 0x070809},
                                            {0x070809, 0, 0x070809, 0}}};
    assert_memory_equal(&played, &expected, sizeof played);
    fixture_destroy(fixture);
}

static void the_snapshot_has_tev_registers_and_palettes(void **state)
{
    static const uint8_t palette[64] = {[2 * 17] = 0xf8}; /* entry 17 is red in RGB565 */
    struct fixture *fixture = create_initialized_fixture();
    uint8_t indices[32];
    (void)state;

    memset(indices, 17, sizeof indices);
    write_memory(fixture, TEXTURE, indices, sizeof indices);
    write_memory(fixture, PALETTE, palette, sizeof palette);
    put_bp(fixture, GX_BP_TLUT_SOURCE, PALETTE / 32);
    put_bp(fixture, GX_BP_TLUT_LOAD, 5 | 2 << 10);
    put_bp(fixture, GX_BP_TEX_TLUT, 5 | 1 << 10);
    put_bp(fixture, GX_BP_TEX_IMAGE, 7 | 3 << 10 | 9 << 20); /* 8 x 4, C8 */
    put_bp(fixture, GX_BP_TEX_ADDRESS, TEXTURE / 32);
    put_bp(fixture, GX_BP_TEV_REGISTER_BG + 2, 40);           /* the blue of REG0 */
    put_bp(fixture, GX_BP_TEV_REGISTER_BG + 2, 90 | 1 << 23); /* the blue of K1 */
    put_bp(fixture, GX_BP_TEV_SELECT, 0x4 | 13 << 4);
    put_counts(fixture, 1, 1, GX_CULLS_NONE);
    put_bp(fixture, GX_BP_TEV_ORDER, 0x40);
    put_bp(fixture, GX_BP_TEV_COLOR, 0x08ffff);
    put_bp(fixture, GX_BP_MASK, 0xf);
    feed_stream(fixture);

    assert_int_equal(goldpipe_gx_start_recording(fixture->gx, 0), GOLDPIPE_OK);
    put_bp(fixture, GX_BP_TEV_COLOR, 0x040002); /* under the pending mask: REG0 */
    put_column(fixture, 0);
    put_bp(fixture, GX_BP_TEV_COLOR, 0x08fffe); /* the konst color */
    put_column(fixture, 1);
    put_bp(fixture, GX_BP_TEV_COLOR, 0x08fff8); /* the texture */
    put_column(fixture, 2);
    end_frame(fixture);

    const struct played_frames played = play_recording(fixture);
    assert_memory_equal(played.colors[0], ((const uint32_t[]){40, 90, 0xff0000, 0}),
                        sizeof played.colors[0]);
    fixture_destroy(fixture);
}

static void a_full_recording_retains_its_complete_frames(void **state)
{
    static const uint8_t zeros[2000];
    struct fixture *fixture = create_initialized_fixture();
    (void)state;

    assert_int_equal(goldpipe_gx_start_recording(fixture->gx, sizeof zeros), GOLDPIPE_OK);
    put_column(fixture, 0);
    end_frame(fixture);
    put_column(fixture, 1);
    write_memory(fixture, LIST, zeros, sizeof zeros);
    put_column(fixture, 2);
    end_frame(fixture);
    assert_contains(fixture->diagnostics.text,
                    "ends after 1 complete frames, at its limit of 2000");
    assert_int_equal(fixture_read_pixel(fixture, 62, 50), 0x010203);
    assert_int_equal(play_recording(fixture).count, 1);
    fixture_destroy(fixture);
}

static void saving_needs_a_recorded_frame(void **state)
{
    struct fixture *fixture = create_initialized_fixture();
    struct buffer log = {0};
    (void)state;

    assert_int_equal(dff_write_recording(fixture->gx, &log), GOLDPIPE_BAD_INPUT);
    assert_int_equal(goldpipe_gx_start_recording(fixture->gx, SIZE_MAX), GOLDPIPE_LIMIT);
    assert_int_equal(goldpipe_gx_start_recording(fixture->gx, 0), GOLDPIPE_OK);
    assert_int_equal(dff_write_recording(fixture->gx, &log), GOLDPIPE_BAD_INPUT);
    assert_int_equal(goldpipe_gx_start_recording(fixture->gx, 1), GOLDPIPE_OK);
    assert_int_equal(dff_write_recording(fixture->gx, &log), GOLDPIPE_LIMIT);
    goldpipe_gx_stop_recording(fixture->gx);
    assert_int_equal(dff_write_recording(fixture->gx, &log), GOLDPIPE_BAD_INPUT);
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_and_memory_updates_play_in_order),
        cmocka_unit_test(the_snapshot_has_tev_registers_and_palettes),
        cmocka_unit_test(a_full_recording_retains_its_complete_frames),
        cmocka_unit_test(saving_needs_a_recorded_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
