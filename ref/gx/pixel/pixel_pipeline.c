/* The pixel pipeline's creation, BP register writes, and readback. */
#include <stdlib.h>

#include "base/bytes.h"
#include "base/image.h"
#include "gx/pixel/pipeline_private.h"

#define STATES_MAX_BYTES (1U << 20)

enum goldpipe_status gx_pixel_pipeline_create(struct env *env, struct thread_pool *pool, bool wii,
                                              struct gx_pixel_pipeline **pipeline)
{
    const size_t alignment = _Alignof(struct gx_pixel_pipeline);
    char *allocation =
        calloc(1, alignment + sizeof **pipeline + env->cpu.thread_count * sizeof(struct gx_worker));
    char *efb = malloc(alignment + GX_SAMPLES * sizeof(struct gx_efb));
    if (allocation == NULL || efb == NULL) {
        free(allocation);
        free(efb);
        return env_no_memory(env);
    }

    struct gx_pixel_pipeline *created = align_up(allocation, alignment);
    created->allocation = allocation;
    created->efb_allocation = efb;
    created->efb = (void *)(efb + -(uintptr_t)efb % alignment);
    gx_efb_reset(created->efb, 0, 0);
    created->env = created->decoder.env = created->observer.env = env;
    created->pool = pool;
    created->worker_count = env->cpu.thread_count;
    created->write_mask = GX_BP_VALUE_MASK;
    created->registers.bp[GX_BP_FIELD_MASK] =
        gx_field_mask_encode((struct gx_field_mask){.odd = true, .even = true});
    created->decoder.registers = &created->registers;
    created->decoder.memory = created->observer.memory = &created->memory;
    created->decoder.tmem = created->observer.tmem = &created->tmem;
    created->decoder.efb_sample_count = 1;
    created->memory.wii = wii;
    *pipeline = created;
    return GOLDPIPE_OK;
}

void gx_pixel_pipeline_destroy(struct gx_pixel_pipeline *pipeline)
{
    if (pipeline == NULL)
        return;
    for (uint32_t n = 0; n < pipeline->worker_count; n++)
        arena_free(&pipeline->workers[n].meshes);
    arena_free(&pipeline->decoder.arena);
    gx_cache_free(&pipeline->decoder.textures);
    goldpipe_image_free(&pipeline->observer.texture);
    free(pipeline->efb_allocation);
    free(pipeline->allocation);
}

struct gx_memory *gx_pixel_get_memory(struct gx_pixel_pipeline *pipeline)
{
    return &pipeline->memory;
}

const uint32_t *gx_pixel_get_registers(const struct gx_pixel_pipeline *pipeline)
{
    return pipeline->registers.bp;
}

bool gx_bp_needs_flush(uint32_t command)
{
    const uint32_t address = gx_bp_command_decode(command).address;
    return address == GX_BP_COPY || address == GX_BP_BOUNDING_X || address == GX_BP_BOUNDING_Y;
}

static uint32_t apply_write_mask(const struct gx_pixel_pipeline *pipeline,
                                 struct gx_bp_command command)
{
    return (pipeline->registers.bp[command.address] & ~pipeline->write_mask) |
           (command.value & pipeline->write_mask);
}

bool gx_pixel_starts_display_copy(const struct gx_pixel_pipeline *pipeline, uint32_t command,
                                  struct goldpipe_rect *source)
{
    const struct gx_bp_command write = gx_bp_command_decode(command);
    if (write.address != GX_BP_COPY || !gx_copy_decode(apply_write_mask(pipeline, write)).to_xfb)
        return false;
    *source = gx_clip_to_efb(gx_get_copy_source(pipeline->registers.bp));
    return true;
}

static void set_tev_component(struct gx_bp_file *registers, uint32_t address, bool konst,
                              enum gx_component c, int32_t value)
{
    const uint32_t number = (address - GX_BP_TEV_REGISTER_RA) / 2;
    if (konst)
        registers->konst[number][c] = (int16_t)(value & 255);
    else
        registers->tev[number][c] = (int16_t)value;
}

