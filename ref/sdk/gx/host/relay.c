#include <string.h>

#include "base/bytes.h"
#include "sdk/gx/host/host.h"

/* Staging addresses in guest memory. A copy without a destination also writes to address 0. */
#define COPY_SCRATCH 0U
#define LOAD_SCRATCH (20U << 20)

enum goldpipe_status host_feed_gpu(struct goldpipe_gx_sdk *host)
{
    if (host->relayed.failed)
        return env_no_memory(&host->env);
    const size_t size = host->relayed.size;
    host->relayed.size = 0;
    return size == 0 ? GOLDPIPE_OK : goldpipe_gx_feed(host->gx, host->relayed.data, size);
}

void host_relay_bp(struct goldpipe_gx_sdk *host, uint32_t address, uint32_t value)
{
    uint8_t bytes[5] = {GX_OP_LOAD_BP};
    store_be32(bytes + 1, gx_bp_command_encode((struct gx_bp_command){value, address}));
    buffer_append(&host->relayed, bytes, sizeof bytes);
}

/* Copies `data` to the guest address `scratch`, and points the BP register `address` at it. */
static enum goldpipe_status upload_data(struct goldpipe_gx_sdk *host, uint32_t address,
                                        struct sdk_data data, uint32_t scratch)
{
    host_relay_bp(host, address, gx_bp_pointer_encode((struct gx_bp_pointer){scratch / 32}));
    TRY(host_feed_gpu(host));
    return data.host == NULL ? GOLDPIPE_OK
                             : goldpipe_gx_write_memory(host->gx, scratch, data.host, data.size);
}

/* The console reads the region's full size regardless of the palette's length. That would overrun
 * the host array, so the remainder is zero-filled. */
static enum goldpipe_status upload_palette(struct goldpipe_gx_sdk *host, uint32_t value)
{
    static const uint8_t zeros[512];
    const uint32_t region_size = 32 * gx_tlut_load_decode(value).count_16;
    struct sdk_data palette = host->palette;
    palette.size = min_u32(palette.size, region_size);
    TRY(upload_data(host, GX_BP_TLUT_SOURCE, palette, LOAD_SCRATCH));
    for (uint32_t offset = palette.size; offset < region_size; offset += sizeof zeros)
        TRY(goldpipe_gx_write_memory(host->gx, LOAD_SCRATCH + offset, zeros, sizeof zeros));
    return GOLDPIPE_OK;
}

static enum goldpipe_status deliver_frame(struct goldpipe_gx_sdk *host)
{
    const struct gx_copy_source source = gx_copy_source_decode(host->bp[GX_BP_COPY_SOURCE]);
    const struct gx_copy_size size = gx_copy_size_decode(host->bp[GX_BP_COPY_SIZE]);
    const struct goldpipe_rect rect = {source.x, source.y, size.width_minus_1 + 1,
                                       size.height_minus_1 + 1};
    struct goldpipe_image image;
    TRY(goldpipe_gx_read(host->gx, GOLDPIPE_COLOR, &rect, &image));
    host->frame_callback(host->frame_user, &image);
    goldpipe_image_free(&image);
    return GOLDPIPE_OK;
}

/* The destination is uploaded first, so that the bytes between its rows are preserved. */
static enum goldpipe_status run_copy(struct goldpipe_gx_sdk *host, uint32_t value)
{
    const struct sdk_data destination = host->destination;
    const bool display = gx_copy_decode(value).to_xfb;
    TRY(upload_data(host, GX_BP_COPY_ADDRESS, destination, COPY_SCRATCH));
    if (display && host->frame_callback != NULL)
        TRY(deliver_frame(host));
    host_relay_bp(host, GX_BP_COPY, value);
    TRY(host_feed_gpu(host));
    host->textures.stale = UINT32_MAX;
    if (destination.host != NULL)
        TRY(goldpipe_gx_read_memory(host->gx, COPY_SCRATCH, destination.host, destination.size));
    return display ? goldpipe_gx_end_frame(host->gx) : GOLDPIPE_OK;
}

/* A host pointer does not identify a texture as a console's address does: ports reuse allocations.
 * So loading a texture object always makes the GPU read it again. */
