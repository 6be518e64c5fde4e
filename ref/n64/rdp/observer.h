/* The hooks that the RDP calls for traces and views. n64/debug implements them. Apart from the
 * observer's life cycle, they are called only while env->trace is set. */
#ifndef N64_RDP_OBSERVER_H
#define N64_RDP_OBSERVER_H

#include "n64/rdp/pixel/stages.h"
#include "n64/rdp/rdp.h"

/* NULL if out of memory. The arguments must outlive the observer. */
struct rdp_observer *rdp_observer_create(struct env *env, const struct rdram *rdram,
                                         const struct tmem_log *log);
/* `observer` may be NULL. */
void rdp_observer_destroy(struct rdp_observer *observer);
/* Frees and clears the per-frame state. */
void rdp_observer_reset(struct rdp_observer *observer);
/* See rdp_set_output_image_hint. */
void rdp_observer_set_output_image(struct rdp_observer *observer, struct rdp_surface image);

/* Disassembly. rdp_observe_command opens the command's group and writes its fields; the caller
 * closes the group. rdp_observe_mode runs for the first primitive after a state change. */
void rdp_observe_command(const struct env *env, const uint64_t *command, uint32_t draw_number);
void rdp_observe_mode(struct env *env, const struct rdp_registers *registers,
                      const struct rdp_mode *mode, const struct tmem_log *log);
void rdp_observe_load(struct env *env, const struct tmem_load *load);

/* Before a primitive is drawn. Sets `skip` if it comes after the trace's last_draw. */
enum goldpipe_status rdp_observe_primitive(struct rdp_observer *observer,
                                           const struct rdp_primitive *primitive, bool *skip);

/* After the whole of rdp->pending has been drawn or skipped. */
void rdp_observe_drawn_primitive(struct rdp *rdp);

/* After the pixels have been written to RDRAM. rdp_observe_batch may overwrite batch->taps. */
void rdp_observe_batch(struct rdp_observer *observer, struct rdp_batch *batch);
void rdp_observe_fill(struct rdp_observer *observer, const struct rdp_batch *batch, int32_t x,
                      int32_t y, int32_t count);
void rdp_observe_copy(struct rdp_observer *observer, const struct rdp_batch *batch,
                      const struct rdp_copy_group *group);

/* At the end of a frame. A pixel trace ends with the pixel's final value, unless its last fragment
 * already reported that value. */
void rdp_observe_output_image(struct rdp_observer *observer, const struct rdp_surface *image);
/* Renders env->trace->view. `width` and `height` are those of the output image. */
enum goldpipe_status rdp_render_view(struct rdp *rdp, uint32_t width, uint32_t height,
                                     struct goldpipe_image *image);

#endif
