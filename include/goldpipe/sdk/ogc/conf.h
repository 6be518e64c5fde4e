/* A declaration of the Wii's aspect ratio setting. The program defines it. */
#ifndef GOLDPIPE_SDK_OGC_CONF_H
#define GOLDPIPE_SDK_OGC_CONF_H

#include <goldpipe/sdk/gctypes.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef GOLDPIPE_OGC_NO_PLATFORM
enum { CONF_ASPECT_4_3, CONF_ASPECT_16_9 };

s32 CONF_GetAspectRatio(void);
#endif

#ifdef __cplusplus
}
#endif

#endif
