/* libultra's matrix helpers. Vectors are rows, so a translation is row 3, and angles are degrees.
 * Rule:     the formulas of the programming manual, in binary32. An Mtx is s15.16, rounded toward
 *           zero.
 * Evidence: documented. The order of roundings is our choice, so the last bit may differ. */
#include "base/trig.h"
#include "sdk/arithmetic.h"
#include "sdk/gbi/gu_vectors.h"

struct matrix {
    f32 element[4][4];
};

struct vector {
    f32 element[3];
};

static struct vector read_vector(const struct call_argument *a)
{
    return (struct vector){{a[0].word, a[1].word, a[2].word}};
}

/* Unlike VECNormalize, this divides by the length, so a zero vector gives a non-finite matrix. */
static struct vector normalize_vector(struct vector v)
{
    const f32 length = vec3_get_length(v.element);
    for (int i = 0; i < 3; i++)
        v.element[i] = divide(v.element[i], length);
    return v;
}

static struct matrix make_diagonal(f32 x, f32 y, f32 z, f32 w)
{
    return (struct matrix){{{x}, {0, y}, {0, 0, z}, {0, 0, 0, w}}};
}

/* The transform that applies `first`, then `second`. */
static struct matrix multiply_matrices(struct matrix first, struct matrix second)
{
    struct matrix result = {{{0}}};
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            for (int k = 0; k < 4; k++)
                result.element[i][j] =
                    add(result.element[i][j], mul(first.element[i][k], second.element[k][j]));
    return result;
}

static struct matrix scale_matrix(struct matrix matrix, f32 factor)
{
    return multiply_matrices(matrix, make_diagonal(factor, factor, factor, factor));
}

/* Each make_* function receives the arguments after the helper's matrix pointer. */

static struct matrix make_identity(const struct call_argument *unused)
{
    (void)unused;
    return make_diagonal(F32_ONE, F32_ONE, F32_ONE, F32_ONE);
}

static struct matrix make_scaling(const struct call_argument *a)
{
    return make_diagonal(a[0].word, a[1].word, a[2].word, F32_ONE);
}

static struct matrix make_translation(const struct call_argument *a)
{
    struct matrix matrix = make_identity(NULL);
    for (int i = 0; i < 3; i++)
        matrix.element[3][i] = a[i].word;
    return matrix;
}

/* Counterclockwise, as seen from the tip of the unit vector `axis`. */
static struct matrix make_axis_rotation(f32 degrees, struct vector axis)
{
    const f32 radians = mul(degrees, F32_DEGREE), sine = f32_sin(radians),
              cosine = f32_cos(radians);
    struct matrix matrix = make_identity(NULL);
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        const f32 square = mul(axis.element[i], axis.element[i]), skew = mul(axis.element[k], sine);
        const f32 outer = mul(mul(axis.element[i], axis.element[j]), sub(F32_ONE, cosine));
        matrix.element[i][i] = add(square, mul(cosine, sub(F32_ONE, square)));
        matrix.element[i][j] = add(outer, skew);
        matrix.element[j][i] = sub(outer, skew);
    }
    return matrix;
}

static struct matrix make_rotation(const struct call_argument *a)
{
    return make_axis_rotation(a[0].word, normalize_vector(read_vector(a + 1)));
}

/* About x, then y, then z. */
static struct matrix make_rpy_rotation(const struct call_argument *a)
{
    struct matrix matrix = make_identity(NULL);
    for (int i = 0; i < 3; i++) {
        struct vector axis = {{0}};
        axis.element[i] = F32_ONE;
        matrix = multiply_matrices(matrix, make_axis_rotation(a[i].word, axis));
    }
    return matrix;
}

static struct matrix make_position(const struct call_argument *a)
{
    const struct matrix size = make_diagonal(a[3].word, a[3].word, a[3].word, F32_ONE);
    return multiply_matrices(multiply_matrices(make_rpy_rotation(a), size),
                             make_translation(a + 4));
}

/* Turns -z to the direction of (x, y, z) with y kept upward, after a roll about z. A vertical
 * direction gives the identity. */
static struct matrix make_alignment(const struct call_argument *a)
{
    struct vector axes[3];
    const struct vector y_axis = {{0, F32_ONE}}, z_axis = {{0, 0, F32_ONE}};
    struct matrix basis = make_identity(NULL);

