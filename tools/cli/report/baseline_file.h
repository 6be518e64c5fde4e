/* The baseline options: reading the baseline, and writing the updated one. */
#ifndef CLI_REPORT_BASELINE_FILE_H
#define CLI_REPORT_BASELINE_FILE_H

#include "core/cli.h"
#include "oracle/results/baseline.h"

/* --baseline, --new-baseline, --update-baseline */
enum { OPTION_BASELINE, OPTION_NEW_BASELINE, OPTION_UPDATE_BASELINE };
extern const struct cli_option baseline_options[];

extern const struct output_kind baseline_output;

/* Leaves `baseline` empty without --baseline. Free it after a failure too. */
enum goldpipe_status cli_read_baseline(struct cli *cli, struct baseline *baseline);
/* Writes the baseline that expects `results`, if an option requests it. */
enum goldpipe_status cli_write_baseline(struct cli *cli, const struct baseline *baseline,
                                        const struct results *results);

#endif
