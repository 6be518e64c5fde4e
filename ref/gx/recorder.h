/* The hooks through which a recorder observes a GX context. capture/dff/ implements them. */
#ifndef GX_RECORDER_H
#define GX_RECORDER_H

#include <stddef.h>
#include <stdint.h>

/* The first two are called before the command or the write takes effect. The commands of a display
 * list are passed in place of its call. */
struct gx_recorder {
    void (*add_command)(struct gx_recorder *recorder, const uint8_t *command, size_t size);
    void (*add_write)(struct gx_recorder *recorder, uint32_t address, const uint8_t *bytes,
                      size_t size);
    void (*end_frame)(struct gx_recorder *recorder);
    void (*destroy)(struct gx_recorder *recorder);
};

#endif
