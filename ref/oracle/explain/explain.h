/* Explaining a pixel, a vertex or a triangle of any scene. */
#ifndef ORACLE_EXPLAIN_EXPLAIN_H
#define ORACLE_EXPLAIN_EXPLAIN_H

#include "oracle/explain/tree.h"
#include "oracle/io/json.h"
#include "oracle/scene/scene.h"

/* A trace, and the options that produced it. */
struct explanation {
    struct goldpipe_options options; /* with the profile resolved */
    struct tree tree;
};

/* Renders the selected frame and records the trace that `query` requests. Its callbacks and view
 * are ignored. For a pixel, the last value is its "final color". Free the tree after a failure too.
 */
enum goldpipe_status explain_subject(const struct goldpipe_scene *scene,
                                     const struct goldpipe_options *options,
                                     const struct goldpipe_trace *query,
                                     struct explanation *explanation);

void explanation_add_text(struct buffer *out, const struct goldpipe_scene *scene,
                          const struct explanation *explanation);
/* Adds "profile", "deviations" and "trace" to the open JSON object. */
void explanation_put_json(struct json *json, const struct explanation *explanation);

/* Such as "hardware" or "hardware with q-dropped". */
void explain_add_rules(struct buffer *out, const struct goldpipe_options *options);
/* A line that names the frame or microcode, and the rules. */
void explain_add_heading(struct buffer *out, const struct goldpipe_scene *scene,
                         const struct goldpipe_options *options);
/* Opens a JSON document, with its format, its version and the scene. */
void explain_open_json(struct json *json, const char *format, const struct goldpipe_scene *scene);
void explain_put_rules(struct json *json, const struct goldpipe_options *options);

#endif
