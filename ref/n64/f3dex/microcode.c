#include "n64/f3dex/microcode.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/bits.h"
#include "n64/f3dex/commands.h"

/* clang-format off */

/* The traits common to a family. An omitted flag is false. */
#define F3DEX1_TRAITS                                                                              \
    .has_default_lights = true,                                                                    \
    .initial_fog_multiplier = 256,                                                                 \
    .has_texture_enable_bit = true,                                                                \
    .forwards_unknown_opcodes = true,                                                              \
    .checks_call_stack = true,                                                                     \
    .branch_z_is_inclusive = true,                                                                 \
    .checks_matrix_stack = true,                                                                   \
    .empty_pop_updates_lights = true,                                                              \
    .clamps_screen_xy = true,                                                                      \
    .box_scales_integer_w = true,                                                                  \
    .stores_marker_in_x = true,                                                                    \
    .tests_w_of_odd_vertices_only = true,                                                          \
    .recomputes_clipped_fog = true,                                                                \
    .flat_shades_alpha = true

/* F3DEX2 uses the second byte of the geometry mode as a table index, so only the cull bits may be
 * set there. Bit 1 would enable texturing without G_TEXTURE. */
#define F3DEX2_TRAITS                                                                              \
    .starts_with_clipping = true,                                                                  \
    .load_ucode_preserves_state = true,                                                            \
    .tracks_raw_other_modes = true,                                                                \
    .defers_texture_rectangle = true,                                                              \
    .has_stale_sync_word = true,                                                                   \
    .defers_combined_matrix = true,                                                                \
    .hangs_without_lights = true,                                                                  \
    .box_is_cube = true,                                                                           \
    .retests_clipped_triangles = true,                                                             \
    .reserved_geometry_bits = 0xFF02 & ~(uint32_t)(F3DEX2_G_CULL_FRONT | F3DEX2_G_CULL_BACK)

#define ALL_ALGORITHMS(algorithm)                                                                  \
    .matrix_algorithm = (algorithm),                                                               \
    .vertex_algorithm = (algorithm),                                                               \
    .lighting_algorithm = (algorithm),                                                             \
    .texgen_algorithm = (algorithm),                                                               \
    .intersection_algorithm = (algorithm),                                                         \
    .polygon_algorithm = (algorithm),                                                              \
    .setup_algorithm = (algorithm),                                                                \
    .line_algorithm = (algorithm)

#define F3DEX_STACKS .call_stack_depth = F3DEX_CALL_DEPTH, .matrix_stack_depth = F3DEX_MATRIX_DEPTH

#define F3DEX1_FAMILY                                                                              \
    F3DEX1_TRAITS, ALL_ALGORITHMS(F3DEX1_ALGORITHM), F3DEX_STACKS, .lights_under_label = 2
#define F3DEX2_FAMILY F3DEX2_TRAITS, ALL_ALGORITHMS(F3DEX2_ALGORITHM), F3DEX_STACKS
#define F3DZEX2_FAMILY F3DEX2_FAMILY, .branches_on_w = true

/* F3DEX was derived from Fast3D, and has its arithmetic. */
#define FAST3D_FAMILY                                                                              \
    F3DEX1_TRAITS, ALL_ALGORITHMS(F3DEX1_ALGORITHM),                                               \
    .call_stack_depth = 10,                                                                        \
    .matrix_stack_depth = 10,                                                                      \
    .lights_under_label = 4,                                                                       \
    .sorts_stably = true,                                                                          \
    .has_minimum_depth_slope = true

#define F3DLX_TRAITS                                                                               \
    .rounds_y_to_pixels = true, .obeys_clipping_bit = true, .starts_with_clipping = true

#define F3DEX1_REJ_TRAITS                                                                          \
    .uses_fast_setup = true, .rounds_y_to_pixels = true, .ignores_cull_front = true,               \
    .always_shades = true, .has_documented_ratio_range = true

