/* What the parts of the N64 recorder share. */
#ifndef ORACLE_CONVERT_N64_DESCRIBE_H
#define ORACLE_CONVERT_N64_DESCRIBE_H

#include "n64/f3dex/state.h"
#include "n64/rdp/context.h"
#include "oracle/convert/script.h"

/* The bits of the low other-modes word that a G_RM_ constant of each cycle sets. */
#define RENDER_MODE_CYCLE_1 0xccccfff8U
#define RENDER_MODE_CYCLE_2 0x3333fff8U

/* A range of RDRAM that primitives may write. */
struct image_region {
    uint32_t start, end;
    const struct blob *blob;
};

/* The memory that the frame's RDP commands address, from a prepass. */
struct memory_map {
    struct buffer regions;          /* struct image_region; disjoint */
    uint32_t *texture_ends;         /* by a texture image's address / 8: the end of all its loads */
    struct rdp_surface color_image; /* at the end of the frame */
    uint32_t depth_address;         /* at the end of the frame */
};

struct n64_recorder {
    struct script *script;
    struct memory_map map;
    bool uses_vector_images; /* the output images are color_image and depth_image, which start
                                cleared */
    bool has_display_lists;  /* the script holds display-list commands, not only the RDP's */
    const struct statement *registers[RDP_OPCODE_COUNT][RDP_TILES]; /* the last write to each */
    uint32_t completed_syncs; /* bit n: no primitive or load follows sync opcode 32 + n */
};

/* A blob and an offset into it: the arguments of "%D%O". */
struct blob_address {
    uint32_t index, offset;
};

/* memory_map.c */
void memory_map_add_command(struct memory_map *map, const struct rdp *rdp, uint64_t word64);
/* Gives each region its contents at the start of the frame. */
void n64_record_regions(struct n64_recorder *recorder, struct rdram *rdram);
struct blob_address n64_locate_image(struct n64_recorder *recorder, uint32_t address);
struct blob_address n64_locate_texture(struct n64_recorder *recorder, struct rdram *rdram,
                                       uint32_t address);

/* rdp_commands.c */
void n64_record_rdp_command(struct n64_recorder *recorder, const struct rdp *rdp,
                            const uint64_t *command);

/* display_list.c. Returns whether the RDP commands that result must be recorded too. */
bool n64_record_list_command(struct n64_recorder *recorder, const struct f3dex *f3dex);

static inline void n64_add_command(struct n64_recorder *recorder, struct statement *command)
{
    script_add_operation(recorder->script, (struct operation){.command = command});
}

#endif
