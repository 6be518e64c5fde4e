/* TEV stages, registers and constants. */
#include "sdk/gx/sdk.h"

void sdk_GXSetNumTevStages(struct sdk *sdk, uint32_t count)
{
    sdk_check(sdk, count - 1 < GX_TEV_STAGES, "count is %u, outside 1..16", count);
    sdk->shadow.gen_mode.last_stage = (count - 1) % GX_TEV_STAGES;
    sdk->shadow.pending |= SDK_PENDING_GEN_MODE;
}

static enum gx_raster_source get_raster_source(struct sdk *sdk, uint32_t channel)
{
    sdk_check(sdk, channel <= SDK_ALPHA_BUMPN || channel == SDK_COLOR_NULL,
              "%u is not a GXChannelID", channel);
    return channel <= SDK_COLOR1A1      ? GX_RASTER_CHANNEL_0 + channel % 2
           : channel == SDK_ALPHA_BUMP  ? GX_RASTER_BUMP
           : channel == SDK_ALPHA_BUMPN ? GX_RASTER_BUMP_WIDENED
                                        : GX_RASTER_ZERO;
}

uint32_t sdk_check_nullable_id(struct sdk *sdk, const char *name, uint32_t id)
{
    sdk_check(sdk, id < 8 || id == SDK_TEXMAP_NULL, "%s %u is neither in 0..7 nor NULL", name, id);
    return id < 8 ? id : 0;
}

void sdk_GXSetTevOrder(struct sdk *sdk, uint32_t stage, uint32_t coord, uint32_t map,
                       uint32_t channel)
{
    stage %= GX_TEV_STAGES;
    const uint32_t map_id = map & ~(uint32_t)SDK_TEX_DISABLE;
    sdk->shadow.stage[stage].order = (struct gx_tev_order){
        .map = sdk_check_nullable_id(sdk, "map", map_id),
        .coord = sdk_check_nullable_id(sdk, "coordinate", coord),
        .texture = map == map_id && map != SDK_TEXMAP_NULL,
        .raster = get_raster_source(sdk, channel),
    };
    sdk->shadow.stage[stage].scales_coord = map_id < GX_MAPS && coord < GX_COORDS;
    sdk->shadow.pending |= SDK_PENDING_COORD_SCALES;

    const struct sdk_stage *pair = &sdk->shadow.stage[stage & ~1U];
    sdk_send_bp(sdk, GX_BP_TEV_ORDER + stage / 2,
                gx_tev_order_encode(pair[0].order) | gx_tev_order_encode(pair[1].order)
                                                         << GX_TEV_ORDER_BITS);
}

static struct sdk_stage *get_stage(struct sdk *sdk, uint32_t stage)
{
    return &sdk->shadow.stage[stage % GX_TEV_STAGES];
}

static void send_color(struct sdk *sdk, uint32_t stage)
{
    const struct sdk_stage *settings = get_stage(sdk, stage);
    sdk_send_bp(sdk, GX_BP_TEV_COLOR + 2 * (stage % GX_TEV_STAGES),
                gx_tev_color_encode(settings->color) |
                    gx_tev_operation_encode(settings->color_operation));
}

static void send_alpha(struct sdk *sdk, uint32_t stage)
{
    const struct sdk_stage *settings = get_stage(sdk, stage);
    sdk_send_bp(sdk, GX_BP_TEV_ALPHA + 2 * (stage % GX_TEV_STAGES),
                gx_tev_alpha_encode(settings->alpha) |
                    gx_tev_operation_encode(settings->alpha_operation));
}

void sdk_GXSetTevColorIn(struct sdk *sdk, uint32_t stage, uint32_t a, uint32_t b, uint32_t c,
                         uint32_t d)
{
    get_stage(sdk, stage)->color = (struct gx_tev_color){.a = a, .b = b, .c = c, .d = d};
    send_color(sdk, stage);
}

void sdk_GXSetTevAlphaIn(struct sdk *sdk, uint32_t stage, uint32_t a, uint32_t b, uint32_t c,
                         uint32_t d)
{
    struct gx_tev_alpha *alpha = &get_stage(sdk, stage)->alpha;
    alpha->a = a;
    alpha->b = b;
    alpha->c = c;
    alpha->d = d;
    send_alpha(sdk, stage);
}

/* A comparison reuses the bias and scale fields. */
static struct gx_tev_operation make_operation(uint32_t op, uint32_t bias, uint32_t scale,
                                              bool clamp, uint32_t destination)
{
    const bool compares = op > SDK_TEV_SUB;
    return (struct gx_tev_operation){
        .bias = compares ? GX_BIAS_COMPARE : bias,
        .subtract = op % 2 != 0,
        .clamp = clamp,
        .scale = compares ? op / 2 : scale,
        .destination = destination,
    };
}

void sdk_GXSetTevColorOp(struct sdk *sdk, uint32_t stage, uint32_t op, uint32_t bias,
                         uint32_t scale, bool clamp, uint32_t destination)
{
    get_stage(sdk, stage)->color_operation = make_operation(op, bias, scale, clamp, destination);
    send_color(sdk, stage);
}

void sdk_GXSetTevAlphaOp(struct sdk *sdk, uint32_t stage, uint32_t op, uint32_t bias,
                         uint32_t scale, bool clamp, uint32_t destination)
{
    get_stage(sdk, stage)->alpha_operation = make_operation(op, bias, scale, clamp, destination);
    send_alpha(sdk, stage);
}

