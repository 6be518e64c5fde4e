/* goldpipe explain */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/scene_options.h"
#include "oracle/explain/diff.h"
#include "oracle/explain/views.h"
#include "oracle/io/image_file.h"

#define PROFILE_COUNT 2

static const char *get_view_choice(size_t index)
{
    return get_view(index) != NULL ? get_view(index)->name : NULL;
}

static const char *get_against_choice(size_t index)
{
    return index < PROFILE_COUNT ? get_profile_choice(index)
                                 : get_rule_choice(index - PROFILE_COUNT);
}

enum {
    PIXEL,
    VERTEX,
    TRIANGLE,
    VIEW,
    QUERY_COUNT,
    AGAINST = QUERY_COUNT,
    STOP_AFTER,
    OUTPUT,
    JSON
};

static const struct cli_option options[] = {
    [PIXEL] = {"pixel", OPTION_NUMBER, "X,Y",
               "Every fragment that touched this pixel, counted from the top left"},
    [VERTEX] = {"vertex", OPTION_NUMBER, "N",
                "Every processing step of this vertex. The frame's first is 0",
                .max_value = GOLDPIPE_TRACE_ALL - 1},
    [TRIANGLE] = {"triangle", OPTION_NUMBER, "N",
                  "The result of this triangle, with the reason. The frame's first is 0",
                  .max_value = GOLDPIPE_TRACE_ALL - 1},
    [VIEW] = {"view", OPTION_TEXT, "NAME[:INDEX]",
              "Draw what the stages computed, and print a legend: texcoord:N, bump-offset, "
              "handedness, palette-index:N, depth, overdraw, draw-number, stage:N, rejection-box, "
              "tmem, texture:N or color"},
    [AGAINST] = {"against", OPTION_CHOICE, "NAME",
                 "Explain it again under this profile or deviation, and show the differences",
                 .choice = get_against_choice},
    [STOP_AFTER] = {"stop-after", OPTION_NUMBER, "N",
                    "Omit every draw after draw N. The frame's first is 0"},
    [OUTPUT] = {"output", OPTION_FILE, "FILE", "Where to write the view, as a PNG", 'o'},
    [JSON] = {"json", OPTION_FLAG, NULL, "Write JSON instead of text"},
    {0},
};

static const struct option_value *find_explain_option(const struct cli *cli, int option)
{
    return find_option(&cli->arguments, &options[option]);
}

/* --stop-after with only -o selects the colour view. */
static enum goldpipe_status select_query(struct cli *cli, int *query)
{
    *query = QUERY_COUNT;
    for (int option = 0; option < QUERY_COUNT; option++) {
        if (find_explain_option(cli, option) != NULL && *query != QUERY_COUNT)
            return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                               "--%s and --%s are mutually exclusive", options[*query].name,
                               options[option].name);
        *query = find_explain_option(cli, option) != NULL ? option : *query;
    }
    if (*query == QUERY_COUNT && find_explain_option(cli, STOP_AFTER) == NULL)
        return log_failure(
            &cli->logger, GOLDPIPE_BAD_INPUT,
            "one of these is required: --pixel X,Y, --vertex N, --triangle N or --view NAME");
    *query = *query == QUERY_COUNT ? VIEW : *query;

    if (*query == VIEW && find_explain_option(cli, OUTPUT) == NULL)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT, "a view is an image; add -o OUT.png");
    if (*query != VIEW && find_explain_option(cli, OUTPUT) != NULL)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                           "-o is for --view; an explanation goes to standard output");
    if (*query == VIEW && find_explain_option(cli, AGAINST) != NULL)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                           "--against compares values; draw a second view with --profile or "
                           "--deviation instead");
    return GOLDPIPE_OK;
}

static enum goldpipe_status parse_view(struct cli *cli, const struct view **view, uint32_t *index)
{
    const char *text =
        find_explain_option(cli, VIEW) != NULL ? find_explain_option(cli, VIEW)->text : "color";
    const size_t length = strcspn(text, ":");
    uint32_t view_table_index = 0;

    TRY(find_choice(&cli->logger, "--view", get_view_choice, text, length, &view_table_index));
    *view = get_view(view_table_index);
    *index = 0;
    if (text[length] == '\0')
        return GOLDPIPE_OK;

    const char *digits = text + length + 1;
    if (*digits == '\0' || strlen(digits) > 6 || digits[strspn(digits, "0123456789")] != '\0')
        return log_failure(
            &cli->logger, GOLDPIPE_BAD_INPUT,
            "--view takes an index of at most 6 digits after the colon, as in '%s:0', not '%s'",
            (*view)->name, digits);
    *index = (uint32_t)strtoul(digits, NULL, 10);
    return GOLDPIPE_OK;
}

static void describe_view(const struct cli *cli, const struct view *view,
                          const struct goldpipe_trace *request, const struct goldpipe_image *image,
                          struct buffer *out)
{
    const struct view_description *description =
        &view->by_system[goldpipe_scene_system(cli->scene)];

    if (find_explain_option(cli, JSON) != NULL) {
        struct json json = {.out = out};
        explain_open_json(&json, "goldpipe-view", cli->scene);
        json_put_string(&json, "view", view->name);
        json_put_int(&json, "index", request->view_index);
        json_put_string(&json, "file", find_explain_option(cli, OUTPUT)->text);
        json_put_int(&json, "width", image->width);
        json_put_int(&json, "height", image->height);
        json_put_string(&json, "legend", description->legend);
        json_close(&json);
        return;
    }
    text_add_printable(out, find_explain_option(cli, OUTPUT)->text);
    buffer_printf(out, ": %s", view->name);
    if (description->index_name != NULL)
        buffer_printf(out, " (%s %" PRIu32 ")", description->index_name, request->view_index);
    if (request->stop)
        buffer_printf(out, " after draw %" PRIu32, request->last_draw);
    buffer_printf(out, ", %" PRIu32 "x%" PRIu32 "\n", image->width, image->height);
    for (const char *line = description->legend; *line != '\0'; line += strcspn(line, "\n") + 1)
        buffer_printf(out, "  %.*s\n", (int)strcspn(line, "\n"), line);
}

