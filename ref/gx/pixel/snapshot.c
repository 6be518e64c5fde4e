#include "gx/pixel/snapshot.h"

#include <string.h>

#include "base/bytes.h"
#include "gx/pixel/pipeline_private.h"

#define PACKED_BASE_BYTES 512U

uint32_t gx_pixel_get_write_mask(const struct gx_pixel_pipeline *pipeline)
{
    return pipeline->write_mask;
}

uint32_t gx_pixel_encode_tev_register(const struct gx_pixel_pipeline *pipeline, uint32_t address,
                                      bool konst)
{
    const uint32_t number = (address - GX_BP_TEV_REGISTER_RA) / 2;
    const int16_t *color =
        konst ? pipeline->registers.konst[number] : pipeline->registers.tev[number];

    return address % 2 == 0 ? gx_tev_register_ra_encode(
                                  (struct gx_tev_register_ra){color[GX_R], color[GX_A], konst})
                            : gx_tev_register_bg_encode(
                                  (struct gx_tev_register_bg){color[GX_B], color[GX_G], konst});
}

void gx_pixel_save_tmem(const struct gx_pixel_pipeline *pipeline, uint8_t *image)
{
    const struct gx_tmem *tmem = &pipeline->tmem;

    memcpy(image, tmem->bytes, GX_TMEM_SIZE);
    for (uint32_t group = 0; group < GX_TLUT_GROUPS; group++) {
        if (tmem->origins[group].writer != GX_TLUT_BY_LOAD)
            continue;
        const uint32_t base = tmem->origins[group].load.base;
        const uint32_t first = (group - base) % GX_TLUT_GROUPS * GX_TLUT_GROUP;
        for (uint32_t index = first; index < first + GX_TLUT_GROUP; index++)
            store_be16(image + PACKED_BASE_BYTES * base + 2 * index,
                       gx_tmem_read_palette_entry(tmem, base, index));
    }
}
