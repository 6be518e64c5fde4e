/* Generates a dispatch function for each entry of calls.def. It validates and unpacks each argument
 * by its form, and calls the encoder. */
#include "base/bytes.h"
#include "sdk/gx/sdk.h"

enum {
#define GOLDPIPE_FAMILY(type, largest) MAX_VALUE_##type = (largest),
#include <goldpipe/sdk/detail/constants.def>
};

struct sdk *sdk_begin_call(struct call_context *machine, const char *name, bool outside_primitive)
{
    struct sdk *sdk = machine->state;
    sdk->machine = machine;
    sdk->call = name;
    sdk->status = GOLDPIPE_OK;
    sdk_check(sdk, !(outside_primitive && sdk->primitive.open), "called between %s",
              "GXBegin and GXEnd");
    return sdk;
}

static enum goldpipe_status report_out_of_range(struct env *env, const char *call, const char *name,
                                                const char *family, uint32_t value)
{
    return env_assert(env, "%s: %s is %u, which is not a %s", call, name, value, family);
}

static enum goldpipe_status report_null_pointer(struct env *env, const char *call, const char *name)
{
    return env_assert(env, "%s: %s is NULL", call, name);
}

static enum goldpipe_status report_invalid_axis(struct env *env, const char *call)
{
    return env_fail(env, GOLDPIPE_BAD_INPUT, "%s: the axis must be 'x', 'y' or 'z'", call);
}

static enum goldpipe_status append_vertex_data(struct call_context *machine, const char *name,
                                               const struct call_argument *arguments, size_t count,
                                               size_t size)
{
    uint8_t bytes[4 * GOLDPIPE_SDK_MAX_PARAMETERS];
    for (size_t i = 0; i < count; i++)
        store_be32(bytes + i * size, arguments[i].word << (32 - 8 * size));
    struct sdk *sdk = sdk_begin_call(machine, name, false);
    sdk_send_vertex_data(sdk, bytes, count * size);
    return sdk->status;
}

