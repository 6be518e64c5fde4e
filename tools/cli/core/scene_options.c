#include "core/scene_options.h"

#include <stdio.h>

#include "base/bits.h"
#include "base/cpu.h"
#include "base/image.h"
#include "base/logger.h"
#include "oracle/suite/cases.h"

const char *get_profile_choice(size_t index)
{
    return get_profile_suffix(index);
}

const char *get_rule_choice(size_t index)
{
    return index < goldpipe_rule_count() ? goldpipe_rule_at(index)->name : NULL;
}

const char *get_microcode_choice(size_t index)
{
    return get_microcode_suffix(index);
}

static const char *get_isa_choice(size_t index)
{
    static const char *const names[] = {
        [GOLDPIPE_ISA_BEST] = "best",
        [GOLDPIPE_ISA_BASELINE] = "baseline",
        [GOLDPIPE_ISA_AVX2] = "avx2",
        [GOLDPIPE_ISA_AVX512] = "avx512",
        NULL,
    };
    return names[index];
}

static const char *get_rsp_choice(size_t index)
{
    static const char *const names[] = {
        [GOLDPIPE_RSP_AUTO] = "auto",
        [GOLDPIPE_RSP_MODEL] = "model",
        [GOLDPIPE_RSP_INTERPRETER] = "interpreter",
        NULL,
    };
    return names[index];
}

const struct cli_option variant_options[] = {
    [OPTION_PROFILE] = {"profile", OPTION_CHOICE, "PROFILE",
                        "What to follow where the documents and the evidence on the consoles "
                        "disagree",
                        .choice = get_profile_choice, .variable = "GOLDPIPE_PROFILE"},
    [OPTION_MICROCODE] = {"microcode", OPTION_CHOICE, "NAME",
                          "The microcode model for an N64 vector or capture. A capture takes one "
                          "for all tasks, or one for each --dl, in order",
                          .repeats = true, .choice = get_microcode_choice},
    {0},
};

enum { FRAME, DISPLAY_LIST, BYTE_SWAPPED, RSP, SIZE };
const struct cli_option capture_options[] = {
    [FRAME] = {"frame", OPTION_NUMBER, "N",
               "The frame of a capture, from 0. The default is the last"},
    [DISPLAY_LIST] =
        {"dl", OPTION_NUMBER, "ADDRESS",
         "The address of a task's display list in a save state or an RDRAM image, such as 0xb50. "
         "Tasks run in the order given. The default is the most recent graphics task",
         .repeats = true},
    [BYTE_SWAPPED] = {"byte-swapped", OPTION_FLAG, NULL,
                      "The RDRAM image is in little-endian words, as emulators save it. This is "
                      "detected if it has a task or a microcode"},
    [RSP] = {"rsp", OPTION_CHOICE, "KIND",
             "What runs a captured task. The default, auto, is a model of the exact release, or "
             "else the interpreter on the capture's own microcode",
             .choice = get_rsp_choice},
    [SIZE] = {"size", OPTION_NUMBER, "WxH", "The size of an N64 capture's image", .min_value = 1,
              .max_value = IMAGE_MAX_SIDE},
    {0},
};

const struct cli_option render_option_table[] = {
    [OPTION_DEVIATION] = {"deviation", OPTION_CHOICE, "NAME",
                          "Render with this deviation, or with this rule toggled. 'goldpipe list "
                          "deviations' prints the names",
                          .repeats = true, .choice = get_rule_choice},
    [OPTION_STRICT] = {"strict", OPTION_FLAG, NULL,
                       "Treat the assertions of the SDK's debug build as errors"},
    {0},
};

const struct cli_option machine_options[] = {
    [OPTION_THREADS] = {"threads", OPTION_NUMBER, "N",
                        "Threads that draw one scene. The default is one per processor, or 1 when "
                        "scenes run in parallel",
                        .min_value = 1, .max_value = CPU_MAX_THREADS,
                        .variable = "GOLDPIPE_THREADS"},
    [OPTION_ISA] = {"isa", OPTION_CHOICE, "NAME",
                    "The instruction set, which never changes a pixel", .choice = get_isa_choice,
                    .variable = "GOLDPIPE_ISA"},
    [OPTION_SUITE] = {"suite", OPTION_DIRECTORY, "DIR",
                      "The suite's vectors directory, which is also searched for includes",
                      .variable = "GOLDPIPE_SUITE"},
    {0},
};

