/* Threads that use the library at once get what each would get alone. CI runs this under
 * ThreadSanitizer too. cmocka is not thread-safe, so only the main thread asserts. */
#include "../unit/unit.h"

#include <pthread.h>

#include <goldpipe/goldpipe.h>

#define GX "tests/determinism/scenes/gx.vec"
#define N64 "tests/determinism/scenes/n64.vec"
#define ROUNDS 2

static const struct pairing {
    const char *name;
    const char *paths[2];
    bool share_scene;
    uint32_t threads; /* of each context */
} pairings[] = {
    {"two GX contexts", {GX, GX}, false, 1},
    {"two N64 contexts", {N64, N64}, false, 1},
    {"one context of each console, both threaded", {GX, N64}, false, 3},
    {"one GX scene in two threaded contexts", {GX, GX}, true, 3},
    {"one N64 scene in two threaded contexts", {N64, N64}, true, 3},
};

struct job {
    const char *path;
    const struct goldpipe_scene *shared; /* or NULL, and the job reads the file itself */
    struct goldpipe_options options;
    struct goldpipe_frame alone;
    int equal_rounds;
};

static bool render_job(const struct job *job, uint32_t threads, struct goldpipe_frame *frame)
{
    struct goldpipe_scene *own = NULL;
    struct goldpipe_options options = job->options;

    options.threads = threads;
    if (job->shared == NULL &&
        goldpipe_scene_open(job->path, NULL, options.reporter, &own) != GOLDPIPE_OK)
        return false;
    const enum goldpipe_status status = goldpipe_scene_render(
        own != NULL ? own : job->shared, &options, GOLDPIPE_OUTPUT_COLOR, frame);
    goldpipe_scene_close(own);
    return status == GOLDPIPE_OK;
}

static bool is_same_image(const struct goldpipe_frame *a, const struct goldpipe_frame *b)
{
    const struct goldpipe_image *one = &a->planes[GOLDPIPE_COLOR];
    const struct goldpipe_image *other = &b->planes[GOLDPIPE_COLOR];
    return one->pixels != NULL && other->pixels != NULL && one->width == other->width &&
           one->height == other->height &&
           memcmp(one->pixels, other->pixels, (size_t)4 * one->width * one->height) == 0;
}

static void *work(void *argument)
{
    struct job *job = argument;
    for (int round = 0; round < ROUNDS; round++) {
        struct goldpipe_frame frame = {0};
        job->equal_rounds +=
            render_job(job, job->options.threads, &frame) && is_same_image(&frame, &job->alone);
        goldpipe_frame_free(&frame);
    }
    return NULL;
}

/* The second job draws another image, so that state which leaked between the two would show. */
static void check_pairing(void **state)
{
    const struct pairing *pairing = *state;
    struct goldpipe_scene *shared = NULL;
    struct job jobs[2];
    pthread_t threads[2];

    if (pairing->share_scene)
        assert_int_equal(
            goldpipe_scene_open(pairing->paths[0], NULL, (struct goldpipe_reporter){0}, &shared),
            GOLDPIPE_OK);
    for (int i = 0; i < 2; i++)
        jobs[i] = (struct job){pairing->paths[i], shared, {.threads = pairing->threads}};
    const char *deviation =
        strcmp(jobs[1].path, GX) == 0 ? "always-nearest" : "clip-ratio-one-default";
    goldpipe_rule_set_add(&jobs[1].options.deviations, goldpipe_rule_find(deviation));
    for (int i = 0; i < 2; i++)
        assert_true(render_job(&jobs[i], 1, &jobs[i].alone));
    assert_false(is_same_image(&jobs[0].alone, &jobs[1].alone));

    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(jobs[i].equal_rounds, ROUNDS);
        goldpipe_frame_free(&jobs[i].alone);
    }
    goldpipe_scene_close(shared);
}

int main(void)
{
    return RUN_TABLE(pairings, check_pairing);
}
