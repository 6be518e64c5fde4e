/* The options that test_export.py passes in the environment. */
#ifndef TESTS_EXPORT_OPTIONS_H
#define TESTS_EXPORT_OPTIONS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <goldpipe/image.h>
#include <goldpipe/options.h>

#include "harness.h"

static inline void print_error(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    (void)user;
    if (diagnostic->severity == GOLDPIPE_ERROR)
        (void)fprintf(stderr, "%s\n", diagnostic->text);
}

static inline bool is_set_to(const char *variable, const char *value)
{
    const char *set = getenv(variable);
    return set != NULL && strcmp(set, value) == 0;
}

/* It also imitates a backend that crashes or hangs on one scene. */
static inline struct goldpipe_options options_for(const struct goldpipe_case *scene)
{
    if (is_set_to("CRASH_ON", scene->name))
        abort();
    while (is_set_to("HANG_ON", scene->name))
        continue;
    return (struct goldpipe_options){
        .profile = is_set_to("PROFILE", "documented") ? GOLDPIPE_DOCUMENTED : GOLDPIPE_HARDWARE,
        .reporter = {print_error},
    };
}

/* Frees the image. */
static inline enum goldpipe_outcome take_rgb(struct goldpipe_image *image, unsigned char *rgb)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        memcpy(rgb + 3 * i, image->pixels + 4 * i, 3);
    goldpipe_image_free(image);
    return GOLDPIPE_DONE;
}

#endif
