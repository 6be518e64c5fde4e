/* File layout: header, frame records, update records, snapshot, then each frame's stream and update
 * data. */
#include "capture/dff/writer.h"

#include "base/bytes.h"
#include "capture/dff/dff.h"
#include "gx/texture/tmem.h"

#define XF_MEMORY_WORDS 4096

static void store_block(uint8_t *field, size_t offset, size_t count)
{
    store_le64(field, offset);
    store_le32(field + 8, (uint32_t)count);
}

/* Appends `size` bytes, and describes them in the block field at `field_offset`. */
static void append_block(struct buffer *out, size_t field_offset, const uint8_t *bytes, size_t size)
{
    store_block((uint8_t *)out->data + field_offset, out->size, size);
    buffer_append(out, bytes, size);
}

/* Appends `count` words and pads them with zeros to `padded_count`. */
static void append_words(struct buffer *out, enum dff_header field, const uint32_t *words,
                         size_t count, size_t padded_count)
{
    store_block((uint8_t *)out->data + field, out->size, padded_count);
    uint8_t *bytes = buffer_extend(out, 4 * padded_count);
    for (size_t n = 0; bytes != NULL && n < count; n++)
        store_le32(bytes + 4 * n, words[n]);
}

static void append_snapshot(struct buffer *out, const struct dff_snapshot *snapshot)
{
    const size_t register_count = COUNT_OF(snapshot->xf.registers);

    append_words(out, DFF_HEADER_BP, snapshot->bp, GX_BP_REGISTERS, GX_BP_REGISTERS);
    append_words(out, DFF_HEADER_CP, snapshot->cp, DFF_CP_REGISTERS, DFF_CP_REGISTERS);
    append_words(out, DFF_HEADER_XF_MEMORY, snapshot->xf.memory, GX_XF_MEMORY_END, XF_MEMORY_WORDS);
    append_words(out, DFF_HEADER_XF_REGISTERS, snapshot->xf.registers, register_count,
                 register_count);
    if (snapshot->tmem != NULL)
        append_block(out, DFF_HEADER_TMEM, snapshot->tmem, GX_TMEM_SIZE);
}

/* `updates_offset` is the file offset of the frame's update records. */
static void append_frame(struct buffer *out, const struct dff_contents *contents, size_t number,
                         size_t updates_offset)
{
    const struct gx_stream *stream = &contents->frames[number];
    const size_t frame_offset = DFF_HEADER_SIZE + number * DFF_FRAME_SIZE;
    uint8_t *frame = (uint8_t *)out->data + frame_offset;

    store_le32(frame + DFF_FRAME_FIFO_START, contents->fifo_start);
    store_le32(frame + DFF_FRAME_FIFO_END, contents->fifo_end);
    store_block(frame + DFF_FRAME_UPDATES, updates_offset, stream->update_count);
    append_block(out, frame_offset + DFF_FRAME_STREAM, stream->bytes, stream->size);

    for (size_t n = 0; n < stream->update_count; n++) {
        const struct gx_memory_update *update = &stream->updates[n];
        const size_t record_offset = updates_offset + n * DFF_UPDATE_SIZE;
        uint8_t *record = (uint8_t *)out->data + record_offset;

        store_le32(record + DFF_UPDATE_POSITION, (uint32_t)update->position);
        store_le32(record + DFF_UPDATE_ADDRESS, update->address);
        record[DFF_UPDATE_KIND] = contents->update_kind;
        append_block(out, record_offset + DFF_UPDATE_DATA, update->bytes, update->size);
    }
}

void dff_write_contents(const struct dff_contents *contents, struct buffer *out)
{
    size_t updates_offset = DFF_HEADER_SIZE + contents->frame_count * DFF_FRAME_SIZE;
    size_t update_count = 0;

    for (size_t n = 0; n < contents->frame_count; n++)
        update_count += contents->frames[n].update_count;
    uint8_t *header = buffer_extend(out, updates_offset + update_count * DFF_UPDATE_SIZE);
    if (header == NULL)
        return;

    store_le32(header + DFF_HEADER_MAGIC, DFF_MAGIC);
    store_le32(header + DFF_HEADER_VERSION,
               contents->snapshot->tmem != NULL ? DFF_FIRST_VERSION_WITH_TMEM : DFF_EXPORT_VERSION);
    store_le32(header + DFF_HEADER_OLDEST_READER, 1);
    store_le32(header + DFF_HEADER_FLAGS, contents->wii ? DFF_FLAG_WII : 0);
    store_block(header + DFF_HEADER_FRAMES, DFF_HEADER_SIZE, contents->frame_count);

    append_snapshot(out, contents->snapshot);
    for (size_t n = 0; n < contents->frame_count; n++) {
        append_frame(out, contents, n, updates_offset);
        updates_offset += contents->frames[n].update_count * DFF_UPDATE_SIZE;
    }
}

void dff_write(const struct gx_stream *stream, struct buffer *out)
{
    const struct dff_snapshot snapshot = {.bp = {[GX_BP_MASK] = GX_BP_VALUE_MASK}};

    dff_write_contents(&(struct dff_contents){&snapshot, false, DFF_EXPORT_FIFO_START,
                                              DFF_EXPORT_FIFO_END, DFF_KIND_TEXTURE, stream, 1},
                       out);
}
