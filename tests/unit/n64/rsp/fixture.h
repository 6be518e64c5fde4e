/* An RSP with RDRAM, and an assembler for the tests' programs. */
#ifndef TESTS_UNIT_N64_RSP_FIXTURE_H
#define TESTS_UNIT_N64_RSP_FIXTURE_H

#include "unit.h"

#include "n64/rsp/state.h"

#include "assembler.h"

struct fixture {
    struct diagnostic_log diagnostics;
    struct env env;
    struct rdram rdram;
    struct rsp *rsp;
    uint64_t sent_words[16];
    size_t sent_count;
};

static inline enum goldpipe_status record_word(void *user, uint64_t word)
{
    struct fixture *fixture = user;
    assert_true(fixture->sent_count < COUNT_OF(fixture->sent_words));
    fixture->sent_words[fixture->sent_count++] = word;
    return GOLDPIPE_OK;
}

static inline struct rsp *open_fixture(struct fixture *fixture)
{
    fixture->env = create_test_env(&fixture->diagnostics);
    fixture->sent_count = 0;
    assert_true(rdram_init(&fixture->rdram, RDRAM_MAX_SIZE));
    assert_int_equal(rsp_create(&fixture->env, &fixture->rdram,
                                (struct rsp_command_sink){record_word, fixture}, &fixture->rsp),
                     GOLDPIPE_OK);
    return fixture->rsp;
}

static inline void close_fixture(struct fixture *fixture)
{
    rsp_destroy(fixture->rsp);
    rdram_free(&fixture->rdram);
}

static inline void write_instruction(struct rsp *rsp, uint32_t address, uint32_t word)
{
    uint8_t bytes[4];
    store_be32(bytes, word);
    rsp_write_imem(rsp, address, bytes, sizeof bytes);
}

/* Runs `count` instructions and a BREAK, from IMEM address 0. */
static inline enum goldpipe_status run_program(struct rsp *rsp, const uint32_t *words, size_t count)
{
    for (uint32_t i = 0; i <= count; i++)
        write_instruction(rsp, 4 * i, i < count ? words[i] : BREAK);
    return rsp_run(rsp, 0);
}

#define RUN(rsp, ...)                                                                              \
    do {                                                                                           \
        const uint32_t program[] = {__VA_ARGS__};                                                  \
        assert_int_equal(run_program(rsp, program, COUNT_OF(program)), GOLDPIPE_OK);               \
    } while (0)

#endif
