/* Render options. A zeroed struct selects the defaults. */
#ifndef GOLDPIPE_OPTIONS_H
#define GOLDPIPE_OPTIONS_H

#include <goldpipe/rules.h>
#include <goldpipe/trace.h>

/* The output does not depend on the instruction set. */
enum goldpipe_isa {
    GOLDPIPE_ISA_BEST,
    GOLDPIPE_ISA_BASELINE,
    GOLDPIPE_ISA_AVX2,
    GOLDPIPE_ISA_AVX512
};

struct goldpipe_options {
    enum goldpipe_profile profile;       /* for a context, the default is GOLDPIPE_HARDWARE */
    struct goldpipe_rule_set deviations; /* rules to toggle relative to the profile */
    bool strict;                         /* assertions are errors */
    uint32_t threads;                    /* 0 means 1. The output does not depend on it */
    enum goldpipe_isa isa;
    struct goldpipe_reporter reporter;
    const struct goldpipe_trace *trace; /* or NULL. It must outlive the context */
};

/* Whether this build and this processor support `isa`. */
GOLDPIPE_API bool goldpipe_isa_available(enum goldpipe_isa isa);

#endif
