/* Segmented addresses, and the commands that select the next command.
 * Evidence: microcode. */
#include "n64/f3dex/flow.h"

#include <inttypes.h>
#include <string.h>

#include "n64/f3dex/decode.h"
#include "n64/f3dex/observer.h"
#include "n64/f3dex/reject.h"
#include "n64/f3dex/state.h"

uint32_t f3dex_resolve_address(const struct f3dex *f3dex, uint32_t segmented)
{
    const struct f3dex_address address = f3dex_address_decode(segmented);
    return f3dex->state.flow.segments[address.segment] + address.offset;
}

uint32_t f3dex_get_dma_address(uint32_t resolved)
{
    return resolved & 0xFFFFF8;
}

enum goldpipe_status f3dex_read_rdram(const struct f3dex *f3dex, uint32_t segmented, size_t size,
                                      const uint8_t **bytes)
{
    const uint32_t resolved = f3dex_resolve_address(f3dex, segmented);

    if (is_tracing(f3dex->env, GOLDPIPE_TRACE_COMMANDS) && resolved != segmented)
        trace_hex(f3dex->env, "physical", f3dex_get_dma_address(resolved));
    if (resolved % 8 != 0)
        env_warn(f3dex->env,
                 "address 0x%08" PRIx32 " is not a multiple of 8, and the RSP rounds it down",
                 resolved);
    *bytes = f3dex->bus.read(f3dex->bus.user, f3dex_get_dma_address(resolved), size);
    if (*bytes == NULL)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "the %" PRIu32 " bytes at 0x%08" PRIx32 " (physical 0x%06" PRIx32
                          ") are outside RDRAM",
                          (uint32_t)size, segmented, f3dex_get_dma_address(resolved));
    return GOLDPIPE_OK;
}

/* A jump that repeats an earlier flow state, with no vertex test in between, repeats forever. The
 * state is saved at jumps 1, 2, 4, 8..., which detects a cycle of any length within a few
 * iterations (Brent's algorithm). */
static enum goldpipe_status detect_loop(struct f3dex *f3dex)
{
    struct f3dex_loop_detector *loop_detector = &f3dex->loop_detector;
    const struct f3dex_flow *flow = &f3dex->state.flow;

    if (loop_detector->jump_count > 0 &&
        memcmp(flow, &loop_detector->checkpoint, sizeof *flow) == 0) {
        if (!loop_detector->has_vertex_test)
            return f3dex_fail(f3dex, GOLDPIPE_HANG,
                              "the display list is endless: it repeatedly jumps to 0x%" PRIx32,
                              flow->next);
        if (++loop_detector->iteration_count == F3DEX_LOOP_LIMIT)
            return f3dex_fail(f3dex, GOLDPIPE_LIMIT,
                              "the display list seems endless: it has jumped to 0x%" PRIx32
                              " %u times (F3DEX_LOOP_LIMIT)",
                              flow->next, F3DEX_LOOP_LIMIT);
    }
    loop_detector->jump_count++;
    if ((loop_detector->jump_count & (loop_detector->jump_count - 1)) == 0)
        *loop_detector = (struct f3dex_loop_detector){.checkpoint = *flow,
                                                      .jump_count = loop_detector->jump_count};
    return GOLDPIPE_OK;
}

static enum goldpipe_status jump_to_list(struct f3dex *f3dex, uint32_t segmented)
{
    const uint8_t *first_command;

    TRY(f3dex_read_rdram(f3dex, segmented, 8, &first_command));
    f3dex->state.flow.next = f3dex_get_dma_address(f3dex_resolve_address(f3dex, segmented));
    return detect_loop(f3dex);
}

/* Without checks_call_stack, the return address of an overflowing call overwrites a clip plane. */
enum goldpipe_status f3dex_run_dl(struct f3dex *f3dex)
{
    const struct f3dex_dl dl = f3dex_dl_decode(f3dex->command);
    const uint32_t max_depth = f3dex->microcode.call_stack_depth;
    struct f3dex_flow *flow = &f3dex->state.flow;

