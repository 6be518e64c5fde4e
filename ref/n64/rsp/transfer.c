/* Transfers between the vector unit and DMEM or the scalar registers. Here the element field is a
 * byte index into the vector register.
 * Evidence: console (n64-systemtest, and the recorded results of r64emu's test programs). */
#include "n64/rsp/vector.h"

#define VECTOR_SIZE 16U

/* The operands of a load or store. */
struct access {
    uint8_t *dmem;
    uint32_t address, element;
    struct rsp_vector *vt;
    struct rsp_vector *group; /* the eight registers that include vt */
};

/* The offset of a register's byte in the host's memory. `index` wraps. */
ALWAYS_INLINE uint32_t get_byte_offset(uint32_t index)
{
    return (index % VECTOR_SIZE) ^ (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
}

ALWAYS_INLINE uint8_t read_byte(const struct rsp_vector *vector, uint32_t index)
{
    return ((const uint8_t *)vector->lanes)[get_byte_offset(index)];
}

ALWAYS_INLINE void write_byte(struct rsp_vector *vector, uint32_t index, uint32_t value)
{
    ((uint8_t *)vector->lanes)[get_byte_offset(index)] = (uint8_t)value;
}

ALWAYS_INLINE uint16_t read_halfword(const struct rsp_vector *vector, uint32_t index)
{
    return (uint16_t)(read_byte(vector, index) << 8 | read_byte(vector, index + 1));
}

/* True if `size` bytes are whole lanes, and wrap in neither the register nor DMEM. */
ALWAYS_INLINE bool is_whole_lanes(struct access access, uint32_t size)
{
    return (access.element | size) % 2 == 0 && access.element + size <= VECTOR_SIZE &&
           access.address + size <= RSP_MEMORY_SIZE;
}

/* Copies lanes to or from big-endian memory. */
ALWAYS_INLINE void copy_lanes(void *destination, const void *source, uint32_t size)
{
    uint16_t lanes[RSP_LANE_COUNT];

    memcpy(lanes, source, size);
    for (uint32_t i = 0; i < size / 2; i++)
        lanes[i] = rdram_swap_bytes(lanes[i]);
    memcpy(destination, lanes, size);
}

/* LBV, LSV, LLV and LDV. A load stops at the end of the register. */
ALWAYS_INLINE void load_bytes(struct access access, uint32_t size)
{
    if (is_whole_lanes(access, size)) {
        copy_lanes(access.vt->lanes + access.element / 2, access.dmem + access.address, size);
        return;
    }
    for (uint32_t i = 0; i < size && access.element + i < VECTOR_SIZE; i++)
        write_byte(access.vt, access.element + i,
                   access.dmem[(access.address + i) & RSP_ADDRESS_MASK]);
}

/* SBV, SSV, SLV and SDV. A store wraps to the start of the register. */
ALWAYS_INLINE void store_bytes(struct access access, uint32_t size)
{
    if (is_whole_lanes(access, size)) {
        copy_lanes(access.dmem + access.address, access.vt->lanes + access.element / 2, size);
        return;
    }
    for (uint32_t i = 0; i < size; i++)
        access.dmem[(access.address + i) & RSP_ADDRESS_MASK] =
            read_byte(access.vt, access.element + i);
}

/* LQV and SQV transfer from the address to the end of its 16-byte line. */
ALWAYS_INLINE void transfer_quad(struct access access, void (*transfer)(struct access, uint32_t))
{
    if (access.address % VECTOR_SIZE == 0)
        transfer(access, VECTOR_SIZE);
    else
        transfer(access, VECTOR_SIZE - access.address % VECTOR_SIZE);
}

/* LRV and SRV transfer the rest of an unaligned vector: the line's bytes before the address. */
ALWAYS_INLINE void transfer_rest(struct access access, void (*transfer)(struct access, uint32_t))
{
    const uint32_t size = access.address % VECTOR_SIZE;

    access.address -= size;
    access.element += VECTOR_SIZE - size;
    transfer(access, size);
}

/* The byte at `offset` from the address. The remaining instructions wrap inside a window of 16
 * bytes, which starts at the address rounded down to 8. */
ALWAYS_INLINE uint8_t *get_window_byte(struct access access, uint32_t offset)
{
    const uint32_t start = access.address & ~7U;
    return &access
                .dmem[(start + (access.address - start + offset) % VECTOR_SIZE) & RSP_ADDRESS_MASK];
}

/* LPV, LUV and LHV: one byte per lane, as s1.7 (shift 8) or u0.8 (shift 7). */
ALWAYS_INLINE void load_packed(struct access access, uint32_t stride, int shift)
{
    struct rsp_vector result;

    if (stride == 1 && access.element == 0 && access.address + 8 <= RSP_MEMORY_SIZE) {
        FOR_EACH_RSP_LANE(i)
            result.lanes[i] = (uint16_t)((access.dmem + access.address)[i] << shift);
    } else {
        for (uint32_t i = 0; i < RSP_LANE_COUNT; i++)
            result.lanes[i] =
                (uint16_t)(*get_window_byte(access, stride * i - access.element) << shift);
    }
    *access.vt = result;
}

/* SPV and SUV. Here the element is a lane index, and lanes 8 to 15 are lanes 0 to 7 in the other
 * instruction's format. */
ALWAYS_INLINE void store_packed(struct access access, int shift)
{
    for (uint32_t i = 0; i < RSP_LANE_COUNT; i++) {
        const uint32_t lane = access.element + i;
        access.dmem[(access.address + i) & RSP_ADDRESS_MASK] =
            (uint8_t)(access.vt->lanes[lane % RSP_LANE_COUNT] >>
                      (bit(lane, 3) ? 15 - shift : shift));
    }
}

/* SHV: u0.8 to every second byte. */
static void store_halves(struct access access)
{
    for (uint32_t offset = 0; offset < VECTOR_SIZE; offset += 2)
        *get_window_byte(access, offset) =
            (uint8_t)(read_halfword(access.vt, access.element + offset) >> 7);
}

/* LFV: u0.8 from every fourth byte, into eight bytes of the register. */
static void load_fourths(struct access access)
{
    static const uint8_t offsets[RSP_LANE_COUNT] = {0, 4, 8, 12, 8, 12, 0, 4};
    struct rsp_vector unpacked;

    for (uint32_t i = 0; i < RSP_LANE_COUNT; i++)
        unpacked.lanes[i] = (uint16_t)(*get_window_byte(access, offsets[i] - access.element) << 7);
    for (uint32_t i = access.element; i < min_u32(access.element + 8, VECTOR_SIZE); i++)
        write_byte(access.vt, i, read_byte(&unpacked, i));
}

/* SFV: one half of the register, rotated, to every fourth byte. Eight elements store zeros. */
static void store_fourths(struct access access)
{
    static const int16_t first_lanes[VECTOR_SIZE] = {0, 6,  -1, -1, 1, 7,  -1, -1,
                                                     4, -1, -1, 3,  5, -1, -1, 0};
    const int first = first_lanes[access.element];

    for (int i = 0; i < 4; i++)
        *get_window_byte(access, 4 * (uint32_t)i) =
            (uint8_t)(first < 0 ? 0 : access.vt->lanes[(first & 4) | (first + i) % 4] >> 7);
}

/* SWV: the whole register, rotated. */
static void store_wrapped(struct access access)
{
    for (uint32_t i = 0; i < VECTOR_SIZE; i++)
        *get_window_byte(access, i) = read_byte(access.vt, access.element + i);
}

/* LTV and STV transfer a diagonal of the group: lane n of register n + element / 2. */
ALWAYS_INLINE struct rsp_vector *get_diagonal_register(struct access access, uint32_t byte_index)
{
    return &access.group[(access.element / 2 + byte_index / 2) % RSP_LANE_COUNT];
}

/* LTV counts from the 16-byte boundary in the window, instead of from the address. */
static void load_transposed(struct access access)
{
    for (uint32_t i = 0; i < VECTOR_SIZE; i++)
        write_byte(get_diagonal_register(access, i), i,
                   *get_window_byte(access, access.element + i - access.address));
}

static void store_transposed(struct access access)
{
    for (uint32_t i = 0; i < VECTOR_SIZE; i++)
        *get_window_byte(access, i) = read_byte(get_diagonal_register(access, i), i);
}

#define DEFINE_ACCESS(name, statement)                                                             \
    static void execute_##name(struct rsp *rsp, const struct rsp_instruction *instruction)         \
    {                                                                                              \
        const struct access access = {                                                             \
            rsp->dmem,                                                                             \
            (rsp->registers[instruction->source] + instruction->immediate) & RSP_ADDRESS_MASK,     \
            instruction->element, &rsp->vector.registers[instruction->target],                     \
            &rsp->vector.registers[instruction->target & ~7]};                                     \
        statement;                                                                                 \
    }

DEFINE_ACCESS(lbv, load_bytes(access, 1))
DEFINE_ACCESS(lsv, load_bytes(access, 2))
DEFINE_ACCESS(llv, load_bytes(access, 4))
DEFINE_ACCESS(ldv, load_bytes(access, 8))
DEFINE_ACCESS(lqv, transfer_quad(access, load_bytes))
DEFINE_ACCESS(lrv, transfer_rest(access, load_bytes))
DEFINE_ACCESS(lpv, load_packed(access, 1, 8))
DEFINE_ACCESS(luv, load_packed(access, 1, 7))
DEFINE_ACCESS(lhv, load_packed(access, 2, 7))
DEFINE_ACCESS(lfv, load_fourths(access))
DEFINE_ACCESS(lwv, (void)access) /* it has no effect */
DEFINE_ACCESS(ltv, load_transposed(access))
DEFINE_ACCESS(sbv, store_bytes(access, 1))
DEFINE_ACCESS(ssv, store_bytes(access, 2))
DEFINE_ACCESS(slv, store_bytes(access, 4))
DEFINE_ACCESS(sdv, store_bytes(access, 8))
DEFINE_ACCESS(sqv, transfer_quad(access, store_bytes))
DEFINE_ACCESS(srv, transfer_rest(access, store_bytes))
DEFINE_ACCESS(spv, store_packed(access, 8))
DEFINE_ACCESS(suv, store_packed(access, 7))
DEFINE_ACCESS(shv, store_halves(access))
DEFINE_ACCESS(sfv, store_fourths(access))
DEFINE_ACCESS(swv, store_wrapped(access))
DEFINE_ACCESS(stv, store_transposed(access))

/* In the four moves, `source` is the vector or flag register and `target` the scalar register. */
static void execute_mfc2(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    const struct rsp_vector *vector = &rsp->vector.registers[instruction->source];
    rsp->registers[instruction->destination] =
        (uint32_t)sign_extend(read_halfword(vector, instruction->element), 16);
}

static void execute_mtc2(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    struct rsp_vector *vector = &rsp->vector.registers[instruction->source];
    const uint32_t value = rsp->registers[instruction->target];

    write_byte(vector, instruction->element, value >> 8);
    if (instruction->element + 1U < VECTOR_SIZE)
        write_byte(vector, instruction->element + 1U, value);
}

/* The flags in the low and high byte of VCO (0), VCC (1) or VCE (2 and 3). VCE has no high byte. */
struct flag_register {
    struct rsp_vector *low, *high;
    bool has_high;
};

static const struct rsp_vector lane_bits = {{1, 2, 4, 8, 16, 32, 64, 128}};

ALWAYS_INLINE struct flag_register find_flag_register(struct rsp_vector_unit *unit, uint32_t index)
{
    return index % 4 == 0   ? (struct flag_register){&unit->carry, &unit->not_equal, true}
           : index % 4 == 1 ? (struct flag_register){&unit->compare, &unit->clip, true}
                            : (struct flag_register){&unit->extension, NULL, false};
}

ALWAYS_INLINE uint32_t pack_flags(const struct rsp_vector *flags)
{
    uint16_t packed = 0;
    FOR_EACH_RSP_LANE(i)
        packed |= flags->lanes[i] & lane_bits.lanes[i];
    return packed;
}

ALWAYS_INLINE void unpack_flags(struct rsp_vector *flags, uint16_t packed)
{
    FOR_EACH_RSP_LANE(i)
        flags->lanes[i] = to_mask((packed & lane_bits.lanes[i]) != 0);
}

static void execute_cfc2(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    const struct flag_register flags = find_flag_register(&rsp->vector, instruction->source);
    const uint32_t high = flags.has_high ? pack_flags(flags.high) : 0;
    rsp->registers[instruction->destination] =
        (uint32_t)sign_extend(high << 8 | pack_flags(flags.low), 16);
}

static void execute_ctc2(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    const struct flag_register flags = find_flag_register(&rsp->vector, instruction->source);
    const uint32_t value = rsp->registers[instruction->target];

    unpack_flags(flags.low, (uint16_t)value);
    if (flags.has_high)
        unpack_flags(flags.high, (uint16_t)(value >> 8));
}

struct rsp_instruction STAGE(rsp_decode_transfer)(uint32_t word)
{
    static rsp_handler *const moves[32] = {
        [0] = execute_mfc2, [2] = execute_cfc2, [4] = execute_mtc2, [6] = execute_ctc2};
    static const struct access_encoding {
        rsp_handler *load, *store;
        uint32_t offset_unit;
    } accesses[32] = {
        {execute_lbv, execute_sbv, 1},  {execute_lsv, execute_ssv, 2},
        {execute_llv, execute_slv, 4},  {execute_ldv, execute_sdv, 8},
        {execute_lqv, execute_sqv, 16}, {execute_lrv, execute_srv, 16},
        {execute_lpv, execute_spv, 8},  {execute_luv, execute_suv, 8},
        {execute_lhv, execute_shv, 16}, {execute_lfv, execute_sfv, 16},
        {execute_lwv, execute_swv, 16}, {execute_ltv, execute_stv, 16},
    };
    const uint32_t opcode = bits(word, 31, 26), rs = bits(word, 25, 21), rd = bits(word, 15, 11);
    struct rsp_instruction instruction = {.target = (uint8_t)bits(word, 20, 16),
                                          .element = (uint8_t)bits(word, 10, 7)};

    if (opcode == RSP_COP2) {
        instruction.execute = moves[rs];
        instruction.source = (uint8_t)rd;
        instruction.destination = rsp_decode_destination(instruction.target);
    } else {
        instruction.execute = opcode == RSP_LWC2 ? accesses[rd].load : accesses[rd].store;
        instruction.source = (uint8_t)rs;
        instruction.immediate = (uint32_t)sign_extend(word, 7) * accesses[rd].offset_unit;
    }
    return instruction;
}
