/* Declarations of libogc's video calls. The program defines them; see docs/reference/gx-sdk.md. */
#ifndef GOLDPIPE_SDK_OGC_VIDEO_H
#define GOLDPIPE_SDK_OGC_VIDEO_H

#include <goldpipe/sdk/ogc/video_types.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef GOLDPIPE_OGC_NO_PLATFORM
typedef void (*VIRetraceCallback)(u32 retrace_count);

void VIDEO_Init(void);
GXRModeObj *VIDEO_GetPreferredMode(GXRModeObj *mode);
void VIDEO_Configure(GXRModeObj *mode);
void VIDEO_SetBlack(bool black);
void VIDEO_Flush(void);
void VIDEO_WaitVSync(void);
void VIDEO_SetNextFramebuffer(void *framebuffer);
void *VIDEO_GetNextFramebuffer(void);
void *VIDEO_GetCurrentFramebuffer(void);
void VIDEO_ClearFrameBuffer(GXRModeObj *mode, void *framebuffer, u32 color);
u32 VIDEO_GetFrameBufferSize(GXRModeObj *mode);
u32 VIDEO_GetNextField(void);
u32 VIDEO_GetCurrentTvMode(void);
u32 VIDEO_HaveComponentCable(void);
VIRetraceCallback VIDEO_SetPreRetraceCallback(VIRetraceCallback callback);
VIRetraceCallback VIDEO_SetPostRetraceCallback(VIRetraceCallback callback);
void console_init(void *framebuffer, int x, int y, int width, int height, int stride);

/* Two pixels of a framebuffer, as Y, Cb, Y, Cr. */
#define COLOR_BLACK 0x10801080
#define COLOR_WHITE 0xeb80eb80
#endif

#ifdef __cplusplus
}
#endif

#endif
