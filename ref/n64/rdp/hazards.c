/* The command processor continues as soon as a primitive's last pixel has entered the pipeline, and
 * each stage reads its registers when a pixel arrives. A sync is a stall of fixed length.
 *
 * Evidence: console (repeater64, snapper64) for Set Env Color and Set Fill Color after a rectangle.
 * Documented (gDPPipeSync) for which commands need a sync. The stalls and the other latencies are
 * the n64brew wiki's, and they only determine which pixels are undefined. */
#include "n64/rdp/hazards.h"

#include "n64/rdp/usage.h"

/* The clocks at the end of a primitive that a change can reach, by the stage that reads it. */
enum {
    TILE_LATENCY = 14,
    TEXTURE_LATENCY = 22,
    COMBINER_LATENCY = 25,
    PIPELINE_LATENCY = RDP_MAX_COLOR_CHANGES,
};
enum { SYNC_LOAD_CLOCKS = 25, SYNC_TILE_CLOCKS = 33, SYNC_PIPE_CLOCKS = 50 };

/* Bit sets of the fields of Set Other Modes. */
#define CYCLE_TYPE_BITS UINT64_C(0x0030000000000000)
#define TEXTURE_BITS UINT64_C(0x000ffe0000000000)
#define PIXEL_BITS UINT64_C(0x000001f0cccc7fff)
#define SECOND_BLEND_BITS UINT64_C(0x0000000033330000)
#define COPY_TEXTURE_BITS UINT64_C(0x000f800000000000)
#define ALPHA_COMPARE_BITS UINT64_C(3)

bool rdp_advance_clock(struct rdp_pending_primitive *pending, uint32_t opcode)
{
    if (opcode == RDP_SYNC_PIPE || opcode == RDP_SYNC_FULL)
        pending->elapsed_clocks += SYNC_PIPE_CLOCKS;
    else if (opcode == RDP_SYNC_TILE)
        pending->elapsed_clocks += SYNC_TILE_CLOCKS;
    else
        pending->elapsed_clocks += opcode == RDP_SYNC_LOAD ? SYNC_LOAD_CLOCKS : 1;
    return pending->elapsed_clocks < PIPELINE_LATENCY;
}

static int32_t get_other_modes_latency(const struct rdp_mode *mode, uint64_t changed_bits,
                                       bool is_textured)
{
    const enum rdp_cycle_type type = mode->other.cycle_type;
    uint64_t late_bits = CYCLE_TYPE_BITS;

    if (type == RDP_COPY)
        late_bits |= ALPHA_COMPARE_BITS;
    else if (type != RDP_FILL)
        late_bits |= PIXEL_BITS | (mode->two_cycles ? SECOND_BLEND_BITS : 0);
    if (changed_bits & late_bits)
        return PIPELINE_LATENCY;
    return is_textured && (changed_bits & (type == RDP_COPY ? COPY_TEXTURE_BITS : TEXTURE_BITS))
               ? TEXTURE_LATENCY
               : 0;
}

/* 0 for the registers that need no sync. */
static int32_t get_latency(const struct rdp_mode *mode, const struct rdp_usage *usage,
                           uint32_t index, uint64_t changed_bits)
{
    switch (index) {
    case RDP_SET_SCISSOR:
    case RDP_SET_PRIM_COLOR:
    case RDP_SET_PRIM_DEPTH:
        return 0;
    case RDP_SET_OTHER_MODES:
        return get_other_modes_latency(mode, changed_bits, usage->tiles != 0);
    case RDP_SET_COMBINE:
    case RDP_SET_CONVERT:
        return COMBINER_LATENCY;
    case RDP_SET_ENV_COLOR:
        return COMBINER_LATENCY + (mode->two_cycles && !usage->env_in_first_cycle);
    default:
        return index < 2 * RDP_TILES ? TILE_LATENCY : PIPELINE_LATENCY;
    }
}

/* Copy and fill mode process 8 bytes in a clock. */
static int32_t get_pixels_per_clock(const struct rdp_mode *mode)
{
    return mode->other.cycle_type >= RDP_COPY ? 8 / (int32_t)rdp_get_pixel_size(&mode->color) : 1;
}

