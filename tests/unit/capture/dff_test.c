/* Dolphin FIFO logs. Offsets are literals, so that the tests are independent of dff.h. */
#include "gx/vertex/fixture.h"

#include "base/bytes.h"
#include "capture/dff/dff.h"
#include "capture/dff/writer.h"

#define FRAME_TABLE 128
#define FRAMES 2

static void set_block(struct buffer *log, size_t field, const void *bytes, size_t size,
                      uint32_t count)
{
    store_le64((uint8_t *)log->data + field, log->size);
    store_le32((uint8_t *)log->data + field + 8, count);
    buffer_append(log, bytes, size);
}

static void put_display_copy(struct fixture *fixture, uint32_t x, uint32_t width)
{
    put_bp(fixture, GX_BP_COPY_SOURCE, x | 4 << 10);
    put_bp(fixture, GX_BP_COPY_SIZE, (width - 1) | 7 << 10);
    put_bp(fixture, GX_BP_COPY_ADDRESS, 0x8000);
    put_bp(fixture, GX_BP_COPY_STRIDE, 2);
    put_bp(fixture, GX_BP_COPY_Y_SCALE, 256);
    put_bp(fixture, GX_BP_COPY,
           gx_copy_encode((struct gx_copy){true, true, .clear = true, .to_xfb = true}));
}

/* The quad's color is element 0 of the array whose base and stride the snapshot holds. */
static void put_frame(struct fixture *fixture)
{
    put_format(fixture, (struct gx_vcd){.mode = {GX_INPUT_DIRECT, GX_INPUT_NONE, GX_INPUT_INDEX8}},
               (struct gx_vat){.format = {{0, GX_NUMBER_S8}, {0}, {0, GX_VERTEX_RGB8}}});
    put_display_copy(fixture, 0, 32);
    put_bytes(fixture, BYTES(0x80, 0, 4, 0xff, 1, 0, 1, 1, 0, 1, 0xff, 0, 0xff, 0xff, 0));
    put_display_copy(fixture, 92, 16);
}

/* Each frame's image is 16 x 8 from (92, 4). Its left half has the blue 10 + frame, and its right
 * half the snapshot's clear color, a blue of 77. */
static struct buffer make_log(uint32_t version, bool wii)
{
    const uint32_t array = wii ? 0x10000100 : 0x100;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    struct buffer log = {0};
    uint8_t words[256][4] = {{0}};

    buffer_extend(&log, FRAME_TABLE + 64 * FRAMES);
    uint8_t *header = log.data;
    store_le32(header, 0x0d01f1f0);
    store_le32(header + 4, version);
    store_le32(header + 8, 1);
    store_le64(header + 60, FRAME_TABLE);
    store_le32(header + 68, FRAMES);
    store_le32(header + 72, wii);
    memset(header + 76, 0xee, 12); /* invalid, and ignored before version 4 */

    store_le32(words[GX_BP_CLEAR_GB], 77);
    set_block(&log, 12, words, sizeof words, 256);
    store_le32(words[GX_BP_CLEAR_GB], 0);
    store_le32(words[GX_CP_ARRAY_BASE + GX_ATTRIBUTE_COLOR0], array);
    set_block(&log, 24, words, sizeof words, 256);
    if (version >= 4) {
        set_block(&log, 76, NULL, 0, 1 << 20);
        buffer_extend(&log, 1 << 20);
    }

    for (size_t frame = 0; frame < FRAMES; frame++) {
        uint8_t update[24] = {0};
        put_frame(fixture);
        set_block(&log, FRAME_TABLE + 64 * frame, fixture->stream.data, fixture->stream.size,
                  (uint32_t)fixture->stream.size);
        fixture->stream.size = 0;
        store_le32(update + 4, array);
        set_block(&log, FRAME_TABLE + 64 * frame + 20, update, sizeof update, 1);
        set_block(&log, log.size - 16, BYTES(0, 0, (uint8_t)(10 + frame)), 3);
    }
    fixture_destroy(fixture);
    return log;
}

static enum goldpipe_status check_frame(void *user, struct goldpipe_frame *frame)
{
    const struct goldpipe_image *image = &frame->planes[GOLDPIPE_COLOR];

    assert_true(image->width == 16 && image->height == 8 && frame->color_bits == 8);
    assert_int_equal(load_be32(image->pixels + 4 * 7) >> 8, 10 + frame->number);
    assert_int_equal(load_be32(image->pixels + 4 * 8) >> 8, 77);
    assert_int_equal(frame->planes[GOLDPIPE_XFB].width, 16);
    *(uint32_t *)user |= 1U << frame->number;
    return GOLDPIPE_OK;
}

