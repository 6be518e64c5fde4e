/* The directory layout of a suite: ROOT/vectors/X/NAME.vec has the name X/NAME, and its goldens are
 * ROOT/golden/X/NAME*.png. Outside any "vectors" directory, the goldens are beside the vector. */
#ifndef ORACLE_SUITE_LAYOUT_H
#define ORACLE_SUITE_LAYOUT_H

#include <stdbool.h>

#define VECTORS_DIRECTORY "vectors"

struct search_directory {
    const char *path; /* as the user wrote it */
    const char *resolved_path;
};

struct suite_entry {
    char *path;
    /* Without an extension, and relative to the nearest "vectors" directory above the scene, such
     * as "gx/texgen/srtg". If there is none, relative to the directory that was searched. */
    char *name;
    char *golden_stem;    /* the path of its goldens, without suffixes */
    char *root_directory; /* no golden may resolve outside it */
    char *resolved_stem; /* outside any "vectors" directory: its absolute path without the extension
                          */
};

/* `file` is relative to `directory`, and `stem` is `file` without its extension. False if memory
 * ran out. Free the entry in either case. */
bool suite_entry_init(struct search_directory directory, const char *file, const char *stem,
                      struct suite_entry *entry);
void suite_entry_free(struct suite_entry *entry);

/* The start of the last "vectors/" component of `path`, or NULL. */
const char *find_vectors_component(const char *path);

#endif
