/* Segmented addresses and control flow. */
#ifndef N64_F3DEX_FLOW_H
#define N64_F3DEX_FLOW_H

#include <goldpipe/status.h>

#include "n64/f3dex/microcode.h"

struct f3dex;

/* The state that determines the next command, except for the vertex cache. */
struct f3dex_flow {
    uint32_t next; /* the address of the next command */
    uint32_t depth;
    uint32_t return_addresses[F3DEX_CALL_DEPTH];
    uint32_t segments[F3DEX_SEGMENT_COUNT];
    uint32_t half_1; /* w1 of the last G_RDPHALF_1 */
};

struct f3dex_loop_detector {
    struct f3dex_flow checkpoint;
    uint32_t jump_count, iteration_count;
    bool has_vertex_test; /* a G_CULLDL or G_BRANCH_Z has run since `checkpoint` */
};

uint32_t f3dex_resolve_address(const struct f3dex *f3dex, uint32_t segmented);
/* The bits of a resolved address that a DMA uses. */
uint32_t f3dex_get_dma_address(uint32_t resolved);
enum goldpipe_status f3dex_read_rdram(const struct f3dex *f3dex, uint32_t segmented, size_t size,
                                      const uint8_t **bytes);
enum goldpipe_status f3dex_run_dl(struct f3dex *f3dex);
void f3dex_run_enddl(struct f3dex *f3dex);
enum goldpipe_status f3dex_run_culldl(struct f3dex *f3dex);
enum goldpipe_status f3dex_run_branch_z(struct f3dex *f3dex);

#endif
