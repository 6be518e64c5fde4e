/* Valid RDPDUMP2 files as emulators write them, and malformed ones. */
#include "base/buffer.h"
#include "capture/rdp_dump/rdp_dump.h"
#include "n64/rdp/fixture.h"

#define APPEND_WORDS(dump, ...)                                                                    \
    append_words(dump, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4)

static void append_words(struct buffer *dump, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        store_le32(buffer_extend(dump, 4), words[i]);
}

static void append_command(struct buffer *dump, uint64_t word64)
{
    APPEND_WORDS(dump, RDP_DUMP_COMMAND, rdp_get_opcode(word64), 2, (uint32_t)(word64 >> 32),
                 (uint32_t)word64);
}

static struct buffer begin_dump(void)
{
    struct buffer dump = {0};
    buffer_append(&dump, RDP_DUMP_MAGIC, 8);
    APPEND_WORDS(&dump, 4 << 20, 4 << 20);
    return dump;
}

struct frame_log {
    uint32_t count;
    uint32_t number[8], height[8], pixel[8][2];
};

static enum goldpipe_status record_frame(void *user, struct goldpipe_frame *frame)
{
    struct frame_log *frame_log = user;
    const struct goldpipe_image *color = &frame->planes[GOLDPIPE_COLOR];
    frame_log->number[frame_log->count] = frame->number;
    frame_log->height[frame_log->count] = color->height;
    frame_log->pixel[frame_log->count][0] = load_be32(color->pixels);
    frame_log->pixel[frame_log->count++][1] = load_be32(color->pixels + 4);
    return GOLDPIPE_OK;
}

static void frames_flushes_and_hidden_bits(void **state)
{
    (void)state;
    struct buffer dump = begin_dump();
    APPEND_WORDS(&dump, RDP_DUMP_VIDEO, 1, COLOR_ADDRESS, RDP_DUMP_END_FRAME);
    /* 1: a red and a green pixel, with hidden bits 1 and 2. */
    APPEND_WORDS(&dump, RDP_DUMP_STAGE_RDRAM, COLOR_ADDRESS, 4, 0xf80107c0, RDP_DUMP_FLUSH_RDRAM);
    APPEND_WORDS(&dump, RDP_DUMP_STAGE_HIDDEN, COLOR_ADDRESS / 2, 4, 0x0201, RDP_DUMP_FLUSH_HIDDEN);
    append_command(&dump,
                   ENCODE(RDP_SET_COLOR_IMAGE, rdp_image, RDP_RGBA, RDP_16_BIT, 3, COLOR_ADDRESS));
    append_command(&dump, ENCODE(RDP_SET_SCISSOR, rdp_scissor, .x1 = 16, .y1 = 32));
    append_command(&dump, ENCODE(RDP_SET_SCISSOR, rdp_scissor, .x1 = 16, .y1 = 8));
    APPEND_WORDS(&dump, RDP_DUMP_SYNC_FULL, RDP_DUMP_END_FRAME);
    /* 2: filled with blue. An upload without a flush does not show. */
    append_command(&dump, MODES(.cycle_type = RDP_FILL));
    append_command(&dump, ENCODE(RDP_SET_FILL_COLOR, rdp_fill_color, 0x003f003f));
    append_command(&dump, WHOLE_IMAGE);
    APPEND_WORDS(&dump, RDP_DUMP_STAGE_RDRAM, COLOR_ADDRESS, 4, 0xffff07c0, RDP_DUMP_END_FRAME);
    /* 3: a flush replaces what was drawn. The file then stops. */
    APPEND_WORDS(&dump, RDP_DUMP_FLUSH_RDRAM, RDP_DUMP_FLUSH_HIDDEN);
    append_command(&dump, rdp_make_word64(RDP_SYNC_PIPE, 0));

    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct frame_log frame_log = {0};
    struct playback playback = {
        .outputs = GOLDPIPE_OUTPUT_COLOR, .take = record_frame, .user = &frame_log};
    uint32_t frame_count = 0;
    assert_int_equal(rdp_dump_check(&env.logger, dump.data, dump.size, &frame_count), GOLDPIPE_OK);
    assert_int_equal(frame_count, 4);
    assert_contains(diagnostics.text, "stops in the middle of a frame");
    playback.last_frame = 3;
    assert_int_equal(rdp_dump_play(&env, dump.data, dump.size, &playback), GOLDPIPE_OK);
    assert_contains(diagnostics.text, "nothing has been drawn yet");

    /* Coverage 5, 2 and 7 widen to 0xb6, 0x49 and 0xff. */
    const struct frame_log expected = {
        3,
        {1, 2, 3},
        {8, 2, 2},
        {{0xff0000b6, 0x00ff0049}, {0x0000ffff, 0x0000ffff}, {0xffffffb6, 0x00ff0049}}};
    assert_memory_equal(&frame_log, &expected, sizeof frame_log);
    buffer_free(&dump);
}

