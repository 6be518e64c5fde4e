/* Commands that write into the microcode's state. */
#ifndef N64_F3DEX_MOVE_H
#define N64_F3DEX_MOVE_H

#include <goldpipe/status.h>

struct f3dex;

enum goldpipe_status f3dex_run_movemem(struct f3dex *f3dex);
enum goldpipe_status f3dex_run_moveword(struct f3dex *f3dex);

#endif
