/* goldpipe bless */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/image.h"
#include "oracle/io/image_file.h"
#include "oracle/io/path.h"
#include "oracle/suite/golden_paths.h"
#include "oracle/suite/golden_set.h"
#include "testing/jobs.h"

static const struct cli_option options[] = {
    {"dry-run", OPTION_FLAG, NULL, "List what would change, and change nothing", 'n'},
    {"prune", OPTION_FLAG, NULL, "Also remove the goldens that have no vector"},
    {0},
};
enum { DRY_RUN, PRUNE };

/* A file in a "golden" directory is a golden, even if it is damaged or has been recompressed. */
static const struct output_kind any_golden_output = {"a golden"};

enum change_kind { ADDED, CHANGED, REMOVED, UNCHANGED, REJECTED, CHANGE_KIND_COUNT };

struct change {
    enum change_kind kind;
    struct buffer path; /* of the golden; for REJECTED, of the vector */
    struct buffer note;
    struct buffer png;
    enum exit_status exit_status;
    bool is_beside_vector; /* where the user may keep other images too */
};

static void free_change(void *output)
{
    struct change *change = output;
    buffer_free(&change->path);
    buffer_free(&change->note);
    buffer_free(&change->png);
}

static struct change *add_change(struct buffer *changes, enum change_kind kind, const char *path)
{
    struct change *change = BUFFER_ADD(changes, struct change);
    if (change != NULL) {
        change->kind = kind;
        text_add(&change->path, path);
        changes->failed |= change->path.failed;
    }
    return change;
}

static void reject_vector(struct job *job, enum exit_status exit_status, const char *reason)
{
    struct change *change = add_change(&job->outputs, REJECTED, job->entry->path);
    if (change != NULL) {
        change->exit_status = exit_status;
        text_add(&change->note, reason);
    }
}

/* Compares `image` with the existing golden at `path`. For CHANGED, `note` describes the golden. */
static enum change_kind compare_with_existing(const char *path, const struct goldpipe_image *image,
                                              struct buffer *note)
{
    const struct goldpipe_reporter silent = {0};
    struct goldpipe_image golden;
    struct goldpipe_verdict verdict = {0};
    enum goldpipe_status status = goldpipe_golden_read(path, silent, &golden);
    if (status == GOLDPIPE_OK)
        status = goldpipe_golden_compare(&golden, image, silent, &verdict);

    const uint32_t wrong_count = verdict.counts[GOLDPIPE_PIXEL_WRONG];
    const bool is_equal = status == GOLDPIPE_OK && verdict.outcome == GOLDPIPE_PASS;
    note->failed |= status == GOLDPIPE_NO_MEMORY;
    if (status != GOLDPIPE_OK)
        text_add(note, "it was damaged");
    else if (verdict.wrong_size)
        buffer_printf(note, "it was %" PRIu32 "x%" PRIu32, golden.width, golden.height);
    else if (!is_equal)
        buffer_printf(note, "%" PRIu32 " %s", wrong_count, wrong_count == 1 ? "pixel" : "pixels");
    goldpipe_verdict_free(&verdict);
    goldpipe_image_free(&golden);
    return is_equal ? UNCHANGED : CHANGED;
}

/* A golden with the expected pixels is not rewritten, whatever its encoding. */
static void plan_golden(struct job *job, const char *path, const struct goldpipe_image *image)
{
    struct logger silent = logger_create((struct goldpipe_reporter){0}, NULL);
    struct change *change = add_change(&job->outputs, ADDED, path);
    if (change == NULL)
        return;
    if (path_get_type(path) != PATH_ABSENT)
        change->kind = compare_with_existing(path, image, &change->note);
    job->outputs.failed |= change->note.failed;
    if (change->kind != UNCHANGED && image_is_uniform(image))
        log_warning(
            &job->logger,
            "the golden %s is one flat color, #%02x%02x%02x; check that the vector draws something",
            path, image->pixels[0], image->pixels[1], image->pixels[2]);
    if (change->kind != UNCHANGED &&
        image_encode_png(&silent, image, GOLDPIPE_PNG_SMALL, &change->png) != GOLDPIPE_OK)
        job->outputs.failed = true;
}

static void plan_goldens(struct job *job, const struct golden_set *set, enum goldpipe_system system)
{
    const struct goldpipe_image *images = set->images.data;
    for (size_t i = 0; i < strings_get_count(&set->paths); i++)
        plan_golden(job, strings_get(&set->paths, i), &images[i]);

    struct strings existing = {0};
    golden_list_paths(job->entry, system, &existing);
    for (size_t i = 0; i < strings_get_count(&existing); i++) {
        const char *path = strings_get(&existing, i);
        if (!strings_contain(&set->paths, path) && !strings_contain(&job->files, path))
            add_change(&job->outputs, REMOVED, path);
    }
    job->outputs.failed |= existing.items.failed;
    strings_free(&existing);
}

static enum goldpipe_status plan_vector(void *user, struct job *job)
{
    struct goldpipe_scene *scene;
    (void)user;
    if (cli_open_vector(job->cli, job->entry, job->logger.reporter, &scene) != GOLDPIPE_OK) {
        reject_vector(job, EXIT_BAD_INPUT, "it cannot be read");
        return GOLDPIPE_OK;
    }
    job_record_scene(job, scene);

