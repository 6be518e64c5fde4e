/* RDRAM without an RDP: mapping, the flush hook and the hidden bits. */
#include "n64/rdram/rdram.h"
#include "unit.h"

enum { MEMORY_SIZE = 2 * RDRAM_PAGE_SIZE };

static void record_range(void *user, struct rdram_range range)
{
    *(struct rdram_range *)user = range;
}

static void mapping_flushes_installed_ranges_only(void **state)
{
    (void)state;
    struct rdram rdram;
    struct rdram_range flushed = {0};
    assert_true(rdram_init(&rdram, MEMORY_SIZE));
    rdram.flush_hook = (struct rdram_flush_hook){record_range, &flushed};

    assert_null(rdram_map_read(&rdram, MEMORY_SIZE - 1, 2));
    assert_null(rdram_map_write(&rdram, UINT32_MAX, 2));
    assert_int_equal(flushed.size, 0);
    assert_non_null(rdram_map_read(&rdram, MEMORY_SIZE - 2, 2));
    assert_int_equal(flushed.address, MEMORY_SIZE - 2);
    assert_non_null(rdram_map_write(&rdram, 16, 8));
    assert_int_equal(flushed.address, 16);
    assert_int_equal(flushed.size, 8);
    rdram_free(&rdram);
}

static void cpu_write_resets_hidden_bits(void **state)
{
    (void)state;
    struct rdram rdram;
    assert_true(rdram_init(&rdram, MEMORY_SIZE));
    rdram_mark_drawn(&rdram, (struct rdram_range){0, 6});
    for (uint32_t address = 0; address < 6; address += 2)
        rdram_write_hidden(&rdram, address, 2);

    store_be32(rdram_map_write(&rdram, 0, 4), 0x0001fffe);
    assert_int_equal(rdram_read_hidden(&rdram, 0), 3);
    assert_int_equal(rdram_read_hidden(&rdram, 2), 0);
    assert_int_equal(rdram_read_hidden(&rdram, 4), 2);
    rdram_free(&rdram);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mapping_flushes_installed_ranges_only),
        cmocka_unit_test(cpu_write_resets_hidden_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