static void invalidate_cache_region(struct goldpipe_gx_sdk *host, uint32_t map)
{
    const struct gx_tex_region even =
        gx_tex_region_decode(host->bp[GX_BP_TEX_EVEN + gx_bp_get_map_offset(map)]);
    host_relay_bp(host, GX_BP_INVALIDATE,
                  gx_invalidate_encode((struct gx_invalidate){divide_up(even.tmem_32, 2048 / 32)}));
}

/* The BP mask is applied here and not forwarded, because the relay may insert writes between the
 * mask and its target. */
static enum goldpipe_status write_bp(struct goldpipe_gx_sdk *host, struct gx_bp_command command,
                                     struct sdk_data pending_data)
{
    const uint32_t mask = host->bp[GX_BP_MASK];
    const uint32_t value = (host->bp[command.address] & ~mask) | (command.value & mask);
    host->bp[GX_BP_MASK] = GX_BP_VALUE_MASK;
    host->bp[command.address] = value;

    for (uint32_t map = 0; map < GX_MAPS; map++) {
        if (command.address == GX_BP_TEX_ADDRESS + gx_bp_get_map_offset(map)) {
            host->textures.maps[map] = pending_data;
            host->textures.stale |= 1U << map;
            invalidate_cache_region(host, map);
        }
    }
    switch (command.address) {
    case GX_BP_MASK:
        return GOLDPIPE_OK;
    case GX_BP_COPY:
        return run_copy(host, value);
    case GX_BP_COPY_ADDRESS:
        host->destination = pending_data;
        break;
    case GX_BP_TLUT_SOURCE:
        host->palette = pending_data;
        break;
    case GX_BP_TLUT_LOAD:
        TRY(upload_palette(host, value));
        break;
    case GX_BP_PRELOAD_SOURCE:
        host->preload = pending_data;
        break;
    case GX_BP_PRELOAD:
        if (gx_preload_decode(value).tiles != 0)
            TRY(upload_data(host, GX_BP_PRELOAD_SOURCE, host->preload, LOAD_SCRATCH));
        break;
    case GX_BP_INVALIDATE:
        host->textures.stale = UINT32_MAX;
        break;
    default:
        host->draw_done |= command.address == GX_BP_DRAW_DONE;
        host->draw_sync |= command.address == GX_BP_TOKEN_INTERRUPT;
    }
    host_relay_bp(host, command.address, value);
    return GOLDPIPE_OK;
}

/* Indices are expanded before the GPU runs, so it receives a descriptor with every attribute
 * direct. */
static void write_cp(struct goldpipe_gx_sdk *host, const uint8_t *command,
                     struct sdk_data pending_data)
{
    uint8_t rewritten[6];
    memcpy(rewritten, command, sizeof rewritten);
    uint32_t *word = gx_cp_find_register(&host->cp, command[1]);
    if (word != NULL && *word != load_be32(command + 2)) {
        *word = load_be32(command + 2);
        host->valid_layouts = 0;
    }
    if (command[1] / GX_ARRAYS == GX_CP_ARRAY_BASE / GX_ARRAYS)
        host->arrays[command[1] % GX_ARRAYS] = pending_data;
    if (word == &host->cp.vcd[0] || word == &host->cp.vcd[1]) {
        struct gx_vcd vcd = gx_vcd_decode(host->cp.vcd);
        uint32_t direct[2];
        for (int i = 0; i < GX_ATTRIBUTES; i++)
            vcd.mode[i] = vcd.mode[i] == GX_INPUT_NONE ? GX_INPUT_NONE : GX_INPUT_DIRECT;
        gx_vcd_encode(&vcd, direct);
        store_be32(rewritten + 2, direct[word - host->cp.vcd]);
    }
    buffer_append(&host->relayed, rewritten, sizeof rewritten);
}

static bool is_indexed_load(uint32_t opcode)
{
    return opcode >= GX_OP_LOAD_INDEXED && opcode < GX_OP_CALL_LIST && opcode % 8 == 0;
}

static bool is_draw(uint32_t opcode)
{
    return opcode >= GX_OP_DRAW && opcode < GX_OP_DRAW + 0x40;
}

