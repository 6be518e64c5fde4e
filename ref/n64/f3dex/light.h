/* Lights and LookAt vectors. */
#ifndef N64_F3DEX_LIGHT_H
#define N64_F3DEX_LIGHT_H

#include <goldpipe/status.h>

#include "n64/f3dex/microcode.h"

struct f3dex;
struct f3dex_vertex_steps;

struct f3dex_light {
    uint8_t colors[2][4]; /* even and odd vertices of a load use different copies */
    int32_t direction[3]; /* s0.7 */

    /* A point light has its position in place of the direction. The fourth bytes of its colors are
     * the constant and the linear attenuation, kc and kl. */
    int16_t position[3];           /* in eye space */
    uint8_t quadratic_attenuation; /* kq */
};

/* The LookAts are stored and transformed as two additional lights. */
enum { LOOK_AT_X, LOOK_AT_Y, FIRST_LIGHT, LIGHT_SLOTS = FIRST_LIGHT + F3DEX_MAX_LIGHTS + 1 };

/* Validates the lights and updates their model-space directions, before a G_VTX with G_LIGHTING. */
enum goldpipe_status f3dex_prepare_lights(struct f3dex *f3dex);
/* The copy of a light's color that an even or odd vertex uses. */
const uint8_t *f3dex_get_light_color(const struct f3dex *f3dex, int32_t slot, bool is_odd);
/* Sets `dots` and `lit_color`, and with G_TEXTURE_GEN also `unscaled`. */
void f3dex_light_vertex(const struct f3dex *f3dex, struct f3dex_vertex_steps *steps);

#endif
