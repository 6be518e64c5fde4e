/* Draws each exported scene in a process of its own, and saves DIRECTORY/NAME.ppm for
 * `goldpipe check DIRECTORY`. A scene that is skipped, crashes or hangs gets NAME.status instead.
 * This file is under the MIT licence. */
#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#include <process.h>
#include <windows.h>
#else
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "harness.h"

#ifndef GOLDPIPE_TIMEOUT
#define GOLDPIPE_TIMEOUT 60 /* seconds for one scene */
#endif
#define MAX_REPEATS 1000
#define PATH_SIZE 4096

/* A scene's process exits with one of these, or it has crashed. */
enum { EXIT_DRAWN = 64, EXIT_SKIPPED, EXIT_FAILED, CRASHED, TIMED_OUT };
static const char *const result_names[] = {"drawn", "skipped", "failed", "crashed", "timed out"};

static void create_parent_directories(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
#ifdef _WIN32
        (void)_mkdir(path);
#else
        (void)mkdir(path, 0777);
#endif
    }
}

static int save_image(const struct goldpipe_case *scene, const unsigned char *rgb, const char *path)
{
    const size_t pixels = (size_t)scene->width * (size_t)scene->height;
    FILE *file = fopen(path, "wb");
    int is_complete = file != NULL &&
                      fprintf(file, "P6\n%d %d\n255\n", scene->width, scene->height) > 0 &&
                      fwrite(rgb, 3, pixels, file) == pixels;
    if (file != NULL && fclose(file) != 0)
        is_complete = 0;
    if (is_complete)
        return EXIT_DRAWN;
    perror(path);
    (void)remove(path);
    return EXIT_FAILED;
}

static int draw_scene(const struct goldpipe_case *scene, const char *path)
{
    static unsigned char rgb[640 * 528 * 3];
    enum goldpipe_outcome outcome = GOLDPIPE_AGAIN;
    for (int repeat = 0; outcome == GOLDPIPE_AGAIN && repeat < MAX_REPEATS; repeat++) {
        outcome = goldpipe_backend_begin(scene);
        if (outcome != GOLDPIPE_DONE)
            break;
        scene->draw(scene);
        outcome = goldpipe_backend_read(scene, rgb);
    }
    if (outcome == GOLDPIPE_DONE)
        return save_image(scene, rgb, path);
    return outcome == GOLDPIPE_SKIPPED ? EXIT_SKIPPED : EXIT_FAILED;
}

#ifdef _WIN32
/* The program starts itself again, with the scene and the file in its environment. */
static int draw_in_child_process(const struct goldpipe_case *scene, const char *path)
{
    char program[PATH_SIZE];
    char number[32];
    DWORD code = CRASHED;
    (void)snprintf(number, sizeof number, "%d", (int)(scene - goldpipe_cases));
    if (GetModuleFileNameA(NULL, program, sizeof program) == 0 ||
        _putenv_s("GOLDPIPE_CASE", number) != 0 || _putenv_s("GOLDPIPE_IMAGE_PATH", path) != 0)
        return EXIT_FAILED;
    (void)SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    const intptr_t child = _spawnl(_P_NOWAIT, program, "harness", NULL);
    if (child == -1)
        return EXIT_FAILED;
    if (WaitForSingleObject((HANDLE)child, GOLDPIPE_TIMEOUT * 1000) == WAIT_TIMEOUT) {
        (void)TerminateProcess((HANDLE)child, TIMED_OUT);
        code = TIMED_OUT;
    } else if (!GetExitCodeProcess((HANDLE)child, &code) || code < EXIT_DRAWN ||
               code > EXIT_FAILED) {
        code = CRASHED;
    }
    (void)CloseHandle((HANDLE)child);
    return (int)code;
}
#else
static int draw_in_child_process(const struct goldpipe_case *scene, const char *path)
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        (void)alarm(GOLDPIPE_TIMEOUT);
        status = draw_scene(scene, path);
        (void)fflush(NULL);
        _exit(status);
    }
    if (child < 0 || waitpid(child, &status, 0) != child)
        return EXIT_FAILED;
    if (!WIFEXITED(status))
        return WTERMSIG(status) == SIGALRM ? TIMED_OUT : CRASHED;
    const int code = WEXITSTATUS(status);
    return code >= EXIT_DRAWN && code <= EXIT_FAILED ? code : CRASHED;
}
#endif

static int is_selected(const char *name, char **substrings, int count)
{
    for (int i = 0; i < count; i++)
        if (strstr(name, substrings[i]) != NULL)
            return 1;
    return count == 0;
}

static int save_status(const char *path, int result)
{
    FILE *file = fopen(path, "w");
    const int is_written =
        file != NULL && fprintf(file, "%s\n", result_names[result - EXIT_DRAWN]) > 0;
    if (file != NULL && fclose(file) == 0 && is_written)
        return result;
    perror(path);
    return EXIT_FAILED;
}

static int run_scene(const struct goldpipe_case *scene, const char *directory, int in_place)
{
    char path[PATH_SIZE];
    char status_path[PATH_SIZE];
    int result = EXIT_SKIPPED;
    if (snprintf(path, PATH_SIZE, "%s/%s.ppm", directory, scene->name) >= PATH_SIZE ||
        snprintf(status_path, PATH_SIZE, "%s/%s.status", directory, scene->name) >= PATH_SIZE)
        return EXIT_FAILED;
    create_parent_directories(path);
    (void)remove(path); /* a stale file must not be mistaken for this run's */
    (void)remove(status_path);
    (void)fflush(NULL);
    if (scene->draw != NULL)
        result = in_place ? draw_scene(scene, path) : draw_in_child_process(scene, path);
    if (result == EXIT_DRAWN)
        return result;
    (void)remove(path);
    return save_status(status_path, result);
}

int main(int argc, char **argv)
{
    int counts[TIMED_OUT - EXIT_DRAWN + 1] = {0};
    int total = 0;
#ifdef _WIN32
    if (getenv("GOLDPIPE_CASE") != NULL && getenv("GOLDPIPE_IMAGE_PATH") != NULL)
        return draw_scene(&goldpipe_cases[atoi(getenv("GOLDPIPE_CASE"))],
                          getenv("GOLDPIPE_IMAGE_PATH"));
#endif
    const int in_place = argc > 1 && strcmp(argv[1], "--in-place") == 0;
    const int first = 1 + in_place;
    if (argc <= first || argv[first][0] == '-' || argv[first][0] == '\0') {
        (void)fprintf(stderr,
                      "usage: %s [--in-place] DIRECTORY [PART...]\n"
                      "Draws the scenes whose names contain a PART, or all, into DIRECTORY.\n"
                      "--in-place starts no other process, which suits a debugger.\n",
                      argv[0]);
        return 2;
    }
    for (const struct goldpipe_case *scene = goldpipe_cases; scene->name != NULL; scene++) {
        if (!is_selected(scene->name, argv + first + 1, argc - first - 1))
            continue;
        const int result = run_scene(scene, argv[first], in_place) - EXIT_DRAWN;
        if (result != 0)
            printf("%s: %s\n", scene->name, result_names[result]);
        counts[result]++;
        total++;
    }
    printf("%d drawn, %d skipped, %d failed, %d crashed, %d timed out\n", counts[0], counts[1],
           counts[2], counts[3], counts[4]);
    return total == 0 ? 2 : counts[0] + counts[1] != total;
}
