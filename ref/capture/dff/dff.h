/* Dolphin FIFO logs (.dff), versions 1 to 6, from bytes in memory. */
#ifndef CAPTURE_DFF_DFF_H
#define CAPTURE_DFF_DFF_H

#include "base/env.h"
#include "base/playback.h"

#define DFF_MAGIC 0x0d01f1f0
#define DFF_NEWEST_VERSION 6
#define DFF_FIRST_VERSION_WITH_TMEM 4
#define DFF_FLAG_WII 1
#define DFF_KIND_TEXTURE 1
#define DFF_KIND_VERTEX_ARRAY 4

/* The header values of an exported vector. */
#define DFF_EXPORT_VERSION 3 /* the last version without a TMEM image */
#define DFF_EXPORT_FIFO_START 0x1780000
#define DFF_EXPORT_FIFO_END 0x17fffe0

/* The container is little-endian. A block is a u64 offset into the file, then a u32 count. */
enum dff_header {
    DFF_HEADER_MAGIC = 0,
    DFF_HEADER_VERSION = 4,
    DFF_HEADER_OLDEST_READER = 8,
    DFF_HEADER_BP = 12,           /* block of words */
    DFF_HEADER_CP = 24,           /* block of words */
    DFF_HEADER_XF_MEMORY = 36,    /* block of words */
    DFF_HEADER_XF_REGISTERS = 48, /* block of words */
    DFF_HEADER_FRAMES = 60,       /* block of frames */
    DFF_HEADER_FLAGS = 72,
    DFF_HEADER_TMEM = 76,      /* block of bytes, from version 4 */
    DFF_HEADER_MEM1_SIZE = 88, /* from version 5 */
    DFF_HEADER_MEM2_SIZE = 92,
    DFF_HEADER_SIZE = 128,
};

enum dff_frame {
    DFF_FRAME_STREAM = 0, /* block of bytes */
    DFF_FRAME_FIFO_START = 12,
    DFF_FRAME_FIFO_END = 16,
    DFF_FRAME_UPDATES = 20, /* block of updates */
    DFF_FRAME_SIZE = 64,
};

enum dff_update {
    DFF_UPDATE_POSITION = 0,
    DFF_UPDATE_ADDRESS = 4,
    DFF_UPDATE_DATA = 8,  /* block of bytes */
    DFF_UPDATE_KIND = 20, /* u8: 1 texture, 2 XF data, 4 vertex array, 8 TMEM load */
    DFF_UPDATE_SIZE = 24,
};

/* Whether the bytes start with DFF_MAGIC. */
bool dff_recognize(const uint8_t *bytes, size_t size);

/* Checks the header and that every table and block lies inside the file. */
enum goldpipe_status dff_validate(struct logger *logger, const uint8_t *bytes, size_t size,
                                  uint32_t *frame_count);

/* Validates and plays the log. A frame's image is the source rectangle of its last display copy,
 * read from the EFB just before that copy. A frame without a display copy yields the latest such
 * rectangle at the end of the frame. */
enum goldpipe_status dff_play(struct env *env, const uint8_t *bytes, size_t size,
                              const struct playback *playback);

#endif
