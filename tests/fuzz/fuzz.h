/* The fuzz targets, which libfuzzer.c and replay.c both drive. See docs/development/fuzzing.md.
 * They run in the project's root directory. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "oracle/scene/scene.h"

/* What is done with a scene that has been read. */
enum fuzz_job {
    FUZZ_RENDER,
    FUZZ_THREADS,
    FUZZ_LISTING,
    FUZZ_PIXEL,
    FUZZ_VERTEX,
    FUZZ_TRIANGLE,
    FUZZ_VIEW,
    FUZZ_JOBS,
};

/* One execution. */
struct fuzz {
    const uint8_t *data;
    size_t size;
    enum fuzz_job job;
    uint64_t choices; /* the state of fuzz_choose */
    struct env env;   /* it counts the errors */
    uint32_t errors;
};

struct fuzz_target {
    const char *name;
    void (*run)(struct fuzz *fuzz);
};

/* NULL past the last. */
const struct fuzz_target *fuzz_get_target(size_t index);

/* The input's last bytes seed every choice of options, so an input is still a plain file of its
 * kind. They choose the job too if that is FUZZ_JOBS. */
void fuzz_execute(const struct fuzz_target *target, const uint8_t *data, size_t size,
                  enum fuzz_job job);

/* A number below `count`. */
uint32_t fuzz_choose(struct fuzz *fuzz, size_t count);
/* Options with a settled profile, and at times with deviations. */
struct goldpipe_options fuzz_choose_options(struct fuzz *fuzz);

/* Aborts, which is how a target reports a finding. */
_Noreturn void fuzz_report_finding(const char *claim);

static inline void fuzz_require(bool condition, const char *claim)
{
    if (!condition)
        fuzz_report_finding(claim);
}

/* Whether a call succeeded. It requires an error to have been reported if and only if not. */
bool fuzz_check_status(struct fuzz *fuzz, enum goldpipe_status status);

/* scenes.c */
void fuzz_vector(struct fuzz *fuzz);
void fuzz_dff(struct fuzz *fuzz);
void fuzz_fifo(struct fuzz *fuzz);
void fuzz_display_list(struct fuzz *fuzz);
void fuzz_rdp_dump(struct fuzz *fuzz);
void fuzz_save_state(struct fuzz *fuzz);

/* rsp.c */
void fuzz_rsp(struct fuzz *fuzz);

/* files.c */
void fuzz_baseline(struct fuzz *fuzz);
void fuzz_results(struct fuzz *fuzz);
void fuzz_ppm(struct fuzz *fuzz);

#endif
