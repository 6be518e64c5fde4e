/* The scalar unit and coprocessor 0. Expected values are worked out from the rules. */
#include "fixture.h"

#include "n64/rsp/task.h"

/* r1 = 0x80000003 and r2 = 33. DMEM holds 81 82 at 0xFFE and 83 04 at 0. The result is r3. */
static const struct scalar_case {
    const char *name;
    uint32_t expected;
    uint32_t program[6];
} scalar_cases[] = {
    {"SLL", 0x30, {SHIFT(0, 3, 1, 4)}},
    {"SRL", 0x08000000, {SHIFT(2, 3, 1, 4)}},
    {"SRA", 0xF8000000, {SHIFT(3, 3, 1, 4)}},
    {"SLLV uses five bits", 6, {SPECIAL(4, 3, 2, 1)}},
    {"SRLV uses five bits", 0x40000001, {SPECIAL(6, 3, 2, 1)}},
    {"SRAV uses five bits", 0xC0000001, {SPECIAL(7, 3, 2, 1)}},
    {"ADD wraps", 6, {SPECIAL(0x20, 3, 1, 1)}},
    {"SUB wraps", 0x7FFFFFE2, {SPECIAL(0x22, 3, 1, 2)}},
    {"AND", 1, {SPECIAL(0x24, 3, 1, 2)}},
    {"OR", 0x80000023, {SPECIAL(0x25, 3, 1, 2)}},
    {"XOR", 0x80000022, {SPECIAL(0x26, 3, 1, 2)}},
    {"NOR", 0x7FFFFFDC, {SPECIAL(0x27, 3, 1, 2)}},
    {"SLT is signed", 1, {SPECIAL(0x2A, 3, 1, 2)}},
    {"SLTU is unsigned", 1, {SPECIAL(0x2B, 3, 2, 1)}},
    {"ADDI sign-extends", 31, {ADDI(3, 2, -2)}},
    {"SLTI is signed", 1, {ENCODE(0xA, 1, 3, 0)}},
    {"SLTIU sign-extends its operand", 1, {ENCODE(0xB, 1, 3, -1)}},
    {"ANDI zero-extends", 3, {ENCODE(0xC, 1, 3, 0xFFFF)}},
    {"XORI zero-extends", 0x8000FFFC, {ENCODE(0xE, 1, 3, 0xFFFF)}},
    {"register 0 stays 0", 5, {LI(0, 9), ADDI(3, 0, 5)}},
    {"LB sign-extends", 0xFFFFFF83, {ENCODE(0x20, 0, 3, 0)}},
    {"LBU", 0x83, {ENCODE(0x24, 0, 3, 0x1000)}},
    {"LH wraps at the end of DMEM", 0xFFFF8283, {ENCODE(0x21, 0, 3, -1)}},
    {"LHU", 0x8304, {ENCODE(0x25, 0, 3, 0)}},
    {"LW wraps at the end of DMEM", 0x81828304, {LW(3, -5, 1)}},
    {"SW wraps at the end of DMEM", 0x81800000, {SW(1, -1, 0), LW(3, -2, 0)}},
    {"SH and SB", 0x00032100, {ENCODE(0x29, 0, 1, 9), ENCODE(0x28, 0, 2, 11), LW(3, 9, 0)}},
    {"a taken branch runs its delay slot", 1, {ENCODE(5, 1, 2, 2), LI(3, 1), LI(3, 2)}},
    {"BEQ falls through", 2, {ENCODE(4, 1, 2, 2), LI(3, 1), LI(3, 2)}},
    {"BLEZ takes 0", 1, {ENCODE(6, 0, 0, 2), LI(3, 1), LI(3, 2)}},
    {"BGTZ does not take 0", 2, {ENCODE(7, 0, 0, 2), LI(3, 1), LI(3, 2)}},
    {"BLTZ", 1, {ENCODE(1, 1, 0, 2), LI(3, 1), LI(3, 2)}},
    {"BGEZAL links when not taken", 8, {ENCODE(1, 1, 0x11, 2), NOP, ADDI(3, 31, 0)}},
    {"JAL links, and its target wraps", 8, {JAL(0x100C), ADDI(3, 31, 0), LI(3, 2)}},
    {"JALR reads before it links", 12, {LI(3, 18), JALR(3, 3), NOP, LI(3, 2)}},
    {"a read acquires the semaphore", 1, {MFC0(4, 7), MFC0(3, 7), SPECIAL(0x22, 3, 3, 4)}},
    {"a write releases the semaphore", 7, {MFC0(3, 7), MTC0(1, 7), MFC0(3, 7), ADDI(3, 3, 7)}},
    {"status bit 14 sets signal 2", 0x200, {LI(4, 0x4000), MTC0(4, 4), MFC0(3, 4)}},
    {"status bit 1 halts", 2, {LI(3, 2), MTC0(3, 4), LI(3, 9)}},
    {"DPC_START is latched once", 32, {MTC0(2, 8), MTC0(0, 8), MFC0(3, 8)}},
};

static void check_scalar(void **state)
{
    const struct scalar_case *c = *state;
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);

    rsp->registers[1] = 0x80000003;
    rsp->registers[2] = 33;
    store_be16(rsp->dmem + 0xFFE, 0x8182);
    store_be16(rsp->dmem, 0x8304);
    assert_int_equal(run_program(rsp, c->program, COUNT_OF(c->program)), GOLDPIPE_OK);
    assert_int_equal(rsp->registers[3], c->expected);
    close_fixture(&fixture);
}

