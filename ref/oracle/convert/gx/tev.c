/* The TEV and indirect stages. */
#include "oracle/convert/gx/describe.h"

#define FIRST_KONST_SELECTOR 12
#define IND_SCALE_BIAS 17

/* Masks of what the stages read. Bit 2n of a register mask is register n's color, and bit 2n + 1
 * its alpha, as in gx_color_input. */
struct dependencies {
    uint32_t read_registers, written_registers;
    uint32_t konst_colors, swap_tables, indirect_matrices;
};

static uint32_t get_operation(struct gx_tev_operation operation)
{
    return operation.bias == GX_BIAS_COMPARE
               ? SDK_TEV_COMP_R8_GT + 2 * operation.scale + operation.subtract
               : operation.subtract;
}

static void describe_operation(struct script *script, uint32_t stage, const char *format,
                               uint32_t word)
{
    const struct gx_tev_operation operation = gx_tev_operation_decode(word);
    const bool compares = operation.bias == GX_BIAS_COMPARE;
    SCRIPT_SET(script, stage, format, stage, get_operation(operation),
               compares ? GX_BIAS_ZERO : operation.bias, compares ? GX_SCALE_1 : operation.scale,
               operation.clamp, operation.destination);
}

static void describe_konst_selector(struct script *script, uint32_t stage, const char *format,
                                    uint32_t selector, struct dependencies *used)
{
    SCRIPT_SET(script, stage, format, stage, selector);
    if (selector >= FIRST_KONST_SELECTOR)
        used->konst_colors |= 1U << selector % GX_TEV_REGISTERS;
}

#define OPERATION_PARAMETERS                                                                       \
    "(%{GXTevStageID}, %{GXTevOp}, %{GXTevBias}, %{GXTevScale}, %{GXBool}, %{GXTevRegID});"

static void describe_combiners(struct gx_describer *describer, uint32_t stage,
                               struct dependencies *used)
{
    struct script *script = describer->script;
    const uint32_t *bp = describer->file->bp;
    const struct gx_tev_color color = gx_tev_color_decode(bp[GX_BP_TEV_COLOR + 2 * stage]);
    const struct gx_tev_alpha alpha = gx_tev_alpha_decode(bp[GX_BP_TEV_ALPHA + 2 * stage]);
    const struct gx_tev_select select = gx_tev_select_decode(bp[GX_BP_TEV_SELECT + stage / 2]);
    const uint32_t color_inputs = 1U << color.a | 1U << color.b | 1U << color.c | 1U << color.d;
    const uint32_t alpha_inputs = 1U << alpha.a | 1U << alpha.b | 1U << alpha.c | 1U << alpha.d;

    /* GXInit sets the combiners of stage 0 only. */
    if (!describer->is_initial || stage == 0) {
        SCRIPT_SET(script, stage, "GXSetTevColorIn(%{GXTevStageID}, %4{GXTevColorArg});", stage,
                   color.a, color.b, color.c, color.d);
        describe_operation(script, stage, "GXSetTevColorOp" OPERATION_PARAMETERS,
                           bp[GX_BP_TEV_COLOR + 2 * stage]);
        SCRIPT_SET(script, stage, "GXSetTevAlphaIn(%{GXTevStageID}, %4{GXTevAlphaArg});", stage,
                   alpha.a, alpha.b, alpha.c, alpha.d);
        describe_operation(script, stage, "GXSetTevAlphaOp" OPERATION_PARAMETERS,
                           bp[GX_BP_TEV_ALPHA + 2 * stage]);
    }
    if (describer->is_initial || bit(color_inputs, GX_COLOR_IN_KONST) ||
        alpha.bias == GX_BIAS_COMPARE)
        describe_konst_selector(script, stage,
                                "GXSetTevKColorSel(%{GXTevStageID}, %{GXTevKColorSel});",
                                stage % 2 != 0 ? select.odd_color : select.even_color, used);
    if (describer->is_initial || bit(alpha_inputs, GX_ALPHA_IN_KONST))
        describe_konst_selector(script, stage,
                                "GXSetTevKAlphaSel(%{GXTevStageID}, %{GXTevKAlphaSel});",
                                stage % 2 != 0 ? select.odd_alpha : select.even_alpha, used);
    SCRIPT_SET(script, stage, "GXSetTevSwapMode(%{GXTevStageID}, %2{GXTevSwapSel});", stage,
               alpha.raster_swap, alpha.texture_swap);
    used->swap_tables |= 1U << alpha.raster_swap | 1U << alpha.texture_swap;

