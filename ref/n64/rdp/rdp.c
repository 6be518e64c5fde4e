/* Command dispatch. A primitive is pending until the pipeline has drained, since a command without
 * a sync can still change its last pixels (hazards.h). */
#include <stdlib.h>

#include "base/env.h"
#include "n64/rdp/command_observer.h"
#include "n64/rdp/context.h"
#include "n64/rdp/hangs.h"
#include "n64/rdp/usage.h"
#include "n64/rdp/variation.h"

/* Diagnostics and traces refer to the primitive's own command. */
static void draw_pending(struct rdp *rdp)
{
    struct rdp_pending_primitive *pending = &rdp->pending;
    struct goldpipe_place *location = &rdp->env->logger.location;
    if (!pending->is_active)
        return;

    const struct goldpipe_place current_location = *location;
    *location = pending->location;
    pending->is_active = false;
    rdp_schedule_primitive(&rdp->scheduler, &pending->primitive, rdp->tmem_log.load_count,
                           pending->observer);
    if (rdp->inherited.is_enabled && rdp->deferred_status == GOLDPIPE_OK)
        rdp->deferred_status = rdp_check_drawn_primitive(rdp);
    if (pending->observer != NULL)
        rdp_observe_drawn_primitive(rdp);
    *location = current_location;
}

static void flush_range(void *user, struct rdram_range range)
{
    struct rdp *rdp = user;
    if (rdp->pending.is_active && rdp_primitive_overlaps(&rdp->pending.primitive, range))
        draw_pending(rdp);
    rdp_flush_range(&rdp->scheduler, range);
}

enum goldpipe_status rdp_flush(struct rdp *rdp)
{
    draw_pending(rdp);
    rdp_flush_queue(&rdp->scheduler);
    return rdp->deferred_status;
}

enum goldpipe_status rdp_create(struct env *env, struct rdram *rdram, struct rdp **result)
{
    struct rdp *rdp = calloc(1, sizeof *rdp);

    *result = NULL;
    if (rdp == NULL)
        return env_no_memory(env);
    rdp->env = env;
    rdp->rdram = rdram;
    rdp->observer = rdp_observer_create(env, rdram, &rdp->tmem_log);
    if (rdp->observer == NULL || !rdp_scheduler_create(&rdp->scheduler, env, rdram)) {
        rdp_destroy(rdp);
        return env_no_memory(env);
    }
    rdram->flush_hook = (struct rdram_flush_hook){flush_range, rdp};
    *result = rdp;
    return GOLDPIPE_OK;
}

void rdp_destroy(struct rdp *rdp)
{
    if (rdp == NULL)
        return;
    rdp_observer_destroy(rdp->observer);
    rdp_texture_cache_free(&rdp->texture_cache);
    rdp_scheduler_free(&rdp->scheduler);
    rdp->rdram->flush_hook = (struct rdram_flush_hook){0};
    free(rdp);
}

uint32_t rdp_get_draw_count(const struct rdp *rdp)
{
    return rdp->draw_count;
}

void rdp_begin_frame(struct rdp *rdp)
{
    draw_pending(rdp);
    rdp->draw_count = rdp->noise_draw_count = rdp->triangle_count = 0;
    rdp->max_scissor_y = 0;
    rdp_observer_reset(rdp->observer);
}

void rdp_set_output_image_hint(struct rdp *rdp, uint64_t set_color_image)
{
    rdp_observer_set_output_image(rdp->observer, rdp_surface_decode(set_color_image));
}

static enum goldpipe_status update_mode(struct rdp *rdp, const struct rdp_primitive *primitive)
{
    struct rdp_mode *mode = &rdp->mode;

    rdp_decode_mode(&rdp->registers, primitive->head.tile, primitive->head.top_level, mode);
    if (rdp->inherited.is_enabled)
        TRY(rdp_resolve_inherited_mode(rdp));
    rdp_apply_variation(&rdp->env->variation, mode);
    mode->reading = rdp->env->variation.reading;
    rdp->mode_is_current = true;
    if (is_tracing(rdp->env, GOLDPIPE_TRACE_COMMANDS))
        rdp_observe_mode(rdp->env, &rdp->registers, mode, &rdp->tmem_log);
    rdp->mode_uses_noise =
        (mode->needs_noise || mode->other.random_threshold) && rdp_get_usage(mode).noise;
    if (rdp->mode_uses_noise) {
        rdp->env->has_noise = true;
        TRY(env_report_undefined(rdp->env, "draw %u depends on noise, which is random on a console",
                                 (unsigned)primitive->number));
    }
    return rdp_apply_deviations(rdp->env, &rdp->texture_cache, &rdp->tmem, &rdp->tmem_log, mode);
}

