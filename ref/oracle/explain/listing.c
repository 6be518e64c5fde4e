#include "oracle/explain/listing.h"

#include <inttypes.h>
#include <string.h>

#include "oracle/explain/explain.h"
#include "oracle/explain/format.h"
#include "oracle/io/text.h"

#define LINE_WIDTH 100
#define OFFSET_WIDTH 10 /* eight digits and a gap */

struct listing {
    struct listing_options config;
    struct goldpipe_reporter reporter;
    struct tree command; /* the current command */
    uint32_t depth;      /* of the trace; it exceeds the tree's inside a hidden group */
    bool failed;
    struct buffer out, field;
    struct json json;
    size_t line_start;    /* in `out` */
    struct buffer source; /* the last vector line that was printed */
};

static bool is_diagnostic(const struct goldpipe_value *value)
{
    return value->format == GOLDPIPE_TEXT &&
           (strcmp(value->name, "warning") == 0 || strcmp(value->name, "assertion") == 0);
}

static void start_line(struct listing *listing, uint32_t indent)
{
    text_add(&listing->out, "\n");
    listing->line_start = listing->out.size;
    text_add_spaces(&listing->out, OFFSET_WIDTH + 2 * (size_t)indent);
}

/* Fields follow their group's name, and wrap at LINE_WIDTH. */
static void add_field(struct listing *listing, const struct trace_node *node, bool on_own_line)
{
    struct buffer *field = &listing->field;

    field->size = 0;
    text_add_printable(field, node->value.name);
    text_add(field, is_diagnostic(&node->value) ? ": " : "=");
    format_value(field, &node->value, true);
    if (on_own_line || listing->out.size - listing->line_start + 2 + field->size > LINE_WIDTH)
        start_line(listing, node->depth + 1);
    else
        text_add(&listing->out, "  ");
    buffer_append(&listing->out, field->data, field->size);
}

/* Appends a comment with the vector line, unless it repeats the last one. */
static void add_source(struct listing *listing, const struct goldpipe_place *location)
{
    listing->field.size = 0;
    format_short_location(&listing->field, location);
    if (strcmp(buffer_get_text(&listing->field), buffer_get_text(&listing->source)) == 0)
        return;
    listing->source.size = 0;
    text_add(&listing->source, buffer_get_text(&listing->field));
    buffer_printf(&listing->out, "# %s\n", buffer_get_text(&listing->source));
}

static void start_command(struct listing *listing, const struct trace_node *node)
{
    const struct goldpipe_place *location = &node->value.place;

    if (node->has_location && location->line > 0)
        add_source(listing, location);
    listing->line_start = listing->out.size;
    if (node->has_location && location->space != GOLDPIPE_NO_OFFSET)
        buffer_printf(&listing->out, "%08" PRIx64 "  ", location->offset);
    else
        text_add_spaces(&listing->out, OFFSET_WIDTH);
}

/* A display-list command starts with its two words, which go in a column before its name. */
static bool add_words(struct listing *listing)
{
    if (tree_get_node_count(&listing->command) < 2)
        return false;
    const struct goldpipe_value value = tree_get_node(&listing->command, 1).value;
    if (value.count != 2 || strcmp(value.name, "words") != 0)
        return false;
    buffer_printf(&listing->out, "%08" PRIx64 " %08" PRIx64 "  ", (uint64_t)value.raw[0],
                  (uint64_t)value.raw[1]);
    return true;
}

static void add_command_text(struct listing *listing)
{
    struct trace_node previous = tree_get_node(&listing->command, 0);

    start_command(listing, &previous);
    const size_t first = add_words(listing) ? 2 : 1;
    if (previous.is_group)
        text_add_printable(&listing->out, previous.value.name);
    else
        add_field(listing, &previous, false);

    for (size_t i = first; i < tree_get_node_count(&listing->command); i++) {
        const struct trace_node node = tree_get_node(&listing->command, i);
        if (node.is_group)
            start_line(listing, node.depth);

        const bool continues_line =
            previous.is_group ? node.depth == previous.depth + 1 : node.depth == previous.depth;
        if (node.is_group)
            text_add_printable(&listing->out, node.value.name);
        else
            add_field(listing, &node,
                      !continues_line || is_diagnostic(&node.value) ||
                          is_diagnostic(&previous.value));
        previous = node;
    }
    text_add(&listing->out, "\n");
}

