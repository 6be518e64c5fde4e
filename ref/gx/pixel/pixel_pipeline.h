/* The GX pixel pipeline: from the BP registers and screen-space triangles to the EFB and its
 * copies. shade.c lists the stages. Triangles are drawn in flushes:
 *
 *   1. For each draw, the command thread calls gx_pixel_capture_state and queues jobs.
 *   2. Any thread runs each job, which calls gx_pixel_add_triangles.
 *   3. The command thread calls gx_pixel_draw_jobs.
 *
 * A captured state references snapshots of its textures and palettes, so later writes to memory,
 * TMEM or most registers need no flush. Only step 2 may run off the command thread. */
#ifndef GX_PIXEL_PIXEL_PIPELINE_H
#define GX_PIXEL_PIXEL_PIPELINE_H

#include <goldpipe/image.h>

#include "base/thread_pool.h"
#include "gx/state/bp.h"
#include "gx/texture/memory.h"

#define GX_EFB_WIDTH 640
#define GX_EFB_HEIGHT 528
#define GX_FLUSH_MAX_JOBS 4096

struct gx_pixel_pipeline;

/* `env` and `pool` must outlive the pipeline. Memory, TMEM, the EFB and the registers start as
 * zeros, except the field mask, which enables both fields. */
enum goldpipe_status gx_pixel_pipeline_create(struct env *env, struct thread_pool *pool, bool wii,
                                              struct gx_pixel_pipeline **pipeline);
void gx_pixel_pipeline_destroy(struct gx_pixel_pipeline *pipeline);

struct gx_memory *gx_pixel_get_memory(struct gx_pixel_pipeline *pipeline);

/* Registers. `command` is the 8-bit address and the 24-bit value, as in the command stream. */

/* The GX_BP_REGISTERS values. The pointer is valid for the pipeline's lifetime. */
const uint32_t *gx_pixel_get_registers(const struct gx_pixel_pipeline *pipeline);
/* Whether queued triangles must be drawn before this write: a copy, or the bounding box. */
bool gx_bp_needs_flush(uint32_t command);
/* Whether this write starts a copy to the XFB; if so, *source is its EFB rectangle. */
bool gx_pixel_starts_display_copy(const struct gx_pixel_pipeline *pipeline, uint32_t command,
                                  struct goldpipe_rect *source);
/* Stores the value under the pending mask, and runs the load or copy that it starts. */
enum goldpipe_status gx_pixel_write_register(struct gx_pixel_pipeline *pipeline, uint32_t command);

/* Loads a capture's initial state: the registers, without starting any load or copy, and TMEM
 * (in Dolphin's layout; `tmem_size` may be 0). Clears the whole EFB. */
void gx_pixel_load_snapshot(struct gx_pixel_pipeline *pipeline,
                            const uint32_t registers[GX_BP_REGISTERS], const uint8_t *tmem,
                            size_t tmem_size);

/* Drawing. */

struct gx_pixel_state;

/* What is unknown about a draw's fragments. */
enum gx_undefined {
    GX_DEFINED,
    GX_UNDEFINED_COLOR, /* their color, alpha and depth texture */
    GX_UNDEFINED_DEPTH, /* their depth too */
};

/* Sets the draw number for diagnostics, and what is unknown about the fragments of the states
 * captured from now on. A caller that passes other than GX_DEFINED has called
 * env_report_undefined. READING_BEST draws such fragments as usual. */
void gx_pixel_begin_draw(struct gx_pixel_pipeline *pipeline, uint32_t draw,
                         enum gx_undefined undefined);

/* For a draw whose geometry is unknown: makes the scissor rectangle undefined, under the write
 * masks. Flush first. It does nothing under READING_BEST. */
enum goldpipe_status gx_pixel_fill_undefined(struct gx_pixel_pipeline *pipeline);

/* Whether a flush is required before the next state capture: to bound memory use, or because
 * the sample count changes. */
bool gx_pixel_needs_flush(const struct gx_pixel_pipeline *pipeline);

/* Decodes the state for a draw, and reports what makes it undefined. Call it for every draw: the
 * result is cached until a register or memory changes. It is valid until the flush. */
enum goldpipe_status gx_pixel_capture_state(struct gx_pixel_pipeline *pipeline,
                                            const struct gx_pixel_state **state);

/* Bit n is set if the state reads color channel n, or texcoord n. Other attributes may be NULL. */
uint32_t gx_state_get_channel_mask(const struct gx_pixel_state *state);
uint32_t gx_state_get_texcoord_mask(const struct gx_pixel_state *state);

/* Triangles after culling and clipping, of either winding. Each vertex array must be readable up
 * to `vertex_count` rounded up to LANE_STEP. No pointer to them is retained. */
struct gx_triangles {
    const struct gx_pixel_state *state;

    uint32_t vertex_count;
    const uint32_t *x, *y;                  /* binary32 pixels, with GX_SCREEN_BIAS */
    const uint32_t *z;                      /* binary32, 0..2^24 - 1 */
    const uint32_t *inverse_w;              /* binary32 */
    const int32_t *color[GX_CHANNELS][4];   /* R, G, B, A: 0..255 */
    const uint32_t *texcoord[GX_COORDS][3]; /* binary32 s, t, q, before scaling */

    uint32_t count;
    const uint16_t (*indices)[3]; /* three vertices per triangle */

    /* For z freeze: the last triangle here that was not trivially rejected, even if it was culled.
     * NULL if there is none. */
    const uint16_t *last_plane;

    /* For traces. */
    uint32_t draw;
    struct goldpipe_place location; /* of the draw */
    const uint32_t *numbers;        /* each triangle's number in the frame, or NULL */
    const uint32_t *bump_offset[2]; /* binary32 dS and dT of each vertex, or NULL */
    const int32_t *handedness;      /* of each vertex: 1 right, -1 left, 0 no basis; or NULL */
};

/* Sets up `triangles` and appends them to job `job`, which is below GX_FLUSH_MAX_JOBS. One job's
 * calls must come from one `worker`, in drawing order. The flush reports a failed allocation. */
void gx_pixel_add_triangles(struct gx_pixel_pipeline *pipeline, uint32_t worker, uint32_t job,
                            const struct gx_triangles *triangles);

/* Draws jobs 0..job_count - 1 in order, then frees them and every captured state. */
enum goldpipe_status gx_pixel_draw_jobs(struct gx_pixel_pipeline *pipeline, uint32_t job_count);

/* Results. Flush first. */

/* GOLDPIPE_XFB ignores `rect`, and so do the views of TMEM and of a texture. */
enum goldpipe_status gx_pixel_read_plane(struct gx_pixel_pipeline *pipeline,
                                         enum goldpipe_plane plane, struct goldpipe_rect rect,
                                         struct goldpipe_image *image);

/* Left, right, top and bottom, inclusive. */
void gx_pixel_get_bounding_box(const struct gx_pixel_pipeline *pipeline, uint32_t box[4]);

/* For a pixel trace: `vertices` has three vertex numbers for each triangle from `first_triangle`
 * on. It must stay valid until the flush. gx/debug implements this. */
void gx_pixel_set_traced_vertices(struct gx_pixel_pipeline *pipeline, uint32_t first_triangle,
                                  const uint32_t *vertices);

/* Sets the EFB position that a trace's pixel coordinates are relative to. Initially (0, 0). */
void gx_pixel_set_trace_origin(struct gx_pixel_pipeline *pipeline, uint32_t x, uint32_t y);

#endif
