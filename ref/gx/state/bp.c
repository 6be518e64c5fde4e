/* The names of the BP registers, and their disassembly. */
#include "gx/state/bp.h"

#include <stdarg.h>
#include <stdio.h>

typedef void field_tracer(const struct env *env, uint32_t value);

static void trace_slots(const struct env *env, uint32_t value, uint32_t count, uint32_t slot_bits,
                        field_tracer *fields)
{
    static const char *const ordinals[] = {"first", "second", "third", "fourth"};
    for (uint32_t slot = 0; slot < count; slot++) {
        trace_open(env, NULL, "%s stage", ordinals[slot]);
        fields(env, gx_bp_get_slot(value, slot, slot_bits));
        trace_close(env);
    }
}

static void trace_ind_shifts(const struct env *env, uint32_t value)
{
    trace_slots(env, value, 2, GX_IND_SHIFT_BITS, gx_ind_shift_trace);
}

static void trace_ind_orders(const struct env *env, uint32_t value)
{
    trace_slots(env, value, GX_IND_STAGES, GX_IND_ORDER_BITS, gx_ind_order_trace);
}

static void trace_tev_orders(const struct env *env, uint32_t value)
{
    trace_slots(env, value, 2, GX_TEV_ORDER_BITS, gx_tev_order_trace);
}

static void trace_pointer(const struct env *env, uint32_t value)
{
    trace_hex(env, "address", 32 * (int64_t)gx_bp_pointer_decode(value).address_32);
}

#define PER_MAP 0 /* as a step: the addresses follow gx_bp_get_map_offset */
#define ENTRY(name, count, step, fields)                                                           \
    {                                                                                              \
#name, GX_BP_##name, count, step, fields                                                   \
    }

