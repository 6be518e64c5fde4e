/* EFB copies. A copy that clears becomes two operations, so that each can be omitted. */
#include <zlib.h>

#include "oracle/convert/gx/describe.h"

#define COPY_FORMAT_BIT 0x20 /* in a GXTexFmt */
#define DEPTH_FORMAT_BIT 0x10

void gx_describe_copy_filter(struct gx_describer *describer)
{
    const uint32_t *bp = describer->file->bp;
    const struct gx_copy_filter_0 upper = gx_copy_filter_0_decode(bp[GX_BP_COPY_FILTER_0]);
    const struct gx_copy_filter_1 lower = gx_copy_filter_1_decode(bp[GX_BP_COPY_FILTER_1]);
    const bool is_multisampled = gx_gen_mode_decode(bp[GX_BP_GEN_MODE]).multisample;
    uint32_t arguments[34] = {is_multisampled, !is_multisampled, is_multisampled, [27] = upper.w0,
                              upper.w1,        upper.w2,         upper.w3,        lower.w4,
                              lower.w5,        lower.w6};

    for (uint32_t i = 0; i < 24 && is_multisampled; i++)
        arguments[3 + i] = gx_bp_get_slot(bp[GX_BP_SAMPLE_POSITIONS + i / 6], i % 6, 4);
    script_set_state(describer->script, 0,
                     "GXSetCopyFilter(%{GXBool}, %[NULL%]%[(u8[12][2]){%24u}%], GX_TRUE, "
                     "(u8[7]){%7u});",
                     arguments, COUNT_OF(arguments));
}

/* The copy's GXTexFmt. */
static uint32_t get_copy_format(struct gx_copy copy, bool is_depth)
{
    const uint32_t code = 8 * copy.format_high + copy.format_low;

    if (is_depth && (code == SDK_CTF_RG8 % 16 || code == SDK_TF_IA8))
        return SDK_TF_Z16;
    if (is_depth && (code == SDK_CTF_R8 % 16 || code == SDK_TF_I8))
        return SDK_TF_Z8;
    if (is_depth)
        return (code == SDK_TF_RGBA8 ? 0 : COPY_FORMAT_BIT) | DEPTH_FORMAT_BIT | code;
    if (copy.intensity && copy.convert)
        return code == SDK_TF_RGBA8 ? SDK_CTF_YUVA8 : code;
    if (code >= SDK_TF_RGB565 && code <= SDK_TF_RGBA8)
        return code;
    return code == SDK_TF_I8 ? SDK_CTF_R8 : COPY_FORMAT_BIT | code;
}

/* A texture that reads any other copy gets the copied bytes as its data. */
void gx_record_copy(struct gx_describer *describer)
{
    struct script *script = describer->script;
    const uint32_t *bp = describer->file->bp;
    const struct gx_copy copy = gx_copy_decode(bp[GX_BP_COPY]);
    const struct gx_copy_source source = gx_copy_source_decode(bp[GX_BP_COPY_SOURCE]);
    const struct gx_copy_size size = gx_copy_size_decode(bp[GX_BP_COPY_SIZE]);
    const uint32_t width = (size.width_minus_1 >> copy.half_scale) + 1;
    const uint32_t height = (size.height_minus_1 >> copy.half_scale) + 1;
    const uint32_t format =
        get_copy_format(copy, gx_pe_control_decode(bp[GX_BP_PE_CONTROL]).format == GX_EFB_Z24);
    const struct sdk_tiles tiles = sdk_count_tiles(format, width, height);
    const uint32_t stride_32 = tiles.column_count * tiles.block_count;
    const uint32_t byte_count = GX_LINE * stride_32 * tiles.row_count;
    const uint32_t address = GX_LINE * gx_bp_pointer_decode(bp[GX_BP_COPY_ADDRESS]).address_32;
    const uint8_t *bytes = gx_memory_read(describer->memory, address, byte_count);

    if (copy.to_xfb || copy.gamma != 0 || bytes == NULL || byte_count == 0 ||
        stride_32 != gx_copy_stride_decode(bp[GX_BP_COPY_STRIDE]).stride_32 ||
        source.x < describer->origin.x || source.y < describer->origin.y)
        return;
    const struct blob *blob = script_add_blob(script, "copy", NULL, byte_count);
    if (blob == NULL)
        return;
    const struct recorded_copy recorded = {address, (uint32_t)crc32_z(0, bytes, byte_count), blob};
    buffer_append(&describer->copies, &recorded, sizeof recorded);

    gx_describe_pixel_format(describer);
    gx_describe_copy_filter(describer);
    SCRIPT_SET(script, 0, "GXSetCopyClamp(%{GXFBClamp});", copy.clamp_top + 2U * copy.clamp_bottom);
    script_add_operation(
        script, (struct operation){
                    .command = SCRIPT_COMMAND(
                        script,
                        "GXSetTexCopySrc(%4R);\nGXSetTexCopyDst(%2u, %{GXTexFmt}, %{GXBool});\n"
                        "GXCopyTex(%D, GX_FALSE);\nGXPixModeSync();",
                        source.x - describer->origin.x, source.y - describer->origin.y,
                        size.width_minus_1 + 1, size.height_minus_1 + 1, width, height, format,
                        copy.half_scale, blob->index),
                    .output = blob});
}

void gx_record_clear(struct gx_describer *describer, struct goldpipe_rect rect)
{
    const uint32_t *bp = describer->file->bp;
    const struct gx_clear_ar ar = gx_clear_ar_decode(bp[GX_BP_CLEAR_AR]);
    const struct gx_clear_gb gb = gx_clear_gb_decode(bp[GX_BP_CLEAR_GB]);
    const uint32_t left = max_u32(rect.x, describer->origin.x);
    const uint32_t top = max_u32(rect.y, describer->origin.y);
    const uint32_t width = max_u32(rect.x + rect.width, left) - left;
    const uint32_t height = max_u32(rect.y + rect.height, top) - top;
    struct statement *command = NULL;

    if (width > 0 && height > 0)
        command = SCRIPT_COMMAND(
            describer->script,
            "GXSetCopyClear(%c, %x);\nGXSetTexCopySrc(%4R);\n"
            "GXSetTexCopyDst(%2u, GX_TF_I4, GX_FALSE);\nGXCopyTex(display_buffer, GX_TRUE);",
            gx_xf_color_encode((struct gx_xf_color){ar.r, gb.g, gb.b, ar.a}),
            gx_depth_value_decode(bp[GX_BP_CLEAR_Z]).z, left - describer->origin.x,
            top - describer->origin.y, width, height, width, height);
    gx_describe_pixel_format(describer);
    script_add_operation(describer->script, (struct operation){.command = command});
}