    if (dl.no_push == 0) {
        if (flow->depth == max_depth && !f3dex->microcode.checks_call_stack)
            return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                              "more than %" PRIu32
                              " nested calls overflow the stack of %s; is the list "
                              "endless?",
                              max_depth, f3dex->microcode.name);
        if (flow->depth == max_depth) {
            env_warn(f3dex->env, "G_DL: %s skips this call, since %" PRIu32 " are nested already",
                     f3dex->microcode.name, max_depth);
            return GOLDPIPE_OK;
        }
        flow->return_addresses[flow->depth++] = flow->next;
    }
    return jump_to_list(f3dex, dl.address);
}

void f3dex_run_enddl(struct f3dex *f3dex)
{
    struct f3dex_flow *flow = &f3dex->state.flow;

    f3dex->state.ended = flow->depth == 0;
    if (flow->depth > 0) {
        flow->next = flow->return_addresses[--flow->depth];
        flow->return_addresses[flow->depth] = 0;
    }
}

static enum goldpipe_status get_tested_vertex(struct f3dex *f3dex, uint32_t slot,
                                              struct f3dex_vertex **vertex)
{
    TRY(f3dex_get_vertex(f3dex, slot, vertex));
    f3dex->loop_detector.has_vertex_test = true;
    if (!(*vertex)->loaded)
        return env_assert(f3dex->env, "slot %" PRIu32 " is tested, but was never loaded", slot);
    return GOLDPIPE_OK;
}

/* The list ends if all vertices of the range are outside one frustum plane. Under .Rej it ends if
 * each is outside any side of the box. */
enum goldpipe_status f3dex_run_culldl(struct f3dex *f3dex)
{
    struct f3dex_vertex_range range;
    uint32_t common_codes = UINT32_MAX;
    bool codes_undefined = false;

    TRY(f3dex_decode_cull_range(f3dex, &range));
    for (uint32_t slot = range.first; slot < range.first + range.count; slot++) {
        struct f3dex_vertex *vertex;
        TRY(get_tested_vertex(f3dex, slot, &vertex));
        codes_undefined |= vertex->codes_undefined;
        common_codes &= f3dex->microcode.kind == F3DEX_REJECTS
                            ? f3dex_is_rejected_for_culldl(f3dex, vertex)
                            : vertex->frustum_codes;
    }
    if (codes_undefined)
        TRY(env_assert(f3dex->env, "G_CULLDL is undefined for vertices that were loaded with "
                                   "G_CLIPPING clear; goldpipe uses their computed outcodes"));
    f3dex_report_test(f3dex, common_codes != 0 ? "the list ends" : "the list goes on");
    if (common_codes != 0)
        f3dex_run_enddl(f3dex);
    return GOLDPIPE_OK;
}

/* G_BRANCH_Z tests screen z, and G_BRANCH_W floor(w), by the sign of a 32-bit difference. */
static bool is_branch_taken(const struct f3dex *f3dex, const struct f3dex_vertex *vertex,
                            int32_t limit)
{
    const bool tests_w =
        f3dex->microcode.branches_on_w && !env_query_rule(f3dex->env, RULE_BRANCH_W_AS_Z);
    const int32_t difference =
        wrap_i32((int64_t)(tests_w ? vertex->clip[AXIS_W] >> 16 : vertex->z) - limit);
    return f3dex->microcode.branch_z_is_inclusive ? difference <= 0 : difference < 0;
}

enum goldpipe_status f3dex_run_branch_z(struct f3dex *f3dex)
{
    const struct f3dex_branch_z branch = f3dex_branch_z_decode(f3dex->command);
    struct f3dex_vertex *vertex;

    TRY(get_tested_vertex(
        f3dex, f3dex->microcode.branch_z_reads_slot_by_5 ? branch.slot_by_5 / 5 : branch.slot,
        &vertex));
    const bool taken = is_branch_taken(f3dex, vertex, branch.z);
    f3dex_report_test(f3dex, taken ? "the list branches" : "the list goes on");
    return taken ? jump_to_list(f3dex, f3dex->state.flow.half_1) : GOLDPIPE_OK;
}
