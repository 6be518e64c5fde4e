/* Replays an RDPDUMP2 file. */
#include <stdlib.h>

#include "base/buffer.h"
#include "base/env.h"
#include "base/sparse.h"
#include "capture/rdp_dump/reader.h"
#include "n64/rdp/context.h"

#define PAGE_WORDS (RDRAM_PAGE_SIZE / 2)
#define WORK_PER_PAGE (RDRAM_PAGE_SIZE / 32)

/* A flush is deferred until the next command. paraLLEl-RDP ends each frame with a flush that
 * contains its own output, which would otherwise overwrite ours before it is read. */
struct flush {
    bool is_pending;
    int32_t frame; /* the frame that requested it */
};

struct player {
    struct env *env;
    struct rdram rdram;
    struct rdp *rdp;
    struct rdp_dump_reader reader;
    uint8_t *staged_bytes;  /* big-endian */
    uint8_t *staged_hidden; /* a byte for each word */
    struct flush byte_flush, hidden_flush;
    bool hidden_flushed;
    bool has_reported_difference;
    bool records_commands;
    struct buffer commands;
};

/* A staged page, like a page that was drawn to, differs between RDRAM and the staging copy. */
static void mark_pages(struct rdram *rdram, uint32_t address, uint32_t size, uint8_t flag)
{
    for (uint32_t page_address = address & -RDRAM_PAGE_SIZE; page_address < address + size;
         page_address += RDRAM_PAGE_SIZE)
        rdram->pages[page_address / RDRAM_PAGE_SIZE] |= flag;
}

/* An emulator also uploads its own result of each list. The words that this frame has drawn
 * therefore ignore a flush, so that the output is the result of the commands. */
static bool is_drawn(uint16_t hidden_entry)
{
    return hidden_entry != 0 && !(hidden_entry & RDRAM_NOT_DRAWN);
}

static enum goldpipe_status clear_drawn_words(struct player *player)
{
    struct rdram *rdram = &player->rdram;
    for (uint32_t page = 0; page < rdram->size / RDRAM_PAGE_SIZE; page++) {
        uint16_t *entries = rdram->hidden + page * PAGE_WORDS;
        if (!(rdram->pages[page] & RDRAM_DRAWN_IN_FRAME))
            continue;
        TRY(env_spend_work(player->env, WORK_PER_PAGE));
        for (uint32_t i = 0; i < PAGE_WORDS; i++)
            entries[i] |= entries[i] != 0 ? RDRAM_NOT_DRAWN : 0;
        rdram->pages[page] &= (uint8_t)~RDRAM_DRAWN_IN_FRAME;
    }
    return GOLDPIPE_OK;
}

/* A word that changes again after the emulator's result was uploaded has been written by the
 * CPU. */
static void detect_cpu_writes(struct player *player, const struct rdp_dump_record *upload)
{
    for (uint32_t offset = 0; offset < upload->size; offset++) {
        const uint32_t address = (upload->offset + offset) ^ 3;
        uint16_t *entry = &player->rdram.hidden[address / 2];
        if (player->staged_bytes[address] != upload->data[offset] && (*entry & RDRAM_ECHOED))
            *entry |= RDRAM_NOT_DRAWN;
    }
}

/* The file has little-endian 32-bit words. */
static enum goldpipe_status stage_bytes(struct player *player, const struct rdp_dump_record *upload)
{
    uint32_t offset = 0;
    if (rdp_get_draw_count(player->rdp) > 0) {
        TRY(rdp_flush(player->rdp));
        detect_cpu_writes(player, upload);
    }
    if (upload->offset % 4 == 0)
        for (; offset + 4 <= upload->size; offset += 4)
            store_be32(player->staged_bytes + upload->offset + offset,
                       load_le32(upload->data + offset));
    for (; offset < upload->size; offset++)
        player->staged_bytes[(upload->offset + offset) ^ 3] = upload->data[offset];
    mark_pages(&player->rdram, upload->offset, upload->size, RDRAM_BYTES_CHANGED);
    return GOLDPIPE_OK;
}

static void stage_hidden(struct player *player, const struct rdp_dump_record *upload)
{
    const uint32_t word_count = player->reader.rdram_size / 2;
    if (upload->offset >= word_count)
        return;
    const uint32_t count = min_u32(upload->size, word_count - upload->offset);
    memcpy(player->staged_hidden + upload->offset, upload->data, count);
    mark_pages(&player->rdram, 2 * upload->offset, 2 * count, RDRAM_HIDDEN_CHANGED);
}

static void copy_hidden_page(struct rdram *rdram, uint32_t page, const uint8_t *bits)
{
    uint16_t *entries = rdram->hidden + page * PAGE_WORDS;
    for (uint32_t i = 0; i < PAGE_WORDS; i++)
        if (!is_drawn(entries[i]))
            entries[i] = RDRAM_HIDDEN_SET | RDRAM_NOT_DRAWN | (bits[i] & 3);
    rdram->pages[page] |= RDRAM_HAS_HIDDEN;
}

