/* Random scenes through the whole pipeline. Queueing, pruning and threads must change no pixel. */
#include "gx/vertex/fixture.h"

#include "base/bytes.h"

#define SCENES 60
#define STEPS 250
#define TEXTURE_ADDRESS 0x2000U /* palettes, preloads and copies use the same memory */
#define TEXTURE_BYTES 0x2000U
#define COLOR_ARRAY_ADDRESS 0x10000U /* the array of vertex colors */

/* A valid write to one of `count` registers: random bits under `random_mask`, OR `set_bits`. */
static const struct write {
    uint32_t address, count, random_mask, set_bits;
} writes[] = {
    {GX_BP_GEN_MODE, 1, 0x084c00, 0x040012},
    {GX_BP_IND_MATRIX, 9, 0xffffff},
    {GX_BP_IND_COMMAND, 4, 0x1fefff},
    {GX_BP_IND_COMMAND, 4},
    {GX_BP_IND_SHIFT, 2, 0x1111},
    {GX_BP_IND_ORDER, 1, 0x249249},
    {GX_BP_LINE_POINT, 1, 0x7f3f3f},
    {GX_BP_TEV_ORDER, 2, 0x009009, 0x040040},
    {GX_BP_TEV_ORDER, 2, 0x009009, 0x2c0040}, /* bump alpha in the odd stage */
    {GX_BP_COORD_S, 4, 0x0c003f},
    {GX_BP_ZMODE, 1, 0x1f},
    {GX_BP_ZMODE, 1, 0x17, 0x8}, /* depths start as 0, so GREATER passes at first */
    {GX_BP_BLEND, 1, 0xffff},
    {GX_BP_BLEND, 1, 0x07f5, 0x8},
    {GX_BP_CONSTANT_ALPHA, 1, 0x1ff},
    {GX_BP_PE_CONTROL, 1, 0x41},
    {GX_BP_COPY, 1, 0x870},
    {GX_BP_PRELOAD, 1, 0x01803f},
    {GX_BP_TLUT_LOAD, 1, 0x3c03},
    {GX_BP_TEX_MODE, 2, 0x21ffbf},
    {GX_BP_TEX_MODE, 2, 0x21ffdf},
    {GX_BP_TEX_LOD, 2, 0x3f0f},
    {GX_BP_TEX_IMAGE, 2, 0x307c1f},
    {GX_BP_TEX_IMAGE, 2, 0x101c07, 0x800000},
    {GX_BP_TEX_EVEN, 2, 0x20000f},
    {GX_BP_TEX_ADDRESS, 2, 0x1f, TEXTURE_ADDRESS / 32},
    {GX_BP_TEX_TLUT, 2, 0x403},
    {GX_BP_TEV_COLOR, 8, 0xffffff},
    {GX_BP_TEV_COLOR, 8, 0x48ffff},
    {GX_BP_TEV_REGISTER_RA, 8, 0xffffff},
    {GX_BP_FOG_A, 1, 0xfff, 0x3e000},
    {GX_BP_FOG_MODE, 1, 0xe00000, 0x100000},
    {GX_BP_ALPHA_TEST, 1, 0xffffff},
    {GX_BP_ALPHA_TEST, 1, 0x1bffff, 0x640000},
    {GX_BP_ZTEX_MODE, 1, 0x5},
    {GX_BP_TEV_SELECT, 8, 0xffffff},
};

static uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    return (uint32_t)(test_random(seed) % limit);
}

static float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)random_below(seed, 4096) / 4096;
}

static void put_write(struct fixture *fixture, const struct write *write, uint64_t *seed)
{
    const uint32_t address = write->address + random_below(seed, write->count);
    put_bp(fixture, address, ((uint32_t)test_random(seed) & write->random_mask) | write->set_bits);
}

static void feed_stream(struct fixture *fixture)
{
    if (goldpipe_gx_feed(fixture_get_context(fixture), fixture->stream.data,
                         fixture->stream.size) != GOLDPIPE_OK)
        fail_msg("%s", fixture->diagnostics.text);
    fixture->stream.size = 0;
}

static void randomize_memory(struct fixture *fixture, uint32_t address, uint32_t size,
                             uint64_t *seed)
{
    uint8_t bytes[TEXTURE_BYTES];
    for (uint32_t n = 0; n < size; n++)
        bytes[n] = (uint8_t)test_random(seed);
    feed_stream(fixture);
    assert_int_equal(goldpipe_gx_write_memory(fixture->gx, address, bytes, size), GOLDPIPE_OK);
}

/* Without normals, lighting and the second texgen use the latched normal. */
static void put_vertex_format(struct fixture *fixture, bool normals)
{
    put_format(
        fixture, (struct gx_vcd){.mode = {GX_INPUT_DIRECT, normals, GX_INPUT_INDEX8}},
        (struct gx_vat){.format = {{1, GX_NUMBER_F32}, {0, GX_NUMBER_S8}, {1, GX_VERTEX_RGBA8}}});
}

static void put_random_draw(struct fixture *fixture, bool normals, uint64_t *seed)
{
    const uint32_t count = random_below(seed, 9);
    put_draw(fixture, random_below(seed, 8), count);
    for (uint32_t n = 0; n < count; n++) {
        for (int axis = 0; axis < 3; axis++)
            put_floats(fixture, FLOATS(random_between(seed, -3, 3) - (axis == 2 ? 3.5F : 0)));
        for (int byte = 0; byte < (normals ? 4 : 1); byte++)
            put_bytes(fixture, BYTES((uint8_t)random_below(seed, 64)));
    }
}

