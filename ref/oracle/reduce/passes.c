/* The passes. Each first removes what goldpipe's own render shows to be irrelevant to the wrong
 * pixels, and confirms that with one backend run. Only the rest is bisected with the backend. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/softfloat.h"
#include "oracle/convert/gx/draw_writer.h"
#include "oracle/convert/statement.h"
#include "oracle/reduce/reducer.h"

#define MAX_ROUNDS 3
#define CROP_SIZE 32U
#define CROP_ALIGNMENT 4U /* the period of the dither */
#define DIAGNOSIS_MAX_OPERATIONS 64
#define SIMPLIFIED_MAX_OPERATIONS 64

/* An edit of one item, and the items to try it on. */
struct pass {
    void (*edit)(struct reducer *reducer, void *item, uint32_t parameter);
    uint32_t parameter;
    struct buffer items; /* void * */
};

static void bisect(struct reducer *reducer, const struct pass *pass, size_t first, size_t count,
                   reducer_oracle *oracle)
{
    void *const *items = pass->items.data;
    const size_t mark = reducer->undo_log.size;

    for (size_t i = first; i < first + count; i++)
        pass->edit(reducer, items[i], pass->parameter);
    const bool has_edits = reducer->undo_log.size > mark;
    if (reducer_try(reducer, mark, oracle) || !has_edits || count == 1 ||
        reducer_is_stopped(reducer))
        return;
    bisect(reducer, pass, first + count / 2, count - count / 2, oracle);
    bisect(reducer, pass, first, count / 2, oracle);
}

/* Frees the items. */
static void run_pass(struct reducer *reducer, struct pass pass, reducer_oracle *oracle)
{
    if (pass.items.failed && reducer->status == GOLDPIPE_OK)
        reducer->status = log_no_memory(reducer->converter.logger);
    bisect(reducer, &pass, 0, pass.items.size / sizeof(void *), oracle);
    buffer_free(&pass.items);
}

static struct buffer list_operations(const struct reducer *reducer, bool only_with_vertices)
{
    const struct script *script = reducer->converter.script;
    struct buffer items = {0};

    for (size_t i = 0; i < script_count_operations(script); i++) {
        const struct operation *operation = script_get_operation(script, i);
        if (!operation->is_removed && (operation->vertices != NULL || !only_with_vertices))
            buffer_append(&items, &operation, sizeof(void *));
    }
    return items;
}

static struct buffer copy_list(const struct buffer *list)
{
    struct buffer items = {0};
    buffer_append(&items, list->data, list->size);
    return items;
}

/* Operations and primitives. */

static void remove_operation(struct reducer *reducer, void *item, uint32_t parameter)
{
    (void)parameter;
    reducer_set(reducer, &((struct operation *)item)->is_removed, true);
}

static uint32_t count_units(const struct vertex_block *block)
{
    const struct primitive_unit unit = gx_get_primitive_unit(block);
    return divide_up(max_u32(block->count, unit.overlap) - unit.overlap, unit.step);
}

/* A binary search for the longest prefix, and then suffix, of primitives that can be dropped. */
static void trim_vertices(struct reducer *reducer, struct vertex_block *block,
                          reducer_oracle *oracle)
{
    const struct primitive_unit unit = gx_get_primitive_unit(block);

    for (int is_suffix = 0; is_suffix < 2; is_suffix++) {
        for (uint32_t step = 1U << floor_log2(count_units(block)); step > 0; step /= 2) {
            const size_t mark = reducer->undo_log.size;
            const uint32_t count = count_units(block);
            if (step >= count)
                continue;
            reducer_set(reducer, &block->count,
                        is_suffix ? unit.overlap + (count - step) * unit.step
                                  : block->count - step * unit.step);
            reducer_set(reducer, &block->first, block->first + (is_suffix ? 0 : step * unit.step));
            (void)reducer_try(reducer, mark, oracle);
        }
    }
}

static void remove_draws(struct reducer *reducer, reducer_oracle *oracle)
{
    const struct script *script = reducer->converter.script;

    run_pass(reducer, (struct pass){remove_operation, .items = list_operations(reducer, false)},
             oracle);
    for (size_t i = 0; i < script_count_operations(script); i++) {
        const struct operation *operation = script_get_operation(script, i);
        if (!operation->is_removed && operation->vertices != NULL)
            trim_vertices(reducer, operation->vertices, oracle);
    }
}

/* A small window can keep its colors by chance without a draw that the backend's failure needs. */
static void isolate_draws(struct reducer *reducer)
{
    static const uint32_t radii[] = {1, 4, 16};

    for (size_t i = 0; i < COUNT_OF(radii) && reducer->failure.kind == FAILURE_PIXELS; i++) {
        const size_t mark = reducer->undo_log.size;
        reducer->window = reducer_find_focus(reducer, radii[i]);
        remove_draws(reducer, reducer_keeps_window);
        if (reducer->undo_log.size == mark || reducer_try(reducer, mark, reducer_keeps_failure))
            return;
    }
}

