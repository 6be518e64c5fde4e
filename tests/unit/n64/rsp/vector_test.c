/* Each vector operation against its rule, which is stated here for one lane in wide integers. It
 * runs on random operands and flags, for every element and instruction set. */
#include "fixture.h"

#include "n64/rsp/divide.h"

struct lane {
    int64_t accumulator;
    bool carry, not_equal, compare, clip, extension;
};

static int64_t clamp_s16(int64_t value)
{
    return clamp_i64(value, INT16_MIN, INT16_MAX);
}

static int64_t get_product(uint32_t function, int64_t sum, int64_t s, int64_t t, bool is_vs_odd)
{
    const int64_t products[8] = {
        2 * s * t,        2 * s * t,    0, 0, (s & 0xFFFF) * (t & 0xFFFF) >> 16, s * (t & 0xFFFF),
        (s & 0xFFFF) * t, s * t * 65536};
    if (function == 2 || function == 10)
        return (sum < 0) == (function == 10) ? t * (is_vs_odd ? 65536 : 1) : 0;
    if (function == 3)
        return (s * t + (s * t < 0 ? 31 : 0)) * 65536;
    if (function == 11)
        return bit((uint64_t)sum, 21) || sum >> 22 == 0 ? 0 : sum < 0 ? 1 << 21 : -(1 << 21);
    return products[function % 8] + (function < 2 ? 0x8000 : 0);
}

static int64_t apply_multiply(uint32_t function, struct lane *lane, int64_t s, int64_t t,
                              bool is_vs_odd)
{
    const int64_t addend = function >= 8 || function == 2 ? lane->accumulator : 0;
    const int64_t exact = addend + get_product(function, addend, s, t, is_vs_odd);
    const int64_t sum = lane->accumulator = (int64_t)((uint64_t)exact << 16) >> 16;

    if (function % 8 == 1)
        return sum < 0 ? 0 : sum > INT32_MAX ? 0xFFFF : sum >> 16;
    if (function % 8 == 3)
        return clamp_s16(sum >> 17) & ~15;
    if (function % 8 == 4 || function % 8 == 6)
        return clamp_i64(sum, INT32_MIN, INT32_MAX);
    return clamp_s16(sum >> 16);
}

/* Functions 0x20 to 0x27. */
static int64_t apply_select(uint32_t function, struct lane *lane, int64_t s, int64_t t)
{
    const struct lane old = *lane;
    const bool is_less = s < t || (s == t && old.carry && old.not_equal);
    const bool is_equal = s == t && !old.not_equal;
    const bool conditions[] = {is_less, is_equal, !is_equal, !is_less};
    const bool signs_differ = function == 0x24 ? old.carry : (s < 0) != (t < 0);
    const int64_t low_bound = function == 0x26 ? -t - 1 : -t;

    lane->carry = lane->not_equal = false;
    if (function < 0x24) {
        lane->compare = conditions[function % 4];
        lane->clip = false;
    }
    if (function < 0x24 || function == 0x27)
        return lane->compare ? s : t;

    lane->extension = false;
    if (function != 0x24) {
        lane->compare = signs_differ ? s <= low_bound : t < 0;
        lane->clip = signs_differ ? t < 0 : s >= t;
    } else if (!old.not_equal && signs_differ) {
        lane->compare = (s & 0xFFFF) + (t & 0xFFFF) <= (old.extension ? 0x10000 : 0);
    } else if (!old.not_equal) {
        lane->clip = (s & 0xFFFF) >= (t & 0xFFFF);
    }
    if (function == 0x25) {
        lane->carry = signs_differ;
        lane->extension = s + t == -1;
        lane->not_equal = signs_differ ? s + t != 0 && s + t != -1 : s != t;
    }
    return signs_differ ? (lane->compare ? low_bound : s) : (lane->clip ? t : s);
}

/* The unclamped result of any other function that writes all lanes. */
static int64_t apply_arithmetic(uint32_t function, struct lane *lane, int64_t s, int64_t t)
{
    const int64_t logic[] = {s & t, ~(s & t), s | t, ~(s | t), s ^ t, ~(s ^ t)};
    const int64_t sign = function % 2 == 0 ? 1 : -1;

    if (function >= 0x28 && function <= 0x2D)
        return logic[function - 0x28];
    if (function == 0x13)
        return t * clamp_i64(s, -1, 1);
    if (function == 0x10 || function == 0x11) {
        const int64_t sum = s + sign * (t + lane->carry);
        lane->carry = lane->not_equal = false;
        return sum;
    }
    if (function == 0x14 || function == 0x15) {
        const int64_t sum = (s & 0xFFFF) + sign * (t & 0xFFFF);
        lane->carry = sum < 0 || sum > 0xFFFF;
        lane->not_equal = sign < 0 && sum != 0;
        return (int16_t)sum;
    }
    return s + t;
}

static int64_t apply_rule(uint32_t function, struct lane *lane, int64_t s, int64_t t,
                          bool is_vs_odd)
{
    const uint64_t defined_functions = UINT64_C(0x3FFF003B0000);

    if (function < 0x10)
        return apply_multiply(function, lane, s, t, is_vs_odd);
    const int64_t result = function / 8 == 4 ? (int16_t)apply_select(function, lane, s, t)
                                             : apply_arithmetic(function, lane, s, t);
    lane->accumulator = (lane->accumulator & ~(int64_t)0xFFFF) | (result & 0xFFFF);
    return bit(defined_functions, (int)function) ? clamp_s16(result) : 0;
}

