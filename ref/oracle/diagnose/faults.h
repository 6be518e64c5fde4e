/* The faults of a run: a small set of causes that accounts for its failing cases, and that none of
 * its passing cases disproves. docs/reference/diagnosis.md describes the method. */
#ifndef ORACLE_DIAGNOSE_FAULTS_H
#define ORACLE_DIAGNOSE_FAULTS_H

#include "oracle/diagnose/evidence.h"
#include "oracle/io/text.h"

#define MAX_SUMMARY_LENGTH 200
/* In a summary, it precedes each cause that the run cannot distinguish from the first. */
#define ALTERNATIVE_SEPARATOR "; or "

/* The result for one failing case. */
struct finding {
    struct strings faults; /* summaries; empty if the case is unexplained */
    bool is_confirmed;     /* those faults reproduce the image */

    struct goldpipe_diagnosis diagnosis; /* without what the run disproves; its own cause first */
    struct image_layout layout;          /* likewise */
    struct strings mutations;            /* that reproduce the image: "drawn as if ..." */
    struct strings suspects;             /* if nothing reproduces it: features, the best first */
};

struct run_case {
    struct case_evidence *evidence;
    struct finding finding; /* initially zero */
};

struct run_callbacks {
    /* Opens the scene of a case again. The caller closes it. A case is no evidence if this fails.
     */
    enum goldpipe_status (*open_scene)(void *user, size_t case_index,
                                       struct goldpipe_scene **scene);
    /* Called before each search, with the number of failing cases that remain. */
    void (*report_progress)(void *user, size_t remaining_count);
    void *user;
};

/* Fills the findings. The only failure is GOLDPIPE_NO_MEMORY, which is not logged. */
enum goldpipe_status find_faults(struct run_case *cases, size_t count,
                                 const struct run_callbacks *callbacks);
void finding_free(struct finding *finding);

#endif
