/* An N64: RDRAM, a graphics microcode and the RDP. See docs/hardware/n64.md. One thread at a time
 * may use a context, and contexts share nothing. */
#ifndef GOLDPIPE_N64_H
#define GOLDPIPE_N64_H

#include <goldpipe/image.h>
#include <goldpipe/options.h>

#define GOLDPIPE_N64_RDRAM_SIZE 0x800000U

struct goldpipe_n64;

struct goldpipe_microcode {
    const char *name;    /* such as "F3DLX.Rej" */
    const char *release; /* the release that goldpipe models */
    uint32_t encoding;   /* 1 for F3DEX_GBI, 2 for F3DEX_GBI_2, 0 for Fast3D's */
    uint32_t vertex_slots;
    uint32_t clip_ratio; /* at the start of a task */
    const char *summary; /* a one-line description */
};

GOLDPIPE_API size_t goldpipe_microcode_count(void);
/* False if `index` is out of range. The strings have static storage duration. */
GOLDPIPE_API bool goldpipe_microcode_at(size_t index, struct goldpipe_microcode *microcode);

/* RDRAM and the RDP's state are zero-initialized. `options` may be NULL. */
GOLDPIPE_API enum goldpipe_status goldpipe_n64_create(const struct goldpipe_options *options,
                                                      struct goldpipe_n64 **n64);
GOLDPIPE_API void goldpipe_n64_destroy(struct goldpipe_n64 *n64);

/* RDRAM is big-endian, and addresses are physical. A read waits for all earlier drawing. */
GOLDPIPE_API enum goldpipe_status goldpipe_n64_write_rdram(struct goldpipe_n64 *n64,
                                                           uint32_t address, const void *bytes,
                                                           size_t size);
GOLDPIPE_API enum goldpipe_status
goldpipe_n64_read_rdram(struct goldpipe_n64 *n64, uint32_t address, void *bytes, size_t size);

/* Runs the display list at `address` as one task. The microcode starts from its defaults, and the
 * RDP keeps its state. KSEG0 and KSEG1 addresses are accepted. */
GOLDPIPE_API enum goldpipe_status goldpipe_n64_run_task(struct goldpipe_n64 *n64,
                                                        const char *microcode, uint32_t address);

/* Runs RDP commands, given as whole big-endian 64-bit words. A command may span several calls. */
GOLDPIPE_API enum goldpipe_status goldpipe_n64_feed_rdp(struct goldpipe_n64 *n64,
                                                        const void *commands, size_t size);

/* Reads the current color image, its depth image or the trace's view. A width of 0 means the
 * color image's, and a height of 0 the lowest scissor edge so far. Free the result with
 * goldpipe_image_free. */
GOLDPIPE_API enum goldpipe_status goldpipe_n64_read_plane(struct goldpipe_n64 *n64,
                                                          enum goldpipe_plane plane, uint32_t width,
                                                          uint32_t height,
                                                          struct goldpipe_image *image);

#endif
