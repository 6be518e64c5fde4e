/* Writing commands, to the FIFO or to a display list. */
#include <string.h>

#include "base/bytes.h"
#include "sdk/gx/sdk.h"

#define ALIGNMENT 32

uint32_t sdk_check_id(struct sdk *sdk, const char *name, uint32_t id, uint32_t count)
{
    sdk_check(sdk, id < count, "%s %u is not in 0..%u", name, id, count - 1);
    return id & (count - 1);
}

void sdk_send_bytes(struct sdk *sdk, const void *bytes, size_t size)
{
    if (!sdk->list.open) {
        struct buffer *stream = sdk->machine->stream;
        buffer_append(stream, bytes, size);
        if (stream->failed && sdk->status == GOLDPIPE_OK)
            sdk->status = env_no_memory(sdk->machine->env);
    } else if (size > sdk->list.size - sdk->list.used) {
        sdk->list.overflowed = true;
    } else if (size > 0) {
        memcpy(sdk->list.bytes + sdk->list.used, bytes, size);
        sdk->list.used += (uint32_t)size;
    }
}

void sdk_send_integer(struct sdk *sdk, uint32_t value, size_t size)
{
    uint8_t bytes[4];
    store_be32(bytes, value);
    sdk_send_bytes(sdk, bytes + 4 - size, size);
}

void sdk_send_bp(struct sdk *sdk, uint32_t address, uint32_t value)
{
    uint8_t bytes[5] = {GX_OP_LOAD_BP};
    store_be32(bytes + 1, gx_bp_command_encode((struct gx_bp_command){value, address}));
    sdk_send_bytes(sdk, bytes, sizeof bytes);
}

void sdk_send_cp(struct sdk *sdk, uint32_t address, uint32_t value)
{
    uint8_t bytes[6] = {GX_OP_LOAD_CP, (uint8_t)address};
    store_be32(bytes + 2, value);
    sdk_send_bytes(sdk, bytes, sizeof bytes);

    uint32_t *word = gx_cp_find_register(&sdk->sent, address);
    if (word != NULL && !sdk->list.open)
        *word = value;
}

void sdk_send_xf_words(struct sdk *sdk, uint32_t address, const uint32_t *words, uint32_t count)
{
    uint8_t bytes[5 + 4 * GX_LIGHT_WORDS] = {GX_OP_LOAD_XF};
    store_be32(bytes + 1, gx_xf_load_encode((struct gx_xf_load){address, count - 1}));
    for (uint32_t i = 0; i < count; i++)
        store_be32(bytes + 5 + 4 * i, words[i]);
    sdk_send_bytes(sdk, bytes, 5 + 4 * count);
}

void sdk_send_xf(struct sdk *sdk, uint32_t address, uint32_t value)
{
    sdk_send_xf_words(sdk, address, &value, 1);
}

void sdk_send_indexed(struct sdk *sdk, uint32_t attr, uint32_t index, uint32_t address,
                      uint32_t count)
{
    const struct gx_indexed_load load = {.address = address, .last = count - 1, .index = index};
    sdk_send_integer(sdk, GX_OP_LOAD_INDEXED + 8 * (attr - SDK_POS_MTX_ARRAY), 1);
    sdk_send_integer(sdk, gx_indexed_load_encode(load), 4);
}

/* Includes the library's load address, so it is valid only within one process. */
uintptr_t sdk_compute_checksum(struct sdk_data data)
{
    return ((uintptr_t)sdk_call_list ^ (uintptr_t)data.host) * 0x9e3779b9U + data.size;
}

uint32_t sdk_send_data(struct sdk *sdk, struct sdk_data data, uint32_t size)
{
    if (data.host == NULL)
        return data.address & SDK_ADDRESS_MASK;
    data.size = size;
    sdk_send_integer(sdk, SDK_OP_HOST_DATA, 1);
    sdk_send_bytes(sdk, &(struct sdk_host_pointer){data, sdk_compute_checksum(data)},
                   sizeof(struct sdk_host_pointer));
    return 0;
}

