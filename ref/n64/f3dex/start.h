/* A microcode's initial state. */
#ifndef N64_F3DEX_START_H
#define N64_F3DEX_START_H

#include <goldpipe/status.h>

#include "n64/f3dex/microcode.h"

struct f3dex;

void f3dex_set_clip_ratio(struct f3dex *f3dex, int16_t ratio);
/* `next` is the address of the first command. */
void f3dex_reset_state(struct f3dex *f3dex, const struct f3dex_microcode *microcode, uint32_t next);
enum goldpipe_status f3dex_run_load_ucode(struct f3dex *f3dex);

#endif
