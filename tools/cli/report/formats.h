/* Results as text, JSON, JUnit XML and HTML. docs/guides/ci.md describes the formats. */
#ifndef CLI_REPORT_FORMATS_H
#define CLI_REPORT_FORMATS_H

#include "oracle/results/fault_list.h"

#define RESULTS_VERSION 1

/* A line with the status, the name and the message. */
void result_add_headline(struct buffer *out, const struct result *result);
/* The detail lines below the headline. */
void result_add_details(struct buffer *out, const struct result *result);
/* `faults` is from fault_list_create. */
void results_add_faults(struct buffer *out, const struct results *results,
                        const struct buffer *faults);
/* The line "N passed, N failed". */
void results_add_summary(struct buffer *out, const struct results *results);

void results_add_json(struct buffer *out, const struct results *results);
void results_add_junit(struct buffer *out, const struct results *results);
void results_add_html(struct buffer *out, const struct results *results);

/* Reads what results_add_json wrote. Free the results after a failure too. */
enum goldpipe_status results_parse_json(struct logger *logger, const char *text, size_t size,
                                        struct results *results);

#endif
