/* For madvise: glibc ignores POSIX_MADV_DONTNEED. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "oracle/io/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PROGRAM_PATH_SIZE 4096

#ifdef _WIN32

#include <io.h>
#include <windows.h>

static struct file_identity get_identity(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION info;
    if (handle == INVALID_HANDLE_VALUE || !GetFileInformationByHandle(handle, &info))
        return (struct file_identity){0};
    return (struct file_identity){info.dwVolumeSerialNumber,
                                  (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow, true};
}

struct file_identity platform_get_identity(const char *path)
{
    HANDLE handle = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    const struct file_identity identity = get_identity(handle);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    return identity;
}

struct file_identity platform_get_stream_identity(FILE *stream)
{
    const intptr_t handle = _get_osfhandle(_fileno(stream));
    return get_identity((HANDLE)handle);
}

bool platform_is_separator(char c)
{
    return c == '/' || c == '\\';
}

bool platform_is_absolute(const char *path)
{
    return platform_is_separator(path[0]) || (path[0] != '\0' && path[1] == ':');
}

char *platform_resolve(const char *path)
{
    char *full = access(path, F_OK) == 0 ? _fullpath(NULL, path, 0) : NULL;
    for (char *cursor = full; cursor != NULL && *cursor != '\0'; cursor++) {
        if (*cursor == '\\')
            *cursor = '/';
    }
    return full;
}

char *platform_get_executable_path(void)
{
    char path[PROGRAM_PATH_SIZE];
    const DWORD length = GetModuleFileNameA(NULL, path, sizeof path);
    return length > 0 && length < sizeof path ? platform_resolve(path) : NULL;
}

bool platform_create_directory(const char *path)
{
    return mkdir(path) == 0;
}

FILE *platform_create_new(const char *path)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, S_IREAD | S_IWRITE);
    return file >= 0 ? fdopen(file, "wb") : NULL;
}

bool platform_replace(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) != 0;
}

/* A lock file that is being deleted gives ERROR_ACCESS_DENIED, as does a read-only directory. */
bool platform_acquire_lock(const char *path, intptr_t *handle)
{
    enum { RETRY_MILLISECONDS = 10, MAX_DENIED_ATTEMPTS = 100 };
    for (int denied_count = 0; denied_count < MAX_DENIED_ATTEMPTS; Sleep(RETRY_MILLISECONDS)) {
        HANDLE file =
            CreateFileA(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
        *handle = (intptr_t)file;
        if (file != INVALID_HANDLE_VALUE)
            return true;
        denied_count += GetLastError() != ERROR_SHARING_VIOLATION;
    }
    errno = EACCES;
    return false;
}

void platform_release_lock(const char *path, intptr_t handle)
{
    (void)path;
    CloseHandle((HANDLE)handle);
}

void *platform_map_file(const char *path, size_t size)
{
    errno = EACCES;
    HANDLE file = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    errno = ENOMEM;
    HANDLE mapping = CreateFileMappingA(file, NULL, PAGE_READONLY, 0, 0, NULL);
    CloseHandle(file);
    if (mapping == NULL)
        return NULL;
    void *data = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
    CloseHandle(mapping);
    return data;
}

/* Unlocking pages that are not locked removes them from the working set. */
void platform_evict_mapping(void *data, size_t size)
{
    (void)VirtualUnlock(data, size);
}

void platform_unmap_file(void *data, size_t size)
{
    (void)size;
    (void)UnmapViewOfFile(data);
}

/* msvcrt's tmpfile needs write access to the root directory. */
FILE *platform_create_temporary(void)
{
    char directory[MAX_PATH + 1];
    char path[MAX_PATH + 1];
    errno = EACCES;
    if (GetTempPathA(sizeof directory, directory) == 0 ||
        GetTempFileNameA(directory, "gp", 0, path) == 0)
        return NULL;
    return fopen(path, "w+bD");
}

void platform_set_binary(FILE *stream)
{
    (void)_setmode(_fileno(stream), _O_BINARY);
}

#else

#include <sys/mman.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

static struct file_identity get_identity(const struct stat *info)
{
    return (struct file_identity){(uint64_t)info->st_dev, (uint64_t)info->st_ino, true};
}

struct file_identity platform_get_identity(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? get_identity(&info) : (struct file_identity){0};
}

struct file_identity platform_get_stream_identity(FILE *stream)
{
    struct stat info;
    return fstat(fileno(stream), &info) == 0 ? get_identity(&info) : (struct file_identity){0};
}

bool platform_is_separator(char c)
{
    return c == '/';
}

bool platform_is_absolute(const char *path)
{
    return path[0] == '/';
}

char *platform_resolve(const char *path)
{
    return realpath(path, NULL);
}

char *platform_get_executable_path(void)
{
#ifdef __APPLE__
    char path[PROGRAM_PATH_SIZE];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? platform_resolve(path) : NULL;
#else
    return platform_resolve("/proc/self/exe");
#endif
}

bool platform_create_directory(const char *path)
{
    return mkdir(path, 0777) == 0;
}

FILE *platform_create_new(const char *path)
{
    return fopen(path, "wbx");
}

bool platform_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

/* The previous holder removes the file, so a lock counts only if `path` still names its file. */
bool platform_acquire_lock(const char *path, intptr_t *handle)
{
    for (;;) {
        const int file = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (file < 0)
            return false;
        struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
        struct stat info;
        const bool is_locked = fcntl(file, F_SETLKW, &lock) == 0 && fstat(file, &info) == 0;
        if (is_locked && is_same_file(get_identity(&info), platform_get_identity(path))) {
            *handle = file;
            return true;
        }
        const int saved_errno = errno;
        (void)close(file);
        errno = saved_errno;
        if (!is_locked && errno != EINTR)
            return false;
    }
}

void platform_release_lock(const char *path, intptr_t handle)
{
    (void)unlink(path);
    (void)close((int)handle);
}

void *platform_map_file(const char *path, size_t size)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    const int saved_errno = errno;
    (void)close(file);
    errno = saved_errno;
    return data != MAP_FAILED ? data : NULL;
}

void platform_evict_mapping(void *data, size_t size)
{
    (void)madvise(data, size, MADV_DONTNEED);
}

void platform_unmap_file(void *data, size_t size)
{
    (void)munmap(data, size);
}

FILE *platform_create_temporary(void)
{
    return tmpfile();
}

void platform_set_binary(FILE *stream)
{
    (void)stream;
}

#endif
