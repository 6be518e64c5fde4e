/* Byte writes, for 8-bit targets and copy mode. The two bytes of a word share its hidden bits,
 * so the result depends on the write order, and such primitives are drawn on one thread. */
#ifndef N64_RDP_BYTE_WRITER_H
#define N64_RDP_BYTE_WRITER_H

#include "n64/rdp/latches.h"

struct rdp_byte_writer {
    struct rdram *rdram;
    struct rdp_latch *latches;
    bool left_major, target_8_bit;
    bool is_deferred; /* an even byte has not yet updated hidden bit 1 */
    uint32_t deferred_address;
};

struct rdp_byte_writer rdp_begin_bytes(struct rdram *rdram, struct rdp_latch *latches,
                                       const struct rdp_primitive *primitive);
/* A rejected pixel (`written` is false) still updates the history of hidden bits. */
void rdp_write_byte(struct rdp_byte_writer *writer, uint32_t address, uint8_t value, bool written);
/* Writes the high byte of `pair` at `address`, and the low byte next in the span's direction. */
void rdp_write_pair(struct rdp_byte_writer *writer, uint32_t address, uint16_t pair);
void rdp_end_bytes(struct rdp_byte_writer *writer);

#endif
