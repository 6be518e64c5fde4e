/* CP, XF and BP register writes. Each sets the dirty flags of the decoded state that it affects. */
#include "gx/context.h"

#define XF_LOAD_MAX_WORDS 16

void gx_write_cp(struct goldpipe_gx *gx, uint32_t address, uint32_t value)
{
    uint32_t *word = gx_cp_find_register(&gx->cp, address);
    if (word == NULL || *word == value)
        return;
    *word = value;
    gx->dirty_flags |= address < GX_CP_VAT_A ? GX_DIRTY_SETUP : GX_DIRTY_OTHER;
    if (address >= GX_CP_VCD_LOW)
        gx->valid_layouts = 0;
}

static enum gx_dirty_flag get_xf_dirty_flag(uint32_t address)
{
    if (address < GX_XF_REGISTERS)
        return address >= GX_XF_LIGHTS            ? GX_DIRTY_LIGHTS
               : address >= GX_XF_POST_MATRICES   ? GX_DIRTY_POST_MATRICES
               : address >= GX_XF_NORMAL_MATRICES ? GX_DIRTY_NORMAL_MATRICES
                                                  : GX_DIRTY_MATRICES;
    if (address == GX_XF_CLIP_DISABLE || (address >= GX_XF_VIEWPORT && address < GX_XF_PROJECTION))
        return GX_DIRTY_VIEWPORT;
    if (address == GX_XF_MATRIX_INDEX_A || address == GX_XF_MATRIX_INDEX_B ||
        (address >= GX_XF_TEXGEN_COUNT && address < GX_XF_POST_TEXGEN))
        return GX_DIRTY_SETUP;
    return GX_DIRTY_OTHER;
}

/* A write to an unmapped address is ignored. Evidence: emulator (Dolphin). */
void gx_write_xf(struct goldpipe_gx *gx, uint32_t address, uint32_t value)
{
    uint32_t *word = gx_xf_find_word(&gx->xf, address);
    if (gx->unknown_xf.count > 0)
        gx_set_word_origin(&gx->unknown_xf, address, GX_WORD_KNOWN, 0);
    if (word == NULL || *word == value)
        return;
    *word = value;
    gx->dirty_flags |= get_xf_dirty_flag(address);
}

/* Dolphin reads 4 bits of a load's word count. The best reading uses all 16. */
enum goldpipe_status gx_load_xf(struct goldpipe_gx *gx, uint32_t address, const uint8_t *words,
                                uint32_t count)
{
    if (is_tracing(gx->env, GOLDPIPE_TRACE_COMMANDS))
        gx_disassemble_xf_words(gx->env, address, words, count);
    for (uint32_t n = 0; n < count; n++)
        gx_write_xf(gx, address + n, load_be32(words + 4 * n));
    if (count <= XF_LOAD_MAX_WORDS)
        return GOLDPIPE_OK;

    for (uint32_t n = XF_LOAD_MAX_WORDS; n < count; n++)
        gx_set_word_origin(&gx->unknown_xf, address + n, GX_WORD_UNDEFINED, 0);
    return env_report_undefined(gx->env,
                                "an XF load of %u words; more than 16 are not modelled, so "
                                "the draws from %u on that read the excess are undefined",
                                count, gx->counts.draws);
}

enum goldpipe_status gx_load_indexed(struct goldpipe_gx *gx, const uint8_t *command)
{
    const uint32_t array = gx_get_indexed_load_array(command[0]);
    const struct gx_indexed_load load = gx_indexed_load_decode(load_be32(command + 1));
    const uint32_t address = gx->cp.array_base[array] +
                             load.index * gx_array_stride_decode(gx->cp.array_stride[array]).stride;
    const struct gx_memory *memory = gx_pixel_get_memory(gx->pixel_pipeline);
    const uint32_t count = load.last + 1;
    const uint8_t *words = gx_memory_read(memory, address, 4 * count);

    if (words == NULL) {
        for (uint32_t n = 0; n < count; n++)
            gx_set_word_origin(&gx->unknown_xf, load.address + n, GX_WORD_UNDEFINED, 0);
        return env_report_undefined(
            gx->env,
            "index %u of the array at CP 0x%02x (ARRAY_BASE) is outside memory, at 0x%08x, so "
            "the draws from %u on that read XF 0x%04x are undefined",
            load.index, GX_CP_ARRAY_BASE + array, address, gx->counts.draws, load.address);
    }
    TRY(gx_load_xf(gx, load.address, words, count));
    for (uint32_t n = gx_memory_count_supplied(memory, address, 4 * count) / 4; n < count; n++)
        if (gx_memory_count_supplied(memory, address + 4 * n, 4) < 4)
            gx_set_word_origin(&gx->unknown_xf, load.address + n, GX_WORD_NOT_SUPPLIED,
                               address + 4 * n);
    return GOLDPIPE_OK;
}

/* The vertex pipeline reads the cull mode, the counts, and the line and point parameters. */
static bool affects_vertex_state(uint32_t address)
{
    return address == GX_BP_GEN_MODE || address == GX_BP_LINE_POINT ||
           (address >= GX_BP_COORD_S && address < GX_BP_COORD_S + 2 * GX_COORDS);
}

enum goldpipe_status gx_write_bp(struct goldpipe_gx *gx, uint32_t command)
{
    const uint32_t address = gx_bp_command_decode(command).address;
    const uint32_t *value = &gx_pixel_get_registers(gx->pixel_pipeline)[address];
    const uint32_t previous_value = *value;
    const struct gx_command_observer *observer = gx->env->command_observer;
    struct goldpipe_rect source;

    if (gx_bp_needs_flush(command)) {
        TRY(gx_flush(gx));
        if (gx->before_display_copy != NULL &&
            gx_pixel_starts_display_copy(gx->pixel_pipeline, command, &source))
            TRY(gx->before_display_copy(gx->user, source));
    }
    TRY(gx_pixel_write_register(gx->pixel_pipeline, command));
    if (address == GX_BP_COPY && observer != NULL && observer->after_copy != NULL)
        observer->after_copy(observer->user, gx);
    if (*value != previous_value && affects_vertex_state(address))
        gx->dirty_flags |= GX_DIRTY_OTHER;
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_load_bp(struct goldpipe_gx *gx, uint32_t command)
{
    const struct gx_command_observer *observer = gx->env->command_observer;
    if (observer != NULL && observer->intercept_copy != NULL &&
        gx_bp_command_decode(command).address == GX_BP_COPY)
        return observer->intercept_copy(observer->user, gx, command);
    return gx_write_bp(gx, command);
}
