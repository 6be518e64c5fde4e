/* An allocator to preload over glibc's. Allocation number $FAIL_AT fails, counting from 1.
 *
 * To standard error it adds "#leaked N" at the end. With FAIL_AT=0 it also adds "#first N" for each
 * allocation that is the first with its call stack, and "#count N". */
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

#define STACK_SLOTS 65536

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__libc_realloc");
void real_free(void *memory) __asm__("__libc_free");
/* Frees what glibc keeps for itself. */
void free_resources(void) __asm__("__libc_freeres");

static atomic_long allocations, live;
static long fail_at = -1;
static atomic_uintptr_t stacks[STACK_SLOTS];

static void write_message(const char *word, long number)
{
    char line[64];
    const int length = snprintf(line, sizeof line, "#%s %ld\n", word, number);
    if (write(STDERR_FILENO, line, (size_t)length) != length)
        abort();
}

static _Unwind_Reason_Code hash_frame(struct _Unwind_Context *frame, void *user)
{
    uintptr_t *hash = user;
    *hash = (*hash ^ *hash >> 15) * 0x9e3779b1 + _Unwind_GetIP(frame);
    return _URC_NO_REASON;
}

static bool is_new_stack(void)
{
    uintptr_t hash = 0;
    _Unwind_Backtrace(hash_frame, &hash);
    return atomic_exchange(&stacks[hash % STACK_SLOTS], hash) != hash;
}

static bool should_fail(void)
{
    if (fail_at < 0) /* before main */
        return false;
    const long number = ++allocations;
    if (fail_at == 0 && is_new_stack())
        write_message("first", number);
    if (number == fail_at)
        errno = ENOMEM;
    return number == fail_at;
}

static void *count_allocation(void *memory)
{
    live += memory != NULL;
    return memory;
}

void *malloc(size_t size)
{
    return should_fail() ? NULL : count_allocation(real_malloc(size));
}

void *calloc(size_t nmemb, size_t size)
{
    return should_fail() ? NULL : count_allocation(real_calloc(nmemb, size));
}

void *realloc(void *ptr, size_t size)
{
    if (ptr == NULL)
        return malloc(size);
    return should_fail() ? NULL : real_realloc(ptr, size);
}

void free(void *ptr)
{
    live -= ptr != NULL;
    real_free(ptr);
}

__attribute__((constructor)) static void start(void)
{
    const char *number = getenv("FAIL_AT");
    fail_at = number != NULL ? strtol(number, NULL, 10) : -1;
}

__attribute__((destructor)) static void finish(void)
{
    if (fail_at == 0)
        write_message("count", allocations);
    fail_at = -1;
    free_resources();
    write_message("leaked", live);
}
