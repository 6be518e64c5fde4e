/* The FIFO decoder, the draw queue, the context and the disassembly. */
#include "gx/vertex/fixture.h"

#include "base/bytes.h"

#define LIST 0x2000
#define MEMORY_END 0x1800000

static void put_square(struct fixture *fixture)
{
    put_draw(fixture, GX_PRIMITIVE_QUADS, 4);
    put_floats(fixture, FLOATS(-1, 1, -1, 1, 1, -1, 1, -1, -1, -1, -1, -1));
}

static void put_material(struct fixture *fixture, uint32_t color)
{
    put_xf(fixture, GX_XF_COLOR_CONTROL, 0);
    put_xf(fixture, GX_XF_MATERIAL, color);
}

static void put_call(struct fixture *fixture, uint32_t address, uint32_t length)
{
    put_bytes(fixture, BYTES(GX_OP_CALL_LIST));
    put_word(fixture, address);
    put_word(fixture, length);
}

static void write_memory(struct fixture *fixture, uint32_t address, const uint8_t *bytes,
                         size_t size)
{
    assert_int_equal(goldpipe_gx_write_memory(fixture_get_context(fixture), address, bytes, size),
                     GOLDPIPE_OK);
}

static float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)(test_random(seed) % 4096) / 4096;
}

/* Lit primitives of every kind, in perspective, with state changes between. Some are clipped, some
 * vertices repeat, and there are enough to fill the queue twice. */
static void put_stress_scene(struct fixture *fixture)
{
    uint64_t seed = 7;

    put_xf_floats(fixture, GX_XF_PROJECTION, FLOATS(1, 0, 1, 0, -0.1F, -1.1F));
    put_xf(fixture, GX_XF_PROJECTION_TYPE, 0);
    put_bp(fixture, GX_BP_LINE_POINT, 0x0909);
    put_xf(fixture, GX_XF_COLOR_CONTROL, 0x707);
    put_xf_floats(fixture, GX_XF_LIGHTS + GX_LIGHT_ANGLE,
                  FLOATS(1, 1, 0, 1, 0.1F, 0, 1, 2, 3, 0, 0, 1));
    put_float_format(fixture, 1, true, 0);
    for (uint32_t draw = 0; draw < 2500; draw++) {
        const uint32_t count = draw % 500 < 8 ? 900 : (uint32_t)(test_random(&seed) % 7);
        const float size = draw % 97 == 0 ? 9 : 0.3F;
        if (draw % 5 != 0) {
            put_xf(fixture, GX_XF_LIGHTS + GX_LIGHT_COLOR, (uint32_t)test_random(&seed));
            put_xf(fixture, GX_XF_MATRICES + 3, float_to_bits(random_between(&seed, -4, 4)));
            put_xf(fixture, GX_XF_MATRICES + 7, float_to_bits(random_between(&seed, -4, 4)));
        }
        put_draw(fixture, draw % 8, count);
        for (uint32_t n = 0; n < count; n++) {
            uint64_t vertex = draw * 16 + test_random(&seed) % 16;
            for (int k = 0; k < 6; k++)
                put_floats(fixture,
                           FLOATS(random_between(&vertex, -size, size) - (k == 2 ? 3 : 0)));
            put_word(fixture, (uint32_t)test_random(&vertex));
        }
    }
}

static const struct config_case {
    const char *name;
    enum goldpipe_isa isa;
    uint32_t threads;
    size_t max_chunk_size; /* the maximum size of one feed */
    bool traced;
} config_cases[] = {
    {"a byte at a time", GOLDPIPE_ISA_BASELINE, 1, 1},
    {"in random chunks", GOLDPIPE_ISA_BASELINE, 1, 300},
    {"on three threads", GOLDPIPE_ISA_BASELINE, 3, SIZE_MAX},
    {"with AVX2", GOLDPIPE_ISA_AVX2, 1, SIZE_MAX},
    {"with AVX-512", GOLDPIPE_ISA_AVX512, 2, SIZE_MAX},
    {"under a trace", GOLDPIPE_ISA_BASELINE, 1, SIZE_MAX, true},
};

static uint64_t draw_stress_scene(const struct config_case *config)
{
    struct fixture *fixture =
        fixture_create(config->traced ? GOLDPIPE_TRACE_VERTEX : GOLDPIPE_TRACE_NOTHING);
    uint64_t seed = 1;

    fixture->env.cpu.isa = config->isa;
    fixture->env.cpu.thread_count = config->threads;
    fixture->trace.index = 5;
    put_stress_scene(fixture);
    for (size_t offset = 0, size = 0; offset < fixture->stream.size; offset += size) {
        size = (size_t)min_u64(1 + test_random(&seed) % config->max_chunk_size,
                               fixture->stream.size - offset);
        assert_int_equal(goldpipe_gx_feed(fixture_get_context(fixture),
                                          (uint8_t *)fixture->stream.data + offset, size),
                         GOLDPIPE_OK);
    }
    assert_int_equal(goldpipe_gx_end_frame(fixture->gx), GOLDPIPE_OK);
    const uint64_t image_hash = fixture_hash_image(fixture);
    fixture_destroy(fixture);
    return image_hash;
}

