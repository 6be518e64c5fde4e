/* libogc's video constants and standard render modes. */
#ifndef GOLDPIPE_SDK_OGC_VIDEO_TYPES_H
#define GOLDPIPE_SDK_OGC_VIDEO_TYPES_H

#include <goldpipe/sdk/detail/common.h>
#include <goldpipe/sdk/ogc/gx_struct.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VI_DISPLAY_PIX_SZ 2
#define VI_TVMODE(standard, scan) (4 * (standard) + (scan))
#define VIDEO_PadFramebufferWidth(width) ((u16)(((width) + 15) / 16 * 16))

#define GOLDPIPE_TV_STANDARD(name, number, lines)                                                  \
    VI_##name = (number), VI_MAX_WIDTH_##name = 720, VI_MAX_HEIGHT_##name = (lines),               \
    VI_TVMODE_##name##_INT = VI_TVMODE(number, VI_INTERLACE),                                      \
    VI_TVMODE_##name##_DS = VI_TVMODE(number, VI_NON_INTERLACE),                                   \
    VI_TVMODE_##name##_PROG = VI_TVMODE(number, VI_PROGRESSIVE)

enum {
    VI_INTERLACE = 0,
    VI_NON_INTERLACE = 1,
    VI_PROGRESSIVE = 2,
    VI_XFBMODE_SF = 0,
    VI_XFBMODE_DF = 1,
    VI_FIELD_BELOW = 0,
    VI_FIELD_ABOVE = 1,
    GOLDPIPE_TV_STANDARD(NTSC, 0, 480),
    GOLDPIPE_TV_STANDARD(PAL, 1, 576),
    GOLDPIPE_TV_STANDARD(MPAL, 2, 480),
    GOLDPIPE_TV_STANDARD(DEBUG, 3, 480),
    GOLDPIPE_TV_STANDARD(DEBUG_PAL, 4, 576),
    GOLDPIPE_TV_STANDARD(EURGB60, 5, 480)
};

/* Programs compare the addresses of modes, so all files share one variable for each. */
#define GOLDPIPE_MODE_NAME(name)                                                                   \
    extern GXRModeObj TV##name;                                                                    \
    GOLDPIPE_ONE_DEFINITION GXRModeObj TV##name
#define GOLDPIPE_PAL_LINES 576
#include <goldpipe/sdk/detail/render_modes.def>

#ifdef __cplusplus
}
#endif

#endif
