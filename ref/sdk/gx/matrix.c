/* The SDK's matrix helpers. A Mtx is 3 rows of 4 and a Mtx44 is 4, and both act on column vectors.
 * Inputs arrive as copies, so they never overlap an output. Each operation rounds to binary32; the
 * console fuses some, so its last bit may differ. */
#include <string.h>

#include "base/trig.h"
#include "sdk/arithmetic.h"
#include "sdk/gx/sdk.h"

#define AT(row, column) (4 * (row) + (column))
#define MINUS_ONE (F32_SIGN | F32_ONE)

static void set_identity(f32 *m, int rows)
{
    for (int i = 0; i < 4 * rows; i++)
        m[i] = i % 5 == 0 ? F32_ONE : F32_ZERO;
}

void sdk_MTXIdentity(f32 *m)
{
    set_identity(m, 3);
}

void sdk_MTX44Identity(f32 *m)
{
    set_identity(m, 4);
}

void sdk_MTXCopy(const f32 *source, f32 *m)
{
    memcpy(m, source, 12 * sizeof *m);
}

void sdk_MTX44Copy(const f32 *source, f32 *m)
{
    memcpy(m, source, 16 * sizeof *m);
}

/* A Mtx has (0, 0, 0, 1) for its fourth row. */
static void concatenate_rows(const f32 *a, const f32 *b, f32 *m, int rows)
{
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < 4; column++) {
            const f32 b_column[3] = {b[AT(0, column)], b[AT(1, column)], b[AT(2, column)]};
            const f32 sum = vec3_dot(&a[AT(row, 0)], b_column);
            m[AT(row, column)] = rows == 4     ? add(sum, mul(a[AT(row, 3)], b[AT(3, column)]))
                                 : column == 3 ? add(sum, a[AT(row, 3)])
                                               : sum;
        }
    }
}

void sdk_MTXConcat(const f32 *a, const f32 *b, f32 *m)
{
    concatenate_rows(a, b, m, 3);
}

void sdk_MTX44Concat(const f32 *a, const f32 *b, f32 *m)
{
    concatenate_rows(a, b, m, 4);
}

void sdk_MTXMultVecSR(const f32 *m, const f32 *source, f32 *v)
{
    for (int row = 0; row < 3; row++)
        v[row] = vec3_dot(&m[AT(row, 0)], source);
}

void sdk_MTXMultVec(const f32 *m, const f32 *source, f32 *v)
{
    sdk_MTXMultVecSR(m, source, v);
    vec3_add(v, (const f32[]){m[AT(0, 3)], m[AT(1, 3)], m[AT(2, 3)]}, v);
}

static void set_translation(f32 *m, const f32 *v)
{
    for (int row = 0; row < 3; row++)
        m[AT(row, 3)] = v[row];
}

/* Sets the translation so that `m` maps `point` to the origin. */
static void translate_to_origin(f32 *m, const f32 *point)
{
    for (int row = 0; row < 3; row++)
        m[AT(row, 3)] = f32_negate(vec3_dot(&m[AT(row, 0)], point));
}

void sdk_MTXTranspose(const f32 *source, f32 *m)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            m[AT(row, column)] = column < 3 ? source[AT(column, row)] : F32_ZERO;
}

/* The cofactors over the determinant. A singular matrix returns 0 and leaves m unchanged. */
uint32_t sdk_MTXInvXpose(const f32 *source, f32 *m)
{
    f32 cofactors[12] = {0};
    for (int row = 0; row < 3; row++)
        vec3_cross(&source[AT((row + 1) % 3, 0)], &source[AT((row + 2) % 3, 0)],
                   &cofactors[AT(row, 0)]);
    const f32 determinant = vec3_dot(source, cofactors);
    if (f32_is_zero(determinant))
        return 0;
    const f32 scale = divide(F32_ONE, determinant);
    for (int i = 0; i < 12; i++)
        m[i] = i % 4 < 3 ? mul(cofactors[i], scale) : F32_ZERO;
    return 1;
}

uint32_t sdk_MTXInverse(const f32 *source, f32 *m)
{
    f32 transposed[12];
    if (sdk_MTXInvXpose(source, transposed) == 0)
        return 0;
    sdk_MTXTranspose(transposed, m);
    translate_to_origin(m, (const f32[]){source[AT(0, 3)], source[AT(1, 3)], source[AT(2, 3)]});
    return 1;
}

void sdk_MTX44Transpose(const f32 *source, f32 *m)
{
    for (int i = 0; i < 16; i++)
        m[i] = source[AT(i % 4, i / 4)];
}

/* The signed determinant of `m` without one row and one column. */
static f32 compute_cofactor(const f32 *m, int row, int column)
{
    f32 rows[3][3];
    f32 cross[3];
    for (int r = 0; r < 3; r++)
        for (int c = 0; c < 3; c++)
            rows[r][c] = m[AT(r + (r >= row), c + (c >= column))];
    vec3_cross(rows[1], rows[2], cross);
    const f32 determinant = vec3_dot(rows[0], cross);
    return (row + column) % 2 == 0 ? determinant : f32_negate(determinant);
}

