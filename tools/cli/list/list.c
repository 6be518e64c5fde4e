/* goldpipe list */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <goldpipe/n64.h>

#include "core/selection.h"
#include "list/rules_page.h"
#include "oracle/io/json.h"
#include "oracle/suite/calls.h"
#include "oracle/suite/capabilities.h"
#include "oracle/vector/reference.h"

#define LIST_JSON_VERSION 1

enum { VERBOSE, JSON, MARKDOWN };
static const struct cli_option options[] = {
    [VERBOSE] = {"verbose", OPTION_FLAG, NULL, "Print every field of each item", 'v'},
    [JSON] = {"json", OPTION_FLAG, NULL, "Print every field as JSON"},
    [MARKDOWN] = {"markdown", OPTION_FLAG, NULL,
                  "Print the page on rules and deviations, or the one on calls"},
    {0},
};

/* Items with named fields, as text or as JSON. */
struct listing {
    struct cli *cli;
    struct buffer out;
    struct json json;
    bool as_json, verbose;
};

/* `summary` is all that plain text shows beside the name. */
static void open_item(struct listing *listing, const char *name, const char *summary)
{
    if (listing->as_json) {
        json_open_object(&listing->json, NULL);
        json_put_string(&listing->json, "name", name);
        return;
    }
    text_add_printable(&listing->out, name);
    if (!listing->verbose && *summary != '\0') {
        buffer_printf(&listing->out, "%*s", strlen(name) < 38 ? 40 - (int)strlen(name) : 2, "");
        text_add_printable(&listing->out, summary);
    }
    text_add(&listing->out, "\n");
}

static void close_item(struct listing *listing)
{
    if (listing->as_json)
        json_close(&listing->json);
}

/* `text` may be NULL. */
static void put_text(struct listing *listing, const char *key, const char *text)
{
    if (listing->as_json) {
        json_put_string(&listing->json, key, text);
    } else if (listing->verbose && text != NULL && *text != '\0') {
        buffer_printf(&listing->out, "    %-13s", key);
        text_add_printable(&listing->out, text);
        text_add(&listing->out, "\n");
    }
}

static void put_number(struct listing *listing, const char *key, uint32_t number)
{
    if (listing->as_json)
        json_put_int(&listing->json, key, number);
    else if (listing->verbose)
        buffer_printf(&listing->out, "    %-13s%" PRIu32 "\n", key, number);
}

static void put_words(struct listing *listing, const char *key, const char *const *words,
                      size_t count)
{
    if (listing->as_json) {
        json_open_inline_array(&listing->json, key);
        for (size_t i = 0; i < count; i++)
            json_put_string(&listing->json, NULL, words[i]);
        json_close(&listing->json);
        return;
    }
    struct buffer line = {0};
    for (size_t i = 0; i < count; i++)
        buffer_printf(&line, "%s%s", i > 0 ? " " : "", words[i]);
    put_text(listing, key, buffer_get_text(&line));
    listing->out.failed |= line.failed;
    buffer_free(&line);
}

static enum goldpipe_status list_vector(struct listing *listing, const struct suite_entry *entry)
{
    struct goldpipe_scene *scene;
    TRY(cli_open_vector(listing->cli, entry, listing->cli->logger.reporter, &scene));

    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    open_item(listing, entry->name, info.description);
    put_text(listing, "description", info.description);
    put_text(listing, "file", entry->path);
    put_text(listing, "system", get_system_capability(info.system));
    put_number(listing, "width", info.width);
    put_number(listing, "height", info.height);
    put_text(listing, "profile", goldpipe_profile_name(info.profile));
    put_words(listing, "microcodes", info.microcodes, info.microcode_count);
    put_words(listing, "needs", info.capabilities, info.capability_count);
    put_text(listing, "disputed", info.disputed);
    put_number(listing, "expectations", (uint32_t)info.expectation_count);
    close_item(listing);
    goldpipe_scene_close(scene);
    return GOLDPIPE_OK;
}

static enum goldpipe_status list_vectors(struct listing *listing)
{
    struct suite suite;
    const enum goldpipe_status status = cli_select_scenes(listing->cli, 1, 0, &suite);
    for (size_t i = 0; status == GOLDPIPE_OK && i < suite.count; i++) {
        if (list_vector(listing, &suite.entries[i]) != GOLDPIPE_OK)
            listing->cli->exit_status = EXIT_BAD_INPUT;
    }
    suite_free(&suite);
    return status;
}

static void list_rule_table(struct listing *listing, bool lists_profile_rules)
{
    static const char *const kinds[] = {"profile rule", "deviation", "disputed"};
    for (size_t i = 0; i < goldpipe_rule_count(); i++) {
        const struct goldpipe_rule *rule = goldpipe_rule_at(i);
        if ((rule->kind == GOLDPIPE_PROFILE_RULE) != lists_profile_rules)
            continue;
        open_item(listing, rule->name, rule->when_on);
        put_text(listing, "system", get_system_capability(rule->system));
        put_text(listing, "kind", kinds[rule->kind]);
        put_text(listing, lists_profile_rules ? "documented" : "mistake", rule->when_on);
        put_text(listing, lists_profile_rules ? "hardware" : "rule", rule->when_off);
        put_text(listing, "evidence", rule->evidence);
        close_item(listing);
    }
}