static enum goldpipe_status show_view(struct cli *cli, struct goldpipe_trace request)
{
    const struct goldpipe_options render_options = cli_get_render_options(cli);
    const char *path = find_explain_option(cli, OUTPUT)->text;
    const struct view *view;
    struct goldpipe_image image;
    struct buffer out = {0};

    TRY(parse_view(cli, &view, &request.view_index));
    TRY(view_draw(cli->scene, &render_options, view, request, &image));
    const enum goldpipe_status status = cli_write_png(
        cli, path, &image, view->id == GOLDPIPE_VIEW_TEXTURE ? GOLDPIPE_PNG_ALPHA : 0);
    if (status == GOLDPIPE_OK && strcmp(path, "/dev/stdout") != 0)
        describe_view(cli, view, &request, &image, &out);
    goldpipe_image_free(&image);
    TRY(status);
    return cli_print(cli, &out);
}

static enum goldpipe_status explain_against(struct cli *cli, const struct goldpipe_trace *query,
                                            struct explanation sides[2])
{
    const uint32_t choice = find_explain_option(cli, AGAINST)->numbers[0];
    const struct goldpipe_options render_options = cli_get_render_options(cli);
    const struct diff_target target =
        choice < PROFILE_COUNT ? (struct diff_target){.profile = GOLDPIPE_HARDWARE + choice}
                               : (struct diff_target){.rule_index = choice - PROFILE_COUNT};

    if (choice < PROFILE_COUNT && render_options.profile == target.profile)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                           "--profile and --against both name '%s'", get_against_choice(choice));
    return explain_both_sides(cli->scene, render_options, query, target, sides);
}

static void describe_explanation(const struct cli *cli, const struct explanation sides[2],
                                 struct buffer *out)
{
    const bool is_diff = find_explain_option(cli, AGAINST) != NULL;
    struct json json = {.out = out};

    if (find_explain_option(cli, JSON) == NULL) {
        (is_diff ? diff_add_text : explanation_add_text)(out, cli->scene, sides);
        return;
    }
    explain_open_json(&json, "goldpipe-explanation", cli->scene);
    explanation_put_json(&json, &sides[0]);
    if (is_diff)
        diff_put_json(&json, sides);
    json_close(&json);
}

static enum goldpipe_status show_explanation(struct cli *cli, const struct goldpipe_trace *query)
{
    const struct goldpipe_options render_options = cli_get_render_options(cli);
    struct explanation sides[2] = {0};
    struct buffer out = {0};
    const enum goldpipe_status status =
        find_explain_option(cli, AGAINST) != NULL
            ? explain_against(cli, query, sides)
            : explain_subject(cli->scene, &render_options, query, &sides[0]);

    if (status == GOLDPIPE_OK)
        describe_explanation(cli, sides, &out);
    tree_free(&sides[0].tree);
    tree_free(&sides[1].tree);
    TRY(status);
    return cli_print(cli, &out);
}

static enum goldpipe_status run_explain(struct cli *cli)
{
    static const enum goldpipe_subject subjects[] = {[PIXEL] = GOLDPIPE_TRACE_PIXEL,
                                                     [VERTEX] = GOLDPIPE_TRACE_VERTEX,
                                                     [TRIANGLE] = GOLDPIPE_TRACE_TRIANGLE};
    struct goldpipe_trace request = {
        .stop = find_explain_option(cli, STOP_AFTER) != NULL,
        .last_draw = get_option_number(&cli->arguments, &options[STOP_AFTER], 0),
    };
    int query;

    TRY(select_query(cli, &query));
    TRY(cli_open_scene(cli, cli_get_operand(cli, 0)));
    if (query == VIEW)
        return show_view(cli, request);

    const uint32_t *numbers = find_explain_option(cli, query)->numbers;
    request.subject = subjects[query];
    if (query == PIXEL) {
        request.x = numbers[0];
        request.y = numbers[1];
    } else {
        request.index = numbers[0];
    }
    return show_explanation(cli, &request);
}

const struct command explain_command = {
    .name = "explain",
    .usage = "SCENE --pixel X,Y\nSCENE --vertex N\nSCENE --triangle N\nSCENE --view NAME[:INDEX] "
             "-o OUT.png",
    .summary = "Show every value behind a pixel, a vertex or a triangle",
    .description =
        "The values are those that the stages computed while they drew the scene. Fixed-point "
        "values appear in decimal and raw. A pixel's explanation ends with its final colour.\n"
        "Draws, vertices and triangles are numbered from 0 in the order that the frame submits "
        "them, and 'goldpipe disasm' shows the numbers. On the N64 a draw is one RDP primitive.",
    .options = {options, SCENE_OPTIONS},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_explain,
    .examples =
        {
            {"Why a pixel has its colour", "goldpipe explain game.dff --pixel 320,240"},
            {"Why a triangle has vanished",
             "goldpipe explain rdram.bin --microcode F3DLX.Rej --dl 0xb50 --triangle 3"},
            {"What a deviation does to a vertex",
             "goldpipe explain emboss.vec --vertex 4 --against bump-handedness"},
            {"Where the bump basis is mirrored",
             "goldpipe explain game.dff --view handedness -o handedness.png"},
            {"The frame as it stood after draw 12",
             "goldpipe explain game.dff --stop-after 12 -o partial.png"},
        },
};
