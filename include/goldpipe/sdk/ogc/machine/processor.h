/* libogc's bit-field macros and barriers, and declarations of its register accessors, which the
 * program defines. */
#ifndef GOLDPIPE_SDK_OGC_MACHINE_PROCESSOR_H
#define GOLDPIPE_SDK_OGC_MACHINE_PROCESSOR_H

#include <goldpipe/sdk/gctypes.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier): libogc's names */
/* Insert and extract a field of `width` bits, whose lowest bit is `shift`. */
#define GOLDPIPE_FIELD_MASK(width) (UINT32_MAX >> (32 - (width)))
#define _SHIFTL(value, shift, width) (((u32)(value)&GOLDPIPE_FIELD_MASK(width)) << (shift))
#define _SHIFTR(value, shift, width) (((u32)(value) >> (shift)) & GOLDPIPE_FIELD_MASK(width))

/* Calls take effect in order, so there is nothing to wait for. */
#define ppcsync() ((void)0)
#define _sync() ((void)0)
/* NOLINTEND(bugprone-reserved-identifier) */

#ifndef GOLDPIPE_OGC_NO_PLATFORM
u32 read32(u32 address);
void write32(u32 address, u32 value);
void mask32(u32 address, u32 cleared_bits, u32 set_bits);
#endif

#ifdef __cplusplus
}
#endif

#endif
