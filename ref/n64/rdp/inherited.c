/* The best reading of an unset register or TMEM word is its value after the capture's last task,
 * because a program's frames mostly repeat. That of the scissor is the whole color image.
 * Evidence: our choice. */
#include "n64/rdp/inherited.h"

#include <stdio.h>

#include "n64/rdp/context.h"

#define MAX_SCISSOR 4095
#define DEPTH_REGISTERS (make_bit_range(RDP_SET_Z_IMAGE, 1) | make_bit_range(RDP_SET_PRIM_DEPTH, 1))

void rdp_enable_inherited_state(struct rdp *rdp, struct rdp_state_source source)
{
    rdp->inherited.is_enabled = true;
    rdp->inherited.source = source;
}

/* An inherited register keeps a command of 0, so that it still counts as unset. */
static void assume_register(struct rdp_registers *registers, uint64_t word64)
{
    rdp_set_register(registers, word64);
    registers->commands[rdp_get_register_index(word64)] = 0;
}

void rdp_inherit_final_state(struct rdp *rdp, const struct rdp *prepass)
{
    for (uint32_t index = 0; index < RDP_OPCODE_COUNT; index++)
        if (rdp->registers.commands[index] == 0 && prepass->registers.commands[index] != 0 &&
            index != RDP_SET_SCISSOR)
            assume_register(&rdp->registers, prepass->registers.commands[index]);
    for (uint32_t word = 0; word < TMEM_WORDS; word++)
        if (rdp->tmem_log.origins[word / 4].load == 0)
            rdp->tmem.words[word] = prepass->tmem.words[word];
    rdp->tmem_log.load_count++; /* it is also TMEM's version */
    rdp->inherited.scissor_y = prepass->max_scissor_y;
}

static enum goldpipe_status run_prepass_once(struct rdp *rdp)
{
    struct rdp_inherited_state *inherited = &rdp->inherited;
    if (inherited->has_run_prepass)
        return GOLDPIPE_OK;
    inherited->has_run_prepass = true;
    return inherited->source.run_prepass(inherited->source.user);
}

static uint64_t select_unset_registers(const struct rdp *rdp, uint64_t registers)
{
    uint64_t unset = 0;
    for (; registers != 0; registers &= registers - 1)
        if (rdp->registers.commands[__builtin_ctzll(registers)] == 0)
            unset |= registers & -registers;
    return unset;
}

static bool uses_unloaded_words(const struct rdp *rdp, uint32_t tiles)
{
    uint64_t used[TMEM_SET_SIZE];
    rdp_get_tmem_usage(&rdp->mode, tiles, used);
    for (int i = 0; i < TMEM_SET_SIZE; i++)
        for (; used[i] != 0; used[i] &= used[i] - 1)
            if (!rdp->tmem_log.origins[64 * i + __builtin_ctzll(used[i])].is_defined)
                return true;
    return false;
}

/* The height is the output image's, or that of the capture's lowest scissor, or 3/4 of the
 * width. */
static void assume_scissor(struct rdp *rdp)
{
    const struct rdp_inherited_state *inherited = &rdp->inherited;
    const uint32_t width = rdp->registers.color_image.width;
    const uint32_t requested_y = 4 * min_u32(inherited->source.height, MAX_SCISSOR);
    const uint32_t y = requested_y != 0 ? requested_y : inherited->scissor_y;

    rdp->registers.scissor = (struct rdp_scissor){
        .x1 = min_u32(4 * width, MAX_SCISSOR), .y1 = min_u32(y != 0 ? y : 3 * width, MAX_SCISSOR)};
}

static enum goldpipe_status report_register(struct rdp *rdp, uint32_t index, const char *reader)
{
    static const char tile_format[] =
        "%s uses tile %u before any %s for it; an earlier task set it, so the result is undefined";
    static const char format[] =
        "%s comes before any %s; an earlier task set that register, so the result is undefined";
    uint64_t *reported = &rdp->inherited.reported_registers;

    if (index == RDP_SET_SCISSOR)
        return env_report_undefined(rdp->env,
                                    "%s comes before any Set Scissor; an earlier task set the "
                                    "scissor, which is assumed to cover the color image",
                                    reader);
    if (index >= 2 * RDP_TILES)
        return REPORT_UNDEFINED_PER_KEY(rdp->env, reported, index, format, reader,
                                        rdp_get_command_name(index));
    return REPORT_UNDEFINED_PER_KEY(
        rdp->env, reported, index, tile_format, reader, (unsigned)index % RDP_TILES,
        rdp_get_command_name(index < RDP_TILES ? RDP_SET_TILE : RDP_SET_TILE_SIZE));
}

static enum goldpipe_status report_registers(struct rdp *rdp, uint64_t registers,
                                             const char *reader)
{
    for (; registers != 0; registers &= registers - 1)
        TRY(report_register(rdp, (uint32_t)__builtin_ctzll(registers), reader));
    return GOLDPIPE_OK;
}

