#include "oracle/io/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/bits.h"
#include "oracle/io/path.h"
#include "oracle/io/platform.h"

#define READ_CHUNK_SIZE ((size_t)64 << 10)
#define MAX_TEMPORARY_NAME_ATTEMPTS 1000

/* Reports "cannot VERB 'path': cause", without naming the path twice. */
static enum goldpipe_status report_file_error(struct logger *logger, enum goldpipe_status status,
                                              const char *verb, const char *path, const char *cause)
{
    if (logger->location.file != NULL && strcmp(logger->location.file, path) == 0)
        return log_failure(logger, status, "cannot %s the file: %s", verb, cause);
    return log_failure(logger, status, "cannot %s '%s': %s", verb, path, cause);
}

static enum goldpipe_status report_errno(struct logger *logger, const char *verb, const char *path)
{
    return report_file_error(logger, errno == ENOMEM ? GOLDPIPE_NO_MEMORY : GOLDPIPE_IO, verb, path,
                             strerror(errno));
}

/* A file being read. `gzip` is set if zlib reads it, which passes a plain file through. */
struct source {
    const char *path;
    FILE *plain;
    gzFile gzip;
};

static enum goldpipe_status report_size_limit(struct logger *logger, const struct source *source,
                                              size_t limit)
{
    const bool expands = source->gzip != NULL && !gzdirect(source->gzip);
    char cause[96];
    (void)snprintf(cause, sizeof cause, "it %s more than the limit of %zu bytes",
                   expands ? "expands to" : "contains", limit);
    return report_file_error(logger, GOLDPIPE_LIMIT, "read", source->path, cause);
}

/* Reads up to `capacity` bytes. A short read means the end of the file. */
static enum goldpipe_status read_chunk(struct logger *logger, const struct source *source,
                                       void *destination, size_t capacity, size_t *bytes_read)
{
    if (source->gzip == NULL) {
        *bytes_read = fread(destination, 1, capacity, source->plain);
        return ferror(source->plain) ? report_errno(logger, "read", source->path) : GOLDPIPE_OK;
    }

    int error = Z_OK;
    *bytes_read = gzfread(destination, 1, capacity, source->gzip);
    (void)gzerror(source->gzip, &error);
    if (error == Z_ERRNO)
        return report_errno(logger, "read", source->path);
    if (error == Z_MEM_ERROR)
        return log_no_memory(logger);
    if (error != Z_OK)
        return report_file_error(logger, GOLDPIPE_BAD_INPUT, "read", source->path,
                                 error == Z_BUF_ERROR ? "its gzip data is truncated"
                                                      : "its gzip data is corrupt");
    return GOLDPIPE_OK;
}

/* An allocation failed after `size` bytes. Reports the limit instead if the file exceeds it. */
static enum goldpipe_status report_allocation_failure(struct logger *logger,
                                                      const struct source *source, size_t size,
                                                      size_t limit)
{
    char scratch[READ_CHUNK_SIZE];
    for (size_t bytes_read = sizeof scratch; bytes_read == sizeof scratch && size <= limit;
         size += bytes_read)
        TRY(read_chunk(logger, source, scratch, sizeof scratch, &bytes_read));
    if (size > limit)
        return report_size_limit(logger, source, limit);
    return log_no_memory(logger);
}

/* The first read requests one byte more than the file holds, so a plain file takes one
 * allocation and no copy. */
