/* Renders a case under a hypothesis, and compares the result with the backend's image. The only
 * failure is GOLDPIPE_NO_MEMORY, which is not logged. */
#ifndef ORACLE_DIAGNOSE_TRIAL_H
#define ORACLE_DIAGNOSE_TRIAL_H

#include "oracle/diagnose/evidence.h"

/* All zeros is the reference. */
struct hypothesis {
    struct goldpipe_rule_set toggled;
    struct mutation mutation;
    struct image_layout layout;
};

enum effect {
    EFFECT_UNKNOWN,    /* the hypothesis cannot be rendered, or was not tried */
    EFFECT_NONE,       /* it renders the reference */
    EFFECT_DIFFERS,    /* the image fails against it */
    EFFECT_IMPROVES,   /* the same, but it fixes most wrong pixels and halves the error */
    EFFECT_REPRODUCES, /* the image passes against it */
};

struct trial {
    enum effect effect;
    uint32_t checksum; /* of the whole image; 0 if only the probe was rendered */
    struct goldpipe_rule_set consulted;
    uint32_t changed_count, fixed_count; /* among the wrong pixels */
    uint32_t broken_count;               /* right pixels that are far from the hypothesis */
    uint64_t error;
};

struct trial_context {
    struct case_evidence *evidence;
    const struct goldpipe_scene *scene;
    const struct parameter_table *table;
    struct goldpipe_image image; /* annotated */
    uint64_t spent_work;
};

enum goldpipe_status trial_run(struct trial_context *context, const struct hypothesis *hypothesis,
                               struct trial *trial);
/* Whether one search may run another trial. */
bool trial_has_budget(const struct trial_context *context);

/* The environment for a render of the case. */
enum goldpipe_status trial_init_env(const struct trial_context *context, struct env *env);
/* Sets evidence->has_probe and its members, from evidence->draws. */
enum goldpipe_status trial_prepare_probe(struct trial_context *context);

#endif