static void analyze_mode(struct rdp *rdp)
{
    const struct rdp_usage usage = rdp_get_usage(&rdp->mode);
    rdp->inherited.unset_registers = select_unset_registers(rdp, usage.registers);
    rdp->inherited.may_read_unloaded_words = uses_unloaded_words(rdp, usage.tiles);
}

enum goldpipe_status rdp_resolve_inherited_mode(struct rdp *rdp)
{
    const struct rdp_inherited_state *inherited = &rdp->inherited;
    const struct rdp_primitive *primitive = &rdp->pending.primitive;
    char reader[64];

    analyze_mode(rdp);
    if (inherited->unset_registers == 0 && !inherited->may_read_unloaded_words)
        return GOLDPIPE_OK;

    TRY(run_prepass_once(rdp));
    if (rdp->registers.commands[RDP_SET_SCISSOR] == 0)
        assume_scissor(rdp);
    rdp_decode_mode(&rdp->registers, rdp->mode.tile, rdp->mode.top_level, &rdp->mode);
    analyze_mode(rdp);
    (void)snprintf(reader, sizeof reader, "draw %u (%s)", (unsigned)primitive->number,
                   rdp_get_command_name(primitive->opcode));
    return report_registers(rdp, inherited->unset_registers, reader);
}

enum goldpipe_status rdp_resolve_inherited_load(struct rdp *rdp, uint64_t word64)
{
    const uint64_t unset =
        select_unset_registers(rdp, make_bit_range(RDP_SET_TEXTURE_IMAGE, 1) |
                                        make_bit_range((int)rdp_tile_size_decode(word64).tile, 1));
    rdp->tmem_log.loads_undefined_data = unset != 0;
    if (unset == 0)
        return GOLDPIPE_OK;
    TRY(rdp_flush(rdp));
    TRY(run_prepass_once(rdp));
    return report_registers(rdp, unset, rdp_get_command_name(rdp_get_opcode(word64)));
}

/* Every pixel depends on the scissor, so an assumed one leaves them defined: otherwise nothing
 * could be compared. */
void rdp_override_inherited(struct rdp *rdp)
{
    const struct rdp_inherited_state *inherited = &rdp->inherited;
    const uint64_t unset = inherited->unset_registers & ~make_bit_range(RDP_SET_SCISSOR, 1);
    const bool is_undefined = unset != 0 && rdp->mode.reading != READING_BEST;
    if (!is_undefined && !inherited->may_read_unloaded_words)
        return;

    struct rdp_overrides *overrides =
        rdp_enable_overrides(&rdp->pending.primitive, &rdp->pending.overrides);
    overrides->undefined_from = is_undefined ? 0 : RDP_NO_POSITION;
    overrides->has_undefined_depth = (unset & DEPTH_REGISTERS) != 0;
    overrides->tmem_origins = inherited->may_read_unloaded_words ? rdp->tmem_log.origins : NULL;
}

static bool is_image_drawn(const struct rdp_inherited_state *inherited, uint32_t address)
{
    for (uint32_t i = 0; i < min_u32(inherited->drawn_image_count, RDP_TRACKED_IMAGES); i++)
        if (inherited->drawn_images[i] == address)
            return true;
    return false;
}

enum goldpipe_status rdp_check_drawn_primitive(struct rdp *rdp)
{
    struct rdp_inherited_state *inherited = &rdp->inherited;
    const struct rdp_primitive *primitive = &rdp->pending.primitive;
    const uint32_t address = primitive->mode->color.address;
    struct rdp_batch *batch = &rdp->scheduler.batches[0];

    if (!is_image_drawn(inherited, address) && rdp_count_drawn_rows(primitive) > 0)
        inherited->drawn_images[inherited->drawn_image_count++ % RDP_TRACKED_IMAGES] = address;
    if (primitive->overrides == NULL || !batch->has_read_unloaded_word)
        return GOLDPIPE_OK;
    batch->has_read_unloaded_word = false;
    return env_report_undefined(rdp->env,
                                "draw %u (%s) reads TMEM address 0x%x before any load sets it; an "
                                "earlier task loaded it, so the result is undefined",
                                (unsigned)primitive->number,
                                rdp_get_command_name(primitive->opcode),
                                8 * (unsigned)batch->unloaded_word);
}

enum goldpipe_status rdp_check_output_is_drawn(struct rdp *rdp, uint32_t height)
{
    const struct rdp_surface *image = &rdp->registers.color_image;
    const enum reading reading = rdp->env->variation.reading;
    const bool is_partial = rdp->env->trace != NULL && rdp->env->trace->stop;
    if (is_partial || is_image_drawn(&rdp->inherited, image->address))
        return GOLDPIPE_OK;

    const struct rdram_range range =
        rdp_get_pixel_range(image, 0, 0, (int32_t)(image->width * height));
    for (uint32_t i = 0; reading != READING_BEST && i < range.size; i++)
        rdram_write_byte(rdp->rdram, range.address + i, reading == READING_HIGH ? 255 : 0);
    return env_report_undefined(rdp->env,
                                "nothing was drawn to the color image at 0x%x, so the output is "
                                "only the previous contents of RDRAM",
                                (unsigned)image->address);
}
