/* A flush: the meshes of all jobs are joined into one list, then each thread draws the whole
 * list within a band of EFB rows. The division into bands does not affect the output. */
#include "base/env.h"
#include "gx/pixel/pipeline_private.h"

/* The maximum keeps a band in the CPU cache; the minimum limits the per-band overhead. */
#define BAND_MAX_ROWS 64
#define BAND_MIN_ROWS 8
#define MAX_BANDS (GX_EFB_HEIGHT / BAND_MIN_ROWS)
#define SMALL_BOX_AREA 512     /* pixels */
#define MIN_PARALLEL_AREA 8192 /* pixels; below this, one thread is faster */

void gx_pixel_add_triangles(struct gx_pixel_pipeline *pipeline, uint32_t worker, uint32_t job,
                            const struct gx_triangles *triangles)
{
    struct gx_mesh *mesh = SELECT_STAGE(pipeline->env->cpu.isa, gx_set_up_mesh)(
        &pipeline->workers[worker].meshes, triangles);
    if (mesh == NULL) {
        pipeline->workers[worker].out_of_memory = true;
        return;
    }
    struct gx_mesh_list *list = &pipeline->jobs[job];
    *(list->last != NULL ? &list->last->next : &list->first) = mesh;
    list->last = mesh;
}

struct flush {
    struct gx_pixel_pipeline *pipeline;
    struct gx_mesh *meshes;
    int32_t top, bottom; /* EFB rows */
    uint64_t area, work;
    int32_t band_tops[MAX_BANDS + 1]; /* the last entry is the end row, exclusive */
};

static int64_t sum_range_lengths(const struct gx_scissor_ranges *ranges)
{
    int64_t extent = 0;
    for (uint32_t n = 0; n < ranges->count; n++)
        extent += ranges->at[n].last - ranges->at[n].first + 1;
    return extent;
}

/* The work budget's cost, in pixels. mesh->area sums bounding boxes, which overestimates large
 * triangles that are thin or mostly outside the scissor. */
static uint64_t estimate_work(const struct gx_mesh *mesh)
{
    if (mesh->area <= (uint64_t)mesh->count * SMALL_BOX_AREA)
        return mesh->area;

    int64_t work = 0;
    for (uint32_t n = 0; n < mesh->count; n++) {
        const struct gx_triangle_positions positions =
            gx_get_triangle_positions(mesh, mesh->triangles[n].vertex);
        const int64_t width =
            gx_get_last_sample(positions.x) - gx_get_first_sample(positions.x) + 1;
        const int64_t height = mesh->triangles[n].bottom - mesh->triangles[n].top + 1;
        const int64_t box = min_i64(width, sum_range_lengths(&mesh->state->columns)) *
                            min_i64(height, sum_range_lengths(&mesh->state->rows));
        work += box / 16 +
                min_i64(box, gx_compute_edges(&positions).area >> (2 * GX_SUBPIXEL_BITS + 1));
    }
    return (uint64_t)work;
}

static void extend_flush(struct flush *flush, const struct gx_mesh *mesh)
{
    flush->area += mesh->area;
    flush->work += estimate_work(mesh);
    for (uint32_t n = 0; n < mesh->state->rows.count; n++) {
        const struct gx_scissor_range rows = mesh->state->rows.at[n];
        const int32_t top = max_i32(rows.first, mesh->top - rows.shift);
        const int32_t bottom = min_i32(rows.last, mesh->bottom - rows.shift);
        if (top <= bottom) {
            flush->top = min_i32(flush->top, top & ~1);
            flush->bottom = max_i32(flush->bottom, bottom | 1);
        }
    }
}

/* Joins the jobs into one list, omitting meshes with no triangles.
 * Rule:     under z freeze, depth comes from the last triangle that was set up without it.
 * Evidence: documented (GXSetCoPlanar). */
static struct flush collect_meshes(struct gx_pixel_pipeline *pipeline, uint32_t job_count)
{
    struct flush flush = {pipeline, .top = GX_EFB_HEIGHT, .bottom = -1};
    struct gx_mesh *first = NULL;
    struct gx_mesh **link = &first;

    for (uint32_t job = 0; job < job_count; job++) {
        for (struct gx_mesh *mesh = pipeline->jobs[job].first; mesh != NULL; mesh = mesh->next) {
            if (mesh->state->z_freeze)
                mesh->depth_plane = pipeline->frozen_plane;
            else if (mesh->has_depth_plane)
                pipeline->frozen_plane = mesh->depth_plane;
            if (mesh->count > 0) {
                extend_flush(&flush, mesh);
                gx_apply_palettes(&pipeline->decoder, mesh->state->writable, mesh->area);
                *link = mesh;
                link = &mesh->next;
            }
        }
        pipeline->jobs[job] = (struct gx_mesh_list){0};
    }
    *link = NULL;
    flush.meshes = first;
    return flush;
}

