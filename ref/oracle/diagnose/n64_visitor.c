/* Intercepts RDP commands. A mutated register is restored after the primitive. */
#include "oracle/diagnose/n64_visitor.h"

#include <stdlib.h>
#include <string.h>

#include "n64/rdp/context.h"
#include "n64/rdp/usage.h"

struct primitive_visit {
    const struct n64_visitor *visitor;
    struct rdp *rdp;
    uint64_t used_mask;   /* rdp_usage.registers */
    uint32_t saved_count; /* one mutation affects one kind of register */
    uint64_t saved[RDP_TILES];
};

static void visit_register(struct primitive_visit *visit, enum n64_visited_register index,
                           uint32_t register_index, uint64_t live_mask)
{
    const uint64_t word = visit->rdp->registers.commands[register_index];
    if (word == 0 || (visit->used_mask >> register_index & 1) == 0)
        return;
    const uint64_t mutated = n64_visit_word(visit->visitor, index, word, live_mask);
    if (mutated == word)
        return;
    visit->saved[visit->saved_count++] = word;
    rdp_set_register(&visit->rdp->registers, mutated);
    visit->rdp->mode_is_current = false;
}

static uint64_t get_live_modes(const struct rdp_other_modes *other, bool is_textured)
{
    const uint64_t texture_mask = make_bit_range(41, 11);
    const uint64_t lookup_mask = LIVE(rdp_other_modes, .tlut = true, .tlut_ia = other->tlut);
    uint64_t dead_mask = is_textured ? 0 : texture_mask;

    if (other->cycle_type >= RDP_COPY)
        return LIVE(rdp_other_modes, .cycle_type = 3, .alpha_compare = is_textured) |
               (is_textured ? lookup_mask : 0);
    if (other->cycle_type == RDP_1_CYCLE)
        dead_mask |= LIVE(rdp_other_modes, .blend_p1 = 3, .blend_a1 = 3, .blend_m1 = 3,
                          .blend_b1 = 3, .interpolate1 = true);
    return ~(dead_mask | LIVE(rdp_other_modes, .tlut_ia = !other->tlut, .mid_texel = !other->filter,
                              .random_threshold = !other->alpha_compare,
                              .z_mode = other->z_test ? 0 : 3));
}

static void visit_registers(struct primitive_visit *visit, struct rdp_triangle head)
{
    static const struct {
        enum n64_visited_register index;
        enum rdp_opcode opcode;
    } constants[] = {
        {VISIT_PRIM_COLOR, RDP_SET_PRIM_COLOR}, {VISIT_ENV_COLOR, RDP_SET_ENV_COLOR},
        {VISIT_FOG_COLOR, RDP_SET_FOG_COLOR},   {VISIT_BLEND_COLOR, RDP_SET_BLEND_COLOR},
        {VISIT_PRIM_DEPTH, RDP_SET_PRIM_DEPTH}, {VISIT_CONVERT, RDP_SET_CONVERT},
        {VISIT_KEY_R, RDP_SET_KEY_R},           {VISIT_KEY_GB, RDP_SET_KEY_GB},
    };
    const struct rdp_other_modes other = visit->rdp->registers.other;
    const uint64_t first_cycle_mask = LIVE(rdp_combine, 15, 15, 31, 7, 7, 7, 7, 7);
    struct rdp_mode mode;

    rdp_decode_mode(&visit->rdp->registers, head.tile, head.top_level, &mode);
    const struct rdp_usage usage = rdp_get_usage(&mode);
    visit->used_mask = usage.registers;
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        visit_register(visit, constants[i].index, constants[i].opcode, ALL_LIVE);
    for (uint32_t tile = 0; tile < RDP_TILES; tile++) {
        visit_register(visit, VISIT_TILE, tile,
                       ~LIVE(rdp_set_tile, .tile = 7, .palette = other.tlut ? 0 : 15));
        visit_register(visit, VISIT_TILE_SIZE, RDP_TILES + tile, ~LIVE(rdp_tile_size, .tile = 7));
    }
    visit_register(visit, VISIT_OTHER_MODES, RDP_SET_OTHER_MODES,
                   get_live_modes(&other, usage.tiles != 0));
    visit_register(visit, VISIT_COMBINE, RDP_SET_COMBINE,
                   other.cycle_type == RDP_1_CYCLE ? ~first_cycle_mask : ALL_LIVE);
    visit_register(visit, VISIT_RDP_SCISSOR, RDP_SET_SCISSOR,
                   ~LIVE(rdp_scissor, .x1 = 4095, .y1 = 4095));
    visit_register(visit, VISIT_COLOR_IMAGE, RDP_SET_COLOR_IMAGE, LIVE(rdp_image, .size = 3));
}