/* Updates the register file and the state that mirrors it. Starts no load or copy. */
static void store_register(struct gx_pixel_pipeline *pipeline, uint32_t address, uint32_t value)
{
    struct gx_bp_file *registers = &pipeline->registers;
    pipeline->state_is_stale |= registers->bp[address] != value;
    registers->bp[address] = value;

    if (address >= GX_BP_TEV_REGISTER_RA && address < GX_BP_FOG_RANGE && address % 2 == 0) {
        const struct gx_tev_register_ra ra = gx_tev_register_ra_decode(value);
        set_tev_component(registers, address, ra.konst, GX_R, ra.r);
        set_tev_component(registers, address, ra.konst, GX_A, ra.a);
    } else if (address >= GX_BP_TEV_REGISTER_RA && address < GX_BP_FOG_RANGE) {
        const struct gx_tev_register_bg bg = gx_tev_register_bg_decode(value);
        set_tev_component(registers, address, bg.konst, GX_B, bg.b);
        set_tev_component(registers, address, bg.konst, GX_G, bg.g);
    } else if (address == GX_BP_BOUNDING_X) {
        pipeline->bounding_box.left = (int32_t)gx_bounding_decode(value).low;
        pipeline->bounding_box.right = (int32_t)gx_bounding_decode(value).high;
    } else if (address == GX_BP_BOUNDING_Y) {
        pipeline->bounding_box.top = (int32_t)gx_bounding_decode(value).low;
        pipeline->bounding_box.bottom = (int32_t)gx_bounding_decode(value).high;
    }
}

enum goldpipe_status gx_pixel_write_register(struct gx_pixel_pipeline *pipeline, uint32_t command)
{
    const struct gx_bp_command write = gx_bp_command_decode(command);
    const uint32_t *bp = pipeline->registers.bp;
    if (write.address == GX_BP_MASK) {
        pipeline->write_mask = write.value;
        return GOLDPIPE_OK;
    }
    store_register(pipeline, write.address, apply_write_mask(pipeline, write));
    pipeline->write_mask = GX_BP_VALUE_MASK;

    switch (write.address) {
    case GX_BP_TEV_REGISTER_RA:
        pipeline->registers.has_prev_color |= !gx_tev_register_ra_decode(bp[write.address]).konst;
        pipeline->state_is_stale = true;
        return GOLDPIPE_OK;
    case GX_BP_COPY:
        return gx_copy_and_clear(pipeline);
    case GX_BP_INVALIDATE:
        pipeline->state_is_stale = true;
        gx_residency_invalidate(&pipeline->decoder.residency,
                                gx_invalidate_decode(bp[GX_BP_INVALIDATE]));
        return GOLDPIPE_OK;
    case GX_BP_TLUT_LOAD:
        pipeline->state_is_stale = true;
        return gx_tmem_load_palette(pipeline->env, &pipeline->tmem, &pipeline->memory, bp);
    case GX_BP_PRELOAD:
        pipeline->state_is_stale = true;
        return gx_tmem_preload(pipeline->env, &pipeline->tmem, &pipeline->memory, bp);
    default:
        return GOLDPIPE_OK;
    }
}

void gx_pixel_load_snapshot(struct gx_pixel_pipeline *pipeline,
                            const uint32_t registers[GX_BP_REGISTERS], const uint8_t *tmem,
                            size_t tmem_size)
{
    for (uint32_t address = 0; address < GX_BP_REGISTERS; address++)
        store_register(pipeline, address, registers[address] & GX_BP_VALUE_MASK);
    gx_tmem_load_snapshot(&pipeline->tmem, tmem, tmem_size);
    pipeline->state_is_stale = true;

    const struct gx_clear clear = gx_decode_clear(pipeline->env, pipeline->registers.bp);
    gx_efb_reset(pipeline->efb, clear.color, clear.depth);
    pipeline->decoder.efb_sample_count = 1;
}

void gx_pixel_begin_draw(struct gx_pixel_pipeline *pipeline, uint32_t draw,
                         enum gx_undefined undefined)
{
    pipeline->state_is_stale |= undefined != pipeline->decoder.draw_undefined;
    pipeline->decoder.draw = draw;
    pipeline->decoder.draw_undefined = undefined;
}

bool gx_pixel_needs_flush(const struct gx_pixel_pipeline *pipeline)
{
    return pipeline->state != NULL &&
           (pipeline->decoder.arena.total > STATES_MAX_BYTES ||
            gx_cache_needs_trim(&pipeline->decoder.textures) ||
            pipeline->state->sample_count != gx_decode_sample_count(&pipeline->decoder));
}

enum goldpipe_status gx_pixel_capture_state(struct gx_pixel_pipeline *pipeline,
                                            const struct gx_pixel_state **state)
{
    if (pipeline->state == NULL || pipeline->state_is_stale ||
        pipeline->memory_writes != pipeline->memory.writes) {
        TRY(gx_decode_state(&pipeline->decoder, &pipeline->state));
        pipeline->state_is_stale = false;
        pipeline->memory_writes = pipeline->memory.writes;
    }
    *state = pipeline->state;
    return GOLDPIPE_OK;
}