/* Sets bit n of *frame_mask for each frame n that is emitted. */
static enum goldpipe_status play_frames(struct env *env, const struct buffer *log, uint32_t first,
                                        uint32_t last, uint32_t *frame_mask)
{
    const struct playback playback = {first, last, GOLDPIPE_OUTPUT_COLOR | GOLDPIPE_OUTPUT_XFB,
                                      .take = check_frame, .user = frame_mask};
    *frame_mask = 0;
    return dff_play(env, log->data, log->size, &playback);
}

static void every_version_plays_on_both_consoles(void **state)
{
    (void)state;
    for (uint32_t n = 0; n < 2 * DFF_NEWEST_VERSION; n++) {
        struct diagnostic_log diagnostics;
        struct env env = create_test_env(&diagnostics);
        struct buffer log = make_log(1 + n / 2, n % 2 != 0);
        uint32_t count = 0;
        uint32_t frame_mask = 0;

        assert_int_equal(dff_validate(&env.logger, log.data, log.size, &count), GOLDPIPE_OK);
        assert_int_equal(count, FRAMES);
        assert_int_equal(play_frames(&env, &log, 0, 1, &frame_mask), GOLDPIPE_OK);
        assert_int_equal(frame_mask, 3);
        assert_string_equal(diagnostics.text, "");
        buffer_free(&log);
    }
}

static void trace_ends_at_the_last_display_copy_of_the_frame(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_PIXEL);
    struct buffer log = make_log(3, false);
    uint32_t frame_mask = 0;
    (void)state;

    fixture->trace.x = 7;
    assert_int_equal(play_frames(&fixture->env, &log, 1, 1, &frame_mask), GOLDPIPE_OK);
    assert_int_equal(frame_mask, 2);

    const char *stored = strstr(fixture->trace_text.data, "stored: ");
    assert_true(stored != NULL && strncmp(stored, "stored: 0 0 11", 14) == 0 &&
                strstr(stored + 1, "stored: ") == NULL);
    assert_int_equal(play_frames(&fixture->env, &log, 2, 2, &frame_mask), GOLDPIPE_BAD_INPUT);
    assert_contains(fixture->diagnostics.text, "there is no frame 2");
    buffer_free(&log);
    fixture_destroy(fixture);
}

static enum goldpipe_status read_blue(void *user, struct goldpipe_frame *frame)
{
    *(uint32_t *)user = frame->planes[GOLDPIPE_COLOR].pixels[2];
    return GOLDPIPE_OK;
}

/* The last frame's update moves from before its draw to after it. */
static void only_texture_updates_apply_before_preceding_draws(void **state)
{
    (void)state;
    for (uint8_t kind = 1; kind <= 4; kind += 3) {
        struct diagnostic_log diagnostics;
        struct env env = create_test_env(&diagnostics);
        struct buffer log = make_log(3, false);
        uint8_t *update = (uint8_t *)log.data + log.size - 27;
        uint32_t blue = 0;

        store_le32(update, load_le32((uint8_t *)log.data + FRAME_TABLE + 64 + 8) - 6 * 5);
        update[20] = kind;
        const struct playback playback = {1, 1, GOLDPIPE_OUTPUT_COLOR, .take = read_blue,
                                          .user = &blue};
        assert_int_equal(dff_play(&env, log.data, log.size, &playback), GOLDPIPE_OK);
        assert_int_equal(blue, kind == 1 ? 11 : 10);
        buffer_free(&log);
    }
}

static enum goldpipe_status read_two_blues(void *user, struct goldpipe_frame *frame)
{
    const uint8_t *pixels = frame->planes[GOLDPIPE_COLOR].pixels;
    *(uint32_t *)user = 100U * pixels[4 * 7 + 2] + pixels[2];
    return GOLDPIPE_OK;
}

/* A new viewport ends a batch but writes no BP register. The second quad is the narrower. */
static void each_texture_update_applies_to_its_own_batch(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    struct buffer log = make_log(3, false);
    uint8_t updates[2][24] = {{0}};
    uint32_t blues = 0;

    (void)state;
    fixture->stream.size = 0;
    for (uint32_t n = 0; n < 2; n++) {
        put_viewport(fixture, 0, 0, 100 - 4 * (float)n, 100);
        put_bytes(fixture, BYTES(0x80, 0, 4, 0xff, 1, 0, 1, 1, 0, 1, 0xff, 0, 0xff, 0xff, 0));
        store_le32(updates[n], (uint32_t)fixture->stream.size);
        store_le32(updates[n] + 4, 0x100);
        store_le64(updates[n] + 8, log.size);
        store_le32(updates[n] + 16, 3);
        updates[n][20] = 1;
        buffer_append(&log, BYTES(0, 0, (uint8_t)(21 + n)));
    }
    put_display_copy(fixture, 92, 16);
    set_block(&log, FRAME_TABLE + 64, fixture->stream.data, fixture->stream.size,
              (uint32_t)fixture->stream.size);
    set_block(&log, FRAME_TABLE + 64 + 20, updates, sizeof updates, 2);

    const struct playback playback = {1, 1, GOLDPIPE_OUTPUT_COLOR, .take = read_two_blues,
                                      .user = &blues};
    assert_int_equal(dff_play(&fixture->env, log.data, log.size, &playback), GOLDPIPE_OK);
    assert_int_equal(blues, 2122);
    buffer_free(&log);
    fixture_destroy(fixture);
}

