/* Declarations of libogc's controller calls. The program defines them; see
 * docs/reference/gx-sdk.md. */
#ifndef GOLDPIPE_SDK_OGC_PAD_H
#define GOLDPIPE_SDK_OGC_PAD_H

#include <goldpipe/sdk/gctypes.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef GOLDPIPE_OGC_NO_PLATFORM
enum { PAD_CHAN0, PAD_CHAN1, PAD_CHAN2, PAD_CHAN3, PAD_CHANMAX };

#define PAD_BUTTON_LEFT 0x0001
#define PAD_BUTTON_RIGHT 0x0002
#define PAD_BUTTON_DOWN 0x0004
#define PAD_BUTTON_UP 0x0008
#define PAD_TRIGGER_Z 0x0010
#define PAD_TRIGGER_R 0x0020
#define PAD_TRIGGER_L 0x0040
#define PAD_BUTTON_A 0x0100
#define PAD_BUTTON_B 0x0200
#define PAD_BUTTON_X 0x0400
#define PAD_BUTTON_Y 0x0800
#define PAD_BUTTON_START 0x1000

typedef struct {
    u16 button;
    s8 stickX, stickY, substickX, substickY;
    u8 triggerL, triggerR, analogA, analogB;
    s8 err;
} PADStatus;

u32 PAD_Init(void);
u32 PAD_Read(PADStatus *statuses);
u32 PAD_ScanPads(void);
u16 PAD_ButtonsDown(int channel);
u16 PAD_ButtonsHeld(int channel);
u16 PAD_ButtonsUp(int channel);
s8 PAD_StickX(int channel);
s8 PAD_StickY(int channel);
s8 PAD_SubStickX(int channel);
s8 PAD_SubStickY(int channel);
u8 PAD_TriggerL(int channel);
u8 PAD_TriggerR(int channel);
#endif

#ifdef __cplusplus
}
#endif

#endif
