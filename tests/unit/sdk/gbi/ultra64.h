/* A test double of a backend's <ultra64.h>, to compile and run exported C against. Define F3DEX_GBI
 * or F3DEX_GBI_2 first, or neither for Fast3D. It has gbi.h's types, its constants and the macros
 * that take a pointer. The last two come from make_header.c, and each macro calls the table in
 * ref/sdk/gbi.
 *
 * Data stays in the host's byte order. A macro gives each variable that it sees an address, and
 * gbi_host_store then copies them all to RDRAM. A plain number is used as it is. */
#ifndef TESTS_ULTRA64_H
#define TESTS_ULTRA64_H

#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;

/* clang-format off */
typedef union { struct { u32 w0, w1; } words; u64 alignment; } Gfx;
typedef struct { s16 ob[3]; u16 flag; s16 tc[2]; u8 cn[4]; } Vtx_t;
typedef struct { s16 ob[3]; u16 flag; s16 tc[2]; s8 n[3]; u8 a; } Vtx_tn;
typedef union { Vtx_t v; Vtx_tn n; u64 alignment; } Vtx;
typedef union { s32 m[4][4]; u64 alignment; } Mtx;
typedef union { struct { s16 vscale[4], vtrans[4]; } vp; u64 alignment; } Vp;
typedef struct { u8 col[3]; s8 pad1; u8 colc[3]; s8 pad2; s8 dir[3]; s8 pad3; } Light_t;
typedef struct { u8 col[3]; s8 pad1; u8 colc[3]; s8 pad2; } Ambient_t;
typedef union { Light_t l; u64 alignment[2]; } Light;
typedef union { Ambient_t l; u64 alignment; } Ambient;
typedef struct { u8 col[3], kc, colc[3], kl; s16 pos[3]; u8 kq, pad; } PosLight_t;
typedef union { PosLight_t p; u64 alignment[2]; } PosLight;
typedef struct { Light l[2]; } LookAt;
typedef union { struct { s32 x1, y1, x2, y2; } h; u64 alignment; } Hilite;
typedef struct { Ambient a; Light l[1]; } Lights0;
typedef struct { Ambient a; Light l[1]; } Lights1;
typedef struct { Ambient a; Light l[2]; } Lights2;
typedef struct { Ambient a; Light l[3]; } Lights3;
typedef struct { Ambient a; Light l[4]; } Lights4;
typedef struct { Ambient a; Light l[5]; } Lights5;
typedef struct { Ambient a; Light l[6]; } Lights6;
typedef struct { Ambient a; Light l[7]; } Lights7;
/* clang-format on */

/* The scalar sizes of a variable, for conversion to big-endian. */
enum gbi_host_layout {
    GBI_HOST_BYTES,
    GBI_HOST_HALVES,
    GBI_HOST_WORDS,
    GBI_HOST_VERTICES,
    GBI_HOST_POINT_LIGHTS
};

/* Clears the variable table. The next variable gets the address `first_free`. */
void gbi_host_begin(u32 first_free);
/* The address of a variable that has `size` bytes from `pointer` on. Macros call this; call it
 * beforehand for one whose size they cannot see, which they give as SIZE_MAX. */
u32 gbi_host_address(const void *pointer, size_t size, enum gbi_host_layout layout);
/* Copies every variable to its address. */
void gbi_host_store(u8 *rdram, size_t size);

/* All of these print the cause and abort on an error. */
#define GBI_HOST_MAX_COMMANDS 16
int gbi_host_encode(u32 generation, const char *name, const u32 *arguments, Gfx *commands);
u32 gbi_host_float(float value);

/* clang-format off */
#define GBI_HOST_LAYOUT(p)                                            \
    __extension__ _Generic((p),                                       \
        Vtx *: GBI_HOST_VERTICES, const Vtx *: GBI_HOST_VERTICES,     \
        Vp *: GBI_HOST_HALVES, const Vp *: GBI_HOST_HALVES,           \
        Mtx *: GBI_HOST_WORDS, const Mtx *: GBI_HOST_WORDS,           \
        Gfx *: GBI_HOST_WORDS, const Gfx *: GBI_HOST_WORDS,           \
        PosLight *: GBI_HOST_POINT_LIGHTS,                            \
        default: GBI_HOST_BYTES)
/* clang-format on */
#define GBI_HOST_ADDRESS(p, layout)                                                                \
    gbi_host_address((const void *)(p), __builtin_object_size((const void *)(p), 0), layout)

/* As in gbi.h, `pkt` is evaluated once for each command. */
#define GBI_HOST_PUT(pkt, name, ...)                                                               \
    do {                                                                                           \
        const u32 gbi_arguments[] = {__VA_ARGS__};                                                 \
        Gfx gbi_commands[GBI_HOST_MAX_COMMANDS];                                                   \
        const int gbi_count =                                                                      \
            gbi_host_encode(GBI_HOST_GENERATION, name, gbi_arguments, gbi_commands);               \
        for (int gbi_at = 0; gbi_at < gbi_count; gbi_at++)                                         \
            *(pkt) = gbi_commands[gbi_at];                                                         \
    } while (0)

#if defined(F3DEX_GBI_2)
#define GBI_HOST_GENERATION 1
#define GBI_HOST_SELECT(first, second, fast3d) second
#elif defined(F3DEX_GBI)
#define GBI_HOST_GENERATION 0
#define GBI_HOST_SELECT(first, second, fast3d) first
#else
#define GBI_HOST_GENERATION 2
#define GBI_HOST_SELECT(first, second, fast3d) fast3d
#endif
#include "gbi_macros.h"

#endif
