/* The GX SDK's calls, rendered by goldpipe. Code written for <dolphin/gx.h> and
 * <dolphin/mtx.h> compiles against this as C99 or C++. Every GX* function is static, so another
 * backend can be linked into the same program. See docs/reference/gx-sdk.md. */
#ifndef GOLDPIPE_GX_SDK_H
#define GOLDPIPE_GX_SDK_H

#include <goldpipe/sdk/detail/common.h>
#include <goldpipe/sdk/detail/sdk_types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* GXWGFifo.f32 = x appends x to the command stream. The layout is goldpipe_gx_sdk_pipe's. */
struct goldpipe_sdk_pipe {
    int64_t u8, s8, u16, s16, u32, s32;
    float f32;
};
#define GXWGFifo (*(volatile struct goldpipe_sdk_pipe *)goldpipe_sdk_get_pipe())

/* Obsolete: the release SDK sends nothing. */
static inline void GXSetTevClampMode(GXTevStageID stage, GXTevClampMode mode)
{
    (void)stage;
    (void)mode;
}

#define GOLDPIPE_ARRAY_TRANSFORM(name, transform)                                                  \
    static inline void name(const Mtx m, const Vec *source, Vec *v, u32 count)                     \
    {                                                                                              \
        for (u32 i = 0; i < count; i++)                                                            \
            transform(m, &source[i], &v[i]);                                                       \
    }
GOLDPIPE_ARRAY_TRANSFORM(MTXMultVecArray, MTXMultVec)
GOLDPIPE_ARRAY_TRANSFORM(C_MTXMultVecArray, MTXMultVec)
GOLDPIPE_ARRAY_TRANSFORM(PSMTXMultVecArray, MTXMultVec)
GOLDPIPE_ARRAY_TRANSFORM(MTXMultVecArraySR, MTXMultVecSR)
GOLDPIPE_ARRAY_TRANSFORM(C_MTXMultVecArraySR, MTXMultVecSR)
GOLDPIPE_ARRAY_TRANSFORM(PSMTXMultVecArraySR, MTXMultVecSR)

/* Removes `x` pixels from each side, and `y` lines from the top and from the bottom. */
static inline void GXAdjustForOverscan(const GXRenderModeObj *source, GXRenderModeObj *mode, u16 x,
                                       u16 y)
{
    const int scan = source->viTVmode & 3;
    *mode = *source;
    GOLDPIPE_CROP_MODE(mode, x, y, scan == 0 && mode->xFBmode == 0, scan == 1);
}

#ifdef __GNUC__
#define GOLDPIPE_MAYBE_UNUSED __attribute__((unused))
#else
#define GOLDPIPE_MAYBE_UNUSED
#endif
#define GOLDPIPE_MODE_NAME(name) static GOLDPIPE_MAYBE_UNUSED GXRenderModeObj GX##name
#define GOLDPIPE_PAL_LINES 574
#include <goldpipe/sdk/detail/render_modes.def>

#ifdef __cplusplus
}
#endif

#endif
