/* Checks a backend's image of a scene, and prints the diagnosis: check_picture SCENE IMAGE */
#include <stdio.h>

#include <goldpipe/goldpipe.h>

static void print_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    (void)user;
    (void)fprintf(stderr, "%s\n", diagnostic->text);
}

static void print_verdict(const struct goldpipe_verdict *verdict)
{
    printf("%s: %u wrong pixels\n", verdict->outcome == GOLDPIPE_FAIL ? "fail" : "pass",
           (unsigned)verdict->counts[GOLDPIPE_PIXEL_WRONG]);
    for (uint32_t i = 0; i < verdict->diagnosis.cause_count; i++) {
        const struct goldpipe_cause *cause = &verdict->diagnosis.causes[i];
        printf("reproduced by:");
        for (uint32_t k = 0; k < cause->row_count; k++)
            printf(" %s", goldpipe_rule_at(cause->rows[k])->name);
        printf("\n");
    }
}

int main(int argc, char **argv)
{
    const struct goldpipe_options options = {.profile = GOLDPIPE_HARDWARE,
                                             .reporter = {print_diagnostic, NULL}};
    struct goldpipe_scene *scene = NULL;
    struct goldpipe_image image = {0};
    struct goldpipe_verdict verdict = {0};
    int exit_status = 2;

    if (argc == 3 && goldpipe_scene_open(argv[1], NULL, options.reporter, &scene) == GOLDPIPE_OK &&
        goldpipe_image_read(argv[2], NULL, options.reporter, &image) == GOLDPIPE_OK &&
        goldpipe_check(scene, &options, NULL, &image, &verdict) == GOLDPIPE_OK) {
        print_verdict(&verdict);
        exit_status = verdict.outcome == GOLDPIPE_FAIL;
    }
    goldpipe_verdict_free(&verdict);
    goldpipe_image_free(&image);
    goldpipe_scene_close(scene);
    return exit_status;
}
