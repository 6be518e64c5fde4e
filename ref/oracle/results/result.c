#include "oracle/results/result.h"

#include "oracle/diagnose/evidence.h"

const char *result_get_status_name(size_t status)
{
    static const char *const names[] = {
        [RESULT_ERROR] = "error",     [RESULT_FAIL] = "fail",
        [RESULT_MISSING] = "missing", [RESULT_UNEXPECTED_PASS] = "unexpected-pass",
        [RESULT_WARN] = "warn",       [RESULT_EXPECTED_FAIL] = "expected-fail",
        [RESULT_SKIP] = "skip",       [RESULT_PASS] = "pass",
    };
    return status < RESULT_STATUS_COUNT ? names[status] : NULL;
}

const char *result_get_image_name(enum result_image image)
{
    static const char *const names[] = {"expected", "actual", "difference", "counted"};
    return names[image];
}

uint32_t result_get_class_color(enum goldpipe_pixel_class kind)
{
    static const uint32_t colors[GOLDPIPE_PIXEL_CLASSES] = {
        [GOLDPIPE_PIXEL_EQUAL] = 0x303030,     [GOLDPIPE_PIXEL_ROUNDING] = 0x24406b,
        [GOLDPIPE_PIXEL_SAMPLING] = 0x1f8a8a,  [GOLDPIPE_PIXEL_EDGE] = 0x5aa9ff,
        [GOLDPIPE_PIXEL_DEPTH_TIE] = 0x9a7be0, [GOLDPIPE_PIXEL_LIMIT] = 0xd9c24a,
        [GOLDPIPE_PIXEL_WRONG] = 0xff3b30,     [GOLDPIPE_PIXEL_UNDEFINED] = 0x8c6d4f,
    };
    return colors[kind];
}

const char *result_get_text(const struct result *result, enum result_field field)
{
    const struct buffer *buffer = &result->texts[field];
    return buffer->size > 0 && !buffer->failed ? buffer->data : "";
}

bool result_is_out_of_memory(const struct result *result)
{
    bool failed = result->causes.items.failed || result->comparisons.items.failed;
    failed |= result->draws.failed;
    for (int i = 0; i < RESULT_LIST_COUNT; i++)
        failed |= result->lists[i].items.failed;
    for (int i = 0; i < RESULT_TEXT_COUNT; i++)
        failed |= result->texts[i].failed;
    for (int i = 0; i < RESULT_IMAGE_COUNT; i++)
        failed |= result->pngs[i].failed;
    return failed;
}

void result_free(struct result *result)
{
    for (int i = 0; i < RESULT_TEXT_COUNT; i++)
        buffer_free(&result->texts[i]);
    for (int i = 0; i < RESULT_IMAGE_COUNT; i++)
        buffer_free(&result->pngs[i]);
    for (int i = 0; i < RESULT_LIST_COUNT; i++)
        strings_free(&result->lists[i]);
    strings_free(&result->causes);
    strings_free(&result->comparisons);
    buffer_free(&result->draws);
    evidence_destroy(result->evidence);
    *result = (struct result){0};
}

size_t results_get_count(const struct results *results)
{
    return BUFFER_COUNT(&results->items, struct result);
}

struct result *results_get(const struct results *results, size_t index)
{
    return (struct result *)results->items.data + index;
}

size_t results_count_with_status(const struct results *results, enum result_status status)
{
    size_t count = 0;
    for (size_t i = 0; i < results_get_count(results); i++)
        count += results_get(results, i)->status == status;
    return count;
}

size_t results_count_failures(const struct results *results)
{
    size_t count = 0;
    for (enum result_status status = RESULT_ERROR; status <= RESULT_UNEXPECTED_PASS; status++)
        count += results_count_with_status(results, status);
    return count;
}

void results_free(struct results *results)
{
    for (size_t i = 0; i < results_get_count(results); i++)
        result_free(results_get(results, i));
    buffer_free(&results->items);
    buffer_free(&results->command);
    buffer_free(&results->settings);
    *results = (struct results){0};
}
