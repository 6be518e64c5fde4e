#include "gx/texture/memory.h"

#define GAMECUBE_ADDRESS_BITS 26
#define WII_ADDRESS_BITS 29

uint32_t gx_memory_get_physical_address(const struct gx_memory *memory, uint32_t address)
{
    return bits(address, (memory->wii ? WII_ADDRESS_BITS : GAMECUBE_ADDRESS_BITS) - 1, 0);
}

/* Returns the index of `address` in memory->bytes. *available is the byte count from there to
 * the end of MEM1 or MEM2, or 0 if the address is unmapped. */
static uint32_t translate_address(const struct gx_memory *memory, uint32_t address,
                                  uint32_t *available)
{
    address = gx_memory_get_physical_address(memory, address);
    if (address >= GX_MEM2_BASE && address - GX_MEM2_BASE < GX_MEM2_SIZE) {
        *available = GX_MEM2_BASE + GX_MEM2_SIZE - address;
        return GX_MEM1_SIZE + (address - GX_MEM2_BASE);
    }
    *available = address < GX_MEM1_SIZE ? GX_MEM1_SIZE - address : 0;
    return address;
}

const uint8_t *gx_memory_get_range(const struct gx_memory *memory, uint32_t address,
                                   uint32_t *available)
{
    const uint32_t index = translate_address(memory, address, available);
    return *available > 0 ? memory->bytes + index : NULL;
}

const uint8_t *gx_memory_read(const struct gx_memory *memory, uint32_t address, size_t size)
{
    uint32_t available;
    const uint8_t *bytes = gx_memory_get_range(memory, address, &available);
    return size <= available ? bytes : NULL;
}

/* Sets the bits of the bytes from `begin` to `end`, clipped to `page`. */
static void mark_written(struct gx_memory *memory, size_t page, size_t begin, size_t end)
{
    uint64_t all_words = UINT64_MAX;

    for (size_t first = page * GX_MEMORY_PAGE; first < (page + 1) * GX_MEMORY_PAGE; first += 64) {
        uint64_t *word = &memory->written[first / 64];
        if (first + 64 > begin && first < end)
            *word |= UINT64_MAX << (max_u64(begin, first) - first) &
                     UINT64_MAX >> (first + 64 - min_u64(end, first + 64));
        all_words &= *word;
    }
    memory->is_fully_written[page] = all_words == UINT64_MAX;
}

static uint8_t *record_write(struct gx_memory *memory, uint32_t address, size_t size)
{
    uint32_t available;
    const uint32_t index = translate_address(memory, address, &available);
    if (available == 0 || size > available)
        return NULL;

    memory->writes++;
    for (size_t page = index / GX_MEMORY_PAGE; page * GX_MEMORY_PAGE < index + size; page++) {
        memory->last_write[page] = memory->writes;
        if (!memory->is_fully_written[page])
            mark_written(memory, page, index, index + size);
    }
    return memory->bytes + index;
}

static void set_line_copies(struct gx_memory *memory, const uint8_t *bytes, size_t size,
                            uint32_t value)
{
    const size_t end = (size_t)(bytes - memory->bytes) + size;
    for (size_t index = end - size, page = index / GX_MEMORY_PAGE; index < end;
         index = ++page * GX_MEMORY_PAGE) {
        const size_t end_line = (size_t)(min_u64(end, (page + 1) * GX_MEMORY_PAGE) + 31) / 32;
        memory->has_copied_lines[page] |= value != 0;
        for (size_t line = index / 32; memory->has_copied_lines[page] && line < end_line; line++)
            memory->line_copies[line] = value;
    }
}

uint8_t *gx_memory_write(struct gx_memory *memory, uint32_t address, size_t size)
{
    uint8_t *bytes = record_write(memory, address, size);
    if (bytes != NULL)
        set_line_copies(memory, bytes, size, 0);
    return bytes;
}

uint8_t *gx_memory_write_copy(struct gx_memory *memory, struct gx_copy_origin origin,
                              uint32_t row_count, uint32_t row_size, uint32_t stride)
{
    uint8_t *bytes = record_write(memory, origin.address, (row_count - 1) * stride + row_size);
    memory->copies[memory->copy_count++ % GX_RECENT_TRANSFERS] = origin;
    for (uint32_t row = 0; bytes != NULL && row < row_count; row++)
        set_line_copies(memory, bytes + row * stride, row_size, memory->copy_count);
    return bytes;
}

bool gx_memory_find_copy(const struct gx_memory *memory, uint32_t address, uint32_t *number)
{
    uint32_t available;
    const uint32_t index = translate_address(memory, address, &available);
    *number = available > 0 ? memory->line_copies[index / 32] - 1 : UINT32_MAX;
    return *number != UINT32_MAX;
}

bool gx_memory_has_changed(const struct gx_memory *memory, uint32_t address, size_t size,
                           uint64_t writes)
{
    if (writes == memory->writes)
        return false;

    uint32_t available;
    const uint32_t index = translate_address(memory, address, &available);
    for (size_t page = index / GX_MEMORY_PAGE; page * GX_MEMORY_PAGE < index + size; page++)
        if (memory->last_write[page] > writes)
            return true;
    return false;
}

uint32_t gx_memory_measure_run(const struct gx_memory *memory, uint32_t address, uint32_t size,
                               bool is_written)
{
    uint32_t available;
    const uint32_t begin = translate_address(memory, address, &available);
    const uint32_t end = begin + min_u32(size, available);

    for (uint32_t index = begin; index < end;) {
        const uint32_t page = index / GX_MEMORY_PAGE;
        if (is_written ? memory->is_fully_written[page] : memory->last_write[page] == 0) {
            index = (page + 1) * GX_MEMORY_PAGE;
            continue;
        }
        const uint64_t word = memory->written[index / 64];
        const uint64_t mismatches = (is_written ? ~word : word) >> index % 64;
        if (mismatches != 0)
            return min_u32(index + (uint32_t)__builtin_ctzll(mismatches), end) - begin;
        index = (index / 64 + 1) * 64;
    }
    return end - begin;
}

uint32_t gx_memory_count_supplied(const struct gx_memory *memory, uint32_t address, uint32_t size)
{
    uint32_t available;

    if (memory->unwritten_is_unknown)
        return gx_memory_measure_run(memory, address, size, true);
    translate_address(memory, address, &available);
    return min_u32(size, available);
}
