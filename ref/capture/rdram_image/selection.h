/* Chooses a capture's tasks, and for each the model or the interpreter. */
#ifndef CAPTURE_RDRAM_IMAGE_SELECTION_H
#define CAPTURE_RDRAM_IMAGE_SELECTION_H

#include "capture/rdram_image/capture.h"
#include "capture/rdram_image/search.h"

/* Fills capture->tasks and capture->summary, whose allocation failures the caller checks. */
enum goldpipe_status n64_select_tasks(struct logger *logger,
                                      const struct n64_candidates *candidates,
                                      const struct goldpipe_scene_options *options,
                                      struct n64_capture *capture);

#endif
