/* Color channels and lights. A light object is the light's 16 XF words. */
#include <string.h>

#include "base/trig.h"
#include "sdk/arithmetic.h"
#include "sdk/gx/sdk.h"

#define SPECULAR_DISTANCE 0x5d5e0b6bU /* 10^18 */

void sdk_GXSetNumChans(struct sdk *sdk, uint32_t count)
{
    sdk_check(sdk, count <= GX_XF_CHANNELS, "count is %u, outside 0..2", count);
    sdk->shadow.gen_mode.channels = count;
    sdk->shadow.pending |= SDK_PENDING_GEN_MODE;
    sdk_send_xf(sdk, GX_XF_CHANNEL_COUNT,
                gx_channel_count_encode((struct gx_channel_count){count}));
}

/* The channel and components that a GXChannelID selects. */
struct channel_selection {
    uint32_t channel;
    bool color, alpha;
};

static struct channel_selection decode_channel_id(struct sdk *sdk, uint32_t id)
{
    if (!sdk_require(sdk, id <= SDK_COLOR1A1, "channel is %u, outside GX_COLOR0..GX_COLOR1A1", id))
        return (struct channel_selection){0};
    return (struct channel_selection){id % 2, id < SDK_ALPHA0 || id > SDK_ALPHA1, id >= SDK_ALPHA0};
}

void sdk_GXSetChanCtrl(struct sdk *sdk, uint32_t channel, bool lit, uint32_t ambient,
                       uint32_t material, uint32_t lights, uint32_t diffuse, uint32_t attenuation)
{
    const struct channel_selection selection = decode_channel_id(sdk, channel);
    const uint32_t word = gx_channel_control_encode((struct gx_channel_control){
        .material_from_vertex = bit(material, 0),
        .ambient_from_vertex = bit(ambient, 0),
        .lit = lit,
        .lights_low = lights,
        .lights_high = lights >> 4,
        .diffuse = attenuation == SDK_AF_SPEC ? GX_DIFFUSE_NONE : diffuse,
        .attenuation = attenuation == SDK_AF_SPEC   ? GX_ATTENUATION_SPECULAR
                       : attenuation == SDK_AF_NONE ? GX_ATTENUATION_NONE_2
                                                    : GX_ATTENUATION_SPOT,
    });
    if (selection.color)
        sdk_send_xf(sdk, GX_XF_COLOR_CONTROL + selection.channel, word);
    if (selection.alpha)
        sdk_send_xf(sdk, GX_XF_ALPHA_CONTROL + selection.channel, word);
}

static void set_color(struct sdk *sdk, uint32_t address, uint32_t *shadow_colors, uint32_t id,
                      uint32_t color)
{
    const struct channel_selection selection = decode_channel_id(sdk, id);
    const uint32_t alpha = gx_xf_color_encode((struct gx_xf_color){.alpha = 255});
    const uint32_t mask = (selection.color ? ~alpha : 0) | (selection.alpha ? alpha : 0);
    shadow_colors[selection.channel] = (shadow_colors[selection.channel] & ~mask) | (color & mask);
    if (mask != 0)
        sdk_send_xf(sdk, address + selection.channel, shadow_colors[selection.channel]);
}

void sdk_GXSetChanAmbColor(struct sdk *sdk, uint32_t channel, uint32_t color)
{
    set_color(sdk, GX_XF_AMBIENT, sdk->shadow.ambient, channel, color);
}

void sdk_GXSetChanMatColor(struct sdk *sdk, uint32_t channel, uint32_t color)
{
    set_color(sdk, GX_XF_MATERIAL, sdk->shadow.material, channel, color);
}

static void store_vector(struct sdk *sdk, uint32_t *words, f32 a, f32 b, f32 c)
{
    (void)sdk; /* these calls send nothing */
    words[0] = a;
    words[1] = b;
    words[2] = c;
}

void sdk_GXInitLightPos(struct sdk *sdk, uint32_t *light, f32 x, f32 y, f32 z)
{
    store_vector(sdk, &light[GX_LIGHT_POSITION], x, y, z);
}

void sdk_GXInitLightDir(struct sdk *sdk, uint32_t *light, f32 x, f32 y, f32 z)
{
    store_vector(sdk, &light[GX_LIGHT_DIRECTION], f32_negate(x), f32_negate(y), f32_negate(z));
}

void sdk_GXInitLightColor(struct sdk *sdk, uint32_t *light, uint32_t color)
{
    (void)sdk;
    light[GX_LIGHT_COLOR] = color;
}

void sdk_GXInitLightAttnA(struct sdk *sdk, uint32_t *light, f32 a0, f32 a1, f32 a2)
{
    store_vector(sdk, &light[GX_LIGHT_ANGLE], a0, a1, a2);
}

void sdk_GXInitLightAttnK(struct sdk *sdk, uint32_t *light, f32 k0, f32 k1, f32 k2)
{
    store_vector(sdk, &light[GX_LIGHT_DISTANCE], k0, k1, k2);
}

void sdk_GXInitLightAttn(struct sdk *sdk, uint32_t *light, f32 a0, f32 a1, f32 a2, f32 k0, f32 k1,
                         f32 k2)
{
    sdk_GXInitLightAttnA(sdk, light, a0, a1, a2);
    sdk_GXInitLightAttnK(sdk, light, k0, k1, k2);
}

static f32 mul_int(int32_t n, f32 x)
{
    return mul(f32_from_int(n), x);
}

