/* Paths and directories. Paths that we build use '/'; on Windows, those that we read may use '\\'.
 * A `char *` result comes from malloc, and is NULL if memory ran out. */
#ifndef ORACLE_IO_PATH_H
#define ORACLE_IO_PATH_H

#include "oracle/io/text.h"

enum path_type { PATH_ABSENT, PATH_FILE, PATH_DIRECTORY, PATH_OTHER };

/* The type of the file at `path`, following links. */
enum path_type path_get_type(const char *path);

bool path_is_absolute(const char *path);
/* The last component: "b.vec" of "a/b.vec". */
const char *path_get_basename(const char *path);
/* Whether `path` ends with a dot and `extension`, in any letter case. */
bool path_has_extension(const char *path, const char *extension);
/* The parent directory: "a" of "a/b.vec", and "." of "b.vec". */
char *path_get_directory(const char *path);
/* directory/name, or `name` alone if it is absolute or the directory is ".". */
char *path_join(const char *directory, const char *name);
/* `name`, resolved relative to the directory of the file `path`. */
char *path_join_sibling(const char *path, const char *name);
/* Absolute, without links, "." or "..". Also NULL if the path does not exist; errno gives the
 * cause. */
char *path_resolve(const char *path);
/* What follows `directory` and a '/' in `path`, or NULL if it is not inside. Resolve both first. */
const char *path_get_relative(const char *directory, const char *path);
/* Rejects a `path` that resolves outside `directory`. Neither need exist yet. */
enum goldpipe_status path_require_inside(struct logger *logger, const char *directory,
                                         const char *path);
/* The resolved path of the running executable. Also NULL if it is unavailable. */
char *path_get_executable(void);

/* Creates `directory` and its missing parents. */
enum goldpipe_status directory_create(struct logger *logger, const char *directory);
/* Creates the parent directories of the file `path`. */
enum goldpipe_status directory_create_parents(struct logger *logger, const char *path);

#define DIRECTORY_DEPTH_LIMIT 32

/* Adds the files under `directory` whose names end in `suffix`, as sorted paths relative to it.
 * Names that start with a dot, and links to an ancestor directory, are skipped. */
enum goldpipe_status directory_walk(struct logger *logger, const char *directory,
                                    const char *suffix, struct strings *paths);

#endif
