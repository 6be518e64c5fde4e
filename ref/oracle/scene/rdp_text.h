/* The text form of goldpipe_frame.rdp_commands. */
#ifndef ORACLE_SCENE_RDP_TEXT_H
#define ORACLE_SCENE_RDP_TEXT_H

#include <goldpipe/scene.h>

#include "base/buffer.h"

/* Adds one line per command, with its 64-bit words in hexadecimal. */
void format_rdp_commands(struct buffer *out, const struct goldpipe_bytes *commands);

#endif