/* The image size. */

static void move_statement(struct reducer *reducer, struct statement *statement,
                           struct goldpipe_rect crop)
{
    char types[STATEMENT_MAX_ARGUMENTS];

    statement_get_types(statement->format, types);
    for (uint32_t i = 0; i < statement->argument_count; i += types[i] == 'R' ? 4 : 1) {
        uint32_t *value = &statement->arguments[i];
        if (types[i] == 'X' || types[i] == 'Y')
            reducer_set(
                reducer, value,
                f32_sub(*value, f32_from_int((int32_t)(types[i] == 'X' ? crop.x : crop.y))));
        for (uint32_t axis = 0; axis < 2 && types[i] == 'R'; axis++) {
            const uint32_t low = axis == 0 ? crop.x : crop.y;
            const uint32_t high = low + (axis == 0 ? crop.width : crop.height);
            const uint32_t start = clamp_u32(value[axis], low, high);
            reducer_set(reducer, &value[2 + axis],
                        clamp_u32(value[axis] + value[2 + axis], low, high) - start);
            reducer_set(reducer, &value[axis], start - low);
        }
    }
}

static bool try_crop(struct reducer *reducer, struct goldpipe_rect crop)
{
    struct script *script = reducer->converter.script;
    struct statement *const *statements = reducer->text.statements.data;
    const size_t count = reducer->text.statements.size / sizeof(void *);
    const size_t mark = reducer->undo_log.size;

    if (crop.width == script->width && crop.height == script->height)
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (statements[first] != statements[i])
            first++;
        if (first == i)
            move_statement(reducer, statements[i], crop);
    }
    reducer_set(reducer, &script->width, crop.width);
    reducer_set(reducer, &script->height, crop.height);
    reducer_set(reducer, &reducer->origin_x, crop.x);
    reducer_set(reducer, &reducer->origin_y, crop.y);
    return reducer_try(reducer, mark, reducer_keeps_failure);
}

/* Only a GX image can move, through its viewport. */
static void crop_image(struct reducer *reducer)
{
    const struct script *script = reducer->converter.script;
    const struct goldpipe_rect focus = reducer->failure.kind == FAILURE_PIXELS
                                           ? reducer_find_focus(reducer, CROP_SIZE / 2)
                                           : (struct goldpipe_rect){0};
    const uint32_t left = focus.x / CROP_ALIGNMENT * CROP_ALIGNMENT;
    const uint32_t top = focus.y / CROP_ALIGNMENT * CROP_ALIGNMENT;
    const uint32_t right = min_u32(left + CROP_SIZE, script->width);
    const uint32_t bottom = min_u32(top + CROP_SIZE, script->height);

    if (script->system == GOLDPIPE_GX &&
        try_crop(reducer, (struct goldpipe_rect){left, top, right - left, bottom - top}))
        return;
    if (!try_crop(reducer, (struct goldpipe_rect){0, 0, right, bottom}))
        (void)try_crop(reducer, (struct goldpipe_rect){0, 0, script->width, bottom});
}

/* State. */

static void remove_statement(struct reducer *reducer, void *item, uint32_t parameter)
{
    (void)parameter;
    reducer_set(reducer, &((struct statement *)item)->is_removed, true);
}

static void remove_unused_state(struct reducer *reducer)
{
    const size_t mark = reducer->undo_log.size;

    if (reducer->failure.kind != FAILURE_PIXELS)
        return;
    reducer->window = reducer_find_focus(reducer, CROP_SIZE);
    run_pass(reducer,
             (struct pass){remove_statement, .items = copy_list(&reducer->text.statements)},
             reducer_keeps_window);
    (void)reducer_try(reducer, mark, reducer_keeps_failure);
}

/* The numbers of stages, texgens and channels, from the lowest value up. */
static void lower_counts(struct reducer *reducer)
{
    struct buffer list = copy_list(&reducer->text.statements);
    struct statement *const *statements = list.data;

    for (size_t i = 0; i < list.size / sizeof(void *); i++) {
        uint32_t *count = statements[i]->arguments;
        for (uint32_t value = 0; strstr(statements[i]->format, "(%n") != NULL && value < *count;
             value++) {
            const size_t mark = reducer->undo_log.size;
            reducer_set(reducer, count, value);
            (void)reducer_try(reducer, mark, reducer_keeps_failure);
        }
    }
    buffer_free(&list);
}

/* Data. */

static void substitute_blob(struct reducer *reducer, void *item, uint32_t substitute)
{
    struct blob *blob = item;
    if (blob->substitute == 0 && blob->substitutes[substitute - 1] != NULL)
        reducer_set(reducer, &blob->substitute, substitute);
}

