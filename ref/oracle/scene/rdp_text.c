#include "oracle/scene/rdp_text.h"

#include <inttypes.h>

#include "base/bytes.h"
#include "n64/rdp/commands.h"

void format_rdp_commands(struct buffer *out, const struct goldpipe_bytes *commands)
{
    uint32_t remaining_words = 0;
    for (size_t offset = 0; offset + 8 <= commands->size; offset += 8) {
        const uint64_t word = load_be64(commands->data + offset);
        if (remaining_words == 0)
            remaining_words = rdp_get_command_length(rdp_get_opcode(word));
        buffer_printf(out, "%016" PRIx64 "%c", word, --remaining_words > 0 ? ' ' : '\n');
    }
}
