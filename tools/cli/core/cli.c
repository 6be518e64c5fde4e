#include "core/cli.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/bits.h"
#include "oracle/io/image_file.h"
#include "oracle/io/path.h"

const char *cli_get_operand(const struct cli *cli, size_t index)
{
    const struct strings *operands = &cli->arguments.operands;
    return index < strings_get_count(operands) ? strings_get(operands, index) : NULL;
}

enum goldpipe_status cli_print(struct cli *cli, struct buffer *text)
{
    const bool failed = text->failed;
    if (!failed && text->size > 0)
        (void)fwrite(text->data, 1, text->size, stdout); /* main checks ferror */
    buffer_free(text);
    return failed ? log_no_memory(&cli->logger) : GOLDPIPE_OK;
}

void cli_add_diagnostic(struct buffer *out, const struct goldpipe_diagnostic *diagnostic)
{
    static const struct {
        enum goldpipe_setting setting;
        const char *options;
    } hints[] = {
        {GOLDPIPE_SETTING_PROFILE, "--profile documented or --profile hardware"},
        {GOLDPIPE_SETTING_MICROCODE, "--microcode NAME"},
        {GOLDPIPE_SETTING_DISPLAY_LISTS, "--dl ADDRESS"},
        {GOLDPIPE_SETTING_BYTE_SWAPPED, "--byte-swapped"},
        {GOLDPIPE_SETTING_SIZE, "--size WxH"},
        {GOLDPIPE_SETTING_LAST_DRAW, "--stop-after N"},
        {GOLDPIPE_SETTING_TRACE_SUBJECT, "--triangle N or --pixel X,Y"},
        {GOLDPIPE_SETTING_RSP, "--rsp"},
    };
    bool has_hint = false;
    text_add_printable_lines(out, diagnostic->text);
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if ((diagnostic->related_settings & hints[i].setting) == 0)
            continue;
        buffer_printf(out, "%s%s", has_hint ? " and " : " (see ", hints[i].options);
        has_hint = true;
    }
    text_add(out, has_hint ? ")\n" : "\n");
}

void cli_add_path(struct buffer *command, const char *path)
{
    text_add(command, *path == '-' ? "./" : "");
    text_add_shell_word(command, path);
}

enum goldpipe_status cli_require_distinct(struct cli *cli, const struct cli_option *output,
                                          const struct cli_option *const *others)
{
    const char *path = get_option_text(&cli->arguments, output);
    for (; path != NULL && path_get_type(path) != PATH_OTHER && *others != NULL; others++) {
        const char *other = get_option_text(&cli->arguments, *others);
        if (other != NULL && strcmp(other, path) == 0)
            return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT, "--%s and --%s both name '%s'",
                               output->name, (*others)->name, path);
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status cli_check_output(struct cli *cli, const struct output_kind *kind,
                                      const char *path)
{
    return output_check(&cli->logger, &cli->inputs, kind, path, NULL);
}

enum goldpipe_status cli_write(struct cli *cli, const struct output_kind *kind, const char *path,
                               const struct buffer *contents)
{
    return output_write(&cli->logger, &cli->inputs, kind, path, contents);
}

enum goldpipe_status cli_write_or_print(struct cli *cli, const struct output_kind *kind,
                                        const char *path, struct buffer *contents)
{
    const enum goldpipe_status status =
        strcmp(path, "-") == 0 ? cli_print(cli, contents) : cli_write(cli, kind, path, contents);
    buffer_free(contents);
    return status;
}

enum goldpipe_status cli_require_png_name(struct cli *cli, const char *path)
{
    static const char *const others[] = {".bgra", ".bmp",  ".gif", ".jpeg", ".jpg",  ".ppm",
                                         ".rgb",  ".rgba", ".tga", ".tif",  ".tiff", ".webp"};
    const char *extension = strrchr(path_get_basename(path), '.');
    for (size_t i = 0; extension != NULL && i < COUNT_OF(others); i++) {
        if (strcasecmp(extension, others[i]) == 0)
            return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                               "images are written as PNG, so '%s' should end in .png", path);
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status cli_write_png(struct cli *cli, const char *path,
                                   const struct goldpipe_image *image, uint32_t flags)
{
    TRY(cli_require_png_name(cli, path));
    struct buffer png = {0};
    enum goldpipe_status status = image_encode_png(&cli->logger, image, flags, &png);
    if (status == GOLDPIPE_OK)
        status = cli_write(cli, &png_output, path, &png);
    buffer_free(&png);
    return status;
}
