/* The few file operations on which POSIX and Windows differ. A failure sets errno. */
#ifndef ORACLE_IO_PLATFORM_H
#define ORACLE_IO_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Identical for every name of one file or directory. */
struct file_identity {
    uint64_t device, number;
    bool is_known;
};

struct file_identity platform_get_identity(const char *path);
struct file_identity platform_get_stream_identity(FILE *stream);

static inline bool is_same_file(struct file_identity a, struct file_identity b)
{
    return a.is_known && b.is_known && a.device == b.device && a.number == b.number;
}

bool platform_is_separator(char c);
bool platform_is_absolute(const char *path);
/* These two return a string from malloc, or NULL. */
char *platform_resolve(const char *path);
char *platform_get_executable_path(void);

bool platform_create_directory(const char *path);
/* Opens a file for writing bytes, unless it exists. */
FILE *platform_create_new(const char *path);
/* Renames `from` over `to` atomically. */
bool platform_replace(const char *from, const char *to);
/* Creates the lock file `path`, and blocks until this process holds it exclusively. */
bool platform_acquire_lock(const char *path, intptr_t *handle);
/* Also removes the lock file. */
void platform_release_lock(const char *path, intptr_t handle);
/* Maps the first `size` bytes of a file for reading. NULL after a failure. */
void *platform_map_file(const char *path, size_t size);
/* Removes the pages of a mapping from the resident set. They are read again on demand. */
void platform_evict_mapping(void *data, size_t size);
void platform_unmap_file(void *data, size_t size);
/* A read-write stream whose file is removed when it is closed, or NULL. */
FILE *platform_create_temporary(void);
/* Disables newline translation on `stream`. */
void platform_set_binary(FILE *stream);

#endif
