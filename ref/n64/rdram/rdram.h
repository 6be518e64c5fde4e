/* RDRAM, which the CPU, the RSP and the RDP share. Each 16-bit word has two hidden bits (the ninth
 * bit of each byte) that only the RDP can read.
 *
 * The CPU and DMAs use rdram_map_read and rdram_map_write. The other accessors are the RDP's: their
 * addresses wrap at 2^24, and past the installed size reads return 0 and writes are ignored. */
#ifndef N64_RDRAM_RDRAM_H
#define N64_RDRAM_RDRAM_H

#include <string.h>

#include "base/attributes.h"
#include "base/bytes.h"

#define RDRAM_MAX_SIZE (8U << 20)
#define RDRAM_ADDRESS_MASK 0xffffffU
#define RDRAM_PAGE_SIZE 4096U
#define RDRAM_PAGES (RDRAM_MAX_SIZE / RDRAM_PAGE_SIZE)

/* An entry of rdram.hidden is 0 until the RDP writes the word, then this flag plus the two bits. */
#define RDRAM_HIDDEN_SET 4

/* Further flags of a nonzero entry. A write by the RDP clears them. */
enum rdram_word_flag {
    RDRAM_DEPTH_UNDEFINED = 8, /* a fragment may or may not have replaced this depth */
    RDRAM_NOT_DRAWN = 16,      /* a dump's current frame has not drawn this word */
    RDRAM_ECHOED = 32,         /* it has, and the dump has since uploaded the emulator's result */
};

/* Drawing sets all of them. They let bulk operations skip the pages that were never drawn to. */
enum rdram_page_flag {
    RDRAM_HAS_HIDDEN = 1,     /* the page may have nonzero entries in rdram.hidden */
    RDRAM_BYTES_CHANGED = 2,  /* its bytes changed since a dump last replaced them */
    RDRAM_HIDDEN_CHANGED = 4, /* its hidden bits changed since a dump last replaced them */
    RDRAM_DRAWN_IN_FRAME = 8, /* it was drawn to since a dump began its current frame */
};

struct rdram_range {
    uint32_t address, size;
};

/* A unit that defers its memory accesses. `flush` completes those that overlap `range`. */
struct rdram_flush_hook {
    void (*flush)(void *user, struct rdram_range range);
    void *user;
};

struct rdram {
    uint8_t *bytes; /* big-endian */
    uint16_t *hidden;
    uint32_t size;
    struct rdram_flush_hook flush_hook; /* `flush` may be NULL */
    uint8_t pages[RDRAM_PAGES];         /* bit sets of rdram_page_flag */
};

static inline bool rdram_ranges_overlap(struct rdram_range a, struct rdram_range b)
{
    return a.size != 0 && b.size != 0 &&
           (((a.address - b.address) & RDRAM_ADDRESS_MASK) < b.size ||
            ((b.address - a.address) & RDRAM_ADDRESS_MASK) < a.size);
}

/* `size` is a multiple of RDRAM_PAGE_SIZE, up to RDRAM_MAX_SIZE. The memory is zero-filled, and a
 * page is committed on first use. False if out of memory; call rdram_free in either case. */
bool rdram_init(struct rdram *rdram, uint32_t size);
void rdram_free(struct rdram *rdram);

/* The bytes of a range, big-endian, or NULL unless all of it is installed. Deferred accesses are
 * flushed first, so the pointer is valid until the next RDP command. Mapping for writing makes each
 * word's hidden bits two copies of its bit 0. Evidence for that: our choice. */
const uint8_t *rdram_map_read(struct rdram *rdram, uint32_t address, size_t size);
uint8_t *rdram_map_write(struct rdram *rdram, uint32_t address, size_t size);

void rdram_mark_drawn(struct rdram *rdram, struct rdram_range range);

/* The hidden bits of a word, given its entry of rdram.hidden. If the RDP has not written the
 * word, they are two copies of its bit 0. */
ALWAYS_INLINE uint16_t rdram_resolve_hidden(uint16_t word, uint16_t entry)
{
    return (uint16_t)((entry != 0 ? entry : -(word & 1)) & 3);
}

/* Converts a word between big-endian and host byte order. */
ALWAYS_INLINE uint16_t rdram_swap_bytes(uint16_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : (uint16_t)(word << 8 | word >> 8);
}

static inline uint8_t rdram_read_byte(const struct rdram *rdram, uint32_t address)
{
    address &= RDRAM_ADDRESS_MASK;
    return address < rdram->size ? rdram->bytes[address] : 0;
}

static inline void rdram_write_byte(struct rdram *rdram, uint32_t address, uint8_t value)
{
    address &= RDRAM_ADDRESS_MASK;
    if (address < rdram->size)
        rdram->bytes[address] = value;
}

/* The word that contains the byte at `address`, and its hidden bits. */
uint16_t rdram_read_word(const struct rdram *rdram, uint32_t address);
uint16_t rdram_read_hidden(const struct rdram *rdram, uint32_t address);
void rdram_write_hidden(struct rdram *rdram, uint32_t address, uint32_t bits);

/* The slow paths of rdram_load_words and rdram_store_words, for a range that is not entirely
 * installed. */
void rdram_load_clipped(const struct rdram *rdram, uint32_t address, size_t count, uint16_t *words,
                        uint16_t *hidden);
void rdram_store_clipped(struct rdram *rdram, uint32_t address, size_t count, const uint16_t *words,
                         const uint16_t *hidden);

/* Copies `count` big-endian words (see rdram_swap_bytes) and their entries of rdram.hidden.
 * `address` is even. */
static inline void rdram_load_words(const struct rdram *rdram, uint32_t address, size_t count,
                                    uint16_t *words, uint16_t *hidden)
{
    if (address + 2 * count > rdram->size) {
        rdram_load_clipped(rdram, address, count, words, hidden);
        return;
    }
    memcpy(words, rdram->bytes + address, 2 * count);
    memcpy(hidden, rdram->hidden + address / 2, 2 * count);
}

static inline void rdram_store_words(struct rdram *rdram, uint32_t address, size_t count,
                                     const uint16_t *words, const uint16_t *hidden)
{
    if (address + 2 * count > rdram->size) {
        rdram_store_clipped(rdram, address, count, words, hidden);
        return;
    }
    memcpy(rdram->bytes + address, words, 2 * count);
    memcpy(rdram->hidden + address / 2, hidden, 2 * count);
}

#endif