/* Rule:     the attenuation is a0 + a1 x + a2 x^2, where x is the cosine of the angle to the
 *           light's axis. With c = cos(cutoff), a[] is the expansion of:
 *   FLAT   1000 (x - c)            SHARP  1 - (1 - x)^2 / (1 - c)^2
 *   COS    (x - c) / (1 - c)       RING1  4 (x - c) (1 - x) / (1 - c)^2
 *   COS2   x (x - c) / (1 - c)     RING2  1 - 2 (x - c)^2 / (1 - c)^2
 * Evidence: documented. The coefficients are the XF words that the SDK sends;
 *           tests/data/sdk/sdk-light-math.vec has recorded values. */
void sdk_GXInitLightSpot(struct sdk *sdk, uint32_t *light, f32 cutoff, uint32_t function)
{
    const bool in_range = f32_less(F32_ZERO, cutoff) && !f32_less(f32_from_int(90), cutoff);
    const f32 c = f32_cos(divide(mul(F32_PI, cutoff), f32_from_int(180)));
    const f32 g = divide(F32_ONE, sub(F32_ONE, c));
    const f32 gg = divide(F32_ONE, mul(sub(F32_ONE, c), sub(F32_ONE, c)));
    const f32 a[][3] = {
        [SDK_SP_OFF] = {F32_ONE},
        [SDK_SP_FLAT] = {mul_int(-1000, c), f32_from_int(1000)},
        [SDK_SP_COS] = {f32_negate(mul(c, g)), g},
        [SDK_SP_COS2] = {F32_ZERO, f32_negate(mul(c, g)), g},
        [SDK_SP_SHARP] = {mul(mul(c, sub(c, F32_TWO)), gg), mul_int(2, gg), f32_negate(gg)},
        [SDK_SP_RING1] = {mul(mul_int(-4, gg), c), mul(mul_int(4, add(F32_ONE, c)), gg),
                          mul_int(-4, gg)},
        [SDK_SP_RING2] = {sub(F32_ONE, mul(mul(mul_int(2, c), c), gg)), mul(mul_int(4, c), gg),
                          mul_int(-2, gg)},
    };
    const f32 *coefficients = a[in_range && function < COUNT_OF(a) ? function : SDK_SP_OFF];
    sdk_GXInitLightAttnA(sdk, light, coefficients[0], coefficients[1], coefficients[2]);
}

void sdk_GXInitLightDistAttn(struct sdk *sdk, uint32_t *light, f32 distance, f32 brightness,
                             uint32_t function)
{
    const bool in_range = !f32_less(distance, F32_ZERO) && f32_less(F32_ZERO, brightness) &&
                          f32_less(brightness, F32_ONE);
    const f32 loss = sub(F32_ONE, brightness);
    const f32 linear = divide(loss, mul(brightness, distance));
    const f32 square = divide(loss, mul(mul(brightness, distance), distance));
    const f32 k[][2] = {
        [SDK_DA_OFF] = {F32_ZERO, F32_ZERO},
        [SDK_DA_GENTLE] = {linear, F32_ZERO},
        [SDK_DA_MEDIUM] = {mul(F32_HALF, linear), mul(F32_HALF, square)},
        [SDK_DA_STEEP] = {F32_ZERO, square},
    };
    const f32 *coefficients = k[in_range && function < COUNT_OF(k) ? function : SDK_DA_OFF];
    sdk_GXInitLightAttnK(sdk, light, F32_ONE, coefficients[0], coefficients[1]);
}

void sdk_GXInitSpecularDirHA(struct sdk *sdk, uint32_t *light, f32 x, f32 y, f32 z, f32 hx, f32 hy,
                             f32 hz)
{
    store_vector(sdk, &light[GX_LIGHT_DIRECTION], hx, hy, hz);
    vec3_scale((const f32[]){x, y, z}, &light[GX_LIGHT_POSITION], f32_negate(SPECULAR_DISTANCE));
}

/* The half-angle vector bisects the direction to the light and the direction to the eye, (0, 0,
 * 1). */
void sdk_GXInitSpecularDir(struct sdk *sdk, uint32_t *light, f32 x, f32 y, f32 z)
{
    f32 half[3];
    sdk_VECNormalize((const f32[]){f32_negate(x), f32_negate(y), sub(F32_ONE, z)}, half);
    sdk_GXInitSpecularDirHA(sdk, light, x, y, z, half[0], half[1], half[2]);
}

static uint32_t get_light_address(struct sdk *sdk, uint32_t id)
{
    sdk_check(sdk, id > 0 && id < SDK_MAX_LIGHT && (id & (id - 1)) == 0,
              "0x%x is not one of GX_LIGHT0..7", id);
    return GX_XF_LIGHTS + GX_LIGHT_WORDS * ((uint32_t)floor_log2(id) % GX_XF_LIGHT_COUNT);
}

void sdk_GXLoadLightObjImm(struct sdk *sdk, uint32_t *light, uint32_t id)
{
    uint32_t words[GX_LIGHT_WORDS];
    memcpy(words, light, sizeof words);
    memset(words, 0, GX_LIGHT_COLOR * sizeof words[0]);
    sdk_send_xf_words(sdk, get_light_address(sdk, id), words, GX_LIGHT_WORDS);
}

void sdk_GXLoadLightObjIndx(struct sdk *sdk, uint32_t index, uint32_t id)
{
    sdk_send_indexed(sdk, SDK_LIGHT_ARRAY, index, get_light_address(sdk, id), GX_LIGHT_WORDS);
}
