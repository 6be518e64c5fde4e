/* libogc's address conversions, and declarations of the system calls that drawing code
 * makes. The program defines them; see docs/reference/gx-sdk.md. */
#ifndef GOLDPIPE_SDK_OGC_SYSTEM_H
#define GOLDPIPE_SDK_OGC_SYSTEM_H

#include <time.h>

#include <goldpipe/sdk/ogc/gx_struct.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A host pointer has one form. */
#define MEM_K0_TO_K1(pointer) ((void *)(pointer))
#define MEM_K1_TO_K0(pointer) ((void *)(pointer))
#define MEM_PHYSICAL_TO_K0(pointer) ((void *)(pointer))
#define MEM_PHYSICAL_TO_K1(pointer) ((void *)(pointer))
#define MEM_K0_TO_PHYSICAL(pointer) ((void *)(pointer))
#define MEM_K1_TO_PHYSICAL(pointer) ((void *)(pointer))
#define MEM_VIRTUAL_TO_PHYSICAL(pointer) ((uintptr_t)(pointer))

#ifndef GOLDPIPE_OGC_NO_PLATFORM
#define SYS_FONTSIZE_ANSI 131360
#define SYS_FONTSIZE_SJIS 1183488

/* The header of the console's ROM font. */
typedef struct {
    u16 font_type, first_char, last_char, inval_char;
    u16 asc, desc, width, leading, cell_width, cell_height;
    u32 sheet_size;
    u16 sheet_format, sheet_column, sheet_row, sheet_width, sheet_height, width_table;
    u32 sheet_image, sheet_fullsize;
    u8 c0, c1, c2, c3;
} sys_fontheader;

bool SYS_MainLoop(void);
void *SYS_AllocateFramebuffer(GXRModeObj *mode);
void SYS_Report(const char *format, ...);
u32 SYS_GetFontEncoding(void);
u32 SYS_InitFont(sys_fontheader *font);
void SYS_GetFontTexture(s32 character, void **image, s32 *x, s32 *y, s32 *width);
#endif

#ifdef __cplusplus
}
#endif

#endif
