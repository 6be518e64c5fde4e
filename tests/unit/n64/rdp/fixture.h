/* An RDP with a small 32-bit color image, a depth image and a scissor, and command helpers. */
#ifndef TESTS_RDP_FIXTURE_H
#define TESTS_RDP_FIXTURE_H

#include "base/bytes.h"
#include "n64/rdp/rdp.h"
#include "unit.h"

enum {
    IMAGE_SIZE = 16,
    COLOR_ADDRESS = 0x1000,
    DEPTH_ADDRESS = 0x2000,
    TEXEL_ADDRESS = 0x3000,
    PALETTE_ADDRESS = 0x4000
};

/* Combiner selectors. */
enum { COMBINED, TEXEL0, TEXEL1, PRIMITIVE, SHADE, ENVIRONMENT, ONE, NOISE };

struct fixture {
    struct diagnostic_log diagnostics;
    struct env env;
    struct rdram rdram;
    struct rdp *rdp;
};

#define ENCODE(opcode, name, ...) rdp_make_word64(opcode, name##_encode((struct name){__VA_ARGS__}))
#define MODES(...)                                                                                 \
    ENCODE(RDP_SET_OTHER_MODES, rdp_other_modes, .color_dither = RDP_NO_COLOR_DITHER,              \
           .alpha_dither = RDP_NO_ALPHA_DITHER, .interpolate0 = true, __VA_ARGS__)
#define WHOLE_IMAGE                                                                                \
    ENCODE(RDP_FILL_RECTANGLE, rdp_rectangle, .right = 4 * IMAGE_SIZE, .bottom = 4 * IMAGE_SIZE)

static inline void run_command(struct fixture *f, uint64_t word64)
{
    assert_int_equal(rdp_run_command(f->rdp, &word64), GOLDPIPE_OK);
    f->env.logger.location.offset += 8;
}

static inline void create_rdp(struct fixture *f, uint32_t rdram_size)
{
    assert_true(rdram_init(&f->rdram, rdram_size));
    assert_int_equal(rdp_create(&f->env, &f->rdram, &f->rdp), GOLDPIPE_OK);
}

static inline void tear_down(struct fixture *f)
{
    rdp_destroy(f->rdp);
    rdram_free(&f->rdram);
}

static inline void set_up(struct fixture *f)
{
    f->env = create_test_env(&f->diagnostics);
    f->env.logger.location.space = GOLDPIPE_ADDRESS;
    create_rdp(f, RDRAM_MAX_SIZE);
    run_command(f, ENCODE(RDP_SET_COLOR_IMAGE, rdp_image, RDP_RGBA, RDP_32_BIT, IMAGE_SIZE - 1,
                          COLOR_ADDRESS));
    run_command(f, ENCODE(RDP_SET_Z_IMAGE, rdp_z_image, DEPTH_ADDRESS));
    run_command(f,
                ENCODE(RDP_SET_SCISSOR, rdp_scissor, .x1 = 4 * IMAGE_SIZE, .y1 = 4 * IMAGE_SIZE));
}

/* Both cycles pass one input through. */
static inline uint64_t encode_pass_through(uint32_t input)
{
    return ENCODE(RDP_SET_COMBINE, rdp_combine, 15, 15, 31, input, 7, 7, 7, input, 15, 15, 31,
                  input, 7, 7, 7, input);
}

static inline void write_words(struct fixture *f, uint32_t address, const uint16_t *words,
                               size_t count)
{
    uint8_t *bytes = rdram_map_write(&f->rdram, address, 2 * count);
    for (size_t i = 0; i < count; i++)
        store_be16(bytes + 2 * i, words[i]);
}

/* Loads 16 entries into a bank: `zero` and `one`, then black. */
static inline void load_palette(struct fixture *f, uint32_t bank, uint16_t zero, uint16_t one)
{
    write_words(f, PALETTE_ADDRESS, (const uint16_t[16]){zero, one}, 16);
    run_command(f,
                ENCODE(RDP_SET_TEXTURE_IMAGE, rdp_image, RDP_RGBA, RDP_16_BIT, 0, PALETTE_ADDRESS));
    run_command(f, ENCODE(RDP_SET_TILE, rdp_set_tile, .base = 256 + 16 * bank, .tile = 7));
    run_command(f, ENCODE(RDP_LOAD_TLUT, rdp_tile_size, .tile = 7, .sh = 4 * 15));
}

/* Makes tile 0 two rows of 8 bytes. */
static inline void load_texels(struct fixture *f, enum rdp_format format, enum rdp_size size,
                               const uint16_t words[8])
{
    write_words(f, TEXEL_ADDRESS, words, 8);
    run_command(f,
                ENCODE(RDP_SET_TEXTURE_IMAGE, rdp_image, RDP_RGBA, RDP_16_BIT, 3, TEXEL_ADDRESS));
    run_command(f, ENCODE(RDP_SET_TILE, rdp_set_tile, .size = RDP_16_BIT, .line = 1, .tile = 7));
    run_command(f, ENCODE(RDP_LOAD_TILE, rdp_tile_size, .tile = 7, .sh = 4 * 3, .th = 4));
    run_command(f, ENCODE(RDP_SET_TILE, rdp_set_tile, .format = format, .size = size, .line = 1));
    run_command(f, ENCODE(RDP_SET_TILE_SIZE, rdp_tile_size, .sh = 4 * 3, .th = 4));
    run_command(f, encode_pass_through(TEXEL0));
}

/* Covers the image with one texture coordinate, s10.5. */
static inline void draw_texel(struct fixture *f, int32_t s, int32_t t)
{
    const uint64_t command[] = {
        ENCODE(RDP_TEXTURE_RECTANGLE, rdp_rectangle, .right = 4 * IMAGE_SIZE,
               .bottom = 4 * IMAGE_SIZE),
        rdp_rectangle_texture_encode((struct rdp_rectangle_texture){.s = s, .t = t}),
    };
    assert_int_equal(rdp_run_command(f->rdp, command), GOLDPIPE_OK);
}

/* 0xRRGGBB. */
static inline uint32_t read_color(struct fixture *f, uint32_t x, uint32_t y)
{
    return load_be32(rdram_map_read(&f->rdram, COLOR_ADDRESS + 4 * (IMAGE_SIZE * y + x), 4)) >> 8;
}

#endif
