/* EFB copies. Display copies and texture copies have separate settings, which are sent at the
 * copy. */
#include "sdk/arithmetic.h"
#include "sdk/gx/sdk.h"

#define UNIT_STEP 256U
#define DEPTH_FORMAT_BIT 0x10 /* in a GXTexFmt */

void sdk_GXSetCopyClear(struct sdk *sdk, uint32_t color, uint32_t z)
{
    sdk_check(sdk, z <= SDK_MAX_Z24, "the depth 0x%x has more than 24 bits", z);
    const struct gx_xf_color c = gx_xf_color_decode(color);
    sdk_send_bp(sdk, GX_BP_CLEAR_AR, gx_clear_ar_encode((struct gx_clear_ar){c.red, c.alpha}));
    sdk_send_bp(sdk, GX_BP_CLEAR_GB, gx_clear_gb_encode((struct gx_clear_gb){c.blue, c.green}));
    sdk_send_bp(sdk, GX_BP_CLEAR_Z, gx_depth_value_encode((struct gx_depth_value){z}));
}

void sdk_GXSetCopyClamp(struct sdk *sdk, uint32_t clamp)
{
    struct gx_copy *display = &sdk->shadow.display_copy.control;
    struct gx_copy *texture = &sdk->shadow.texture_copy.control;
    display->clamp_top = texture->clamp_top = (clamp & SDK_CLAMP_TOP) != 0;
    display->clamp_bottom = texture->clamp_bottom = (clamp & SDK_CLAMP_BOTTOM) != 0;
}

void sdk_GXSetCopyFilter(struct sdk *sdk, bool antialias, const uint32_t *pattern, bool filter,
                         const uint32_t *weights)
{
    static const uint32_t centered[6] = {6, 6, 6, 6, 6, 6};
    static const uint32_t unfiltered[7] = {0, 0, 21, 22, 21, 0, 0};
    antialias = antialias && sdk_require(sdk, pattern != NULL, "%s is NULL", "pattern");
    filter = filter && sdk_require(sdk, weights != NULL, "%s is NULL", "weights");

    for (uint32_t pixel = 0; pixel < 4; pixel++) {
        const uint32_t *positions = antialias ? &pattern[6 * pixel] : centered;
        const struct gx_sample_positions samples = {positions[0], positions[1], positions[2],
                                                    positions[3], positions[4], positions[5]};
        sdk_send_bp(sdk, GX_BP_SAMPLE_POSITIONS + pixel, gx_sample_positions_encode(samples));
    }
    const uint32_t *w = filter ? weights : unfiltered;
    sdk_send_bp(sdk, GX_BP_COPY_FILTER_0,
                gx_copy_filter_0_encode((struct gx_copy_filter_0){w[0], w[1], w[2], w[3]}));
    sdk_send_bp(sdk, GX_BP_COPY_FILTER_1,
                gx_copy_filter_1_encode((struct gx_copy_filter_1){w[4], w[5], w[6]}));
}

/* Encoding and decoding truncates the size to the register's fields. */
static void set_source(struct sdk_copy *copy, uint32_t left, uint32_t top, uint32_t width,
                       uint32_t height)
{
    copy->source = (struct gx_copy_source){left, top};
    copy->size =
        gx_copy_size_decode(gx_copy_size_encode((struct gx_copy_size){width - 1, height - 1}));
}

void sdk_GXSetDispCopySrc(struct sdk *sdk, uint32_t left, uint32_t top, uint32_t width,
                          uint32_t height)
{
    set_source(&sdk->shadow.display_copy, left, top, width, height);
}

void sdk_GXSetTexCopySrc(struct sdk *sdk, uint32_t left, uint32_t top, uint32_t width,
                         uint32_t height)
{
    set_source(&sdk->shadow.texture_copy, left, top, width, height);
}

void sdk_GXSetDispCopyDst(struct sdk *sdk, uint32_t width, uint32_t height)
{
    (void)height;
    sdk_check(sdk, width % 16 == 0, "the width, %u, is not a multiple of 16", width);
    sdk->shadow.display_copy.stride.stride_32 = width / 16;
}

