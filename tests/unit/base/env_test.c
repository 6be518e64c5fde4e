/* Diagnostics, the rule table and the worker pool. */
#include "unit.h"

#include <stdatomic.h>

#include "base/thread_pool.h"

static void an_offset_becomes_the_line_that_made_it(void **state)
{
    static const struct source_line lines[] = {{0x10, "a.vec", 3, 1}, {0x40, "b.inc", 7, 5}};
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);

    (void)state;
    env.logger.lines = lines;
    env.logger.line_count = COUNT_OF(lines);
    env.logger.location.space = GOLDPIPE_STREAM_OFFSET;
    for (env.logger.location.offset = 0x3f; env.logger.location.offset <= 0x40;
         env.logger.location.offset++)
        env_warn(&env, "odd %d", 1);
    assert_string_equal(diagnostics.text, "a.vec:3:1: stream offset 0x3f: warning: odd 1\n"
                                          "b.inc:7:5: stream offset 0x40: warning: odd 1\n");
}

static void an_assertion_is_an_error_only_when_strict(void **state)
{
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);

    (void)state;
    assert_int_equal(env_assert(&env, "misaligned"), GOLDPIPE_OK);
    env.logger.strict = true;
    assert_int_equal(env_assert(&env, "misaligned"), GOLDPIPE_BAD_INPUT);
    assert_string_equal(diagnostics.text, "assertion: misaligned\nerror: misaligned\n");
}

static void an_undefined_result_warns_once_and_fails_only_when_strict(void **state)
{
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);

    (void)state;
    assert_false(env.has_undefined);
    for (int draw = 0; draw < 3; draw++) {
        env.logger.strict = draw == 2;
        assert_int_equal(env_report_undefined(&env, "draw %d uses noise", draw),
                         draw == 2 ? GOLDPIPE_NOT_MODELLED : GOLDPIPE_OK);
    }
    assert_true(env.has_undefined);
    assert_string_equal(diagnostics.text, "warning: draw 0 uses noise\nerror: draw 2 uses noise\n");
}

static void a_repeated_warning_stops_and_says_so(void **state)
{
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);

    (void)state;
    for (int i = 0; i < 1000; i++)
        env_warn(&env, "again %d.", i);
    env_warn(&env, "another kind");
    assert_contains(diagnostics.text, "again 19. (further ones of this kind are left out)\n"
                                      "warning: another kind\n");
}

static void a_deviation_switches_a_row_of_either_profile(void **state)
{
    struct goldpipe_rule_set switched = {0};

    (void)state;
    goldpipe_rule_set_add(&switched, goldpipe_rule_find("bump-q-one"));
    const struct goldpipe_rule_set hardware = get_active_rules(GOLDPIPE_HARDWARE, &switched);
    const struct goldpipe_rule_set documented = get_active_rules(GOLDPIPE_DOCUMENTED, &switched);

    assert_memory_equal(&hardware, &switched, sizeof switched);
    assert_false(goldpipe_rule_set_has(&documented, RULE_BUMP_Q_ONE));
    assert_true(goldpipe_rule_set_has(&documented, RULE_TEXGEN_INPUT_AB01));
    assert_false(goldpipe_rule_set_has(&documented, RULE_BUMP_HANDEDNESS));
    assert_int_equal(goldpipe_rule_find("no-such-row"), goldpipe_rule_count());
}

#define POOL_THREADS 5
#define POOL_JOBS 200

static void count_task(void *user, uint32_t index, uint32_t worker)
{
    atomic_uint *runs = user;
    runs[index] += worker < POOL_THREADS;
}

static void the_pool_runs_each_task_once(void **state)
{
    static atomic_uint runs[POOL_JOBS];
    struct thread_pool *pool = thread_pool_create(POOL_THREADS);

    (void)state;
    for (uint32_t count = 0; count < POOL_JOBS; count++)
        thread_pool_run(pool, count, count_task, runs);
    thread_pool_destroy(pool);
    for (uint32_t index = 0; index < POOL_JOBS; index++)
        assert_int_equal(runs[index], POOL_JOBS - 1 - index);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_offset_becomes_the_line_that_made_it),
        cmocka_unit_test(an_assertion_is_an_error_only_when_strict),
        cmocka_unit_test(an_undefined_result_warns_once_and_fails_only_when_strict),
        cmocka_unit_test(a_repeated_warning_stops_and_says_so),
        cmocka_unit_test(a_deviation_switches_a_row_of_either_profile),
        cmocka_unit_test(the_pool_runs_each_task_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