/* The second update overwrites the blue component of the first. */
static void written_log_plays_its_stream_and_updates(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    const struct gx_memory_update updates[] = {{0, 0, BYTES(1, 2, 3)}, {0, 2, BYTES(42)}};
    struct buffer log = {0};
    uint32_t blue = 0;
    (void)state;

    put_frame(fixture);
    dff_write(&(struct gx_stream){fixture->stream.data, fixture->stream.size, updates, 2}, &log);
    const struct playback playback = {0, 0, GOLDPIPE_OUTPUT_COLOR, .take = read_blue,
                                      .user = &blue};
    assert_int_equal(dff_play(&fixture->env, log.data, log.size, &playback), GOLDPIPE_OK);
    assert_int_equal(blue, 42);
    buffer_free(&log);
    fixture_destroy(fixture);
}

/* A negative offset counts from the end, where the last frame's update lies. */
static const struct corruption_case {
    const char *name;
    int offset;
    uint32_t word;
    const char *message;
} corruption_cases[] = {
    {"another kind of file", 0, 0x12345678, "not a Dolphin FIFO log"},
    {"version 0", 4, 0, "versions 1 to 6"},
    {"a log for newer readers", 8, 7, "versions 1 to 6"},
    {"registers past the end", 16, 0xffffffff, "file offset 0xc: error: the BP registers"},
    {"no frames", 68, 0, "no frames"},
    {"too many frames", 68, 0xffffffff, "the frame table"},
    {"a stream past the end", FRAME_TABLE + 8, 0x7fffffff, "the command stream"},
    {"a stream truncated inside a command", FRAME_TABLE + 64 + 8, 3, "frame 1, stream offset 0x0"},
    {"too many updates", FRAME_TABLE + 28, 0x10000000, "the list of memory updates"},
    {"an update past the end", -11, 4, "the memory update"},
    {"an update outside memory", -23, 0x17fffff, "do not lie in the console's memory"},
};

static void check_corruption(void **state)
{
    const struct corruption_case *c = *state;
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct buffer log = make_log(3, false);
    uint32_t frame_mask = 0;

    store_le32((uint8_t *)log.data + (c->offset < 0 ? log.size : 0) + c->offset, c->word);
    assert_int_equal(play_frames(&env, &log, 0, 1, &frame_mask), GOLDPIPE_BAD_INPUT);
    assert_contains(diagnostics.text, c->message);
    buffer_free(&log);
}

static void every_truncated_file_is_rejected(void **state)
{
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct buffer log = make_log(3, false);
    uint32_t count = 0;
    (void)state;

    for (size_t size = 0; size < log.size; size++)
        assert_int_equal(dff_validate(&env.logger, log.data, size, &count), GOLDPIPE_BAD_INPUT);
    buffer_free(&log);
}

static void byte_reuse_across_frames_is_limited(void **state)
{
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct buffer log = make_log(4, false);
    uint8_t frame[64] = {0};
    uint32_t count = 0;
    (void)state;

    store_le32(frame + 8, (uint32_t)log.size);
    set_block(&log, 60, NULL, 0, 2000);
    for (int n = 0; n < 2000; n++)
        buffer_append(&log, frame, sizeof frame);
    assert_int_equal(dff_validate(&env.logger, log.data, log.size, &count), GOLDPIPE_LIMIT);
    buffer_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_plays_on_both_consoles),
        cmocka_unit_test(trace_ends_at_the_last_display_copy_of_the_frame),
        cmocka_unit_test(only_texture_updates_apply_before_preceding_draws),
        cmocka_unit_test(each_texture_update_applies_to_its_own_batch),
        cmocka_unit_test(written_log_plays_its_stream_and_updates),
        cmocka_unit_test(every_truncated_file_is_rejected),
        cmocka_unit_test(byte_reuse_across_frames_is_limited),
    };
    return RUN_TABLE(corruption_cases, check_corruption) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
