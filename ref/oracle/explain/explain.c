#include "oracle/explain/explain.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/image.h"
#include "oracle/explain/format.h"
#include "oracle/io/text.h"
#include "oracle/scene/profile.h"

static enum goldpipe_status render_with_trace(const struct goldpipe_scene *scene,
                                              struct goldpipe_options options,
                                              const struct goldpipe_trace *trace, uint32_t outputs,
                                              struct goldpipe_frame *frame)
{
    struct env env;

    options.trace = trace;
    TRY(scene_init_env(scene, &options, &env));
    return scene_render_frame(scene, &env, outputs, frame);
}

struct group_counter {
    uint32_t depth, group_count;
};

static void count_open(void *user, const char *name, const struct goldpipe_place *location)
{
    struct group_counter *counter = user;
    (void)name;
    (void)location;
    counter->group_count += counter->depth++ == 0;
}

static void count_value(void *user, const struct goldpipe_value *value)
{
    (void)user;
    (void)value;
}

static void count_close(void *user)
{
    ((struct group_counter *)user)->depth--;
}

/* Reports that trace.index is out of range, with the number of vertices or triangles. */
static enum goldpipe_status report_missing_subject(const struct goldpipe_scene *scene,
                                                   struct env *env, struct goldpipe_options options,
                                                   struct goldpipe_trace trace)
{
    const bool is_vertex = trace.subject == GOLDPIPE_TRACE_VERTEX;
    const char *noun = is_vertex ? "vertex" : "triangle";
    const uint32_t index = trace.index;
    struct group_counter counter = {0};
    struct goldpipe_frame frame = {0};

    if (is_vertex && scene->kind == SCENE_RDP_DUMP) {
        logger_set_related_settings(&env->logger, GOLDPIPE_SETTING_TRACE_SUBJECT);
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "an RDP dump has no vertices; trace a triangle or a pixel");
    }
    trace.index = GOLDPIPE_TRACE_ALL;
    trace.open = count_open;
    trace.value = count_value;
    trace.close = count_close;
    trace.user = &counter;
    options.reporter = (struct goldpipe_reporter){0};
    const enum goldpipe_status status = render_with_trace(scene, options, &trace, 0, &frame);
    goldpipe_frame_free(&frame);

    if (status != GOLDPIPE_OK || counter.group_count == 0)
        return env_fail(env, GOLDPIPE_BAD_INPUT, "the frame has no %s %" PRIu32 "%s", noun, index,
                        status == GOLDPIPE_OK ? ", nor any other" : "");
    return env_fail(env, GOLDPIPE_BAD_INPUT,
                    "the frame has no %s %" PRIu32 ": it has %" PRIu32 ", numbered 0 to %" PRIu32,
                    noun, index, counter.group_count, counter.group_count - 1);
}

/* The last colour that a fragment or a clear stored. False if none did. */
static bool find_last_stored_color(const struct tree *tree, struct goldpipe_value *stored)
{
    for (size_t i = tree_get_node_count(tree); i-- > 0;) {
        const struct trace_node node = tree_get_node(tree, i);
        if (!node.is_group && node.depth == 1 && strcmp(node.value.name, "stored") == 0) {
            *stored = node.value;
            return true;
        }
    }
    return false;
}

/* Appends the pixel's final colour, with a note if it differs from the last stored colour. */
static enum goldpipe_status append_final_color(struct env *env, const struct goldpipe_trace *query,
                                               const struct goldpipe_image *image,
                                               struct tree *tree)
{
    if (query->x >= image->width || query->y >= image->height)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "pixel %" PRIu32 ",%" PRIu32 " is outside the image, which is %" PRIu32
                        "x%" PRIu32 " with 0,0 at its top left",
                        query->x, query->y, image->width, image->height);

    const uint8_t *pixel = image_get_pixel(image, query->x, query->y);
    const struct goldpipe_value final = {"final color", GOLDPIPE_RGBA, 3,
                                         .raw = {pixel[0], pixel[1], pixel[2]}};
    struct goldpipe_value stored;
    struct goldpipe_value note = {"note", GOLDPIPE_TEXT};
    char name[48];

    if (!find_last_stored_color(tree, &stored))
        note.text = "nothing in this frame stored a colour here";
    else if (memcmp(stored.raw, final.raw, 3 * sizeof *final.raw) != 0)
        note.text = "the image differs from the last colour stored, so its memory or format "
                    "changed afterwards";
    (void)snprintf(name, sizeof name, "pixel %" PRIu32 ",%" PRIu32, query->x, query->y);
    tree_open(tree, name, NULL);
    if (note.text != NULL)
        tree_add(tree, &note);
    tree_add(tree, &final);
    tree_close(tree);
    return GOLDPIPE_OK;
}

