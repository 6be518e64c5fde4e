/* Merges the results of shards, or of separate runs. */
#ifndef ORACLE_RESULTS_MERGE_H
#define ORACLE_RESULTS_MERGE_H

#include "oracle/results/result.h"

/* All zeros is an empty merger. */
struct results_merger {
    struct results merged;
    struct buffer shards;   /* uint32_t: the shard number of each part */
    const char *first_path; /* logger->location.file of the first merger_add, not copied */
};

/* Moves the items of `part`, which was read from logger->location.file, into merger->merged. */
enum goldpipe_status merger_add(struct results_merger *merger, struct logger *logger,
                                struct results *part);
/* Sorts the items by name. A missing shard, a duplicate shard or a duplicate name is an error. */
enum goldpipe_status merger_finish(struct results_merger *merger, struct logger *logger);
void merger_free(struct results_merger *merger);

#endif
