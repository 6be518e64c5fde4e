/* The options that set how an image is compared. */
#ifndef CLI_CORE_TOLERANCE_OPTIONS_H
#define CLI_CORE_TOLERANCE_OPTIONS_H

#include <goldpipe/check.h>

#include "core/options.h"

/* --exact, --max-steps, --max-pixels, --readback-bits */
extern const struct cli_option tolerance_options[];

struct goldpipe_check_options cli_get_check_options(const struct arguments *arguments);

#endif
