/* Results as one offline page: the files of page/ with the JSON embedded. */
#include <string.h>

#include "report/formats.h"
#include "report/report_page.h"

/* They form one script, in this order. */
static const unsigned char *const scripts[] = {common_js, viewer_js, trace_js,
                                               case_js,   report_js, NULL};

/* Copies `page` up to `placeholder`, and returns the text after it. */
static const char *copy_until_placeholder(struct buffer *out, const char *page,
                                          const char *placeholder)
{
    const char *position = strstr(page, placeholder);
    buffer_append(out, page, (size_t)(position - page));
    return position + strlen(placeholder);
}

void results_add_html(struct buffer *out, const struct results *results)
{
    const char *page = copy_until_placeholder(out, (const char *)report_html, "@STYLE@");
    text_add(out, (const char *)report_css);
    page = copy_until_placeholder(out, page, "@SUMMARY@");
    results_add_summary(out, results);
    page = copy_until_placeholder(out, page, "@RESULTS@");
    results_add_json(out, results);
    page = copy_until_placeholder(out, page, "@SCRIPT@");
    for (size_t i = 0; scripts[i] != NULL; i++)
        text_add(out, (const char *)scripts[i]);
    text_add(out, page);
}
