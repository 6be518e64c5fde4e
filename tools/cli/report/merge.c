/* goldpipe merge */
#include "oracle/results/merge.h"

#include "report/formats.h"
#include "report/report.h"

static enum goldpipe_status read_results_file(struct cli *cli, const char *path,
                                              struct results_merger *merger)
{
    struct logger logger = logger_create(cli->logger.reporter, path);
    struct buffer text;
    struct results part;
    TRY(file_guard_add(&logger, &cli->inputs, path));
    TRY(file_read_expanded(&logger, path, FILE_CAPTURE_LIMIT, &text));
    enum goldpipe_status status = results_parse_json(&logger, text.data, text.size, &part);
    buffer_free(&text);
    if (status == GOLDPIPE_OK)
        status = merger_add(merger, &logger, &part);
    results_free(&part);
    return status;
}

static enum goldpipe_status report_merged_results(struct cli *cli, struct results_merger *merger,
                                                  struct report *report)
{
    for (size_t i = 0; cli_get_operand(cli, i) != NULL; i++)
        TRY(read_results_file(cli, cli_get_operand(cli, i), merger));
    TRY(merger_finish(merger, &cli->logger));
    TRY(report_open(cli, report));
    report->results = (struct results){.shard = 1, .shard_count = 1, .whole = merger->merged.whole};
    text_add(&report->results.command, buffer_get_text(&merger->merged.command));
    text_add(&report->results.settings, buffer_get_text(&merger->merged.settings));
    report->groups_by_fault = true;
    for (size_t i = 0; i < results_get_count(&merger->merged); i++)
        TRY(report_add(report, results_get(&merger->merged, i)));
    return report_close(report);
}

static enum goldpipe_status merge_files(struct cli *cli)
{
    struct results_merger merger = {0};
    struct report report = {0};
    const enum goldpipe_status status = report_merged_results(cli, &merger, &report);
    report_free(&report);
    merger_free(&merger);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .usage = "RESULTS.json...",
    .summary = "Join the results of shards into one report",
    .description =
        "It reads what --json of run or check wrote, and exits as a single complete run would "
        "have. A shard that is missing or given twice is an error. With one file, it turns that "
        "into other formats.\n"
        "Each case keeps the status that its shard gave it. Pass the shards' --baseline to get "
        "one updated baseline for them all.",
    .options = {report_options, baseline_options},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = merge_files,
    .examples = {{"One report from four shards",
                  "goldpipe merge shard-*.json --html report.html --junit junit.xml"}},
};