static void copy_undrawn_words(struct player *player, uint32_t page)
{
    struct rdram *rdram = &player->rdram;
    for (uint32_t word = page * PAGE_WORDS; word < (page + 1) * PAGE_WORDS; word++) {
        const uint8_t *staged = player->staged_bytes + 2 * (size_t)word;
        uint8_t *current = rdram->bytes + 2 * (size_t)word;
        if (!is_drawn(rdram->hidden[word])) {
            memcpy(current, staged, 2);
            continue;
        }
        rdram->hidden[word] |= RDRAM_ECHOED;
        if (player->has_reported_difference || memcmp(current, staged, 2) == 0)
            continue;
        player->has_reported_difference = true;
        env_warn(player->env,
                 "the dump uploads 0x%04x at 0x%x, where this frame drew 0x%04x; drawn words are "
                 "retained, since such an upload is the emulator's own result",
                 (unsigned)load_be16(staged), (unsigned)(2 * word), (unsigned)load_be16(current));
    }
}

/* Preserves the hidden bits. Once the dump has supplied hidden bits, a page without entries has
 * bits of 0, which must not be derived from the new bytes. A page with drawn words still differs
 * from the staging copy afterward. */
static enum goldpipe_status flush_bytes(struct player *player)
{
    static const uint8_t zero_bits[PAGE_WORDS];
    struct rdram *rdram = &player->rdram;

    player->byte_flush.is_pending = false;
    TRY(rdp_flush(player->rdp));
    for (uint32_t page = 0; page < rdram->size / RDRAM_PAGE_SIZE; page++) {
        const size_t start = (size_t)page * RDRAM_PAGE_SIZE;
        if (!(rdram->pages[page] & RDRAM_BYTES_CHANGED))
            continue;
        TRY(env_spend_work(player->env, WORK_PER_PAGE));
        if (player->hidden_flushed && !(rdram->pages[page] & RDRAM_HAS_HIDDEN))
            copy_hidden_page(rdram, page, zero_bits);
        if (rdram->pages[page] & RDRAM_DRAWN_IN_FRAME) {
            copy_undrawn_words(player, page);
        } else {
            memcpy(rdram->bytes + start, player->staged_bytes + start, RDRAM_PAGE_SIZE);
            rdram->pages[page] &= (uint8_t)~RDRAM_BYTES_CHANGED;
        }
        if (!player->hidden_flushed)
            rdram->pages[page] |= RDRAM_HIDDEN_CHANGED;
    }
    return GOLDPIPE_OK;
}

static enum goldpipe_status flush_hidden(struct player *player)
{
    struct rdram *rdram = &player->rdram;

    TRY(rdp_flush(player->rdp));
    for (uint32_t page = 0; page < rdram->size / RDRAM_PAGE_SIZE; page++) {
        if (!(rdram->pages[page] & RDRAM_HIDDEN_CHANGED))
            continue;
        TRY(env_spend_work(player->env, WORK_PER_PAGE));
        copy_hidden_page(rdram, page, player->staged_hidden + page * PAGE_WORDS);
        if (!(rdram->pages[page] & RDRAM_DRAWN_IN_FRAME))
            rdram->pages[page] &= (uint8_t)~RDRAM_HIDDEN_CHANGED;
    }
    player->hidden_flush.is_pending = false;
    player->hidden_flushed = true;
    return GOLDPIPE_OK;
}

static enum goldpipe_status run_command(struct player *player, const struct rdp_dump_record *record)
{
    uint64_t command[RDP_COMMAND_MAX_WORD64S];

    if (player->byte_flush.is_pending)
        TRY(flush_bytes(player));
    if (player->hidden_flush.is_pending)
        TRY(flush_hidden(player));
    command[0] = rdp_dump_get_word64(record, 0);
    for (uint32_t i = 1; i < record->size / 8; i++)
        command[i] = rdp_dump_get_word64(record, i);
    if (player->records_commands) {
        uint8_t *recorded = buffer_extend(&player->commands, record->size);
        if (recorded == NULL)
            return env_no_memory(player->env);
        for (uint32_t i = 0; i < record->size / 8; i++)
            store_be64(recorded + 8 * (size_t)i, command[i]);
    }

    work_budget_extend(&player->env->work, record->size);
    return rdp_run_command(player->rdp, command);
}

/* Video registers are ignored, since the output is the color image itself. An upload must not
 * become part of an earlier flush of the same frame. */
