/* goldpipe export */
#include <goldpipe/export.h>

#include <stdlib.h>

#include "core/selection.h"
#include "oracle/suite/golden_paths.h"

static const char *get_format_choice(size_t index)
{
    return goldpipe_export_get_format_name((enum goldpipe_export_format)index);
}

enum { FORMAT, OUTPUT };

static const struct cli_option options[] = {
    [FORMAT] = {"format", OPTION_CHOICE, "FORMAT", "The output format", .required = true,
                .choice = get_format_choice},
    [OUTPUT] = {"output", OPTION_DIRECTORY, "DIR", "The output directory", 'o', .required = true},
    {0},
};

static enum goldpipe_status add_cases(struct cli *cli, struct goldpipe_exporter *exporter,
                                      const struct suite_entry *entry, struct goldpipe_scene *scene)
{
    const struct goldpipe_options render_options = cli_get_render_options(cli);

    for (size_t i = 0; i < scene_count_cases(scene); i++) {
        TRY(scene_select_case(scene, i, cli->logger.reporter));
        if (!cli_selects_case(cli, scene))
            continue;
        char *name = format_case_name(entry->name, scene);
        if (name == NULL)
            return log_no_memory(&cli->logger);
        const enum goldpipe_status status =
            goldpipe_export_add(exporter, name, scene, &render_options);
        free(name);
        TRY(status);
    }
    return GOLDPIPE_OK;
}

/* The export must not overwrite any of the vector's goldens, of any profile. */
static enum goldpipe_status protect_goldens(struct goldpipe_exporter *exporter,
                                            const struct suite_entry *entry,
                                            enum goldpipe_system system)
{
    struct strings goldens = {0};
    enum goldpipe_status status = GOLDPIPE_OK;
    golden_list_paths(entry, system, &goldens);
    for (size_t i = 0; i < strings_get_count(&goldens) && status == GOLDPIPE_OK; i++)
        status = goldpipe_export_protect_file(exporter, strings_get(&goldens, i));
    strings_free(&goldens);
    return status;
}

static enum goldpipe_status add_entry(struct cli *cli, struct goldpipe_exporter *exporter,
                                      enum goldpipe_export_format format,
                                      const struct suite_entry *entry)
{
    struct goldpipe_scene *scene;
    TRY(cli_read_scene(cli, &cli->logger, entry->path, false, &scene));
    const enum goldpipe_system system = goldpipe_scene_system(scene);
    enum goldpipe_status status = GOLDPIPE_OK;
    if (goldpipe_export_supports_system(format, system) ||
        !goldpipe_scene_get_info(scene).is_vector)
        status = add_cases(cli, exporter, entry, scene);
    goldpipe_scene_close(scene);
    TRY(status);
    return protect_goldens(exporter, entry, system);
}

static enum goldpipe_status write_export(struct cli *cli, struct goldpipe_exporter *exporter,
                                         enum goldpipe_export_format format,
                                         const struct suite *suite)
{
    const char *output_directory = get_option_text(&cli->arguments, &options[OUTPUT]);
    TRY(cli_print_suite(cli, suite));
    for (size_t i = 0; i < suite->count; i++)
        TRY(add_entry(cli, exporter, format, &suite->entries[i]));
    const size_t scene_count = goldpipe_export_get_scene_count(exporter);
    const size_t skipped_count = goldpipe_export_get_skipped_count(exporter);
    if (scene_count + skipped_count == 0 && suite->shard_count <= 1)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT, "there is nothing to export%s",
                           format == GOLDPIPE_EXPORT_C ? ""
                           : format == GOLDPIPE_EXPORT_DFF
                               ? ": this format holds only GX vectors"
                               : ": this format holds only N64 vectors");
    TRY(goldpipe_export_write(exporter, output_directory));

    struct buffer text = {0};
    buffer_printf(&text, "%zu scene%s exported to ", scene_count, scene_count == 1 ? "" : "s");
    text_add_printable(&text, output_directory);
    if (skipped_count > 0)
        buffer_printf(&text, "; %zu left out, for the reasons in manifest.json", skipped_count);
    text_add(&text, "\n");
    return cli_print(cli, &text);
}

static enum goldpipe_status run_export(struct cli *cli)
{
    const enum goldpipe_export_format format =
        get_option_number(&cli->arguments, &options[FORMAT], 0);
    struct goldpipe_exporter *exporter = NULL;
    struct suite suite;
    enum goldpipe_status status = cli_select_scenes(
        cli, 0, format == GOLDPIPE_EXPORT_RDRAM ? SUITE_NAMED_CAPTURES : 0, &suite);
    if (status == GOLDPIPE_OK)
        status = goldpipe_export_create(format, cli->logger.reporter, &exporter);
    if (status == GOLDPIPE_OK)
        status = write_export(cli, exporter, format, &suite);
    goldpipe_export_destroy(exporter);
    suite_free(&suite);
    return status;
}

const struct command export_command = {
    .name = "export",
    .usage = "--format FORMAT -o DIR [PATH...]",
    .summary = "Write vectors as input for another backend",
    .description =
        "The directory receives the scenes, their goldens and manifest.json, which says what each "
        "scene "
        "needs. The format c is plain C99 that makes the SDK calls or uses the gbi.h macros "
        "through "
        "your own headers, with a harness. dff is a FIFO log for Dolphin. rdram is an image of "
        "memory for an N64 plugin, and rdp is an RDPDUMP2 file for an RDP. Vectors of the other "
        "console are skipped. For rdram, a PATH may also be a save state or an RDRAM image.\n"
        "Some of the suite's vectors differ between the profiles, so the whole suite needs "
        "--profile. Save your backend's image of a scene as NAME.png or NAME.ppm in a directory, "
        "and pass that directory to goldpipe check.\n" SUITE_PATHS_HELP,
    .options = {options, variant_options, capture_options, selection_options, machine_options},
    .max_operands = SIZE_MAX,
    .run = run_export,
    .examples =
        {
            {"The GX suite as C", "goldpipe export --format c --profile hardware -o export gx"},
            {"Logs for Dolphin", "goldpipe export --format dff --profile hardware -o export"},
        },
};
