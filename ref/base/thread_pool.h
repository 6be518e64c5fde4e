/* Worker threads. They start at the first job that can use them, and sleep between jobs. */
#ifndef BASE_THREAD_POOL_H
#define BASE_THREAD_POOL_H

#include <stdint.h>

struct thread_pool;

/* `worker` is below the pool's thread count, for picking scratch space. Worker 0 is the caller. */
typedef void thread_pool_task(void *user, uint32_t index, uint32_t worker);

/* `thread_count` includes the caller. NULL if memory ran out. */
struct thread_pool *thread_pool_create(uint32_t thread_count);
void thread_pool_destroy(struct thread_pool *pool);

/* Lets the other threads start on the tasks below `count`, and returns at once. The job is ended
 * by thread_pool_run or thread_pool_cancel. Until then `count` may rise, but `task` and `user`
 * stay. */
void thread_pool_submit(struct thread_pool *pool, uint32_t count, thread_pool_task *task,
                        void *user);
/* Waits for the submitted tasks that have started, and discards the others. `pool` may be NULL. */
void thread_pool_cancel(struct thread_pool *pool);

/* Runs task(user, index, worker) for each index below `count`, and returns when all are done.
 * Tasks start in the order of their indices. */
void thread_pool_run(struct thread_pool *pool, uint32_t count, thread_pool_task *task, void *user);

/* The height of the next band of `remaining_rows`. Each boundary splits primitives in two, so
 * the first bands are tall. The last are short, so that the threads finish together. */
static inline int32_t thread_pool_get_band_height(uint32_t thread_count, int32_t remaining_rows)
{
    return thread_count <= 1 ? remaining_rows : remaining_rows / ((int32_t)thread_count + 1);
}

#endif