static enum goldpipe_status run_frame(struct player *player)
{
    const int32_t frame = player->env->logger.location.frame;
    for (;;) {
        struct rdp_dump_record record;
        TRY(rdp_dump_read_record(&player->env->logger, &player->reader, &record));
        switch (record.tag) {
        case RDP_DUMP_COMMAND:
            TRY(run_command(player, &record));
            break;
        case RDP_DUMP_STAGE_RDRAM:
            if (player->byte_flush.is_pending && player->byte_flush.frame == frame)
                TRY(flush_bytes(player));
            TRY(stage_bytes(player, &record));
            break;
        case RDP_DUMP_STAGE_HIDDEN:
            if (player->hidden_flush.is_pending && player->hidden_flush.frame == frame)
                TRY(flush_hidden(player));
            stage_hidden(player, &record);
            break;
        case RDP_DUMP_FLUSH_RDRAM:
            player->byte_flush = (struct flush){true, frame};
            break;
        case RDP_DUMP_FLUSH_HIDDEN:
            player->hidden_flush = (struct flush){true, frame};
            break;
        case RDP_DUMP_SYNC_FULL: /* paraLLEl-RDP writes the tag without the command */
            TRY(rdp_flush(player->rdp));
            break;
        case RDP_DUMP_END_FRAME:
        case RDP_DUMP_END:
            return GOLDPIPE_OK;
        default:
            break;
        }
    }
}

static enum goldpipe_status prescan_output_image(struct player *player)
{
    struct rdp_dump_reader reader = player->reader;
    struct rdp_dump_record record;
    do {
        TRY(rdp_dump_read_record(&player->env->logger, &reader, &record));
        if (record.tag == RDP_DUMP_COMMAND &&
            rdp_get_opcode(rdp_dump_get_word64(&record, 0)) == RDP_SET_COLOR_IMAGE)
            rdp_set_output_image_hint(player->rdp, rdp_dump_get_word64(&record, 0));
    } while (record.tag != RDP_DUMP_END_FRAME && record.tag != RDP_DUMP_END);
    return GOLDPIPE_OK;
}

static enum goldpipe_status emit_frame(struct player *player, const struct playback *playback,
                                       uint32_t number)
{
    struct goldpipe_frame frame = {.number = number};

    /* An emulator ends frames before its game has drawn anything. */
    if (number < playback->last_frame && !rdp_has_output_image(player->rdp)) {
        env_warn(player->env, "this frame is skipped: nothing has been drawn yet");
        return GOLDPIPE_OK;
    }
    TRY(rdp_read_frame(player->rdp, playback->outputs, playback->width, playback->height, &frame));
    frame.rdp_commands = (struct goldpipe_bytes){player->commands.data, player->commands.size};
    player->commands = (struct buffer){0};

    const enum goldpipe_status status = playback->take(playback->user, &frame);
    goldpipe_frame_free(&frame);
    return status;
}

static enum goldpipe_status play_frames(struct player *player, const struct playback *playback,
                                        const struct goldpipe_trace *trace)
{
    struct env *env = player->env;
    const uint32_t size = player->reader.rdram_size;

    if (!rdram_init(&player->rdram, size))
        return env_no_memory(env);
    TRY(rdp_create(env, &player->rdram, &player->rdp));
    player->rdp->traces_triangles = true;
    player->staged_bytes = sparse_allocate(size);
    player->staged_hidden = sparse_allocate(size / 2);
    if (player->staged_bytes == NULL || player->staged_hidden == NULL)
        return env_no_memory(env);

    for (uint32_t number = 0; number <= playback->last_frame; number++) {
        const bool is_requested = number >= playback->first_frame;
        env->trace = is_requested ? trace : NULL;
        env->logger.location.frame = (int32_t)number;
        player->records_commands =
            is_requested && (playback->outputs & GOLDPIPE_OUTPUT_RDP_COMMANDS) != 0;
        player->commands.size = 0;

        work_budget_begin(&env->work);
        rdp_begin_frame(player->rdp);
        if (is_tracing(env, GOLDPIPE_TRACE_PIXEL))
            TRY(prescan_output_image(player));
        TRY(clear_drawn_words(player));
        TRY(run_frame(player));
        TRY(rdp_flush(player->rdp));
        if (is_requested)
            TRY(emit_frame(player, playback, number));
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status rdp_dump_play(struct env *env, const uint8_t *bytes, size_t size,
                                   const struct playback *playback)
{
    const struct goldpipe_place location = env->logger.location;
    const struct goldpipe_trace *trace = env->trace;
    struct player player = {.env = env};

    enum goldpipe_status status = rdp_dump_open(&env->logger, bytes, size, &player.reader);
    if (status == GOLDPIPE_OK)
        status = play_frames(&player, playback, trace);

    buffer_free(&player.commands);
    sparse_free(player.staged_hidden);
    sparse_free(player.staged_bytes);
    rdp_destroy(player.rdp);
    rdram_free(&player.rdram);
    env->logger.location = location;
    env->trace = trace;
    return status;
}
