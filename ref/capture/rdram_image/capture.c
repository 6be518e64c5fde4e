/* Extracts RDRAM from a file, and determines its byte order. */
#include "capture/rdram_image/capture.h"

#include <inttypes.h>

#include "capture/rdram_image/selection.h"
#include "capture/save_state/save_state.h"

/* Moves the `size` bytes at `offset` to the start of the buffer, reversing each 32-bit word. */
static void swap_words(struct buffer *buffer, size_t offset, size_t size)
{
    uint8_t *bytes = buffer->data;

    for (size_t i = 0; i < size; i += 4)
        store_be32(bytes + i, load_le32(bytes + offset + i));
    buffer->size = size;
}

static enum goldpipe_status read_save_state(struct logger *logger, struct n64_capture *capture,
                                            struct n64_candidates *candidates)
{
    struct save_state state;

    TRY(save_state_parse(logger, capture->rdram.data, capture->rdram.size, &state));
    swap_words(&capture->rdram, state.rdram_offset, state.rdram_size);
    capture->video = state.video;
    n64_find_tasks(capture->rdram.data, capture->rdram.size, &state.dmem_task, candidates);
    return GOLDPIPE_OK;
}

/* Whether the image, in its present byte order, has a task or a version string. */
static bool search_image(const struct buffer *rdram, struct n64_candidates *candidates)
{
    struct n64_microcode_identity identity;

    n64_find_tasks(rdram->data, rdram->size, NULL, candidates);
    return candidates->count > 0 ||
           n64_find_version_strings(rdram->data, rdram->size, &identity) > 0;
}

static enum goldpipe_status read_image(struct logger *logger, bool is_byte_swapped,
                                       struct n64_capture *capture,
                                       struct n64_candidates *candidates)
{
    struct buffer *rdram = &capture->rdram;

    if (rdram->size > RDRAM_MAX_SIZE)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the image has %" PRIu64 " bytes, and RDRAM holds at most %u",
                           (uint64_t)rdram->size, RDRAM_MAX_SIZE);
    if (is_byte_swapped && rdram->size % 4 != 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "a byte-swapped image is made of 32-bit words, but this one has %" PRIu64
                           " bytes",
                           (uint64_t)rdram->size);
    if (!is_byte_swapped && (search_image(rdram, candidates) || rdram->size % 4 != 0))
        return GOLDPIPE_OK;

    swap_words(rdram, 0, rdram->size);
    capture->was_byte_swapped = search_image(rdram, candidates) || is_byte_swapped;
    if (!capture->was_byte_swapped)
        swap_words(rdram, 0, rdram->size);
    return GOLDPIPE_OK;
}

/* One name if all tasks have the same model, and otherwise a name for each. */
static void name_microcodes(struct n64_capture *capture)
{
    const struct n64_task *tasks = capture->tasks.data;
    const size_t count = BUFFER_COUNT(&capture->tasks, struct n64_task);
    bool has_one_model = true;

    for (size_t i = 1; i < count; i++)
        has_one_model &= tasks[i].model == tasks[0].model;
    for (size_t i = 0; i < count && (i == 0 || !has_one_model); i++)
        buffer_printf(&capture->microcode_names, "%s%s", i > 0 ? "," : "", tasks[i].model->name);
}

enum goldpipe_status n64_capture_open(struct logger *logger, struct buffer *bytes,
                                      const struct goldpipe_scene_options *options,
                                      struct n64_capture *capture)
{
    *capture = (struct n64_capture){.rdram = *bytes};
    *bytes = (struct buffer){0};

    struct n64_candidates candidates;
    if (save_state_recognize(capture->rdram.data, capture->rdram.size))
        TRY(read_save_state(logger, capture, &candidates));
    else
        TRY(read_image(logger, options->byte_swapped, capture, &candidates));
    TRY(n64_select_tasks(logger, &candidates, options, capture));
    if (!n64_capture_uses_interpreter(capture))
        name_microcodes(capture);
    if (capture->video.registers[VI_CONTROL] != 0) {
        const struct n64_program program = n64_capture_get_program(capture);
        const struct n64_dry_run run = n64_run_dry(&program);
        capture->tasks.failed |= run.status == GOLDPIPE_NO_MEMORY;
        capture->video_height = n64_get_video_height(&capture->video, run.color_image);
    }
    if (capture->tasks.failed || capture->summary.failed || capture->microcode_names.failed)
        return log_no_memory(logger);
    return GOLDPIPE_OK;
}

bool n64_capture_set_model(struct n64_capture *capture, const struct f3dex_microcode *model)
{
    struct n64_task *tasks = capture->tasks.data;
    struct buffer name = {0};

    buffer_printf(&name, "%s", model->name);
    if (name.failed)
        return false;
    for (size_t i = 0; i < BUFFER_COUNT(&capture->tasks, struct n64_task); i++)
        tasks[i].model = model;
    buffer_free(&capture->summary);
    buffer_free(&capture->microcode_names);
    capture->microcode_names = name;
    return true;
}

bool n64_capture_uses_interpreter(const struct n64_capture *capture)
{
    const struct n64_task *tasks = capture->tasks.data;

    for (size_t i = 0; i < BUFFER_COUNT(&capture->tasks, struct n64_task); i++) {
        if (tasks[i].model == NULL)
            return true;
    }
    return false;
}

void n64_capture_free(struct n64_capture *capture)
{
    buffer_free(&capture->rdram);
    buffer_free(&capture->tasks);
    buffer_free(&capture->summary);
    buffer_free(&capture->microcode_names);
}

struct n64_program n64_capture_get_program(const struct n64_capture *capture)
{
    return (struct n64_program){
        .rdram = capture->rdram.data,
        .size = capture->rdram.size,
        .was_byte_swapped = capture->was_byte_swapped,
        .task_count = BUFFER_COUNT(&capture->tasks, struct n64_task),
        .captured_tasks = capture->tasks.data,
    };
}
