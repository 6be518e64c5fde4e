/* A high-level model of the graphics microcodes: display lists in, RDP commands out.
 *
 * task.c fetches and dispatches commands. G_VTX (vertex.c) transforms and lights vertices, and
 * classifies each against the clip planes (clip.c) or the rejection box (reject.c). A triangle
 * command (triangle.c) then rejects, drops, clips or culls by that classification. What remains
 * goes through setup.c or line.c to primitive.c, which encodes the RDP command. microcode.h lists
 * the differences between the microcodes. */
#ifndef N64_F3DEX_F3DEX_H
#define N64_F3DEX_F3DEX_H

#include <goldpipe/image.h>

#include "base/env.h"
#include "n64/f3dex/microcode.h"

/* Commands per task. A game's frame has tens of thousands. */
#define F3DEX_COMMAND_LIMIT (1U << 22)
/* Iterations of a loop that contains a G_CULLDL or G_BRANCH_Z, and so might still exit. */
#define F3DEX_LOOP_LIMIT 256U
/* Consecutive all-zero commands. They are no-ops, and indicate a missing G_ENDDL. */
#define F3DEX_ZERO_RUN_LIMIT 4096U
/* Pushed matrices under F3DEX2, which never checks its stack. */
#define F3DEX_PUSH_LIMIT 256U

/* The model's interface to RDRAM and the RDP. */
struct f3dex_bus {
    /* Returns RDRAM contents, valid until the next `send`, or NULL if the range exceeds RDRAM. */
    const uint8_t *(*read)(void *user, uint32_t address, size_t size);
    /* Sends 64-bit words to the RDP. A command may span several calls. */
    enum goldpipe_status (*send)(void *user, const uint64_t *words, size_t count);
    /* For traces: the number of the RDP's next primitive. */
    uint32_t (*get_draw_count)(void *user);
    void *user;
    uint32_t size; /* of RDRAM */
};

struct f3dex;

/* `env` must outlive the result. Vertex and triangle numbers continue across tasks. */
enum goldpipe_status f3dex_create(struct env *env, struct f3dex_bus bus, struct f3dex **f3dex);
void f3dex_destroy(struct f3dex *f3dex);

/* Runs the display list at a physical address, from the microcode's start state. */
enum goldpipe_status f3dex_run_task(struct f3dex *f3dex, const struct f3dex_microcode *microcode,
                                    uint32_t address);

/* Draws GOLDPIPE_VIEW_REJECTION_BOX for a screen of `width` by `height` pixels. The trace must have
 * selected that view while the tasks ran. */
enum goldpipe_status f3dex_draw_box_view(const struct f3dex *f3dex, uint32_t width, uint32_t height,
                                         struct goldpipe_image *image);

#endif