void sdk_GXSetTexCopyDst(struct sdk *sdk, uint32_t width, uint32_t height, uint32_t format,
                         bool half)
{
    const struct sdk_tiles tiles = sdk_count_tiles(format, width, height);
    sdk_check(sdk, tiles.block_count != 0 && (format < SDK_TF_C4 || format > SDK_TF_CMPR),
              "0x%x is not a format that a copy can write", format);
    if (format == SDK_CTF_YUVA8 && tiles.row_count > 1)
        env_warn(sdk->machine->env,
                 "GXSetTexCopyDst: for GX_CTF_YUVA8 goldpipe sets a stride of %u blocks, and the "
                 "2004 SDK sets %u",
                 tiles.column_count * tiles.block_count, width);
    const uint32_t code = (format == SDK_TF_Z16 ? SDK_CTF_RG8 : format) % 16;
    struct sdk_copy *copy = &sdk->shadow.texture_copy;
    copy->format = format;
    copy->stride.stride_32 = tiles.column_count * tiles.block_count;
    copy->control.format_low = code % 8;
    copy->control.format_high = code / 8;
    copy->control.half_scale = half;
    copy->control.convert = true;
    copy->control.intensity = format <= SDK_TF_IA8 || format == SDK_CTF_YUVA8;
}

void sdk_GXSetDispCopyGamma(struct sdk *sdk, uint32_t gamma)
{
    sdk->shadow.display_copy.control.gamma = gamma;
}

void sdk_GXSetDispCopyFrame2Field(struct sdk *sdk, uint32_t mode)
{
    sdk->shadow.display_copy.control.lines = mode;
}

static uint32_t get_y_step(f32 scale)
{
    return (uint32_t)f32_to_int(divide(f32_from_int(UNIT_STEP), scale)) % (2 * UNIT_STEP);
}

uint32_t sdk_GXGetNumXfbLines(uint32_t efb_height, f32 scale)
{
    return gx_count_xfb_lines(efb_height, get_y_step(scale));
}

static uint32_t count_scaled_lines(uint32_t efb_height, uint32_t numerator)
{
    return sdk_GXGetNumXfbLines(
        efb_height, divide(f32_from_int((int32_t)numerator), f32_from_int((int32_t)efb_height)));
}

/* Rule:     the scale is n / efb_height. If n = xfb_height gives too many lines, n is the largest
 *           that does not; if too few, it is the largest that still gives too few.
 * Evidence: documented (the SDK), which asserts efb_height <= xfb_height <= 1024. */
f32 sdk_GXGetYScaleFactor(uint32_t efb_height, uint32_t xfb_height)
{
    uint32_t n = xfb_height;
    if (efb_height == 0)
        return F32_ONE;
    while (n > 1 && count_scaled_lines(efb_height, n) > xfb_height)
        n--;
    while (n < 2 * GX_XFB_MAX_LINES && count_scaled_lines(efb_height, n + 1) < xfb_height)
        n++;
    return divide(f32_from_int((int32_t)n), f32_from_int((int32_t)efb_height));
}

uint32_t sdk_GXSetDispCopyYScale(struct sdk *sdk, f32 scale)
{
    sdk_check(sdk, !f32_less(scale, F32_ONE), "the scale must be at least %d", 1);
    const uint32_t step = get_y_step(scale);
    sdk->shadow.y_step = step;
    sdk->shadow.display_copy.control.y_scale = step != UNIT_STEP;
    sdk_send_bp(sdk, GX_BP_COPY_Y_SCALE, gx_copy_y_scale_encode((struct gx_copy_y_scale){step}));
    return gx_count_xfb_lines(sdk->shadow.display_copy.size.height_minus_1 + 1, step);
}

