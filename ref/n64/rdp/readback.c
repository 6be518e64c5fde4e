/* Reads a frame's outputs from RDRAM. */
#include "n64/rdp/readback.h"

#include <stdlib.h>

#include "base/image.h"
#include "n64/rdp/context.h"
#include "n64/rdp/pixel/formats.h"

struct readback {
    struct rdp *rdp;
    uint32_t width, height;
};

void rdp_read_pixel_rgba(const struct rdram *rdram, const struct rdp_surface *image,
                         uint32_t address, uint8_t rgba[4])
{
    if (image->size == RDP_16_BIT) {
        STAGE(rdp_read_rgba16_row)(rdram, address, 1, rgba);
        return;
    }
    const bool is_32_bit = image->size == RDP_32_BIT;
    for (uint32_t channel = 0; channel < 3; channel++)
        rgba[channel] = rdram_read_byte(rdram, is_32_bit ? address + channel : address);
    rgba[3] = is_32_bit ? (uint8_t)widen_to_8(rdram_read_byte(rdram, address + 3) >> 5U, 3) : 255;
}

static void read_row_rgba(const struct rdp *rdp, uint32_t y, uint32_t width, uint8_t *pixels)
{
    const struct rdp_surface *image = &rdp->registers.color_image;
    const uint32_t address = rdp_get_pixel_address(image, 0, (int32_t)y);

    if (image->size == RDP_16_BIT) {
        SELECT_STAGE(rdp->env->cpu.isa, rdp_read_rgba16_row)(rdp->rdram, address, width, pixels);
        return;
    }
    for (uint32_t x = 0; x < width; x++)
        rdp_read_pixel_rgba(rdp->rdram, image, address + x * rdp_get_pixel_size(image),
                            pixels + 4 * x);
}

/* An output image that is wider than the color image is padded with zeros. */
static uint32_t get_column_count(const struct readback *readback)
{
    return min_u32(readback->width, readback->rdp->registers.color_image.width);
}

static enum goldpipe_status read_color(const struct readback *readback,
                                       struct goldpipe_image *image)
{
    const struct rdp *rdp = readback->rdp;
    TRY(image_create(&rdp->env->logger, readback->width, readback->height, image));
    for (uint32_t y = 0; y < readback->height; y++)
        read_row_rgba(rdp, y, get_column_count(readback), image_get_pixel(image, 0, y));
    return GOLDPIPE_OK;
}

static enum goldpipe_status find_depth_image(const struct rdp *rdp, struct rdp_surface *depth)
{
    const struct rdp_registers *registers = &rdp->registers;
    *depth = rdp_make_depth_surface(registers->z_address, registers->color_image.width);
    if (!registers->z_image_set)
        return env_fail(rdp->env, GOLDPIPE_BAD_INPUT,
                        "there is no depth to read: the scene has no Set Z Image");
    return GOLDPIPE_OK;
}

enum goldpipe_status rdp_read_depth_plane(struct rdp *rdp, uint32_t width, uint32_t height,
                                          struct goldpipe_image *image)
{
    const struct readback readback = {rdp, width, height};
    struct rdp_surface depth;
    TRY(find_depth_image(rdp, &depth));
    TRY(image_create(&rdp->env->logger, width, height, image));
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < get_column_count(&readback); x++) {
            const uint32_t address = rdp_get_pixel_address(&depth, (int32_t)x, (int32_t)y);
            const uint32_t z = (uint32_t)rdp_z_expand(rdram_read_word(rdp->rdram, address));
            store_be32(image_get_pixel(image, x, y), z << 8 | 255);
        }
    }
    return GOLDPIPE_OK;
}

