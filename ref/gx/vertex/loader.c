/* The vertex loader: converts the attribute bytes that layout.h describes to batch->input
 * (binary32), batch->vertex_color (u8) and batch->matrix_row.
 * Evidence: documented (GXSetVtxAttrFmt); the expansion of colors is emulator (Dolphin). */
#include "gx/vertex/lanemath.h"

typedef const uint8_t *pointer_lanes[GX_VERTEX_LANES];

/* Sets addresses[i] to the address of vertex i's value, or to `absent` if the layout has no such
 * input. */
static void locate_values(const struct gx_input *input, const uint8_t *absent,
                          const struct gx_vertex_batch *batch, const uint8_t **restrict addresses)
{
    const struct gx_input in = *input;

    if (in.mode == GX_INPUT_NONE) {
        FOR_EACH_LIVE_LANE(i, batch->count)
            addresses[i] = absent;
    } else {
        FOR_EACH_LIVE_LANE(i, batch->count)
            addresses[i] = gx_locate_input(&in, batch->vertex[i]);
    }
}

ALWAYS_INLINE uint32_t read_number(const uint8_t *addresses, enum gx_number_type type, int k)
{
    switch (type) {
    case GX_NUMBER_U8:
        return addresses[k];
    case GX_NUMBER_S8:
        return (uint32_t)sign_extend(addresses[k], 8);
    case GX_NUMBER_U16:
        return load_be16(addresses + 2 * k);
    case GX_NUMBER_S16:
        return (uint32_t)sign_extend(load_be16(addresses + 2 * k), 16);
    default:
        return load_be32(addresses + 4 * k);
    }
}

ALWAYS_INLINE void read_components(f32 *restrict out, const uint8_t *const *addresses,
                                   enum gx_number_type type, int k, int count)
{
    FOR_EACH_LIVE_LANE(i, count)
        out[i] = read_number(addresses[i], type, k);
}

/* out = component k / 2^shift for an integer type. For F32, out = component k, with denormals
 * flushed to zero. Each type has a specialized loop. */
static void load_component(f32 *restrict out, const uint8_t *const *addresses,
                           enum gx_number_type type, int32_t shift, int k, int count)
{
    if (type == GX_NUMBER_F32) {
        read_components(out, addresses, GX_NUMBER_F32, k, count);
        FOR_EACH_LANE(i, count)
            out[i] &= f32_is_zero(out[i]) ? F32_SIGN : UINT32_MAX;
        return;
    }
    if (type == GX_NUMBER_S16)
        read_components(out, addresses, GX_NUMBER_S16, k, count);
    else if (type == GX_NUMBER_U16)
        read_components(out, addresses, GX_NUMBER_U16, k, count);
    else if (type == GX_NUMBER_S8)
        read_components(out, addresses, GX_NUMBER_S8, k, count);
    else
        read_components(out, addresses, GX_NUMBER_U8, k, count);
    FOR_EACH_LANE(i, count)
        out[i] = f32_from_fixed((int32_t)out[i], shift);
}

/* Missing components are 0, including the third component of every texcoord. A missing NBT
 * vector comes from the latch. */
static void load_vector(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                        uint32_t id)
{
    struct gx_input input = state->layout.input[id];
    struct gx_latched_vector absent = {0};
    pointer_lanes addresses;

    if (input.mode == GX_INPUT_NONE && id >= GX_IN_NORMAL && id <= GX_IN_TANGENT) {
        absent = state->latch.vector[id - GX_IN_NORMAL];
        input.type = absent.type;
        input.shift = gx_get_normal_shift(absent.type);
        input.components = 3;
    }
    locate_values(&input, absent.bytes, batch, addresses);
    for (int k = 0; k < 3; k++) {
        if (k < input.components)
            load_component(batch->input[id].c[k], addresses, input.type, input.shift, k,
                           batch->count);
        else
            gx_lanes_fill(batch->input[id].c[k], F32_ZERO, batch->count);
    }
}

/* Components of under 8 bits expand by bit replication, and a missing alpha is 255. A missing
 * color comes from the color history. */
static void load_color(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                       uint32_t channel)
{
    const struct gx_input *input = &state->layout.input[GX_IN_COLOR0 + channel];
    const int count = batch->count;
    const bool absent = input->mode == GX_INPUT_NONE;
    const int size = input->size;
    LANE_ALIGNED uint32_t word[GX_VERTEX_LANES] = {0}; /* red is at the top */
    pointer_lanes addresses;

    locate_values(input, NULL, batch, addresses);
    if (absent) {
        gx_lanes_fill(word, state->absent_color[channel].color, count);
    } else if (size == 4) {
        read_components(word, addresses, GX_NUMBER_F32, 0, count);
    } else {
        FOR_EACH_LIVE_LANE(i, count)
            word[i] = gx_read_color_bits(addresses[i], size);
    }
    for (int c = 0, bit_offset = 0; c < 4; c++) {
        int32_t *restrict out = batch->vertex_color[channel].c[c];
        const int width = gx_get_color_width(absent ? GX_VERTEX_RGBA8 : input->type, c);
        if (width == 0) {
            FOR_EACH_LANE(i, count)
                out[i] = 255;
        } else {
            FOR_EACH_LANE(i, count)
                out[i] = (int32_t)widen_to_8(word[i] << bit_offset >> (32 - width), width);
        }
        bit_offset += width;
    }
}

void gx_load_vertices(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    int offset = 0;
    for (uint32_t remaining = state->layout.matrix_indices; remaining != 0;
         remaining &= remaining - 1, offset++) {
        int32_t *restrict row = batch->matrix_row[__builtin_ctz(remaining)];
        FOR_EACH_LIVE_LANE(i, batch->count)
            row[i] = batch->vertex[i][offset] % GX_XF_MATRIX_ROWS;
    }

    for (uint32_t remaining = state->required.inputs; remaining != 0; remaining &= remaining - 1) {
        const uint32_t id = (uint32_t)__builtin_ctz(remaining);
        if (id >= GX_IN_COLOR0 && id < GX_IN_TEX0)
            load_color(state, batch, id - GX_IN_COLOR0);
        else
            load_vector(state, batch, id);
    }
}
