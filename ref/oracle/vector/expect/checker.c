/* Comparison of observed and expected values, and the expectations on images and probes. */
#include "oracle/vector/expect/checker.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/bytes.h"
#include "base/image.h"

#define FLOAT_TOLERANCE 0.00001
#define BINARY32_PRECISION (1.0 / (1 << 23))

bool expectation_applies(const struct expectation *expectation, enum goldpipe_profile profile,
                         const struct f3dex_microcode *microcode)
{
    bool is_listed = expectation->microcodes == 0;
    for (size_t i = 0; i < f3dex_get_microcode_count() && !is_listed; i++)
        is_listed = bit(expectation->microcodes, (int)i) && f3dex_get_microcode(i) == microcode;
    return is_listed && (expectation->profile == GOLDPIPE_PROFILE_OF_SCENE ||
                         profile == GOLDPIPE_PROFILE_OF_SCENE || expectation->profile == profile);
}

bool checker_applies_expectation(const struct checker *checker,
                                 const struct expectation *expectation)
{
    return expectation_applies(expectation, checker->profile, checker->assembly.microcode);
}

bool checker_has_expectation(const struct checker *checker, enum expectation_kind kind)
{
    for (const struct expectation *e = checker->assembly.program->expectations; e; e = e->next)
        if (e->kind == kind && checker_applies_expectation(checker, e))
            return true;
    return false;
}

void checker_report_failure(struct checker *checker, const struct expectation *expectation,
                            const char *format, ...)
{
    char message[900];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    checker->logger.location = to_log_location(expectation->location);
    log_error(&checker->logger, "%s", message);
    checker->failure_count++;
}

static double get_absolute_value(double number)
{
    return number < 0 ? -number : number;
}

static double get_tolerance(const struct observation *observed,
                            const struct expectation *expectation, double expected)
{
    const double magnitude = get_absolute_value(expected);
    if (expectation->tolerance >= 0)
        return expectation->tolerance;
    if (observed->format == GOLDPIPE_BINARY32)
        return FLOAT_TOLERANCE * (magnitude > 1 ? magnitude : 1);
    return observed->format == GOLDPIPE_FIXED ? observed->step + magnitude * BINARY32_PRECISION : 0;
}

bool observation_matches(const struct observation *observed, const struct expectation *expectation)
{
    if (expectation->text != NULL)
        return observed->text != NULL && strcmp(observed->text, expectation->text) == 0;
    if (observed->count < expectation->count)
        return false;
    for (uint32_t i = 0; i < expectation->count; i++) {
        const double expected = expectation->numbers[i];
        const double actual = observed->numbers[i];
        const bool is_finite = get_absolute_value(expected) < 1e300;
        if (actual != expected &&
            !(is_finite && get_absolute_value(actual - expected) <=
                               get_tolerance(observed, expectation, expected)))
            return false;
    }
    return true;
}

static void add_numbers(struct buffer *out, const double *numbers, uint32_t count,
                        enum goldpipe_format format)
{
    const bool has_parentheses = count > 1 && format != GOLDPIPE_RGBA;
    text_add(out, format == GOLDPIPE_RGBA ? "#" : has_parentheses ? "(" : "");
    for (uint32_t i = 0; i < count; i++) {
        const bool is_word = numbers[i] >= 0 && numbers[i] <= UINT32_MAX;
        text_add(out, has_parentheses && i > 0 ? ", " : "");
        if (format == GOLDPIPE_RGBA && is_word)
            buffer_printf(out, "%02x", (unsigned)numbers[i]);
        else if (format == GOLDPIPE_HEX && is_word)
            buffer_printf(out, "0x%x", (unsigned)numbers[i]);
        else
            buffer_printf(out, format == GOLDPIPE_INTEGER ? "%.12g" : "%.7g", numbers[i]);
    }
    text_add(out, has_parentheses ? ")" : "");
}

void checker_report_mismatch(struct checker *checker, const struct expectation *expectation,
                             const char *description, const struct observation *observed)
{
    enum goldpipe_format format =
        observed->format == GOLDPIPE_RGBA ? GOLDPIPE_INTEGER : observed->format;
    format = expectation->is_color ? GOLDPIPE_RGBA : format;
    const bool is_truncated = expectation->is_color && observed->count > expectation->count;
    struct buffer text = {0};
    if (observed->count == 0 || (observed->text != NULL && expectation->text != NULL))
        text_add_printable(&text, observed->text != NULL ? observed->text : "empty");
    else
        add_numbers(&text, observed->numbers, is_truncated ? expectation->count : observed->count,
                    observed->format == GOLDPIPE_RGBA ? format : observed->format);
    text_add(&text, ", not ");
    if (expectation->text != NULL)
        text_add_printable(&text, expectation->text);
    else
        add_numbers(&text, expectation->numbers, expectation->count, format);
    if (expectation->tolerance > 0)
        buffer_printf(&text, " within %g", expectation->tolerance);
    checker_report_failure(checker, expectation, "%s is %s", description, buffer_get_text(&text));
    buffer_free(&text);
}

