#include "gx/pixel/fixture.h"

#include <stdlib.h>

#include "base/bytes.h"

#define MAX_VERTICES 2048

enum goldpipe_status fixture_try_write(struct fixture *fixture, uint32_t address, uint32_t value)
{
    return gx_pixel_write_register(fixture->pipeline,
                                   gx_bp_command_encode((struct gx_bp_command){value, address}));
}

void fixture_write(struct fixture *fixture, uint32_t address, uint32_t value)
{
    if (fixture_try_write(fixture, address, value) != GOLDPIPE_OK)
        fail_msg("%s", fixture->diagnostics.text);
}

static void set_stage_output(struct fixture *fixture, uint32_t stage, uint32_t color,
                             uint32_t alpha)
{
    SET_BP(fixture, GX_BP_TEV_COLOR + 2 * stage, gx_tev_color, GX_COLOR_IN_ZERO, GX_COLOR_IN_ZERO,
           GX_COLOR_IN_ZERO, color);
    SET_BP(fixture, GX_BP_TEV_ALPHA + 2 * stage, gx_tev_alpha, .a = GX_ALPHA_IN_ZERO,
           GX_ALPHA_IN_ZERO, GX_ALPHA_IN_ZERO, alpha);
}

void fixture_set_stage_count(struct fixture *fixture, uint32_t count)
{
    struct gx_gen_mode mode =
        gx_gen_mode_decode(gx_pixel_get_registers(fixture->pipeline)[GX_BP_GEN_MODE]);
    mode.last_stage = count - 1;
    fixture_write(fixture, GX_BP_GEN_MODE, gx_gen_mode_encode(mode));
}

struct fixture *fixture_create(const struct goldpipe_options *options)
{
    struct fixture *fixture = test_calloc(1, sizeof *fixture);
    struct goldpipe_options resolved_options =
        options != NULL ? *options : (struct goldpipe_options){0};
    resolved_options.reporter =
        (struct goldpipe_reporter){record_diagnostic, &fixture->diagnostics};
    assert_int_equal(env_init(&resolved_options, &fixture->env), GOLDPIPE_OK);
    fixture->pool = thread_pool_create(fixture->env.cpu.thread_count);
    assert_int_equal(
        gx_pixel_pipeline_create(&fixture->env, fixture->pool, false, &fixture->pipeline),
        GOLDPIPE_OK);

    SET_BP(fixture, GX_BP_GEN_MODE, gx_gen_mode, .texgens = 1, .channels = 1);
    SET_BP(fixture, GX_BP_SCISSOR_TOP_LEFT, gx_scissor, GX_SCREEN_BIAS, GX_SCREEN_BIAS);
    SET_BP(fixture, GX_BP_SCISSOR_BOTTOM_RIGHT, gx_scissor, GX_SCREEN_BIAS + GX_EFB_HEIGHT - 1,
           GX_SCREEN_BIAS + GX_EFB_WIDTH - 1);
    SET_BP(fixture, GX_BP_SCISSOR_OFFSET, gx_scissor_offset, GX_SCREEN_BIAS / 2,
           GX_SCREEN_BIAS / 2);
    SET_BP(fixture, GX_BP_BLEND, gx_blend, .color_update = true, .alpha_update = true);
    SET_BP(fixture, GX_BP_ALPHA_TEST, gx_alpha_test, .func_0 = GX_COMPARE_ALWAYS,
           GX_COMPARE_ALWAYS);
    SET_BP(fixture, GX_BP_TEV_SELECT, gx_tev_select, GX_R, GX_G);
    SET_BP(fixture, GX_BP_TEV_SELECT + 1, gx_tev_select, GX_B, GX_A);
    SET_BP(fixture, GX_BP_COPY_FILTER_0, gx_copy_filter_0, .w2 = 32, .w3 = 32);
    set_stage_output(fixture, 0, GX_COLOR_IN_RASTER, GX_ALPHA_IN_RASTER);
    return fixture;
}

void fixture_destroy(struct fixture *fixture)
{
    gx_pixel_pipeline_destroy(fixture->pipeline);
    thread_pool_destroy(fixture->pool);
    test_free(fixture);
}

void fixture_upload(struct fixture *fixture, uint32_t address, const void *bytes, size_t size)
{
    memcpy(gx_memory_write(gx_pixel_get_memory(fixture->pipeline), address, size), bytes, size);
}

void fixture_set_register(struct fixture *fixture, uint32_t number, bool konst,
                          const int32_t rgba[4])
{
    SET_BP(fixture, GX_BP_TEV_REGISTER_RA + 2 * number, gx_tev_register_ra, rgba[0], rgba[3],
           konst);
    SET_BP(fixture, GX_BP_TEV_REGISTER_BG + 2 * number, gx_tev_register_bg, rgba[2], rgba[1],
           konst);
}

void fixture_bind_texture(struct fixture *fixture, enum gx_texel_format format, uint32_t width,
                          uint32_t height)
{
    SET_BP(fixture, GX_BP_TEX_IMAGE, gx_tex_image, width - 1, height - 1, format);
    SET_BP(fixture, GX_BP_TEX_ADDRESS, gx_bp_pointer, TEXTURE_ADDRESS / GX_LINE);
    SET_BP(fixture, GX_BP_TEV_ORDER, gx_tev_order, .texture = true);
    set_stage_output(fixture, 0, GX_COLOR_IN_TEXTURE, GX_ALPHA_IN_TEXTURE);
}