/* Always verbose, because a profile rule is only meaningful with both profiles' behavior. */
static enum goldpipe_status list_rules(struct listing *listing)
{
    const bool verbose = listing->verbose;
    listing->verbose = true;
    list_rule_table(listing, true);
    listing->verbose = verbose;
    return GOLDPIPE_OK;
}

static enum goldpipe_status list_deviations(struct listing *listing)
{
    list_rule_table(listing, false);
    return GOLDPIPE_OK;
}

static enum goldpipe_status list_microcodes(struct listing *listing)
{
    struct goldpipe_microcode microcode;
    for (size_t i = 0; goldpipe_microcode_at(i, &microcode); i++) {
        static const char *const encodings[] = {"Fast3D", "F3DEX_GBI", "F3DEX_GBI_2"};
        char summary[128];
        (void)snprintf(summary, sizeof summary, "%" PRIu32 " vertices; %s", microcode.vertex_slots,
                       microcode.summary);
        open_item(listing, microcode.name, summary);
        put_text(listing, "description", summary);
        put_text(listing, "release", microcode.release);
        put_text(listing, "encoding", encodings[microcode.encoding]);
        put_number(listing, "vertices", microcode.vertex_slots);
        put_number(listing, "clip_ratio", microcode.clip_ratio);
        close_item(listing);
    }
    return GOLDPIPE_OK;
}

static void list_call(void *user, const struct call_summary *call)
{
    struct listing *listing = user;
    open_item(listing, call->name, call->parameters);
    put_text(listing, "system", get_system_capability(call->system));
    put_text(listing, "group", call->group);
    put_text(listing, "parameters", call->parameters);
    put_text(listing, "result", call->result);
    put_text(listing, "aliases", call->aliases);
    put_text(listing, "needs", call->capabilities);
    put_text(listing, "note", call->note);
    close_item(listing);
}

static enum goldpipe_status list_calls(struct listing *listing)
{
    visit_calls(list_call, listing);
    return GOLDPIPE_OK;
}

static const struct {
    const char *name;
    enum goldpipe_status (*list)(struct listing *listing);
    void (*add_page)(struct buffer *out);
} topics[] = {
    {"vectors", list_vectors},
    {"rules", list_rules, rules_page_add},
    {"deviations", list_deviations, rules_page_add},
    {"microcodes", list_microcodes},
    {"calls", list_calls, write_call_reference},
    {0},
};
enum { TOPIC_VECTORS, TOPIC_CALLS = 4 };

static const char *get_topic_choice(size_t index)
{
    return topics[index].name;
}

static enum goldpipe_status list_topics(struct listing *listing, uint32_t first, uint32_t end)
{
    if (listing->as_json) {
        json_open_object(&listing->json, NULL);
        json_put_string(&listing->json, "format", "goldpipe list");
        json_put_int(&listing->json, "version", LIST_JSON_VERSION);
    }
    for (uint32_t topic = first; topic < end; topic++) {
        if (listing->as_json)
            json_open_array(&listing->json, topics[topic].name);
        else if (end - first > 1)
            buffer_printf(&listing->out, "%s# %s\n", topic > first ? "\n" : "", topics[topic].name);
        TRY(topics[topic].list(listing));
        close_item(listing);
    }
    close_item(listing);
    return GOLDPIPE_OK;
}

static enum goldpipe_status run_list(struct cli *cli)
{
    const char *name = cli_get_operand(cli, 0);
    uint32_t topic = TOPIC_VECTORS;
    if (name != NULL)
        TRY(find_choice(&cli->logger, "list", get_topic_choice, name, strlen(name), &topic));
    if (topic != TOPIC_VECTORS && cli_get_operand(cli, 1) != NULL)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT, "only 'list vectors' takes a PATH");

    struct listing listing = {
        .cli = cli,
        .json = {.out = &listing.out},
        .as_json = find_option(&cli->arguments, &options[JSON]) != NULL,
        .verbose = find_option(&cli->arguments, &options[VERBOSE]) != NULL,
    };
    const bool as_page = find_option(&cli->arguments, &options[MARKDOWN]) != NULL;
    enum goldpipe_status status = GOLDPIPE_OK;
    if (as_page && topics[topic].add_page == NULL)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                           "--markdown goes with rules, deviations or calls");
    if (as_page)
        topics[topic].add_page(&listing.out);
    else
        status = list_topics(&listing, topic, name != NULL ? topic + 1 : TOPIC_CALLS);
    if (status == GOLDPIPE_OK)
        return cli_print(cli, &listing.out);
    buffer_free(&listing.out);
    return status;
}

const struct command list_command = {
    .name = "list",
    .usage = "[vectors [PATH...]]\nrules|deviations|microcodes|calls",
    .summary = "List vectors, rules, deviations, microcodes or calls",
    .description =
        "Without a topic it lists everything except the calls. Rules are where the profiles "
        "differ. Deviations are errors that backends make, for --deviation and for "
        "baselines. Calls are what a vector may use.\n" SUITE_PATHS_HELP,
    .options = {options, selection_options, &machine_options[OPTION_SUITE]},
    .max_operands = SIZE_MAX,
    .run = run_list,
    .examples = {{"The palette vectors, with the capabilities that each needs",
                  "goldpipe list vectors '*tlut*' --verbose"}},
    .first_operand = get_topic_choice,
};
