/* Which state can affect the pixels of a mode. A change to any other state is no hazard, and any
 * other state need not be set. */
#ifndef N64_RDP_USAGE_H
#define N64_RDP_USAGE_H

#include "n64/rdp/mode.h"

#define TMEM_SET_SIZE (TMEM_WORD64_COUNT / 64)

struct rdp_usage {
    uint64_t registers; /* a bit set, indexed as by rdp_get_register_index */
    uint32_t tiles;     /* a bit set */
    bool noise;
    bool env_in_first_cycle;
};

struct rdp_usage rdp_get_usage(const struct rdp_mode *mode);

/* The 64-bit words of TMEM that `tiles` can address, with their palettes, as a bit set. */
void rdp_get_tmem_usage(const struct rdp_mode *mode, uint32_t tiles, uint64_t set[TMEM_SET_SIZE]);

#endif
