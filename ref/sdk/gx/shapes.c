/* The SDK's GXDraw* shapes, centered on the origin, with front faces outward.
 * Rule:     a shape sends positions and normals in vertex format 3, and then restores the
 *           descriptor and that format. The cube, sphere and torus add texture coordinates if the
 *           descriptor had TEX0, and the cube adds its basis if it had NBT.
 * Evidence: documented. Our choice: the order of a polyhedron's faces, and exact vertex
 *           coordinates where the SDK has approximations. */
#include "base/trig.h"
#include "sdk/arithmetic.h"
#include "sdk/gx/sdk.h"

#define SHAPE_FORMAT 3
#define CYLINDER_MAX_EDGES 99
#define SPHERE_DEPTH_LIMIT 7 /* 327,680 triangles */

/* The nearest binary32 to each expression, where phi = (1 + sqrt(5)) / 2. */
#define CUBE_HALF_SIDE 0x3f13cd3aU     /* 1 / sqrt(3) */
#define ICOSAHEDRON_LONG 0x3f59c440U   /* phi / sqrt(1 + phi^2) */
#define ICOSAHEDRON_SHORT 0x3f069650U  /* 1 / sqrt(1 + phi^2) */
#define DODECAHEDRON_LONG 0x3f4f1bbdU  /* phi / 2 */
#define DODECAHEDRON_SHORT 0x3e9e377aU /* 1 / (2 phi) */

struct point {
    f32 axis[3];
};

struct shape {
    struct sdk *sdk;
    bool textured, has_basis;
    struct gx_vcd vcd; /* the caller's */
    enum gx_normal_spec normals;
    struct gx_vat vat;
};

enum { WITH_TEXTURE = 1, WITH_BASIS = 2 };

static void use_attribute(struct sdk *sdk, uint32_t attr, uint32_t count, uint32_t type)
{
    sdk_GXSetVtxDesc(sdk, attr, SDK_DIRECT);
    sdk_GXSetVtxAttrFmt(sdk, SHAPE_FORMAT, attr, count, type, 0);
}

static struct shape start_shape(struct sdk *sdk, uint32_t optional_attributes)
{
    const struct sdk_shadow *shadow = &sdk->shadow;
    const struct shape shape = {
        .sdk = sdk,
        .textured = (optional_attributes & WITH_TEXTURE) &&
                    shadow->vcd.mode[GX_ATTRIBUTE_TEX0] != GX_INPUT_NONE,
        .has_basis = (optional_attributes & WITH_BASIS) && shadow->normals == GX_SPEC_NBT,
        .vcd = shadow->vcd,
        .normals = shadow->normals,
        .vat = shadow->vat[SHAPE_FORMAT],
    };
    sdk_GXClearVtxDesc(sdk);
    use_attribute(sdk, SDK_VA_POS, SDK_POS_XYZ, SDK_F32);
    if (shape.has_basis)
        use_attribute(sdk, SDK_VA_NBT, SDK_NRM_NBT, SDK_F32);
    else
        use_attribute(sdk, SDK_VA_NRM, SDK_NRM_XYZ, SDK_F32);
    if (shape.textured)
        use_attribute(sdk, SDK_VA_TEX0, SDK_TEX_ST, SDK_F32);
    return shape;
}

static void finish_shape(const struct shape *shape)
{
    struct sdk_shadow *shadow = &shape->sdk->shadow;
    shadow->vcd = shape->vcd;
    shadow->normals = shape->normals;
    shadow->vat[SHAPE_FORMAT] = shape->vat;
    shadow->pending |= SDK_PENDING_VCD | (uint32_t)SDK_PENDING_VAT << SHAPE_FORMAT;
}

/* An overflowed display list is discarded, so the remaining vertices can be skipped. */
static bool has_capacity(const struct shape *shape)
{
    return !(shape->sdk->list.open && shape->sdk->list.overflowed);
}

static void send_floats(const struct shape *shape, const f32 *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sdk_send_integer(shape->sdk, values[i], 4);
    shape->sdk->primitive.bytes += 4 * count;
}

static void send_vertex(const struct shape *shape, struct point position, struct point normal)
{
    send_floats(shape, position.axis, 3);
    send_floats(shape, normal.axis, 3);
}

static void send_texcoord(const struct shape *shape, f32 s, f32 t)
{
    if (shape->textured)
        send_floats(shape, (const f32[]){s, t}, 2);
}

static f32 get_fraction(uint32_t numerator, uint32_t denominator)
{
    return divide(f32_from_int((int32_t)numerator), f32_from_int((int32_t)denominator));
}

/* The cosine and sine of 2 pi numerator / denominator, as x and y. */
static struct point get_circle_point(uint32_t numerator, uint32_t denominator)
{
    const f32 angle = mul(mul(F32_TWO, F32_PI), get_fraction(numerator % denominator, denominator));
    return (struct point){{f32_cos(angle), f32_sin(angle), F32_ZERO}};
}

