#include "capture/rdp_dump/writer.h"

#include <string.h>

#include "base/bytes.h"
#include "capture/rdp_dump/rdp_dump.h"
#include "n64/rdp/commands.h"

#define RDRAM_SIZE 0x800000
#define HIDDEN_BITS_SIZE 0x400000

static void append_word(struct buffer *out, uint32_t word)
{
    uint8_t bytes[4];
    store_le32(bytes, word);
    buffer_append(out, bytes, sizeof bytes);
}

static void append_swapped_words(struct buffer *out, const uint8_t *bytes, size_t size)
{
    for (size_t offset = 0; offset + 4 <= size; offset += 4)
        append_word(out, load_be32(bytes + offset));
}

void rdp_dump_write(const uint8_t *rdram, size_t rdram_size, const uint8_t *commands,
                    size_t commands_size, struct buffer *out)
{
    buffer_append(out, RDP_DUMP_MAGIC, strlen(RDP_DUMP_MAGIC));
    append_word(out, RDRAM_SIZE);
    append_word(out, HIDDEN_BITS_SIZE);
    append_word(out, RDP_DUMP_STAGE_RDRAM);
    append_word(out, 0);
    append_word(out, (uint32_t)rdram_size);
    append_swapped_words(out, rdram, rdram_size);
    append_word(out, RDP_DUMP_FLUSH_RDRAM);

    for (size_t offset = 0, size; offset + 8 <= commands_size; offset += size) {
        const uint32_t opcode = rdp_get_opcode(load_be64(commands + offset));
        size = 8 * (size_t)rdp_get_command_length(opcode);
        if (size > commands_size - offset)
            break;
        append_word(out, RDP_DUMP_COMMAND);
        append_word(out, opcode);
        append_word(out, (uint32_t)size / 4);
        append_swapped_words(out, commands + offset, size);
        if (opcode == RDP_SYNC_FULL)
            append_word(out, RDP_DUMP_SYNC_FULL);
    }
    append_word(out, RDP_DUMP_END_FRAME);
    append_word(out, RDP_DUMP_END);
}
