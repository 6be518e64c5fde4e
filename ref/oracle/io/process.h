/* Runs another program, without a shell. */
#ifndef ORACLE_IO_PROCESS_H
#define ORACLE_IO_PROCESS_H

#include <signal.h>

#include "oracle/io/text.h"

enum process_end { PROCESS_EXITED, PROCESS_SIGNALED, PROCESS_TIMED_OUT, PROCESS_CANCELED };

struct process_result {
    enum process_end end;
    int code; /* the exit status or the signal number; otherwise 0 */
};

struct process_options {
    const char *log_path; /* receives stdout and stderr, except on Windows */
    uint32_t timeout_seconds;
    const volatile sig_atomic_t *is_canceled; /* polled while the program runs */
};

/* Splits `command` at white space. Single or double quotes keep white space in a word. */
enum goldpipe_status process_split_command(struct logger *logger, const char *command,
                                           struct strings *words);

/* Finds words[0] on PATH and waits for it. Processes that it leaves behind are killed. It is an
 * error only if the program cannot be started. */
enum goldpipe_status process_run(struct logger *logger, const struct strings *words,
                                 const struct process_options *options,
                                 struct process_result *result);

#endif
