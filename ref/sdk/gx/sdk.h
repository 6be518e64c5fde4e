/* The GX SDK as an encoder of FIFO bytes. sdk_GXFoo implements GXFoo of the 2004 GameCube SDK: it
 * sends what the release build sends, and reports what the debug build asserts on.
 * Evidence: documented (the manual, and a decompilation of that SDK). tests/data/sdk has register
 *           values recorded from the decompilation. */
#ifndef SDK_GX_SDK_H
#define SDK_GX_SDK_H

#include <goldpipe/sdk/detail/objects.h>

#include "base/softfloat.h"
#include "gx/state/bp.h"
#include "gx/state/xf.h"
#include "sdk/call.h"

/* GX_FOO is SDK_FOO here. */
enum {
#define GOLDPIPE_CONSTANT(type, name, value, libogc, required_features) SDK_##name = (value),
#include <goldpipe/sdk/detail/constants.def>
};

#define SDK_TLUT_NAMES 64
#define SDK_TMEM_SIZE 0x100000U
#define SDK_TMEM_HIGH_BANK 0x80000U
#define SDK_ADDRESS_MASK 0x3fffffffU /* from a pointer to a physical address */
#define SDK_WHITE_TEXTURE 0x100      /* address of every map's initial 32-byte texture */

/* A buffer that the GPU reads or writes: in guest memory, or in host memory if `host` is set. */
struct sdk_data {
    uint8_t *host;
    uint32_t address;
    uint32_t size; /* bytes, or 0 if unknown */
};

/* A private command that precedes each command that refers to host memory: this opcode, then a
 * struct sdk_host_pointer in host layout. sdk/gx/host removes it. The checksum prevents arbitrary
 * bytes, or a display list from a file, from being dereferenced as a pointer. */
#define SDK_OP_HOST_DATA 0x50

struct sdk_host_pointer {
    struct sdk_data data;
    uintptr_t checksum;
};
uintptr_t sdk_compute_checksum(struct sdk_data data);

enum sdk_pending {
    SDK_PENDING_COORD_SCALES = 1,
    SDK_PENDING_GEN_MODE = 2,
    SDK_PENDING_VCD = 4,
    SDK_PENDING_FOG_WARNING = 8, /* the release SDK has cleared GEN_MODE */
    SDK_PENDING_VAT = 16,        /* << format */
};

/* The settings of a display copy or a texture copy. */
struct sdk_copy {
    struct gx_copy_source source;
    struct gx_copy_size size;
    struct gx_copy_stride stride;
    struct gx_copy control;
    uint32_t format; /* GXTexFmt */
};

struct sdk_stage {
    struct gx_tev_color color; /* these two without their operations */
    struct gx_tev_alpha alpha;
    struct gx_tev_operation color_operation, alpha_operation;
    struct gx_tev_order order;
    bool scales_coord; /* GXSetTevOrder named both a map and a coordinate */
};

/* Shadow copies of the registers that several calls modify. */
struct sdk_shadow {
    uint32_t pending;

    struct gx_vcd vcd;
    enum gx_normal_spec normals;
    struct gx_vat vat[GX_VERTEX_FORMATS];
    struct gx_matrix_rows rows;
    uint32_t ambient[GX_XF_CHANNELS], material[GX_XF_CHANNELS];
    f32 projection[SDK_PROJECTION_SZ]; /* as GXSetProjectionv takes it */
    f32 viewport[SDK_VIEWPORT_SZ];     /* as GXSetViewport takes it */
    f32 z_scale, z_offset;
    uint32_t scissor[4];

    struct gx_gen_mode gen_mode;
    struct gx_line_point line_point;
    struct gx_coord_scale coord_scale[GX_COORDS][2];
    bool manual_scale[GX_COORDS];
    struct gx_tex_mode map_mode[GX_MAPS];
    struct gx_tex_image map_image[GX_MAPS];
    struct sdk_stage stage[GX_TEV_STAGES];
    struct gx_tev_select select[GX_TEV_STAGES / 2];
    struct gx_ind_order ind_order[GX_IND_STAGES];
    struct gx_ind_shift ind_shift[GX_IND_STAGES];

    struct gx_zmode zmode;
    struct gx_blend blend;
    struct gx_constant_alpha constant_alpha;
    struct gx_pe_control pe_control;
    struct sdk_copy display_copy, texture_copy;
    uint32_t y_step;
};

/* The region callbacks of a host program. NULL means the defaults. */
struct sdk_hooks {
    uint32_t *(*tlut_region)(void *user, uint32_t name);
    const uint32_t *(*texture_region)(void *user, const uint32_t *texture, uint32_t map);
    void *user;
};

struct sdk {
    struct call_context *machine; /* the current call's context */
    const char *call;             /* its name */
    enum goldpipe_status status;  /* its first failure */

