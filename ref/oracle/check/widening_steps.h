/* The variations that model a correct GPU, for each console. */
#ifndef ORACLE_CHECK_WIDENING_STEPS_H
#define ORACLE_CHECK_WIDENING_STEPS_H

#include <goldpipe/check.h>

#include "base/variation.h"

#define MAX_SCALE 16

struct widening_step {
    enum goldpipe_pixel_class tolerance_class;
    struct variation variation;
};

/* `scale` is the multiple of the native size at which the backend renders: 1 to MAX_SCALE. */
size_t get_widening_step_count(enum goldpipe_system system, uint32_t scale);
struct widening_step get_widening_step(enum goldpipe_system system, uint32_t scale, size_t index);

#endif
