/* Indirect texturing: a texel of one map offsets the texcoord with which a TEV stage samples
 * another.
 * Formats:  texcoords are s16.7 texels. Products wrap at 32 bits.
 * Evidence: emulator (Dolphin). */
#include "gx/pixel/batch.h"

#define MATRIX_BITS 10

static void shift_axis(int32_t *restrict shifted, const int32_t *restrict coordinate,
                       uint32_t shift, int32_t count)
{
    FOR_EACH_LANE(i, count)
        shifted[i] = coordinate[i] >> shift;
}

void STAGE(gx_sample_indirect_stage)(struct gx_batch *batch, const struct gx_indirect_stage *stage)
{
    gx_lanes32 *shifted = batch->coord[stage->lookup.slot];
    shift_axis(shifted[0], batch->coord[stage->slot][0], stage->shift.s, batch->count);
    shift_axis(shifted[1], batch->coord[stage->slot][1], stage->shift.t, batch->count);
    STAGE(gx_sample_texture)(batch, &stage->lookup);
}

/* Formats 0..3 use the top 8, 5, 4 or 3 bits of a component as the offset. */
static int32_t get_dropped_bit_count(uint32_t format)
{
    return format == 0 ? 0 : 2 + (int32_t)format;
}

/* Wrap 0 leaves a texcoord unchanged, 1..5 reduce it modulo 256..16 texels, and 6 and 7 make it
 * 0. */
static uint32_t get_wrap_mask(uint32_t wrap)
{
    return wrap == 0 ? UINT32_MAX : wrap >= 6 ? 0 : (512U << GX_TEXEL_BITS >> wrap) - 1;
}

/* Rule:     result = wrap(coordinate) + product x 2^exponent + previous, where
 *           offset[k] = (texel component >> dropped bits) + bias[k], and
 *           product = matrix[axis] . offset for a static matrix, or
 *           product = coordinate x offset[S or T] / 256 for a dynamic one. */
static void transform_axis(int32_t *restrict transformed, const struct gx_batch *restrict batch,
                           const struct gx_indirect_transform *restrict transform, uint32_t axis)
{
    const struct gx_ind_command command = transform->command;
    const bool dynamic = command.matrix != 0 && command.kind != GX_IND_STATIC;
    const int32_t dropped = get_dropped_bit_count(command.format);
    const int32_t unit_bits = dynamic ? 8 : MATRIX_BITS - GX_TEXEL_BITS;
    const int32_t left_shift = max_i32(transform->exponent, 0);
    const int32_t right_shift = max_i32(-transform->exponent, 0);
    const uint32_t mask = get_wrap_mask(axis == 0 ? command.wrap_s : command.wrap_t);
    const int32_t *coordinate = batch->coord[transform->slot][axis];
    const int32_t *previous = batch->coord[transform->previous_slot][axis];

    const int16_t *raw[3];
    int32_t bias[3];
    int32_t factor[3];
    for (uint32_t k = 0; k < 3; k++) {
        raw[k] = batch->lane_registers[transform->offset[k]];
        bias[k] = !bit(command.bias, (int)k) ? 0 : command.format == 0 ? -128 : 1;
        factor[k] = dynamic ? k + GX_IND_DYNAMIC_S == command.kind : transform->matrix[axis][k];
    }

    FOR_EACH_LANE(i, batch->count) {
        int32_t sum = 0;
        for (int k = 0; k < 3; k++)
            sum += factor[k] * ((raw[k][i] >> dropped) + bias[k]);
        const int32_t product = (int32_t)((uint32_t)sum * (dynamic ? (uint32_t)coordinate[i] : 1));
        const uint32_t displacement = (uint32_t)(product >> unit_bits >> right_shift) << left_shift;
        transformed[i] =
            sign_extend(((uint32_t)coordinate[i] & mask) + displacement + (uint32_t)previous[i],
                        GX_COORD_WIDTH);
    }
}

void STAGE(gx_transform_texcoord)(struct gx_batch *batch,
                                  const struct gx_indirect_transform *transform, uint32_t to_slot)
{
    for (uint32_t axis = 0; axis < 2; axis++)
        transform_axis(batch->coord[to_slot][axis], batch, transform, axis);
}

/* Bump alpha is the low bits that the offset drops, left-aligned to 5 bits; in format 0, the top
 * 5 bits. If `widened`, bit replication fills the low 3 bits. */
static void extract_bump(int16_t *restrict bump, const int16_t *restrict raw, uint32_t format,
                         bool widened, int32_t count)
{
    const int16_t factor = (int16_t)(format == 0 ? 1 : 256 >> get_dropped_bit_count(format));
    const int16_t low_bits = widened ? 7 : 0;
    FOR_EACH_LANE(i, count) {
        const int16_t top = (int16_t)(raw[i] * factor & 0xf8);
        bump[i] = (int16_t)(top | (top >> 5 & low_bits));
    }
}

void STAGE(gx_extract_bump_alpha)(struct gx_batch *batch, const struct gx_tev_stage *stage)
{
    const struct gx_indirect_transform *transform = &stage->transform;
    extract_bump(batch->lane_registers[transform->bump],
                 batch->lane_registers[transform->offset[transform->command.bump_alpha - 1]],
                 transform->command.format,
                 gx_tev_order_decode(stage->order).raster == GX_RASTER_BUMP_WIDENED, batch->count);
}
