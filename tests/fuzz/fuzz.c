#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

#define CHOICE_BYTES 8

const struct fuzz_target *fuzz_get_target(size_t index)
{
    static const struct fuzz_target targets[] = {
        {"vector", fuzz_vector},
        {"dff", fuzz_dff},
        {"fifo", fuzz_fifo},
        {"display-list", fuzz_display_list},
        {"rdp-dump", fuzz_rdp_dump},
        {"baseline", fuzz_baseline},
        {"results", fuzz_results},
        {"ppm", fuzz_ppm},
        {"save-state", fuzz_save_state},
        {"rsp", fuzz_rsp},
    };
    return index < COUNT_OF(targets) ? &targets[index] : NULL;
}

void fuzz_report_finding(const char *claim)
{
    (void)fprintf(stderr, "SUMMARY: it is not true that %s\n", claim);
    abort();
}

static void record_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    struct fuzz *fuzz = user;
    fuzz_require(strlen(diagnostic->message) > 0 && strlen(diagnostic->text) > 0,
                 "a diagnostic has a message");
    fuzz->errors += diagnostic->severity == GOLDPIPE_ERROR;
}

bool fuzz_check_status(struct fuzz *fuzz, enum goldpipe_status status)
{
    fuzz_require(status != GOLDPIPE_NO_MEMORY, "there is enough memory");
    fuzz_require(status == GOLDPIPE_OK || fuzz->errors > 0, "a failure comes with an error");
    fuzz_require(status != GOLDPIPE_OK || fuzz->errors == 0, "an error ends in a failure");
    fuzz->errors = 0;
    return status == GOLDPIPE_OK;
}

uint32_t fuzz_choose(struct fuzz *fuzz, size_t count)
{
    fuzz->choices = (fuzz->choices ^ fuzz->choices >> 29) * 6364136223846793005 + 1;
    return (uint32_t)((fuzz->choices >> 32) * count >> 32);
}

struct goldpipe_options fuzz_choose_options(struct fuzz *fuzz)
{
    struct goldpipe_options options = {.reporter = fuzz->env.logger.reporter};
    options.profile = fuzz_choose(fuzz, 2) == 0 ? GOLDPIPE_HARDWARE : GOLDPIPE_DOCUMENTED;
    options.strict = fuzz_choose(fuzz, 16) == 0;
    for (uint32_t left = fuzz_choose(fuzz, 3) == 0 ? 8 : 0; left > 0; left--)
        goldpipe_rule_set_add(&options.deviations, fuzz_choose(fuzz, goldpipe_rule_count()));
    return options;
}

void fuzz_execute(const struct fuzz_target *target, const uint8_t *data, size_t size,
                  enum fuzz_job job)
{
    struct fuzz fuzz = {data, size};
    fuzz.env = env_create_minimal((struct goldpipe_reporter){record_diagnostic, &fuzz}, "input");
    for (size_t at = size > CHOICE_BYTES ? size - CHOICE_BYTES : 0; at < size; at++)
        fuzz.choices = fuzz.choices << 8 | data[at];

    const enum fuzz_job chosen = (enum fuzz_job)fuzz_choose(&fuzz, FUZZ_JOBS);
    fuzz.job = job == FUZZ_JOBS ? chosen : job;
    target->run(&fuzz);
}