/* A span of n steps takes max(cycles * (n + 1) - 1, 4) clocks. */
static int32_t get_span_clocks(const struct rdp_mode *mode, const struct rdp_span *span)
{
    const int32_t steps = (span->right - span->left) / get_pixels_per_clock(mode) + 1;
    return max_i32((1 + mode->two_cycles) * (steps + 1) - 1, 4);
}

/* The position of the first pixel in the last `clocks` clocks, or RDP_NO_POSITION. */
static uint32_t find_tail(const struct rdp_mode *mode, const struct rdp_spans *spans,
                          int32_t clocks)
{
    uint32_t position = RDP_NO_POSITION;
    for (int32_t row = spans->count - 1; row >= 0 && clocks > 0; row--) {
        const struct rdp_span *span = &spans->rows[row];
        const int32_t length = get_span_clocks(mode, span);
        const int32_t first_clock = max_i32(length - clocks, 0);
        const int32_t step =
            (first_clock + mode->two_cycles) / (1 + mode->two_cycles) * get_pixels_per_clock(mode);
        if (step <= span->right - span->left)
            position = rdp_make_position(span->y, step);
        clocks -= length;
    }
    return position;
}

/* The command processor is at most three spans, less 2 clocks, ahead of the combiner. */
static uint32_t find_env_color_change(const struct rdp_pending_primitive *pending,
                                      const struct rdp_spans *spans, int32_t latency)
{
    const struct rdp_mode *mode = pending->primitive.mode;
    const int32_t lead = min_i32(3 * get_span_clocks(mode, spans->rows) - 2, COMBINER_LATENCY);
    return find_tail(mode, spans, lead + latency - COMBINER_LATENCY - pending->elapsed_clocks);
}

/* A row of a fill reads the fill color once. Its margin is the number of clocks by which the
 * command processor is then past the rectangle. The constants are cen64's fit to console data. */
static uint32_t find_fill_color_change(const struct rdp_pending_primitive *pending,
                                       const struct rdp_spans *spans)
{
    const struct rdp_surface *image = &pending->primitive.mode->color;
    const struct rdp_span *last_span = &spans->rows[spans->count - 1];
    const int32_t first = (int32_t)rdp_get_pixel_address(image, last_span->left, last_span->y);
    const int32_t last = (int32_t)rdp_get_pixel_address(image, last_span->right, last_span->y);
    const int32_t words = last / 8 - first / 8 + 1;
    const int32_t blocks = last / 64 - first / 64 + 1;
    const int32_t skew = first % 8 > last % 8;
    const int32_t period = max_i32(9, words - skew + 1);
    const bool is_whole_blocks =
        first % 64 == 0 && (last + (int32_t)rdp_get_pixel_size(image)) % 64 == 0;
    int32_t margin = 51 - 8 * blocks + skew - is_whole_blocks;
    int32_t gap = words - skew + 1;

    if (blocks <= 2) {
        margin = blocks == 1 ? 35 + words + skew : 34 + skew;
        gap = blocks == 1 ? max_i32(9, 2 * words + 6) : words + 5;
    }
    if (spans->count == 1)
        return blocks <= 4 && pending->elapsed_clocks <= 21 ? rdp_make_position(last_span->y, 0)
                                                            : RDP_NO_POSITION;

    uint32_t position = RDP_NO_POSITION;
    for (int32_t row = spans->count - 1; row >= 0; row--, margin -= gap, gap = period) {
        const int32_t top_row_delay = row == 0 ? period - 1 - (words == 1) : 0;
        if (margin - top_row_delay >= pending->elapsed_clocks)
            position = rdp_make_position(spans->rows[row].y, 0);
    }
    return position;
}

/* The pixels from `position` on are undefined. */
static enum goldpipe_status report_hazard(struct env *env, struct rdp_pending_primitive *pending,
                                          uint32_t opcode, const char *sync, uint32_t position)
{
    static const char format[] =
        "%s follows draw %u (%s) without %s, so the last pixels of that draw depend on timing";
    struct rdp_overrides *overrides =
        rdp_enable_overrides(&pending->primitive, &pending->overrides);

    overrides->undefined_from = min_u32(overrides->undefined_from, position);
    return REPORT_UNDEFINED_PER_KEY(
        env, &pending->reported_opcodes, opcode, format, rdp_get_command_name(opcode),
        (unsigned)pending->primitive.number, rdp_get_command_name(pending->primitive.opcode), sync);
}