/* The texture is combined with the raster color in stage 0, and with PREV after that. */
void sdk_GXSetTevOp(struct sdk *sdk, uint32_t stage, uint32_t mode)
{
    const uint32_t c = stage == 0 ? SDK_CC_RASC : SDK_CC_CPREV;
    const uint32_t a = stage == 0 ? SDK_CA_RASA : SDK_CA_APREV;
    const uint32_t no_c = SDK_CC_ZERO;
    const uint32_t no_a = SDK_CA_ZERO;
    const uint32_t inputs[][8] = {
        [SDK_MODULATE] = {no_c, SDK_CC_TEXC, c, no_c, no_a, SDK_CA_TEXA, a, no_a},
        [SDK_DECAL] = {c, SDK_CC_TEXC, SDK_CC_TEXA, no_c, no_a, no_a, no_a, a},
        [SDK_BLEND] = {c, SDK_CC_ONE, SDK_CC_TEXC, no_c, no_a, SDK_CA_TEXA, a, no_a},
        [SDK_REPLACE] = {no_c, no_c, no_c, SDK_CC_TEXC, no_a, no_a, no_a, SDK_CA_TEXA},
        [SDK_PASSCLR] = {no_c, no_c, no_c, c, no_a, no_a, no_a, a},
    };
    if (mode >= COUNT_OF(inputs))
        return;
    const uint32_t *in = inputs[mode];
    struct sdk_stage *settings = get_stage(sdk, stage);
    settings->color_operation = settings->alpha_operation =
        (struct gx_tev_operation){.clamp = true};
    sdk_GXSetTevColorIn(sdk, stage, in[0], in[1], in[2], in[3]);
    sdk_GXSetTevAlphaIn(sdk, stage, in[4], in[5], in[6], in[7]);
}

/* The SDK repeats a register's second word, to fill the pipeline behind it. */
static void send_register(struct sdk *sdk, uint32_t id, const uint32_t rgba[4], bool konst)
{
    const struct gx_tev_register_ra ra = {(int32_t)rgba[0], (int32_t)rgba[3], konst};
    const struct gx_tev_register_bg bg = {(int32_t)rgba[2], (int32_t)rgba[1], konst};
    id %= GX_TEV_REGISTERS;
    sdk_send_bp(sdk, GX_BP_TEV_REGISTER_RA + 2 * id, gx_tev_register_ra_encode(ra));
    for (int i = 0; i < (konst ? 1 : 3); i++)
        sdk_send_bp(sdk, GX_BP_TEV_REGISTER_BG + 2 * id, gx_tev_register_bg_encode(bg));
}

void sdk_GXSetTevColor(struct sdk *sdk, uint32_t id, uint32_t color)
{
    const struct gx_xf_color c = gx_xf_color_decode(color);
    send_register(sdk, id, (const uint32_t[]){c.red, c.green, c.blue, c.alpha}, false);
}

void sdk_GXSetTevKColor(struct sdk *sdk, uint32_t id, uint32_t color)
{
    const struct gx_xf_color c = gx_xf_color_decode(color);
    send_register(sdk, id, (const uint32_t[]){c.red, c.green, c.blue, c.alpha}, true);
}

void sdk_GXSetTevColorS10(struct sdk *sdk, uint32_t id, const uint32_t *color)
{
    for (int i = 0; i < 4; i++) {
        const int32_t value = sign_extend(color[i], 16);
        sdk_check(sdk, value == sign_extend(color[i], 11), "%d is not in -1024..1023", value);
    }
    send_register(sdk, id, color, false);
}

static struct gx_tev_select *get_select(struct sdk *sdk, uint32_t stage)
{
    return &sdk->shadow.select[stage % GX_TEV_STAGES / 2];
}

static void send_select(struct sdk *sdk, const struct gx_tev_select *select)
{
    sdk_send_bp(sdk, GX_BP_TEV_SELECT + (uint32_t)(select - sdk->shadow.select),
                gx_tev_select_encode(*select));
}

void sdk_GXSetTevKColorSel(struct sdk *sdk, uint32_t stage, uint32_t selector)
{
    struct gx_tev_select *select = get_select(sdk, stage);
    *(stage % 2 == 0 ? &select->even_color : &select->odd_color) = selector;
    send_select(sdk, select);
}

void sdk_GXSetTevKAlphaSel(struct sdk *sdk, uint32_t stage, uint32_t selector)
{
    struct gx_tev_select *select = get_select(sdk, stage);
    *(stage % 2 == 0 ? &select->even_alpha : &select->odd_alpha) = selector;
    send_select(sdk, select);
}

void sdk_GXSetTevSwapMode(struct sdk *sdk, uint32_t stage, uint32_t raster, uint32_t texture)
{
    get_stage(sdk, stage)->alpha.raster_swap = raster;
    get_stage(sdk, stage)->alpha.texture_swap = texture;
    send_alpha(sdk, stage);
}

void sdk_GXSetTevSwapModeTable(struct sdk *sdk, uint32_t table, uint32_t red, uint32_t green,
                               uint32_t blue, uint32_t alpha)
{
    struct gx_tev_select *pair = &sdk->shadow.select[2 * (table % SDK_MAX_TEVSWAP)];
    pair[0].swap_first = red;
    pair[0].swap_second = green;
    pair[1].swap_first = blue;
    pair[1].swap_second = alpha;
    send_select(sdk, &pair[0]);
    send_select(sdk, &pair[1]);
}