/* The point at `radius` and `z`, rotated about the z axis to `direction`. */
static struct point revolve_point(struct point direction, f32 radius, f32 z)
{
    return (struct point){{mul(radius, direction.axis[0]), mul(radius, direction.axis[1]), z}};
}

static f32 negate_if(uint32_t negative, f32 value)
{
    return negative ? f32_negate(value) : value;
}

/* The point with coordinates a, b and c on the axes `first`, `first` + 1 and `first` + 2, modulo
 * 3. */
static struct point make_permuted_point(uint32_t first, f32 a, f32 b, f32 c)
{
    struct point point = {{0}};
    point.axis[first % 3] = a;
    point.axis[(first + 1) % 3] = b;
    point.axis[(first + 2) % 3] = c;
    return point;
}

/* The face order is -x, +x, -y, +y, -z, +z. On a negative face, S decreases along the previous axis
 * and T increases along the next axis. On a positive face S and T are swapped. */
void sdk_GXDrawCube(struct sdk *sdk)
{
    const struct shape shape = start_shape(sdk, WITH_TEXTURE | WITH_BASIS);
    sdk_GXBegin(sdk, SDK_QUADS, SHAPE_FORMAT, 24);
    for (uint32_t vertex = 0; vertex < 24; vertex++) {
        const uint32_t axis = vertex / 8;
        const uint32_t negative_face = vertex / 4 % 2 == 0;
        const uint32_t s = vertex % 4 == 0 || vertex % 4 == 3;
        const uint32_t t = vertex % 4 < 2;
        const struct point next_axis = make_permuted_point(axis, F32_ZERO, F32_ONE, F32_ZERO);
        const struct point previous_axis =
            make_permuted_point(axis, F32_ZERO, F32_ZERO, f32_negate(F32_ONE));

        send_vertex(
            &shape,
            make_permuted_point(axis, negate_if(negative_face, CUBE_HALF_SIDE),
                                negate_if(!(negative_face ? t : s), CUBE_HALF_SIDE),
                                negate_if(negative_face ? s : t, CUBE_HALF_SIDE)),
            make_permuted_point(axis, negate_if(negative_face, F32_ONE), F32_ZERO, F32_ZERO));
        if (shape.has_basis) {
            send_floats(&shape, negative_face ? previous_axis.axis : next_axis.axis, 3);
            send_floats(&shape, negative_face ? next_axis.axis : previous_axis.axis, 3);
        }
        send_texcoord(&shape, s ? F32_ONE : F32_ZERO, t ? F32_ONE : F32_ZERO);
    }
    sdk_GXEnd(sdk);
    finish_shape(&shape);
}

static void send_cylinder_end(const struct shape *shape, uint32_t edges, bool is_top)
{
    const struct point center = {{F32_ZERO, F32_ZERO, negate_if(!is_top, F32_ONE)}};
    sdk_GXBegin(shape->sdk, SDK_TRIANGLEFAN, SHAPE_FORMAT, edges + 2);
    send_vertex(shape, center, center);
    for (uint32_t i = 0; i <= edges; i++) {
        const struct point rim = get_circle_point(is_top ? edges - i : i, edges);
        send_vertex(shape, revolve_point(rim, F32_ONE, center.axis[2]), center);
    }
    sdk_GXEnd(shape->sdk);
}

/* Radius 1, from z = -1 to 1. */
void sdk_GXDrawCylinder(struct sdk *sdk, uint32_t edges)
{
    if (!sdk_require(sdk, edges >= 1 && edges <= CYLINDER_MAX_EDGES, "edges is %u, not in 1..%d",
                     edges, CYLINDER_MAX_EDGES))
        return;
    const struct shape shape = start_shape(sdk, 0);
    sdk_GXBegin(sdk, SDK_TRIANGLESTRIP, SHAPE_FORMAT, 2 * (edges + 1));
    for (uint32_t i = 0; i < 2 * (edges + 1); i++) {
        const struct point rim = get_circle_point(i / 2, edges);
        send_vertex(&shape, revolve_point(rim, F32_ONE, negate_if(i % 2 == 0, F32_ONE)), rim);
    }
    sdk_GXEnd(sdk);
    send_cylinder_end(&shape, edges, true);
    send_cylinder_end(&shape, edges, false);
    finish_shape(&shape);
}

/* One ring of a surface of revolution. */
struct ring {
    f32 radius, z, normal_radius, normal_z;
    f32 progress; /* from 0 at the first ring to 1 at the last */
};