void sdk_send_bp_pointer(struct sdk *sdk, uint32_t address, struct sdk_data data, uint32_t size)
{
    const struct gx_bp_pointer pointer = {sdk_send_data(sdk, data, size) / ALIGNMENT};
    sdk_send_bp(sdk, address, gx_bp_pointer_encode(pointer));
}

/* The SDK rewrites this register to make the texture unit finish its work. */
void sdk_send_barrier(struct sdk *sdk)
{
    sdk_send_bp(sdk, GX_BP_IND_MASK, 0);
}

void sdk_send_pending(struct sdk *sdk)
{
    const uint32_t pending = sdk->shadow.pending;
    sdk->shadow.pending = 0;
    if (pending & SDK_PENDING_COORD_SCALES)
        sdk_send_coord_scales(sdk);
    if (pending & SDK_PENDING_GEN_MODE)
        sdk_send_bp(sdk, GX_BP_GEN_MODE, gx_gen_mode_encode(sdk->shadow.gen_mode));
    else if (pending & SDK_PENDING_FOG_WARNING)
        env_warn(sdk->machine->env,
                 "GXSetFog with an orthographic type clears GEN_MODE in the 2004 SDK, but not in "
                 "goldpipe or libogc; call GXSetNumTevStages after it to send the register again");
    if (pending & SDK_PENDING_VCD)
        sdk_send_vcd(sdk);
    for (uint32_t format = 0; format < GX_VERTEX_FORMATS; format++)
        if (pending & (uint32_t)SDK_PENDING_VAT << format)
            sdk_send_vat(sdk, format);
}

/* Host memory is copied before the GPU reads it, so it needs no alignment. */
void sdk_check_aligned(struct sdk *sdk, const char *name, struct sdk_data data)
{
    sdk_check(sdk, data.host != NULL || data.address % ALIGNMENT == 0,
              "%s, at 0x%x, is not aligned to 32 bytes", name, data.address);
}

void sdk_store_data(uint32_t *object, struct sdk_data data)
{
    memcpy(&object[GOLDPIPE_DATA_HOST], &data.host, sizeof data.host);
    object[GOLDPIPE_DATA_ADDRESS] = data.address;
    object[GOLDPIPE_DATA_SIZE] = data.size;
}

struct sdk_data sdk_load_data(const struct sdk *sdk, const uint32_t *object)
{
    struct sdk_data data = {NULL, object[GOLDPIPE_DATA_ADDRESS], object[GOLDPIPE_DATA_SIZE]};
    if (sdk->on_host)
        memcpy(&data.host, &object[GOLDPIPE_DATA_HOST], sizeof data.host);
    return data;
}

/* The bytes of a display list, or NULL after an error. */
static uint8_t *get_list_bytes(struct sdk *sdk, struct sdk_data list, uint32_t size)
{
    if (list.host != NULL)
        return list.host;
    const uint32_t address = list.address & SDK_ADDRESS_MASK;
    if (address < sdk->machine->memory_size && size <= sdk->machine->memory_size - address &&
        (list.size == 0 || size <= list.size))
        return sdk->machine->memory + address;
    if (sdk->status == GOLDPIPE_OK)
        sdk->status = env_fail(sdk->machine->env, GOLDPIPE_BAD_INPUT,
                               "%s: %u bytes at 0x%x do not fit the list's memory", sdk->call, size,
                               list.address);
    return NULL;
}

static void check_list(struct sdk *sdk, struct sdk_data list, uint32_t size)
{
    sdk_check_aligned(sdk, "the list", list);
    sdk_check(sdk, size % ALIGNMENT == 0, "the size, %u, is not a multiple of 32", size);
    sdk_check(sdk, !sdk->list.open, "%s", "a display list is being recorded");
}

