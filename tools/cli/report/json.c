/* Writes and parses results as JSON. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "oracle/io/json.h"
#include "report/formats.h"

#define RESULTS_FORMAT "goldpipe results"

static const char *const text_keys[RESULT_TEXT_COUNT] = {
    [TEXT_NAME] = "name",
    [TEXT_MESSAGE] = "message",
    [TEXT_DESCRIPTION] = "description",
    [TEXT_SCENE] = "scene",
    [TEXT_IMAGE_PATH] = "picture",
    [TEXT_MICROCODE] = "microcode",
    [TEXT_PROFILE] = "profile",
    [TEXT_COMPARED_AS] = "compared_as",
    [TEXT_DIAGNOSIS] = "diagnosis",
    [TEXT_FAILS_AS] = "fails_as",
    [TEXT_BASELINE] = "baseline",
    [TEXT_DIRECTORY] = "directory",
    [TEXT_COMMAND] = "command",
    [TEXT_EXPLAIN_COMMAND] = "explain_command",
    [TEXT_EXPLANATION] = "explanation",
    [TEXT_GEOMETRY_TRACE] = "geometry_trace",
    [TEXT_GEOMETRY_COMMAND] = "geometry_command",
    [TEXT_LOG] = "log",
    [TEXT_FIRST_PNG + RESULT_IMAGE_EXPECTED] = "expected_png",
    [TEXT_FIRST_PNG + RESULT_IMAGE_ACTUAL] = "actual_png",
    [TEXT_FIRST_PNG + RESULT_IMAGE_DIFFERENCE] = "difference_png",
    [TEXT_FIRST_PNG + RESULT_IMAGE_CLASSES] = "counted_png",
};

static const char *const comparison_keys[COMPARISON_FIELD_COUNT] = {
    [COMPARISON_AGAINST] = "against",
    [COMPARISON_PIXEL_DIFF] = "pixel_diff",
    [COMPARISON_GEOMETRY_DIFF] = "geometry_diff",
    [COMPARISON_GEOMETRY_COMMAND] = "geometry_command",
};

static const char *const list_keys[RESULT_LIST_COUNT] = {
    [LIST_FAULTS] = "faults",
    [LIST_MUTATIONS] = "mutations",
    [LIST_SUSPECTS] = "suspects",
};

static void put_color(struct json *json, const char *key, uint32_t color)
{
    char text[16];
    (void)snprintf(text, sizeof text, "#%06" PRIx32, color);
    json_put_string(json, key, text);
}

static void put_pixels(struct json *json, const struct result *result)
{
    static const uint32_t zero_counts[GOLDPIPE_PIXEL_CLASSES];
    if (memcmp(result->counts, zero_counts, sizeof zero_counts) == 0)
        return;
    json_open_object(json, "pixels");
    for (enum goldpipe_pixel_class kind = 0; kind < GOLDPIPE_PIXEL_CLASSES; kind++) {
        if (result->counts[kind] > 0)
            json_put_int(json, goldpipe_pixel_class_name(kind), result->counts[kind]);
    }
    json_close(json);

    if (result->counts[GOLDPIPE_PIXEL_WRONG] == 0)
        return;
    json_open_object(json, "worst");
    json_put_int(json, "x", result->worst.x);
    json_put_int(json, "y", result->worst.y);
    put_color(json, "found", result->worst.found);
    put_color(json, "low", result->worst.low);
    put_color(json, "high", result->worst.high);
    json_close(json);
}

static void put_comparisons(struct json *json, const struct strings *comparisons)
{
    const size_t count = strings_get_count(comparisons) / COMPARISON_FIELD_COUNT;
    if (count == 0)
        return;
    json_open_array(json, "comparisons");
    for (size_t i = 0; i < count; i++) {
        json_open_object(json, NULL);
        for (size_t field = 0; field < COMPARISON_FIELD_COUNT; field++)
            json_put_string(json, comparison_keys[field],
                            strings_get(comparisons, i * COMPARISON_FIELD_COUNT + field));
        json_close(json);
    }
    json_close(json);
}

static void put_strings(struct json *json, const char *key, const struct strings *list)
{
    if (strings_get_count(list) == 0)
        return;
    json_open_inline_array(json, key);
    for (size_t i = 0; i < strings_get_count(list); i++)
        json_put_string(json, NULL, strings_get(list, i));
    json_close(json);
}

static void put_diagnosis(struct json *json, const struct result *result)
{
    const struct result_draw *draws = result->draws.data;

    put_strings(json, "causes", &result->causes);
    for (enum result_list list = 0; list < RESULT_LIST_COUNT; list++)
        put_strings(json, list_keys[list], &result->lists[list]);
    if (result->is_confirmed)
        json_put_bool(json, "confirmed", true);
    if (result->draws.size == 0)
        return;
    json_open_inline_array(json, "draws");
    for (size_t i = 0; i < BUFFER_COUNT(&result->draws, struct result_draw); i++) {
        json_open_object(json, NULL);
        json_put_int(json, "draw", draws[i].number);
        json_put_int(json, "wrong", draws[i].wrong_count);
        json_close(json);
    }
    json_close(json);
}

static void put_faults(struct json *json, const struct results *results)
{
    struct buffer faults = {0};

    fault_list_create(results, &faults);
    json_open_array(json, "faults");
    for (size_t i = 0; i < BUFFER_COUNT(&faults, struct fault); i++) {
        const struct fault *fault = (const struct fault *)faults.data + i;
        json_open_object(json, NULL);
        json_put_string(json, "summary", fault->summary);
        json_put_bool(json, "confirmed", fault->is_confirmed);
        json_open_inline_array(json, "cases");
        for (size_t k = 0; k < fault_get_case_count(fault); k++)
            json_put_string(json, NULL,
                            result_get_text(fault_get_case(fault, results, k), TEXT_NAME));
        json_close(json);
        json_close(json);
    }
    json_close(json);
    json->out->failed |= faults.failed;
    fault_list_free(&faults);
}

static void put_result(struct json *json, const struct result *result)
{
    json_open_object(json, NULL);
    json_put_string(json, text_keys[TEXT_NAME], result_get_text(result, TEXT_NAME));
    json_put_string(json, "status", result_get_status_name(result->status));
    json_put_string(json, "outcome", result_get_status_name(result->outcome));
    put_pixels(json, result);
    put_comparisons(json, &result->comparisons);
    put_diagnosis(json, result);
    for (enum result_field field = TEXT_NAME + 1; field < RESULT_TEXT_COUNT; field++) {
        if (*result_get_text(result, field) != '\0')
            json_put_string(json, text_keys[field], result_get_text(result, field));
    }
    json_close(json);
}

void results_add_json(struct buffer *out, const struct results *results)
{
    struct json json = {.out = out};
    json_open_object(&json, NULL);
    json_put_string(&json, "format", RESULTS_FORMAT);
    json_put_int(&json, "version", RESULTS_VERSION);
    json_put_string(&json, "goldpipe", goldpipe_version());
    json_put_string(&json, "command", results->command.data);
    json_put_string(&json, "settings", results->settings.data);
    json_put_int(&json, "shard", results->shard);
    json_put_int(&json, "shards", results->shard_count);
    json_put_bool(&json, "whole_suite", results->whole);

    json_open_object(&json, "summary");
    for (enum result_status status = 0; status < RESULT_STATUS_COUNT; status++)
        json_put_int(&json, result_get_status_name(status),
                     (int64_t)results_count_with_status(results, status));
    json_close(&json);
    json_open_object(&json, "legend");
    for (enum goldpipe_pixel_class kind = 0; kind < GOLDPIPE_PIXEL_CLASSES; kind++)
        put_color(&json, goldpipe_pixel_class_name(kind), result_get_class_color(kind));
    json_close(&json);

    put_faults(&json, results);
    json_open_array(&json, "results");
    for (size_t i = 0; i < results_get_count(results); i++)
        put_result(&json, results_get(results, i));
    json_close(&json);
    json_close(&json);
}

/* Records the first key that is missing or invalid. */
struct reader {
    const char *invalid_key;
};

