/* Playback of a vector, with optional checking, and the matching of expected diagnostics. */
#include <stdlib.h>
#include <string.h>

#include "oracle/vector/expect/checker.h"

#define SUPPRESSED_LIMIT 1000

/* Intercepts diagnostics and frames before the caller's reporter and sink. */
struct interceptor {
    struct checker *checker;
    const struct playback *playback;
    bool is_strict;    /* strict mode is applied here, after matching */
    bool has_asserted; /* an assertion or a warning was converted to an error */
    bool is_error_expected;
    uint32_t suppressed_count;
};

/* Marks the expectations of `kind` that `message` matches. Returns whether there is one. */
static bool match_message(struct checker *checker, enum expectation_kind kind, const char *message)
{
    bool is_found = false;
    for (const struct expectation *e = checker->assembly.program->expectations; e; e = e->next)
        if (e->kind == kind && checker_applies_expectation(checker, e) &&
            strstr(message, e->text) != NULL)
            is_found = checker->is_matched[e->id] = true;
    return is_found;
}

static void report_unexpected_diagnostic(struct checker *checker,
                                         const struct goldpipe_diagnostic *diagnostic)
{
    for (const struct expectation *e = checker->assembly.program->expectations; e; e = e->next) {
        if (e->kind == EXPECT_NO_DIAGNOSTIC && checker_applies_expectation(checker, e) &&
            !checker->is_matched[e->id]) {
            checker->is_matched[e->id] = true;
            checker_report_failure(checker, e, "expected no diagnostic, but line %u has one: %s",
                                   (unsigned)diagnostic->place.line, diagnostic->message);
        }
    }
}

static void intercept_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    struct interceptor *interceptor = user;
    struct checker *checker = interceptor->checker;
    const bool is_error = diagnostic->severity == GOLDPIPE_ERROR;
    if (interceptor->has_asserted)
        return;
    /* `expect error` also accepts the warning of an undefined result, and makes it an error. */
    const bool is_undefined =
        diagnostic->severity == GOLDPIPE_WARNING && checker->env->has_undefined;
    if ((is_error || is_undefined) && checker->checks_expectations &&
        match_message(checker, EXPECT_ERROR, diagnostic->message)) {
        interceptor->is_error_expected = true;
        interceptor->has_asserted = is_undefined;
        return;
    }
    if (!is_error && match_message(checker, EXPECT_DIAGNOSTIC, diagnostic->message)) {
        /* Suppressed diagnostics must not count toward the logger's repeat limit. */
        if (++interceptor->suppressed_count <= SUPPRESSED_LIMIT)
            memset(checker->env->logger.repeats, 0, sizeof checker->env->logger.repeats);
        return;
    }

    if (diagnostic->severity == GOLDPIPE_ASSERTION && interceptor->is_strict) {
        checker->logger.location = diagnostic->place;
        log_error(&checker->logger, "%s", diagnostic->message);
        interceptor->has_asserted = true;
        return;
    }
    if (checker->logger.reporter.report != NULL)
        checker->logger.reporter.report(checker->logger.reporter.user, diagnostic);
    if (!is_error && checker->checks_expectations)
        report_unexpected_diagnostic(checker, diagnostic);
}

static enum goldpipe_status intercept_frame(void *user, struct goldpipe_frame *frame)
{
    struct interceptor *interceptor = user;
    if (interceptor->has_asserted)
        return GOLDPIPE_BAD_INPUT;
    if (interceptor->checker->checks_expectations)
        check_image_expectations(interceptor->checker, frame);
    for (int plane = 0; plane < GOLDPIPE_PLANES; plane++)
        if ((interceptor->playback->outputs >> plane & 1) == 0)
            goldpipe_image_free(&frame->planes[plane]);
    return interceptor->playback->take(interceptor->playback->user, frame);
}

/* `flags` is passed to assembly_build. If interceptor->playback is NULL, nothing is drawn. */
static enum goldpipe_status build_and_draw(struct interceptor *interceptor, uint32_t flags)
{
    struct checker *checker = interceptor->checker;
    struct env *env = checker->env;
    const bool is_strict = env->logger.strict;
    interceptor->is_strict = is_strict && checker_has_expectation(checker, EXPECT_DIAGNOSTIC);
    env->logger.strict = is_strict && !interceptor->is_strict;
    env->logger.reporter = (struct goldpipe_reporter){intercept_diagnostic, interceptor};

