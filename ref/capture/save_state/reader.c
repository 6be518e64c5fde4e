/* Both formats are a header, registers, RDRAM, DMEM and IMEM, in little-endian 32-bit words.
 * Evidence: emulator (files that Mupen64Plus 2.5.9 wrote in its own format and in Project64's
 * first; Project64's source for its second). */
#include <inttypes.h>

#include "capture/save_state/save_state.h"

static const struct layout {
    const char *emulator, *magic;
    size_t video_offset, rdram_offset;
    bool ends_with_imem; /* rdram_offset is only a minimum, and RDRAM is found from the end */
} layouts[] = {
    {"Mupen64Plus", "M64+SAVE", 0xF8, 0x1BC},
    {"Project64", "\xC8\xA6\xD8\x23", 0x3E8, 0x75C},
    {"Project64", "\xAC\x3F\xEF\x25", 0x46C, 0x75C, true}, /* with 64-bit CPU registers */
};

static const struct layout *find_layout(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const size_t length = strlen(layouts[i].magic);
        if (size >= length && memcmp(bytes, layouts[i].magic, length) == 0)
            return &layouts[i];
    }
    return NULL;
}

bool save_state_recognize(const uint8_t *bytes, size_t size)
{
    return find_layout(bytes, size) != NULL;
}

static enum goldpipe_status check_size(struct logger *logger, const struct layout *layout,
                                       size_t size, size_t required_size)
{
    if (size >= required_size)
        return GOLDPIPE_OK;
    return log_failure(logger, GOLDPIPE_BAD_INPUT,
                       "the %s save state is truncated: it has %" PRIu64
                       " bytes, and needs at least %" PRIu64,
                       layout->emulator, (uint64_t)size, (uint64_t)required_size);
}

enum goldpipe_status save_state_parse(struct logger *logger, const uint8_t *bytes, size_t size,
                                      struct save_state *state)
{
    const struct layout *layout = find_layout(bytes, size);
    const bool is_mupen = layout == &layouts[0];

    TRY(check_size(logger, layout, size, layout->rdram_offset));
    if (is_mupen && load_be16(bytes + 8) != 1)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the Mupen64Plus save state has format version %" PRIu32
                           "; only version 1 is supported",
                           load_be16(bytes + 8));

    const uint32_t rdram_size = is_mupen ? RDRAM_MAX_SIZE : load_le32(bytes + 4);
    if (rdram_size == 0 || rdram_size > RDRAM_MAX_SIZE || rdram_size % RDRAM_PAGE_SIZE != 0)
        return log_failure(
            logger, GOLDPIPE_BAD_INPUT,
            "the Project64 save state gives an invalid RDRAM size, %" PRIu32 " bytes", rdram_size);
    const size_t memory_size = rdram_size + 2 * (size_t)RSP_MEMORY_SIZE;
    TRY(check_size(logger, layout, size, layout->rdram_offset + memory_size));
    const size_t rdram_offset = layout->ends_with_imem ? size - memory_size : layout->rdram_offset;
    const size_t dmem_offset = rdram_offset + rdram_size;

    uint8_t task[RSP_TASK_SIZE];
    for (size_t i = 0; i < sizeof task; i += 4)
        store_be32(task + i, load_le32(bytes + dmem_offset + RSP_TASK_DMEM_ADDRESS + i));
    *state = (struct save_state){rdram_offset, rdram_size, rsp_decode_task(task)};
    for (size_t i = 0; i < VI_REGISTER_COUNT; i++)
        state->video.registers[i] = load_le32(bytes + layout->video_offset + 4 * i);
    return GOLDPIPE_OK;
}
