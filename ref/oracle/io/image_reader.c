#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include <spng.h>

#include "base/bytes.h"
#include "base/image.h"
#include "oracle/io/bitmap.h"
#include "oracle/io/file.h"
#include "oracle/io/image_file.h"
#include "oracle/io/path.h"

/* Of a PNG's text and other extra chunks, once expanded. */
#define PNG_CHUNK_LIMIT ((size_t)64 << 20)
#define PPM_MAX_NUMBER 99999999

static const struct {
    const char *name;
    uint32_t raw_pixel_size; /* of a pixel */
} formats[] = {
    [GOLDPIPE_PICTURE_PNG] = {"png"},
    [GOLDPIPE_PICTURE_PPM] = {"ppm"},
    [GOLDPIPE_PICTURE_RGBA] = {"rgba", 4},
    [GOLDPIPE_PICTURE_BGRA] = {"bgra", 4},
    [GOLDPIPE_PICTURE_RGB] = {"rgb", 3},
    [GOLDPIPE_PICTURE_RGBA5551] = {"rgba5551", 2},
    [GOLDPIPE_PICTURE_RGBA5551_LE] = {"rgba5551le", 2},
    [GOLDPIPE_PICTURE_BMP] = {"bmp"},
    [GOLDPIPE_PICTURE_TGA] = {"tga"},
};

const char *image_get_format_name(enum goldpipe_picture_format format)
{
    return (size_t)format < COUNT_OF(formats) ? formats[format].name : NULL;
}

static enum goldpipe_status report_png_error(struct logger *logger, const char *name, int error)
{
    if (error == SPNG_EMEM ||
        errno == ENOMEM) /* libspng reports zlib's allocation failure as bad data */
        return log_no_memory(logger);
    if (error == SPNG_ECHUNK_LIMITS)
        return log_failure(
            logger, GOLDPIPE_LIMIT,
            "'%s' exceeds the limit of %u MiB of extra chunks, or libspng's of 1000 texts", name,
            (unsigned)(PNG_CHUNK_LIMIT >> 20));
    return log_failure(logger, GOLDPIPE_BAD_INPUT, "'%s' is a corrupt PNG: %s", name,
                       spng_strerror(error));
}

