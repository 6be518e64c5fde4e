#include "sdk/gbi/encode.h"

static const struct call_group *const groups[] = {
    &gbi_geometry,
    &gbi_flow,
    &gbi_matrices,
    &gbi_lights,
    &gbi_other_modes,
    &gbi_render_modes,
    &gbi_combiner,
    &gbi_framebuffer,
    &gbi_textures,
    &gbi_command_fields,
    &gbi_gu,
    &gbi_gu_vectors,
    NULL,
};

const struct call_table gbi_calls = {.groups = groups};
