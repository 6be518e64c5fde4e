/* Indirect stages. A GXIndTexMtxID holds a matrix field in its low two bits and a kind above. */
#include "sdk/gx/sdk.h"

#define SCALE_BIAS 17

void sdk_GXSetNumIndStages(struct sdk *sdk, uint32_t count)
{
    sdk_check(sdk, count <= GX_IND_STAGES, "count is %u, outside 0..4", count);
    sdk->shadow.gen_mode.indirect_stages = count % 8;
    sdk->shadow.pending |= SDK_PENDING_GEN_MODE;
}

void sdk_GXSetIndTexOrder(struct sdk *sdk, uint32_t indirect, uint32_t coord, uint32_t map)
{
    struct gx_ind_order *orders = sdk->shadow.ind_order;
    orders[indirect % GX_IND_STAGES].map = sdk_check_nullable_id(sdk, "map", map);
    orders[indirect % GX_IND_STAGES].coord = sdk_check_nullable_id(sdk, "coordinate", coord);
    uint32_t value = 0;
    for (uint32_t i = 0; i < GX_IND_STAGES; i++)
        value |= gx_ind_order_encode(orders[i]) << i * GX_IND_ORDER_BITS;
    sdk_send_bp(sdk, GX_BP_IND_ORDER, value);
    sdk->shadow.pending |= SDK_PENDING_COORD_SCALES;
}

void sdk_GXSetIndTexCoordScale(struct sdk *sdk, uint32_t indirect, uint32_t s, uint32_t t)
{
    indirect %= GX_IND_STAGES;
    sdk->shadow.ind_shift[indirect] = (struct gx_ind_shift){s, t};
    const struct gx_ind_shift *pair = &sdk->shadow.ind_shift[indirect & ~1U];
    sdk_send_bp(sdk, GX_BP_IND_SHIFT + indirect / 2,
                gx_ind_shift_encode(pair[0]) | gx_ind_shift_encode(pair[1]) << GX_IND_SHIFT_BITS);
}

/* Entries are truncated to s1.10, so 1.0 wraps to -1.0. GX_ITM_OFF selects matrix 0 here. */
void sdk_GXSetIndTexMtx(struct sdk *sdk, uint32_t id, const f32 *m, int32_t exponent)
{
    const uint32_t matrix = max_u32(id % 4, 1) - 1;
    const uint32_t scale = (uint32_t)exponent + SCALE_BIAS;
    for (uint32_t i = 0; i < 3; i++) {
        const struct gx_ind_column column = {f32_to_fixed(m[i], 10), f32_to_fixed(m[3 + i], 10),
                                             scale >> 2 * i};
        sdk_send_bp(sdk, GX_BP_IND_MATRIX + 3 * matrix + i, gx_ind_column_encode(column));
    }
}

void sdk_GXSetTevIndirect(struct sdk *sdk, uint32_t stage, uint32_t indirect, uint32_t format,
                          uint32_t bias, uint32_t matrix, uint32_t wrap_s, uint32_t wrap_t,
                          bool add_previous, bool unmodified_lod, uint32_t alpha)
{
    const struct gx_ind_command command = {
        .stage = indirect,
        .format = format,
        .bias = bias,
        .bump_alpha = alpha,
        .matrix = matrix % 4,
        .kind = matrix / 4,
        .wrap_s = wrap_s,
        .wrap_t = wrap_t,
        .unmodified_lod = unmodified_lod,
        .add_previous = add_previous,
    };
    sdk_send_bp(sdk, GX_BP_IND_COMMAND + stage % GX_TEV_STAGES, gx_ind_command_encode(command));
}

/* An 8-bit stage without bump alpha, and with one wrap for both axes. */
static void set_simple_stage(struct sdk *sdk, uint32_t stage, uint32_t indirect, uint32_t bias,
                             uint32_t matrix, uint32_t wrap, bool add_previous)
{
    sdk_GXSetTevIndirect(sdk, stage, indirect, SDK_ITF_8, bias, matrix, wrap, wrap, add_previous,
                         false, SDK_ITBA_OFF);
}

void sdk_GXSetTevDirect(struct sdk *sdk, uint32_t stage)
{
    set_simple_stage(sdk, stage, 0, SDK_ITB_NONE, SDK_ITM_OFF, SDK_ITW_OFF, false);
}

void sdk_GXSetTevIndRepeat(struct sdk *sdk, uint32_t stage)
{
    set_simple_stage(sdk, stage, 0, SDK_ITB_NONE, SDK_ITM_OFF, SDK_ITW_0, true);
}

void sdk_GXSetTevIndWarp(struct sdk *sdk, uint32_t stage, uint32_t indirect, bool biased,
                         bool replace, uint32_t matrix)
{
    set_simple_stage(sdk, stage, indirect, biased ? SDK_ITB_STU : SDK_ITB_NONE, matrix,
                     replace ? SDK_ITW_0 : SDK_ITW_OFF, false);
}

void sdk_GXSetTevIndBumpXYZ(struct sdk *sdk, uint32_t stage, uint32_t indirect, uint32_t matrix)
{
    set_simple_stage(sdk, stage, indirect, SDK_ITB_STU, matrix, SDK_ITW_OFF, false);
}

void sdk_GXSetTevIndBumpST(struct sdk *sdk, uint32_t stage, uint32_t indirect, uint32_t matrix)
{
    if (!sdk_require(sdk, matrix >= SDK_ITM_0 && matrix <= SDK_ITM_2, "the matrix must be %s",
                     "GX_ITM_0..2") ||
        !sdk_require(sdk, stage < GX_TEV_STAGES - 2, "stage is %u, but the call uses three stages",
                     stage))
        return;
    const uint32_t n = matrix - SDK_ITM_0;
    set_simple_stage(sdk, stage, indirect, SDK_ITB_ST, SDK_ITM_S0 + n, SDK_ITW_0, false);
    set_simple_stage(sdk, stage + 1, indirect, SDK_ITB_ST, SDK_ITM_T0 + n, SDK_ITW_0, true);
    set_simple_stage(sdk, stage + 2, indirect, SDK_ITB_NONE, SDK_ITM_OFF, SDK_ITW_OFF, true);
}

static uint32_t get_tile_wrap(struct sdk *sdk, uint32_t size)
{
    for (uint32_t wrap = SDK_ITW_256; wrap <= SDK_ITW_16; wrap++)
        if (size == 512U >> wrap)
            return wrap;
    sdk_check(sdk, false, "the tile size must be 16, 32, 64, 128 or 256, not %u", size);
    return SDK_ITW_OFF;
}

void sdk_GXSetTevIndTile(struct sdk *sdk, uint32_t stage, uint32_t indirect, uint32_t width,
                         uint32_t height, uint32_t spacing_s, uint32_t spacing_t, uint32_t format,
                         uint32_t matrix, uint32_t bias, uint32_t alpha)
{
    const uint32_t wrap_s = get_tile_wrap(sdk, width);
    const uint32_t wrap_t = get_tile_wrap(sdk, height);
    const f32 m[6] = {
        [0] = f32_from_fixed((int32_t)spacing_s, 10), [4] = f32_from_fixed((int32_t)spacing_t, 10)};
    sdk_GXSetIndTexMtx(sdk, matrix, m, 10);
    sdk_GXSetTevIndirect(sdk, stage, indirect, format, bias, matrix, wrap_s, wrap_t, false, true,
                         alpha);
}
