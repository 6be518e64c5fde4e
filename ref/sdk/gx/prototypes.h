/* The encoder's prototype for each entry of calls.def. Include sdk/gx/sdk.h instead of this
 * file. */
#ifndef SDK_GX_PROTOTYPES_H
#define SDK_GX_PROTOTYPES_H

#include <goldpipe/sdk/detail/parameters.h>

/* The C type of a parameter of each form. Arrays are flat, with one word per scalar. */
#define SDK_TYPE_number uint32_t
#define SDK_TYPE_integer int32_t
#define SDK_TYPE_real f32
#define SDK_TYPE_flag bool
#define SDK_TYPE_constant uint32_t
#define SDK_TYPE_row uint32_t
#define SDK_TYPE_axis uint32_t
#define SDK_TYPE_color uint32_t
#define SDK_TYPE_wide_color const uint32_t *
#define SDK_TYPE_array const f32 *
#define SDK_TYPE_out_array f32 *
#define SDK_TYPE_rows const f32 *
#define SDK_TYPE_record const f32 *
#define SDK_TYPE_out_record f32 *
#define SDK_TYPE_optional_bytes const uint32_t *
#define SDK_TYPE_optional_halves const uint32_t *
#define SDK_TYPE_out_halves uint32_t *
#define SDK_TYPE_object uint32_t *
#define SDK_TYPE_optional_object uint32_t *
#define SDK_TYPE_data struct sdk_data

#define SDK_RESULT_void void
#define SDK_RESULT_u16 uint32_t
#define SDK_RESULT_u32 uint32_t
#define SDK_RESULT_f32 f32

/* SDK_UNLESS_NONE(form, ...) expands to its other arguments, unless the form is `none`. */
#define SDK_IS_NONE_none ~, SDK_DROP
#define SDK_DROP(...)
#define SDK_EXPAND(...) __VA_ARGS__
#define SDK_SECOND(first, second, ...) second
#define SDK_SELECT(...) SDK_SECOND(__VA_ARGS__)
#define SDK_UNLESS_NONE(form, ...) SDK_SELECT(SDK_IS_NONE_##form, SDK_EXPAND, ~)(__VA_ARGS__)

#define SDK_PARAMETER(i, form, type, name, ...) SDK_TYPE_##form name
#define SDK_NEXT_PARAMETER(i, form, type, name, ...) SDK_UNLESS_NONE(form, , SDK_TYPE_##form name)
#define SDK_PARAMETERS_pure(...) GOLDPIPE_SDK_EACH(SDK_PARAMETER, GOLDPIPE_SDK_COMMA, __VA_ARGS__)
#define SDK_PARAMETERS_outside(...)                                                                \
    struct sdk *sdk GOLDPIPE_SDK_EACH(SDK_NEXT_PARAMETER, GOLDPIPE_SDK_NO_GAP, __VA_ARGS__)
#define SDK_PARAMETERS_anywhere SDK_PARAMETERS_outside

#define GOLDPIPE_CALL(when, result, name, libogc, required_features, ...)                          \
    SDK_RESULT_##result sdk_##name(SDK_PARAMETERS_##when(__VA_ARGS__));
#define GOLDPIPE_MATRIX_CALL(result, name, libogc, ...)                                            \
    GOLDPIPE_CALL(pure, result, name, libogc, NULL, __VA_ARGS__)
#include <goldpipe/sdk/detail/calls.def>

/* The libogc column of calls.def and constants.def, as a string or NULL. */
#define SDK_ALIAS_ogc(name) #name
#define SDK_ALIAS_none NULL

/* Indices in sdk_call_list. */
enum sdk_call_index {
#define GOLDPIPE_GROUP(name, title) SDK_GROUP_##name,
#define GOLDPIPE_CALL(when, result, name, ...) SDK_CALL_INDEX_##name,
#define GOLDPIPE_VERTEX_CALL(name, ...) SDK_CALL_INDEX_##name,
#define GOLDPIPE_MATRIX_CALL(result, name, ...) SDK_CALL_INDEX_##name,
#include <goldpipe/sdk/detail/calls.def>
    SDK_CALL_COUNT
};

/* A group's entry is all zeros, and so is the terminator. */
extern const struct call sdk_call_list[SDK_CALL_COUNT + 1];

/* Prepares the library state for the call `name`. With `outside_primitive`, asserts that no GXBegin
 * is open. */
struct sdk *sdk_begin_call(struct call_context *machine, const char *name, bool outside_primitive);

#endif