/* A singular matrix returns 0 and leaves m unchanged. */
uint32_t sdk_MTX44Inverse(const f32 *source, f32 *m)
{
    f32 determinant = F32_ZERO;
    for (int column = 0; column < 4; column++)
        determinant = add(determinant, mul(source[column], compute_cofactor(source, 0, column)));
    if (f32_is_zero(determinant))
        return 0;
    for (int i = 0; i < 16; i++)
        m[i] = divide(compute_cofactor(source, i % 4, i / 4), determinant);
    return 1;
}

/* The result is divided by w. */
void sdk_MTX44MultVec(const f32 *m, const f32 *source, f32 *v)
{
    sdk_MTXMultVec(m, source, v);
    vec3_scale(v, v, divide(F32_ONE, add(vec3_dot(&m[AT(3, 0)], source), m[AT(3, 3)])));
}

void sdk_MTXTrans(f32 *m, f32 x, f32 y, f32 z)
{
    sdk_MTXIdentity(m);
    set_translation(m, (const f32[]){x, y, z});
}

void sdk_MTXScale(f32 *m, f32 x, f32 y, f32 z)
{
    sdk_MTXIdentity(m);
    m[AT(0, 0)] = x;
    m[AT(1, 1)] = y;
    m[AT(2, 2)] = z;
}

/* FooApply applies Foo after `source`, and libogc's ApplyFoo applies it before. */
#define DEFINE_APPLY(name, make, first, second)                                                    \
    void name(const f32 *source, f32 *m, f32 x, f32 y, f32 z)                                      \
    {                                                                                              \
        f32 transform[12];                                                                         \
        make(transform, x, y, z);                                                                  \
        sdk_MTXConcat(second, first, m);                                                           \
    }
DEFINE_APPLY(sdk_MTXTransApply, sdk_MTXTrans, source, transform)
DEFINE_APPLY(sdk_MTXApplyTrans, sdk_MTXTrans, transform, source)
DEFINE_APPLY(sdk_MTXScaleApply, sdk_MTXScale, source, transform)
DEFINE_APPLY(sdk_MTXApplyScale, sdk_MTXScale, transform, source)

/* `axis` is 0, 1 or 2. */
void sdk_MTXRotTrig(f32 *m, uint32_t axis, f32 sine, f32 cosine)
{
    const uint32_t from = (axis + 1) % 3;
    const uint32_t to = (axis + 2) % 3;
    sdk_MTXIdentity(m);
    m[AT(from, from)] = m[AT(to, to)] = cosine;
    m[AT(to, from)] = sine;
    m[AT(from, to)] = f32_negate(sine);
}

void sdk_MTXRotRad(f32 *m, uint32_t axis, f32 radians)
{
    sdk_MTXRotTrig(m, axis, f32_sin(radians), f32_cos(radians));
}

void sdk_MTXRotDeg(f32 *m, uint32_t axis, f32 degrees)
{
    sdk_MTXRotRad(m, axis, mul(degrees, F32_DEGREE));
}

/* diagonal x I + outer x (v v^T) + cross x (the matrix that takes a cross product with v). */
static void set_axis_matrix(f32 *m, const f32 *v, f32 diagonal, f32 outer, f32 cross)
{
    for (int row = 0; row < 3; row++) {
        const int next = (row + 1) % 3;
        const f32 symmetric = mul(outer, mul(v[row], v[next]));
        const f32 skew = mul(cross, v[(row + 2) % 3]);
        m[AT(row, row)] = add(mul(outer, mul(v[row], v[row])), diagonal);
        m[AT(row, next)] = sub(symmetric, skew);
        m[AT(next, row)] = add(symmetric, skew);
        m[AT(row, 3)] = F32_ZERO;
    }
}

void sdk_MTXRotAxisRad(f32 *m, const f32 *axis, f32 radians)
{
    f32 unit[3];
    sdk_VECNormalize(axis, unit);
    const f32 cosine = f32_cos(radians);
    set_axis_matrix(m, unit, cosine, sub(F32_ONE, cosine), f32_sin(radians));
}

void sdk_MTXRotAxisDeg(f32 *m, const f32 *axis, f32 degrees)
{
    sdk_MTXRotAxisRad(m, axis, mul(degrees, F32_DEGREE));
}

/* q is x, y, z, w, of any length. */
void sdk_MTXQuat(f32 *m, const f32 *q)
{
    const f32 square = sdk_VECSquareMag(q);
    const f32 scale = divide(F32_TWO, add(square, mul(q[3], q[3])));
    set_axis_matrix(m, q, sub(F32_ONE, mul(scale, square)), scale, mul(scale, q[3]));
}

void sdk_MTXReflect(f32 *m, const f32 *point, const f32 *normal)
{
    f32 shift[3];
    set_axis_matrix(m, normal, F32_ONE, f32_negate(F32_TWO), F32_ZERO);
    vec3_scale(normal, shift, mul(F32_TWO, vec3_dot(point, normal)));
    set_translation(m, shift);
}

