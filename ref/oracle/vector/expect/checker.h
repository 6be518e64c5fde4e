/* Checking of `expect` lines during playback. */
#ifndef ORACLE_VECTOR_EXPECT_CHECKER_H
#define ORACLE_VECTOR_EXPECT_CHECKER_H

#include "oracle/vector/playback/assembly.h"

struct checker {
    const struct vector *vector;
    struct assembly assembly;
    struct env *env;          /* for rendering */
    struct logger logger;     /* reports to the caller */
    bool checks_expectations; /* false for vector_play */
    enum goldpipe_profile profile;
    bool *is_matched; /* by expectation index: its diagnostic or traced value occurred */
    uint32_t failure_count;
};

/* An actual value from an image, a trace or a probe. */
struct observation {
    enum goldpipe_format format;
    double numbers[EXPECT_MAX_NUMBERS];
    uint32_t count;
    double step;      /* the resolution of a fixed-point value */
    const char *text; /* or NULL */
};

bool expectation_applies(const struct expectation *expectation, enum goldpipe_profile profile,
                         const struct f3dex_microcode *microcode);
bool checker_applies_expectation(const struct checker *checker,
                                 const struct expectation *expectation);
bool checker_has_expectation(const struct checker *checker, enum expectation_kind kind);

PRINTF_LIKE(3)
void checker_report_failure(struct checker *checker, const struct expectation *expectation,
                            const char *format, ...);
bool observation_matches(const struct observation *observed, const struct expectation *expectation);
/* Reports "DESCRIPTION is OBSERVED, not EXPECTED". */
void checker_report_mismatch(struct checker *checker, const struct expectation *expectation,
                             const char *description, const struct observation *observed);

/* An env for an additional render, which reports only errors. */
struct env checker_create_quiet_env(struct checker *checker);

void check_image_expectations(struct checker *checker, const struct goldpipe_frame *frame);
enum goldpipe_status check_probe_expectations(struct checker *checker);
/* `kind` is EXPECT_VERTEX or EXPECT_TRIANGLE. */
enum goldpipe_status check_trace_expectations(struct checker *checker, enum expectation_kind kind);

#endif