static enum goldpipe_status read_all(struct logger *logger, const struct source *source,
                                     size_t limit, struct buffer *contents)
{
    struct stat info;
    const bool has_size = stat(source->path, &info) == 0 && S_ISREG(info.st_mode);
    if (has_size && (uint64_t)info.st_size > limit)
        return report_size_limit(logger, source, limit);
    if (has_size && source->gzip != NULL)
        limit = (size_t)min_u64(limit, FILE_EXPANSION_LIMIT +
                                           (uint64_t)info.st_size * FILE_EXPANSION_PER_BYTE);

    for (size_t capacity = has_size ? (size_t)info.st_size + 1 : READ_CHUNK_SIZE;;
         capacity = READ_CHUNK_SIZE + contents->size / 2) {
        capacity = (size_t)min_u64(capacity, limit + 1 - contents->size);
        char *data = realloc(contents->data, contents->size + capacity);
        if (data == NULL)
            return report_allocation_failure(logger, source, contents->size, limit);
        contents->data = data;
        contents->capacity = contents->size + capacity;

        size_t bytes_read = 0;
        TRY(read_chunk(logger, source, data + contents->size, capacity, &bytes_read));
        contents->size += bytes_read;
        if (bytes_read < capacity) {
            data[contents->size] = '\0';
            return GOLDPIPE_OK;
        }
        if (contents->size > limit)
            return report_size_limit(logger, source, limit);
    }
}

static enum goldpipe_status read_and_close(struct logger *logger, struct source source,
                                           size_t limit, struct buffer *contents)
{
    *contents = (struct buffer){0};
    if (source.plain == NULL && source.gzip == NULL)
        return report_errno(logger, "read", source.path);

    const enum goldpipe_status status = read_all(logger, &source, limit, contents);
    (void)(source.gzip != NULL ? gzclose_r(source.gzip) : fclose(source.plain));
    if (status != GOLDPIPE_OK)
        buffer_free(contents);
    return status;
}

enum goldpipe_status file_read(struct logger *logger, const char *path, size_t limit,
                               struct buffer *contents)
{
    return read_and_close(logger, (struct source){path, .plain = fopen(path, "rb")}, limit,
                          contents);
}

enum goldpipe_status file_read_expanded(struct logger *logger, const char *path, size_t limit,
                                        struct buffer *contents)
{
    errno = ENOMEM; /* zlib does not set errno when its own allocation fails */
    return read_and_close(logger, (struct source){path, .gzip = gzopen(path, "rb")}, limit,
                          contents);
}

enum goldpipe_status file_read_head(struct logger *logger, const char *path, void *head,
                                    size_t capacity, size_t *head_size, uint64_t *file_size)
{
    struct stat info;
    const struct source source = {path, .plain = stat(path, &info) == 0 ? fopen(path, "rb") : NULL};
    if (source.plain == NULL)
        return report_errno(logger, "read", path);
    *file_size = (uint64_t)info.st_size;
    const enum goldpipe_status status = read_chunk(logger, &source, head, capacity, head_size);
    (void)fclose(source.plain);
    return status;
}

static bool write_stream(FILE *stream, const void *data, size_t size)
{
    return (size == 0 || fwrite(data, 1, size, stream) == size) && fflush(stream) == 0;
}

/* `stream` may be NULL, after a failure to open it. */
static bool write_and_close(FILE *stream, const void *data, size_t size)
{
    if (stream == NULL)
        return false;
    const bool written = write_stream(stream, data, size);
    const int saved_errno = errno;
    const bool closed = fclose(stream) == 0;
    if (!written)
        errno = saved_errno;
    return written && closed;
}

/* A hidden file in the directory of `path`, so that it can be renamed to `path`. */
static FILE *create_temporary(const char *path, char **temporary)
{
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAME_ATTEMPTS; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".goldpipe-%ld-%d.tmp", (long)getpid(), attempt);
        *temporary = path_join_sibling(path, name);
        FILE *stream = *temporary != NULL ? platform_create_new(*temporary) : NULL;
        if (stream != NULL)
            return stream;
        const int saved_errno = *temporary != NULL ? errno : ENOMEM;
        free(*temporary);
        *temporary = NULL;
        errno = saved_errno;
        if (saved_errno != EEXIST)
            break;
    }
    return NULL;
}