/* A triangle strip around the z axis, starting on rings[1]. */
static void send_band(const struct shape *shape, const struct ring rings[2], uint32_t steps,
                      bool s_is_azimuth)
{
    sdk_GXBegin(shape->sdk, SDK_TRIANGLESTRIP, SHAPE_FORMAT, 2 * (steps + 1));
    for (uint32_t step = 0; step <= steps; step++) {
        const struct point direction = get_circle_point(step, steps);
        const f32 azimuth = get_fraction(step, steps);
        for (const struct ring *ring = rings + 2; ring != rings;) {
            ring--;
            send_vertex(shape, revolve_point(direction, ring->radius, ring->z),
                        revolve_point(direction, ring->normal_radius, ring->normal_z));
            send_texcoord(shape, s_is_azimuth ? azimuth : ring->progress,
                          s_is_azimuth ? ring->progress : azimuth);
        }
    }
    sdk_GXEnd(shape->sdk);
}

static bool check_grid_size(struct sdk *sdk, uint32_t bands, uint32_t steps)
{
    return sdk_require(sdk, steps > 0, "%s is 0", "steps") &&
           sdk_require(sdk, max_u32(bands, steps) <= UINT8_MAX, "%u is not a u8",
                       max_u32(bands, steps));
}

static struct ring get_sphere_ring(uint32_t n, uint32_t count)
{
    const struct point p = get_circle_point(n, 2 * count);
    return (struct ring){p.axis[1], p.axis[0], p.axis[1], p.axis[0], get_fraction(n, count)};
}

/* Radius 1. T goes from the pole at +z to the other. */
void sdk_GXDrawSphere(struct sdk *sdk, uint32_t bands, uint32_t steps)
{
    if (!check_grid_size(sdk, bands, steps))
        return;
    const struct shape shape = start_shape(sdk, WITH_TEXTURE);
    for (uint32_t n = 0; n < bands && has_capacity(&shape); n++) {
        const struct ring rings[] = {get_sphere_ring(n, bands), get_sphere_ring(n + 1, bands)};
        send_band(&shape, rings, steps, true);
    }
    finish_shape(&shape);
}

static struct ring get_torus_ring(f32 tube_radius, uint32_t n, uint32_t count)
{
    const struct point p = get_circle_point(n, count);
    return (struct ring){sub(sub(F32_ONE, tube_radius), mul(tube_radius, p.axis[0])),
                         mul(tube_radius, p.axis[1]), f32_negate(p.axis[0]), p.axis[1],
                         get_fraction(n, count)};
}

/* Outer radius 1. S runs around the tube, starting at the inner edge toward +z. */
void sdk_GXDrawTorus(struct sdk *sdk, f32 tube_radius, uint32_t bands, uint32_t steps)
{
    sdk_check(sdk, f32_less(tube_radius, F32_ONE), "%s", "the tube's radius is not below 1");
    if (!check_grid_size(sdk, bands, steps))
        return;
    const struct shape shape = start_shape(sdk, WITH_TEXTURE);
    for (uint32_t n = 0; n < bands && has_capacity(&shape); n++) {
        const struct ring rings[] = {get_torus_ring(tube_radius, n, bands),
                                     get_torus_ring(tube_radius, n + 1, bands)};
        send_band(&shape, rings, steps, false);
    }
    finish_shape(&shape);
}

/* On the unit sphere, a position is its own normal. */
static void send_sphere_triangle(const struct shape *shape, struct point a, struct point b,
                                 struct point c)
{
    sdk_GXBegin(shape->sdk, SDK_TRIANGLES, SHAPE_FORMAT, 3);
    send_vertex(shape, a, a);
    send_vertex(shape, b, b);
    send_vertex(shape, c, c);
    sdk_GXEnd(shape->sdk);
}

static struct point bisect_arc(struct point a, struct point b)
{
    vec3_add(a.axis, b.axis, a.axis);
    sdk_VECNormalize(a.axis, a.axis);
    return a;
}

/* Rule:     each of the `depth` subdivisions bisects a triangle's edges on the unit sphere, which
 *           gives one triangle at each vertex and one in the center.
 * Evidence: documented. An outer triangle starts at its parent's vertex, as in the SDK. That order
 *           affects pixels: interpolation rounds relative to a triangle's first vertex. */
static void subdivide_triangle(const struct shape *shape, struct point a, struct point b,
                               struct point c, uint32_t depth)
{
    if (depth == 0) {
        send_sphere_triangle(shape, a, b, c);
    } else if (has_capacity(shape)) {
        const struct point ab = bisect_arc(a, b), bc = bisect_arc(b, c), ca = bisect_arc(c, a);
        subdivide_triangle(shape, a, ab, ca, depth - 1);
        subdivide_triangle(shape, b, bc, ab, depth - 1);
        subdivide_triangle(shape, c, ca, bc, depth - 1);
        subdivide_triangle(shape, ab, bc, ca, depth - 1);
    }
}

/* Sends the face (a, b, c), given in either winding. Clockwise from outside means that the triple
 * product is negative. */
