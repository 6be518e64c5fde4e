/* The RDP's state, for this directory, n64/debug and the dump player. */
#ifndef N64_RDP_CONTEXT_H
#define N64_RDP_CONTEXT_H

#include "n64/rdp/deviations.h"
#include "n64/rdp/hazards.h"
#include "n64/rdp/inherited.h"
#include "n64/rdp/observer.h"
#include "n64/rdp/rdp.h"
#include "n64/rdp/scheduler.h"

struct rdp {
    struct env *env;
    struct rdram *rdram;
    struct rdp_registers registers;
    struct rdp_mode mode;
    bool mode_is_current;
    bool mode_uses_noise;
    bool hung;
    bool traces_triangles;                /* GOLDPIPE_TRACE_TRIANGLE refers to triangle commands */
    enum goldpipe_status deferred_status; /* of drawing a pending primitive */

    uint64_t primitive_count;  /* since reset */
    uint32_t draw_count;       /* in this frame */
    uint32_t noise_draw_count; /* in this frame */
    uint32_t triangle_count;   /* in this frame, while it is traced */
    uint32_t max_scissor_y;    /* of this frame, u10.2 */

    struct rdp_pending_primitive pending;
    struct rdp_inherited_state inherited;
    struct rdp_scheduler scheduler;
    struct rdp_observer *observer;
    struct rdp_texture_cache texture_cache;
    struct tmem tmem;
    struct tmem_log tmem_log;
};

/* Draws the pending primitive and the queued ones. */
enum goldpipe_status rdp_flush(struct rdp *rdp);

/* Whether the color image and the scissor that rdp_read_frame requires have been set. */
bool rdp_has_output_image(const struct rdp *rdp);

#endif