/* name, release, summary, generation, kind, slots, max_load_count, clip_ratio, traits */
static const struct f3dex_microcode microcodes[] = {
    {"F3DEX", "1.23", "clips triangles",
     F3DEX_1, F3DEX_CLIPS, 32, 32, 1, F3DEX1_FAMILY},
    {"F3DEX.NoN", "1.23", "clips, but has no near plane",
     F3DEX_1, F3DEX_CLIPS, 32, 32, 1, F3DEX1_FAMILY, .no_near_plane = true},
    {"F3DLX", "1.23", "clips; whole-pixel y; obeys G_CLIPPING",
     F3DEX_1, F3DEX_CLIPS, 32, 32, 1, F3DEX1_FAMILY, F3DLX_TRAITS},
    {"F3DLX.NoN", "1.23", "as F3DLX, with no near plane",
     F3DEX_1, F3DEX_CLIPS, 32, 32, 1, F3DEX1_FAMILY, F3DLX_TRAITS, .no_near_plane = true},
    {"F3DLX.Rej", "1.23", "rejects by the box; whole-pixel y",
     F3DEX_1, F3DEX_REJECTS, 64, 32, 2, F3DEX1_FAMILY, F3DEX1_REJ_TRAITS,
     .branch_z_reads_slot_by_5 = true},
    {"F3DLP.Rej", "1.23", "as F3DLX.Rej, with no perspective correction",
     F3DEX_1, F3DEX_REJECTS, 80, 32, 2, F3DEX1_FAMILY, F3DEX1_REJ_TRAITS, .no_perspective = true},
    {"L3DEX", "1.23", "draws lines and outlines",
     F3DEX_1, F3DEX_LINES, 32, 32, 1, F3DEX1_FAMILY,
     .no_perspective = true, .draws_w0_first = true, .starts_with_empty_scissor = true},

    {"F3DEX2", "2.08", "clips triangles",
     F3DEX_2, F3DEX_CLIPS, 32, 32, 2, F3DEX2_FAMILY},
    {"F3DEX2.NoN", "2.08", "clips, but has no near plane",
     F3DEX_2, F3DEX_CLIPS, 32, 32, 2, F3DEX2_FAMILY, .no_near_plane = true},
    {"F3DEX2.Rej", "2.08", "rejects by the box",
     F3DEX_2, F3DEX_REJECTS, 64, 64, 2, F3DEX2_FAMILY,
     .uses_fast_setup = true, .draws_w0_first = true},
    {"F3DLX2.Rej", "2.08", "rejects by the box; whole-pixel y",
     F3DEX_2, F3DEX_REJECTS, 64, 64, 2, F3DEX2_FAMILY,
     .uses_fast_setup = true, .draws_w0_first = true, .rounds_y_to_pixels = true},
    {"L3DEX2", "2.08", "draws lines and outlines",
     F3DEX_2, F3DEX_LINES, 32, 32, 2, F3DEX2_FAMILY,
     .no_perspective = true, .restores_scissor = true},

    {"F3DZEX2", "2.08J", "as F3DEX2, with point lights and G_BRANCH_W",
     F3DEX_2, F3DEX_CLIPS, 32, 32, 2, F3DZEX2_FAMILY, .has_point_lights = true},
    {"F3DZEX2.NoN", "2.08J", "as F3DZEX2, with no near plane",
     F3DEX_2, F3DEX_CLIPS, 32, 32, 2, F3DZEX2_FAMILY, .has_point_lights = true,
     .no_near_plane = true, .equivalent_release = "2.08I"},
    {"F3DZEX2.NoN.OoT", "2.06H", "Ocarina of Time's: as F3DZEX2.NoN, with no point lights",
     F3DEX_2, F3DEX_CLIPS, 32, 32, 2, F3DZEX2_FAMILY, .has_coarse_slopes = true,
     .no_near_plane = true},
    {"F3DEX2.PL", "2.08", "as F3DEX2, with point lights",
     F3DEX_2, F3DEX_CLIPS, 32, 32, 2, F3DEX2_FAMILY, .has_point_lights = true},

    {"Fast3D", "2.0H", "clips triangles",
     F3DEX_FAST3D, F3DEX_CLIPS, 16, 16, 1, FAST3D_FAMILY},
    {"Fast3D.NoN", "2.0H", "clips, but has no near plane",
     F3DEX_FAST3D, F3DEX_CLIPS, 16, 16, 1, FAST3D_FAMILY, .no_near_plane = true},
};

