/* Vertex arrays in host memory. GXSetArray has no length, so only indexed elements are read. */
#include <string.h>

#include "base/bytes.h"
#include "sdk/gx/host/host.h"

/* Copies `size` bytes from `offset` in an element, converting each scalar to big-endian. */
static enum goldpipe_status read_array_element(struct goldpipe_gx_sdk *host, uint32_t array,
                                               uint32_t index, uint32_t offset, uint32_t size,
                                               uint32_t scalar_size, uint8_t *destination)
{
    const struct sdk_data data = host->arrays[array];
    const uint32_t start =
        index * gx_array_stride_decode(host->cp.array_stride[array]).stride + offset;
    if (data.host == NULL)
        return env_fail(&host->env, GOLDPIPE_BAD_INPUT,
                        "attribute %u is indexed, but GXSetArray has not set its array",
                        SDK_VA_POS + array);
    if (data.size != 0 && start + size > data.size)
        return env_fail(&host->env, GOLDPIPE_BAD_INPUT,
                        "index %u is past the %u bytes of the array of attribute %u", index,
                        data.size, SDK_VA_POS + array);

    const bool reverse =
        __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && data.address != HOST_BIG_ENDIAN;
    const uint32_t flip = reverse ? scalar_size - 1 : 0;
    for (uint32_t i = 0; i < size; i++)
        destination[i] = data.host[start + (i ^ flip)];
    return GOLDPIPE_OK;
}

enum goldpipe_status host_relay_indexed_load(struct goldpipe_gx_sdk *host, const uint8_t *command)
{
    const struct gx_indexed_load load = gx_indexed_load_decode(load_be32(command + 1));
    const uint32_t size = 4 * (load.last + 1);
    uint8_t *destination = buffer_extend(&host->relayed, 5 + size);
    if (destination == NULL)
        return env_no_memory(&host->env);
    destination[0] = GX_OP_LOAD_XF;
    store_be32(destination + 1, gx_xf_load_encode((struct gx_xf_load){load.address, load.last}));
    return read_array_element(host, GX_ARRAY_XF_A + (command[0] - (uint32_t)GX_OP_LOAD_INDEXED) / 8,
                              load.index, 0, size, 4, destination + 5);
}

/* 16-bit colors are scalars in host byte order; the other color formats are byte sequences. */
static uint32_t get_scalar_size(const struct gx_input *input)
{
    if (input->components == 0)
        return input->size == 2 ? 2 : 1;
    return input->type == GX_NUMBER_F32 ? 4 : input->type >= GX_NUMBER_U16 ? 2 : 1;
}

static enum goldpipe_status expand_vertex(struct goldpipe_gx_sdk *host, const uint8_t *source,
                                          const struct gx_layout *layout, uint8_t *destination)
{
    const uint32_t matrix_indices = layout->input[GX_IN_POSITION].offset;
    memcpy(destination, source, matrix_indices);
    destination += matrix_indices;
    for (uint32_t remaining = layout->present; remaining != 0; remaining &= remaining - 1) {
        const uint32_t id = (uint32_t)__builtin_ctz(remaining);
        const struct gx_input *input = &layout->input[id];
        const uint32_t vector = input->array == GX_ATTRIBUTE_NORMAL ? id - GX_IN_NORMAL : 0;
        if (input->mode == GX_INPUT_DIRECT)
            memcpy(destination, source + input->offset, input->size);
        else
            TRY(read_array_element(host, input->array, gx_read_input_index(input, source),
                                   vector * input->size, input->size, get_scalar_size(input),
                                   destination));
        destination += input->size;
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status host_relay_draw(struct goldpipe_gx_sdk *host, const uint8_t *command,
                                     const struct gx_layout *layout)
{
    TRY(host_refresh_maps(host));
    const uint32_t count = load_be16(command + 1);
    uint32_t direct_size = layout->input[GX_IN_POSITION].offset;
    bool indexed = false;
    for (uint32_t id = 0; id < GX_INPUTS; id++) {
        direct_size += layout->input[id].size;
        indexed |= layout->input[id].mode >= GX_INPUT_INDEX8;
    }
    if (!indexed) {
        buffer_append(&host->relayed, command, 3 + (size_t)count * direct_size);
        return host_feed_gpu(host);
    }

    uint8_t *destination = buffer_extend(&host->relayed, 3 + (size_t)count * direct_size);
    if (destination == NULL)
        return env_no_memory(&host->env);
    uint32_t output_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *vertex = command + 3 + (size_t)i * layout->size;
        if (!gx_vertex_is_skipped(layout, vertex))
            TRY(expand_vertex(host, vertex, layout,
                              destination + 3 + (size_t)output_count++ * direct_size));
    }
    destination[0] = command[0];
    store_be16(destination + 1, output_count);
    host->relayed.size -= (size_t)(count - output_count) * direct_size;
    return host_feed_gpu(host);
}
