/* The SDK's types that libogc lacks, and whose names its programs may use. */
#ifndef GOLDPIPE_SDK_SDK_TYPES_H
#define GOLDPIPE_SDK_SDK_TYPES_H

#include <goldpipe/sdk/detail/types.h>

typedef struct {
    int viTVmode;
    u16 fbWidth, efbHeight, xfbHeight;
    u16 viXOrigin, viYOrigin, viWidth, viHeight;
    int xFBmode;
    u8 field_rendering, aa;
    u8 sample_pattern[12][2];
    u8 vfilter[7];
} GXRenderModeObj;

typedef f32 (*MtxPtr)[4];
typedef f32 (*Mtx44Ptr)[4];

typedef struct goldpipe_gx_vector Vec, *VecPtr, Point3d, *Point3dPtr;
typedef struct goldpipe_gx_quaternion Quaternion, *QuaternionPtr, Qtrn, *QtrnPtr;

typedef struct {
    s16 x, y, z;
} S16Vec, *S16VecPtr;

#endif
