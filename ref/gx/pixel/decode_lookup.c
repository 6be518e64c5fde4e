/* Decodes how a TEV stage gets its texel: the slot of its texcoord, its indirect transform, and the
 * map that it samples. */
#include <string.h>

#include "gx/pixel/deviations.h"
#include "gx/pixel/tev_builder.h"

#define IND_SCALE_BIAS 17
#define IND_SCALE_BITS 5 /* the sixth scale bit is treated as ignored */

/* Rule:     a texcoord index at or above the texgen count reads texcoord 0, or (0, 0) if the
 *           count is 0.
 * Evidence: console (reported to Dolphin). */
static uint8_t get_texcoord_slot(struct gx_tev_builder *builder, uint32_t coord)
{
    if (coord < builder->mode.texgens)
        return (uint8_t)coord;
    return builder->mode.texgens == 0 ? GX_SLOT_ZERO : gx_deviate_missing_coord(builder->env, 0);
}

static enum goldpipe_status add_lookup(struct gx_tev_builder *builder, struct gx_lookup *lookup,
                                       uint8_t source_slot)
{
    for (uint32_t axis = 0; source_slot < GX_COORDS && axis < 2; axis++) {
        const uint32_t address = GX_BP_COORD_S + 2U * source_slot + axis;
        if (gx_coord_scale_decode(builder->bp[address]).cylindrical)
            TRY(gx_report_undefined(builder->decoder, GX_UNDEFINED_COLOR, address,
                                    "cylindrical wrap is not modelled (texcoord %u)",
                                    (unsigned)source_slot));
    }
    struct gx_sampler *sampler = &builder->state->samplers[lookup->map];
    TRY(gx_decode_sampler(builder->decoder, lookup->map, sampler));
    lookup->live = true;
    lookup->texel = gx_allocate_registers(builder, GX_COMPONENTS);
    return GOLDPIPE_OK;
}

/* A texel's A, B and G are the offsets for S, T and U. A disabled stage leaves them 0. */
enum goldpipe_status gx_decode_indirect_offsets(struct gx_tev_builder *builder, uint32_t n,
                                                struct gx_indirect_transform *transform)
{
    const uint32_t number = transform->command.stage;
    if (number >= builder->mode.indirect_stages)
        return gx_report_undefined(builder->decoder, GX_UNDEFINED_COLOR, GX_BP_IND_COMMAND + n,
                                   "indirect stage %u is not enabled; a console draws noise",
                                   number);

    struct gx_indirect_stage *stage = &builder->state->indirect[number];
    if (!stage->lookup.live) {
        const struct gx_ind_order order = gx_ind_order_decode(
            gx_bp_get_slot(builder->bp[GX_BP_IND_ORDER], number, GX_IND_ORDER_BITS));
        const uint8_t slot = (uint8_t)(GX_SLOT_SHIFTED + number);
        stage->slot = get_texcoord_slot(builder, order.coord);
        stage->shift = gx_ind_shift_decode(gx_bp_get_slot(builder->bp[GX_BP_IND_SHIFT + number / 2],
                                                          number % 2, GX_IND_SHIFT_BITS));
        stage->lookup = (struct gx_lookup){.map = (uint8_t)order.map, slot, slot};
        builder->state->indirect_count = max_u32(builder->state->indirect_count, number + 1);
        TRY(add_lookup(builder, &stage->lookup, stage->slot));
    }
    for (uint32_t k = 0; k < 3; k++)
        transform->offset[k] = (gx_lane_register)(stage->lookup.texel + GX_A - k);
    return GOLDPIPE_OK;
}

static void decode_matrix(const uint32_t *columns, struct gx_indirect_transform *transform)
{
    uint32_t scale = 0;
    for (uint32_t k = 0; k < 3; k++) {
        const struct gx_ind_column column = gx_ind_column_decode(columns[k]);
        transform->matrix[0][k] = column.top;
        transform->matrix[1][k] = column.bottom;
        scale |= column.scale_bits << 2 * k;
    }
    transform->exponent = (int32_t)bits(scale, IND_SCALE_BITS - 1, 0) - IND_SCALE_BIAS;
}

