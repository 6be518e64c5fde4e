/* Writes a set of files into a directory. */
#ifndef ORACLE_EXPORT_DIRECTORY_H
#define ORACLE_EXPORT_DIRECTORY_H

#include "oracle/io/output.h"
#include "oracle/io/spool.h"

struct export_file {
    char *name; /* relative to the directory, without ".." */
    const struct output_kind *kind;
    struct buffer contents;
    struct spool spool; /* precedes `contents`. It must be empty for export_write_directory */
};

/* Every path is checked before the first is written: each must pass output_check and resolve inside
 * `directory`. The last file marks the set as complete, so an existing copy is removed first. */
enum goldpipe_status export_write_directory(struct logger *logger, const char *directory,
                                            const struct export_file *files, size_t count,
                                            const struct file_guard *inputs);

#endif