struct goldpipe_options cli_get_render_options(const struct cli *cli)
{
    const struct arguments *arguments = &cli->arguments;
    const struct option_value *profile = find_option(arguments, &variant_options[OPTION_PROFILE]);
    struct goldpipe_options options = {
        .strict = find_option(arguments, &render_option_table[OPTION_STRICT]) != NULL,
        .threads = get_option_number(arguments, &machine_options[OPTION_THREADS], 0),
        .isa = get_option_number(arguments, &machine_options[OPTION_ISA], GOLDPIPE_ISA_BEST),
        .reporter = cli->logger.reporter,
    };
    if (options.threads == 0)
        options.threads = cpu_count_processors();
    if (profile != NULL)
        options.profile = GOLDPIPE_HARDWARE + profile->numbers[0];
    for (const struct option_value *value = NULL;
         (value = find_next_option(arguments, &render_option_table[OPTION_DEVIATION], value)) !=
         NULL;)
        goldpipe_rule_set_add(&options.deviations, value->numbers[0]);
    return options;
}

static void print_task_summary(const struct goldpipe_scene *scene)
{
    const char *summary = goldpipe_scene_get_info(scene).task_summary;
    if (summary != NULL)
        (void)fputs(summary, stderr);
}

/* `display_lists` holds uint32_t addresses. */
static enum goldpipe_status open_scene(const struct cli *cli, struct logger *logger,
                                       const char *path, const struct buffer *display_lists,
                                       const struct strings *microcodes,
                                       struct goldpipe_scene **scene)
{
    const struct arguments *arguments = &cli->arguments;
    const struct option_value *size = find_option(arguments, &capture_options[SIZE]);
    const size_t list_count = BUFFER_COUNT(display_lists, uint32_t);
    const size_t microcode_count = strings_get_count(microcodes);

    if (display_lists->failed || microcodes->items.failed)
        return log_no_memory(logger);
    if (microcode_count > 1 && microcode_count != list_count)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "there are %zu of --microcode and %zu of --dl; give one microcode, or "
                           "one for each display list",
                           microcode_count, list_count);

    const struct goldpipe_scene_options options = {
        .microcode = microcode_count == 1 ? strings_get(microcodes, 0) : NULL,
        .task_microcodes = microcode_count > 1 ? microcodes->items.data : NULL,
        .display_lists = display_lists->data,
        .display_list_count = list_count,
        .rsp = get_option_number(arguments, &capture_options[RSP], GOLDPIPE_RSP_AUTO),
        .byte_swapped = find_option(arguments, &capture_options[BYTE_SWAPPED]) != NULL,
        .width = size != NULL ? size->numbers[0] : 0,
        .height = size != NULL ? size->numbers[1] : 0,
        .has_frame = find_option(arguments, &capture_options[FRAME]) != NULL,
        .frame = get_option_number(arguments, &capture_options[FRAME], 0),
        .suite = cli->suite_directory,
    };
    TRY(goldpipe_scene_open(path, &options, logger->reporter, scene));
    print_task_summary(*scene);
    return GOLDPIPE_OK;
}

/* A save state or an RDRAM image may have any name but those of the other kinds. */
static bool is_memory_capture_path(const char *path)
{
    static const char *const extensions[] = {".vec", ".dff", ".dff.gz", ".rdp", ".rdp.gz"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (text_ends_with(path, extensions[i]))
            return false;
    }
    return true;
}

enum goldpipe_status cli_read_scene(const struct cli *cli, struct logger *logger, const char *path,
                                    bool with_microcode, struct goldpipe_scene **scene)
{
    const struct option_value *values = cli->arguments.values.data;
    struct buffer display_lists = {0};
    struct strings microcodes = {0};

    with_microcode |= is_memory_capture_path(path);
    for (size_t i = 0; i < BUFFER_COUNT(&cli->arguments.values, struct option_value); i++) {
        if (values[i].option == &capture_options[DISPLAY_LIST])
            buffer_append(&display_lists, &values[i].numbers[0], sizeof(uint32_t));
        if (values[i].option == &variant_options[OPTION_MICROCODE] && with_microcode)
            strings_add(&microcodes, values[i].text);
    }
    const enum goldpipe_status status =
        open_scene(cli, logger, path, &display_lists, &microcodes, scene);
    strings_free(&microcodes);
    buffer_free(&display_lists);
    return status;
}

static void warn_about_inapplicable_deviations(struct cli *cli)
{
    for (const struct option_value *value = NULL;
         (value = find_next_option(&cli->arguments, &render_option_table[OPTION_DEVIATION],
                                   value)) != NULL;) {
        if (goldpipe_rule_at(value->numbers[0])->system != goldpipe_scene_system(cli->scene))
            log_warning(&cli->logger, "%s is for the other console, so it changes nothing",
                        value->text);
    }
}

enum goldpipe_status cli_open_scene(struct cli *cli, const char *path)
{
    TRY(cli_read_scene(cli, &cli->logger, path, true, &cli->scene));
    warn_about_inapplicable_deviations(cli);
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(cli->scene);
    for (size_t i = 0; i < info.input_file_count; i++)
        TRY(file_guard_add(&cli->logger, &cli->inputs, info.input_files[i]));
    return file_guard_add(&cli->logger, &cli->inputs, path);
}