/* As paraLLEl-RDP writes: each frame ends with a flush of all memory, its own output image
 * included. */
static void trailing_flush_does_not_overwrite_output(void **state)
{
    (void)state;
    struct buffer dump = begin_dump();
    append_command(&dump,
                   ENCODE(RDP_SET_COLOR_IMAGE, rdp_image, RDP_RGBA, RDP_16_BIT, 3, COLOR_ADDRESS));
    append_command(&dump, ENCODE(RDP_SET_SCISSOR, rdp_scissor, .x1 = 16, .y1 = 8));
    append_command(&dump, MODES(.cycle_type = RDP_FILL));
    append_command(&dump, ENCODE(RDP_SET_FILL_COLOR, rdp_fill_color, 0x003f003f));
    append_command(&dump, WHOLE_IMAGE);
    /* 0: we draw blue, and the writer white. 1: nothing is drawn. */
    for (int frame = 0; frame < 2; frame++)
        APPEND_WORDS(&dump, RDP_DUMP_STAGE_RDRAM, COLOR_ADDRESS, 4, 0xffffffff,
                     RDP_DUMP_FLUSH_RDRAM, RDP_DUMP_END_FRAME);
    /* 2: the next command starts from the writer's memory, less the unflushed upload. */
    APPEND_WORDS(&dump, RDP_DUMP_FLUSH_RDRAM, RDP_DUMP_STAGE_RDRAM, COLOR_ADDRESS, 4, 0);
    append_command(&dump, rdp_make_word64(RDP_SYNC_PIPE, 0));
    APPEND_WORDS(&dump, RDP_DUMP_END_FRAME, RDP_DUMP_END);

    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct frame_log frame_log = {0};
    const struct playback playback = {.last_frame = 2,
                                      .outputs = GOLDPIPE_OUTPUT_COLOR,
                                      .take = record_frame,
                                      .user = &frame_log};
    assert_int_equal(rdp_dump_play(&env, dump.data, dump.size, &playback), GOLDPIPE_OK);
    assert_int_equal(frame_log.count, 3);
    assert_int_equal(frame_log.pixel[0][0] >> 8, 0x0000ff);
    assert_int_equal(frame_log.pixel[1][0] >> 8, 0x0000ff);
    assert_int_equal(frame_log.pixel[2][0] >> 8, 0xffffff);
    buffer_free(&dump);
}

/* After the first list, the dump uploads the emulator's white. After the second, the CPU has made
 * pixel 1 red. */
