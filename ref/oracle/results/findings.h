/* Stores diagnoses in results. */
#ifndef ORACLE_RESULTS_FINDINGS_H
#define ORACLE_RESULTS_FINDINGS_H

#include "oracle/results/result.h"

/* Sets the diagnosis text, `causes` and TEXT_FAILS_AS from the diagnosis of one image. */
void result_add_diagnosis(struct result *result, const struct goldpipe_diagnosis *diagnosis,
                          enum goldpipe_profile profile);

struct diagnosis_callbacks {
    /* Opens the scene of a result again, without diagnostics. *scene is NULL after a failure. */
    enum goldpipe_status (*open_scene)(void *user, const struct result *result,
                                       struct goldpipe_scene **scene);
    void (*report_progress)(void *user, size_t remaining_count);
    void *user;
};

/* Finds the faults of the results that have evidence, and frees that evidence. */
enum goldpipe_status results_diagnose(struct results *results, struct logger *logger,
                                      const struct diagnosis_callbacks *callbacks);

#endif