/* The two hazards whose results are known. */
static enum goldpipe_status apply_color_change(struct env *env,
                                               struct rdp_pending_primitive *pending,
                                               uint64_t word64, uint32_t position)
{
    struct rdp_overrides *overrides =
        rdp_enable_overrides(&pending->primitive, &pending->overrides);
    if (position != RDP_NO_POSITION && !env_query_rule(env, RULE_ANGRYLION_IMMEDIATE_STATE))
        overrides->changes[overrides->change_count++] =
            (struct rdp_color_change){position, (uint32_t)word64};
    return report_hazard(env, pending, rdp_get_opcode(word64), "Sync Pipe", position);
}

enum goldpipe_status rdp_check_register_hazard(struct env *env,
                                               struct rdp_pending_primitive *pending,
                                               const struct rdp_registers *registers,
                                               uint64_t word64)
{
    const struct rdp_mode *mode = pending->primitive.mode;
    const uint32_t index = rdp_get_register_index(word64);
    const uint64_t changed_bits = rdp_get_changed_bits(registers, word64);
    if (changed_bits == 0 || index == RDP_SET_PRIM_COLOR)
        return GOLDPIPE_OK;

    const struct rdp_usage usage = rdp_get_usage(mode);
    const int32_t latency = get_latency(mode, &usage, index, changed_bits);
    if ((usage.registers >> index & 1) == 0 || latency <= pending->elapsed_clocks)
        return GOLDPIPE_OK;

    struct rdp_spans spans;
    rdp_collect_spans(&pending->primitive, &spans);
    const uint32_t position = find_tail(mode, &spans, latency - pending->elapsed_clocks);
    const bool is_rectangle = !rdp_is_triangle(pending->primitive.opcode);
    if (position == RDP_NO_POSITION)
        return GOLDPIPE_OK;
    if (is_rectangle && index == RDP_SET_ENV_COLOR)
        return apply_color_change(env, pending, word64,
                                  find_env_color_change(pending, &spans, latency));
    if (is_rectangle && index == RDP_SET_FILL_COLOR)
        return apply_color_change(env, pending, word64, find_fill_color_change(pending, &spans));
    return report_hazard(env, pending, rdp_get_opcode(word64),
                         index < 2 * RDP_TILES ? "Sync Tile" : "Sync Pipe", position);
}

static bool changes_used_words(const struct rdp_primitive *primitive, const struct rdram *rdram,
                               const struct tmem_load *load, uint32_t tiles)
{
    struct tmem loaded = *primitive->tmem;
    struct tmem_log log = {0};
    uint64_t used[TMEM_SET_SIZE];

    rdp_get_tmem_usage(primitive->mode, tiles, used);
    tmem_run_load(&loaded, &log, rdram, load, NULL);
    for (uint32_t word = 0; word < TMEM_WORDS; word++)
        if ((used[word / 256] >> word / 4 % 64 & 1) &&
            loaded.words[word] != primitive->tmem->words[word])
            return true;
    return false;
}

enum goldpipe_status rdp_check_load_hazard(struct env *env, struct rdp_pending_primitive *pending,
                                           const struct rdram *rdram, const struct tmem_load *load)
{
    const struct rdp_primitive *primitive = &pending->primitive;
    const int32_t clocks = TEXTURE_LATENCY - pending->elapsed_clocks;
    const uint32_t tiles = clocks > 0 ? rdp_get_usage(primitive->mode).tiles : 0;
    if (tiles == 0 || !changes_used_words(primitive, rdram, load, tiles))
        return GOLDPIPE_OK;

    struct rdp_spans spans;
    rdp_collect_spans(primitive, &spans);
    const uint32_t position = find_tail(primitive->mode, &spans, clocks);
    return position != RDP_NO_POSITION
               ? report_hazard(env, pending, load->opcode, "Sync Load", position)
               : GOLDPIPE_OK;
}
