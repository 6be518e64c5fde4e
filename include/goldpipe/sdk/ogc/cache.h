/* libogc's cache maintenance. Host memory is coherent, so none of it has an effect. */
#ifndef GOLDPIPE_SDK_OGC_CACHE_H
#define GOLDPIPE_SDK_OGC_CACHE_H

#include <goldpipe/sdk/gctypes.h>

#define GOLDPIPE_CACHE_CALL(name)                                                                  \
    static inline void name(const volatile void *start, u32 size)                                  \
    {                                                                                              \
        (void)start;                                                                               \
        (void)size;                                                                                \
    }
GOLDPIPE_CACHE_CALL(DCFlushRange)
GOLDPIPE_CACHE_CALL(DCFlushRangeNoSync)
GOLDPIPE_CACHE_CALL(DCStoreRange)
GOLDPIPE_CACHE_CALL(DCStoreRangeNoSync)
GOLDPIPE_CACHE_CALL(DCInvalidateRange)

#endif
