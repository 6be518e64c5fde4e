/* A context for SDK calls, and the register values that they wrote. */
#ifndef TESTS_SDK_FIXTURE_H
#define TESTS_SDK_FIXTURE_H

#include "unit.h"

#include "base/bytes.h"
#include "sdk/gx/sdk.h"

struct fixture {
    struct diagnostic_log diagnostics;
    struct env env;
    struct buffer stream;
    struct sdk sdk;
    struct call_context machine;
    uint8_t memory[0x1000];

    size_t applied_size; /* stream bytes applied to the registers */
    uint32_t bp[256], cp[256], xf[GX_XF_END];
    char bp_order[2048]; /* the BP addresses that the last `apply_stream` saw, in hex */
};

static inline f32 to_f32(double value)
{
    const float rounded = (float)value;
    f32 word;
    memcpy(&word, &rounded, sizeof word);
    return word;
}

static inline float to_float(f32 word)
{
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

/* Applies the register writes sent so far. The stream must hold no vertices. */
static inline void apply_stream(struct fixture *fixture)
{
    fixture->bp_order[0] = '\0';
    while (fixture->applied_size < fixture->stream.size) {
        const uint8_t *cursor = (const uint8_t *)fixture->stream.data + fixture->applied_size;
        if (cursor[0] == GX_OP_LOAD_BP) {
            const size_t used = strlen(fixture->bp_order);
            (void)snprintf(fixture->bp_order + used, sizeof fixture->bp_order - used, "%02x ",
                           cursor[1]);
            fixture->bp[cursor[1]] = load_be32(cursor + 1) & 0xffffff;
            fixture->applied_size += 5;
        } else if (cursor[0] == GX_OP_LOAD_CP) {
            fixture->cp[cursor[1]] = load_be32(cursor + 2);
            fixture->applied_size += 6;
        } else if (cursor[0] == GX_OP_LOAD_XF) {
            const uint32_t count = load_be16(cursor + 1) + 1;
            for (uint32_t i = 0; i < count; i++)
                fixture->xf[load_be16(cursor + 3) + i] = load_be32(cursor + 5 + 4 * i);
            fixture->applied_size += 5 + 4 * count;
        } else {
            assert_true(cursor[0] == GX_OP_NOP || cursor[0] == GX_OP_INVALIDATE_VERTICES);
            fixture->applied_size++;
        }
    }
}

/* Runs a call through the table, as a vector does. */
#define CALL(fixture, name, ...)                                                                   \
    sdk_call_list[SDK_CALL_INDEX_##name].run(&(fixture)->machine,                                  \
                                             (const struct call_argument[]){__VA_ARGS__})

static inline int set_up_fixture(void **state)
{
    struct fixture *fixture = test_calloc(1, sizeof *fixture);
    fixture->env = create_test_env(&fixture->diagnostics);
    fixture->machine = (struct call_context){&fixture->env, &fixture->stream, fixture->memory,
                                             sizeof fixture->memory, .state = &fixture->sdk};
    assert_int_equal(sdk_calls.start(&fixture->machine, NULL), GOLDPIPE_OK);
    assert_int_equal(CALL(fixture, GXFlush, {0}), GOLDPIPE_OK);
    assert_string_equal(fixture->diagnostics.text, "");
    apply_stream(fixture);
    *state = fixture;
    return 0;
}

static inline int tear_down_fixture(void **state)
{
    struct fixture *fixture = *state;
    buffer_free(&fixture->stream);
    test_free(fixture);
    return 0;
}

static inline void select_documented_profile(struct fixture *fixture)
{
    fixture->env.rules.active =
        get_active_rules(GOLDPIPE_DOCUMENTED, &(struct goldpipe_rule_set){0});
}

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_fixture, tear_down_fixture)

#endif
