/* The N64 context: connects the microcode model to the RDP. */
#include "n64/context.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/env.h"

size_t goldpipe_microcode_count(void)
{
    return f3dex_get_microcode_count();
}

bool goldpipe_microcode_at(size_t index, struct goldpipe_microcode *microcode)
{
    static const uint32_t encodings[] = {[F3DEX_FAST3D] = 0, [F3DEX_1] = 1, [F3DEX_2] = 2};
    const struct f3dex_microcode *entry = f3dex_get_microcode(index);
    if (entry != NULL)
        *microcode = (struct goldpipe_microcode){
            entry->name,  entry->release,    encodings[entry->generation],
            entry->slots, entry->clip_ratio, entry->summary};
    return entry != NULL;
}

enum goldpipe_status n64_find_microcode(struct logger *logger, const char *name,
                                        const struct f3dex_microcode **microcode)
{
    struct buffer names = {0};

    *microcode = name != NULL ? f3dex_find_microcode(name) : NULL;
    if (*microcode != NULL)
        return GOLDPIPE_OK;
    for (size_t i = 0; i < f3dex_get_microcode_count(); i++)
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "; there are ", f3dex_get_microcode(i)->name);
    log_error(logger, "unknown microcode '%.64s'%s", name != NULL ? name : "",
              names.failed ? "" : (const char *)names.data);
    buffer_free(&names);
    return GOLDPIPE_BAD_INPUT;
}

static const uint8_t *read_rdram(void *user, uint32_t address, size_t size)
{
    struct goldpipe_n64 *n64 = user;
    return rdram_map_read(&n64->rdram, address, size);
}

static uint32_t get_draw_count(void *user)
{
    const struct goldpipe_n64 *n64 = user;
    return rdp_get_draw_count(n64->rdp);
}

static enum goldpipe_status run_rdp_command(struct goldpipe_n64 *n64, const uint64_t *words,
                                            size_t count)
{
    if (n64->recording) {
        uint8_t *bytes = buffer_extend(&n64->recorded, 8 * count);
        if (bytes == NULL)
            return env_no_memory(n64->env);
        for (size_t i = 0; i < count; i++)
            store_be64(bytes + 8 * i, words[i]);
    }
    if (rdp_get_opcode(words[0]) == RDP_SET_COLOR_IMAGE)
        n64->color_image = words[0];
    return rdp_run_command(n64->rdp, words);
}

/* Assembles words into complete commands. */
static enum goldpipe_status send_rdp_words(void *user, const uint64_t *words, size_t count)
{
    struct goldpipe_n64 *n64 = user;

    if (n64->pending_word_count == 0 && count == rdp_get_command_length(rdp_get_opcode(words[0])))
        return run_rdp_command(n64, words, count);
    for (size_t i = 0; i < count; i++) {
        n64->command[n64->pending_word_count++] = words[i];
        const size_t length = rdp_get_command_length(rdp_get_opcode(n64->command[0]));
        if (n64->pending_word_count == length) {
            n64->pending_word_count = 0;
            TRY(run_rdp_command(n64, n64->command, length));
        }
    }
    return GOLDPIPE_OK;
}

/* With `copies_env`, the context stores a copy of `env`. */
static enum goldpipe_status create_context(struct env *env, bool copies_env,
                                           struct goldpipe_n64 **result)
{
    struct goldpipe_n64 *n64 = calloc(1, sizeof *n64);

    *result = NULL;
    if (n64 == NULL)
        return env_no_memory(env);
    if (copies_env)
        n64->own_env = *env;
    n64->env = copies_env ? &n64->own_env : env;
    n64->byte_order_hint = "RDRAM must be written big-endian";

