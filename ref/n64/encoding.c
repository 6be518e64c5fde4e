/* Detects a list in another microcode's encoding or in the wrong byte order before it runs, so that
 * the error names the cause. */
#include <inttypes.h>

#include "base/bytes.h"
#include "n64/context.h"
#include "n64/f3dex/commands.h"

#define SCAN_COMMAND_LIMIT 4096

struct list_format {
    enum f3dex_generation generation;
    bool swapped;
};

struct scan {
    bool is_valid;          /* every opcode is known, up to a G_ENDDL or a jump */
    bool has_fast3d_vtx;    /* it has a G_VTX of Fast3D */
    uint32_t error_address; /* the address of the first unknown opcode, or of the list */
};

static uint64_t load_command(const uint8_t *bytes, bool swapped)
{
    return swapped ? (uint64_t)load_le32(bytes) << 32 | load_le32(bytes + 4) : load_be64(bytes);
}

/* Scans linearly, without following calls. A list that exceeds SCAN_COMMAND_LIMIT is valid if fewer
 * than half of its opcodes are 0. */
static struct scan scan_list(struct rdram *rdram, uint32_t address, struct list_format format)
{
    struct scan scan = {.error_address = address};
    uint32_t zero_count = 0;

    for (uint32_t i = 0; i < SCAN_COMMAND_LIMIT; i++) {
        const uint8_t *bytes = rdram_map_read(rdram, address + 8 * i, 8);
        if (bytes == NULL)
            return scan;
        const uint64_t word = load_command(bytes, format.swapped);
        const struct f3dex_command command = f3dex_command_decode(word);
        const enum f3dex_op op = f3dex_decode_opcode(format.generation, command.opcode);

        zero_count += command.opcode == 0;
        scan.has_fast3d_vtx |= format.generation == F3DEX_1 && f3dex_is_fast3d_vtx(word);
        scan.error_address = op == F3DEX_UNKNOWN ? address + 8 * i : address;
        scan.is_valid =
            (op == F3DEX_ENDDL && command.w0 == 0) ||
            (op == F3DEX_DL && word == (f3dex_dl_encode((struct f3dex_dl){1, command.w1}) |
                                        (uint64_t)command.opcode << 56));
        if (op == F3DEX_UNKNOWN || scan.is_valid)
            return scan;
    }
    scan.is_valid = zero_count < SCAN_COMMAND_LIMIT / 2;
    return scan;
}

static const char *get_encoding_hint(struct list_format format, struct scan scan)
{
    if (scan.has_fast3d_vtx)
        return F3DEX_FAST3D_HINT;
    return format.generation == F3DEX_1
               ? F3DEX_GBI_HINT
               : "the list looks like F3DEX_GBI_2's, which needs a microcode such as F3DEX2";
}

enum goldpipe_status n64_check_encoding(struct goldpipe_n64 *n64,
                                        const struct f3dex_microcode *microcode, uint32_t address)
{
    const enum f3dex_generation expected = microcode->generation;
    const struct list_format formats[] = {
        {F3DEX_1, false}, {F3DEX_2, false}, {expected, true}, {F3DEX_1, true}, {F3DEX_2, true}};
    const struct scan expected_scan =
        scan_list(&n64->rdram, address, (struct list_format){expected, false});

    for (size_t i = 0; i < COUNT_OF(formats) && !expected_scan.is_valid; i++) {
        const struct list_format format = formats[i];
        struct scan scan = scan_list(&n64->rdram, address, format);
        if (!scan.is_valid)
            continue;

        scan.has_fast3d_vtx &= expected != F3DEX_FAST3D;
        const uint64_t word =
            load_be64(rdram_map_read(&n64->rdram, expected_scan.error_address, 8));
        const bool is_other_encoding = format.generation != expected || scan.has_fast3d_vtx;
        n64->env->logger.location.space = GOLDPIPE_ADDRESS;
        n64->env->logger.location.offset = expected_scan.error_address;
        if (format.swapped)
            logger_set_related_settings(&n64->env->logger, GOLDPIPE_SETTING_BYTE_SWAPPED);
        return env_fail(n64->env, GOLDPIPE_BAD_INPUT,
                        "command %08" PRIx32 " %08" PRIx32 " is not from a list for %s%s%s%s%s",
                        (uint32_t)(word >> 32), (uint32_t)word, microcode->name,
                        format.swapped ? "; the bytes of each word look reversed: " : "",
                        format.swapped ? n64->byte_order_hint : "", is_other_encoding ? "; " : "",
                        is_other_encoding ? get_encoding_hint(format, scan) : "");
    }
    return GOLDPIPE_OK;
}
