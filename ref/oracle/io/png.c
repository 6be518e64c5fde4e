#include "oracle/io/png.h"

#include <pthread.h>
#include <stdlib.h>

#include <zlib.h>

/* stb keeps its level in a global that all threads share, so the level is passed in this
 * thread-local instead. */
static _Thread_local int thread_compression_level;

/* The buffer that compress_rows returned, until stb frees it. stb leaks it if its last allocation
 * fails. */
static _Thread_local void *pending_buffer;

static void free_stb_memory(void *memory)
{
    if (memory == pending_buffer)
        pending_buffer = NULL;
    free(memory);
}

static unsigned char *compress_rows(const unsigned char *rows, int size, int *compressed_size)
{
    uLongf capacity = compressBound((uLong)size);
    unsigned char *compressed = malloc(capacity);
    if (compressed == NULL ||
        compress2(compressed, &capacity, rows, (uLong)size, thread_compression_level) != Z_OK) {
        free(compressed);
        return NULL;
    }
    *compressed_size = (int)capacity;
    return pending_buffer = compressed;
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC malloc
#define STBIW_REALLOC realloc
#define STBIW_FREE free_stb_memory
#define STBIW_ZLIB_COMPRESS(rows, size, compressed_size, level)                                    \
    ((void)(level), compress_rows(rows, size, compressed_size))
#define STBIW_CRC32(bytes, size) ((unsigned)crc32(0, bytes, (uInt)(size)))
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

static void select_filter(void)
{
    stbi_write_force_png_filter = PNG_FILTER_SUB;
}

uint8_t *png_encode(const uint8_t *pixels, int width, int height, int channels, int level,
                    int *size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, select_filter);
    thread_compression_level = level;
    uint8_t *png = stbi_write_png_to_mem(pixels, width * channels, width, height, channels, size);
    free_stb_memory(pending_buffer);
    return png;
}
