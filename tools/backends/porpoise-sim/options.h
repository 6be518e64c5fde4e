/* How the C export must be compiled for libPorpoise's simulator. Give this to the compiler with
 * -include. */

#define GXMatrixIndex1u8 GXCmd1u8

/* Its GXFogType has other names, and no orthographic types. */
#define GOLDPIPE_WITHOUT_fog

/* It does not define these calls. */
#define GOLDPIPE_WITHOUT_GXColor1u16
#define GOLDPIPE_WITHOUT_GXColor1x16
#define GOLDPIPE_WITHOUT_GXColor3u8
#define GOLDPIPE_WITHOUT_GXDrawCube
#define GOLDPIPE_WITHOUT_GXDrawCylinder
#define GOLDPIPE_WITHOUT_GXDrawDodeca
#define GOLDPIPE_WITHOUT_GXDrawIcosahedron
#define GOLDPIPE_WITHOUT_GXDrawOctahedron
#define GOLDPIPE_WITHOUT_GXDrawSphere
#define GOLDPIPE_WITHOUT_GXDrawSphere1
#define GOLDPIPE_WITHOUT_GXDrawTorus
#define GOLDPIPE_WITHOUT_GXInitTexObjFilter
#define GOLDPIPE_WITHOUT_GXNormal1x8
#define GOLDPIPE_WITHOUT_GXNormal3s16
#define GOLDPIPE_WITHOUT_GXNormal3s8
#define GOLDPIPE_WITHOUT_GXPosition1x16
#define GOLDPIPE_WITHOUT_GXPosition2s8
#define GOLDPIPE_WITHOUT_GXPosition2u8
#define GOLDPIPE_WITHOUT_GXPosition3u8
#define GOLDPIPE_WITHOUT_GXTexCoord1f32
#define GOLDPIPE_WITHOUT_GXTexCoord1x16

/* It defines these calls, but its headers do not declare them. */
#ifndef __cplusplus
#include <dolphin/gx.h>
void GXInitTexPreLoadRegion(GXTexRegion *region, u32 even_address, u32 even_size, u32 odd_address,
                            u32 odd_size);
void GXPreLoadEntireTexture(GXTexObj *texture, GXTexRegion *region);
void GXSetTexCoordCylWrap(GXTexCoordID coordinate, GXBool wraps_s, GXBool wraps_t);
void GXSetTexCoordScaleManually(GXTexCoordID coordinate, GXBool is_manual, u16 s_scale,
                                u16 t_scale);
#endif
