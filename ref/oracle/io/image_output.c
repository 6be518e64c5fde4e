/* Recognizes the image files that goldpipe wrote. */
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

#include "base/bytes.h"
#include "base/image.h"
#include "oracle/io/image_file.h"
#include "oracle/io/output.h"
#include "oracle/io/path.h"
#include "oracle/io/png.h"

/* Byte offsets in a PNG whose chunks are IHDR, IDAT and IEND. */
enum {
    PNG_WIDTH = 16,
    PNG_HEIGHT = 20,
    PNG_BIT_DEPTH = 24,
    PNG_COLOR_TYPE = 25,
    PNG_IDAT_SIZE = 33,
    PNG_IDAT_NAME = 37,
    PNG_IDAT_DATA = 41,
    PNG_TRAILER_SIZE = 16, /* IDAT's checksum, and IEND */
};
enum { COLOR_TYPE_RGB = 2, COLOR_TYPE_RGBA = 6 };

/* The smallest RDRAM image. The color and depth images of real scenes are smaller. */
#define RAW_OUTPUT_SIZE_LIMIT ((uint64_t)4 << 20)

static enum goldpipe_status match_row_filters(const struct buffer *png, size_t row_size,
                                              size_t row_count)
{
    uLongf size = (uLongf)(row_size * row_count);
    uint8_t *rows = malloc(size);
    if (rows == NULL)
        return GOLDPIPE_NO_MEMORY;
    const int error = uncompress(rows, &size, (const uint8_t *)png->data + PNG_IDAT_DATA,
                                 (uLong)(png->size - PNG_IDAT_DATA));
    bool matches = error == Z_OK && size == row_size * row_count;
    for (size_t row = 0; matches && row < row_count; row++)
        matches = rows[row * row_size] == PNG_FILTER_SUB;
    free(rows);
    return error == Z_MEM_ERROR ? GOLDPIPE_NO_MEMORY : to_match_status(matches);
}

/* png_encode writes 8-bit RGB or RGBA, one IDAT, no optional chunk, and the Sub filter on every
 * row. Other encoders choose a filter per row, or use none. */
static enum goldpipe_status recognize_png(const struct existing_file *file)
{
    const uint8_t *head = file->head;
    const uint32_t width = load_be32(head + PNG_WIDTH);
    const uint32_t height = load_be32(head + PNG_HEIGHT);
    const uint8_t color_type = head[PNG_COLOR_TYPE];
    TRY(to_match_status(width >= 1 && width <= IMAGE_MAX_SIDE && height >= 1 &&
                        height <= IMAGE_MAX_SIDE && head[PNG_BIT_DEPTH] == 8 &&
                        (color_type == COLOR_TYPE_RGB || color_type == COLOR_TYPE_RGBA) &&
                        memcmp(head + PNG_IDAT_NAME, "IDAT", 4) == 0 &&
                        file->size == (uint64_t)load_be32(head + PNG_IDAT_SIZE) + PNG_IDAT_DATA +
                                          PNG_TRAILER_SIZE));

    struct logger silent = logger_create((struct goldpipe_reporter){0}, NULL);
    struct buffer png;
    TRY(file_read(&silent, file->path, FILE_IMAGE_LIMIT, &png));
    enum goldpipe_status status = to_match_status(png.size == file->size);
    if (status == GOLDPIPE_OK)
        status = match_row_filters(&png, 1 + (size_t)width * (color_type == COLOR_TYPE_RGB ? 3 : 4),
                                   height);
    buffer_free(&png);
    return status;
}

const struct output_kind png_output = {"a PNG", "\x89PNG", .recognize = recognize_png};

/* Text has lines, no other control character, and no byte that UTF-8 excludes. */
static bool is_text(const struct existing_file *file)
{
    for (size_t i = 0; i < file->head_size; i++) {
        const uint8_t byte = file->head[i];
        if (byte < '\t' || (byte > '\r' && byte < ' ') || byte > 0xf4)
            return false;
    }
    return memchr(file->head, '\n', file->head_size) != NULL;
}

/* Raw memory has no signature. The file must have the size of its replacement, or else be small,
 * binary and named as raw pixels. */
static enum goldpipe_status recognize_raw(const struct existing_file *file)
{
    if (file->replacement == NULL || file->replacement->size == file->size)
        return GOLDPIPE_OK;
    const bool has_raw_name = image_is_raw_format(image_get_extension_format(file->path)) ||
                              path_has_extension(file->path, "raw") ||
                              path_has_extension(file->path, "bin");
    return to_match_status(has_raw_name && file->size < RAW_OUTPUT_SIZE_LIMIT && !is_text(file));
}

const struct output_kind raw_output = {"a raw image", .recognize = recognize_raw};
