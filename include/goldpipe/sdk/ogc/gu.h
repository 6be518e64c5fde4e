/* libogc's matrix, vector and quaternion functions, generated from calls.def. */
#ifndef GOLDPIPE_SDK_OGC_GU_H
#define GOLDPIPE_SDK_OGC_GU_H

#include <goldpipe/sdk/detail/common.h>
#include <goldpipe/sdk/gctypes.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct goldpipe_gx_vector guVector;
typedef struct goldpipe_gx_quaternion guQuaternion;
typedef f32 (*MtxP)[4];
typedef f32 (*Mtx33P)[3];
typedef f32 (*Mtx44P)[4];

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif
#define M_DTOR (M_PI / 180)
#define DegToRad(a) MTXDegToRad(a)
#define RadToDeg(a) MTXRadToDeg(a)
#define guMtxRowCol(m, row, column) MTXRowCol(m, row, column)

/* The libogc column of calls.def selects whether a function is defined, and its name. */
#define GOLDPIPE_DISCARD(...)
#define GOLDPIPE_OGC_DEFINE_ogc(name) GOLDPIPE_DEFINE
#define GOLDPIPE_OGC_DEFINE_adapted(name) GOLDPIPE_DISCARD
#define GOLDPIPE_OGC_DEFINE_none GOLDPIPE_DISCARD
#define GOLDPIPE_OGC_NAME_ogc(name) name
#define GOLDPIPE_OGC_C_NAME_ogc(name) c_##name
#define GOLDPIPE_OGC_PS_NAME_ogc(name) ps_##name

#define Vec guVector
#define Quaternion guQuaternion
/* clang-format off */
#define GOLDPIPE_MATRIX_CALL(result, name, libogc, ...)                                            \
    GOLDPIPE_OGC_DEFINE_##libogc(result, GOLDPIPE_OGC_NAME_##libogc, GOLDPIPE_ROW_##name,          \
                                 __VA_ARGS__)                                                      \
    GOLDPIPE_OGC_DEFINE_##libogc(result, GOLDPIPE_OGC_C_NAME_##libogc, GOLDPIPE_ROW_##name,        \
                                 __VA_ARGS__)                                                      \
    GOLDPIPE_OGC_DEFINE_##libogc(result, GOLDPIPE_OGC_PS_NAME_##libogc, GOLDPIPE_ROW_##name,       \
                                 __VA_ARGS__)
/* clang-format on */
#include <goldpipe/sdk/detail/calls.def>
#undef Vec
#undef Quaternion

static inline void guVecNormalize(guVector *v)
{
    VECNormalize(v, v);
}
#define c_guVecNormalize guVecNormalize
#define ps_guVecNormalize guVecNormalize

/* libogc's rotation is the inverse of MTXQuat's, and the translation column is not written. */
static inline void guMtxQuat(Mtx m, const guQuaternion *q)
{
    Mtx rotation;
    MTXQuat(rotation, q);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            m[row][column] = rotation[column][row];
}
#define c_guMtxQuat guMtxQuat

#ifdef __cplusplus
}
#endif

#endif