    uint32_t read_registers = bits(color_inputs, GX_COLOR_IN_TEXTURE - 1, 0);
    for (int n = 0; n < GX_TEV_REGISTERS; n++)
        read_registers |= (uint32_t)bit(alpha_inputs, n) << (2 * n + 1);
    used->read_registers |= read_registers & ~used->written_registers;
    used->written_registers |= 1U << 2 * color.destination | 2U << 2 * alpha.destination;
}

static void describe_lookup(struct gx_describer *describer, uint32_t stage,
                            struct dependencies *used)
{
    static const uint32_t channels[] = {SDK_COLOR0A0,    SDK_COLOR1A1,   SDK_COLOR0A0,
                                        SDK_COLOR1A1,    SDK_COLOR_NULL, SDK_ALPHA_BUMP,
                                        SDK_ALPHA_BUMPN, SDK_COLOR_NULL};
    const uint32_t *bp = describer->file->bp;
    const struct gx_tev_order order = gx_tev_order_decode(
        gx_bp_get_slot(bp[GX_BP_TEV_ORDER + stage / 2], stage % 2, GX_TEV_ORDER_BITS));
    const struct gx_ind_command command = gx_ind_command_decode(bp[GX_BP_IND_COMMAND + stage]);

    SCRIPT_SET(describer->script, stage,
               "GXSetTevOrder(%{GXTevStageID}, %{GXTexCoordID}, %{GXTexMapID}, %{GXChannelID});",
               stage, order.texture || order.coord != 0 ? order.coord : SDK_TEXCOORD_NULL,
               order.texture ? order.map : SDK_TEXMAP_NULL, channels[order.raster]);
    if (gx_ind_command_encode(command) == 0) {
        SCRIPT_SET(describer->script, stage, "GXSetTevIndirect|GXSetTevDirect(%{GXTevStageID});",
                   stage);
        return;
    }
    SCRIPT_SET(describer->script, stage,
               "GXSetTevIndirect(%{GXTevStageID}, %{GXIndTexStageID}, %{GXIndTexFormat}, "
               "%{GXIndTexBiasSel}, %{GXIndTexMtxID}, %2{GXIndTexWrap}, %2{GXBool}, "
               "%{GXIndTexAlphaSel});",
               stage, command.stage, command.format, command.bias,
               4 * command.kind + command.matrix, command.wrap_s, command.wrap_t,
               command.add_previous, command.unmodified_lod, command.bump_alpha);
    used->indirect_matrices |= 1U << command.matrix >> 1;
}

static void describe_indirect_stage(struct gx_describer *describer, uint32_t stage)
{
    const uint32_t *bp = describer->file->bp;
    const struct gx_ind_order order =
        gx_ind_order_decode(gx_bp_get_slot(bp[GX_BP_IND_ORDER], stage, GX_IND_ORDER_BITS));
    const struct gx_ind_shift shift = gx_ind_shift_decode(
        gx_bp_get_slot(bp[GX_BP_IND_SHIFT + stage / 2], stage % 2, GX_IND_SHIFT_BITS));

    if (!describer->is_initial)
        SCRIPT_SET(describer->script, stage,
                   "GXSetIndTexOrder(%{GXIndTexStageID}, %{GXTexCoordID}, %{GXTexMapID});", stage,
                   order.coord, order.map);
    SCRIPT_SET(describer->script, stage,
               "GXSetIndTexCoordScale(%{GXIndTexStageID}, %2{GXIndTexScale});", stage, shift.s,
               shift.t);
}

