/* The vertex cache, and the stages that fill it. */
#ifndef N64_F3DEX_VERTEX_H
#define N64_F3DEX_VERTEX_H

#include <goldpipe/status.h>

#include "n64/f3dex/light.h"
#include "n64/f3dex/planes.h"

#define F3DEX_VTX_SIZE 16 /* bytes in a Vtx */

struct f3dex;

struct f3dex_viewport {
    int16_t scale[4], translate[4]; /* x and y in quarter pixels */
};

/* An entry of the vertex cache, or an intersection that clipping creates. */
struct f3dex_vertex {
    int32_t clip[4];   /* s15.16 */
    int32_t inverse_w; /* s15.16: 1 / (w * perspNormalize) */
    int32_t x, y;      /* s13.2 screen position; reject.c overwrites it to mark a rejected vertex */
    int32_t z;         /* s15.16 */
    int32_t s, t;      /* s10.5 */
    uint8_t color[4];
    uint32_t frustum_codes; /* outcode against w: a triangle with a common bit is dropped */
    uint32_t guard_codes;   /* outcode against ratio * w */
    uint32_t clip_codes;    /* the planes at which its primitives are clipped */
    uint32_t box_codes;     /* .Rej: outcode against the rejection box */

    /* The microcode does not store the remaining members. They serve diagnostics and traces. */
    bool loaded;
    bool codes_undefined; /* loaded with G_CLIPPING clear */
    bool screen_modified; /* G_MODIFYVTX has set the screen position */
    uint32_t number;
    uint32_t load_address; /* of its G_VTX */
    int32_t ratio;         /* integer: gSPClipRatio's value at its G_VTX */
    int32_t edge;          /* s15.16: the box, or the guard band, spans -edge to edge */
    struct f3dex_viewport viewport;
};

/* A Vtx, and the intermediate values of its stages. */
struct f3dex_vertex_steps {
    bool is_odd;         /* its index in the load is odd: the RSP processes vertices in pairs */
    int32_t position[3]; /* s15.0, in model space */
    int32_t st[2];       /* s10.5 */
    uint8_t color[4];    /* with lighting, the first three bytes are a normal in s0.7 */

    bool lit, generated;
    int32_t dots[LIGHT_SLOTS]; /* s0.15; for a point light, after attenuation */
    uint8_t lit_color[4];
    int32_t unscaled[2];   /* s10.5: the texture coordinates before G_TEXTURE's scale */
    int32_t normalized[3]; /* s15.16: x, y and z divided by w */
};

enum goldpipe_status f3dex_run_vtx(struct f3dex *f3dex);
/* Fails if `slot` is outside the cache. */
enum goldpipe_status f3dex_get_vertex(struct f3dex *f3dex, uint32_t slot,
                                      struct f3dex_vertex **vertex);
/* `offset` is an enum f3dex_vertex_word. */
enum goldpipe_status f3dex_modify_vertex(struct f3dex *f3dex, uint32_t slot, uint32_t offset,
                                         uint32_t value);
/* Computes the screen position and `normalized` from the clip position. */
void f3dex_project_vertex(const struct f3dex *f3dex, struct f3dex_vertex *vertex,
                          int32_t normalized[3]);
void f3dex_apply_fog(const struct f3dex *f3dex, struct f3dex_vertex *vertex, int32_t normalized_z);

#endif
