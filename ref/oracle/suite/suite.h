/* Suite discovery: from paths and globs to a sorted list of scenes. */
#ifndef ORACLE_SUITE_SUITE_H
#define ORACLE_SUITE_SUITE_H

#include "oracle/io/file.h"
#include "oracle/io/text.h"
#include "oracle/suite/layout.h"

enum suite_flag {
    SUITE_CAPTURES = 1,       /* as SUITE_NAMED_CAPTURES, and also select .dff and .rdp files */
    SUITE_ORPHANS = 2,        /* fill suite.orphans */
    SUITE_ANY_EXTENSION = 4,  /* select every file */
    SUITE_NAMED_CAPTURES = 8, /* a path that names a file may have any extension */
};

struct suite_query {
    /* Each is a file, a directory, or a glob on the names in `default_directory`. With none, all of
     * `default_directory` is selected. */
    struct strings paths;
    const char *default_directory;    /* or NULL */
    struct strings filters, excludes; /* globs on names. With no filter, every name passes */
    uint32_t shard, shard_count;      /* 1 <= shard <= shard_count */
    uint32_t flags;                   /* a mask of suite_flag values */
};

struct suite {
    const struct suite_entry *entries; /* of this shard, sorted by name */
    size_t count;
    uint32_t shard, shard_count;
    struct strings orphans;        /* the paths of goldens that have no vector; in shard 1 only */
    const char *default_directory; /* that of the query if it was searched, otherwise NULL */
    struct buffer storage;
};

/* Selecting nothing is an error, but a shard may be empty. The scenes of all shards are added to
 * `inputs`, which may be NULL. Free the suite after a failure too. */
enum goldpipe_status suite_find_scenes(struct logger *logger, const struct suite_query *query,
                                       struct file_guard *inputs, struct suite *suite);
/* The same for one file of any kind. */
enum goldpipe_status suite_find_scene(struct logger *logger, const char *path,
                                      struct file_guard *inputs, struct suite *suite);
void suite_free(struct suite *suite);

#endif
