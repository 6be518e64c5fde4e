/* What the N64 scenes need beyond gbi.h. This file is under the MIT licence. You may define:
 *   GOLDPIPE_N64_HEADER    your header, if it is not <ultra64.h>
 *   SCENE_ADDRESS(number)  how a list holds a segmented address, if not as it is
 *   SCENE_DATA(p, size)    a statement that sees each variable before a list names it
 *   GBI_FLOATS             if your Mtx holds floats */
#ifndef GOLDPIPE_N64_SUPPORT_H
#define GOLDPIPE_N64_SUPPORT_H

#include <stdint.h>

#ifdef GOLDPIPE_N64_HEADER
#include GOLDPIPE_N64_HEADER
#else
#include <ultra64.h>
#endif

#include "harness.h"

/* libultraship's gbi.h, which is the one that defines __gSPVertex. */
#ifdef __gSPVertex
/* It leaves these three to each port, and keeps the plain macros under other names. */
#ifndef gSPVertex
#define gSPVertex __gSPVertex
#define gSPSegment __gSPSegment
#define gSPDisplayList __gSPDisplayList
#endif
/* Its gSPLine3D and gSPBranchLessZ use these, which it does not define. */
#ifndef _SHIFT
#define _SHIFT _SHIFTL
#endif
#ifndef FTOFIX32
#define FTOFIX32(value) ((int32_t)((value)*65536.0f))
#endif
/* Its G_LOAD_UCODE takes an enum UcodeHandlers instead of addresses. There is one for each
 * encoding, and a scene keeps its encoding. */
#ifdef F3DEX_GBI_2
#define SCENE_UCODE_HANDLERS 4 /* ucode_f3dex2 */
#else
#define SCENE_UCODE_HANDLERS 2 /* ucode_f3dex */
#endif
#undef gSPLoadUcode
#undef gSPLoadUcodeEx
#define gSPLoadUcode(packet, text, data)                                                           \
    SCENE_RAW(packet, (uint32_t)(uint8_t)G_LOAD_UCODE << 24 | SCENE_UCODE_HANDLERS, 0)
#define gSPLoadUcodeEx(packet, text, data, data_size) gSPLoadUcode(packet, text, data)
/* Bit 0 distinguishes a segmented address from a pointer. */
#ifndef SCENE_ADDRESS
#define SCENE_ADDRESS(number) ((uintptr_t)(number) | ((number) != 0))
#endif
#endif

/* The SDK's gbi.h has no two-triangle macro for Fast3D, and no point lights. */
#ifndef gSP2Triangles
#define gSP2Triangles(packet, a, b, c, first_flag, d, e, f, second_flag)                           \
    do {                                                                                           \
        gSP1Triangle(packet, a, b, c, first_flag);                                                 \
        gSP1Triangle(packet, d, e, f, second_flag);                                                \
    } while (0)
#endif
#ifndef G_LIGHTING_POSITIONAL
#define G_LIGHTING_POSITIONAL 0x400000
#endif
typedef struct {
    uint8_t col[3], kc, colc[3], kl;
    int16_t pos[3];
    uint8_t kq, pad;
} scene_pos_light_fields;
typedef union {
    scene_pos_light_fields p;
    int64_t alignment[2];
} scene_pos_light;
#define PosLight_t scene_pos_light_fields
#define PosLight scene_pos_light

#ifndef SCENE_ADDRESS
#define SCENE_ADDRESS(number) ((uintptr_t)(number))
#endif
#ifndef SCENE_DATA
#define SCENE_DATA(pointer, size) (void)(pointer)
#endif

#define SCENE_RAW(packet, first, second)                                                           \
    do {                                                                                           \
        Gfx *const raw = (packet);                                                                 \
        raw->words.w0 = (first);                                                                   \
        raw->words.w1 = (second);                                                                  \
    } while (0)

/* A matrix from sixteen s15.16 numbers. */
/* clang-format off */
#ifdef GBI_FLOATS
#define SCENE_ROW(a, b, c, d) {(a) / 65536.0f, (b) / 65536.0f, (c) / 65536.0f, (d) / 65536.0f}
#define SCENE_MTX(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)                                  \
    {{SCENE_ROW(a, b, c, d), SCENE_ROW(e, f, g, h), SCENE_ROW(i, j, k, l), SCENE_ROW(m, n, o, p)}}
#else
#define SCENE_WHOLES(a, b) (int32_t)(((uint32_t)(a) & 0xffff0000) | (uint32_t)(b) >> 16)
#define SCENE_FRACTIONS(a, b) (int32_t)((uint32_t)(a) << 16 | ((uint32_t)(b) & 0xffff))
#define SCENE_ROWS(HALVES, a, b, c, d, e, f, g, h)                                                 \
    {HALVES(a, b), HALVES(c, d), HALVES(e, f), HALVES(g, h)}
#define SCENE_MTX(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)                                  \
    {{SCENE_ROWS(SCENE_WHOLES, a, b, c, d, e, f, g, h),                                            \
      SCENE_ROWS(SCENE_WHOLES, i, j, k, l, m, n, o, p),                                            \
      SCENE_ROWS(SCENE_FRACTIONS, a, b, c, d, e, f, g, h),                                         \
      SCENE_ROWS(SCENE_FRACTIONS, i, j, k, l, m, n, o, p)}}
#endif
/* clang-format on */

SCENE_ALIGNED unsigned char goldpipe_color_image[GOLDPIPE_COLOR_IMAGE_SIZE];
SCENE_ALIGNED unsigned char goldpipe_depth_image[GOLDPIPE_DEPTH_IMAGE_SIZE];

#endif
