/* Command emission and argument checks for the gbi.h macros.
 * Evidence: documented (gbi.h and the programming manual), for every macro in this directory.
 *           tests/data/sdk has command words recorded from gbi.h. */
#ifndef SDK_GBI_ENCODE_H
#define SDK_GBI_ENCODE_H

#include "n64/f3dex/commands.h"
#include "n64/rdp/commands.h"
#include "sdk/call.h"

/* Declares the function that implements a macro, with the context `m` and the arguments `a`. */
#define GBI_MACRO(name)                                                                            \
    static enum goldpipe_status name(struct call_context *m,                                       \
                                     __attribute__((unused)) const struct call_argument *a)

/* Table entries. GBI_CONSTANT3 has one value for each generation, and GBI_CONSTANT2 gives Fast3D
 * F3DEX_GBI's. GBI_OPTIONAL_CONSTANT accepts CALL_NO_VALUE. */
/* clang-format off */
#define GBI_CALL(text, function, ...) {.name = text, .run = function, .parameters = __VA_ARGS__}
#define GBI_CONSTANT3(kind, text, first, second, fast3d, ...) \
    {.name = text, .value = {(uint32_t)(first), (uint32_t)(second), (uint32_t)(fast3d)}, \
     .family = kind, __VA_ARGS__}
#define GBI_CONSTANT2(kind, text, first, second, ...) GBI_CONSTANT3(kind, text, first, second, first, __VA_ARGS__)
#define GBI_OPTIONAL_CONSTANT(kind, text, ...) GBI_CONSTANT3(kind, text, __VA_ARGS__, .is_optional = true)
#define GBI_FEATURE_CONSTANT(kind, text, value, feature) GBI_CONSTANT2(kind, text, value, value, .required_features = feature)
#define GBI_CONSTANT(kind, text, value) GBI_FEATURE_CONSTANT(kind, text, value, NULL)
/* clang-format on */

_Static_assert(CALL_GENERATION_COUNT == F3DEX_GENERATION_COUNT, "one value per generation");

/* Sizes in RDRAM, in bytes. */
enum { GBI_VTX_SIZE = 16, GBI_MTX_SIZE = 64, GBI_VP_SIZE = 16, GBI_LIGHT_SIZE = 16 };
enum { GBI_AMBIENT_SIZE = 8 };

#define GBI_HALVES_FIELDS(X)                                                                       \
    X(uint32_t, high, 31, 16, NULL)                                                                \
    X(uint32_t, low, 15, 0, NULL)
DEFINE_REGISTER(gbi_halves, GBI_HALVES_FIELDS)

static inline uint32_t gbi_pack_halves(uint32_t high, uint32_t low)
{
    return gbi_halves_encode((struct gbi_halves){high, low});
}

static inline uint64_t gbi_pack_words(uint32_t w0, uint32_t w1)
{
    return f3dex_command_encode((struct f3dex_command){.w0 = w0, .w1 = w1});
}

static inline int32_t gbi_to_i32(struct call_argument argument)
{
    return (int32_t)argument.word;
}

static inline bool gbi_is_f3dex2(const struct call_context *m)
{
    return m->generation == F3DEX_2;
}

static inline bool gbi_is_fast3d(const struct call_context *m)
{
    return m->generation == F3DEX_FAST3D;
}

/* Each appends one command to the display list. gbi_emit fails if `op` has no opcode in
 * m->generation. */
enum goldpipe_status gbi_emit_raw(struct call_context *m, uint64_t command);
enum goldpipe_status gbi_emit(struct call_context *m, enum f3dex_op op, uint64_t fields);
enum goldpipe_status gbi_emit_rdp(struct call_context *m, enum rdp_opcode opcode, uint64_t fields);
enum goldpipe_status gbi_move_word(struct call_context *m, uint32_t index, uint32_t offset,
                                   uint32_t value);
/* G_MOVEMEM. `index` is specific to the generation. F3DEX_GBI ignores `offset`. */
enum goldpipe_status gbi_move_memory(struct call_context *m, uint32_t index, uint32_t offset,
                                     uint32_t size, uint32_t address);

/* Fails unless m->generation equals `generation`. Fast3D counts as F3DEX_1. */
enum goldpipe_status gbi_require_generation(struct call_context *m,
                                            enum f3dex_generation generation);
/* Fails under Fast3D. */
enum goldpipe_status gbi_require_f3dex(struct call_context *m);
/* Fails if `pointer` refers to a variable of fewer than `size` bytes. */
enum goldpipe_status gbi_check_size(struct call_context *m, struct call_argument pointer,
                                    uint64_t size);
/* For vertices, texels and palettes, of which real lists load more than they use. */
void gbi_warn_if_overread(struct call_context *m, struct call_argument pointer, uint64_t size);

struct gbi_range {
    const char *name;
    int32_t low, high;
};

/* Checks the ranges of consecutive arguments: CHECK(m, a + 1, {"n", 1, 32}, {"v0", 0, 79}). A value
 * out of range raises an assertion, and is then truncated to its field as in gbi.h. */
#define CHECK(m, first, ...)                                                                       \
    TRY(gbi_check_ranges(m, first, (const struct gbi_range[]){__VA_ARGS__, {0}}))
/* Like CHECK, but a value out of range is an error, because it has no encoding. */
#define REQUIRE(m, first, ...)                                                                     \
    TRY(gbi_require_ranges(m, first, (const struct gbi_range[]){__VA_ARGS__, {0}}))
enum goldpipe_status gbi_check_ranges(struct call_context *m, const struct call_argument *first,
                                      const struct gbi_range *ranges);
enum goldpipe_status gbi_require_ranges(struct call_context *m, const struct call_argument *first,
                                        const struct gbi_range *ranges);

/* clang-format off */
#define RANGE_BITS(name, count) {name, 0, (1 << (count)) - 1}
#define RANGE_HALF(name) {name, INT16_MIN, UINT16_MAX} /* 16 bits, signed or not */
#define RANGE_TILE RANGE_BITS("tile", 3)
/* clang-format on */

extern const struct call_group gbi_geometry, gbi_flow, gbi_matrices, gbi_lights, gbi_other_modes,
    gbi_render_modes, gbi_combiner, gbi_framebuffer, gbi_textures, gbi_command_fields, gbi_gu,
    gbi_gu_vectors;

#endif
