/* libultra's vector and light helpers, in binary32.
 * Evidence: documented. The thresholds and the direction's length of 120 are those of a
 *           decompilation of libultra. The order of roundings is our choice. */
#include "sdk/gbi/gu_vectors.h"

#include "base/bytes.h"
#include "sdk/arithmetic.h"

#define MIN_HALFWAY_LENGTH 0x3DCCCCCDU /* 0.1 */
#define MIN_DIVISOR 0x3C23D70AU        /* 0.01 */
#define DIRECTION_LENGTH 120

static void normalize_in_place(f32 v[3])
{
    vec3_scale(v, v, divide(F32_ONE, vec3_get_length(v)));
}

/* origin = size * (4 + 2 * dot(halfway, axis)), with the camera's right and up vectors as the axes.
 * A light that is zero or opposite to the camera has no halfway vector, and gives 2 * size. */
void gbi_store_hilite_point(const f32 view[4][4], const struct call_argument *direction,
                            const struct call_argument *texture_size, uint8_t *point)
{
    f32 halfway[3] = {direction[0].word, direction[1].word, direction[2].word};
    normalize_in_place(halfway);
    vec3_add(halfway, (const f32[]){view[0][2], view[1][2], view[2][2]}, halfway);
    const f32 length = vec3_get_length(halfway);
    const bool has_halfway = f32_is_finite(length) && f32_less(MIN_HALFWAY_LENGTH, length);
    normalize_in_place(halfway);

    for (int axis = 0; axis < 2; axis++) {
        const f32 twice_size = mul(F32_TWO, f32_from_int(gbi_to_i32(texture_size[axis])));
        const f32 dot =
            vec3_dot(halfway, (const f32[]){view[0][axis], view[1][axis], view[2][axis]});
        const f32 origin =
            has_halfway ? add(mul(F32_TWO, twice_size), mul(dot, twice_size)) : twice_size;
        store_be32(point + 4 * axis, (uint32_t)f32_to_fixed(origin, 0));
    }
}

GBI_MACRO(normalize_components)
{
    f32 v[3] = {a[0].words[0], a[1].words[0], a[2].words[0]};
    normalize_in_place(v);
    for (int i = 0; i < 3; i++) {
        if (!f32_is_finite(v[i]))
            return env_fail(m->env, GOLDPIPE_BAD_INPUT,
                            "the length of (x, y, z) is 0 or not finite");
        a[i].words[0] = v[i];
    }
    return GOLDPIPE_OK;
}

/* The directional light that approximates a PositionalLight at one object:
 * color = col / (a1 * distance + a2). At the light's own position it is black. */
GBI_MACRO(convert_positional_light)
{
    enum { COLOR = 0, POSITION = 3, LINEAR = 6, CONSTANT = 7 }; /* words of a PositionalLight */
    enum { COLOR_COPY = 4, DIRECTION = 8 };                     /* bytes of a Light */
    const f32 *source = a[0].words;
    uint8_t *light = a[1].bytes;
    f32 offset[3];

    vec3_subtract(source + POSITION, (const f32[]){a[2].word, a[3].word, a[4].word}, offset);
    const f32 distance = vec3_get_length(offset);
    const f32 divisor = add(mul(distance, source[LINEAR]), source[CONSTANT]);
    const f32 gain = divide(F32_ONE, f32_less(divisor, MIN_DIVISOR) ? MIN_DIVISOR : divisor);
    const bool is_at_light = f32_less(distance, MIN_DIVISOR);

    for (int i = 0; i < 3; i++) {
        const int32_t color = is_at_light ? 0 : f32_to_fixed(mul(source[COLOR + i], gain), 0);
        const f32 scaled = divide(mul(f32_from_int(DIRECTION_LENGTH), offset[i]), distance);
        if (color < 0 || color > 255)
            TRY(env_assert(m->env, "color channel %d is %d, outside 0..255", i, (int)color));
        light[i] = light[COLOR_COPY + i] = (uint8_t)color;
        light[DIRECTION + i] = (uint8_t)(!is_at_light ? f32_to_fixed(scaled, 0)
                                         : i == 2     ? -DIRECTION_LENGTH
                                                      : 0);
    }
    return GOLDPIPE_OK;
}

static const struct call calls[] = {
    GBI_CALL("guNormalize", normalize_components, "f32 *x, f32 *y, f32 *z", .flags = CALL_PURE),
    GBI_CALL("guPosLight", convert_positional_light,
             "const PositionalLight *pl, bytes Light *l, f32 xOb, f32 yOb, f32 zOb",
             .flags = CALL_PURE),
    {0},
};

const struct call_group gbi_gu_vectors = {"Vector and light helpers", calls, NULL, NULL};
