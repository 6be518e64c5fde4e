/* The divide unit of the RSP's vector coprocessor. Table entries are computed, not stored.
 * Evidence: console (n64-systemtest, and the recorded results of r64emu's test programs). */
#ifndef N64_RSP_DIVIDE_H
#define N64_RSP_DIVIDE_H

#include <stdint.h>

/* VRCP: approximately 2^31 / value, from the ten most significant bits of `value`. */
int32_t rsp_compute_vrcp(int32_t value);
/* VRSQ: approximately 2^31 / sqrt(|value|), with the sign of `value`. */
int32_t rsp_compute_vrsq(int32_t value);

#endif
