/* The working state that decode_tev.c and decode_lookup.c share, and lane register allocation. */
#ifndef GX_PIXEL_TEV_BUILDER_H
#define GX_PIXEL_TEV_BUILDER_H

#include "gx/pixel/decode.h"

/* A lane register for each of R, G, B and A. */
struct gx_rgba_registers {
    gx_lane_register at[GX_COMPONENTS];
};

struct gx_tev_builder {
    struct gx_decoder *decoder;
    struct env *env;
    const uint32_t *bp;
    struct gx_gen_mode mode;
    struct gx_pixel_state *state;

    uint32_t register_count;
    bool unclamped[GX_LANE_REGISTERS]; /* values may be outside 0..255 */
    gx_lane_register zero;

    /* The lane registers that hold each TEV register; valid where `written` is set. */
    struct gx_rgba_registers registers[GX_TEV_REGISTERS];
    bool written[GX_TEV_REGISTERS][GX_COMPONENTS];
    bool reads_initial_prev; /* a stage reads PREV before any stage writes it */
    uint8_t previous_slot;
    uint32_t last_textured; /* the depth texture's source stage, or GX_TEV_STAGES */
};

static inline gx_lane_register gx_allocate_registers(struct gx_tev_builder *builder, uint32_t count)
{
    builder->register_count += count;
    return (gx_lane_register)(builder->register_count - count);
}

/* The lane register that holds `value` in every lane. Equal constants share one. */
static inline gx_lane_register gx_get_constant_register(struct gx_tev_builder *builder,
                                                        int16_t value)
{
    struct gx_pixel_state *state = builder->state;
    for (uint32_t n = 0; n < state->constant_count; n++)
        if (state->constants[n].value == value)
            return state->constants[n].lane_register;

    const gx_lane_register lane_register = gx_allocate_registers(builder, 1);
    builder->unclamped[lane_register] = value < 0 || value > 255;
    state->constants[state->constant_count++] = (struct gx_constant){lane_register, value};
    return lane_register;
}

static inline struct gx_rgba_registers gx_broadcast_register(gx_lane_register lane_register)
{
    return (struct gx_rgba_registers){{lane_register, lane_register, lane_register, lane_register}};
}

/* Four consecutive lane registers. */
static inline struct gx_rgba_registers gx_get_registers_from(uint32_t first)
{
    return (struct gx_rgba_registers){{(gx_lane_register)first, (gx_lane_register)(first + 1),
                                       (gx_lane_register)(first + 2),
                                       (gx_lane_register)(first + 3)}};
}

/* In decode_lookup.c. `n` is the TEV stage. Call the first for every stage, in order, and the
 * others only if the stage reads the texel or the bump alpha. */
void gx_decode_indirect_transform(struct gx_tev_builder *builder, uint32_t n, uint32_t coord);
/* *texel is not yet swapped. */
enum goldpipe_status gx_decode_texel_input(struct gx_tev_builder *builder, uint32_t n,
                                           struct gx_rgba_registers *texel);
enum goldpipe_status gx_decode_indirect_offsets(struct gx_tev_builder *builder, uint32_t n,
                                                struct gx_indirect_transform *transform);

#endif