/* clang-format on */

size_t f3dex_get_microcode_count(void)
{
    return COUNT_OF(microcodes);
}

const struct f3dex_microcode *f3dex_get_microcode(size_t index)
{
    return index < COUNT_OF(microcodes) ? &microcodes[index] : NULL;
}

const struct f3dex_microcode *f3dex_find_microcode(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(microcodes); i++) {
        if (strcasecmp(microcodes[i].name, name) == 0)
            return &microcodes[i];
    }
    return NULL;
}

const char *f3dex_get_encoding_name(enum f3dex_generation generation)
{
    static const char *const names[] = {
        [F3DEX_1] = "F3DEX_GBI", [F3DEX_2] = "F3DEX_GBI_2", [F3DEX_FAST3D] = "Fast3D"};
    return names[generation];
}

#define DIGITS "0123456789"
#define UPPERCASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

static void copy_release(const char *text, struct f3dex_label *label)
{
    (void)snprintf(label->release, sizeof label->release, "%.*s",
                   (int)strspn(text, "." DIGITS UPPERCASE), text);
}

/* The text is "RSP SW Version: 2.0H, 02-12-97". */
static bool parse_fast3d_label(const char *text, struct f3dex_label *label)
{
    static const char prefix[] = "RSP SW Version: ";

    if (strncmp(text, prefix, strlen(prefix)) != 0)
        return false;
    *label = (struct f3dex_label){"Fast3D", .is_ambiguous = true};
    copy_release(text + strlen(prefix), label);
    return true;
}

/* Builds that share a name with another row, and differ in the text from the release on. */
static void rename_special_build(const char *text, struct f3dex_label *label)
{
    static const struct {
        const char *name, *text, *row_name;
    } builds[] = {{"F3DEX2", "/Kawasedo", "F3DEX2.PL"}, {"F3DZEX2.NoN", "2.06", "F3DZEX2.NoN.OoT"}};

    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        if (strcmp(label->name, builds[i].name) == 0 && strstr(text, builds[i].text) != NULL)
            (void)snprintf(label->name, sizeof label->name, "%s", builds[i].row_name);
    }
}

/* The text is "RSP Gfx ucode F3DLX.Rej     1.23 ..." or "RSP Gfx ucode F3DLX.Rej   fifo 2.08 ...".
 * Only the release identifies the generation. Debug builds have "[Safe]" for " ucode". */
static bool parse_label(const char *text, struct f3dex_label *label)
{
    if (strncmp(text, "RSP Gfx ucode ", 14) != 0 && strncmp(text, "RSP Gfx[Safe] ", 14) != 0)
        return false;
    const char *family = text + 14;
    const char *variant = family + strspn(family, UPPERCASE DIGITS);
    const char *end = variant + strspn(variant, "." UPPERCASE "abcdefghijklmnopqrstuvwxyz");
    const char *release = end + strcspn(end, DIGITS);
    const bool needs_suffix = *release == '2' && variant[-1] != '2';

    label->is_ambiguous = false;
    (void)snprintf(label->name, sizeof label->name, "%.*s%s%.*s", (int)(variant - family), family,
                   needs_suffix ? "2" : "", (int)(end - variant), variant);
    copy_release(release, label);
    rename_special_build(release, label);
    return variant > family && *release != '\0';
}

bool f3dex_read_label(const uint8_t *data, size_t size, struct f3dex_label *label)
{
    for (size_t offset = 0; offset < size; offset++) {
        if (data[offset] != 'R')
            continue;
        char text[72] = "";
        memcpy(text, data + offset, (size_t)min_i64((int64_t)(size - offset), sizeof text - 1));
        if (parse_label(text, label) || parse_fast3d_label(text, label))
            return true;
    }
    return false;
}

bool f3dex_is_exact_model(const struct f3dex_microcode *microcode, const struct f3dex_label *label)
{
    const char *equivalent = microcode->equivalent_release;
    return !label->is_ambiguous &&
           (strcmp(label->release, microcode->release) == 0 ||
            (equivalent != NULL && strcmp(label->release, equivalent) == 0));
}
