/* Helpers that compile a vector from a string. */
#ifndef TESTS_VECTOR_FIXTURE_H
#define TESTS_VECTOR_FIXTURE_H

#include "oracle/vector/program.h"
#include "unit.h"

/* Headers of two and three lines. */
#define GX "system gx\nsize 16 8\n"
#define N64 "system n64\nsize 16 8\nmicrocode F3DEX F3DEX2\n"

static inline enum goldpipe_status parse_text(const char *text, struct diagnostic_log *diagnostics,
                                              struct vector **vector)
{
    struct env env = create_test_env(diagnostics);
    return vector_parse(&env.logger, NULL, NULL, text, strlen(text), vector);
}

/* Asserts that there is no diagnostic. */
static inline struct vector *parse_valid_text(const char *text)
{
    struct diagnostic_log diagnostics;
    struct vector *vector;
    const enum goldpipe_status status = parse_text(text, &diagnostics, &vector);
    assert_string_equal(diagnostics.text, "");
    assert_int_equal(status, GOLDPIPE_OK);
    return vector;
}

/* The last step that is not from the prelude. */
static inline const struct step *get_last_step(const struct vector *vector, int generation)
{
    const struct step *last = NULL;
    for (const struct step *step = vector->programs[generation]->tasks->first; step != NULL;
         step = step->next)
        last = step->location.line != 0 ? step : last;
    assert_non_null(last);
    return last;
}

#endif