static const struct gx_layout *find_layout(struct goldpipe_gx_sdk *host, uint32_t opcode)
{
    const uint32_t format = gx_draw_opcode_decode(opcode).format;
    if (!bit(host->valid_layouts, (int)format))
        gx_layout_decode(&host->cp, format, NULL, &host->layouts[format]);
    host->valid_layouts |= 1U << format;
    return &host->layouts[format];
}

/* More than `available` if the command is incomplete. Only a draw has a layout. */
static size_t get_command_size(const uint8_t *command, size_t available,
                               const struct gx_layout *layout)
{
    if (layout != NULL)
        return available < 3 ? 3 : 3 + (size_t)load_be16(command + 1) * layout->size;
    switch (command[0]) {
    case GX_OP_LOAD_XF:
        return available < 5 ? 5 : 9 + 4 * (size_t)load_be16(command + 1);
    case GX_OP_LOAD_CP:
        return 6;
    case GX_OP_CALL_LIST:
        return 9;
    case SDK_OP_HOST_DATA:
        return 1 + sizeof(struct sdk_host_pointer);
    default:
        return command[0] == GX_OP_LOAD_BP || is_indexed_load(command[0]) ? 5 : 1;
    }
}

static enum goldpipe_status run_commands(struct goldpipe_gx_sdk *host, const uint8_t *bytes,
                                         size_t size, bool in_list, size_t *used);

static enum goldpipe_status read_host_pointer(struct goldpipe_gx_sdk *host, const uint8_t *command)
{
    struct sdk_host_pointer pointer;
    memcpy(&pointer, command + 1, sizeof pointer);
    if (pointer.checksum != sdk_compute_checksum(pointer.data))
        return env_fail(&host->env, GOLDPIPE_HANG,
                        "unknown opcode 0x%02x, or a display list that another process recorded",
                        command[0]);
    host->pending_data = pointer.data;
    return GOLDPIPE_OK;
}

/* As on the GPU, a nested call is ignored, and a command truncated by the list's end is dropped. */
static enum goldpipe_status call_list(struct goldpipe_gx_sdk *host, struct sdk_data list,
                                      uint32_t size, bool in_list)
{
    size_t used;
    if (in_list || size == 0)
        return GOLDPIPE_OK;
    if (list.host == NULL)
        return env_fail(&host->env, GOLDPIPE_BAD_INPUT, "a display list has no host pointer");
    return run_commands(host, list.host, size - size % 32, true, &used);
}

static enum goldpipe_status run_commands(struct goldpipe_gx_sdk *host, const uint8_t *bytes,
                                         size_t size, bool in_list, size_t *used)
{
    for (*used = 0; *used < size;) {
        const uint8_t *command = bytes + *used;
        const struct gx_layout *layout = NULL;
        if (is_draw(command[0]))
            layout = find_layout(host, command[0]);
        const size_t length = get_command_size(command, size - *used, layout);
        if (length > size - *used)
            break;
        *used += length;

        const struct sdk_data pending_data = host->pending_data;
        host->pending_data = (struct sdk_data){0};
        if (command[0] == SDK_OP_HOST_DATA)
            TRY(read_host_pointer(host, command));
        else if (command[0] == GX_OP_LOAD_BP)
            TRY(write_bp(host, gx_bp_command_decode(load_be32(command + 1)), pending_data));
        else if (command[0] == GX_OP_LOAD_CP)
            write_cp(host, command, pending_data);
        else if (command[0] == GX_OP_CALL_LIST)
            TRY(call_list(host, pending_data, load_be32(command + 5), in_list));
        else if (is_indexed_load(command[0]))
            TRY(host_relay_indexed_load(host, command));
        else if (layout != NULL)
            TRY(host_relay_draw(host, command, layout));
        else if (command[0] != GX_OP_NOP)
            buffer_append(&host->relayed, command, length);
    }
    return host_feed_gpu(host);
}

enum goldpipe_status host_relay_commands(struct goldpipe_gx_sdk *host)
{
    struct buffer *encoded = &host->encoded;
    size_t used;
    if (encoded->size == 0)
        return GOLDPIPE_OK;
    TRY(run_commands(host, encoded->data, encoded->size, false, &used));
    encoded->size -= used;
    if (used > 0)
        memmove(encoded->data, (uint8_t *)encoded->data + used, encoded->size);
    return GOLDPIPE_OK;
}