static void check_config(void **state)
{
    const struct config_case *c = *state;
    if (!goldpipe_isa_available(c->isa))
        skip();
    const uint64_t expected =
        draw_stress_scene(&(struct config_case){"", GOLDPIPE_ISA_BASELINE, 1, SIZE_MAX});

    assert_true(expected != 0);
    assert_true(draw_stress_scene(c) == expected);
}

#define XF(address, value)                                                                         \
    0x10, 0, 0, (address) >> 8, (address)&255, 0, 0, (value) >> 8, (value)&255
#define POINT 0xb8, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
#define TEXTURED                                                                                   \
    0x61, 0, 0, 0, 0x11, XF(0x103f, 1), 0x61, 0x28, 0, 0, 0x40, 0x61, 0xc0, 0x08, 0xff, 0xf8
#define STREAM(...)                                                                                \
    sizeof((const uint8_t[]){__VA_ARGS__}),                                                        \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

static const struct error_case {
    const char *name;
    size_t size;
    uint8_t bytes[80];
    enum goldpipe_status status;
    const char *message;
} error_cases[] = {
    {"no-op opcodes", STREAM(0, 1, 2, 3, 4, 5, 6, 7, 0x3f, 0x44, 0x48, 0x90, 0, 0), GOLDPIPE_OK,
     ""},
    {"writes to unmapped addresses", STREAM(XF(0x2000, 1), XF(0x0800, 1), 0x08, 0xf0, 1, 2, 3, 4),
     GOLDPIPE_OK, ""},
    {"an undefined type in a texgen that no pixel reads",
     STREAM(0x61, 0, 0, 0, 0x11, XF(0x103f, 1), XF(0x1040, 0x70), POINT), GOLDPIPE_OK, ""},
    {"an unknown opcode", STREAM(0, 0, 0x18), GOLDPIPE_HANG,
     "stream offset 0x2: error: unknown opcode 0x18"},
    {"an opcode past the draws", STREAM(0xc0), GOLDPIPE_HANG, "unknown opcode 0xc0"},
    {"a truncated command", STREAM(0, 0x61, 1), GOLDPIPE_BAD_INPUT,
     "offset 0x1: error: the stream ends 2 bytes into"},
    {"a long XF load", .size = 5 + 4 * 17, {0x10, 0, 16, 0, 64}, GOLDPIPE_OK, "17 words"},
    {"a list outside memory", STREAM(0x40, 1, 0x7f, 0xff, 0xe0, 0, 0, 0, 64), GOLDPIPE_OK,
     "outside memory"},
    {"a misaligned list", STREAM(0x40, 0, 0, 0, 4, 0, 0, 0, 32), GOLDPIPE_OK, "multiples of 32"},
    {"an indexed load outside memory", STREAM(0x08, 0xad, 1, 0x80, 0, 0, 0x28, 0, 0, 0, 0),
     GOLDPIPE_OK, "CP 0xad"},
    {"an array outside memory",
     STREAM(0x08, 0xa0, 1, 0x7f, 0xff, 0xf8, 0x08, 0x50, 0, 0, 4, 0, 0xb8, 0, 1, 0), GOLDPIPE_OK,
     "offset 0xc: warning: draw 0 is undefined: index 0 of the array at CP 0xa0"},
    {"no position", STREAM(0x08, 0x50, 0, 0, 0, 0, 0xb8, 0, 1), GOLDPIPE_OK, "CP 0x50"},
    {"color type 7", STREAM(0x08, 0x50, 0, 0, 0x22, 0, 0x08, 0x70, 0, 1, 0xc0, 0, POINT),
     GOLDPIPE_OK, "CP 0x70"},
    {"normal counts that disagree", STREAM(XF(0x1008, 4), POINT), GOLDPIPE_OK,
     "offset 0x9: warning: draw 0 is undefined: XF 0x1008"},
    {"color counts that disagree", STREAM(XF(0x1008, 1), POINT), GOLDPIPE_OK, "XF 0x1008"},
    {"texgen counts that disagree", STREAM(XF(0x103f, 1), POINT), GOLDPIPE_OK, "XF 0x103f"},
    {"channel counts that disagree", STREAM(XF(0x1009, 2), POINT), GOLDPIPE_OK, "XF 0x1009"},
    {"no trivial rejection", STREAM(XF(0x1005, 2), POINT), GOLDPIPE_OK, "XF 0x1005"},
    {"diffuse function 3", STREAM(XF(0x100e, 0x186), POINT), GOLDPIPE_OK, "XF 0x100e"},
    {"texgen type 7", STREAM(TEXTURED, XF(0x1040, 0x70), POINT), GOLDPIPE_OK, "XF 0x1040"},
    {"a matrix on the colors", STREAM(TEXTURED, XF(0x1040, 0x100), POINT), GOLDPIPE_OK,
     "holds no vector"},
    {"a bump from itself", STREAM(TEXTURED, XF(0x1040, 0x290), POINT), GOLDPIPE_OK,
     "not an earlier coordinate"},
    {"matrix rows that disagree", STREAM(0x08, 0x30, 0, 0, 0, 3, POINT), GOLDPIPE_OK,
     "warning: CP 0x30"},
};

