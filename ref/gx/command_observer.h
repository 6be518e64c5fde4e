/* The GX type of env.command_observer: callbacks that see the context at each draw and copy.
 * Any of them may be NULL. */
#ifndef GX_COMMAND_OBSERVER_H
#define GX_COMMAND_OBSERVER_H

#include "gx/vertex/layout.h"

struct goldpipe_gx;

struct gx_observed_draw {
    struct gx_draw_opcode opcode;
    const struct gx_layout *layout;
    const uint8_t *vertices; /* without the skipped ones; every index is inside memory */
    uint32_t count;          /* at least 1 */
};

struct gx_command_observer {
    enum goldpipe_status (*before_draw)(void *user, struct goldpipe_gx *gx,
                                        const struct gx_observed_draw *draw);
    void (*after_copy)(void *user, const struct goldpipe_gx *gx);
    void (*after_snapshot)(void *user, const struct goldpipe_gx *gx); /* of a FIFO log */
    void *user;

    /* These run in place of the command. They call gx_run_draw and gx_write_bp. */
    enum goldpipe_status (*intercept_draw)(void *user, struct goldpipe_gx *gx,
                                           struct gx_draw_opcode opcode, const uint8_t *vertices,
                                           uint32_t count);
    enum goldpipe_status (*intercept_copy)(void *user, struct goldpipe_gx *gx, uint32_t command);
};

#endif
