#include "testing/jobs.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/bits.h"
#include "base/env.h"
#include "base/thread_pool.h"

const struct cli_option job_options[] = {
    {"jobs", OPTION_NUMBER, "N", "Scenes to process in parallel. The default is one per processor",
     'j', .min_value = 1, .max_value = CPU_MAX_THREADS},
    {0},
};

struct slot {
    struct job job;
    enum goldpipe_status status;
    bool done;
};

struct jobs {
    struct cli *cli;
    const struct suite *suite;
    struct job_callbacks callbacks;
    struct goldpipe_options render_options;
    atomic_bool stopped;

    pthread_mutex_t lock; /* for what follows, and for `cli` */
    struct slot *slots;
    size_t consumed_count;
    enum goldpipe_status status;
};

static void log_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    struct job *job = user;
    cli_add_diagnostic(&job->log, diagnostic);
}

void job_record_scene(struct job *job, const struct goldpipe_scene *scene)
{
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    for (size_t i = 0; i < info.input_file_count; i++)
        strings_add(&job->files, info.input_files[i]);
    for (size_t i = 0; i < info.capability_count; i++)
        strings_add(&job->capabilities, info.capabilities[i]);
}

/* Prints the diagnostics that were not moved to an output. */
static void print_log(struct job *job)
{
    if (job->log.size > 0) {
        (void)fflush(stdout);
        (void)fputs(buffer_get_text(&job->log), stderr);
    }
}

static enum goldpipe_status consume_job(struct jobs *jobs, struct slot *slot)
{
    struct job *job = &slot->job;
    struct logger *logger = &jobs->cli->logger;
    if (job->log.failed || job->files.items.failed || job->capabilities.items.failed ||
        job->outputs.failed)
        return log_no_memory(logger);
    print_log(job);
    TRY(slot->status);
    for (size_t i = 0; i < strings_get_count(&job->files); i++)
        TRY(file_guard_add(logger, &jobs->cli->inputs, strings_get(&job->files, i)));
    return jobs->callbacks.consume(jobs->callbacks.user, job);
}

static void free_job(const struct job_callbacks *callbacks, struct job *job)
{
    for (size_t offset = 0; offset < job->outputs.size; offset += callbacks->output_size)
        callbacks->discard((char *)job->outputs.data + offset);
    buffer_free(&job->outputs);
    buffer_free(&job->log);
    strings_free(&job->files);
    strings_free(&job->capabilities);
}

static void run_job(void *user, uint32_t index, uint32_t worker)
{
    struct jobs *jobs = user;
    struct slot *slot = &jobs->slots[index];
    const struct goldpipe_reporter reporter = {log_diagnostic, &slot->job};
    (void)worker;

    slot->job = (struct job){jobs->cli, &jobs->suite->entries[index], jobs->render_options,
                             logger_create(reporter, NULL)};
    slot->job.render_options.reporter = reporter;
    if (!atomic_load(&jobs->stopped))
        slot->status = jobs->callbacks.process(jobs->callbacks.user, &slot->job);

    pthread_mutex_lock(&jobs->lock);
    slot->done = true;
    for (; jobs->consumed_count < jobs->suite->count && jobs->slots[jobs->consumed_count].done;
         jobs->consumed_count++) {
        if (jobs->status == GOLDPIPE_OK)
            jobs->status = consume_job(jobs, &jobs->slots[jobs->consumed_count]);
        free_job(&jobs->callbacks, &jobs->slots[jobs->consumed_count].job);
    }
    atomic_store(&jobs->stopped, jobs->status != GOLDPIPE_OK);
    pthread_mutex_unlock(&jobs->lock);
}

/* glibc returns each scene's memory to the system, and faulting it in again for the next scene
 * takes longer than rendering it. */
static void retain_freed_memory(void)
{
#ifdef __GLIBC__
    (void)mallopt(M_TRIM_THRESHOLD, 32 << 20);
    (void)mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

enum goldpipe_status jobs_run(struct cli *cli, const struct suite *suite,
                              struct job_callbacks callbacks)
{
    const uint32_t job_count =
        get_option_number(&cli->arguments, job_options, cpu_count_processors());
    struct jobs jobs = {cli, suite, callbacks, cli_get_render_options(cli),
                        .lock = PTHREAD_MUTEX_INITIALIZER};
    if (suite->count > 1)
        jobs.render_options.threads =
            get_option_number(&cli->arguments, &machine_options[OPTION_THREADS], 1);
    retain_freed_memory();
    struct env env; /* validates the options once, before any job starts */
    TRY(env_init(&jobs.render_options, &env));

    struct thread_pool *pool = thread_pool_create((uint32_t)clamp_u64(suite->count, 1, job_count));
    jobs.slots = calloc(suite->count + 1, sizeof *jobs.slots);
    if (pool != NULL && jobs.slots != NULL)
        thread_pool_run(pool, (uint32_t)suite->count, run_job, &jobs);
    else
        jobs.status = log_no_memory(&cli->logger);
    thread_pool_destroy(pool);
    free(jobs.slots);
    return jobs.status;
}