    enum goldpipe_status status = assembly_build(&checker->assembly, env, flags);
    if (status == GOLDPIPE_OK && interceptor->playback != NULL && !interceptor->has_asserted) {
        struct playback playback = {.outputs = interceptor->playback->outputs,
                                    .take = intercept_frame,
                                    .user = interceptor};
        if (checker->checks_expectations && checker_has_expectation(checker, EXPECT_PIXELS))
            playback.outputs |= GOLDPIPE_OUTPUT_COLOR;
        if (checker->checks_expectations && checker_has_expectation(checker, EXPECT_DEPTH))
            playback.outputs |= GOLDPIPE_OUTPUT_DEPTH;
        status = assembly_draw(checker->vector, &checker->assembly, env, &playback);
    }
    env->logger.reporter = checker->logger.reporter;
    env->logger.strict = is_strict;
    return interceptor->has_asserted ? GOLDPIPE_BAD_INPUT : status;
}

static void report_missing_messages(struct checker *checker)
{
    for (const struct expectation *e = checker->assembly.program->expectations; e; e = e->next)
        if ((e->kind == EXPECT_DIAGNOSTIC || e->kind == EXPECT_ERROR) &&
            checker_applies_expectation(checker, e) && !checker->is_matched[e->id])
            checker_report_failure(checker, e, "there was no %s that contains \"%s\"",
                                   e->kind == EXPECT_ERROR ? "error" : "diagnostic", e->text);
}

static enum goldpipe_status play_and_check(struct checker *checker, const struct playback *playback,
                                           uint32_t flags)
{
    struct interceptor interceptor = {checker, playback};
    checker->is_matched = calloc(checker->assembly.program->expectation_count + 1, sizeof(bool));
    if (checker->is_matched == NULL)
        return env_no_memory(checker->env);
    if (playback != NULL)
        flags |= assembly_get_required_flags(&checker->assembly, playback->outputs);
    const enum goldpipe_status status = build_and_draw(&interceptor, flags);
    if (!checker->checks_expectations || (status != GOLDPIPE_OK && !interceptor.is_error_expected))
        return status;
    report_missing_messages(checker);
    if (interceptor.is_error_expected)
        return GOLDPIPE_OK;
    TRY(check_probe_expectations(checker));
    TRY(check_trace_expectations(checker, EXPECT_VERTEX));
    return check_trace_expectations(checker, EXPECT_TRIANGLE);
}

/* The caller frees checker->assembly. */
static enum goldpipe_status open_and_play(struct checker *checker, const char *microcode,
                                          const struct playback *playback, uint32_t flags)
{
    checker->logger = logger_create(checker->env->logger.reporter, checker->vector->info.path);
    TRY(assembly_open(checker->vector, checker->env, microcode, &checker->assembly));
    const enum goldpipe_status status = play_and_check(checker, playback, flags);
    free(checker->is_matched);
    return status;
}

enum goldpipe_status vector_assemble(const struct vector *vector, struct env *env,
                                     const char *microcode, uint32_t flags,
                                     struct assembly *assembly)
{
    struct checker checker = {vector, .env = env};
    const enum goldpipe_status status = open_and_play(&checker, microcode, NULL, flags);
    *assembly = checker.assembly;
    return status;
}

enum goldpipe_status vector_play(const struct vector *vector, struct env *env,
                                 const char *microcode, const struct playback *playback)
{
    struct checker checker = {vector, .env = env};
    const enum goldpipe_status status = open_and_play(&checker, microcode, playback, 0);
    assembly_free(&checker.assembly);
    return status;
}

enum goldpipe_status vector_check(const struct vector *vector, struct env *env,
                                  enum goldpipe_profile profile, const char *microcode,
                                  const struct playback *playback, uint32_t *failure_count)
{
    struct checker checker = {vector, .env = env, .checks_expectations = true, .profile = profile};
    const enum goldpipe_status status = open_and_play(&checker, microcode, playback, 0);
    assembly_free(&checker.assembly);
    *failure_count = checker.failure_count;
    return status;
}

bool vector_expects_error(const struct vector *vector, enum goldpipe_profile profile,
                          const char *microcode)
{
    struct env env = env_create_minimal((struct goldpipe_reporter){NULL}, NULL);
    struct checker checker = {vector, .profile = profile};
    const bool expects = assembly_open(vector, &env, microcode, &checker.assembly) == GOLDPIPE_OK &&
                         checker_has_expectation(&checker, EXPECT_ERROR);
    assembly_free(&checker.assembly);
    return expects;
}