static enum goldpipe_status
run_visited_primitive(const struct n64_visitor *visitor, struct rdp *rdp, const uint64_t *command,
                      enum goldpipe_status (*run)(struct rdp *, const uint64_t *))
{
    const uint32_t opcode = rdp_get_opcode(command[0]);
    struct primitive_visit visit = {visitor, rdp};
    struct rdp_triangle head = {0};
    uint64_t rectangle[2];

    if (rdp_is_triangle(opcode)) {
        head = rdp_triangle_decode(command[0]);
    } else if (opcode != RDP_FILL_RECTANGLE) {
        head.tile = rdp_rectangle_decode(command[0]).tile;
        rectangle[0] = command[0];
        rectangle[1] = n64_visit_word(visitor, VISIT_RECTANGLE, command[1], ALL_LIVE);
        command = rectangle;
    }
    visit_registers(&visit, head);
    if (visitor->instrument->add_feature != NULL) {
        if (visitor->f3dex != NULL)
            n64_visit_geometry_state(visitor, visitor->f3dex);
        rdp->draw_count++;
        return GOLDPIPE_OK;
    }

    const enum goldpipe_status status = run(rdp, command);
    rdp->mode_is_current &= visit.saved_count == 0;
    while (visit.saved_count > 0)
        rdp_set_register(&rdp->registers, visit.saved[--visit.saved_count]);
    return status;
}

static enum goldpipe_status
intercept_rdp_command(void *user, struct rdp *rdp, const uint64_t *command,
                      enum goldpipe_status (*run)(struct rdp *, const uint64_t *))
{
    const struct n64_visitor *visitor = user;
    const uint32_t opcode = rdp_get_opcode(command[0]);
    const bool is_primitive = rdp_is_primitive(opcode);

    /* A fill is always drawn, since it clears the color and depth for the selected draws. */
    bool is_run = instrument_begin_draw(visitor->instrument, rdp->env,
                                        is_primitive ? rdp->draw_count : NO_DRAW) ||
                  !is_primitive || rdp->registers.other.cycle_type == RDP_FILL;
    if (instrument_is_visiting(visitor->instrument, is_run)) {
        const bool is_ignored = opcode >= FIRST_VISITED_OPCODE &&
                                n64_visit_word(visitor, VISIT_RDP_COMMAND,
                                               opcode - FIRST_VISITED_OPCODE + 1, ALL_LIVE) == 0;
        if (is_primitive && !is_ignored)
            return run_visited_primitive(visitor, rdp, command, run);
        is_run = !is_ignored;
    }
    if (is_run)
        return run(rdp, command);
    rdp->draw_count += is_primitive;
    return GOLDPIPE_OK;
}

void *n64_create_interceptor(struct instrument *instrument)
{
    struct n64_visitor *visitor = calloc(1, sizeof *visitor);
    if (visitor != NULL) {
        visitor->observer.intercept_rdp_command = intercept_rdp_command;
        visitor->observer.intercept_list_command = n64_intercept_list_command;
        visitor->observer.user = visitor;
        visitor->instrument = instrument;
    }
    return visitor;
}