static enum goldpipe_status decode_png_context(struct logger *logger, spng_ctx *png,
                                               const char *name, struct goldpipe_image *image)
{
    struct spng_ihdr header;
    int error = spng_get_ihdr(png, &header);
    if (error != 0)
        return report_png_error(logger, name, error);
    TRY(image_create(logger, header.width, header.height, image));
    error = spng_decode_image(png, image->pixels, (size_t)4 * image->width * image->height,
                              SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (error == 0)
        error = spng_decode_chunks(png); /* the last checksum, and the end marker */
    return error != 0 ? report_png_error(logger, name, error) : GOLDPIPE_OK;
}

/* libspng accepts a file that is truncated inside its last chunk. */
static bool has_end_chunk(const uint8_t *data, size_t size)
{
    static const char end[] = "IEND\xae\x42\x60\x82";
    for (; size >= sizeof end - 1; size--) {
        if (memcmp(data + size - (sizeof end - 1), end, sizeof end - 1) == 0)
            return true;
    }
    return false;
}

static enum goldpipe_status decode_png(struct logger *logger, const char *name, const void *data,
                                       size_t size, struct goldpipe_image *image)
{
    spng_ctx *png = spng_ctx_new(0);
    if (png == NULL)
        return log_no_memory(logger);
    errno = 0;
    (void)spng_set_chunk_limits(png, PNG_CHUNK_LIMIT, PNG_CHUNK_LIMIT);
    (void)spng_set_png_buffer(png, data, size);
    const enum goldpipe_status status = decode_png_context(logger, png, name, image);
    spng_ctx_free(png);
    if (status == GOLDPIPE_OK && !has_end_chunk(data, size))
        return report_png_error(logger, name, SPNG_IO_EOF);
    return status;
}

struct ppm {
    const uint8_t *cursor, *end;
    bool failed;
};

/* A decimal number, after any white space and comments. */
static uint32_t ppm_read_number(struct ppm *ppm)
{
    for (bool comment = false; ppm->cursor < ppm->end; ppm->cursor++) {
        comment = *ppm->cursor == '#' || (comment && *ppm->cursor != '\n' && *ppm->cursor != '\r');
        if (!comment && *ppm->cursor > ' ')
            break;
    }
    const uint8_t *first = ppm->cursor;
    uint32_t number = 0;
    for (; ppm->cursor < ppm->end && *ppm->cursor >= '0' && *ppm->cursor <= '9'; ppm->cursor++)
        number = min_u32(10 * number + *ppm->cursor - '0', PPM_MAX_NUMBER);
    ppm->failed |= ppm->cursor == first;
    return number;
}

static uint32_t ppm_read_binary_sample(struct ppm *ppm, bool is_16_bit)
{
    ppm->failed |= ppm->end - ppm->cursor < 1 + is_16_bit;
    if (ppm->failed)
        return 0;
    const uint32_t sample = is_16_bit ? load_be16(ppm->cursor) : *ppm->cursor;
    ppm->cursor += 1 + is_16_bit;
    return sample;
}

static bool is_ppm(const uint8_t *data, size_t size)
{
    return size >= 2 && data[0] == 'P' && data[1] >= '2' && data[1] <= '6' && data[1] != '4';
}

static enum goldpipe_status decode_ppm(struct logger *logger, const char *name, const uint8_t *data,
                                       size_t size, struct goldpipe_image *image)
{
    if (!is_ppm(data, size))
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "'%s' is not a PPM file", name);
    const bool is_gray = data[1] == '2' || data[1] == '5';
    const bool binary = data[1] >= '5';
    struct ppm ppm = {data + 2, data + size};
    const uint32_t width = ppm_read_number(&ppm);
    const uint32_t height = ppm_read_number(&ppm);
    const uint32_t max_value = ppm_read_number(&ppm);
    if (ppm.failed || ppm.cursor == ppm.end || max_value == 0 || max_value > UINT16_MAX)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "'%s' has an invalid PPM header", name);
    TRY(image_create(logger, width, height, image));

    /* One white space character ends the header. Headers with CRLF leave exactly one more. */
    const size_t samples = (size_t)width * height * (is_gray ? 1 : 3);
    const bool crlf = (size_t)(ppm.end - ppm.cursor) == 2 + (samples << (max_value > UINT8_MAX)) &&
                      memcmp(ppm.cursor, "\r\n", 2) == 0;
    ppm.cursor += 1 + crlf;
    for (size_t i = 0; i < (size_t)width * height && !ppm.failed; i++) {
        uint32_t sample = 0;
        for (size_t channel = 0; channel < 3; channel++) {
            if (channel == 0 || !is_gray)
                sample = binary ? ppm_read_binary_sample(&ppm, max_value > UINT8_MAX)
                                : ppm_read_number(&ppm);
            ppm.failed |= sample > max_value;
            image->pixels[4 * i + channel] =
                (uint8_t)((sample * UINT8_MAX + max_value / 2) / max_value);
        }
        image->pixels[4 * i + 3] = UINT8_MAX;
    }
    if (ppm.failed)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the pixels of '%s' are truncated or invalid", name);
    return GOLDPIPE_OK;
}

static void decode_raw_pixel(enum goldpipe_picture_format format, const uint8_t *in, uint8_t *out)
{
    if (formats[format].raw_pixel_size == 2) {
        const uint32_t word =
            format == GOLDPIPE_PICTURE_RGBA5551 ? load_be16(in) : (uint32_t)in[1] << 8 | in[0];
        for (int channel = 0; channel < 3; channel++)
            out[channel] = (uint8_t)widen_to_8(bits(word, 15 - 5 * channel, 11 - 5 * channel), 5);
        out[3] = bit(word, 0) ? UINT8_MAX : 0;
        return;
    }
    const size_t red = format == GOLDPIPE_PICTURE_BGRA ? 2 : 0;
    out[0] = in[red];
    out[1] = in[1];
    out[2] = in[2 - red];
    out[3] = formats[format].raw_pixel_size == 4 ? in[3] : UINT8_MAX;
}

static enum goldpipe_status decode_raw(struct logger *logger, const char *name, const uint8_t *data,
                                       size_t size, struct goldpipe_picture_options options,
                                       struct goldpipe_image *image)
{
    const uint32_t pixel_size = formats[options.format].raw_pixel_size;
    if (options.width == 0 || options.height == 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "'%s' holds raw pixels, so it needs a size",
                           name);
    TRY(image_create(logger, options.width, options.height, image));

    const size_t count = (size_t)options.width * options.height;
    if (size != count * pixel_size)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "'%s' holds %zu bytes, but %" PRIu32 "x%" PRIu32 " %s pixels take %zu",
                           name, size, options.width, options.height, formats[options.format].name,
                           count * pixel_size);
    for (size_t i = 0; i < count; i++)
        decode_raw_pixel(options.format, data + i * pixel_size, image->pixels + 4 * i);
    return GOLDPIPE_OK;
}

