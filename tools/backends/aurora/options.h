/* How the C export must be compiled for Aurora. Compile scenes_gx.c with -include and this file. */

#define GXMatrixIndex1u8 GXCmd1u8

/* Aurora does not define these calls. */
#define GOLDPIPE_WITHOUT_GXClearBoundingBox
#define GOLDPIPE_WITHOUT_GXInitTexPreLoadRegion
#define GOLDPIPE_WITHOUT_GXInitTlutRegion
#define GOLDPIPE_WITHOUT_GXLoadLightObjIndx
#define GOLDPIPE_WITHOUT_GXLoadNrmMtxImm3x3
#define GOLDPIPE_WITHOUT_GXLoadTexMtxIndx
#define GOLDPIPE_WITHOUT_GXLoadTexObjPreLoaded
#define GOLDPIPE_WITHOUT_GXPreLoadEntireTexture

/* Aurora defines this call, but its headers do not declare it. */
#include <dolphin/gx.h>
void GXSetTevIndRepeat(GXTevStageID stage);
