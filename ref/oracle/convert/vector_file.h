/* Saves a script as NAME.vec, with its data files in NAME.data beside it. */
#ifndef ORACLE_CONVERT_VECTOR_FILE_H
#define ORACLE_CONVERT_VECTOR_FILE_H

#include "oracle/convert/writer.h"
#include "oracle/io/output.h"

/* A vector that script_save wrote. */
extern const struct output_kind script_output;

struct vector_comments {
    const char *description; /* one line */
    const char *footer;      /* lines after the last operation, or NULL */
};

/* Fills `text` and writes its files. Data files that only the replaced vector read are removed. A
 * kill at any point leaves either vector whole. `inputs` may be NULL. */
enum goldpipe_status script_save(struct logger *logger, const struct file_guard *inputs,
                                 const struct script *script, struct vector_comments comments,
                                 const char *path, struct script_text *text);

#endif