static const struct register_entry {
    const char *name;
    uint32_t first, count, step;
    field_tracer *fields; /* or NULL */
} entries[] = {
    ENTRY(GEN_MODE, 1, 1, gx_gen_mode_trace),
    ENTRY(SAMPLE_POSITIONS, 4, 1, gx_sample_positions_trace),
    ENTRY(IND_MATRIX, 3 * GX_IND_MATRICES, 1, gx_ind_column_trace),
    ENTRY(IND_MASK, 1, 1, gx_ind_mask_trace),
    ENTRY(IND_COMMAND, GX_TEV_STAGES, 1, gx_ind_command_trace),
    ENTRY(SCISSOR_TOP_LEFT, 1, 1, gx_scissor_trace),
    ENTRY(SCISSOR_BOTTOM_RIGHT, 1, 1, gx_scissor_trace),
    ENTRY(LINE_POINT, 1, 1, gx_line_point_trace),
    ENTRY(SETUP_COUNTER, 1, 1, NULL),
    ENTRY(RASTER_COUNTER, 1, 1, NULL),
    ENTRY(IND_SHIFT, GX_IND_STAGES / 2, 1, trace_ind_shifts),
    ENTRY(IND_ORDER, 1, 1, trace_ind_orders),
    ENTRY(TEV_ORDER, GX_TEV_STAGES / 2, 1, trace_tev_orders),
    ENTRY(COORD_S, GX_COORDS, 2, gx_coord_scale_trace),
    ENTRY(COORD_T, GX_COORDS, 2, gx_coord_scale_trace),
    ENTRY(ZMODE, 1, 1, gx_zmode_trace),
    ENTRY(BLEND, 1, 1, gx_blend_trace),
    ENTRY(CONSTANT_ALPHA, 1, 1, gx_constant_alpha_trace),
    ENTRY(PE_CONTROL, 1, 1, gx_pe_control_trace),
    ENTRY(FIELD_MASK, 1, 1, gx_field_mask_trace),
    ENTRY(DRAW_DONE, 1, 1, NULL),
    ENTRY(BUS_CLOCK_0, 1, 1, NULL),
    ENTRY(TOKEN, 1, 1, gx_token_trace),
    ENTRY(TOKEN_INTERRUPT, 1, 1, gx_token_trace),
    ENTRY(COPY_SOURCE, 1, 1, gx_copy_source_trace),
    ENTRY(COPY_SIZE, 1, 1, gx_copy_size_trace),
    ENTRY(COPY_ADDRESS, 1, 1, trace_pointer),
    ENTRY(COPY_STRIDE, 1, 1, gx_copy_stride_trace),
    ENTRY(COPY_Y_SCALE, 1, 1, gx_copy_y_scale_trace),
    ENTRY(CLEAR_AR, 1, 1, gx_clear_ar_trace),
    ENTRY(CLEAR_GB, 1, 1, gx_clear_gb_trace),
    ENTRY(CLEAR_Z, 1, 1, gx_depth_value_trace),
    ENTRY(COPY, 1, 1, gx_copy_trace),
    ENTRY(COPY_FILTER_0, 1, 1, gx_copy_filter_0_trace),
    ENTRY(COPY_FILTER_1, 1, 1, gx_copy_filter_1_trace),
    ENTRY(BOUNDING_X, 1, 1, gx_bounding_trace),
    ENTRY(BOUNDING_Y, 1, 1, gx_bounding_trace),
    ENTRY(CLEAR_COUNTERS, 1, 1, NULL),
    ENTRY(REVISION, 1, 1, NULL),
    ENTRY(SCISSOR_OFFSET, 1, 1, gx_scissor_offset_trace),
    ENTRY(PRELOAD_SOURCE, 1, 1, trace_pointer),
    ENTRY(PRELOAD_EVEN, 1, 1, gx_tex_region_trace),
    ENTRY(PRELOAD_ODD, 1, 1, gx_tex_region_trace),
    ENTRY(PRELOAD, 1, 1, gx_preload_trace),
    ENTRY(TLUT_SOURCE, 1, 1, trace_pointer),
    ENTRY(TLUT_LOAD, 1, 1, gx_tlut_load_trace),
    ENTRY(INVALIDATE, 1, 1, gx_invalidate_trace),
    ENTRY(TEXTURE_COUNTER, 1, 1, NULL),
    ENTRY(FIELD_MODE, 1, 1, gx_field_mode_trace),
    ENTRY(BUS_CLOCK_1, 1, 1, NULL),
    ENTRY(TEX_MODE, GX_MAPS, PER_MAP, gx_tex_mode_trace),
    ENTRY(TEX_LOD, GX_MAPS, PER_MAP, gx_tex_lod_trace),
    ENTRY(TEX_IMAGE, GX_MAPS, PER_MAP, gx_tex_image_trace),
    ENTRY(TEX_EVEN, GX_MAPS, PER_MAP, gx_tex_region_trace),
    ENTRY(TEX_ODD, GX_MAPS, PER_MAP, gx_tex_region_trace),
    ENTRY(TEX_ADDRESS, GX_MAPS, PER_MAP, trace_pointer),
    ENTRY(TEX_TLUT, GX_MAPS, PER_MAP, gx_tex_tlut_trace),
    ENTRY(TEV_COLOR, GX_TEV_STAGES, 2, gx_tev_color_trace),
    ENTRY(TEV_ALPHA, GX_TEV_STAGES, 2, gx_tev_alpha_trace),
    ENTRY(TEV_REGISTER_RA, GX_TEV_REGISTERS, 2, gx_tev_register_ra_trace),
    ENTRY(TEV_REGISTER_BG, GX_TEV_REGISTERS, 2, gx_tev_register_bg_trace),
    ENTRY(FOG_RANGE, 1, 1, gx_fog_range_trace),
    ENTRY(FOG_RANGE_TABLE, 5, 1, gx_fog_range_pair_trace),
    ENTRY(FOG_A, 1, 1, gx_fog_a_trace),
    ENTRY(FOG_B, 1, 1, gx_depth_value_trace),
    ENTRY(FOG_SHIFT, 1, 1, gx_fog_shift_trace),
    ENTRY(FOG_MODE, 1, 1, gx_fog_mode_trace),
    ENTRY(FOG_COLOR, 1, 1, gx_fog_color_trace),
    ENTRY(ALPHA_TEST, 1, 1, gx_alpha_test_trace),
    ENTRY(ZTEX_BIAS, 1, 1, gx_depth_value_trace),
    ENTRY(ZTEX_MODE, 1, 1, gx_ztex_mode_trace),
    ENTRY(TEV_SELECT, GX_TEV_STAGES / 2, 1, gx_tev_select_trace),
    ENTRY(MASK, 1, 1, NULL),
};

/* The table entry of `address`, or NULL. *index is the register's index within the entry. */
static const struct register_entry *find_entry(uint32_t address, uint32_t *index)
{
    for (const struct register_entry *entry = entries; entry < entries + COUNT_OF(entries); entry++)
        for (*index = 0; *index < entry->count; ++*index)
            if (address == entry->first + (entry->step == PER_MAP ? gx_bp_get_map_offset(*index)
                                                                  : *index * entry->step))
                return entry;
    return NULL;
}

struct gx_bp_name gx_bp_name(uint32_t address)
{
    struct gx_bp_name name = {""};
    uint32_t index;
    const struct register_entry *entry = find_entry(address, &index);
    if (entry != NULL && entry->count > 1)
        (void)snprintf(name.text, sizeof name.text, "%s[%u]", entry->name, index);
    else if (entry != NULL)
        (void)snprintf(name.text, sizeof name.text, "%s", entry->name);
    return name;
}

void gx_bp_trace(const struct env *env, uint32_t address, uint32_t value)
{
    uint32_t index;
    const struct register_entry *entry = find_entry(address, &index);
    if (entry != NULL && entry->fields != NULL)
        entry->fields(env, value);
}

void gx_bp_error(struct env *env, uint32_t address, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    log_error(&env->logger, "BP 0x%02x (%s): %s", address, gx_bp_name(address).text, cause);
}
