/* The visit of one GX draw or copy. A mutated word is written to its register, and the original
 * is restored afterwards. */
#ifndef ORACLE_DIAGNOSE_GX_VISITOR_H
#define ORACLE_DIAGNOSE_GX_VISITOR_H

#include "gx/context.h"
#include "oracle/diagnose/gx_registers.h"
#include "oracle/diagnose/instrument.h"

#define ALL_LIVE UINT32_MAX
/* LIVE(gx_zmode, .func = 7): the bits of those fields. */
#define LIVE(name, ...) name##_encode((struct name){__VA_ARGS__})

enum gx_unit { UNIT_CP, UNIT_XF, UNIT_BP };

#define COPY_HISTORY_LENGTH 32

struct gx_visitor {
    struct gx_command_observer observer; /* first, so that its address is the allocation's */
    struct instrument *instrument;
    struct goldpipe_gx *gx;
    const uint32_t *bp;

    uint32_t copy_count;
    uint32_t copy_addresses[COPY_HISTORY_LENGTH]; /* a ring of texture copies' destinations */

    /* One mutation affects one kind of register: at most three words for each attribute. */
    uint32_t saved_count;
    struct {
        enum gx_unit unit;
        uint32_t address, value;
    } saved[3 * GX_ATTRIBUTES];
};

/* Sets a register until the end of the draw. */
void gx_override_register(struct gx_visitor *visitor, enum gx_unit unit, uint32_t address,
                          uint32_t value);
/* Visits a word that is not a register as it stands. */
uint32_t gx_visit_word(struct gx_visitor *visitor, enum gx_visited_register index, uint32_t word,
                       uint32_t live_mask);
/* Visits an XF or BP register. `sibling_address` may equal `address`. */
void gx_visit_register(struct gx_visitor *visitor, enum gx_visited_register index,
                       enum gx_unit unit, uint32_t address, uint32_t live_mask,
                       uint32_t sibling_address);

void gx_visit_vertex_state(struct gx_visitor *visitor, struct gx_draw_opcode opcode);
void gx_visit_pixel_state(struct gx_visitor *visitor);

#endif
