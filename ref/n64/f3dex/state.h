/* The state that the units share: a microcode's data memory (DMEM), and the model around it. */
#ifndef N64_F3DEX_STATE_H
#define N64_F3DEX_STATE_H

#include "base/buffer.h"
#include "n64/f3dex/arithmetic.h"
#include "n64/f3dex/commands.h"
#include "n64/f3dex/f3dex.h"
#include "n64/f3dex/flow.h"
#include "n64/f3dex/matrix.h"
#include "n64/f3dex/vertex.h"
#include "n64/rdp/commands.h"

/* Reset at the start of each task. */
struct f3dex_state {
    struct f3dex_flow flow;
    bool ended;

    uint32_t geometry_mode;
    uint32_t other_modes[2]; /* high, then low */
    struct f3dex_texture texture;
    uint32_t texture_image; /* address, stored for validation only */
    uint64_t scissor;       /* the list's last G_SETSCISSOR */
    uint64_t rectangle;     /* a deferred texture rectangle, until G_RDPHALF_2 */

    struct f3dex_matrix modelview, projection, combined;
    bool combined_stale;
    uint32_t matrix_depth;

    struct f3dex_viewport viewport;
    int32_t persp_normalize; /* u0.16 */
    int32_t fog_multiplier, fog_offset;
    int16_t planes[PLANE_COUNT][4]; /* a point is inside if its dot product is positive */

    struct f3dex_light lights[LIGHT_SLOTS];
    uint32_t loaded_words[LIGHT_SLOTS]; /* a bit for each word of a light that the list has set */
    int32_t model_directions[LIGHT_SLOTS][3]; /* s0.7 */
    int32_t light_count;                      /* directional lights; not validated */
    bool directions_stale;

    struct f3dex_vertex vertices[F3DEX_MAX_SLOTS];

    /* Only deviations and traces read these. */
    bool is_non; /* the requested microcode is .NoN, and no deviation overrides that */
    bool has_first_viewport;
    struct f3dex_viewport first_viewport;
};

struct f3dex {
    struct env *env;
    struct f3dex_bus bus;
    struct f3dex_microcode microcode; /* a copy, which deviations may change */
    struct f3dex_state state;
    struct f3dex_matrix matrix_stack[F3DEX_PUSH_LIMIT];
    struct f3dex_loop_detector loop_detector;

    uint64_t command; /* the current command */
    uint32_t vertex_count, triangle_count;
    struct buffer recorded_shapes; /* of struct f3dex_recorded_shape */

    bool has_previous_look_at[2]; /* from earlier tasks, for a deviation */
    struct f3dex_light previous_look_at[2];
};

static inline bool f3dex_is_gbi_2(const struct f3dex *f3dex)
{
    return f3dex->microcode.generation == F3DEX_2;
}

/* f3dex_has_mode(f3dex, CULL_BACK) */
#define f3dex_has_mode(f3dex, name)                                                                \
    (((f3dex)->state.geometry_mode & F3DEX_GEOMETRY((f3dex)->microcode.generation, name)) != 0)

/* The first of gSPClipRatio's four words. Outcodes and the box use it for all four sides. */
static inline int32_t f3dex_get_clip_ratio(const struct f3dex *f3dex)
{
    return f3dex->state.planes[PLANE_LEFT][AXIS_W];
}

/* gbi.h's name for the current command, or NULL. */
const char *f3dex_get_command_name(const struct f3dex *f3dex);
/* Logs an error with the name and words of the current command. */
PRINTF_LIKE(2) void f3dex_log_error(const struct f3dex *f3dex, const char *format, ...);
#define f3dex_fail(f3dex, status, ...) (f3dex_log_error(f3dex, __VA_ARGS__), (status))

#endif
