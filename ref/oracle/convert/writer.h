/* Writes a script as a vector. */
#ifndef ORACLE_CONVERT_WRITER_H
#define ORACLE_CONVERT_WRITER_H

#include "oracle/convert/script.h"

/* Its name includes the checksum of its bytes, so that writing a new version of a vector never
 * changes a file that the old version reads. */
struct data_file {
    char name[48];
    const uint8_t *bytes;
    size_t size;
};

/* A vector's text and the data that it reads from files. Zero-initialize it. */
struct script_text {
    struct buffer text;
    struct buffer files;      /* struct data_file */
    struct buffer geometry;   /* the bytes of one of them; may be empty */
    struct buffer statements; /* struct statement *: those in `text`, in order, with repeats */
    struct buffer blobs;      /* struct blob *: those that `text` declares */
    size_t operation_count, vertex_count;
};

/* Fills `out` with the statements and operations that are not removed. `header` is the first
 * comment, and `data_directory` is relative to the vector. */
enum goldpipe_status script_write(struct logger *logger, const struct script *script,
                                  const char *header, const char *data_directory,
                                  struct script_text *out);
void script_text_free(struct script_text *text);

#endif
