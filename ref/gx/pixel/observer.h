/* The hooks through which a pixel trace or a view reads the stages; gx/debug implements them.
 * While either is active a batch holds one triangle, so at most one lane is the traced pixel. */
#ifndef GX_PIXEL_OBSERVER_H
#define GX_PIXEL_OBSERVER_H

#include "gx/pixel/batch.h"

struct gx_copy_job;

struct gx_observer {
    struct env *env;
    const struct gx_memory *memory; /* as at the draw, since a traced draw is flushed at once */
    const struct gx_tmem *tmem;
    uint32_t origin_x, origin_y; /* the image's top left pixel in the EFB */

    uint32_t first_triangle; /* see gx_pixel_set_traced_vertices */
    const uint32_t *triangle_vertices;

    uint32_t stage;                /* the current TEV stage, or GX_TEV_STAGES */
    struct goldpipe_image texture; /* for GOLDPIPE_VIEW_TEXTURE */
    gx_words lanes;                /* each fragment's view color */
    uint32_t view[GX_EFB_PIXELS];  /* colors; for overdraw, fragment counts */
};

void gx_observe_fragments(struct gx_batch *batch);
void gx_observe_attributes(struct gx_batch *batch);

/* The first two open a trace group, which gx_observe_end or gx_observe_combiners closes. */
void gx_observe_indirect_stage(struct gx_batch *batch, uint32_t number);
void gx_observe_stage(struct gx_batch *batch, uint32_t number);
void gx_observe_end(struct gx_batch *batch);
void gx_observe_combiners(struct gx_batch *batch, uint32_t number);

/* Opens a trace group for one sample of an anisotropic filter; gx_observe_end closes it. */
void gx_observe_probe(struct gx_batch *batch, int32_t probe);

/* Called at the start of a lookup, after each mip level, and with the filtered texel. */
void gx_observe_lookup(struct gx_batch *batch, const struct gx_lookup *lookup);
void gx_observe_level(struct gx_batch *batch, const struct gx_lookup *lookup, int32_t level_offset);
void gx_observe_texel(struct gx_batch *batch, const struct gx_lookup *lookup);

/* The first two are called before a test, and the third after either. */
void gx_observe_alpha_test(struct gx_batch *batch);
void gx_observe_depth_test(struct gx_batch *batch, const int32_t *z);
void gx_observe_test_result(struct gx_batch *batch, const char *test);

void gx_observe_depth_texture(struct gx_batch *batch);
void gx_observe_fog(struct gx_batch *batch);
void gx_observe_write(struct gx_batch *batch);

/* Called after every clear, even if no trace is active. */
void gx_observe_clear(struct gx_observer *observer, const struct gx_copy_job *job);

/* Fills GX_VIEW_CHANNEL of a mesh's vertices. */
void gx_view_color_vertices(const struct gx_mesh *mesh, const struct gx_triangles *triangles);

/* Called after a flush: copies the texture that GOLDPIPE_VIEW_TEXTURE shows. */
enum goldpipe_status gx_view_capture_texture(struct gx_observer *observer,
                                             const struct gx_pixel_state *state);

/* Fails unless env->trace requests a view that GX supports. */
enum goldpipe_status gx_view_check(struct env *env);
/* Converts an image of gx_observer.view values to colors, in place. */
void gx_view_finish(const struct env *env, struct goldpipe_image *image);
enum goldpipe_status gx_view_texture(const struct gx_observer *observer,
                                     struct goldpipe_image *image);
enum goldpipe_status gx_view_tmem(struct env *env, const struct gx_tmem *tmem,
                                  struct goldpipe_image *image);

#endif
