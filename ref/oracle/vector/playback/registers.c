/* Samples GX state at stream offsets, for `expect register` and `expect bounds`. */
#include <string.h>

#include "gx/context.h"
#include "oracle/vector/playback/assembly.h"

/* Returns 0 for an unmapped address. */
static uint32_t read_register(struct goldpipe_gx *gx, const char *unit, uint32_t address)
{
    if (strcmp(unit, "bp") == 0)
        return gx_pixel_get_registers(gx->pixel_pipeline)[address] & 0xffffff;
    const uint32_t *word = strcmp(unit, "cp") == 0 ? gx_cp_find_register(&gx->cp, address)
                                                   : gx_xf_find_word(&gx->xf, address);
    return word != NULL ? *word : 0;
}

static enum goldpipe_status read_bounds(struct goldpipe_gx *gx, uint32_t words[4])
{
    struct goldpipe_gx_box box;
    TRY(goldpipe_gx_bounding_box(gx, &box));
    memcpy(words, (uint32_t[]){box.left, box.top, box.right, box.bottom}, 4 * sizeof *words);
    return GOLDPIPE_OK;
}

static enum goldpipe_status probe_registers(struct assembly *assembly, struct goldpipe_gx *gx)
{
    struct probe *probes = assembly->probes.data;
    TRY(goldpipe_gx_write_memory(gx, 0, assembly->memory.data, assembly->memory.size));
    for (size_t i = 0, fed_size = 0; i < BUFFER_COUNT(&assembly->probes, struct probe); i++) {
        const struct expectation *expectation = probes[i].expectation;
        if (expectation->kind == EXPECT_OBJECT)
            continue;
        TRY(goldpipe_gx_feed(gx, (uint8_t *)assembly->stream.data + fed_size,
                             probes[i].position - fed_size));
        fed_size = probes[i].position;
        if (expectation->kind == EXPECT_BOUNDS) {
            TRY(read_bounds(gx, probes[i].words));
            continue;
        }
        for (uint32_t word = 0; word < expectation->count; word++)
            probes[i].words[word] = read_register(gx, expectation->name, expectation->index + word);
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status assembly_probe_registers(struct assembly *assembly, struct env *env)
{
    struct goldpipe_gx *gx;
    TRY(gx_create(env, GOLDPIPE_GAMECUBE, &gx));
    const enum goldpipe_status status = probe_registers(assembly, gx);
    goldpipe_gx_destroy(gx);
    return status;
}