    struct sdk_shadow shadow;
    uint32_t tlut_regions[SDK_TLUT_NAMES][GOLDPIPE_TLUT_REGION_WORDS];
    struct sdk_hooks hooks;
    bool on_host; /* objects may hold host pointers. Never so for a vector */

    struct gx_cp sent; /* the GPU's CP registers, including raw writes */
    bool sent_known;   /* false once a display list may have changed it */

    struct {
        bool open;
        uint32_t count, vertex_size; /* vertex_size is 0 if unknown */
        uint64_t bytes;
    } primitive;

    struct {
        bool open, overflowed, restores_shadow;
        uint8_t *bytes;
        uint32_t size, used;
        struct sdk_shadow saved;
    } list;
};

/* Reports an assertion for the current call unless `condition` is true, and evaluates to
 * `condition`. The call then continues as the release build would, where that is memory-safe. */
#define sdk_require(sdk, condition, format, ...)                                                   \
    ((condition) || (sdk_record_status(sdk, env_assert((sdk)->machine->env, "%s: " format,         \
                                                       (sdk)->call, __VA_ARGS__)),                 \
                     false))
#define sdk_check(sdk, condition, format, ...)                                                     \
    ((void)sdk_require(sdk, condition, format, __VA_ARGS__))

static inline void sdk_record_status(struct sdk *sdk, enum goldpipe_status status)
{
    if (sdk->status == GOLDPIPE_OK)
        sdk->status = status;
}

/* Asserts that an id is below `count`, a power of two, and masks it to its field. */
uint32_t sdk_check_id(struct sdk *sdk, const char *name, uint32_t id, uint32_t count);

/* stream.c */
void sdk_send_bytes(struct sdk *sdk, const void *bytes, size_t size);
void sdk_send_integer(struct sdk *sdk, uint32_t value, size_t size);
void sdk_send_bp(struct sdk *sdk, uint32_t address, uint32_t value);
void sdk_send_cp(struct sdk *sdk, uint32_t address, uint32_t value);
void sdk_send_xf(struct sdk *sdk, uint32_t address, uint32_t value);
void sdk_send_xf_words(struct sdk *sdk, uint32_t address, const uint32_t *words, uint32_t count);
void sdk_send_indexed(struct sdk *sdk, uint32_t attr, uint32_t index, uint32_t address,
                      uint32_t count);
/* Attaches `size` bytes of `data` to the next command, and returns their physical address. */
uint32_t sdk_send_data(struct sdk *sdk, struct sdk_data data, uint32_t size);
void sdk_send_bp_pointer(struct sdk *sdk, uint32_t address, struct sdk_data data, uint32_t size);
void sdk_send_barrier(struct sdk *sdk);
void sdk_send_pending(struct sdk *sdk);
void sdk_check_aligned(struct sdk *sdk, const char *name, struct sdk_data data);
void sdk_store_data(uint32_t *object, struct sdk_data data);
struct sdk_data sdk_load_data(const struct sdk *sdk, const uint32_t *object);

/* The deferred state that sdk_send_pending flushes. */
void sdk_send_coord_scales(struct sdk *sdk);
void sdk_send_vcd(struct sdk *sdk);
void sdk_send_vat(struct sdk *sdk, uint32_t format);

/* vertex.c. An attribute's index in gx_vcd and gx_vat, or GX_ATTRIBUTES if it has none. */
uint32_t sdk_get_attribute_index(uint32_t attr);
void sdk_send_vertex_data(struct sdk *sdk, const uint8_t *bytes, size_t size);

/* transform.c */
void sdk_send_matrix_rows(struct sdk *sdk, uint32_t slot);

/* texture.c. The tiles of one level in a GXTexFmt; each is `block_count` blocks of 32 bytes. */
struct sdk_tiles {
    uint32_t column_count, row_count, block_count;
};
struct sdk_tiles sdk_count_tiles(uint32_t format, uint32_t width, uint32_t height);

/* tev.c. Returns the register value of a map or coordinate id: 0 for the NULL id. */
uint32_t sdk_check_nullable_id(struct sdk *sdk, const char *name, uint32_t id);

/* tmem.c. The TLUT getters return NULL for a name without a region. */
uint32_t *sdk_get_default_tlut_region(struct sdk *sdk, uint32_t name);
uint32_t *sdk_get_tlut_region(struct sdk *sdk, uint32_t name);
void sdk_use_tlut_region(struct sdk *sdk, uint32_t name, const uint32_t *region);
void sdk_get_default_texture_region(const uint32_t *texture, uint32_t map, uint32_t *region);
void sdk_send_texture_region(struct sdk *sdk, const uint32_t *region, uint32_t map);

/* init.c. `white` is 32 bytes of ones. */
void sdk_init(struct sdk *sdk, struct sdk_data white);

#include "sdk/gx/prototypes.h"

#endif
