#include "gx/pixel/efb.h"

#include "gx/pixel/deviations.h"

#include <string.h>

void gx_efb_reset(struct gx_efb *efb, uint32_t color, uint32_t depth)
{
    efb->ready_rows = 0;
    efb->blank_color = color;
    efb->blank_depth = depth;
}

void gx_efb_copy(struct gx_efb *to, const struct gx_efb *from)
{
    const size_t size = (size_t)from->ready_rows * GX_EFB_WIDTH * sizeof *from->color;
    gx_efb_reset(to, from->blank_color, from->blank_depth);
    to->ready_rows = from->ready_rows;
    memcpy(to->color, from->color, size);
    memcpy(to->depth, from->depth, size);
}

void gx_efb_prepare(struct gx_efb *efb, uint32_t rows)
{
    const uint32_t color = efb->blank_color;
    const uint32_t depth = efb->blank_depth;
    for (; efb->ready_rows < min_u32(rows, GX_EFB_HEIGHT); efb->ready_rows += 2) {
        const size_t start = gx_efb_get_address(0, efb->ready_rows);
        for (size_t i = 0; i < 2 * GX_EFB_WIDTH; i++) {
            efb->color[start + i] = color;
            efb->depth[start + i] = depth;
        }
    }
}

struct gx_efb_layout gx_efb_get_layout(enum gx_efb_format format)
{
    if (format == GX_EFB_RGBA6)
        return (struct gx_efb_layout){{6, 6, 6, 6}, {18, 12, 6, 0}};
    if (format == GX_EFB_RGB565)
        return (struct gx_efb_layout){{5, 6, 5, 0}, {11, 5, 0, 0}};
    return (struct gx_efb_layout){{8, 8, 8, 0}, {16, 8, 0, 0}};
}

static uint32_t store_rgba(struct gx_efb_layout layout, uint32_t rgba)
{
    uint32_t stored = 0;
    for (uint32_t c = 0; c < GX_COMPONENTS; c++)
        stored |= gx_efb_pack_component(layout, c, gx_get_component(rgba, c));
    return stored;
}

uint32_t gx_efb_get_write_mask(struct gx_efb_layout layout, struct gx_blend blend)
{
    const uint32_t color = blend.color_update ? 255 : 0;
    return store_rgba(layout, gx_rgba(color, color, color, blend.alpha_update ? 255 : 0));
}

struct gx_depth_layout gx_get_depth_layout(struct gx_pe_control control)
{
    static const struct gx_depth_layout layouts[] = {{16, 0}, {14, 3}, {13, 7}, {12, 12}};
    if (control.format != GX_EFB_RGB565)
        return (struct gx_depth_layout){24, 0};
    return layouts[control.depth_format % COUNT_OF(layouts)];
}

/* Rule:     a clear applies the color, alpha and depth write masks, and does not dither.
 * Evidence: documented (GXSetCopyClear); emulator (Dolphin) for dither. */
struct gx_clear gx_decode_clear(struct env *env, const uint32_t *bp)
{
    const struct gx_pe_control control = gx_pe_control_decode(bp[GX_BP_PE_CONTROL]);
    const struct gx_efb_layout layout = gx_efb_get_layout(control.format);
    const struct gx_clear_ar ar = gx_clear_ar_decode(bp[GX_BP_CLEAR_AR]);
    const struct gx_clear_gb gb = gx_clear_gb_decode(bp[GX_BP_CLEAR_GB]);
    return (struct gx_clear){
        .color = store_rgba(layout, gx_rgba(ar.r, gb.g, gb.b, ar.a)),
        .color_mask = gx_efb_get_write_mask(layout, gx_blend_decode(bp[GX_BP_BLEND])),
        .depth = gx_quantize_depth(gx_deviate_depth_layout(env, control),
                                   gx_depth_value_decode(bp[GX_BP_CLEAR_Z]).z),
        .depth_mask = gx_zmode_decode(bp[GX_BP_ZMODE]).update ? GX_DEPTH_MAX : 0,
    };
}
