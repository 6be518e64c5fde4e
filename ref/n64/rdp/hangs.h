/* The commands that hang the RDP. A certain hang returns GOLDPIPE_HANG. One whose exact condition
 * is unknown is reported as undefined, and the command runs. */
#ifndef N64_RDP_HANGS_H
#define N64_RDP_HANGS_H

#include "base/env.h"
#include "n64/rdp/primitive.h"

enum goldpipe_status rdp_check_primitive_hang(struct env *env,
                                              const struct rdp_primitive *primitive);
enum goldpipe_status rdp_check_load_hang(struct env *env, const struct rdp_surface *image,
                                         uint64_t word64);

#endif
