/* A register or command word, described once as a list of fields:
 *
 *     #define GX_ZMODE_FIELDS(X)                     \
 *         X(bool,            test, 0, 0, NULL)       \
 *         X(enum gx_compare, func, 3, 1, "NEVER LESS EQUAL ...")
 *     DEFINE_REGISTER(gx_zmode, GX_ZMODE_FIELDS)
 *
 * The columns are type, name, high bit, low bit, and the names of its values (see trace_named).
 * A field of type int32_t is signed. This gives struct gx_zmode, gx_zmode_decode,
 * gx_zmode_encode and, for the disassembly, gx_zmode_trace. */
#ifndef BASE_REGISTER_H
#define BASE_REGISTER_H

#include "base/bits.h"
#include "base/trace.h"

#define FIELD_VALUE(type, word, high, low)                                                         \
    _Generic((type)0, int32_t                                                                      \
             : sign_extend((uint32_t)bits64(word, high, low), (high) - (low) + 1), default         \
             : (type)bits64(word, high, low))

#define FIELD_MEMBER(type, name, high, low, names) type name;
#define FIELD_DECODE(type, name, high, low, names) .name = FIELD_VALUE(type, word, high, low),
#define FIELD_ENCODE(type, name, high, low, names)                                                 \
    word |= bits64((uint64_t)fields.name, (high) - (low), 0) << (low);
#define FIELD_TRACE(type, name, high, low, names)                                                  \
    trace_field(env, #name, FIELD_VALUE(type, word, high, low), (high) - (low) + 1, names);

/* Wide fields are addresses and packed values, which read better in hex. */
static inline void trace_field(const struct env *env, const char *name, int64_t value, int width,
                               const char *names)
{
    if (width > 16 && value >= 0)
        trace_hex(env, name, value);
    else
        trace_named(env, name, value, names);
}

/* clang warns of an inline function that a .c file defines and does not call. */
#define MAYBE_UNUSED __attribute__((unused))

#define DEFINE_WORD(name, word_type, FIELDS)                                                       \
    struct name {                                                                                  \
        FIELDS(FIELD_MEMBER)                                                                       \
    };                                                                                             \
    MAYBE_UNUSED static inline struct name name##_decode(word_type word)                           \
    {                                                                                              \
        return (struct name){FIELDS(FIELD_DECODE)};                                                \
    }                                                                                              \
    MAYBE_UNUSED static inline word_type name##_encode(struct name fields)                         \
    {                                                                                              \
        uint64_t word = 0;                                                                         \
        FIELDS(FIELD_ENCODE)                                                                       \
        return (word_type)word;                                                                    \
    }                                                                                              \
    MAYBE_UNUSED static inline void name##_trace(const struct env *env, word_type word)            \
    {                                                                                              \
        FIELDS(FIELD_TRACE)                                                                        \
    }

#define DEFINE_REGISTER(name, FIELDS) DEFINE_WORD(name, uint32_t, FIELDS)
#define DEFINE_REGISTER64(name, FIELDS) DEFINE_WORD(name, uint64_t, FIELDS)

#endif