static void check_error(void **state)
{
    const struct error_case *c = *state;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);

    put_xf(fixture, GX_XF_COLOR_CONTROL, 0); /* the vertex has no color */
    put_xf(fixture, GX_XF_ALPHA_CONTROL, 0);
    assert_runs(fixture);
    put_bytes(fixture, c->bytes, c->size);
    assert_int_equal(fixture_run(fixture), c->status);
    assert_contains(fixture->diagnostics.text, c->message);
    assert_int_equal(fixture->diagnostics.text[0] == '\0', c->message[0] == '\0');
    assert_int_equal(goldpipe_gx_feed(fixture->gx, BYTES(0)),
                     c->status); /* a failure is permanent */
    fixture_destroy(fixture);
}

/* Moves the pending stream to memory as a display list. Returns its length. */
static uint32_t store_list(struct fixture *fixture)
{
    const uint32_t length = ((uint32_t)fixture->stream.size + 31) & ~31U;
    write_memory(fixture, LIST, fixture->stream.data, fixture->stream.size);
    fixture->stream.size = 0;
    return length;
}

static void display_list_state_changes_persist(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    (void)state;

    assert_runs(fixture);
    put_material(fixture, 0x123456ff);
    put_call(fixture, LIST, store_list(fixture));
    put_square(fixture);
    assert_runs(fixture);
    assert_int_equal(fixture_read_pixel(fixture, 5, 5), 0x123456);
    fixture_destroy(fixture);
}

static void truncated_display_list_command_is_ignored(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    (void)state;

    assert_runs(fixture);
    put_square(fixture);
    put_call(fixture, LIST, store_list(fixture) - 32);
    assert_runs(fixture);
    assert_contains(fixture->diagnostics.text, "ends inside its command at 0x2000");
    assert_int_equal(fixture_read_pixel(fixture, 5, 5), 0);
    fixture_destroy(fixture);
}

static void nested_display_list_is_skipped(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    (void)state;

    assert_runs(fixture);
    put_call(fixture, LIST, 32);
    put_call(fixture, LIST, store_list(fixture));
    assert_int_equal(fixture_run(fixture), GOLDPIPE_OK);
    assert_contains(fixture->diagnostics.text, "calls another");
    fixture_destroy(fixture);
}

static void display_list_bytes_are_limited(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    (void)state;

    for (int n = 0; n < 11; n++)
        put_call(fixture, 0, MEMORY_END);
    assert_int_equal(fixture_run(fixture), GOLDPIPE_LIMIT);
    assert_contains(fixture->diagnostics.text, "256 MiB");
    fixture_destroy(fixture);
}

static void an_indexed_load_reads_its_array(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);
    uint8_t words[8];
    (void)state;

    store_be32(words, float_to_bits(7));
    store_be32(words + 4, float_to_bits(9));
    write_memory(fixture, LIST + 3 * 20, words, sizeof words);
    put_cp(fixture, GX_CP_ARRAY_BASE + 14, LIST);
    put_cp(fixture, GX_CP_ARRAY_STRIDE + 14, 20);
    put_bytes(fixture, BYTES(0x30, 0, 3, 0x10, 3)); /* two words of element 3, to address 3 */
    put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
    put_floats(fixture, FLOATS(1, 0, 0));

    assert_runs(fixture);
    assert_traced(fixture, "vertex 0/position", 8, 9, 0);
    fixture_destroy(fixture);
}