/* The rows are the camera's right, up and back. */
void sdk_MTXLookAt(f32 *m, const f32 *eye, const f32 *up, const f32 *target)
{
    f32 *right = &m[AT(0, 0)];
    f32 *back = &m[AT(2, 0)];
    vec3_subtract(eye, target, back);
    sdk_VECNormalize(back, back);
    vec3_cross(up, back, right);
    sdk_VECNormalize(right, right);
    vec3_cross(back, right, &m[AT(1, 0)]);
    translate_to_origin(m, eye);
}

/* Projections. Depth runs from -w at the near plane to 0 at the far one. */

/* Rows 0 and 1 of a projection that maps `low` and `high`, at distance near_z, to -1 and 1. */
static void set_extent_rows(f32 *m, int rows, const f32 low[2], const f32 high[2], f32 near_z,
                            bool orthographic)
{
    memset(m, 0, 4 * (size_t)rows * sizeof *m);
    for (int row = 0; row < 2; row++) {
        const f32 scale = divide(F32_ONE, sub(high[row], low[row]));
        const f32 center = mul(add(high[row], low[row]), scale);
        m[AT(row, row)] = mul(mul(F32_TWO, near_z), scale);
        m[AT(row, orthographic ? 3 : 2)] = orthographic ? f32_negate(center) : center;
    }
}

static void set_fov_rows(f32 *m, int rows, f32 fov_y, f32 aspect)
{
    const f32 half = mul(mul(fov_y, F32_HALF), F32_DEGREE);
    memset(m, 0, 4 * (size_t)rows * sizeof *m);
    m[AT(1, 1)] = divide(f32_cos(half), f32_sin(half));
    m[AT(0, 0)] = divide(m[AT(1, 1)], aspect);
}

static void set_depth_rows(f32 *m, f32 near_z, f32 far_z, bool orthographic)
{
    const f32 scale = divide(MINUS_ONE, sub(far_z, near_z));
    m[AT(2, 2)] = orthographic ? scale : mul(near_z, scale);
    m[AT(2, 3)] = mul(orthographic ? far_z : mul(far_z, near_z), scale);
    m[AT(3, orthographic ? 3 : 2)] = orthographic ? F32_ONE : MINUS_ONE;
}

void sdk_MTXOrtho(f32 *m, f32 top, f32 bottom, f32 left, f32 right, f32 near_z, f32 far_z)
{
    set_extent_rows(m, 4, (const f32[]){left, bottom}, (const f32[]){right, top}, F32_ONE, true);
    set_depth_rows(m, near_z, far_z, true);
}

void sdk_MTXFrustum(f32 *m, f32 top, f32 bottom, f32 left, f32 right, f32 near_z, f32 far_z)
{
    set_extent_rows(m, 4, (const f32[]){left, bottom}, (const f32[]){right, top}, near_z, false);
    set_depth_rows(m, near_z, far_z, false);
}

void sdk_MTXPerspective(f32 *m, f32 fov_y, f32 aspect, f32 near_z, f32 far_z)
{
    set_fov_rows(m, 4, fov_y, aspect);
    set_depth_rows(m, near_z, far_z, false);
}

/* For a projected texture, row 2 is w, and s and t are scaled and offset after the divide. */
static void map_to_texture(f32 *m, const f32 scale[2], const f32 offset[2], bool orthographic)
{
    const int column = orthographic ? 3 : 2;
    m[AT(2, column)] = orthographic ? F32_ONE : MINUS_ONE;
    for (int row = 0; row < 2; row++) {
        m[AT(row, row)] = mul(m[AT(row, row)], scale[row]);
        m[AT(row, column)] =
            add(mul(m[AT(row, column)], scale[row]), mul(offset[row], m[AT(2, column)]));
    }
}

void sdk_MTXLightOrtho(f32 *m, f32 top, f32 bottom, f32 left, f32 right, f32 scale_s, f32 scale_t,
                       f32 offset_s, f32 offset_t)
{
    set_extent_rows(m, 3, (const f32[]){left, bottom}, (const f32[]){right, top}, F32_ONE, true);
    map_to_texture(m, (const f32[]){scale_s, scale_t}, (const f32[]){offset_s, offset_t}, true);
}

void sdk_MTXLightFrustum(f32 *m, f32 top, f32 bottom, f32 left, f32 right, f32 near_z, f32 scale_s,
                         f32 scale_t, f32 offset_s, f32 offset_t)
{
    set_extent_rows(m, 3, (const f32[]){left, bottom}, (const f32[]){right, top}, near_z, false);
    map_to_texture(m, (const f32[]){scale_s, scale_t}, (const f32[]){offset_s, offset_t}, false);
}

void sdk_MTXLightPerspective(f32 *m, f32 fov_y, f32 aspect, f32 scale_s, f32 scale_t, f32 offset_s,
                             f32 offset_t)
{
    set_fov_rows(m, 3, fov_y, aspect);
    map_to_texture(m, (const f32[]){scale_s, scale_t}, (const f32[]){offset_s, offset_t}, false);
}
