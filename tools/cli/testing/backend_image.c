#include "testing/backend_image.h"

#include <inttypes.h>
#include <string.h>

#include "base/image.h"
#include "oracle/io/image_file.h"
#include "oracle/io/path.h"
#include "oracle/results/status_file.h"

static const char *get_format_choice(size_t index)
{
    return image_get_format_name((enum goldpipe_picture_format)(GOLDPIPE_PICTURE_PNG + index));
}

enum { FORMAT, BOTTOM_UP, CROP, CROP_ORIGIN };
const struct cli_option image_options[] = {
    [FORMAT] = {"picture-format", OPTION_CHOICE, "FORMAT",
                "The format of the images, if their extension does not indicate it",
                .choice = get_format_choice},
    [BOTTOM_UP] = {"bottom-up", OPTION_FLAG, NULL, "The first row of each image is the bottom row"},
    [CROP] = {"crop", OPTION_FLAG, NULL,
              "Compare only the top left corner of each image, at the scene's size"},
    [CROP_ORIGIN] = {"crop-origin", OPTION_NUMBER, "X,Y",
                     "Like --crop, with the scene's top left pixel at this position",
                     .max_value = IMAGE_MAX_SIDE},
    {0},
};

struct image_source image_source_create(const struct arguments *arguments)
{
    const struct option_value *format = find_option(arguments, &image_options[FORMAT]);
    const struct option_value *origin = find_option(arguments, &image_options[CROP_ORIGIN]);
    struct image_source source = {
        .is_bottom_up = find_option(arguments, &image_options[BOTTOM_UP]) != NULL,
        .crops = origin != NULL || find_option(arguments, &image_options[CROP]) != NULL,
        .crop_x = origin != NULL ? origin->numbers[0] : 0,
        .crop_y = origin != NULL ? origin->numbers[1] : 0,
    };
    if (format != NULL)
        source.directory.format = GOLDPIPE_PICTURE_PNG + format->numbers[0];
    return source;
}

static void report_missing(const struct image_directory *directory, struct result *result)
{
    const char *extension = image_get_format_name(directory->format);
    buffer_printf(&result->texts[TEXT_MESSAGE], "there is no %s.%s in %s",
                  result_get_text(result, TEXT_NAME), extension != NULL ? extension : "png",
                  directory->path);
    result->outcome = RESULT_MISSING;
}

static void report_ambiguous(const struct strings *paths, struct result *result)
{
    struct buffer *message = &result->texts[TEXT_MESSAGE];
    const size_t count = strings_get_count(paths);
    text_add(message, count == 2 ? "ambiguous: both " : "ambiguous: ");
    for (size_t i = 0; i < count; i++)
        buffer_printf(message, "%s%s", i > 0 ? " and " : "", strings_get(paths, i));
    text_add(message, " exist, so one may be stale; keep only one");
    result->outcome = RESULT_FAIL;
}

enum goldpipe_status image_source_locate(const struct image_source *source, struct job *job,
                                         const char *microcode, struct result *result)
{
    struct strings paths = {0};
    if (source->path != NULL)
        strings_add(&paths, source->path);
    else
        image_directory_find(&source->directory, job->entry, microcode, job->render_options.profile,
                             &paths);
    for (size_t i = 0; i < strings_get_count(&paths); i++)
        strings_add(&job->files, strings_get(&paths, i));

    enum goldpipe_status status = GOLDPIPE_OK;
    if (paths.items.failed)
        status = log_no_memory(&job->logger);
    else if (strings_get_count(&paths) == 0)
        report_missing(&source->directory, result);
    else if (strings_get_count(&paths) > 1)
        report_ambiguous(&paths, result);
    else if (path_has_extension(strings_get(&paths, 0), STATUS_FILE_EXTENSION))
        status = status_file_read(&job->logger, strings_get(&paths, 0), result);
    else
        text_add(&result->texts[TEXT_IMAGE_PATH], strings_get(&paths, 0));
    strings_free(&paths);
    return status;
}

enum goldpipe_picture_format image_source_get_format(const struct image_source *source,
                                                     const char *path)
{
    return source->directory.format != GOLDPIPE_PICTURE_OF_FILE ? source->directory.format
                                                                : image_get_extension_format(path);
}

static enum goldpipe_status crop_image(struct logger *logger, const char *path,
                                       struct goldpipe_rect rect, struct goldpipe_image *image)
{
    if (rect.x + rect.width > image->width || rect.y + rect.height > image->height)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "'%s' is %" PRIu32 "x%" PRIu32 ", which does not contain the %" PRIu32
                           "x%" PRIu32 " scene at (%" PRIu32 ", %" PRIu32 ")",
                           path, image->width, image->height, rect.width, rect.height, rect.x,
                           rect.y);
    const size_t row_size = (size_t)4 * rect.width;
    for (uint32_t y = 0; y < rect.height; y++)
        memmove(image->pixels + y * row_size, image_get_pixel(image, rect.x, rect.y + y), row_size);
    image->width = rect.width;
    image->height = rect.height;
    return GOLDPIPE_OK;
}

enum goldpipe_status image_source_read(const struct image_source *source, struct logger *logger,
                                       const char *path, uint32_t scene_width,
                                       uint32_t scene_height, struct goldpipe_image *image)
{
    const struct goldpipe_picture_options read_options = {source->directory.format, scene_width,
                                                          scene_height, source->is_bottom_up};
    TRY(image_read_file(logger, path, &read_options, image));
    if (!source->crops)
        return GOLDPIPE_OK;
    const struct goldpipe_rect rect = {source->crop_x, source->crop_y, scene_width, scene_height};
    return crop_image(logger, path, rect, image);
}