    vec3_scale(normalize_vector(read_vector(a + 1)).element, axes[2].element, f32_negate(F32_ONE));
    vec3_cross(y_axis.element, axes[2].element, axes[0].element);
    if (vec3_get_length(axes[0].element) == F32_ZERO)
        return basis;
    axes[0] = normalize_vector(axes[0]);
    vec3_cross(axes[2].element, axes[0].element, axes[1].element);
    for (int i = 0; i < 9; i++)
        basis.element[i / 3][i % 3] = axes[i / 3].element[i % 3];
    return multiply_matrices(make_axis_rotation(a[0].word, z_axis), basis);
}

/* For a pair of opposite planes: numerator / (high - low), and (high + low) / (high - low). */
static f32 divide_by_extent(f32 numerator, const struct call_argument *pair)
{
    return divide(numerator, sub(pair[1].word, pair[0].word));
}

static f32 get_center_offset(const struct call_argument *pair)
{
    return divide_by_extent(add(pair[1].word, pair[0].word), pair);
}

static struct matrix make_orthographic(const struct call_argument *a)
{
    struct matrix matrix = make_identity(NULL);
    for (int i = 0; i < 3; i++) {
        matrix.element[i][i] = divide_by_extent(i == 2 ? f32_negate(F32_TWO) : F32_TWO, a + 2 * i);
        matrix.element[3][i] = f32_negate(get_center_offset(a + 2 * i));
    }
    return scale_matrix(matrix, a[6].word);
}

/* w is the distance, and z / w runs from -1 on the near plane to 1 on the far one. */
static struct matrix make_projection(f32 x_scale, f32 y_scale, const struct call_argument *depths)
{
    struct matrix matrix =
        make_diagonal(x_scale, y_scale, f32_negate(get_center_offset(depths)), F32_ZERO);
    const f32 depth_product = mul(mul(F32_TWO, depths[0].word), depths[1].word);
    matrix.element[2][3] = f32_negate(F32_ONE);
    matrix.element[3][2] = f32_negate(divide_by_extent(depth_product, depths));
    return matrix;
}

static struct matrix make_frustum(const struct call_argument *a)
{
    const f32 twice_near = mul(F32_TWO, a[4].word);
    struct matrix matrix = make_projection(divide_by_extent(twice_near, a),
                                           divide_by_extent(twice_near, a + 2), a + 4);
    matrix.element[2][0] = get_center_offset(a);
    matrix.element[2][1] = get_center_offset(a + 2);
    return scale_matrix(matrix, a[6].word);
}

/* The perspNormalize value (u0.16): 2 / (near + far), which scales the mean w to 1. */
static uint32_t get_perspective_norm(const struct call_argument *depths)
{
    const f32 sum = add(depths[0].word, depths[1].word);
    if (!f32_less(F32_TWO, sum))
        return UINT16_MAX;
    return (uint32_t)clamp_i32(f32_to_fixed(divide(F32_TWO, sum), 16), 1, UINT16_MAX);
}

static struct matrix make_perspective(const struct call_argument *a)
{
    const f32 half_angle = mul(mul(a[1].word, F32_DEGREE), F32_HALF);
    const f32 cotangent = divide(f32_cos(half_angle), f32_sin(half_angle));
    if (a[0].words != NULL)
        a[0].words[0] = get_perspective_norm(a + 3);
    return scale_matrix(make_projection(divide(cotangent, a[2].word), cotangent, a + 3), a[5].word);
}

/* The columns are the camera's right, up and backward directions. */
static struct matrix make_look_at(const struct call_argument *a)
{
    const struct vector eye = read_vector(a), target = read_vector(a + 3), up = read_vector(a + 6);
    struct vector axes[3];
    vec3_subtract(eye.element, target.element, axes[2].element);
    axes[2] = normalize_vector(axes[2]);
    vec3_cross(up.element, axes[2].element, axes[0].element);
    axes[0] = normalize_vector(axes[0]);
    vec3_cross(axes[2].element, axes[0].element, axes[1].element);
    axes[1] = normalize_vector(axes[1]);

    struct matrix matrix = make_identity(NULL);
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++)
            matrix.element[row][column] = axes[column].element[row];
        matrix.element[3][column] = f32_negate(vec3_dot(eye.element, axes[column].element));
    }
    return matrix;
}