uint32_t gx_state_get_channel_mask(const struct gx_pixel_state *state)
{
    return bits(state->channels, GX_CHANNELS - 1, 0);
}

uint32_t gx_state_get_texcoord_mask(const struct gx_pixel_state *state)
{
    return state->coords;
}

/* Each pixel is the mean of its samples, rounded to nearest. */
static void resolve_row(const struct gx_pixel_pipeline *pipeline, struct gx_efb_layout layout,
                        struct goldpipe_rect row, uint8_t *pixels)
{
    for (uint32_t x = 0; x < row.width; x++) {
        const uint32_t address = gx_efb_get_address(row.x + x, row.y);
        for (uint32_t c = 0; c < GX_COMPONENTS; c++) {
            uint32_t sum = GX_SAMPLES / 2;
            for (uint32_t sample = 0; sample < GX_SAMPLES; sample++)
                sum += gx_efb_unpack_component(layout, c, pipeline->efb[sample].color[address]);
            *pixels++ = (uint8_t)(sum / GX_SAMPLES);
        }
    }
}

static void read_rows(const struct gx_pixel_pipeline *pipeline, enum goldpipe_plane plane,
                      struct goldpipe_rect rect, struct goldpipe_image *image)
{
    const struct gx_efb_layout layout =
        gx_efb_get_layout(gx_pe_control_decode(pipeline->registers.bp[GX_BP_PE_CONTROL]).format);
    for (uint32_t y = 0; y < rect.height; y++) {
        uint8_t *pixels = image_get_pixel(image, 0, y);
        if (plane == GOLDPIPE_COLOR && gx_count_readable_samples(pipeline) > 1) {
            resolve_row(pipeline, layout, (struct goldpipe_rect){rect.x, rect.y + y, rect.width, 1},
                        pixels);
            continue;
        }
        if (plane == GOLDPIPE_COLOR) {
            SELECT_STAGE(pipeline->env->cpu.isa, gx_read_colors)
            (pipeline->efb, &layout, rect.x, rect.y + y, rect.width, pixels);
            continue;
        }
        for (uint32_t x = 0; x < rect.width; x++, pixels += 4) {
            const uint32_t address = gx_efb_get_address(rect.x + x, rect.y + y);
            store_le32(pixels, plane == GOLDPIPE_DEPTH
                                   ? gx_encode_depth_rgba(pipeline->efb->depth[address])
                                   : pipeline->observer.view[address]);
        }
    }
}

enum goldpipe_status gx_pixel_read_plane(struct gx_pixel_pipeline *pipeline,
                                         enum goldpipe_plane plane, struct goldpipe_rect rect,
                                         struct goldpipe_image *image)
{
    struct env *env = pipeline->env;
    if (plane == GOLDPIPE_XFB)
        return gx_read_xfb(env, &pipeline->memory, pipeline->xfb, image);
    if (plane == GOLDPIPE_VIEW) {
        TRY(gx_view_check(env));
        if (env->trace->view == GOLDPIPE_VIEW_TMEM)
            return gx_view_tmem(env, &pipeline->tmem, image);
        if (env->trace->view == GOLDPIPE_VIEW_TEXTURE)
            return gx_view_texture(&pipeline->observer, image);
    }

    const struct goldpipe_rect inside = gx_clip_to_efb(rect);
    if (rect.width == 0 || rect.height == 0 || inside.width != rect.width ||
        inside.height != rect.height)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "%ux%u pixels at (%u, %u) are not a part of the %ux%u EFB", rect.width,
                        rect.height, rect.x, rect.y, GX_EFB_WIDTH, GX_EFB_HEIGHT);

    TRY(image_create(&env->logger, rect.width, rect.height, image));
    gx_prepare_samples(pipeline, rect.y + rect.height);
    read_rows(pipeline, plane, rect, image);
    if (plane == GOLDPIPE_VIEW)
        gx_view_finish(env, image);
    return GOLDPIPE_OK;
}

void gx_pixel_get_bounding_box(const struct gx_pixel_pipeline *pipeline, uint32_t box[4])
{
    box[0] = (uint32_t)pipeline->bounding_box.left;
    box[1] = (uint32_t)pipeline->bounding_box.right;
    box[2] = (uint32_t)pipeline->bounding_box.top;
    box[3] = (uint32_t)pipeline->bounding_box.bottom;
}

void gx_pixel_set_trace_origin(struct gx_pixel_pipeline *pipeline, uint32_t x, uint32_t y)
{
    pipeline->observer.origin_x = x;
    pipeline->observer.origin_y = y;
}
