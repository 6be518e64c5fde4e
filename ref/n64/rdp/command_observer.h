/* The N64 type of env.command_observer: callbacks that see the state before each command.
 * Any of them may be NULL. */
#ifndef N64_RDP_COMMAND_OBSERVER_H
#define N64_RDP_COMMAND_OBSERVER_H

#include <stdbool.h>
#include <stdint.h>

#include <goldpipe/status.h>

struct f3dex;
struct rdp;

struct n64_command_observer {
    void (*before_rdp_command)(void *user, const struct rdp *rdp, const uint64_t *command);
    /* Only under a microcode model. The command is f3dex->command. */
    void (*before_list_command)(void *user, const struct f3dex *f3dex, bool starts_task);
    void *user;

    /* These run in place of the command. They call `run`, unless they skip it. */
    enum goldpipe_status (*intercept_rdp_command)(void *user, struct rdp *rdp,
                                                  const uint64_t *command,
                                                  enum goldpipe_status (*run)(struct rdp *,
                                                                              const uint64_t *));
    enum goldpipe_status (*intercept_list_command)(void *user, struct f3dex *f3dex,
                                                   enum goldpipe_status (*run)(struct f3dex *));
};

#endif
