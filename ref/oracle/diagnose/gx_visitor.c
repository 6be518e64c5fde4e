/* Intercepts GX draws and copies. */
#include "oracle/diagnose/gx_visitor.h"

#include <assert.h>
#include <stdlib.h>

static uint32_t read_register(struct gx_visitor *visitor, enum gx_unit unit, uint32_t address)
{
    if (unit == UNIT_CP)
        return *gx_cp_find_register(&visitor->gx->cp, address);
    return unit == UNIT_XF ? gx_xf_read_register(&visitor->gx->xf, address) : visitor->bp[address];
}

/* No visited BP register starts a load or a copy, so a write cannot fail. */
static void write_register(struct goldpipe_gx *gx, enum gx_unit unit, uint32_t address,
                           uint32_t value)
{
    if (unit == UNIT_CP)
        gx_write_cp(gx, address, value);
    else if (unit == UNIT_XF)
        gx_write_xf(gx, address, value);
    else
        (void)gx_load_bp(gx, gx_bp_command_encode((struct gx_bp_command){value, address}));
}

void gx_override_register(struct gx_visitor *visitor, enum gx_unit unit, uint32_t address,
                          uint32_t value)
{
    const uint32_t original = read_register(visitor, unit, address);
    if (value == original)
        return;
    assert(visitor->saved_count < COUNT_OF(visitor->saved));
    visitor->saved[visitor->saved_count].unit = unit;
    visitor->saved[visitor->saved_count].address = address;
    visitor->saved[visitor->saved_count++].value = original;
    write_register(visitor->gx, unit, address, value);
}

static void restore_registers(struct gx_visitor *visitor)
{
    for (; visitor->saved_count > 0; visitor->saved_count--) {
        const uint32_t i = visitor->saved_count - 1;
        write_register(visitor->gx, visitor->saved[i].unit, visitor->saved[i].address,
                       visitor->saved[i].value);
    }
}

uint32_t gx_visit_word(struct gx_visitor *visitor, enum gx_visited_register index, uint32_t word,
                       uint32_t live_mask)
{
    return (uint32_t)instrument_visit(visitor->instrument, index, word, live_mask, word);
}

void gx_visit_register(struct gx_visitor *visitor, enum gx_visited_register index,
                       enum gx_unit unit, uint32_t address, uint32_t live_mask,
                       uint32_t sibling_address)
{
    const uint64_t word =
        instrument_visit(visitor->instrument, index, read_register(visitor, unit, address),
                         live_mask, read_register(visitor, unit, sibling_address));
    gx_override_register(visitor, unit, address, (uint32_t)word);
}

static bool begin_visit(struct gx_visitor *visitor, struct goldpipe_gx *gx, uint32_t draw)
{
    visitor->gx = gx;
    visitor->bp = gx_pixel_get_registers(gx->pixel_pipeline);
    return instrument_begin_draw(visitor->instrument, gx->env, draw);
}

/* A mutated vertex format must keep the size of the vertices in the stream. */
static bool update_layout(struct goldpipe_gx *gx, uint32_t format)
{
    const uint32_t size = gx->layouts[format].size;
    if (!bit(gx->valid_layouts, (int)format))
        gx_layout_decode(&gx->cp, format, gx_pixel_get_memory(gx->pixel_pipeline),
                         &gx->layouts[format]);
    return gx->layouts[format].size == size;
}

static enum goldpipe_status intercept_draw(void *user, struct goldpipe_gx *gx,
                                           struct gx_draw_opcode opcode, const uint8_t *vertices,
                                           uint32_t count)
{
    struct gx_visitor *visitor = user;
    bool is_drawn = begin_visit(visitor, gx, gx->counts.draws);

    if (count > 0 && instrument_is_visiting(visitor->instrument, is_drawn)) {
        gx_visit_vertex_state(visitor, opcode);
        gx_visit_pixel_state(visitor);
        opcode = gx_draw_opcode_decode(gx_visit_word(visitor, VISIT_PRIMITIVE,
                                                     gx_draw_opcode_encode(opcode),
                                                     LIVE(gx_draw_opcode, .primitive = 7)));
        visitor->instrument->is_invalid |= !update_layout(gx, opcode.format);
        is_drawn &= !visitor->instrument->is_invalid;
    }
    gx->skips_draws = !is_drawn;
    const enum goldpipe_status status = gx_run_draw(gx, opcode, vertices, count);
    gx->skips_draws = false;
    restore_registers(visitor);
    return status;
}

static uint32_t visit_texture_copy(struct gx_visitor *visitor, uint32_t command)
{
    const struct gx_copy copy = gx_copy_decode(command);
    const bool is_depth = gx_pe_control_decode(visitor->bp[GX_BP_PE_CONTROL]).format == GX_EFB_Z24;
    const enum gx_visited_register color = copy.intensity ? VISIT_INTENSITY_COPY : VISIT_COLOR_COPY;

    visitor->copy_addresses[visitor->copy_count++ % COPY_HISTORY_LENGTH] =
        visitor->bp[GX_BP_COPY_ADDRESS];
    gx_visit_register(visitor, VISIT_COPY_SOURCE, UNIT_BP, GX_BP_COPY_SOURCE, ALL_LIVE,
                      GX_BP_COPY_SOURCE);
    command = gx_visit_word(visitor, is_depth ? VISIT_DEPTH_COPY : color, command, ALL_LIVE);
    return gx_visit_word(visitor, VISIT_COPY, command,
                         LIVE(gx_copy, .clamp_top = true, .clamp_bottom = true, .half_scale = true,
                              .clear = true, .intensity = copy.intensity));
}

static enum goldpipe_status intercept_copy(void *user, struct goldpipe_gx *gx, uint32_t command)
{
    struct gx_visitor *visitor = user;
    begin_visit(visitor, gx, NO_DRAW);

    if (instrument_is_visiting(visitor->instrument, true))
        command = gx_copy_decode(command).to_xfb
                      ? gx_visit_word(visitor, VISIT_COPY, command,
                                      LIVE(gx_copy, .gamma = 3, .y_scale = true, .clear = true))
                      : visit_texture_copy(visitor, command);
    const enum goldpipe_status status = gx_write_bp(gx, command);
    restore_registers(visitor);
    return status;
}

void *gx_create_interceptor(struct instrument *instrument)
{
    struct gx_visitor *visitor = calloc(1, sizeof *visitor);
    if (visitor != NULL) {
        visitor->observer.intercept_draw = intercept_draw;
        visitor->observer.intercept_copy = intercept_copy;
        visitor->observer.user = visitor;
        visitor->instrument = instrument;
    }
    return visitor;
}
