/* The overwrite rule: an output replaces only an earlier output of the same kind, and never an
 * input. Every file that a command writes goes through output_write. To add a format, define a
 * struct output_kind beside its writer. */
#ifndef ORACLE_IO_OUTPUT_H
#define ORACLE_IO_OUTPUT_H

#include "oracle/io/file.h"

#define OUTPUT_HEAD_SIZE 4096
#define OUTPUT_MAX_MARKERS 6

/* A regular, non-empty file at an output path. */
struct existing_file {
    const char *path;
    uint64_t size;
    uint8_t head[OUTPUT_HEAD_SIZE]; /* its first bytes, padded with zeros */
    size_t head_size;
    const struct buffer *replacement; /* NULL if the output has not been generated yet */
};

/* How to recognize a file of one format that any release of goldpipe wrote. Each member that is
 * set must match. In `prefix` and `markers`, "\n" also matches CRLF. */
struct output_kind {
    const char *description; /* completes "... exists and is not" */
    const char *prefix;
    const char *markers[OUTPUT_MAX_MARKERS]; /* the head contains at least one */
    /* GOLDPIPE_OK for a match, and GOLDPIPE_NO_MEMORY if an allocation failed. It logs nothing. */
    enum goldpipe_status (*recognize)(const struct existing_file *file);
};

/* A PNG from image_encode_png. */
extern const struct output_kind png_output;
/* Console memory without a header. */
extern const struct output_kind raw_output;

/* GOLDPIPE_BAD_INPUT if `path` is one of `inputs`, or is a file that is not of `kind`. An empty
 * file, a device, a pipe and the target of stdout or stderr are accepted. Call it before a long job
 * too, so that the job fails early. `inputs` and `replacement` may be NULL. */
enum goldpipe_status output_check(struct logger *logger, const struct file_guard *inputs,
                                  const struct output_kind *kind, const char *path,
                                  const struct buffer *replacement);

/* Creates the parent directories, applies output_check, and writes the file atomically. */
enum goldpipe_status output_write(struct logger *logger, const struct file_guard *inputs,
                                  const struct output_kind *kind, const char *path,
                                  const struct buffer *contents);

/* For output_kind.recognize. */
static inline enum goldpipe_status to_match_status(bool matches)
{
    return matches ? GOLDPIPE_OK : GOLDPIPE_BAD_INPUT;
}

#endif