/* Also fills a LookAt: two Lights whose directions (s0.7) are the right and up vectors. The second
 * has green = 128, which the 1.x microcodes require in order to generate t. */
static struct matrix make_look_at_reflect(const struct call_argument *a)
{
    enum { GREEN = 1, GREEN_COPY = 5, DIRECTION = 8 };
    const struct matrix matrix = make_look_at(a + 1);
    for (int column = 0; column < 2; column++) {
        uint8_t *light = a[0].bytes + column * GBI_LIGHT_SIZE;
        for (int i = 0; i < DIRECTION; i++)
            light[i] = column == 1 && (i == GREEN || i == GREEN_COPY) ? 128 : 0;
        for (int row = 0; row < 3; row++)
            light[DIRECTION + row] =
                (uint8_t)min_i32(f32_to_fixed(matrix.element[row][column], 7), 127);
    }
    return matrix;
}

/* Also fills a Hilite, for two lights. */
static struct matrix make_look_at_hilite(const struct call_argument *a)
{
    enum { VIEW = 2, LIGHTS = VIEW + 9, TEXTURE_SIZE = LIGHTS + 6 };
    struct call_argument reflect_arguments[10] = {a[0]};
    for (int i = 0; i < 9; i++)
        reflect_arguments[1 + i] = a[VIEW + i];

    const struct matrix view = make_look_at_reflect(reflect_arguments);
    for (int light = 0; light < 2; light++)
        gbi_store_hilite_point(view.element, a + LIGHTS + 3 * light, a + TEXTURE_SIZE,
                               a[1].bytes + 8 * light);
    return view;
}

static struct matrix read_floats(const uint32_t *words)
{
    struct matrix matrix;
    for (int i = 0; i < 16; i++)
        matrix.element[i / 4][i % 4] = words[i];
    return matrix;
}

static enum goldpipe_status write_floats(struct call_context *m, struct matrix matrix,
                                         uint32_t *words)
{
    for (int i = 0; i < 16; i++) {
        words[i] = matrix.element[i / 4][i % 4];
        if (!f32_is_finite(words[i]))
            return env_fail(m->env, GOLDPIPE_BAD_INPUT,
                            "the matrix is not finite; check for a zero direction or extent");
    }
    return GOLDPIPE_OK;
}

/* An Mtx holds the integer halves, two to a word, and then the fractions. */
static struct matrix read_fixed(const uint32_t *words)
{
    struct matrix matrix;
    for (int i = 0; i < 8; i++) {
        const struct gbi_halves integer = gbi_halves_decode(words[i]);
        const struct gbi_halves fraction = gbi_halves_decode(words[8 + i]);
        f32 *pair = &matrix.element[i / 2][i % 2 * 2];
        pair[0] = f32_from_fixed((int32_t)gbi_pack_halves(integer.high, fraction.high), 16);
        pair[1] = f32_from_fixed((int32_t)gbi_pack_halves(integer.low, fraction.low), 16);
    }
    return matrix;
}

static enum goldpipe_status write_fixed(struct call_context *m, struct matrix matrix,
                                        uint32_t *words)
{
    uint32_t floats[16];
    struct gbi_halves fixed[16];
    TRY(write_floats(m, matrix, floats));
    for (int i = 0; i < 16; i++) {
        if (!f32_less(f32_abs(floats[i]), f32_from_int(32768)))
            TRY(env_assert(m->env, "element [%d][%d] does not fit s15.16", i / 4, i % 4));
        fixed[i] = gbi_halves_decode((uint32_t)f32_to_fixed(floats[i], 16));
    }
    for (int i = 0; i < 8; i++) {
        words[i] = gbi_pack_halves(fixed[2 * i].high, fixed[2 * i + 1].high);
        words[8 + i] = gbi_pack_halves(fixed[2 * i].low, fixed[2 * i + 1].low);
    }
    return GOLDPIPE_OK;
}

GBI_MACRO(convert_to_fixed)
{
    return write_fixed(m, read_floats(a[0].words), a[1].words);
}

GBI_MACRO(convert_to_floats)
{
    return write_floats(m, read_fixed(a[1].words), a[0].words);
}

GBI_MACRO(concatenate_floats)
{
    return write_floats(m, multiply_matrices(read_floats(a[0].words), read_floats(a[1].words)),
                        a[2].words);
}

