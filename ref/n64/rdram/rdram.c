#include "n64/rdram/rdram.h"

#include "base/bits.h"
#include "base/sparse.h"

bool rdram_init(struct rdram *rdram, uint32_t size)
{
    *rdram = (struct rdram){.bytes = sparse_allocate(size),
                            .hidden = sparse_allocate(size / 2 * sizeof *rdram->hidden),
                            .size = size};
    return rdram->bytes != NULL && rdram->hidden != NULL;
}

void rdram_free(struct rdram *rdram)
{
    sparse_free(rdram->bytes);
    sparse_free(rdram->hidden);
}

void rdram_mark_drawn(struct rdram *rdram, struct rdram_range range)
{
    const uint32_t start = range.address & RDRAM_ADDRESS_MASK;
    const uint32_t end = start + range.size;
    for (uint32_t current = start & -RDRAM_PAGE_SIZE; current < end; current += RDRAM_PAGE_SIZE)
        if ((current & RDRAM_ADDRESS_MASK) < rdram->size)
            rdram->pages[(current & RDRAM_ADDRESS_MASK) / RDRAM_PAGE_SIZE] =
                RDRAM_HAS_HIDDEN | RDRAM_BYTES_CHANGED | RDRAM_HIDDEN_CHANGED |
                RDRAM_DRAWN_IN_FRAME;
}

/* Marks the words of an installed range as never written by the RDP. */
static void reset_hidden_bits(struct rdram *rdram, struct rdram_range range)
{
    const uint32_t end = range.address + range.size;
    for (uint32_t current = range.address, next; current < end; current = next) {
        next = min_u32((current | (RDRAM_PAGE_SIZE - 1)) + 1, end);
        if (rdram->pages[current / RDRAM_PAGE_SIZE] & RDRAM_HAS_HIDDEN)
            memset(rdram->hidden + current / 2, 0,
                   ((next + 1) / 2 - current / 2) * sizeof *rdram->hidden);
    }
}

const uint8_t *rdram_map_read(struct rdram *rdram, uint32_t address, size_t size)
{
    const struct rdram_flush_hook *hook = &rdram->flush_hook;
    if (address > rdram->size || size > rdram->size - address)
        return NULL;
    if (hook->flush != NULL)
        hook->flush(hook->user, (struct rdram_range){address, (uint32_t)size});
    return rdram->bytes + address;
}

uint8_t *rdram_map_write(struct rdram *rdram, uint32_t address, size_t size)
{
    if (rdram_map_read(rdram, address, size) == NULL)
        return NULL;
    reset_hidden_bits(rdram, (struct rdram_range){address, (uint32_t)size});
    return rdram->bytes + address;
}

uint16_t rdram_read_word(const struct rdram *rdram, uint32_t address)
{
    address &= RDRAM_ADDRESS_MASK - 1;
    return address < rdram->size ? (uint16_t)load_be16(rdram->bytes + address) : 0;
}

uint16_t rdram_read_hidden(const struct rdram *rdram, uint32_t address)
{
    address &= RDRAM_ADDRESS_MASK;
    if (address >= rdram->size)
        return 0;
    return rdram_resolve_hidden(rdram_read_word(rdram, address), rdram->hidden[address / 2]);
}

void rdram_write_hidden(struct rdram *rdram, uint32_t address, uint32_t bits)
{
    address &= RDRAM_ADDRESS_MASK;
    if (address < rdram->size)
        rdram->hidden[address / 2] = (uint16_t)(RDRAM_HIDDEN_SET | bits);
}

void rdram_load_clipped(const struct rdram *rdram, uint32_t address, size_t count, uint16_t *words,
                        uint16_t *hidden)
{
    for (size_t i = 0; i < count; i++, address += 2) {
        const uint32_t current = address & RDRAM_ADDRESS_MASK;
        words[i] = rdram_swap_bytes(rdram_read_word(rdram, current));
        hidden[i] = current < rdram->size ? rdram->hidden[current / 2] : 0;
    }
}

void rdram_store_clipped(struct rdram *rdram, uint32_t address, size_t count, const uint16_t *words,
                         const uint16_t *hidden)
{
    for (size_t i = 0; i < count; i++, address += 2) {
        const uint32_t current = address & RDRAM_ADDRESS_MASK;
        if (current < rdram->size) {
            store_be16(rdram->bytes + current, rdram_swap_bytes(words[i]));
            rdram->hidden[current / 2] = hidden[i];
        }
    }
}