static void validate_member(struct reader *reader, bool is_valid, const char *key)
{
    if (!is_valid && reader->invalid_key == NULL)
        reader->invalid_key = key;
}

static const char *get_text(struct reader *reader, const json_t *object, const char *key,
                            bool required)
{
    const json_t *value = json_object_get(object, key);
    validate_member(reader, json_is_string(value) || (value == NULL && !required), key);
    return json_is_string(value) ? json_string_value(value) : "";
}

/* An absent number is 0. */
static uint32_t get_number(struct reader *reader, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    const json_int_t number = json_integer_value(value);
    validate_member(reader, (value == NULL || json_is_integer(value)) && number == (uint32_t)number,
                    key);
    return (uint32_t)number;
}

static uint32_t get_color(struct reader *reader, const json_t *object, const char *key)
{
    const char *text = get_text(reader, object, key, true);
    const bool valid =
        strlen(text) == 7 && *text == '#' && strspn(text + 1, "0123456789abcdef") == 6;
    validate_member(reader, valid, key);
    return valid ? (uint32_t)strtoul(text + 1, NULL, 16) : 0;
}

static enum result_status get_status(struct reader *reader, const json_t *object, const char *key)
{
    const char *name = get_text(reader, object, key, true);
    for (enum result_status status = 0; status < RESULT_STATUS_COUNT; status++) {
        if (strcmp(name, result_get_status_name(status)) == 0)
            return status;
    }
    validate_member(reader, false, key);
    return RESULT_ERROR;
}

static void get_strings(struct reader *reader, const json_t *object, const char *key,
                        struct strings *list)
{
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        validate_member(reader, text != NULL, key);
        strings_add(list, text != NULL ? text : "");
    }
}