static void describe_indirect_matrix(struct gx_describer *describer, uint32_t index)
{
    uint32_t arguments[8] = {SDK_ITM_0 + index};
    uint32_t scale = 0;

    for (uint32_t i = 0; i < 3; i++) {
        const struct gx_ind_column column =
            gx_ind_column_decode(describer->file->bp[GX_BP_IND_MATRIX + 3 * index + i]);
        arguments[1 + i] = f32_from_fixed(column.top, 10);
        arguments[4 + i] = f32_from_fixed(column.bottom, 10);
        scale |= column.scale_bits << 2 * i;
    }
    arguments[7] = scale - IND_SCALE_BIAS;
    script_set_state(describer->script, index,
                     "GXSetIndTexMtx(%{GXIndTexMtxID}, (f32[2][3]){{%3f}, {%3f}}, %d);", arguments,
                     COUNT_OF(arguments));
}

static uint32_t pack_color(const int16_t *c)
{
    return gx_xf_color_encode((struct gx_xf_color){(uint32_t)c[GX_R], (uint32_t)c[GX_G],
                                                   (uint32_t)c[GX_B], (uint32_t)c[GX_A]});
}

static void describe_register(struct script *script, uint32_t index, const int16_t *c)
{
    if (((c[GX_R] | c[GX_G] | c[GX_B] | c[GX_A]) & ~0xff) == 0)
        SCRIPT_SET(script, index, "GXSetTevColor(%{GXTevRegID}, %c);", index, pack_color(c));
    else
        SCRIPT_SET(script, index,
                   "GXSetTevColor|GXSetTevColorS10(%{GXTevRegID}, (GXColorS10){%4d});", index,
                   (uint32_t)c[GX_R], (uint32_t)c[GX_G], (uint32_t)c[GX_B], (uint32_t)c[GX_A]);
}

static void describe_swap_table(struct gx_describer *describer, uint32_t table)
{
    const uint32_t *words = &describer->file->bp[GX_BP_TEV_SELECT + 2 * table];
    const struct gx_tev_select rg = gx_tev_select_decode(words[0]);
    const struct gx_tev_select ba = gx_tev_select_decode(words[1]);
    SCRIPT_SET(describer->script, table,
               "GXSetTevSwapModeTable(%{GXTevSwapSel}, %4{GXTevColorChan});", table, rg.swap_first,
               rg.swap_second, ba.swap_first, ba.swap_second);
}

void gx_describe_tev(struct gx_describer *describer)
{
    struct script *script = describer->script;
    const struct gx_gen_mode mode = gx_gen_mode_decode(describer->file->bp[GX_BP_GEN_MODE]);
    const uint32_t indirect_count = min_u32(mode.indirect_stages, GX_IND_STAGES);
    const bool is_initial = describer->is_initial;
    struct dependencies used = {0};

    describer->has_initial_prev |= pack_color(describer->file->tev[0]) != 0;
    SCRIPT_SET(script, 0, "GXSetNumIndStages(%n);", indirect_count);
    for (uint32_t i = 0; i < (is_initial ? GX_IND_STAGES : indirect_count); i++)
        describe_indirect_stage(describer, i);
    SCRIPT_SET(script, 0, "GXSetNumTevStages(%n);", mode.last_stage + 1);
    for (uint32_t i = 0; i < (is_initial ? GX_TEV_STAGES : mode.last_stage + 1); i++) {
        describe_lookup(describer, i, &used);
        describe_combiners(describer, i, &used);
    }
    for (uint32_t i = 0; i < GX_TEV_REGISTERS; i++) {
        if (is_initial || bit(used.swap_tables, (int)i))
            describe_swap_table(describer, i);
        if (!is_initial && (used.read_registers >> 2 * i & 3) != 0 &&
            (i > 0 || describer->has_initial_prev))
            describe_register(script, i, describer->file->tev[i]);
        if (bit(used.konst_colors, (int)i))
            SCRIPT_SET(script, i, "GXSetTevKColor(%{GXTevKColorID}, %c);", i,
                       pack_color(describer->file->konst[i]));
        if (bit(used.indirect_matrices, (int)i))
            describe_indirect_matrix(describer, i);
    }
}
