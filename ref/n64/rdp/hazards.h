/* Hazards: commands that change state while the last pixels of a primitive are in the pipeline.
 *
 * The RDP holds each primitive back until no later command can reach its pixels. The functions
 * here record the effect of those commands in the primitive's overrides. */
#ifndef N64_RDP_HAZARDS_H
#define N64_RDP_HAZARDS_H

#include "base/env.h"
#include "n64/rdp/pixel/stages.h"

struct rdp_pending_primitive {
    bool is_active;
    int32_t elapsed_clocks; /* of the commands after it */
    struct rdp_primitive primitive;
    struct rdp_overrides overrides;
    struct goldpipe_place location;
    struct rdp_observer *observer; /* or NULL */
    uint64_t reported_opcodes;     /* of all primitives so far, as a bit set */
};

/* Counts the clocks of a command that is no primitive. False once the pipeline has drained. */
bool rdp_advance_clock(struct rdp_pending_primitive *pending, uint32_t opcode);

/* Call these before the command takes effect, and only while pending->is_active. */
enum goldpipe_status rdp_check_register_hazard(struct env *env,
                                               struct rdp_pending_primitive *pending,
                                               const struct rdp_registers *registers,
                                               uint64_t word64);
enum goldpipe_status rdp_check_load_hazard(struct env *env, struct rdp_pending_primitive *pending,
                                           const struct rdram *rdram, const struct tmem_load *load);

/* As env_report_undefined, but it warns once for each `key` (0 to 63) and not once for `format`.
 * `reported` points to the bit set of the keys so far. */
#define REPORT_UNDEFINED_PER_KEY(env, reported, key, format, ...)                                  \
    (rdp_insert_key(reported, key) && !(env)->logger.strict &&                                     \
             logger_has_logged(&(env)->logger, format)                                             \
         ? (env_warn(env, format, __VA_ARGS__), (enum goldpipe_status)GOLDPIPE_OK)                 \
         : env_report_undefined(env, format, __VA_ARGS__))

/* True if `key` was not in `set`. */
static inline bool rdp_insert_key(uint64_t *set, uint32_t key)
{
    const bool is_new = (*set >> key & 1) == 0;
    *set |= UINT64_C(1) << key;
    return is_new;
}

#endif