    enum goldpipe_status status = GOLDPIPE_OK;
    if (!rdram_init(&n64->rdram, GOLDPIPE_N64_RDRAM_SIZE))
        status = env_no_memory(env);
    if (status == GOLDPIPE_OK)
        status = rdp_create(n64->env, &n64->rdram, &n64->rdp);
    if (status == GOLDPIPE_OK)
        status = f3dex_create(n64->env,
                              (struct f3dex_bus){read_rdram, send_rdp_words, get_draw_count, n64,
                                                 GOLDPIPE_N64_RDRAM_SIZE},
                              &n64->f3dex);
    if (status == GOLDPIPE_OK)
        *result = n64;
    else
        goldpipe_n64_destroy(n64);
    return status;
}

enum goldpipe_status n64_create(struct env *env, struct goldpipe_n64 **n64)
{
    return create_context(env, false, n64);
}

enum goldpipe_status goldpipe_n64_create(const struct goldpipe_options *options,
                                         struct goldpipe_n64 **n64)
{
    struct env env;

    *n64 = NULL;
    TRY(env_init(options, &env));
    return create_context(&env, true, n64);
}

void goldpipe_n64_destroy(struct goldpipe_n64 *n64)
{
    if (n64 == NULL)
        return;
    f3dex_destroy(n64->f3dex);
    rdp_destroy(n64->rdp);
    rdram_free(&n64->rdram);
    buffer_free(&n64->recorded);
    free(n64);
}

static enum goldpipe_status report_outside_rdram(struct goldpipe_n64 *n64, uint32_t address,
                                                 size_t size)
{
    n64->env->logger.location.space = GOLDPIPE_NO_OFFSET;
    return env_fail(n64->env, GOLDPIPE_BAD_INPUT,
                    "%" PRIu64 " bytes at 0x%" PRIx32 " do not fit in RDRAM, which ends at 0x%x",
                    (uint64_t)size, address, GOLDPIPE_N64_RDRAM_SIZE);
}

enum goldpipe_status goldpipe_n64_write_rdram(struct goldpipe_n64 *n64, uint32_t address,
                                              const void *bytes, size_t size)
{
    if (size == 0)
        return GOLDPIPE_OK;
    uint8_t *memory = rdram_map_write(&n64->rdram, address, size);
    if (memory == NULL)
        return report_outside_rdram(n64, address, size);
    memcpy(memory, bytes, size);
    return GOLDPIPE_OK;
}

enum goldpipe_status goldpipe_n64_read_rdram(struct goldpipe_n64 *n64, uint32_t address,
                                             void *bytes, size_t size)
{
    if (size == 0)
        return GOLDPIPE_OK;
    const uint8_t *memory = rdram_map_read(&n64->rdram, address, size);
    if (memory == NULL)
        return report_outside_rdram(n64, address, size);
    memcpy(bytes, memory, size);
    return GOLDPIPE_OK;
}

static enum goldpipe_status run_list(struct goldpipe_n64 *n64,
                                     const struct f3dex_microcode *microcode, uint32_t address)
{
    struct env *env = n64->env;
    const uint32_t physical = rsp_translate_address(address);

    env->logger.location.space = GOLDPIPE_NO_OFFSET;
    if (physical >= GOLDPIPE_N64_RDRAM_SIZE)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "the display list's address, 0x%" PRIx32
                        ", is outside RDRAM, which ends at 0x%x",
                        address, GOLDPIPE_N64_RDRAM_SIZE);
    if (physical % 8 != 0)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "the display list's address, 0x%" PRIx32 ", is not a multiple of 8",
                        address);
    TRY(n64_check_encoding(n64, microcode, physical));
    TRY(f3dex_run_task(n64->f3dex, microcode, physical));
    if (n64->pending_word_count > 0)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "G_ENDDL: the task ends in the middle of the RDP command %016" PRIx64
                        "; a texture rectangle needs G_RDPHALF_1 and G_RDPHALF_2 after it",
                        n64->command[0]);
    return GOLDPIPE_OK;
}

enum goldpipe_status n64_run_task(struct goldpipe_n64 *n64, const struct f3dex_microcode *microcode,
                                  uint32_t address)
{
    const enum goldpipe_status status = run_list(n64, microcode, address);
    n64->pending_word_count = 0;
    n64->env->logger.location.space = GOLDPIPE_NO_OFFSET;
    return status;
}

