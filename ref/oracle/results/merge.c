#include "oracle/results/merge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum goldpipe_status merger_add(struct results_merger *merger, struct logger *logger,
                                struct results *part)
{
    struct results *merged = &merger->merged;
    if (merger->shards.size == 0) {
        text_add(&merged->command, buffer_get_text(&part->command));
        text_add(&merged->settings, buffer_get_text(&part->settings));
        merger->first_path = logger->location.file;
        merged->shard_count = part->shard_count;
        merged->whole = part->whole;
    }
    if (merged->command.failed || merged->settings.failed)
        return log_no_memory(logger);
    const bool same_settings =
        strcmp(buffer_get_text(&merged->settings), buffer_get_text(&part->settings)) == 0;
    if (strcmp(buffer_get_text(&merged->command), buffer_get_text(&part->command)) != 0 ||
        merged->shard_count != part->shard_count || (merged->shard_count > 1 && !same_settings))
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "its command, options or number of shards differ from those of '%s'",
                           merger->first_path);
    if (!same_settings)
        buffer_printf(&merged->settings, "; %s", buffer_get_text(&part->settings));
    merged->whole &= part->whole;

    buffer_append(&merger->shards, &part->shard, sizeof part->shard);
    buffer_append(&merged->items, part->items.data, part->items.size);
    if (!merged->items.failed)
        part->items.size = 0;
    if (merged->items.failed || merger->shards.failed)
        return log_no_memory(logger);
    return GOLDPIPE_OK;
}

static int compare_shards(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* A missing shard must not count as a pass. */
static enum goldpipe_status require_every_shard(struct results_merger *merger,
                                                struct logger *logger)
{
    uint32_t *shards = merger->shards.data;
    const size_t count = BUFFER_COUNT(&merger->shards, uint32_t);
    if (merger->merged.shard_count <= 1)
        return GOLDPIPE_OK;

    qsort(shards, count, sizeof *shards, compare_shards);
    for (uint32_t i = 0; i < count || i < merger->merged.shard_count; i++) {
        const bool is_duplicate = i < count && shards[i] <= i;
        if (i == count || shards[i] != i + 1)
            return log_failure(logger, GOLDPIPE_BAD_INPUT, "shard %" PRIu32 " of %" PRIu32 " is %s",
                               is_duplicate ? i : i + 1, merger->merged.shard_count,
                               is_duplicate ? "given twice" : "missing");
    }
    return GOLDPIPE_OK;
}

static int compare_results(const void *a, const void *b)
{
    return strcmp(result_get_text(a, TEXT_NAME), result_get_text(b, TEXT_NAME));
}

enum goldpipe_status merger_finish(struct results_merger *merger, struct logger *logger)
{
    struct results *merged = &merger->merged;
    TRY(require_every_shard(merger, logger));

    if (merged->items.data != NULL)
        qsort(merged->items.data, results_get_count(merged), sizeof(struct result),
              compare_results);
    for (size_t i = 1; i < results_get_count(merged); i++) {
        if (compare_results(results_get(merged, i - 1), results_get(merged, i)) == 0)
            return log_failure(logger, GOLDPIPE_BAD_INPUT, "there are two results for %s",
                               result_get_text(results_get(merged, i), TEXT_NAME));
    }
    return GOLDPIPE_OK;
}

void merger_free(struct results_merger *merger)
{
    results_free(&merger->merged);
    buffer_free(&merger->shards);
}
