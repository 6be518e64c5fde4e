/* Vertex descriptors, formats and arrays, and the primitives that use them. */
#include <inttypes.h>

#include "gx/vertex/layout.h"
#include "sdk/gx/sdk.h"

uint32_t sdk_get_attribute_index(uint32_t attr)
{
    if (attr == SDK_VA_NBT)
        return GX_ATTRIBUTE_NORMAL;
    return attr >= SDK_VA_POS && attr <= SDK_VA_TEX7 ? attr - SDK_VA_POS : GX_ATTRIBUTES;
}

static bool require_attribute(struct sdk *sdk, uint32_t attr)
{
    return sdk_require(sdk, sdk_get_attribute_index(attr) < GX_ATTRIBUTES,
                       "attribute %u is invalid for this call", attr);
}

void sdk_GXSetVtxDesc(struct sdk *sdk, uint32_t attr, uint32_t type)
{
    struct sdk_shadow *shadow = &sdk->shadow;
    shadow->pending |= SDK_PENDING_VCD;
    if (attr < SDK_VA_POS) {
        sdk_check(sdk, type <= SDK_DIRECT, "a matrix index is %s", "GX_NONE or GX_DIRECT");
        shadow->vcd.matrix_indices &= ~(1U << attr);
        shadow->vcd.matrix_indices |= (type & 1) << attr;
        return;
    }
    if (!require_attribute(sdk, attr))
        return;

    /* NRM and NBT share a field. Switching off the one that is not in use changes nothing. */
    if (sdk_get_attribute_index(attr) == GX_ATTRIBUTE_NORMAL) {
        const enum gx_normal_spec requested = attr == SDK_VA_NBT ? GX_SPEC_NBT : GX_SPEC_NORMAL;
        if (type == SDK_NONE && shadow->normals != requested)
            return;
        shadow->normals = type == SDK_NONE ? GX_SPEC_NO_NORMAL : requested;
    }
    shadow->vcd.mode[sdk_get_attribute_index(attr)] = type & 3;
}

void sdk_GXClearVtxDesc(struct sdk *sdk)
{
    sdk->shadow.vcd = (struct gx_vcd){.mode[GX_ATTRIBUTE_POSITION] = GX_INPUT_DIRECT};
    sdk->shadow.normals = GX_SPEC_NO_NORMAL;
    sdk->shadow.pending |= SDK_PENDING_VCD;
}

void sdk_send_vcd(struct sdk *sdk)
{
    const struct gx_vcd *vcd = &sdk->shadow.vcd;
    uint32_t words[2];
    gx_vcd_encode(vcd, words);
    sdk_send_cp(sdk, GX_CP_VCD_LOW, words[0]);
    sdk_send_cp(sdk, GX_CP_VCD_HIGH, words[1]);
    sdk->sent_known |= !sdk->list.open;

    struct gx_vertex_spec spec = {.normals = sdk->shadow.normals};
    for (uint32_t i = 0; i < GX_XF_CHANNELS; i++)
        spec.colors += vcd->mode[GX_ATTRIBUTE_COLOR0 + i] != GX_INPUT_NONE;
    if (spec.colors == 1 && vcd->mode[GX_ATTRIBUTE_COLOR0] == GX_INPUT_NONE)
        env_warn(sdk->machine->env, "the vertex descriptor has GX_VA_CLR1 without GX_VA_CLR0: "
                                    "goldpipe declares 1 color to XF, and the 2004 SDK declares 2");
    for (uint32_t i = 0; i < GX_COORDS; i++)
        if (vcd->mode[GX_ATTRIBUTE_TEX0 + i] != GX_INPUT_NONE)
            spec.texcoords = i + 1;
    sdk_send_xf(sdk, GX_XF_VERTEX_SPEC, gx_vertex_spec_encode(spec));
}

void sdk_GXSetVtxAttrFmt(struct sdk *sdk, uint32_t format, uint32_t attr, uint32_t count,
                         uint32_t type, uint32_t shift)
{
    if (!require_attribute(sdk, attr))
        return;
    format %= GX_VERTEX_FORMATS;
    struct gx_vat *vat = &sdk->shadow.vat[format];
    if (sdk_get_attribute_index(attr) == GX_ATTRIBUTE_NORMAL) {
        vat->normal_index3 = count == SDK_NRM_NBT3;
        count = vat->normal_index3 ? SDK_NRM_NBT : count;
    }
    vat->format[sdk_get_attribute_index(attr)] =
        (struct gx_attribute_format){count & 1, type & 7, sdk_check_id(sdk, "shift", shift, 32)};
    sdk->shadow.pending |= (uint32_t)SDK_PENDING_VAT << format;
}

