/* Declarations of libogc's texture file calls. The program defines them; see
 * docs/reference/gx-sdk.md. */
#ifndef GOLDPIPE_SDK_OGC_TPL_H
#define GOLDPIPE_SDK_OGC_TPL_H

#include <goldpipe/sdk/ogc/gx.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef GOLDPIPE_OGC_NO_PLATFORM
typedef struct {
    int type, ntextures;
    void *texdesc, *tpl_file;
} TPLFile;

s32 TPL_OpenTPLFromFile(TPLFile *file, const char *path);
s32 TPL_OpenTPLFromMemory(TPLFile *file, void *bytes, u32 size);
s32 TPL_GetTexture(TPLFile *file, s32 index, GXTexObj *texture);
s32 TPL_GetTextureCI(TPLFile *file, s32 index, GXTexObj *texture, GXTlutObj *tlut, u8 name);
s32 TPL_GetTextureInfo(TPLFile *file, s32 index, u32 *format, u16 *width, u16 *height);
void TPL_CloseTPLFile(TPLFile *file);
#endif

#ifdef __cplusplus
}
#endif

#endif