static void send_face(const struct shape *shape, struct point a, struct point b, struct point c,
                      uint32_t depth)
{
    f32 cross[3];
    vec3_cross(a.axis, b.axis, cross);
    const bool clockwise = f32_less(vec3_dot(cross, c.axis), F32_ZERO);
    subdivide_triangle(shape, a, clockwise ? b : c, clockwise ? c : b, depth);
}

/* A vertex of the octahedron or the icosahedron. Bit n of `signs` makes axis n negative. */
static struct point get_polyhedron_vertex(uint32_t axis, uint32_t signs, f32 long_coordinate,
                                          f32 short_coordinate)
{
    return make_permuted_point(axis, negate_if(signs >> axis % 3 & 1, long_coordinate),
                               negate_if(signs >> (axis + 1) % 3 & 1, short_coordinate), F32_ZERO);
}

/* The octahedron and the icosahedron both have a face centered in each octant. */
static void send_octants(const struct shape *shape, f32 long_coordinate, f32 short_coordinate,
                         uint32_t depth)
{
    for (uint32_t signs = 0; signs < 8; signs++)
        send_face(shape, get_polyhedron_vertex(0, signs, long_coordinate, short_coordinate),
                  get_polyhedron_vertex(1, signs, long_coordinate, short_coordinate),
                  get_polyhedron_vertex(2, signs, long_coordinate, short_coordinate), depth);
}

void sdk_GXDrawOctahedron(struct sdk *sdk)
{
    const struct shape shape = start_shape(sdk, 0);
    send_octants(&shape, F32_ONE, F32_ZERO, 0);
    finish_shape(&shape);
}

static struct point get_icosahedron_vertex(uint32_t axis, uint32_t signs)
{
    return get_polyhedron_vertex(axis, signs, ICOSAHEDRON_LONG, ICOSAHEDRON_SHORT);
}

/* A subdivided icosahedron. Besides the octant faces, it has twelve that a coordinate plane
 * bisects. */
void sdk_GXDrawSphere1(struct sdk *sdk, uint32_t depth)
{
    if (depth > SPHERE_DEPTH_LIMIT) {
        sdk_record_status(sdk, env_fail(sdk->machine->env, GOLDPIPE_LIMIT,
                                        "%s: depth %u exceeds the limit of %d", sdk->call, depth,
                                        SPHERE_DEPTH_LIMIT));
        return;
    }
    const struct shape shape = start_shape(sdk, 0);
    send_octants(&shape, ICOSAHEDRON_LONG, ICOSAHEDRON_SHORT, depth);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t mirror_bit = 1U << (axis + 1) % 3;
        for (uint32_t signs = 0; signs < 8; signs++)
            if (signs & mirror_bit)
                send_face(&shape, get_icosahedron_vertex(axis, signs),
                          get_icosahedron_vertex(axis, signs ^ mirror_bit),
                          get_icosahedron_vertex(axis + 2, signs), depth);
    }
    finish_shape(&shape);
}

void sdk_GXDrawIcosahedron(struct sdk *sdk)
{
    sdk_GXDrawSphere1(sdk, 0);
}

/* The vertices are those of a unit cube and the cyclic permutations of (0, +-SHORT, +-LONG). Each
 * face is `outline`, mirrored and permuted. */
void sdk_GXDrawDodeca(struct sdk *sdk)
{
    static const f32 outline[5][3] = {
        {F32_HALF, F32_HALF | F32_SIGN, F32_HALF},
        {F32_ZERO, DODECAHEDRON_SHORT | F32_SIGN, DODECAHEDRON_LONG},
        {F32_ZERO, DODECAHEDRON_SHORT, DODECAHEDRON_LONG},
        {F32_HALF, F32_HALF, F32_HALF},
        {DODECAHEDRON_LONG, F32_ZERO, DODECAHEDRON_SHORT},
    };
    const struct shape shape = start_shape(sdk, 0);
    for (uint32_t face = 0; face < 12; face++) {
        const uint32_t axis = face / 4;
        const uint32_t first = bit(face, 0); /* each mirrors an axis */
        const uint32_t last = bit(face, 1);
        const struct point normal = make_permuted_point(
            axis, negate_if(first, ICOSAHEDRON_SHORT), F32_ZERO, negate_if(last, ICOSAHEDRON_LONG));
        sdk_GXBegin(sdk, SDK_TRIANGLEFAN, SHAPE_FORMAT, 5);
        for (int i = 0; i < 5; i++)
            send_vertex(&shape,
                        make_permuted_point(axis, negate_if(first, outline[i][0]),
                                            negate_if(first ^ last, outline[i][1]),
                                            negate_if(last, outline[i][2])),
                        normal);
        sdk_GXEnd(sdk);
    }
    finish_shape(&shape);
}
