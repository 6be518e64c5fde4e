/* The RDP. Primitives are queued and drawn later; rdram_map_read and rdram_map_write first flush
 * those that overlap their range. */
#ifndef N64_RDP_RDP_H
#define N64_RDP_RDP_H

#include <goldpipe/scene.h>

#include "base/env.h"
#include "n64/rdp/commands.h"
#include "n64/rdram/rdram.h"

struct rdp;

/* `env` and `rdram` must outlive the RDP, which installs rdram->flush_hook. */
enum goldpipe_status rdp_create(struct env *env, struct rdram *rdram, struct rdp **result);
void rdp_destroy(struct rdp *rdp);

/* Runs one command of rdp_get_command_length() 64-bit words. Diagnostics and traces refer to
 * env->logger.location. After GOLDPIPE_HANG, every further command returns that status.
 *
 * With a trace, a primitive is drawn before the next one or the next load. The RDP reports the
 * subject PIXEL and obeys `stop`. For COMMANDS it writes one group, named after the command and
 * containing its warnings, inside the caller's open group. It ignores the other subjects. */
enum goldpipe_status rdp_run_command(struct rdp *rdp, const uint64_t *command);

/* The number of primitives so far in this frame, which is the next draw number. */
uint32_t rdp_get_draw_count(const struct rdp *rdp);

/* Starts a frame: resets the draw count, the views, and the scissor bottom that determines the
 * output image's height. Registers, TMEM and RDRAM are retained. rdp_create implies it. */
void rdp_begin_frame(struct rdp *rdp);

/* Optional, for a pixel trace: the last Set Color Image of this frame, if it is known in
 * advance. The trace then follows that pixel's address, and omits fragments of other images. */
void rdp_set_output_image_hint(struct rdp *rdp, uint64_t set_color_image);

/* For a capture that starts in the middle of a program, where the registers and TMEM hold what
 * earlier tasks left. From now on, a read of state that no command has set is reported, and the
 * pixels that depend on it are undefined.
 *
 * `run_prepass` is called at the first such read. It should run the same commands on another RDP
 * and pass that to rdp_inherit_final_state. `height` is that of the output image, or 0. */
struct rdp_state_source {
    enum goldpipe_status (*run_prepass)(void *user);
    void *user;
    uint32_t height;
};
void rdp_enable_inherited_state(struct rdp *rdp, struct rdp_state_source source);
void rdp_inherit_final_state(struct rdp *rdp, const struct rdp *prepass);

/* Fills the planes COLOR, DEPTH and VIEW, raw_color and raw_depth of an empty `frame`, as
 * selected by `outputs`. The output image is the last color image, down to the frame's lowest
 * scissor edge; a nonzero `width` or `height` overrides its size. The caller renders
 * GOLDPIPE_VIEW_REJECTION_BOX. After a failure the frame is empty. */
enum goldpipe_status rdp_read_frame(struct rdp *rdp, uint32_t outputs, uint32_t width,
                                    uint32_t height, struct goldpipe_frame *frame);

#endif