static void get_diagnosis(struct reader *reader, const json_t *object, struct result *result)
{
    const json_t *draws = json_object_get(object, "draws");

    get_strings(reader, object, "causes", &result->causes);
    for (enum result_list list = 0; list < RESULT_LIST_COUNT; list++)
        get_strings(reader, object, list_keys[list], &result->lists[list]);
    result->is_confirmed = json_is_true(json_object_get(object, "confirmed"));
    for (size_t i = 0; i < json_array_size(draws); i++) {
        const struct result_draw draw = {get_number(reader, json_array_get(draws, i), "draw"),
                                         get_number(reader, json_array_get(draws, i), "wrong")};
        buffer_append(&result->draws, &draw, sizeof draw);
    }
}

static void get_result(struct reader *reader, const json_t *object, struct result *result)
{
    for (enum result_field field = 0; field < RESULT_TEXT_COUNT; field++) {
        const char *value = get_text(reader, object, text_keys[field], field == TEXT_NAME);
        if (*value != '\0')
            text_add(&result->texts[field], value);
    }
    result->status = get_status(reader, object, "status");
    result->outcome = get_status(reader, object, "outcome");

    const json_t *comparisons = json_object_get(object, "comparisons");
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        for (size_t field = 0; field < COMPARISON_FIELD_COUNT; field++)
            strings_add(&result->comparisons, get_text(reader, json_array_get(comparisons, i),
                                                       comparison_keys[field], true));
    }
    get_diagnosis(reader, object, result);
    for (enum goldpipe_pixel_class kind = 0; kind < GOLDPIPE_PIXEL_CLASSES; kind++)
        result->counts[kind] =
            get_number(reader, json_object_get(object, "pixels"), goldpipe_pixel_class_name(kind));
    if (result->counts[GOLDPIPE_PIXEL_WRONG] > 0) {
        const json_t *worst = json_object_get(object, "worst");
        result->worst.x = get_number(reader, worst, "x");
        result->worst.y = get_number(reader, worst, "y");
        result->worst.found = get_color(reader, worst, "found");
        result->worst.low = get_color(reader, worst, "low");
        result->worst.high = get_color(reader, worst, "high");
    }
}

static enum goldpipe_status get_results(struct logger *logger, const json_t *root,
                                        struct results *results)
{
    struct reader reader = {0};
    if (strcmp(get_text(&reader, root, "format", true), RESULTS_FORMAT) != 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "this is not what --json of run or check writes");
    const uint32_t version = get_number(&reader, root, "version");
    if (version > RESULTS_VERSION)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the results are version %" PRIu32 ", and this goldpipe reads up to %d",
                           version, RESULTS_VERSION);
    validate_member(&reader, version > 0, "version");

    text_add(&results->command, get_text(&reader, root, "command", true));
    text_add(&results->settings, get_text(&reader, root, "settings", true));
    results->shard = get_number(&reader, root, "shard");
    results->shard_count = get_number(&reader, root, "shards");
    results->whole = json_is_true(json_object_get(root, "whole_suite"));
    validate_member(&reader, results->shard >= 1 && results->shard <= results->shard_count,
                    "shard");

    const json_t *items = json_object_get(root, "results");
    validate_member(&reader, json_is_array(items), "results");
    for (size_t i = 0; i < json_array_size(items) && reader.invalid_key == NULL; i++) {
        struct result *result = BUFFER_ADD(&results->items, struct result);
        if (result != NULL)
            get_result(&reader, json_array_get(items, i), result);
        if (result == NULL || result_is_out_of_memory(result))
            return log_no_memory(logger);
    }
    if (reader.invalid_key != NULL)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "the member \"%s\" is missing or invalid",
                           reader.invalid_key);
    if (results->command.failed || results->settings.failed)
        return log_no_memory(logger);
    return GOLDPIPE_OK;
}

/* When an allocation fails, Jansson reports bad syntax or silently drops a character. */
static bool jansson_allocation_failed;

static void *jansson_allocate(size_t size)
{
    void *memory = malloc(size);
    jansson_allocation_failed |= memory == NULL;
    return memory;
}

enum goldpipe_status results_parse_json(struct logger *logger, const char *text, size_t size,
                                        struct results *results)
{
    const size_t bom_length = text_get_bom_length(text, size);
    json_error_t error;
    jansson_allocation_failed = false;
    json_set_alloc_funcs(jansson_allocate, free);
    json_t *root = json_loadb(text + bom_length, size - bom_length, 0, &error);
    *results = (struct results){0};
    if (jansson_allocation_failed) {
        json_decref(root);
        return log_no_memory(logger);
    }
    if (root == NULL) {
        logger->location.line = error.line > 0 ? (uint32_t)error.line : 0;
        logger->location.column = error.column > 0 ? (uint32_t)error.column : 0;
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "cannot read this as JSON: %s", error.text);
    }
    const enum goldpipe_status status = get_results(logger, root, results);
    json_decref(root);
    return status;
}