void fixture_load_palette(struct fixture *fixture, uint32_t base, uint32_t count, uint32_t first)
{
    uint8_t *entries =
        gx_memory_write(gx_pixel_get_memory(fixture->pipeline), PALETTE_ADDRESS, 2 * count);
    for (uint32_t i = 0; i < count; i++)
        store_be16(entries + 2 * i, first + i);
    SET_BP(fixture, GX_BP_TLUT_SOURCE, gx_bp_pointer, PALETTE_ADDRESS / GX_LINE);
    SET_BP(fixture, GX_BP_TLUT_LOAD, gx_tlut_load, base, count / 16);
}

static uint32_t encode_binary32(double value)
{
    const float single = (float)value;
    uint32_t word;
    memcpy(&word, &single, sizeof word);
    return word;
}

enum goldpipe_status fixture_try_draw(struct fixture *fixture, const struct vertex *vertices,
                                      uint32_t count)
{
    static uint32_t floats[7][MAX_VERTICES];
    static int32_t colors[GX_COMPONENTS][MAX_VERTICES];
    static uint16_t indices[MAX_VERTICES / 3][3];
    assert_in_range(count, 3, MAX_VERTICES);
    for (uint32_t i = 0; i < count; i++) {
        const struct vertex v = vertices[i];
        const double values[] = {
            v.x + GX_SCREEN_BIAS, v.y + GX_SCREEN_BIAS, v.z, v.w != 0 ? 1 / v.w : 1, v.s, v.t,
            v.q != 0 ? v.q : 1};
        for (size_t k = 0; k < COUNT_OF(values); k++)
            floats[k][i] = encode_binary32(values[k]);
        for (uint32_t c = 0; c < GX_COMPONENTS; c++)
            colors[c][i] = (int32_t)gx_get_component(v.rgba, c);
        indices[i / 3][i % 3] = (uint16_t)i;
    }

    struct gx_triangles triangles = {
        .vertex_count = count,
        .x = floats[0],
        .y = floats[1],
        .z = floats[2],
        .inverse_w = floats[3],
        .color = {{colors[0], colors[1], colors[2], colors[3]}},
        .texcoord = {{floats[4], floats[5], floats[6]}},
        .count = count / 3,
        .indices = (const uint16_t(*)[3])indices,
        .last_plane = indices[count / 3 - 1],
        .draw = fixture->draw_count++,
        .location = fixture->env.logger.location,
    };
    TRY(gx_pixel_capture_state(fixture->pipeline, &triangles.state));
    gx_pixel_add_triangles(fixture->pipeline, 0, 0, &triangles);
    return gx_pixel_draw_jobs(fixture->pipeline, 1);
}

void fixture_draw(struct fixture *fixture, const struct vertex *vertices, uint32_t count)
{
    if (fixture_try_draw(fixture, vertices, count) != GOLDPIPE_OK)
        fail_msg("%s", fixture->diagnostics.text);
}

void fixture_fill(struct fixture *fixture, struct vertex attributes, double width, double height)
{
    static const int right[] = {0, 1, 1, 0, 1, 0};
    static const int down[] = {0, 0, 1, 0, 1, 1};
    struct vertex vertices[6];
    for (int i = 0; i < 6; i++) {
        vertices[i] = attributes;
        vertices[i].x += right[i] * width;
        vertices[i].y += down[i] * height;
    }
    fixture_draw(fixture, vertices, 6);
}

void fixture_copy(struct fixture *fixture, struct goldpipe_rect source, uint32_t stride,
                  struct gx_copy control)
{
    SET_BP(fixture, GX_BP_COPY_SOURCE, gx_copy_source, source.x, source.y);
    SET_BP(fixture, GX_BP_COPY_SIZE, gx_copy_size, source.width - 1, source.height - 1);
    SET_BP(fixture, GX_BP_COPY_STRIDE, gx_copy_stride, stride / GX_LINE);
    SET_BP(fixture, GX_BP_COPY_ADDRESS, gx_bp_pointer, COPY_ADDRESS / GX_LINE);
    fixture_write(fixture, GX_BP_COPY, gx_copy_encode(control));
}

static uint32_t read_pixel(struct fixture *fixture, enum goldpipe_plane plane, uint32_t x,
                           uint32_t y)
{
    struct goldpipe_image image;
    assert_int_equal(
        gx_pixel_read_plane(fixture->pipeline, plane, (struct goldpipe_rect){x, y, 1, 1}, &image),
        GOLDPIPE_OK);
    const uint32_t rgba = load_le32(image.pixels);
    goldpipe_image_free(&image);
    return rgba;
}

uint32_t fixture_read_color(struct fixture *fixture, uint32_t x, uint32_t y)
{
    return read_pixel(fixture, GOLDPIPE_COLOR, x, y);
}

uint32_t fixture_read_depth(struct fixture *fixture, uint32_t x, uint32_t y)
{
    return __builtin_bswap32(read_pixel(fixture, GOLDPIPE_DEPTH, x, y)) >> 8;
}

uint32_t fixture_shade(struct fixture *fixture, struct vertex attributes)
{
    const uint32_t count =
        gx_gen_mode_decode(gx_pixel_get_registers(fixture->pipeline)[GX_BP_GEN_MODE]).last_stage +
        1;
    fixture_fill(fixture, attributes, 1, 1);
    const uint32_t color = fixture_read_color(fixture, 0, 0);

    /* One more stage moves alpha into the color. */
    fixture_set_stage_count(fixture, count + 1);
    set_stage_output(fixture, count, 1, 0);
    fixture_fill(fixture, attributes, 1, 1);
    fixture_set_stage_count(fixture, count);
    return (color & 0xffffff) | fixture_read_color(fixture, 0, 0) << 24;
}