void sdk_send_vat(struct sdk *sdk, uint32_t format)
{
    uint32_t words[3];
    gx_vat_encode(&sdk->shadow.vat[format], words);
    sdk_send_cp(sdk, GX_CP_VAT_A + format, words[0]);
    sdk_send_cp(sdk, GX_CP_VAT_B + format, words[1]);
    sdk_send_cp(sdk, GX_CP_VAT_C + format, words[2]);
}

void sdk_GXSetArray(struct sdk *sdk, uint32_t attr, struct sdk_data base, uint32_t stride)
{
    const bool for_xf = attr >= SDK_POS_MTX_ARRAY && attr <= SDK_LIGHT_ARRAY;
    if (!for_xf && !require_attribute(sdk, attr))
        return;
    const uint32_t array = for_xf ? attr - SDK_VA_POS : sdk_get_attribute_index(attr);
    sdk_send_cp(sdk, GX_CP_ARRAY_BASE + array, sdk_send_data(sdk, base, base.size));
    sdk_send_cp(sdk, GX_CP_ARRAY_STRIDE + array, stride);
}

void sdk_GXInvalidateVtxCache(struct sdk *sdk)
{
    sdk_send_integer(sdk, GX_OP_INVALIDATE_VERTICES, 1);
}

/* Returns 0 if unknown: a display list is parsed with the formats that are current when it runs.
 * The GPU reports an invalid format. */
static uint32_t get_vertex_size(const struct sdk *sdk, uint32_t format)
{
    if (!sdk->sent_known || sdk->list.open)
        return 0;
    struct gx_layout layout;
    gx_layout_decode(&sdk->sent, format, NULL, &layout);
    return bit(layout.present, GX_IN_POSITION) && layout.undefined_color_type == 0 ? layout.size
                                                                                   : 0;
}

void sdk_GXBegin(struct sdk *sdk, uint32_t primitive, uint32_t format, uint32_t count)
{
    format %= GX_VERTEX_FORMATS;
    sdk_check(sdk, primitive >= SDK_QUADS && primitive <= SDK_POINTS && primitive % 8 == 0,
              "0x%x is not a GXPrimitive", primitive);
    sdk_send_pending(sdk);
    sdk_send_integer(sdk, primitive | format, 1);
    sdk_send_integer(sdk, count, 2);

    sdk->primitive.open = true;
    sdk->primitive.count = count;
    sdk->primitive.bytes = 0;
    sdk->primitive.vertex_size = get_vertex_size(sdk, format);
}

void sdk_send_vertex_data(struct sdk *sdk, const uint8_t *bytes, size_t size)
{
    sdk->primitive.bytes += size;
    sdk_send_bytes(sdk, bytes, size);
}

void sdk_GXEnd(struct sdk *sdk)
{
    if (!sdk_require(sdk, sdk->primitive.open, "there was no %s", "GXBegin"))
        return;
    sdk->primitive.open = false;
    const uint64_t expected_size = (uint64_t)sdk->primitive.count * sdk->primitive.vertex_size;
    sdk_check(sdk, sdk->primitive.vertex_size == 0 || sdk->primitive.bytes == expected_size,
              "GXBegin declared %u vertices of %u bytes, which is %" PRIu64 " bytes, but %" PRIu64
              " were sent",
              sdk->primitive.count, sdk->primitive.vertex_size, expected_size,
              sdk->primitive.bytes);
}

static void send_line_point(struct sdk *sdk)
{
    sdk_send_bp(sdk, GX_BP_LINE_POINT, gx_line_point_encode(sdk->shadow.line_point));
}

void sdk_GXSetLineWidth(struct sdk *sdk, uint32_t sixths, uint32_t offset)
{
    sdk->shadow.line_point.line_width = sixths;
    sdk->shadow.line_point.line_offset = offset;
    send_line_point(sdk);
}

void sdk_GXSetPointSize(struct sdk *sdk, uint32_t sixths, uint32_t offset)
{
    sdk->shadow.line_point.point_size = sixths;
    sdk->shadow.line_point.point_offset = offset;
    send_line_point(sdk);
}

void sdk_GXSetCullMode(struct sdk *sdk, uint32_t mode)
{
    static const enum gx_cull culls[] = {GX_CULLS_NONE, GX_CULLS_FRONT, GX_CULLS_BACK,
                                         GX_CULLS_BOTH};
    sdk->shadow.gen_mode.cull = culls[mode % COUNT_OF(culls)];
    sdk->shadow.pending |= SDK_PENDING_GEN_MODE;
}

/* Writes through the BP mask, so that the register's other fields stay deferred. */
void sdk_GXSetCoPlanar(struct sdk *sdk, bool enable)
{
    sdk->shadow.gen_mode.z_freeze = enable;
    sdk_send_bp(sdk, GX_BP_MASK, gx_gen_mode_encode((struct gx_gen_mode){.z_freeze = true}));
    sdk_send_bp(sdk, GX_BP_GEN_MODE, gx_gen_mode_encode(sdk->shadow.gen_mode));
}
