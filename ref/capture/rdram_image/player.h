/* Plays display lists from an image of RDRAM: a capture, or what a vector assembles to. */
#ifndef CAPTURE_RDRAM_IMAGE_PLAYER_H
#define CAPTURE_RDRAM_IMAGE_PLAYER_H

#include "base/env.h"
#include "base/playback.h"
#include "n64/f3dex/microcode.h"
#include "n64/rsp/task.h"

struct n64_task {
    struct rsp_task header;              /* a model uses only the list's address */
    const struct f3dex_microcode *model; /* or NULL for the interpreter */
};

struct n64_program {
    const uint8_t *rdram; /* big-endian, from address 0; the rest of memory is zero */
    size_t size;
    bool was_byte_swapped; /* in its file, for the hint in an error */
    const struct f3dex_microcode *microcode;
    const uint32_t *tasks;                 /* the address of each task's display list */
    const struct n64_task *captured_tasks; /* unless NULL, it replaces `microcode` and `tasks` */
    size_t task_count;
    bool starts_at_reset; /* otherwise the RDP has the unknown state of earlier tasks */
};

/* Runs the tasks in order, and passes the result to the playback's sink as frame 0. Locations are
 * GOLDPIPE_ADDRESS, so env->logger.lines can map a command's address to a vector line. */
enum goldpipe_status n64_play_program(struct env *env, const struct n64_program *program,
                                      const struct playback *playback);

/* The outcome of running a program without drawing and without diagnostics. */
struct n64_dry_run {
    enum goldpipe_status status;
    uint32_t draw_count;
    uint64_t color_image; /* the last Set Color Image, or 0 */
    uint64_t spent_work;
};

struct n64_dry_run n64_run_dry(const struct n64_program *program);

#endif
