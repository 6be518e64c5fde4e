#include "unit.h"

#include <zlib.h>

#include "base/bytes.h"
#include "base/image.h"
#include "oracle/io/image_file.h"

#define BYTES(text) (text), sizeof(text) - 1

/* Each image is 1x2, so that `pixels` is the upper pixel and then the lower. */
static const struct png_case {
    const char *name;
    uint8_t depth, color_type, interlace;
    const char *rows;
    size_t rows_size;
    const char *pixels;
    const char *chunk; /* its type, then its data; or NULL */
    size_t chunk_size;
} pngs[] = {
    {"RGB", 8, 2, 0, BYTES("\0\1\2\3\0\4\5\6"), "\1\2\3\xff\4\5\6\xff"},
    {"alpha is not premultiplied", 8, 6, 0, BYTES("\0\1\2\3\0\0\4\5\6\x80"), "\1\2\3\0\4\5\6\x80"},
    {"1-bit grey", 1, 0, 0, BYTES("\0\x80\0\0"), "\xff\xff\xff\xff\0\0\0\xff"},
    {"4-bit grey", 4, 0, 0, BYTES("\0\x30\0\xa0"), "\x33\x33\x33\xff\xaa\xaa\xaa\xff"},
    {"grey with alpha", 8, 4, 0, BYTES("\0\1\2\0\3\4"), "\1\1\1\2\3\3\3\4"},
    {"16 bits", 16, 2, 0, BYTES("\0\1\1\2\2\xff\xff\0\x80\x80\5\5\6\6"),
     "\1\2\xff\xff\x80\5\6\xff"},
    {"a palette", 2, 3, 0, BYTES("\0\x40\0\0"), "\4\5\6\xff\1\2\3\xff", BYTES("PLTE\1\2\3\4\5\6")},
    {"interlaced", 8, 2, 1, BYTES("\0\1\2\3\0\4\5\6"), "\1\2\3\xff\4\5\6\xff"},
    {"gamma is ignored", 8, 0, 0, BYTES("\0\x40\0\x80"), "\x40\x40\x40\xff\x80\x80\x80\xff",
     BYTES("gAMA\0\1\x86\xa0")},
    {"a transparent colour", 8, 0, 0, BYTES("\0\7\0\6"), "\7\7\7\0\6\6\6\xff", BYTES("tRNS\0\7")},
};

static void add_chunk(struct buffer *png, const void *chunk, size_t size)
{
    store_be32(buffer_extend(png, 4), (uint32_t)size - 4);
    buffer_append(png, chunk, size);
    store_be32(buffer_extend(png, 4), (uint32_t)crc32(0, chunk, (uInt)size));
}

static struct buffer create_png(const struct png_case *test_case, uint32_t width)
{
    struct buffer png = {0};
    uint8_t header[17] = {'I',
                          'H',
                          'D',
                          'R',
                          [11] = 2,
                          test_case->depth,
                          test_case->color_type,
                          0,
                          0,
                          test_case->interlace};
    uint8_t data[64] = {'I', 'D', 'A', 'T'};
    uLongf size = sizeof data - 4;
    store_be32(header + 4, width);
    assert_int_equal(
        compress(data + 4, &size, (const Bytef *)test_case->rows, test_case->rows_size), Z_OK);

    buffer_append(&png, BYTES("\x89PNG\r\n\x1a\n"));
    add_chunk(&png, header, sizeof header);
    if (test_case->chunk != NULL)
        add_chunk(&png, test_case->chunk, test_case->chunk_size);
    add_chunk(&png, data, 4 + size);
    add_chunk(&png, BYTES("IEND"));
    return png;
}

static void assert_pixels(struct goldpipe_image *image, const char *pixels)
{
    assert_int_equal(image->width, 1);
    assert_int_equal(image->height, 2);
    assert_memory_equal(image->pixels, pixels, 8);
    goldpipe_image_free(image);
}

static void check_png(void **state)
{
    const struct png_case *test_case = *state;
    struct diagnostic_log diagnostics;
    struct logger logger = create_test_logger(&diagnostics);
    struct buffer png = create_png(test_case, 1);
    struct goldpipe_image image;
    assert_int_equal(image_decode(&logger, "a", png.data, png.size, NULL, &image), GOLDPIPE_OK);
    assert_pixels(&image, test_case->pixels);
    buffer_free(&png);
}

