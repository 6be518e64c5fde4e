/* Exports an assembled vector as a capture file. */
#include "capture/dff/writer.h"
#include "capture/rdp_dump/writer.h"
#include "n64/f3dex/microcode.h"
#include "oracle/export/formats.h"
#include "oracle/scene/scene.h"

/* Lists are inlined, because Dolphin's player does not follow display list calls. */
enum goldpipe_status export_assemble(const struct goldpipe_scene *scene, struct env *env,
                                     struct assembly *assembly)
{
    struct goldpipe_reporter reporter = env->logger.reporter;

    env->logger.reporter = logger_filter_errors(&reporter);
    const enum goldpipe_status status = vector_assemble(
        scene->vector, env, scene->microcode != NULL ? scene->microcode->name : NULL,
        ASSEMBLY_DISPLAY_COPY | ASSEMBLY_INLINE_LISTS, assembly);
    env->logger.reporter = reporter;
    return status;
}

/* All data is in one update at position 0: in Dolphin, a later update can take effect before the
 * draws that precede it. Low memory belongs to the system, so the update skips leading zeros. */
void export_dff(const struct assembly *assembly, struct buffer *out)
{
    const uint8_t *memory = assembly->memory.data;
    size_t start = 0;

    while (start + 32 < assembly->memory.size && memory[start] == 0)
        start++;
    start = start < PROGRAM_DATA_START ? start / 32 * 32 : PROGRAM_DATA_START;

    const struct gx_memory_update update = {0, (uint32_t)start, memory + start,
                                            assembly->memory.size - start};
    dff_write(&(struct gx_stream){assembly->stream.data, assembly->stream.size, &update, 1}, out);
}

void export_rdp(const struct assembly *assembly, struct goldpipe_bytes commands, struct buffer *out)
{
    rdp_dump_write(assembly->memory.data, assembly->memory.size, commands.data, commands.size, out);
}
