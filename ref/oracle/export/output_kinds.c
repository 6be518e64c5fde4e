#include "oracle/export/output_kinds.h"

#include <string.h>

#include "base/bytes.h"
#include "capture/dff/dff.h"

/* Byte offsets of an RDP dump's first record, which follows the header. */
enum { RDP_FIRST_COMMAND = 16, RDP_FIRST_ADDRESS = 20, RDP_FIRST_SIZE = 24 };
#define RDP_UPLOAD_COMMAND 1
#define RDP_EMULATOR_UPLOAD_SIZE 4096

const struct output_kind manifest_output = {
    "an export manifest", "{\n  \"version\": ", {"\n  \"goldpipe\": \""}};

const struct output_kind c_support_output = {
    "a C file",
    "/* ",
    {"/* Written by goldpipe export", "/* Draws each exported scene in a process of its own",
     "#ifndef GOLDPIPE_HARNESS_H\n", "#ifndef GOLDPIPE_GX_SUPPORT_H\n",
     "#ifndef GOLDPIPE_N64_SUPPORT_H\n"}};

/* A long description can move the function's signature past the head. */
static enum goldpipe_status recognize_c_scene(const struct existing_file *file)
{
    char text[OUTPUT_HEAD_SIZE + 1] = {0};
    memcpy(text, file->head, file->head_size);
    const struct buffer *replacement = file->replacement;
    return to_match_status(strstr(text, "(const struct goldpipe_case *scene)") != NULL ||
                           (replacement != NULL && replacement->size >= OUTPUT_HEAD_SIZE &&
                            memcmp(replacement->data, file->head, OUTPUT_HEAD_SIZE) == 0));
}

const struct output_kind c_scene_output = {"a C scene", "/* ", .recognize = recognize_c_scene};

/* dff_write declares a fixed FIFO. Dolphin records the FIFO of the game. */
static enum goldpipe_status recognize_dff(const struct existing_file *file)
{
    const uint8_t *frame = file->head + DFF_HEADER_SIZE;
    return to_match_status(dff_recognize(file->head, file->head_size) &&
                           load_le32(frame + DFF_FRAME_FIFO_START) == DFF_EXPORT_FIFO_START &&
                           load_le32(frame + DFF_FRAME_FIFO_END) == DFF_EXPORT_FIFO_END);
}

const struct output_kind dff_output = {"a FIFO log", .recognize = recognize_dff};

/* rdp_dump_write uploads the memory in one record. An emulator uploads a block per record. */
static enum goldpipe_status recognize_rdp_dump(const struct existing_file *file)
{
    return to_match_status(load_le32(file->head + RDP_FIRST_COMMAND) == RDP_UPLOAD_COMMAND &&
                           load_le32(file->head + RDP_FIRST_ADDRESS) == 0 &&
                           load_le32(file->head + RDP_FIRST_SIZE) > RDP_EMULATOR_UPLOAD_SIZE);
}

const struct output_kind rdp_dump_output = {"an RDP dump", "RDPDUMP2",
                                            .recognize = recognize_rdp_dump};

/* A vector leaves low memory zero. A running console has its exception vectors there, so the
 * export of a capture is recognized only by the next export of the same capture. */
static enum goldpipe_status recognize_rdram(const struct existing_file *file)
{
    static const uint8_t zeros[OUTPUT_HEAD_SIZE];
    const struct buffer *replacement = file->replacement;
    const bool is_repeated = replacement != NULL && replacement->size == file->size &&
                             memcmp(file->head, replacement->data, file->head_size) == 0;
    return to_match_status(
        is_repeated || (file->size > sizeof zeros && memcmp(file->head, zeros, sizeof zeros) == 0));
}

const struct output_kind rdram_output = {"an RDRAM image", .recognize = recognize_rdram};