    const enum goldpipe_system system = goldpipe_scene_system(scene);
    struct golden_set set;
    if (golden_set_render(scene, &job->render_options, job->entry->golden_stem, &set) !=
        GOLDPIPE_OK)
        reject_vector(job, EXIT_BAD_INPUT, "it cannot be rendered");
    else if (set.has_failed_expectation)
        reject_vector(job, EXIT_MISMATCH, "its expect lines fail");
    else if (golden_require_inside_root(&job->logger, job->entry, system) != GOLDPIPE_OK)
        reject_vector(job, EXIT_BAD_INPUT, "its golden paths resolve outside the suite directory");
    else
        plan_goldens(job, &set, system);
    golden_set_free(&set);
    goldpipe_scene_close(scene);
    return GOLDPIPE_OK;
}

static enum goldpipe_status collect_changes(void *user, struct job *job)
{
    struct buffer *changes = user;
    for (size_t i = 0; i < BUFFER_COUNT(&job->outputs, struct change); i++)
        ((struct change *)job->outputs.data)[i].is_beside_vector =
            job->entry->resolved_stem != NULL;
    buffer_append(changes, job->outputs.data, job->outputs.size);
    if (!changes->failed)
        job->outputs.size = 0;
    return GOLDPIPE_OK;
}

static enum goldpipe_status apply_change(struct cli *cli, struct change *change)
{
    static const char *const verbs[] = {"added", "changed", "removed", NULL, "refused"};
    const char *path = buffer_get_text(&change->path);
    const bool is_dry_run = find_option(&cli->arguments, &options[DRY_RUN]) != NULL;
    const struct output_kind *kind = change->is_beside_vector ? &png_output : &any_golden_output;
    if (change->kind == UNCHANGED)
        return GOLDPIPE_OK;
    if (change->kind == REJECTED)
        cli->exit_status = max_u32(cli->exit_status, change->exit_status);
    else
        TRY(cli_check_output(cli, kind, path));
    if (!is_dry_run && change->kind == REMOVED)
        TRY(file_remove(&cli->logger, path));
    else if (!is_dry_run && change->kind != REJECTED)
        TRY(cli_write(cli, kind, path, &change->png));

    struct buffer line = {.failed = change->note.failed};
    buffer_printf(&line, "%-8s", verbs[change->kind]);
    text_add_printable(&line, path);
    buffer_printf(&line, "%s%s\n", change->note.size > 0 ? ": " : "",
                  buffer_get_text(&change->note));
    return cli_print(cli, &line);
}

static enum goldpipe_status require_own_suite(struct cli *cli, const struct suite *suite)
{
    if (find_option(&cli->arguments, &options[DRY_RUN]) != NULL)
        return GOLDPIPE_OK;
    if (cli_uses_bundled_suite(cli, suite))
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                           "there is no ./vectors, and bless does not rewrite the bundled suite; "
                           "specify the path of your vectors");
    return cli_reject_installed_vectors(cli, suite);
}

/* Nothing is written before every vector has been read, since one's golden may be another's
 * texture. */
static enum goldpipe_status bless_suite(struct cli *cli, struct suite *suite,
                                        struct buffer *changes)
{
    TRY(cli_select_scenes(cli, 0, SUITE_ORPHANS, suite));
    TRY(cli_print_suite(cli, suite));
    TRY(require_own_suite(cli, suite));
    TRY(jobs_run(cli, suite,
                 (struct job_callbacks){plan_vector, collect_changes, free_change,
                                        sizeof(struct change), changes}));
    for (size_t i = 0; i < strings_get_count(&suite->orphans); i++) {
        const char *path = strings_get(&suite->orphans, i);
        if (find_option(&cli->arguments, &options[PRUNE]) != NULL)
            add_change(changes, REMOVED, path);
        else
            log_warning(&cli->logger, "the golden %s has no vector; --prune removes it", path);
    }
    if (changes->failed)
        return log_no_memory(&cli->logger);

    size_t counts[CHANGE_KIND_COUNT] = {0};
    for (size_t i = 0; i < BUFFER_COUNT(changes, struct change); i++) {
        struct change *change = (struct change *)changes->data + i;
        TRY(apply_change(cli, change));
        counts[change->kind]++;
    }
    struct buffer line = {0};
    buffer_printf(&line, "%zu added, %zu changed, %zu removed, %zu unchanged, %zu refused%s\n",
                  counts[ADDED], counts[CHANGED], counts[REMOVED], counts[UNCHANGED],
                  counts[REJECTED],
                  find_option(&cli->arguments, &options[DRY_RUN]) != NULL ? " (dry run)" : "");
    return cli_print(cli, &line);
}

static enum goldpipe_status run_bless(struct cli *cli)
{
    struct suite suite = {0};
    struct buffer changes = {0};
    const enum goldpipe_status status = bless_suite(cli, &suite, &changes);
    for (size_t i = 0; i < BUFFER_COUNT(&changes, struct change); i++)
        free_change((struct change *)changes.data + i);
    buffer_free(&changes);
    suite_free(&suite);
    return status;
}

const struct command bless_command = {
    .name = "bless",
    .usage = "[PATH...]",
    .summary = "Rewrite goldens, and list what changed",
    .description =
        "A vector whose expect lines fail is rejected, and its goldens are not changed. "
        "The suite that is installed with goldpipe is never rewritten.\n"
        "vectors/X/NAME.vec has the golden golden/X/NAME.png. Where its microcodes or profiles "
        "give different images, it has NAME.MICROCODE.png, NAME.PROFILE.png or "
        "NAME.MICROCODE.PROFILE.png instead. A vector outside any directory named vectors has its "
        "goldens beside it.\n" SUITE_PATHS_HELP,
    .options = {options, selection_options, job_options, &render_option_table[OPTION_STRICT],
                machine_options},
    .max_operands = SIZE_MAX,
    .run = run_bless,
    .examples = {{"The goldens of a new vector", "goldpipe bless vectors/gx/texgen/mine.vec"}},
};