static struct lane read_lane(const struct rsp_vector_unit *unit, int i)
{
    return (struct lane){(int16_t)unit->high.lanes[i] * (INT64_C(1) << 32) +
                             ((int64_t)unit->middle.lanes[i] << 16) + unit->low.lanes[i],
                         unit->carry.lanes[i],
                         unit->not_equal.lanes[i],
                         unit->compare.lanes[i],
                         unit->clip.lanes[i],
                         unit->extension.lanes[i]};
}

static uint64_t pack_lane(struct lane lane)
{
    return (uint64_t)lane.accumulator << 8 |
           (uint64_t)(lane.carry << 4 | lane.not_equal << 3 | lane.compare << 2 | lane.clip << 1 |
                      lane.extension);
}

/* Three values in four are next to 0 or to the sign boundary. */
static void randomize_unit(struct rsp *rsp, uint64_t *seed)
{
    struct rsp_vector_unit *unit = &rsp->vector;
    struct rsp_vector *const vectors[] = {&unit->registers[0], &unit->registers[1],
                                          &unit->registers[2], &unit->high,
                                          &unit->middle,       &unit->low};

    for (size_t i = 0; i < COUNT_OF(vectors) * RSP_LANE_COUNT; i++) {
        const uint64_t value = test_random(seed);
        vectors[i / RSP_LANE_COUNT]->lanes[i % RSP_LANE_COUNT] =
            (uint16_t)(value >> 62 == 0 ? value : (value & 0x8003) - 2);
    }
    for (uint32_t i = 1; i <= 3; i++)
        rsp->registers[i] = (uint32_t)test_random(seed);
    RUN(rsp, CTC2(1, 0), CTC2(2, 1), CTC2(3, 2));
}

static void check_operation(struct rsp *rsp, uint32_t function, uint32_t element, uint32_t vs)
{
    static const char *const lane_maps[16] = {"01234567", "01234567", "00224466", "11335577",
                                              "00004444", "11115555", "22226666", "33337777",
                                              "00000000", "11111111", "22222222", "33333333",
                                              "44444444", "55555555", "66666666", "77777777"};
    const struct rsp_vector_unit old = rsp->vector;

    RUN(rsp, VECTOR(function, 2, vs, 2, element));
    for (int i = 0; i < RSP_LANE_COUNT; i++) {
        struct lane expected = read_lane(&old, i);
        const int16_t s = (int16_t)old.registers[vs].lanes[i];
        const int16_t t = (int16_t)old.registers[2].lanes[lane_maps[element][i] - '0'];
        const uint16_t result = (uint16_t)apply_rule(function, &expected, s, t, vs % 2 != 0);

        if (rsp->vector.registers[2].lanes[i] != result ||
            pack_lane(read_lane(&rsp->vector, i)) != pack_lane(expected))
            fail_msg("function 0x%x, element %u, lane %d, s = %d, t = %d", function, element, i, s,
                     t);
    }
}

static void test_operations_follow_their_rules(void **state)
{
    const uint64_t other_functions = UINT64_C(0x80FF000020000000); /* VSAR, one lane, no-ops */
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);
    const enum goldpipe_isa best = fixture.env.cpu.isa;
    uint64_t seed = 1;

    (void)state;
    for (uint32_t isa = GOLDPIPE_ISA_BASELINE; isa <= best; isa++) {
        fixture.env.cpu.isa = (enum goldpipe_isa)isa;
        for (uint32_t i = 0; i < 64 * 1024; i++) {
            randomize_unit(rsp, &seed);
            if (!bit(other_functions, (int)(i / 1024)))
                check_operation(rsp, i / 1024, i % 16, i / 16 % 2);
        }
    }
    close_fixture(&fixture);
}

static void test_divide_latches_high_halves(void **state)
{
    struct fixture fixture;
    struct rsp *rsp = open_fixture(&fixture);
    /* 1 / 0x20003, then 1 / 3 because the latch is empty, then VMOV. */
    const struct rsp_vector expected = {{0, 0x3FFF, 0, 0xA000, 0x2AAA, 0, 0, 3}};

    (void)state;
    rsp->vector.registers[1] = (struct rsp_vector){{2, 3}};
    RUN(rsp, VECTOR(0x32, 2, 0, 1, 8), VECTOR(0x31, 2, 1, 1, 9), VECTOR(0x31, 2, 3, 1, 9),
        VECTOR(0x36, 2, 4, 1, 8), VECTOR(0x33, 2, 15, 1, 9), VECTOR(0x1D, 3, 0, 0, 10),
        VECTOR(0x1D, 1, 0, 0, 0), VECTOR(0x37, 2, 0, 0, 0));
    assert_memory_equal(&rsp->vector.registers[2], &expected, sizeof expected);
    assert_int_equal(rsp->vector.registers[3].lanes[5], 3);
    assert_int_equal(rsp->vector.registers[1].lanes[1], 0);
    assert_int_equal(rsp_compute_vrsq(-1000000), ~0x20C700);
    close_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_operations_follow_their_rules),
        cmocka_unit_test(test_divide_latches_high_halves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
