/* The macro calls of tests/data/sdk/gbi-*.txt, as make_recorded_calls.py generates them. */
#ifndef TESTS_RECORDED_CALLS_H
#define TESTS_RECORDED_CALLS_H

#include "ultra64.h"

struct recorded_call {
    const char *source;
    const char *expected;        /* 64-bit commands in hexadecimal, separated by spaces */
    Gfx *(*encode)(Gfx *output); /* returns the end of the commands */
};

extern const struct recorded_call recorded_f3dex[], recorded_f3dex2[], recorded_fast3d[];
extern const size_t recorded_f3dex_count, recorded_f3dex2_count, recorded_fast3d_count;

#endif