static void run_dma(struct rsp *rsp, uint32_t length_register, uint32_t memory_address,
                    uint32_t rdram_address, uint32_t length)
{
    rsp->registers[1] = memory_address;
    rsp->registers[2] = rdram_address;
    rsp->registers[3] = length;
    RUN(rsp, MTC0(1, 0), MTC0(2, 1), MTC0(3, length_register), MFC0(1, 0), MFC0(2, 1), MFC0(3, 2));
}

static void test_dma_aligns_skips_and_wraps(void **state)
{
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);

    (void)state;
    for (uint32_t i = 0; i < 64; i++)
        fixture.rdram.bytes[0x100 + i] = (uint8_t)i;
    run_dma(rsp, 2, 0xFFB, 0x105, 16 << 20 | 1 << 12 | 2); /* 2 rows of 8, and 16 between them */
    assert_int_equal(load_be64(rsp->dmem + 0xFF8), 0x0001020304050607);
    assert_int_equal(load_be64(rsp->dmem), 0x18191A1B1C1D1E1F);
    assert_int_equal(rsp->registers[1], 8);
    assert_int_equal(rsp->registers[3] & 0xFFFFF, 0xFF8);

    run_dma(rsp, 3, 0xFF8, RDRAM_MAX_SIZE - 8, 15);
    assert_int_equal(load_be64(fixture.rdram.bytes + RDRAM_MAX_SIZE - 8), 0x0001020304050607);
    run_dma(rsp, 2, 0xFF8, RDRAM_MAX_SIZE - 8, 15);
    assert_int_equal(load_be64(rsp->dmem + 0xFF8), 0x0001020304050607);
    assert_int_equal(load_be64(rsp->dmem), 0);
    close_fixture(&fixture);
}

static void test_overlay_replaces_executed_code(void **state)
{
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);

    (void)state;
    store_be32(fixture.rdram.bytes, JR(31));
    store_be32(fixture.rdram.bytes + 4, ADDI(3, 3, 10));
    write_instruction(rsp, 0x100, JR(31));
    write_instruction(rsp, 0x104, ADDI(3, 3, 1));
    RUN(rsp, JAL(0x100), LI(1, 0x1100), MTC0(1, 0), MTC0(0, 2), JAL(0x100), NOP);
    assert_int_equal(rsp->registers[3], 11);
    close_fixture(&fixture);
}

static void test_rdp_fetches_between_current_and_end(void **state)
{
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);

    (void)state;
    store_be64(fixture.rdram.bytes + 8, 1);
    store_be64(fixture.rdram.bytes + 16, 2);
    store_be64(rsp->dmem + 8, 3);
    RUN(rsp, LI(1, 8), LI(2, 16), LI(3, 24), MTC0(1, 8), MTC0(2, 9), MTC0(3, 9), MFC0(4, 10));
    assert_int_equal(rsp->registers[4], 24);
    RUN(rsp, LI(4, 2 | 8), MTC0(4, 11), MTC0(1, 8), MTC0(2, 9)); /* XBUS, frozen */
    assert_int_equal(fixture.sent_count, 2);
    RUN(rsp, LI(4, 4), MTC0(4, 11));
    assert_int_equal(fixture.sent_count, 3);
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(fixture.sent_words[i], i + 1);
    close_fixture(&fixture);
}

static void test_task_without_boot_code(void **state)
{
    const struct rsp_task task = {
        .flags = RSP_TASK_YIELDED, .text = {0x1000}, .data = {0x2000, 8}, .list = {0x3000}};
    const uint32_t text[] = {LW(2, 48, 1), LW(3, 4, 0), LW(4, 4, 1), BREAK};
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);

    (void)state;
    for (size_t i = 0; i < COUNT_OF(text); i++)
        store_be32(fixture.rdram.bytes + 0x1000 + 4 * i, text[i]);
    store_be32(fixture.rdram.bytes + 0x2004, 77);
    assert_int_equal(rsp_run_task(rsp, &task), GOLDPIPE_OK);
    assert_int_equal(rsp->registers[2], 0x3000);
    assert_int_equal(rsp->registers[3], 77);
    assert_int_equal(rsp->registers[4], 0);
    close_fixture(&fixture);
}

static void test_errors_name_the_address(void **state)
{
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);

    (void)state;
    assert_int_equal(run_program(rsp, (uint32_t[]){NOP, SPECIAL(0x18, 0, 1, 2)}, 2),
                     GOLDPIPE_BAD_INPUT);
    assert_contains(fixture.diagnostics.text, "00220018 at IMEM address 0x004");
    assert_int_equal(run_program(rsp, (uint32_t[]){J(0), NOP}, 2), GOLDPIPE_LIMIT);
    assert_contains(fixture.diagnostics.text, "limit of 67108864 instructions");
    close_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_dma_aligns_skips_and_wraps),
        cmocka_unit_test(test_overlay_replaces_executed_code),
        cmocka_unit_test(test_rdp_fetches_between_current_and_end),
        cmocka_unit_test(test_task_without_boot_code),
        cmocka_unit_test(test_errors_name_the_address),
    };
    return RUN_TABLE(scalar_cases, check_scalar) + cmocka_run_group_tests(tests, NULL, NULL);
}
