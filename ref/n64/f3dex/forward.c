/* Commands that the microcode forwards to the RDP, with their addresses resolved.
 * Evidence: microcode. */
#include "n64/f3dex/forward.h"

#include <inttypes.h>

#include "n64/f3dex/decode.h"
#include "n64/f3dex/primitive.h"

static uint64_t join_words(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* The field is cleared, but the new bits are not masked to it. */
enum goldpipe_status f3dex_set_other_mode(struct f3dex *f3dex, uint32_t *word)
{
    *word =
        (*word & ~f3dex_decode_other_mode_mask(f3dex)) | f3dex_command_decode(f3dex->command).w1;
    return f3dex_send_word(f3dex,
                           join_words(f3dex->state.other_modes[0], f3dex->state.other_modes[1]));
}

/* Each line changes the RDP's scissor (line.c). */
enum goldpipe_status f3dex_restore_scissor(const struct f3dex *f3dex)
{
    return f3dex->microcode.restores_scissor ? f3dex_send_word(f3dex, f3dex->state.scissor)
                                             : GOLDPIPE_OK;
}

enum goldpipe_status f3dex_run_rdphalf_2(const struct f3dex *f3dex, uint32_t half_2)
{
    TRY(f3dex_restore_scissor(f3dex));
    if (f3dex->microcode.defers_texture_rectangle)
        TRY(f3dex_send_word(f3dex, f3dex->state.rectangle));
    return f3dex_send_word(f3dex, join_words(f3dex->state.flow.half_1, half_2));
}

/* Outside RDRAM, the RDP would read zeros and its writes would be lost. */
static enum goldpipe_status check_image_address(const struct f3dex *f3dex, const char *kind,
                                                uint32_t resolved)
{
    const uint32_t address = f3dex_get_dma_address(resolved);
    if (address < f3dex->bus.size)
        return GOLDPIPE_OK;
    return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                      "the %s image, at 0x%06" PRIx32 ", is outside RDRAM", kind, address);
}

enum goldpipe_status f3dex_forward_command(struct f3dex *f3dex)
{
    const struct f3dex_microcode *microcode = &f3dex->microcode;
    const uint32_t w0 = (uint32_t)(f3dex->command >> 32);
    uint32_t w1 = (uint32_t)f3dex->command;

    switch (rdp_get_opcode(f3dex->command)) {
    case RDP_SET_TEXTURE_IMAGE:
        w1 = f3dex->state.texture_image = f3dex_resolve_address(f3dex, w1);
        break;
    case RDP_SET_Z_IMAGE:
    case RDP_SET_COLOR_IMAGE:
        w1 = f3dex_resolve_address(f3dex, w1);
        TRY(check_image_address(
            f3dex, rdp_get_opcode(f3dex->command) == RDP_SET_Z_IMAGE ? "depth" : "colour", w1));
        break;
    case RDP_LOAD_BLOCK:
    case RDP_LOAD_TILE:
    case RDP_LOAD_TLUT:
        TRY(check_image_address(f3dex, "texture", f3dex->state.texture_image));
        break;
    case RDP_SET_SCISSOR:
        f3dex->state.scissor = f3dex->command;
        break;
    case RDP_SET_OTHER_MODES: /* if not tracked, the next G_SETOTHERMODE reverts it */
        if (microcode->tracks_raw_other_modes) {
            f3dex->state.other_modes[0] = w0;
            f3dex->state.other_modes[1] = w1;
        }
        break;
    case RDP_TEXTURE_RECTANGLE:
    case RDP_TEXTURE_RECTANGLE_FLIP:
        f3dex->state.rectangle = f3dex->command;
        return microcode->defers_texture_rectangle ? GOLDPIPE_OK
                                                   : f3dex_send_word(f3dex, f3dex->command);
    case RDP_NO_OP:
    case RDP_SYNC_LOAD:
    case RDP_SYNC_PIPE:
    case RDP_SYNC_TILE:
    case RDP_SYNC_FULL: /* a stale word is modeled as zero */
        w1 = microcode->has_stale_sync_word ? 0 : w1;
        break;
    default:
        break;
    }
    return f3dex_send_word(f3dex, join_words(w0, w1));
}
