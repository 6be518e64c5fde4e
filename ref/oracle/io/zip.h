/* Reading a ZIP archive, in which Project64 stores a save state. */
#ifndef ORACLE_IO_ZIP_H
#define ORACLE_IO_ZIP_H

#include "base/buffer.h"

#define ZIP_MEMBER_LIMIT ((size_t)64 << 20)

bool zip_recognize(const struct buffer *archive);

/* Replaces the archive by its largest member, which a NUL follows as after file_read. After a
 * failure the archive is unchanged. */
enum goldpipe_status zip_extract_largest(struct logger *logger, struct buffer *archive);

#endif
