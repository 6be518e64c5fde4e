/* Assembly: executing a program's calls to produce the console's command stream and memory. */
#ifndef ORACLE_VECTOR_PLAYBACK_ASSEMBLY_H
#define ORACLE_VECTOR_PLAYBACK_ASSEMBLY_H

#include "oracle/vector/program.h"

#define PLAYER_STREAM_LIMIT (256 << 20) /* bytes */

struct player {
    struct call_context machine;
    uint32_t *objects, *results;
};

enum goldpipe_status player_execute_step(struct player *player, const struct step *step);

/* The values that were sampled at an expectation's step. */
struct probe {
    const struct expectation *expectation;
    size_t position;                    /* offset in the stream */
    uint32_t words[EXPECT_MAX_NUMBERS]; /* see also assembly_probe_registers */
};

enum assembly_flag {
    ASSEMBLY_DISPLAY_COPY = 1, /* GX: append a copy of the image to the XFB */
    ASSEMBLY_INLINE_LISTS = 2, /* GX */
};

struct assembly {
    const struct program *program;
    struct program *owned_program; /* `program` if it was compiled on demand, or NULL */
    const struct f3dex_microcode *microcode;
    struct buffer memory; /* from address 0 */
    struct buffer stream; /* GX */
    struct buffer tasks;  /* N64: uint32_t addresses */
    struct buffer lines;  /* struct source_line */
    struct buffer probes; /* struct probe */
};

/* Selects the microcode (NULL: the vector's first) and its program. The caller must call
 * assembly_free, even after a failure. */
enum goldpipe_status assembly_open(const struct vector *vector, struct env *env,
                                   const char *microcode, struct assembly *assembly);
/* Executes the calls with the rules of `env`. `flags` is a mask of assembly_flag values. */
enum goldpipe_status assembly_build(struct assembly *assembly, struct env *env, uint32_t flags);
/* The assembly flags that `outputs` requires. */
uint32_t assembly_get_required_flags(const struct assembly *assembly, uint32_t outputs);
enum goldpipe_status assembly_draw(const struct vector *vector, const struct assembly *assembly,
                                   struct env *env, const struct playback *playback);
/* Replays the GX stream to sample the register and bounding-box probes. */
enum goldpipe_status assembly_probe_registers(struct assembly *assembly, struct env *env);
void assembly_free(struct assembly *assembly);

/* assembly_open and assembly_build, with the expected diagnostics suppressed. */
enum goldpipe_status vector_assemble(const struct vector *vector, struct env *env,
                                     const char *microcode, uint32_t flags,
                                     struct assembly *assembly);

#endif
