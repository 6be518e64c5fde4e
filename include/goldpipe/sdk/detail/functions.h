/* A static inline function for each entry of calls.def. Include common.h. */
#ifndef GOLDPIPE_SDK_FUNCTIONS_H
#define GOLDPIPE_SDK_FUNCTIONS_H

#include <goldpipe/sdk/detail/parameters.h>

enum {
#define GOLDPIPE_GROUP(name, title) GOLDPIPE_GROUP_##name,
#define GOLDPIPE_CALL(when, result, name, ...) GOLDPIPE_ROW_##name,
#define GOLDPIPE_VERTEX_CALL(name, ...) GOLDPIPE_ROW_##name,
#define GOLDPIPE_MATRIX_CALL(result, name, ...) GOLDPIPE_ROW_##name,
#include <goldpipe/sdk/detail/calls.def>
    GOLDPIPE_ROWS
};

static inline uint32_t goldpipe_sdk_bits(float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

static inline float goldpipe_sdk_float(uint32_t word)
{
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static inline uint32_t goldpipe_sdk_rgba(GXColor c)
{
    return (uint32_t)c.r << 24 | (uint32_t)c.g << 16 | (uint32_t)c.b << 8 | c.a;
}

/* How a parameter of each form is passed: the members of a goldpipe_gx_sdk_argument. */
#define GOLDPIPE_PASS_none(type, x) GOLDPIPE_SDK_WORD, 0, NULL
#define GOLDPIPE_PASS_number(type, x) GOLDPIPE_SDK_WORD, (uint32_t)(x), NULL
#define GOLDPIPE_PASS_integer GOLDPIPE_PASS_number
#define GOLDPIPE_PASS_flag GOLDPIPE_PASS_number
#define GOLDPIPE_PASS_constant GOLDPIPE_PASS_number
#define GOLDPIPE_PASS_row GOLDPIPE_PASS_number
#define GOLDPIPE_PASS_axis GOLDPIPE_PASS_number
#define GOLDPIPE_PASS_real(type, x) GOLDPIPE_SDK_WORD, goldpipe_sdk_bits(x), NULL
#define GOLDPIPE_PASS_color(type, x) GOLDPIPE_SDK_WORD, goldpipe_sdk_rgba(x), NULL
#define GOLDPIPE_PASS_wide_color(type, x) GOLDPIPE_SDK_HALVES, sizeof(x), &(x)
#define GOLDPIPE_PASS_array(type, x) GOLDPIPE_SDK_WORDS, sizeof(type), x
#define GOLDPIPE_PASS_out_array(type, x) GOLDPIPE_SDK_WORDS_OUT, sizeof(type), x
#define GOLDPIPE_PASS_rows(unused, x) GOLDPIPE_SDK_WORDS, type == GX_MTX2x4 ? 32U : 48U, x
#define GOLDPIPE_PASS_record(type, x) GOLDPIPE_SDK_WORDS, sizeof *(x), x
#define GOLDPIPE_PASS_out_record(type, x) GOLDPIPE_SDK_WORDS_OUT, sizeof *(x), x
#define GOLDPIPE_PASS_optional_bytes(type, x) GOLDPIPE_SDK_BYTES, sizeof(type), x
#define GOLDPIPE_PASS_optional_halves(type, x) GOLDPIPE_SDK_HALVES, sizeof *(x), x
#define GOLDPIPE_PASS_out_halves(type, x) GOLDPIPE_SDK_HALVES_OUT, sizeof *(x), x
#define GOLDPIPE_PASS_object(type, x) GOLDPIPE_SDK_OBJECT, 0, x
#define GOLDPIPE_PASS_optional_object GOLDPIPE_PASS_object
#define GOLDPIPE_PASS_data(type, x) GOLDPIPE_SDK_DATA, 0, x

#define GOLDPIPE_RETURN_void (void)
#define GOLDPIPE_RETURN_u16 return (u16)
#define GOLDPIPE_RETURN_u32 return
#define GOLDPIPE_RETURN_f32 return goldpipe_sdk_float

/* clang-format off */
#define GOLDPIPE_DECLARE(i, form, type, name, bounds, ...) type name bounds
#define GOLDPIPE_PASS(i, form, type, name, bounds, ...) {GOLDPIPE_PASS_##form(type bounds, name)}
/* clang-format on */
#define GOLDPIPE_DEFINE(result, name, row, ...)                                                    \
    static inline result name(                                                                     \
        GOLDPIPE_SDK_EACH(GOLDPIPE_DECLARE, GOLDPIPE_SDK_COMMA, __VA_ARGS__))                      \
    {                                                                                              \
        const struct goldpipe_gx_sdk_argument passed[] = {                                         \
            GOLDPIPE_SDK_EACH(GOLDPIPE_PASS, GOLDPIPE_SDK_COMMA, __VA_ARGS__)};                    \
        GOLDPIPE_RETURN_##result(goldpipe_gx_sdk_call(goldpipe_gx_sdk_context(), row, passed,      \
                                                      sizeof passed / sizeof passed[0]));          \
    }

#define Vec struct goldpipe_gx_vector
#define Quaternion struct goldpipe_gx_quaternion
#define GOLDPIPE_CALL(when, result, name, libogc, needs, ...)                                      \
    GOLDPIPE_DEFINE(result, name, GOLDPIPE_ROW_##name, __VA_ARGS__)
#define GOLDPIPE_VERTEX_CALL(name, libogc, ...)                                                    \
    GOLDPIPE_DEFINE(void, name, GOLDPIPE_ROW_##name, __VA_ARGS__)
#define GOLDPIPE_MATRIX_CALL(result, name, libogc, ...)                                            \
    GOLDPIPE_DEFINE(result, name, GOLDPIPE_ROW_##name, __VA_ARGS__)                                \
    GOLDPIPE_DEFINE(result, C_##name, GOLDPIPE_ROW_##name, __VA_ARGS__)                            \
    GOLDPIPE_DEFINE(result, PS##name, GOLDPIPE_ROW_##name, __VA_ARGS__)
#include <goldpipe/sdk/detail/calls.def>
#undef Vec
#undef Quaternion

#endif
