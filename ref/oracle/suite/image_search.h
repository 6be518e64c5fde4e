/* Finds the files that a backend saved for a case, in a directory of images. */
#ifndef ORACLE_SUITE_IMAGE_SEARCH_H
#define ORACLE_SUITE_IMAGE_SEARCH_H

#include <goldpipe/picture.h>
#include <goldpipe/rules.h>

#include "oracle/io/text.h"
#include "oracle/suite/layout.h"

/* The extension of a status file, which says why a case has no image. */
#define STATUS_FILE_EXTENSION "status"

struct image_directory {
    const char *path;
    struct strings files;                /* from directory_walk */
    enum goldpipe_picture_format format; /* GOLDPIPE_PICTURE_OF_FILE selects every format */
};

/* Adds the path of each image or status file of the case to `paths`, which must be empty. A file
 * may be named like any golden of the case, with each '/' kept or replaced by '_'. */
void image_directory_find(const struct image_directory *directory, const struct suite_entry *entry,
                          const char *microcode, enum goldpipe_profile profile,
                          struct strings *paths);

#endif
