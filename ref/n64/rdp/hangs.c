/* Evidence: console (the crashes that libdragon's validator lists). The exact conditions of the
 * certain hangs, and the hang of a palette of several rows: emulator (angrylion). */
#include "n64/rdp/hangs.h"

#include "n64/rdp/pixel/stages.h"

#define MISALIGNED_HANG_MIN_BYTES 58 /* approximate */

static enum goldpipe_status report_hang(struct env *env, uint32_t opcode, const char *cause)
{
    return env_fail(env, GOLDPIPE_HANG, "%s hangs the RDP: %s", rdp_get_command_name(opcode),
                    cause);
}

/* The reason that a primitive hangs the RDP, or NULL. */
static const char *get_hang_cause(const struct rdp_primitive *primitive)
{
    const struct rdp_mode *mode = primitive->mode;
    const struct rdp_other_modes *other = &mode->other;
    const char *cause = NULL;

    if (other->cycle_type == RDP_COPY && mode->color.size == RDP_32_BIT)
        return "copy mode cannot draw to a 32-bit color image";
    if (other->cycle_type != RDP_FILL)
        return NULL;
    if (mode->color.size == RDP_4_BIT)
        return mode->color.width == 0 ? "fill mode cannot draw before Set Color Image"
                                      : "fill mode cannot draw to a 4-bit color image";

    if (other->image_read)
        cause = "fill mode cannot draw with image read (IM_RD) on";
    else if (other->z_test)
        cause = "fill mode cannot draw with the depth test (Z_CMP) on";
    else if (other->z_write && !other->prim_depth)
        cause = "fill mode cannot write depth (Z_UPD) unless it is primitive depth";
    return cause != NULL && rdp_count_drawn_rows(primitive) > 0 ? cause : NULL;
}

enum goldpipe_status rdp_check_primitive_hang(struct env *env,
                                              const struct rdp_primitive *primitive)
{
    const struct rdp_mode *mode = primitive->mode;
    const char *cause = get_hang_cause(primitive);

    if (cause != NULL)
        return report_hang(env, primitive->opcode, cause);
    if (mode->other.cycle_type == RDP_COPY && mode->scissor.x0 != 0 &&
        primitive->high.x >> 14 < (int32_t)mode->scissor.x0)
        return env_report_undefined(
            env, "%s can hang the RDP: in copy mode, the scissor's left edge (%u) clips draw %u",
            rdp_get_command_name(primitive->opcode), (unsigned)mode->scissor.x0 / 4,
            (unsigned)primitive->number);
    return GOLDPIPE_OK;
}

enum goldpipe_status rdp_check_load_hang(struct env *env, const struct rdp_surface *image,
                                         uint64_t word64)
{
    const struct rdp_tile_size bounds = rdp_tile_size_decode(word64);
    const uint32_t opcode = rdp_get_opcode(word64);
    const int shift = opcode == RDP_LOAD_BLOCK ? 0 : 2;
    const int32_t texel_count = (int32_t)(bounds.sh >> shift) - (int32_t)(bounds.sl >> shift) + 1;

    if (image->size == RDP_4_BIT)
        return report_hang(env, opcode,
                           image->width == 0
                               ? "there was no Set Texture Image"
                               : "a 4-bit texture image must be loaded as 8- or 16-bit");
    if (opcode == RDP_LOAD_TLUT && bounds.th >> 2 > bounds.tl >> 2)
        return report_hang(env, opcode, "a palette must be a single row");
    if (opcode == RDP_LOAD_TLUT && texel_count <= 0)
        return env_report_undefined(
            env, "Load TLUT can hang the RDP: its last entry (%u) is before its first (%u)",
            (unsigned)bounds.sh / 4, (unsigned)bounds.sl / 4);
    if (opcode != RDP_LOAD_TLUT && image->address % 16 != 0 && image->address % 16 < 8 &&
        texel_count * (int32_t)rdp_get_pixel_size(image) >= MISALIGNED_HANG_MIN_BYTES)
        return env_report_undefined(
            env, "%s can hang the RDP: the texture image at 0x%x is not aligned to 8 bytes",
            rdp_get_command_name(opcode), (unsigned)image->address);
    return GOLDPIPE_OK;
}