/* The scissor is wider than 1024, so viewports that far apart land on the same pixels. */
static void put_initial_state(struct fixture *fixture, uint64_t *seed)
{
    put_xf_floats(fixture, GX_XF_PROJECTION, FLOATS(1, 0, 1, 0, -0.2F, -1.2F));
    put_xf(fixture, GX_XF_PROJECTION_TYPE, 0);
    put_xf(fixture, GX_XF_TEXGEN, gx_texgen_encode((struct gx_texgen){true, true}));
    put_xf(fixture, GX_XF_TEXGEN + 1,
           gx_texgen_encode((struct gx_texgen){.source_row = GX_ROW_NORMAL}));
    put_xf(fixture, GX_XF_COLOR_CONTROL, 0x507);
    put_xf(fixture, GX_XF_AMBIENT, 0x80808080);
    put_counts(fixture, 1, 2, GX_CULLS_NONE);
    put_vertex_format(fixture, true);
    put_cp(fixture, GX_CP_ARRAY_BASE + GX_ATTRIBUTE_COLOR0, COLOR_ARRAY_ADDRESS);
    put_cp(fixture, GX_CP_ARRAY_STRIDE + GX_ATTRIBUTE_COLOR0, 4);
    put_bp(fixture, GX_BP_SCISSOR_BOTTOM_RIGHT, gx_scissor_encode((struct gx_scissor){441, 1465}));
    put_bp(fixture, GX_BP_COPY_SIZE, gx_copy_size_encode((struct gx_copy_size){15, 15}));
    put_bp(fixture, GX_BP_COPY_STRIDE, 8);
    put_bp(fixture, GX_BP_COPY_ADDRESS, TEXTURE_ADDRESS / 32);
    put_bp(fixture, GX_BP_PRELOAD_SOURCE, TEXTURE_ADDRESS / 32);
    put_bp(fixture, GX_BP_TLUT_SOURCE, TEXTURE_ADDRESS / 32);
    randomize_memory(fixture, TEXTURE_ADDRESS, TEXTURE_BYTES, seed);
    randomize_memory(fixture, COLOR_ARRAY_ADDRESS, 256, seed);
    for (size_t n = 0; n < 4 * COUNT_OF(writes); n++)
        put_write(fixture, &writes[n % COUNT_OF(writes)], seed);
}

static void put_steps(struct fixture *fixture, uint64_t *seed)
{
    bool normals = true;

    for (int step = 0; step < STEPS; step++) {
        const uint32_t kind = random_below(seed, 20);
        if (kind == 0) {
            randomize_memory(fixture,
                             random_below(seed, 2) == 0 ? TEXTURE_ADDRESS : COLOR_ARRAY_ADDRESS,
                             256, seed);
        } else if (kind == 1) {
            normals = !normals;
            put_vertex_format(fixture, normals);
        } else if (kind == 2) {
            put_viewport(fixture, 1024 * (float)random_below(seed, 2), 0, 100, 100);
        } else if (kind == 3) {
            put_xf_floats(fixture, GX_XF_MATRICES + 3, FLOATS(random_between(seed, -1, 1)));
        } else if (kind == 4) {
            put_xf(fixture, GX_XF_LIGHTS + GX_LIGHT_COLOR, (uint32_t)test_random(seed));
        } else if (kind < 13) {
            put_write(fixture, &writes[random_below(seed, COUNT_OF(writes))], seed);
        } else {
            put_random_draw(fixture, normals, seed);
        }
    }
}

/* Returns a hash of the colors and depths. A trace flushes at every draw, and a pixel trace also
 * disables pruning, shared lookups and the early depth optimization. */
static uint64_t draw_scene(uint64_t seed, enum goldpipe_subject subject, uint32_t threads)
{
    struct fixture *fixture = fixture_create(subject);
    struct goldpipe_image depths;

    fixture->env.cpu.thread_count = threads;
    fixture->trace.x = GX_SCREEN_BIAS; /* nothing is drawn there */
    put_initial_state(fixture, &seed);
    put_steps(fixture, &seed);
    feed_stream(fixture);

    uint64_t hash = fixture_hash_image(fixture);
    assert_int_equal(goldpipe_gx_read(fixture->gx, GOLDPIPE_DEPTH,
                                      &(struct goldpipe_rect){0, 0, 100, 100}, &depths),
                     GOLDPIPE_OK);
    for (size_t n = 0; n < (size_t)depths.width * depths.height; n++)
        hash = hash * 1000003 + load_be32(depths.pixels + 4 * n);
    goldpipe_image_free(&depths);
    fixture_destroy(fixture);
    return hash;
}

static void queueing_pruning_and_threads_change_no_pixel(void **state)
{
    uint32_t blank_count = 0;

    (void)state;
    for (uint32_t scene = 0; scene < SCENES; scene++) {
        const uint64_t expected = draw_scene(scene, GOLDPIPE_TRACE_NOTHING, 1);
        blank_count += expected == 0;
        if (draw_scene(scene, GOLDPIPE_TRACE_PIXEL, 1) != expected)
            fail_msg("scene %u differs under a trace", scene);
        if (draw_scene(scene, GOLDPIPE_TRACE_NOTHING, 3) != expected)
            fail_msg("scene %u differs on three threads", scene);
    }
    assert_in_range(blank_count, 0, SCENES / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queueing_pruning_and_threads_change_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
