/* The report of `run`, `check` or `merge`: it prints the results and writes the files. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include <stdio.h>

#include "report/baseline_file.h"

/* --json, --junit, --html, --verbose */
extern const struct cli_option report_options[];

struct report {
    struct cli *cli;
    struct results results;
    struct baseline baseline;
    const char *image_directory; /* where the results' PNGs go, or NULL */
    bool verbose;                /* print every result in full */
    bool embeds_images;          /* JSON or HTML output embeds images and explanations */
    bool groups_by_fault;        /* print the results at the end, and not as they arrive */
    bool shows_progress;         /* the last line of stderr is a progress line */
    FILE *stream;                /* stdout, unless a file is written there */
};

/* Reads the baseline, and rejects output paths that may not be overwritten. Free the report after
 * a failure too. */
enum goldpipe_status report_open(struct cli *cli, struct report *report);
/* Overwrites the progress line, if stderr is a terminal. */
void report_show_progress(struct report *report, const char *label, size_t count);
/* Prints `result`, unless groups_by_fault is set, and takes ownership of it, even after a failure.
 */
enum goldpipe_status report_add(struct report *report, struct result *result);
/* Writes the files, prints the summary and sets the exit status. */
enum goldpipe_status report_close(struct report *report);
void report_free(struct report *report);

#endif
