/* Point lights. */
#ifndef N64_F3DEX_POINT_LIGHT_H
#define N64_F3DEX_POINT_LIGHT_H

#include "n64/f3dex/state.h"

/* The effect of one point light on one vertex. */
struct f3dex_point_light_steps {
    int32_t offset[3]; /* from the vertex to the light, in eye space */
    int32_t distance;
    int32_t direction[3]; /* s0.15, in model space */
    int32_t dot;          /* 0..0x7FFF */
    int32_t attenuation;  /* 0..0x7FFF: the factor that remains */
    int32_t intensity;    /* dot * attenuation */
};

/* Whether the microcode and the geometry mode select positional lighting. */
static inline bool f3dex_uses_point_lights(const struct f3dex *f3dex)
{
    return f3dex->microcode.has_point_lights && f3dex_has_mode(f3dex, LIGHTING_POSITIONAL) &&
           !env_query_rule(f3dex->env, RULE_POINT_LIGHTS_IGNORED);
}

/* Under positional lighting, a light with kc = 0 is still directional. */
bool f3dex_is_point_light(const struct f3dex *f3dex, int32_t slot);
struct f3dex_point_light_steps f3dex_compute_point_light(const struct f3dex *f3dex, int32_t slot,
                                                         const struct f3dex_vertex_steps *vertex);

#endif