/* The name gives the format. A case has either pixels or an error. */
static const struct file_case {
    const char *name;
    const char *data;
    size_t size;
    const char *pixels, *error;
    bool bottom_up;
} files[] = {
    {"binary.ppm", BYTES("P6\n1 2\n255\n\n\2\3\4\5\6"), "\n\2\3\xff\4\5\6\xff"},
    {"crlf.ppm", BYTES("P6\r\n1 2\r\n255\r\n\1\2\3\4\5\6"), "\1\2\3\xff\4\5\6\xff"},
    {"text.ppm", BYTES("P3 # 9 9\n1 2 31\n31 0 16 1 2 3"), "\xff\0\x84\xff\x08\x10\x19\xff"},
    {"wide.pgm", BYTES("P5 1 2 65535 \x80\x80\xff\xff"), "\x80\x80\x80\xff\xff\xff\xff\xff"},
    {"a.rgba", BYTES("\1\2\3\4\5\6\7\x08"), "\1\2\3\4\5\6\7\x08"},
    {"bottom-up.rgba", BYTES("\1\2\3\4\5\6\7\x08"), "\5\6\7\x08\1\2\3\4", NULL, true},
    {"a.bgra", BYTES("\1\2\3\4\5\6\7\x08"), "\3\2\1\4\7\6\5\x08"},
    {"like-a-ppm.rgb", BYTES("P6 \4\5\6"), "P6 \xff\4\5\6\xff"},
    {"a.rgba5551", BYTES("\xf8\x01\x04\x02"), "\xff\0\0\xff\0\x84\x08\0"},
    {"a.rgba5551le", BYTES("\x01\xf8\x02\x04"), "\xff\0\0\xff\0\x84\x08\0"},
    {"short.rgba", BYTES("\1\2\3"), NULL, "holds 3 bytes, but 1x2 rgba pixels take 8"},
    {"short.ppm", BYTES("P6 1 2 255 \1\2\3"), NULL, "truncated"},
    {"bright.ppm", BYTES("P2 1 2 15 3 16"), NULL, "invalid"},
    {"headless.ppm", BYTES("P6 1"), NULL, "header"},
    {"huge.ppm", BYTES("P6 99999999999 1 255 "), NULL, "the limit is 4096"},
    {"a.jpg", BYTES("\xff\xd8\xff\xe0"), NULL, "is a JPEG, which is lossy"},
    {"empty.png", BYTES(""), NULL, "is empty"},
};

static void check_file(void **state)
{
    const struct file_case *test_case = *state;
    const struct goldpipe_picture_options options = {
        .width = 1, .height = 2, .bottom_up = test_case->bottom_up};
    struct diagnostic_log diagnostics;
    struct logger logger = create_test_logger(&diagnostics);
    struct goldpipe_image image;
    const enum goldpipe_status status =
        image_decode(&logger, test_case->name, test_case->data, test_case->size, &options, &image);
    assert_int_equal(status == GOLDPIPE_OK, test_case->error == NULL);
    if (test_case->error == NULL) {
        assert_pixels(&image, test_case->pixels);
    } else {
        assert_contains(diagnostics.text, test_case->error);
        assert_null(image.pixels);
    }
}

static void corrupt_png_never_decodes_to_other_pixels(void **state)
{
    struct logger logger = logger_create((struct goldpipe_reporter){0}, NULL);
    struct buffer png = create_png(&pngs[0], 1);
    uint8_t *bytes = png.data;
    struct goldpipe_image image;
    (void)state;
    for (size_t position = 0; position < 8 * png.size; position++) {
        bytes[position / 8] ^= (uint8_t)(1 << position % 8);
        if (image_decode(&logger, "a", bytes, png.size, NULL, &image) == GOLDPIPE_OK)
            assert_pixels(&image, pngs[0].pixels);
        bytes[position / 8] ^= (uint8_t)(1 << position % 8);
    }
    for (size_t size = 0; size < png.size; size++)
        assert_int_not_equal(image_decode(&logger, "a", bytes, size, NULL, &image), GOLDPIPE_OK);
    buffer_free(&png);
}

static void oversized_png_is_rejected(void **state)
{
    struct diagnostic_log diagnostics;
    struct logger logger = create_test_logger(&diagnostics);
    struct buffer png = create_png(&pngs[0], 1U << 24);
    struct goldpipe_image image;
    (void)state;
    assert_int_equal(image_decode(&logger, "a", png.data, png.size, NULL, &image), GOLDPIPE_LIMIT);
    buffer_free(&png);
}

static void png_round_trips(void **state)
{
    struct diagnostic_log diagnostics;
    struct logger logger = create_test_logger(&diagnostics);
    uint64_t seed = 1;
    (void)state;
    for (uint32_t flags = 0; flags <= (GOLDPIPE_PNG_ALPHA | GOLDPIPE_PNG_SMALL); flags++) {
        struct goldpipe_image image;
        struct goldpipe_image decoded;
        struct buffer png = {0};
        assert_int_equal(image_create(&logger, 37 + flags, 11, &image), GOLDPIPE_OK);
        for (size_t i = 0; i < (size_t)4 * image.width * image.height; i++) {
            const bool dropped = i % 4 == 3 && (flags & GOLDPIPE_PNG_ALPHA) == 0;
            image.pixels[i] = dropped ? UINT8_MAX : (uint8_t)test_random(&seed);
        }
        assert_int_equal(image_encode_png(&logger, &image, flags, &png), GOLDPIPE_OK);
        assert_int_equal(image_decode(&logger, "a", png.data, png.size, NULL, &decoded),
                         GOLDPIPE_OK);
        assert_true(image_is_equal(&image, &decoded));
        goldpipe_image_free(&image);
        goldpipe_image_free(&decoded);
        buffer_free(&png);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corrupt_png_never_decodes_to_other_pixels),
        cmocka_unit_test(oversized_png_is_rejected),
        cmocka_unit_test(png_round_trips),
    };
    return RUN_TABLE(pngs, check_png) + RUN_TABLE(files, check_file) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