static enum goldpipe_status apply_triangle_rules(struct rdp *rdp, uint64_t first_word64)
{
    struct rdp_primitive *primitive = &rdp->pending.primitive;
    const enum rdp_cycle_type cycle_type = rdp->mode.other.cycle_type;

    if (cycle_type <= RDP_2_CYCLE && !(primitive->opcode & RDP_TRIANGLE_SHADE) &&
        !env_query_rule(rdp->env, RULE_ANGRYLION_ZERO_SHADE))
        rdp_decode_absent_shade(first_word64, primitive);
    if (cycle_type != RDP_FILL || primitive->head.left_major ||
        env_query_rule(rdp->env, RULE_ANGRYLION_FILL_TRIANGLE))
        return GOLDPIPE_OK;
    rdp_enable_overrides(primitive, &rdp->pending.overrides)->is_reversed_fill = true;
    return env_report_undefined(rdp->env,
                                "draw %u is a right-major triangle in fill mode, so the RDP writes "
                                "its rows with the wrong byte masks, partly depending on timing",
                                (unsigned)primitive->number);
}

static enum goldpipe_status decode_primitive(struct rdp *rdp, const uint64_t *command)
{
    struct rdp_primitive *primitive = &rdp->pending.primitive;
    const struct rdp_mode *mode = &rdp->mode;

    primitive->mode = mode;
    primitive->tmem = &rdp->tmem;
    primitive->overrides = NULL;
    primitive->serial = ++rdp->primitive_count;
    primitive->number = rdp->draw_count++;
    rdp_decode_primitive(command, &rdp->registers, primitive);
    if (!rdp->mode_is_current || mode->tile != primitive->head.tile ||
        mode->top_level != primitive->head.top_level) {
        TRY(update_mode(rdp, primitive));
        if (rdp->inherited.is_enabled) /* the scissor or the cycle type may have been inherited */
            rdp_decode_primitive(command, &rdp->registers, primitive);
    }
    if (rdp->inherited.is_enabled)
        rdp_override_inherited(rdp);
    primitive->noise_index = rdp->noise_draw_count;
    rdp->noise_draw_count += rdp->mode_uses_noise;
    TRY(rdp_check_primitive_hang(rdp->env, primitive));
    if (!rdp_is_triangle(primitive->opcode))
        return GOLDPIPE_OK;
    rdp_vary_triangle(primitive);
    return apply_triangle_rules(rdp, command[0]);
}

static enum goldpipe_status run_primitive(struct rdp *rdp, const uint64_t *command)
{
    struct rdp_pending_primitive *pending = &rdp->pending;
    struct rdp_primitive *primitive = &pending->primitive;
    bool skip = false;

    draw_pending(rdp);
    TRY(decode_primitive(rdp, command));
    TRY(env_spend_work(rdp->env, WORK_PER_DRAW));
    pending->observer = rdp->env->trace != NULL ? rdp->observer : NULL;
    if (pending->observer != NULL)
        TRY(rdp_observe_primitive(pending->observer, primitive, &skip));
    if (skip) {
        rdp_observe_drawn_primitive(rdp);
        return GOLDPIPE_OK;
    }

    primitive->depth_overlaps_color = rdp_depth_overlaps_color(primitive);
    const bool is_sequential = primitive->depth_overlaps_color || rdp->mode.carries_combined;
    TRY(env_spend_work(rdp->env, rdp_estimate_pixel_count(primitive) * (is_sequential ? 16 : 1)));
    pending->is_active = true;
    pending->elapsed_clocks = 0;
    pending->location = rdp->env->logger.location;
    return GOLDPIPE_OK;
}

/* A Load Block of over 2048 texels loads nothing.
 * Evidence: console (ares pull request 889). */
