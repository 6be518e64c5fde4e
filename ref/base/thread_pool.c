#include "base/thread_pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

/* Musl and macOS give threads less stack than a batch of lanes may need. */
#define STACK_SIZE (2U << 20)

/* Waking a thread takes longer than the usual gap between two jobs of a frame, so a thread spins
 * this many times, for some tens of microseconds, before it sleeps. */
#define SPIN_COUNT 200000

struct worker {
    struct thread_pool *pool;
    uint32_t index;
    pthread_t thread;
};

struct thread_pool {
    pthread_mutex_t lock;
    pthread_cond_t job_posted, job_done;
    uint32_t thread_count, started; /* both count the caller */
    atomic_uint busy;               /* workers inside the job */
    atomic_uint job;                /* incremented for each job */
    bool open, quit;                /* open: workers may still join the job */

    thread_pool_task *task;
    void *user;
    atomic_uint count, next;

    struct worker workers[];
};

static void run_pending_tasks(struct thread_pool *pool, uint32_t worker)
{
    for (uint32_t index = pool->next; index < pool->count; index = pool->next) {
        if (atomic_compare_exchange_weak(&pool->next, &index, index + 1))
            pool->task(pool->user, index, worker);
    }
}

/* Releases the lock for SPIN_COUNT iterations, or until `value` differs from `old`. */
static void spin_until_changed(struct thread_pool *pool, const atomic_uint *value, uint32_t old)
{
    pthread_mutex_unlock(&pool->lock);
    for (int spin = 0; spin < SPIN_COUNT; spin++) {
        if (atomic_load_explicit(value, memory_order_relaxed) != old)
            break;
    }
    pthread_mutex_lock(&pool->lock);
}

static void *run_worker(void *argument)
{
    const struct worker *worker = argument;
    struct thread_pool *pool = worker->pool;
    uint32_t last_job = 0;

    pthread_mutex_lock(&pool->lock);
    while (!pool->quit) {
        if (!pool->open || pool->job == last_job) {
            pthread_cond_wait(&pool->job_posted, &pool->lock);
            continue;
        }
        last_job = pool->job;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        run_pending_tasks(pool, worker->index);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0)
            pthread_cond_signal(&pool->job_done);
        spin_until_changed(pool, &pool->job, last_job);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* If pthread_create fails, the threads that did start run every task. */
static void start_workers(struct thread_pool *pool)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    for (; pool->started < pool->thread_count; pool->started++) {
        struct worker *worker = &pool->workers[pool->started];
        *worker = (struct worker){.pool = pool, .index = pool->started};
        if (pthread_create(&worker->thread, &attributes, run_worker, worker) != 0)
            break;
    }
    pool->thread_count = pool->started;
    pthread_attr_destroy(&attributes);
}

struct thread_pool *thread_pool_create(uint32_t thread_count)
{
    struct thread_pool *pool = calloc(1, sizeof *pool + thread_count * sizeof(struct worker));
    if (pool == NULL)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->job_posted, NULL);
    pthread_cond_init(&pool->job_done, NULL);
    pool->thread_count = thread_count;
    pool->started = 1;
    return pool;
}

void thread_pool_destroy(struct thread_pool *pool)
{
    if (pool == NULL)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->quit = true;
    pthread_cond_broadcast(&pool->job_posted);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t index = 1; index < pool->started; index++)
        pthread_join(pool->workers[index].thread, NULL);
    pthread_cond_destroy(&pool->job_done);
    pthread_cond_destroy(&pool->job_posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void thread_pool_submit(struct thread_pool *pool, uint32_t count, thread_pool_task *task,
                        void *user)
{
    if (pool->started < pool->thread_count)
        start_workers(pool);
    if (pool->thread_count <= 1)
        return;

    pthread_mutex_lock(&pool->lock);
    if (!pool->open) {
        pool->task = task;
        pool->user = user;
        pool->next = 0;
        pool->open = true;
    }
    pool->count = count;
    pool->job++;
    pthread_cond_broadcast(&pool->job_posted);
    pthread_mutex_unlock(&pool->lock);
}

void thread_pool_cancel(struct thread_pool *pool)
{
    if (pool == NULL || !pool->open)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->open = false;
    pool->count = 0;
    if (pool->busy > 0)
        spin_until_changed(pool, &pool->busy, pool->busy);
    while (pool->busy > 0)
        pthread_cond_wait(&pool->job_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

void thread_pool_run(struct thread_pool *pool, uint32_t count, thread_pool_task *task, void *user)
{
    if (count > 1 || pool->open)
        thread_pool_submit(pool, count, task, user);
    if (pool->open) {
        run_pending_tasks(pool, 0);
        thread_pool_cancel(pool);
        return;
    }
    for (uint32_t index = 0; index < count; index++)
        task(user, index, 0);
}
