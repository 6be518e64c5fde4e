/* The GX context. The command thread decodes the FIFO (fifo.c) and queues draws (draw.c,
 * queue.c). A flush runs the queued vertex jobs on the thread pool, then the pixel pipeline. */
#ifndef GX_CONTEXT_H
#define GX_CONTEXT_H

#include "base/buffer.h"
#include "gx/command_observer.h"
#include "gx/debug/disassembly.h"
#include "gx/play.h"
#include "gx/queue.h"
#include "gx/recorder.h"
#include "gx/unknown_inputs.h"

/* The maximum display list bytes per frame. It bounds the work of a short stream that calls long
 * lists. */
#define GX_LIST_BYTES_LIMIT (256U << 20)

/* Dirty flags: the state written since `decoded` was last updated. */
enum gx_dirty_flag {
    GX_DIRTY_MATRICES = 1 << 0,
    GX_DIRTY_NORMAL_MATRICES = 1 << 1,
    GX_DIRTY_POST_MATRICES = 1 << 2,
    GX_DIRTY_LIGHTS = 1 << 3,
    GX_DIRTY_VIEWPORT = 1 << 4,
    GX_DIRTY_SETUP = 1 << 5, /* state that gx_vertex_verify reads */
    GX_DIRTY_OTHER = 1 << 6,
    GX_DIRTY_ALL = (1 << 7) - 1,
};

struct goldpipe_gx {
    struct env *env;
    struct env owned_env;        /* the env of a context from goldpipe_gx_create */
    enum goldpipe_status status; /* the first failure of a command */
    struct thread_pool *pool;
    struct gx_pixel_pipeline *pixel_pipeline;
    struct gx_queue *queue;

    struct gx_cp cp;
    struct gx_xf xf;
    struct gx_unknown_xf unknown_xf;
    struct gx_latch latch;
    struct gx_color_history color_history[GX_CHANNELS];

    /* Decoded state. */
    struct gx_layout layouts[GX_VERTEX_FORMATS];
    uint32_t valid_layouts; /* bit n: layouts[n] is up to date */
    uint32_t dirty_flags;   /* gx_dirty_flag */
    uint32_t format;        /* the vertex format of `decoded` */
    struct gx_vertex_state decoded;
    const struct gx_vertex_state *queued; /* its copy in the queue, or NULL */
    const struct gx_pixel_state *pixels;

    /* Per-frame state. */
    uint64_t fed_size;             /* bytes */
    struct buffer partial_command; /* an incomplete command from the previous feed */
    uint64_t list_bytes;
    struct gx_frame_counts counts;
    struct buffer retained_vertices; /* a draw's vertices without the skipped ones */

    struct gx_recorder *recorder; /* or NULL */

    /* For capture players. */
    bool skips_draws;
    uint32_t trace_origin[2]; /* as passed to gx_pixel_set_trace_origin */
    enum goldpipe_status (*before_display_copy)(void *user, struct goldpipe_rect source);
    void *user;
};

/* context.c: feeds the stream up to the update's position, then writes the update. */
enum goldpipe_status gx_feed_until(struct goldpipe_gx *gx, const uint8_t *stream, size_t size,
                                   const struct gx_memory_update *update);

/* fifo.c */
enum goldpipe_status gx_fifo_feed(struct goldpipe_gx *gx, const uint8_t *bytes, size_t size);

/* A run of commands that draw with one set of textures. It ends at an effective BP write or a
 * display list call. `size` excludes that terminating command and `next` includes it. Both equal
 * the input size if the input ends first or contains an invalid command. */
struct gx_command_run {
    size_t size, next;
};
/* Finds the run at the start of `bytes` without executing it. The context must be at a command
 * boundary. */
struct gx_command_run gx_fifo_look_ahead(const struct goldpipe_gx *gx, const uint8_t *bytes,
                                         size_t size);

/* registers.c */
void gx_write_cp(struct goldpipe_gx *gx, uint32_t address, uint32_t value);
void gx_write_xf(struct goldpipe_gx *gx, uint32_t address, uint32_t value);
enum goldpipe_status gx_load_xf(struct goldpipe_gx *gx, uint32_t address, const uint8_t *words,
                                uint32_t count);
enum goldpipe_status gx_load_indexed(struct goldpipe_gx *gx, const uint8_t *command);
enum goldpipe_status gx_load_bp(struct goldpipe_gx *gx, uint32_t command);
/* gx_load_bp without the observer's intercept_copy. */
enum goldpipe_status gx_write_bp(struct goldpipe_gx *gx, uint32_t command);

/* draw.c. Unless `count` is 0, the layout of the draw's format must be up to date. */
enum goldpipe_status gx_submit_draw(struct goldpipe_gx *gx, struct gx_draw_opcode opcode,
                                    const uint8_t *vertices, uint32_t count);
/* gx_submit_draw without the observer's intercept_draw. */
enum goldpipe_status gx_run_draw(struct goldpipe_gx *gx, struct gx_draw_opcode opcode,
                                 const uint8_t *vertices, uint32_t count);
/* Draws everything that is queued. */
enum goldpipe_status gx_flush(struct goldpipe_gx *gx);
/* For a command whose geometry is unknown: makes the scissor rectangle undefined. */
enum goldpipe_status gx_mark_scissor_undefined(struct goldpipe_gx *gx);

#endif
