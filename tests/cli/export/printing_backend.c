/* An N64 adapter that prints the commands of each task, and draws nothing. */
#include <inttypes.h>
#include <stdio.h>

#include "harness.h"
#include "ultra64.h"

enum { F3DEX_END_LIST = 0xb8, F3DEX2_END_LIST = 0xdf };

enum goldpipe_outcome goldpipe_backend_begin(const struct goldpipe_case *scene)
{
    (void)scene;
    gbi_host_begin(0x1000);
    return GOLDPIPE_DONE;
}

void goldpipe_backend_task(const struct goldpipe_case *scene, void *list)
{
    (void)scene;
    for (const Gfx *command = list;; command++) {
        const u32 opcode = command->words.w0 >> 24;
        if (opcode == F3DEX_END_LIST || opcode == F3DEX2_END_LIST)
            return;
        printf("%08" PRIx32 " %08" PRIx32 "\n", command->words.w0, command->words.w1);
    }
}

enum goldpipe_outcome goldpipe_backend_read(const struct goldpipe_case *scene, unsigned char *rgb)
{
    memset(rgb, 0, (size_t)3 * (size_t)scene->width * (size_t)scene->height);
    return GOLDPIPE_DONE;
}
