/* The queries behind GXGet*, GXRead* and GXPeek*. A failed query returns all zeros. */
#include <string.h>

#include "base/bytes.h"
#include "sdk/gx/host/host.h"

typedef struct goldpipe_gx_sdk_answer query_result;

static query_result query_descriptor(const struct sdk_shadow *shadow, uint32_t attr)
{
    const uint32_t attribute = sdk_get_attribute_index(attr);
    if (attr < SDK_VA_POS)
        return (query_result){{bit(shadow->vcd.matrix_indices, (int)attr)}};
    if (attribute == GX_ATTRIBUTES || (attribute == GX_ATTRIBUTE_NORMAL &&
                                       (attr == SDK_VA_NBT) != (shadow->normals == GX_SPEC_NBT)))
        return (query_result){{SDK_NONE}};
    return (query_result){{shadow->vcd.mode[attribute]}};
}

static query_result query_attribute_format(const struct gx_vat *vat, uint32_t attribute)
{
    if (attribute == GX_ATTRIBUTES)
        return (query_result){{0}};
    const struct gx_attribute_format format = vat->format[attribute];
    const bool is_nbt3 = attribute == GX_ATTRIBUTE_NORMAL && vat->normal_index3;
    return (query_result){{is_nbt3 ? SDK_NRM_NBT3 : format.count, format.type, format.shift}};
}

static query_result copy_words(const uint32_t *words, size_t size)
{
    query_result result = {{0}};
    memcpy(result.word, words, size);
    return result;
}

static query_result query_bounding_box(struct goldpipe_gx_sdk *host)
{
    struct goldpipe_gx_box box = {0};
    if (host_flush(host) == GOLDPIPE_OK)
        host->status = goldpipe_gx_bounding_box(host->gx, &box);
    return (query_result){{box.left, box.top, box.right, box.bottom}};
}

static query_result peek_pixel(struct goldpipe_gx_sdk *host, enum goldpipe_plane plane, uint32_t x,
                               uint32_t y)
{
    struct goldpipe_image image;
    host->status = goldpipe_gx_sdk_read(host, plane, &(struct goldpipe_rect){x, y, 1, 1}, &image);
    if (host->status != GOLDPIPE_OK)
        return (query_result){{0}};
    const uint32_t rgb = load_be32(image.pixels) >> 8;
    const uint32_t alpha = plane == GOLDPIPE_DEPTH || host->settings.alpha_read == SDK_READ_00 ? 0
                           : host->settings.alpha_read == SDK_READ_FF                          ? 255
                                                                      : image.pixels[3];
    goldpipe_image_free(&image);
    return (query_result){{alpha << 24 | rgb}};
}

struct goldpipe_gx_sdk_answer goldpipe_gx_sdk_ask(struct goldpipe_gx_sdk *sdk,
                                                  enum goldpipe_gx_sdk_topic topic, uint32_t a,
                                                  uint32_t b)
{
    static const uint32_t cull_modes[] = {SDK_CULL_NONE, SDK_CULL_BACK, SDK_CULL_FRONT,
                                          SDK_CULL_ALL};
    if (sdk == NULL)
        return (query_result){{0}};
    const struct sdk_shadow *shadow = &sdk->sdk.shadow;
    const struct gx_line_point *sizes = &shadow->line_point;
    switch (topic) {
    case GOLDPIPE_SDK_VTX_DESC:
        return query_descriptor(shadow, a);
    case GOLDPIPE_SDK_VTX_ATTR_FMT:
        return query_attribute_format(&shadow->vat[b % GX_VERTEX_FORMATS],
                                      sdk_get_attribute_index(a));
    case GOLDPIPE_SDK_LINE_POINT:
        return (query_result){
            {sizes->line_width, sizes->line_offset, sizes->point_size, sizes->point_offset}};
    case GOLDPIPE_SDK_CULL_MODE:
        return (query_result){{cull_modes[shadow->gen_mode.cull]}};
    case GOLDPIPE_SDK_PROJECTION:
        return copy_words(shadow->projection, sizeof shadow->projection);
    case GOLDPIPE_SDK_VIEWPORT:
        return copy_words(shadow->viewport, sizeof shadow->viewport);
    case GOLDPIPE_SDK_SCISSOR:
        return copy_words(shadow->scissor, sizeof shadow->scissor);
    case GOLDPIPE_SDK_DRAW_SYNC:
        return (query_result){{gx_token_decode(sdk->bp[GX_BP_TOKEN]).token}};
    case GOLDPIPE_SDK_BOUNDING_BOX:
        return query_bounding_box(sdk);
    case GOLDPIPE_SDK_PIXEL:
        return peek_pixel(sdk, GOLDPIPE_COLOR, a, b);
    case GOLDPIPE_SDK_DEPTH:
        return peek_pixel(sdk, GOLDPIPE_DEPTH, a, b);
    }
    return (query_result){{0}};
}
