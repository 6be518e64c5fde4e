/* <dolphin/mtx.h> for goldpipe. See docs/reference/gx-sdk.md. */
#ifndef GOLDPIPE_SDK_DOLPHIN_MTX_H
#define GOLDPIPE_SDK_DOLPHIN_MTX_H

#include <goldpipe/gx_sdk.h>

/* Vector types that decompilations add. Define the macro if the program has its own. */
#ifndef GOLDPIPE_GX_SDK_NO_VECTOR_ALIASES
typedef Vec Vec3;
typedef Quaternion Vec4;
typedef S16Vec S16Vec3;
typedef struct {
    f32 x, y;
} Vec2, *Vec2Ptr, Point2d, *Point2dPtr;
typedef struct {
    s8 x, y, z;
} S8Vec, S8Vec3;
typedef struct {
    u8 x, y, z, w;
} U8Vec4;
typedef struct {
    s32 x, y;
} S32Vec2, IntVec2;
typedef struct {
    s32 x, y, z;
} S32Vec, S32Vec3, IntVec3;
#endif

#endif
