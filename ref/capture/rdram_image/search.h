/* Finds graphics tasks and microcodes in a big-endian image of RDRAM. */
#ifndef CAPTURE_RDRAM_IMAGE_SEARCH_H
#define CAPTURE_RDRAM_IMAGE_SEARCH_H

#include "capture/rdram_image/player.h"

#define N64_CANDIDATE_LIMIT 64 /* distinct tasks */
/* Structures with the fields of an OSTask, copies included. A program has tens. */
#define N64_TASK_HEADER_LIMIT 4096

struct n64_microcode_identity {
    char version[48];                    /* its version string, or "" */
    const struct f3dex_microcode *model; /* the nearest, or NULL */
    bool is_exact;                       /* the model is of this release */
    bool has_code;                       /* the image contains its text segment */
};

/* The evidence that a task was the last to start, in increasing strength. */
enum n64_recency {
    N64_RECENCY_UNKNOWN,
    N64_RECENCY_LOADED,  /* osSpTaskLoad's copy, which has physical addresses */
    N64_RECENCY_IN_DMEM, /* its list is that of the task in DMEM */
};

struct n64_candidate {
    struct n64_task task; /* without a model */
    struct n64_microcode_identity microcode;
    enum n64_recency recency;
};

struct n64_candidates {
    struct n64_candidate items[N64_CANDIDATE_LIMIT];
    size_t count;
    bool exceeds_limit; /* the search stopped early */
};

/* One candidate for each distinct pair of a list and a microcode. `dmem_task` may be NULL. */
void n64_find_tasks(const uint8_t *rdram, size_t size, const struct rsp_task *dmem_task,
                    struct n64_candidates *candidates);

/* Identifies the first microcode whose version string is in the image. Returns the number of
 * distinct version strings, up to 2. */
size_t n64_find_version_strings(const uint8_t *rdram, size_t size,
                                struct n64_microcode_identity *first);

#endif
