/* Processing scenes in parallel, with the output in suite order. */
#ifndef CLI_TESTING_JOBS_H
#define CLI_TESTING_JOBS_H

#include "core/selection.h"

/* --jobs */
extern const struct cli_option job_options[];

/* The work on one scene. */
struct job {
    const struct cli *cli;
    const struct suite_entry *entry;
    struct goldpipe_options render_options; /* from the command line, reporting to `log` */
    struct logger logger;                   /* reports to `log` too */
    struct buffer log;                      /* diagnostics, one per line */
    struct strings files;                   /* the files that it read */
    struct strings capabilities;            /* that its scene requires */
    struct buffer outputs;                  /* from `process`, for `consume` */
};

struct job_callbacks {
    /* Runs on any thread. An error stops the run, after the job's log is printed. */
    enum goldpipe_status (*process)(void *user, struct job *job);
    /* Runs in the suite's order and one at a time, once the job's files are in cli->inputs. */
    enum goldpipe_status (*consume)(void *user, struct job *job);
    /* Frees one output. */
    void (*discard)(void *output);
    size_t output_size;
    void *user;
};

enum goldpipe_status jobs_run(struct cli *cli, const struct suite *suite,
                              struct job_callbacks callbacks);

/* Records the scene's input files and capabilities. */
void job_record_scene(struct job *job, const struct goldpipe_scene *scene);

#endif