enum goldpipe_picture_format image_get_extension_format(const char *name)
{
    for (size_t format = GOLDPIPE_PICTURE_PNG; format < COUNT_OF(formats); format++) {
        if (path_has_extension(name, formats[format].name))
            return (enum goldpipe_picture_format)format;
    }
    return GOLDPIPE_PICTURE_OF_FILE;
}

bool image_is_raw_format(enum goldpipe_picture_format format)
{
    return (size_t)format < COUNT_OF(formats) && formats[format].raw_pixel_size > 0;
}

static bool has_magic(const void *data, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(data, magic, strlen(magic)) == 0;
}

/* GOLDPIPE_PICTURE_OF_FILE if the format is unknown. */
static enum goldpipe_picture_format detect_format(const char *name, const void *data, size_t size)
{
    const enum goldpipe_picture_format named = image_get_extension_format(name);
    if (image_is_raw_format(named))
        return named;
    if (has_magic(data, size, "\x89PNG"))
        return GOLDPIPE_PICTURE_PNG;
    if (has_magic(data, size, "BM"))
        return GOLDPIPE_PICTURE_BMP;
    if (is_ppm(data, size))
        return GOLDPIPE_PICTURE_PPM;
    return named == GOLDPIPE_PICTURE_TGA ? named : GOLDPIPE_PICTURE_OF_FILE;
}

enum goldpipe_status image_decode(struct logger *logger, const char *name, const void *data,
                                  size_t size, const struct goldpipe_picture_options *options,
                                  struct goldpipe_image *image)
{
    struct goldpipe_picture_options resolved =
        options != NULL ? *options : (struct goldpipe_picture_options){0};
    if (resolved.format == GOLDPIPE_PICTURE_OF_FILE)
        resolved.format = detect_format(name, data, size);

    enum goldpipe_status status;
    *image = (struct goldpipe_image){0};
    if (size == 0)
        status = log_failure(logger, GOLDPIPE_BAD_INPUT, "'%s' is empty", name);
    else if (!image_is_raw_format(resolved.format) && has_magic(data, size, "\xff\xd8\xff"))
        status = log_failure(
            logger, GOLDPIPE_BAD_INPUT,
            "'%s' is a JPEG, which is lossy; save the image as PNG, BMP, TGA or PPM", name);
    else if (image_get_format_name(resolved.format) == NULL)
        status = log_failure(logger, GOLDPIPE_BAD_INPUT,
                             "'%s' is not a PNG, PPM, BMP or TGA file; if it contains raw pixels, "
                             "specify their format",
                             name);
    else if (resolved.format == GOLDPIPE_PICTURE_PNG)
        status = decode_png(logger, name, data, size, image);
    else if (resolved.format == GOLDPIPE_PICTURE_PPM)
        status = decode_ppm(logger, name, data, size, image);
    else if (!image_is_raw_format(resolved.format))
        status = bitmap_decode(logger, name, data, size, image);
    else
        status = decode_raw(logger, name, data, size, resolved, image);

    if (status != GOLDPIPE_OK)
        goldpipe_image_free(image);
    else if (resolved.bottom_up)
        image_flip_vertically(image);
    return status;
}

enum goldpipe_status image_read_file(struct logger *logger, const char *path,
                                     const struct goldpipe_picture_options *options,
                                     struct goldpipe_image *image)
{
    struct buffer file;
    *image = (struct goldpipe_image){0};
    TRY(file_read(logger, path, FILE_IMAGE_LIMIT, &file));
    const enum goldpipe_status status =
        image_decode(logger, path, file.data, file.size, options, image);
    buffer_free(&file);
    return status;
}

enum goldpipe_status goldpipe_image_read(const char *path,
                                         const struct goldpipe_picture_options *options,
                                         struct goldpipe_reporter reporter,
                                         struct goldpipe_image *image)
{
    struct logger logger = logger_create(reporter, NULL);
    return image_read_file(&logger, path, options, image);
}

void image_flip_vertically(struct goldpipe_image *image)
{
    for (uint32_t y = 0; y < image->height / 2; y++) {
        uint8_t *upper = image_get_pixel(image, 0, y);
        uint8_t *lower = image_get_pixel(image, 0, image->height - 1 - y);
        for (size_t i = 0; i < (size_t)4 * image->width; i++) {
            const uint8_t saved = upper[i];
            upper[i] = lower[i];
            lower[i] = saved;
        }
    }
}
