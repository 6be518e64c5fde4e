/* libogc's scalar types. */
#ifndef GOLDPIPE_SDK_GCTYPES_H
#define GOLDPIPE_SDK_GCTYPES_H

#include <goldpipe/sdk/detail/types.h>

#ifndef GOLDPIPE_GX_SDK_NO_SCALARS
typedef uintptr_t uptr;
typedef intptr_t sptr;
#endif

#if !defined(ATTRIBUTE_PACKED) && defined(__GNUC__)
#define ATTRIBUTE_PACKED __attribute__((packed))
#endif

#endif
