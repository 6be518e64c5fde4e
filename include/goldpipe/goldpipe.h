/* All of libgoldpipe except the opt-in SDK header, gx_sdk.h. See docs/reference/library.md. */
#ifndef GOLDPIPE_GOLDPIPE_H
#define GOLDPIPE_GOLDPIPE_H

#include <goldpipe/check.h>
#include <goldpipe/export.h>
#include <goldpipe/golden.h>
#include <goldpipe/gx.h>
#include <goldpipe/n64.h>
#include <goldpipe/picture.h>
#include <goldpipe/scene.h>

#endif
