/* libogc's render mode. */
#ifndef GOLDPIPE_SDK_OGC_GX_STRUCT_H
#define GOLDPIPE_SDK_OGC_GX_STRUCT_H

#include <goldpipe/sdk/gctypes.h>

typedef struct {
    u32 viTVMode;
    u16 fbWidth, efbHeight, xfbHeight;
    u16 viXOrigin, viYOrigin, viWidth, viHeight;
    u32 xfbMode;
    u8 field_rendering, aa;
    u8 sample_pattern[12][2];
    u8 vfilter[7];
} GXRModeObj;

#endif
