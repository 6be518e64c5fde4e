/* Dumps whose results another program computed. See tests/data/rdp/README.md. */
#include <zlib.h>

#include "base/bytes.h"
#include "capture/rdp_dump/rdp_dump.h"
#include "oracle/io/file.h"
#include "unit.h"

static const struct reference {
    const char *name;
    uint32_t color_crc, depth_crc;
} references[] = {
#include "../../../data/rdp/results.inc"
};

static enum goldpipe_status store_frame(void *user, struct goldpipe_frame *frame)
{
    *(struct goldpipe_frame *)user = *frame;
    *frame = (struct goldpipe_frame){0};
    return GOLDPIPE_OK;
}

static struct goldpipe_frame play_dump(const struct buffer *dump, struct goldpipe_options options,
                                       uint32_t outputs)
{
    struct goldpipe_frame frame = {0};
    const struct playback playback = {.outputs = outputs, .take = store_frame, .user = &frame};
    struct env env;
    for (size_t rule_index = 0; rule_index < RULE_COUNT; rule_index++)
        if (strstr(goldpipe_rule_at(rule_index)->name, "angrylion-") != NULL)
            goldpipe_rule_set_add(&options.deviations, rule_index);
    assert_int_equal(env_init(&options, &env), GOLDPIPE_OK);
    assert_int_equal(rdp_dump_play(&env, dump->data, dump->size, &playback), GOLDPIPE_OK);
    return frame;
}

static struct buffer read_dump(const struct reference *reference)
{
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct buffer dump = {0};
    char path[128];
    (void)snprintf(path, sizeof path, "tests/data/rdp/%s.rdp.gz", reference->name);
    assert_int_equal(file_read_expanded(&env.logger, path, FILE_CAPTURE_LIMIT, &dump), GOLDPIPE_OK);
    return dump;
}

static void check_memory(void **state)
{
    const struct reference *reference = *state;
    const uint32_t outputs =
        GOLDPIPE_OUTPUT_RAW_COLOR | (reference->depth_crc != 0 ? GOLDPIPE_OUTPUT_RAW_DEPTH : 0);
    struct buffer dump = read_dump(reference);

    for (enum goldpipe_isa isa = GOLDPIPE_ISA_BASELINE; isa <= GOLDPIPE_ISA_AVX512; isa++) {
        for (uint32_t threads = 1; threads <= 3 && goldpipe_isa_available(isa); threads++) {
            struct goldpipe_frame frame = play_dump(
                &dump, (struct goldpipe_options){.threads = threads, .isa = isa}, outputs);
            assert_int_equal(crc32_z(0, frame.raw_color.data, frame.raw_color.size),
                             reference->color_crc);
            assert_int_equal(crc32_z(0, frame.raw_depth.data, frame.raw_depth.size),
                             reference->depth_crc);
            goldpipe_frame_free(&frame);
        }
    }
    buffer_free(&dump);
}

struct trace_state {
    int depth;
    uint32_t stored;
};

static void open_group(void *user, const char *name, const struct goldpipe_place *location)
{
    (void)name;
    (void)location;
    ((struct trace_state *)user)->depth++;
}

static void close_group(void *user)
{
    ((struct trace_state *)user)->depth--;
}

static void record_value(void *user, const struct goldpipe_value *value)
{
    struct trace_state *trace_state = user;
    assert_true(trace_state->depth > 0);
    if (strcmp(value->name, "stored") == 0)
        trace_state->stored = (uint32_t)(value->raw[0] << 24 | value->raw[1] << 16 |
                                         value->raw[2] << 8 | value->raw[3]);
}

/* Tracing changes no pixel, and a pixel trace ends with that pixel's final value. */
static void check_traces(void **state)
{
    static const enum goldpipe_view views[] = {GOLDPIPE_VIEW_TEXCOORD, GOLDPIPE_VIEW_PALETTE_INDEX,
                                               GOLDPIPE_VIEW_OVERDRAW, GOLDPIPE_VIEW_DRAW_NUMBER,
                                               GOLDPIPE_VIEW_STAGE,    GOLDPIPE_VIEW_TMEM};
    const struct reference *reference = *state;
    struct buffer dump = read_dump(reference);
    uint64_t seed = reference->color_crc;

    for (size_t i = 0; i < COUNT_OF(views); i++) {
        struct trace_state trace_state = {0};
        const struct goldpipe_trace trace = {
            .subject = i < 4    ? GOLDPIPE_TRACE_PIXEL
                       : i == 4 ? GOLDPIPE_TRACE_TRIANGLE
                                : GOLDPIPE_TRACE_COMMANDS,
            .x = (uint32_t)(test_random(&seed) % 128),
            .y = (uint32_t)(test_random(&seed) % 64),
            .index = GOLDPIPE_TRACE_ALL,
            .open = open_group,
            .value = record_value,
            .close = close_group,
            .user = &trace_state,
            .view = views[i],
        };
        struct goldpipe_frame frame =
            play_dump(&dump, (struct goldpipe_options){.trace = &trace},
                      GOLDPIPE_OUTPUT_COLOR | GOLDPIPE_OUTPUT_RAW_COLOR | GOLDPIPE_OUTPUT_VIEW);
        const struct goldpipe_image *color = &frame.planes[GOLDPIPE_COLOR];

        assert_int_equal(trace_state.depth, 0);
        assert_int_equal(crc32_z(0, frame.raw_color.data, frame.raw_color.size),
                         reference->color_crc);
        assert_non_null(frame.planes[GOLDPIPE_VIEW].pixels);
        if (trace.subject == GOLDPIPE_TRACE_PIXEL)
            assert_int_equal(trace_state.stored,
                             load_be32(color->pixels + 4 * (trace.y * color->width + trace.x)));
        goldpipe_frame_free(&frame);
    }
    buffer_free(&dump);
}

int main(void)
{
    return RUN_TABLE(references, check_memory) + RUN_TABLE(references, check_traces);
}