static enum goldpipe_status read_raw(const struct readback *readback,
                                     const struct rdp_surface *image, struct goldpipe_bytes *raw)
{
    const size_t stride = (size_t)rdp_get_pixel_size(image) * readback->width;
    const uint32_t row_size = rdp_get_pixel_size(image) * get_column_count(readback);

    raw->data = calloc(readback->height, stride);
    if (raw->data == NULL)
        return env_no_memory(readback->rdp->env);
    raw->size = readback->height * stride;
    for (uint32_t y = 0; y < readback->height; y++) {
        const uint32_t address = rdp_get_pixel_address(image, 0, (int32_t)y);
        for (uint32_t i = 0; i < row_size; i++)
            raw->data[y * stride + i] = rdram_read_byte(readback->rdp->rdram, address + i);
    }
    return GOLDPIPE_OK;
}

static enum goldpipe_status read_outputs(const struct readback *readback, uint32_t outputs,
                                         struct goldpipe_frame *frame)
{
    const struct rdp_surface *color = &readback->rdp->registers.color_image;
    struct rdp_surface depth;

    frame->color_bits = color->size == RDP_16_BIT ? 5 : 8;
    if (outputs & GOLDPIPE_OUTPUT_COLOR)
        TRY(read_color(readback, &frame->planes[GOLDPIPE_COLOR]));
    if (outputs & GOLDPIPE_OUTPUT_DEPTH)
        TRY(rdp_read_depth_plane(readback->rdp, readback->width, readback->height,
                                 &frame->planes[GOLDPIPE_DEPTH]));
    if ((outputs & GOLDPIPE_OUTPUT_VIEW) && readback->rdp->env->trace != NULL)
        TRY(rdp_render_view(readback->rdp, readback->width, readback->height,
                            &frame->planes[GOLDPIPE_VIEW]));
    if (outputs & GOLDPIPE_OUTPUT_RAW_COLOR)
        TRY(read_raw(readback, color, &frame->raw_color));
    if (outputs & GOLDPIPE_OUTPUT_RAW_DEPTH) {
        TRY(find_depth_image(readback->rdp, &depth));
        TRY(read_raw(readback, &depth, &frame->raw_depth));
    }
    return GOLDPIPE_OK;
}

/* A frame without Set Scissor uses the current scissor. A partly covered row counts. */
static uint32_t get_output_height(const struct rdp *rdp)
{
    return (max_u32(rdp->max_scissor_y, rdp->registers.scissor.y1) + 3) / 4;
}

bool rdp_has_output_image(const struct rdp *rdp)
{
    return rdp->registers.color_image.width != 0 && get_output_height(rdp) != 0;
}

static enum goldpipe_status check_size(const struct readback *readback)
{
    struct env *env = readback->rdp->env;
    if (readback->rdp->registers.color_image.width == 0)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "there is no output image: no Set Color Image was run");
    if (readback->height == 0)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "the output image has height 0: no Set Scissor gives it a bottom edge");
    if (readback->width > IMAGE_MAX_SIDE || readback->height > IMAGE_MAX_SIDE)
        return env_fail(env, GOLDPIPE_LIMIT,
                        "the output image is %ux%u; the limit is %d pixels per side",
                        (unsigned)readback->width, (unsigned)readback->height, IMAGE_MAX_SIDE);
    return GOLDPIPE_OK;
}

enum goldpipe_status rdp_read_frame(struct rdp *rdp, uint32_t outputs, uint32_t width,
                                    uint32_t height, struct goldpipe_frame *frame)
{
    const struct readback readback = {rdp, width != 0 ? width : rdp->registers.color_image.width,
                                      height != 0 ? height : get_output_height(rdp)};
    enum goldpipe_status status = GOLDPIPE_OK;

    TRY(rdp_flush(rdp));
    if ((outputs & ~(uint32_t)GOLDPIPE_OUTPUT_RDP_COMMANDS) != 0) {
        status = check_size(&readback);
        if (status == GOLDPIPE_OK && rdp->inherited.is_enabled)
            status = rdp_check_output_is_drawn(rdp, readback.height);
        if (status == GOLDPIPE_OK)
            status = read_outputs(&readback, outputs, frame);
    }
    if (status != GOLDPIPE_OK)
        goldpipe_frame_free(frame);
    else if (is_tracing(rdp->env, GOLDPIPE_TRACE_PIXEL))
        rdp_observe_output_image(rdp->observer, &rdp->registers.color_image);
    return status;
}
