/* Table lookups. Scalar loads are faster than the gathers that compilers build from inserts, and
 * compilers do not vectorize these loops because `lanes` may alias `table`.
 * Evidence: none needed; this file has no hardware rule. */
#include "n64/rdp/pixel/stages.h"

void STAGE(rdp_look_up_16)(uint16_t *lanes, const uint16_t *table, int count)
{
    for (const uint16_t *end = lanes + count; lanes < end; lanes += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            lanes[i] = table[lanes[i]];
    }
}

void STAGE(rdp_look_up_32)(uint32_t *lanes, const uint32_t *table, int count)
{
    for (const uint32_t *end = lanes + count; lanes < end; lanes += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            lanes[i] = table[lanes[i]];
    }
}
