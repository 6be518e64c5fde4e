/* The targets that draw nothing. */
#include <string.h>

#include "base/bits.h"
#include "fuzz.h"
#include "oracle/io/image_file.h"
#include "oracle/results/baseline.h"
#include "report/formats.h"

static void add_result(struct fuzz *fuzz, const struct baseline *baseline, const char *name,
                       struct results *results)
{
    static const enum result_status outcomes[] = {RESULT_PASS, RESULT_FAIL, RESULT_MISSING};
    struct result *result = BUFFER_ADD(&results->items, struct result);
    fuzz_require(result != NULL, "there is enough memory");
    text_add(&result->texts[TEXT_NAME], name);
    result->outcome = outcomes[fuzz_choose(fuzz, COUNT_OF(outcomes))];
    baseline_apply(baseline_find(baseline, name), fuzz_choose(fuzz, 2) == 0, result);
}

/* The cases are two of ours, and the baseline's own names. */
static void write_successor(struct fuzz *fuzz, const struct baseline *baseline, struct buffer *out)
{
    const struct baseline_line *lines = baseline->lines.data;
    struct results results = {.shard = 1, .shard_count = 1, .whole = fuzz_choose(fuzz, 2) == 0};
    struct strings names = {0};

    strings_add(&names, "gx/texgen/bump-emboss");
    strings_add(&names, "n64/reject/pair.F3DLX.Rej");
    for (size_t i = 0; i < BUFFER_COUNT(&baseline->lines, struct baseline_line); i++) {
        const char *name = lines[i].name;
        if (name != NULL && fuzz_choose(fuzz, 2) == 0 && !strings_contain(&names, name))
            strings_add(&names, name);
    }
    for (size_t i = 0; i < strings_get_count(&names); i++)
        add_result(fuzz, baseline, strings_get(&names, i), &results);
    baseline_append_updated(out, &fuzz->env.logger, baseline, &results);
    strings_free(&names);
    results_free(&results);
}

void fuzz_baseline(struct fuzz *fuzz)
{
    struct baseline baseline;
    struct baseline updated = {0};
    struct buffer text = {0};

    if (fuzz_check_status(fuzz, baseline_parse(&fuzz->env.logger, (const char *)fuzz->data,
                                               fuzz->size, &baseline))) {
        write_successor(fuzz, &baseline, &text);
        fuzz_require(baseline_parse(&fuzz->env.logger, buffer_get_text(&text), text.size,
                                    &updated) == GOLDPIPE_OK,
                     "an updated baseline can be read");
    }
    buffer_free(&text);
    baseline_free(&updated);
    baseline_free(&baseline);
}

static void write_reports(struct fuzz *fuzz, const struct results *results)
{
    struct buffer out = {0};
    for (size_t i = 0; i < results_get_count(results); i++) {
        result_add_headline(&out, results_get(results, i));
        result_add_details(&out, results_get(results, i));
    }
    results_add_summary(&out, results);
    fuzz_require(strchr(buffer_get_text(&out), '\x1b') == NULL,
                 "no escape code reaches the terminal");
    results_add_junit(&out, results);
    baseline_append_updated(&out, &fuzz->env.logger, &(struct baseline){0}, results);
    if (fuzz->job == FUZZ_VIEW)
        results_add_html(&out, results);
    buffer_free(&out);
}

static void require_round_trip(struct fuzz *fuzz, const struct results *results)
{
    struct buffer first = {0};
    struct buffer second = {0};
    struct results again;

    results_add_json(&first, results);
    fuzz_require(results_parse_json(&fuzz->env.logger, first.data, first.size, &again) ==
                     GOLDPIPE_OK,
                 "results that were written can be read");
    results_add_json(&second, &again);
    fuzz_require(strcmp(buffer_get_text(&first), buffer_get_text(&second)) == 0,
                 "results are read as written");
    results_free(&again);
    buffer_free(&first);
    buffer_free(&second);
}

void fuzz_results(struct fuzz *fuzz)
{
    struct results results;
    if (fuzz_check_status(fuzz, results_parse_json(&fuzz->env.logger, (const char *)fuzz->data,
                                                   fuzz->size, &results))) {
        write_reports(fuzz, &results);
        require_round_trip(fuzz, &results);
    }
    results_free(&results);
}

void fuzz_ppm(struct fuzz *fuzz)
{
    const struct goldpipe_picture_options options = {GOLDPIPE_PICTURE_PPM,
                                                     .bottom_up = fuzz_choose(fuzz, 2) == 0};
    struct goldpipe_image image;
    fuzz_check_status(
        fuzz, image_decode(&fuzz->env.logger, "input", fuzz->data, fuzz->size, &options, &image));
    goldpipe_image_free(&image);
}
