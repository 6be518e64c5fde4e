/* The images that `explain --view` draws, with their names and legends. */
#ifndef ORACLE_EXPLAIN_VIEWS_H
#define ORACLE_EXPLAIN_VIEWS_H

#include "oracle/scene/scene.h"

struct view {
    const char *name;
    enum goldpipe_view id; /* GOLDPIPE_VIEW_NONE is the colour image */
    struct view_description {
        const char *legend;     /* lines; NULL if the system has no such view */
        const char *index_name; /* what the index selects, or NULL */
        uint32_t index_count;
    } by_system[2]; /* by goldpipe_system */
};

/* NULL past the last. */
const struct view *get_view(size_t index);

/* `request` supplies the view's index, and the draw to stop after. */
enum goldpipe_status view_draw(const struct goldpipe_scene *scene,
                               const struct goldpipe_options *options, const struct view *view,
                               struct goldpipe_trace request, struct goldpipe_image *image);

#endif
