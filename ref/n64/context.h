/* The N64 context, for callers inside the library. */
#ifndef N64_CONTEXT_H
#define N64_CONTEXT_H

#include <goldpipe/n64.h>

#include "base/buffer.h"
#include "n64/f3dex/f3dex.h"
#include "n64/rdp/rdp.h"
#include "n64/rsp/task.h"

struct goldpipe_n64 {
    struct env *env;
    struct env own_env; /* for a context of the public API */
    struct f3dex *f3dex;
    struct rdp *rdp;
    struct rdram rdram;

    uint64_t command[RDP_COMMAND_MAX_WORD64S]; /* an incomplete RDP command */
    size_t pending_word_count;
    uint64_t fed_size; /* bytes passed to goldpipe_n64_feed_rdp */

    uint64_t color_image; /* the last Set Color Image, or 0 */
    bool recording;
    struct buffer recorded; /* every RDP command, as big-endian words */

    /* Appended to the error for a list that is valid only in the opposite byte order. */
    const char *byte_order_hint;
};

/* Like goldpipe_n64_create, on the caller's env, which must outlive the context. */
enum goldpipe_status n64_create(struct env *env, struct goldpipe_n64 **n64);

/* Looks a microcode up. The error for an unknown name lists the known ones. */
enum goldpipe_status n64_find_microcode(struct logger *logger, const char *name,
                                        const struct f3dex_microcode **microcode);

enum goldpipe_status n64_run_task(struct goldpipe_n64 *n64, const struct f3dex_microcode *microcode,
                                  uint32_t address);

/* interpreter.c. Runs the microcode that `task` points to, on an RSP in its zero state. */
enum goldpipe_status n64_interpret_task(struct goldpipe_n64 *n64, const struct rsp_task *task);

/* Like rdp_read_frame, with the view of the rejection box. */
enum goldpipe_status n64_read_frame(struct goldpipe_n64 *n64, uint32_t outputs, uint32_t width,
                                    uint32_t height, struct goldpipe_frame *frame);

/* encoding.c. Fails with a hint if the list is invalid for `microcode`, but valid for the other
 * generation, for Fast3D, or with its bytes swapped. */
enum goldpipe_status n64_check_encoding(struct goldpipe_n64 *n64,
                                        const struct f3dex_microcode *microcode, uint32_t address);

#endif