enum goldpipe_status explain_subject(const struct goldpipe_scene *scene,
                                     const struct goldpipe_options *options,
                                     const struct goldpipe_trace *query,
                                     struct explanation *explanation)
{
    const bool is_pixel = query->subject == GOLDPIPE_TRACE_PIXEL;
    struct tree *tree = &explanation->tree;
    struct goldpipe_frame frame = {0};

    *explanation = (struct explanation){0};
    TRY(scene_resolve_profile(scene, options, GOLDPIPE_OUTPUT_COLOR, &explanation->options));

    struct env env = env_create_minimal(explanation->options.reporter, scene->path);
    struct goldpipe_trace trace = tree_create_recorder(tree);
    trace.subject = query->subject;
    trace.x = query->x;
    trace.y = query->y;
    trace.index = query->index;
    trace.stop = query->stop;
    trace.last_draw = query->last_draw;
    TRY(render_with_trace(scene, explanation->options, &trace, is_pixel ? GOLDPIPE_OUTPUT_COLOR : 0,
                          &frame));

    const enum goldpipe_status status =
        is_pixel ? append_final_color(&env, query, &frame.planes[GOLDPIPE_COLOR], tree)
                 : GOLDPIPE_OK;
    goldpipe_frame_free(&frame);
    TRY(status);
    TRY(tree_get_status(&env.logger, tree));
    return tree_get_node_count(tree) > 0
               ? GOLDPIPE_OK
               : report_missing_subject(scene, &env, explanation->options, trace);
}

void explain_add_rules(struct buffer *out, const struct goldpipe_options *options)
{
    const char *separator = " with ";

    text_add(out, goldpipe_profile_name(options->profile));
    for (size_t rule_index = 0; rule_index < goldpipe_rule_count(); rule_index++) {
        if (goldpipe_rule_set_has(&options->deviations, rule_index)) {
            buffer_printf(out, "%s%s", separator, goldpipe_rule_at(rule_index)->name);
            separator = " and ";
        }
    }
}

void explain_add_heading(struct buffer *out, const struct goldpipe_scene *scene,
                         const struct goldpipe_options *options)
{
    if (scene->frame_count > 1)
        buffer_printf(out, "frame %" PRIu32 ", ", scene->frame);
    if (goldpipe_scene_get_info(scene).microcode != NULL)
        buffer_printf(out, "microcode %s, ", goldpipe_scene_get_info(scene).microcode);
    if (goldpipe_scene_get_info(scene).uses_interpreter)
        text_add(out, "RSP interpreter, ");
    text_add(out, "profile ");
    explain_add_rules(out, options);
    text_add(out, "\n");
}

void explanation_add_text(struct buffer *out, const struct goldpipe_scene *scene,
                          const struct explanation *explanation)
{
    explain_add_heading(out, scene, &explanation->options);
    for (size_t i = 0; i < tree_get_node_count(&explanation->tree); i++) {
        const struct trace_node node = tree_get_node(&explanation->tree, i);
        text_add(out, node.depth == 0 ? "\n" : "");
        format_node(out, &node);
    }
}

void explain_open_json(struct json *json, const char *format, const struct goldpipe_scene *scene)
{
    json_open_object(json, NULL);
    json_put_string(json, "format", format);
    json_put_int(json, "version", EXPLAIN_JSON_VERSION);
    json_put_string(json, "scene", scene->path);
    json_put_string(json, "system", goldpipe_scene_system(scene) == GOLDPIPE_GX ? "gx" : "n64");
    json_put_string(json, "microcode", goldpipe_scene_get_info(scene).microcode);
    json_put_int(json, "frame", scene->frame);
}

void explain_put_rules(struct json *json, const struct goldpipe_options *options)
{
    json_put_string(json, "profile", goldpipe_profile_name(options->profile));
    json_open_inline_array(json, "deviations");
    for (size_t rule_index = 0; rule_index < goldpipe_rule_count(); rule_index++) {
        if (goldpipe_rule_set_has(&options->deviations, rule_index))
            json_put_string(json, NULL, goldpipe_rule_at(rule_index)->name);
    }
    json_close(json);
}

void explanation_put_json(struct json *json, const struct explanation *explanation)
{
    explain_put_rules(json, &explanation->options);
    json_open_array(json, "trace");
    format_json_tree(json, &explanation->tree);
    json_close(json);
}