/* Values of 1 and above keep their integer part. */
static void round_arguments(struct reducer *reducer, const char *format, uint32_t *arguments,
                            uint32_t count, uint32_t digit_count)
{
    char types[STATEMENT_MAX_ARGUMENTS];

    statement_get_types(format, types);
    for (uint32_t i = 0; i < count; i++) {
        char text[64];
        float value;
        if (types[i] != 'f' || !f32_is_finite(arguments[i]))
            continue;
        memcpy(&value, &arguments[i], sizeof value);
        (void)snprintf(text, sizeof text,
                       f32_less(f32_abs(arguments[i]), F32_ONE) ? "%.*g" : "%.*f",
                       (int)digit_count - !f32_less(f32_abs(arguments[i]), F32_ONE), (double)value);
        value = strtof(text, NULL) + 0.0F;
        reducer_set_bytes(reducer, &arguments[i], &value, sizeof value);
    }
}

static void round_statement(struct reducer *reducer, void *item, uint32_t digit_count)
{
    struct statement *statement = item;
    round_arguments(reducer, statement->format, statement->arguments, statement->argument_count,
                    digit_count);
}

static void round_vertices(struct reducer *reducer, void *item, uint32_t digit_count)
{
    const struct vertex_block *block = ((struct operation *)item)->vertices;

    for (uint32_t i = 0; i < block->count; i++) {
        uint32_t *arguments = gx_get_block_vertex(block, i);
        for (uint32_t k = 0; k < block->column_count;
             arguments += block->columns[k++].argument_count)
            round_arguments(reducer, block->columns[k].format, arguments,
                            block->columns[k].argument_count, digit_count);
    }
}

static void replace_positions(struct reducer *reducer, void *item, uint32_t is_mirrored)
{
    reducer_replace_positions(reducer, item, is_mirrored);
}

static void replace_data(struct reducer *reducer)
{
    for (uint32_t substitute = 1; substitute <= BLOB_SUBSTITUTE_COUNT; substitute++)
        run_pass(reducer,
                 (struct pass){substitute_blob, substitute, copy_list(&reducer->text.blobs)},
                 reducer_keeps_failure);
    for (uint32_t is_mirrored = 0; is_mirrored < 2; is_mirrored++)
        run_pass(reducer,
                 (struct pass){replace_positions, is_mirrored, list_operations(reducer, true)},
                 reducer_keeps_failure);
}

/* Once the scene is small, a diagnosis is cheap, and pins the failure for the remaining passes. */
static void diagnose_failure(struct reducer *reducer)
{
    struct converter *converter = &reducer->converter;
    struct goldpipe_verdict verdict;

    if (reducer_is_stopped(reducer) || reducer->failure.kind != FAILURE_PIXELS ||
        reducer->cause.row_count > 0 || reducer->text.operation_count > DIAGNOSIS_MAX_OPERATIONS)
        return;
    reducer->status = converter_compile(converter);
    if (converter->scene == NULL ||
        goldpipe_check(converter->scene, &converter->options, &reducer->config->backend.check,
                       &reducer->failure.image, &verdict) != GOLDPIPE_OK)
        return;
    if (verdict.diagnosis.cause_count == 1 && !verdict.diagnosis.blank)
        reducer->cause = verdict.diagnosis.causes[0];
    goldpipe_verdict_free(&verdict);
}

static void run_round(struct reducer *reducer, bool is_first)
{
    reducer->progress.pass = "draws";
    isolate_draws(reducer);
    diagnose_failure(reducer);
    remove_draws(reducer, reducer_keeps_failure);
    if (reducer->text.operation_count > SIMPLIFIED_MAX_OPERATIONS)
        return;
    if (is_first) {
        reducer->progress.pass = "crop";
        crop_image(reducer);
        diagnose_failure(reducer);
        reducer->progress.pass = "data";
        replace_data(reducer);
    }
    if (reducer->converter.script->system != GOLDPIPE_GX)
        return;
    reducer->progress.pass = "state";
    lower_counts(reducer);
    remove_unused_state(reducer);
    run_pass(reducer,
             (struct pass){remove_statement, .items = copy_list(&reducer->text.statements)},
             reducer_keeps_failure);
}

/* Another round is worth its runs only after one that removed at least a tenth of the lines. */
void reducer_run_passes(struct reducer *reducer)
{
    size_t line_count = SIZE_MAX;

    for (int round = 0;
         round < MAX_ROUNDS && reducer->progress.line_count < line_count - line_count / 10;
         round++) {
        line_count = reducer->progress.line_count;
        run_round(reducer, round == 0);
    }
    if (reducer->text.operation_count > SIMPLIFIED_MAX_OPERATIONS)
        return;
    reducer->progress.pass = "numbers";
    run_pass(reducer, (struct pass){round_statement, 2, copy_list(&reducer->text.statements)},
             reducer_keeps_failure);
    run_pass(reducer, (struct pass){round_vertices, 2, list_operations(reducer, true)},
             reducer_keeps_failure);
}