/* Sends a copy that writes `rows` rows of `row_size` bytes, without flushing deferred state.
 * Rule:     the GPU clears through the pixel engine and reads the EFB in its current format. A
 *           clear therefore needs depth function ALWAYS, no blending and late depth; a depth copy
 *           needs the Z24 format and late depth. These registers are restored after the copy.
 * Evidence: documented. The writes and their order are the SDK's output, which a FIFO recording
 *           contains; tests/data/sdk/sdk-copy.vec has recorded values. */
static void send_copy(struct sdk *sdk, const struct sdk_copy *copy, struct sdk_data destination,
                      bool clear, uint32_t rows, uint32_t row_size)
{
    const struct sdk_shadow *shadow = &sdk->shadow;
    const uint32_t size =
        rows == 0 ? 0 : (rows - 1) * 32 * (copy->stride.stride_32 % 1024) + row_size;
    sdk_check_aligned(sdk, "the destination", destination);
    sdk_check(sdk,
              (copy->source.x | copy->source.y) % 2 == 0 &&
                  (copy->size.width_minus_1 & copy->size.height_minus_1) % 2 == 1,
              "the source's position and size must be %s", "even");
    if (destination.size != 0 && destination.size < size)
        env_warn(sdk->machine->env, "%s: the copy writes %u bytes, but its destination has only %u",
                 sdk->call, size, destination.size);

    if (clear) {
        struct gx_blend blend = shadow->blend;
        blend.blend = blend.logic = false;
        sdk_send_bp(
            sdk, GX_BP_ZMODE,
            gx_zmode_encode((struct gx_zmode){true, GX_COMPARE_ALWAYS, shadow->zmode.update}));
        sdk_send_bp(sdk, GX_BP_BLEND, gx_blend_encode(blend));
    }
    struct gx_pe_control control = shadow->pe_control;
    if (copy->format & DEPTH_FORMAT_BIT)
        control.format = GX_EFB_Z24;
    control.early_depth &= !clear && control.format != GX_EFB_Z24;
    const bool changed = gx_pe_control_encode(control) != gx_pe_control_encode(shadow->pe_control);
    if (changed)
        sdk_send_bp(sdk, GX_BP_PE_CONTROL, gx_pe_control_encode(control));

    struct gx_copy trigger = copy->control;
    trigger.clear = clear;
    sdk_send_bp(sdk, GX_BP_COPY_SOURCE, gx_copy_source_encode(copy->source));
    sdk_send_bp(sdk, GX_BP_COPY_SIZE, gx_copy_size_encode(copy->size));
    sdk_send_bp(sdk, GX_BP_COPY_STRIDE, gx_copy_stride_encode(copy->stride));
    sdk_send_bp_pointer(sdk, GX_BP_COPY_ADDRESS, destination, size);
    sdk_send_bp(sdk, GX_BP_COPY, gx_copy_encode(trigger));

    if (clear) {
        sdk_send_bp(sdk, GX_BP_ZMODE, gx_zmode_encode(shadow->zmode));
        sdk_send_bp(sdk, GX_BP_BLEND, gx_blend_encode(shadow->blend));
    }
    if (changed)
        sdk_GXPixModeSync(sdk);
}

void sdk_GXCopyDisp(struct sdk *sdk, struct sdk_data destination, bool clear)
{
    struct sdk_copy *copy = &sdk->shadow.display_copy;
    copy->control.to_xfb = true;
    send_copy(sdk, copy, destination, clear,
              gx_count_xfb_lines(copy->size.height_minus_1 + 1, sdk->shadow.y_step),
              2 * (copy->size.width_minus_1 + 1));
}

void sdk_GXCopyTex(struct sdk *sdk, struct sdk_data destination, bool clear)
{
    const struct sdk_copy *copy = &sdk->shadow.texture_copy;
    const struct sdk_tiles tiles =
        sdk_count_tiles(copy->format, (copy->size.width_minus_1 >> copy->control.half_scale) + 1,
                        (copy->size.height_minus_1 >> copy->control.half_scale) + 1);
    send_copy(sdk, copy, destination, clear, tiles.row_count,
              32 * tiles.column_count * tiles.block_count);
}