static void draw_band(void *user, uint32_t band, uint32_t worker)
{
    const struct flush *flush = user;
    struct gx_pixel_pipeline *pipeline = flush->pipeline;
    SELECT_STAGE(pipeline->env->cpu.isa, gx_rasterize_band)
    (&pipeline->workers[worker].batch, flush->meshes, flush->band_tops[band],
     flush->band_tops[band + 1] - 1);
}

/* Fills flush->band_tops and returns the band count. No band splits a 2x2 quad. */
static uint32_t plan_bands(struct flush *flush)
{
    const bool one_band = flush->pipeline->env->trace != NULL || flush->area < MIN_PARALLEL_AREA;
    uint32_t count = 0;

    for (flush->band_tops[0] = flush->top; flush->band_tops[count] <= flush->bottom; count++) {
        const int32_t remaining_rows = flush->bottom + 1 - flush->band_tops[count];
        const int32_t band_height =
            thread_pool_get_band_height(flush->pipeline->worker_count, remaining_rows + 3) / 4 * 4;
        flush->band_tops[count + 1] =
            flush->band_tops[count] +
            (one_band ? remaining_rows : clamp_i32(band_height, BAND_MIN_ROWS, BAND_MAX_ROWS));
    }
    return count;
}

/* The bounding box is aligned outward to 2x2 quads. */
static void extend_bounding_box(struct gx_box *box, struct gx_box drawn)
{
    if (drawn.right >= 0)
        *box = (struct gx_box){
            min_i32(box->left, drawn.left & ~1), max_i32(box->right, drawn.right | 1),
            min_i32(box->top, drawn.top & ~1), max_i32(box->bottom, drawn.bottom | 1)};
}

/* The samples are independent, so each is drawn as an image of its own. A view shows sample 0. */
static void draw_bands(struct flush *flush, uint32_t sample)
{
    struct gx_pixel_pipeline *pipeline = flush->pipeline;
    const struct gx_pixel_state *state = flush->meshes->state;
    const bool observed = state->observed && (sample == 0 || state->view == GOLDPIPE_VIEW_NONE);
    gx_efb_prepare(&pipeline->efb[sample], (uint32_t)flush->bottom + 1);
    for (uint32_t n = 0; n < pipeline->worker_count; n++) {
        struct gx_batch *batch = &pipeline->workers[n].batch;
        batch->efb = &pipeline->efb[sample];
        batch->sample = sample;
        batch->drawn = (struct gx_box){-1, -1, -1, -1};
        batch->observer = observed ? &pipeline->observer : NULL;
    }

    thread_pool_run(pipeline->pool, plan_bands(flush), draw_band, flush);
    for (uint32_t n = 0; n < pipeline->worker_count; n++)
        extend_bounding_box(&pipeline->bounding_box, pipeline->workers[n].batch.drawn);
}

/* Every state of a flush has the same sample count (gx_pixel_needs_flush). */
static enum goldpipe_status draw_samples(struct flush *flush)
{
    struct gx_pixel_pipeline *pipeline = flush->pipeline;
    const uint32_t count = flush->meshes->state->sample_count;
    for (uint32_t sample = pipeline->decoder.efb_sample_count; sample < count; sample++) {
        TRY(env_spend_work(pipeline->env, GX_EFB_PIXELS / LANE_STEP));
        gx_efb_copy(&pipeline->efb[sample], pipeline->efb);
    }
    pipeline->decoder.efb_sample_count = count;
    if (count > 1) /* draw_sample tests every quad of the bounding box */
        TRY(env_spend_work(pipeline->env, 2 * flush->work));
    for (uint32_t sample = 0; sample < count; sample++)
        draw_bands(flush, sample);
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_pixel_draw_jobs(struct gx_pixel_pipeline *pipeline, uint32_t job_count)
{
    struct flush flush = collect_meshes(pipeline, job_count);
    enum goldpipe_status status = env_spend_work(pipeline->env, flush.work);
    if (status == GOLDPIPE_OK && flush.top <= flush.bottom)
        status = draw_samples(&flush);

    bool out_of_memory = false;
    for (uint32_t n = 0; n < pipeline->worker_count; n++) {
        out_of_memory |= pipeline->workers[n].out_of_memory;
        pipeline->workers[n].out_of_memory = false;
        arena_reset(&pipeline->workers[n].meshes);
    }

    if (status == GOLDPIPE_OK && out_of_memory)
        status = env_no_memory(pipeline->env);
    if (status == GOLDPIPE_OK && pipeline->state != NULL &&
        pipeline->state->view == GOLDPIPE_VIEW_TEXTURE)
        status = gx_view_capture_texture(&pipeline->observer, pipeline->state);
    pipeline->state = NULL;
    gx_decoder_reset(&pipeline->decoder);
    return status;
}