/* Each form has a check and a value. A NULL pointer raises an assertion and skips the call. */
#define CHECK_NOTHING(a, type, name)
#define CHECK_FAMILY(a, type, name)                                                                \
    if ((a).word > (uint32_t)MAX_VALUE_##type)                                                     \
        TRY(report_out_of_range(machine->env, call, #name, #type, (a).word));
#define CHECK_AXIS(a, type, name)                                                                  \
    if (((a).word | 0x20) - 'x' > 2)                                                               \
        return report_invalid_axis(machine->env, call);
#define CHECK_NOT_NULL(a, type, name)                                                              \
    if ((a).words == NULL)                                                                         \
        return report_null_pointer(machine->env, call, #name);

#define FORM_none(X, a) X(CHECK_NOTHING, )
#define FORM_number(X, a) X(CHECK_NOTHING, (a).word)
#define FORM_integer(X, a) X(CHECK_NOTHING, (int32_t)(a).word)
#define FORM_real(X, a) X(CHECK_NOTHING, (a).word)
#define FORM_flag(X, a) X(CHECK_FAMILY, bit((a).word, 0))
#define FORM_constant(X, a) X(CHECK_FAMILY, (a).word)
#define FORM_row(X, a) X(CHECK_NOTHING, (a).word)
#define FORM_axis(X, a) X(CHECK_AXIS, ((a).word | 0x20) - 'x')
#define FORM_color(X, a) X(CHECK_NOTHING, (a).word)
#define FORM_array(X, a) X(CHECK_NOT_NULL, (a).words)
#define FORM_wide_color FORM_array
#define FORM_out_array FORM_array
#define FORM_rows FORM_array
#define FORM_record FORM_array
#define FORM_out_record FORM_array
#define FORM_out_halves FORM_array
#define FORM_object FORM_array
#define FORM_optional_object(X, a) X(CHECK_NOTHING, (a).words)
#define FORM_optional_bytes FORM_optional_object
#define FORM_optional_halves FORM_optional_object
#define FORM_data(X, a) X(CHECK_NOTHING, ((struct sdk_data){(a).bytes, (a).word, (a).size}))

#define SELECT_CHECK(check, value) check
#define SELECT_VALUE(check, value) value
#define CHECK(i, form, type, name, ...) FORM_##form(SELECT_CHECK, ~)(arguments[i], type, name)
#define VALUE(i, form, ...) FORM_##form(SELECT_VALUE, arguments[i])
#define NEXT_VALUE(i, form, ...) SDK_UNLESS_NONE(form, , FORM_##form(SELECT_VALUE, arguments[i]))

#define STORE_RESULT_void
#define STORE_RESULT_u16 machine->result =
#define STORE_RESULT_u32 machine->result =
#define STORE_RESULT_f32 machine->result =

#define RUN_pure(result, name, ...)                                                                \
    STORE_RESULT_##result sdk_##name(GOLDPIPE_SDK_EACH(VALUE, GOLDPIPE_SDK_COMMA, __VA_ARGS__));   \
    return GOLDPIPE_OK;
#define RUN_WITH_STATE(outside, result, name, ...)                                                 \
    struct sdk *sdk = sdk_begin_call(machine, call, outside);                                      \
    STORE_RESULT_##result sdk_##name(                                                              \
        sdk GOLDPIPE_SDK_EACH(NEXT_VALUE, GOLDPIPE_SDK_NO_GAP, __VA_ARGS__));                      \
    return sdk->status;
#define RUN_outside(...) RUN_WITH_STATE(true, __VA_ARGS__)
#define RUN_anywhere(...) RUN_WITH_STATE(false, __VA_ARGS__)

#define GOLDPIPE_CALL(when, result, name, libogc, required_features, ...)                          \
    static enum goldpipe_status run_##name(struct call_context *machine,                           \
                                           const struct call_argument *arguments)                  \
    {                                                                                              \
        const char *const call = #name;                                                            \
        (void)call, (void)arguments;                                                               \
        GOLDPIPE_SDK_EACH(CHECK, GOLDPIPE_SDK_NO_GAP, __VA_ARGS__)                                 \
        RUN_##when(result, name, __VA_ARGS__)                                                      \
    }
#define GOLDPIPE_MATRIX_CALL(result, name, libogc, ...)                                            \
    GOLDPIPE_CALL(pure, result, name, libogc, NULL, __VA_ARGS__)

/* All the arguments of a vertex call have one type. */
#define SIZE_u8 1
#define SIZE_s8 1
#define SIZE_u16 2
#define SIZE_s16 2
#define SIZE_u32 4
#define SIZE_s32 4
#define SIZE_f32 4
#define SIZE(i, form, type, ...) SIZE_##type
#define GOLDPIPE_VERTEX_CALL(name, libogc, ...)                                                    \
    static enum goldpipe_status run_##name(struct call_context *machine,                           \
                                           const struct call_argument *arguments)                  \
    {                                                                                              \
        static const size_t sizes[] = {GOLDPIPE_SDK_EACH(SIZE, GOLDPIPE_SDK_COMMA, __VA_ARGS__)};  \
        return append_vertex_data(machine, #name, arguments, COUNT_OF(sizes), sizes[0]);           \
    }
#include <goldpipe/sdk/detail/calls.def>

/* The declaration of a parameter of each form, in the syntax of sdk/call.h. */
#define TEXT_none(type, name) ""
#define TEXT_number(type, name) type " " name
#define TEXT_integer TEXT_number
#define TEXT_real TEXT_number
#define TEXT_flag TEXT_number
#define TEXT_constant TEXT_number
#define TEXT_axis TEXT_number
#define TEXT_color TEXT_number
#define TEXT_wide_color TEXT_number
#define TEXT_array TEXT_number
#define TEXT_out_array TEXT_number
#define TEXT_rows TEXT_number
#define TEXT_row(type, name) "GXPosNrmMtx|GXTexMtx|GXPTTexMtx " name
#define TEXT_record(type, name) type name
#define TEXT_out_record TEXT_record
#define TEXT_out_halves TEXT_record
#define TEXT_object TEXT_record
#define TEXT_optional_bytes(type, name) type " ?" name
#define TEXT_optional_object(type, name) type "?" name
#define TEXT_optional_halves TEXT_optional_object
#define TEXT_data(type, name) "guest void *" name
#define TEXT(i, form, type, name, bounds, ...) TEXT_##form(#type, #name) #bounds
#define TEXT_SEPARATOR() ", "
#define PARAMETERS(...) GOLDPIPE_SDK_EACH(TEXT, TEXT_SEPARATOR, __VA_ARGS__)

#define FLAGS_pure CALL_PURE
#define FLAGS_outside 0
#define FLAGS_anywhere 0
#define RESULT_void NULL
#define RESULT_u16 "u16"
#define RESULT_u32 "u32"
#define RESULT_f32 "f32"

#define SPACED_NAME_ogc(name) " " #name
#define SPACED_NAME_adapted SPACED_NAME_ogc
#define SPACED_NAME_none ""
#define ENTRY(when, result, name, aliases, required_features, ...)                                 \
    {#name,        aliases,         PARAMETERS(__VA_ARGS__), run_##name,                           \
     FLAGS_##when, RESULT_##result, required_features},

const struct call sdk_call_list[SDK_CALL_COUNT + 1] = {
#define GOLDPIPE_GROUP(name, title) {0},
#define GOLDPIPE_CALL(when, result, name, libogc, ...)                                             \
    ENTRY(when, result, name, SDK_ALIAS_##libogc, __VA_ARGS__)
#define GOLDPIPE_VERTEX_CALL(name, libogc, ...)                                                    \
    ENTRY(anywhere, void, name, SDK_ALIAS_##libogc, NULL, __VA_ARGS__)
#define GOLDPIPE_MATRIX_CALL(result, name, libogc, ...)                                            \
    ENTRY(pure, result, name, "C_" #name " PS" #name SPACED_NAME_##libogc, NULL, __VA_ARGS__)
#include <goldpipe/sdk/detail/calls.def>
};
