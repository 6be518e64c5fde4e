/* The hidden bits of a word whose bytes are written separately. H is the word's slot of the history
 * (RDP_LATCH_HISTORY).
 *
 *   Byte                      Effect
 *   odd, written              H = hidden bit 0 = bit 0 of the byte
 *   odd, rejected             H = bit 0 of the byte
 *   even, written             hidden bit 1 = H
 *   even, rejected            none
 *
 * A left-major span reaches the even byte first, so its effect is deferred; see resolve_deferred.
 * In either direction, a word that is written whole gets two copies of its bit 0.
 *
 * Evidence: emulator (angrylion), and no console data. The deferral has the same cases as
 * angrylion's, because each case is observable: a later primitive can read these bits as coverage
 * or as a depth slope. */
#include "n64/rdp/byte_writer.h"

static void set_hidden_bit(struct rdram *rdram, uint32_t address, int bit_index, uint32_t value)
{
    const uint32_t other_bit = rdram_read_hidden(rdram, address) & ~(1U << bit_index);
    rdram_write_hidden(rdram, address, other_bit | value << bit_index);
}

static void apply_history(struct rdp_byte_writer *writer, uint32_t address)
{
    set_hidden_bit(writer->rdram, address, 1,
                   (uint32_t)rdp_get_history_latch(writer->latches, address)->value[0]);
}

/* The next byte with an effect ends the deferral:
 *
 *   in a later word           the deferred word's hidden bit 1 = its H
 *   otherwise, if it is odd   hidden bit 1 of its own word = its bit 0
 *   otherwise                 the deferred effect is discarded */
static void resolve_deferred(struct rdp_byte_writer *writer, uint32_t address, uint8_t value)
{
    if (!writer->is_deferred)
        return;
    writer->is_deferred = false;
    if (address / 2 > writer->deferred_address / 2)
        apply_history(writer, writer->deferred_address);
    else if (address % 2 != 0)
        set_hidden_bit(writer->rdram, address, 1, value & 1U);
}

static void apply_odd_byte(struct rdp_byte_writer *writer, uint32_t address, uint8_t value,
                           bool written)
{
    resolve_deferred(writer, address, value);
    rdp_get_history_latch(writer->latches, address)->value[0] = value & 1;
    if (written)
        set_hidden_bit(writer->rdram, address, 0, value & 1U);
}

static void apply_even_byte(struct rdp_byte_writer *writer, uint32_t address, uint8_t value)
{
    resolve_deferred(writer, address, value);
    writer->is_deferred = writer->left_major;
    writer->deferred_address = address;
    if (!writer->is_deferred)
        apply_history(writer, address);
}

/* A primitive on an 8-bit target clears slots 0 and 4 of the history. */
struct rdp_byte_writer rdp_begin_bytes(struct rdram *rdram, struct rdp_latch *latches,
                                       const struct rdp_primitive *primitive)
{
    const bool target_8_bit = primitive->mode->color.size == RDP_8_BIT;
    if (target_8_bit)
        latches[RDP_LATCH_HISTORY].value[0] = latches[RDP_LATCH_HISTORY + 4].value[0] = 0;
    return (struct rdp_byte_writer){rdram, latches, primitive->head.left_major, target_8_bit};
}

void rdp_write_byte(struct rdp_byte_writer *writer, uint32_t address, uint8_t value, bool written)
{
    address &= RDRAM_ADDRESS_MASK;
    if (address % 2 != 0)
        apply_odd_byte(writer, address, value, written);
    else if (written)
        apply_even_byte(writer, address, value);
    if (written)
        rdram_write_byte(writer->rdram, address, value);
}

void rdp_write_pair(struct rdp_byte_writer *writer, uint32_t address, uint16_t pair)
{
    struct rdram *rdram = writer->rdram;

    /* Fast path: an aligned word, written whole. */
    if (writer->left_major && !writer->is_deferred && address % 2 == 0 && address < rdram->size) {
        store_be16(rdram->bytes + address, pair);
        rdram->hidden[address / 2] = (uint16_t)(RDRAM_HIDDEN_SET | 3 * (pair & 1));
        rdp_get_history_latch(writer->latches, address)->value[0] = pair & 1;
        return;
    }
    rdp_write_byte(writer, address, (uint8_t)(pair >> 8), true);
    rdp_write_byte(writer, writer->left_major ? address + 1 : address - 1, (uint8_t)pair, true);
}

/* An effect that is still deferred applies only on an 8-bit target. */
void rdp_end_bytes(struct rdp_byte_writer *writer)
{
    if (writer->is_deferred && writer->target_8_bit)
        apply_history(writer, writer->deferred_address);
}
