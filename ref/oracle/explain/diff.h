/* The difference between two explanations of one subject under different rules. */
#ifndef ORACLE_EXPLAIN_DIFF_H
#define ORACLE_EXPLAIN_DIFF_H

#include "oracle/explain/explain.h"

/* What differs in the second explanation: the profile, or else one toggled rule. */
struct diff_target {
    enum goldpipe_profile profile; /* GOLDPIPE_PROFILE_OF_SCENE selects `rule_index` */
    size_t rule_index;
};

/* Calls explain_subject twice. If `target` is a profile, sides[0] uses the other profile. `sides`
 * must be zero on entry; free both trees after a failure too. */
enum goldpipe_status explain_both_sides(const struct goldpipe_scene *scene,
                                        struct goldpipe_options options,
                                        const struct goldpipe_trace *query,
                                        struct diff_target target, struct explanation sides[2]);

/* Sets `index` to the number of nodes of sides[0] before the first difference, or to TREE_NO_NODE
 * if the traces agree. */
enum goldpipe_status diff_find_first(const struct explanation sides[2], size_t *index);

/* Appends both traces as a unified diff, then the first and the last difference. */
void diff_add_text(struct buffer *out, const struct goldpipe_scene *scene,
                   const struct explanation sides[2]);
/* Adds "against" and "parting" to the open JSON object. */
void diff_put_json(struct json *json, const struct explanation sides[2]);

#endif
