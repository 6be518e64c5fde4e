/* Vector loads, stores and moves. Expected values are worked out from the rules. */
#include "fixture.h"

enum { BV, SV, LV, DV, QV, RV, PV, UV, HV, FV, WV, TV };

/* Each DMEM byte holds the low byte of its address, and byte b of register 8 + n is 0x80 + 16 n +
 * b. `expected` is register 8 after a load, or DMEM 0 to 15 after a store. */
static const struct transfer_case {
    const char *name;
    uint32_t word, r1;
    uint64_t expected[2];
} transfer_cases[] = {
    {"LBV", LWC2(BV, 8, 3, 5, 1), 1, {0x8081820684858687, 0x88898A8B8C8D8E8F}},
    {"LSV scales its offset", LWC2(SV, 8, 2, -1, 1), 9, {0x8081070884858687, 0x88898A8B8C8D8E8F}},
    {"LLV stops at byte 15", LWC2(LV, 8, 13, 1, 1), 0, {0x8081828384858687, 0x88898A8B8C040506}},
    {"LDV wraps in DMEM", LWC2(DV, 8, 8, 0, 1), 0xFFD, {0x8081828384858687, 0xFDFEFF0001020304}},
    {"LQV", LWC2(QV, 8, 0, 1, 1), 0, {0x1011121314151617, 0x18191A1B1C1D1E1F}},
    {"LQV stops at the line", LWC2(QV, 8, 0, 0, 1), 13, {0x0D0E0F8384858687, 0x88898A8B8C8D8E8F}},
    {"LRV loads the rest", LWC2(RV, 8, 0, 1, 1), 13, {0x8081821011121314, 0x15161718191A1B1C}},
    {"LPV", LWC2(PV, 8, 0, 0, 1), 3, {0x0300040005000600, 0x0700080009000A00}},
    {"LUV rotates its window", LWC2(UV, 8, 2, 0, 1), 0, {0x0700078000000080, 0x0100018002000280}},
    {"LHV", LWC2(HV, 8, 0, 0, 1), 4, {0x0200030004000500, 0x0600070000000100}},
    {"LFV", LWC2(FV, 8, 8, 1, 1), 0, {0x8081828384858687, 0x08000A000C000E00}},
    {"LWV has no effect", LWC2(WV, 8, 0, 0, 1), 0, {0x8081828384858687, 0x88898A8B8C8D8E8F}},
    {"LTV", LWC2(TV, 9, 4, 1, 1), 0, {0x8081828384858687, 0x88898A8B10118E8F}},
    {"MTC2", MTC2(1, 8, 3), 0x51234, {0x8081821234858687, 0x88898A8B8C8D8E8F}},
    {"MTC2 stops at byte 15", MTC2(1, 8, 15), 0x1234, {0x8081828384858687, 0x88898A8B8C8D8E12}},
    {"SBV", SWC2(BV, 8, 3, 1, 1), 0, {0x0083020304050607, 0x08090A0B0C0D0E0F}},
    {"SLV wraps at byte 15", SWC2(LV, 8, 14, 1, 1), 0, {0x000102038E8F8081, 0x08090A0B0C0D0E0F}},
    {"SDV wraps in DMEM", SWC2(DV, 8, 0, 0, 1), 0xFFA, {0x8687020304050607, 0x08090A0B0C0D0E0F}},
    {"SQV stops at the line", SWC2(QV, 8, 0, 0, 1), 12, {0x0001020304050607, 0x08090A0B80818283}},
    {"SRV stores the rest", SWC2(RV, 8, 4, 0, 1), 3, {0x8182830304050607, 0x08090A0B0C0D0E0F}},
    {"SPV", SWC2(PV, 8, 4, 0, 1), 0, {0x888A8C8E0105090D, 0x08090A0B0C0D0E0F}},
    {"SUV", SWC2(UV, 8, 0, 1, 1), 0, {0x0001020304050607, 0x0105090D1115191D}},
    {"SHV", SWC2(HV, 8, 0, 0, 1), 2, {0x1D01010305050907, 0x0D09110B150D190F}},
    {"SFV", SWC2(FV, 8, 1, 0, 1), 0, {0x190102031D050607, 0x11090A0B150D0E0F}},
    {"SFV stores zeros", SWC2(FV, 8, 2, 0, 1), 1, {0x0000020304000607, 0x08000A0B0C000E0F}},
    {"SWV", SWC2(WV, 8, 4, 0, 1), 1, {0x838485868788898A, 0x8B8C8D8E8F808182}},
    {"STV", SWC2(TV, 8, 4, 0, 1), 0, {0xA0A1B2B3C4C5D6D7, 0xE8E9FAFB8C8D9E9F}},
};

static void check_transfer(void **state)
{
    const struct transfer_case *c = *state;
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);

    for (uint32_t i = 0; i < RSP_MEMORY_SIZE; i++)
        rsp->dmem[i] = (uint8_t)i;
    for (uint32_t i = 0; i < 64; i++)
        rsp->vector.registers[8 + i / 8].lanes[i % 8] = (uint16_t)(0x8081 + 0x202 * i);
    rsp->registers[1] = c->r1;
    RUN(rsp, c->word, c->word >> 26 == RSP_SWC2 ? NOP : SWC2(QV, 8, 0, 0, 0));
    assert_int_equal(load_be64(rsp->dmem), c->expected[0]);
    assert_int_equal(load_be64(rsp->dmem + 8), c->expected[1]);
    close_fixture(&fixture);
}

static void test_moves_sign_extend(void **state)
{
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);

    (void)state;
    rsp->vector.registers[1] = (struct rsp_vector){{0x1234, [7] = 0x5680}};
    RUN(rsp, MFC2(1, 1, 15), CTC2(1, 5), CFC2(2, 1), LI(3, 0x81F0), CTC2(3, 2), CFC2(3, 3));
    assert_int_equal(rsp->registers[1], 0xFFFF8012);
    assert_int_equal(rsp->registers[2], 0xFFFF8012);
    assert_int_equal(rsp->registers[3], 0xF0);
    assert_int_equal(rsp->vector.compare.lanes[1], 0xFFFF);
    assert_int_equal(rsp->vector.clip.lanes[7], 0xFFFF);
    close_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_moves_sign_extend)};
    return RUN_TABLE(transfer_cases, check_transfer) + cmocka_run_group_tests(tests, NULL, NULL);
}