static struct observation observe_pixel(const uint8_t *pixel, bool is_depth)
{
    if (is_depth)
        return (struct observation){GOLDPIPE_HEX, {load_be32(pixel) >> 8}, 1};
    return (struct observation){GOLDPIPE_RGBA, {pixel[0], pixel[1], pixel[2], pixel[3]}, 4};
}

static void check_rect(struct checker *checker, const struct expectation *expectation,
                       const struct goldpipe_image *image)
{
    const bool is_depth = expectation->kind == EXPECT_DEPTH;
    const struct goldpipe_rect rect = expectation->rect;
    uint32_t mismatch_count = 0;
    uint32_t first_x = 0;
    uint32_t first_y = 0;
    const uint8_t *last_match = NULL; /* the last pixel that matched */
    if (rect.x + rect.width > image->width || rect.y + rect.height > image->height) {
        checker_report_failure(checker, expectation, "the rectangle is outside the image");
        return;
    }
    for (uint32_t y = rect.y; y < rect.y + rect.height; y++) {
        for (uint32_t x = rect.x; x < rect.x + rect.width; x++) {
            const uint8_t *pixel = image_get_pixel(image, x, y);
            if (last_match != NULL && load_be32(pixel) == load_be32(last_match))
                continue;
            const struct observation observed = observe_pixel(pixel, is_depth);
            if (observation_matches(&observed, expectation)) {
                last_match = pixel;
            } else if (mismatch_count++ == 0) {
                first_x = x;
                first_y = y;
            }
        }
    }
    if (mismatch_count == 0)
        return;
    char description[128];
    const int length = rect.width * rect.height == 1
                           ? 0
                           : snprintf(description, sizeof description,
                                      "%u of %u pixels differ: ", (unsigned)mismatch_count,
                                      (unsigned)(rect.width * rect.height));
    (void)snprintf(description + length, sizeof description - (size_t)length, "%s %u %u",
                   is_depth ? "depth" : "pixel", (unsigned)first_x, (unsigned)first_y);
    const struct observation observed =
        observe_pixel(image_get_pixel(image, first_x, first_y), is_depth);
    checker_report_mismatch(checker, expectation, description, &observed);
}

void check_image_expectations(struct checker *checker, const struct goldpipe_frame *frame)
{
    for (const struct expectation *e = checker->assembly.program->expectations; e; e = e->next)
        if ((e->kind == EXPECT_PIXELS || e->kind == EXPECT_DEPTH) &&
            checker_applies_expectation(checker, e))
            check_rect(checker, e,
                       &frame->planes[e->kind == EXPECT_DEPTH ? GOLDPIPE_DEPTH : GOLDPIPE_COLOR]);
}

struct env checker_create_quiet_env(struct checker *checker)
{
    struct env env = *checker->env;
    env.logger.reporter = logger_filter_errors(&checker->logger.reporter);
    env.logger.strict = false;
    env.cpu.thread_count = 1;
    return env;
}

enum goldpipe_status check_probe_expectations(struct checker *checker)
{
    struct env env = checker_create_quiet_env(checker);
    if (checker_has_expectation(checker, EXPECT_REGISTER) ||
        checker_has_expectation(checker, EXPECT_BOUNDS))
        TRY(assembly_probe_registers(&checker->assembly, &env));

    const struct probe *probes = checker->assembly.probes.data;
    for (size_t i = 0; i < BUFFER_COUNT(&checker->assembly.probes, struct probe); i++) {
        const struct expectation *expectation = probes[i].expectation;
        const bool is_bounds = expectation->kind == EXPECT_BOUNDS;
        struct observation observed = {is_bounds ? GOLDPIPE_INTEGER : GOLDPIPE_HEX,
                                       .count = expectation->count};
        for (uint32_t word = 0; word < observed.count; word++)
            observed.numbers[word] = probes[i].words[word];
        if (!checker_applies_expectation(checker, expectation) ||
            observation_matches(&observed, expectation))
            continue;
        char description[256] = "the bounding box";
        if (expectation->kind == EXPECT_OBJECT)
            (void)snprintf(description, sizeof description, "object %s", expectation->name);
        else if (!is_bounds)
            (void)snprintf(description, sizeof description, "register %s 0x%02x", expectation->name,
                           (unsigned)expectation->index);
        checker_report_mismatch(checker, expectation, description, &observed);
    }
    return GOLDPIPE_OK;
}