void sdk_GXBeginDisplayList(struct sdk *sdk, struct sdk_data list, uint32_t size)
{
    check_list(sdk, list, size);
    uint8_t *bytes = get_list_bytes(sdk, list, size);
    if (bytes == NULL || sdk->list.open)
        return;
    sdk_send_pending(sdk);
    sdk->list.open = true;
    sdk->list.overflowed = false;
    sdk->list.bytes = bytes;
    sdk->list.size = size;
    sdk->list.used = 0;
    sdk->list.saved = sdk->shadow;
}

/* The SDK flushes with 32 NOPs, of which only those that complete the last 32-byte block reach
 * memory. */
uint32_t sdk_GXEndDisplayList(struct sdk *sdk)
{
    static const uint8_t padding[ALIGNMENT] = {GX_OP_NOP};
    if (!sdk_require(sdk, sdk->list.open, "%s", "no display list is being recorded"))
        return 0;
    sdk_send_pending(sdk);
    sdk_send_bytes(sdk, padding, -sdk->list.used % ALIGNMENT);
    sdk->list.open = false;
    if (sdk->list.restores_shadow)
        sdk->shadow = sdk->list.saved;
    sdk_check(sdk, !sdk->list.overflowed, "the commands overflow the list's %u bytes",
              sdk->list.size);
    return sdk->list.overflowed ? 0 : sdk->list.used;
}

void sdk_GXCallDisplayList(struct sdk *sdk, struct sdk_data list, uint32_t size)
{
    check_list(sdk, list, size);
    sdk_send_pending(sdk);
    sdk->sent_known = false;
    if (sdk->machine->inline_lists && !sdk->list.open) {
        list.address -= list.address % ALIGNMENT;
        list.size = 0;
        size -= size % ALIGNMENT;
        const uint8_t *bytes = get_list_bytes(sdk, list, size);
        if (bytes != NULL)
            sdk_send_bytes(sdk, bytes, size);
        return;
    }
    const uint32_t address = sdk_send_data(sdk, list, size);
    sdk_send_integer(sdk, GX_OP_CALL_LIST, 1);
    sdk_send_integer(sdk, address, 4);
    sdk_send_integer(sdk, size, 4);
}

void sdk_GXFlush(struct sdk *sdk)
{
    static const uint8_t padding[ALIGNMENT] = {GX_OP_NOP};
    sdk_send_pending(sdk);
    sdk_send_bytes(sdk, padding, sizeof padding);
}

void sdk_GXSetDrawDone(struct sdk *sdk)
{
    sdk_send_bp(sdk, GX_BP_DRAW_DONE, 2);
    sdk_GXFlush(sdk);
}

void sdk_GXWaitDrawDone(struct sdk *sdk)
{
    (void)sdk; /* commands take effect in order, so there is nothing to wait for */
}

void sdk_GXDrawDone(struct sdk *sdk)
{
    sdk_GXSetDrawDone(sdk);
}

void sdk_GXSetDrawSync(struct sdk *sdk, uint32_t token)
{
    sdk_send_bp(sdk, GX_BP_TOKEN_INTERRUPT, gx_token_encode((struct gx_token){token}));
    sdk_send_bp(sdk, GX_BP_TOKEN, gx_token_encode((struct gx_token){token}));
    sdk_GXFlush(sdk);
}

void sdk_GXPixModeSync(struct sdk *sdk)
{
    sdk_send_bp(sdk, GX_BP_PE_CONTROL, gx_pe_control_encode(sdk->shadow.pe_control));
}

void sdk_GXTexModeSync(struct sdk *sdk)
{
    sdk_send_bp(sdk, GX_BP_PRELOAD, 0);
}

/* The other tokens only affect timing. */
void sdk_GXSetMisc(struct sdk *sdk, uint32_t token, uint32_t value)
{
    if (token == SDK_MT_DL_SAVE_CONTEXT)
        sdk->list.restores_shadow = value != 0;
}
