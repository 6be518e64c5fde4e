/* Reading and writing whole files. An error names the path, and is reported at logger->location. */
#ifndef ORACLE_IO_FILE_H
#define ORACLE_IO_FILE_H

#include "base/buffer.h"

/* Limits for file_read, in bytes. For a gzipped file they bound the expansion. */
#define FILE_TEXT_LIMIT ((size_t)64 << 20)
#define FILE_IMAGE_LIMIT ((size_t)256 << 20)
#define FILE_CAPTURE_LIMIT ((size_t)2000 << 20)
/* A gzipped file may also expand to at most FILE_EXPANSION_LIMIT + FILE_EXPANSION_PER_BYTE * its
 * size. */
#define FILE_EXPANSION_LIMIT ((size_t)256 << 20)
#define FILE_EXPANSION_PER_BYTE 100

/* Fills `contents`, which the caller frees with buffer_free. A NUL follows the data, and `size`
 * does not count it. After a failure `contents` is empty. */
enum goldpipe_status file_read(struct logger *logger, const char *path, size_t limit,
                               struct buffer *contents);
/* Like file_read, but a gzipped file is expanded. */
enum goldpipe_status file_read_expanded(struct logger *logger, const char *path, size_t limit,
                                        struct buffer *contents);

/* Reads up to `capacity` bytes from the start of a regular file. */
enum goldpipe_status file_read_head(struct logger *logger, const char *path, void *head,
                                    size_t capacity, size_t *head_size, uint64_t *file_size);

/* Writes the file atomically. A device or a pipe is written in place. */
enum goldpipe_status file_write(struct logger *logger, const char *path, const void *data,
                                size_t size);
/* Like file_write. If contents->failed is set, it reports an allocation failure. */
enum goldpipe_status file_write_buffer(struct logger *logger, const char *path,
                                       const struct buffer *contents);
/* A missing file is not an error. */
enum goldpipe_status file_remove(struct logger *logger, const char *path);

/* The input files of a job, by file identity, so that no output overwrites one under any name or
 * link. All zeros is an empty guard. Once it is filled, several threads may check it at once. */
struct file_guard {
    struct file_identity *slots; /* a hash table */
    size_t count, capacity;
};

/* Does nothing unless `input` is a regular file. */
enum goldpipe_status file_guard_add(struct logger *logger, struct file_guard *guard,
                                    const char *input);
/* GOLDPIPE_BAD_INPUT if `output` is one of the inputs. `guard` may be NULL. */
enum goldpipe_status file_guard_check(struct logger *logger, const struct file_guard *guard,
                                      const char *output);
void file_guard_free(struct file_guard *guard);

#endif