static struct tmem_load plan_load(struct rdp *rdp, uint64_t word64)
{
    struct tmem_load plan = tmem_plan_load(&rdp->registers, word64);
    if (plan.opcode == RDP_LOAD_BLOCK && plan.texel_count > TMEM_MAX_BLOCK_TEXELS &&
        !env_query_rule(rdp->env, RULE_ANGRYLION_LONG_LOAD_BLOCK)) {
        env_warn(rdp->env, "Load Block of %u texels loads nothing; the limit is %d",
                 (unsigned)plan.texel_count, TMEM_MAX_BLOCK_TEXELS);
        plan.rows = 0;
    }
    return plan;
}

/* A load also sets the size of its tile. It reads the results of all earlier primitives. */
static enum goldpipe_status run_load(struct rdp *rdp, uint64_t word64)
{
    struct rdp_pending_primitive *pending = &rdp->pending;

    if (rdp->inherited.is_enabled)
        TRY(rdp_resolve_inherited_load(rdp, word64));
    TRY(rdp_check_load_hang(rdp->env, &rdp->registers.texture_image, word64));

    const struct tmem_load plan = plan_load(rdp, word64);
    if (is_tracing(rdp->env, GOLDPIPE_TRACE_COMMANDS))
        rdp_observe_load(rdp->env, &plan);
    TRY(env_spend_work(rdp->env, (uint64_t)plan.rows * plan.transfers));
    flush_range(rdp, tmem_get_load_source(&plan));
    if (pending->is_active) {
        TRY(rdp_check_load_hazard(rdp->env, pending, rdp->rdram, &plan));
        TRY(rdp_check_register_hazard(rdp->env, pending, &rdp->registers, word64));
        draw_pending(rdp);
    }
    rdp_set_register(&rdp->registers, word64);
    rdp->mode_is_current = false;
    /* A later frame may be traced, but only on one thread. */
    tmem_run_load(&rdp->tmem, &rdp->tmem_log, rdp->rdram, &plan,
                  rdp->env->cpu.thread_count == 1 ? &rdp->env->logger.location : NULL);
    return GOLDPIPE_OK;
}

static enum goldpipe_status dispatch_command(struct rdp *rdp, const uint64_t *command)
{
    const uint32_t opcode = rdp_get_opcode(command[0]);

    if (rdp_is_primitive(opcode))
        return run_primitive(rdp, command);
    if (rdp_is_load(opcode))
        return run_load(rdp, command[0]);

    if (rdp_get_command_name(opcode) == NULL) {
        env_warn(rdp->env, "0x%02x is not an RDP opcode; the command does nothing", opcode);
    } else if (opcode > RDP_SYNC_FULL) {
        if (rdp->pending.is_active)
            TRY(rdp_check_register_hazard(rdp->env, &rdp->pending, &rdp->registers, command[0]));
        rdp_set_register(&rdp->registers, command[0]);
        rdp->mode_is_current = false;
    }
    if (opcode == RDP_SET_SCISSOR)
        rdp->max_scissor_y = max_u32(rdp->max_scissor_y, rdp->registers.scissor.y1);
    if (rdp->pending.is_active && !rdp_advance_clock(&rdp->pending, opcode))
        draw_pending(rdp);
    return GOLDPIPE_OK;
}

enum goldpipe_status rdp_run_command(struct rdp *rdp, const uint64_t *command)
{
    const bool is_disassembling = is_tracing(rdp->env, GOLDPIPE_TRACE_COMMANDS);
    if (rdp->hung)
        return env_fail(rdp->env, GOLDPIPE_HANG, "an earlier command has hung the RDP");

    const struct n64_command_observer *observer = rdp->env->command_observer;
    if (observer != NULL && observer->before_rdp_command != NULL)
        observer->before_rdp_command(observer->user, rdp, command);
    if (is_disassembling)
        rdp_observe_command(rdp->env, command, rdp->draw_count);
    const enum goldpipe_status status =
        observer != NULL && observer->intercept_rdp_command != NULL
            ? observer->intercept_rdp_command(observer->user, rdp, command, dispatch_command)
            : dispatch_command(rdp, command);
    if (is_disassembling)
        trace_close(rdp->env);
    rdp->hung = status == GOLDPIPE_HANG;
    return status != GOLDPIPE_OK ? status : rdp->deferred_status;
}