enum goldpipe_status goldpipe_n64_run_task(struct goldpipe_n64 *n64, const char *microcode,
                                           uint32_t address)
{
    const struct f3dex_microcode *entry;

    n64->env->logger.location.space = GOLDPIPE_NO_OFFSET;
    TRY(n64_find_microcode(&n64->env->logger, microcode, &entry));
    if (n64->pending_word_count > 0)
        return env_fail(n64->env, GOLDPIPE_BAD_INPUT,
                        "the last RDP command that was fed is not complete");
    work_budget_begin(&n64->env->work);
    const enum goldpipe_status status = n64_run_task(n64, entry, address);
    work_budget_end(&n64->env->work);
    return status;
}

enum goldpipe_status goldpipe_n64_feed_rdp(struct goldpipe_n64 *n64, const void *commands,
                                           size_t size)
{
    struct goldpipe_place *location = &n64->env->logger.location;

    location->space = GOLDPIPE_STREAM_OFFSET;
    location->offset = n64->fed_size;
    if (size % 8 != 0)
        return env_fail(n64->env, GOLDPIPE_BAD_INPUT,
                        "%" PRIu64 " bytes are not a whole number of 64-bit words", (uint64_t)size);
    for (size_t offset = 0; offset < size; offset += 8) {
        const uint64_t word = load_be64((const uint8_t *)commands + offset);
        location->offset = n64->fed_size - 8 * n64->pending_word_count;
        n64->fed_size += 8;
        TRY(send_rdp_words(n64, &word, 1));
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status n64_read_frame(struct goldpipe_n64 *n64, uint32_t outputs, uint32_t width,
                                    uint32_t height, struct goldpipe_frame *frame)
{
    const struct goldpipe_trace *trace = n64->env->trace;

    n64->env->logger.location.space = GOLDPIPE_NO_OFFSET;
    if (!(outputs & GOLDPIPE_OUTPUT_VIEW) || trace == NULL ||
        trace->view != GOLDPIPE_VIEW_REJECTION_BOX)
        return rdp_read_frame(n64->rdp, outputs, width, height, frame);

    /* The color image determines the screen size. */
    const uint32_t rdp_outputs =
        (outputs & ~(uint32_t)GOLDPIPE_OUTPUT_VIEW) | GOLDPIPE_OUTPUT_COLOR;
    TRY(rdp_read_frame(n64->rdp, rdp_outputs, width, height, frame));
    struct goldpipe_image *color = &frame->planes[GOLDPIPE_COLOR];
    const enum goldpipe_status status =
        f3dex_draw_box_view(n64->f3dex, color->width, color->height, &frame->planes[GOLDPIPE_VIEW]);
    if (!(outputs & GOLDPIPE_OUTPUT_COLOR))
        goldpipe_image_free(color);
    if (status != GOLDPIPE_OK)
        goldpipe_frame_free(frame);
    return status;
}

enum goldpipe_status goldpipe_n64_read_plane(struct goldpipe_n64 *n64, enum goldpipe_plane plane,
                                             uint32_t width, uint32_t height,
                                             struct goldpipe_image *image)
{
    struct goldpipe_frame frame = {0};

    *image = (struct goldpipe_image){0};
    n64->env->logger.location.space = GOLDPIPE_NO_OFFSET;
    if (plane != GOLDPIPE_COLOR && plane != GOLDPIPE_DEPTH && plane != GOLDPIPE_VIEW)
        return env_fail(n64->env, GOLDPIPE_BAD_INPUT, "the N64 has no such plane");
    TRY(n64_read_frame(n64, 1U << plane, width, height, &frame));
    *image = frame.planes[plane];
    frame.planes[plane] = (struct goldpipe_image){0};
    goldpipe_frame_free(&frame);
    return GOLDPIPE_OK;
}
