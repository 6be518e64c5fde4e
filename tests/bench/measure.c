/* measure COMMAND...
 * Runs the command without its output, and prints its exit status, CPU and wall microseconds and
 * peak KiB. A child starts with its parent's peak, so Python cannot measure that itself. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define PEAK_UNITS_PER_KIB 1024
#else
#define PEAK_UNITS_PER_KIB 1
#endif

extern char **environ;

static long long get_cpu_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static long long to_microseconds(struct timeval time)
{
    return time.tv_sec * 1000000LL + time.tv_usec;
}

int main(int argc, char **argv)
{
    posix_spawn_file_actions_t actions;
    struct rusage usage;
    pid_t child;
    int status;

    if (argc < 2 || posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) != 0)
        return 2;
    const long long start = get_cpu_time();
    if (posix_spawn(&child, argv[1], &actions, NULL, argv + 1, environ) != 0 ||
        waitpid(child, &status, 0) != child || getrusage(RUSAGE_CHILDREN, &usage) != 0) {
        (void)fprintf(stderr, "cannot run %s\n", argv[1]);
        return 2;
    }
    printf("%d %lld %lld %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : -1,
           to_microseconds(usage.ru_utime) + to_microseconds(usage.ru_stime),
           get_cpu_time() - start, usage.ru_maxrss / PEAK_UNITS_PER_KIB);
    posix_spawn_file_actions_destroy(&actions);
    return 0;
}
