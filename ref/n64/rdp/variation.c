#include "n64/rdp/variation.h"

/* Copy and fill mode are exact on any GPU. */
void rdp_apply_variation(const struct variation *variation, struct rdp_mode *mode)
{
    if (mode->other.cycle_type >= RDP_COPY)
        return;
    if (variation->no_dither) {
        mode->other.color_dither = RDP_NO_COLOR_DITHER;
        mode->other.alpha_dither = RDP_NO_ALPHA_DITHER;
    }
    if (variation->no_antialias)
        mode->can_blend = mode->other.force_blend;

    mode->variation = *variation;
    mode->has_variation = variation->texel != 0 || variation->lod != 0 || variation->depth != 0 ||
                          variation->color != 0 || variation->no_antialias || variation->four_taps;
}

void rdp_vary_triangle(struct rdp_primitive *triangle)
{
    const struct variation *variation = &triangle->mode->variation;
    if (variation->sample_x == 0 && variation->sample_y == 0)
        return;
    for (int n = 0; n < RDP_ATTRIBUTES; n++) {
        struct rdp_attribute *attribute = &triangle->attributes[n];
        const int64_t offset = (int64_t)attribute->dx * variation->sample_x +
                               (int64_t)attribute->dy * variation->sample_y;
        attribute->value = (int32_t)((uint32_t)attribute->value + (uint32_t)(offset / 256));
    }
}
