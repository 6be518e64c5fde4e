/* The description of a library's calls and constants. The vector language, the C export and
 * docs/reference/calls.md all read it. Every array in a table ends with an entry of all zeros. */
#ifndef SDK_CALL_H
#define SDK_CALL_H

#include "base/buffer.h"
#include "base/env.h"

#define CALL_MAX_ARGUMENTS 24
#define CALL_MAX_WORDS 64       /* scalars in one host array */
#define CALL_GENERATION_COUNT 3 /* N64: the values of enum f3dex_generation */

/* One argument. The parameter's declaration determines which members are set:
 *
 *   u8 n, s16 n, u32 n...   `word`, converted as C does, then sign-extended
 *   f32 x                   `word`: the bits of a binary32
 *   GXCompare func          `word`. Any type that is not declared names a family of constants, and
 *                           "GXTexMtx|GXPosNrmMtx id" takes either. Any integer is accepted
 *   token CC_A a            `word`. Only a bare name of that family, such as TEXEL0 or 0
 *   GXColor color           `word`: 0xRRGGBBAA
 *   const Mtx m             `words`: a copy of a host array or struct, one word per scalar, in
 *   const f32 m[2][3]       order. Without `const` it is copied back, which only a CALL_PURE
 *   const Vec *v            call may declare
 *   const GXColorS10 color
 *   bytes LookAt *l         `bytes`: the variable itself, big-endian. CALL_PURE only
 *   GXTexObj *obj           `words`: a library object (see call_object), which the call may change
 *   guest void *image       `word`: an address in the console's memory. `size`: the bytes from
 *   guest Vtx *v            there to the end of the variable, or 0 if a plain number was given
 *   guest Lights1 name      the same, for a macro that takes the variable and not its address
 *
 * With "?" before its name a pointer or array may be NULL, and then `words` is. A guest pointer may
 * always be 0. "m[][4]" takes two or three rows, and a missing one is zeros.
 *
 * The vector language declares these types. GX: GXColor, GXColorS10, GXFogAdjTable, Mtx, Mtx33,
 * Mtx44, Vec, Quaternion. N64: Gfx, Vtx, Mtx (16 words in RDRAM layout), MtxF, Vp, Light,
 * Ambient, PosLight, PositionalLight, Lights0..Lights7, LookAt, Hilite. */
struct call_argument {
    uint32_t word;
    uint32_t size;
    uint32_t *words;
    uint8_t *bytes;
};

/* The context of a call. A CALL_PURE call has only `env`, `generation` and `result`. */
struct call_context {
    struct env *env;       /* the logger's location is the vector's line */
    struct buffer *stream; /* GX: FIFO bytes. N64: big-endian display-list commands */
    uint8_t *memory;       /* GX: the console's memory from address 0; display lists go here */
    uint32_t memory_size;
    bool inline_lists;   /* GX: GXCallDisplayList sends the list's bytes, not opcode 0x40 */
    uint32_t generation; /* N64: an enum f3dex_generation */
    void *state;         /* library state: call_table.state_size bytes, zero-initialized */
    uint32_t result;     /* the call's return value */
};

/* GX calls run at every replay, so they may query rules and raise assertions. N64 macros and
 * CALL_PURE calls run when the vector is compiled: they query no rule, a failure is a compile
 * error, and the length of a macro's output must not depend on an address. */
typedef enum goldpipe_status call_function(struct call_context *machine,
                                           const struct call_argument *arguments);

enum call_flag {
    /* Accesses only its arguments (MTXConcat, guOrtho). The C export contains its results instead
     * of the call. */
    CALL_PURE = 1,
    /* Not in the real library (a raw register write). The C export sends its bytes: for GX as a
     * display list, so the call must first flush deferred state, as GXCallDisplayList does. */
    CALL_RAW = 2,
};

struct call {
    const char *name;    /* N64: the static form, gsSPVertex; gSPVertex(pkt, ...) follows from it */
    const char *aliases; /* space-separated, libogc's name first; or NULL */
    const char *parameters; /* as in C, in the forms above; "" for none */
    call_function *run;
    uint32_t flags;
    const char *result;            /* "u32", "f32"..., or NULL */
    const char *required_features; /* features required of a backend, such as "fog"; or NULL */
    const char *export_as;         /* the name to use in C, if not `name` */
    const char *note;              /* a sentence for docs/reference/calls.md, or NULL */
};

struct call_constant {
    const char *name; /* in a family of tokens, it need not be unique and may be "0" or "1" */
    const char *aliases;
    const char *family;
    uint32_t value[CALL_GENERATION_COUNT]; /* by generation; GX uses the first */
    bool token; /* known only where a `token` parameter of its family stands */
    const char *required_features;
    bool is_optional; /* a value of CALL_NO_VALUE means that the generation lacks the name */
};

#define CALL_NO_VALUE UINT32_MAX

static inline bool call_constant_exists(const struct call_constant *constant, uint32_t generation)
{
    return !constant->is_optional || constant->value[generation] != CALL_NO_VALUE;
}

/* A textual macro, as with #define:
 *     {"G_CC_SHADE", NULL, "0, 0, 0, SHADE, 0, 0, 0, SHADE"}
 *     {"GPACK_ZDZ", "z, dz", "((z) << 2 | (dz))"}
 * Arguments are expanded before they are counted, so gsDPSetCombineMode is a call with 16
 * parameters that is exported as gsDPSetCombineLERP. */
struct call_macro {
    const char *name;
    const char *parameters; /* NULL for an object-like macro */
    const char *text;
};

/* An opaque library type: a zero-initialized array of words. */
struct call_object {
    const char *name;
    uint32_t words;
};

/* A section of docs/reference/calls.md. Any of its arrays may be NULL. */
struct call_group {
    const char *title;
    const struct call *calls;
    const struct call_constant *constants;
    const struct call_macro *macros;
};

struct call_table {
    const struct call_group *const *groups; /* ends with NULL */
    const struct call_object *objects;      /* or NULL */
    size_t state_size;
    call_function *start; /* GXInit, before the first call of a replay; or NULL */
};

extern const struct call_table sdk_calls; /* sdk/gx */
extern const struct call_table gbi_calls; /* sdk/gbi */

#endif
