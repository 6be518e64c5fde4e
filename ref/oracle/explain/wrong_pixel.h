/* The traces that a report shows for a wrong pixel: its own, and that of the geometry behind it. */
#ifndef ORACLE_EXPLAIN_WRONG_PIXEL_H
#define ORACLE_EXPLAIN_WRONG_PIXEL_H

#include "oracle/explain/diff.h"

/* Each text is what `goldpipe explain` prints, with --against if there is a cause. */
struct wrong_pixel_traces {
    struct buffer pixel;
    struct buffer geometry; /* empty if no vertex or triangle is behind the pixel */
    /* The subject of `geometry`: a vertex on GX, a triangle on the N64. */
    struct goldpipe_trace geometry_query;
};

/* `cause` reproduces the backend's image, or is NULL. `options` has a resolved profile. Free the
 * traces after a failure too. Several threads may call it at once. */
enum goldpipe_status explain_wrong_pixel(const struct goldpipe_scene *scene,
                                         const struct goldpipe_options *options, uint32_t x,
                                         uint32_t y, const struct diff_target *cause,
                                         struct wrong_pixel_traces *traces);
void wrong_pixel_traces_free(struct wrong_pixel_traces *traces);

#endif
