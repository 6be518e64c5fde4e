#include "oracle/io/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <process.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;
#endif

#define POLL_MILLISECONDS 2
#define WHITE_SPACE " \t\r\n"

enum goldpipe_status process_split_command(struct logger *logger, const char *command,
                                           struct strings *words)
{
    for (const char *at = command; *(at += strspn(at, WHITE_SPACE)) != '\0';) {
        struct buffer word = {0};
        char quote = '\0';
        for (; *at != '\0' && (quote != '\0' || strchr(WHITE_SPACE, *at) == NULL); at++) {
            if (*at == quote)
                quote = '\0';
            else if (quote == '\0' && (*at == '"' || *at == '\''))
                quote = *at;
            else
                buffer_append(&word, at, 1);
        }
        strings_add(words, buffer_get_text(&word));
        words->items.failed |= word.failed;
        buffer_free(&word);
        if (quote != '\0')
            return log_failure(logger, GOLDPIPE_BAD_INPUT, "the command has no closing %c: %s",
                               quote, command);
    }
    if (words->items.failed)
        return log_no_memory(logger);
    if (strings_get_count(words) == 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "the command is empty");
    return GOLDPIPE_OK;
}

#ifdef _WIN32
typedef intptr_t process_handle;

/* _spawnvp joins the arguments with spaces, so each needs its own quotes. */
static int start_process(char **arguments, const char *log_path, process_handle *process)
{
    struct strings quoted = {0};
    (void)log_path;
    for (size_t i = 0; arguments[i] != NULL; i++)
        strings_add_owned(&quoted, text_format("\"%s\"", arguments[i]));
    (void)buffer_extend(&quoted.items, sizeof(char *));
    errno = ENOMEM;
    *process = quoted.items.failed ? -1 : _spawnvp(_P_NOWAIT, arguments[0], quoted.items.data);
    const int error = *process == -1 ? errno : 0;
    strings_free(&quoted);
    return error;
}

static bool poll_process(process_handle process, struct process_result *result)
{
    DWORD code = 0;
    if (WaitForSingleObject((HANDLE)process, POLL_MILLISECONDS) != WAIT_OBJECT_0)
        return false;
    GetExitCodeProcess((HANDLE)process, &code);
    *result = (struct process_result){PROCESS_EXITED, (int)code};
    return true;
}

static void end_process(process_handle process)
{
    TerminateProcess((HANDLE)process, 1);
    CloseHandle((HANDLE)process);
}

static uint64_t get_milliseconds(void)
{
    return GetTickCount64();
}
#else
typedef pid_t process_handle;

/* The program leads a process group, so that end_process reaches its children. */
static int start_process(char **arguments, const char *log_path, process_handle *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;

    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int error = 0;
    if (posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) != 0 ||
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_path,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO) != 0)
        error = ENOMEM;
    else
        error = posix_spawnp(process, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* WNOWAIT keeps the process's identifier reserved until end_process. */
static bool poll_process(process_handle process, struct process_result *result)
{
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_MILLISECONDS * 1000000L}, NULL);
        return false;
    }
    *result = (struct process_result){
        info.si_code == CLD_EXITED ? PROCESS_EXITED : PROCESS_SIGNALED, info.si_status};
    return true;
}

static void end_process(process_handle process)
{
    kill(-process, SIGKILL);
    while (waitpid(process, NULL, 0) < 0 && errno == EINTR)
        continue;
}

static uint64_t get_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
#endif

enum goldpipe_status process_run(struct logger *logger, const struct strings *words,
                                 const struct process_options *options,
                                 struct process_result *result)
{
    char **arguments = calloc(strings_get_count(words) + 1, sizeof *arguments);
    process_handle process = 0;

    if (arguments == NULL)
        return log_no_memory(logger);
    memcpy(arguments, words->items.data, words->items.size);
    const int error = start_process(arguments, options->log_path, &process);
    free(arguments);
    if (error != 0)
        return log_failure(logger, GOLDPIPE_IO, "cannot run '%s': %s", strings_get(words, 0),
                           strerror(error));

    const uint64_t deadline = get_milliseconds() + (uint64_t)options->timeout_seconds * 1000;
    *result = (struct process_result){PROCESS_TIMED_OUT};
    while (!poll_process(process, result) && !*options->is_canceled &&
           get_milliseconds() < deadline)
        continue;
    if (*options->is_canceled)
        *result = (struct process_result){PROCESS_CANCELED};
    end_process(process);
    return GOLDPIPE_OK;
}