GBI_MACRO(concatenate_fixed)
{
    return write_fixed(m, multiply_matrices(read_fixed(a[0].words), read_fixed(a[1].words)),
                       a[2].words);
}

/* (x, y, z, 1) * matrix, without the division by w. */
static enum goldpipe_status transform_point(struct matrix matrix, const struct call_argument *a)
{
    const struct matrix point = {{{a[0].word, a[1].word, a[2].word, F32_ONE}}};
    const struct matrix product = multiply_matrices(point, matrix);
    for (int i = 0; i < 3; i++)
        a[3 + i].words[0] = product.element[0][i];
    return GOLDPIPE_OK;
}

GBI_MACRO(transform_by_floats)
{
    (void)m;
    return transform_point(read_floats(a[0].words), a + 1);
}

GBI_MACRO(transform_by_fixed)
{
    (void)m;
    return transform_point(read_fixed(a[0].words), a + 1);
}

/* clang-format off */
#define OUTPUTS ", f32 *ox, f32 *oy, f32 *oz"
#define XYZ(suffix) ", f32 x" #suffix ", f32 y" #suffix ", f32 z" #suffix
#define PLANES ", f32 l, f32 r, f32 b, f32 t, f32 n, f32 f, f32 scale"
#define VIEW XYZ(Eye) XYZ(At) XYZ(Up)

/* Each helper has a variant that writes an Mtx, and one with the suffix F that writes floats. */
#define HELPERS(X)                                                               \
    X(guMtxIdent,      make_identity,           "")                                   \
    X(guScale,         make_scaling,            XYZ())                                \
    X(guTranslate,     make_translation,        XYZ())                                \
    X(guRotate,        make_rotation,           ", f32 a" XYZ())                      \
    X(guRotateRPY,     make_rpy_rotation, ", f32 r, f32 p, f32 h")              \
    X(guPosition,      make_position,          ", f32 r, f32 p, f32 h, f32 s" XYZ()) \
    X(guAlign,         make_alignment,          ", f32 a" XYZ())                      \
    X(guOrtho,         make_orthographic,       PLANES)                               \
    X(guFrustum,       make_frustum,            PLANES)                               \
    X(guPerspective,   make_perspective,                                              \
      ", u16 *?perspNorm, f32 fovy, f32 aspect, f32 near, f32 far, f32 scale")   \
    X(guLookAt,        make_look_at,             VIEW)                                 \
    X(guLookAtReflect, make_look_at_reflect,  ", bytes LookAt *l" VIEW)                 \
    X(guLookAtHilite,  make_look_at_hilite,                                           \
      ", bytes LookAt *l, bytes Hilite *h" VIEW XYZ(l1) XYZ(l2) ", s32 twidth, s32 theight")

#define HELPER_FUNCTIONS(name, build, parameters)                              \
    GBI_MACRO(name) { return write_fixed(m, build(a + 1), a[0].words); }       \
    GBI_MACRO(name##F) { return write_floats(m, build(a + 1), a[0].words); }
HELPERS(HELPER_FUNCTIONS)

#define PURE(name, function, parameters) GBI_CALL(name, function, parameters, .flags = CALL_PURE)
#define HELPER_CALLS(name, build, parameters) \
    PURE(#name, name, "Mtx *m" parameters), PURE(#name "F", name##F, "f32 mf[4][4]" parameters),

static const struct call calls[] = {
    HELPERS(HELPER_CALLS)
    PURE("guMtxF2L", convert_to_fixed, "const f32 mf[4][4], Mtx *m"),
    PURE("guMtxL2F", convert_to_floats, "f32 mf[4][4], const Mtx *m"),
    PURE("guMtxCatF", concatenate_floats, "const f32 m[4][4], const f32 n[4][4], f32 r[4][4]"),
    PURE("guMtxCatL", concatenate_fixed, "const Mtx *m, const Mtx *n, Mtx *res"),
    PURE("guMtxXFMF", transform_by_floats, "const f32 mf[4][4]" XYZ() OUTPUTS),
    PURE("guMtxXFML", transform_by_fixed, "const Mtx *m" XYZ() OUTPUTS),
    {0},
};
/* clang-format on */

static const struct call_macro macros[] = {
    {"FTOFIX32", "x", "((s32)((x) * 65536.0f))"},
    {0},
};

const struct call_group gbi_gu = {"Matrix helpers", calls, NULL, macros};