/* Rule:     wrap and add_previous apply even without an indirect stage.
 * Evidence: console (reported to Dolphin). */
void gx_decode_indirect_transform(struct gx_tev_builder *builder, uint32_t n, uint32_t coord)
{
    struct gx_indirect_transform *transform = &builder->state->stages[n].transform;
    const struct gx_ind_command command = gx_deviate_ind_command(
        builder->env, gx_ind_command_decode(builder->bp[GX_BP_IND_COMMAND + n]));

    transform->command = command;
    transform->live =
        command.matrix != 0 || command.wrap_s != 0 || command.wrap_t != 0 || command.add_previous;
    transform->slot = get_texcoord_slot(builder, coord);
    transform->previous_slot = command.add_previous ? builder->previous_slot : GX_SLOT_ZERO;
    memset(transform->offset, builder->zero, sizeof transform->offset);
    builder->previous_slot = transform->live ? (uint8_t)(GX_SLOT_TRANSFORMED + n) : transform->slot;
}

static enum goldpipe_status decode_displacement(struct gx_tev_builder *builder, uint32_t n)
{
    struct gx_indirect_transform *transform = &builder->state->stages[n].transform;
    const struct gx_ind_command command = transform->command;
    if (command.matrix == 0)
        return GOLDPIPE_OK;

    if (command.kind > GX_IND_DYNAMIC_T)
        return gx_report_undefined(builder->decoder, GX_UNDEFINED_COLOR, GX_BP_IND_COMMAND + n,
                                   "matrix kind %u is undefined", (unsigned)command.kind);
    if (command.stage < builder->mode.indirect_stages)
        decode_matrix(&builder->bp[GX_BP_IND_MATRIX + 3 * (command.matrix - 1)], transform);
    return gx_decode_indirect_offsets(builder, n, transform);
}

/* Decodes the matrices that contribute to stage n's texcoord. Other stages are not validated:
 * programs often disable the indirect stages and leave stale commands in the registers. */
static enum goldpipe_status decode_displacements(struct gx_tev_builder *builder, uint32_t n)
{
    TRY(decode_displacement(builder, n));
    while (n > 0 && builder->state->stages[n].transform.command.add_previous)
        TRY(decode_displacement(builder, --n));
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_decode_texel_input(struct gx_tev_builder *builder, uint32_t n,
                                           struct gx_rgba_registers *texel)
{
    struct gx_tev_stage *stage = &builder->state->stages[n];
    const struct gx_tev_order order = gx_tev_order_decode(stage->order);

    /* With no texgens the texel is 0. Evidence: console (reported to Dolphin). */
    if (builder->mode.texgens == 0 || !order.texture) {
        *texel = gx_broadcast_register(
            gx_get_constant_register(builder, builder->mode.texgens == 0 ? 0 : 255));
        return order.texture
                   ? GOLDPIPE_OK
                   : env_assert(builder->env, "TEV stage %u reads a texture, but has none", n);
    }

    const uint8_t slot = builder->previous_slot;
    struct gx_lookup *lookup = &stage->lookup;
    *lookup =
        (struct gx_lookup){.map = (uint8_t)order.map,
                           slot,
                           stage->transform.command.unmodified_lod ? stage->transform.slot : slot};
    for (uint32_t earlier_stage = 0; earlier_stage < n && !builder->state->observed;
         earlier_stage++) {
        const struct gx_lookup *earlier = &builder->state->stages[earlier_stage].lookup;
        if (earlier->live && earlier->map == lookup->map && earlier->slot == slot) {
            *texel = gx_get_registers_from(earlier->texel);
            return GOLDPIPE_OK;
        }
    }
    TRY(decode_displacements(builder, n));
    TRY(add_lookup(builder, lookup, stage->transform.slot));
    *texel = gx_get_registers_from(lookup->texel);
    return GOLDPIPE_OK;
}
