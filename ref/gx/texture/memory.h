/* The console's main memory, as the GPU addresses it. */
#ifndef GX_TEXTURE_MEMORY_H
#define GX_TEXTURE_MEMORY_H

#include <stddef.h>

#include <goldpipe/image.h>
#include <goldpipe/status.h>

#include "base/bits.h"

#define GX_MEM1_SIZE (24U << 20)
#define GX_MEM2_BASE 0x10000000U /* Wii only */
#define GX_MEM2_SIZE (64U << 20)

/* Writes are tracked per page, to invalidate decoded textures. */
#define GX_MEMORY_PAGE 4096U
#define GX_MEMORY_PAGES ((GX_MEM1_SIZE + GX_MEM2_SIZE) / GX_MEMORY_PAGE)

#define GX_RECENT_TRANSFERS 1024 /* the copies, and the preloads, that a trace can locate */

/* An EFB copy, for traces. */
struct gx_copy_origin {
    struct goldpipe_place location;
    struct goldpipe_rect source;
    uint32_t address;
};

/* Zero-initialize it, then set `wii`. */
struct gx_memory {
    bool wii;
    bool unwritten_is_unknown; /* as in a FIFO log; otherwise unwritten bytes are zeros */
    uint64_t writes;           /* the write count */
    uint64_t last_write[GX_MEMORY_PAGES]; /* `writes` after the page's last write */
    bool is_fully_written[GX_MEMORY_PAGES];
    uint64_t written[(GX_MEM1_SIZE + GX_MEM2_SIZE) / 64]; /* a bit for each byte */

    uint32_t copy_count;
    struct gx_copy_origin copies[GX_RECENT_TRANSFERS]; /* by number, modulo the size */
    bool has_copied_lines[GX_MEMORY_PAGES];
    uint32_t line_copies[(GX_MEM1_SIZE + GX_MEM2_SIZE) / 32]; /* a copy's number + 1, or 0 */

    uint8_t bytes[GX_MEM1_SIZE + GX_MEM2_SIZE];
};

/* `address` without the bits that the console ignores. */
uint32_t gx_memory_get_physical_address(const struct gx_memory *memory, uint32_t address);

/* The bytes from `address` to the end of MEM1 or MEM2, with their count in *available; NULL and
 * 0 if the address is unmapped. A GameCube decodes 26 address bits and a Wii 29. */
const uint8_t *gx_memory_get_range(const struct gx_memory *memory, uint32_t address,
                                   uint32_t *available);

/* `size` bytes to read or to write, or NULL unless all of them are in memory. */
const uint8_t *gx_memory_read(const struct gx_memory *memory, uint32_t address, size_t size);
uint8_t *gx_memory_write(struct gx_memory *memory, uint32_t address, size_t size);

/* gx_memory_write for an EFB copy of `row_count` rows of `row_size` bytes, `stride` apart. */
uint8_t *gx_memory_write_copy(struct gx_memory *memory, struct gx_copy_origin origin,
                              uint32_t row_count, uint32_t row_size, uint32_t stride);

/* Whether the last write to the 32-byte line at `address` was a copy; if so, *number is its
 * number, from 0. */
bool gx_memory_find_copy(const struct gx_memory *memory, uint32_t address, uint32_t *number);

/* Whether a page of the range was written after memory->writes equaled `writes`. The range must
 * be inside memory. */
bool gx_memory_has_changed(const struct gx_memory *memory, uint32_t address, size_t size,
                           uint64_t writes);

/* The number of consecutive bytes from `address` on, at most `size`, that have been written, or
 * that have not if `is_written` is false. The count stops at the end of memory. */
uint32_t gx_memory_measure_run(const struct gx_memory *memory, uint32_t address, uint32_t size,
                               bool is_written);

/* The number of consecutive bytes from `address` on, at most `size`, whose values are known. */
uint32_t gx_memory_count_supplied(const struct gx_memory *memory, uint32_t address, uint32_t size);

#endif
