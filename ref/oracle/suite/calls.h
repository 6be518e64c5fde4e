/* The SDK calls and gbi.h macros that a vector can use, without their encoders. */
#ifndef ORACLE_SUITE_CALLS_H
#define ORACLE_SUITE_CALLS_H

#include <goldpipe/rules.h>

#include "oracle/io/text.h"

/* The strings are static. Those from `result` on may be NULL. */
struct call_summary {
    enum goldpipe_system system;
    const char *group, *name, *parameters;
    const char *result, *aliases, *capabilities, *note;
};

void visit_calls(void (*visit)(void *user, const struct call_summary *call), void *user);

/* Adds each capability that a call or a constant requires, with duplicates. */
void collect_call_capabilities(struct strings *capabilities);

#endif
