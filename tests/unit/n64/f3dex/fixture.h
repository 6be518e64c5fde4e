/* Runs a few commands through the public N64 API. */
#ifndef TESTS_N64_F3DEX_FIXTURE_H
#define TESTS_N64_F3DEX_FIXTURE_H

#include "unit.h"

#include <goldpipe/n64.h>

#include "base/bytes.h"

#define LIST_ADDRESS 0x1000 /* the address of the list; data goes below it */

struct fixture {
    struct diagnostic_log diagnostics;
    struct goldpipe_n64 *n64;
};

static inline void open_fixture(struct fixture *fixture, struct goldpipe_options options)
{
    fixture->diagnostics.text[0] = '\0';
    options.reporter = (struct goldpipe_reporter){record_diagnostic, &fixture->diagnostics};
    assert_int_equal(goldpipe_n64_create(&options, &fixture->n64), GOLDPIPE_OK);
}

static inline void write_words(const struct fixture *fixture, uint32_t address,
                               const uint64_t *words, size_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint8_t bytes[8];
        store_be64(bytes, words[i]);
        assert_int_equal(goldpipe_n64_write_rdram(fixture->n64, address + 8 * i, bytes, 8),
                         GOLDPIPE_OK);
    }
}

#endif
