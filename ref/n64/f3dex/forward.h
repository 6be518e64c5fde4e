/* Commands that are forwarded to the RDP. */
#ifndef N64_F3DEX_FORWARD_H
#define N64_F3DEX_FORWARD_H

#include "n64/f3dex/state.h"

enum goldpipe_status f3dex_forward_command(struct f3dex *f3dex);
/* G_SETOTHERMODE_H and _L: updates `word`, one of state.other_modes, and sends both. */
enum goldpipe_status f3dex_set_other_mode(struct f3dex *f3dex, uint32_t *word);
/* Completes a texture rectangle. */
enum goldpipe_status f3dex_run_rdphalf_2(const struct f3dex *f3dex, uint32_t half_2);
/* Resends the list's scissor if the microcode has restores_scissor. */
enum goldpipe_status f3dex_restore_scissor(const struct f3dex *f3dex);

#endif