static void upload_between_lists_retains_drawn_words(void **state)
{
    (void)state;
    struct buffer dump = begin_dump();
    append_command(&dump,
                   ENCODE(RDP_SET_COLOR_IMAGE, rdp_image, RDP_RGBA, RDP_16_BIT, 3, COLOR_ADDRESS));
    append_command(&dump, ENCODE(RDP_SET_SCISSOR, rdp_scissor, .x1 = 16, .y1 = 8));
    append_command(&dump, MODES(.cycle_type = RDP_FILL));
    append_command(&dump, ENCODE(RDP_SET_FILL_COLOR, rdp_fill_color, 0x003f003f));
    append_command(&dump, WHOLE_IMAGE);
    for (int list = 0; list < 2; list++) {
        APPEND_WORDS(&dump, RDP_DUMP_SYNC_FULL, RDP_DUMP_STAGE_RDRAM, COLOR_ADDRESS, 4,
                     list == 0 ? 0xffffffff : 0xfffff801, RDP_DUMP_FLUSH_RDRAM);
        append_command(&dump, rdp_make_word64(RDP_SYNC_PIPE, 0));
    }
    APPEND_WORDS(&dump, RDP_DUMP_END_FRAME, RDP_DUMP_END);

    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct frame_log frame_log = {0};
    const struct playback playback = {
        .outputs = GOLDPIPE_OUTPUT_COLOR, .take = record_frame, .user = &frame_log};
    assert_int_equal(rdp_dump_play(&env, dump.data, dump.size, &playback), GOLDPIPE_OK);
    assert_int_equal(frame_log.pixel[0][0] >> 8, 0x0000ff);
    assert_int_equal(frame_log.pixel[0][1] >> 8, 0xff0000);
    assert_contains(diagnostics.text, "uploads 0xffff at 0x1000, where this frame drew 0x003f");
    buffer_free(&dump);
}

static const struct malformed_case {
    const char *name;
    uint32_t words[5];
    size_t count;
    const char *message;
} malformed_cases[] = {
    {"no frame", {RDP_DUMP_END}, 1, "holds no frame"},
    {"unknown tag", {RDP_DUMP_END_FRAME, 10}, 2, "file offset 0x14: error: 10 is not the tag"},
    {"upload past the end", {1, 0x3ffffe, 4, 0}, 4, "runs past the end of memory"},
    {"upload that wraps", {1, 0xfffffffc, 8}, 3, "runs past the end of memory"},
    {"truncated upload", {1, 0, 8, 0}, 4, "ends inside this record"},
    {"command longer than the file", {2, 8, 0xffffffff}, 3, "ends inside this record"},
    {"triangle of one word64", {2, 8, 2, 0x08000000, 0}, 5, "takes 8 words, but its record has 2"},
    {"empty command", {2, 0x27, 0}, 3, "takes 2 words, but its record has 0"},
};

static void check_malformed_dump(void **state)
{
    const struct malformed_case *malformed_case = *state;
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct buffer dump = begin_dump();
    uint32_t frame_count;

    append_words(&dump, malformed_case->words, malformed_case->count);
    assert_int_equal(rdp_dump_check(&env.logger, dump.data, dump.size, &frame_count),
                     GOLDPIPE_BAD_INPUT);
    assert_contains(diagnostics.text, malformed_case->message);
    buffer_free(&dump);
}

static void invalid_headers_are_rejected(void **state)
{
    (void)state;
    static const char headers[][17] = {"RDPDUMP1", "RDPDUMP2", "PNG"};
    static const char *const messages[] = {"only RDPDUMP2", "not 4 or 8 MiB", "not an RDP dump"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        struct diagnostic_log diagnostics;
        struct env env = create_test_env(&diagnostics);
        uint32_t frame_count;
        assert_int_equal(rdp_dump_check(&env.logger, (const uint8_t *)headers[i], 16, &frame_count),
                         GOLDPIPE_BAD_INPUT);
        assert_contains(diagnostics.text, messages[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_flushes_and_hidden_bits),
        cmocka_unit_test(upload_between_lists_retains_drawn_words),
        cmocka_unit_test(trailing_flush_does_not_overwrite_output),
        cmocka_unit_test(invalid_headers_are_rejected),
    };
    return RUN_TABLE(malformed_cases, check_malformed_dump) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