/* `old` describes the existing file, or is NULL. Its permissions are checked and preserved. */
static bool replace_atomically(const char *path, const struct stat *old, const void *data,
                               size_t size)
{
    char *temporary = NULL;
    FILE *stream =
        old == NULL || access(path, W_OK) == 0 ? create_temporary(path, &temporary) : NULL;
    if (stream == NULL)
        return false;
    if (old != NULL)
        (void)chmod(temporary, old->st_mode & 0777);

    const bool succeeded = write_and_close(stream, data, size) && platform_replace(temporary, path);
    const int saved_errno = errno;
    if (!succeeded)
        (void)remove(temporary);
    free(temporary);
    errno = saved_errno;
    return succeeded;
}

static bool write_to_path(const char *path, const void *data, size_t size)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return replace_atomically(path, NULL, data, size);

    /* /dev/stdout may lead to a regular file that the shell has opened, perhaps to append. */
    FILE *const standard_streams[] = {stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(standard_streams); i++) {
        if (is_same_file(platform_get_identity(path),
                         platform_get_stream_identity(standard_streams[i]))) {
            platform_set_binary(standard_streams[i]);
            return write_stream(standard_streams[i], data, size);
        }
    }
    if (!S_ISREG(old.st_mode))
        return write_and_close(fopen(path, "wb"), data, size);

    char *target = path_resolve(path); /* preserves a symbolic link */
    const bool succeeded = target != NULL && replace_atomically(target, &old, data, size);
    const int saved_errno = errno;
    free(target);
    errno = saved_errno;
    return succeeded;
}

enum goldpipe_status file_write(struct logger *logger, const char *path, const void *data,
                                size_t size)
{
    return write_to_path(path, data, size) ? GOLDPIPE_OK : report_errno(logger, "write", path);
}

enum goldpipe_status file_write_buffer(struct logger *logger, const char *path,
                                       const struct buffer *contents)
{
    if (contents->failed)
        return log_no_memory(logger);
    return file_write(logger, path, contents->data, contents->size);
}

enum goldpipe_status file_remove(struct logger *logger, const char *path)
{
    return unlink(path) == 0 || errno == ENOENT ? GOLDPIPE_OK
                                                : report_errno(logger, "remove", path);
}

/* The slot that holds `file`, or the empty slot for inserting it. */
static struct file_identity *guard_find_slot(const struct file_guard *guard,
                                             struct file_identity file)
{
    size_t index = (size_t)(file.number * 0x9e3779b97f4a7c15 >> 32) % guard->capacity;
    while (guard->slots[index].is_known && !is_same_file(guard->slots[index], file))
        index = (index + 1) % guard->capacity;
    return &guard->slots[index];
}

static bool guard_grow(struct file_guard *guard)
{
    struct file_guard larger = {.count = guard->count, .capacity = 2 * guard->capacity + 16};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (larger.slots == NULL)
        return false;
    for (size_t i = 0; i < guard->capacity; i++) {
        if (guard->slots[i].is_known)
            *guard_find_slot(&larger, guard->slots[i]) = guard->slots[i];
    }
    free(guard->slots);
    *guard = larger;
    return true;
}

enum goldpipe_status file_guard_add(struct logger *logger, struct file_guard *guard,
                                    const char *input)
{
    if (path_get_type(input) != PATH_FILE)
        return GOLDPIPE_OK;
    if (2 * guard->count >= guard->capacity && !guard_grow(guard))
        return log_no_memory(logger);

    const struct file_identity file = platform_get_identity(input);
    struct file_identity *slot = guard_find_slot(guard, file);
    guard->count += !slot->is_known;
    *slot = file;
    return GOLDPIPE_OK;
}

enum goldpipe_status file_guard_check(struct logger *logger, const struct file_guard *guard,
                                      const char *output)
{
    if (guard == NULL || guard->count == 0 ||
        !guard_find_slot(guard, platform_get_identity(output))->is_known)
        return GOLDPIPE_OK;
    return log_failure(logger, GOLDPIPE_BAD_INPUT,
                       "'%s' is an input, so it will not be overwritten", output);
}

void file_guard_free(struct file_guard *guard)
{
    free(guard->slots);
    *guard = (struct file_guard){0};
}