static void array_write_does_not_affect_a_queued_draw(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    uint8_t byte = 0;
    (void)state;

    write_memory(fixture, LIST, BYTES(0xff, 1, 1, 1, 1, 0xff, 0xff, 0xff));
    put_format(fixture, (struct gx_vcd){.mode = {GX_INPUT_INDEX8}},
               (struct gx_vat){.format = {{0, GX_NUMBER_S8}}});
    put_cp(fixture, GX_CP_ARRAY_BASE, LIST);
    put_cp(fixture, GX_CP_ARRAY_STRIDE, 2);
    put_bytes(fixture, BYTES(0x80, 0, 4, 0, 1, 2, 3));
    assert_int_equal(goldpipe_gx_feed(fixture->gx, fixture->stream.data, fixture->stream.size),
                     GOLDPIPE_OK);
    write_memory(fixture, LIST, BYTES(9, 0, 0, 0, 0, 0, 0, 0));

    assert_int_equal(fixture_read_pixel(fixture, 5, 5), 0xffffff);
    assert_int_equal(goldpipe_gx_read_memory(fixture->gx, LIST, &byte, 1), GOLDPIPE_OK);
    assert_int_equal(byte, 9);
    fixture_destroy(fixture);
}

static void a_trace_may_stop_after_a_draw(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    (void)state;

    fixture->trace.stop = true;
    fixture->trace.last_draw = 1;
    fixture->env.trace = &fixture->trace;
    for (uint32_t n = 0; n < 3; n++) {
        put_material(fixture, (10 + n) << 8);
        put_square(fixture);
    }
    assert_runs(fixture);
    assert_int_equal(fixture_read_pixel(fixture, 5, 5), 11);
    fixture_destroy(fixture);
}

static void public_api_works_without_an_env(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    const struct goldpipe_options options = {
        .reporter = {record_diagnostic, &fixture->diagnostics}};
    struct goldpipe_gx_box box;
    (void)state;

    assert_int_equal(goldpipe_gx_create(&options, GOLDPIPE_WII, &fixture->gx), GOLDPIPE_OK);
    write_memory(fixture, 0x13ffffff, BYTES(1));
    assert_int_equal(goldpipe_gx_write_memory(fixture->gx, 0x13ffffff, BYTES(1, 2)),
                     GOLDPIPE_BAD_INPUT);
    assert_contains(fixture->diagnostics.text, "2 bytes at 0x13ffffff");

    put_bp(fixture, GX_BP_BOUNDING_X, 0x3ff);
    put_bp(fixture, GX_BP_BOUNDING_Y, 0x3ff);
    put_viewport(fixture, 10, 20, 30, 40);
    put_square(fixture);
    assert_runs(fixture);
    assert_int_equal(goldpipe_gx_bounding_box(fixture->gx, &box), GOLDPIPE_OK);
    assert_memory_equal(&box, (&(struct goldpipe_gx_box){10, 39, 20, 59}), sizeof box);
    fixture_destroy(fixture);
}

static void disassembly_lists_fields_and_assertions(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_COMMANDS);
    (void)state;

    assert_runs(fixture);
    put_xf(fixture, GX_XF_TEXGEN, 0x130);
    put_call(fixture, LIST, store_list(fixture));
    put_counts(fixture, 1, 1, GX_CULLS_NONE);
    put_xf(fixture, GX_XF_LIGHTS + GX_LIGHT_WORDS + GX_LIGHT_COLOR, 0x01020304);
    put_square(fixture);
    assert_runs(fixture);

    assert_trace_contains(fixture, "CP 0x50 VCD_LOW/position: 1 DIRECT");
    assert_trace_contains(fixture, "XF 0x00f0/matrix row 61: 0 1 0 0");
    assert_trace_contains(fixture, "XF 0x0613/color of light 1: 1 2 3 4");
    assert_trace_contains(fixture, "viewport offset: 392 392 16777215");
    assert_trace_contains(fixture, "CALL_DISPLAY_LIST/XF 0x1040 TEXGEN[0]/type: 3 COLOR1");
    assert_trace_contains(fixture, "CALL_DISPLAY_LIST/NOP/bytes: 23");
    assert_trace_contains(fixture, "BP 0x00 GEN_MODE/texgens: 1");
    assert_trace_contains(fixture, "DRAW/primitive: 0 QUADS");
    assert_trace_contains(fixture, "DRAW/assertion: texgen 0 is the first SRTG");
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(display_list_state_changes_persist),
        cmocka_unit_test(truncated_display_list_command_is_ignored),
        cmocka_unit_test(nested_display_list_is_skipped),
        cmocka_unit_test(display_list_bytes_are_limited),
        cmocka_unit_test(an_indexed_load_reads_its_array),
        cmocka_unit_test(array_write_does_not_affect_a_queued_draw),
        cmocka_unit_test(a_trace_may_stop_after_a_draw),
        cmocka_unit_test(public_api_works_without_an_env),
        cmocka_unit_test(disassembly_lists_fields_and_assertions),
    };
    return RUN_TABLE(config_cases, check_config) + RUN_TABLE(error_cases, check_error) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
