/* Random commands give the same memory for any thread count and instruction set. They are biased
 * toward dependencies between rows: spans past the width, a depth image that overlaps the color
 * image, loads from the color image, and latched values. */
#include <stdlib.h>

#include "n64/rdp/fixture.h"

#define MEMORY_SIZE 0x10000
#define STREAM_COUNT 60

static uint32_t get_random_below(uint64_t *seed, uint32_t limit)
{
    return (uint32_t)(test_random(seed) % limit);
}

static uint64_t generate_modes(uint64_t *seed)
{
    struct rdp_other_modes modes = rdp_other_modes_decode(test_random(seed));
    if (get_random_below(seed, 4) != 0) {
        modes.cycle_type = get_random_below(seed, 2) ? RDP_1_CYCLE : RDP_2_CYCLE;
        modes.image_read = true;
        modes.blend_p0 = RDP_BLEND_PIXEL;
        modes.blend_m0 = RDP_BLEND_FOG;
        modes.blend_b0 = RDP_B_INVERSE_A;
    }
    if (modes.cycle_type == RDP_FILL)
        modes.image_read = modes.z_test = modes.z_write = false;
    return rdp_make_word64(RDP_SET_OTHER_MODES, rdp_other_modes_encode(modes));
}

static void generate_triangle(uint64_t *seed, uint64_t *command)
{
    const bool left_major = get_random_below(seed, 2);
    const int32_t top = (int32_t)get_random_below(seed, 200) - 50;

    for (int i = RDP_EDGE_WORD64S; i < RDP_COMMAND_MAX_WORD64S; i++)
        command[i] = test_random(seed) & (i % 2 != 0 ? 0x000f000f000f000f : UINT64_MAX);
    command[0] = ENCODE(RDP_TRIANGLE + 7, rdp_triangle, .left_major = left_major, .top_level = 2,
                        .yl = top + 700, .ym = top + 300, .yh = top);
    for (int i = 1; i < RDP_EDGE_WORD64S; i++) {
        const bool on_left = (i == 2) == left_major;
        const int32_t x = (int32_t)get_random_below(seed, 30 << 16) + (on_left ? 0 : 30 << 16);
        command[i] =
            rdp_edge_encode((struct rdp_edge){x, (int32_t)get_random_below(seed, 0x4000) - 0x2000});
    }
}

static void generate_command(uint64_t *seed, uint64_t *command)
{
    static const uint32_t unconstrained_opcodes[] = {RDP_SET_TILE,       RDP_SET_TILE_SIZE,
                                                     RDP_SET_COMBINE,    RDP_SET_FOG_COLOR,
                                                     RDP_SET_PRIM_COLOR, RDP_SET_CONVERT};
    const uint32_t kind = get_random_below(seed, 20);
    const uint32_t address =
        get_random_below(seed, 4) != 0 ? 0 : get_random_below(seed, MEMORY_SIZE);

    if (kind < 8) {
        generate_triangle(seed, command);
    } else if (kind < 11) {
        command[0] = generate_modes(seed);
    } else if (kind < 13) {
        command[0] = encode_pass_through(get_random_below(seed, 6));
    } else if (kind == 13) {
        const enum rdp_size size = get_random_below(seed, 4) != 0 ? RDP_16_BIT : RDP_8_BIT;
        command[0] = ENCODE(RDP_SET_COLOR_IMAGE, rdp_image, RDP_RGBA, size,
                            39 + 8 * get_random_below(seed, 3), address);
    } else if (kind == 14) {
        command[0] = ENCODE(RDP_SET_Z_IMAGE, rdp_z_image, address + MEMORY_SIZE / 2);
    } else if (kind == 15) {
        command[0] =
            ENCODE(RDP_LOAD_BLOCK, rdp_tile_size, .tl = get_random_below(seed, 100), .sh = 2047);
    } else {
        const uint32_t opcode =
            unconstrained_opcodes[get_random_below(seed, COUNT_OF(unconstrained_opcodes))];
        command[0] = rdp_make_word64(opcode, test_random(seed) >> 8);
    }
}

/* The output image is all of memory, so that its alpha includes the hidden bits. */
static struct goldpipe_frame draw_stream(uint64_t seed, uint32_t threads, enum goldpipe_isa isa)
{
    struct fixture f;
    struct goldpipe_frame frame = {0};

    assert_int_equal(env_init(&(struct goldpipe_options){.threads = threads, .isa = isa}, &f.env),
                     GOLDPIPE_OK);
    create_rdp(&f, MEMORY_SIZE);
    uint8_t *memory = rdram_map_write(&f.rdram, 0, MEMORY_SIZE);
    for (size_t offset = 0; offset < MEMORY_SIZE; offset += 8)
        store_be64(memory + offset, test_random(&seed));
    run_command(&f, ENCODE(RDP_SET_COLOR_IMAGE, rdp_image, RDP_RGBA, RDP_16_BIT, 47, 0));
    run_command(&f, ENCODE(RDP_SET_TEXTURE_IMAGE, rdp_image, RDP_RGBA, RDP_16_BIT, 47, 0));
    run_command(&f, ENCODE(RDP_SET_Z_IMAGE, rdp_z_image, MEMORY_SIZE / 2));
    run_command(&f, ENCODE(RDP_SET_SCISSOR, rdp_scissor, .x1 = 4 * 48, .y1 = 4 * 160));

    for (int i = 0; i < 60; i++) {
        uint64_t command[RDP_COMMAND_MAX_WORD64S];
        generate_command(&seed, command);
        assert_int_equal(rdp_run_command(f.rdp, command), GOLDPIPE_OK);
    }
    run_command(&f, ENCODE(RDP_SET_COLOR_IMAGE, rdp_image, RDP_RGBA, RDP_16_BIT, 255, 0));
    assert_int_equal(rdp_read_frame(f.rdp, GOLDPIPE_OUTPUT_COLOR, 256, MEMORY_SIZE / 512, &frame),
                     GOLDPIPE_OK);
    tear_down(&f);
    return frame;
}

static void output_is_independent_of_threads_and_isa(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < STREAM_COUNT; seed++) {
        struct goldpipe_frame expected = draw_stream(seed, 1, GOLDPIPE_ISA_BASELINE);
        const uint32_t threads[] = {2, 3, 16};
        for (size_t i = 0; i < COUNT_OF(threads); i++) {
            const enum goldpipe_isa isa = (enum goldpipe_isa)(GOLDPIPE_ISA_BASELINE + i);
            struct goldpipe_frame frame = draw_stream(
                seed, threads[i], goldpipe_isa_available(isa) ? isa : GOLDPIPE_ISA_BEST);
            if (memcmp(frame.planes[GOLDPIPE_COLOR].pixels, expected.planes[GOLDPIPE_COLOR].pixels,
                       2 * MEMORY_SIZE) != 0)
                fail_msg("stream %u differs on %u threads", (unsigned)seed, (unsigned)threads[i]);
            goldpipe_frame_free(&frame);
        }
        goldpipe_frame_free(&expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(output_is_independent_of_threads_and_isa)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