static void flush_output(struct listing *listing)
{
    if (!listing->out.failed && listing->out.size > 0)
        listing->config.write(listing->config.user, listing->out.data, listing->out.size);
    listing->out.size = 0;
}

static void finish_command(struct listing *listing)
{
    if (tree_get_node_count(&listing->command) == 0)
        return;
    if (listing->config.json)
        format_json_tree(&listing->json, &listing->command);
    else
        add_command_text(listing);
    tree_clear(&listing->command);
    flush_output(listing);
}

static bool is_hidden(const struct listing *listing)
{
    return listing->failed || (listing->config.brief && listing->depth > 1);
}

static void handle_open(void *user, const char *name, const struct goldpipe_place *location)
{
    struct listing *listing = user;

    listing->depth++;
    if (!is_hidden(listing))
        tree_open(&listing->command, name, location);
}

static void handle_value(void *user, const struct goldpipe_value *value)
{
    struct listing *listing = user;

    if (!is_hidden(listing) || (is_diagnostic(value) && !listing->failed))
        tree_add(&listing->command, value);
    if (listing->depth == 0)
        finish_command(listing);
}

static void handle_close(void *user)
{
    struct listing *listing = user;

    if (!is_hidden(listing))
        tree_close(&listing->command);
    if (--listing->depth == 0)
        finish_command(listing);
}

/* The failing command is written before its error is reported. */
static void handle_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    struct listing *listing = user;

    if (diagnostic->severity == GOLDPIPE_ERROR) {
        finish_command(listing);
        listing->failed = true;
    }
    if (listing->reporter.report != NULL)
        listing->reporter.report(listing->reporter.user, diagnostic);
}

static enum goldpipe_status list_frame(const struct goldpipe_scene *scene,
                                       struct goldpipe_options options, struct listing *listing)
{
    const struct goldpipe_trace trace = {GOLDPIPE_TRACE_COMMANDS, .open = handle_open,
                                         .value = handle_value, .close = handle_close,
                                         .user = listing};
    struct goldpipe_frame frame;
    struct env env;

    options.trace = &trace;
    options.reporter = (struct goldpipe_reporter){handle_diagnostic, listing};
    TRY(scene_init_env(scene, &options, &env));
    TRY(scene_render_frame(scene, &env, 0, &frame));
    goldpipe_frame_free(&frame);
    env = env_create_minimal(listing->reporter, scene->path);
    if (listing->out.failed || listing->field.failed || listing->source.failed)
        return env_no_memory(&env);
    return tree_get_status(&env.logger, &listing->command);
}

enum goldpipe_status listing_write(const struct goldpipe_scene *scene,
                                   const struct goldpipe_options *options,
                                   struct listing_options config)
{
    struct goldpipe_options resolved = *options;
    struct listing listing = {.config = config, .reporter = options->reporter};

    if (resolved.profile == GOLDPIPE_PROFILE_OF_SCENE && scene->vector != NULL)
        resolved.profile = vector_get_info(scene->vector)->profile;
    if (resolved.profile == GOLDPIPE_PROFILE_OF_SCENE)
        resolved.profile = GOLDPIPE_HARDWARE;
    listing.json.out = &listing.out;
    if (config.json) {
        explain_open_json(&listing.json, "goldpipe-disassembly", scene);
        explain_put_rules(&listing.json, &resolved);
        json_open_array(&listing.json, "commands");
    } else {
        text_add(&listing.out, "# ");
        explain_add_heading(&listing.out, scene, &resolved);
    }

    const enum goldpipe_status status = list_frame(scene, resolved, &listing);
    if (config.json) {
        json_close(&listing.json);
        json_put_bool(&listing.json, "complete", status == GOLDPIPE_OK);
        json_close(&listing.json);
    }
    flush_output(&listing);
    tree_free(&listing.command);
    buffer_free(&listing.out);
    buffer_free(&listing.field);
    buffer_free(&listing.source);
    return status;
}
